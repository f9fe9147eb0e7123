"""Whether each method holds its error rates."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from enrichbench.evaluators.bootstrap import RESAMPLES, with_interval
from enrichbench.evaluators.scores import Scores, fpr, only
from enrichbench.evaluators.tidy import kept, stacked
from enrichbench.model import ALPHA, Bools, Floats
from enrichbench.output.manifest import ContestantRecord
from enrichbench.registry.records import Null

# A rate within half of the nominal level counts as holding it.
HIGHEST_RATE = 0.075
# A share of cases rests on far fewer observations than a share of p-values, so it has more room.
HIGHEST_ALARMS = 2 * ALPHA
VALID, GENES_ONLY, OWN_NULL_ONLY, LIBERAL, UNKNOWN = VERDICTS = (
    "valid",
    "shuffled genes only",
    "own null only",
    "liberal",
    "",
)
FALSE_POSITIVES = "p < 0.05"


class Check(NamedTuple):
    """One limit on one error rate. `rates` is methods by resamples.

    `hypothesis` is the null hypothesis that is true of what is counted.
    """

    protocol: str
    rule: str
    hypothesis: Null
    limit: float
    rates: Floats


def checks_of(scores: Scores) -> list[Check]:
    """The checks that the protocols which ran allow."""
    standings, checks = scores.standings, []
    for null in standings.nulls():
        if null.name not in standings.protocols:
            continue
        rules = {
            FALSE_POSITIVES: (HIGHEST_RATE, fpr(scores, null)),
            "any q < 0.05": (HIGHEST_ALARMS, _alarms(scores, null.name, "discovering")),
            # A method could otherwise dilute its alarms, by giving p = 1 to all but the targets.
            "any q < 0.05 among targets": (
                HIGHEST_ALARMS,
                _alarms(scores, null.name, "discovering_targets"),
            ),
        }
        checks += [Check(null.name, rule, null.hypothesis, *x) for rule, x in rules.items()]
    planted = standings.headline("planted").name
    if standings.counts(planted, "untouched_tested").any():
        # This catches a method that holds every null, but calls all sets once one has changed.
        rates = scores.share(planted, "untouched_called", "untouched_tested")
        checks.append(
            Check(planted, "p < 0.05 in untouched sets", "self-contained", HIGHEST_RATE, rates)
        )
    return checks


def _alarms(scores: Scores, null: str, measure: str) -> Floats:
    """The share of a null's cases with a discovery.

    With too few diseases to resample, the cases are taken as independent trials, and Jeffreys'
    distribution for a proportion stands in for the resamples.
    """
    shares = scores.share(null, measure, "answered")
    if shares.shape[1] > 1:
        return shares
    cases = scores.standings.counts(null, "answered").sum(axis=1, keepdims=True)
    levels = (np.arange(RESAMPLES) + 0.5) / RESAMPLES
    spread = betaincinv(shares * cases + 0.5, (1 - shares) * cases + 0.5, levels)
    return only(~np.isnan(shares[:, 0]), np.hstack([shares, spread]))


def verdicts(
    contestants: Sequence[ContestantRecord], checks: Sequence[Check], has_samples: bool
) -> pd.DataFrame:
    """Each method's `verdict`, and whether it is `borderline`.

    It is borderline if the rates at the two ends of their intervals would give different verdicts.
    """
    intervals = [with_interval("rate", check.rates) for check in checks]
    limits = np.array([check.limit for check in checks])
    rows = []
    for index, method in enumerate(contestants):
        rate, low, high = (
            np.array([each[name][index] for each in intervals])
            for name in ("rate", "rate_low", "rate_high")
        )
        # A method that declares neither kind of null is held to both.
        declared = method.null in ("competitive", "self-contained")
        own = np.array([not declared or x.hypothesis == method.null for x in checks], dtype=bool)
        basic = own & np.array([x.rule == FALSE_POSITIVES for x in checks], dtype=bool)
        verdict, at_best, at_worst = (
            _verdict(rates, limits, own, basic)
            for rates in (rate, np.fmin(rate, low), np.fmax(rate, high))
        )
        if verdict == VALID and not has_samples:
            verdict = GENES_ONLY
        rows.append((verdict, verdict != UNKNOWN and at_best != at_worst))
    return pd.DataFrame(rows, columns=["verdict", "borderline"])


def _verdict(rates: Floats, limits: Floats, own: Bools, basic: Bools) -> str:
    """`own` marks the checks of the method's declared null, and `basic` those of them on p."""
    # A share such as 3 in 30 is at the limit, whatever its last bit.
    failed, missing = rates > limits + 1e-12, np.isnan(rates)
    if failed[own].any():
        return LIBERAL
    if not basic.any() or missing[basic].any():
        return UNKNOWN
    if failed.any():
        return OWN_NULL_ONLY
    if missing[own].any():
        return UNKNOWN
    return OWN_NULL_ONLY if missing.any() else VALID


def verdict_checks(scores: Scores) -> pd.DataFrame:
    """Each error rate that a verdict rests on, with its interval and its limit."""
    tables = (
        pd.DataFrame(
            {
                "method": scores.standings.methods,
                "protocol": check.protocol,
                "rule": check.rule,
                **with_interval("rate", check.rates),
                "limit": check.limit,
            }
        )
        for check in checks_of(scores)
    )
    return stacked(kept(table, table["rate"].notna()) for table in tables)
