"""Every command and its Python function, on a small input and on large ones."""

import shlex
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from commands import timed
from common import print_table, suite_folder
from loading import write_counts, write_sets

# The call's own seconds go to a file, as its output is discarded.
CALL = """
import sys, time, enrichbench
from enrichbench.cli import make_app
import typer.main
name, *words = sys.argv[1:]
given = typer.main.get_command(make_app()).commands[name].make_context(name, words).params
function = getattr(enrichbench, name.replace("-", "_"))
first, _ = given.pop("folders", ()), given.pop("details", None)
start = time.monotonic()
function(*first, **{k: v for k, v in given.items() if v not in (None, ())})
open("seconds", "w").write(str(time.monotonic() - start))
"""
QUICK_RUN = (
    "--methods fisher,camera,modset --protocols observed,sample-labels,decoys --replicates 2"
)
MATRIX = "counts.tsv --samples samples.tsv --sets sets.gmt"
RELATE = (
    "relate --sets {diseases}/kegg.gmt --network {diseases}/string.tsv.gz --ontology {ontology} "
    "--annotations {annotations} --diseases hsa05010,hsa05210,hsa05224,hsa05323"
)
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
    ("9 datasets", None, [f"run starter {QUICK_RUN} --out run"]),
    ("500 datasets", "suite", [
        f"run suite.yaml {QUICK_RUN} --out run",
        "report run",
        "publish run",
        "verify run/scorecards/modset-*.json",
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


def _rows(root, paths):
    kernels = root / "kernels"
    for number, (title, inputs, commands) in enumerate(JOBS):
        (folder := root / str(number)).mkdir()
        (folder / "kernels").symlink_to(kernels)
        kernels.mkdir(exist_ok=True)
        if inputs == "suite":
            write_suite(folder)
        elif inputs:
            write_counts(folder, *inputs[:2])
            write_sets(folder, inputs[2])
        for words in map(shlex.split, commands):
            # The function goes first, and so bears any compilation. Each has an empty cache.
            (folder / "seconds").write_text("nan")
            words = [word.format(**paths) for word in words]
            words = [str(next(folder.glob(x))) if "*" in x else x for x in words]
            if words[0] != "new-plugin":
                timed([sys.executable, "-c", CALL, *words], folder, "python")
            seconds, peak = timed([sys.executable, "-m", "enrichbench", *words], folder, "command")
            own = float((folder / "seconds").read_text())
            yield (
                f"`{words[0]}`",
                title,
                f"{seconds:.1f}",
                f"{own:.1f}".replace("nan", ""),
                f"{peak:.1f}",
            )


def report(files):
    paths = vars(files) | {"diseases": suite_folder("diseases")}
    with tempfile.TemporaryDirectory() as folder:
        header = "Command", "Input", "Seconds", "In Python", "Peak GB"
        print_table(header, _rows(Path(folder), paths))
