"""Writes the manual's generated pages and figures, from the code and the published scorecards.

python scripts/write_reference_pages.py
"""

import inspect
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import typer.main

import enrichbench
from enrichbench.cli import make_app
from enrichbench.evaluators.declare import built_in_evaluators
from enrichbench.evaluators.scoring import SUMMARIES
from enrichbench.registry.discovery import discover
from enrichbench.reports.benchmark.terms import VERDICT, Terms, scores_of

DOCS = Path(__file__).parent.parent / "docs"
NOTE = "<!-- Written by scripts/write_reference_pages.py. Edit the source, not this page. -->"
SUITES = "causes", "encode", "diseases"
BOARD_COLUMNS = {
    "found": "Found",
    "called": "Called",
    "fpr_gene_labels": "FPR, genes",
    "fpr_sample_labels": "FPR, samples",
    "fpr_decoys": "FPR, decoys",
    "any_discovery": "False alarms",
    "specific_gain": "Specific gain",
    "rank_score": "Rank score",
    "power": "Power",
}
BOARDS_INTRODUCTION = """
[Results](results.md) says what these show, and [another page](tables.md) what the scores mean.
`enrichbench leaderboard SUITE --out site` has every score with its interval.
"""
METHODS_INTRODUCTION = """
A name without `@` is native: it runs in Python, batched and compiled. A name with `@` is another
implementation, [in a container](containers.md). The two are separate contestants. Settings go in
brackets, as in `fgsea[multilevel=false]`, and a network as in `neat[string]`.

| null | what the method claims to test |
| --- | --- |
| competitive | the set's genes are no more changed than other genes |
| self-contained | none of the set's genes is changed |
| hybrid | the set is scored against other genes, and that score is tested across samples |

Some settings come with a need:

| setting | values |
| --- | --- |
| `list` | `top` (the 500 smallest p-values, at most a tenth of the genes), `top:N`, `q:CUT`, \
`buzzao` (q < 0.1, or 0.2 if fewer than 15 pass; at most 500), `nguyen` (Welch p < 0.05, then the \
400 largest changes); add `:up` or `:down` for one direction |
| `statistic` | `moderated` (limma; TMM and voom for counts), `trend` (limma-trend), \
`trend-for-counts`, `welch` |
| `permutations` | their number; where fewer labellings exist, all are used once |
| `calibrate` | for any method: [calibrate it](analyze.md#calibration) on this many labellings |
| `rewired` | for any method with a graph: [shuffle its links](scores.md#experiments) |

A **reconstruction** was built from a published description, with no original to compare it with.
"""


def described(row: dict[str, Any]) -> str:
    method = discover().method(row["method"])
    return inspect.getdoc(method.implementation.function) if method.is_native else row["summary"]


def methods_page() -> str:
    lines = ["# Methods", "", NOTE, METHODS_INTRODUCTION.rstrip()]
    for family, rows in enrichbench.methods().groupby("family"):
        lines += ["", f"## {str(family).capitalize()}"]
        for row in rows.to_dict("records"):
            mark = " (reconstruction)" if row["reconstruction"] else ""
            link = f", [doi:{row['doi']}](https://doi.org/{row['doi']})" if row["doi"] else ""
            facts = {
                "Null": row["null"],
                "Needs": row["needs"],
                "Settings": ", ".join(f"`{each}`" for each in row["settings"].split(", ") if each),
                "Citation": row["citation"] + link,
                "Departures": row["departures"],
                "Agreement": row["agreement"],
            }
            lines += ["", f"### `{row['method']}`{mark}", "", described(row), ""]
            lines += [f"- {name}: {text.strip()}" for name, text in facts.items() if text]
    return "\n".join(lines) + "\n"


def commands_page() -> str:
    lines = [
        *("# Commands and Python functions", "", NOTE, ""),
        "Each command is also a function, as in `enrichbench.run(...)`, which returns a pandas",
        "object and raises `enrichbench.EnrichbenchError` on bad input. Options are keyword",
        "arguments with underscores; `help(enrichbench.run)` lists them, with an example.",
        "Values in square brackets are defaults.",
    ]
    group: Any = typer.main.get_command(make_app())
    for name, command in sorted(group.commands.items()):
        function = getattr(enrichbench, name.replace("-", "_"))
        lines += [
            "",
            f"## `{name}`",
            "",
            (inspect.getdoc(function) or "").partition("\n\nParam")[0].partition("\n\nReturns")[0],
            "",
        ]
        if command.params:
            lines += ["| option | meaning |", "| --- | --- |"]
        for each in command.params:
            positional = each.param_type_name == "argument"
            shown = (each.metavar or each.name.upper()) if positional else each.opts[0]
            shown += "" if positional or not each.metavar else f" {each.metavar}"
            default = "" if each.default in (None, False) else f" [{each.default}]"
            cells = f"`{shown}`", f"{each.help or ''}{default}"
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(line.rstrip() for line in lines).rstrip() + "\n"


def tables_page() -> str:
    columns = [VERDICT, *Terms(discover().protocol_records).scores.values()]
    lines = ["# Tables and columns", "", NOTE, "", "## The leaderboard", ""]
    lines += table(["Column", "Meaning"], ([f"`{x.name}`", x.meaning] for x in columns))
    lines += ["", "## Tables of `run` and `evaluate`", "", "One without rows is not written.", ""]
    makers = SUMMARIES | {name: x.function for name, x in built_in_evaluators().items()}
    rows = (
        [f"`{name}`", " ".join(inspect.getdoc(makers[name]).split())] for name in sorted(makers)
    )
    return "\n".join([*lines, *table(["Table", "Content"], rows)]) + "\n"


def leaderboards_page() -> str:
    lines = ["# Leaderboards", "", NOTE, "", BOARDS_INTRODUCTION.strip()]
    for suite in SUITES:
        board = enrichbench.leaderboard(suite)
        board = board[~board["method"].str.contains("rewired=true")]
        names = scores_of(board, BOARD_COLUMNS)
        rows = (
            [
                f"`{row['method']}`" + " (ours)" * row["ours"],
                "control" if row["control"] else row["verdict"],
                *(cell(row, name) for name in names),
            ]
            for row in board.to_dict("records")
        )
        lines += ["", f"## `{suite}`", "", f"![The methods on {suite}](figures/{suite}.svg)", ""]
        lines += table(["Method", "Verdict", *map(BOARD_COLUMNS.get, names)], rows)
    return "\n".join(lines) + "\n"


def cell(row: dict[str, Any], name: str) -> str:
    if pd.isna(row[name]):
        return ""
    text = f"{row[name]:.{3 if name.startswith('fpr') else 2}f}"
    if name == "specific_gain":
        text += f" ({row[f'{name}_low']:.2f} to {row[f'{name}_high']:.2f})"
    return text.replace("-0.00", "0.00")


def table(header: list[str], rows: Iterable[list[str]]) -> list[str]:
    every = header, ["---"] * len(header), *rows
    return ["| " + " | ".join(x.replace("|", "\\|") for x in row) + " |" for row in every]


def copy_figures() -> None:
    (DOCS / "figures").mkdir(exist_ok=True)
    for suite in SUITES:
        with tempfile.TemporaryDirectory() as folder:
            enrichbench.leaderboard(suite, out=folder)
            wanted = {"leaderboard": suite}
            if suite == "diseases":
                wanted |= {name: name for name in ("graph-gain", "sample-size-curves")}
            for name, target in wanted.items():
                shutil.copy(f"{folder}/figures/{name}.svg", DOCS / f"figures/{target}.svg")


PAGES = {
    "methods.md": methods_page,
    "commands.md": commands_page,
    "tables.md": tables_page,
    "leaderboards.md": leaderboards_page,
}

if __name__ == "__main__":
    copy_figures()
    for file, page in PAGES.items():
        (DOCS / file).write_text(page(), encoding="utf-8")
