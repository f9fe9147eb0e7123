"""`score` beside the GSVA package and GSEApy, from a file to a file, on one core.

Each peer needs its package. `--rscript` and `--python` are the commands that run them, which may
start a container: `{folder}` in them stands for the folder of the inputs, where they must run.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from commands import children_cpu
from common import as_a_worker, print_table, suite_folder

from enrichbench.io import bundle
from enrichbench.io.gene_ids.species import symbols_of
from enrichbench.io.sets import read_sets
from enrichbench.model import as_ids
from enrichbench.stats.counts import LogCounts, normalised_library

STUDY = "TCGA_LUAD"
# Each script prints its own CPU seconds, start-up included, as a container's are not its parent's.
GSVA = """
arguments <- commandArgs(TRUE)
x <- as.matrix(read.delim("log2.tsv", row.names = 1))
lines <- strsplit(readLines("sets.gmt"), "\\t")
sets <- setNames(lapply(lines, function(line) line[-(1:2)]), sapply(lines, `[`, 1))
scores <- GSVA::gsva(x, sets, method = arguments[1], min.sz = 5, verbose = FALSE)
write.table(scores, "gsva.tsv", sep = "\\t", quote = FALSE)
cat("\\n", sum(proc.time()[1:2]), "\\n")
"""
GSEAPY = """
import sys, time, gseapy, pandas
x = pandas.read_csv("log2.tsv", sep="\\t", index_col=0)
run = getattr(gseapy, sys.argv[1])
found = run(x, "sets.gmt", outdir=None, min_size=5, max_size=10**6, threads=1, no_plot=True)
found.res2d.pivot(index="Term", columns="Name", values="ES").to_csv("gseapy.tsv", sep="\\t")
print(time.process_time())
"""
IN_GSEAPY = ("gsva", "ssgsea")


def write_inputs(folder, samples, sets):
    path = suite_folder("diseases") / STUDY / "expression.tsv.gz"
    counts = pd.read_csv(path, sep="\t", index_col=0).iloc[:, :samples]
    # GSEApy wants symbols.
    counts.index = symbols_of(as_ids(map(str, counts.index)))
    counts = counts[((counts >= 10).sum(axis=1) >= 2) & ~counts.index.duplicated()].sort_index()
    values = counts.to_numpy(float)
    logs = LogCounts.of(values, normalised_library(values)).values
    matrix = pd.DataFrame(logs, counts.index.rename("gene"), range(counts.shape[1]))
    matrix.add_prefix("s").to_csv(folder / "log2.tsv", sep="\t", float_format="%.8g")
    read = read_sets(sets)
    members = read.renamed(symbols_of(read.genes)).as_dict().values()
    lines = ("\t".join([f"set{i}", "-", *genes]) + "\n" for i, genes in enumerate(members))
    (folder / "sets.gmt").write_text("".join(lines))
    (folder / "peer.R").write_text(GSVA)
    (folder / "peer.py").write_text(GSEAPY)
    return matrix.shape


def peer_seconds(command, folder, *arguments):
    words = [word.replace("{folder}", str(folder)) for word in shlex.split(command)]
    done = subprocess.run([*words, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return float(done.stdout.split()[-1])


def our_seconds(folder, method):
    arguments = ["log2.tsv", "--sets", "sets.gmt", "--method", method, "--no-report"]
    before = children_cpu()
    command = [sys.executable, "-m", "enrichbench", "score", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return children_cpu() - before


def largest_difference(folder, method):
    ours = pd.read_csv(folder / "enrichbench-scores" / "scores.tsv", sep="\t", index_col=0)
    theirs = pd.read_csv(folder / "gsva.tsv", sep="\t").loc[ours.index]
    # PLAGE's sign is arbitrary.
    gaps = ours.abs() - theirs.abs() if method == "plage" else ours - theirs
    return gaps.abs().max(axis=None)


def rows(folder, options):
    for method in options.methods.split(","):
        # The first run may compile a kernel, which is then cached.
        ours = min(our_seconds(folder, method) for _ in range(2))
        peers = [peer_seconds(options.rscript, folder, "peer.R", method)]
        if method in IN_GSEAPY:
            peers.append(peer_seconds(options.python, folder, "peer.py", method))
        shown = [f"{seconds:.1f}" for seconds in (ours, *peers)] + [""] * (2 - len(peers))
        yield (
            method,
            *shown,
            f"{min(peers) / ours:.1f}",
            f"{largest_difference(folder, method):.0e}",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rscript", default="Rscript")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--methods", default="gsva,ssgsea,zscore,plage")
    parser.add_argument("--samples", type=int, default=100)
    parser.add_argument("--sets", type=Path, default=bundle.SETS["hallmark"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        genes, samples = write_inputs(Path(name), options.samples, options.sets)
        print(f"{genes:,} genes, {samples} samples, {options.sets.name}; CPU seconds")
        header = ["method", "`score`", "GSVA", "GSEApy", "times faster", "largest gap to GSVA"]
        print_table(header, rows(Path(name), options))


if __name__ == "__main__":
    as_a_worker()
    main()
