"""The packages work in another folder, where neither the checkout nor the build environment can be seen."""

import re
import shlex
import shutil
import subprocess
import tempfile
import urllib.request
from pathlib import Path

from scripts import peers
from scripts.jars import build_jar
from tests.sandbox import PROJECT, SandboxTest
from tests.server.serving import ServerTest

CACHE = peers.installed("cache_folder", ".")


def setUpModule():
    global scratch, tarball, deb, unpacked
    scratch = Path(tempfile.mkdtemp(prefix="skep-package-"))
    subprocess.run([PROJECT / "dev", "package", scratch], check=True)
    [tarball], [deb] = scratch.glob("*.tar.gz"), scratch.glob("*.deb")
    (scratch / "别处 o'x").mkdir()
    subprocess.run(["tar", "-xzf", tarball, "-C", scratch / "别处 o'x"], check=True)
    [unpacked] = (scratch / "别处 o'x").iterdir()


def tearDownModule():
    shutil.rmtree(scratch)


class PackageTest(ServerTest):
    def setUp(self):
        super().setUp()
        (self.folder / "java").mkdir()
        self.environment["PATH"] = "/usr/bin:/bin"
        self.environment["JAVA_HOME"] = str(self.folder / "java/lib/jvm")
        self.root = unpacked

    def hidden(self, script):
        """The command that runs a shell script with mounts of its own, in which the JDK stands in for the user's."""
        folders = [folder for folder in (PROJECT, CACHE, Path("/usr/share/zoneinfo")) if folder.exists()]
        steps = [shlex.join(["mount", "--bind", str(peers.installed("java_tools")), str(self.folder / "java")])]
        steps += [shlex.join(["mount", "-t", "tmpfs", "none", str(folder)]) for folder in folders]
        steps += [f"test ! -e {shlex.quote(str(PROJECT))}/dev", f'eval "$({shlex.quote(str(self.root))}/bin/skep env)"']
        return ["unshare", "--map-root-user", "--mount", "sh", "-ec", "\n".join([*steps, script])]

    def shell(self, script, **options):
        return self.run_program(*self.hidden(script), **options)

    def check_demo(self):
        self.assertRegex(self.shell("skep demo").stdout, r"1 \| 上海 +\| East")

    def test_demo(self):
        self.check_demo()

    def test_java_function(self):
        build_jar(PROJECT / "examples/subnets/functions", self.folder / "home/lib/subnet.jar")
        script = "CREATE TEMPORARY FUNCTION subnet AS 'subnets.Subnet'; SELECT subnet('10.1.2.3')"
        self.shell("skep link home")
        self.assertEqual(self.shell(f'home/bin/hive -S -e "{script}"').stdout, "10.1.2\n")

    def test_says_what_to_install_without_java(self):
        script = (
            """hive=$(command -v hive); PATH= JAVA_HOME= "$hive" -e "SELECT reflect('java.lang.Math', 'abs', 1)" """
        )
        self.assertIn("install Java 8 or later", self.shell(script, status=1).stderr)

    def test_serve(self):
        port = peers.free_port()
        settings = {"hive.server2.thrift.port": port, "hive.metastore.port": port + 1, "skep.console.port": port + 2}
        flags = " ".join(f"--hiveconf {key}={value}" for key, value in (settings | self.use_tls()).items())
        self.enterContext(
            peers.serving(self.hidden(f"exec skep serve {flags}"), port, self.folder, "Ready", self.environment)
        )
        query = f"beeline -u 'jdbc:hive2://127.0.0.1:{port}/;ssl=true' --outputformat=tsv2 -e 'SELECT 6 * 7 AS n'"
        self.assertIn("certificate", self.shell(query, status=1).stderr)
        self.assertEqual(self.shell(f"SSL_CERT_FILE=certificate.pem {query}").stdout, "n\n42\n")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://127.0.0.1:{port + 2}") as page:
            self.assertIn(b"<title>Skep", page.read())

    def test_time_zones_and_character_sets(self):
        query = "SELECT from_utc_timestamp('2024-07-01 00:00:00', 'Europe/Paris'), hex(encode('中', 'GBK'))"
        self.assertEqual(self.shell(f'hive -S -e "{query}"').stdout, "2024-07-01 02:00:00\tD6D0\n")

    def test_the_prompt_knows_the_terminal(self):
        self.environment["TERM"] = "xterm"
        screen = self.shell("script -qec hive /dev/null", stdin="SELECT 6 * 7;\nquit;\n").stdout
        self.assertIn("42", screen)
        self.assertNotIn("termcap", screen)

    def test_libraries_that_load_on_demand(self):
        for name, url in (("mariadb", "mysql://127.0.0.1:{}/test"), ("postgres", "postgresql://127.0.0.1:{}/postgres")):
            with peers.running(name) as server:
                login = f"--connect jdbc:{url.format(server.port)} --username {'root' if name == 'mariadb' else name}"
                self.assertIn("42", self.shell(f"sqoop eval {login} --query 'SELECT 6 * 7'").stdout)
        (self.folder / "job").mkdir()
        (self.folder / "job/one.job").write_text("type=command\ncommand=hive -e 'SELECT 1'\n")
        shutil.make_archive(self.folder / "job", "zip", self.folder / "job")
        self.shell("skep flow run job.zip")
        listing = self.shell(
            f"cd {shlex.quote(str(self.root))}/lib/skep; LD_LIBRARY_PATH=. ldd $(find . -name '*.so*')"
        )
        self.assertNotIn("not found", listing.stdout)
        self.assertIn("libcurl.so.4:", listing.stdout)
        self.assertIn("libmaxminddb.so.0:", listing.stdout)

    def test_a_login_that_needs_a_plugin(self):
        with peers.running("mariadb") as server:
            create = "CREATE USER ann@'127.0.0.1' IDENTIFIED VIA ed25519 USING PASSWORD('pw')"
            peers.sql("mariadb", server, f"INSTALL SONAME 'auth_ed25519'; {create}")
            login = f"--connect jdbc:mysql://127.0.0.1:{server.port}/ --username ann --password pw"
            self.assertIn("information_schema", self.shell(f"sqoop list-databases {login}").stdout)

    def test_debian_package(self):
        self.run_program("dpkg-deb", "--extract", deb, "root")
        self.assertRegex(self.run_program("dpkg-deb", "--field", deb, "Depends").stdout, r"^libc6 \(>= 2\.\d+\)$")
        self.assertEqual([path.name for path in self.folder.glob("root/usr/bin/*")], ["skep"])
        self.root = self.folder / "root/usr"
        self.check_demo()

    def test_install_replaces_an_earlier_one_and_nothing_else(self):
        self.root = self.folder / "prefix"
        (self.root / "lib/skep").mkdir(parents=True)
        for name, text in {"old.jar": "", "mine.txt": "", "installed-files.txt": "lib/skep/old.jar\n"}.items():
            (self.root / "lib/skep" / name).write_text(text)
        subprocess.run([PROJECT / "dev", "install", "prefix"], cwd=self.folder, check=True)
        self.check_demo()
        self.shell("cd prefix && xargs -d '\\n' rm < lib/skep/installed-files.txt")
        self.assertEqual([path.name for path in self.root.rglob("*") if not path.is_dir()], ["mine.txt"])


class ContentsTest(SandboxTest):
    def test_names_no_path_of_this_machine(self):
        for file in unpacked.rglob("*"):
            if file.is_symlink():
                self.assertTrue(file.resolve(strict=True).is_relative_to(unpacked), file)
            elif file.is_file():
                content = file.read_bytes()
                self.assertFalse(any(bytes(path) in content for path in (PROJECT, CACHE)), file)

    def test_each_work_has_its_licence(self):
        folder = unpacked / "share/doc/skep/licenses"
        works = re.findall(r"^(\S+): (?!see java)", (folder / "README.txt").read_text(), re.MULTILINE)
        self.assertLessEqual({"duckdb", "libiconv", "mariadb-connector-c", "openssl", "console"}, set(works))
        self.assertEqual([work for work in works if not (folder / work).exists()], ["libsqlite"])

    def test_man_page(self):
        page = self.run_program("man", "--warnings", "-l", unpacked / "share/man/man1/skep.1.gz")
        self.assertEqual(page.stderr, "")
        self.assertIn("--hiveconf KEY=VALUE", page.stdout)
