"""Statements, results and sessions, as PyHive and impyla see them."""

import datetime
import decimal
import logging
import signal
from concurrent.futures import ThreadPoolExecutor

from scripts.peers.clients import use_python_clients
from tests.server.serving import ENDLESS, WIDE_ROWS, WIDE_TABLE, ServerTest, numbers

use_python_clients()
from impala import dbapi as impyla  # noqa: E402
from pyhive import hive  # noqa: E402
from TCLIService import ttypes  # noqa: E402

logging.disable()
State = ttypes.TOperationState


class ResultTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve()
        self.cursor = self.connect()

    def test_every_type_and_its_null(self):
        values = {
            "true": (True, "BOOLEAN"),
            "-1Y": (-1, "TINYINT"),
            "300S": (300, "SMALLINT"),
            "70000": (70000, "INT"),
            "9007199254740993": (9007199254740993, "BIGINT"),
            "cast(1.1 AS FLOAT)": (1.1, "FLOAT"),
            "2.5D": (2.5, "DOUBLE"),
            "cast(1.5 AS DECIMAL(5, 3))": (decimal.Decimal("1.500"), "DECIMAL"),
            "'张三'": ("张三", "STRING"),
            "cast('a' AS CHAR(3))": ("a  ", "CHAR"),
            "unhex('00ff')": (b"\0\xff", "BINARY"),
            "DATE '2022-08-08'": ("2022-08-08", "DATE"),
            "TIMESTAMP '2022-08-08 01:02:03.5'": (datetime.datetime(2022, 8, 8, 1, 2, 3, 500000), "TIMESTAMP"),
            "array(1, NULL)": ("[1,null]", "ARRAY"),
            "map('k', named_struct('x', 1))": ('{"k":{"x":1}}', "MAP"),
        }
        select_list = ", ".join(f"if(n % 2 = 0, {value}, NULL)" for value in values)
        rows = self.rows(self.cursor, f"SELECT {select_list} FROM {numbers(10)} t")
        self.assertEqual(rows, [tuple(value for value, _ in values.values()), (None,) * len(values)] * 5)
        self.assertEqual([c[1] for c in self.cursor.description], [f"{name}_TYPE" for _, name in values.values()])

    def test_a_constant_decimal_keeps_its_scale(self):
        self.assertEqual(str(self.rows(self.cursor, "SELECT cast(1.5 AS DECIMAL(5, 3))")[0][0]), "1.500")

    def test_bytes_that_are_not_utf8_do_not_break_a_batch(self):
        self.query("CREATE TABLE t (s STRING)")
        (self.skep_home / "store/user/hive/warehouse/t/latin.txt").write_bytes(b"caf\xe9\n")
        self.assertEqual(self.rows(self.cursor, "SELECT s FROM t"), [("caf\ufffd",)])

    def test_impyla_over_each_transport(self):
        for transport in {}, {"auth_mechanism": "PLAIN"}, {"use_http_transport": True, "http_path": "cliservice"}:
            connection = impyla.connect("127.0.0.1", self.server.port, **transport)
            with self.subTest(transport), connection, connection.cursor() as cursor:
                self.assertEqual(self.rows(cursor, f"SELECT n FROM {numbers(25000)} t;"), [*zip(range(25000))])
                self.assertEqual(self.rows(cursor, "SELECT 1 WHERE false"), [])
                self.assertTrue(cursor.ping())

    def test_impyla_finds_tables_and_columns(self):
        self.query("CREATE TABLE a_b (id INT) PARTITIONED BY (dt STRING); CREATE VIEW v AS SELECT 1")
        with impyla.connect("127.0.0.1", self.server.port) as connection, connection.cursor() as cursor:
            self.assertTrue(cursor.database_exists("default"))
            self.assertFalse(cursor.table_exists("absent"))
            self.assertEqual(cursor.get_table_schema("a_b"), [("id", "INT"), ("dt", "STRING")])
            cursor.get_tables()
            self.assertEqual([row[1:4] for row in cursor], [("default", "a_b", "TABLE"), ("default", "v", "VIEW")])

    def test_column_patterns_go_by_characters(self):
        self.cursor.execute("CREATE TABLE t (`城市` STRING, `地级市` STRING, `a[1]` INT, a1 INT, a_ INT)")
        connection = self.cursor._connection
        for pattern, names in {"_市": ["城市"], "城%": ["城市"], "A[1]": ["a[1]"], r"a\_": ["a_"]}.items():
            request = ttypes.TGetColumnsReq(connection.sessionHandle, tableName="T", columnName=pattern)
            operation = connection.client.GetColumns(request).operationHandle
            rows = connection.client.FetchResults(ttypes.TFetchResultsReq(operation, maxRows=10)).results
            self.assertEqual(rows.columns[3].stringVal.values, names)

    def test_descriptions_are_not_padded(self):
        self.cursor.execute("CREATE TABLE t (id INT COMMENT '编号') PARTITIONED BY (dt STRING)")
        self.assertIsNone(self.cursor.description)
        keys = [("# Partition Information", None, None), ("# col_name", "data_type", "comment"), ("dt", "string", "")]
        self.assertEqual(
            self.rows(self.cursor, "DESCRIBE t"), [("id", "int", "编号"), keys[2], ("", None, None), *keys]
        )
        formatted = self.rows(self.cursor, "DESCRIBE FORMATTED t")
        self.assertIn(("Table Type:         ", "MANAGED_TABLE       ", None), formatted)
        self.assertEqual(self.rows(self.cursor, "SHOW COLUMNS IN t"), [("dt",), ("id",)])

    def test_a_compile_error_comes_at_once_in_hives_words(self):
        with self.assertRaises(hive.OperationalError) as raised:
            self.cursor.execute("-- note\nDESCRIBE `default`.absent", async_=True)
        status = raised.exception.args[0].status
        self.assertEqual((status.sqlState, status.errorCode), ("42S02", 10001))
        self.assertRegex(status.errorMessage, "SemanticException.* line 2:9 Table not found default.absent")

    def test_a_late_failure_is_never_taken_for_the_end(self):
        self.query(WIDE_TABLE)
        with self.assertRaisesRegex(hive.OperationalError, "(?i)assert"):
            self.rows(self.cursor, f"SELECT filler, assert_true(n < {WIDE_ROWS - 1}) FROM wide")

    def test_logs_come_once_each(self):
        self.cursor.execute("CREATE TABLE t AS SELECT 1 AS id")
        self.assertEqual(self.cursor.fetch_logs(), ["INFO  : Loading data to table default.t"])
        self.assertEqual(self.cursor.fetch_logs(), [])

    def test_commands_give_rows_and_the_shells_own_do_not_exist(self):
        self.cursor.execute("SET x=1")
        self.assertIsNone(self.cursor.description)
        self.assertEqual(self.rows(self.cursor, "SET x"), [("x=1",)])
        self.assertEqual(self.cursor.description[0][0], "set")
        for command in "!touch made", "source script.hql":
            self.assertRaisesRegex(hive.OperationalError, "only a shell", self.cursor.execute, command)
        self.assertFalse((self.folder / "made").exists())


class SessionTest(ServerTest):
    def test_settings_and_temporary_objects_belong_to_one_connection(self):
        self.serve()
        self.query("CREATE DATABASE d")
        first = self.connect(username="ann", database="d", configuration={"hive.local.time.zone": "Asia/Shanghai"})
        second = self.connect(username="bob")
        first.execute("CREATE TEMPORARY TABLE t AS SELECT 1 AS id")
        question = "SELECT current_user(), current_database(), cast(cast(0 AS TIMESTAMP) AS STRING), '${hivevar:v}'"
        first.execute("SET hivevar:v=7")
        self.assertEqual(self.rows(first, question), [("ann", "d", "1970-01-01 00:00:00", "7")])
        self.assertEqual(self.rows(second, question), [("bob", "default", "1970-01-01 00:00:00", "${hivevar:v}")])
        self.assertEqual(self.rows(second, "SET hive.local.time.zone"), [("hive.local.time.zone is undefined",)])
        self.assertEqual(self.rows(second, "SHOW TABLES IN d"), [])
        first._connection._transport.close()
        self.wait_until(lambda: not any(self.skep_home.glob("store/tmp/hive/_tmp_space.db/*")))

    def test_a_session_starts_with_the_servers_hiverc(self):
        (self.folder / "conf").mkdir()
        (self.folder / "conf/.hiverc").write_text("SET a=1;\nwrong;\nSET b=2;\n")
        self.serve(command=("hiveserver2", "--config", "conf"))
        cursor = self.connect(configuration={"a": "3"})
        self.assertEqual(self.rows(cursor, "SELECT ${hiveconf:a}, ${hiveconf:b}"), [(3, 2)])
        self.assertIn(".hiverc:2: ", self.server.log.read_text())

    def test_cancel_and_timeout_leave_the_session_usable(self):
        self.serve()
        cursor = self.connect()
        cursor.execute(ENDLESS, async_=True)
        self.assertEqual(cursor.poll().operationState, State.RUNNING_STATE)
        cursor.cancel()
        self.wait_until(lambda: cursor.poll().operationState == State.CANCELED_STATE)
        cursor.execute("SET hive.query.timeout.seconds=1")
        cursor.execute(f"CREATE TABLE t AS {ENDLESS}", async_=True)
        self.wait_until(lambda: cursor.poll().operationState == State.TIMEDOUT_STATE)
        cursor.execute("RESET")
        self.assertEqual(self.rows(cursor, "SHOW TABLES"), [])

    def test_a_client_that_stops_fetching_blocks_nobody_and_loses_nothing(self):
        self.serve()
        self.query(WIDE_TABLE)
        reader = self.connect()
        reader.execute("SELECT * FROM wide")
        first = reader.fetchone()
        self.connect().execute("DROP TABLE wide")
        self.assertEqual(self.rows(reader._connection.cursor(), "SELECT 1"), [(1,)])
        self.assertEqual(sorted(row[0] for row in [first, *reader.fetchall()]), [*range(WIDE_ROWS)])

    def test_sessions_that_write_one_table_lose_no_row(self):
        self.serve()
        self.query("CREATE TABLE t (client INT, round INT)")

        def write_and_read(client):
            cursor = self.connect()
            for number in range(1, 6):
                cursor.execute(f"INSERT INTO t VALUES ({client}, {number})")
                self.assertEqual(self.rows(cursor, f"SELECT count(*) FROM t WHERE client = {client}"), [(number,)])

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(write_and_read, range(8)))
        self.assertEqual(self.query("SELECT count(*) FROM t"), ["40"])

    def test_sessions_spill_within_one_memory_limit(self):
        self.serve({"skep.memory.limit": "100MB", "skep.threads": 2})
        self.query(WIDE_TABLE)
        statement = "SELECT count(DISTINCT concat(n, filler, k)) FROM wide LATERAL VIEW explode(array(1, 2, 3)) e AS k"
        self.assertEqual(self.rows(self.connect(), statement), [(3 * WIDE_ROWS,)])
        self.assertEqual(self.rows(self.connect(), f"SELECT sum(n) FROM {numbers(4)} t"), [(6,)])

    def test_an_idle_session_is_closed(self):
        self.serve({"hive.server2.idle.session.timeout": "3s", "hive.server2.close.session.on.disconnect": "false"})
        self.connect().execute("CREATE TEMPORARY TABLE t AS SELECT 1 AS id")
        self.wait_until(lambda: not any(self.skep_home.glob("store/tmp/hive/_tmp_space.db/*")))

    def test_sigterm_lets_a_write_finish_and_refuses_new_work(self):
        self.serve(command=("skep", "serve", "hiveserver2"))
        writer, other = self.connect(), self.connect()
        (self.folder / "wait.sh").write_text(f"until [ -e {self.folder}/go ]; do sleep 0.02; done; cat")
        writer.execute(f"CREATE TABLE t AS SELECT TRANSFORM(7) USING 'sh {self.folder}/wait.sh' AS id", async_=True)
        self.server.process.send_signal(signal.SIGTERM)
        with self.assertRaisesRegex(hive.OperationalError, "the server is stopping"):
            self.wait_until(lambda: other.execute("SELECT 1"))
        (self.folder / "go").touch()
        self.assertEqual(self.server.process.wait(), 0)
        self.assertEqual(self.query("SELECT * FROM t"), ["7"])

    def test_sigterm_cancels_what_outlasts_its_patience(self):
        self.serve({"skep.server.drain.timeout": "1s"}, command=("hive", "--service", "hiveserver2"))
        self.connect().execute(f"CREATE TABLE t AS {ENDLESS}", async_=True)
        self.server.process.send_signal(signal.SIGTERM)
        self.assertEqual(self.server.process.wait(), 0)
        self.assertEqual(self.query("SHOW TABLES"), [])
