"""Which engine a statement gets, as far as that shows without a Spark. tests/peers/test_spark_engine.py has one."""

import socket

from tests.sandbox import SandboxTest


class SparkChoiceTest(SandboxTest):
    def setUp(self):
        super().setUp()
        silent = self.enterContext(socket.socket())
        silent.bind(("127.0.0.1", 0))
        self.url = f"jdbc:hive2://127.0.0.1:{silent.getsockname()[1]}"
        self.query("""CREATE TABLE t (s STRING) PARTITIONED BY (day STRING);
            INSERT INTO t PARTITION (day = 'mon') VALUES ('a'); INSERT INTO t PARTITION (day = 'tue') VALUES ('bb')""")

    def hive(self, sql, *settings, status=0):
        options = [word for setting in [f"skep.spark.url={self.url}", *settings] for word in ["--hiveconf", setting]]
        return self.run_program("hive", *options, "-e", sql, status=status)

    def test_a_spark_that_does_not_answer_leaves_the_statement_here(self):
        process = self.hive("SELECT max(s) FROM t", "hive.execution.engine=spark")
        self.assertEqual(process.stdout, "bb\n")
        self.assertIn("Running natively: Spark does not answer", process.stderr)
        self.assertNotIn(
            "Spark", self.hive("SELECT s FROM t", "hive.execution.engine=spark", "skep.engine=native").stderr
        )

    def test_explain_shows_the_choice_and_the_sql(self):
        plan = self.hive("EXPLAIN SELECT s = 'it\\'s' FROM t WHERE upper(day) = 'TUE'", "skep.engine=spark").stdout
        self.assertRegex(plan, r"Engine: Spark\n  SELECT .*'it\\'s'.* FROM `default`.`t` WHERE `day` IN \('tue'\)")
        plan = self.hive("EXPLAIN SELECT TRANSFORM (s) USING 'cat' FROM t", "skep.engine=spark").stdout
        self.assertRegex(plan, "Engine: native, because .*TRANSFORM")
        self.assertNotIn("Engine", self.hive("EXPLAIN SELECT s FROM t").stdout)

    def test_auto_counts_the_partitions_that_are_read(self):
        settings = ["skep.engine=auto", "skep.spark.min.input.bytes=3"]
        self.assertIn("Engine: Spark", self.hive("EXPLAIN SELECT s FROM t WHERE day = 'tue'", *settings).stdout)
        self.assertIn(
            "because it reads 2 bytes", self.hive("EXPLAIN SELECT s FROM t WHERE day = 'mon'", *settings).stdout
        )
        self.assertIn("native, spark or auto", self.hive("SELECT s FROM t", "skep.engine=tez", status=64).stderr)

    def test_a_password_in_the_address_is_not_shown(self):
        self.url += "/;user=ann;password=sesame"
        process = self.hive("SET skep.spark.url; SET; SELECT s FROM t", "skep.engine=spark")
        self.assertNotIn("sesame", process.stdout + process.stderr)
