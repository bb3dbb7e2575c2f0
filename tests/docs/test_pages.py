"""The commands that the manual shows work, and its links lead somewhere."""

import re
import shutil
import unittest

from examples.project import EXAMPLES
from scripts import peers
from scripts.jars import build_jar
from tests.docs.pages import PageTest, blocks
from tests.sandbox import BINARY, PROJECT
from tests.server.serving import numbers

SALES = "CREATE TABLE sales (customer INT, total DOUBLE) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','"


class CommandsTest(PageTest):
    def test_readme(self):
        self.environment["PATH"] = f"{BINARY.parent}:/usr/bin:/bin"
        printed = self.run_page("README.md", without=r"\./dev")
        self.assertRegex(printed, r"(?s)^上海\t1\n北京\t2\n.*/users/users.csv")

    def test_install(self):
        self.environment["PATH"] = f"{BINARY.parent}:/usr/bin:/bin"
        self.assertTrue(self.run_page("docs/install.md", without="systemctl").endswith("\ndefault\n"))
        self.assertEqual(self.run_program("bash", "-c", ". ~/.bashrc; hive -S -e 'SELECT 1'").stdout, "1\n")

    def test_moving_from_hive(self):
        self.query(
            "CREATE TABLE old AS SELECT 7 AS id; EXPORT TABLE old TO 'file://${system:user.dir}/customers-export'"
        )
        tables = f"CREATE TABLE orders (customer INT) PARTITIONED BY (day STRING); {SALES}"
        daily = "INSERT INTO sales SELECT customer, count(*) FROM orders WHERE day = '${day}' GROUP BY customer"
        self.write({"jobs/tables.hql": tables, "jobs/daily.hql": daily})
        self.write({"orders/day=2024-04-01/part": "7\n7\n", "sales-by-hive/part": "7,2.0\n"})
        self.run_page("docs/moving-from-hive.md")
        self.assertEqual(self.query("SELECT total FROM sales JOIN customers ON id = customer"), ["2.0"])

    def test_tutorials(self):
        self.write({"logs/one.log": "{}\n"})
        self.query("CREATE TABLE ip7_temp AS SELECT 1 AS id, '10.0.0.1' AS ip UNION ALL SELECT 2, '10.0.0.2'")
        self.write({"weibo/data_needs.job": "type=command\ncommand=hive -S -e 'SELECT 6 * 7'\n"})
        shutil.make_archive(self.folder / "weibo", "zip", self.folder / "weibo")
        in_hbase = re.search(r"STORED BY.*?(?=;)", blocks("docs/tutorials.md")[-1][1], re.DOTALL)[0]
        printed = self.run_page("docs/tutorials.md", self.use_free_ports() | {in_hbase: ""})
        self.assertRegex(printed, r"(?s)^http://example.com/a\t.._..\n.*\| default .*\n42\n.*\n2\t10.0.0.2\t2\n$")

    def test_servers(self):
        self.query("CREATE DATABASE shop; CREATE TABLE t AS SELECT 1 AS a, 'x,y' AS b")
        self.write({"daily.hql": "SELECT '${day}'"})
        ports = self.use_free_ports()
        self.assertIn("| 2022-08-08 ", self.run_page("docs/servers.md", ports, without="skep user", stdin="\n"))
        self.assertEqual((self.folder / "t.csv").read_text(), 't.a,t.b\n1,"x,y"\n')
        listed = self.run_page("docs/servers.md", only="skep user", stdin="long enough\n" * 3)
        self.assertEqual(listed, "ann\tfull\nguest\tread-only\n")

    def test_flows(self):
        self.assertIn("\n42\n", self.run_page("docs/flows.md", without="curl"))
        shutil.make_archive(self.folder / "daily", "zip", self.folder / "daily")
        self.run_program("skep", "user", "add", "me", stdin="secret\n")
        ports = self.use_free_ports()
        port = int(ports["localhost:8081"].split(":")[1])
        self.enterContext(peers.serving([BINARY, "serve", "web"], port, self.folder, "Ready", self.environment))
        answers = self.run_page("docs/flows.md", ports, only="curl")
        self.assertIn('"execid"', answers)
        self.assertNotIn("error", answers)

    def test_catalog(self):
        self.query("CREATE DATABASE shop; CREATE TABLE t (a INT)")
        ports = self.use_free_ports()
        postgres = self.enterContext(peers.running("postgres"))
        places = {
            "spark-sql --conf spark.hadoop.": "hive -S -e 'SHOW TABLES' --hiveconf ",
            "metastore:9083": ports["localhost:9083"],
            "db/hive?user=etl": f"127.0.0.1:{postgres.port}/postgres?user=postgres",
            " configured": " configured --hiveconf javax.jdo.option.ConnectionURL=jdbc:sqlite:other.db",
        }
        printed = self.run_page("docs/catalog.md", ports | places)
        self.assertRegex(printed, r"^t\ndefault\nshop\n(Copied .* 1 tables.*\n){2}$")

    def test_sqoop(self):
        mariadb, postgres = (self.enterContext(peers.running(name)) for name in ("mariadb", "postgres"))
        peers.sql("mariadb", mariadb, "CREATE TABLE orders (id INT PRIMARY KEY); INSERT INTO orders VALUES (1), (2)")
        peers.sql("postgres", postgres, "CREATE TABLE daily_sales (day TEXT PRIMARY KEY, total INT)")
        self.query("CREATE DATABASE ods; CREATE DATABASE ads")
        self.query("CREATE TABLE ads.daily_sales AS SELECT 'mon' AS day, 5 AS total")
        self.write({"empty": ""})
        source = f"jdbc:mysql://127.0.0.1:{mariadb.port}/test --username root"
        places = {
            "jdbc:mysql://db:3306/shop --username etl": source,
            "//db/reports --username etl": f"//127.0.0.1:{postgres.port}/postgres --username postgres",
            "/etc/etl.password": f"{self.folder}/empty",
        }
        self.run_page("docs/sqoop.md", places, stdin="\n")
        self.assertEqual(self.query("SELECT sum(id) FROM ods.orders; SELECT sum(id) FROM orders"), ["3", "3"])
        self.assertEqual(peers.sql("postgres", postgres, "SELECT * FROM daily_sales"), ["mon\t5"])

    def test_inspect(self):
        rows = f"SELECT if(n = 0, '南京', 'x'), if(n = 0, {{}}, 0) FROM {numbers(3411)} t"
        for database, total in {"hive_out": "1250.25", "dw": "1250.75"}.items():
            self.query(f"""CREATE DATABASE {database}; USE {database};
                CREATE TABLE sales (city STRING, total DECIMAL(8,2)) PARTITIONED BY (day STRING);
                INSERT INTO sales PARTITION (day='2024-11-11') {rows.format(total)}""")
        self.query("""CREATE TABLE orders (cents INT); CREATE VIEW paid AS SELECT cents / 100 AS amount FROM orders;
            INSERT INTO dw.sales PARTITION (day='0') SELECT 'x', amount FROM paid;
            CREATE DATABASE dwd; CREATE TABLE dwd.orders (region STRING, amount INT)""")
        self.write({"jobs/daily.hql": "\n" * 11 + "SELECT region, sum(amout) FROM dwd.orders\nGROUP BY region"})
        page = (PROJECT / "docs/inspect.md").read_text(encoding="utf-8")
        check, lineage, diff = re.findall(r"^\$ (.*?)\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
        self.assertEqual(
            self.run_program(*check[0].split(), status=1).stdout.split("\n\n")[0], check[1].split("\n\n")[0]
        )
        self.assertEqual(self.run_program(*lineage[0].split()).stdout, lineage[1])
        self.assertEqual(self.run_program(*diff[0].split(), status=1).stdout, diff[1])

    def test_java(self):
        build_jar(PROJECT / "examples/subnets/functions", self.folder / "functions.jar")
        self.query("dfs -mkdir /jars; dfs -put functions.jar /jars")
        self.query("CREATE TABLE visits AS SELECT '10.0.0.1' AS ip, 'a%20b' AS url")
        names = {"/home/me/": "", "com.example.Subnet": "subnets.Subnet", "com.example.City": "subnets.Subnet"}
        self.assertEqual(self.run_page("docs/java.md", names), "10.0.0\t10.0.0\ta b\n")

    def test_scripts(self):
        EXAMPLES["clickstream"].generate(self.folder / "data")
        [database] = self.folder.glob("data/**/*.mmdb")
        self.write({"sessions.py": "import sys\nfor line in sys.stdin: print(line.split()[0], 1, sep='\\t')"})
        self.query("CREATE TABLE clicks AS SELECT 'ann' AS user_id, 5 AS time")
        self.query("CREATE TABLE logs AS SELECT '/?q=tea' AS url, 'curl/8.0' AS agent, '127.0.0.1' AS ip")
        printed = self.run_page("docs/scripts.md", {"/data/GeoLite2-City.mmdb": str(database)})
        self.assertEqual(printed, "ann\t1\ntea\tcurl\tNULL\n")


class TextTest(unittest.TestCase):
    def test_both_languages_show_the_same_commands(self):
        for page in ("README", "docs/tutorials"):
            english, chinese = (
                [re.sub(r" +#.*", "", text) for _, text in blocks(page + end)] for end in (".md", ".zh.md")
            )
            self.assertEqual(english, chinese)

    def test_links(self):
        pages = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md"), *PROJECT.glob("examples/**/*.md")]
        for page in pages:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
                target = page.parent / (path or page.name)
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings])
