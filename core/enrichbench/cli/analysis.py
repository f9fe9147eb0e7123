"""`analyze`, and what it prints."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import enrichbench
from enrichbench.base.errors import EnrichbenchError, printable
from enrichbench.cli import options
from enrichbench.cli.display import print_table, watched
from enrichbench.cli.options import option

if TYPE_CHECKING:
    from enrichbench.output.collections import Tables

SHOWN_SETS, FEWEST_SHOWN = 15, 5
SHOWN_GENES = 4
NAME_WIDTH = 44


def analyze(
    data: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="A matrix of genes by samples, a table, a ranking or a list; or `example`.",
        ),
    ],
    sets: Annotated[
        list[str], option("FILE", "Gene sets: a file, or a name like hallmark; may be repeated.")
    ],
    samples: Annotated[
        Path | None, option("FILE", "A table with the columns sample and group.")
    ] = None,
    case: Annotated[str | None, option("LABEL", "The group of interest.")] = None,
    control: Annotated[str | None, option("LABEL", "The group it is set against.")] = None,
    scale: Annotated[str | None, option("log2|counts|linear", "What the values are.")] = None,
    adjust: Annotated[
        list[str] | None, option("COLUMN", "A column of --samples to adjust for; may be repeated.")
    ] = None,
    design: Annotated[
        str | None, option("FORMULA", "The model, such as '~ batch + genotype * treatment'.")
    ] = None,
    contrast: Annotated[
        list[str] | None,
        option("TEXT", "'A vs B', a column for its slope, or 'A vs B * C vs D'; may be repeated."),
    ] = None,
    subject: Annotated[
        str | None, option("COLUMN", "Whose samples are not independent, or none [by its name].")
    ] = None,
    by: Annotated[str | None, option("COLUMN", "Analyse each cell type or tissue apart.")] = None,
    network: Annotated[str | None, option("FILE", "A list of links.")] = None,
    min_score: Annotated[
        float | None, option("X", "Keep the links with at least this score.")
    ] = None,
    topology: Annotated[str | None, option("PATH", "KGML files.")] = None,
    background: Annotated[
        Path | None, option("FILE", "For a gene list: all the genes measured.")
    ] = None,
    gene_table: Annotated[Path | None, option("FILE", "A table that translates gene ids.")] = None,
    id_column: Annotated[
        str | None, option("COLUMN", "The data's gene ids [the column that fits the sets].")
    ] = None,
    organism: Annotated[
        str | None, option("NAME", "Whose genes these are, such as human or mouse.")
    ] = None,
    methods: options.Methods = None,
    calibrate: Annotated[
        int | None, option("N", "Permuted labellings that calibrate a method [199; modset 0].")
    ] = None,
    out: options.Out = Path("enrichbench-analysis"),
    report: Annotated[bool, Option(help="Draw the report; `report` can do so later.")] = True,
    seed: options.Seed = 1,
    permutations: options.Permutations = None,
    list_rule: options.ListRule = None,
    statistic: options.Statistic = None,
    min_size: Annotated[int, Option(min=1, metavar="N", help="Fewest genes in a tested set.")] = 5,
    max_size: Annotated[int | None, Option(min=1, metavar="N", help="Most genes in one.")] = None,
    filter_counts: options.FilterCounts = True,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
    recompute: options.Recompute = False,
    offline: options.Offline = False,
) -> None:
    """Test gene sets on your own data."""
    results = watched(enrichbench.analyze, **locals())
    _print_findings(results.attrs["tables"].tables, results.attrs["notices"])
    print(f"\nAll results: {out / 'results.tsv'}")
    if report:
        print(f"Report: {out / 'report.html'}")
    if results.attrs["recommended"] is None:
        raise EnrichbenchError("no method tested any set; the reasons are above")


def _print_findings(tables: "Tables", notices: list[str]) -> None:
    from enrichbench.reports.analysis.answer import first_genes, summary
    from enrichbench.reports.analysis.views import views_of
    from enrichbench.reports.words import shortened

    views = views_of(tables)
    for view in views:
        top, methods = (
            view.heads.head(max(SHOWN_SETS // len(views), FEWEST_SHOWN)),
            view.table("methods"),
        )
        print(printable(f"{view.name or view.contrast}: {summary(view)}") + "\n")
        shown = top.assign(
            set=[shortened(each, NAME_WIDTH) for each in top["title"]],
            agree=top["agreeing"],
            similar=top["theme_size"] - 1,
            genes=first_genes(top["drivers"], SHOWN_GENES),
        )
        numbers = {"effect": "+.2f", "p": ".2g", "q": ".2g"} | (
            {"agree": "d"} if len(methods) > 1 else {}
        )
        print_table(shown, {"set": "", "direction": "", **numbers, "similar": "d", "genes": ""})
        print()
        figures = ("fpr_decoys", "fpr_gene_labels", "fpr_sample_labels", "power", "power_q")
        rates = {name: ".3f" for name in figures if methods[name].notna().any()}
        print_table(methods, {"method": "", **rates})
        if len(methods) > 1:
            best = methods[methods["recommended"]].iloc[0]
            print(printable(f"Recommended: {best['method']}, because {best['reason']}."))
        print()
    for item, value in tables["account"].drop_duplicates("item")[["item", "value"]].to_numpy():
        print(printable(f"{item}: {value}"))
    print("", *map(printable, notices), sep="\n")
