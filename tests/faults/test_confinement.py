"""No name, partition value or LOCATION makes Skep write or delete where it should not."""

import json
import subprocess

from tests.faults.writes import NONSTRICT, contents_of, read_tree
from tests.sandbox import SandboxTest

WAREHOUSE = "/user/hive/warehouse"
DEPTH = 8


class ConfinementTest(SandboxTest):
    """SKEP_HOME lies DEPTH folders down, so that even a path that did escape would stay in the sandbox."""

    def setUp(self):
        super().setUp()
        self.skep_home = self.folder.joinpath(*["up"] * DEPTH, "home")
        self.environment["SKEP_HOME"] = str(self.skep_home)
        self.store = self.skep_home / "store"
        self.warehouse = self.store / WAREHOUSE[1:]
        self.query("CREATE TABLE canary AS SELECT 'alive' AS s")
        for folder in self.skep_home.parents[:DEPTH]:
            (folder / "canary").mkdir()
            (folder / "canary/rows").write_text("alive\n")

    def outside(self):
        tree = contents_of(read_tree(self.folder))
        return {path: data for path, data in tree.items() if not path.is_relative_to(self.skep_home)}

    def attempt(self, script):
        """Any statement may be refused, but not by a crash or as an internal error."""
        before = self.outside()
        command = [
            "hive",
            "-S",
            "-e",
            f"{NONSTRICT} SET hive.cli.errors.ignore=true; SET fs.trash.interval=0; {script}",
        ]
        process = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertGreaterEqual(process.returncode, 0)
        self.assertNotIn("internal error", process.stderr)
        self.assertEqual(self.outside(), before)
        self.assertEqual(self.query("SELECT * FROM canary"), ["alive"])
        return process

    def hostile_names(self):
        climbs = ["../" * steps + "canary" for steps in (1, 2, 6, DEPTH)]
        return [".", "..", "/", "a/..", "%2E%2E%2Fcanary", "x=1/../../canary", f"{self.folder}/up/canary", *climbs]

    def test_names_of_tables_databases_and_partition_keys(self):
        self.attempt(
            "".join(
                f"""CREATE TABLE `{name}` AS SELECT 1 AS n; TRUNCATE TABLE `{name}`; DROP TABLE `{name}`;
                    CREATE DATABASE `{name}`; CREATE TABLE `{name}`.t AS SELECT 1; DROP DATABASE `{name}` CASCADE;
                    CREATE TABLE t AS SELECT 1; ALTER TABLE t RENAME TO `{name}`; DROP TABLE `{name}`; DROP TABLE t;
                    CREATE TABLE t (n INT) PARTITIONED BY (`{name}` STRING);
                    INSERT OVERWRITE TABLE t PARTITION (`{name}`) VALUES (1, 'a'); DROP TABLE t;"""
                for name in self.hostile_names()
            )
        )
        self.assertEqual([path.name for path in self.warehouse.iterdir()], ["canary"])

    def test_partition_values_name_one_folder_and_come_back_unchanged(self):
        values = [*self.hostile_names(), ".skep-staging-1", "_hidden", "*", "a:b", "北京/..", "a\\b", "a\nb"]
        self.query("CREATE TABLE t (n INT) PARTITIONED BY (p STRING)")
        texts = [json.dumps(value, ensure_ascii=False) for value in values]
        rows = ", ".join(f"(1, {text})" for text in texts)
        static = "".join(f"INSERT INTO t PARTITION (p={text}) VALUES (2);" for text in texts)
        self.assertEqual(self.attempt(f"INSERT OVERWRITE TABLE t PARTITION (p) VALUES {rows}; {static}").stderr, "")
        self.assertEqual([len(list(path.iterdir())) for path in (self.warehouse / "t").iterdir()], [2] * len(values))
        self.assertCountEqual(
            self.query("SELECT hex(p), sum(n) FROM t GROUP BY p"),
            [f"{value.encode().hex().upper()}\t3" for value in values],
        )
        self.attempt("".join(f"ALTER TABLE t DROP PARTITION (p={text});" for text in texts))
        self.assertEqual(list((self.warehouse / "t").iterdir()), [])

    def test_a_location_without_a_scheme_stays_in_the_store(self):
        places = [f"{start}{'../' * steps}canary" for start in ("", "/", "hdfs:///") for steps in (2, 4, DEPTH)]
        process = self.attempt(
            "".join(
                f"""CREATE TABLE t (n INT) LOCATION '{place}'; INSERT OVERWRITE TABLE t VALUES (1);
                    EXPORT TABLE t TO '{place}_export'; dfs -rm -r {place}_export; DROP TABLE t;
                    INSERT OVERWRITE DIRECTORY '{place}' SELECT 1;
                    CREATE DATABASE d LOCATION '{place}'; DROP DATABASE d;"""
                for place in [*places, f"{self.folder}/up/canary"]
            )
        )
        self.assertNotIn("FAILED", process.stderr)

    def test_names_in_an_export_stay_names(self):
        self.query("""
            CREATE TABLE mine (n INT) PARTITIONED BY (p STRING); INSERT INTO mine PARTITION (p='harmless') VALUES (1);
            EXPORT TABLE mine TO '/export'; DROP TABLE mine""")
        metadata = self.store / "export/_metadata"
        text = metadata.read_text()
        for word in ("mine", "harmless"):
            for name in ("../canary", "../" * DEPTH + "canary"):
                metadata.write_text(text.replace(word, name))
                self.attempt("IMPORT FROM '/export'; TRUNCATE TABLE mine; DROP TABLE mine")

    def test_skeps_own_files_are_no_target(self):
        self.query("CREATE TABLE gone AS SELECT 'in the trash'; DROP TABLE gone")
        (self.skep_home / "conf").mkdir()
        (self.skep_home / "conf/notes").write_text("mine")
        for name in ["", "catalog.db", "catalog.db-wal", "locks", "staging", "trash", "conf", "conf/notes"]:
            place = f"file://{self.skep_home}/{name}"
            self.assertIn("FAILED", self.attempt(f"INSERT OVERWRITE DIRECTORY '{place}' SELECT 1").stderr, name)
            self.attempt(f"CREATE TABLE t (n INT) LOCATION '{place}'; TRUNCATE TABLE t; DROP TABLE t")
        self.assertEqual(self.query("SHOW TABLES"), ["canary"])
        self.assertEqual((self.skep_home / "conf/notes").read_text(), "mine")
        self.assertEqual(len(list(self.skep_home.glob("trash/**/gone/*"))), 1)

    def test_a_drop_spares_what_another_table_points_to_by_any_name(self):
        links = {
            "direct": self.warehouse / "owner",
            "relative": "user/../user/hive/warehouse/owner",
            "above": self.warehouse,
            "twice": "direct",
        }
        local = f"file://{self.warehouse}/owner"
        for name in [f"{WAREHOUSE}/owner", local, "/direct", "/relative", "/above/owner", "/twice"]:
            for link, target in links.items():
                (self.store / link).unlink(missing_ok=True)  # Dropping a table that is at a link takes the link.
                (self.store / link).symlink_to(target)
            with self.subTest(name):
                process = self.attempt(f"""
                    CREATE TABLE owner AS SELECT 'shared' AS s;
                    CREATE EXTERNAL TABLE other (s STRING) LOCATION '{name}';
                    DROP TABLE owner; CREATE TABLE owner AS SELECT 'refused' AS s; SELECT * FROM other;
                    CREATE TABLE owner (s STRING); DROP TABLE other;
                    CREATE EXTERNAL TABLE other (s STRING) PARTITIONED BY (day INT);
                    ALTER TABLE other ADD PARTITION (day=1) LOCATION '{name}';
                    DROP TABLE owner; SELECT s FROM other;
                    CREATE TABLE owner (s STRING); DROP TABLE other;
                    CREATE TABLE other (s STRING) LOCATION '{name}'; DROP TABLE other; SELECT * FROM owner;
                    DROP TABLE owner""")
                self.assertEqual(process.stdout.split(), ["shared"] * 3, process.stderr)
                self.assertFalse((self.warehouse / "owner").exists())

    def test_links_in_a_circle_do_not_stop_a_drop(self):
        self.query("CREATE EXTERNAL TABLE looped (n INT) LOCATION '/loop'; dfs -rmdir /loop")
        (self.store / "loop").symlink_to("loop")
        self.assertEqual(self.attempt("CREATE TABLE t AS SELECT 1; DROP TABLE t").stderr, "")

    def test_an_overwrite_spares_a_table_that_links_into_it(self):
        self.query(f"""
            CREATE TABLE outer_table AS SELECT 'old' AS s;
            INSERT OVERWRITE DIRECTORY '{WAREHOUSE}/outer_table/inner' SELECT 'inner'""")
        (self.store / "link").symlink_to(self.warehouse / "outer_table/inner")
        process = self.attempt("""
            CREATE EXTERNAL TABLE linked (s STRING) LOCATION '/link';
            INSERT OVERWRITE TABLE outer_table VALUES ('new'); SELECT * FROM linked""")
        self.assertEqual(process.stdout, "inner\n")

    def test_a_link_in_a_table_is_removed_and_not_followed(self):
        for statement in ["TRUNCATE TABLE t", "INSERT OVERWRITE TABLE t VALUES ('new')", "DROP TABLE t"]:
            self.query("CREATE TABLE IF NOT EXISTS t (s STRING)")
            link = self.warehouse / "t/link"
            link.symlink_to(self.folder / "up/canary")
            self.attempt(statement)
            self.assertFalse(link.is_symlink())

    def test_loading_a_table_over_itself_through_a_link_keeps_its_rows(self):
        (self.store / "link").symlink_to(self.warehouse / "canary")
        self.assertEqual(self.attempt("LOAD DATA INPATH '/link' OVERWRITE INTO TABLE canary").stderr, "")
