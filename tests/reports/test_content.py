"""The sentences and numbers that the report works out itself."""

import numpy as np
import pandas as pd

from enrichbench.reports.analysis.gene_charts import running_sum
from enrichbench.reports.benchmark.answer import sentences
from enrichbench.reports.benchmark.focus import against_rivals
from enrichbench.reports.benchmark.terms import Terms
from enrichbench.reports.drawing.scatter import place_labels
from support import registry


def board(width=0.1):
    rows = [
        ("liberal", False, 0.9, 0.05, 0.40, 0.6),
        ("best", False, 0.5, 0.05, 0.06, 0.7),
        ("close", False, 0.45, 0.04, 0.05, 0.6),
        ("weak", False, 0.1, 0.01, 0.01, 0.5),
        ("crashed", False, np.nan, np.nan, np.nan, np.nan),
        ("blind", True, 0.05, 0.05, 0.05, 0.8),
    ]
    scores = ["tpr", "fpr_gene_labels", "fpr_sample_labels", "rank_score"]
    table = pd.DataFrame(rows, columns=["method", "control", *scores])
    for name in scores:
        table[f"{name}_low"], table[f"{name}_high"] = table[name] - width, table[name] + width
    table["verdict"] = ["liberal", "valid", "valid", "valid", "", "valid"]
    table["called"] = table["tpr"] / 2
    return table.assign(
        specific_gain_low=np.nan, failed=[0, 0, 0, 0, 9, 0], skipped=0, borderline=False
    )


DIFFERENCES = pd.DataFrame(
    [
        ("tpr", "close", "best", -0.05, -0.2, 0.1, False),
        ("tpr", "best", "weak", 0.4, 0.3, 0.5, True),
    ],
    columns=[
        "score",
        "method",
        "other",
        "difference",
        "difference_low",
        "difference_high",
        "apart",
    ],
)


def test_answer_names_the_best_valid_method_its_equals_and_a_winning_control():
    rates, finds, controls, failures = sentences(
        board(), DIFFERENCES, Terms(registry().protocol_records)
    )
    assert rates.startswith("3 of 5 methods are valid")
    assert ": best, close and weak." in rates
    assert "sample labels shuffled, 1 exceeds 0.075; liberal reaches 0.40" in rates
    assert "best finds most true pathways at p < 0.05: 50% (95% interval 40% to 60%)" in finds
    assert "while it calls 25% of all pathways" in finds
    assert finds.endswith("The lead over close is within noise.")
    assert "blind on “Rank score” (0.80 against 0.70)" in controls
    assert failures.startswith("crashed failed")


def test_answer_claims_no_difference_without_intervals():
    text = " ".join(sentences(board(width=np.nan), DIFFERENCES, Terms(registry().protocol_records)))
    assert "may be noise" in text
    assert "The lead" not in text


def test_focus_turns_each_difference_its_own_way():
    table = against_rivals(DIFFERENCES, "best").set_index("method").filter(like="difference")
    assert table.loc["close"].tolist() == [0.05, -0.1, 0.2]
    assert table.loc["weak"].tolist() == [0.4, 0.3, 0.5]


def test_running_sum_equals_a_walk_over_every_gene():
    scores = pd.Series(np.random.default_rng(0).normal(size=40), [f"g{i}" for i in range(40)])
    members = pd.Series(scores.index[::5])
    total, heights = 0, []
    for gene, score in scores.sort_values(ascending=False).items():
        inside = gene in set(members)
        total += abs(score) / scores[members].abs().sum() if inside else -1 / 32
        heights += [total] * inside
    np.testing.assert_allclose(running_sum(scores, members)["after"], heights)


def test_45_crowded_labels_stay_apart_and_inside():
    at = np.random.default_rng(0).normal([1.5, 0.6], 0.1, (45, 2))
    halves, frame = np.tile([0.35, 0.05], (45, 1)), np.array([[0, 0], [6.4, 3.1]])
    centres = place_labels(at, halves, frame)
    overlaps = np.all(np.abs(centres[:, None] - centres) < 2 * halves - 1e-9, axis=-1)
    assert overlaps.sum() == 45
    assert np.all((centres - halves >= frame[0]) & (centres + halves <= frame[1]))
