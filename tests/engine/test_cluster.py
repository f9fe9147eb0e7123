import contextlib
import json
import os
import subprocess
import sys
import time

import distributed
import psutil
import pytest

import enrichbench
from enrichbench.engine import cluster
from helpers.runs import Counter, assert_identical, run

pytestmark = pytest.mark.usefixtures("no_report", "cold_cache")


@pytest.fixture
def dask_cluster(tmp_path, cold_cache):
    """A scheduler's address and two workers, started as the manual says, on the loopback only."""
    file = tmp_path / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]

    def dask(*words):
        command = [sys.executable, "-m", "dask", *words, *shared, "--scheduler-file", file]
        return psutil.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)

    processes = [
        dask("scheduler", "--port", "0"),
        *(dask("worker", "--nthreads", "1") for _ in "ab"),
    ]
    try:
        while not (file.exists() and file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            kill_tree(process)


def kill_tree(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        for each in [process, *process.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                each.kill()
    process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_pvalues(
    tmp_path, dask_cluster, expected_pvalues
):
    address, workers = dask_cluster

    class Killer(Counter):
        tasks = 0

        def finished(self, cases, what):
            self.tasks += 1
            if self.tasks == 8:
                kill_tree(workers[0])

    watcher = Killer()
    found = run(tmp_path / "out", scheduler=address, batch_size=4, watcher=watcher)
    assert watcher.tasks > 30 and not workers[0].is_running()
    assert_identical(found, expected_pvalues)


@pytest.mark.docker
def test_container_methods_run_on_a_cluster(tmp_path, dask_cluster, monkeypatch):
    options = {"protocols": "observed", "base": os.environ.get("ENRICHBENCH_BASE_IMAGE")}
    remote = run(tmp_path / "remote", "fisher@r", scheduler=dask_cluster[0], **options)
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "other"))
    assert_identical(remote, run(tmp_path / "local", "fisher@r", **options))


def test_an_absent_scheduler_is_one_message(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with pytest.raises(enrichbench.EnrichbenchError, match="no Dask scheduler answers"):
        run(tmp_path / "out", "fisher", scheduler="tcp://127.0.0.1:1")
