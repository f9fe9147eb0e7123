"""Writes docs/methods.md from the registry, and docs/commands.md from the command line.

python scripts/write_reference_pages.py
"""

import inspect
from pathlib import Path
from typing import Any

import typer.main

import enrichbench
from enrichbench.cli import make_app

DOCS = Path(__file__).parent.parent / "docs"
NOTE = "<!-- Written by scripts/write_reference_pages.py. Edit the source, not this page. -->"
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
400 largest changes) |
| `statistic` | `moderated` (limma; TMM and voom for counts), `trend` (limma-trend), \
`trend-for-counts`, `welch` |
| `permutations` | their number; where fewer labellings exist, all are used once |
| `calibrate` | for any method: [calibrate it](analyze.md) on this many permuted labellings |
| `rewired` | for any method with a graph: [shuffle its links](scores.md#do-the-links-matter) |

A **reconstruction** was built from a published description, with no original to compare it with.
"""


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
            lines += ["", f"### `{row['method']}`{mark}", "", row["summary"], ""]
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


PAGES = {"methods.md": methods_page, "commands.md": commands_page}

if __name__ == "__main__":
    for file, page in PAGES.items():
        (DOCS / file).write_text(page(), encoding="utf-8")
