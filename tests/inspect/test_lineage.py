import json

from tests.sandbox import SandboxTest

WAREHOUSE = """
CREATE DATABASE dw;
CREATE TABLE orders (id INT, cents INT, state STRING, city STRING);
CREATE VIEW paid AS SELECT id, cents / 100 AS amount, city FROM orders WHERE state = 'paid';
CREATE TABLE dw.sales (total DOUBLE) PARTITIONED BY (city STRING);
INSERT INTO dw.sales SELECT sum(amount), city FROM (SELECT * FROM paid) p GROUP BY city;
"""


class LineageTest(SandboxTest):
    def lineage(self, *arguments, status=0):
        return self.run_program("skep", "lineage", *arguments, status=status).stdout

    def edges(self, *arguments):
        graph = json.loads(self.lineage("--json", *arguments))
        arrows = {"value": "->", "rows": "~>"}
        return {f"{e['from']} {arrows[e['kind']]} {e['to']}".replace("default.", "") for e in graph["edges"]}

    def test_follows_a_column_both_ways_through_views_and_stars(self):
        self.query(WAREHOUSE)
        self.assertEqual(
            self.lineage("paid.amount").splitlines(),
            [
                "default.paid.amount (view) comes from",
                "└─ default.orders.cents",
                "",
                "default.paid.amount (view) is used by",
                "└─ dw.sales.total",
            ],
        )
        self.assertEqual(self.edges("dw.sales"), {"orders -> paid", "paid -> dw.sales"})
        self.assertEqual(self.edges("orders.state"), {"orders.state ~> paid"})
        self.assertIn('"default.paid.city" -> "dw.sales.city";', self.lineage("--dot", "dw.sales.city"))

    def test_a_table_that_is_rebuilt_from_itself_keeps_its_source(self):
        rebuilds = [
            "CREATE TEMPORARY TABLE tmp AS SELECT * FROM t; INSERT OVERWRITE TABLE t SELECT * FROM tmp",
            "CREATE VIEW v AS SELECT * FROM t; INSERT OVERWRITE TABLE t SELECT * FROM v",
            "CREATE TABLE n AS SELECT * FROM t; DROP TABLE t; ALTER TABLE n RENAME TO t",
        ]
        self.query("CREATE TABLE src (a INT); CREATE TABLE t AS SELECT * FROM src")
        for rebuild in rebuilds:
            self.query(rebuild)
            self.assertIn("src.a -> t.a", self.edges("t.a"), rebuild)
        self.query("TRUNCATE TABLE t")
        self.assertNotIn("src.a -> t.a", self.edges("t.a"))

    def test_scripts_give_the_same_without_running(self):
        (self.folder / "job.hql").write_text(WAREHOUSE)
        rehearsed = self.edges("dw.sales.total", "--scripts", "job.hql")
        self.assertEqual(self.query("SHOW TABLES"), [])
        self.query(WAREHOUSE)
        self.assertEqual(rehearsed, {"orders.cents -> paid.amount", "paid.amount -> dw.sales.total"})
        self.assertEqual(rehearsed, self.edges("dw.sales.total"))

    def test_each_kind_of_step(self):
        self.query(
            """CREATE TABLE a (k INT, x STRING, y INT, z INT); CREATE TABLE b (k INT, w INT);
            CREATE TABLE t AS WITH u AS (SELECT k, w FROM b UNION ALL SELECT k, z FROM a)
            SELECT word, rank() OVER (ORDER BY y) AS place, u.w, (SELECT max(k) FROM b) AS top
            FROM (SELECT * FROM a LATERAL VIEW explode(split(x, ' ')) e AS word) s JOIN u ON s.k = u.k"""
        )
        self.assertEqual(self.edges("t.word"), {"a.x -> t.word"})
        self.assertEqual(self.edges("t.place"), {"a.y -> t.place"})
        self.assertEqual(self.edges("t.w"), {"a.z -> t.w", "b.w -> t.w"})
        self.assertEqual(self.edges("b.k"), {"b.k -> t.top", "b.k ~> t"})

    def test_outlives_temporary_dropped_and_renamed_tables(self):
        self.query(
            """CREATE TABLE a (x INT); CREATE TEMPORARY TABLE b AS SELECT x FROM a;
            CREATE TABLE c AS SELECT x FROM b; CREATE TABLE d AS SELECT x FROM c; CREATE TABLE e AS SELECT x FROM a;
            DROP TABLE c; DROP TABLE e; ALTER TABLE d RENAME TO f"""
        )
        self.assertEqual(self.edges("a.x"), {"a.x -> c.x", "c.x -> f.x"})
        self.assertIn("default.c.x (dropped)", self.lineage("f.x"))

    def test_changes_only_with_a_commit(self):
        self.query(
            "CREATE TABLE a AS SELECT 1 AS x; CREATE TABLE b AS SELECT 2 AS y; CREATE TABLE t AS SELECT x FROM a"
        )
        self.run_program("hive", "-e", "INSERT OVERWRITE TABLE t SELECT assert_true(y = 0) FROM b", status=2)
        self.query("INSERT OVERWRITE TABLE t SELECT DISTINCT x FROM t")
        self.assertEqual(self.edges("t"), {"a -> t"})
        self.query("INSERT INTO t SELECT y FROM b")
        self.assertEqual(self.edges("t"), {"a -> t", "b -> t"})
        self.query("INSERT OVERWRITE TABLE t SELECT y FROM b")
        self.assertEqual(self.edges("t"), {"b -> t"})
        self.query("DROP TABLE t; CREATE TABLE t (x INT)")
        self.assertEqual(self.edges("t"), set())

    def test_merge(self):
        (self.folder / "job.hql").write_text(
            """CREATE TABLE s AS SELECT 1 AS k, 2 AS v;
            CREATE TABLE t (k INT, v INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
            MERGE INTO t USING s ON t.k = s.k WHEN MATCHED THEN UPDATE SET v = s.v
            WHEN NOT MATCHED THEN INSERT VALUES (s.k, s.v)"""
        )
        self.assertIn("s.v -> t.v", self.edges("t.v", "--scripts", "job.hql"))
        self.run_program("hive", "-f", "job.hql")
        self.assertIn("s.v -> t.v", self.edges("t.v"))

    def test_unknown_names(self):
        self.query(WAREHOUSE)
        self.assertIn("did you mean `cents`", self.run_program("skep", "lineage", "orders.cent", status=2).stderr)
        self.assertIn("orders", self.run_program("skep", "lineage", "order", status=2).stderr)
