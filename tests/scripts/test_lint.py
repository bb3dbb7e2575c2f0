"""A lint cache that misses a change, or a layer check that misses an include, would pass bad code in silence."""

import contextlib
import tempfile
import unittest
from pathlib import Path

from scripts.check_layers import violations
from scripts.clang_tidy import fingerprint, sources_covering
from scripts.includes import direct_includes

PROJECT = {
    ".clang-tidy": "Checks: '*'",
    "CMakeLists.txt": "skep_module(low)\nskep_module(middle USES low\n  LIBRARIES x)\nskep_module(top USES middle)",
    "docs/architecture.md": "top    -> middle\nmiddle -> low",
    "src/low/low.h": "#include <string>",
    "src/middle/middle.h": '#include "low/low.h"\n#include "duckdb.hpp"',
    "src/middle/middle.cpp": '#include "middle.h"',
    "src/top/top.h": '#include "low/low.h"',
    "src/top/top.cpp": '#include "top/top.h"',
}
MIDDLE, TOP = Path("src/middle/middle.cpp"), Path("src/top/top.cpp")


class LintTest(unittest.TestCase):
    def check_out(self, changes):
        """Makes a new copy of PROJECT, with `changes`, the working folder."""
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        direct_includes.cache_clear()
        for name, text in (PROJECT | changes).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)

    def fingerprint_with(self, changes, command="g++", version="1"):
        self.check_out(changes)
        return fingerprint(MIDDLE, command, version)

    def test_fingerprint_ignores_the_checkout_and_unrelated_files(self):
        self.assertEqual(self.fingerprint_with({}), self.fingerprint_with({"src/top/top.h": ""}))

    def test_fingerprint_follows_everything_that_decides_the_result(self):
        original = self.fingerprint_with({})
        for name in [str(MIDDLE), "src/middle/middle.h", "src/low/low.h", ".clang-tidy"]:
            self.assertNotEqual(self.fingerprint_with({name: PROJECT[name] + "\n"}), original, name)
        self.assertNotEqual(self.fingerprint_with({}, command="g++ -DX"), original)
        self.assertNotEqual(self.fingerprint_with({}, version="2"), original)

    def test_a_header_is_checked_through_one_source(self):
        self.check_out({})
        self.assertEqual(sources_covering({Path("src/low/low.h")}, [MIDDLE, TOP]), [MIDDLE])
        self.assertEqual(sources_covering({Path("src/low/low.h"), TOP}, [MIDDLE, TOP]), [TOP])

    def test_includes_may_only_point_down(self):
        self.check_out({"src/middle/upward.h": '#include "top/top.h"'})
        self.assertEqual(list(violations([Path(name) for name in PROJECT])), [])
        (message,) = violations([Path("src/middle/upward.h")])
        self.assertIn("includes src/top/top.h", message)

    def test_angle_brackets_are_no_way_around(self):
        self.check_out({"src/middle/upward.h": "#include <top/top.h>"})
        self.assertEqual(len(list(violations([Path("src/middle/upward.h")]))), 1)

    def test_the_manual_draws_the_arrows_of_the_build(self):
        self.check_out({"docs/architecture.md": "top -> middle low\nmiddle -> low"})
        self.assertEqual(list(violations([])), ["docs/architecture.md: CMakeLists.txt has `top -> middle`"])
