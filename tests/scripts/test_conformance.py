"""The check for regressions, against a stand-in for the suites' runner."""

import sys

from tests.sandbox import PROJECT, SandboxTest


class ConformanceTest(SandboxTest):
    def check(self, runner, *arguments, status=0):
        for folder in ("suites", "tests"):
            (self.folder / folder).mkdir(exist_ok=True)
        (self.folder / "suites/run").write_text(runner)
        self.environment["PYTHONPATH"] = str(PROJECT)
        command = [sys.executable, "-m", "scripts.conformance", "--suites=suites", *arguments]
        return self.run_program(*command, status=status).stdout

    def test_only_a_new_failure_fails(self):
        self.check(r"print('FAIL old\nscore')", "--update")
        self.check(r"print('FAIL old\nscore')")
        self.assertIn("now pass", self.check("print('score')"))
        self.assertIn("reports/new no longer passes", self.check(r"print('FAIL new\nFAIL old\nscore')", status=1))

    def test_a_runner_that_dies_is_no_pass(self):
        self.check("print('score')", "--update")
        self.check("print('FAIL first'); exit(3)", status=1)
