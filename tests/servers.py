"""Real servers on loopback: Spark Connect, a standalone cluster, and an S3 store."""

import json
import os
import shutil
import socket
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest

from cotrans.lake.session import DEFAULTS, DELTA_EXTENSION, SessionOptions, jars, spark_home

HOST = "127.0.0.1"
BIN = spark_home() / "bin"
ENVIRONMENT = {"SPARK_LOCAL_IP": HOST, "PYSPARK_PYTHON": sys.executable}


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still waiting for {condition}"
        time.sleep(0.1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def kill_tree(process):
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


@contextmanager
def running(command, log, port=None, **variables):
    with log.open("ab") as output:
        process = psutil.Popen(
            list(map(str, command)),
            env=os.environ | ENVIRONMENT | variables,
            cwd=log.parent,
            stdout=output,
            stderr=output,
        )
    try:
        wait_until(lambda: not port or is_listening(port) or process.poll() is not None)
        assert not port or process.poll() is None, log.read_text()[-2000:]
        yield process
    finally:
        kill_tree(process)


def homeless(folder):
    """The variables of a machine that has nothing in its home folder."""
    home = folder / "home"
    home.mkdir(parents=True)
    return {"HOME": str(home), "XDG_CACHE_HOME": str(home), "COTRANS_CACHE": str(home)}


@contextmanager
def connect_server(folder):
    port = free_port()
    properties = {
        "spark.sql.extensions": DELTA_EXTENSION,
        "spark.sql.catalog.spark_catalog": DEFAULTS["spark.sql.catalog.spark_catalog"],
        "spark.databricks.delta.snapshotPartitions": 1,
        "spark.sql.shuffle.partitions": 2,
        "spark.sql.warehouse.dir": folder / "warehouse",
        "spark.connect.grpc.binding.address": HOST,
        "spark.connect.grpc.binding.port": port,
        "spark.ui.enabled": "false",
    }
    command = [
        BIN / "spark-submit",
        "--master",
        "local[2]",
        "--jars",
        ",".join(jars({}, SessionOptions())),
    ]
    command += [word for key, value in properties.items() for word in ("--conf", f"{key}={value}")]
    command += ["--class", "org.apache.spark.sql.connect.service.SparkConnectServer"]
    with running(command, folder / "connect.log", port, **homeless(folder)):
        yield f"sc://{HOST}:{port}"


@contextmanager
def standalone_cluster(folder):
    """Yield the master's URL and the processes of two workers."""
    port, deploy = free_port(), "org.apache.spark.deploy"
    url, local = f"spark://{HOST}:{port}", ["--host", HOST, "--webui-port", 0]
    master = [BIN / "spark-class", f"{deploy}.master.Master", *local, "--port", port]
    worker = [BIN / "spark-class", f"{deploy}.worker.Worker", *local, "-c", 1, "-m", "2g"]
    no_rest = {"SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false"}
    with ExitStack() as stack:
        stack.enter_context(running(master, folder / "master.log", port, **no_rest))
        workers = [
            stack.enter_context(running([*worker, "-d", own, url], own / "log", **variables))
            for own in (folder / "first", folder / "second")
            for variables in [homeless(own)]
        ]
        yield url, workers


class ObjectStore:
    """SeaweedFS, from conda-forge. It keeps its data and its ports over a restart."""

    def __init__(self, folder):
        self.folder = folder
        self.weed = shutil.which("weed") or pytest.skip("needs SeaweedFS's weed on the PATH")
        servers = ("master", "volume", "filer", "s3")
        self.ports = {
            f"{name}.port{kind}": free_port() for name in servers for kind in ("", ".grpc")
        }
        self.variables = {
            "AWS_ENDPOINT_URL": f"http://{HOST}:{self.ports['s3.port']}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test-secret",
            "AWS_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        keys = [{"accessKey": "test", "secretKey": "test-secret"}]
        users = [
            {"name": "test", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
        ]
        (folder / "users.json").write_text(json.dumps({"identities": users}))

    def running(self):
        command = [self.weed, "server", f"-dir={self.folder}", f"-ip={HOST}", f"-ip.bind={HOST}"]
        command += ["-s3", f"-s3.config={self.folder / 'users.json'}", "-volume.max=100"]
        command += ["-master.volumeSizeLimitMB=64", "-master.telemetry=false", "-s3.port.iceberg=0"]
        command += [f"-{name}={port}" for name, port in self.ports.items()]
        return running(command, self.folder / "log", self.ports["s3.port"])
