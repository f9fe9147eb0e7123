"""Programs whose tables of results cannot be understood from headings and values alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from enrichbench.io.tables import heading


@dataclass(frozen=True)
class ResultsLayout:
    """What is particular to one program's table. Headings are as `tables.heading` gives them.

    Attributes
    ----------
    marks
        The headings by which its table is known.
    roles
        The heading of a role's column, where a guess would fail.
    falls, rises
        The headings of the p-value and q-value of two one-sided tests.
    untested
        A heading, and the words below it that mark a row as not tested.
    """

    program: str
    marks: tuple[str, ...]
    roles: Mapping[str, str] = field(default_factory=dict)
    falls: tuple[str, ...] = ()
    rises: tuple[str, ...] = ()
    untested: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


LAYOUTS = (
    ResultsLayout(
        "MAGeCK",
        marks=("negpvalue", "negfdr", "pospvalue", "posfdr"),
        roles={"effect": "neglfc"},
        falls=("negpvalue", "negfdr"),
        rises=("pospvalue", "posfdr"),
    ),
    ResultsLayout(
        "drugZ",
        marks=("normz", "pvalsynth", "fdrsynth", "pvalsupp", "fdrsupp"),
        roles={"statistic": "normz"},
        falls=("pvalsynth", "fdrsynth"),
        rises=("pvalsupp", "fdrsupp"),
    ),
    # limma's B is no effect, but sleuth's b is.
    ResultsLayout("sleuth", marks=("b", "seb"), roles={"effect": "b"}),
    ResultsLayout(
        "Cuffdiff",
        marks=("status",),
        untested={"status": ("NOTEST", "LOWDATA", "HIDATA", "FAIL")},
    ),
)
NO_LAYOUT = ResultsLayout("", ())
# Tables that come without a header, with the headings that it would have.
HEADLESS = {
    "Galaxy's DESeq2": ("gene", "baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"),
}


def layout_of(table: pd.DataFrame) -> ResultsLayout:
    headings = set(map(heading, table.columns))
    return next((each for each in LAYOUTS if headings.issuperset(each.marks)), NO_LAYOUT)
