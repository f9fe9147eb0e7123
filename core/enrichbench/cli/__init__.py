"""The command line: thin commands over the Python API.

A command has the name of its Python function, which is imported only when it is called.
"""

import gc
import glob
import io
import logging
import os
import signal
import sys
import traceback
from pathlib import Path
from typing import Annotated

import typer

import enrichbench
from enrichbench.base.errors import EnrichbenchError
from enrichbench.cli import analysis, authoring, benchmark, resources, scorecards, studies

COMMANDS = {
    name.replace("_", "-"): function
    for module in (analysis, authoring, benchmark, resources, scorecards, studies)
    for name, function in vars(module).items()
    if name in dir(enrichbench) and function.__module__ == module.__name__
}

# Bad input exits with 1, a command line that cannot be parsed with 2, and an interrupt with 130.
# This is EX_SOFTWARE of sysexits.h.
CRASHED = 70


def _print_version(asked: bool) -> None:
    if asked:
        print(f"enrichbench {enrichbench.__version__}")
        raise typer.Exit


def _common_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """The options that come before a command's name."""


def _call(folder: Path) -> None:
    """Answer a request of the R package."""
    from enrichbench.cli.call import answer_request

    answer_request(folder)


def make_app() -> typer.Typer:
    """The command line, with a command for each public function."""
    app = typer.Typer(
        help="Which pathway enrichment method should you trust? Benchmark them, or use them.",
        callback=_common_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name, command in sorted(COMMANDS.items()):
        app.command(name)(command)
    app.command("call", hidden=True)(_call)
    return app


def with_wildcards_expanded(words: list[str]) -> list[str]:
    """Put the matching files for each word that has a `*`, as Windows' shells leave that to us.

    typer would do it too, but it would also put the home folder for the `~` that opens a design.
    """
    expanded = []
    for word in words:
        # Path.glob refuses an absolute pattern.
        matches = sorted(glob.glob(word)) if "*" in word else []  # noqa: PTH207
        expanded += matches or [word]
    return expanded


def main() -> None:
    """Run the command line, and turn errors into messages and exit codes."""
    # Importing the libraries makes many objects and no garbage.
    gc.set_threshold(300_000)
    # The workers are what runs in parallel. Here BLAS's threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("enrichbench").setLevel(logging.INFO)
    # A scheduler's SIGTERM gets the same orderly end as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        words = with_wildcards_expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
        make_app()(words, prog_name="enrichbench")
    except EnrichbenchError as error:
        sys.exit(f"error: {error}")
    except MemoryError:
        sys.exit("error: the machine ran out of memory")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or error}")
    except Exception:
        traceback.print_exc()
        print("This is a bug in enrichbench or a plugin, and not in your input.", file=sys.stderr)
        sys.exit(CRASHED)
    finally:
        # Collecting the libraries' objects on the way out would take a fifth of a second.
        gc.freeze()
