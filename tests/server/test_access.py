"""Who gets in, what they may do, and what a connection may cost."""

import http.client
import logging
import os
import random
import socket
import struct
import unittest

from scripts.peers.clients import use_python_clients
from tests.server.serving import ServerTest

use_python_clients()
from pyhive import hive  # noqa: E402
from thrift.transport.TTransport import TTransportException  # noqa: E402

logging.disable()
TRANSPORTS = ("", ";auth=noSasl", ";transportMode=http")
NOBODY = 65534


def sasl_login(connection):
    """The server's answer to a handshake."""
    for step, payload in (1, b"PLAIN"), (2, b"\0root\0x"):
        connection.sendall(struct.pack(">BI", step, len(payload)) + payload)
    return connection.recv(1000)


class AdmissionTest(ServerTest):
    def log_in(self, name, password, options="", status=0):
        arguments = "-n", name, "-p", password, "--outputformat=tsv2", "-e", "SELECT current_user() AS u"
        return self.beeline(*arguments, options=options, status=status)

    def test_the_servers_own_user_gets_in_under_any_name(self):
        self.serve()
        self.assertIn("skep user add", self.server.log.read_text())
        for transport in TRANSPORTS:
            self.assertEqual(self.log_in("ann", "anything", transport).stdout, "u\nann\n")

    @unittest.skipUnless(os.geteuid() == 0, "only root can be another user")
    def test_another_user_of_the_machine_does_not(self):
        self.serve()
        os.seteuid(NOBODY)
        try:
            connection = self.enterContext(socket.socket())
        finally:
            os.seteuid(0)
        connection.connect(("127.0.0.1", self.server.port))
        self.assertRegex(sasl_login(connection), b"(?s)^\x03.*only its own user.*skep user add")

    def test_a_bind_host_adds_to_loopback(self):
        self.serve({"hive.server2.thrift.bind.host": "127.0.0.2"})
        for host in "127.0.0.1", "127.0.0.2":
            self.run_program("beeline", "-u", f"jdbc:hive2://{host}:{self.server.port}", "-e", "SELECT 1")

    def test_with_accounts_everybody_needs_one(self):
        self.serve()
        earlier = self.connect()
        self.add_account("张三", "pass:word 密码")
        for transport in TRANSPORTS:
            self.assertEqual(self.log_in("张三", "pass:word 密码", transport).stdout, "u\n张三\n")
            for name in "张三", "root":
                self.assertIn("wrong user name or password", self.log_in(name, "guess", transport, status=1).stderr)
        self.assertRaisesRegex(hive.OperationalError, "log in again", earlier.execute, "SELECT 1")
        accounts = self.skep_home / "accounts"
        self.assertEqual(accounts.stat().st_mode & 0o777, 0o600)
        self.assertNotRegex(accounts.read_text() + self.server.log.read_text(), "密码|guess")

    def test_a_changed_password_or_removed_account_counts_at_once(self):
        self.serve()
        for name in "ann", "bob":
            self.add_account(name, "old")
            self.log_in(name, "old")
        self.run_program("skep", "user", "passwd", "ann", stdin="new\r\n")
        self.run_program("skep", "user", "remove", "bob")
        self.assertEqual(self.run_program("skep", "user", "list").stdout, "ann\tfull\n")
        self.log_in("ann", "old", status=1)
        self.log_in("bob", "old", status=1)
        self.log_in("ann", "new")

    def test_a_damaged_accounts_file_admits_nobody(self):
        self.serve()
        self.add_account("ann", "right")
        (self.skep_home / "accounts").write_text("")
        self.assertIn("is damaged", self.log_in("ann", "right", status=1).stderr)

    def test_failed_logins_are_throttled(self):
        self.serve()
        self.add_account("ann", "right")
        self.add_account("bob", "right")
        for _ in range(5):
            self.log_in("ann", "wrong", status=1)
        self.assertIn("too many failed logins", self.log_in("ann", "right", status=1).stderr)
        self.log_in("bob", "right")

    def test_a_web_page_cannot_post_to_the_server(self):
        self.serve()
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port)
        self.addCleanup(connection.close)
        connection.request("POST", "/cliservice", b"", {"Origin": "null"})
        self.assertEqual(connection.getresponse().status, 403)

    def test_tls_over_each_transport(self):
        self.serve(self.use_tls())
        for transport in TRANSPORTS:
            self.log_in("ann", "x", f"{transport};ssl=true;sslTrustStore={self.certificate}")
            self.assertIn("certificate", self.log_in("ann", "x", f"{transport};ssl=true", status=1).stderr)
            self.log_in("ann", "x", transport, status=1)
        trusted = f";ssl=true;sslTrustStore={self.certificate}"
        self.assertNotIn("sesame", self.beeline("-e", "SET -v", options=trusted).stdout)


class ReadOnlyTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.query("CREATE TABLE t AS SELECT 1 AS id")
        self.environment["TOKEN"] = "hidden-value"
        self.add_account("guest", "pw", "--read-only")
        self.serve({"some.url": "jdbc:x://ann:hidden-value@db"})
        self.login = {"username": "guest", "password": "pw", "auth": "LDAP"}
        self.cursor = self.connect(**self.login)

    def test_it_can_query_and_describe(self):
        for statement in "SET hive.cli.print.header=true", "SET day=1", "CREATE TEMPORARY MACRO twice(x INT) 2 * x":
            self.cursor.execute(statement)
        query = """SELECT twice(id), e, CASE WHEN id IN (${hiveconf:day}, 2) THEN array(-id)[0] END, rank() OVER ()
                   FROM t LATERAL VIEW explode(split('a', ',')) v AS e WHERE id BETWEEN 0 AND 9 AND e NOT LIKE 'z%'"""
        self.assertEqual(self.rows(self.cursor, query), [(2, "a", -1, 1)])
        for statement in "SHOW TABLES", "DESCRIBE FORMATTED t", "EXPLAIN SELECT * FROM t", "SHOW CREATE TABLE t":
            self.assertTrue(self.rows(self.cursor, statement))
        self.assertEqual(self.rows(self.cursor, "SHOW HISTORY t")[0][3:], ("CREATE TABLE AS", 0, 1, 0, "yes"))

    def test_it_cannot_write_run_code_or_read_files(self):
        (self.folder / "private").write_text("1\n")
        for statement in [
            "INSERT INTO t VALUES (2)",
            "FROM t INSERT OVERWRITE LOCAL DIRECTORY 'out' SELECT id",
            "EXPLAIN ANALYZE INSERT INTO t VALUES (2)",
            "DROP TABLE t",
            "RESTORE TABLE t",
            "UNDROP TABLE t",
            f"CREATE TEMPORARY EXTERNAL TABLE f (s STRING) LOCATION 'file://{self.folder}'",
            "LOAD DATA LOCAL INPATH 'private' INTO TABLE t",
            "ANALYZE TABLE t COMPUTE STATISTICS",
            "SELECT TRANSFORM(id) USING 'cat' FROM t",
            "SELECT id FROM t WHERE id IN (SELECT TRANSFORM(1) USING 'cat' AS x)",
            "SELECT in_file('1', 'private')",
            "SELECT * FROM t LATERAL VIEW explode(array(IN_FILE('1', 'private'))) v AS e",
            "CREATE TEMPORARY MACRO peek(x STRING) in_file(x, 'private')",
            "SELECT reflect('java.lang.System', 'getenv', 'TOKEN')",
            "CREATE TEMPORARY FUNCTION f AS 'a.B'",
            "ADD JAR private",
            "dfs -cat file:///etc/hostname",
            "SET hive.metastore.warehouse.dir=file:///",
            "SET hiveconf:fs.s3a.endpoint=x",
            "SET system:user.name=root",
        ]:
            with self.subTest(statement):
                self.assertRaisesRegex(hive.OperationalError, "read-only account", self.cursor.execute, statement)
        with self.assertRaisesRegex(Exception, "read-only account"):
            self.connect(**self.login, configuration={"hive.aux.jars.path": "x.jar"})
        self.assertEqual(self.query("SELECT * FROM t"), ["1"])

    def test_it_sees_neither_the_environment_nor_the_servers_settings(self):
        variables = "SELECT '${env:TOKEN}', '${hiveconf:some.url}', '${system:some.url}'"
        for statement in variables, "SET", "SET -v", "SET env:TOKEN", "SET some.url":
            self.assertNotIn("hidden-value", str(self.rows(self.cursor, statement)))


class LimitTest(ServerTest):
    def open_socket(self):
        return self.enterContext(socket.create_connection(("127.0.0.1", self.server.port)))

    def test_a_message_past_the_limit_ends_only_its_connection(self):
        self.serve({"hive.server2.thrift.max.message.size": 3_000_000})
        cursor = self.connect()
        self.assertEqual(self.rows(cursor, f"SELECT length('{'x' * 2_000_000}')"), [(2_000_000,)])
        with self.assertRaises((TTransportException, OSError)):
            self.connect().execute(f"SELECT '{'x' * 3_000_000}'")
        self.wait_until(lambda: "limit of 3000000 bytes" in self.server.log.read_text())
        self.assertEqual(self.rows(cursor, "SELECT 1"), [(1,)])

    def test_a_connection_past_the_limit_is_closed(self):
        self.serve({"hive.server2.thrift.max.worker.threads": 1})
        self.assertEqual(sasl_login(self.open_socket()), b"\5\0\0\0\0")
        self.assertEqual(self.open_socket().recv(1), b"")

    def test_damaged_messages_do_no_harm(self):
        self.serve()
        text = b"\x0b\0\2\0\0\0\3ann\x0d\0\4\x0b\x0b\0\0\0\1\0\0\0\1k\0\0\0\1v"
        call = b"\x80\1\0\1\0\0\0\x0bOpenSession\0\0\0\1\x0c\0\1\x08\0\1\0\0\0\5" + text + b"\0\0"
        chance = random.Random(7)
        for _ in range(300):
            message = bytearray(call)
            for _ in range(chance.randint(1, 3)):
                message[chance.randrange(len(message))] = chance.choice([0, 1, 0x0C, 0x0F, 0x7F, 0xFF])
            with socket.create_connection(("127.0.0.1", self.server.port)) as connection:
                connection.sendall(message)
        self.assertEqual(self.rows(self.connect(), "SELECT 1"), [(1,)])
