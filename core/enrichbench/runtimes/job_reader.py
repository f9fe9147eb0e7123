"""Reading back what a command wrote. Nothing in it is trusted."""

import math
import stat
from pathlib import Path

import numpy as np

from enrichbench.model import CaseOutcome, Ids, Status
from enrichbench.model.pvalues import NO_P_VALUES, NO_SCORE, before_calibration
from enrichbench.runtimes.per_case import NOT_RETURNED

MAX_BYTES = 64 * 1024**2
MESSAGE_CHARACTERS = 500


class BrokenContract(Exception):
    """A result file is not what docs/contract.md asks for."""


def status_file(folder: Path, case: int) -> Path:
    """A case is finished once this file exists. Cases count from 1."""
    return folder / f"status-{case}.tsv"


def read_case(
    folder: Path, case: int, names: Ids, untestable: Ids, scores: bool = False
) -> CaseOutcome:
    """A finished case's outcome. A file that breaks the contract makes it a failure.

    `untestable` has the host's own reason for each of the sets `names`, which overrides the
    command's answer. If `scores`, the method returns scores in place of p-values.
    """
    try:
        reports = _read(status_file(folder, case), ("status",))
        if len(reports) != 1 or reports[0]["status"] not in ("ok", "skipped", "failed"):
            raise BrokenContract(f"status-{case}.tsv must have one row: ok, skipped or failed")
        report = reports[0]
        if report["status"] != "ok":
            message = report.get("message", "")[:MESSAGE_CHARACTERS] or "no message was given"
            return CaseOutcome.without_result(Status(report["status"]), len(names), message)
        seconds = _number(report.get("cpu_seconds", ""), "cpu_seconds")
        if seconds < 0 or math.isinf(seconds):
            raise BrokenContract(f"cpu_seconds is {seconds}")
        return _outcome(folder / f"pvalues-{case}.tsv", names, untestable, seconds, scores)
    except BrokenContract as error:
        return CaseOutcome.without_result(Status.FAILED, len(names), str(error))


def read_versions(folder: Path) -> dict[str, str]:
    """The versions of the packages that the command used, if it reported them."""
    try:
        rows = _read(folder / "versions.tsv", ("package", "version"))
    except BrokenContract:
        return {}
    return {row["package"][:100]: row["version"][:100] for row in rows[:100]}


def _outcome(path: Path, names: Ids, untestable: Ids, seconds: float, scores: bool) -> CaseOutcome:
    position = {name: index for index, name in enumerate(names)}
    p, statistic = np.full((2, len(names)), np.nan)
    reasons = np.full(len(names), NOT_RETURNED, dtype=object)
    for row in _read(path, ("gene_set", "statistic" if scores else "p_value")):
        name = row["gene_set"]
        if name not in position:
            fault = "twice" if name in names else "although it was not asked for"
            raise BrokenContract(f"{path.name} has the set {name[:100]!r} {fault}")
        index = position.pop(name)
        statistic[index] = _number(row.get("statistic", ""), f"the statistic of {name}")
        if scores:
            p[index] = before_calibration(statistic[index])
        else:
            p[index] = _number(row["p_value"], f"the p-value of {name}")
        reasons[index] = row.get("reason", "")[:MESSAGE_CHARACTERS] if np.isnan(p[index]) else ""
    if np.isnan(p).all() and np.isfinite(statistic).any():
        raise BrokenContract(NO_P_VALUES)
    if scores:
        reasons[np.isnan(p) & (reasons == "")] = NO_SCORE
    reasons = np.where(untestable != "", untestable, reasons)
    return CaseOutcome.checked(p, statistic, reasons, names, seconds)


def _number(text: str, what: str) -> float:
    try:
        return math.nan if text in ("", "NA") else float(text)
    except ValueError:
        raise BrokenContract(f"{what} is {text[:100]!r}, not a number") from None


def _read(path: Path, required: tuple[str, ...]) -> list[dict[str, str]]:
    """The rows of a small tab-separated file, which must have the `required` columns."""
    try:
        # A link would be followed on the host, outside the container.
        facts = path.lstat()
        if not stat.S_ISREG(facts.st_mode) or facts.st_nlink > 1:
            raise BrokenContract(f"{path.name} is a link or a special file, not a plain file")
        if facts.st_size > MAX_BYTES:
            raise BrokenContract(f"{path.name} is larger than the limit of 64 MB")
        header, *lines = path.read_text(encoding="utf-8").split("\n")
    except OSError as error:
        raise BrokenContract(f"{path.name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BrokenContract(f"{path.name} is not UTF-8 text") from None
    columns = header.split("\t")
    if not set(required) <= set(columns):
        raise BrokenContract(f"{path.name} needs the tab-separated columns {', '.join(required)}")
    rows = []
    for number, line in enumerate(lines, start=2):
        if not line:
            continue
        cells = line.split("\t")
        if len(cells) != len(columns):
            raise BrokenContract(f"{path.name}: line {number} does not have {len(columns)} fields")
        rows.append(dict(zip(columns, cells, strict=True)))
    return rows
