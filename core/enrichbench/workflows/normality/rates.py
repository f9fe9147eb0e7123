"""Rejection rates Q of the normality tests, and the tables behind the views of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA, Floats
from enrichbench.reports.normality.terms import SET_KEYS
from enrichbench.workflows.normality.pvalues import TESTS, TestResults

QQ_POINTS = 40
QQ_EXTREMES = 5


class SetRates(NamedTuple):
    """The results of one set in one group.

    `rows` has a row of the table for each test. `expected` and `observed` are the points of the
    p-values' quantile plot, with a row of `observed` for each test.
    """

    rows: list[dict[str, Any]]
    expected: Floats
    observed: Floats


def summarise(about: dict[str, Any], assessment: TestResults) -> SetRates:
    """One set's rejection rates and quantiles. `about` has `SET_KEYS` and any other columns."""
    p = np.sort(assessment.p[:, assessment.reasons == ""], axis=1)
    tested, causes = p.shape[1], Counter(filter(None, assessment.reasons)).most_common()
    if not tested and len(causes) == 1:
        reason = causes[0][0]
    else:
        reason = "; ".join(f"{cause} in {count}" for cause, count in causes)
    rows = [
        {key: about[key] for key in SET_KEYS}
        | {"test": test, "q": count / tested if tested else np.nan}
        | {"rejections": count, "subsets": tested}
        | about
        | {"reason": reason}
        for test, count in zip(TESTS, np.sum(p <= ALPHA, axis=1).tolist(), strict=True)
    ]
    # Ranks are evenly spaced on the plot's log scale.
    ranks = np.unique(np.geomspace(1, max(tested, 1), QQ_POINTS).round().astype(int))[:tested]
    return SetRates(rows, ranks / (tested + 1), p[:, ranks - 1])


def normality_tables(all_rates: Sequence[SetRates], draws: int) -> dict[str, pd.DataFrame]:
    """The command's tables by name. `draws` is the size of the simulated nulls."""
    rates = pd.DataFrame([row for set_rates in all_rates for row in set_rates.rows])
    by_group = rates.groupby(["dataset", "group", "test"], sort=False, as_index=False).agg(
        q=("q", "mean"), sets=("q", "count"), samples=("samples", "first"), scale=("scale", "first")
    )
    return {
        "normality": rates,
        "normality_groups": by_group,
        "normality_agreement": agreement(rates),
        "normality_qq": _qq_points(all_rates, draws),
    }


def agreement(rates: pd.DataFrame) -> pd.DataFrame:
    """Pearson's correlation of Q between two tests, over groups and sets; every ordered pair."""
    wide = rates.pivot(index=SET_KEYS, columns="test", values="q").dropna()
    r = wide.corr(min_periods=3)
    rows = [(a, b, r.loc[a, b], len(wide)) for a in TESTS for b in TESTS]
    return pd.DataFrame(rows, columns=["test_a", "test_b", "correlation", "points"])


def _qq_points(all_rates: Sequence[SetRates], draws: int) -> pd.DataFrame:
    """P-values of the groups and sets with the highest and the lowest mean Q over the tests.

    A p-value of 0 has no place on a log scale, so it stands at the null's resolution.
    """
    tested = [set_rates for set_rates in all_rates if len(set_rates.expected)]
    tested.sort(key=lambda set_rates: -sum(row["q"] for row in set_rates.rows))
    highest = min(QQ_EXTREMES, (len(tested) + 1) // 2)
    ends = {"highest": tested[:highest], "lowest": tested[highest:][-QQ_EXTREMES:]}
    rows = [
        (*(row[key] for key in SET_KEYS), row["test"], end, expected, p or 1 / (draws + 1))
        for end, chosen in ends.items()
        for set_rates in chosen
        for row, observed in zip(set_rates.rows, set_rates.observed, strict=True)
        for expected, p in zip(set_rates.expected, observed, strict=True)
    ]
    return pd.DataFrame(rows, columns=[*SET_KEYS, "test", "end", "expected_p", "observed_p"])
