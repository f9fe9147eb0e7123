"""The scores of methods that differ in the value of one setting."""

from collections import defaultdict

import pandas as pd

from enrichbench.base.labels import format_label, parse_label
from enrichbench.evaluators.leaderboard import score_table
from enrichbench.evaluators.scores import Scores

# These settings have charts of their own.
NOT_SWEPT = ("network", "rewired")


def sweeps(scores: Scores) -> pd.DataFrame:
    """A row for each `value` of a `setting`, within each `series` that is otherwise the same."""
    series = defaultdict(list)
    for each in scores.standings.contestants:
        name, options = parse_label(each.label)
        values = {k: str(x).lower() if isinstance(x, bool) else x for k, x in each.settings.items()}
        for setting, value in (values | options).items():
            rest = {key: text for key, text in options.items() if key != setting}
            if setting not in NOT_SWEPT:
                series[setting, format_label(name, rest)].append((str(value), each.label))
    rows = [
        (setting, name, value, label)
        for (setting, name), members in series.items()
        if len({value for value, _ in members}) > 1
        for value, label in members
    ]
    table = pd.DataFrame(rows, columns=["setting", "series", "value", "method"])
    return table.merge(score_table(scores.standings.methods, scores.every)) if rows else table
