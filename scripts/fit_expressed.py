"""Fit how often each human gene is expressed, for `--background typical`.

    python scripts/fit_expressed.py

The studies are those of the suites `causes` and `diseases` that have human read counts. A gene is
expressed in a dataset if it passes the filter that `analyze` applies, and each study has one vote,
which its datasets share. No other suite is used, so that the rest can test the result.
"""

import gzip
from collections import defaultdict

import pandas as pd

from enrichbench.datasets.named import locate
from enrichbench.io.gene_ids.typical import FREQUENCIES
from enrichbench.io.matrices.low_counts import enough_counts

# These are mouse studies under the ids of human orthologues.
MOUSE_STUDIES = "Mouse"


def expressed_genes(folder):
    counts = pd.read_csv(folder / "expression.tsv.gz", sep="\t", index_col=0)
    sheet = pd.read_csv(folder / "samples.tsv", sep="\t", dtype=str)
    smallest_group = sheet["group"].value_counts().min()
    kept = enough_counts(counts[sheet["sample"]].to_numpy(float), smallest_group)
    return pd.Series(1.0, counts.index[kept])


def mean_of(votes):
    """The mean over Series in which a gene that is absent has 0."""
    return pd.concat(votes, axis=1).fillna(0).mean(axis=1)


def main():
    studies = defaultdict(list)
    for suite in ("causes", "diseases"):
        folder = locate("suite", suite).parent
        table = pd.read_csv(folder / "datasets.tsv", sep="\t")
        table = table[(table["scale"] == "counts") & ~table["id"].str.startswith(MOUSE_STUDIES)]
        for name, study in zip(table["id"], table["study"].fillna(table["id"]), strict=True):
            studies[study].append(expressed_genes(folder / name))
    shares = mean_of([mean_of(datasets) for datasets in studies.values()]).sort_index()
    percent = (100 * shares).round().astype(int).rename("percent").rename_axis("entrez")
    text = percent[percent > 0].to_csv(sep="\t", lineterminator="\n")
    FREQUENCIES.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{len(studies)} studies, {(percent > 0).sum():,} genes, {shares.sum():,.0f} a study")


if __name__ == "__main__":
    main()
