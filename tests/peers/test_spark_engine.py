"""Spark gives the native engine's rows, or leaves the statement to it."""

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
        self.check_declined("SELECT c4 FROM odd", "reads other dates, times or decimals")

    def test_formats(self):
        formats = ["ORC", "PARQUET", "SEQUENCEFILE"]
        self.query("".join(f"CREATE TABLE e_{name} STORED AS {name} AS SELECT * FROM e;" for name in formats))
        self.query("CREATE TABLE e_avro STORED AS AVRO AS SELECT id, s, i, d, m, a, r, day FROM e")
        self.check_on_spark([f"SELECT * FROM e_{name}" for name in [*formats, "avro"]])
