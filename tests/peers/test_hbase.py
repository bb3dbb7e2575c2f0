"""Tables STORED BY HBase, against the real one."""

import socket
import subprocess

from examples.project import EXAMPLES
from scripts import peers
from tests.docs.pages import PageTest

HANDLER = "STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler'"


def create(name, columns, mapping, kind="", **properties):
    pairs = {"hbase.columns.mapping": mapping} | {key.replace("_", "."): value for key, value in properties.items()}
    listed = ", ".join(f"'{key}' = '{value}'" for key, value in pairs.items())
    return f"CREATE {kind} TABLE {name} ({columns}) {HANDLER} WITH SERDEPROPERTIES ({listed});"


class HBaseTest(PageTest):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.variables = cls.enterClassContext(EXAMPLES["subnets"].servers())

    def setUp(self):
        super().setUp()
        self.environment |= self.variables

    def client(self, *commands):
        command = [self.variables["HBASE_CLIENT"], self.variables["HBASE_CONF_DIR"]]
        return subprocess.check_output(command, input="\n".join(commands), text=True).splitlines()

    def failure(self, sql, status=1):
        return self.run_program("hive", "-S", "-e", sql, status=status).stderr

    def test_the_doctor(self):
        self.query(create("seen", "k STRING, v STRING", ":key,f:v"))
        self.assertIn("answers, and has 1 table", self.run_program("skep", "doctor").stdout)
        self.query(create("twin", "k STRING, v STRING", ":key,f:v", "EXTERNAL", hbase_table_name="seen"))
        self.query("DROP TABLE seen")
        self.assertRegex(self.run_program("skep", "doctor", status=1).stdout, "PROBLEM +hbase .*seen")
        self.assertIn("in HBase", self.failure("UNDROP TABLE seen", status=17))

    def test_the_example(self):
        example = EXAMPLES["subnets"]
        example.generate(self.folder / "data")
        example.build_functions(self.folder / "data")
        printed = self.run_program(example.job, self.folder / "data").stdout
        self.assertEqual(printed, example.expected.read_text(encoding="utf-8"))

    def test_the_manual(self):
        self.query("CREATE TABLE ip7_temp AS SELECT 1 AS id, '10.0.0.1' AS ip UNION ALL SELECT 2, '10.0.0.2'")
        self.assertEqual(self.run_page("docs/tutorials.md", only="STORED BY"), "1\t10.0.0.1\t2\n2\t10.0.0.2\t2\n")
        self.run_page("docs/hbase.md", {"SET hbase.zookeeper.quorum=zk1:2181;": "", "net:hosts": "manual_hosts"})
        self.assertEqual(self.query("SELECT * FROM hosts"), ['1\t10.0.0.1\t{"os":"linux"}'])

    def test_every_kind_of_mapping(self):
        columns = """k INT, s STRING, b BIGINT, d DOUBLE, money DECIMAL(6,2), at_ TIMESTAMP, list ARRAY<INT>,
            family MAP<STRING, INT>, tags MAP<STRING, STRING>, written BIGINT"""
        mapping = ":key#b, f:s, f:b#binary, f:d#b, f:money, f:at, f:list, g:#s:b, f:tag_.*, :timestamp"
        rows = self.query(f"""{create("kinds", columns, mapping)}
            INSERT INTO kinds SELECT -2, '北', 258, 1.5, 12.3, '2024-03-01 08:00:00.5', array(1, 2), map('x', 7),
                map('tag_a', 'b'), 1234;
            SELECT * FROM kinds; SELECT k, written FROM kinds""")
        row = '-2\t北\t258\t1.5\t12.30\t2024-03-01 08:00:00.5\t[1,2]\t{"x":7}\t{"tag_a":"b"}\t1234'
        self.assertEqual(rows, [row, "-2\t1234"])
        cells = ["f:at 2024-03-01 08:00:00.5", r"f:b \x00\x00\x00\x00\x00\x00\x01\x02"]
        cells += [r"f:d ?\xF8\x00\x00\x00\x00\x00\x00", r"f:list 1\x022", "f:money 12.30", r"f:s \xE5\x8C\x97"]
        cells += ["f:tag_a b", r"g:x \x00\x00\x00\x07"]
        self.assertEqual(self.client("scan kinds"), [r"\xFF\xFF\xFF\xFE " + cell for cell in cells])

    def test_puts_only_add_and_nulls_write_nothing(self):
        rows = self.query(f"""{create("puts", "k STRING, a INT, b INT", "f:a,f:b")}
            INSERT INTO puts VALUES ('x', 1, 1), ('y', 2, 2), ('y', 3, 3);
            INSERT OVERWRITE TABLE puts VALUES ('x', NULL, 9), ('z', NULL, 5);
            SELECT * FROM puts; SELECT count(*) FROM puts; SELECT k, a FROM puts""")
        self.assertEqual(rows, ["x\t1\t9", "y\t3\t3", "z\tNULL\t5", "3", "x\t1", "y\t3"])
        self.assertIn("key cannot be NULL", self.failure("INSERT INTO puts VALUES (NULL, 1, 1)"))
        self.assertIn("key w has only NULLs", self.failure("INSERT INTO puts VALUES ('w', NULL, NULL)"))
        for refused in ["TRUNCATE TABLE puts", "LOAD DATA LOCAL INPATH '.' INTO TABLE puts"]:
            self.assertIn("are in HBase", self.failure(refused, 40000 % 256))

    def test_conditions_on_keys_give_the_same_rows_as_on_files(self):
        self.client("create by_text f 2 5", r"create by_number f \x00\x00\x10 \xFF", "create by_digits f 3")
        script = f"""CREATE TABLE plain AS SELECT n - 5000 k
                FROM (SELECT posexplode(split(space(19999), ' ')) AS (n, b)) t;
            {create("by_text", "k STRING, v INT", ":key,f:v", "EXTERNAL")}
            {create("by_digits", "k INT, v INT", ":key,f:v", "EXTERNAL")}
            {create("by_number", "k INT, v INT", ":key,f:v", "EXTERNAL", hbase_table_default_storage_type="binary")}
            FROM plain INSERT INTO by_text SELECT k, k INSERT INTO by_digits SELECT k, k
                INSERT INTO by_number SELECT k, k;"""
        numbers = [
            "true",
            "1 = 0",
            "k > 3445",
            "k BETWEEN -3 AND 4100",
            "k IN (-1, 0, 9000)",
            "k != 7",
            "k < -4990",
            "k IS NULL",
        ]
        texts = ["k > '3445'", "k = '42'", "k >= '19' AND k < '51'", "k IN ('-1', '7')", "k > 3445"]
        cases = [(table, "k", condition) for table in ["by_digits", "by_number"] for condition in numbers]
        cases += [("by_text", "cast(k AS STRING)", condition) for condition in texts]
        for table, key, condition in cases:
            for source in [table, f"(SELECT {key} k, k v FROM plain) p"]:
                script += f"SELECT count(*), sum(v) FROM {source} WHERE {condition};"
        rows = self.query(script + "EXPLAIN ANALYZE SELECT v FROM by_number WHERE k BETWEEN -3 AND 8")
        self.assertEqual(rows[0 : 2 * len(cases) : 2], rows[1 : 2 * len(cases) : 2])
        self.assertRegex("\n".join(rows[2 * len(cases) :]), r"Scan default.by_number\D+12 rows")

    def test_a_managed_table_owns_its_hbase_table_and_an_external_one_does_not(self):
        self.query("CREATE DATABASE d;" + create("d.owned", "k INT, v INT", ":key,f:v"))
        self.client(r"put d.owned 1 f v \x5CN", "put d.owned 2 f v 20", "put d.owned 3 f v text")
        attach = {"columns": "k INT, v INT", "hbase_table_name": "d.owned"}
        self.assertIn("already exists", self.failure(create("again", mapping=":key,f:v", **attach)))
        self.assertIn("no column family g", self.failure(create("e", mapping=":key,g:v", kind="EXTERNAL", **attach)))
        self.assertIn("no such table", self.failure(create("absent", "k INT, v INT", ":key,f:v", "EXTERNAL")))
        self.assertIn("no namespace", self.failure(create("n", "k INT, v INT", ":key,f:v", hbase_table_name="no:t")))
        self.assertIn("columns.mapping", self.failure(create("few", "k INT, v INT", ":key,f:v,f:w")))
        self.query(create("e", mapping=":key,f:v", kind="EXTERNAL", **attach))
        definition = "\n".join(self.query("SHOW CREATE TABLE e"))
        rows = self.query(f"DROP TABLE e; {definition}; SELECT * FROM e; DROP TABLE e; SHOW TABLES")
        self.assertEqual(rows, ["1\tNULL", "2\t20", "3\tNULL"])
        self.query("DROP DATABASE d CASCADE")
        self.assertEqual(self.client("exists d.owned"), ["false"])

    def test_an_unreachable_hbase_is_named_and_nothing_is_dropped(self):
        self.query(create("far", "k INT, v INT", ":key,f:v"))
        port = peers.free_port()
        elsewhere = f"SET hbase.zookeeper.quorum=127.0.0.1:{port};"
        self.assertIn(f"127.0.0.1:{port}", self.failure(elsewhere + "SELECT * FROM far"))
        with socket.create_server(("127.0.0.1", port)):  # It accepts, and says nothing.
            self.assertIn(f"127.0.0.1:{port}", self.failure(elsewhere + "DROP TABLE far"))
        self.assertEqual(self.query("SHOW TABLES"), ["far"])
