"""What a method's real graph adds to a shuffled one."""

import pandas as pd

from enrichbench.base.labels import parse_label
from enrichbench.evaluators.leaderboard import differences
from enrichbench.evaluators.scores import Scores
from enrichbench.registry.contestants import HOST_SETTINGS


def _twins(labels: list[str]) -> list[tuple[int, int]]:
    """The places of pairs of methods whose labels differ only in that the second is rewired."""
    real: dict[object, int] = {}
    rewired: dict[object, int] = {}
    for index, label in enumerate(labels):
        name, options = parse_label(label)
        try:
            is_rewired = HOST_SETTINGS["rewired"].parse(options.pop("rewired", False))
        except ValueError:  # Another program's label may hold anything.
            continue
        (rewired if is_rewired else real)[name, frozenset(options.items())] = index
    return [(real[key], index) for key, index in rewired.items() if key in real]


def graph_gain(scores: Scores) -> pd.DataFrame:
    """Each score of a method minus that of the same with `rewired=true`, with a paired interval."""
    if not (pairs := _twins(scores.standings.methods)):
        return pd.DataFrame()
    real, rewired = map(list, zip(*pairs, strict=True))
    return differences(scores, real, rewired).rename(columns={"other": "rewired"})
