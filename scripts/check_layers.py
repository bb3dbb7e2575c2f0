"""Checks that each FILE includes only along the arrows of docs/architecture.md, and that the build has the same."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from scripts.includes import direct_includes

MODULE = re.compile(r"^skep_module\((\w+)(?:\s+USES((?:\s+[a-z]\w*)+))?", re.MULTILINE)
ARROW = re.compile(r"^(\w+) +-> ([\w ]+)$", re.MULTILINE)


def arrows(pattern: re.Pattern[str], file: str) -> dict[str, set[str]]:
    return {name: set(uses.split()) for name, uses in pattern.findall(Path(file).read_text(encoding="utf-8"))}


def visible_modules(uses: dict[str, set[str]]) -> dict[str, set[str]]:
    """The modules that each may include. One that uses a module declared after it does not see it."""
    visible: dict[str, set[str]] = {}
    for name, direct in uses.items():
        visible[name] = {name}.union(*(visible.get(used, set()) for used in direct))
    return visible


def module_of(file: Path) -> str | None:
    return file.parts[1] if file.parts[0] == "src" and len(file.parts) > 2 else None


def violations(files: list[Path]) -> Iterator[str]:
    built, drawn = arrows(MODULE, "CMakeLists.txt"), arrows(ARROW, "docs/architecture.md")
    for name in sorted(built.keys() | drawn.keys()):
        if (uses := built.get(name, set())) != drawn.get(name, set()):
            yield f"docs/architecture.md: CMakeLists.txt has `{name} -> {' '.join(sorted(uses))}`"
    visible = visible_modules(built)
    for file in files:
        if module := module_of(file):
            for header in direct_includes(file):
                if module_of(header) not in visible.get(module, set()):
                    yield f"{file}: includes {header}, but no arrow leads there from `{module}`"


if __name__ == "__main__":
    sys.exit("\n".join(violations([Path(name) for name in sys.argv[1:]])) or None)
