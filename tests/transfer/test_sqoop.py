"""Sqoop's flags, files and Hive tables, which are the same for every database."""

import errno
import subprocess

from scripts import peers
from tests.sandbox import BINARY
from tests.transfer import databases
from tests.transfer.databases import HIVE_NULLS, TYPES, create_typed_table


class SqoopTest(databases.DatabaseTest):
    def setUp(self):
        super().setUp()
        self.sql(
            "CREATE TABLE orders (id int PRIMARY KEY, buyer varchar(20), amount decimal(20,2), placed datetime);"
            "INSERT INTO orders VALUES (1, '张三', 123456789012345678.10, '2024-01-02 03:04:05'),"
            "(2, NULL, NULL, NULL);"
            "CREATE TABLE counts (userid varchar(255), wbcnt int)"
        )

    def export_counts(self, content, *flags, status=0):
        return self.sqoop(
            "export", "--table", "counts", "--export-dir", self.local_file(content), *flags, status=status
        )

    def test_hive_import_has_sqoops_types_and_all_digits(self):
        self.query("CREATE DATABASE ods")
        flags = ("--table", "orders", "--hive-import", "--hive-table", "ods.o", *HIVE_NULLS)
        partition = ("--hive-partition-key", "dt", "--hive-partition-value", "2024-01-02")
        self.sqoop("import", *flags, *partition)
        types = [line.split()[1] for line in self.query("DESCRIBE ods.o")[:5]]
        self.assertEqual(types, ["int", "string", "double", "string", "string"])
        self.assertEqual(
            self.lines("/user/hive/warehouse/ods.db/o/dt=2024-01-02"),
            ["1\1张三\001123456789012345678.10\0012024-01-02 03:04:05.0", "2\1\\N\1\\N\1\\N"],
        )
        self.sqoop("import", *flags, *partition)
        self.assertEqual(self.query("SELECT count(*) FROM ods.o"), ["4"])
        self.sqoop("import", *flags, *partition, "--hive-overwrite", "--where", "id = 2")
        self.assertEqual(self.query("SELECT * FROM ods.o"), ["2\tNULL\tNULL\tNULL\t2024-01-02"])
        self.assertIn("already exists", self.sqoop("import", *flags, *partition, "--create-hive-table", status=1))
        self.assertIn("partition key `dt`", self.sqoop("import", *flags, status=1))

    def test_hive_import_fits_a_table_of_another_layout(self):
        columns = "(a INT, b STRING, c DECIMAL(20,2), d TIMESTAMP)"
        layouts = ["ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'", "CLUSTERED BY (a) INTO 2 BUCKETS STORED AS ORC"]
        for i, layout in enumerate(layouts):
            self.query(f"CREATE TABLE t{i} {columns} {layout}")
            self.sqoop("import", "--table", "orders", "--hive-import", "--hive-table", f"t{i}")
            self.assertEqual(
                self.query(f"SELECT * FROM t{i} ORDER BY a"),
                ["1\t张三\t123456789012345678.10\t2024-01-02 03:04:05", "2\tNULL\tNULL\tNULL"],
            )

    def test_hcatalog_goes_by_name_and_makes_partitions(self):
        self.query("CREATE TABLE t (buyer STRING, extra INT) PARTITIONED BY (dt STRING, id INT) STORED AS PARQUET")
        table = ("--hcatalog-table", "t", "--hcatalog-partition-keys", "dt", "--hcatalog-partition-values", "it's")
        self.sqoop("import", "--table", "orders", "--columns", "id,buyer", *table)
        self.assertEqual(self.query("SELECT * FROM t ORDER BY id"), ["张三\tNULL\tit's\t1", "NULL\tNULL\tit's\t2"])
        self.assertIn("no column for `amount`", self.sqoop("import", "--table", "orders", *table, status=1))
        self.query("INSERT INTO t PARTITION (dt = 'other', id = 3) VALUES ('x', 1)")
        self.sql("CREATE TABLE back (id int, buyer text)")
        self.sqoop("export", "--table", "back", *table)
        self.assertEqual(self.sql("SELECT * FROM back ORDER BY id"), ["1\t张三", "2\tNULL"])

    def test_value_that_does_not_fit_leaves_the_old_table(self):
        flags = ("--table", "orders", "--hcatalog-table", "t", "--drop-and-create-hcatalog-table")
        self.query("CREATE TABLE t AS SELECT 'old' AS v")
        self.assertIn(
            "does not fit", self.sqoop("import", *flags, "--map-column-hive", "amount=decimal(9,2)", status=1)
        )
        self.assertEqual(self.query("SELECT * FROM t"), ["old"])
        self.sqoop("import", *flags)
        self.assertEqual(self.query("SELECT amount FROM t ORDER BY id"), ["123456789012345678.10", "NULL"])

    def test_deleting_the_tables_own_folder_empties_it(self):
        for table, *kind in [("lines",), ("columns", "--as-parquetfile")]:
            flags = ("--table", "orders", "--columns", "id", "--hive-import", "--hive-table", table, *kind)
            for _ in range(2):
                self.sqoop("import", *flags, "--target-dir", f"/user/hive/warehouse/{table}", "--delete-target-dir")
            self.assertEqual(self.query(f"SELECT count(*) FROM `{table}`"), ["2"])

    def test_padded_numbers_and_words_as_booleans(self):
        self.sql(
            "CREATE TABLE z (id int(5) zerofill, d decimal(6,2) zerofill, a varchar(5), b char(1));"
            "INSERT INTO z VALUES (12, 0.5, 'false', 'Y')"
        )
        self.sqoop("import", "--table", "z", "--target-dir", "/z", "--map-column-java", "a=Boolean,b=Boolean")
        self.assertEqual(self.lines("/z"), ["12,0.50,false,true"])

    def test_null_is_spelled_as_the_table_spells_it(self):
        self.query("CREATE TABLE t (id INT, buyer STRING) ROW FORMAT DELIMITED NULL DEFINED AS ''")
        flags = ("--table", "orders", "--columns", "id,buyer", "--hive-import", "--hive-table", "t")
        self.sqoop("import", *flags, *HIVE_NULLS)
        self.assertEqual(self.query("SELECT id FROM t WHERE buyer IS NULL"), ["2"])

    def test_export_ignores_the_spelling_of_null_for_imports(self):
        self.export_counts("null,1\n", *HIVE_NULLS)
        self.assertEqual(self.sql("SELECT wbcnt FROM counts WHERE userid IS NULL"), ["1"])

    def test_export_sees_a_commit_whose_files_have_not_moved_yet(self):
        self.query("CREATE TABLE t ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' AS SELECT 'old', 1")
        tap = {"LD_PRELOAD": BINARY.parent.parent / "libdisk_tap.so", "TAP_ROOT": self.skep_home, "TAP_RUN": "0"}
        for step in range(100):
            self.query("INSERT OVERWRITE TABLE t VALUES ('old', 1)")
            failing = tap | {"TAP_LOG": self.folder / "tap.log", "TAP_IDS": "", "TAP_FAIL": f"{step} 1000 {errno.EIO}"}
            overwrite = ["hive", "-S", "-e", "INSERT OVERWRITE TABLE t VALUES ('new', 2)"]
            if b"is committed" in subprocess.run(overwrite, env=self.environment | failing, capture_output=True).stderr:
                break
        self.assertEqual(self.run_program("hadoop", "fs", "-cat", "/user/hive/warehouse/t/*").stdout, "old,1\n")
        self.sqoop("export", "--table", "counts", "--export-dir", "/user/hive/warehouse/t")
        self.assertEqual(self.sql("SELECT * FROM counts"), ["new\t2"])

    def test_a_value_that_is_not_utf8_is_refused(self):
        (self.folder / "options").write_bytes("--where\nbuyer = '张三'".encode("gbk"))
        errors = self.sqoop("import", "--table", "orders", "--options-file", "options", status=1)
        self.assertIn("--where is not UTF-8", errors)

    def test_export_refuses_a_transactional_folder(self):
        self.query(f"dfs -mkdir -p /t/base_0000002; dfs -put {self.local_file('a,1')} /t/base_0000002/000000_0")
        self.assertIn("transactional", self.sqoop("export", "--table", "counts", "--export-dir", "/t", status=1))

    def test_separator_or_line_break_never_splits_a_row(self):
        flags = ("--table", "orders", "--columns", "id,buyer", "--target-dir", "/o", "--delete-target-dir")
        self.sqoop("import", *flags)
        self.assertIn("already exists", self.sqoop("import", *flags[:-1], status=1))
        self.sql(r"UPDATE orders SET buyer = 'a,b\nc' WHERE id = 2")
        self.assertIn("`buyer` holds a line break", self.sqoop("import", *flags, status=1))
        self.assertIn("the field separator", self.sqoop("import", *flags, "--hive-drop-import-delims", status=1))
        self.assertEqual(self.lines("/o"), ["1,张三", "2,null"])
        self.sqoop("import", *flags, "--hive-delims-replacement", " ", "--optionally-enclosed-by", '\\"')
        self.assertEqual(self.lines("/o"), ["1,张三", '2,"a,b c"'])

    def test_compressed_import(self):
        self.sql(
            "INSERT INTO counts SELECT concat('user ', seq % 1000, repeat('x', seq % 240)), seq FROM seq_1_to_20000"
        )
        for codec in ("lzop", "lzo", "org.apache.hadoop.io.compress.SnappyCodec"):
            flags = ("--table", "counts", "--hive-import", "--hive-overwrite", "--compression-codec", codec)
            self.sqoop("import", *flags)
            self.assertEqual(
                self.query("SELECT sum(wbcnt), sum(length(userid)), count(DISTINCT userid) FROM counts"),
                self.sql("SELECT sum(wbcnt), sum(length(userid)), count(DISTINCT userid) FROM counts"),
            )

    def test_saved_job_goes_on_where_it_ended(self):
        def job(*words, status=0):
            return self.run_program("sqoop", "job", *words, status=status).stdout

        flags = ("--table", "orders", "--hive-import", "--incremental", "append", "--check-column", "id")
        job("--create", "每日", "--", "import", *self.database.login(), *flags, "--fields-terminated-by", "\t")
        job("--exec", "每日")
        job("--exec", "每日")
        self.sql(r"INSERT INTO orders (id, buyer) VALUES (3, 'a\nb')")
        job("--exec", "每日", status=1)
        self.assertIn("incremental.last.value = 2", job("--show", "每日"))
        job("--exec", "每日", "--", "--hive-drop-import-delims")
        self.assertEqual(self.query("SELECT id, buyer FROM orders ORDER BY id"), ["1\t张三", "2\tnull", "3\tab"])
        job("--create", "other", "--", "list-tables", *self.database.login(), "--password", "s3cret")
        self.assertNotIn("s3cret", job("--show", "other"))
        job("--delete", "每日")
        self.assertEqual(job("--list").split(), ["Available", "jobs:", "other"])

    def test_import_all_tables(self):
        self.sqoop("import-all-tables", "--warehouse-dir", "/all", "--exclude-tables", "counts")
        self.assertEqual(len(self.lines("/all/orders")), 2)
        self.sqoop("import-all-tables", "--hive-import")
        self.assertEqual(self.query("SHOW TABLES"), ["counts", "orders"])

    def test_export_of_a_hive_folder(self):
        self.query(
            r"CREATE TABLE c (u STRING, n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';"
            "INSERT INTO c VALUES ('用户,1', 3), (NULL, NULL)"
        )
        flags = ("--table", "counts", "--export-dir", "/user/hive/warehouse/c")
        self.sqoop("export", *flags, "--input-fields-terminated-by", "\t")
        self.sqoop("export", *flags, "--fields-terminated-by", r"\t", "--input-null-string", "none")
        self.assertEqual(self.sql("SELECT * FROM counts"), ["用户,1\t3", "NULL\tNULL", "用户,1\t3", "\\N\tNULL"])

    def test_wrong_separator_names_the_line(self):
        message = self.export_counts("a\t1\n", status=1)
        self.assertIn("line 1 of", message)
        self.assertIn(r"--input-fields-terminated-by '\t'", message)
        self.assertIn("line 3 of", self.export_counts("a,1\n\nb,c,2\n", status=1))
        self.assertIn("has 3 fields", self.export_counts("b,c,2\n", status=1))
        self.assertEqual(self.sql("SELECT * FROM counts"), [])

    def test_file_as_a_spreadsheet_saves_it(self):
        self.export_counts('\ufeff"张,""三""",1\r\n \r\nb, 2', "--input-optionally-enclosed-by", '"')
        self.assertEqual(self.sql("SELECT * FROM counts"), ['张,"三"\t1', "b\t2"])

    def test_export_where_load_data_is_switched_off(self):
        create_typed_table(self.database, "typed", TYPES[self.peer])
        self.sqoop("import", "--table", "typed", "--target-dir", "/t", "--as-parquetfile")
        self.sql("CREATE TABLE back LIKE typed; SET GLOBAL local_infile = 0")
        self.addCleanup(self.sql, "SET GLOBAL local_infile = 1")
        self.sqoop("export", "--table", "back", "--export-dir", "/t")
        self.assertEqual(*[line.split()[1] for line in self.sql("CHECKSUM TABLE typed, back")])
        self.assertIn("line 9001 of", self.export_counts("a,1\n" * 9000 + "b,99999999999\n", status=1))
        self.assertEqual(self.sql("SELECT * FROM counts"), [])

    def test_mysql_peculiarities(self):
        self.sql(
            "SET sql_mode = ''; CREATE TABLE m (state tinyint(1), day date); INSERT INTO m VALUES (2, '0000-00-00')"
        )
        flags = ("--table", "m", "--target-dir", "/m")
        self.assertIn("zeroDateTimeBehavior", self.sqoop("import", *flags, status=1))
        self.sqoop("import", *flags, parameters="?tinyInt1isBit=false&zeroDateTimeBehavior=convertToNull")
        self.assertEqual(self.lines("/m"), ["2,null"])
        self.sql("ALTER TABLE counts ENGINE = MyISAM")
        self.assertIn("no transactions", self.export_counts("a,1"))

    def test_passwords_come_from_files_and_stay_out_of_messages(self):
        user = f"etl_{self.database.name}"
        self.sql(f"CREATE USER {user}@localhost IDENTIFIED BY 's3cret'; GRANT SELECT ON orders TO {user}@localhost")
        password = self.local_file("s3cret\r\n", "password")
        options = f"\ufeff# 每日\r\nimport\r\n--connect\r\n{self.database.url()}\r\n--where\r\n'id = \\\r\n  2'\r\n"
        self.local_file(options, "options")
        command = ("sqoop", "--options-file", "options", "--username", user, "--table", "orders", "--target-dir", "/o")
        self.run_program(*command, "--password-file", password)
        self.assertEqual(self.lines("/o"), ["2,null,null,null"])
        for mistake in [("--password", "s3cret2"), ("--password", "a", "s3cret"), ("--pasword=s3cret",), ("-ps3cret",)]:
            self.assertNotIn("s3cret", self.run_program(*command, *mistake, status=1).stderr)

    def test_what_is_unknown_is_named(self):
        self.assertIn("did you mean `hive-import`", self.sqoop("import", "--hive-imprt", status=1))
        self.assertIn("not support", self.sqoop("import", "--hbase-table", "t", status=1))
        self.assertIn("does not take --export-dir", self.sqoop("import", "--export-dir", "/a", status=1))
        typo = ("--table", "orders", "--split-by", "amout")
        self.assertIn("did you mean `amount`", self.sqoop("import", *typo, status=1))
        port = peers.free_port()
        for url, message in [
            ("jdbc:oracle:thin:@127.0.0.1:1:x", "`oracle`"),
            (f"jdbc:mysql://127.0.0.1:{port}/x", f":{port}"),
        ]:
            self.assertIn(message, self.run_program("sqoop", "list-tables", "--connect", url, status=1).stderr)
