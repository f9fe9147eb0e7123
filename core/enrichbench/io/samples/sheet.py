"""Sample sheets: which column names the samples, and which their groups."""

import re
import unicodedata
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.io.import_log import ImportLog
from enrichbench.io.samples.cls import read_cls
from enrichbench.io.samples.names import shared_names
from enrichbench.io.text import Lines, Table, open_lines
from enrichbench.io.text.rows import heading
from enrichbench.io.text.unpack import format_suffix

SAMPLE_HEADINGS = {"sample", "samples", "sampleid", "samplename"}
GROUP_HEADINGS = {
    "groups",
    "condition",
    "treatment",
    "class",
    "phenotype",
    "genotype",
    "status",
    "groupid",
}
CONTROL_NAMES = {
    *("control", "controls", "ctrl", "ctl", "normal", "healthy", "healthycontrol"),
    *("untreated", "vehicle", "dmso", "mock", "baseline", "wt", "wildtype"),
}
MAX_SAMPLES = 1_000_000
_PER_LANE = re.compile("lane|run|flowcell|fastq|file|read")


def read_sheet(
    given: Path | pd.DataFrame | pd.Series, samples: list[str], log: ImportLog
) -> pd.DataFrame:
    """A table of text with lower-case names. `samples` are the matrix's columns."""
    if isinstance(given, pd.Series):
        given = given.rename("group").rename_axis("sample")
    if isinstance(given, Path):
        lines = open_lines(given, log, MAX_SAMPLES)
    else:
        lines = Lines.of_frame("samples", given)
    if lines.suffix == ".cls":
        return read_cls(lines, samples)
    table = Table.of(lines)
    if len(table.head) > 1 and shared_names(table.head[0].cells, samples):
        raise EnrichbenchError(
            f"{lines.source}: line {table.head[0].line} names a sample, so a header is missing; "
            "add one with the columns sample and group"
        )
    named = (c.lower() for row in table.head for c in row.cells if heading(c) in SAMPLE_HEADINGS)
    name = next(named, None)
    sheet = table.frame((name,) if name else ())
    if sheet.empty:
        raise EnrichbenchError(f"{lines.source}: there is a header but no sample")
    return _without_lanes(sheet, name) if name else sheet


def _without_lanes(sheet: pd.DataFrame, sample: str) -> pd.DataFrame:
    """One row for each sample, where its rows differ only in their files or lanes."""
    if sheet[sample].is_unique:
        return sheet
    varying = [x for x in sheet.columns if sheet.groupby(sample)[x].nunique().max() > 1]
    if varying and all(sheet[x].is_unique or _PER_LANE.match(heading(x)) for x in varying):
        return sheet.drop(columns=varying).drop_duplicates(sample)
    return sheet


def sheet_cells(given: Path | pd.DataFrame | pd.Series | None) -> list[str]:
    """A sheet's distinct cells, among which are its samples' names."""
    if given is None or (isinstance(given, Path) and format_suffix(given) == ".cls"):
        return []
    if not isinstance(given, Path):
        return [*{*map(str, given.index), *map(str, given.to_numpy().ravel())}]
    rows = Table.of(open_lines(given, None, MAX_SAMPLES)).rows()
    return [*{cell for row in rows for cell in row.cells}]


def with_samples(sheet: pd.DataFrame, samples: list[str], source: str) -> pd.DataFrame:
    """The sheet with the matrix's names in `sample`. Another column of that name is `sample_id`."""
    # Looser matching is slow on thousands of cells, and cannot beat a column that matches exactly.
    exact = [
        name for name in sheet.columns if len(set(samples).intersection(sheet[name])) == len(sheet)
    ]
    found = {name: shared_names(list(sheet[name]), samples) for name in exact or sheet.columns}
    names = max(found, key=lambda name: (found[name], heading(name) in SAMPLE_HEADINGS))
    if not found[names] and heading(names) not in SAMPLE_HEADINGS:
        raise EnrichbenchError(
            f"{source}: no column has the matrix's sample names ({listing(samples, 3)}); "
            "list them in a column called sample"
        )
    if (sheet[names] == "").any():
        raise EnrichbenchError(f"{source}: a row below the header has no sample name")
    displaced = {"sample": "sample_id"} if "sample_id" not in sheet else {}
    others = sheet.drop(columns=names).rename(columns=displaced)
    return others.assign(sample=sheet[names])


def with_roles(
    sheet: pd.DataFrame,
    samples: list[str],
    labels: list[str],
    source: str,
    log: ImportLog,
    column: str | None = None,
) -> pd.DataFrame:
    """The sheet with `sample` and `group`, which is `column` or else the one that has `labels`."""
    sheet = with_samples(sheet, samples, source)
    others = sheet.drop(columns="sample")
    groups = column.lower() if column else _group_column(others, labels, source)
    if groups not in sheet:
        raise EnrichbenchError(
            f"{source}: {unknown('column', groups, filter(None, sheet.columns))}"
        )
    if groups != "group" and not column:
        log.notice(source, f"the groups are from the column {groups}")
    if len(ungrouped := sheet["sample"][sheet[groups] == ""]):
        raise EnrichbenchError(f"{source}: no group is given for {listing(ungrouped)}")
    return sheet.assign(group=sheet[groups])


def _group_column(sheet: pd.DataFrame, labels: list[str], source: str) -> str:
    columns = list(sheet.columns)
    holding = [name for name in columns if labels and set(labels) <= set(sheet[name])]
    if "group" in holding or ("group" in sheet and not holding):
        return "group"
    usual = [name for name in columns if heading(name) in GROUP_HEADINGS]
    choices = holding or usual or columns
    # Columns that divide the samples alike are one choice.
    if len(choices) == 1 or (holding and sheet[holding].nunique(axis=1).max() == 1):
        return choices[0]
    described = (f"{name} ({listing(sheet[name].unique(), 3)})" for name in choices)
    raise EnrichbenchError(
        f"{source}: no column is called group. Rename the one that has the groups, or name two of "
        f"its values with --case and --control. It has {listing(described, 8) or 'no other'}"
    )


def choose_groups(
    groups: pd.Series, case: str | None, control: str | None, source: str
) -> tuple[str, str]:
    """The case and control labels. The direction is never taken from the order of rows."""
    labels = sorted(set(groups) - {""})
    require_one_spelling(labels, source)
    for label in (case, control):
        if label is not None and label not in labels:
            raise EnrichbenchError(f"{source}: no group {label!r}; it has {listing(labels, 10)}")
    if len(labels) == 2:
        if case is None and control is None:
            usual = [label for label in labels if heading(label) in CONTROL_NAMES]
            control = usual[0] if len(usual) == 1 else None
        if case is not None or control is not None:
            other = labels[labels[0] in (case, control)]
            case, control = case or other, control or other
    if case is None or control is None or case == control:
        raise EnrichbenchError(
            f"{source}: it has {len(labels)} groups ({listing(labels, 10)}); name two different "
            "ones to compare with --case and --control, or with --contrast 'A vs B' for each pair"
        )
    return case, control


def require_one_spelling(labels: list[str], source: str) -> None:
    """A slip would otherwise make a group of its own, and its samples would be left out."""
    seen: dict[str, str] = {}
    for label in labels:
        key = re.sub(r"\s|\.$", "", unicodedata.normalize("NFKC", label))
        # Genotypes such as Aa and aa differ in case alone.
        key = key.casefold() if len(key) > 2 else key
        if seen.setdefault(key, label) != label:
            raise EnrichbenchError(
                f"{source}: the groups {seen[key]!r} and {label!r} are spelt almost alike; "
                "spell them alike, or rename one"
            )
