"""`check` and `new-plugin`, for a method's author."""

from typing import Annotated

from typer import Argument, Context, Option

import enrichbench
from enrichbench.base.errors import printable
from enrichbench.cli import options
from enrichbench.cli.display import print_table, watched
from enrichbench.cli.options import option

LOG_LINES = 12


def check(
    context: Context,
    method: Annotated[str, Argument(help="NAME, NAME[setting=value] or a .py or .R file.")],
    timeout: Annotated[
        float | None, option("SECONDS", "Time limit for one analysis [120].")
    ] = None,
    memory: options.Memory = None,
    runtime: options.Runtime = "docker",
    base: options.Base = None,
    offline: options.Offline = False,
) -> None:
    """Try a method on simulated data, to find common mistakes."""
    table = watched(enrichbench.check, **options.arguments_of(context))
    for label, rows in table.groupby("method", sort=False):
        print(printable(str(label)))
        print_table(rows, dict.fromkeys(("check", "outcome", "detail"), ""))
        for row in rows[rows["log"] != ""].drop_duplicates("log").itertuples():
            print(f"\nThe end of the log of {row.check}:")
            for line in str(row.log).strip().splitlines()[-LOG_LINES:]:
                print(f"  {printable(line)}")
        print()
    counts = table["outcome"].value_counts()
    if "fail" in counts:
        raise enrichbench.EnrichbenchError(f"{counts['fail']} of {len(table)} checks failed")
    print(", ".join(f"{outcome}: {count}" for outcome, count in counts.items()))


def new_plugin(
    name: Annotated[str, Argument(help="The name of the new method, such as my-method.")],
    language: Annotated[str, option("python|r|cpp", "Its language.")] = "python",
    container: Annotated[
        bool, Option("--container", help="Run a Python method in an image of its own.")
    ] = False,
) -> None:
    """Write ./enrichbench-NAME/, a package with a small working method."""
    folder = enrichbench.new_plugin(name, language, container=container)
    print(f"Wrote {folder}/. Its README says where your own test goes. Next:\n")
    print(f"  pip install -e ./{folder}")
    print(f"  enrichbench check {name}")
    print(f"  enrichbench run --methods {name},gsea")
