"""`hadoop fs`, with the output and exit codes of Hadoop 3.1."""

from tests.sandbox import SandboxTest


class FsShellTest(SandboxTest):
    def setUp(self):
        super().setUp()
        (self.folder / "in/sub").mkdir(parents=True)
        (self.folder / "in/a.txt").write_text("1,a\n2,b\n")
        (self.folder / "in/sub/b.txt").write_text("3,c\n")
        self.fs("-put", "in", "/")

    def fs(self, *arguments, stdin=""):
        return self.run_program("hadoop", "fs", *arguments, stdin=stdin).stdout

    def failure(self, *arguments, status=1):
        return self.run_program("hadoop", "fs", *arguments, status=status).stderr.partition("\n")[0]

    def test_the_store_starts_with_tmp_and_home(self):
        self.assertEqual(self.fs("-ls", "-C", "/"), "/home\n/in\n/tmp\n")

    def test_getmerge_leaves_out_checksums_and_writes_through_a_link(self):
        (self.folder / "in/.a.txt.crc").write_text("crc")
        (self.folder / "real").write_text("old")
        (self.folder / "link").symlink_to("real")
        self.fs("-getmerge", f"file://{self.folder}/in", "link")
        self.assertEqual((self.folder / "real").read_text(), "1,a\n2,b\n")

    def test_a_destination_may_be_a_pattern_and_a_source_a_pipe(self):
        self.fs("-mv", "/in/a.txt", "/in/s*")
        self.run_program("bash", "-c", "hadoop fs -put <(echo 4,d) /in/sub/c.txt")
        self.assertEqual(self.fs("-cat", "/in/sub/*"), "1,a\n2,b\n3,c\n4,d\n")

    def test_ls_has_hadoops_columns(self):
        self.fs("-chmod", "-R", "u=rwX,go=rX", "/in")
        when = r"\d{4}-\d\d-\d\d \d\d:\d\d"
        self.assertRegex(
            self.fs("-ls", "/in"),
            rf"^Found 2 items\n-rw-r--r--   1 \S+ \S+ {{10}}8 {when} /in/a.txt\n"
            rf"drwxr-xr-x   - \S+ \S+ {{10}}0 {when} /in/sub\n$",
        )

    def test_paths_are_shown_as_they_were_typed(self):
        self.fs("-mkdir", "-p", "mine/x")
        self.assertEqual(self.fs("-ls", "-R", "-C"), "mine\nmine/x\n")
        self.assertEqual(self.fs("-ls", "-C", "hdfs:///in/*.txt"), "hdfs:///in/a.txt\n")
        aliased = self.fs("-D", "skep.fs.aliases=name", "-ls", "-C", "hdfs://name:8020/in/s*")
        self.assertEqual(aliased, "hdfs://name:8020/in/sub/b.txt\n")

    def test_sizes(self):
        self.fs("-put", "-", "/big", stdin="x" * 1536)
        self.assertEqual(self.fs("-du", "/in"), "8  8  /in/a.txt\n4  4  /in/sub\n")
        self.assertEqual(self.fs("-du", "-s", "-h", "/big", "/in"), "1.5 K  1.5 K  /big\n12     12     /in\n")
        self.assertEqual(self.fs("-count", "/in"), "           2            2                 12 /in\n")
        self.assertEqual(self.fs("-stat", "%n:%b:%F", "/big"), "big:1536:regular file\n")
        self.assertEqual(len(self.fs("-tail", "/big")), 1024)

    def test_test(self):
        for flag, path, status in [
            ("-e", "/in/*.txt", 0),
            ("-e", "/none", 1),
            ("-d", "/in", 0),
            ("-d", "/in/a.txt", 1),
            ("-f", "/in", 1),
            ("-s", "/in/a.txt", 0),
            ("-z", "/in/a.txt", 1),
        ]:
            self.assertEqual(self.failure("-test", flag, path, status=status), "")

    def test_copies_and_moves(self):
        self.fs("-cp", "/in", "/copy")
        self.fs("-mv", "/copy/sub/*", "/copy")
        self.fs("-appendToFile", "-", "/copy/b.txt", stdin="4,d\n")
        self.fs("-put", "-f", "-", "/copy/a.txt", stdin="new\n")
        self.fs("-getmerge", "/copy", "merged")
        self.fs("-moveFromLocal", "merged", "/tmp")
        self.assertFalse((self.folder / "merged").exists())
        self.fs("-get", "/tmp/merged")
        self.assertEqual((self.folder / "merged").read_text(), "new\n3,c\n4,d\n")
        self.assertEqual(self.fs("-ls", "-R", "-C", "/copy"), "/copy/a.txt\n/copy/b.txt\n/copy/sub\n")

    def test_a_failed_move_keeps_its_source(self):
        self.failure("-moveFromLocal", "in", "/")
        self.assertEqual((self.folder / "in/a.txt").read_text(), "1,a\n2,b\n")

    def test_rm_goes_on_after_a_failure_and_never_follows_a_link(self):
        (self.skep_home / "store/in/link").symlink_to(self.folder / "in")
        self.assertEqual(
            self.run_program("hadoop", "fs", "-rm", "-r", "/none", "/in", status=1).stdout, "Deleted /in\n"
        )
        self.assertEqual(self.fs("-rm", "-f", "/in"), "")
        self.assertTrue((self.folder / "in/a.txt").exists())

    def test_failures(self):
        for command, message in {
            "-ls /no*": "ls: `/no*': No such file or directory",
            "-mkdir /in": "mkdir: `/in': File exists",
            "-mkdir /x/y": "mkdir: `/x/y': No such file or directory",
            "-rm /in": "rm: `/in': Is a directory",
            "-rm -r /in/..": "rm: `/': Cannot delete the root directory",
            "-rmdir /in": "rmdir: `/in': Directory is not empty",
            "-cat /in": "cat: `/in': Is a directory",
            "-put in/a.txt /in": "put: `/in/a.txt': File exists",
            "-put in/a.txt /none/": "put: `/none/': No such file or directory",
            "-cp /in /in/sub": "cp: `/in' to `/in/sub/in': is a subdirectory of itself",
            "-touchz /in/a.txt": "touchz: `/in/a.txt': Not a zero-length file",
        }.items():
            self.assertEqual(self.failure(*command.split()), message)

    def test_misuse(self):
        for command, message in {
            "-foo": "-foo: Unknown command",
            "-ls -z /": "-ls: Illegal option -z",
            "-mkdir": "-mkdir: Not enough arguments: expected 1 but got 0",
            "-test /in": "-test: No test flag given",
            "-chmod zz /in": "-chmod: mode 'zz' does not match the expected pattern.",
        }.items():
            self.assertEqual(self.failure(*command.split(), status=255), message)
