from tests.sandbox import SandboxTest


class DiffTest(SandboxTest):
    def diff(self, *arguments, status):
        return self.run_program("skep", "diff", *arguments, status=status).stdout.splitlines()

    def test_format_row_order_and_map_order_do_not_count(self):
        self.query(
            """CREATE TABLE a STORED AS ORC AS SELECT stack(2, 1, map('x', 1, 'y', 2), NULL, map('z', 3)) AS (k, m);
            CREATE TABLE b STORED AS PARQUET AS
            SELECT stack(2, CAST(NULL AS INT), map('z', 3), 1, map('y', 2, 'x', 1)) AS (k, m)"""
        )
        self.assertEqual(self.diff("a", "default.b", status=0), ["default.a and default.b are the same: 2 rows"])

    def test_the_default_partition_and_nan(self):
        self.query(
            """SET hive.exec.dynamic.partition.mode=nonstrict;
            CREATE TABLE a (n INT) PARTITIONED BY (k VARCHAR(30)); CREATE TABLE b LIKE a;
            INSERT INTO a VALUES (1, NULL); INSERT INTO b VALUES (2, NULL);
            CREATE TABLE c STORED AS ORC AS SELECT array(CAST('Infinity' AS DOUBLE) * 0) AS x;
            CREATE TABLE d AS SELECT * FROM c"""
        )
        self.diff("a/k=__HIVE_DEFAULT_PARTITION__", "b/k=__HIVE_DEFAULT_PARTITION__", status=1)
        self.diff("c", "d", status=0)

    def test_shows_the_rows_that_differ_and_counts_duplicates(self):
        self.query(
            """CREATE TABLE a (k INT, v STRING); CREATE TABLE b LIKE a;
            INSERT INTO a VALUES (1, 'x'), (1, 'x'), (1, 'x'), (2, NULL), (3, '北京'), (4, 'same');
            INSERT INTO b VALUES (1, 'x'), (2, 'NULL'), (3, '北京 '), (4, 'same')"""
        )
        self.assertEqual(
            self.diff("a", "b", "--samples", "4", status=1),
            [
                "- default.a: 6 rows, 4 without a match",
                "+ default.b: 4 rows, 2 without a match",
                "",
                "  k\tv",
                '- 1\t"x"\t(3 times against 1)',
                "- 2\tNULL",
                '+ 2\t"NULL"',
                '- 3\t"北京"',
                "and 1 more",
            ],
        )

    def test_schemas_differ_and_values_are_still_compared_exactly(self):
        self.query(
            """CREATE TABLE a AS SELECT 9007199254740993 AS id, CAST(1.5 AS DECIMAL(5, 2)) AS price, 0 AS old;
            CREATE TABLE b AS SELECT 1.5D AS price, '9007199254740993' AS id;
            CREATE TABLE c AS SELECT 1.5D AS price, '9007199254740992' AS id"""
        )
        self.assertEqual(
            self.diff("a", "b", status=1),
            [
                "- default.a: 1 row, 0 without a match",
                "+ default.b: 1 row, 0 without a match",
                "schema: `id` is bigint in default.a, and string in default.b",
                "schema: `price` is decimal(5,2) in default.a, and double in default.b",
                "schema: `old` is only in default.a",
                "schema: the columns are in another order",
            ],
        )
        self.assertIn("1 without a match", self.diff("a", "c", status=1)[0])

    def test_digits_hide_the_noise_of_sums(self):
        self.query("CREATE TABLE a AS SELECT 0.1D + 0.2D AS x; CREATE TABLE b AS SELECT 0.3D AS x")
        self.assertEqual(self.diff("a", "b", status=1)[-2:], ["+ 0.3", "- 0.30000000000000004"])
        self.diff("a", "b", "--digits", "12", status=0)

    def test_partitions(self):
        self.query(
            """CREATE TABLE t (v INT) PARTITIONED BY (day STRING, hour INT);
            INSERT INTO t VALUES (1, 'a/b', 1), (1, '2', 1), (2, '2', NULL); CREATE TABLE one AS SELECT 2 AS v"""
        )
        self.diff("t/day=a%2Fb/hour=1", "t/day=2/hour=1", status=0)
        self.diff("t/day=2/hour=__HIVE_DEFAULT_PARTITION__", "one", status=0)
        self.assertEqual(self.diff("t/day=a%2Fb", "t/day=2", status=1)[-2:], ["  v\thour", "+ 2\tNULL"])
        self.assertIn("no partition", self.run_program("skep", "diff", "t/day=3", "t/day=4", status=2).stderr)
