"""The bias of each pathway under a null (Nguyen et al. 2019, Figures 6 and 7), and their order."""

from functools import cache
from math import erfc, sqrt

import numpy as np
import pandas as pd

from enrichbench.base.draws import random_state
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import null_summaries
from enrichbench.evaluators.targets import KNOCKOUT_MEASURES, knockout_scores, target_ranks
from enrichbench.evaluators.tidy import grid, kept, stacked

SKEWNESS_LIMIT = 0.1
FEWEST_VALUES = 3
SIMULATED_BELOW = 30


@cache
def chance_of_bias(values: int) -> float:
    """How often that many uniform p-values are skewed beyond the limit, either way."""
    if values >= SIMULATED_BELOW:
        # The skewness of n uniform values tends to a normal curve of variance 72 / (35 n).
        return erfc(SKEWNESS_LIMIT / sqrt(2 * 72 / (35 * values)))
    x = random_state(0).random((20_000, values))
    x -= x.mean(axis=1, keepdims=True)
    skewness = np.mean(x * x * x, axis=1) / np.mean(x * x, axis=1) ** 1.5
    return float(np.mean(np.abs(skewness) > SKEWNESS_LIMIT))


@evaluator()
def pathway_skewness(evidence: Evidence) -> pd.DataFrame:
    """The skewness of each pathway's null p-values: biased toward 0 above 0.1, to 1 below -0.1.

    The rule needs many replicates: uniform p-values are biased by it in 70% of pathways at 30
    values each, 12% at 500 and 0.2% at 2,000.
    """
    parts = []
    for protocol, summary in null_summaries(evidence):
        skewness = summary.skewness
        kinds = [skewness > SKEWNESS_LIMIT, skewness < -SKEWNESS_LIMIT, np.isnan(skewness)]
        table = grid(
            {"protocol": [protocol], "method": evidence.methods, "gene_set": evidence.sets},
            tested=summary.tested.sum(axis=1),
            skewness=skewness,
            bias=np.select(kinds, ["toward 0", "toward 1", "constant"], "none"),
        )
        parts.append(kept(table, table["tested"] >= FEWEST_VALUES))
    return stacked(parts)


def _counts(skewness: pd.DataFrame, key: str, judged: str) -> pd.DataFrame:
    """The biased rows for each value of `key`. The column `judged` counts all its rows."""
    bias = skewness["bias"]
    marks: dict[str, pd.Series | int] = {
        judged: 1,
        "toward_0": bias == "toward 0",
        "toward_1": bias == "toward 1",
        "biased": bias.isin(["toward 0", "toward 1"]),
        "constant": bias == "constant",
        "biased_if_uniform": skewness["tested"].map(chance_of_bias),
    }
    keys = ["protocol", key]
    return skewness[keys].assign(**marks).groupby(keys, sort=False).sum().reset_index()


@evaluator()
def bias_by_method(evidence: Evidence) -> pd.DataFrame:
    """Each method's biased pathways, and how many a uniform method would have."""
    skewness = pathway_skewness(evidence)
    return skewness if skewness.empty else _counts(skewness, "method", "pathways")


@evaluator()
def bias_by_pathway(evidence: Evidence) -> pd.DataFrame:
    """For each pathway, the number of methods that are biased on it. Controls do not count."""
    if (skewness := pathway_skewness(evidence)).empty:
        return skewness
    rivals = [each.label for each in evidence.contestants if each.is_rival]
    counts = _counts(skewness[skewness["method"].isin(rivals)], "gene_set", "methods")
    table = counts.join(
        evidence.context["sets"].set_index("gene_set")[["title", "size"]], on="gene_set"
    )
    return table.sort_values(["protocol", "biased"], kind="stable", ignore_index=True)


@evaluator("known")
def four_factor_order(evidence: Evidence) -> pd.DataFrame:
    """Methods by biased pathways, then target rank, then knock-out scores, then target p-value."""
    rivals = [each.label for each in evidence.contestants if each.is_rival]
    table = pd.DataFrame(index=pd.Index(rivals, name="method"))
    # Without a control pool, shuffled sample labels are the null in which no group differs.
    ran = (each for each in evidence.of_role("null") if each.name in evidence.protocols)
    fitting = [each for each in ran if each.hypothesis == "self-contained"]
    null = max(fitting, key=lambda each: each.pooled).name if fitting else ""
    table["biased"] = np.nan
    if null and not (bias := bias_by_method(evidence)).empty:
        counts = bias[bias["protocol"] == null].set_index("method")
        # A p-value that never moves has no skewness, but is as far from uniform as can be.
        table["biased"] = counts["biased"] + counts["constant"]
    targets = target_ranks(evidence).fillna({"p_value": 1}).groupby("method")
    table["median_rank"] = targets["rank"].median()
    table = table.join(
        knockout_scores(evidence).groupby("method")[list(KNOCKOUT_MEASURES)].median()
    )
    table["median_p_value"] = targets["p_value"].median()
    ascending = [column not in KNOCKOUT_MEASURES for column in table]
    table = table.dropna(how="all").sort_values(
        list(table.columns), ascending=ascending, kind="stable"
    )
    # Methods that are equal in every factor share a place.
    place = np.maximum.accumulate(np.where(table.duplicated(), 0, np.arange(1, len(table) + 1)))
    return table.assign(protocol=null, place=place).reset_index()
