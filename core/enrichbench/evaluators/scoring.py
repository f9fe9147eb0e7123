"""From a folder's p-values to its tables."""

import logging

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.evaluators.declare import built_in_evaluators
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.leaderboard import leaderboard
from enrichbench.registry.discovery import Registry

log = logging.getLogger(__name__)


def score(evidence: Evidence, registry: Registry) -> dict[str, pd.DataFrame]:
    """The tables, by name, of every evaluator that applies and has something to say."""
    own = built_in_evaluators()
    if taken := sorted((own.keys() | evidence.context.keys()) & registry.evaluators.keys()):
        raise EnrichbenchError(f"a plugin's evaluator is called {taken[0]!r}, which is taken")
    tables = {"leaderboard": leaderboard(evidence)}
    tables |= {name: each(evidence) for name, each in own.items() if each.applies(evidence)}
    for name, each in registry.evaluators.items():
        try:
            if each.applies(evidence):
                tables[name] = pd.DataFrame(each(evidence))
        except Exception as error:
            log.warning("the evaluator %s failed and is left out: %r", name, error)
    return {name: table for name, table in tables.items() if not table.empty}
