"""Makes a tarball and a .deb of the built program, or installs it."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.package import archives, tree


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    package = commands.add_parser("package", description="Makes a tarball and, if dpkg-deb is there, a .deb.")
    package.add_argument("folder", type=Path, nargs="?", default=tree.PROJECT / "build/package", metavar="FOLDER")
    install = commands.add_parser("install", description="Installs Skep, in place of the one that is there.")
    install.add_argument("folder", type=Path, metavar="PREFIX", help="such as ~/.local or /usr/local")
    arguments = parser.parse_args()

    arguments.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="skep-package-") as scratch:
        root = Path(scratch, "usr")
        tree.assemble(root)
        if arguments.command == "install":
            tree.install(root, arguments.folder)
            print(f"Installed. Try: {arguments.folder / 'bin/skep'} demo")
        else:
            print(archives.tarball(root, arguments.folder))
            print(archives.debian_package(root, arguments.folder) or "There is no dpkg-deb, so no .deb was made.")


try:
    main()
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"dev: {error}")
