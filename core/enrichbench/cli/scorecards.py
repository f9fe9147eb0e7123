"""`leaderboard`, `publish` and `verify`."""

import textwrap
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

import enrichbench
from enrichbench.base.errors import printable
from enrichbench.cli import options
from enrichbench.cli.display import print_table, watched
from enrichbench.cli.leaderboard_text import print_leaderboard
from enrichbench.cli.options import option


def leaderboard(
    suite: Annotated[
        str | None, Argument(help="A published suite [causes; with --input, all].")
    ] = None,
    input: Annotated[
        str | None, option("matrix|table|list", "Rank the methods that take such input.")
    ] = None,
    group_size: Annotated[
        int | None, option("N", "Rank on studies of about N samples a group.")
    ] = None,
    collection: Annotated[str | None, option("NAME", "One collection of sets [all].")] = None,
    cards: Annotated[
        list[Path] | None, option("FILE", "A further scorecard, or a folder of them; repeatable.")
    ] = None,
    out: Annotated[Path | None, option("DIR", "Write leaderboard.tsv and a static site.")] = None,
) -> None:
    """Show the published results, offline."""
    kind: Any = input
    board = enrichbench.leaderboard(
        suite, input=kind, group_size=group_size, collection=collection, cards=cards or (), out=out
    )
    print_leaderboard(board)
    if answer := board.attrs.get("answer"):
        print(f"\n{textwrap.fill(printable(answer), 100)}\n")
    else:
        print("For the one method to use, add --input matrix, table or list.")
    print(f"The site: {out / 'index.html'}" if out else "For intervals and filters, add --out DIR.")


def publish(
    folder: Annotated[Path, Argument(metavar="DIR", help="What run wrote.")],
    out: Annotated[Path | None, option("DIR", "Folder to write [DIR/scorecards].")] = None,
    tuned: Annotated[
        bool,
        Option("--tuned", help="Record that the methods were developed or tuned on this suite."),
    ] = False,
) -> None:
    """Write a run's scorecards, to submit to the leaderboard."""
    print_table(enrichbench.publish(folder, out=out, tuned=tuned), {"method": "", "file": ""})


def verify(
    context: Context,
    card: Annotated[Path, Argument(metavar="FILE", help="A scorecard.")],
    datasets: Annotated[
        str, option("N|IDS", "How many datasets to compute again, or which.")
    ] = "3",
    seed: Annotated[int | None, option("N", "The seed for choosing datasets [a new one].")] = None,
    suite: Annotated[str | None, option("NAME", "The suite, if not where the card says.")] = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
    offline: options.Offline = False,
) -> None:
    """Compute a sample of a scorecard's cases again. This runs its method's code."""
    arguments = options.arguments_of(context)
    if datasets.removeprefix("-").isdecimal():
        arguments["datasets"] = int(datasets)
    checked = watched(enrichbench.verify, **arguments)
    names = ", ".join(checked["dataset"].unique())
    print(printable(f"{card}: the seal holds, and {checked['cases'].sum():,} cases agree: {names}"))
