"""`analyze` against the whole script that a user of another tool would run, with GO's sets."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from commands import children_cpu, environment
from common import gene_statistics, print_table, suite_folder, timed_study

REPEATS = 5
GSEAPY = """
import sys, gseapy
genes, background = open("list.txt").read().split(), set(map(int, open("background.txt")))
found = gseapy.enrich(genes, sys.argv[1], background=background, outdir=None, no_plot=True)
found.results.to_csv("peer.tsv", sep="\\t")
"""
R_SETS = """
suppressMessages(library(limma))
lines <- strsplit(readLines(commandArgs(TRUE)[1]), "\\t")
sets <- setNames(lapply(lines, function(x) x[-(1:2)]), sapply(lines, `[`, 1))
indices <- function(genes) Filter(function(x) length(x) >= 5, ids2indices(sets, genes))
"""
CAMERA_PR = """
ranking <- read.delim("ranking.tsv")
write.table(cameraPR(ranking$t, indices(as.character(ranking$gene))), "peer.tsv", sep = "\\t")
"""
VOOM = """
suppressMessages(library(edgeR))
counts <- DGEList(as.matrix(read.delim("counts.tsv", row.names = 1)))
design <- model.matrix(~group, read.delim("samples.tsv"))
fit <- voom(calcNormFactors(counts[filterByExpr(counts, design), , keep.lib.sizes = FALSE]), design)
write.table(camera(fit, indices(rownames(fit)), design), "peer.tsv", sep = "\\t")
"""
# Our arguments, the peer's name and its script.
JOBS = {
    "a gene list": ("list.txt --background background.txt", "`gseapy.enrich`", GSEAPY),
    "a ranking": ("ranking.tsv", "`cameraPR`", R_SETS + CAMERA_PR),
    "counts, 3 against 3": ("counts.tsv --samples samples.tsv", "voom, `camera`", R_SETS + VOOM),
}


def write_inputs(folder):
    t = gene_statistics(timed_study()[0])
    t.to_csv(folder / "ranking.tsv", sep="\t")
    (folder / "list.txt").write_text("\n".join(t.abs().nlargest(500).index) + "\n")
    (folder / "background.txt").write_text("\n".join(t.index) + "\n")
    study = suite_folder("diseases") / "TCGA_BRCA"
    samples = pd.read_csv(study / "samples.tsv", sep="\t").groupby("group").head(3)
    samples[["sample", "group"]].to_csv(folder / "samples.tsv", sep="\t", index=False)
    counts = pd.read_csv(study / "expression.tsv.gz", sep="\t", index_col=0)
    counts[samples["sample"]].to_csv(folder / "counts.tsv", sep="\t")


def cpu_of(command, folder):
    """CPU seconds of a command and its children, with an empty cache and no earlier results."""
    for name in ("cache", "enrichbench-analysis"):
        shutil.rmtree(folder / name, ignore_errors=True)
    before = children_cpu()
    env = environment(folder, "cache")
    subprocess.run(command, cwd=folder, env=env, check=True, capture_output=True)
    return children_cpu() - before


def _command_rows(folder, go, repeats):
    for job, (arguments, peer, script) in JOBS.items():
        (folder / "peer").write_text(script)
        theirs = [sys.executable if script is GSEAPY else "Rscript", "peer", go]
        ours = [sys.executable, "-m", "enrichbench", "analyze", *arguments.split(), "--sets", go]
        commands = theirs, [*ours, "--no-report"], ours
        rounds = [[cpu_of(each, folder) for each in commands] for _ in range(repeats)]
        slow, *seconds = map(min, zip(*rounds, strict=True))
        yield job, peer, f"{slow:.2f}", *(f"{x:.2f} ({x / slow:.2f}x)" for x in seconds)


def report(options):
    with tempfile.TemporaryDirectory() as name:
        write_inputs(folder := Path(name))
        header = ["input", "peer", "its CPU seconds", "`analyze --no-report`", "`analyze`"]
        print_table(header, _command_rows(folder, options.go, 2 if options.short else REPEATS))
