"""The command line: thin commands over the Python API.

A command has the name of its Python function, which is imported only when it is called.
"""

import gc
import io
import logging
import os
import signal
import sys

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


def make_app() -> typer.Typer:
    app = typer.Typer(
        help="Which pathway enrichment method should you trust? Benchmark them, or use them.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name, command in sorted(COMMANDS.items()):
        app.command(name)(command)
    return app


def main() -> None:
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
        make_app()(prog_name="enrichbench")
    except EnrichbenchError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or error}")
    finally:
        # Collecting the libraries' objects on the way out would take a fifth of a second.
        gc.freeze()
