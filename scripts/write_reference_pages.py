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
from enrichbench.evaluators.overall import GROUP_SIZES
from enrichbench.evaluators.scoring import SUMMARIES
from enrichbench.model.input_kinds import INPUT_KINDS
from enrichbench.registry.discovery import discover
from enrichbench.reports.benchmark.terms import VERDICT, Terms, scores_of
from enrichbench.scorecards.answers import Answers
from enrichbench.scorecards.comparing import board_of
from enrichbench.scorecards.published import published_cards, published_suites

DOCS = Path(__file__).parent.parent / "docs"
NOTE = "<!-- Written by scripts/write_reference_pages.py. Edit the source, not this page. -->"
BOARD_COLUMNS = {
    "identified": "Identified",
    "identified_uncut": "Uncut",
    "found": "Found",
    "found_elsewhere": "Elsewhere",
    "fpr_gene_labels": "FPR, genes",
    "fpr_sample_labels": "FPR, samples",
    "fpr_decoys": "FPR, decoys",
    "any_discovery": "False alarms",
    "specific_gain": "Specific gain",
    "power": "Power",
}
BOARDS_INTRODUCTION = """
[Results](results.md) says what these show, and [another page](scores.md) what the scores mean.
A ? marks a borderline verdict. Rewired copies are left out, and identical methods share a row.
`enrichbench leaderboard SUITE --out site` has every score with its interval.
"""
ANSWERS_INTRODUCTION = """
Start from the fullest input that you have. Each answer is that of `leaderboard --input`,
and [Scores](scores.md#one-answer-over-several-suites) has its rules. `identified` runs from 0 for
chance to 1. False alarms are the share of null studies with any q < 0.05.
"""
ANSWERS_BY_SIZE = """
The tables show the leading methods and every valid one. A ? is borderline. A method that did not
run every suite, such as one that needs a network, is only on [the boards](leaderboards.md).

## By the size of the study

These answers rest on fewer studies. Where methods tie, keep to the answer above.
"""
ANSWERS_ADVICE = """
## Give it the best input that you can

Give the whole table, with p-values and mean expression, rather than a ranking. Choose a list by
p-value, not by fold change alone. Without samples, `modset` is much weaker for species other than
human and mouse.

## When to use something else

The answers above put error rates first. From a bare ranking or list, that costs `modset` much of
its power: [other methods find more causes](results.md#where-our-own-methods-lose). If a missed
cause is worse for you than a false one, use `goat` or `viper` on a ranking, and `fisher` on a list.
They have a false alarm in many studies with nothing to find, so treat their calls as candidates.

If you only want the sets in order, there is no need to switch, as `modset` orders them about as
well. Rankings have no answer of their own above, because their only suite, `kinases`, has no
samples with which to measure error rates.

## Look at the evidence

```sh
enrichbench leaderboard --input matrix --group-size 3
enrichbench leaderboard causes --collection hallmark
```

With `--out board`, `board/index.html` has every score, and a page for each method.

## Try the candidates on your own data

```sh
enrichbench analyze example --sets hallmark --methods modset,fisher,camera --out compared
```

The last table gives each method's false-positive rate on shuffles of these data. For any but
`modset`, report `q_calibrated`. Choose before you look at which sets each calls, or the q-values
mean nothing.
"""
INPUT_HEADINGS = {
    "matrix": "From a matrix",
    "table": "From a table of results",
    "list": "From a gene list",
}
SHOWN_RANKS = 8
TABLES_INTRODUCTION = """
These are in the output's folder `tables/`. A table that would have no rows is not written. FPR is
the false-positive rate, and [How a benchmark works](protocols.md) explains null and planted cases.
"""
METHODS_INTRODUCTION = """
A method without `@` in its name is native: it is implemented here, in Python. One with `@` is a
separate program, usually its authors' own, which runs [in a container](containers.md). A
**reconstruction** was built from a paper's description, with no original to compare it with. A
**control** is a sham method that never sees the groups, and shows what a score is worth.

Each entry says which inputs the method [needs](plugins.md#needs), where it departs from the
original program, and how closely the two were found to agree. Its null is one of these:

| Null | The hypothesis that the method claims to test |
| --- | --- |
| competitive | The set's genes changed no more than other genes |
| self-contained | None of the set's genes changed |
| hybrid | The set is scored against other genes, and that score is tested across samples |

Settings go in square brackets, as in `--methods "fgsea[multilevel=false]"`. So does the choice of a
network, as in `neat[string]`. Many methods share these settings:

| Setting | Values |
| --- | --- |
| `list` | Which genes count as differentially expressed. `top` is the 500 smallest p-values, but \
at most a tenth of the genes. `top:200` and `q:0.05` set a number or a cut. `buzzao` is up to 500 \
genes with q < 0.1, or q < 0.2 if fewer than 15 pass. `nguyen` is the 400 largest changes with \
p < 0.05 in Welch's test. Add `:up` or `:down` for one direction |
| `statistic` | How each gene is tested: `moderated` (limma, with TMM and voom for counts), \
`trend` (limma-trend), `trend-for-counts` or `welch` |
| `permutations` | How many shuffles of the samples to use. If fewer exist, each is used once |
| `sequential` | `true` stops permuting a set once its p-value is sure to exceed 0.05. That is \
faster and still valid, but p-values above 0.05 are coarser |
| `calibrate` | For any method: [calibrate its p-values](analyze.md#calibration) on this many \
shuffles |
| `input` | For any method: give it only each dataset's `table` of results, or its `list` of genes |
| `rewired` | For a method with a network or topology: `true` gives it \
[random links](protocols.md#experiments) |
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
        "Values in square brackets are defaults. The [glossary](glossary.md) explains the terms.",
    ]
    group: Any = typer.main.get_command(make_app())
    for name, command in sorted(group.commands.items()):
        if command.hidden:
            continue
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
            if each.secondary_opts:
                shown += f" / {each.secondary_opts[0]}"
                default = " [yes]" if each.default and "[yes]" not in each.help else ""
            cells = f"`{shown}`", f"{each.help or ''}{default}"
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(line.rstrip() for line in lines).rstrip() + "\n"


def tables_page() -> str:
    columns = [VERDICT, *Terms(discover().protocol_records).scores.values()]
    lines = ["# Tables and columns", "", NOTE, "", "## The leaderboard", ""]
    lines += ["These are the columns of `leaderboard.tsv`. [Scores](scores.md) has examples.", ""]
    lines += table(["Column", "Meaning"], ([f"`{x.name}`", x.meaning] for x in columns))
    lines += ["", "## Tables of `run` and `evaluate`", "", TABLES_INTRODUCTION.strip(), ""]
    makers = SUMMARIES | {name: x.function for name, x in built_in_evaluators().items()}
    rows = (
        [f"`{name}`", " ".join(inspect.getdoc(makers[name]).split())] for name in sorted(makers)
    )
    return "\n".join([*lines, *table(["Table", "Content"], rows)]) + "\n"


def leaderboards_page() -> str:
    lines = ["# Leaderboards", "", NOTE, "", BOARDS_INTRODUCTION.strip()]
    for suite in published_suites():
        board = board_of(published_cards(suite), [])[0]
        rows = board.table()
        lines += ["", f"## `{suite}`", "", " ".join(board.notices()), ""]
        lines += [f"![The methods on {suite}](figures/{suite}.svg)", ""]
        lines += ranking(rows[~rows["method"].str.contains("rewired=true")], BOARD_COLUMNS)
    return "\n".join(lines) + "\n"


def which_method_page() -> str:
    """The site's first screen has the same sentences, from the same function."""
    answers = Answers({x: board_of(published_cards(x), [])[0] for x in published_suites()})
    columns = {"identified": "Identified", "found": "Found", "any_discovery": "False alarms"}
    lines = ["# Which method should I use?", "", NOTE, "", ANSWERS_INTRODUCTION.strip()]
    cautions: dict[str, None] = {}
    for kind in INPUT_KINDS:
        lines += ["", f"## {INPUT_HEADINGS[kind]}", "", " ".join(answers.sentences(kind))]
        if found := answers.ranking(kind):
            rivals = found.table[~found.table["control"]]
            shown = (rivals.index < SHOWN_RANKS) | (rivals["verdict"] == "valid")
            lines += ["", *ranking(rivals[shown], columns)]
        # One sentence below stands for the three long lists of methods that are not ranked.
        cautions |= {x: None for x in answers.cautions(kind) if not x.startswith("Not ranked")}
    lines += [ANSWERS_BY_SIZE]
    lines += [f"- {' '.join(answers.sentences('matrix', band))}" for band in GROUP_SIZES]
    lines += ["", "## Before you rely on this", "", *(f"- {each}" for each in cautions)]
    return "\n".join([*lines, ANSWERS_ADVICE])


def ranking(board: pd.DataFrame, columns: dict[str, str]) -> list[str]:
    """A leaderboard as a Markdown table, in which identical methods share a row."""
    names, rows = scores_of(board, columns), []
    for row in board[board["same_as"] == ""].to_dict("records"):
        same = board.loc[board["same_as"] == row["method"], "method"]
        method = ", ".join(f"`{each}`" for each in (row["method"], *same))
        verdict = f"{row['verdict']}?" if row["borderline"] else row["verdict"]
        rows.append(
            [
                f"{method} (ours)" if row["ours"] else method,
                "" if pd.isna(row["tier"]) else f"{row['tier']:.0f}",
                "control" if row["control"] else verdict,
                *(cell(row, name) for name in names),
            ]
        )
    return table(["Method", "Tier", "Verdict", *(columns[name] for name in names)], rows)


def cell(row: dict[str, Any], name: str) -> str:
    if pd.isna(row[name]):
        return ""
    text = f"{row[name]:.{3 if name.startswith('fpr') else 2}f}"
    if name == "identified" and pd.notna(row["identified_low"]):
        text += f" ({row['identified_low']:.2f} to {row['identified_high']:.2f})"
    return text.replace("-0.00", "0.00")


def table(header: list[str], rows: Iterable[list[str]]) -> list[str]:
    every = header, ["---"] * len(header), *rows
    return ["| " + " | ".join(x.replace("|", "\\|") for x in row) + " |" for row in every]


def copy_figures() -> None:
    (DOCS / "figures").mkdir(exist_ok=True)
    for suite in published_suites():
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
    "which-method.md": which_method_page,
}

if __name__ == "__main__":
    copy_figures()
    for file, page in PAGES.items():
        (DOCS / file).write_text(page(), encoding="utf-8")
