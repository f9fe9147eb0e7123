"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option


def option(metavar: str, help: str) -> Any:
    """An option that takes a value, which the help calls `metavar`."""
    return Option(metavar=metavar, help=help)


def arguments_of(context: Context) -> dict[str, Any]:
    """A command's arguments by name, which are those of its Python function."""
    # Click gives an option that may be repeated as a tuple, which is empty if it was not given.
    return {
        name: (list(value) or None) if isinstance(value, tuple) else value
        for name, value in context.params.items()
    }


Methods = Annotated[
    str | None, option("A,B", "Methods, each as NAME, NAME[setting=value] or a .py or .R file.")
]
Out = Annotated[Path, option("DIR", "Folder for the results.")]
Figures = Annotated[str, option("shown|all", "The report's figures as SVG, or as PDF too.")]
Seed = Annotated[int, Option(help="The same seed gives the same p-values.")]
Preset = Annotated[str | None, option("NAME", "A paper's methods and conventions, or a YAML file.")]
Permutations = Annotated[
    int | None, option("N", "Permutations for every method that draws them [2000].")
]
ListRule = Annotated[
    str | None,
    Option(
        "--list-rule",
        metavar="RULE",
        help="The gene list: top, top:N, q:CUT, buzzao, nguyen; add :up or :down.",
    ),
]
Statistic = Annotated[
    str | None, option("NAME", "Gene statistic: moderated, trend, trend-for-counts or welch.")
]
Jobs = Annotated[int | None, option("N", "Worker processes [all usable cores].")]
Scheduler = Annotated[str | None, option("ADDRESS", "Run on the Dask cluster of this scheduler.")]
Timeout = Annotated[float | None, option("SECONDS", "Time limit for one analysis [3600].")]
Memory = Annotated[float | None, option("GB", "Memory limit for a worker.")]
Runtime = Annotated[str, option("NAME", "What runs container methods: docker, apptainer or local.")]
Base = Annotated[
    str | None,
    Option(
        metavar="IMAGE",
        envvar="ENRICHBENCH_BASE_IMAGE",
        help="The image that containers are built on.",
    ),
]
MinSize = Annotated[
    int | None, Option(min=1, metavar="N", help="Fewest genes in a tested set [15].")
]
FilterCounts = Annotated[
    bool | None,
    Option("--filter-counts/--no-filter-counts", help="Leave out genes with few counts [yes]."),
]
Recompute = Annotated[bool, Option("--recompute", help="Use no stored p-values.")]
Offline = Annotated[bool, Option("--offline", help="Download, pull and build nothing.")]
Focus = Annotated[str | None, option("METHOD", "Set this method against each of its rivals.")]
DisplayName = Annotated[str | None, option("TEXT", "Its name in figures and LaTeX.")]
