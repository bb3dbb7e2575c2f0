"""A small warehouse, a statement of each kind that writes to it, and a way to run them over disk_tap.cpp."""

import dataclasses
import re
import shutil
import subprocess
from pathlib import Path

from tests.faults.disk import Event
from tests.sandbox import BINARY, SandboxTest

NONSTRICT = "SET hive.exec.dynamic.partition.mode=nonstrict;"

# `far` and the third day are on another device. `noted` gets a hidden file, so its folder cannot be exchanged.
WAREHOUSE = """
    CREATE TABLE plain (n INT); INSERT INTO plain VALUES (1); INSERT INTO plain VALUES (2);
    CREATE TABLE noted (n INT); INSERT INTO noted VALUES (3); INSERT INTO noted VALUES (4);
    dfs -touchz /user/hive/warehouse/noted/_notes;
    CREATE TABLE far (n INT) LOCATION 'file://{root}/far/table'; INSERT INTO far VALUES (5);
    CREATE TABLE days (n INT) PARTITIONED BY (day INT);
    ALTER TABLE days ADD PARTITION (day=3) LOCATION 'file://{root}/far/day';
    INSERT INTO days PARTITION (day) VALUES (10, 1), (20, 2), (30, 3);
    CREATE TABLE spare LIKE days;
    CREATE TABLE stock (id INT, n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
    INSERT INTO stock VALUES (1, 100), (7, 700);
    CREATE EXTERNAL TABLE inbox (n INT) LOCATION '/inbox'; INSERT INTO inbox VALUES (6); INSERT INTO inbox VALUES (7);
    CREATE DATABASE shop; CREATE TABLE shop.items AS SELECT 8 AS n;
    CREATE TABLE changed (n INT) PARTITIONED BY (day INT); INSERT INTO changed PARTITION (day=1) VALUES (1);
    INSERT OVERWRITE TABLE changed PARTITION (day) VALUES (2, 1), (2, 2);
    CREATE TABLE gone AS SELECT 9 AS n; DROP TABLE gone;
    CREATE TABLE tidy (n INT);
"""

# The rows of each table, or None if there is no such table.
BEFORE = {
    "plain": "1 2",
    "noted": "3 4",
    "far": "5",
    "days": "10,1 20,2 30,3",
    "spare": "",
    "stock": "1,100 7,700",
    "inbox": "6 7",
    "shop.items": "8",
    "changed": "2,1 2,2",
}


@dataclasses.dataclass
class Statement:
    sql: str
    after: dict
    undo: str = ""

    @property
    def before(self):
        return {table: BEFORE.get(table) for table in self.after}


STATEMENTS = {
    "load": Statement("LOAD DATA INPATH '/inbox' INTO TABLE plain", {"plain": "1 2 6 7", "inbox": ""}),
    "load_overwrite": Statement(
        "LOAD DATA INPATH '/inbox' OVERWRITE INTO TABLE days PARTITION (day=1)",
        {"days": "20,2 30,3 6,1 7,1", "inbox": ""},
    ),
    "load_across_devices": Statement("LOAD DATA INPATH '/inbox' INTO TABLE far", {"far": "5 6 7", "inbox": ""}),
    "load_local": Statement(
        "LOAD DATA LOCAL INPATH 'rows.txt' INTO TABLE days PARTITION (day=4)", {"days": "10,1 20,2 30,3 9,4"}
    ),
    "insert": Statement("INSERT INTO plain SELECT n + 2 FROM plain", {"plain": "1 2 3 4"}, "RESTORE TABLE plain"),
    "overwrite": Statement(
        "INSERT OVERWRITE TABLE plain SELECT n + 2 FROM plain", {"plain": "3 4"}, "RESTORE TABLE plain"
    ),
    "overwrite_file_by_file": Statement(
        "INSERT OVERWRITE TABLE noted SELECT n + 2 FROM noted", {"noted": "5 6"}, "RESTORE TABLE noted"
    ),
    "overwrite_across_devices": Statement("INSERT OVERWRITE TABLE far SELECT n + 1 FROM far", {"far": "6"}),
    "dynamic_overwrite": Statement(
        "INSERT OVERWRITE TABLE days PARTITION (day) SELECT n + 1, day + 1 FROM days", {"days": "10,1 11,2 21,3 31,4"}
    ),
    "multi_insert": Statement(
        "FROM plain INSERT OVERWRITE TABLE plain SELECT sum(n) INSERT INTO spare PARTITION (day=1) SELECT n",
        {"plain": "3", "spare": "1,1 2,1"},
    ),
    "create_as_select": Statement("CREATE TABLE fresh STORED AS PARQUET AS SELECT n FROM plain", {"fresh": "1 2"}),
    "merge": Statement(
        """MERGE INTO stock USING plain ON id = plain.n WHEN MATCHED THEN UPDATE SET n = 0
           WHEN NOT MATCHED THEN INSERT VALUES (plain.n, 200)""",
        {"stock": "1,0 2,200 7,700"},
    ),
    "truncate": Statement("TRUNCATE TABLE days", {"days": ""}),
    "rename": Statement("ALTER TABLE days RENAME TO shop.days", {"days": None, "shop.days": BEFORE["days"]}),
    "exchange_partition": Statement(
        "ALTER TABLE spare EXCHANGE PARTITION (day=1) WITH TABLE days", {"days": "20,2 30,3", "spare": "10,1"}
    ),
    "drop_partition": Statement("ALTER TABLE days DROP PARTITION (day < 3)", {"days": "30,3"}, "RESTORE TABLE days"),
    "drop": Statement("DROP TABLE plain", {"plain": None}, "UNDROP TABLE plain"),
    "drop_purge": Statement("DROP TABLE days PURGE", {"days": None}),
    "drop_database": Statement("DROP DATABASE shop CASCADE", {"shop.items": None}),
    "drop_with_history": Statement("DROP TABLE changed PURGE", {"changed": None}),
    "restore": Statement("RESTORE TABLE changed", {"changed": "1,1"}, "RESTORE TABLE changed"),
    "undrop": Statement("UNDROP TABLE gone", {"gone": "9"}),
}


def read_tree(root):
    paths = sorted(path for path in root.rglob("*") if not path.is_symlink())
    return {path: (path.stat().st_ino, None if path.is_dir() else path.read_bytes()) for path in paths}


def contents_of(tree):
    """SQLite changes its -shm file through a mapping, and rebuilds it after a crash."""
    return {path: data for path, (_, data) in tree.items() if not path.name.endswith("-shm")}


def find_litter(home, *folders):
    """What a statement makes on its way, and must not leave."""
    places = [home / "staging", home / "spill", home / "store/tmp/hive/_tmp_space.db"]
    hidden = [path for folder in (home, *folders) for path in folder.rglob(".skep-staging-*")]
    return hidden + [path for place in places for path in place.glob("*")]


class WritesTest(SandboxTest):
    """`self.start` is the tree of WAREHOUSE under `self.root`."""

    def setUp(self):
        super().setUp()
        self.root = self.folder / "disk"
        self.skep_home = self.root / "home"
        self.environment["SKEP_HOME"] = str(self.skep_home)
        self.ids, self.run_number = "", 0
        (self.root / "far").mkdir(parents=True)
        (self.folder / "rows.txt").write_text("9\n")
        process, _ = self.run_tapped(WAREHOUSE.format(root=self.root))
        self.assertEqual(process.returncode, 0, process.stderr)
        self.start = read_tree(self.root)

    def lay_out(self, tree):
        shutil.rmtree(self.root)
        self.root.mkdir()
        for path, (_, data) in tree.items():
            path.mkdir() if data is None else path.write_bytes(data)
        self.ids = " ".join(f"{path.stat().st_ino} {number}" for path, (number, _) in tree.items())
        self.run_number += 1

    def run_tapped(self, sql, failure="", **options):
        """Returns the finished process, and its changes to files."""
        log = self.folder / "tap.log"
        log.write_text("")
        tap = {
            "LD_PRELOAD": str(BINARY.parent.parent / "libdisk_tap.so"),
            "TAP_ROOT": str(self.root),
            "TAP_LOG": str(log),
            "TAP_IDS": self.ids,
            "TAP_RUN": str(self.run_number),
            "TAP_FAIL": failure,
        }
        process = subprocess.run(
            ["hive", "-S", "-e", NONSTRICT + sql],
            cwd=self.folder,
            env=self.environment | tap,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        self.assertGreaterEqual(process.returncode, 0, process.stderr)
        lines = (line.split("\t") for line in log.read_text().splitlines())
        return process, [Event(kind, Path(path), details) for kind, path, *details in lines]

    def recover(self, statement, first=""):
        """Reads the statement's tables and then writes to another. Returns "before" or "after", and the changes."""
        reading = "".join(f"SELECT '{table}'; SELECT * FROM {table};" for table in statement.after)
        script = f"{first}; SET hive.cli.errors.ignore=true; {reading} INSERT INTO tidy VALUES (1)"
        process, events = self.run_tapped(script)
        rows = {}
        for line in process.stdout.splitlines():
            if line in statement.after:
                found = rows[line] = []
            else:
                found.append(line.replace("\t", ","))
        tables = {table: " ".join(sorted(found)) for table, found in rows.items()}
        for error in (line for line in process.stderr.splitlines() if line.startswith("FAILED")):
            missing = re.search(r"no table `(\w+)` in database (\w+)", error)
            self.assertTrue(missing, error)
            tables[f"{missing[2]}.{missing[1]}".removeprefix("default.")] = None
        self.assertIn(tables, [statement.before, statement.after], process.stderr)
        self.assertEqual(find_litter(self.skep_home, self.root / "far"), [])
        return "after" if tables == statement.after else "before", events
