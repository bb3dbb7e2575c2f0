"""Real processes that share one warehouse, and are killed at work."""

import collections
import json
import subprocess
import sys
import time

from tests.faults.scale import IS_FULL, chance_for, scale
from tests.faults.writes import NONSTRICT, find_litter
from tests.sandbox import SandboxTest

PARTITIONS = 8
DAYS = f"""
    CREATE TABLE days (n INT) PARTITIONED BY (day INT);
    CREATE TABLE total AS SELECT 0 AS n;
    INSERT INTO days PARTITION (day) VALUES {", ".join(f"(0, {day})" for day in range(PARTITIONS))};
"""

# Adds 1 to every row of both tables, so all rows are always equal.
INCREMENT = """
    FROM days
    INSERT OVERWRITE TABLE days PARTITION (day) SELECT n + 1, day
    INSERT OVERWRITE TABLE total SELECT max(n) + 1;
"""
IGNORE_ERRORS = "SET hive.cli.errors.ignore=true;"


class ProcessTest(SandboxTest):
    def start(self, sql):
        """Errors go to the output too."""
        process = subprocess.Popen(
            ["hive", "-S", "-e", NONSTRICT + sql],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def finish(self, process):
        output = process.communicate()[0]
        self.assertEqual(process.returncode, 0, output)
        return output.splitlines()


class SharingTest(ProcessTest):
    def test_first_users_of_a_new_warehouse_lose_no_rows(self):
        script = "CREATE TABLE IF NOT EXISTS t (n INT); INSERT INTO t VALUES ({})"
        for process in [self.start(script.format(n)) for n in range(6)]:
            self.finish(process)
        self.assertEqual(self.query("SELECT n FROM t ORDER BY n"), list("012345"))

    def test_sixteen_processes_lose_no_row_and_see_no_half_of_a_write(self):
        rounds = scale(quick=6, full=100)
        self.query(f"{NONSTRICT} {DAYS} CREATE TABLE pairs (n INT) PARTITIONED BY (sign INT);")

        def insert(ids):
            return "".join(f"INSERT INTO pairs PARTITION (sign) VALUES ({n}, 1), ({n}, -1);" for n in ids)

        rewrite = "INSERT OVERWRITE TABLE pairs PARTITION (sign) SELECT * FROM pairs;"
        copy_and_drop = "CREATE TABLE IF NOT EXISTS copy AS SELECT n FROM days; DROP TABLE IF EXISTS copy;"
        # Each is true of whole statements only.
        read = f"""
            SELECT count(*) = {PARTITIONS + 1} AND min(n) = max(n)
              FROM (SELECT n FROM days UNION ALL SELECT n FROM total) both_tables;
            SELECT count(*) = 2 * count(DISTINCT n) AND nvl(sum(sign), 0) = 0 FROM pairs;
            SELECT count(*) = {PARTITIONS} AND min(n) = max(n) FROM copy;"""
        writers = [self.start(insert(range(first, 4 * rounds, 4))) for first in range(4)]
        writers += [self.start(sql * rounds) for sql in [rewrite] * 2 + [INCREMENT] * 2 + [copy_and_drop] * 4]
        readers = [self.start(IGNORE_ERRORS + read * 2 * rounds) for _ in range(4)]

        for reader in readers:
            answers = [line for line in reader.communicate()[0].splitlines() if not line.startswith(("hint", " "))]
            self.assertEqual(len(answers), 6 * rounds, answers)
            self.assertEqual([line for line in answers if line != "true" and "no table `copy`" not in line], [])
        for writer in writers:
            self.finish(writer)
        self.assertEqual(self.query("SELECT n FROM pairs ORDER BY n"), [str(n // 2) for n in range(8 * rounds)])
        self.assertEqual(self.query("SELECT n FROM days"), [str(2 * rounds)] * PARTITIONS)
        self.assertEqual(find_litter(self.skep_home), [])

    def test_a_table_in_a_users_folder_keeps_no_litter(self):
        (self.folder / "mine").mkdir()
        self.query(f"""
            CREATE EXTERNAL TABLE t (n INT) LOCATION 'file://{self.folder}/mine/t';
            INSERT INTO t VALUES (1); INSERT OVERWRITE TABLE t SELECT n + 1 FROM t; INSERT INTO t VALUES (3);
            DROP TABLE t""")
        self.run_program("hive", "-e", "SELECT * FROM t", status=17)
        entries = sorted(str(path.relative_to(self.folder)) for path in (self.folder / "mine").rglob("*"))
        self.assertEqual(entries, ["mine/t", "mine/t/000000_0", "mine/t/000000_0_copy_1"])


def next_write(tables, chance):
    """A statement, and the values of `n` in each table after it."""
    (n,) = tables["total"]
    others = {name: rows for name, rows in tables.items() if name not in ("copy", "moved")}
    writes = [
        (INCREMENT, tables | {"days": [n + 1] * PARTITIONS, "total": [n + 1]}),
        (f"INSERT INTO inbox VALUES ({n});", tables | {"inbox": [*tables["inbox"], n]}),
        (
            "MERGE INTO stock USING total ON true WHEN MATCHED THEN UPDATE SET n = stock.n + 1;",
            tables | {"stock": [value + 1 for value in tables["stock"]]},
        ),
    ]
    if tables["inbox"]:
        load = "LOAD DATA INPATH '/inbox' OVERWRITE INTO TABLE loaded;"
        writes.append((load, tables | {"inbox": [], "loaded": tables["inbox"]}))
    if "copy" in tables:
        writes.append(("ALTER TABLE copy RENAME TO moved;", others | {"moved": tables["copy"]}))
    elif "moved" in tables:
        writes.append(("DROP TABLE moved;", others))
    else:
        writes.append(("CREATE TABLE copy STORED AS ORC AS SELECT n FROM days;", tables | {"copy": tables["days"]}))
    return chance.choice(writes)


class KillsTest(ProcessTest):
    def read_tables(self, names):
        reading = "".join(f"SELECT '{name}', sort_array(collect_list(n)) FROM {name};" for name in names)
        lines = self.start(IGNORE_ERRORS + reading).communicate()[0].splitlines()
        self.assertEqual([line for line in lines if line.startswith("FAILED") and "no table" not in line], [])
        return {name: json.loads(rows) for name, rows in (line.split("\t") for line in lines if "\t" in line)}

    def kill_at_work(self, tables, chance):
        """Returns the two states that the tables may be in."""
        script, states = "", [tables]
        for _ in range(200):
            sql, state = next_write(states[-1], chance)
            script += f"SELECT 'next'; {sql}"
            states.append(state)
        writer = self.start(script)
        # The pause follows the machine's pace: it is up to the time of the first statement.
        self.assertEqual(writer.stdout.readline(), "next\n")
        start = time.monotonic()
        self.assertEqual(writer.stdout.readline(), "next\n")
        time.sleep(chance.random() * (time.monotonic() - start))
        writer.kill()
        finished = 1 + writer.communicate()[0].count("next\n")
        return states[finished : finished + 2]

    def test_a_killed_writer_leaves_whole_statements_and_keeps_those_it_finished(self):
        self.query(f"""{NONSTRICT} {DAYS}
            CREATE EXTERNAL TABLE inbox (n INT) LOCATION '/inbox'; CREATE TABLE loaded (n INT);
            CREATE TABLE stock (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
            INSERT INTO stock VALUES (1), (2)""")
        tables = {"days": [0] * PARTITIONS, "total": [0], "inbox": [], "loaded": [], "stock": [1, 2]}
        names = [*tables, "copy", "moved"]
        chance, outcomes = chance_for("kills"), collections.Counter()
        for _ in range(scale(quick=15, full=1000)):
            states = self.kill_at_work(tables, chance)
            tables = self.read_tables(names)
            self.assertIn(tables, states)
            outcomes["had committed" if states.index(tables) else "had not committed"] += 1
        self.query(NONSTRICT + INCREMENT)
        self.assertEqual(find_litter(self.skep_home), [])
        if IS_FULL:
            print(f"Statements that were killed: {dict(outcomes)}", file=sys.stderr)
