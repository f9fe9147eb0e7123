from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import enrichbench
from enrichbench.cli import options


def run(
    suite: Annotated[
        str, Argument(help="A suite's name, its YAML file, or a run's manifest.json.")
    ] = "starter",
    methods: options.Methods = None,
    protocols: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="Such as observed, gene-labels, sample-labels, spike-in, control-pool.",
        ),
    ] = None,
    replicates: Annotated[int | None, Option(metavar="N", help="Cases for each protocol.")] = None,
    preset: options.Preset = None,
    out: options.Out = Path("enrichbench-run"),
    seed: Annotated[int | None, Option(help="The same seed gives the same p-values [1].")] = None,
    permutations: options.Permutations = None,
    list_rule: options.ListRule = None,
    statistic: options.Statistic = None,
    min_size: Annotated[
        int | None, Option(min=1, metavar="N", help="Fewest genes in a tested set [15].")
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
) -> None:
    """Benchmark methods on a suite of datasets."""
    arguments = dict(locals())
    from enrichbench.cli.display import print_leaderboard, watching

    with watching() as watcher:
        board = enrichbench.run(**arguments, watcher=watcher)
    print_leaderboard(board)
    print(f"Intervals and figures: {out / 'report.html'}")
    if (board["failed"] + board["skipped"] == board["cases"]).all() and board["failed"].any():
        raise enrichbench.EnrichbenchError(f"no case succeeded; the logs are in {out / 'logs'}")
