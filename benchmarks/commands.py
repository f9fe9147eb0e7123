"""Whole commands, as a user meets them."""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import psutil
from common import ROOT, SHARED, print_table

RELEASED = "e5de4eb"
# Arrays and counts, paired and not.
DATASETS = "GSE1297", "GSE3585", "TCGA_BLCA"
PROTOCOLS = "observed,gene-labels,sample-labels,spike-in"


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


def _run_rows(folder):
    """The first release's default methods and protocols, then and now."""
    tree = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
    (old := folder / "old").mkdir()
    subprocess.run(["tar", "-x"], cwd=old, input=tree, check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target"]
    subprocess.run([*pip, old / "installed", old], check=True)
    then = {"PYTHONPATH": str(old / "installed")}

    def run(name, replicates, jobs, *options, **variables):
        command = [sys.executable, "-m", "enrichbench", "run", "suite.yaml", "--out", name]
        command += ["--replicates", str(replicates), "--jobs", str(jobs), *options]
        seconds, peak = timed(command, folder, f"cache-{name}", **variables)
        return name, jobs, f"{seconds:.0f}", f"{peak:.1f}"

    # A first run of each compiles its kernels.
    write_suite(folder, DATASETS[1:2])
    run("compiled-then", 1, 2, "--permutations", "100", **then)
    labels = pd.read_csv(folder / "compiled-then/leaderboard.tsv", sep="\t")["method"]
    same = "--methods", ",".join(labels), "--protocols", PROTOCOLS, "--no-filter-counts"
    run("compiled-now", 1, 2, "--permutations", "100", *same)
    write_suite(folder, DATASETS)
    yield run("0.1.0", 6, 2, **then)
    yield run("now", 6, 2, *same)
    yield run("now-alone", 6, 1, *same)


def whole_runs():
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Version", "Workers", "Seconds", "Peak GB"], _run_rows(Path(folder)))
