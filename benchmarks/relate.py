"""The cost of `relate`, and how much of a published Disease Pathway Network it finds.

    python benchmarks/relate.py PUBLISHED.tsv --sets kegg --network string \\
        --ontology go --annotations gene2go

PUBLISHED.tsv is Buzzao's top-20 network, with columns A, B and GO_BMA; its diseases are used.
Other options go to `relate`, which runs in a fresh process and so pays for its imports and its
report. Exits with 1 if that takes over 5 minutes of CPU or 4 GB.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

from enrichbench.datasets.named import locate
from enrichbench.datasets.truth import read_scores
from enrichbench.io.sets import read_sets
from enrichbench.output.manifest import read_manifest
from enrichbench.output.tables import read_context

SECONDS, GIGABYTES, TOP = 300, 4, 20


def agreement(published: pd.DataFrame, folder: Path) -> dict[str, float]:
    tables = read_context(folder)
    ours, names = tables["related"], tables["sets"]["gene_set"]
    comparable = published[published["a"].isin(names) & published["b"].isin(names)]
    both = comparable.merge(ours)
    # With m candidates a disease, each is in a random top 20 with chance 20 / m.
    chance = (TOP / both["a"].map(ours["a"].value_counts())).clip(upper=1)
    return {
        "pairs tested": read_manifest(folder).options["pairs_tested"],
        "our links": len(ours),
        "our top-20 links": (ours["rank"] <= TOP).sum(),
        "published links": len(published),
        "published links between sets that we have": len(comparable),
        "  that pass both tests": len(both),
        "  that are in our top 20": (both["rank"] <= TOP).sum(),
        "  expected there if passing links were ranked at random": round(chance.sum()),
        "similarity, Spearman": both["score"].corr(both["similarity"], method="spearman"),
        "similarity, mean absolute difference": (both["score"] - both["similarity"]).abs().mean(),
    }


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("published", type=Path)
    parser.add_argument("--sets", required=True)
    given, passed_on = parser.parse_known_args()
    published = read_scores(given.published, ("a", "b"), ("go_bma", "similarity"))
    diseases = sorted(set(published["a"]) & set(read_sets(locate("sets", given.sets)).names))
    with tempfile.TemporaryDirectory() as folder:
        command = ["relate", "--sets", given.sets, "--diseases", ",".join(diseases), *passed_on]
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "enrichbench", *command, "--out", folder], check=True)
        wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = used.ru_utime + used.ru_stime
        peak = used.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
        cost = {"CPU seconds": cpu, "wall seconds": wall, "peak GB": peak}
        figures = cost | {"diseases": len(diseases)} | agreement(published, Path(folder))
    for name, value in figures.items():
        print(f"{name:58}{round(value, 4):>10}")
    return int(cpu > SECONDS or peak > GIGABYTES)


if __name__ == "__main__":
    sys.exit(main())
