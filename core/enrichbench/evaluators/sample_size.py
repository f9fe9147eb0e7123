"""What each method gives with 2 to 20 samples a group."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.evaluators.declare import evaluator
from enrichbench.evaluators.evidence import Evidence
from enrichbench.evaluators.observed import discoveries
from enrichbench.evaluators.rank_tests import ranks
from enrichbench.evaluators.tidy import ratio, stacked
from enrichbench.model import ALPHA, Floats
from enrichbench.output.pvalues import StoredBlock
from enrichbench.stats.adjust import benjamini_hochberg

TOP_SHARE = 0.1
COLUMNS = ("fpr", "any_discovery", "replicability", "chance", "overlap", "recall")


def top_overlap(a: Floats, b: Floats) -> float:
    """The share of the top tenth of sets that two results have in common, as a mean over rows.

    Sets that tie at the edge share the places that are left, and untested ones have none.
    """
    places = max(1, round(TOP_SHARE * a.shape[1]))

    def on_top(p: Floats) -> Floats:
        first, last = ranks(p, "min"), ranks(p, "max")
        return np.clip((places - first + 1) / (last - first + 1), 0, 1) * ~np.isnan(p)

    return float(np.mean(np.sum(on_top(a) * on_top(b), axis=1)) / places)


def _by_size(block: StoredBlock, steps: pd.DataFrame) -> Iterator[dict[str, float]]:
    """One method's results on one dataset, for each number of samples in a group."""
    answers = pd.DataFrame(block.p, block.replicates).reindex(steps["replicate"]).to_numpy()
    whole = discoveries(answers[steps["part"] == "whole"])
    given = steps["replicate"].isin(block.replicates)
    for n in sorted(set(steps.loc[given & (steps["part"] != "whole"), "n"])):
        # A table from elsewhere may lack some draws.
        chosen = (steps["n"] == n) & steps["draw"].isin(
            steps.loc[given & (steps["n"] == n), "draw"]
        )
        split, first, second, decoy = (
            answers[chosen & (steps["part"] == part)]
            for part in ("split", "first", "second", "decoy")
        )
        row = {"n": n}
        if (tested := ~np.isnan(split)).any():
            calls = np.any(benjamini_hochberg(split) < ALPHA, axis=1)
            row["fpr"] = np.mean(split[tested] < ALPHA)
            row["any_discovery"] = np.mean(calls[tested.any(axis=1)])
        if not np.isnan(first).all():
            row["overlap"], row["chance"] = top_overlap(first, second), top_overlap(first, decoy)
            row["replicability"] = row["overlap"] - row["chance"]
            recalled = np.sum(discoveries(np.vstack([first, second])) & whole, axis=1)
            row["recall"] = ratio(recalled.mean(), whole.sum())
        if len(row) > 1:
            yield row


@evaluator("subsample")
def sample_size(evidence: Evidence) -> pd.DataFrame:
    """Error rates, replicability and recall by the samples in a group; means over datasets.

    `fpr` and `any_discovery` come from one group split in two. `overlap` is the share of the top
    tenth of sets that two experiments with no common sample agree on, `chance` the same when one
    runs on decoys, and `replicability` their difference. `recall` is the share of the whole
    study's q < 0.05 that is found again.
    """
    steps = dict(list(evidence.context["subsamples"].groupby("dataset")))
    table = stacked(
        pd.DataFrame(_by_size(block, steps[block.dataset])).assign(method=method)
        for method in evidence.methods
        for protocol in evidence.of_role("subsample")
        for block in evidence.blocks(method, protocol.name)
        if block.dataset in steps
    )
    groups = table.reindex(columns=["method", "n", *COLUMNS]).groupby(["method", "n"], sort=False)
    means = groups.mean().astype(float).assign(datasets=groups.size()).reset_index()
    place = means["method"].map(evidence.methods.index)
    return means.iloc[np.lexsort([means["n"], place])].reset_index(drop=True)
