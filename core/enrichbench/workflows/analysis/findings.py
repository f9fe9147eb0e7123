"""The tables that say what was found: results, the ranked sets and the genes behind them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from enrichbench.model import ALPHA, GeneSets, Ids
from enrichbench.stats.adjust import benjamini_hochberg
from enrichbench.workflows.analysis.answers import Answer
from enrichbench.workflows.analysis.changes import Changes, themes

CALIBRATED = ("p_calibrated", "q_calibrated", "p_permutation")
SETS_WITH_MEMBERS = 50


def results_table(
    answers: Sequence[Answer], tested: GeneSets, sets: GeneSets, faults: Ids, changes: Changes
) -> pd.DataFrame:
    """A row for each method and set, indexed by the set's place among `sets`.

    `faults` keep sets from being tested. `reason` says why p_value, or else p_calibrated, is empty.
    """
    places = pd.Index(tested.names, dtype=object).get_indexer(pd.Index(sets.names, dtype=object))
    parts = []
    for answer in answers:
        outcome, assessment = answer.outcome, answer.assessment
        reasons = np.where(faults != "", faults, outcome.reasons[places])
        found = {"statistic": outcome.statistic, "p_value": outcome.p}
        found |= {name: getattr(assessment, name) for name in CALIBRATED}
        statistic, p, *calibrated = (
            np.where(reasons == "", np.nan if x is None else x[places], np.nan)
            for x in found.values()
        )
        q = benjamini_hochberg(p)
        directions = changes.directions(
            (q if assessment.q_calibrated is None else calibrated[1]) < ALPHA
        )
        drivers = changes.drivers(directions)
        if assessment.reason or assessment.p_calibrated is not None:
            why = f"not calibrated: {assessment.reason or 'untested in the calibration runs'}"
            reasons = np.where((reasons == "") & np.isnan(calibrated[0]), why, reasons)
        part = pd.DataFrame(
            {
                "method": answer.config.label,
                "gene_set": sets.names,
                "title": sets.titles,
                "size": changes.sizes,
                "direction": directions,
                "effect": changes.effect,
                "statistic": statistic,
                "p_value": p,
                "q_value": q,
                **dict(zip(CALIBRATED, calibrated, strict=True)),
                "reason": reasons,
                "n_drivers": [len(rows) for rows in drivers],
                "drivers": changes.named(drivers),
            }
        )
        parts.append(part.iloc[np.lexsort([-np.abs(statistic), p, calibrated[1], calibrated[0]])])
    return pd.concat(parts)


def rank_sets(
    results: pd.DataFrame, method: str | None, changes: Changes
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tested sets of one method, best first; and the members of the top ones.

    `p` and `q` are calibrated if `calibrated`. `agreeing` counts other methods with p < 0.05, and
    `group` is the set that heads the theme.
    """
    calibrated = (
        results["p_calibrated"].notna().groupby(results["method"].to_numpy()).transform("any")
    )
    judged = results.assign(
        p=np.where(calibrated, results["p_calibrated"], results["p_value"]),
        q=np.where(calibrated, results["q_calibrated"], results["q_value"]),
        calibrated=calibrated.to_numpy(),
    ).dropna(subset="p")
    own = judged["method"] == method
    columns = ["gene_set", "title", "size", "direction", "effect", "p", "q", "calibrated", "method"]
    ranked = judged.loc[own, [*columns, "n_drivers", "drivers"]]
    agree = judged[~own & (judged["p"] < ALPHA)].groupby("gene_set")["method"].agg(list).to_dict()
    agreeing = [agree.get(name, ()) for name in ranked["gene_set"]]

    every = changes.drivers(ranked["direction"].reindex(range(len(changes.sizes))).to_numpy(object))
    drivers, members = [every[i] for i in ranked.index], [changes.members(i) for i in ranked.index]
    leaders, names = themes(drivers, members, len(changes.genes)), ranked["gene_set"].to_numpy()
    ranked = ranked.reset_index(drop=True).assign(
        agreeing=[len(each) for each in agreeing],
        agreeing_methods=["; ".join(each) for each in agreeing],
        group=names[leaders],
    )
    heads = np.flatnonzero(leaders == np.arange(len(leaders)))[:SETS_WITH_MEMBERS]
    ids = changes.genes["gene"].to_numpy(dtype=object)
    listed = [
        (names[i], gene, bool(driving))
        for i in sorted({*heads, *range(min(SETS_WITH_MEMBERS, len(ranked)))})
        for gene, driving in zip(ids[members[i]], np.isin(members[i], drivers[i]), strict=True)
    ]
    return ranked, pd.DataFrame(listed, columns=["gene_set", "gene", "driver"])
