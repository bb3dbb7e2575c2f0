"""Follows the #include lines of the project's C++ files. Paths are relative to the project's root."""

import functools
import os
import re
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*(?:include|define\s+HWY_TARGET_INCLUDE)\s*["<]([^">]+)', re.MULTILINE)
INCLUDE_FOLDERS = [Path("src"), Path("tests")]


@functools.cache
def direct_includes(file: Path) -> list[Path]:
    """The project's files that `file` names. Headers of libraries are left out."""
    found = []
    for name in INCLUDE.findall(file.read_text(encoding="utf-8", errors="replace")):
        candidates = (Path(os.path.normpath(folder / name)) for folder in [file.parent, *INCLUDE_FOLDERS])
        if header := next(filter(Path.is_file, candidates), None):
            found.append(header)
    return found


def with_includes(file: Path) -> set[Path]:
    """`file` and every file of the project that it includes, directly or not."""
    seen, waiting = {file}, [file]
    while waiting:
        new = set(direct_includes(waiting.pop())) - seen
        seen |= new
        waiting += new
    return seen
