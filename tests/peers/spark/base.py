"""What the tests of the Spark engine share."""

from scripts import peers
from scripts.peers.spark_engine import spark_engine
from tests.metastore import CatalogTest

MARK = "end of the statement"
RAN = "Ran on Spark"


class SparkTest(CatalogTest):
    """One Spark for the class. Each test serves it the metastore of its own warehouse."""

    maxDiff = None

    @classmethod
    def start_spark(cls):
        return spark_engine("--conf", "spark.ui.enabled=true", "--conf", f"spark.ui.port={peers.free_port()}")

    @classmethod
    def setUpClass(cls):
        cls.spark = cls.enterClassContext(cls.start_spark())

    def settings(self):
        return {"skep.spark.url": self.spark.url}

    def setUp(self):
        super().setUp()
        self.environment["TZ"] = "Asia/Shanghai"
        self.configure(self.settings())
        self.enterContext(self.spark.serving(self.environment))

    def run_each(self, statements, engine, before=""):
        """The lines of each statement, and what it says of its engine."""
        script = self.folder / "script.sql"
        script.write_text(before + "".join(f"{statement};\n!echo {MARK};\n" for statement in statements))
        process = self.run_program("hive", "--hiveconf", f"skep.engine={engine}", "-f", script)
        results = [part.split("\n")[:-1] for part in process.stdout.split(MARK + "\n")[:-1]]
        return results, [line for line in process.stderr.splitlines() if line.startswith((RAN, "Running natively"))]

    def compare(self, queries, before=""):
        """Checks that both engines give the same rows, and returns what Spark's run says of each query."""
        expected, _ = self.run_each(queries, "native", before)
        results, notices = self.run_each(queries, "spark", before)
        for query, rows, native_rows in zip(queries, results, expected, strict=True):
            if " ORDER BY " not in query.rpartition(")")[2]:
                rows.sort()
                native_rows.sort()
            with self.subTest(query):
                self.assertEqual(len(rows), len(native_rows))
                self.assertEqual([pair for pair in zip(rows, native_rows, strict=True) if pair[0] != pair[1]][:3], [])
        return notices

    def check_on_spark(self, queries, before=""):
        notices = self.compare(queries, before)
        self.assertEqual([pair for pair in zip(queries, notices, strict=True) if pair[1] != RAN], [])

    def check_declined(self, query, reason, before=""):
        self.assertIn(reason, self.compare([query], before)[-1])
