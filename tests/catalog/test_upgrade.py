"""What released versions of Skep stored must open, whole, in this one."""

import concurrent.futures
import contextlib
import sqlite3
import tarfile

from tests.sandbox import PROJECT, SandboxTest


class HomeTest(SandboxTest):
    def unpack(self, name):
        with tarfile.open(PROJECT / f"tests/data/homes/{name}.tar.gz") as archive:
            archive.extractall(self.skep_home, filter="data")

    def check_everything(self):
        """What tests/data/homes/format1.hql made."""
        self.assertEqual(self.query("show databases; show tables in shop"), ["default", "shop", "orders", "totals"])
        self.assertEqual(
            self.query("select * from shop.orders"),
            ["1\t9.50\tNULL\t2022-08-08\t北京", "2\t0.25\tNULL\t2022-08-08\t北京", "3\t7.00\tnew\t2022-08-09\ta/b"],
        )
        self.assertEqual(self.query("select * from shop.totals"), ["2022-08-08\t9.75", "2022-08-09\t7.00"])
        self.assertEqual(self.query("select tags['k'][1], trim(who.name) from logs"), ["2\tli"])
        described = "\n".join(self.query("desc database extended shop; desc formatted shop.orders"))
        for text in ["商店", "team=growth", "订单号", "日期", "Primary Key", "/user/hive/warehouse/shop.db/orders"]:
            self.assertIn(text, described)
        self.assertNotIn("note", "".join(self.query("desc shop.orders partition (dt='2022-08-08', city='北京')")))
        self.assertEqual(
            self.query(
                "update stock set n = 6; insert into stock (item) values ('rice'); from stock select * order by n"
            ),
            ["rice\t5", "tea\t6"],
        )


class Format1Test(HomeTest):
    def setUp(self):
        super().setUp()
        self.unpack("format1")

    def test_everything_is_there(self):
        (trashed,) = self.skep_home.glob("trash/*/user/hive/warehouse/gone/*")
        self.query("show tables")
        self.assertEqual(trashed.read_text(), "in the trash\n")
        self.check_everything()

    def test_many_processes_may_open_it_at_once(self):
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(self.query, ["show tables"] * 4)), [["logs", "stock"]] * 4)

    def test_a_commit_that_a_crash_cut_short_is_completed(self):
        staged = self.skep_home / "staging/20270101T000000-1.0/more"
        staged.parent.mkdir(parents=True, exist_ok=True)
        staged.write_text("\\N\twu\n")
        identifier = staged.parent.stem
        step = [1, f"file://{staged}", staged.stat().st_ino, "/data/logs/more"]
        items = [identifier, 1, "default.logs", 1, "default", 1, *step, 0]
        with contextlib.closing(sqlite3.connect(self.skep_home / "catalog.db")) as catalog, catalog:
            body = "".join(f"{len(str(item).encode())}:{item}" for item in items)
            catalog.execute("INSERT INTO intents VALUES (?, ?)", [identifier, body])
        self.assertEqual(self.query("select trim(who.name) from logs"), ["li", "wu"])

    def test_a_setting_that_was_ignored_does_not_hide_tables_silently(self):
        (self.skep_home / "conf").mkdir()
        (self.skep_home / "conf/hive-site.xml").write_text(
            "<configuration><property><name>javax.jdo.option.ConnectionURL</name>"
            f"<value>jdbc:sqlite:{self.folder}/other.db</value></property></configuration>"
        )
        warning = self.run_program("hive", "-S", "-e", "show tables").stderr
        self.assertIn("4 tables in the embedded catalog", warning)
        self.run_program(*warning.split("`")[1].split())
        self.assertEqual(self.run_program("hive", "-S", "-e", "show tables").stderr, "")
        self.check_everything()


class Format2Test(HomeTest):
    def setUp(self):
        super().setUp()
        self.unpack("format2")

    def query(self, sql):
        return super().query(f"SET fs.trash.interval={100 * 365 * 24 * 60}; {sql}")

    def test_everything_is_there(self):
        self.assertEqual(self.query("select * from shop.rates"), ["2\t1", "3\t2"])
        self.assertIn("shop.orders.id", self.run_program("skep", "lineage", "shop.rates.n").stdout)
        self.query("drop table shop.rates")
        self.check_everything()

    def test_its_history_can_be_restored(self):
        history = [line.split("\t") for line in self.query("show history shop.rates")]
        self.assertEqual([row[0] for row in history], list("43210"))
        self.assertIn("INSERT OVERWRITE", history[2])
        self.assertEqual(self.query("undrop table gone; select * from gone"), ["in the trash"])
        self.assertEqual(self.query("restore table shop.rates to version 1; select * from shop.rates"), ["1\t1"])
