"""From a folder's p-values to its tables."""

import logging
from collections.abc import Sequence

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.declare import built_in_evaluators
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.leaderboard import collection_scores, leaderboard, paired_differences
from enrichbench.evaluators.rewiring import graph_gain
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.standings import Standings, pooled, side_by_side
from enrichbench.evaluators.sweeps import sweeps
from enrichbench.evaluators.verdicts import verdict_checks
from enrichbench.output.collections import concat_collections
from enrichbench.registry.discovery import Registry

log = logging.getLogger(__name__)
# These tables need only the standings, so they span collections and include published methods.
SUMMARIES = {
    each.__name__: each
    for each in (
        leaderboard,
        verdict_checks,
        paired_differences,
        graph_gain,
        collection_scores,
        sweeps,
    )
}


def score(
    collections: Sequence[Evidence], registry: Registry, rivals: Sequence[Standings] = ()
) -> dict[str, pd.DataFrame]:
    """The tables, by name, of every evaluator that applies and has something to say."""
    names = {*SUMMARIES, *built_in_evaluators(), *collections[0].context}
    if taken := sorted(names & registry.evaluators.keys()):
        raise EnrichbenchError(f"a plugin's evaluator is called {taken[0]!r}, which is taken")
    scores = Scores(side_by_side([pooled([standings_of(x) for x in collections]), *rivals]))
    tables = {name: summary(scores) for name, summary in SUMMARIES.items()}
    tables |= concat_collections(
        {each.collection: _details(each, registry) for each in collections}
    )
    return {name: table for name, table in tables.items() if not table.empty}


def _details(evidence: Evidence, registry: Registry) -> dict[str, pd.DataFrame]:
    """One collection's tables. A plugin's evaluator that fails costs only its own."""
    own = built_in_evaluators()
    tables = {name: each(evidence) for name, each in own.items() if each.applies(evidence)}
    for name, each in registry.evaluators.items():
        try:
            if each.applies(evidence):
                tables[name] = pd.DataFrame(each(evidence))
        except Exception as error:
            log.warning("the evaluator %s failed and is left out: %r", name, error)
    return tables
