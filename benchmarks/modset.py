"""modset's error rates and power, through the code that `analyze` runs.

python benchmarks/modset.py [--splits 12]

Nulls are splits within one group of the datasets of `diseases` and `causes`. The reference of
co-expression is fitted again on half the diseases, and each dataset is tested with the half that
it is not in. Power is on `causes`, with the package's reference.
"""

import argparse
import dataclasses
import runpy
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
from common import print_table

from enrichbench.datasets.suite import load_collections, read_suite_file
from enrichbench.io.matrices.low_counts import enough_counts
from enrichbench.model import Design, GeneSets, GivenStatistics, Knowledge
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import Source
from enrichbench.protocols.decoys import Decoys
from enrichbench.protocols.labels import Observed
from enrichbench.registry.declare import record_of
from enrichbench.runtimes.native import run_native
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.stats.differential import DifferentialExpression
from enrichbench_methods.per_gene import coexpression
from enrichbench_methods.per_gene.modset import modset

FITTING = runpy.run_path(str(Path(__file__).parent.parent / "scripts" / "fit_coexpression.py"))
COLLECTIONS = ("kegg", "hallmark", "wikipathways", "reactome")
# One group of these is a mixture of cell types or lines, which a split may well tell apart.
MIXTURES = ("SortedBlood", "ALL_Tlineage", "GSE63577")
METHOD = record_of(modset)


def suites():
    found = {}
    for name in ("diseases", "causes"):
        path, spec = read_suite_file(name)
        spec = spec.model_copy(update={"networks": {}, "topology": None})
        found |= {each.collection or "kegg": each for each in load_collections(path, spec)}
    return {name: found[name] for name in COLLECTIONS}


def p_values(data, knowledge, protocol=None, count=1):
    source, protocol = Source(data, 1), protocol or Observed()
    cases = [protocol.case(source, replicate) for replicate in range(count)]
    p = run_native(METHOD, METHOD.implementation, [Inputs(cases, knowledge, {})]).p
    return np.where(np.diff(knowledge.sets.over(data.genes).indptr) >= 5, p, np.nan)


def inputs_of(data):
    genes = DifferentialExpression(data.matrix).genes("moderated", data.design.tested)
    return {
        "samples": data,
        "ranking by t": GivenStatistics(data.id, data.genes, t=genes.t),
        "ranking by fold change": GivenStatistics(data.id, data.genes, t=genes.effect),
    }


def splits(data, n, count):
    rng = np.random.default_rng([n, *data.id.encode()])
    groups = [np.flatnonzero(data.design.groups == x) for x in (False, True)]
    groups = [each for each in groups if len(each) >= 2 * n]
    for turn in range(count if groups else 0):
        values = data.values[:, rng.choice(groups[turn % len(groups)], 2 * n, replace=False)]
        kept = enough_counts(values, n) if data.scale == "counts" else slice(None)
        design = Design.unpaired(np.arange(2 * n) < n)
        yield dataclasses.replace(data, genes=data.genes[kept], values=values[kept], design=design)


def nulls(every, count):
    members = {
        f"{k} {x}": g for k, s in every.items() for x, g in s.knowledge.sets.as_dict().items()
    }
    known = Knowledge(GeneSets.of(members))
    kinds = pd.Series(known.sets.names).str.split().str[0].to_numpy()
    described, found, used = FITTING["datasets"](), defaultdict(list), defaultdict(set)
    diseases = sorted({row["disease"] for _, row in described})
    for half in (diseases[::2], diseases[1::2]):
        reference = FITTING["fit"]([x for x in described if x[1]["disease"] not in half], 7)
        coexpression.reference = lambda reference=reference: reference
        coexpression._places.cache_clear()
        for data in (data for data, row in described if row["disease"] in half):
            found["samples", "decoys"].extend(p_values(data, known, Decoys(), 3))
            used["decoys"].add(data.id)
            for n in () if data.id.startswith(MIXTURES) else (2, 3, 5, 10):
                for split in splits(data, n, count // 3 if n == 2 else count):
                    used[n].add(data.id)
                    for kind, given in inputs_of(split).items():
                        found[kind, n].extend(p_values(given, known))
    rows = []
    for (kind, null), cases in sorted(
        found.items(), key=lambda x: (x[0][0], str(x[0][1]).zfill(2))
    ):
        parts = [np.array(cases)[:, kinds == name] for name in COLLECTIONS]
        rates = (np.mean(p[~np.isnan(p)] < 0.05) for p in parts)
        alarms = (np.mean(np.any(benjamini_hochberg(p) < 0.05, axis=1)) for p in parts)
        cells = [f"{rate:.1%}, {alarm:.1%}" for rate, alarm in zip(rates, alarms, strict=True)]
        rows.append([kind, str(null), f"{len(cases)} of {len(used[null])}", *cells])
    print_table(["input", "a group", "cases of datasets", *COLLECTIONS], rows)


def power(every):
    cells = defaultdict(list)
    for suite in (every[name] for name in COLLECTIONS[1:]):
        found = defaultdict(list)
        for data, target in zip(suite.datasets, suite.descriptions["target"], strict=True):
            for kind, given in inputs_of(data).items() if target else ():
                called = benjamini_hochberg(p_values(given, suite.knowledge)[0]) < 0.05
                found[kind].append((called[suite.knowledge.sets.names == target][0], called.mean()))
        for kind, pairs in found.items():
            hits, called = np.array(pairs).T
            cells[kind].append(f"{hits.mean():.0%} of {len(hits)} ({called.mean():.0%})")
    print_table(
        ["cause found (sets called)", *COLLECTIONS[1:]], [[k, *x] for k, x in cells.items()]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--splits", type=int, default=12, help="for each dataset and size")
    loaded = suites()
    power(loaded)
    nulls(loaded, parser.parse_args().splits)
