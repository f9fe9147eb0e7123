"""The cases that a method is checked on. A probe is the few that one check looks at."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from enrichbench.model import Case, Dataset, GeneMap
from enrichbench.protocols.base import Protocol, Source
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.registry.records import Method
from enrichbench.workflows.conformance import world

NULL_CASES = 12
# The shuffles that make each kind of null hypothesis true.
SHUFFLES: dict[str, list[Protocol]] = {
    "competitive": [GeneLabels()],
    "self-contained": [SampleLabels()],
    "hybrid": [GeneLabels(), SampleLabels()],
    "none": [],
}


@dataclass(frozen=True, eq=False)
class Probe:
    """The cases of one check, with `odd_sets` to add and `settings` to replace the method's."""

    name: str
    cases: list[Case]
    odd_sets: tuple[str, ...] = ()
    settings: Mapping[str, str] = field(default_factory=dict)


def _observed(dataset: Dataset, seed: int = 1) -> Case:
    return Observed().case(Source(dataset, seed), 0)


def _batch(kind: world.Kind) -> list[Case]:
    """The study as it is, then under other gene ids and other sample labels."""
    source = Source(world.study(kind, realistic=True), 1)
    return [each.case(source, 0) for each in (Observed(), GeneLabels(), SampleLabels())]


def first_probes() -> list[Probe]:
    """The probes that show whether a method keeps the contract, one for each kind of study."""
    return [Probe(kind, _batch(kind)) for kind in world.KINDS]


def usual_kind(method: Method) -> world.Kind:
    """The kind of study for the checks that need only one."""
    return "counts" if "counts" in method.required else "plain"


def further_probes(method: Method) -> Iterator[Probe]:
    """The probes of determinism, of finding a signal, of the error rate, and of edge cases."""
    batches = [_batch(kind) for kind in world.KINDS]
    usual = usual_kind(method)
    yield Probe("again", [case for batch in batches for case in batch])
    # Here neighbouring cases have different matrices, so the method gets each in a call of its
    # own. The order is reversed too, in case the method carries something from call to call.
    yield Probe("alone", [batch[i] for i in (2, 1, 0) for batch in batches])
    yield Probe("reordered", [_reordered(_batch(usual)[0])])
    yield Probe("reseeded", [_reseeded(_batch(usual)[0])])
    for kind in world.KINDS:
        for change in world.CHANGES:
            studies = (world.study(kind, (change, name)) for name in world.PLANTED)
            yield Probe(f"{kind} {change}", [_observed(each) for each in studies])
    for genes in ("independent", "correlated"):
        source = Source(world.study(usual, realistic=genes == "correlated"), 2)
        for shuffle in SHUFFLES[method.null]:
            cases = [shuffle.case(source, replicate) for replicate in range(NULL_CASES)]
            yield Probe(f"{shuffle.name} {genes}", cases)
    yield from _edge_probes(method)


def _edge_probes(method: Method) -> Iterator[Probe]:
    study = world.study(usual_kind(method), realistic=True)
    for name in world.ODD_SETS:
        yield Probe(name, [_observed(study)], (name,))
    values = study.values.copy()
    constant_gene = world.members()[world.PLANTED[0]][0]
    values[constant_gene == world.GENES] = 8
    yield Probe("constant gene", [_observed(dataclasses.replace(study, values=values))])
    yield Probe("2 against 2", [_observed(world.study(usual_kind(method), group_size=2))])
    if "de" in method.needs:
        yield Probe("empty list", [_observed(world.study())], settings={"list": "q:1e-99"})


def _reordered(case: Case) -> Case:
    """The same genes with the same values, in other rows."""
    order = np.random.default_rng(0).permutation(len(case.matrix.values))
    matrix = dataclasses.replace(case.matrix, values=case.matrix.values[order])
    gene_map = GeneMap(case.gene_map.vocabulary, case.gene_map.positions[order])
    return dataclasses.replace(case, data=matrix, gene_map=gene_map)


def _reseeded(case: Case) -> Case:
    """The same data under other seeds."""
    return dataclasses.replace(case, seed=case.seed ^ 1, shared_seed=case.shared_seed ^ 1)
