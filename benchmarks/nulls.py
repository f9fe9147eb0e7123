"""Are the nulls fair? `strata`: decoy rates by the number of strata. `few`: small groups.

Usage: python benchmarks/nulls.py strata|few SUITE [--methods A,B] [--datasets N] [--draws N]
"""

import argparse
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pandas as pd

from enrichbench.datasets.suite import Suite, load_suite
from enrichbench.engine.execute import Engine
from enrichbench.engine.plan import Execution
from enrichbench.engine.progress import Watcher
from enrichbench.model import ALPHA, Case
from enrichbench.protocols.base import CaseId, Cases, Source
from enrichbench.protocols.decoys import Decoys
from enrichbench.protocols.labels import GeneLabels
from enrichbench.protocols.subsample import Step, Subsample
from enrichbench.registry.contestants import resolve
from enrichbench.registry.discovery import discover
from enrichbench.stats.resampling import draw_false_labelling, draw_labellings

STRATA = (5, 10, 20, 50, 100, 200)


@dataclass(frozen=True, eq=False)
class Relabelled(Subsample):
    """A small experiment with a real difference, under shuffled sample labels."""

    real_too: bool = False

    def make(self, source: Source, replicate: int, seed: int) -> Case:
        case = super().make(source, replicate, seed)
        any_labels = draw_labellings(case.design, 1, seed)[0]
        labels = any_labels if self.real_too else draw_false_labelling(case.design, seed)
        return replace(case, relabelling=labels)


def by_strata(draws: int) -> dict[str, list[CaseId]]:
    nulls = {"any genes": GeneLabels()} | {str(count): Decoys(count) for count in STRATA}
    return {name: [CaseId(null, i) for i in range(draws)] for name, null in nulls.items()}


def by_group_size(draws: int) -> dict[str, list[CaseId]]:
    nulls = {}
    for n in (2, 3, 5):
        nulls[f"{n}: one group split"] = Subsample((Step(n, "split"),))
        nulls[f"{n}: any labels"] = Relabelled((Step(n, "first"),), real_too=True)
        nulls[f"{n}: false labels"] = Relabelled((Step(n, "first"),))
    return {name: [CaseId(null, 1 + i) for i in range(draws)] for name, null in nulls.items()}


def rates(suite: Suite, methods: str, nulls: dict[str, list[CaseId]]) -> pd.DataFrame:
    """Nulls by methods: the share of p < 0.05, as a mean over datasets."""
    networks = list(suite.knowledge.networks)[:1]
    contestants = resolve(methods, discover(), networks, {"permutations": 200})
    cases: Cases = {Source(data, 1): [*chain(*nulls.values())] for data in suite.datasets}
    with Engine(Execution(), Watcher()) as engine:
        results = engine.run(contestants, cases, suite.knowledge)
    table = {}
    for each in contestants:
        p = np.array([results.table(each, source).p for source in cases])
        parts = np.split(p, len(nulls), axis=1)
        table[each.label] = [np.sum(x < ALPHA) / np.sum(~np.isnan(x)) for x in parts]
    return pd.DataFrame(table, list(nulls))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("question", choices=("strata", "few"))
    parser.add_argument("suite")
    parser.add_argument("--methods", default="netperm,safe,fisher,camera,padog,roast")
    parser.add_argument("--datasets", type=int, help="take only this many, evenly spread")
    parser.add_argument("--draws", type=int, default=10)
    options = parser.parse_args()
    suite = load_suite(options.suite)
    datasets = Subsample().datasets(suite) if options.question == "few" else suite.datasets
    step = len(datasets) // min(options.datasets or len(datasets), len(datasets))
    suite = suite.with_datasets(datasets[::step][: options.datasets])
    nulls = (by_strata if options.question == "strata" else by_group_size)(options.draws)
    print(f"{len(suite.datasets)} datasets, {options.draws} draws")
    print(rates(suite, options.methods, nulls).round(3).to_string())


if __name__ == "__main__":
    main()
