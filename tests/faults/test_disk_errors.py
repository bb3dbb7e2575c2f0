"""A disk that is full, fails, or may not be written."""

import ctypes
import errno
import os
import subprocess
from pathlib import Path

from tests.faults.scale import chance_for, scale
from tests.faults.writes import NONSTRICT, STATEMENTS, WritesTest, find_litter
from tests.sandbox import SandboxTest


def obey_permissions():
    """Keeps the programs that root starts from overriding them. For other users it fails, and is not needed."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


class FailingDiskTest(WritesTest):
    def check(self, statement, process):
        """The statement has told the truth about what happened, once the cause is gone."""
        outcome, _ = self.recover(statement)
        if process.returncode == 0 or "is committed" in process.stderr:
            self.assertEqual(outcome, "after", process.stderr)
        elif "whole or not at all" not in process.stderr:
            self.assertEqual(outcome, "before", process.stderr)
        self.assertNotIn("internal error", process.stderr)

    def fail_each_step(self, error, length):
        chance = chance_for(error)
        for name, statement in STATEMENTS.items():
            self.lay_out(self.start)
            for step, event in enumerate(self.run_tapped(statement.sql)[1]):
                if chance.random() < scale(quick=0.015, full=1):
                    with self.subTest(name, step=step, event=event[:2]):
                        self.lay_out(self.start)
                        self.check(statement, self.run_tapped(statement.sql, f"{step} {step + length} {error}")[0])

    def test_the_disk_fills_up_at_each_step(self):
        self.fail_each_step(errno.ENOSPC, 1_000_000)

    def test_each_step_fails_once(self):
        self.fail_each_step(errno.EIO, 0)

    def test_each_folder_is_read_only(self):
        chance, refusals = chance_for("read-only"), 0
        for name, statement in STATEMENTS.items():
            self.lay_out(self.start)
            _, events = self.run_tapped(statement.sql)
            paths = [event.path for event in events] + [Path(e.details[0]) for e in events if e.kind == "rename"]
            folders = sorted({folder for path in paths for folder in (path, path.parent)} & self.folders())
            for folder in scale(quick=[chance.choice(folders)], full=folders):
                with self.subTest(name, folder=folder):
                    self.lay_out(self.start)
                    folder.chmod(0o555)
                    process, _ = self.run_tapped(statement.sql, preexec_fn=obey_permissions)
                    for path in self.root.rglob("*"):
                        path.chmod(0o755)
                    self.check(statement, process)
                    refusals += process.returncode != 0
        self.assertGreater(refusals, 0)

    def folders(self):
        return {path for path, (_, data) in self.start.items() if data is None}


class FullDiskTest(SandboxTest):
    """On a real file system of 4 MiB, in a mount namespace, which needs no privileges."""

    def setUp(self):
        super().setUp()
        self.skep_home.mkdir()
        mount = f"mount -t tmpfs -o size=4m small {self.skep_home} && echo mounted && cat"
        holder = subprocess.Popen(["unshare", "-Urm", "sh", "-c", mount], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self.enterContext(holder).stdout.readline():
            self.skipTest("this machine allows no user namespaces")
        self.enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        self.inside = Path(f"/proc/{holder.pid}/root{self.skep_home}")

    def hive(self, sql):
        command = [*self.enter, "hive", "-S", "-e", NONSTRICT + sql]
        return subprocess.run(command, env=self.environment, capture_output=True, encoding="utf-8")

    def rows(self, sql):
        process = self.hive(sql)
        self.assertEqual(process.returncode, 0, process.stderr)
        return process.stdout.split()

    def test_a_write_that_does_not_fit_changes_nothing_and_gives_its_space_back(self):
        self.rows("CREATE TABLE t AS SELECT 'old' AS s")
        process = self.hive("INSERT OVERWRITE TABLE t SELECT explode(split(repeat('a long row,', 1000000), ','))")
        self.assertIn("No space left on device", process.stderr)
        self.assertEqual(find_litter(self.inside), [])
        self.assertEqual(
            self.rows("SELECT * FROM t; INSERT OVERWRITE TABLE t VALUES ('new'); FROM t SELECT *"), ["old", "new"]
        )

    def test_with_any_amount_of_space_left_a_statement_is_whole_or_absent(self):
        self.rows("CREATE TABLE t (n INT) PARTITIONED BY (p INT); INSERT INTO t PARTITION (p) VALUES (0, 1), (0, 2)")
        value, failures = 0, 0
        for free_pages in range(0, 40, scale(quick=8, full=1)):
            ballast = self.inside / "ballast"
            ballast.write_bytes(
                bytes((os.statvfs(self.inside).f_bavail - free_pages) * os.statvfs(self.inside).f_frsize)
            )
            process = self.hive("INSERT OVERWRITE TABLE t PARTITION (p) SELECT n + 1, p FROM t")
            ballast.unlink()
            value += process.returncode == 0 or "is committed" in process.stderr
            failures += process.returncode != 0
            self.assertEqual(self.rows("SELECT n FROM t"), [str(value)] * 2, process.stderr)
        self.assertTrue(value and failures)
        self.rows("DROP TABLE t")
        self.assertEqual(find_litter(self.inside), [])
