"""False positives under each null (Buzzao et al. 2024, Figures 4 and 5)."""

import numpy as np
import pandas as pd

from enrichbench.evaluators.bootstrap import with_interval
from enrichbench.evaluators.counting import standings_of
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import BINS, null_summaries, p_value_counts
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.thresholds import power_thresholds, strictest, threshold_among
from enrichbench.evaluators.tidy import grid, kept, ratio, stacked


@evaluator()
def pathway_fpr(evidence: Evidence) -> pd.DataFrame:
    """The share of each pathway's null p-values below 0.05."""
    tables = (
        grid(
            {"protocol": [protocol], "method": evidence.methods, "gene_set": evidence.sets},
            tested=summary.tested.sum(axis=1),
            fpr=summary.set_fpr,
        )
        for protocol, summary in null_summaries(evidence)
    )
    return stacked(kept(table, table["tested"] > 0) for table in tables)


@evaluator()
def null_histograms(evidence: Evidence) -> pd.DataFrame:
    """Null p-values in bins of 0.05. A uniform method has a density of 1 in each."""
    tables = (
        grid(
            {"protocol": [protocol], "method": evidence.methods, "low": np.arange(BINS) / BINS},
            high=np.arange(1, BINS + 1) / BINS,
            count=summary.histogram,
            density=ratio(summary.histogram * BINS, summary.histogram.sum(axis=1, keepdims=True)),
        )
        for protocol, summary in null_summaries(evidence)
    )
    return stacked(kept(table, table["density"].notna()) for table in tables)


@evaluator()
def null_discoveries(evidence: Evidence) -> pd.DataFrame:
    """The share of null cases with any discovery at q < 0.05, after Benjamini-Hochberg."""
    parts = []
    for protocol, summary in null_summaries(evidence):
        share = ratio(summary.discovering, summary.cases)
        if protocol in [each.name for each in evidence.nulls()]:
            share = Scores(standings_of(evidence)).share(protocol, "discovering", "answered")
        table = grid(
            {"protocol": [protocol], "method": evidence.methods},
            cases=summary.cases.sum(axis=1),
            fpr=ratio(summary.called.sum(axis=(1, 2)), summary.tested.sum(axis=(1, 2))),
            **with_interval("any_discovery", share),
        )
        parts.append(kept(table, table["cases"] > 0))
    return stacked(parts)


@evaluator()
def thresholds(evidence: Evidence) -> pd.DataFrame:
    """The cut that gives an FPR of at most 0.05 under each null, the strictest, and power's."""
    table, by_null = pd.DataFrame({"method": evidence.methods}), {}
    for null in evidence.nulls():
        cuts = np.array([_threshold(evidence, method, null.name) for method in evidence.methods])
        by_null[null.name] = np.where(np.isnan(p_value_counts(evidence, null.name)), np.inf, cuts)
        if null.name in evidence.protocols:
            table[null.name.replace("-", "_")] = cuts
    table["threshold"] = strictest(evidence, by_null)
    table["power_threshold"] = power_thresholds(evidence, by_null)
    return kept(table, table.drop(columns="method").notna().any(axis=1))


def _threshold(evidence: Evidence, method: str, null: str) -> float:
    blocks = evidence.blocks(method, null)
    return threshold_among(np.concatenate([[], *(block.p.ravel() for block in blocks)]))
