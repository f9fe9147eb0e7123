"""Small simulated studies with their gene sets, network and topology; the same on every call."""

from functools import cache
from itertools import combinations
from typing import Literal, get_args

import numpy as np

from enrichbench.base.digests import derive_seed
from enrichbench.model import (
    Dataset,
    Design,
    Entry,
    GeneSets,
    Knowledge,
    Network,
    Pathway,
    Relation,
    Topology,
)
from enrichbench.model.arrays import as_ids

Kind = Literal["plain", "paired", "counts"]
Change = Literal["mean", "variance"]
KINDS: tuple[Kind, ...] = get_args(Kind)
CHANGES: tuple[Change, ...] = get_args(Change)
NETWORK = "simulated"
N_SETS = 40
GENES = as_ids(f"g{i:04d}" for i in range(1000))
UNMEASURED = [f"u{i:02d}" for i in range(40)]
UNLINKED = GENES[-20:].tolist()
ODD_SETS = {
    "unmeasured set": UNMEASURED[:20],
    "set outside the network": UNLINKED,
    "set of every gene": [*GENES, *UNMEASURED],
}
# Sets grow with their number, so these are of middling size and no blind ordering favours them.
PLANTED = ("set17", "set20", "set23")


def _random(*purpose: object) -> np.random.Generator:
    return np.random.default_rng(derive_seed("conformance", *purpose))


@cache
def members() -> dict[str, list[str]]:
    """Sets of 16 to 35 genes that overlap by chance; one gene of each is unmeasured."""
    random, linked = _random("sets"), GENES[: -len(UNLINKED)]
    return {
        f"set{i:02d}": [*random.choice(linked, 15 + i // 2, replace=False), UNMEASURED[i]]
        for i in range(N_SETS)
    }


def knowledge(odd_sets: tuple[str, ...] = ()) -> Knowledge:
    """The ordinary sets and these `ODD_SETS`, with the topology and the network."""
    sets = GeneSets.of(members() | {name: ODD_SETS[name] for name in odd_sets})
    return Knowledge(sets, _topology(), {NETWORK: _network()})


@cache
def _network() -> Network:
    """Links within sets, as in real networks, on a background of unequal degrees."""
    random = _random("network")
    nodes = as_ids([*GENES[: -len(UNLINKED)], *UNMEASURED])
    weights = random.lognormal(0, 0.7, len(nodes))
    links = random.choice(nodes, (4000, 2), p=weights / weights.sum()).tolist()
    for genes in members().values():
        links += [pair for pair in combinations(genes, 2) if random.random() < 0.25]
    return Network.of(*zip(*links, strict=True))


@cache
def _topology() -> Topology:
    """A cascade without cycles for each set, in which a fifth of the arrows inhibit."""
    random, pathways = _random("topology"), {}
    for name, genes in members().items():
        entries = tuple(Entry(str(i), (gene,)) for i, gene in enumerate(genes))
        relations = tuple(
            Relation(
                str(source),
                str(target),
                "PPrel",
                ("inhibition" if random.random() < 0.2 else "activation",),
            )
            for target in range(2, len(genes))
            for source in random.choice(target, 2, replace=False)
        )
        pathways[name] = Pathway(entries, relations)
    return Topology(pathways)


def study(
    kind: Kind = "plain",
    planted: tuple[Change, str] | None = None,
    *,
    realistic: bool = False,
    group_size: int = 10,
) -> Dataset:
    """Independent genes that ignore the groups, apart from a set `planted` with a change.

    In a `realistic` study the genes of a set are correlated, and a fifth of all genes respond.
    """
    random = _random(kind, planted, realistic, group_size)
    groups = np.arange(2 * group_size) >= group_size
    if kind == "paired":
        blocks = np.arange(len(groups)) % group_size
    else:
        blocks = np.zeros(len(groups), dtype=int)
    values = random.normal(size=(len(GENES), len(groups)))
    if realistic:
        for genes in members().values():
            values[np.isin(GENES, genes)] += 0.5 * random.normal(size=len(groups))
        values += np.outer(
            random.normal(size=len(GENES)) * (random.random(len(GENES)) < 0.2), groups
        )
    if planted:
        change, name = planted
        rows = np.isin(GENES, members()[name])
        # Larger than any chance difference, so these genes stand out even among the listed ones.
        if change == "mean":
            values[np.ix_(rows, groups)] += 3
            # The genes stay as well expressed as others, and differ only between the groups.
            values[rows] -= 1.5
        else:
            values[np.ix_(rows, groups)] *= 4
    if kind == "paired":
        values += 0.5 * random.normal(size=(len(GENES), group_size))[:, blocks]
    spread, level = random.uniform(0.4, 0.6, len(GENES)), random.normal(8, 1, len(GENES))
    values = values * spread[:, None] + level[:, None]
    if kind == "counts":
        values = random.poisson(2**values * random.uniform(0.7, 1.4, len(groups))).astype(float)
    samples = as_ids(f"s{i:02d}" for i in range(len(groups)))
    design = Design(groups, blocks)
    return Dataset(kind, GENES, samples, values, "counts" if kind == "counts" else "log2", design)
