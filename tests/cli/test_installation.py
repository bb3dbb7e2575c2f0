"""`skep env`, `link` and `demo`, and the help. tests/peers/test_package.py has the packages."""

import shlex

from scripts.package import completions, help_text
from tests.sandbox import BINARY, SandboxTest


def site(**settings):
    rows = "".join(f"<property><name>{key}</name><value>{value}</value></property>" for key, value in settings.items())
    return f"<configuration>{rows}</configuration>"


class InstallationTest(SandboxTest):
    def setUp(self):
        super().setUp()
        self.environment["PATH"] = "/usr/bin:/bin"

    def test_env_makes_the_names_mean_skep(self):
        script = 'eval "$("$0" env)"; hive -S -e "SELECT 42"; hadoop fs -mkdir /a; skep fs -ls -C -d /a'
        self.assertEqual(self.run_program("sh", "-ec", script, BINARY).stdout, "42\n/a\n")

    def test_programs_of_a_home_find_its_conf(self):
        home = self.folder / "opt/我的 hive"
        self.run_program(BINARY, "link", "opt/我的 hive")
        (home / "conf/hive-site.xml").write_text(site(origin="home"))
        (home / "conf/.hiverc").write_text("set hivevar:rc=yes;")
        (self.folder / "alias").symlink_to(home)
        (self.folder / "hive").symlink_to("alias/bin/hive")
        self.environment["PATH"] += f":{home}/bin"
        for program in (home / "bin/hive", "hive", "./hive", "alias/bin/skep"):
            shown = self.run_program(program, "-S", "-e", "SELECT '${hiveconf:origin}', '${rc}'").stdout
            self.assertEqual(shown, "home\tyes\n")
        self.assertEqual(self.run_program(BINARY, "-e", "set origin").stdout, "origin is undefined\n")
        self.environment["HIVE_HOME"] = str(self.folder)
        self.assertEqual(self.run_program("hive", "-e", "set origin").stdout, "origin is undefined\n")

    def test_a_link_of_ones_own_makes_no_home(self):
        for folder in ("bin", "conf"):
            (self.folder / folder).mkdir()
        (self.folder / "conf/hive-site.xml").write_text(site(origin="other"))
        (self.folder / "bin/hive").symlink_to(BINARY)
        self.assertEqual(self.run_program("bin/hive", "-e", "set origin").stdout, "origin is undefined\n")

    def test_link_overwrites_nothing(self):
        self.run_program(BINARY, "link", "home")
        (self.folder / "home/conf/hive-site.xml").write_text("mine")
        self.run_program(BINARY, "link", "home")
        self.assertEqual((self.folder / "home/conf/hive-site.xml").read_text(), "mine")

        (self.folder / "real/bin").mkdir(parents=True)
        (self.folder / "real/bin/sqoop").write_text("real")
        self.assertIn("real/bin/sqoop is in the way", self.run_program(BINARY, "link", "real", status=1).stderr)
        self.assertEqual([path.name for path in (self.folder / "real").rglob("*")], ["bin", "sqoop"])
        self.assertIn("cannot make a home", self.run_program(BINARY, "link", "real/bin/sqoop", status=1).stderr)

    def test_demo_keeps_to_itself(self):
        (self.folder / "hive-site.xml").write_text("not XML")
        self.environment |= {"HIVE_CONF_DIR": str(self.folder), "TMPDIR": str(self.folder)}
        days = [line.split("|") for line in self.run_program(BINARY, "demo").stdout.splitlines() if line[:4] == "2024"]
        self.assertEqual(sum(int(visits) for _, visits, _ in days), 1_000_000)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["hive-site.xml"])
        self.assertIn("exists already", self.run_program(BINARY, "demo", ".", status=1).stderr)

    def test_a_mistyped_command_is_an_error(self):
        self.assertIn("did you mean `check`?", self.run_program(BINARY, "chek", status=1).stderr)


class HelpTest(SandboxTest):
    @classmethod
    def setUpClass(cls):
        cls.pages = list(help_text.read_pages(BINARY))  # Fails if one has no examples, or leaves a row unexplained.

    def test_the_examples_use_options_that_exist(self):
        words = {page.path: {word for word, _ in page.words()} for page in self.pages}
        words[()] |= words[("hive",)]
        for example in (example for page in self.pages for example in page.examples):
            command = [word for word in shlex.split(example.split(" -- ")[0]) if word not in ("skep", "hadoop")]
            path = next(path for size in (2, 1, 0) if (path := tuple(command[:size])) in words)
            options = {word.split("=")[0] for word in command if word.startswith("-")}
            self.assertLessEqual(options - {"-p", "-R"} if path == ("fs",) else options, words[path], example)

    def test_help_takes_a_command(self):
        self.assertIn("Usage: skep flow logs", self.run_program("skep", "help", "flow", "logs").stdout)

    def test_bash_completes(self):
        (self.folder / "skep.bash").write_text(completions.for_bash(self.pages))
        script = '. ./skep.bash; COMP_WORDS=(skep "$@"); COMP_CWORD=$#; _skep; echo "${COMPREPLY[*]}"'
        for typed, offered in {
            "lin": "lineage link",
            "flow ba": "backfill",
            "flow backfill daily.zip --f": "--from --format",
            "-S --hivec": "--hiveconf",
            "fs -mk": "-mkdir",
            "check ": "",
        }.items():
            self.assertEqual(self.run_program("bash", "-c", script, "-", *typed.split(" ")).stdout, offered + "\n")
