"""`skep doctor` on set-ups that are really broken. Those with a database, HDFS, S3 or HBase are with their tests."""

import os
import re
import socket
import sqlite3
from contextlib import closing

from scripts import peers
from tests.docs.pages import PageTest
from tests.metastore import URIS, URL, CatalogTest
from tests.sandbox import PROJECT


class DoctorTest(CatalogTest, PageTest):
    def contents(self):
        """SQLite's readers leave their marks in the -shm file."""
        paths = (path for path in self.folder.rglob("*") if not path.name.endswith("-shm"))
        return {path: path.is_file() and path.read_bytes() for path in paths}

    def doctor(self, *arguments, status=1, prefix=()):
        before = self.contents()
        report = self.run_program(*prefix, "skep", "doctor", *arguments, status=status).stdout
        self.assertEqual(self.contents(), before)
        self.assertEqual(report.count(" fix: "), sum(line[:7] in ("PROBLEM", "warning") for line in report.split("\n")))
        return report

    def test_the_manual(self):
        self.assertIn("0 problems", self.run_page("docs/doctor.md"))

    def test_a_new_machine_and_a_sound_warehouse(self):
        self.assertIn("catalog.db will be made", self.doctor(status=0))
        self.query("CREATE DATABASE d; CREATE TABLE d.t AS SELECT 1; CREATE VIEW v AS SELECT 1")
        self.assertRegex(self.doctor(status=0), r"(?s)2 databases, 2 tables\n.* and 1 table\nok +java .*\n0 problems")

    def test_settings(self):
        bad = {
            "fs.trash.interval": "day",
            "hive.default.fileformat": "xml",
            "hive.exec.max.dynamic.partitions": "many",
            "hive.local.time.zone": "Mars",
            "skep.memory.limit": "4x",
            "skep.on.bad.value": "shrug",
            "skep.threads": "all",
            "skep.trash.max.size": "big",
        }
        self.configure({**bad, "skep.memory.limt": "1GB", URL: "jdbc:derby:;databaseName=metastore_db"})
        self.environment["HADOOP_CONF_DIR"] = "/no/such/folder"
        report = self.doctor()
        for key in [*bad, "HADOOP_CONF_DIR"]:
            self.assertIn(f"fix: correct {key},", report)
        self.assertIn("did you mean `skep.memory.limit`?", report)
        self.assertIn("9 problems, 2 warnings", report)

        (self.skep_home / "conf/hive-site.xml").write_text("<configuration>\n<property>\n</configuration>")
        self.assertIn("hive-site.xml:3: not valid XML", self.doctor())

    def test_every_key_of_the_manual_is_known(self):
        text = "".join(page.read_text(encoding="utf-8") for page in PROJECT.glob("docs/*.md"))
        keys = set(re.findall(r"`(skep\.[a-z.]+[a-z])[`=]", text)) - {"skep.threds", "skep.avro.schema"}
        self.configure(dict.fromkeys((key + "x" for key in keys), "1"))
        report = self.doctor(status=0)
        self.assertEqual([key for key in keys if f"did you mean `{key}`" not in report], [])

    def test_a_home_that_is_a_file_or_not_writable(self):
        self.skep_home.write_text("")
        self.assertIn("skep-home is not a folder", self.doctor())
        self.skep_home.unlink()
        self.query("CREATE TABLE t AS SELECT 1")
        (self.skep_home / "locks").chmod(0o444)
        (self.skep_home / "store/user/hive/warehouse").chmod(0o555)
        report = self.doctor(prefix=["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else [])
        self.assertIn(f"fix: chmod u+rw '{self.skep_home}/locks'", report)
        self.assertIn("no table can be made", report)

    def test_a_catalog_that_is_damaged_or_too_new(self):
        self.query("CREATE TABLE t AS SELECT 1")
        path = self.skep_home / "catalog.db"
        with closing(sqlite3.connect(path)) as catalog:
            catalog.execute("PRAGMA user_version = 99")
        sound = path.read_bytes()
        (self.skep_home / "catalog.db-wal").touch()
        self.assertIn("fix: upgrade Skep", self.doctor())
        older = sound[:60] + (1).to_bytes(4) + sound[64:]
        path.write_bytes(older)
        self.assertIn("will be upgraded", self.doctor(status=0))
        for damaged in [older[:8192] + b"\xff" * 4096 + older[12288:], b"not a database" * 100]:
            path.write_bytes(damaged)
            self.assertRegex(self.doctor(), r"PROBLEM +catalog .*catalog.db.*\n +fix: put back a backup")

    def test_a_table_without_its_folder(self):
        self.query("CREATE EXTERNAL TABLE t (n INT) LOCATION '/data/t'; dfs -mv /data /moved")
        self.assertIn("no folder for 1 table (default.t)", self.doctor(status=0))

    def test_java(self):
        self.environment["JAVA_HOME"] = str(self.folder)
        self.assertIn("which holds no Java", self.doctor(status=0))
        self.environment["JAVA_TOOL_OPTIONS"] = "-Xmx1k"
        self.assertRegex(self.doctor(), r"PROBLEM +java .*\n +fix: check JAVA_HOME and JAVA_TOOL_OPTIONS")

    def test_servers_that_are_down(self):
        address = f"127.0.0.1:{peers.free_port()}"
        self.configure(
            {
                URIS: f"thrift://{address}",
                "fs.defaultFS": f"hdfs://{address}",
                "dfs.namenode.http-address": address,
                "hive.metastore.warehouse.dir": "s3a://bucket/warehouse",
                "fs.s3a.endpoint": f"http://{address}",
                "fs.s3a.path.style.access": "true",
                "fs.s3a.access.key": "key",
                "fs.s3a.secret.key": "sesame",
                "hbase.zookeeper.quorum": address,
                "skep.mail.url": f"smtp://me:sesame@{address}",
                "skep.spark.url": f"jdbc:hive2://{address}/;user=me;password=sesame",
            }
        )
        report = self.doctor()
        for subject in ["catalog", "hdfs", "s3", "hbase", "mail", "spark"]:
            self.assertRegex(report, f"PROBLEM +{subject} .*127.0.0.1")
        self.assertNotIn("sesame", report)

        for scheme in ["mysql", "postgresql"]:
            self.configure({URL: f"jdbc:{scheme}://{address}/hive?user=me&password=sesame"})
            report = self.doctor()
            self.assertRegex(report, f"PROBLEM +catalog .*{address}")
            self.assertNotIn("sesame", report)

    def test_a_server_that_never_answers(self):
        silent = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.configure({URIS: f"thrift://127.0.0.1:{silent.getsockname()[1]}"})
        self.assertRegex(self.doctor("--timeout", "1"), "PROBLEM +catalog +no answer within 1 second")

    def test_a_hiveserver_that_is_not_spark(self):
        port = peers.free_port()
        command = ["hiveserver2", "--hiveconf", f"hive.server2.thrift.port={port}"]
        environment = self.environment | {"SKEP_HOME": str(self.folder / "server")}
        self.enterContext(peers.serving(command, port, self.folder, "Ready", environment))
        url = f"skep.spark.url=jdbc:hive2://127.0.0.1:{port}"
        self.assertIn("not Spark", self.run_program("skep", "doctor", "--hiveconf", url, status=1).stdout)
