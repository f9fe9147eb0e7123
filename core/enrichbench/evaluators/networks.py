"""What a network has to do with false positives (Buzzao et al. 2024, Figure 6)."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.null_summary import null_summaries
from enrichbench.evaluators.rank_tests import rank_sum_p, spearman
from enrichbench.evaluators.tidy import kept, median, ratio, stacked
from enrichbench.model import Floats
from enrichbench.output.manifest import ContestantRecord

MOST_FALSE = 10


def _rates(evidence: Evidence) -> Iterator[tuple[str, ContestantRecord, Floats]]:
    """Each set's false-positive rate, for each null and each rival that uses a network."""
    for protocol, summary in null_summaries(evidence):
        for each, rates in zip(evidence.contestants, summary.set_fpr, strict=True):
            if each.network and each.is_rival and not np.isnan(rates).all():
                yield protocol, each, rates


@evaluator()
def network_properties(evidence: Evidence) -> pd.DataFrame:
    """Nine properties of each pathway in each network, and their z-scores among the pathways.

    They are `size`; `components` and `clustering` within the set; `median_degree` and
    `max_degree` in the whole network; links within the set over those that touch it
    (`intralink_fraction`) and over pairs (`link_density`); and its hubs, the best-linked fifth of
    genes, over all hubs (`hub_fraction`) and over its genes (`hub_density`).
    """
    if "set_properties" not in evidence.context:
        return pd.DataFrame()
    table = evidence.context["set_properties"].melt(["network", "gene_set"], var_name="property")
    values = table.groupby(["network", "property"])["value"]
    return table.assign(z=ratio(table["value"] - values.transform("mean"), values.transform("std")))


@evaluator()
def property_correlations(evidence: Evidence) -> pd.DataFrame:
    """Spearman's correlation over pathways between a method's FPR and each network property."""
    if (properties := evidence.context.get("set_properties")) is None:
        return pd.DataFrame()
    rows = []
    for protocol, each, rates in _rates(evidence):
        own = properties[properties["network"] == each.network].drop(columns="network")
        for name, values in own.set_index("gene_set").reindex(evidence.sets).items():
            test = spearman(rates, values.to_numpy(dtype=float))
            rows.append((protocol, each.label, each.network, name, *test))
    columns = ["protocol", "method", "network", "property", "spearman", "p_value"]
    return pd.DataFrame(rows, columns=columns)


@evaluator()
def false_pathways(evidence: Evidence) -> pd.DataFrame:
    """The ten pathways with the highest mean FPR over each network's methods, method by method."""
    sets = evidence.context["sets"][["gene_set", "title"]]
    table = stacked(
        sets.assign(protocol=protocol, network=each.network, method=each.label, fpr=rates)
        for protocol, each, rates in _rates(evidence)
    )
    if table.empty:
        return table
    keys = ["protocol", "network"]
    means = table.groupby([*keys, "gene_set"])["fpr"].mean().reset_index(name="mean_fpr")
    means["place"] = means.groupby(keys)["mean_fpr"].rank(method="first", ascending=False)
    worst = kept(means, means["place"] <= MOST_FALSE).astype({"place": int})
    return worst.merge(table).sort_values([*keys, "place", "method"], ignore_index=True)


@evaluator()
def network_comparison(evidence: Evidence) -> pd.DataFrame:
    """One method on two networks: Wilcoxon's rank-sum test of the pathways' FPRs."""
    rows = []
    for (protocol, a, x), (second, b, y) in combinations(_rates(evidence), 2):
        same = (protocol, a.method, a.settings) == (second, b.method, b.settings)
        if same and a.network != b.network:
            names = a.label, b.label, a.network, b.network
            rows.append((protocol, *names, median(x), median(y), rank_sum_p(x, y)))
    named = ["protocol", "method", "other", "network", "other_network"]
    return pd.DataFrame(rows, columns=[*named, "median_fpr", "other_median_fpr", "p_value"])
