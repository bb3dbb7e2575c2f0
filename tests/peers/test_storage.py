"""Tables on a real HDFS and a real S3 server."""

import itertools
import random
import subprocess

from examples.project import EXAMPLES
from scripts import peers
from tests.docs.pages import PageTest
from tests.peers.cutting_proxy import CuttingProxy
from tests.sandbox import SandboxTest

SET_UP = """
    SET hive.exec.dynamic.partition.mode=nonstrict;
    DROP DATABASE IF EXISTS d CASCADE; DROP TABLE IF EXISTS renamed; CREATE DATABASE d; USE d;
    CREATE TABLE t (n INT) PARTITIONED BY (p STRING); CREATE TABLE u (n INT);
    INSERT INTO t PARTITION (p) VALUES (1, 'a'), (2, 'b'); INSERT INTO t PARTITION (p) VALUES (3, 'a');
    INSERT INTO u VALUES (4);
    dfs -rm -r -f /incoming; dfs -mkdir /incoming; dfs -put five /incoming/000000_0;
"""
BEFORE = {"t": ["1\ta", "2\tb", "3\ta"], "u": ["4"]}
WRITES = {
    "INSERT INTO u VALUES (4)": BEFORE | {"u": ["4", "4"]},
    "INSERT OVERWRITE TABLE u SELECT * FROM u": BEFORE,
    "FROM t INSERT OVERWRITE TABLE t PARTITION (p) SELECT n + 10, if(n = 3, 'c', p) INSERT INTO u SELECT max(n)": {
        "t": ["11\ta", "12\tb", "13\tc"],
        "u": ["3", "4"],
    },
    "LOAD DATA INPATH '/incoming' INTO TABLE u": BEFORE | {"u": ["4", "5"]},
    "LOAD DATA INPATH '/incoming' OVERWRITE INTO TABLE u": BEFORE | {"u": ["5"]},
    "CREATE TABLE v AS SELECT n FROM u": BEFORE | {"v": ["4"]},
    "ALTER TABLE t RENAME TO v": {"v": BEFORE["t"], "u": ["4"]},
    "TRUNCATE TABLE t": BEFORE | {"t": []},
    "DROP TABLE t": {"u": ["4"]},
}


class RemoteStorage:
    """The tests that hold for both. `self.root` is the default file system, reached through `self.proxy`."""

    maxDiff = None

    def configure(self, **settings):
        conf = self.folder / "hadoop"
        conf.mkdir(exist_ok=True)
        properties = (f"<property><name>{k}</name><value>{v}</value></property>" for k, v in settings.items())
        (conf / "core-site.xml").write_text(f"<configuration>{''.join(properties)}</configuration>")
        self.environment["HADOOP_CONF_DIR"] = str(conf)

    def fs(self, *arguments, **options):
        return self.run_program("hadoop", "fs", *arguments, **options).stdout

    def tables(self):
        names = self.query("SHOW TABLES IN d")
        return {name: sorted(self.query(f"SELECT * FROM d.{name}")) for name in names}

    def check_example(self, name):
        example = EXAMPLES[name]
        example.generate(self.folder / "data")
        example.build_functions(self.folder / "data")
        self.environment |= self.enterContext(example.servers())
        self.assertEqual(self.run_program(example.job, self.folder / "data").stdout, example.expected.read_text())
        self.assertIn("\n-rw", self.fs("-ls", "-R", "/"))
        self.assertEqual([path for path in self.skep_home.glob("store/**/*") if path.is_file()], [])

    def test_example_basics(self):
        self.check_example("basics")

    def test_example_behavior_logs(self):
        self.check_example("behavior_logs")

    def test_example_clickstream(self):
        self.check_example("clickstream")

    def test_example_weibo(self):
        self.check_example("weibo")

    def test_example_weibo_flow(self):
        self.check_example("weibo_flow")

    def test_every_format_reads_back_from_files_of_several_ranges(self):
        rows = 1_500_000
        draw = random.Random(1)
        values = [draw.getrandbits(40) for _ in range(rows)]
        (self.folder / "rows").write_text("".join(f"{value}\1{value:x}-{n}\n" for n, value in enumerate(values)))
        self.query("CREATE TABLE t (n BIGINT, s STRING); LOAD DATA LOCAL INPATH 'rows' INTO TABLE t")
        for format in ("TEXTFILE", "ORC", "PARQUET", "AVRO", "SEQUENCEFILE", "RCFILE"):
            self.query(f"CREATE TABLE in_{format} STORED AS {format} AS SELECT * FROM t")
            summary = self.query(f"SELECT count(*), sum(n), count(DISTINCT s) FROM in_{format}")
            self.assertEqual(summary, [f"{rows}\t{sum(values)}\t{rows}"], format)
        self.query("ALTER TABLE t RENAME TO moved")
        self.fs("-get", "/user/hive/warehouse/moved/rows", "back")
        self.assertEqual((self.folder / "back").read_bytes(), (self.folder / "rows").read_bytes())

    def test_odd_names_survive(self):
        names = ["北京 市", "a+b", "50%", "10:30", "a&b=c?d#e", "x;y", "%41", "~(*)'"]
        rows = ", ".join(f'({n}, "{name}")' for n, name in enumerate(names))
        self.query(f"""SET hive.exec.dynamic.partition.mode=nonstrict;
            CREATE TABLE t (n INT) PARTITIONED BY (p STRING); INSERT INTO t PARTITION (p) VALUES {rows};
            INSERT OVERWRITE TABLE t PARTITION (p) SELECT * FROM t; ALTER TABLE t RENAME TO u;
            CREATE EXTERNAL TABLE found (n INT) PARTITIONED BY (p STRING) LOCATION '/user/hive/warehouse/u';
            MSCK REPAIR TABLE found""")
        self.assertEqual(self.query("SELECT p FROM found ORDER BY n"), names)
        self.query("DROP TABLE u")
        self.assertEqual(self.query("SELECT count(*) FROM found"), [str(len(names))])

    def test_a_listing_of_several_pages(self):
        self.query("""SET hive.exec.dynamic.partition.mode=nonstrict; SET hive.exec.max.dynamic.partitions=2000;
            CREATE TABLE t (n INT) PARTITIONED BY (p INT);
            INSERT INTO t PARTITION (p) SELECT n, n FROM (SELECT posexplode(split(space(1099), ' ')) AS (n, s)) x;
            CREATE EXTERNAL TABLE flat (n INT) LOCATION '/user/hive/warehouse/t'""")
        self.assertEqual(self.query("SELECT count(*), sum(n) FROM flat"), [f"1100\t{sum(range(1100))}"])
        self.query("DROP TABLE flat; DROP TABLE t")
        self.fs("-test", "-e", "/user/hive/warehouse/t/p=999", status=1)

    def test_file_commands(self):
        self.fs("-mkdir", "-p", "/a/empty")
        self.fs("-put", "-", "/a/one", stdin="1\n")
        self.fs("-put", "-", "/a/one", stdin="2\n", status=1)
        self.fs("-put", "-f", "-", "/a/one", stdin="SELECT 7;\n")
        self.fs("-cp", "/a/one", "/a/two")
        self.fs("-touchz", "/a/zero")
        self.fs("-mv", "/a", "/b")
        self.assertEqual(self.fs("-ls", "-C", "/b").split(), ["/b/empty", "/b/one", "/b/two", "/b/zero"])
        self.assertEqual(self.fs("-cat", f"{self.root}/b/*o*"), "SELECT 7;\n" * 2)
        self.assertEqual(self.run_program("hive", "-S", "-f", f"{self.root}/b/two").stdout, "7\n")
        self.fs("-rm", "-r", "/b")
        self.assertEqual(self.fs("-ls", "-C", "/"), "")

    def test_lost_connections_are_tried_again(self):
        self.query("CREATE TABLE t AS SELECT 1 AS n")

        def drop_the_next_three():
            self.proxy.is_cut, self.proxy.changes_left, self.proxy.failures_left = False, None, 3

        self.proxy.cut_at(1, False, drop_the_next_three)
        self.assertEqual(self.query("INSERT INTO t VALUES (2); SELECT sum(n) FROM t"), ["3"])

    def test_a_server_that_stops_during_the_upload_leaves_the_old_rows(self):
        self.query("CREATE TABLE t AS SELECT 1 AS n")
        self.proxy.cut_at(2, False)
        statement = "SET skep.fs.retry.seconds=1; INSERT OVERWRITE TABLE t VALUES (2)"
        self.assertIn(f"cannot write {self.root}/", self.run_program("hive", "-e", statement, status=1).stderr)
        self.assertIn(
            f"127.0.0.1:{self.proxy.port}", self.run_program("hive", "-e", "SELECT * FROM t", status=1).stderr
        )
        self.proxy.mend()
        self.assertEqual(self.query("SELECT * FROM t"), ["1"])

    def run_and_kill(self, sql, changes, delivered):
        """Returns whether the process was killed before its end."""
        command = ["hive", "-S", "--hiveconf", "hive.exec.dynamic.partition.mode=nonstrict", "-e", f"USE d; {sql}"]
        self.proxy.cut_at(changes, delivered, lambda: process.kill())
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment)
        self.assertIn(process.wait(), (0, -9))
        self.proxy.mend()
        return process.returncode != 0

    def test_a_kill_at_any_request_leaves_all_old_or_all_new(self):
        (self.folder / "five").write_text("5\n")
        for sql, after in WRITES.items():
            for changes in itertools.count(1):
                self.query(SET_UP)
                killed = self.run_and_kill(sql, changes, delivered=True)
                # Recovery is killed too, until it gets through.
                recoveries = itertools.count(1)
                while self.run_and_kill("SELECT * FROM u WHERE false", next(recoveries), delivered=False):
                    pass
                found = self.tables()
                self.assertIn(found, (BEFORE, after) if killed else (after,), f"{sql}, killed at {changes}")
                if sql.startswith("LOAD"):
                    self.fs("-test", "-e", "/incoming/000000_0", status=int(found == after))
                self.query("INSERT INTO d.u VALUES (0)")
                self.assertNotIn(".skep-staging", self.fs("-ls", "-R", "/user/hive"), f"{sql}, killed at {changes}")
                if not killed:
                    break


class HdfsTest(RemoteStorage, SandboxTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(peers.running("hdfs"))
        cls.root = f"hdfs://127.0.0.1:{cls.server.port}"

    def setUp(self):
        super().setUp()
        self.proxy = self.enterContext(CuttingProxy(self.server.port + 1))
        self.settings = {"fs.defaultFS": self.root, "dfs.namenode.http-address": f"127.0.0.1:{self.proxy.port}"}
        self.configure(**self.settings)
        self.fs("-rm", "-r", "-f", "/*")

    def test_the_other_name_node_takes_over(self):
        addresses = {"a": peers.free_port(), "b": self.proxy.port}
        self.configure(
            **{"fs.defaultFS": "hdfs://pair", "dfs.ha.namenodes.pair": "a,b"},
            **{f"dfs.namenode.http-address.pair.{id}": f"127.0.0.1:{port}" for id, port in addresses.items()},
        )
        self.assertEqual(self.query("CREATE TABLE t AS SELECT 1; SELECT * FROM t"), ["1"])

    def test_owners_permissions_and_trash(self):
        self.query("CREATE TABLE t AS SELECT 1 AS n; INSERT OVERWRITE TABLE t VALUES (2)")
        self.assertEqual(self.fs("-cat", "/user/*/.skep-trash/*/user/hive/warehouse/t/*"), "1\n")
        table = "/user/hive/warehouse/t"
        self.fs("-chown", "-R", "hive:staff", table)
        self.fs("-setrep", "2", table)
        self.assertEqual(self.fs("-stat", "%u %g %r", f"{table}/*"), "hive staff 2\n")
        self.environment["HADOOP_USER_NAME"] = "guest"
        self.assertIn("Permission denied", self.run_program("hive", "-e", "TRUNCATE TABLE t", status=1).stderr)
        self.assertEqual(self.query("SELECT * FROM t"), ["2"])
        del self.environment["HADOOP_USER_NAME"]
        self.fs("-D", "fs.trash.interval=60", "-rm", "-r", table)
        self.assertEqual(self.fs("-cat", f"/user/*/.Trash/Current{table}/*"), "2\n")

    def test_undo_and_the_doctor(self):
        (self.folder / "five").write_text("5\n")
        for sql, after in WRITES.items():
            if "v" in after:
                continue
            self.query(f"{SET_UP} {sql}; {'' if 't' in after else 'UNDROP TABLE t;'}")
            self.query("RESTORE TABLE d.t TO VERSION 2; RESTORE TABLE d.u TO VERSION 1")
            self.assertEqual(self.tables(), BEFORE, sql)
        self.assertIn(f"{self.root} has the warehouse", self.run_program("skep", "doctor").stdout)
        self.query("INSERT INTO d.u VALUES (77); TRUNCATE TABLE d.u; DROP TABLE d.u PURGE")
        self.assertNotIn("77", self.fs("-cat", "/user/*/.skep-trash/*/user/hive/warehouse/d.db/u/*"))
        self.run_program("skep", "vacuum", "--all")
        self.assertEqual(self.fs("-ls", "/user/*/.skep-trash"), "")

    def test_kerberos_is_refused(self):
        self.configure(**self.settings, **{"hadoop.security.authentication": "kerberos"})
        self.assertIn(
            "Kerberos, which is not supported yet", self.run_program("hadoop", "fs", "-ls", "/", status=1).stderr
        )


class S3Test(RemoteStorage, PageTest):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(peers.running("s3"))

    def setUp(self):
        super().setUp()
        self.root = f"s3a://{peers.new_bucket(self.server)}"
        self.proxy = self.enterContext(CuttingProxy(self.server.port))
        self.settings = {"fs.defaultFS": self.root, "fs.s3a.endpoint": f"http://127.0.0.1:{self.proxy.port}"}
        keys = {"fs.s3a.access.key": "skep", "fs.s3a.secret.key": "skep-secret"}
        self.configure(**self.settings, **keys, **{"fs.s3a.multipart.size": "5M"})

    def test_the_manual(self):
        self.fs("-mkdir", "-p", "/user/hive/warehouse/old", "/logs")
        self.fs("-put", "-", "/logs/one", stdin="a line\n")
        places = {"/opt/hadoop/etc/hadoop": self.environment["HADOOP_CONF_DIR"], "s3a://bucket": self.root}
        self.assertIn("/warehouse/old", self.run_page("docs/remote-storage.md", places))
        self.assertEqual(self.query("SELECT * FROM logs"), ["a line"])

    def test_undo_and_the_doctor(self):
        self.query("CREATE EXTERNAL TABLE t (n INT); INSERT INTO t VALUES (1); DROP TABLE t; UNDROP TABLE t")
        self.assertIn("S3 has no trash", self.run_program("hive", "-e", "RESTORE TABLE t", status=1).stderr)
        self.assertEqual(self.query("ALTER TABLE t ADD COLUMNS (m INT); RESTORE TABLE t; SELECT * FROM t"), ["1"])
        self.assertRegex(self.run_program("skep", "doctor").stdout, f"ok +s3 +{self.root}")
        for setting in ["fs.s3a.secret.key=wrong", "fs.defaultFS=s3a://no-such-bucket"]:
            self.assertRegex(self.run_program("skep", "doctor", "--hiveconf", setting, status=1).stdout, "PROBLEM +s3")

    def test_credentials_come_from_the_environment_or_the_profile(self):
        self.assertNotIn("skep-secret", "".join(self.query("SET -v; SET fs.s3a.secret.key")))
        self.configure(**self.settings)
        self.assertIn("no credentials", self.run_program("hadoop", "fs", "-ls", "/", status=1).stderr)
        (self.folder / ".aws").mkdir()
        profiles = (
            "[other]\naws_access_key_id=x\n[default]\r\naws_access_key_id = skep\r\naws_secret_access_key=skep-secret"
        )
        (self.folder / ".aws/credentials").write_text(profiles)
        self.fs("-mkdir", "/a")
        self.environment |= {"AWS_ACCESS_KEY_ID": "skep", "AWS_SECRET_ACCESS_KEY": "wrong"}
        self.assertIn("check the credentials", self.run_program("hadoop", "fs", "-ls", "/", status=1).stderr)
