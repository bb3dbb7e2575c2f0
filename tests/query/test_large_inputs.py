"""The shortcuts that the engine takes only for many rows, each checked against Python."""

import datetime
import random
from collections import defaultdict

from tests.query.test_against_models import text
from tests.sandbox import SandboxTest

EPOCH = datetime.date(1970, 1, 1)


class LargeInputTest(SandboxTest):
    def setUp(self):
        super().setUp()
        draw = random.Random(4)

        def sometimes(value):
            return None if draw.random() < 0.1 else value

        self.rows = [
            (
                sometimes(draw.randrange(7)),
                sometimes(f"user-{draw.randrange(30_000):020}"),
                i // 9,
                sometimes(EPOCH + datetime.timedelta(draw.randrange(-9000, 30_000) if i % 9001 else 2_000_000)),
            )
            for i in range(90_000)
        ]
        (self.folder / "rows.txt").write_text("".join(text(row) + "\n" for row in self.rows))
        self.query(
            "CREATE TABLE plain (k INT, s STRING, n BIGINT, d DATE) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'"
            " NULL DEFINED AS 'NULL'; LOAD DATA LOCAL INPATH 'rows.txt' INTO TABLE plain;"
            " CREATE TABLE t STORED AS ORC AS SELECT * FROM plain"
        )

    def groups(self):
        groups = defaultdict(list)
        for row in self.rows:
            groups[row[0]].append(row)
        return groups

    def test_distinct_counts(self):
        def totals(rows):
            users = {row[1] for row in rows} - {None}
            return len(users), len(rows), len({row[2] for row in rows}), sum(row[2] for row in rows)

        calls = "count(DISTINCT s), count(*), count(DISTINCT n), sum(n)"
        by_group = [text((k, *totals(rows))) for k, rows in self.groups().items()]
        self.assertCountEqual(self.query(f"SELECT k, {calls} FROM t GROUP BY k"), by_group)
        self.assertEqual(self.query(f"SELECT {calls} FROM t"), [text(totals(self.rows))])
        self.assertEqual(self.query(f"SELECT {calls} FROM t WHERE n % 2 = 7"), ["0\t0\t0\tNULL"])
        self.assertCountEqual(
            self.query(f"SELECT k, {calls} FROM t GROUP BY k WITH ROLLUP"),
            [*by_group, text((None, *totals(self.rows)))],
        )

    def test_totals_over_window_partitions(self):
        groups = defaultdict(list)
        for k, s, n, _ in self.rows:
            groups[k, s].append(n)
        expected = [text((n, len(numbers), sum(numbers))) for numbers in groups.values() for n in numbers]
        query = "SELECT n, count(*) OVER w, sum(n) OVER w FROM plain WINDOW w AS (PARTITION BY k, s)"
        self.assertEqual(sorted(self.query(query)), sorted(expected))

    def test_a_with_table_that_is_used_twice(self):
        sums = {k: sum(row[2] for row in rows) for k, rows in self.groups().items()}
        query = (
            "WITH w AS (SELECT k, sum(n + 1) - count(*) AS total FROM t GROUP BY k)"
            " SELECT a.k, a.total - b.total FROM w a JOIN w b ON a.k = b.k + 1"
        )
        self.assertCountEqual(self.query(query), [text((k, sums[k] - sums[k - 1])) for k in range(1, 7)])
        self.assertEqual(sum("Scan default.t:" in line for line in self.query(f"EXPLAIN ANALYZE {query}")), 1)

    def test_functions_of_dates(self):
        rows = self.query("SELECT weekofyear(d), trunc(d, 'MM') FROM plain")
        self.assertEqual(rows, [text((d and d.isocalendar().week, d and d.replace(day=1))) for *_, d in self.rows])

    def test_a_join_with_many_keys_reads_only_their_partitions(self):
        self.query(
            "CREATE TABLE parted (k INT) PARTITIONED BY (p BIGINT); SET hive.exec.dynamic.partition.mode=nonstrict;"
            " SET hive.exec.max.dynamic.partitions.pernode=200; INSERT INTO parted SELECT k, n % 120 FROM t;"
            " CREATE TABLE wanted AS SELECT DISTINCT n FROM t WHERE n < 120 AND n % 2 = 0"
        )
        for folder in self.folder.glob("**/parted/p=*[13579]"):
            (folder / "unreadable.gz").write_bytes(b"not gzip")
        expected = sum(row[2] % 2 == 0 for row in self.rows)
        self.assertEqual(self.query("SELECT count(*) FROM parted JOIN wanted ON p = n"), [str(expected)])
