import json

from scripts import peers
from tests.sandbox import SandboxTest


class CheckTest(SandboxTest):
    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def check(self, script, *options, status=0):
        self.write("job.hql", script)
        return json.loads(self.run_program("skep", "check", "--json", *options, "job.hql", status=status).stdout)

    def places(self, report):
        return [(found["severity"], found["line"], found["column"]) for found in report["findings"]]

    def test_an_insert_makes_its_partition_and_needs_a_format_that_can_be_written(self):
        script = """CREATE TABLE p (a INT) PARTITIONED BY (d STRING); CREATE TABLE q LIKE p;
            INSERT INTO p PARTITION (d = '1') VALUES (1); ALTER TABLE q EXCHANGE PARTITION (d = '1') WITH TABLE p;
            ALTER TABLE p PARTITION (d = 'typo') SET LOCATION '/x';
            CREATE TABLE lzo STORED AS ORC TBLPROPERTIES ('orc.compress' = 'LZO') AS SELECT 1;
            INSERT OVERWRITE DIRECTORY '/o' ROW FORMAT SERDE 'no.Such' SELECT 1"""
        self.assertEqual([line for _, line, _ in self.places(self.check(script, status=1))], [3, 4, 5])

    def test_reports_every_error_with_its_place(self):
        self.write(
            "job.hql",
            "CREATE TABLE t (amount INT);\n"
            "SELECT amout FROM t;\n"
            "SELECT amount FROM t WHERE;\n"
            "ALTER TABLE t ADD COLUMNS (city STRING);\n"
            "!echo hello;\n"
            "SELECT city FROM t;\n"
            "GRANT ALL ON t TO USER u;\n",
        )
        output = self.run_program("skep", "check", "job.hql", status=1).stdout
        self.assertIn("job.hql:2:8: error 10004: ", output)
        self.assertIn("hint: did you mean `amount`?", output)
        self.assertIn("job.hql:3:", output)
        self.assertRegex(output, "job.hql:7:1: .*not supported")
        self.assertIn("3 of 6 statements will run, in 1 file; 1 `!` or `dfs` command not checked", output)

    def test_changes_nothing_and_runs_nothing(self):
        self.query("CREATE TABLE t AS SELECT 1 AS a; CREATE TABLE p (a INT) PARTITIONED BY (d INT)")
        self.query("INSERT INTO p PARTITION (d = 1) VALUES (1)")
        self.write("rows", "2\n")

        def files():
            paths = (path for path in self.folder.rglob("*") if not path.name.startswith(("catalog", "job.hql")))
            return {path: path.is_file() and path.read_bytes() for path in paths}

        before = files()
        report = self.check(
            f"""INSERT OVERWRITE TABLE t SELECT 5; TRUNCATE TABLE t; LOAD DATA LOCAL INPATH 'rows' INTO TABLE t;
            INSERT OVERWRITE LOCAL DIRECTORY 'out' SELECT * FROM t; EXPORT TABLE t TO '/exported';
            CREATE TEMPORARY TABLE c AS SELECT * FROM t; ALTER TABLE t RENAME TO u; ALTER TABLE u CONCATENATE;
            EXPLAIN ANALYZE SELECT TRANSFORM(1) USING 'touch {self.folder}/ran';
            SELECT TRANSFORM(1) USING 'touch {self.folder}/ran'; !touch ran; dfs -rm -r /user/hive;
            ALTER TABLE p DROP PARTITION (d = 1); DROP TABLE u PURGE; CREATE DATABASE d; DROP DATABASE d CASCADE"""
        )
        self.assertEqual(report["findings"], [])
        self.assertEqual(files(), before)
        self.assertEqual(self.query("SHOW TABLES; SELECT * FROM t; SELECT * FROM p"), ["p", "t", "1", "1\t1"])

    def test_leaves_hbase_alone(self):
        # Any call to HBase would fail, as nothing serves it.
        report = self.check(
            """CREATE TABLE h (k STRING, v STRING) STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'
            WITH SERDEPROPERTIES ('hbase.columns.mapping' = ':key,f:v');
            INSERT INTO h SELECT v, v FROM h; DROP TABLE h""",
            *("--hiveconf", f"hbase.zookeeper.quorum=127.0.0.1:{peers.free_port()}"),
        )
        self.assertEqual(report["findings"], [])

    def test_warns_about_the_three_silent_mistakes(self):
        report = self.check(
            "CREATE TABLE t (id BIGINT, code STRING, city STRING) PARTITIONED BY (day STRING);\n"
            "INSERT INTO t SELECT id, day, code, city FROM t;\n"
            "SELECT 1 FROM t a JOIN t b ON a.id = b.code;\n"
            "SELECT date_format(day, 'YYYY-MM-dd') FROM t;\n"
        )
        self.assertEqual(self.places(report), [("warning", 2, 13), ("warning", 3, 36), ("warning", 4, 8)])

    def test_does_not_warn_about_what_is_meant(self):
        report = self.check(
            """CREATE TABLE t (id BIGINT, code STRING, city STRING) PARTITIONED BY (day STRING);
            INSERT INTO t SELECT id, day, city, day FROM t;
            INSERT INTO t PARTITION (day = '1') (city, code) SELECT city, code FROM t;
            SELECT 1 FROM t a JOIN t b ON CAST(a.id AS STRING) = b.code WHERE a.id = '7';
            SELECT date_format(day, 'YYYY-ww'), date_format(day, "'Year' yyyy") FROM t"""
        )
        self.assertEqual(report["findings"], [])

    def test_trusts_partitions_that_only_data_can_tell(self):
        rename = "ALTER TABLE t PARTITION (d = 1) RENAME TO PARTITION (d = 2);\n"
        script = f"CREATE TABLE t (a INT) PARTITIONED BY (d INT);\n{rename}INSERT INTO t SELECT 1, 1;\n{rename}"
        self.assertEqual([line for _, line, _ in self.places(self.check(script, status=1))], [2])

    def test_finds_a_format_that_skep_lacks(self):
        script = "CREATE TABLE t (a INT) STORED AS INPUTFORMAT 'my.Input' OUTPUTFORMAT 'my.Output'; SELECT * FROM t"
        self.assertIn("my.Input", self.check(script, status=1)["findings"][-1]["message"])

    def test_takes_variables_and_sourced_files(self):
        self.write("define.hql", "CREATE TABLE ${name} (a INT);\nSELECT b FROM ${name};")
        report = self.check("source define.hql; SELECT a FROM t", "--hivevar", "name=t", status=1)
        self.assertEqual([(found["file"], found["line"]) for found in report["findings"]], [("define.hql", 2)])

    def test_a_folder_starts_with_its_definitions_and_each_file_is_a_session(self):
        self.write("仓 库/a.hql", "\ufeffUSE d;\r\nSELECT a FROM t;\r\n")
        self.write("仓 库/b.SQL", "SELECT a FROM t")
        self.write("仓 库/tables.hql", "-- No select here.\nCREATE DATABASE d; CREATE TABLE d.t (a INT)")
        report = json.loads(self.run_program("skep", "check", "--json", "仓 库", status=1).stdout)
        self.assertEqual([found["file"] for found in report["findings"]], ["仓 库/b.SQL"])
        self.assertEqual((report["files"], report["statements"], report["will_run"]), (3, 5, 4))

    def test_other_encodings_and_missing_files(self):
        self.assertEqual(self.check("SELECT '北京'".encode("gbk"), status=1)["will_run"], 0)
        self.assertEqual(self.check("SELECT '北京'".encode("gbk"), "--encoding", "GBK")["will_run"], 1)
        self.assertIn("gone does not exist", self.run_program("skep", "check", "gone", status=2).stderr)
