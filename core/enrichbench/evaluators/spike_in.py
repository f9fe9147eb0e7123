"""Cases whose truth is exact: the planted set is true, and the untouched sets are false."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from enrichbench.evaluators.evidence import Blocks, Evidence
from enrichbench.evaluators.thresholds import UNTESTED
from enrichbench.evaluators.tidy import kept
from enrichbench.model import ALPHA, Bools, Floats, Ints
from enrichbench.registry.records import ProtocolRecord

KEYS = ["dataset", "replicate"]


class Planted(NamedTuple):
    """A protocol's planted cases: their facts, and for each the true set and the false ones."""

    facts: pd.DataFrame
    true: Ints
    false: Bools


def planted_cases(evidence: Evidence, protocol: ProtocolRecord) -> Planted:
    """The truth of a protocol's cases, from the run's tables `planted` and `touched`."""
    nothing = pd.DataFrame(columns=[*KEYS, "gene_set"])
    planted, touched = (
        evidence.context.get(protocol.column(x), nothing) for x in ("planted", "touched")
    )
    if protocol.headline and "place" in planted:
        # Folders of 0.1.0 also hold shifts in neighbours here, which need a network to find.
        planted = kept(planted, planted["place"] == "members")
    true = evidence.sets.get_indexer(pd.Index(planted["gene_set"]))
    false = np.ones((len(planted), len(evidence.sets)), dtype=bool)
    false[np.arange(len(planted)), true] = False
    if len(touched):
        overlapping = touched.merge(planted[KEYS].assign(row=np.arange(len(planted))), on=KEYS)
        false[overlapping["row"], evidence.sets.get_indexer(pd.Index(overlapping["gene_set"]))] = (
            False
        )
    return Planted(planted, true, false)


def planted_p(
    evidence: Evidence, protocol: ProtocolRecord, method: str, blocks: Blocks | None = None
) -> tuple[Ints, Floats]:
    """The rows of the planted cases that a method got, and its p-values or other `blocks`."""
    facts = evidence.once(planted_cases, protocol).facts
    row_of = {key: row for row, key in enumerate(facts[KEYS].itertuples(index=False, name=None))}
    rows: list[int] = []
    p: list[Floats] = [np.empty((0, len(evidence.sets)))]
    for block in (blocks or evidence.blocks)(method, protocol.name):
        rows += [row_of.get((block.dataset, each), -1) for each in block.replicates.tolist()]
        p.append(block.p)
    known = np.array(rows, dtype=int) >= 0
    return np.array(rows, dtype=int)[known], np.vstack(p)[known]


class PlantedOutcomes(NamedTuple):
    """Each is methods by planted cases, and NaN where a method did not get the case."""

    p: Floats  # of the planted set
    wins: Floats  # the untouched sets that it ranks ahead of
    untouched_tested: Floats
    untouched_called: Floats


def planted_outcomes(evidence: Evidence, protocol: ProtocolRecord) -> PlantedOutcomes:
    """How each method fared with the planted set of each case, and with the untouched ones."""
    facts, true, false = evidence.once(planted_cases, protocol)
    outcomes = PlantedOutcomes(*np.full((4, len(evidence.methods), len(facts)), np.nan))
    for index, method in enumerate(evidence.methods):
        rows, p = planted_p(evidence, protocol, method)
        outcomes.p[index, rows] = np.nan_to_num(p[np.arange(len(p)), true[rows]], nan=UNTESTED)
        outcomes.untouched_tested[index, rows] = np.sum(~np.isnan(p) & false[rows], axis=1)
        outcomes.untouched_called[index, rows] = np.sum((p < ALPHA) & false[rows], axis=1)
        if evidence.contestants[index].returns == "score":
            rows, p = planted_p(evidence, protocol, method, evidence.orders)
        planted = p[np.arange(len(p)), true[rows]][:, None]
        # A comparison with an untested set is lost, so that leaving sets out never pays.
        won = (planted < p) + (planted == p) / 2
        outcomes.wins[index, rows] = np.sum(won * false[rows], axis=1)
    return outcomes
