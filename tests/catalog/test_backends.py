"""The same statements on a catalog in SQLite, MariaDB and PostgreSQL, and behind a metastore."""

import concurrent.futures
import contextlib
import sqlite3
import subprocess
import uuid

from scripts import peers
from tests.metastore import URIS, URL, CatalogTest
from tests.sandbox import BINARY

SHOP = """
    create database shop comment '商店';
    create table shop.orders (id int not null comment '订单号😀', amount decimal(5,1) default 1.5)
      partitioned by (city string comment '城市') stored as orc;
    insert into shop.orders partition (city='北京') (id) values (1);
    set hive.exec.dynamic.partition.mode=nonstrict;
    insert into shop.orders partition (city) values (2, 2, 'a/b'), (3, 3, 'A/B'), (4, 4, '北京');
    create view shop.total as select sum(amount) from shop.orders;
"""


class AnyCatalog:
    def test_statements(self):
        self.query(SHOP)
        self.assertEqual(self.query("show partitions shop.orders"), ["city=A%2FB", "city=a%2Fb", "city=北京"])
        self.assertEqual(self.query("select id from shop.orders where city > 'a' order by id"), ["1", "2", "4"])
        self.assertIn("订单号😀", self.query("desc shop.orders")[0])
        self.assertIn("NOT NULL", self.failure("insert into shop.orders partition (city='x') values (null, 1)"))
        self.query("""use shop; alter table orders drop partition (city='a/b');
                      alter table orders partition (city='A/B') rename to partition (city='c');
                      insert overwrite table orders partition (city='北京') values (5, 5);
                      alter table orders add columns (note string) cascade;""")
        self.assertEqual(self.query("select * from shop.total"), ["8.0"])
        self.assertEqual(
            self.query("alter table shop.orders rename to sales; drop database shop cascade; select * from sales"),
            ["3\t3.0\tNULL\tc", "5\t5.0\tNULL\t北京"],
        )
        self.assertEqual(self.query("drop table sales; show databases; show tables"), ["default"])
        self.assertEqual(list(self.folder.glob("*/store/user/hive/warehouse/*")), [])

    def test_undo(self):
        self.query(SHOP + "alter table shop.orders add columns (note string) cascade")
        look = "select * from shop.orders order by id; show partitions shop.orders; desc shop.orders"
        before = self.query(look)
        self.query("""use shop; alter table orders drop partition (city='a/b');
                      insert overwrite table orders partition (city='北京') values (5, 5, 'x');
                      insert into orders partition (city='new') values (6, 6, 'y');
                      alter table orders change note remark string cascade; drop database shop cascade;
                      create database shop; undrop table shop.orders; restore table shop.orders to version 3""")
        self.assertEqual(self.query(look), before)
        self.assertIn("2 databases, 1 table\n", self.run_program("skep", "doctor").stdout)
        self.assertNotIn("Freed 0 B", self.run_program("skep", "vacuum", "--all").stdout)

    def test_writers_at_once_lose_nothing(self):
        self.query("create table t (a int) partitioned by (p int)")
        scripts = [f"create table t{i} (a int); insert into t partition (p={i % 2}) values ({i})" for i in range(6)]
        with concurrent.futures.ThreadPoolExecutor(6) as pool:
            list(pool.map(self.query, scripts))
        self.assertEqual(self.query("select p, sum(a) from t group by p"), ["0\t6", "1\t9"])
        self.assertEqual(len(self.query("show tables")), 7)

    def test_copy_there_and_back(self):
        self.run_program("hive", "--hiveconf", f"{URL}=", "--hiveconf", f"{URIS}=", "-e", SHOP)
        self.assertIn("2 tables in the embedded catalog", self.run_program("hive", "-e", "show tables").stderr)
        copied = self.run_program("skep", "catalog", "copy", "embedded", "configured").stdout
        self.assertIn("1 databases, 2 tables, 3 partitions", copied)
        again = self.run_program("skep", "catalog", "copy", "embedded", "configured", status=1)
        self.assertIn("already has a table shop.orders", again.stderr)
        self.run_program("skep", "catalog", "copy", "configured", "jdbc:sqlite:back.db")
        look = "select * from shop.total; show create table shop.orders; desc database shop"
        there = self.query(look)
        self.assertEqual(there[0], "10.5")
        for settings in [{URL: "jdbc:sqlite:back.db"}, {}]:
            self.configure(settings)
            self.assertEqual(self.query(look), there)


class AnyDatabase(AnyCatalog):
    """`self.sql` asks the database itself."""

    def test_views(self):
        self.query(SHOP + "alter table shop.orders add columns (note string) cascade")
        self.assertEqual(self.sql("""select "DESC" from "DBS" where "NAME" = 'shop'"""), ["商店"])
        self.assertEqual(
            self.sql("""select "TBL_NAME", "TBL_TYPE", "COLUMN_NAME", "TYPE_NAME", "COMMENT", "PKEY_COMMENT"
                        from "DBS" join "TBLS" using ("DB_ID") join "SDS" using ("SD_ID") join "COLUMNS_V2" c
                        using ("CD_ID") join "PARTITION_KEYS" using ("TBL_ID") where c."INTEGER_IDX" = 0"""),
            ["orders\tMANAGED_TABLE\tid\tint\t订单号😀\t城市"],
        )
        self.assertEqual(self.sql('select count(*) from "COLUMNS_V2"'), ["4"])
        self.assertEqual(
            self.sql(
                """select "LOCATION" from "PARTITIONS" join "SDS" using ("SD_ID") where "PART_NAME" = 'city=北京'"""
            ),
            [f"file://{self.skep_home}/store/user/hive/warehouse/shop.db/orders/city=北京"],
        )
        for view in ["DBS", "TBLS", "SDS", "COLUMNS_V2", "PARTITIONS", "PARTITION_KEYS"]:
            with self.assertRaises((sqlite3.Error, subprocess.CalledProcessError)):
                self.sql(f'delete from "{view}"')

    def test_another_home_reads_the_same_files(self):
        self.query(SHOP)
        self.environment |= {"SKEP_HOME": str(self.folder / "other"), "HIVE_CONF_DIR": str(self.skep_home / "conf")}
        self.assertEqual(self.query("select * from shop.total"), ["10.5"])
        self.assertIn("made from another SKEP_HOME", self.failure("restore table shop.orders"))


class AnyServer(AnyDatabase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(peers.running(cls.peer))
        cls.prefix = f"jdbc:{cls.scheme}://127.0.0.1:{cls.server.port}"

    def setUp(self):
        super().setUp()
        self.use_new_database("?createDatabaseIfNotExist=true")
        self.run_program("schematool", "-initSchema", "-dbType", self.db_type, "-verbose")

    def use_new_database(self, parameters=""):
        self.database = "d" + uuid.uuid4().hex
        self.url = f"{self.prefix}/{self.database}"
        self.configure({URL: self.url + parameters, "javax.jdo.option.ConnectionUserName": self.user})

    def sql(self, text):
        return peers.sql(self.peer, self.server, text.replace('"', self.quote), self.database)

    def test_the_contract_of_a_catalog(self):
        self.environment |= {"SKEP_TEST_SERVER": self.prefix, "SKEP_TEST_USER": self.user}
        self.run_program(BINARY.parent.parent / "catalog_test", "--gtest_filter=SqlCatalogTest.*")

    def test_schematool(self):
        self.query("create table t (a int)")
        for action in ["-initSchema", "-upgradeSchema", "-info"]:
            self.assertIn(self.url, self.run_program("schematool", action).stdout)
        self.assertEqual(self.query("show tables"), ["t"])
        self.assertIn(
            "-dbType is oracle", self.run_program("schematool", "-info", "-dbType", "oracle", status=1).stderr
        )
        self.sql("update skep_version set format = 1000")
        self.assertIn("upgrade Skep", self.failure("show tables"))

        self.use_new_database()
        self.assertIn(self.database, self.failure("show tables"))
        self.use_new_database("?createDatabaseIfNotExist=true")
        self.assertIn("schematool -initSchema", self.run_program("schematool", "-info", status=1).stderr)

    def test_the_doctor_makes_nothing(self):
        self.use_new_database("?createDatabaseIfNotExist=true")
        self.assertIn("fix: make one with `schematool", self.run_program("skep", "doctor", status=1).stdout)
        self.run_program("skep", "doctor", "--hiveconf", "datanucleus.schema.autoCreateAll=true")
        with self.assertRaises(subprocess.CalledProcessError):
            self.sql("select 1")

    def test_hives_own_schema_is_left_alone(self):
        self.use_new_database("?createDatabaseIfNotExist=true")
        self.failure("show tables")
        self.sql('create table "TBLS" ("TBL_ID" int)')
        for command in ["schematool -initSchema", "skep catalog copy embedded configured"]:
            self.assertIn(URIS, self.run_program(*command.split(), status=1).stderr)
        self.assertIn(URIS, self.failure("create table t (a int)"))
        with self.assertRaises(subprocess.CalledProcessError):
            self.sql("select * from skep_version")

    def test_a_closed_connection_is_replaced(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(["hive", "-S"], env=self.environment, text=True, **pipes) as shell:
            for name in "abc":
                print(f"create table {name} as select '{name}'; select * from {name};", file=shell.stdin, flush=True)
                self.assertEqual(shell.stdout.readline().strip(), name)
                self.close_other_connections()


class SqliteTest(AnyDatabase, CatalogTest):
    def setUp(self):
        super().setUp()
        self.configure({URL: f"jdbc:sqlite:{self.folder}/目录 1.db"})

    def sql(self, text):
        with contextlib.closing(sqlite3.connect(self.folder / "目录 1.db")) as catalog:
            return ["\t".join(map(str, row)) for row in catalog.execute(text)]


class MariaDbTest(AnyServer, CatalogTest):
    peer, scheme, db_type, user, quote = "mariadb", "mysql", "mysql", "root", "`"

    def close_other_connections(self):
        others = "select id from information_schema.processlist where db = database() and id <> connection_id()"
        self.sql("; ".join(f"kill {number}" for number in self.sql(others)))


class PostgresTest(AnyServer, CatalogTest):
    peer, scheme, db_type, user, quote = "postgres", "postgresql", "postgres", "postgres", '"'

    def test_the_doctor_reports_a_refused_login(self):
        stranger = "javax.jdo.option.ConnectionUserName=stranger"
        self.assertIn("stranger", self.run_program("skep", "doctor", "--hiveconf", stranger, status=1).stdout)

    def close_other_connections(self):
        self.sql("""select pg_terminate_backend(pid, 60000) from pg_stat_activity
                    where datname = current_database() and application_name = 'skep'""")


class MetastoreTest(AnyCatalog, CatalogTest):
    def setUp(self):
        super().setUp()
        server = self.enterContext(self.metastore(self.folder / "server-home"))
        self.configure({URIS: f"thrift://127.0.0.1:{server.port}"})
