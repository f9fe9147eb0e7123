"""`run`, `evaluate` and `report`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

import enrichbench
from enrichbench.cli import options
from enrichbench.cli.display import watched
from enrichbench.cli.leaderboard_text import print_leaderboard
from enrichbench.cli.options import option

MERGED = Path("enrichbench-merged")


def run(
    context: Context,
    suite: Annotated[
        str, Argument(help="A suite's name, its YAML file, or a run's manifest.json.")
    ] = "starter",
    methods: options.Methods = None,
    protocols: Annotated[
        str | None,
        option("A,B", "Such as observed, gene-labels, decoys, spike-in, subsample."),
    ] = None,
    replicates: Annotated[
        int | None, option("N", "Altered copies of a dataset, for each protocol.")
    ] = None,
    datasets: Annotated[str | None, option("A,B", "Only these datasets of the suite.")] = None,
    split: Annotated[str | None, option("tune|test", "Only this half of its diseases.")] = None,
    focus: options.Focus = None,
    display_name: options.DisplayName = None,
    moved_to: Annotated[Path | None, option("FILE", "Where a manifest's suite is now.")] = None,
    trust: Annotated[
        list[Path] | None,
        option("FILE", "A Python or R file that the preset or manifest may run. Can be repeated."),
    ] = None,
    with_published: Annotated[
        bool, Option("--with-published", help="Report --methods among the published results.")
    ] = False,
    preset: options.Preset = None,
    out: options.Out = Path("enrichbench-run"),
    report: Annotated[
        bool, Option("--report/--no-report", help="Draw report.html and its figures.")
    ] = True,
    figures: options.Figures = "shown",
    seed: Annotated[int | None, Option(help="The same seed gives the same p-values [1].")] = None,
    permutations: options.Permutations = None,
    list_rule: options.ListRule = None,
    statistic: options.Statistic = None,
    min_size: options.MinSize = None,
    filter_counts: options.FilterCounts = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
    recompute: options.Recompute = False,
    offline: options.Offline = False,
) -> None:
    """Benchmark methods on a suite of datasets."""
    board = watched(enrichbench.run, **options.arguments_of(context))
    print_leaderboard(board)
    if report:
        print(f"Intervals and figures: {out / 'report.html'}")
    else:
        print(f"Intervals: {out / 'leaderboard.tsv'}. `enrichbench report` draws the figures.")
    own = board[~board["published"]]
    if (own["failed"] + own["skipped"] == own["cases"]).all() and own["failed"].any():
        raise enrichbench.EnrichbenchError(f"no case succeeded; the logs are in {out / 'logs'}")


def evaluate(
    context: Context,
    table: Annotated[
        Path,
        Argument(help="Columns method, dataset, gene_set, p_value; optional protocol, replicate."),
    ],
    suite: Annotated[str, option("NAME", "A built-in suite's name, or a YAML file.")] = "starter",
    out: options.Out = Path("enrichbench-evaluate"),
    figures: options.Figures = "shown",
    preset: options.Preset = None,
    seed: Annotated[int, Option(help="The seed of the run that made any planted cases.")] = 1,
    min_size: options.MinSize = None,
    filter_counts: options.FilterCounts = None,
    offline: options.Offline = False,
) -> None:
    """Score p-values that were made elsewhere."""
    print_leaderboard(enrichbench.evaluate(**options.arguments_of(context)))
    print(f"Intervals and figures: {out / 'report.html'}")


def report(
    folders: Annotated[list[Path], Argument(metavar="DIR...", help="Folders of results.")],
    out: Annotated[
        Path | None, option("DIR", f"Folder to write [DIR itself; {MERGED} for several].")
    ] = None,
    figures: options.Figures = "all",
    focus: options.Focus = None,
    display_name: options.DisplayName = None,
    collection: Annotated[
        str | None, option("NAME", "The collection that details are about [the first].")
    ] = None,
) -> None:
    """Make a report again, or merge runs into one."""
    out = out or (MERGED if len(folders) > 1 else folders[0])
    enrichbench.report(
        *folders,
        out=out,
        figures=figures,
        focus=focus,
        display_name=display_name,
        collection=collection,
    )
    print(out / "report.html")
