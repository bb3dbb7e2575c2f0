"""Packs an assembled tree."""

import platform
import shutil
import subprocess
from pathlib import Path

from scripts.package import help_text, libraries, tree

CONTROL = """Package: skep
Version: {version}
Architecture: {architecture}
Maintainer: The Skep project
Installed-Size: {kibibytes}
Depends: libc6 (>= {glibc})
Recommends: ca-certificates
Suggests: default-jre-headless
Section: database
Priority: optional
Description: runs an Apache Hive warehouse from one program
 Skep takes Hive's scripts, files, Java functions, JDBC clients, Sqoop jobs
 and Azkaban flows, and gives Hive's answers. It needs no Hadoop or database
 server, and Java only for Java functions and HBase.
"""


def tarball(root: Path, folder: Path) -> Path:
    name = f"skep-{help_text.version(root / 'bin/skep')}"
    archive = folder / f"{name}-linux-{platform.machine()}.tar.gz"
    options = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", f"--transform=s/^{root.name}/{name}/S"]
    subprocess.run(["tar", "-czf", archive.absolute(), *options, "-C", root.parent, root.name], check=True)
    return archive


def debian_package(root: Path, folder: Path) -> Path | None:
    """`root` must be called usr, and be alone in its folder. It is changed to Debian's layout."""
    if not shutil.which("dpkg-deb"):
        return None
    (root / tree.MANIFEST).unlink()  # dpkg has its own.
    (root / "share/zsh/site-functions").rename(root / "share/zsh/vendor-completions")
    (root / "share/doc/skep/copyright").symlink_to("licenses/README.txt")
    version = help_text.version(root / "bin/skep")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    kibibytes = sum(file.lstat().st_size for file in tree.files_in(root)) // 1024
    glibc = libraries.oldest_glibc(root)
    control = CONTROL.format(version=version, architecture=architecture, kibibytes=kibibytes, glibc=glibc)
    tree.write(root.parent / "DEBIAN/control", control)
    root.parent.chmod(0o755)
    archive = folder / f"skep_{version}_{architecture}.deb"
    command: list[str | Path] = ["dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", root.parent, archive]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return archive
