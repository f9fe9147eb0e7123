"""What a trivial method costs in R, against its twin in Python. Linux only.

    python benchmarks/container_overhead.py [--suite causes] [--datasets A,B] [--replicates N]

Each is a whole `enrichbench run` on one worker, without a report. Its CPU time has every process
that it started and, under Docker, the containers and the engine, so the engine should be otherwise
idle. `own` is the part that was spent in the method's function. Exits with 1 over a ratio of 1.5.
"""

import argparse
import contextlib
import ctypes
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import psutil

from enrichbench.base.files import cache_folder

LIMIT = 1.5
PR_SET_CHILD_SUBREAPER = 36
IN_R = """
overlap <- function(de, genes, sets) {
  hits <- vapply(sets, function(s) sum(s %in% de), 0)
  phyper(hits - 1, lengths(sets), nrow(genes) - lengths(sets), length(de), lower.tail = FALSE)
}
"""
IN_PYTHON = """
from scipy.stats import hypergeom
from enrichbench import method

@method(per_case=True)
def overlap(de, genes, sets):
    listed = set(de)
    fewer = [len(listed.intersection(members)) - 1 for members in sets.values()]
    sizes = [len(members) for members in sets.values()]
    return dict(zip(sets, hypergeom.sf(fewer, len(genes), sizes, len(de))))
"""


def engine_seconds():
    """The CPU time so far of Docker's daemons, and of each container that has one of our jobs."""
    found, jobs = {}, cache_folder("jobs").parent.name + "/jobs/"
    for process in psutil.process_iter(["name"]):
        with contextlib.suppress(psutil.Error, OSError):
            if process.info["name"] in ("dockerd", "containerd"):
                found[process] = sum(process.cpu_times()[:4])
            elif process.info["name"].startswith("containerd-shim"):
                inside = process.children(recursive=True)
                if any(jobs in Path(f"/proc/{x.pid}/mountinfo").read_text() for x in inside):
                    found[process] = sum(sum(x.cpu_times()[:4]) for x in [process, *inside])
    return found


def measure(file, runtime, arguments):
    out = file.parent / "out"
    command = [sys.executable, "-m", "enrichbench", "run", *arguments, "--methods", str(file)]
    command += ["--runtime", runtime, "--jobs", "1", "--recompute", "--no-report", "--out", out]
    before, engine_before, engine = os.times(), engine_seconds(), {}
    run = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while run.poll() is None:
        if runtime == "docker":
            engine |= engine_seconds()
        time.sleep(0.1)
    if run.returncode:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    seconds += sum(spent - engine_before.get(each, 0) for each, spent in engine.items())
    cases = pd.read_csv(out / "cases.tsv", sep="\t")
    own = cases["cpu_seconds"].sum()
    return {"file": file.name, "runtime": runtime, "cases": len(cases), "own": own, "cpu": seconds}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--suite", default="causes")
    parser.add_argument("--datasets")
    parser.add_argument("--replicates")
    parser.add_argument("--runtimes", default="local,docker")
    options = parser.parse_args()
    arguments = [options.suite]
    for name in ("datasets", "replicates"):
        if value := getattr(options, name):
            arguments += [f"--{name}", value]
    # A run kills its workers. Their children then fall to this process, and so are counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as folder:
        python, r = Path(folder, "overlap.py"), Path(folder, "overlap.R")
        python.write_text(IN_PYTHON)
        r.write_text(IN_R)
        rows = [measure(python, "local", arguments)]
        rows += [measure(r, runtime, arguments) for runtime in options.runtimes.split(",")]
    table = pd.DataFrame(rows)
    table["ratio"] = table["cpu"] / table["cpu"][0]
    print(table.to_string(index=False, float_format="%.2f"))
    return int((table["ratio"] > LIMIT).any())


if __name__ == "__main__":
    sys.exit(main())
