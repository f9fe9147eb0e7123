"""Every command, its Python function and any R function, on a small input and on large ones."""

import math
import os
import shlex
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from commands import children_cpu, timed
from common import ROOT, print_table, suite_folder
from loading import write_counts, write_sets

# The call's own CPU seconds go to a file, as its output is discarded. So do its arguments, for R.
CALL = """
import json, os, sys, enrichbench
from enrichbench.cli import make_app
import typer.main
name, *words = sys.argv[1:]
given = typer.main.get_command(make_app()).commands[name].make_context(name, words).params
function = getattr(enrichbench, name.replace("-", "_"))
first, _ = given.pop("folders", ()), given.pop("details", None)
given = {key: value for key, value in given.items() if value not in (None, ())}
cpu = lambda: sum(os.times()[:4])
start = cpu()
function(*first, **given)
open("seconds", "w").write(str(cpu() - start))
json.dump(given, open("arguments.json", "w"), default=str)
"""
R_CALL = """
library(enrichbench, lib.loc = "..")
invisible(do.call(commandArgs(TRUE), jsonlite::fromJSON("arguments.json")))
"""
R_FUNCTIONS = {"analyze", "score", "run", "leaderboard"}
QUICK_RUN = (
    "--methods fisher,camera,modset --protocols observed,sample-labels,decoys --replicates 2"
)
MATRIX = "counts.tsv --samples samples.tsv --sets sets.gmt"
RELATE = (
    "relate --sets {diseases}/kegg.gmt --network {diseases}/string.tsv.gz --ontology {ontology} "
    "--annotations {annotations} --diseases hsa05010,hsa05210,hsa05224,hsa05323"
)


def write_added(folder, size):
    """`size` times the usual: 6 samples, 3 gene lists, and 1,000 sets of which a tenth moved."""
    write_counts(folder, samples=6 * size)
    write_sets(folder, 1000 * size)
    (folder / "sets.gmt").rename(folder / "many.gmt")
    write_sets(folder, 1000)
    counts = pd.read_csv(folder / "counts.tsv", sep="\t")
    counts.to_excel(folder / "counts.xlsx", index=False)
    counts.melt("gene", var_name="sample", value_name="count").to_csv(
        folder / "long.csv", index=False
    )
    rng, genes = np.random.default_rng(4), counts["gene"]
    (folder / "genes.txt").write_text("\n".join(genes))
    lists = {f"list{i}": rng.choice(genes, 300, replace=False) for i in range(3 * size)}
    pd.DataFrame(lists).to_csv(folder / "lists.csv", index=False)
    ranking = pd.Series(rng.normal(size=len(genes)), genes, name="t")
    for line in (folder / "many.gmt").read_text().splitlines()[::10]:
        ranking[list(set(line.split("\t")[2:]))] += rng.choice([-1, 1])
    ranking.to_csv(folder / "ranking.tsv", sep="\t")


ON_SETS = "--sets sets.gmt --no-report"
# Commands on the files of `write_added`.
ADDED = [
    "analyze ranking.tsv --sets many.gmt",
    "analyze ranking.tsv --sets many.gmt --no-report --excel",
    f"analyze lists.csv --background genes.txt {ON_SETS}",
    "score counts.tsv --sets sets.gmt --out scores",
    f"analyze long.csv --samples samples.tsv {ON_SETS}",
    f"analyze counts.xlsx --samples samples.tsv {ON_SETS}",
]
ADDED_JOBS = [
    *((f"{size} times the usual", partial(write_added, size=size), ADDED) for size in (1, 10)),
    ("the published cards", None, [f"leaderboard --input {x}" for x in ("matrix", "list")]),
]
# A title, the inputs to write, and the commands that then run in turn.
JOBS = [
    ("", None, ["methods", "leaderboard", "cache", "new-plugin mine", "check fisher"]),
    ("the example", None, ["analyze example --sets hallmark"]),
    ("60,000 genes", (60_000, 12, 1000), [f"analyze {MATRIX}"]),
    ("1,000 samples", (20_000, 1000, 1000), [
        f"analyze {MATRIX}",
        f"normality {MATRIX} --max-sets 1 --draws 999",
    ]),
    ("30,000 sets", (20_000, 12, 30_000), [f"analyze {MATRIX}"]),
    *ADDED_JOBS,
    ("9 datasets", None, [f"run starter {QUICK_RUN} --out run"]),
    ("500 datasets", "suite", [
        f"run suite.yaml {QUICK_RUN} --out run",
        "report run",
        "publish run",
        "verify run/scorecards/modset-*.json --datasets d0,d1,d2",
        "evaluate p.parquet --suite suite.yaml",
    ]),
    ("200 replicates", None, ["simulate --settings A --deltas 0,0.3 --replicates 100"]),
    ("4 diseases, KEGG, STRING, GO", None, [RELATE]),
    ("one that is built", None, ["images fisher@r"]),
]  # fmt: skip


def write_suite(folder, count=500, genes=3000, sets=100):
    rng, ids = np.random.default_rng(0), [f"g{i}" for i in range(genes)]
    names = [f"set{i}" for i in range(sets)]
    lines = ("\t".join([name, "", *rng.choice(ids, 40, replace=False)]) for name in names)
    (folder / "sets.gmt").write_text("\n".join(lines))
    (folder / "suite.yaml").write_text("datasets: datasets.tsv\nsets: sets.gmt\n")
    sheet = pd.DataFrame({"sample": list("abcdefghij"), "group": ["case", "control"] * 5})
    datasets = pd.DataFrame({"id": [f"d{i}" for i in range(count)]})
    datasets["disease"] = datasets["target"] = rng.choice(names, count)
    datasets.to_csv(folder / "datasets.tsv", sep="\t", index=False)
    for name in datasets["id"]:
        (folder / name).mkdir()
        sheet.to_csv(folder / name / "samples.tsv", sep="\t", index=False)
        values = pd.DataFrame(rng.normal(8, 1, (genes, 10)).round(3), ids, sheet["sample"])
        values.to_csv(folder / name / "expression.tsv", sep="\t", index_label="gene")
    keys = [[f"m{i}" for i in range(10)], datasets["id"], names]
    table = pd.MultiIndex.from_product(keys, names=["method", "dataset", "gene_set"])
    table.to_frame(False).assign(p_value=rng.random(len(table))).to_parquet(folder / "p.parquet")


def _rows(root, paths, jobs):
    kernels = root / "kernels"
    for number, (title, inputs, commands) in enumerate(jobs):
        (folder := root / str(number)).mkdir()
        (folder / "kernels").symlink_to(kernels)
        kernels.mkdir(exist_ok=True)
        if inputs == "suite":
            write_suite(folder)
        elif callable(inputs):
            inputs(folder)
        elif inputs:
            write_counts(folder, *inputs[:2])
            write_sets(folder, inputs[2])
        for words in map(shlex.split, commands):
            # The function goes first, and so bears any compilation. Each has an empty cache.
            (folder / "seconds").write_text("nan")
            name = " ".join(words[: 3 if "--input" in words else 2])
            name += " --excel" if "--excel" in words else ""
            words = [word.format(**paths) for word in words]
            words = [str(next(folder.glob(x))) if "*" in x else x for x in words]
            if words[0] != "new-plugin":
                timed([sys.executable, "-c", CALL, *words], folder, "python")
            own = float((folder / "seconds").read_text())
            cpu, peak = _measured([sys.executable, "-m", "enrichbench", *words], folder, "command")
            in_r = math.nan
            if words[0] in R_FUNCTIONS:
                (folder / "call.R").write_text(R_CALL)
                in_r, _ = _measured(["Rscript", "call.R", words[0]], folder, "r")
            figures = ("" if math.isnan(x) else f"{x:.1f}" for x in (cpu, own, in_r, peak))
            yield f"`{name}`", title, *figures


def _measured(command, folder, cache):
    """CPU seconds and peak GB. R finds the program beside this Python."""
    before = children_cpu()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    _, peak = timed(command, folder, cache, PATH=path)
    return children_cpu() - before, peak


def report(options):
    jobs = ADDED_JOBS if options.short else JOBS
    paths = vars(options) | {"diseases": suite_folder("diseases")}
    with tempfile.TemporaryDirectory() as folder:
        install = ["R", "CMD", "INSTALL", f"--library={folder}", ROOT / "r"]
        subprocess.run(install, check=True, capture_output=True)
        header = "Command", "Input", "CPU seconds", "In Python", "From R", "Peak GB"
        print_table(header, _rows(Path(folder), paths, jobs))
