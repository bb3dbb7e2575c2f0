"""What a session does across statements and processes, which a SQL test cannot see."""

from tests.sandbox import SandboxTest


class SessionTest(SandboxTest):
    def test_a_query_without_tables_touches_no_disk(self):
        self.assertEqual(self.query("set a=1; SELECT ${hiveconf:a} + 1"), ["2"])
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_show_create_table_makes_the_same_table(self):
        self.query(
            r"""CREATE DATABASE d;
            CREATE TABLE d.parent (id INT);
            CREATE EXTERNAL TABLE d.t (
              `a``b` INT NOT NULL COMMENT 'two\nlines; it\'s 中文', n INT DEFAULT -1, p INT CHECK (p > 0),
              s ARRAY<STRUCT<`x y`:INT, `from`:MAP<STRING,UNIONTYPE<INT,DECIMAL(5,2)>>>>,
              PRIMARY KEY (n) DISABLE RELY, FOREIGN KEY (p) REFERENCES d.parent (id) DISABLE)
            COMMENT 'a \\ b' PARTITIONED BY (dt STRING COMMENT 'day')
            CLUSTERED BY (`a``b`) SORTED BY (n DESC) INTO 3 BUCKETS SKEWED BY (n) ON (1, 2)
            ROW FORMAT DELIMITED FIELDS TERMINATED BY '\001' ESCAPED BY '\\' NULL DEFINED AS ''
            LOCATION '/a folder' TBLPROPERTIES ('k'='"v"');
            CREATE VIEW d.v PARTITIONED ON (dt) AS SELECT n + 1 AS m, dt FROM d.t"""
        )
        for kind, name in ("VIEW", "d.v"), ("TABLE", "d.t"):
            with self.subTest(name):
                shown = self.query(f"SHOW CREATE TABLE {name}")
                columns = self.query(f"DESCRIBE {name}")
                self.query(f"DROP {kind} {name};" + "\n".join(shown))
                self.assertEqual(self.query(f"SHOW CREATE TABLE {name}"), shown)
                self.assertEqual(self.query(f"DESCRIBE {name}"), columns)

    def test_describe_formatted_has_hives_layout(self):
        lines = self.query("CREATE TABLE t AS SELECT 1 AS a; DESCRIBE FORMATTED t")
        self.assertIn("Location:           \thdfs:///user/hive/warehouse/t\t ", lines)
        self.assertIn("Table Type:         \tMANAGED_TABLE       \t ", lines)
        self.assertIn("\ttotalSize           \t2                   ", lines)

    def test_an_insert_says_where_it_loads(self):
        sql = "CREATE TABLE t (a INT) PARTITIONED BY (y INT, m INT); INSERT INTO t PARTITION (y=1, m) VALUES (1, 2)"
        process = self.run_program("hive", "-e", sql)
        self.assertIn("Loading data to table default.t partition (y=1, m=null)\n", process.stderr)
        self.assertEqual(process.stdout, "")

    def test_hive_site_as_people_paste_it(self):
        site = self.skep_home / "conf/hive-site.xml"
        site.parent.mkdir(parents=True)
        site.write_text("""<configuration>
            <configuration><property><name>a</name><value>o<!-- a comment -->ne</value></property></configuration>
            <property name="b" value="${env.TZ}"/>
            </configuration><property><name>c</name><value>three</value></property>""")
        self.assertEqual(self.query("set a; set b; set c"), ["a=one", "b=UTC", "c=three"])
        site.write_text('<configuration><xi:include href="more.xml"/></configuration>')
        self.assertIn("xi:include", self.run_program("hive", "-e", "SELECT 1", status=64).stderr)

    def test_hive_site_is_found_and_its_faults_are_named(self):
        site = self.folder / "conf/hive-site.xml"
        site.parent.mkdir()
        self.environment["HIVE_HOME"] = str(self.folder)
        engine = "<property><name>hive.execution.engine</name><value>spark</value></property>"
        site.write_text(f"<configuration>\n<-- tuning -->\n{engine}\n</configuration>")
        errors = self.run_program("hive", "-e", "set hive.execution.engine=spark; SELECT 1").stderr
        self.assertIn(f"{site}:2: reading `<-- -->` as a comment", errors)
        self.assertEqual(errors.count("Running natively: skep.spark.url names no Spark"), 1)

        site.write_text("<configuration>\n<property>\n</configuration>")
        self.assertIn(f"{site}:3: not valid XML", self.run_program("hive", "-e", "SELECT 1", status=1).stderr)

    def test_only_abandoned_temporary_files_are_swept(self):
        killed = "CREATE TEMPORARY TABLE t AS SELECT 1 AS a; !sh kill.sh;"
        (self.folder / "kill.sh").write_text('kill -KILL "$(cat pid)"')
        self.run_program("sh", "-c", 'echo $$ >pid; exec hive -S -e "$0"', killed, status=-9)
        (abandoned,) = self.skep_home.glob("**/_tmp_space.db/*")
        spilled = self.skep_home / "spill" / abandoned.name
        spilled.mkdir(parents=True)
        (spilled / "rows").write_text("x")

        (self.folder / "other.sh").write_text("hive -S -e 'CREATE TEMPORARY TABLE t (a INT)'")
        self.assertEqual(self.query("CREATE TEMPORARY TABLE t AS SELECT 2 AS a; !sh other.sh; SELECT * FROM t"), ["2"])
        self.assertFalse(abandoned.exists() or spilled.exists())
