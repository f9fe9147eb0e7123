"""Target pathways and knock-outs."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.reports.drawing.rows import BOX_WORDS, Rows, ordered
from enrichbench.reports.drawing.sheet import Sheet
from enrichbench.reports.parts import Chart, Part, Report, Section, present

SECTION = Section("Targets and knock-outs")
NO_TARGETS = "For target ranks, run the protocol observed on a suite whose datasets name a target."
NO_KNOCKOUTS = "For knock-out scores, run the protocol observed on a suite of knock-outs."
MEASURES = {
    "rank": "Rank of the target",
    "p_value": "P-value of the target",
    "auc": "Area under the\ncurve (AUC)",
    "accuracy": "Accuracy",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
}


def _draw(table: pd.DataFrame) -> Sheet:
    measures = [name for name in MEASURES if name in table]
    grouped = "group" in table
    titles = [MEASURES[name] for name in measures]
    rows = Rows(table, titles, by="group", key={}, line=0.35) if grouped else Rows(table, titles)
    for axes, name in zip(rows.panels, measures, strict=True):
        rows.boxes(axes, table, name, points=True)
        rows.scale(axes, "count" if name == "rank" else "share")
    return rows


def _by_topology(report: Report, table: pd.DataFrame, kind: str, number: str) -> Iterator[Part]:
    """The same results for two groups of methods. `number` is that of the paper's figure."""
    tests = report.table("topology_comparison")
    tests = present(tests[tests["measure"].str.startswith(kind)])
    controls = [label for label, each in report.contestants.items() if not each.is_rival]
    table = table[~table["method"].isin(controls)]
    topology = table["family"] == "topology"
    results = "; ".join(
        f"{MEASURES[measure.removeprefix(f'{kind}_')].replace(chr(10), ' ')}, p = {p:.2g}"
        for measure, p in zip(tests["measure"], tests["p_value"], strict=True)
    )
    yield Chart(
        f"{kind}s-by-topology",
        f"Topology methods against the rest, on {kind.replace('knockout', 'knock-out')}s",
        f"After Nguyen et al. 2019, Figure {number}. Wilcoxon's rank-sum test, which treats every "
        f"result as independent and so overstates the evidence: {results}.",
        table.assign(
            group=topology.map({True: "topology methods", False: "other methods"}),
            family=topology.map({True: "topology", False: "other"}),
        ).sort_values("group", ascending=False, kind="stable"),
        _draw,
    )


@SECTION.add
def targets(report: Report) -> Iterator[Part]:
    table = report.with_family(report.table("target_ranks", NO_TARGETS)).fillna({"p_value": 1})
    yield Chart(
        "targets",
        "Rank and p-value of each dataset's target pathway",
        "After Nguyen et al. 2019, Figure 2. Lower is better. Each point is a dataset. "
        f"{BOX_WORDS} "
        "An untested target ranks last, with p = 1.",
        ordered(table, "rank"),
        _draw,
    )
    yield from _by_topology(report, table, "target", "3")


@SECTION.add
def knockouts(report: Report) -> Iterator[Part]:
    table = report.with_family(report.table("knockout_scores", NO_KNOCKOUTS))
    yield Chart(
        "knockouts",
        "Finding the pathways of a knocked-out gene",
        "After Nguyen et al. 2019, Figure 4a. Pathways that hold the gene are true and all others "
        f"false. Higher is better. Each point is a dataset. {BOX_WORDS}",
        ordered(table, "auc", ascending=False),
        _draw,
    )
    yield from _by_topology(report, table, "knockout", "4b")
