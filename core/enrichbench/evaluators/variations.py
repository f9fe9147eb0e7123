"""The scores again, with other true sets, other list sizes, or only the sets that all test."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from enrichbench.base.labels import format_label, parse_label
from enrichbench.evaluators.counting import count, standings_of
from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.leaderboard import score_table
from enrichbench.evaluators.scores import SCORES_OF_TRUTH, Scores, power, rank_score
from enrichbench.evaluators.tidy import grid, kept, ratio, stacked
from enrichbench.model import ALPHA, Bools, Floats
from enrichbench.output.pvalues import StoredBlock

TOPS = {"10": 10, "20": 20, "40": 40, "all": np.inf}


@evaluator("known")
def confusion_counts(evidence: Evidence) -> pd.DataFrame:
    """Buzzao's counts and scores with the top 10, 20, 40 and all related pathways as true."""
    parts, no_cuts = [], [np.empty(0)] * len(evidence.methods)
    for name, top in TOPS.items():
        true = evidence.true(top)
        tp = np.sum((evidence.observed < ALPHA) & true, axis=(1, 2))
        standings, null = count(evidence, true, cuts=no_cuts), evidence.nulls("competitive")[0]
        fp, nulls = (standings.counts(null.name, x).sum(axis=1) for x in ("called", "counted"))
        tpr, fpr = ratio(tp, true.sum()), ratio(fp, nulls)
        table = grid(
            {"top": [name], "method": evidence.methods},
            tp=tp,
            fn=true.sum() - tp,
            fp=np.where(nulls > 0, fp, np.nan),
            tn=np.where(nulls > 0, nulls - fp, np.nan),
            tpr=tpr,
            fpr=fpr,
            g_mean=np.sqrt(tpr * (1 - fpr)),
            rank_score=rank_score(Scores(standings))[:, 0],
        )
        parts.append(kept(table, evidence.answered & true.any()))
    return stacked(parts)


@evaluator("known")
def list_sizes(evidence: Evidence) -> pd.DataFrame:
    """The scores of methods that differ only in their gene list."""
    sweeps = defaultdict(list)
    for index, each in enumerate(evidence.contestants):
        if "list" in each.settings:
            rest = sorted((key, value) for key, value in each.settings.items() if key != "list")
            sweeps[each.method, each.network, repr(rest)].append(index)
    rows = []
    for members in sweeps.values():
        rules = [evidence.contestants[index].settings["list"] for index in members]
        name, options = parse_label(evidence.methods[members[0]])
        series = format_label(name, {k: v for k, v in options.items() if k != "list"})
        for index, rule in zip(members, rules, strict=True):
            size = re.fullmatch(r"top:(\d+)", rule)
            if len(set(rules)) > 1:
                rows.append(
                    (series, rule, float(size[1]) if size else np.nan, evidence.methods[index])
                )
    if not rows:
        return pd.DataFrame()
    table = pd.DataFrame(rows, columns=["series", "list", "list_size", "method"])
    table = table.merge(score_table(evidence.methods, Scores(standings_of(evidence)).every))
    return table.sort_values(["series", "list_size"], ignore_index=True)


def _common_sets(evidence: Evidence) -> Bools:
    """The sets that every method tests in some dataset; controls and silent methods apart."""
    compared = evidence.answered & [each.is_rival for each in evidence.contestants]
    tests = np.sum(~np.isnan(evidence.observed), axis=1) > 0
    return np.sum(~tests[compared], axis=0) == 0


@evaluator("known")
def common_set_scores(evidence: Evidence) -> pd.DataFrame:
    """The scores on just the sets that all compared methods test, ranked among themselves."""
    if not (common := _common_sets(evidence)).any():
        return pd.DataFrame()

    def blocks(values: Floats, method: str, protocol: str) -> list[StoredBlock]:
        p = values[evidence.methods.index(method)][:, None, common]
        return [
            StoredBlock(name, np.zeros(1, int), row)
            for name, row in zip(evidence.datasets, p, strict=True)
        ]

    context = {**evidence.context, "sets": evidence.context["sets"][common]}
    p, order = (partial(blocks, each) for each in (evidence.observed, evidence.ordering))
    narrow = replace(evidence, context=context, blocks=p, statistics=order, _computed={})
    scores = Scores(count(evidence, evidence.true(), narrow))
    resampled = scores.named(SCORES_OF_TRUTH) | {
        "power": power(scores, evidence.headline("planted"))
    }
    table = score_table(evidence.methods, resampled)
    return kept(table.assign(sets=common.sum()), evidence.answered)
