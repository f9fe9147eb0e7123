"""What the benchmark's scores and protocols are called, and what they mean."""

from collections.abc import Iterable, Sequence

import pandas as pd

from enrichbench.evaluators.verdicts import HIGHEST_RATE
from enrichbench.registry.records import ProtocolRecord, Role
from enrichbench.reports.parts import Report
from enrichbench.reports.tables import Column
from enrichbench.reports.words import joined

MERITS = (
    "found",
    "tpr",
    "tpr_matched",
    "g_mean",
    "rank_score",
    "specific_gain",
    "power",
    "auc",
    "direction",
    "relevance",
)
ROLE_SCORES = {"null": (), "subsample": (), "known": ("tpr",), "planted": ("power", "auc")}
NO_TRUTH = (
    "Sensitivity needs the protocol observed, and a suite whose datasets name a target or a "
    "knock-out."
)

METHOD = Column("method", "Method", link="method")
VERDICT = Column(
    "verdict",
    "Verdict",
    meaning=f"Valid: a false-positive rate of at most {HIGHEST_RATE:g} under every null that ran. "
    "Own null only: under those that the method declares. Liberal: not even there.",
)
_SCORES = [
    Column(
        "found",
        "Found",
        ".2f",
        "The share of true pathways with q < 0.05, which is what an analyst would report.",
    ),
    Column(
        "tpr",
        "Sensitivity",
        ".2f",
        "The true-positive rate (TPR): the share of true pathways with p < 0.05. Calling more "
        "of everything raises it, so read it beside Called.",
    ),
    Column("called", "Called", ".2f", "The share of all pathways with p < 0.05 in the real data."),
    Column(
        "any_discovery",
        "False alarms",
        ".2f",
        "The share of null cases in which some pathway has q < 0.05, under the method's worst "
        "null. It should be at most 0.05.",
    ),
    Column(
        "tpr_matched",
        "Matched sensitivity",
        ".2f",
        "Sensitivity at the cut that holds the method's false-positive rate to 0.05 under every "
        "null. No method gains here by being liberal.",
    ),
    Column(
        "g_mean",
        "G-mean",
        ".2f",
        "The geometric mean of sensitivity and of one minus the false-positive rate under "
        "shuffled gene labels.",
    ),
    Column(
        "rank_score",
        "Rank score",
        ".2f",
        "One minus the mean relative rank of the true pathways; the median over datasets. "
        "Chance gives 0.5, but favouring large or well-connected pathways can win it blind.",
    ),
    Column(
        "specific_gain",
        "Specific gain",
        ".3f",
        "How much higher a dataset's true pathways rank in its own result than in the results "
        "for other diseases. A fixed ordering gets exactly 0, and untested pathways lower it.",
    ),
    Column(
        "power",
        "Power",
        ".2f",
        "The share of planted pathways found, at the cut that holds the false-positive rate to "
        "0.05 under every null, or for a self-contained method under its own.",
    ),
    Column(
        "auc",
        "AUC",
        ".2f",
        "The area under the receiver operating curve: the chance that a planted pathway has a "
        "smaller p-value than an untouched one. Chance gives 0.5.",
    ),
    Column(
        "direction",
        "Direction",
        ".2f",
        "The share of targets whose statistic has the sign that the experiment implies, for "
        "methods that give a direction.",
    ),
    Column(
        "relevance",
        "Relevance",
        ".2f",
        "How well the ranking follows each pathway's known relevance to the disease, as a share "
        "of the best possible score.",
    ),
    Column(
        "coverage",
        "Coverage",
        ".0%",
        "The share of pathways and cases that got a p-value. An untested pathway counts as not "
        "found.",
    ),
    Column(
        "cpu_seconds",
        "CPU seconds",
        ".2g",
        "Mean processor time for one analysis by itself.",
    ),
    Column(
        "cpu_seconds_batch",
        "In a batch",
        ".2g",
        "CPU seconds for a null case. These share work, so more replicates lower the figure.",
    ),
]
SCORES = {column.name: column for column in _SCORES}


class Terms:
    """The words for a run's nulls and scores, which follow from its protocols' records.

    `nulls` labels each null by name, and `rates` those on the leaderboard by their column.
    """

    def __init__(self, records: Sequence[ProtocolRecord]) -> None:
        self._records = records
        nulls = [each for each in records if each.role == "null"]
        self.nulls = {each.name: each.label or each.name for each in nulls}
        self.pooled = [each.name for each in nulls if each.pooled]
        own = [each for each in nulls if not each.pooled]
        self.rates = {each.column("fpr"): self.nulls[each.name] for each in own}
        self.errors = (*self.rates, "any_discovery")
        further = [
            SCORES[score]._replace(
                name=x.column(score),
                heading=f"{SCORES[score].heading}, {x.name}",
                meaning=f"The same, with {x.label or x.name}.",
            )
            for x in records
            for score in ROLE_SCORES[x.role]
            if not x.headline
        ]
        self.merits = (*MERITS, *(column.name for column in further))
        columns = [*_SCORES[:3], *map(rate_column, own), *_SCORES[3:-3], *further, *_SCORES[-3:]]
        self.scores = {column.name: column for column in columns}

    @property
    def printed(self) -> list[Column]:
        """The scores of a paper's table, and so of its methods paragraph."""
        last = "specific_gain", "power", "direction", "coverage"
        return [self.scores[name] for name in ("found", "tpr", "called", *self.errors, *last)]

    def how_to_get(self, role: Role, what: str, pooled: bool = False) -> str:
        fitting = (x for x in self._records if (x.role, x.pooled) == (role, pooled))
        names = joined(
            each.name for each in fitting if each.by_default or pooled or role == "subsample"
        )
        return f"For {what}, add {names} to --protocols (with evaluate, to the table)."


def terms_of(report: Report) -> Terms:
    return Terms(report.manifest.protocols)


def rate_column(null: ProtocolRecord) -> Column:
    claim = "" if null.hypothesis == "none" else f" A {null.hypothesis} test should give 0.05."
    meaning = f"The false-positive rate: the share of p < 0.05 with {null.label or null.name}."
    return Column(null.column("fpr"), f"FPR, {null.name.replace('-', ' ')}", ".3f", meaning + claim)


def real(board: pd.DataFrame) -> pd.DataFrame:
    return board[~board["control"]]


def scores_of(board: pd.DataFrame, names: Iterable[str]) -> list[str]:
    """Those of these scores that some method has."""
    return [name for name in names if name in board and board[name].notna().any()]


def with_limits(board: pd.DataFrame, *names: str) -> pd.DataFrame:
    """The table behind a figure of these scores."""
    ends = [f"{name}{end}" for name in names for end in ("", "_low", "_high")]
    return board[["method", "family", *(name for name in ends if name in board)]]
