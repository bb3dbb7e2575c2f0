"""Reads what `skep ... --help` prints, which is the only source of the man page and the completions.

A help is paragraphs: the usage, a description, and sections. A section is a heading that ends in a colon, and indented
rows. A row is a term and, after two spaces or on the next line, its meaning. The rows of "Examples" are commands.
"""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROW = re.compile(r"^ {2,6}(\S.*?)(?: {2,}|\n {8,})(\S.*)$", re.MULTILINE)


@dataclass(frozen=True)
class Page:
    path: tuple[str, ...]
    """The words between `skep` and `--help`."""
    usage: str
    description: str
    sections: dict[str, list[tuple[str, str]]]
    examples: list[str]

    def commands(self) -> list[tuple[str, str]]:
        """Each word that may follow `path` and is no option, with its meaning."""
        rows = [*self.sections.get("Commands", []), *self.sections.get("Services", [])]
        return [(term.split()[0], meaning) for term, meaning in rows]

    def words(self) -> list[tuple[str, str]]:
        """The same with the options."""
        rows = self.sections.get("Options", [])
        options = [(name, meaning) for term, meaning in rows for name in re.findall(r"(?:^|, )(--?\w[\w-]*)", term)]
        return self.commands() + options


def parse(path: tuple[str, ...], text: str) -> Page:
    usage, description, *rest = text.strip().split("\n\n")
    bodies = dict(paragraph.split(":\n", 1) for paragraph in rest)
    examples = [line.strip() for line in bodies.pop("Examples").splitlines()]
    for heading, body in bodies.items():
        if unread := ROW.sub("", body).strip():
            raise ValueError(f"`skep {' '.join(path)} --help` has a row under {heading} without a meaning: {unread}")
    sections = {heading: ROW.findall(body) for heading, body in bodies.items()}
    return Page(path, usage.removeprefix("Usage: "), description, sections, examples)


def ask(program: Path, *arguments: str) -> str:
    with tempfile.TemporaryDirectory(prefix="skep-help-") as home:
        return subprocess.check_output([program, *arguments], encoding="utf-8", env={"SKEP_HOME": home})


def version(program: Path) -> str:
    return ask(program, "--version").split()[1]


def read_pages(program: Path, path: tuple[str, ...] = (), above: str = "") -> Iterator[Page]:
    """The help of `path`, and of each command beneath it that has one of its own."""
    if (text := ask(program, *path, "--help")) == above:
        return
    yield (page := parse(path, text))
    for name, _ in page.commands():
        if not name.startswith("-"):
            yield from read_pages(program, (*path, name), text)
