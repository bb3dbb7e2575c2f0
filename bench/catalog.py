"""Times statements on a table of many partitions, with its catalog in each kind of place."""

import argparse
import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import HIVE
from bench.process import BenchError, measure
from bench.race import print_row
from scripts import peers

URL = "javax.jdo.option.ConnectionURL"
SERVERS = {"mariadb": ("mysql", "root"), "postgres": ("postgresql", "postgres")}
PLACES = ["embedded", *SERVERS, "metastore"]


@contextlib.contextmanager
def catalog(place: str, scratch: Path) -> Iterator[str]:
    """Gives the setting that chooses it. The metastore is Skep's own, on another SKEP_HOME."""
    if place in SERVERS:
        scheme, user = SERVERS[place]
        with peers.running(place) as server:
            yield f"{URL}=jdbc:{scheme}://127.0.0.1:{server.port}/hive?createDatabaseIfNotExist=true&user={user}"
    elif place == "metastore":
        port = peers.free_port()
        environment = {"HOME": str(scratch), "PATH": os.environ["PATH"]}
        with peers.serving([HIVE, "--service", "metastore", "-p", str(port)], port, scratch, "Ready", environment):
            yield f"hive.metastore.uris=thrift://127.0.0.1:{port}"
    else:
        yield f"{URL}="


def statements(count: int, location: str) -> list[tuple[str, str, int]]:
    """Each with its label and the number of lines that it prints."""
    partitions = " ".join(f"partition (day={i // 100}, shop={i % 100})" for i in range(count))
    return [
        (
            "create table",
            f"create external table t (a int) partitioned by (day int, shop int) location 'file:{location}'",
            0,
        ),
        ("add all", f"alter table t add {partitions}", 0),
        ("insert into one", "insert overwrite table t partition (day=0, shop=0) values (1)", 0),
        ("select from one", "select * from t where day = 0 and shop = 0", 1),
        ("select from all", "select count(*) from t", 1),
        ("show partitions", "show partitions t", count),
        ("alter cascade", "alter table t add columns (c int) cascade", 0),
        ("restore that", "restore table t", 0),
        ("drop table", "drop table t", 0),
        ("undrop table", "undrop table t", 0),
    ]


def time_place(place: str, count: int) -> dict[str, float]:
    """The catalog is on disk. The table's folders are in memory, or making them would be most of what is timed."""
    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as location,
        tempfile.TemporaryDirectory() as folder,
        catalog(place, Path(folder)) as setting,
    ):
        script = Path(folder) / "script.hql"
        options = ["-S", "--hiveconf", setting, "--hiveconf", "datanucleus.schema.autoCreateAll=true"]
        measure([HIVE, *options, "-e", "show tables"], Path(folder))
        seconds = {}
        for label, statement, lines in statements(count, location):
            script.write_text(statement)
            runs = [measure([HIVE, *options, "-f", script], Path(folder)) for _ in range(3 if lines else 1)]
            if len(runs[0].rows) != lines:
                raise BenchError(f"{label} on {place} printed {len(runs[0].rows)} lines, not {lines}")
            seconds[label] = min(run.seconds for run in runs)
        return seconds


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./dev bench catalog", description=__doc__)
    parser.add_argument("--partitions", type=int, default=50_000)
    parser.add_argument("--places", nargs="+", choices=PLACES, default=PLACES)
    options = parser.parse_args(arguments)
    columns = [time_place(place, options.partitions) for place in options.places]
    print_row("seconds", options.places)
    for label in columns[0]:
        print_row(label, [f"{column[label]:.3f}" for column in columns])
