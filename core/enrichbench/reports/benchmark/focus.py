"""The author's view: one method against each rival."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.reports.benchmark.terms import SCORES, Terms, terms_of
from enrichbench.reports.drawing.rows import Rows, ordered
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.parts import Bullets, Chart, Part, Report, Section, present
from enrichbench.reports.tables import Column, table_of
from enrichbench.reports.words import joined

SECTION = Section("Your method")
DRAWN = ("identified", "specific_gain", "power", "found", "tpr")
NO_RIVALS = "A comparison needs another method with the same scores."
WORST = 10


def against_rivals(differences: pd.DataFrame, focus: str) -> pd.DataFrame:
    """The differences as the focus minus each rival, whose label is in the column `method`."""
    first, second = (differences[differences[side] == focus] for side in ("method", "other"))
    flipped = second.assign(
        difference=-second["difference"],
        difference_low=-second["difference_high"],
        difference_high=-second["difference_low"],
    )
    both = pd.concat([first.assign(method=first["other"]), flipped], ignore_index=True)
    return both.assign(other=focus).rename(columns={"other": "focus"})


def _rivals(report: Report) -> list[str]:
    return [x.label for x in report.contestants.values() if x.is_rival and x.label != report.focus]


@SECTION.add
def rivals(report: Report) -> Iterator[Part]:
    if report.focus is None:
        return
    terms = terms_of(report)
    table = against_rivals(report.table("paired_differences", NO_RIVALS), report.focus)
    table = present(report.with_family(table[table["method"].isin(_rivals(report))]), NO_RIVALS)
    yield Bullets(
        [
            standing(report.focus, name, table[table["score"] == name], terms)
            for name in (*terms.merits, *terms.errors)
            if (table["score"] == name).any()
        ]
    )
    names = [name for name in DRAWN if (table["score"] == name).any()][:2]
    names += [name for name in terms.rates if (table["score"] == name).any()]
    drawn = present(table[table["score"].isin(names)])
    order = ordered(drawn[drawn["score"] == names[0]], "difference")["method"]
    place = drawn["method"].map({name: index for index, name in enumerate(order)})
    yield Chart(
        "focus",
        f"{report.focus} minus each rival",
        f"Right of the dashed line {report.focus} has the higher value: better for a score, more "
        "false positives for a false-positive rate (FPR). Lines are paired 95% intervals, with no "
        "correction for the number of comparisons.",
        drawn.loc[place.sort_values(kind="stable").index],
        partial(_draw, [terms.scores[name] for name in names]),
    )


def standing(focus: str, score: str, rows: pd.DataFrame, terms: Terms) -> str:
    """A sentence on how many rivals the focus beats in one score, and which it loses to."""
    lead = rows["difference"] * (-1 if score in terms.errors else 1)
    heading = terms.scores[score].heading
    if rows["difference_low"].isna().all():
        ahead = joined(rows[lead < 0]["method"]) or "none"
        return f"{heading}: no intervals, so any of this may be noise. Ahead of {focus}: {ahead}."
    wins, losses = rows["apart"] & (lead > 0), rows["apart"] & (lead < 0)
    better, worse = (
        ("is lower than", "is higher than") if score in terms.errors else ("beats", "loses to")
    )
    return (
        f"{heading}: {focus} {better} {counted(int(wins.sum()), 'rival')}, is within noise of "
        f"{int((~rows['apart']).sum())}, and {worse} {joined(rows[losses]['method']) or 'none'}."
    )


def _draw(scores: list[Column], table: pd.DataFrame) -> Sheet:
    titles = [score.heading.replace(" ", "\n", 1) for score in scores]
    rows = Rows(table, titles, axis=f"{table['focus'].iloc[0]} minus the method of each row")
    for axes, score in zip(rows.panels, scores, strict=True):
        rows.dots(axes, table[table["score"] == score.name], "difference")
        rows.scale(axes, "linear", line=0)
        axes.locator_params(axis="x", nbins=3)
    return rows


@SECTION.add
def where_it_loses(report: Report) -> Iterator[Part]:
    if report.focus is None:
        return
    scores = report.table("dataset_scores").dropna(subset="rank_score")
    rest = present(scores[scores["method"].isin(_rivals(report))]).sort_values("rank_score")
    by_dataset = rest.groupby("dataset").agg(
        median=("rank_score", "median"), best=("rank_score", "last"), rival=("method", "last")
    )
    own = scores[scores["method"] == report.focus].join(by_dataset, on="dataset")
    own = own.assign(gap=own["rank_score"] - own["median"], method=own["rival"])
    columns = [
        Column("dataset", "Dataset"),
        Column("disease", "Disease"),
        SCORES["rank_score"]._replace(
            meaning="One minus the mean relative rank of the dataset's true pathways."
        ),
        Column("median", "Median rival", ".2f"),
        Column("best", "Best rival", ".2f"),
        Column("method", "Which is", link="method"),
    ]
    behind = present(own[own["gap"] < 0]).nsmallest(WORST, "gap")
    yield table_of(
        behind, columns, f"Datasets where {report.focus} is furthest behind the median rival"
    )
