"""Time and memory of reading large files, and of refusing decompression bombs.

    python benchmarks/loading.py [CASE...]

Each file is read in a fresh process. Seconds are CPU seconds and include starting Python.
"""

import gzip
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

import numpy as np

GB = 10**9
READ = """
import json, sys
from enrichbench.workflows.analysis.question import Request
from enrichbench.workflows.analysis.reading import load_input
from enrichbench.base.errors import EnrichbenchError
try:
    read = load_input(request=Request(), **json.loads(sys.argv[1]))
    (question,), (known,) = read.questions, read.knowledge.values()
    links = sum(len(network.links) for network in known.networks.values())
    print(f"read {question.dataset.values.shape}, {len(known.sets)} sets, {links} links")
except EnrichbenchError as error:
    print("refused:", error)
"""


def write_counts(folder, genes=20_000, samples=4):
    """Rows are windows on one long random row, which is quick to write and no quicker to read."""
    rng = np.random.default_rng(1)
    counts = rng.poisson(rng.lognormal(4, 2, genes + samples)).astype(str).tolist()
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


def write_bomb(folder, line, role="data"):
    """20 GB of one repeated line, in gzip members of 10 MB."""
    (folder / "bomb.gz").write_bytes(gzip.compress(line * (10**7 // len(line))) * 2000)
    return {role: "bomb.gz"}


def write_workbook_bomb(folder):
    with (
        zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/sharedStrings.xml", "w") as member,
    ):
        member.writelines([b"a" * 10**7] * 20)
    return {"data": "bomb.xlsx"}


# How to write the file, and the cap on the reader's address space.
CASES = {
    "counts": (partial(write_counts, genes=60_000, samples=1000), None),
    "bomb-zeros": (partial(write_bomb, line=b"\0"), GB),
    "bomb-rows": (partial(write_bomb, line=b"g\t1\t2\t3\t4\n"), GB),
    "bomb-wide-rows": (partial(write_bomb, line=b"g" + b"\t1" * 50_000 + b"\n"), GB),
    "bomb-links": (partial(write_bomb, line=b"a\tb\n", role="network"), GB),
    "bomb-workbook": (write_workbook_bomb, GB),
    "sets": (partial(write_sets, sets=50_000), None),
    "links": (partial(write_links, links=20_000_000), None),
    "largest-counts": (partial(write_counts, genes=100_000, samples=2000), None),
}


def measure(name):
    write, cap = CASES[name]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        files = write_counts(folder) | write_sets(folder) | write(folder)
        with subprocess.Popen(
            [sys.executable, "-c", READ, json.dumps(files)],
            cwd=folder,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            preexec_fn=cap and partial(resource.setrlimit, resource.RLIMIT_AS, (cap, cap)),
            stdout=subprocess.PIPE,
            text=True,
        ) as reader:
            outcome = reader.stdout.read().strip() or "CRASHED"
            usage = os.wait4(reader.pid, 0)[2]
    seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / GB
    print(f"{name:15} {seconds:5.1f} s {peak:5.2f} GB  {outcome}", flush=True)


if __name__ == "__main__":
    for case in sys.argv[1:] or CASES:
        measure(case)
