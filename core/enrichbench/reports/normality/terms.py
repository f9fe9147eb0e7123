"""What the normality tests are called."""

import pandas as pd

from enrichbench.reports.parts import Report, present

SET_KEYS = ["dataset", "group", "gene_set"]
NAMES = {"fa": "FA", "tn": "TN"}
Q_WORDS = (
    "Q is the share of random gene subsets in which a test rejects multivariate normality at 0.05."
)
TEST_WORDS = "FA (Fattorini's test) and TN apply Shapiro-Wilk to projections of the data."
NO_Q = "No group and set could be tested; the table of rates gives the reasons."


def printed_name(test: str) -> str:
    return NAMES.get(test, test.title())


def rates(report: Report, name: str = "normality") -> pd.DataFrame:
    """The rows that have a Q, with the tests' names as they are printed."""
    table = present(report.table(name).dropna(subset="q"))
    return table.assign(test=table["test"].map(printed_name))
