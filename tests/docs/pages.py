"""A base class for tests that run what a page of the manual shows."""

import re

from scripts import peers
from tests.sandbox import PROJECT, SandboxTest

# A reader waits for a server before typing on. It is stopped at the end.
IN_BACKGROUND = r"""\1 >server.log 2>&1 &
trap "kill $!; wait" EXIT
until grep -qs ^Ready server.log; do kill -0 $!; sleep 0.02; done"""


def blocks(page):
    """The language and the text of each block of commands."""
    text = (PROJECT / page).read_text(encoding="utf-8")
    return re.findall(r"^```(sh|sql)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


class PageTest(SandboxTest):
    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")

    def use_free_ports(self):
        """Moves the servers off their usual ports, and returns the replacements that this calls for."""
        port = peers.free_port()
        ports = {"hive.server2.thrift.port": 10000, "hive.metastore.port": 9083, "skep.console.port": 8081}
        site = "".join(
            f"<property><name>{key}</name><value>{port + n}</value></property>" for n, key in enumerate(ports)
        )
        self.write({"skep-home/conf/hive-site.xml": f"<configuration>{site}</configuration>"})
        return {f"localhost:{usual}": f"localhost:{port + n}" for n, usual in enumerate(ports.values())}

    def run_page(self, page, replacements=None, only="", without=None, stdin=""):
        """Runs the page's blocks in one shell, up to the first failure, and returns what they print.

        `replacements` put the test's own servers and files in place of made-up ones. A block runs if it matches the
        pattern `only`, and does not match `without`.
        """
        script = ""
        for language, text in blocks(page):
            if not re.search(only, text) or (without and re.search(without, text)):
                continue
            for old, new in (replacements or {}).items():
                text = text.replace(old, new)
            if language == "sql":
                text = f"cat >block.hql <<'END'\n{text}END\nhive -S -f block.hql\n"
            script += re.sub(r"^(.*) &( +#.*)?$", IN_BACKGROUND, text, flags=re.MULTILINE)
        self.assertTrue(script)
        return self.run_program("bash", "-eo", "pipefail", "-c", script, stdin=stdin).stdout
