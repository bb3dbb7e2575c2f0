"""A statement that is nested too deeply is refused, and one just within the limit runs, also on a server's thread."""

import subprocess

from tests.faults.scale import scale
from tests.server.serving import ServerTest


def wrap(start, middle, end):
    return lambda depth: start * depth + middle + end * depth


def select(expression):
    return lambda depth: f"SELECT {expression(depth)} FROM t"


def where(condition):
    return lambda depth: f"SELECT n FROM t WHERE {condition(depth)}"


def chain(first, link):
    return lambda depth: first + "".join(link.format(i=i + 1, last=i) for i in range(depth))


def definitions(first, link, use):
    return lambda depth: chain(first, link)(depth) + use.format(depth)


WAYS = {
    "brackets": select(wrap("(", "n", ")")),
    "calls": select(wrap("abs(", "n", ")")),
    "casts": select(wrap("CAST(", "n", " AS STRING)")),
    "minus": select(wrap("- - ", "n", "")),
    "not": where(wrap("NOT NOT ", "n = 1", "")),
    "case in then": select(wrap("CASE WHEN n > 0 THEN ", "n", " END")),
    "case in else": select(wrap("CASE WHEN n < 0 THEN 0 ELSE ", "n", " END")),
    "case operand": select(wrap("CASE ", "n", " WHEN 0 THEN 0 WHEN 1 THEN 1 END")),
    "case branches": lambda depth: f"SELECT CASE n {chain('', ' WHEN {i} THEN {i}')(depth)} END FROM t",
    "if": select(wrap("if(n < 0, 0, ", "n", ")")),
    "arrays": lambda depth: f"SELECT {wrap('array(', 'n', ')[0]')(depth)} FROM t",
    "array values": lambda depth: f"SELECT size({wrap('array(', 'n', ')')(depth)}) FROM t",
    "struct values": lambda depth: f"""SELECT {wrap("named_struct('a', ", "n", ")")(depth)}{".a" * depth} FROM t""",
    "plus": select(chain("n", " + 0")),
    "concatenation": select(chain("n", " || ''")),
    "and": where(chain("n = 1", " AND n != -{i}")),
    "or": where(chain("n = 1", " OR n = -{i}")),
    "and within or": where(wrap("n = 0 OR (n > 0 AND (", "n = 1", "))")),
    "is null": where(chain("n", " IS NOT NULL")),
    "subqueries in from": wrap("SELECT n FROM (", "SELECT n FROM t", ") s"),
    "subqueries with limits": wrap("SELECT n FROM (", "SELECT n FROM t", ") s LIMIT 1"),
    "aggregates": wrap("SELECT max(n) AS n FROM (", "SELECT n FROM t", ") s"),
    "subqueries in where": wrap("SELECT n FROM t WHERE n IN (", "SELECT n FROM t", ")"),
    "scalar subqueries": wrap("SELECT (", "SELECT max(n) FROM t", ")"),
    "brackets around a query": wrap("(", "SELECT n FROM t", ")"),
    "joins": chain("SELECT t0.n FROM t t0", " LEFT JOIN t t{i} ON t{i}.n = t{last}.n"),
    "joins by commas": chain("SELECT t0.n FROM t t0", ", t t{i}"),
    "joins in brackets": lambda depth: f"SELECT n FROM {wrap('(', 't', ')')(depth)}",
    "lateral views": chain("SELECT n FROM t", " LATERAL VIEW explode(array(1)) v{i} AS c{i}"),
    "unions": chain("SELECT n FROM t", " UNION SELECT 1"),
    "unions in brackets": wrap("SELECT n FROM t UNION (", "SELECT n FROM t", ")"),
    "mixed set operators": chain("SELECT n FROM t", " UNION SELECT 1 EXCEPT SELECT 2"),
    "with": definitions("WITH w0 AS (SELECT n FROM t)", ", w{i} AS (SELECT n FROM w{last})", " SELECT n FROM w{}"),
    "with in with": wrap("WITH w AS (", "SELECT n FROM t", ") SELECT n FROM w"),
    "views": definitions(
        "CREATE OR REPLACE VIEW v0 AS SELECT n FROM t;",
        "CREATE OR REPLACE VIEW v{i} AS SELECT n FROM v{last};",
        "SELECT n FROM v{}",
    ),
    "macros": definitions(
        "CREATE TEMPORARY MACRO m0(x INT) x;",
        "CREATE TEMPORARY MACRO m{i}(x INT) abs(m{last}(x));",
        "SELECT m{}(n) FROM t",
    ),
    "types": lambda depth: f"CREATE TEMPORARY TABLE u{depth} (a {wrap('ARRAY<', 'INT', '>')(depth)}); SELECT 1",
    "unions of all": lambda depth: f"SELECT max(n) FROM ({chain('SELECT n FROM t', ' UNION ALL SELECT 1')(depth)}) u",
    "intersections": chain("SELECT n FROM t", " INTERSECT SELECT 1"),
    "differences": chain("SELECT n FROM t", " EXCEPT SELECT -{i}"),
    "subqueries side by side": where(chain("n = 1", " AND n NOT IN (SELECT -{i} FROM t)")),
    "windows side by side": select(lambda depth: f"least({chain('n', ', max(n) OVER (ORDER BY n + {i})')(depth)})"),
}

# These take seconds when they are 10,000 long.
SLOW = {"case branches", "and", "or", "unions", "unions of all", "intersections", "differences", "views"}
SLOW.add("subqueries side by side")


class NestingTest(ServerTest):
    def check_all_ways(self, *client):
        self.query("CREATE TABLE t AS SELECT 1 AS n")
        script = self.folder / "deep.hql"
        for name, way in WAYS.items():
            # The middle ones are just within the limits, for the ways that count once and those that count twice.
            for depth in scale(quick=[10 if name in SLOW else 10_000], full=[10, 195, 395, 10_000]):
                with self.subTest(name, depth=depth):
                    script.write_text(way(depth))
                    process = subprocess.run(
                        [*client, "-f", script], env=self.environment, capture_output=True, encoding="utf-8"
                    )
                    if process.returncode == 0 or depth == 10:
                        self.assertEqual(process.stdout, "1\n", process.stderr[:300])
                    else:
                        self.assertGreater(process.returncode, 0)
                        self.assertRegex(process.stderr[:300], "nests more than|nested too deeply")

    def test_in_the_shell(self):
        self.check_all_ways("hive", "-S")

    def test_on_a_server(self):
        self.serve()
        self.check_all_ways("beeline", "-u", self.server.url, "--silent", "--outputformat=tsv2", "--showHeader=false")
