"""The command line, called in this process, as starting Python takes longer than most tests."""

import logging
import shlex
from dataclasses import dataclass

import pandas as pd
from typer.testing import CliRunner

from enrichbench.base.errors import EnrichbenchError
from enrichbench.cli import make_app


@dataclass
class Outcome:
    """What a command printed, and its `results.tsv`, which is None if it refused the input."""

    said: str
    results: pd.DataFrame | None


def analyze(arguments, out):
    """Run `enrichbench analyze` without a report. Any error but a refusal is raised."""
    logged = []
    handler = logging.Handler()
    handler.emit = lambda record: logged.append(record.getMessage())
    logger = logging.getLogger("enrichbench")
    logger.addHandler(handler)
    line = ["analyze", *shlex.split(arguments), "--no-report", "--jobs", "1", "--out", str(out)]
    try:
        done = CliRunner().invoke(make_app(), line)
    finally:
        logger.removeHandler(handler)
    said = "\n".join([*logged, done.output])
    if isinstance(done.exception, EnrichbenchError):
        return Outcome(f"{said}\nerror: {done.exception}", None)
    if isinstance(done.exception, Exception):
        raise done.exception
    if done.exit_code:
        return Outcome(said, None)
    return Outcome(said, pd.read_csv(out / "results.tsv", sep="\t"))
