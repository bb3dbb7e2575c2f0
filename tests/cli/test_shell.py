"""What shell scripts rely on: flags, standard output, standard error and exit codes."""

import shutil
import signal
import subprocess
from pathlib import Path

from tests.sandbox import SandboxTest


class ShellTest(SandboxTest):
    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path


class OutputTest(ShellTest):
    def test_only_rows_go_to_standard_output(self):
        process = self.run_program("hive", "-e", "use default; select 1, 2L, 'a', null, 1.5d, 1.5, array('x')")
        self.assertEqual(process.stdout, '1\t2\ta\tNULL\t1.5\t1.5\t["x"]\n')
        self.assertRegex(
            process.stderr, r"^OK\nTime taken: [\d.]+ seconds\nOK\nTime taken: [\d.]+ seconds, Fetched: 1 row\(s\)\n$"
        )

    def test_silent_also_with_a_dash_from_a_blog(self):
        for flag in ("-S", "--silent", "\N{EN DASH}S"):
            process = self.run_program("hive", flag, "-e", "select 1")
            self.assertEqual((process.stdout, process.stderr), ("1\n", ""))

    def test_header_and_verbose(self):
        process = self.run_program("hive", "-v", "--hiveconf", "hive.cli.print.header=true", "-e", "select 1 a, 2 b")
        self.assertEqual(process.stdout, "select 1 a, 2 b\na\tb\n1\t2\n")

    def test_a_large_result_is_complete(self):
        rows = self.query("select posexplode(split(repeat('a,', 50000), ','))")
        self.assertEqual(rows, [f"{i}\ta" for i in range(50000)] + ["50000\t"])

    def test_a_reader_that_leaves_early_is_no_failure(self):
        script = "select explode(split(repeat('a,', 500000), ',')); create database later"
        process = self.run_program("bash", "-o", "pipefail", "-c", 'hive -S -e "$0" | head -1', script)
        self.assertEqual((process.stdout, process.stderr), ("a\n", ""))
        self.assertIn("later", self.query("show databases"))

    def test_a_reader_that_leaves_early_loses_no_write(self):
        self.query("create table t (a string)")
        script = "from (select explode(split(repeat('a,', 500000), ',')) a) s insert into t select a select a"
        self.run_program("bash", "-o", "pipefail", "-c", 'hive -S -e "$0" | head -1', script)
        self.assertEqual(self.query("select count(*) from t"), ["500001"])

    def test_the_machines_zone_may_be_a_copied_file_or_an_offset(self):
        copy = shutil.copy("/usr/share/zoneinfo/America/New_York", self.folder / "localtime")
        instant = "CAST(CAST('2020-{}-01 12:00:00 UTC' AS TIMESTAMP WITH LOCAL TIME ZONE) AS TIMESTAMP)"
        for zone, hours in {f":{copy}": "7\t8", "CST-8": "20\t20", "UTC-8": "20\t20"}.items():
            self.environment["TZ"] = zone
            self.assertEqual(self.query(f"SELECT hour({instant.format('01')}), hour({instant.format('07')})"), [hours])

    def test_a_line_break_in_a_string_is_one_character_however_it_is_saved(self):
        (self.folder / "a.sql").write_bytes(b"select length('x\r\ny');\r\n")
        for path in ["a.sql", f"file://{self.folder}/a.sql"]:
            self.assertEqual(self.run_program("hive", "-S", "-f", path).stdout, "3\n")

    def test_a_full_disk_is_a_failure(self):
        process = self.run_program("sh", "-c", "hive -e 'select 1' >/dev/full", status=1)
        self.assertIn("cannot write the output", process.stderr)


class ErrorTest(ShellTest):
    def test_exit_codes_are_hives(self):
        cases = {"select * from t": 17, "select x": 20, "use d": 88, "selec": 64, "!false": 1, "source none": 1}
        for statement, status in cases.items():
            self.assertEqual(self.run_program("hive", "-e", statement, status=status).stdout, "")
        self.run_program("hive", "--nonsense", status=1)
        self.run_program("hive", "-e", "select 1", "-f", "a", status=2)
        self.run_program("hive", "-f", "missing.hql", status=3)

    def test_a_carriage_return_alone_ends_a_line(self):
        self.write("old.hql", "-- one\rselect 1;\rselect amout;\r")
        process = self.run_program("hive", "-S", "-f", "old.hql", status=20)
        self.assertEqual(process.stdout, "1\n")
        self.assertIn("old.hql:3:8", process.stderr)

    def test_the_caret_is_under_what_was_written(self):
        self.write("daily.hql", "-- 日报\r\nselect 1;\r\nselect '中文${v}',\tamout\r\nfrom (select 1 amount) t;\r\n")
        process = self.run_program("hive", "-S", "-d", "v=a long value", "-f", "daily.hql", status=20)
        first, *rest = process.stderr.splitlines()
        self.assertTrue(first.startswith("FAILED: Error 10004 at daily.hql:3:18: "), first)
        self.assertEqual(
            rest, ["   3 | select '中文${v}', amout", "     |                    ^^^^^", "hint: did you mean `amount`?"]
        )

    def test_a_long_line_is_cut_around_the_caret(self):
        process = self.run_program("hive", "-e", "select " + "1, " * 500 + "? " + "1, " * 500, status=64)
        _, code, carets = process.stderr.splitlines()
        self.assertLess(len(code), 200)
        self.assertEqual(code.index("?"), carets.index("^"))

    def test_a_script_stops_unless_told_to_go_on(self):
        script = "select 1; select x; select 2"
        self.assertEqual(self.run_program("hive", "-e", script, status=20).stdout, "1\n")
        self.assertEqual(self.query("set hive.cli.errors.ignore=true;" + script), ["1", "2"])

    def test_piped_input_goes_on_and_exits_with_the_last_status(self):
        process = self.run_program("hive", "-S", stdin="select x;\nselect\n2;\nuse d;\n-- end;\n", status=88)
        self.assertEqual(process.stdout, "2\n")
        self.assertIn("at <stdin>:4:5", process.stderr)

    def test_a_script_in_another_encoding_is_named(self):
        self.write("gbk.hql", "-- 注释\nselect /* 注 */ 1 -- 释\n+ 1;\nselect '--中';".encode("gbk"))
        process = self.run_program("hive", "-S", "-f", "gbk.hql", status=64)
        self.assertEqual(process.stdout, "2\n")
        self.assertRegex(process.stderr, "(?s)gbk.hql:4:11: .*not UTF-8.*--encoding GBK")
        self.assertEqual(self.run_program("hive", "-S", "--encoding", "GBK", "-f", "gbk.hql").stdout, "2\n--中\n")
        self.write("wide.hql", "select 1;".encode("utf-16"))
        self.assertIn("not UTF-8", self.run_program("hive", "-f", "wide.hql", status=64).stderr)
        self.assertEqual(self.run_program("hive", "-S", "--encoding", "UTF-16", "-f", "wide.hql").stdout, "1\n")

    def test_a_variable_in_another_encoding_is_decoded_or_refused(self):
        query = ("-e", "select hex('${city}')")
        gbk, utf8 = ("--hivevar", "city=北京".encode("gbk")), ("--hivevar", "city=北京")
        self.assertIn("`city` is not UTF-8", self.run_program("hive", *gbk, *query, status=64).stderr)
        for variable in [gbk, utf8]:
            self.assertEqual(self.run_program("hive", "--encoding", "GBK", *variable, *query).stdout, "E58C97E4BAAC\n")

    def test_messages_for_a_closed_stream_reach_no_file(self):
        self.run_program("sh", "-c", "hive -e 'create table t (a int); insert into t values (1)' 2>&-")
        files = filter(Path.is_file, self.skep_home.rglob("*"))
        self.assertEqual([file for file in files if b"Loading data" in file.read_bytes()], [])

    def test_an_interrupt_stops_the_script(self):
        self.query("create table t (a int)")
        rows = "(select explode(split(space(99999), ' ')) s)"
        script = (
            "set hive.cli.errors.ignore=true; !echo ready;"
            f"insert into t select count(*) from {rows} a, {rows} b where concat(a.s, b.s, rand()) = ''; select 1"
        )
        with subprocess.Popen(
            ["hive", "-S", "-e", script],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.stdout.read(), b"")
        self.assertIn(process.returncode, (130, -signal.SIGINT))
        self.assertEqual(self.query("select * from t"), [])


class ScriptTest(ShellTest):
    def test_variables_with_one_dash_or_two(self):
        self.environment["E"] = "5"
        flags = ["-hivevar", "a=1", "--hivevar", "b=x=2", "-d", "c=3", "-hiveconf", "d", "4"]
        sql = "select ${a}, '${hivevar:b}', ${c}, ${hiveconf:d}, ${env:E}, '${f}'"
        self.assertEqual(self.run_program("hive", *flags, "-e", sql).stdout, "1\tx=2\t3\t4\t5\t${f}\n")

    def test_start_up_files(self):
        self.write(".hiverc", "set hivevar:v=rc; use default;")
        self.write("init.hql", "set hivevar:v=init;")
        process = self.run_program("hive", "-e", "set hivevar:v")
        self.assertEqual((process.stdout, process.stderr), ("hivevar:v=rc\n", ""))
        self.assertEqual(self.run_program("hive", "-i", "init.hql", "-e", "select '${v}'").stdout, "init\n")
        self.write(".hiverc", "use missing;")
        self.assertEqual(self.run_program("hive", "-e", "select 1", status=88).stdout, "")

    def test_configuration_under_hive_home(self):
        self.environment["HIVE_HOME"] = str(self.folder)
        (self.folder / "conf").mkdir()
        self.write("conf/.hiverc", "set hivevar:v=rc;")
        engine = "<property><name>hive.execution.engine</name><value>spark</value></property>"
        self.write("conf/hive-site.xml", f"<configuration>{engine}</configuration>")
        self.assertIn("Running natively", self.run_program("hive", "-e", "select 1").stderr)
        silent = self.run_program("hive", "-S", "-e", "select '${v}'")
        self.assertEqual((silent.stdout, silent.stderr), ("rc\n", ""))
        self.assertEqual(self.run_program("hadoop", "fs", "-ls", "/").stderr, "")

    def test_tables_in_a_script(self):
        self.query("create table t as select 1 as id, '上海' as city")
        rows = self.query("set skep.cli.print.table=true; select * from t; select a.*, b.* from t a, (select 2 n) b")
        self.assertEqual(rows[:3], ["id | city", "---+-----", " 1 | 上海"])
        self.assertEqual(rows[3], "a.id | a.city | b.n")

    def test_database_flag(self):
        self.query("create database sales")
        process = self.run_program("hive", "--database", "sales", "-e", "select current_database()")
        self.assertEqual(process.stdout, "sales\n")
        self.run_program("hive", "--database", "missing", "-e", "select 1", status=88)

    def test_source_and_quit(self):
        self.write("inner.hql", "\N{BYTE ORDER MARK}select 2; exit; select 3;")
        self.assertEqual(self.query("select 1; set hivevar:f=inner; source ${f}.hql; select 4"), ["1", "2"])
        self.write("loop.hql", "source loop.hql;")
        process = self.run_program("hive", "-f", "loop.hql", status=1)
        self.assertEqual(process.stderr.count("FAILED"), 1)

    def test_commands_run_in_order_and_without_a_shell(self):
        self.assertEqual(self.query("select 1; !echo it's  --> * $HOME; select 2"), ["1", "it's --> * $HOME", "2"])
        self.assertEqual(self.run_program("hive", stdin="!cat;\n" + "\n" * 9999 + "select 1").stdout, "1\n")

    def test_a_script_in_the_warehouse(self):
        self.write("job.hql", "select 7")
        self.run_program("hadoop", "fs", "-put", "job.hql", "/tmp")
        self.assertEqual(self.run_program("hive", "-f", "hdfs:///tmp/job.hql").stdout, "7\n")


class NameTest(ShellTest):
    def test_the_file_system_has_four_names(self):
        self.run_program("skep", "fs", "-mkdir", "/a")
        self.run_program("hadoop", "fs", "-test", "-d", "/a")
        self.query("dfs -rmdir /a")
        self.run_program("hdfs", "dfs", "-test", "-d", "/a", status=1)

    def test_other_subcommands_go_to_the_next_program(self):
        other = self.write("other/hadoop", '#!/bin/sh\necho "other: $*"\nexit 7\n')
        other.chmod(0o755)
        ours = self.environment["PATH"].split(":")[:2]
        self.environment["PATH"] = ":".join(ours)
        self.assertIn("no other `hadoop`", self.run_program("hadoop", "jar", status=127).stderr)
        self.environment["PATH"] = ":".join([*ours, str(other.parent)])
        self.assertEqual(self.run_program("hadoop", "jar", "a b", status=7).stdout, "other: jar a b\n")
