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

import pandas as pd
import psutil
from common import ROOT, SHARED, print_table

RELEASED = "e5de4eb"
# The cases that version 0.1.0 made of each dataset of the human suite.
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


def write_suite(folder, names):
    data = SHARED / "data"
    table = pd.read_csv(data / "expression/datasets.tsv", sep="\t").query("id in @names")
    table.to_csv(folder / "datasets.tsv", sep="\t", index=False)
    for name in set(names) - {each.name for each in folder.iterdir()}:
        (folder / name).symlink_to(data / "expression" / name)
    networks = {name: f"{data}/networks/{name}-hsa.tsv.gz" for name in ("string", "funcoup")}
    (folder / "suite.yaml").write_text(
        f"datasets: datasets.tsv\nsets: {data}/genesets/kegg-hsa.gmt\nnetworks: {networks}\n"
        f"topology: {data}/topology/kgml-hsa.tar.gz\n"
    )


def _run_rows(folder, datasets):
    """The first release's default methods and protocols, then and now."""
    tree = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
    (old := folder / "old").mkdir()
    subprocess.run(["tar", "-x"], cwd=old, input=tree, check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target"]
    subprocess.run([*pip, old / "installed", old], check=True)
    then = {"PYTHONPATH": str(old / "installed")}
    (folder / "cases.yaml").write_text(PRESET)

    def run(name, jobs, *options, **variables):
        command = [sys.executable, "-m", "enrichbench", "run", "suite.yaml", "--out", name]
        command += ["--preset", "cases.yaml", "--jobs", str(jobs), *options]
        before = children_cpu()
        seconds, peak = timed(command, folder, f"cache-{name}", **variables)
        return children_cpu() - before, seconds, peak

    # A first run of each compiles its kernels.
    write_suite(folder, ["GSE3585"])
    little = "--replicates", "2", "--permutations", "100"
    run("compiled-then", 2, *little, **then)
    labels = pd.read_csv(folder / "compiled-then/leaderboard.tsv", sep="\t")["method"]
    same = "--methods", ",".join(labels), "--no-filter-counts"
    run("compiled-now", 2, *little, *same)
    write_suite(folder, datasets)
    cpu, seconds, peak = before = run("then", 2, **then)
    yield "0.1.0", 2, f"{cpu:.0f}", f"{seconds:.0f}", f"{peak:.1f}"
    cpu, seconds, peak = two = run("now", 2, *same)
    yield "now", 2, f"{cpu:.0f} ({cpu / before[0]:.2f}x)", f"{seconds:.0f}", f"{peak:.1f}"
    cpu, seconds, peak = run("alone", 1, *same)
    yield "now", 1, f"{cpu:.0f}", f"{seconds:.0f} ({seconds / two[1]:.2f}x)", f"{peak:.1f}"


def _gain_of_two_cores():
    """What two independent processes gain. Virtual cores may share a real one."""

    def seconds(count):
        start = time.monotonic()
        for each in [subprocess.Popen([sys.executable, "-c", PLAIN_WORK]) for _ in range(count)]:
            each.wait()
        return time.monotonic() - start

    return statistics.median(2 * seconds(1) / seconds(2) for _ in range(3))


def whole_runs(step=10):
    """On every tenth dataset of the human suite, or on all of them."""
    table = pd.read_csv(SHARED / "data/expression/datasets.tsv", sep="\t")
    datasets = list(table.loc[table["organism"] == "hsa", "id"][2 % step :: step])
    with tempfile.TemporaryDirectory() as folder:
        header = "Version", "Workers", "CPU seconds", "Seconds", "Peak GB"
        print_table(header, _run_rows(Path(folder), datasets))
    print(f"\nOn {', '.join(datasets)}. Two plain loops gain {_gain_of_two_cores():.2f}x here.")


def all_runs():
    whole_runs(1)
