"""Spark's Thrift Server as Skep's engine: it finds its tables through Skep's metastore."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from scripts import peers

HIVE = peers.FOLDER.parent.parent / "build/release/compat/hive"


@contextlib.contextmanager
def metastore(port: int, environment: Mapping[str, str]) -> Iterator[peers.Server]:
    with tempfile.TemporaryDirectory(prefix="skep-metastore-") as folder:
        command: list[str | Path] = [HIVE, "--service", "metastore", "-p", str(port)]
        with peers.serving(command, port, Path(folder), "Ready", {"SKEP_HOME": folder, **environment}) as server:
            yield server


@dataclass(frozen=True)
class SparkEngine:
    url: str
    metastore_port: int
    server: peers.Server

    def serving(self, environment: Mapping[str, str]) -> contextlib.AbstractContextManager[peers.Server]:
        """Lets Spark see the warehouse of the SKEP_HOME in `environment`, for the length of the block."""
        return metastore(self.metastore_port, environment)


def on_hdfs(hdfs: peers.Server) -> dict[str, str]:
    """Skep's settings for a warehouse on that HDFS."""
    return {"fs.defaultFS": f"hdfs://127.0.0.1:{hdfs.port}", "dfs.namenode.http-address": f"127.0.0.1:{hdfs.port + 1}"}


@contextlib.contextmanager
def cluster() -> Iterator[tuple[list[str], peers.Server]]:
    """A master and two workers of one core each, and the options that attach a Thrift Server to them."""
    with peers.running("spark_cluster") as master:
        options = ["--master", f"spark://127.0.0.1:{master.port}", "--executor-memory", "3g"]
        yield (
            [*options, "--conf", "spark.scheduler.minRegisteredResourcesRatio=1", "--total-executor-cores", "2"],
            master,
        )


@contextlib.contextmanager
def spark_engine(*options: str) -> Iterator[SparkEngine]:
    port = peers.free_port()
    settings = [f"hadoop.hive.metastore.uris=thrift://127.0.0.1:{port}", "log.level=WARN"]
    settings.append("hadoop.hive.metastore.client.connect.retry.delay=0")  # Each warehouse has a new metastore.
    words = [word for setting in settings for word in ["--conf", f"spark.{setting}"]]
    with contextlib.ExitStack() as stack:
        with metastore(port, {"PATH": os.environ["PATH"]}):  # Spark does not start without one.
            server = stack.enter_context(peers.running("spark", *words, *options))
        yield SparkEngine(f"jdbc:hive2://127.0.0.1:{server.port}", port, server)
