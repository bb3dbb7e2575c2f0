"""After random writes, each version of a table comes back exactly as it was seen then."""

import random

from tests.sandbox import SandboxTest

MARK = "-- look --"
SETUP = """
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.cli.errors.ignore=true;
"""
TABLES = {
    "flat": "(n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')",
    "days": "(n INT) PARTITIONED BY (d INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')",
    "text": "(n INT) PARTITIONED BY (d INT)",
    "outer_text": "(n INT) PARTITIONED BY (d INT) LOCATION '/data/外部 表' TBLPROPERTIES ('EXTERNAL'='TRUE')",
}


class Writer:
    """Makes statements on one table. Some fail, such as the rename of a missing partition, and must leave no mark."""

    def __init__(self, seed, name):
        self.random = random.Random(seed)
        self.first_name = self.name = name
        self.count = 0

    def statement(self):
        self.count += 1
        t, n = self.name, self.count
        d, other = self.random.sample(range(4), 2)
        mode = self.random.choice(["INTO", "OVERWRITE"])
        where = "" if self.first_name == "flat" else f"PARTITION (d={d})"
        choices = [
            f"INSERT {mode} TABLE {t} {where} VALUES ({n}), ({-n})",
            f"INSERT INTO {t} {where} VALUES ({n})",
            f"INSERT OVERWRITE TABLE {t} {where} SELECT n + 100 FROM {t} WHERE n % 2 = 0",
            f"TRUNCATE TABLE {t} {where}",
            f"ALTER TABLE {t} SET TBLPROPERTIES ('n'='{n}')",
            f"ANALYZE TABLE {t} {where} COMPUTE STATISTICS",
            f"DROP TABLE {t}; UNDROP TABLE {t}",
            f"RESTORE TABLE {t}",
            "rename",
        ]
        if "ORC" in TABLES[self.first_name]:
            choices += [
                f"UPDATE {t} SET n = n + 1000 WHERE n % 3 = {d}",
                f"DELETE FROM {t} WHERE n < 0",
                f"MERGE INTO {t} USING (SELECT {n - 1} AS k) s ON n = k WHEN MATCHED THEN DELETE",
                f"ALTER TABLE {t} {where} CONCATENATE",
            ]
        else:
            overwrite = "OVERWRITE" if mode == "OVERWRITE" else ""
            choices += [
                f"LOAD DATA LOCAL INPATH 'rows.txt' {overwrite} INTO TABLE {t} {where}",
                f"dfs -put rows.txt /tmp/{t}{n}; LOAD DATA INPATH '/tmp/{t}{n}' {overwrite} INTO TABLE {t} {where}",
                f"ALTER TABLE {t} CHANGE n n INT COMMENT 'number {n}' CASCADE",
            ]
        if where:
            choices += [
                f"INSERT {mode} TABLE {t} PARTITION (d) VALUES ({n}, {d}), ({n}, {other})",
                f"FROM (SELECT {n} AS n) s INSERT INTO {t} {where} SELECT n "
                f"INSERT OVERWRITE TABLE {t} PARTITION (d={other}) SELECT -n",
                f"ALTER TABLE {t} ADD {where}",
                f"ALTER TABLE {t} ADD {where} LOCATION '/elsewhere/{t}/{n}'",
                f"ALTER TABLE {t} DROP {where}",
                f"ALTER TABLE {t} {where} RENAME TO PARTITION (d={other})",
                f"ALTER TABLE {t} {where} SET LOCATION '/elsewhere/{t}/{n}'",
            ]
        choice = self.random.choice(choices)
        if choice != "rename":
            return choice
        self.name = f"{self.first_name}_{n}"
        return f"ALTER TABLE {t} RENAME TO {self.name}"

    def look(self):
        t = self.name
        partitions = "" if self.first_name == "flat" else f"SHOW PARTITIONS {t};"
        return (
            f"SELECT '{MARK}'; SHOW HISTORY {t}; SELECT '{MARK}'; SELECT * FROM {t} SORT BY 1; {partitions} "
            f"DESCRIBE {t}; SELECT '{MARK}'; SHOW TBLPROPERTIES {t}('n');\n"
        )


class RandomHistoriesTest(SandboxTest):
    def run_steps(self, script):
        """Returns the version and the contents after each step."""
        (self.folder / "steps.hql").write_text(SETUP + script)
        process = self.run_program("sh", "-c", "hive -S -f steps.hql || true")
        self.assertNotIn("cannot be undone, as its", process.stderr)
        self.assertNotIn("other programs", process.stderr)
        parts = process.stdout.split(MARK + "\n")[1:]
        return [
            (int(history.split()[0]), sorted(rows.splitlines()), "" if "does not have" in value else value)
            for history, rows, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        ]

    def check_history(self, seed, name):
        writer = Writer(seed, name)
        self.query(f"CREATE TABLE {name} {TABLES[name]}")
        seen = {}
        for _ in range(3):
            script, expected = writer.look(), [None]
            for _ in range(30):
                restores = seen and writer.random.random() < 0.4
                expected.append(writer.random.choice(list(seen)) if restores else None)
                statement = f"RESTORE TABLE {writer.name} TO VERSION {expected[-1]}" if restores else writer.statement()
                script += f"{statement};\n{writer.look()}"
            for wanted, (version, *contents) in zip(expected, self.run_steps(script), strict=True):
                if wanted is not None:
                    self.assertEqual(contents, seen[wanted], f"seed {seed}: {name} at {version}, from {wanted}")
                self.assertEqual(seen.setdefault(version, contents), contents, f"seed {seed}: {name} at {version}")

        order = writer.random.sample(list(seen), len(seen))
        script = "".join(f"RESTORE TABLE {writer.name} TO VERSION {version};\n{writer.look()}" for version in order)
        for version, (_, *contents) in zip(order, self.run_steps(script), strict=True):
            self.assertEqual(contents, seen[version], f"seed {seed}: {name}, version {version}")
        self.assertGreater(len({str(contents) for contents in seen.values()}), 10)

    def test_each_version_comes_back(self):
        (self.folder / "rows.txt").write_text("7\n8\n")
        for seed, name in enumerate(TABLES):
            with self.subTest(name):
                self.check_history(seed, name)
