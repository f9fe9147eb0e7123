"""A run that is stopped leaves nothing running, at once or after the next run."""

import os
import signal
import subprocess
import sys
import uuid

import pytest

from enrichbench.base.files import cache_folder
from enrichbench.runtimes.command import remove_orphans
from enrichbench.runtimes.launchers import launcher_named
from runtimes.containers.shell import (
    APPTAINER,
    DOCKER,
    TINY,
    eventually,
    own_containers,
    shell_method,
    sleepers,
)
from support import CASE

pytestmark = pytest.mark.posix

PLUGIN = """
from pathlib import Path
from enrichbench.registry.records import Container, Image, Method
container = Container(Image({name!r}, Path({context!r})), ("sh", "{{adapter}}"), (Path({file!r}),))
method = Method("tiny@sh", ("de", "sets"), container)
"""


@pytest.fixture
def start(tmp_path, cold_cache):
    """Starts `enrichbench run` on a shell script, as a terminal would."""
    started = []

    def start(script, runtime):
        (folder := tmp_path / f"run{len(started)}").mkdir()
        (file,) = shell_method(folder, script).implementation.files
        source = PLUGIN.format(name=TINY.name, context=str(TINY.context), file=str(file))
        (folder / "tiny.py").write_text(source)
        command = [sys.executable, "-m", "enrichbench", "run", CASE / "suite.yaml"]
        options = ["--methods", "tiny.py", "--protocols", "observed", "--jobs", "1", "--out", "out"]
        run = subprocess.Popen(
            [*command, *options, "--runtime", runtime],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A shell's background jobs, and so their children, start with Ctrl-C ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append((run, runtime))
        return run

    yield start
    for run, runtime in started:
        kill_outright(run)
        launcher_named(runtime).remove_orphans()
    remove_orphans()


def hang(start, runtime):
    """A run whose method is asleep, and the number by which its process can be told."""
    seconds = f"900.{uuid.uuid4().int % 10**9}"
    run = start(f"sleep {seconds}", runtime)
    eventually(lambda: run.poll() is not None or sleepers(seconds))
    assert run.poll() is None, run.stderr.read()
    return run, seconds


def kill_outright(run):
    if run.poll() is None:
        os.killpg(run.pid, signal.SIGKILL)
        run.communicate()


@pytest.mark.parametrize(
    ("runtime", "stop"),
    [
        pytest.param("docker", signal.SIGINT, marks=DOCKER.marks),
        pytest.param("docker", signal.SIGTERM, marks=DOCKER.marks),
        pytest.param("apptainer", signal.SIGTERM, marks=APPTAINER.marks),
        ("local", signal.SIGINT),
    ],
)
def test_a_stopped_run_leaves_nothing(start, runtime, stop):
    run, seconds = hang(start, runtime)
    assert runtime != "docker" or own_containers()
    os.killpg(run.pid, stop)
    _, printed = run.communicate(timeout=60)
    assert run.returncode != 0 and "Traceback" not in printed
    assert runtime != "docker" or not own_containers()
    eventually(lambda: not sleepers(seconds), 10)
    assert not list(cache_folder("jobs").iterdir())


@pytest.mark.parametrize("runtime", [DOCKER, "local"])
def test_the_next_run_removes_a_killed_runs_orphans_and_spares_a_live_run(start, runtime):
    live, alive = hang(start, runtime)
    spared = own_containers() if runtime == "docker" else None
    killed, orphaned = hang(start, runtime)
    kill_outright(killed)
    # Any run on a shared engine may remove an orphaned container; a process is ours alone.
    assert runtime == "docker" or sleepers(orphaned)
    following = start("solve_all", runtime)
    _, printed = following.communicate(timeout=300)
    assert following.returncode == 0, printed
    assert not sleepers(orphaned) and sleepers(alive) and live.poll() is None
    assert len(list(cache_folder("jobs").iterdir())) == 1
    assert runtime != "docker" or own_containers() == spared
