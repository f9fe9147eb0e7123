"""Whole commands, as a user meets them."""

import contextlib
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from common import ROOT, print_table, suite_folder

RELEASED = "4796296"
METHODS = "fisher,camera,fgsea,gsea,gsa,padog,safe,roast,gsva,modset,spia,anubix,binox"
DATASETS = "GSE781,TCGA_BRCA"
# Both versions get the same number of cases, whatever their defaults are.
PRESET = "protocols: {observed: 1, gene-labels: 30, sample-labels: 30, spike-in: 12}"
PLAIN_WORK = """
import numpy
matrix = numpy.ones((300, 300))
for _ in range(3000):
    matrix @ matrix, sum(range(50_000))
"""


def environment(folder, cache):
    places = {"ENRICHBENCH_CACHE": folder / cache, "NUMBA_CACHE_DIR": folder / "kernels"}
    return os.environ | {name: str(path) for name, path in places.items()}


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(command, folder, cache, **variables):
    """Wall seconds, and the peak GB of all the command's processes together."""
    env, quiet = environment(folder, cache) | variables, subprocess.DEVNULL
    start, peak = time.monotonic(), 0
    with psutil.Popen(command, cwd=folder, env=env, stdout=quiet, stderr=quiet) as driver:
        while driver.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = [driver, *driver.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                driver.wait(0.1)
    if driver.poll():
        raise SystemExit(f"failed: {command}")
    return time.monotonic() - start, peak / 1e9


def install_released(folder):
    """Install the last release beside this version, and return the variables that select it."""
    tree = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
    (source := folder / "released").mkdir()
    subprocess.run(["tar", "-x"], cwd=source, input=tree, check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target"]
    subprocess.run([*pip, source / "installed", source], check=True)
    return {"PYTHONPATH": str(source / "installed")}


def _run_rows(folder):
    released = install_released(folder)
    (folder / "cases.yaml").write_text(PRESET)
    command = [sys.executable, "-m", "enrichbench", "run", suite_folder("diseases") / "suite.yaml"]
    command += ["--preset", "cases.yaml", "--methods", METHODS, "--datasets", DATASETS]

    def run(name, jobs, *options, **variables):
        before = children_cpu()
        line = [*command, "--out", name, "--jobs", str(jobs), *options]
        seconds, peak = timed(line, folder, f"cache-{name}", **variables)
        return children_cpu() - before, seconds, peak

    # A first, small run of each version compiles its kernels.
    little = "--replicates", "2", "--permutations", "100"
    run("compiled-then", 2, *little, **released)
    run("compiled-now", 2, *little)
    released_cpu, seconds, peak = run("then", 2, **released)
    yield "0.2.0", 2, f"{released_cpu:.0f}", f"{seconds:.0f}", f"{peak:.1f}"
    cpu, parallel_seconds, peak = run("now", 2)
    ratio = f"{cpu:.0f} ({cpu / released_cpu:.2f}x)"
    yield "now", 2, ratio, f"{parallel_seconds:.0f}", f"{peak:.1f}"
    cpu, seconds, peak = run("alone", 1)
    gain = f"{seconds:.0f} ({seconds / parallel_seconds:.2f}x)"
    yield "now", 1, f"{cpu:.0f}", gain, f"{peak:.1f}"


def _gain_of_two_cores():
    """What two independent processes gain. Virtual cores may share a real one."""

    def seconds(count):
        start = time.monotonic()
        for each in [subprocess.Popen([sys.executable, "-c", PLAIN_WORK]) for _ in range(count)]:
            each.wait()
        return time.monotonic() - start

    return statistics.median(2 * seconds(1) / seconds(2) for _ in range(3))


def whole_runs(files):
    with tempfile.TemporaryDirectory() as folder:
        header = "Version", "Workers", "CPU seconds", "Seconds", "Peak GB"
        print_table(header, _run_rows(Path(folder)))
    print(f"\nOn {DATASETS}. Two plain loops gain {_gain_of_two_cores():.2f}x here.")
