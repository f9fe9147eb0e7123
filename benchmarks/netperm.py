"""netperm against padog and the best other valid method, from finished runs.

    python benchmarks/netperm.py HUMAN_RUN [OTHER_RUN ...] [--method 'netperm[string]']

A run with the diseases that netperm was tuned on is shown as that half, the held-out half, and
all; any other run as a whole. The rival is the valid method with the highest TPR,
chosen afresh in each part, which can only favour it. Intervals
are 95%, from resampling diseases, and differences and ratios are paired.
"""

import argparse
import dataclasses
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from enrichbench import EnrichbenchError
from enrichbench.evaluators.bootstrap import with_interval
from enrichbench.evaluators.counting import count, standings_of
from enrichbench.evaluators.evidence import Evidence, read_evidence
from enrichbench.evaluators.scores import Scores
from enrichbench.evaluators.tidy import ratio
from enrichbench.evaluators.verdicts import VALID, verdicts
from enrichbench.model import Floats
from enrichbench.output.manifest import read_manifest
from enrichbench.output.tables import read_context

# The first, third and so on of the human suite's 23 diseases, in sorted order.
TUNING = {
    "Acute myeloid leukemia",
    "Bladder cancer",
    "Chronic myeloid leukemia",
    "Dilated cardiomyopathy",
    "Gastric cancer",
    "Hepatocellular carcinoma",
    "Influenza A",
    "Pancreatic cancer",
    "Prostate cancer",
    "Rheumatoid arthritis",
    "Thyroid cancer",
    "Type II diabetes mellitus",
}
SCORES = {
    "found": "found",
    "tpr": "TPR",
    "called": "share called",
    "fpr_gene_labels": "FPR, gene labels",
    "fpr_sample_labels": "FPR, sample labels",
    "fpr_decoys": "FPR, decoys",
    "specific_gain": "specific gain",
    "target_tpr": "target only: TPR",
    "target_rank_score": "target only: rank score",
    "target_specific_gain": "target only: specific gain",
    "relevance": "MalaCards relevance",
    "power": "spike-in power",
    "auc": "spike-in AUC",
    "power_neighbours": "power on neighbours",
}


def restricted(evidence: Evidence, diseases: set[str]) -> Evidence:
    """As if the suite had only these diseases, so that specific gain never sees the other half."""
    names = {
        d for d, of in zip(evidence.datasets, evidence.diseases, strict=True) if of in diseases
    }
    context = {
        name: table[table["dataset"].isin(names)].reset_index(drop=True)
        if "dataset" in table
        else table
        for name, table in evidence.context.items()
    }
    return dataclasses.replace(
        evidence,
        context=context,
        blocks=lambda *which: (each for each in evidence.blocks(*which) if each.dataset in names),
        _computed={},
    )


def parts(evidence: Evidence) -> Iterator[tuple[str, Evidence]]:
    diseases = set(evidence.diseases)
    for name, half in ("tuning half", diseases & TUNING), ("held-out half", diseases - TUNING):
        if half and half != diseases:
            yield name, restricted(evidence, half)
    yield "all", evidence


def contestant(evidence: Evidence, name: str) -> int:
    """The one with this label, or else the first of this method."""
    for names in evidence.methods, [each.method for each in evidence.contestants]:
        if name in names:
            return names.index(name)
    raise EnrichbenchError(f"the run has no {name}; it has {', '.join(evidence.methods)}")


def best_rival(evidence: Evidence, scores: dict[str, Floats]) -> int | None:
    valid = [each == VALID for each in verdicts(evidence, scores)]
    rivals = [
        index
        for index, each in enumerate(evidence.contestants)
        if valid[index] and not each.control and each.method != "netperm"
    ]
    return max(rivals, key=lambda index: np.nan_to_num(scores["tpr"][index, 0]), default=None)


def cell(resampled: Floats) -> str:
    value, low, high = (x[0] for x in with_interval("score", resampled[None]).values())
    if np.isnan(value):
        return ""
    return f"{value:.3f}" if np.isnan(low) else f"{value:.3f} ({low:.3f} to {high:.3f})"


def compare(evidence: Evidence, label: str) -> None:
    targets = Scores(count(evidence, evidence.of_kind("target"))).against_truth
    scores = Scores(standings_of(evidence)).every | {f"target_{k}": v for k, v in targets.items()}
    ours, rival = contestant(evidence, label), best_rival(evidence, scores)
    others = [x for x in dict.fromkeys([contestant(evidence, "padog"), rival]) if x is not None]
    names = [evidence.methods[index] for index in others]
    header = ["score", evidence.methods[ours], *names, *(f"minus {name}" for name in names)]
    print(f"| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for key, title in SCORES.items():
        if (score := scores.get(key)) is None:
            continue
        cells = map(cell, [score[ours], *score[others], *(score[ours] - score[others])])
        print(f"| {title} | {' | '.join(cells)} |")
    if rival is None:
        print("\nNo other method is valid.")
        return
    times = cell(ratio(scores["tpr"][ours], scores["tpr"][rival])) or "undefined"
    print(f"\nThe best other valid method is {evidence.methods[rival]}; the TPR ratio is {times}.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("runs", nargs="+", type=Path)
    parser.add_argument("--method", default="netperm", help="a label; by default the first netperm")
    given = parser.parse_args()
    for folder in given.runs:
        manifest = read_manifest(folder)
        for name, part in parts(read_evidence(folder, manifest, read_context(folder))[0]):
            sizes = f"{len(part.datasets)} datasets, {len(set(part.diseases))} diseases"
            print(f"\n### {manifest.title}, {name}: {sizes}\n")
            compare(part, given.method)


if __name__ == "__main__":
    try:
        main()
    except EnrichbenchError as error:
        sys.exit(str(error))
