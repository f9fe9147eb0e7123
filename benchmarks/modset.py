"""modset's power and error rates, through the code that `analyze` runs.

    python benchmarks/modset.py [power] [splits] [faults] [decoys] [yeast] [findings]

Power is on `causes`. The nulls are splits within one group of the studies of `causes`, `diseases`
and `yeast48`. The reference of co-expression was fitted on the first two, so for their nulls it is
fitted again on half the diseases, and each study is tested with the half that it is not in.
"""

import argparse
import dataclasses
import runpy
from collections import defaultdict
from functools import cache, partial
from unittest import mock

import numpy as np
import pandas as pd
from common import ROOT, print_table, suite_folder

import enrichbench
from enrichbench.datasets.suite import load_collections, read_suite_file
from enrichbench.io.matrices.low_counts import enough_counts
from enrichbench.model import ALPHA, Case, Design, GeneMap, GeneSets, GivenStatistics, Knowledge
from enrichbench.needs.inputs import Inputs
from enrichbench.registry.declare import record_of
from enrichbench.runtimes.native import run_native
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.strata import equal_strata, shuffle_within
from enrichbench_methods.per_gene.modset import modset, reference

FITTING = runpy.run_path(str(ROOT / "scripts" / "fit_coexpression.py"))
METHOD = record_of(modset)
COLLECTIONS = ("hallmark", "wikipathways", "reactome")
# One group of these is a mixture of cell types or lines, which a split may well tell apart.
MIXTURES = ("SortedBlood", "ALL_Tlineage", "GSE63577")
SMALLEST_SET, LISTED = 5, 500
# No constant of modset was chosen on the splits of this seed.
SEED = 1
# In log2 for each standard deviation of log length.
LENGTH_BIAS = 0.1


@cache
def suites(name):
    """A suite under each of its collections, without graphs."""
    path, spec = read_suite_file(name)
    spec = spec.model_copy(update={"networks": {}, "topology": None})
    return {each.collection: each for each in load_collections(path, spec)}


class Collections:
    """Several collections, tested in one call and adjusted apart."""

    def __init__(self, by_name):
        members = {
            f"{name} {gene_set}": genes
            for name, suite in by_name.items()
            for gene_set, genes in suite.knowledge.sets.as_dict().items()
        }
        self.knowledge, self.names = Knowledge(GeneSets.of(members)), list(by_name)
        self._index = pd.MultiIndex.from_tuples(x.split(" ", 1) for x in self.knowledge.sets.names)

    def test(self, data, gene_map):
        """The p- and q-values of the sets that are large enough, by collection and name."""
        inputs = Inputs([Case(data, gene_map, 0, 0)], self.knowledge, {})
        (outcome,) = run_native(METHOD, METHOD.implementation, [inputs]).outcomes
        if outcome.status != "ok":
            raise SystemExit(outcome.log or outcome.message)
        p = pd.Series(outcome.p, self._index)[inputs.sets.sizes[0] >= SMALLEST_SET]
        q = p.groupby(level=0).transform(lambda own: benjamini_hochberg(own.to_numpy()))
        return pd.DataFrame({"p": p, "q": q})


@cache
def human():
    return Collections({name: suites("causes")[name] for name in COLLECTIONS})


def inputs_of(data):
    """The study as an analyst might hold it. The table is limma's, with voom for counts."""
    differential = DifferentialExpression(data.matrix)
    genes = differential.genes("moderated", data.design.tested)

    def given(**columns):
        return GivenStatistics(data.id, data.genes, **columns)

    def top(scores):
        return np.argsort(np.argsort(-np.abs(scores))) < LISTED

    table = {"effect": genes.effect, "t": genes.t, "p": genes.p}
    return {
        "matrix": data.matrix,
        "table": given(**table, level=differential.level),
        "table without mean expression": given(**table),
        "ranking by t": given(t=genes.t),
        "ranking by fold change": given(t=genes.effect),
        "list by p": given(listed=top(genes.t)),
        "list by fold change": given(listed=top(genes.effect)),
    }


def power():
    targets = {
        name: suites("causes")[name].descriptions.set_index("dataset")["target"]
        for name in COLLECTIONS
    }
    targets = {name: each[each != ""] for name, each in targets.items()}
    datasets = {x.id: x for name in COLLECTIONS for x in suites("causes")[name].datasets}
    found, others, every = defaultdict(int), defaultdict(list), defaultdict(list)
    for data in datasets.values():
        own = {name: each[data.id] for name, each in targets.items() if data.id in each}
        for kind, given in inputs_of(data).items():
            called = human().test(given, GeneMap.of(data.genes))["q"] < ALPHA
            for name, target in own.items():
                found[kind, name] += called.get((name, target), False)
            if "hallmark" in own:
                unrelated = sorted(set(targets["hallmark"]) - {own["hallmark"]})
                others[kind].append(called["hallmark"].reindex(unrelated, fill_value=False).mean())
                every[kind].append(called["hallmark"].mean())
    header = [f"{name}, of {len(each)}" for name, each in targets.items()]
    rows = [
        [kind, *(found[kind, name] for name in COLLECTIONS)]
        + [f"{np.mean(shares[kind]):.0%}" for shares in (others, every)]
        for kind in every
    ]
    print_table(["input", *header, "Hallmark's other targets", "all of Hallmark"], rows)


def split(data, cases, controls, count):
    """Comparisons within one group, which are true nulls."""
    rng = np.random.default_rng([SEED, cases, controls, *data.id.encode()])
    groups = [np.flatnonzero(data.design.groups == side) for side in (False, True)]
    groups = [each for each in groups if len(each) >= cases + controls]
    if not groups or data.id.startswith(MIXTURES):
        return
    design = Design.unpaired(np.arange(cases + controls) < cases)
    for turn in range(count):
        values = data.values[:, rng.choice(groups[turn % len(groups)], cases + controls, False)]
        kept = enough_counts(values, cases) if data.scale == "counts" else slice(None)
        yield dataclasses.replace(data, genes=data.genes[kept], values=values[kept], design=design)


def with_length_bias(data):
    """The cases' long genes are raised, and their short ones lowered."""
    length = reference.Known(data.genes.astype(int)).traits.length
    values = DifferentialExpression(data.matrix).expression
    biased = values + LENGTH_BIAS * np.outer(length, data.design.groups)
    return dataclasses.replace(data, values=biased, scale="log2")


def with_noisy_cases(data):
    """The cases lie twice as far from each gene's mean."""
    values = DifferentialExpression(data.matrix).expression
    noisy = values + (values - values.mean(axis=1, keepdims=True)) * data.design.groups
    return dataclasses.replace(data, values=noisy, scale="log2")


def held_out_studies():
    """Each human study, while the co-expression in use is fitted without its disease."""
    described = FITTING["datasets"]()
    diseases = sorted({row["disease"] for _, row in described})
    for half in (diseases[::2], diseases[1::2]):
        fitted = FITTING["fit"]([x for x in described if x[1]["disease"] not in half], 7)
        with mock.patch.object(reference, "coexpression", return_value=fitted):
            yield from (data for data, row in described if row["disease"] in half)


def error_rates(title, nulls, collections, kinds=None):
    """`nulls` gives each case's name, data and gene map, or None for the genes' own ids."""
    rates, studies = defaultdict(list), defaultdict(set)
    for null, data, gene_map in nulls:
        studies[null].add(data.id)
        for kind, given in inputs_of(data).items():
            if kinds is None or kind in kinds:
                small = collections.test(given, gene_map or GeneMap.of(data.genes)) < ALPHA
                shares = small.groupby(level=0).agg({"p": "mean", "q": "any"})
                rates[null, kind].append(shares.loc[collections.names].to_numpy(float))
    rows = [
        [null, kind, f"{len(cases)} of {len(studies[null])}"]
        + [f"{rate:.1%}, {alarm:.1%}" for rate, alarm in np.mean(cases, axis=0)]
        for (null, kind), cases in sorted(rates.items(), key=lambda item: item[0][0])
    ]
    print_table([title, "input", "cases of studies", *collections.names], rows)


def splits(count):
    nulls = (
        (f"{n} against {n}", each, None)
        for data in held_out_studies()
        for n, times in ((2, count // 4), (3, count), (6, count // 4))
        for each in split(data, n, n, times)
    )
    error_rates("split", nulls, human())


def faults(count):
    nulls = (
        (name, spoil(each), None)
        for data in held_out_studies()
        for name, spoil, sizes, times in (
            ("length bias, 3 against 3", with_length_bias, (3, 3), count // 4),
            ("2 noisy against 10", with_noisy_cases, (2, 10), count // 2),
        )
        for each in split(data, *sizes, times)
    )
    error_rates("fault", nulls, human(), ("matrix", "table", "list by p"))


def decoys(count):
    """The real comparisons, with ids exchanged among genes of like expression."""

    def nulls():
        for data, _ in FITTING["datasets"]():
            strata = equal_strata(DifferentialExpression(data.matrix).level, 50)
            rng, ids = np.random.default_rng(list(data.id.encode())), GeneMap.of(data.genes)
            for _ in range(count // 6):
                yield "decoys", data, GeneMap(ids.vocabulary, shuffle_within(strata, rng))

    error_rates("null", nulls(), human())


def yeast(count):
    """A species of which the reference knows nothing."""
    (suite,) = suites("yeast48").values()
    nulls = (
        (f"{n} against {n}", each, None)
        for n in (2, 3, 6)
        for each in split(suite.datasets[0], n, n, 5 * count)
    )
    error_rates("yeast", nulls, Collections({"go-bp": suite}))


def findings(sets):
    rows = []
    for data in suites("causes")["hallmark"].datasets:
        results = enrichbench.analyze(suite_folder("causes") / data.id, sets, calibrate=0)
        rows.append([(results["q_value"] < ALPHA).sum(), results["finding"].nunique()])
    print_table(["experiments", "sets called", "findings"], [[len(rows), *np.median(rows, axis=0)]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default all")
    parser.add_argument("--splits", type=int, default=12, help="of each study at 3 against 3")
    parser.add_argument("--go", default="go-bp", help="the sets on which findings are counted")
    options = parser.parse_args()
    parts = {"power": power, "findings": lambda: findings(options.go)}
    parts |= {x.__name__: partial(x, options.splits) for x in (splits, faults, decoys, yeast)}
    for name in options.parts or parts:
        parts[name]()
