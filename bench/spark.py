"""Times the workloads on HDFS: natively, through Skep on a Spark cluster, and as Spark runs their scripts itself."""

import argparse
import getpass
import os
import statistics
import tempfile
from pathlib import Path

from bench import HIVE, SCRIPTS, race
from bench.generator import WORKLOADS
from bench.process import BenchError, Run, measure
from bench.source import Source
from bench.workload_race import input_folder
from scripts import peers
from scripts.peers.spark_engine import SparkEngine, cluster, on_hdfs, spark_engine

ENGINES = ["native", "on spark", "spark alone"]
WARM_UP_SCALE = 0.02
# Otherwise the end of one session closes the HDFS client that Spark's own INSERTs go on using.
NO_SHARED_CLIENT = "spark.hadoop.fs.hdfs.impl.disable.cache=true"
LIKE_HIVE = ["ansi.enabled=false", "storeAssignmentPolicy=LEGACY", "legacy.createHiveTableByDefault=true"]


def script_on_hdfs(workload: str) -> str:
    """For files in the folder /WORKLOAD of the default file system."""
    return (SCRIPTS / workload / "hive.sql").read_text(encoding="utf-8").replace("file://${data}", f"/{workload}")


class Warehouse:
    def __init__(self, scratch: Path, hdfs: peers.Server, spark: SparkEngine) -> None:
        self.scratch, self.spark, self.root = scratch, spark, on_hdfs(hdfs)["fs.defaultFS"]
        settings = on_hdfs(hdfs) | {"skep.spark.url": spark.url, "fs.trash.interval": "0"}
        properties = "".join(f"<property><name>{k}</name><value>{v}</value></property>" for k, v in settings.items())
        (scratch / "skep/conf").mkdir(parents=True)
        (scratch / "skep/conf/hive-site.xml").write_text(f"<configuration>{properties}</configuration>")

    def hive(self, script: str, *options: str) -> Run:
        return measure([HIVE, *options, "-e", script], self.scratch)

    def load(self, workload: str, scale: float) -> None:
        data = input_folder(workload, Source(seed=1, scale=scale, messy=False))
        self.hive(f"dfs -rm -r -f -skipTrash /{workload}; dfs -put {data} /{workload}")

    def run(self, engine: str, workload: str) -> Run:
        self.hive("DROP DATABASE IF EXISTS d CASCADE; CREATE DATABASE d")
        script = "USE d;\n" + script_on_hdfs(workload).replace("location '/", f"location '{self.root}/")
        if engine == "spark alone":
            url = f"{self.spark.url}?{';'.join(f'spark.sql.{setting}' for setting in LIKE_HIVE)}"
            options = ["-n", getpass.getuser(), "--silent=true", "--showHeader=false", "--outputformat=tsv2"]
            return measure([HIVE.with_name("beeline"), "-u", url, *options, "-e", script], self.scratch)
        run = self.hive(script, "--hiveconf", f"skep.engine={'native' if engine == 'native' else 'spark'}")
        if "Running natively" in run.errors:
            raise BenchError(f"{workload} did not all run on Spark:\n{run.errors}")
        return run


def time_workload(warehouse: Warehouse, workload: str, arguments: argparse.Namespace) -> list[float]:
    warehouse.load(workload, WARM_UP_SCALE)  # Java compiles Spark's code as it runs.
    for engine in ENGINES:
        warehouse.run(engine, workload)
    warehouse.load(workload, arguments.scale)
    runs: dict[str, list[Run]] = {engine: [] for engine in ENGINES}
    for engine in ENGINES * arguments.runs:
        runs[engine].append(warehouse.run(engine, workload))
        # Spark answers `set` with a row.
        rows = [row for row in runs[engine][-1].rows if not row.startswith("hive.")]
        race.check_rows(engine, rows, "native", runs["native"][0].rows)
    return [statistics.median(run.seconds for run in runs[engine]) for engine in ENGINES]


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./dev bench spark", description=__doc__)
    parser.add_argument("workloads", nargs="*", choices=WORKLOADS, metavar="WORKLOAD", help="any of %(choices)s")
    parser.add_argument("--scale", type=float, default=1, help="1, the default, is about 500 MB a workload")
    parser.add_argument("--runs", type=int, default=1, help="how many runs each median is of (default: 1)")
    arguments = parser.parse_intermixed_args(words)
    with (
        tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch,
        peers.running("hdfs") as hdfs,
        cluster() as (options, _),
        spark_engine(*options, "--conf", NO_SHARED_CLIENT) as spark,
    ):
        warehouse = Warehouse(Path(scratch), hdfs, spark)
        with spark.serving({"SKEP_HOME": f"{scratch}/skep", "PATH": os.environ["PATH"]}):
            race.print_row("workload", [*ENGINES, "speed-up"])
            for workload in arguments.workloads or WORKLOADS:
                native, *others = seconds = time_workload(warehouse, workload, arguments)
                race.print_row(workload, [*(f"{each:.2f} s" for each in seconds), f"{min(others) / native:.1f}x"])
