"""What the tests share: the two cases with originals' answers, and a way to call any method."""

import dataclasses
from functools import cache, cached_property
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enrichbench.engine import execute
from enrichbench.engine.executor import InProcess
from enrichbench.engine.plan import Execution, make_runnable
from enrichbench.engine.task import Task
from enrichbench.io.import_log import ImportLog
from enrichbench.io.kgml import read_topology
from enrichbench.io.matrices import read_raw_matrix
from enrichbench.io.networks import read_network
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.sheet import read_sheet
from enrichbench.io.samples.study import benchmark_dataset
from enrichbench.io.sets import read_sets
from enrichbench.model import Dataset, Design, Knowledge, Permutations, Status
from enrichbench.model.arrays import as_ids
from enrichbench.needs.inputs import Inputs
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.labels import Observed
from enrichbench.registry.contestants import resolve
from enrichbench.registry.discovery import discover
from enrichbench.runtimes.native import run_native

ROOT = Path(__file__).parent.parent
CASE = ROOT / "tests" / "case"
SHARED = ROOT.parent / "shared"
registry = cache(discover)


def in_this_process():
    """A context in which the engine starts no workers, for fixtures that outlive one test.

    Results are still stored in the cache. A single test takes the fixture `in_process`.
    """
    return mock.patch.object(execute, "executor_for", lambda execution, watcher: InProcess())


class Reference:
    """A study with the originals' answers on it. `top` is the rule of its `-top500` lists."""

    def __init__(self, folder, plain, answers, sets, network, topology, top):
        self.folder, self.answers, self.top = folder, answers, top
        self._plain, self._sets, self._network, self._topology = plain, sets, network, topology

    def dataset(self, kind="plain"):
        return read_dataset(self._plain if kind == "plain" else self.folder / kind)

    @cached_property
    def knowledge(self):
        topology = read_topology(self._topology) if self._topology.exists() else None
        return Knowledge(read_sets(self._sets), topology, {"net": read_network(self._network)})

    def expected(self, name):
        path = next(self.answers.glob(f"{name}.tsv*"))
        return pd.read_csv(path, sep="\t", index_col=0, converters={0: str})

    def permutations(self, name):
        lines = (self.answers / "permutations" / f"{name}.txt").read_text().split()
        return np.array([list(line) for line in lines]) == "1"

    def run(self, contestant, kind="plain", **options):
        return run_one(contestant, self.dataset(kind), self.knowledge, **options)


OWN = Reference(
    CASE,
    CASE / "plain",
    CASE / "expected",
    CASE / "sets.gmt",
    CASE / "network.tsv",
    CASE / "kgml",
    "top:60",
)
REAL = Reference(
    SHARED / "reference/case",
    SHARED / "reference/case",
    SHARED / "reference/expected",
    SHARED / "reference/case/sets-unrestricted.gmt",
    SHARED / "reference/case/network.tsv.gz",
    SHARED / "data/topology/kgml-hsa.tar.gz",
    "top:500",
)
on_both_references = pytest.mark.parametrize(
    "reference",
    [pytest.param(OWN, id="own"), pytest.param(REAL, id="real", marks=pytest.mark.shared)],
)


@cache
def read_dataset(folder):
    matrix = read_raw_matrix(next(folder.glob("expression.tsv*")), ImportLog())
    sheet = read_sheet(folder / "samples.tsv", matrix, ImportLog())
    options = DesignOptions(filter_counts=False)
    dataset, _ = benchmark_dataset(folder.name, matrix, sheet, options, ImportLog())
    return dataset


def read_expression(path):
    """A matrix as its file has it, with nothing dropped, merged or sorted."""
    raw = read_raw_matrix(path, ImportLog())
    return pd.DataFrame(
        raw.values, pd.Index(raw.genes, dtype=object), pd.Index(raw.samples, dtype=object)
    )


def design_of(groups, blocks=None, covariates=None):
    blocks = np.zeros(len(groups), dtype=int) if blocks is None else np.asarray(blocks)
    return Design(np.asarray(groups, dtype=bool), blocks, covariates)


def dataset_of(values, groups, blocks=None, genes=None, scale="log2"):
    """A dataset of a genes-by-samples array; by default its genes are g0000, g0001 and so on."""
    values = np.asarray(values, dtype=float)
    return Dataset(
        "test",
        as_ids(genes if genes is not None else (f"g{i:04d}" for i in range(len(values)))),
        as_ids(f"s{i}" for i in range(len(groups))),
        values,
        scale,
        design_of(groups, blocks),
    )


def weighted(knowledge):
    """The same sets with signed weights, which follow from each gene's and set's place."""
    sets = knowledge.sets
    places = sets.membership.indices + np.repeat(np.arange(len(sets)), sets.sizes)
    weights = np.array([1, -0.5, 2, 0.25, -1.5])[places % 5]
    return dataclasses.replace(knowledge, sets=dataclasses.replace(sets, weights=weights))


def with_values(dataset, values):
    return dataclasses.replace(dataset, values=values)


def run_cases(contestant, dataset, knowledge, cases=None, seed=1, permutations=None, **execution):
    """The table of a contestant, computed in this process.

    `dataset` may be a protocol's source. `permutations` replays labellings.
    """
    execution = Execution(**execution)
    contestants = resolve([contestant], registry(), list(knowledge.networks))
    (runnable,) = make_runnable(contestants[:1], knowledge, execution, lambda text: None).values()
    source = dataset if isinstance(dataset, Source) else Source(dataset, seed)
    cases = cases or [CaseId(Observed(), 0)]
    if permutations is None:
        return Task([runnable], source, cases, execution.limits).run(runnable)
    made = [case.protocol.case(source, case.replicate) for case in cases]
    inputs = Inputs(made, runnable.knowledge, runnable.config.settings)
    inputs.permutations = Permutations(permutations)
    return run_native(runnable.config.method, runnable.runner, [inputs])


def run_one(contestant, dataset, knowledge, **options):
    """The observed case as a frame of `p_value`, `statistic` and `reason` by set."""
    (outcome,) = run_cases(contestant, dataset, knowledge, **options).outcomes
    assert outcome.status is Status.OK, f"{outcome.message}\n{outcome.log}"
    columns = {"p_value": outcome.p, "statistic": outcome.statistic, "reason": outcome.reasons}
    return pd.DataFrame(columns, pd.Index(knowledge.sets.names, dtype=str))


def assert_equal_values(ours, theirs, rtol=1e-6, atol=1e-300):
    """Series agree on all of `theirs`, missing values included."""
    assert theirs.notna().any()
    np.testing.assert_allclose(ours.loc[theirs.index], theirs, rtol=rtol, atol=atol)


def assert_within_sampling_error(ours, theirs, draws, doubled=False):
    """Two independent estimates of the same tails, each from `draws` null draws.

    On the arcsine scale a share's standard error is 1 / (2 sqrt(draws)) whatever its size. No set
    may be further out than a Bonferroni bound at 1e-4, and the typical set must be near.
    """
    ours = ours.loc[theirs.index]
    assert ours.isna().equals(theirs.isna()) and theirs.notna().any()
    angles = [np.arcsin(np.sqrt(p.dropna() / (2 if doubled else 1))) for p in (ours, theirs)]
    z = np.abs(angles[0] - angles[1]) * np.sqrt(2 * draws)
    assert z.max() < stats.norm.isf(0.5e-4 / len(z)), z.nlargest(3)
    assert z.median() < 1.5
