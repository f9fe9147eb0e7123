"""Every original whose image is built and not pulled, through Docker, beside its native twin.

python benchmarks/twins.py OUT_FOLDER
"""

import sys
from pathlib import Path

import pandas as pd
from common import print_table

import enrichbench
from enrichbench.datasets.named import BUILT_IN_SUITES
from enrichbench.io.bundle import SETS
from enrichbench.registry.discovery import discover

STARTER = BUILT_IN_SUITES["starter"].parent
DATASETS = "GSE781", "Egambia", "Li2008"
PROTOCOLS = "observed,gene-labels,sample-labels,decoys"


def pairs():
    methods = discover().methods
    for name, method in sorted(methods.items()):
        image = not method.is_native and method.implementation.image
        if image and image.context and (twin := name.partition("@")[0]) in methods:
            yield twin, name


def write_suite(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "datasets.tsv").write_text("".join(["id\n", *(f"{STARTER / x}\n" for x in DATASETS)]))
    network = SETS["hallmark"].with_name("string.tsv.gz")
    (folder / "suite.yaml").write_text(
        f"datasets: datasets.tsv\nsets: hallmark\nnetworks: {{string: {network}}}\n"
    )
    return folder / "suite.yaml"


def rows(out):
    methods = list(dict.fromkeys(name for pair in pairs() for name in pair))
    options = {"protocols": PROTOCOLS, "replicates": 2, "permutations": 500}
    board = enrichbench.run(write_suite(out / "suite"), methods=methods, out=out / "run", **options)
    verdicts = board.set_index("method")["verdict"]
    for row in pd.read_csv(out / "run/tables/native_against_original.tsv", sep="\t").itertuples():
        yield (
            f"`{row.original}`",
            f"{row.spearman:.3f}",
            f"{row.same_call:.0%}",
            f"{row.max_log10_gap:.1g}",
            " / ".join(dict.fromkeys(verdicts[[row.method, row.original]])),
            f"{row.cpu_seconds * 1000:.1f}",
            f"{row.original_cpu_seconds * 1000:,.0f}",
        )


if __name__ == "__main__":
    header = "Original", "Spearman", "Same call", "Largest gap", "Verdict", "Ours, ms", "Its, ms"
    print_table(header, rows(Path(sys.argv[1])))
