"""The tables of an analysis, from each method's answers."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd

from enrichbench.stats.differential import GeneStatistic
from enrichbench.workflows.analysis.answers import Answers
from enrichbench.workflows.analysis.cautions import cautions
from enrichbench.workflows.analysis.changes import Changes
from enrichbench.workflows.analysis.collections import Sizes, size_faults
from enrichbench.workflows.analysis.findings import rank_sets, results_table
from enrichbench.workflows.analysis.overview import Overview
from enrichbench.workflows.analysis.reading import AnalysisInput


def make_tables(
    read: AnalysisInput, answered: Sequence[Answers], statistic: GeneStatistic, sizes: Sizes
) -> dict[str, pd.DataFrame]:
    """Every table but the cases, with a column for the contrast and, if it has one, collection."""
    parts = defaultdict(list)

    def add(keys: dict[str, Any], **tables: pd.DataFrame) -> None:
        for name, table in tables.items():
            parts[name].append(keyed := table.copy(deep=False))
            for place, (key, value) in enumerate(keys.items()):
                keyed.insert(place, key, value)

    for question in read.questions:
        overview, keys = Overview(question, statistic), {"contrast": question.label}
        account = overview.account(read.collections, read.knowledge)
        meanings = pd.DataFrame([question.meanings], columns=["up", "down"])
        add(
            keys,
            genes=overview.genes,
            samples=overview.samples,
            account=account,
            contrasts=meanings,
        )
        for each in (each for each in answered if each.contrast is question):
            name, answers = each.collection, each.by_method
            sets = read.collections[name]
            changes = Changes(overview.genes, sets)
            faults = size_faults(changes.sizes, sizes)
            results = results_table(answers, read.knowledge[name].sets, sets, faults, changes)
            methods = each.compared(results)
            ranked, members = rank_sets(results, _recommended(methods), changes)
            found = {"results": results, "ranked": ranked, "methods": methods, "members": members}
            add(keys | {"collection": name}, **found, values=overview.values(ranked, members))
            read.notices.extend(cautions(each, methods))
    return {
        name: pd.concat([x for x in own if len(x)] or own[:1], ignore_index=True)
        for name, own in parts.items()
    }


def _recommended(methods: pd.DataFrame) -> str | None:
    return next(iter(methods.loc[methods["recommended"], "method"]), None)
