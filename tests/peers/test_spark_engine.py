"""Spark gives the native engine's rows, or leaves the statement to it."""

import os
import pty
import signal
import subprocess
import time
import zipfile

from bench.generator import WORKLOADS, generate
from bench.source import Source
from bench.spark import script_on_hdfs
from scripts import peers
from scripts.jars import build_jar
from scripts.peers.spark_engine import cluster, on_hdfs, spark_engine
from tests.java.test_functions import HERE as JAVA
from tests.peers.spark import values
from tests.peers.spark.base import RAN, SparkTest


class Answers(SparkTest):
    def setUp(self):
        super().setUp()
        (self.folder / "e.txt").write_text(values.lines())
        self.query(f"{values.TABLE}; LOAD DATA LOCAL INPATH 'e.txt' INTO TABLE e")

    def test_expressions(self):
        self.check_on_spark([f"SELECT id, {', '.join(group)} FROM e" for group in values.EXPRESSIONS])

    def test_queries(self):
        self.check_on_spark(values.QUERIES)

    def test_odd_texts(self):
        rows = ", ".join(f"({n}, '{text}')" for n, text in enumerate(values.ODD_TEXTS))
        self.query(f"CREATE TABLE odd (id INT, x STRING); INSERT INTO odd VALUES {rows}")
        ids = range(len(values.ODD_TEXTS))
        notices = self.compare([f"SELECT x, {e} FROM odd WHERE id = {n}" for e in values.OVER_ODD_TEXTS for n in ids])
        self.assertIn(RAN, notices)
        self.assertIn("Running natively: text in an unusual form is cast", notices)

    def test_odd_fields(self):
        types = ["TINYINT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL(6,2)", "BOOLEAN", "ARRAY<INT>"]
        texts = [text for text in values.ODD_TEXTS + values.TEXTS if text != values.NULL]
        (self.folder / "odd.txt").write_text("".join("\1".join([text] * (len(types) + 1)) + "\r\n" for text in texts))
        self.query(f"""CREATE TABLE odd (x STRING, {", ".join(f"c{n} {type}" for n, type in enumerate(types))});
            LOAD DATA LOCAL INPATH 'odd.txt' INTO TABLE odd""")
        self.check_on_spark([f"SELECT x, c{n} FROM odd" for n, type in enumerate(types) if "DECIMAL" not in type])
        self.check_declined("SELECT c4 FROM odd", "reads other values")
        self.query("CREATE EXTERNAL TABLE bytes (x BINARY) LOCATION '/user/hive/warehouse/odd'")
        self.check_declined("SELECT hex(x) FROM bytes", "reads other values")

    def test_formats(self):
        formats = ["ORC", "PARQUET", "SEQUENCEFILE"]
        self.query("".join(f"CREATE TABLE e_{name} STORED AS {name} AS SELECT * FROM e;" for name in formats))
        self.query("CREATE TABLE e_avro STORED AS AVRO AS SELECT id, s, i, d, m, a, r, day FROM e")
        self.check_on_spark([f"SELECT * FROM e_{name}" for name in [*formats, "avro"]])

    def test_partitions(self):
        for stored in ["TEXTFILE", "ORC"]:
            self.query(f"""SET hive.exec.dynamic.partition.mode=nonstrict; DROP TABLE IF EXISTS p;
                CREATE TABLE p (id INT) PARTITIONED BY (t STRING, o BOOLEAN, y TINYINT) STORED AS {stored};
                INSERT INTO p PARTITION (t, o, y) SELECT id, concat(t, '/%='), o, y FROM e WHERE id < 30;
                ALTER TABLE p ADD PARTITION (t = 'empty', o = true, y = 1); ALTER TABLE p ADD COLUMNS (later INT);
                INSERT INTO p PARTITION (t = '/%=', o = true, y = 3) VALUES (-1, -1);
                INSERT INTO p PARTITION (t, o, y) SELECT id, id, concat(t, '/%='), o, y FROM e WHERE id % 80 = 0""")
            conditions = ["true", "y IS NULL", "t LIKE 'a%' OR y = 3", "t = '__HIVE_DEFAULT_PARTITION__'", "o"]
            self.check_on_spark([f"SELECT * FROM p WHERE {condition}" for condition in conditions])

    def test_what_spark_would_get_wrong_runs_natively(self):
        self.query("""CREATE TABLE nanos STORED AS ORC AS SELECT TIMESTAMP '2020-01-31 00:00:00.123456789' AS ts;
            CREATE TABLE headed (n INT) TBLPROPERTIES ('skip.header.line.count' = '1'); INSERT INTO headed VALUES (1);
            CREATE TABLE altered STORED AS ORC AS SELECT CAST(0.22 AS FLOAT) AS f;
            ALTER TABLE altered CHANGE f f DOUBLE;
            CREATE TABLE nested STORED AS ORC AS SELECT 1 AS n;
            dfs -mkdir /user/hive/warehouse/nested/more;
            dfs -cp /user/hive/warehouse/nested/000000_0 /user/hive/warehouse/nested/more/""")
        self.check_declined("SELECT * FROM nanos", "nanoseconds")
        self.check_declined("SELECT * FROM headed", "skip.header.line.count")
        self.check_declined("SELECT * FROM altered", "older type")
        self.check_declined("SELECT * FROM nested", "the same files")
        self.check_declined("SELECT w * w FROM e", "more than 38 digits")
        self.check_declined("SELECT hash(w) FROM e", "on its way to Java")
        self.check_declined("SELECT printf('%s', CAST(s AS BINARY)) FROM e", "for `printf`")
        self.check_declined("SELECT map(t, 1) FROM e", "NULL_MAP_KEY")
        self.check_declined("SELECT * FROM e", "temporary", "CREATE TEMPORARY TABLE e AS SELECT 1;")

    def test_a_table_of_another_metastore_is_not_read(self):
        self.skep_home = self.folder / "other-home"
        self.environment["SKEP_HOME"] = str(self.skep_home)
        self.configure({"skep.spark.url": self.spark.url})
        self.query("CREATE TABLE e AS SELECT -1 AS id")
        self.check_declined("SELECT id FROM e", "metastore")

    def test_the_doctor_knows_spark(self):
        self.assertRegex(self.run_program("skep", "doctor").stdout, r"jdbc:hive2://\S+ is Spark")

    def test_auto_follows_the_size_of_the_input(self):
        size = (self.folder / "e.txt").stat().st_size
        for threshold, notices in [(size, [RAN]), (size + 1, [])]:
            before = f"SET skep.spark.min.input.bytes={threshold};"
            self.assertEqual(self.run_each(["SELECT count(*) FROM e"], "auto", before), ([["400"]], notices))


class Jobs:
    """The tests that hold for one Spark process on local files, and for a cluster on HDFS."""

    def setUp(self):
        super().setUp()
        (self.folder / "e.txt").write_text(values.lines())
        self.query(f"{values.TABLE}; LOAD DATA LOCAL INPATH 'e.txt' INTO TABLE e")

    def on_spark(self, sql):
        return ["hive", "--hiveconf", "hive.execution.engine=spark", "-e", sql]

    def assert_no_litter(self):
        self.assertEqual(list(self.skep_home.glob("staging/*")), [])
        self.assertNotIn(".skep-staging", self.run_program("hadoop", "fs", "-ls", "-R", "/").stdout)

    def test_writes(self):
        columns = "id INT, s STRING, m DECIMAL(12,4), day DATE, a ARRAY<STRING>, r STRUCT<x:INT,y:STRING>"
        select = "SELECT id, s, m, day, a, r"
        layouts = {
            "STORED AS ORC": "part-",
            "STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY')": "part-",
            "STORED AS TEXTFILE": "000000_0",
            "CLUSTERED BY (s) SORTED BY (id) INTO 3 BUCKETS STORED AS ORC": "000002_0",
        }
        for layout, file_name in layouts.items():
            for engine in ["native", "spark"]:
                self.query(f"""DROP TABLE IF EXISTS {engine}_p; DROP TABLE IF EXISTS {engine}_t;
                    CREATE TABLE {engine}_p ({columns}) PARTITIONED BY (t STRING, o STRING) {layout};
                    CREATE TABLE {engine}_t ({columns}) {layout}""")
                writes = [
                    f"INSERT OVERWRITE TABLE {engine}_p PARTITION (t, o) {select}, concat(t, ':/ '), o FROM e",
                    f"INSERT INTO {engine}_p PARTITION (t = 'x', o) {select}, o FROM e WHERE id < 9",
                    f"INSERT INTO {engine}_t {select} FROM e",
                    f"INSERT OVERWRITE TABLE {engine}_t SELECT * FROM {engine}_t WHERE id % 2 = 0",
                ]
                _, notices = self.run_each(writes, engine, "SET hive.exec.dynamic.partition.mode=nonstrict;")
                self.assertEqual(notices, [RAN] * len(writes) if engine == "spark" else [])
            with self.subTest(layout):
                for query in ["SELECT * FROM {}_p", "SELECT * FROM {}_t", "SHOW PARTITIONS {}_p"]:
                    self.assertCountEqual(self.query(query.format("spark")), self.query(query.format("native")))
                self.assertIn(f"/{file_name}", "".join(self.query("dfs -ls /user/hive/warehouse/spark_t")))
        self.assert_no_litter()

    def test_a_sorted_insert_keeps_its_order(self):
        self.run_program(*self.on_spark("CREATE TABLE t STORED AS ORC AS SELECT id FROM e ORDER BY id DESC"))
        self.assertEqual(self.query("SELECT * FROM t"), [str(n) for n in reversed(range(400))])

    def functions(self):
        jar = build_jar(JAVA / "functions", self.folder / "f.jar")
        classes = {
            "subnet": "Simple$Subnet",
            "slow": "Simple$Slow",
            "words": "Tables$Words",
            "joined": "Aggregates$Join",
        }
        # Spark keeps a jar by its contents, which have the time of the build.
        type(self).jar_bytes = getattr(type(self), "jar_bytes", jar.read_bytes())
        jar.write_bytes(self.jar_bytes)
        return f"ADD JAR {jar};" + "".join(
            f"CREATE TEMPORARY FUNCTION {k} AS 'functions.{v}';" for k, v in classes.items()
        )

    def test_java_functions_errors_and_cancel(self):
        define = self.functions()
        queries = [
            "SELECT subnet(concat(id, '.0.0.1')) FROM e",
            "SELECT o, length(joined(concat(id))) FROM e GROUP BY o",
        ]
        self.check_on_spark([*queries, "SELECT id, w.* FROM e LATERAL VIEW OUTER words(s) w"], define)

        self.query("CREATE TABLE t STORED AS ORC AS SELECT 'old' AS s")
        failing = self.on_spark(f"{define} INSERT OVERWRITE TABLE t SELECT subnet(CAST(id AS STRING)) FROM e")
        self.assertIn("Spark failed: java.lang.StringIndexOutOfBounds", self.run_program(*failing, status=2).stderr)

        slow = self.on_spark(f"{define} INSERT OVERWRITE TABLE t SELECT slow(a.id + b.id) FROM e a CROSS JOIN e b")
        with subprocess.Popen(slow, env=self.environment, stderr=subprocess.PIPE, text=True) as process:
            while "_temporary" not in self.staged():
                self.assertIsNone(process.poll())
                time.sleep(0.1)
            process.send_signal(signal.SIGINT)
            self.assertIn("cancelled", process.communicate()[1])
        self.assertEqual(self.run_each(["SELECT * FROM t"], "spark"), ([["old"]], [RAN]))

        with zipfile.ZipFile(self.folder / "f.jar", "a") as jar:
            jar.writestr("version", "2")
        self.check_declined(queries[0], "another f.jar", define)


class LocalJobs(Jobs, SparkTest):
    def staged(self):
        return str(list(self.skep_home.glob("staging/**")))

    def test_progress_comes_from_sparks_tasks(self):
        self.query("CREATE TABLE t (n INT);" + "INSERT INTO t VALUES (1), (2), (3), (4);" * 12)
        terminal, line = pty.openpty()
        self.addCleanup(os.close, terminal)
        command = self.on_spark(f"{self.functions()} SELECT sum(slow(n)) FROM t")
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL, stderr=line):
            os.close(line)
            shown = b""
            while b"Time taken" not in shown.partition(RAN.encode())[2]:
                shown += os.read(terminal, 4096)
        self.assertRegex(shown.partition(RAN.encode())[0], rb"[1-9]\d%")


class ClusterJobs(Jobs, SparkTest):
    @classmethod
    def start_spark(cls):
        cls.hdfs = cls.enterClassContext(peers.running("hdfs"))
        options, cls.master = cls.enterClassContext(cluster())
        return spark_engine(*options)

    def settings(self):
        return super().settings() | on_hdfs(self.hdfs)

    def tearDown(self):
        self.run_program("hadoop", "fs", "-rm", "-r", "-f", "-skipTrash", "/user")

    def staged(self):
        return subprocess.run(
            ["hadoop", "fs", "-ls", "-R", "/"], env=self.environment, capture_output=True, text=True
        ).stdout

    def test_the_workloads(self):
        for workload in WORKLOADS:
            generate(workload, Source(seed=2, scale=0.01, messy=True), self.folder / workload)
            self.run_program("hadoop", "fs", "-put", workload, "/")
            script = script_on_hdfs(workload)
            runs = [
                self.run_program(
                    "hive",
                    "--hiveconf",
                    f"skep.engine={engine}",
                    "-e",
                    f"CREATE DATABASE {engine}_{workload}; USE {engine}_{workload}; {script}",
                )
                for engine in ["native", "spark"]
            ]
            with self.subTest(workload):
                self.assertCountEqual(runs[1].stdout.splitlines(), runs[0].stdout.splitlines())
                self.assertIn(RAN, runs[1].stderr)
                self.assertNotIn("Running natively", runs[1].stderr)
        for worker in ["worker-1", "worker-2"]:
            self.assertTrue(list(self.master.folder.glob(f"data/{worker}/app-*/*/stderr")))
