"""What RESTORE and UNDROP do when files have expired, were purged, or are another program's; and `skep vacuum`."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.docs.pages import PageTest
from tests.flow.projects import FlowTest, job

THREE_VERSIONS = "CREATE TABLE t AS SELECT 'a' AS s; INSERT OVERWRITE TABLE t VALUES ('b'); INSERT INTO t VALUES ('c');"


class UndoTest(PageTest):
    def setUp(self):
        super().setUp()
        self.table = self.skep_home / "store/user/hive/warehouse/t"

    def rows(self, sql=""):
        return sorted(self.query(sql + "; SELECT * FROM t"))

    def said(self, sql, status=0):
        return self.run_program("hive", "-S", "-e", sql, status=status).stderr

    def refusal(self, sql):
        """What `sql` says as it fails, and changes no file."""
        before = self.files()
        said = self.said(sql, status=1)
        self.assertEqual(self.files(), before)
        return said

    def files(self):
        paths = [*self.skep_home.glob("store/**/*"), *self.skep_home.glob("trash/**/*")]
        return {path: path.read_bytes() for path in paths if path.is_file()}

    def trashed(self):
        return sorted(path.read_text().strip() for path in self.skep_home.glob("trash/**/*") if path.is_file())

    def history(self):
        """Each version's number, operation and last column."""
        return [(int(row[0]), row[3], row[7]) for row in (line.split("\t") for line in self.query("SHOW HISTORY t"))]


class HistoryTest(UndoTest):
    def test_the_manual(self):
        self.assertRegex(self.run_page("docs/undo.md"), r"(?s)INSERT OVERWRITE.*\n1\t北京\n1\t北京\n.*Would free")

    def test_columns(self):
        self.environment |= {"HADOOP_USER_NAME": "ann", "TZ": "Asia/Shanghai"}
        now, *rows = self.query(
            """CREATE TABLE t (n INT) PARTITIONED BY (p INT); INSERT INTO t PARTITION (p=1) VALUES (1);
               SET hive.exec.dynamic.partition.mode=nonstrict;
               SELECT date_format(current_timestamp, 'yyyy-MM-dd HH:mm:ss');
               INSERT OVERWRITE TABLE t PARTITION (p) VALUES (1, 1), (2, 2); DROP TABLE t; SHOW HISTORY t"""
        )
        rows = [row.split("\t") for row in rows]
        self.assertTrue(now <= rows[1][1] <= rows[0][1], (now, rows))
        expected = [
            "3 ann DROP TABLE 2 0 2 dropped",
            "2 ann INSERT OVERWRITE 2 2 1 yes",
            "1 ann INSERT 1 1 0 yes",
            "0 ann CREATE TABLE 0 0 0 yes",
        ]
        self.assertEqual([" ".join(row[:1] + row[2:]) for row in rows], expected)

    def test_a_table_from_before_there_was_history(self):
        self.query("CREATE TABLE t AS SELECT 'a' AS s")
        with closing(sqlite3.connect(self.skep_home / "catalog.db")) as catalog, catalog:
            catalog.execute("DELETE FROM skep_notes")
        self.assertIn("no change to it is on record", self.refusal("RESTORE TABLE t"))
        self.query("TRUNCATE TABLE t")
        self.assertEqual(self.history(), [(1, "TRUNCATE", "yes"), (0, "NULL", "yes")])
        self.assertEqual(self.rows("RESTORE TABLE t"), ["a"])

    def test_a_newer_format_is_refused(self):
        self.query(THREE_VERSIONS)
        with closing(sqlite3.connect(self.skep_home / "catalog.db")) as catalog, catalog:
            catalog.execute("UPDATE skep_notes SET body = '1:9' WHERE CAST(kind AS TEXT) = 'history'")
        self.assertIn("upgrade Skep", self.refusal("RESTORE TABLE t"))

    def test_a_version_too_large_for_one_note(self):
        partitions = " ".join(f"PARTITION (p={p})" for p in range(1000))
        self.query(f"CREATE TABLE t (n INT) PARTITIONED BY (p INT); ALTER TABLE t ADD {partitions}")
        (self.table / "p=999/mine").write_text("7\n")
        self.assertEqual(self.rows("DROP TABLE t; UNDROP TABLE t"), ["7\t999"])
        self.assertEqual(len(self.query("SHOW PARTITIONS t")), 1000)

    def test_a_check_carries_out_nothing(self):
        self.query(THREE_VERSIONS + "CREATE TABLE gone AS SELECT 1 AS n; DROP TABLE gone")
        script = """UNDROP TABLE gone; SELECT n FROM gone; ALTER TABLE t ADD COLUMNS (m INT);
                    LOAD DATA INPATH '/later' INTO TABLE t; RESTORE TABLE t; SELECT m FROM t;
                    RESTORE TABLE t TO VERSION 0; SELECT m FROM t; DROP TABLE t; UNDROP TABLE t; DROP TABLE t PURGE;
                    UNDROP TABLE t"""
        self.write({"script.hql": script})
        before = self.files(), self.history()
        checked = self.run_program("skep", "check", "script.hql", status=1)
        self.assertRegex(checked.stdout, r"(?s)script.hql:3:.*no column `m`.*script.hql:4:.*no dropped.*10 of 12")
        self.assertEqual((self.files(), self.history()), before)
        self.assertEqual(self.query("SHOW TABLES"), ["t"])


class OtherProgramsTest(UndoTest):
    def put(self, name, text):
        (self.table / name).write_text(text + "\n")
        os.utime(self.table / name, (time.time() + 60,) * 2)

    def test_their_files_stay_when_an_append_is_undone(self):
        self.query(THREE_VERSIONS)
        self.put("theirs", "x")
        self.assertIn("kept 1 file that other programs", self.said("RESTORE TABLE t"))
        self.assertEqual(self.rows(), ["b", "x"])

    def test_an_overwrite_is_undone_exactly_and_loses_nothing(self):
        self.query(THREE_VERSIONS)
        self.put("000000_0", "x")
        self.put("_notes", "hidden")
        self.assertIn("1 file that other programs wrote", self.said("RESTORE TABLE t TO VERSION 0"))
        self.assertEqual(self.rows(), ["a"])
        self.assertTrue((self.table / "_notes").exists())
        self.assertEqual(self.rows("RESTORE TABLE t"), ["c", "x"])

    def test_a_file_that_was_added_and_is_gone(self):
        self.query(THREE_VERSIONS)
        os.utime(self.table / "000000_0", (0, 0))
        (self.table / "000000_0_copy_1").unlink()
        self.assertEqual(self.rows("RESTORE TABLE t"), ["b"])

    def test_a_file_that_was_added_and_has_been_edited(self):
        self.query(THREE_VERSIONS)
        self.put("000000_0_copy_1", "edited")
        self.assertIn("another program has changed or replaced a file", self.refusal("RESTORE TABLE t"))

    def test_a_file_that_is_missing_from_the_trash(self):
        self.query("CREATE TABLE t AS SELECT 'a' AS s; INSERT INTO t VALUES ('b'); TRUNCATE TABLE t")
        next(self.skep_home.glob("trash/**/*_copy_1")).unlink()
        self.assertIn("_copy_1 is missing from the trash", self.refusal("RESTORE TABLE t"))
        self.query("INSERT INTO t VALUES ('c'); DROP TABLE t")
        next(path for path in self.skep_home.glob("trash/**/000000_0") if path.read_text() == "c\n").write_text("")
        self.assertIn("or has been changed", self.refusal("UNDROP TABLE t"))

    def test_a_folder_that_hid_the_others_goes_too(self):
        self.query("CREATE TABLE t (s STRING)")
        self.write({f"{self.table}/base_1/000000_0": "a\n"})
        self.query("INSERT OVERWRITE TABLE t VALUES ('b'); RESTORE TABLE t")
        self.assertEqual([path.name for path in self.table.iterdir()], ["base_1"])
        self.assertEqual(self.rows("RESTORE TABLE t"), ["b"])
        self.assertEqual([path.name for path in self.table.iterdir()], ["000000_0"])

    def test_a_table_inside_the_folder_is_left_alone(self):
        self.query(THREE_VERSIONS + "CREATE TABLE inner_t LOCATION '/user/hive/warehouse/t/in' AS SELECT 'i' AS s")
        self.assertEqual(self.rows("RESTORE TABLE t TO VERSION 0"), ["a", "i"])

    def test_a_home_that_came_back_from_a_backup(self):
        self.query(THREE_VERSIONS)
        self.skep_home = shutil.copytree(self.skep_home, self.folder / "copy")
        self.environment["SKEP_HOME"] = str(self.skep_home)
        self.assertEqual(self.rows("RESTORE TABLE t TO VERSION 0"), ["a"])

    def test_another_device(self):
        far = Path(self.enterContext(tempfile.TemporaryDirectory(dir="/dev/shm")))
        if far.stat().st_dev == self.folder.stat().st_dev:
            self.skipTest("there is no second device")
        self.query(f"CREATE TABLE t (s STRING) LOCATION 'file://{far}/t'; INSERT INTO t VALUES ('a')")
        self.assertIn("would be lost for good", self.refusal("RESTORE TABLE t"))
        self.query("INSERT OVERWRITE TABLE t VALUES ('b')")
        self.assertIn("the trash is on another device", self.refusal("RESTORE TABLE t"))
        self.assertEqual(self.rows(), ["b"])
        self.assertIn("on another device than SKEP_HOME", self.run_program("skep", "doctor").stdout)


class RetentionTest(UndoTest):
    def test_age(self):
        self.query(THREE_VERSIONS)
        os.utime(next(self.skep_home.glob("trash/*")), (0, 0))
        self.query("INSERT INTO t VALUES ('d')")
        self.assertIn("version 1 (INSERT OVERWRITE) cannot be undone", self.refusal("RESTORE TABLE t TO VERSION 0"))
        gone = "no: version 1 cannot be undone, as its old files are no longer in the trash"
        self.assertEqual([restorable for *_, restorable in self.history()], ["yes", "yes", "yes", gone])
        self.assertEqual(self.rows("RESTORE TABLE t TO VERSION 1"), ["b"])

    def test_a_trash_of_many_entries_is_still_bounded(self):
        overwrites = "INSERT OVERWRITE TABLE t VALUES ('x');" * 120
        self.query(f"CREATE TABLE t (s STRING); SET skep.trash.max.size=220; {overwrites}")
        self.assertIn(len(self.trashed()), range(99, 111))

    def test_size(self):
        def overwrite(letter, size):
            self.query(f"SET skep.trash.max.size=3500; INSERT OVERWRITE TABLE t SELECT repeat('{letter}', {size})")
            return "".join(text[0] for text in self.trashed())

        self.query("CREATE TABLE t (s STRING)")
        self.assertEqual([overwrite(letter, 1000) for letter in "abcde"], ["", "a", "ab", "abc", "bcd"])
        self.assertEqual(overwrite("f", 9000), "cde")
        self.assertEqual(overwrite("g", 1), "f")  # The last statement can be undone, however much it replaced.
        self.assertEqual(overwrite("h", 1), "g")

    def test_purge_deletes_earlier_versions_of_that_table_only(self):
        self.query(
            """CREATE TABLE t AS SELECT 'secret' AS s; CREATE TABLE u AS SELECT 'other' AS s;
               FROM (SELECT 'secret 2' AS s) x INSERT OVERWRITE TABLE t SELECT s INSERT OVERWRITE TABLE u SELECT 'new';
               ALTER TABLE t RENAME TO v; TRUNCATE TABLE v; RESTORE TABLE v TO VERSION 0; DROP TABLE v PURGE"""
        )
        self.assertEqual(sorted(self.files().values()), [b"new\n", b"other\n"])
        self.assertEqual(self.query("RESTORE TABLE u; SELECT * FROM u"), ["other"])

    def test_purge_of_a_partition_and_auto_purge(self):
        self.query(
            """CREATE TABLE t (s STRING) PARTITIONED BY (p INT); INSERT INTO t PARTITION (p=1) VALUES ('a');
               INSERT OVERWRITE TABLE t PARTITION (p=1) VALUES ('b'); ALTER TABLE t DROP PARTITION (p=1) PURGE"""
        )
        self.assertEqual((self.files(), self.history()), ({}, [(3, "DROP PARTITION", "yes")]))
        self.assertIn("it purged the table's old files", self.refusal("RESTORE TABLE t"))
        self.query("INSERT INTO t PARTITION (p=1) VALUES ('c'); TRUNCATE TABLE t")
        self.query("ALTER TABLE t SET TBLPROPERTIES ('auto.purge'='true'); INSERT INTO t PARTITION (p=1) VALUES ('d')")
        self.assertEqual(self.trashed(), [])

    def test_a_restore_uses_the_trash_even_if_the_session_does_not(self):
        self.query(THREE_VERSIONS)
        self.assertEqual(self.rows("SET fs.trash.interval=0; RESTORE TABLE t; RESTORE TABLE t"), ["b", "c"])


class VacuumTest(UndoTest):
    def vacuum(self, *arguments):
        return self.run_program("skep", "vacuum", *arguments).stdout

    def test_trash_and_history(self):
        self.assertIn("does not exist", self.vacuum())
        self.assertFalse(self.skep_home.exists())
        self.query(THREE_VERSIONS + "TRUNCATE TABLE t; CREATE TABLE gone (n INT); DROP TABLE gone")
        self.assertIn("Freed 0 B\nThe trash keeps 6 B", self.vacuum())
        (oldest,) = (path.parents[4] for path, content in self.files().items() if content == b"a\n")
        os.utime(oldest, (time.time() - 3 * 3600,) * 2)
        self.assertRegex(self.vacuum("--older-than", "2h", "--dry-run"), rf"(?s)2 B +file:{oldest}\n.*Would free 2 B")
        self.assertEqual(self.trashed(), ["a", "b", "c"])
        self.assertIn("Freed 2 B", self.vacuum("--older-than", "2h"))
        self.assertEqual(self.rows("RESTORE TABLE t"), ["b", "c"])

        self.vacuum("--all")
        self.assertEqual((list(self.skep_home.glob("trash/*")), self.history()), ([], [(4, "NULL", "yes")]))
        self.assertIn("version 3 is no longer kept", self.refusal("RESTORE TABLE t TO VERSION 3"))
        self.assertIn("no dropped table", self.said("UNDROP TABLE gone", status=17))
        self.assertEqual(self.rows("TRUNCATE TABLE t; RESTORE TABLE t TO VERSION 4"), ["b", "c"])
        for age in ["3", "-1h", "x"]:
            self.run_program("skep", "vacuum", f"--older-than={age}", status=1)

    def test_leftovers_of_a_killed_process_but_not_of_a_running_one(self):
        script = """CREATE TABLE t (s STRING); CREATE TEMPORARY TABLE x AS SELECT 'x' AS s;
                    INSERT INTO t SELECT TRANSFORM (s) USING 'sh wait.sh' AS s FROM x"""
        self.write({"wait.sh": "echo waiting >&2; while [ -e $0 ]; do sleep 0.02; done"})
        options = {"cwd": self.folder, "env": self.environment, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(["hive", "-e", script.replace("wait.sh", f"{self.folder}/wait.sh")], **options) as hive:
            self.addCleanup((self.folder / "wait.sh").unlink)
            self.assertTrue(any("waiting" in line for line in hive.stderr))
            running = self.vacuum("--all")
            hive.kill()
        self.assertIn("leftovers of killed processes: 0 items", running)
        self.assertRegex(self.vacuum("-n"), r"(?s)_tmp_space.db/.*/staging/")
        self.assertIn("Freed 2 B", self.vacuum())
        self.assertEqual([*self.skep_home.glob("staging/*"), *self.skep_home.glob("store/tmp/hive/*/*")], [])


class FlowLogsTest(FlowTest):
    def test_only_the_logs_of_old_finished_executions_go(self):
        self.run_flow(
            {"a.job": job("sh -c 'echo said; echo kept > result; test ${ok} = yes'")}, "-p", "ok=no", status=1
        )
        self.start("run", self.write({"b.job": job("gate b")}, "other"))
        self.reached("b")
        self.run_program("skep", "vacuum")
        self.assertIn("said", self.log("a"))
        self.run_program("skep", "vacuum", "--logs-older-than", "0m")
        self.assertEqual((self.log("a"), self.states()), ("", {"a": "FAILED"}))
        self.assertNotEqual(self.log("b", 2), "")
        self.assertEqual((self.skep_home / "flows/executions/1/work/result").read_text(), "kept\n")
        self.flow("resume", 1, "-p", "ok=yes")
        self.open("b")
