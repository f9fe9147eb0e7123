"""`leaderboard`, `publish` and `verify`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import enrichbench
from enrichbench.base.errors import printable
from enrichbench.cli import options
from enrichbench.cli.display import print_leaderboard, print_table, watched
from enrichbench.cli.options import option


def leaderboard(
    suite: Annotated[str, Argument(help="causes, encode or diseases.")] = "causes",
    collection: Annotated[str | None, option("NAME", "One collection of sets [all].")] = None,
    cards: Annotated[
        list[Path] | None, option("FILE", "A further scorecard, or a folder of them; repeatable.")
    ] = None,
    out: Annotated[Path | None, option("DIR", "Write leaderboard.tsv and a static site.")] = None,
) -> None:
    """Show the published results, offline."""
    board = enrichbench.leaderboard(suite, collection=collection, cards=cards or (), out=out)
    print_leaderboard(board)
    print(f"The site: {out / 'index.html'}" if out else "For intervals and filters, add --out DIR.")


def publish(
    folder: Annotated[Path, Argument(metavar="DIR", help="What run wrote.")],
    out: Annotated[Path | None, option("DIR", "Folder to write [DIR/scorecards].")] = None,
) -> None:
    """Write a run's scorecards, to submit to the leaderboard."""
    print_table(enrichbench.publish(folder, out=out), {"method": "", "file": ""})


def verify(
    card: Annotated[Path, Argument(metavar="FILE", help="A scorecard.")],
    datasets: Annotated[int, option("N", "Datasets whose cases are computed again.")] = 3,
    seed: Annotated[int | None, option("N", "Of the draw of datasets [a new one].")] = None,
    suite: Annotated[str | None, option("NAME", "The suite, if not where the card says.")] = None,
    jobs: options.Jobs = None,
    timeout: options.Timeout = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
    offline: options.Offline = False,
) -> None:
    """Compute a sample of a scorecard's cases again. This runs its method's code."""
    checked = watched(enrichbench.verify, **locals())
    names = ", ".join(checked["dataset"].unique())
    print(printable(f"{card}: the seal holds, and {checked['cases'].sum():,} cases agree: {names}"))
