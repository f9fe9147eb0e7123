"""Target pathways and knock-outs (Nguyen et al. 2019, Figures 2 to 4)."""

import numpy as np
import pandas as pd

from enrichbench.evaluators.counting import count
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.leaderboard import score_table
from enrichbench.evaluators.observed import has_truth, observed_ranks
from enrichbench.evaluators.rank_tests import area_under_roc, rank_sum_p
from enrichbench.evaluators.scores import SCORES_OF_TRUTH, Scores
from enrichbench.evaluators.tidy import grid, kept, median, ratio
from enrichbench.model import ALPHA

KNOCKOUT_MEASURES = ("auc", "accuracy", "sensitivity", "specificity")


@evaluator("known")
def target_ranks(evidence: Evidence) -> pd.DataFrame:
    """The rank and p-value of each dataset's target pathway."""
    datasets, sets = np.nonzero(evidence.of_kind("target"))
    table = grid(
        {"method": evidence.methods, "dataset": evidence.datasets[datasets]},
        gene_set=evidence.sets[sets],
        rank=evidence.once(observed_ranks)[:, datasets, sets],
        p_value=evidence.observed[:, datasets, sets],
        tested=np.sum(~np.isnan(evidence.observed), axis=-1)[:, datasets],
    )
    return kept(table, np.repeat(evidence.answered, len(datasets)))


@evaluator("known")
def target_scores(evidence: Evidence) -> pd.DataFrame:
    """The leaderboard's scores when only the target is true, with its median rank and p-value."""
    if (targets := target_ranks(evidence)).empty:
        return pd.DataFrame()
    medians = targets.fillna({"p_value": 1}).groupby("method")[["rank", "p_value"]].median()
    scores = Scores(count(evidence, evidence.of_kind("target")))
    table = score_table(evidence.methods, scores.named(SCORES_OF_TRUTH))
    return kept(table.join(medians.add_prefix("median_"), on="method"), evidence.answered)


@evaluator("known")
def knockout_scores(evidence: Evidence) -> pd.DataFrame:
    """Accuracy, sensitivity, specificity and AUC, with the knocked-out gene's sets as positives."""
    true, called = evidence.of_kind("knockout"), evidence.observed < ALPHA
    tp, fn, fp, tn = (np.sum(a & b, axis=-1) for a in (true, ~true) for b in (called, ~called))
    table = grid(
        {"method": evidence.methods, "dataset": evidence.datasets},
        tp=tp,
        fn=fn,
        fp=fp,
        tn=tn,
        accuracy=(tp + tn) / len(evidence.sets),
        sensitivity=ratio(tp, tp + fn),
        specificity=ratio(tn, tn + fp),
        auc=area_under_roc(evidence.once(observed_ranks), true),
    )
    return kept(table, np.outer(evidence.answered, has_truth(true)).ravel())


@evaluator("known")
def topology_comparison(evidence: Evidence) -> pd.DataFrame:
    """Topology methods against the rest, controls apart, by Wilcoxon's rank-sum test."""
    families = {each.label: each.family for each in evidence.contestants if each.is_rival}
    targets = target_ranks(evidence).fillna({"p_value": 1})
    measures = [(f"target_{name}", targets, name) for name in ("rank", "p_value")]
    measures += [(f"knockout_{x}", knockout_scores(evidence), x) for x in KNOCKOUT_MEASURES]
    rows = []
    for measure, table, column in measures:
        family, values = table["method"].map(families), table[column].to_numpy(dtype=float)
        topology = values[family == "topology"]
        other = values[family.notna() & (family != "topology")]
        if len(topology) and len(other):
            medians = median(topology), median(other)
            rows.append((measure, len(topology), len(other), *medians, rank_sum_p(topology, other)))
    columns = ["measure", "n_topology", "n_other", "median_topology", "median_other", "p_value"]
    return pd.DataFrame(rows, columns=columns)
