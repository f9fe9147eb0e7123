"""What a method's real graph adds to a shuffled one."""

import pandas as pd

from enrichbench.base.labels import parse_label
from enrichbench.evaluators.leaderboard import differences
from enrichbench.evaluators.scores import Scores
from enrichbench.registry.contestants import HOST_SETTINGS


def _twins(labels: list[str]) -> list[tuple[int, int]]:
    """Pairs of contestants whose labels differ only in that the second is rewired."""
    sides: tuple[dict[object, int], dict[object, int]] = {}, {}
    for index, label in enumerate(labels):
        name, options = parse_label(label)
        try:
            rewired = HOST_SETTINGS["rewired"].parse(options.pop("rewired", False))
        except ValueError:  # Another program's label may hold anything.
            continue
        sides[rewired][name, frozenset(options.items())] = index
    return [(sides[False][key], index) for key, index in sides[True].items() if key in sides[False]]


def graph_gain(scores: Scores) -> pd.DataFrame:
    """Each score of a method minus that of the same with `rewired=true`, with a paired interval."""
    if not (pairs := _twins(scores.standings.methods)):
        return pd.DataFrame()
    real, rewired = map(list, zip(*pairs, strict=True))
    return differences(scores, real, rewired).rename(columns={"other": "rewired"})
