"""Lays out bin/, lib/ and share/ as they are installed."""

import gzip
import os
import shutil
import sys
from pathlib import Path

from scripts.package import completions, help_text, libraries, licenses, man_page

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build/release"
TOOLCHAIN = Path(sys.prefix)  # ./dev runs the Python of environment.yml.
MANIFEST = "lib/skep/installed-files.txt"


def files_in(root: Path) -> list[Path]:
    return sorted(path for path in root.rglob("*") if not path.is_dir())


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def copy_private_files(private: Path) -> None:
    """Java is not among them: most users need none, and a distribution keeps its own up to date."""
    built = BUILD / "lib/skep"
    shutil.copytree(built / "zoneinfo", private / "zoneinfo", ignore=shutil.ignore_patterns("build"))
    shutil.copytree(built / "terminfo", private / "terminfo")
    for terminal in files_in(private / "terminfo"):
        terminal.write_bytes(libraries.without_prefix(terminal.read_bytes(), TOOLCHAIN))
    shutil.copytree(built / "java", private / "java", ignore=shutil.ignore_patterns("jdk", "pom.xml", ".*"))
    shutil.copy(built / "demo.hql", private)
    (private / "compat").mkdir()
    for link in (built / "compat").iterdir():
        (private / "compat" / link.name).symlink_to("../../../bin/skep")


def copy_manual(folder: Path) -> None:
    for name in ("docs", "examples"):
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in [*PROJECT.glob("*.md"), PROJECT / "LICENSE", PROJECT / "NOTICE"]:
        shutil.copy(file, folder)


def assemble(root: Path) -> None:
    """Fills the new folder `root`."""
    os.umask(0o022)
    originals = libraries.copy_program(BUILD, root, TOOLCHAIN)
    copy_private_files(root / "lib/skep")
    copy_manual(root / "share/doc/skep")
    licenses.collect(root / "share/doc/skep/licenses", originals, TOOLCHAIN, BUILD)
    pages = list(help_text.read_pages(root / "bin/skep"))
    version = help_text.version(root / "bin/skep")
    write(root / "share/man/man1/skep.1.gz", gzip.compress(man_page.render(pages, version).encode(), mtime=0))
    write(root / "share/bash-completion/completions/skep", completions.for_bash(pages))
    write(root / "share/zsh/site-functions/_skep", completions.for_zsh(pages))
    write(root / "share/fish/vendor_completions.d/skep.fish", completions.for_fish(pages))
    write(root / "lib/systemd/system/skep@.service", Path(__file__).with_name("skep@.service").read_bytes())
    names = [*(str(file.relative_to(root)) for file in files_in(root)), MANIFEST]
    write(root / MANIFEST, "".join(f"{name}\n" for name in names))
    for path in root.rglob("*"):
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def install(root: Path, prefix: Path) -> None:
    """Removes the files of an earlier installation first: an old jar would stay on the class path."""
    earlier = (prefix / MANIFEST).read_text(encoding="utf-8").splitlines() if (prefix / MANIFEST).exists() else []
    for name in earlier:
        (prefix / name).unlink(missing_ok=True)
    for file in files_in(root):
        target = prefix / file.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)  # Writing into it would crash a program that is running.
        shutil.copy(file, target, follow_symlinks=False)
