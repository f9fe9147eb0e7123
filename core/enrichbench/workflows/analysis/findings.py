"""The tables that say what was found: results, the ranked sets and the genes behind them."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enrichbench.evaluators.assessment import Assessment
from enrichbench.model import ALPHA, CaseOutcome, Floats, GeneSets, Ids, Ints
from enrichbench.stats.adjust import benjamini_hochberg

CALIBRATED = ("p_calibrated", "q_calibrated", "p_permutation")
NAMED_DRIVERS = 10
SETS_WITH_MEMBERS = 50
ONE_WAY_SHARE = 0.75
SAME_GENES_SHARE = 0.5


def results_table(
    outcomes: Mapping[str, CaseOutcome],
    assessed: Mapping[str, Assessment],
    measured: Ids,
    sets: GeneSets,
) -> pd.DataFrame:
    """A row for each method and set. `reason` says why p_value, or else p_calibrated, is empty."""
    sizes = np.diff(sets.over(measured).indptr)
    parts = []
    for label, outcome in outcomes.items():
        assessment, untested = assessed[label], np.isnan(outcome.p)
        part = pd.DataFrame(
            {
                "method": label,
                "gene_set": sets.names,
                "title": sets.titles,
                "size": sizes,
                "statistic": outcome.statistic,
                "p_value": outcome.p,
                "q_value": benjamini_hochberg(outcome.p),
            }
        )
        for name in CALIBRATED:
            values = getattr(assessment, name)
            part[name] = np.nan if values is None else np.where(untested, np.nan, values)
        why = f"not calibrated: {assessment.reason or 'untested in the calibration runs'}"
        uncalibrated = np.where(part["p_calibrated"].isna(), why, "")
        part["reason"] = np.where(untested, outcome.reasons, uncalibrated)
        keys = -np.abs(outcome.statistic), outcome.p, part["q_calibrated"], part["p_calibrated"]
        parts.append(part.iloc[np.lexsort(keys)])
    return pd.concat(parts, ignore_index=True)


def rank_sets(
    results: pd.DataFrame, method: str | None, genes: pd.DataFrame, sets: GeneSets
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tested sets of one method, best first; and the members of the top ones.

    `p` and `q` are calibrated if `calibrated`. `agreeing` counts other methods with p < 0.05.
    """
    calibrated = results["p_calibrated"].notna().groupby(results["method"]).transform("any")
    judged = results.assign(
        p=results["p_calibrated"].where(calibrated, results["p_value"]),
        q=results["q_calibrated"].where(calibrated, results["q_value"]),
        calibrated=calibrated,
    ).dropna(subset="p")
    own = judged["method"] == method
    columns = ["gene_set", "title", "size", "p", "q", "calibrated", "method"]
    ranked = judged.loc[own, columns].reset_index(drop=True)
    agree = judged[~own & (judged["p"] < ALPHA)].groupby("gene_set")["method"].agg(list).to_dict()
    agreeing = [agree.get(name, []) for name in ranked["gene_set"]]

    ids, (strength, signs) = genes["gene"].to_numpy(), _gene_scores(genes)
    changed = _changed(genes, strength)
    membership = sets.over(ids)
    members = []
    for index in pd.Index(sets.names).get_indexer(pd.Index(ranked["gene_set"])):
        rows = membership.indices[membership.indptr[index] : membership.indptr[index + 1]]
        members.append(rows[np.argsort(-strength[rows], kind="stable")])
    drivers = [rows[changed[rows]] for rows in members]
    leaders = _leaders(drivers, (ranked["q"] < ALPHA).to_numpy(), len(ids))

    ranked.insert(3, "direction", [_direction(signs[rows]) for rows in drivers])
    ranked["n_drivers"] = [len(rows) for rows in drivers]
    ranked["drivers"] = [", ".join(ids[rows[:NAMED_DRIVERS]]) for rows in drivers]
    ranked["agreeing"] = [len(names) for names in agreeing]
    ranked["agreeing_methods"] = ["; ".join(names) for names in agreeing]
    ranked["group"] = ranked["gene_set"].to_numpy()[leaders]

    heads = np.flatnonzero(leaders == np.arange(len(leaders)))[:SETS_WITH_MEMBERS]
    top = sorted({*heads, *range(min(SETS_WITH_MEMBERS, len(ranked)))})
    listed = [
        (ranked["gene_set"].iat[i], ids[row], bool(changed[row])) for i in top for row in members[i]
    ]
    return ranked, pd.DataFrame(listed, columns=["gene_set", "gene", "driver"])


def _gene_scores(genes: pd.DataFrame) -> tuple[Floats, Floats]:
    """How strongly and which way each gene changed, from whatever the input has."""
    signed = genes["t"].fillna(genes["effect"]).fillna(0).to_numpy()
    has_p = genes["p"].notna().any()
    return (-genes["p"].fillna(1).to_numpy() if has_p else np.abs(signed)), np.sign(signed)


def _changed(genes: pd.DataFrame, strength: Floats) -> np.ndarray:
    """Genes with p < 0.05; without p-values the listed ones, or the top tenth of a ranking."""
    if genes["p"].notna().any():
        return (genes["p"] < ALPHA).to_numpy()
    if "listed" in genes:
        return genes["listed"].to_numpy()
    return strength > np.quantile(strength, 0.9)


def _direction(signs: Floats) -> str:
    up, down = np.sum(signs > 0), np.sum(signs < 0)
    if not up + down:
        return ""
    if max(up, down) < ONE_WAY_SHARE * (up + down):
        return "mixed"
    return "up" if up > down else "down"


def _leaders(drivers: list[Ints], significant: np.ndarray, n_genes: int) -> Ints:
    """Each set's group: the better set, if any, with which it shares half its driving genes.

    The share is taken of the two sets' mean number, or one huge set would swallow all others.
    """
    leaders, counts = np.arange(len(drivers)), np.array([len(rows) for rows in drivers])
    heads_with: list[list[int]] = [[] for _ in range(n_genes)]
    for index in np.flatnonzero(significant & (counts > 0)):
        met = np.array([head for row in drivers[index] for head in heads_with[row]], dtype=int)
        heads, shared = np.unique(met, return_counts=True)
        share = 2 * shared / (counts[heads] + counts[index])
        if np.any(share >= SAME_GENES_SHARE):
            leaders[index] = heads[np.argmax(share)]
        else:
            for row in drivers[index]:
                heads_with[row].append(int(index))
    return leaders
