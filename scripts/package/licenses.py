"""Gathers the licences of all that a package holds, a folder for each project, with an index."""

import json
import re
import shutil
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scripts.peers import installed

# These are compiled into the program or are data, so no library names them.
WITHOUT_A_LIBRARY = {"cli11", "cpp-httplib", "fast_float", "libboost-headers", "nlohmann_json", "tzdata"}
LICENSE_FILE = re.compile(r"(^|/)(licen[cs]e|notice|copying)[^/]*(?<!\.class)$", re.IGNORECASE)

INDEX = """Skep is under the Apache License 2.0. It comes with the works below, whose own terms are in the folders here.

The native libraries are conda-forge's builds of the versions named; their home pages have the sources. Only their
debugging information and the paths of the build machine were taken out. Those under the LGPL are shared libraries in
lib/skep, which you may replace. SQLite is in the public domain. java.txt covers the jars.

"""


@dataclass(frozen=True)
class Work:
    name: str
    description: str
    texts: dict[str, bytes]


def texts_in(folder: Path) -> dict[str, bytes]:
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def conda_works(libraries: list[Path], toolchain: Path) -> Iterator[Work]:
    records = [json.loads(file.read_bytes()) for file in sorted(toolchain.glob("conda-meta/*.json"))]
    info = {record["name"]: Path(record["link"]["source"], "info") for record in records}
    shipped = {str(file.resolve().relative_to(toolchain)) for file in libraries if file.is_relative_to(toolchain)}
    for record in records:
        name = record["name"]
        if name not in WITHOUT_A_LIBRARY and shipped.isdisjoint(record["files"]):
            continue
        if not info[name].exists():
            raise OSError(f"conda's cache has lost the licence of {name}: remove {toolchain}, and try again")
        texts = texts_in(info[name] / "licenses")
        if "GCC-exception" in record["license"]:
            # These packages hold the exception, and leave the GPL itself to the linker's.
            texts = {Path(file).name: (toolchain / file).read_bytes() for file in record["files"] if "licenses" in file}
            linker = next(folder for other, folder in info.items() if other.startswith("ld_impl"))
            texts["COPYING3"] = (linker / "licenses/COPYING3").read_bytes()
        home = json.loads((info[name] / "about.json").read_bytes()).get("home", "")
        yield Work(name, f"{record['version']} ({record['build']}), {record['license']} {home}".strip(), texts)


def java_works() -> Iterator[Work]:
    for jar in sorted([*installed("hive_jars").glob("*.jar"), *installed("hbase_jars").glob("*.jar")]):
        with zipfile.ZipFile(jar) as archive:
            texts = {Path(name).name: archive.read(name) for name in archive.namelist() if LICENSE_FILE.search(name)}
        yield Work(f"java/{jar.stem}", "see java.txt", texts)


def collect(folder: Path, libraries: list[Path], toolchain: Path, build: Path) -> None:
    bundled = {"licenses.txt": (build / "console/licenses.txt").read_bytes()}
    console = Work("console", "the JavaScript packages in the console's pages", bundled)
    duckdb = Work(
        "duckdb", "MIT, with the libraries that it holds https://duckdb.org", texts_in(installed("duckdb_licenses"))
    )
    works = [duckdb, console, *conda_works(libraries, toolchain), *java_works()]
    for work in works:
        for name, text in work.texts.items():
            if not name.startswith("."):
                (folder / work.name / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / work.name / name).write_bytes(text)
    index = INDEX + "".join(f"{work.name}: {work.description}\n" for work in works)
    (folder / "README.txt").write_text(index, encoding="utf-8")
    shutil.copy(Path(__file__).with_name("java.txt"), folder)
