"""Java functions, from a jar built as a user would build it."""

import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from scripts.jars import build_jar
from tests.sandbox import BINARY
from tests.server.serving import ServerTest

HERE = Path(__file__).resolve().parent
NUMBERS = "SELECT posexplode(split(space({} - 1), ' ')) AS (n, blank)"


class JavaTest(ServerTest):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.jar = build_jar(HERE / "functions", Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "f.jar")

    def define(self, **classes):
        return "".join(
            f"CREATE TEMPORARY FUNCTION {name} AS 'functions.{owner}' USING JAR '{self.jar}';"
            for name, owner in classes.items()
        )

    def failure(self, sql, status):
        return self.run_program("hive", "-S", "-e", sql, status=status).stderr

    def test_calls_give_hives_rows(self):
        printed = self.run_program("hive", "-S", "--hivevar", f"jar={self.jar}", "-f", HERE / "calls.hql").stdout
        self.assertEqual(printed, (HERE / "calls.txt").read_text(encoding="utf-8"))
        self.assertEqual(list((self.skep_home / "jars").iterdir()), [])

    def test_many_rows_on_several_threads(self):
        rows = self.query(f"""
            {self.define(mean="Aggregates$Mean", joined="Aggregates$Join")}
            {self.define(seq="Simple$Sequence", same="Generic$Identity")}
            CREATE TABLE t AS SELECT n FROM ({NUMBERS.format(100_000)}) numbers;
            INSERT INTO t SELECT n + 100000 FROM t;
            SET skep.threads=4;
            SELECT mean(same(n)) FROM t;
            SELECT count(*), sum(m) FROM (SELECT mean(n) m FROM t GROUP BY n % 5000) g;
            SELECT count(DISTINCT s), max(s) FROM (SELECT seq('') s FROM t) numbered;
            SELECT joined(n) FROM (SELECT n FROM t SORT BY n DESC) sorted""")
        self.assertEqual(rows[:3], ["99999.5", "5000\t4.999975E8", "200000\t200000"])
        self.assertTrue(rows[3] == ",".join(map(str, range(199_999, -1, -1))), "the rows came out of order")

    def test_a_chinese_path_needs_no_locale(self):
        self.environment |= {"LANG": "C", "SKEP_HOME": str(self.folder / "仓库")}
        self.assertEqual(self.query(self.define(same="Generic$Identity") + "SELECT same('中')"), ["中"])

    def test_the_branches_of_a_multi_insert_get_the_same_random_keys(self):
        rows = self.query("""CREATE TABLE a (k STRING); CREATE TABLE b LIKE a;
            FROM (SELECT reflect('java.util.UUID', 'randomUUID') AS k FROM (SELECT explode(array(1, 2))) e) keys
            INSERT INTO a SELECT k INSERT INTO b SELECT k;
            SELECT count(*) FROM a JOIN b ON a.k = b.k""")
        self.assertEqual(rows, ["2"])

    def test_two_aggregates_of_one_sorted_column(self):
        rows = self.query(f"""
            {self.define(mean="Aggregates$Mean", joined="Aggregates$Join")}
            SELECT collect_list(n), joined(n), mean(n), collect_set(n)
            FROM (SELECT explode(array(1, 4, 1)) AS n SORT BY n DESC) sorted""")
        self.assertEqual(rows, ["[4,1,1]\t4,1,1\t2.0\t[4,1]"])

    def test_a_function_runs_once_a_value_only_by_promise(self):
        count = "SELECT count(DISTINCT {}(word)) FROM t;"
        rows = self.query(f"""
            {self.define(plain="Simple$Counter", declared="Simple$DeclaredCounter")}
            CREATE TABLE t STORED AS ORC AS SELECT concat('w', n % 3) word FROM ({NUMBERS.format(5000)}) numbers;
            {count.format("plain")} {count.format("declared")}
            SET skep.udf.deterministic=other, Plain; {count.format("plain")}""")
        self.assertEqual(rows, ["5000", "3", "3"])

    def test_a_function_that_says_it_changes_filters_the_joined_rows(self):
        rows = self.query(f"""
            {self.define(next="Simple$ChangingCounter")}
            CREATE TABLE one AS SELECT 1 k, 'a' word;
            CREATE TABLE ten AS SELECT 1 k FROM ({NUMBERS.format(10)}) numbers;
            SELECT count(*) FROM one JOIN ten ON one.k = ten.k WHERE next(word) % 2 = 0""")
        self.assertEqual(rows, ["5"])

    def test_an_exception_names_its_cause_and_nothing_is_written(self):
        self.query("CREATE TABLE t (ip STRING); INSERT INTO t VALUES ('1.2.3.4'), ('没有点')")
        error = self.failure(self.define(f="Simple$Subnet") + "INSERT OVERWRITE TABLE t SELECT f(ip) FROM t", 2)
        self.assertRegex(error, r'`f` failed.*\("没有点"\): java.lang.StringIndexOutOf.*Subnet.evaluate\(Simple.java:')
        error = self.failure(self.define(f="Generic$FailsToClose") + "INSERT INTO t SELECT f(ip) FROM t", 2)
        self.assertIn("could not flush", error)
        self.assertEqual(self.query("SELECT * FROM t"), ["1.2.3.4", "没有点"])

    def test_a_session_outlives_its_mistakes(self):
        mistakes = {
            "CREATE TEMPORARY FUNCTION f AS 'no.Such'": "ClassNotFoundException: no.Such",
            "CREATE TEMPORARY FUNCTION f AS 'java.lang.String'": "it is not a UDF",
            "CREATE FUNCTION f AS 'a.B' USING JAR 'missing.jar'": "missing.jar, which does not exist",
            "CREATE FUNCTION nowhere.f AS 'a.B'": "no database `nowhere`",
            "ADD JAR missing.jar": "missing.jar does not exist",
            "SELECT same(1, 2)": "参数个数不对",
            "SELECT subnet(array(1))": "cannot call `subnet(array<int>)`",
            "SELECT deep(1)": "StackOverflowError",
            "SELECT w FROM (SELECT 'a' s) t LATERAL VIEW total(s) v AS w, n": "not supported in a LATERAL VIEW",
        }
        functions = self.define(
            same="Generic$Identity", subnet="Simple$Subnet", deep="Simple$Recursive", total="Tables$WordsAndTotal"
        )
        script = f"SET hive.cli.errors.ignore=true; {functions} {';'.join(mistakes)}; SELECT same('alive')"
        process = subprocess.run([BINARY, "-S", "-e", script], env=self.environment, capture_output=True, text=True)
        for message in mistakes.values():
            self.assertIn(message, process.stderr)
        self.assertEqual(process.stdout.splitlines()[-1], "alive")

    def test_a_server_outlives_an_exception_and_keeps_sessions_apart(self):
        self.serve()
        failed = self.beeline("-e", self.define(f="Simple$Subnet") + "SELECT f('no dot')", status=1)
        self.assertIn("StringIndexOutOfBounds", failed.stderr)
        without_jar = self.beeline("-e", "CREATE TEMPORARY FUNCTION f AS 'functions.Simple$Subnet'", status=1)
        self.assertIn("ClassNotFoundException", without_jar.stderr)
        printed = self.beeline("--outputformat=csv2", "-e", self.define(f="Simple$Subnet") + "SELECT f('1.2') AS net")
        self.assertEqual(printed.stdout, "net\n1\n")

    def test_printing_settings_and_exit(self):
        functions = self.define(noisy="Simple$Noisy", setting="Generic$Setting", quit="Simple$Exit")
        script = functions + "SET my.key=值; SELECT noisy(7), setting('my.key'); SELECT quit(0)"
        process = self.run_program("hive", "-S", "-e", script, status=2)
        self.assertEqual(process.stdout, "7\t值\n")
        self.assertIn("打印 7", process.stderr)
        self.assertIn("may not call System.exit", process.stderr)
        process = self.run_program("hive", "-S", "-e", f"SET hive.cli.errors.ignore=true; {script}; SELECT noisy(8)")
        self.assertEqual(process.stdout, "7\t值\n8\n")

    def test_a_function_can_run_a_program(self):
        self.assertEqual(self.query(self.define(child="Simple$Child") + "SELECT child('exit 3')"), ["3"])

    def test_ctrl_c_stops_a_slow_function_within_its_batch(self):
        script = self.define(slow="Simple$Slow") + f"SELECT sum(slow(n)) FROM ({NUMBERS.format(2000)}) numbers"
        with subprocess.Popen([BINARY, "-S", "-e", script], env=self.environment, stderr=subprocess.PIPE) as process:
            process.stderr.readline()
            process.send_signal(signal.SIGINT)
            self.assertLess(process.stderr.read().count(b"working"), 1000)
        self.assertEqual(process.returncode, 130)

    def test_a_permanent_function_from_the_warehouse(self):
        self.environment["LANG"] = "C"  # As under cron, where Java could not open a file with this name.
        self.run_program("hadoop", "fs", "-mkdir", "-p", "/spark/jars")
        self.run_program("hadoop", "fs", "-put", self.jar, "/spark/jars/我的 函数.jar")
        address = "hdfs://hadoop01:8020//spark/jars/我的 函数.jar"
        create = f"CREATE FUNCTION d.net AS 'functions.Simple$Subnet' USING JAR '{address}'"
        alias = "SET skep.fs.aliases=hadoop01:8020;"
        self.query(f"{alias} CREATE DATABASE d; {create}")
        self.assertIn("already exists", self.failure(alias + create, 1))
        self.assertIn("not empty", self.failure("DROP DATABASE d", 1))
        self.assertEqual(self.query(f"{alias} RELOAD FUNCTION; USE d; SELECT net('1.2.3')"), ["1.2"])
        view = "USE d; CREATE VIEW v AS SELECT net('4.5'); USE default; SELECT * FROM d.v"
        self.assertEqual(self.query(alias + view), ["4"])
        self.assertEqual(self.query("DROP DATABASE d CASCADE; SHOW FUNCTIONS LIKE '*net'"), [])

    def test_jars_that_every_session_has(self):
        script = "CREATE TEMPORARY FUNCTION f AS 'functions.Simple$Subnet'; SELECT f('1.2')"
        (self.folder / "hive/lib").mkdir(parents=True)
        shutil.copy(self.jar, self.folder / "hive/lib")
        self.assertEqual(self.query(f"SET hive.aux.jars.path=file:///absent.jar,file://{self.jar}; {script}"), ["1"])
        for name, value in [("HIVE_AUX_JARS_PATH", self.jar.parent), ("HIVE_HOME", self.folder / "hive")]:
            self.assertEqual(self.run_program("env", f"{name}={value}", "hive", "-S", "-e", script).stdout, "1\n")

    def test_a_jar_is_read_again_when_it_changes_and_not_once_deleted(self):
        (self.folder / "f.jar").write_text("not built yet")
        create = "CREATE TEMPORARY FUNCTION f AS 'functions.Simple$Subnet'"
        script = f"""SET hive.cli.errors.ignore=true; ADD JAR f.jar; SELECT reflect('java.lang.Math', 'abs', -1);
            !cp {self.jar} f.jar; {create}; SELECT f('1.2'); LIST JARS; DELETE JAR f.jar; LIST JARS; SELECT f('3.4')"""
        process = subprocess.run(
            [BINARY, "-S", "-e", script], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        self.assertEqual(process.stdout.splitlines(), ["1", "1", "f.jar"])
        self.assertIn("ClassNotFoundException", process.stderr)

    def test_a_moved_program_finds_its_jars_and_says_when_there_is_no_java(self):
        moved = self.folder / "moved"
        (moved / "bin").mkdir(parents=True)
        shutil.copy(BINARY, moved / "bin")
        libraries = BINARY.parent.parent / "lib"
        shutil.copytree(libraries, moved / "lib", symlinks=True, ignore=shutil.ignore_patterns("jdk"))
        self.environment["PATH"] = ""
        command = [moved / "bin/skep", "-S", "-e", "SELECT 1; SELECT reflect('java.lang.Math', 'abs', -2)"]
        process = self.run_program(*command, status=1)
        self.assertEqual(process.stdout, "1\n")
        self.assertIn("install Java", process.stderr)
        self.environment["JAVA_HOME"] = str(libraries / "skep/java/jdk")
        self.assertEqual(self.run_program(*command).stdout, "1\n2\n")
