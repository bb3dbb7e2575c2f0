"""Writes the completions of `skep`. Each looks up the longest command that has been typed, and offers its words."""

import shlex
from collections.abc import Callable
from string import Template

from scripts.package.help_text import Page

BASH = """_skep() {
  local current=${COMP_WORDS[COMP_CWORD]} choices
  case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
@cases
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
  # Unless a dash was typed, files are likelier than options.
  [[ $current == -* || $choices != -* ]] || COMPREPLY=()
}
complete -o default -F _skep skep
"""

ZSH = """#compdef skep
local -a choices
case "${words[2,CURRENT-1]} " in
@cases
esac
[[ $PREFIX == -* || $choices[1] != -* ]] && _describe skep choices || _files
"""

FISH = """function __skep_choices
  switch (string join ' ' -- (commandline -opc)[2..] '' '')
@cases
  end
end
complete -c skep -a '(__skep_choices)'
"""


class Script(Template):
    delimiter = "@"


def cases(pages: list[Page], case: Callable[[str, list[tuple[str, str]]], str]) -> str:
    """`case` gets the command with a final space, and its words. Options alone mean `skep hive`."""
    words = {" ".join(page.path) + " ": page.words() for page in pages if page.path}
    words["-"] = words["hive "]
    words[""] = pages[0].words() + words["hive "]
    return "\n".join(case(start, words[start]) for start in sorted(words, key=len, reverse=True))


def for_bash(pages: list[Page]) -> str:
    def case(start: str, words: list[tuple[str, str]]) -> str:
        return f"    '{start}'*) choices='{' '.join(word for word, _ in words)}' ;;"

    return Script(BASH).substitute(cases=cases(pages, case))


def for_zsh(pages: list[Page]) -> str:
    def case(start: str, words: list[tuple[str, str]]) -> str:
        return f"  '{start}'*) choices=({shlex.join(f'{word}:{meaning}' for word, meaning in words)}) ;;"

    return Script(ZSH).substitute(cases=cases(pages, case))


def for_fish(pages: list[Page]) -> str:
    def case(start: str, words: list[tuple[str, str]]) -> str:
        quoted = shlex.join(text.replace("\\", "\\\\") for row in words for text in row)
        return f"    case '{start}*'\n      printf '%s\\t%s\\n' {quoted}"

    return Script(FISH).substitute(cases=cases(pages, case))
