"""Time and memory of reading large files, and of refusing those beyond each limit.

    python benchmarks/loading.py [CASE...]

Each file is read in a fresh process. Seconds are CPU seconds and include starting Python. The case
`pandas` instead compares the reading of large matrices with `pandas.read_csv`, in one process.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench import read_matrix

GB = 10**9
READ = """
import json, sys
from enrichbench.io.samples.options import DesignOptions
from enrichbench.workflows.analysis.reading import load_input
from enrichbench.base.errors import EnrichbenchError
try:
    read = load_input(options=DesignOptions(), **json.loads(sys.argv[1]))
    (contrast,), (known,) = read.contrasts, read.knowledge.values()
    links = sum(len(network.links) for network in known.networks.values())
    print(f"read {contrast.dataset.values.shape}, {len(known.sets)} sets, {links} links")
except EnrichbenchError as error:
    print("refused:", error)
"""


def write_counts(folder, genes=20_000, samples=4, logged=False):
    """Rows are windows on one long random row, which is quick to write and no quicker to read."""
    rng = np.random.default_rng(1)
    counts = rng.poisson(rng.lognormal(4, 2, genes + samples))
    counts = (np.log2(counts + 0.5).round(4) if logged else counts).astype(str).tolist()
    names = [f"s{i}" for i in range(samples)]
    with (folder / "counts.tsv").open("w") as file:
        print("gene", *names, sep="\t", file=file)
        file.writelines(f"g{i}\t" + "\t".join(counts[i : i + samples]) + "\n" for i in range(genes))
    groups = (f"{name}\t{'case' if i % 2 else 'control'}\n" for i, name in enumerate(names))
    (folder / "samples.tsv").write_text("sample\tgroup\n" + "".join(groups))
    return {"data": "counts.tsv", "samples": "samples.tsv"}


def write_sets(folder, sets=10):
    rng = np.random.default_rng(2)
    with (folder / "sets.gmt").open("w") as file:
        for i in range(sets):
            genes = "\tg".join(map(str, rng.integers(20_000, size=100).tolist()))
            file.write(f"set{i}\t\tg{genes}\n")
    return {"sets": "sets.gmt"}


def write_links(folder, links):
    rng, step = np.random.default_rng(3), 10_000
    ends = np.array([f" g{i} {150 + i % 850}\n" for i in range(20_000)], dtype=object)
    with (folder / "links.txt").open("w") as file:
        file.write("protein1 protein2 combined_score\n")
        for i in range(links // step):
            file.write(f"g{i}" + f"g{i}".join(rng.choice(ends, step, replace=False)))
    return {"network": "links.txt", "min_score": 150}


def write_bomb(folder, line, role="data", name="bomb.gz"):
    """20 GB of one repeated line, in gzip members of 10 MB."""
    (folder / name).write_bytes(gzip.compress(line * (10**7 // len(line))) * 2000)
    return {role: name}


def write_many_sets(folder):
    (folder / "many.gmt").write_text("".join(f"s{n}\t\tg1\n" for n in range(1_000_001)))
    return {"sets": "many.gmt"}


def write_ragged(folder):
    """A small file whose one long line would pad the table to 9,000 million cells."""
    (folder / "ragged.tsv").write_text("g\t1\t2\t3\t4\n" * 100_000 + "g" + "\t1" * 90_000)
    return {"data": "ragged.tsv"}


def write_workbook_bomb(folder):
    with (
        zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/sharedStrings.xml", "w") as member,
    ):
        member.writelines([b"a" * 10**7] * 20)
    return {"data": "bomb.xlsx"}


CASES = {
    "counts": partial(write_counts, genes=60_000, samples=1000),
    "limit-data": partial(write_bomb, line=b"g\t1\t2\t3\t4\n"),
    "limit-network": partial(write_bomb, line=b"a\tb\n", role="network"),
    "limit-members": partial(
        write_bomb, line=b"s" + b"\tg" * 999 + b"\n", role="sets", name="a.gmt"
    ),
    "limit-sets": write_many_sets,
    "limit-workbook": write_workbook_bomb,
    "limit-cells": write_ragged,
    "sets": partial(write_sets, sets=50_000),
    "links": partial(write_links, links=20_000_000),
    "largest-counts": partial(write_counts, genes=100_000, samples=2000),
}


def measure(name):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = write_counts(folder) | write_sets(folder) | CASES[name](folder)
        with subprocess.Popen(
            [sys.executable, "-c", READ, json.dumps(files)],
            cwd=folder,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            text=True,
        ) as reader:
            outcome = reader.stdout.read().strip() or "CRASHED"
            usage = os.wait4(reader.pid, 0)[2]
    seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / GB
    print(f"{name:15} {seconds:5.1f} s {peak:5.2f} GB  {outcome}", flush=True)


def cpu_seconds(read):
    """The CPU time in the process itself, and with the kernel's, which is mostly for new memory."""
    before = os.times()
    read()
    after = os.times()
    user = after.user - before.user
    return user, user + after.system - before.system


def compare_with_pandas():
    """The best of five readings each, taken in turns."""
    for genes, samples, logged in [
        (60_000, 1000, False),
        (20_000, 1000, True),
        (60_000, 200, False),
    ]:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / write_counts(Path(scratch), genes, samples, logged)["data"]
            readers = partial(read_matrix, path), partial(pd.read_csv, path, sep="\t", index_col=0)
            ours, theirs = np.min([list(map(cpu_seconds, readers)) for _ in range(5)], axis=0)
        matrix = f"{genes:,} by {samples:,} {'logs' if logged else 'counts'}"
        for kind, own, other in zip(("user", "all"), ours, theirs, strict=True):
            print(
                f"{matrix:24} {kind:4} {own:5.2f} s, pandas {other:5.2f} s: {own / other:.2f} times"
            )


if __name__ == "__main__":
    # A process inherits its parent's peak of memory, so the comparison comes last.
    for case in sys.argv[1:] or [*CASES, "pandas"]:
        if case == "pandas":
            compare_with_pandas()
        else:
            measure(case)
