"""A run among the published results of its suite."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from enrichbench.base.errors import listing
from enrichbench.evaluators.standings import Standings
from enrichbench.output.collections import COLUMN, split_collections
from enrichbench.output.identity import identity_of, unshared
from enrichbench.output.manifest import FORMAT_VERSION
from enrichbench.scorecards.comparing import covers, require_comparable, without_planted
from enrichbench.scorecards.published import as_context
from enrichbench.scorecards.reading import LoadedCard
from enrichbench.workflows.benchmark.computing import Benchmark

OLD_PLANTINGS = (
    "Version 0.2.0 planted shifts with draws that depend on NumPy's version, so its planted cases "
    "can no longer be made"
)


def with_published_counts(
    counts: Mapping[str, int | None], published: Sequence[LoadedCard]
) -> dict[str, int | None]:
    """The replicates of each protocol: those asked for, or else those of the published cards.

    A suite that an earlier release fetched would otherwise run with that release's numbers.
    """
    identity = published[0].card.identity
    usual = {} if identity.has_old_cases else identity.replicates
    return {name: count or usual.get(name) for name, count in counts.items()}


def add_published(benchmark: Benchmark, published: Sequence[LoadedCard]) -> list[LoadedCard]:
    """Put the cards into the run's context, if it is comparable with them; return those kept."""
    manifest, reference = benchmark.manifest, published[0]
    identity = identity_of(manifest, benchmark.context)
    rivals, old, left_out = [], [], []
    for each in published:
        card = each.card
        if not covers(each.standings, reference.standings):
            left_out.append(card.method.label)
        elif card.format_version == 1:
            rivals.append(without_planted(card))
            old.append(card.method.label)
        elif card.identity.has_old_cases:
            left_out.append(card.method.label)
        else:
            rivals.append(each)
    require_comparable(identity, "this run", [each.card for each in rivals])
    complete_suite_truth(benchmark, reference.standings)
    benchmark.context |= as_context(rivals)
    manifest.format_version = FORMAT_VERSION
    manifest.notices += unshared([identity, reference.card.identity])
    if old:
        manifest.notices.append(
            f"The cards of {listing(old)} are from enrichbench 0.2.0, and are blank where they "
            f"lack a score. {OLD_PLANTINGS}, and their power and AUC are left out."
        )
    if left_out:
        manifest.notices.append(
            f"Left out, as their cards are partial or have other cases: {listing(left_out)}."
        )
    return rivals


def complete_suite_truth(benchmark: Benchmark, card: Standings) -> None:
    """Take from a card the true sets of the datasets that this copy of the suite has lost.

    Some measures count among the targets of the whole suite, and would differ without them.
    """
    known, tables = card.headline("known").name, split_collections(benchmark.context)
    parts = [benchmark.context["suite_truth"]]
    for _, rows, tally in card.tallies_with(known, "is_true"):
        panel = card.panel.rows.iloc[rows]
        collection = panel["collection"].iloc[0]
        if collection not in tables or panel["sets"].iloc[0] != len(tables[collection]["sets"]):
            continue
        lost = ~panel["dataset"].isin(benchmark.all_descriptions["dataset"]).to_numpy()
        measures = tally.measures[known]
        datasets, columns = np.nonzero((measures["is_true"] > 0) & lost[:, None])
        names = tables[collection]["sets"]["gene_set"].to_numpy()
        truth = {
            COLUMN: collection,
            "gene_set": names[tally.true_sets[columns]],
            "kind": np.where(measures["is_target"][datasets, columns] > 0, "target", "related"),
            "rank": 0,
            "disease": panel["disease"].to_numpy()[datasets],
        }
        if len(datasets):
            parts.append(pd.DataFrame(truth)[parts[0].columns])
    benchmark.context["suite_truth"] = pd.concat(parts, ignore_index=True)
