"""Methods that are a few lines of shell, in a tiny image."""

import contextlib
import os
import time
from pathlib import Path

import psutil
import pytest

from enrichbench.base.files import cache_folder
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels
from enrichbench.registry.records import Container, Image, Method
from enrichbench.runtimes.launchers.docker_images import connect
from support import OWN, run_cases

BASE = os.environ.get("ENRICHBENCH_BASE_IMAGE")
TINY = Image("test-tiny", Path(__file__).parent / "tiny")
DOCKER = pytest.param("docker", marks=pytest.mark.docker)
APPTAINER = pytest.param("apptainer", marks=[pytest.mark.docker, pytest.mark.apptainer])
LOCAL = pytest.param("local", marks=pytest.mark.posix)
in_containers = pytest.mark.parametrize("runtime", [DOCKER, APPTAINER])
everywhere = pytest.mark.parametrize("runtime", [DOCKER, APPTAINER, LOCAL])

PRELUDE = r"""
job=$1 out=$2
cases() { tail -n +2 "$job/cases.tsv" | cut -f1; }
sets() { tail -n +2 "$job/sets.tsv" | cut -f1 | uniq; }
answer() { { printf 'gene_set\tp_value\n'; sets | sed "s/$/\t$2/"; } > "$out/pvalues-$1.tsv"; }
finish() { printf 'status\nok\n' > "$out/partial"; mv "$out/partial" "$out/status-$1.tsv"; }
solve() { answer "$1" "${2:-0.25}"; finish "$1"; }
solve_all() { for case in $(cases); do solve "$case" "$1"; done; }
"""


def shell_method(folder, script, name="tiny@sh", image=TINY):
    adapter = folder / f"{name}.sh"
    # The local launcher starts with a job of no cases, which must succeed.
    adapter.write_text(f'{PRELUDE}[ -n "$(cases)" ] || exit 0\n{script}')
    container = Container(image, ("sh", "{adapter}"), (adapter,))
    return Method(name, ("de", "sets", "seeds"), container)


def outcomes_of(method, runtime, n_cases=1, **execution):
    cases = [CaseId(GeneLabels(), replicate) for replicate in range(n_cases)]
    execution = {"runtime": runtime, "base": BASE, **execution}
    return run_cases(method, OWN.dataset(), OWN.knowledge, cases, **execution).outcomes


def own_containers():
    """Those that work in this cache. The engine may be serving others too."""
    jobs = str(cache_folder("jobs"))
    with contextlib.closing(connect()) as client:
        found = client.api.containers(all=True)
    return {
        c["Id"] for c in found if any(m.get("Source", "").startswith(jobs) for m in c["Mounts"])
    }


def sleepers(seconds):
    """Processes of `sleep SECONDS`, where the number is one that only the calling test uses."""
    processes = psutil.process_iter(["cmdline"])
    return [each for each in processes if each.info["cmdline"] == ["sleep", seconds]]


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.2)
    return value
