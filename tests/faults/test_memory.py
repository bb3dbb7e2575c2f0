"""Queries over five times as much data as `skep.memory.limit` spill, finish, and stay near the limit."""

import itertools
import os
import subprocess
import sys
import unittest

from tests.faults.scale import IS_FULL, scale
from tests.faults.writes import NONSTRICT, find_litter
from tests.sandbox import SandboxTest
from tests.server.serving import numbers

LIMIT_MB = scale(quick=40, full=200)
WIDTH = 200
ROWS = 5 * LIMIT_MB * 1_000_000 // WIDTH
GROUPS = ROWS // 10
TOTAL = ROWS * (ROWS - 1) // 2

# `s` sorts in another order than `n`, and each value is different.
TABLE = f"""
    CREATE TABLE big AS SELECT n, rpad(md5(CAST(n AS STRING)), {WIDTH}, 'x') AS s
    FROM (SELECT a.n * 1000 + b.n AS n FROM {numbers(ROWS // 1000)} a CROSS JOIN {numbers(1000)} b) t"""
WRITE = """
    CREATE TABLE copy (n INT, s STRING) PARTITIONED BY (p INT) STORED AS {};
    INSERT INTO copy PARTITION (p) SELECT n, s, n % 100 FROM big;
    SELECT count(*), sum(n), sum(length(s)) FROM copy WHERE p = n % 100; DROP TABLE copy PURGE"""

# Each query, and its one row.
QUERIES = {
    "join": (
        "SELECT count(*), sum(a.n), max(abs(a.n - b.n)) FROM big a JOIN big b ON a.s = b.s",
        [ROWS, TOTAL, 0],
    ),
    "window": (
        """SELECT sum(r), min(length(s))
           FROM (SELECT s, row_number() OVER (PARTITION BY n % 1000 ORDER BY s) AS r FROM big) t""",
        [ROWS * (ROWS // 1000 + 1) // 2, WIDTH],
    ),
    "window totals": (
        f"""SELECT sum(c), min(length(s))
            FROM (SELECT s, count(*) OVER (PARTITION BY n % {GROUPS}) AS c FROM big) t""",
        [10 * ROWS, WIDTH],
    ),
    "subtotals": (
        "SELECT sum(c), max(c), sum(n) FROM (SELECT count(*) AS c, sum(n) AS n FROM big GROUP BY s) t",
        [ROWS, 1, TOTAL],
    ),
    "distinct": ("SELECT count(DISTINCT s) FROM big", [ROWS]),
    "collect_list": (
        f"""SELECT count(*), sum(total), sum(size(list)),
                   sum(if(list[9] LIKE concat(md5(CAST(last AS STRING)), '%'), 1, 0))
            FROM (SELECT collect_list(s) AS list, sum(n) AS total, max(n) AS last
                  FROM (SELECT * FROM big SORT BY n) sorted GROUP BY n % {GROUPS}) t""",
        [GROUPS, TOTAL, ROWS, GROUPS],
    ),
    "collect_set": (
        f"""SELECT count(*), sum(size(items)), sum(length(items[0]))
            FROM (SELECT collect_set(s) AS items FROM big GROUP BY n % {GROUPS}) t""",
        [GROUPS, ROWS, GROUPS * WIDTH],
    ),
    **{f"writing {name}": (WRITE.format(name), [ROWS, TOTAL, ROWS * WIDTH]) for name in ("ORC", "PARQUET", "TEXTFILE")},
}
QUICK = ["subtotals", "collect_list", "writing ORC"]  # tests/sql/engine/spilling.test has a join and a sort.


class MemoryTest(SandboxTest):
    def measure(self, sql):
        """Returns the fields that it prints, and its peak of resident memory in MB."""
        settings = f"{NONSTRICT} SET skep.memory.limit={LIMIT_MB}MB; SET skep.threads=16;"
        command = ["hive", "-S", "-e", settings + sql]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
            fields = process.stdout.read().split()
            return fields, os.wait4(process.pid, 0)[2].ru_maxrss * 1024 // 1_000_000

    def setUp(self):
        super().setUp()
        self.query(TABLE)
        _, self.scan_mb = self.measure("SELECT max(s) FROM big")

    def check(self, name, sql, row):
        fields, peak_mb = self.measure(sql)
        self.assertEqual(fields, list(map(str, row)))
        if IS_FULL:
            print(f"{name}: {peak_mb} MB, where a scan takes {self.scan_mb} MB", file=sys.stderr)
        if "SKEP_SANITIZE" not in os.environ:
            self.assertLess(peak_mb - self.scan_mb, 3 * LIMIT_MB)
        self.assertEqual(find_litter(self.skep_home), [])

    def test_each_operator_spills_and_gives_the_right_row(self):
        for name in scale(quick=QUICK, full=QUERIES):
            with self.subTest(name):
                self.check(name, *QUERIES[name])

    @unittest.skipUnless(IS_FULL, "the quick limit is too low for a sort of such long keys")
    def test_a_sort_spills_and_writes_its_rows_in_order(self):
        self.check("sort", "CREATE TABLE sorted AS SELECT s FROM big ORDER BY s; SELECT count(*) FROM sorted", [ROWS])
        (path,) = self.skep_home.glob("store/user/hive/warehouse/sorted/*")
        with path.open("rb") as lines:
            self.assertTrue(all(first < second for first, second in itertools.pairwise(lines)))
