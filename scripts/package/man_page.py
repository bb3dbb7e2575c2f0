"""Writes skep(1)."""

from collections.abc import Iterator

from scripts.package.help_text import Page

GLYPHS = str.maketrans({"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti", "^": r"\(ha"})


def escape(text: str) -> str:
    return "\n".join(r"\&" + line.strip().translate(GLYPHS) for line in text.splitlines())


def body(page: Page) -> Iterator[str]:
    yield escape(page.description)
    for heading, rows in page.sections.items():
        yield f".SS {heading}"
        yield from (f".TP\n\\fB{escape(term)}\\fR\n{escape(meaning)}" for term, meaning in rows)
    yield from (".SS Examples", ".EX", *map(escape, page.examples), ".EE")


def render(pages: list[Page], version: str) -> str:
    first, *commands = pages
    lines = [f'.TH SKEP 1 "" "Skep {version}"', ".nh", ".ad l"]
    lines += [".SH NAME", r"skep \- run an Apache Hive warehouse from one program"]
    lines += [".SH SYNOPSIS", escape(first.usage), ".SH DESCRIPTION", *body(first)]
    for page in commands:
        lines += [f".SH SKEP {' '.join(page.path).upper()}", f"\\fB{escape(page.usage)}\\fR", ".PP", *body(page)]
    lines += [".SH SEE ALSO", "The manual, which starts at share/doc/skep/README.md beside the program's bin folder."]
    return "\n".join(lines) + "\n"
