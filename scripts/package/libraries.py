"""Copies the program with its shared libraries, and cuts their ties to this machine."""

import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

from scripts.peers import installed

SOURCES = Path(__file__).resolve().parents[2] / "src"
ON_DEMAND = re.compile(r'^#define .*SKEP_ON_DEMAND\("([^"]+)"', re.MULTILINE)
# The ways to log in with a password that MariaDB's library does not have built in. The first is MySQL 8's.
MARIADB_PLUGINS = ("caching_sha2_password", "sha256_password", "client_ed25519", "parsec", "dialog")


def on_demand_libraries() -> set[str]:
    """Those that src/base/shared_library.h loads by name."""
    return {name for file in SOURCES.rglob("*.[ch]*") for name in ON_DEMAND.findall(file.read_text(encoding="utf-8"))}


def needed_by(file: Path, folders: list[Path]) -> list[Path]:
    """The libraries that `file` loads from `folders`, directly or not. The rest are the C library's."""
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    listing = subprocess.check_output(["ldd", file], text=True, env=environment)
    paths = [Path(os.path.normpath(path)) for path in re.findall(r"=> (/.*) \(0x", listing)]
    return [path for path in paths if any(path.is_relative_to(folder) for folder in folders)]


def without_prefix(binary: bytes, prefix: Path) -> bytes:
    """Conda's libraries look in their environment for settings and plug-ins. Only root can make the new path."""

    def replace(string: re.Match[bytes]) -> bytes:
        return string[0].replace(bytes(prefix), b"/usr/lib/skep").ljust(len(string[0]), b"\0")

    return re.sub(re.escape(bytes(prefix)) + rb"[^\0]*", replace, binary)


def copy_program(build: Path, root: Path, toolchain: Path) -> list[Path]:
    """Returns the originals of the libraries. Conda's find each other through $ORIGIN, so they keep their layout."""
    built = build / "bin/skep"
    private = root / "lib/skep"
    mariadb = ["mariadb/libmariadb.so.3", *(f"mariadb/plugin/{name}.so" for name in MARIADB_PLUGINS)]
    copies = {private / name: toolchain / "lib" / name for name in [*on_demand_libraries(), *mariadb]}
    search_path = subprocess.check_output([patchelf(), "--print-rpath", built], text=True).strip()
    for file in [built, *copies.values()]:
        for library in needed_by(file, [Path(folder) for folder in search_path.split(":")]):
            copies[private / library.name] = library

    program = root / "bin/skep"
    for copy, original in [*copies.items(), (program, built)]:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(original, copy)
    subprocess.run([binutil("strip"), "--strip-debug", program, *copies], check=True)
    # Unlike a RUNPATH, an RPATH wins over LD_LIBRARY_PATH and serves DuckDB's library, which has neither.
    subprocess.run([patchelf(), "--force-rpath", "--set-rpath", "$ORIGIN/../lib/skep", program], check=True)
    for copy in [program, *copies]:
        copy.write_bytes(without_prefix(copy.read_bytes(), toolchain))
    return list(copies.values())


def binutil(name: str) -> str:
    return f"{platform.machine()}-conda-linux-gnu-{name}"


def patchelf() -> Path:
    return installed("conda_packages", "patchelf=0.17") / "bin/patchelf"


def oldest_glibc(root: Path) -> str:
    """The oldest version of the C library on which all the binaries under `root` load."""
    listing = subprocess.check_output(
        [binutil("readelf"), "--version-info", root / "bin/skep", *root.rglob("*.so*")], text=True
    )
    return str(max(re.findall(r"GLIBC_([\d.]+)", listing), key=lambda version: [int(n) for n in version.split(".")]))
