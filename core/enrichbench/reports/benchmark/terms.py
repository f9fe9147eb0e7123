"""What the benchmark's scores and protocols are called, and what they mean."""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from enrichbench.evaluators.scores import SCORES as DEFINED
from enrichbench.evaluators.scores import Score
from enrichbench.evaluators.verdicts import HIGHEST_ALARMS, HIGHEST_RATE
from enrichbench.registry.records import ProtocolRecord, Role
from enrichbench.reports.parts import Report
from enrichbench.reports.tables import Column
from enrichbench.reports.words import joined

NO_TRUTH = (
    "Sensitivity needs the protocol observed, and a suite whose datasets name a target or a "
    "knock-out."
)

METHOD = Column("method", "Method", link="method")
VERDICT = Column(
    "verdict",
    "Verdict",
    meaning="Whether the p-values can be trusted. Valid: on each kind of shuffled data (null), at "
    f"most {HIGHEST_RATE:.1%} of p-values are below 0.05, and at most {HIGHEST_ALARMS:.0%} of "
    "cases have any q < 0.05. The first limit also holds for the unchanged sets when one set is "
    "changed. Own null only: this holds only for the hypothesis that the method claims to test. "
    "Liberal: not even for that. Shuffled genes only: it holds, but there were no samples to "
    "shuffle, which is the harder test. Borderline: a rate's interval spans its limit.",
)
_EFFORT = [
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
        "CPU seconds for a null case. These share work, so more replicates lower it.",
    ),
]
SCORES = {
    **{x.name: Column(x.name, x.heading, x.number_format, x.meaning) for x in DEFINED.values()},
    **{column.name: column for column in _EFFORT},
}


class Terms:
    """The words for a run's nulls and scores, which follow from its protocols' records.

    Attributes
    ----------
    nulls, pooled
        What each null is called, by its name; and the names of those with datasets of their own.
    rates
        What the nulls on the leaderboard are called, by the column of their false-positive rate.
    scores
        The leaderboard's columns, by name.
    merits, errors
        The names of the columns in which more is better, and in which it is worse.
    """

    def __init__(self, records: Sequence[ProtocolRecord]) -> None:
        self._records = records
        nulls = [each for each in records if each.role == "null"]
        self.nulls = {each.name: each.label or each.name for each in nulls}
        self.pooled = [each.name for each in nulls if each.pooled]
        self.rates = {x.column("fpr"): self.nulls[x.name] for x in nulls if not x.pooled}
        columns = [(x.kind, column) for x in DEFINED.values() for column in _columns(x, records)]
        self.merits = tuple(column.name for kind, column in columns if kind == "merit")
        self.errors = tuple(column.name for kind, column in columns if kind == "error")
        self.scores = {column.name: column for column in (*(x for _, x in columns), *_EFFORT)}

    @property
    def printed(self) -> list[Column]:
        """The scores of a paper's table, and so of its methods paragraph."""
        first = "identified", "found", "tpr", "called"
        last = "specific_gain", "power", "direction", "coverage"
        return [self.scores[name] for name in (*first, *self.errors, *last)]

    def how_to_get(self, role: Role, what: str, pooled: bool = False) -> str:
        """A sentence that names the protocols to add, for a part that a run lacks."""
        fitting = (x for x in self._records if (x.role, x.pooled) == (role, pooled))
        names = joined(
            each.name for each in fitting if each.by_default or pooled or role == "subsample"
        )
        return f"For {what}, add {names} to --protocols (with evaluate, to the table)."


def _columns(score: Score, records: Sequence[ProtocolRecord]) -> Iterator[Column]:
    """A score's column, or its column for each protocol of its role."""
    column = SCORES[score.name]
    if score.per is None:
        yield column
    for protocol in (each for each in records if each.role == score.per and not each.pooled):
        if score.name == "fpr":
            yield rate_column(protocol)
        elif protocol.headline:
            yield column
        else:
            yield column._replace(
                name=protocol.column(score.name),
                heading=f"{score.heading}, {protocol.name}",
                meaning=f"As {score.heading}, with {protocol.label or protocol.name}.",
            )


def terms_of(report: Report) -> Terms:
    return Terms(report.manifest.protocols)


def rate_column(null: ProtocolRecord) -> Column:
    """The column of the false-positive rate under one null."""
    claim = "" if null.hypothesis == "none" else f" A {null.hypothesis} test should give 0.05."
    meaning = f"The false-positive rate: the share of p < 0.05 with {null.label or null.name}."
    return Column(null.column("fpr"), f"FPR, {null.name.replace('-', ' ')}", ".3f", meaning + claim)


def rivals(board: pd.DataFrame) -> pd.DataFrame:
    """The leaderboard without its controls."""
    return board[~board["control"]]


def scores_of(board: pd.DataFrame, names: Iterable[str]) -> list[str]:
    """Those of these scores that some method has."""
    return [name for name in names if name in board and board[name].notna().any()]


def with_limits(board: pd.DataFrame, *names: str) -> pd.DataFrame:
    """These scores with their intervals, as a chart needs them."""
    ends = [f"{name}{end}" for name in names for end in ("", "_low", "_high")]
    return board[["method", "family", *(name for name in ends if name in board)]]
