"""`analyze`, and what it prints."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import enrichbench
from enrichbench.base.errors import EnrichbenchError, printable
from enrichbench.cli import options
from enrichbench.cli.display import print_table, watched
from enrichbench.cli.options import option

SHOWN_SETS = 15
SHOWN_GENES = 4
NAME_WIDTH = 44


def analyze(
    data: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="A matrix of genes by samples, a table of genes, a ranking or a list.",
        ),
    ],
    sets: Annotated[str, option("FILE", "Gene sets: a file, or a collection's name.")],
    samples: Annotated[
        Path | None, option("FILE", "A table with the columns sample and group.")
    ] = None,
    case: Annotated[str | None, option("LABEL", "The group of interest.")] = None,
    control: Annotated[str | None, option("LABEL", "The group it is set against.")] = None,
    scale: Annotated[str | None, option("log2|counts|linear", "What the values are.")] = None,
    adjust: Annotated[
        list[str] | None, option("COLUMN", "A column of --samples to adjust for; may be repeated.")
    ] = None,
    network: Annotated[str | None, option("FILE", "A list of links.")] = None,
    min_score: Annotated[
        float | None, option("X", "Keep the links with at least this score.")
    ] = None,
    topology: Annotated[str | None, option("PATH", "KGML files.")] = None,
    background: Annotated[
        Path | None, option("FILE", "For a gene list: all the genes measured.")
    ] = None,
    gene_table: Annotated[Path | None, option("FILE", "A table that translates gene ids.")] = None,
    organism: Annotated[
        str | None, option("NAME", "Whose genes these are, such as human or mouse.")
    ] = None,
    methods: options.Methods = None,
    calibrate: Annotated[
        int, option("N", "Permuted labellings that calibrate each method; 0 for none.")
    ] = 199,
    out: options.Out = Path("enrichbench-analysis"),
    seed: options.Seed = 1,
    permutations: options.Permutations = None,
    list_rule: options.ListRule = None,
    statistic: options.Statistic = None,
    min_size: Annotated[int, Option(min=1, metavar="N", help="Fewest genes in a tested set.")] = 5,
    filter_counts: options.FilterCounts = True,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
) -> None:
    """Test gene sets on your own data."""
    results = watched(enrichbench.analyze, **locals())
    _print_findings(out, results.attrs["notices"])
    if results.attrs["recommended"] is None:
        raise EnrichbenchError("no method tested any set; the reasons are above")


def _print_findings(out: Path, notices: list[str]) -> None:
    from enrichbench.output.tables import read_context

    tables = read_context(out)
    ranked, methods = tables["ranked"], tables["methods"]
    for best in methods[methods["recommended"]].itertuples():
        top = ranked[ranked["group"] == ranked["gene_set"]].head(SHOWN_SETS)
        shown = top.assign(
            set=(top["gene_set"] + " " + top["title"]).map(_shortened),
            agree=top["agreeing"],
            similar=top["gene_set"].map(ranked["group"].value_counts() - 1),
            genes=top["drivers"].map(lambda names: ", ".join(names.split(", ")[:SHOWN_GENES])),
        )
        numbers = {"p": ".2g", "q": ".2g", "agree": "d", "similar": "d"}
        print_table(shown, {"set": "", "direction": "", **numbers, "genes": ""})
        kind = "calibrated" if ranked["calibrated"].any() else "uncalibrated"
        called = f"{(ranked['q'] < 0.05).sum():,} of {len(ranked):,} sets"
        print("\n" + printable(f"{best.method}, {kind}: {called} have q < 0.05"))
        print("agree: other methods with p < 0.05    similar: sets called through the same genes\n")
        rates = dict.fromkeys(("fpr_gene_labels", "fpr_sample_labels", "power", "power_q"), ".3f")
        print_table(methods, {"method": "", **rates})
        print("\n" + printable(f"Recommended: {best.method}, because {best.reason}.") + "\n")
    for item, value in tables["account"][["item", "value"]].to_numpy():
        print(printable(f"{item}: {value}"))
    print("", *map(printable, notices), sep="\n")
    print(f"\nAll results: {out / 'results.tsv'}\nReport: {out / 'report.html'}")


def _shortened(name: str) -> str:
    return name if len(name) <= NAME_WIDTH else f"{name[: NAME_WIDTH - 3]}..."
