import os
import shutil
from functools import cache

import docker
import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from enrichbench.reports import pages
from enrichbench.runtimes.resident import close_residents
from helpers import runs
from support import SHARED, in_this_process
from tiny_plugins import install  # noqa: F401

settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("quick")
# As in a worker. It also keeps parallel test processes out of one another's way.
threadpool_limits(1)
PROGRAMS = {"apptainer": "apptainer", "browser": "chromium", "r": "Rscript"}


@cache
def docker_fault():
    """Why no container test can run here, or None."""
    try:
        client = docker.from_env()
        client.ping()
    except (docker.errors.DockerException, OSError):
        return "no Docker engine answers"
    base = os.environ.get("ENRICHBENCH_BASE_IMAGE", "debian:bookworm-slim")
    try:
        if not client.images.list(base):
            client.images.pull(base)
    except (docker.errors.DockerException, OSError):
        return f"{base} cannot be pulled; .ci/base-image makes one for ENRICHBENCH_BASE_IMAGE"
    return None


def pytest_runtest_setup(item):
    """Skip where a program or the reference data is absent. Under .ci/run, that fails."""
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("this system is not POSIX")
    stop = pytest.fail if os.environ.get("ENRICHBENCH_SKIP_NOTHING") else pytest.skip
    if item.get_closest_marker("docker") and docker_fault():
        stop(docker_fault())
    for marker, program in PROGRAMS.items():
        if item.get_closest_marker(marker) and not shutil.which(program):
            stop(f"{program} is not on PATH")
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        stop("the reference data is not in ../shared")


@pytest.fixture(scope="session", autouse=True)
def _own_cache_and_no_downloads(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENRICHBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        # Not an address at all, so a download that no test has provided for fails at once.
        patch.setenv("ENRICHBENCH_MIRROR", "none://tests")
        yield


@pytest.fixture(autouse=True)
def _no_r_process_outlives_its_test():
    """A test that runs a task by itself has no executor to stop them."""
    yield
    close_residents()


@pytest.fixture
def cold_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ENRICHBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def no_report(monkeypatch):
    """Drawing takes most of a small run's time, and has tests of its own."""
    monkeypatch.setattr(pages, "write_report", lambda *arguments, **options: None)


@pytest.fixture
def in_process():
    """Starting workers would take longer than these analyses do."""
    with in_this_process():
        yield


@pytest.fixture(scope="session")
def expected_pvalues(tmp_path_factory):
    """The run on one worker, from a cache of its own."""
    folder = tmp_path_factory.mktemp("expected")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ENRICHBENCH_CACHE", str(folder / "cache"))
        return runs.run(folder / "out", jobs=1)
