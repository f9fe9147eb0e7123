"""False discoveries in null lists, under three backgrounds: the study's own, `typical`, the genome.

A null list is the top of a comparison within one group of a real study. The studies are the read
counts of ../shared's `stimuli` and `knockouts`, on which the typical background was not fitted.
The genome is every gene with an Entrez id and an Ensembl id in the package's table.
"""

import argparse
from collections import defaultdict

import numpy as np
import pandas as pd
from common import SHARED, as_a_worker, print_table

import enrichbench
from enrichbench.io import bundle
from enrichbench.io.gene_ids.species import carried_table, naming_of
from enrichbench.io.gene_ids.table import ENSEMBL, ENTREZ
from enrichbench.io.matrices.low_counts import enough_counts
from enrichbench.model import ALPHA, Design, Matrix, as_ids
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.differential import DifferentialExpression

LISTED = 500
COLLECTIONS = ["hallmark", "wikipathways", "reactome"]


def null_lists(folder, count):
    """Each list with the genes that were tested, from splits of the larger group into halves."""
    values = pd.read_csv(folder / "expression.tsv.gz", sep="\t", index_col=0)
    sheet = pd.read_csv(folder / "samples.tsv", sep="\t", dtype=str)
    group = sheet["sample"][sheet["group"] == sheet["group"].mode()[0]].to_numpy()
    half = min(len(group) // 2, 3)
    if half < 2 or (values % 1 != 0).any(axis=None):
        return
    rng = np.random.default_rng(list(folder.name.encode()))
    design = Design.unpaired(np.arange(2 * half) < half)
    for _ in range(count):
        counts = values[rng.choice(group, 2 * half, replace=False)].to_numpy(float)
        kept = enough_counts(counts, half)
        genes = as_ids(values.index[kept].astype(str))
        matrix = Matrix(counts[kept], "counts", design)
        p = DifferentialExpression(matrix).genes("moderated", design.tested).p
        yield list(genes[np.argsort(p)[:LISTED]]), list(genes)


def discoveries(listed, background, sets, species):
    """For the default method and for Fisher's test, each collection's sets with q < 0.05."""
    quiet = enrichbench.Watcher()
    results = enrichbench.analyze(
        listed, sets, background=background, organism=species, watcher=quiet
    ).dropna(subset="p_value")
    fisher = results.groupby("collection")["p_fisher"]
    q = {
        "default": results["q_value"],
        "Fisher": fisher.transform(lambda p: benjamini_hochberg(p.to_numpy())),
    }
    return {
        test: (own < ALPHA).groupby(results["collection"]).sum()[COLLECTIONS]
        for test, own in q.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=int, default=2, help="for each dataset")
    options = parser.parse_args()
    sets = [bundle.FOLDER / f"{name}.gmt.gz" for name in COLLECTIONS]
    found, datasets = defaultdict(list), defaultdict(set)
    for suite in ("stimuli", "knockouts"):
        for path in sorted((SHARED / "data" / suite).glob("*/expression.tsv.gz")):
            for listed, tested in null_lists(path.parent, options.lists):
                species = naming_of(tested).species
                genome = {*carried_table(species).as_dict(ENTREZ, ENSEMBL), *listed}
                backgrounds = {"own": tested, "typical": "typical", "genome": sorted(genome)}
                datasets[species].add(path)
                for name, background in backgrounds.items():
                    calls = discoveries(listed, background, sets, species)
                    for test, counts in calls.items():
                        found[species, test, name].append(counts)
    print("The share of lists with a discovery, and in brackets the mean number of discoveries.")
    rows = [
        [*key, f"{len(counts)} of {len(datasets[key[0]])}"]
        + [f"{np.mean(own > 0):.0%} ({own.mean():.1f})" for own in np.transpose(counts)]
        for key, counts in sorted(found.items(), key=lambda item: item[0][:2])
    ]
    print_table(["species", "test", "background", "lists of datasets", *COLLECTIONS], rows)


if __name__ == "__main__":
    as_a_worker()
    main()
