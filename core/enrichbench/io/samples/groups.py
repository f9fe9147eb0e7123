"""Which column of a sheet has the groups, and which two of them are compared."""

from collections.abc import Iterable

from enrichbench.base.errors import listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.levels import require_one_spelling
from enrichbench.io.roles import pasteable
from enrichbench.io.samples.sheet import SampleSheet, typed_name
from enrichbench.io.tables import heading

GROUP_HEADINGS = {
    *("groups", "groupid", "condition", "treatment"),
    *("class", "phenotype", "genotype", "status"),
}
CONTROL_NAMES = {
    *("control", "controls", "ctrl", "ctl", "normal", "healthy", "healthycontrol"),
    *("untreated", "vehicle", "dmso", "mock", "baseline", "wt", "wildtype"),
}


def group_column(sheet: SampleSheet, labels: list[str], log: ImportLog) -> str:
    """The column that has the `labels` that the user named, or else the one headed like groups."""
    table = sheet.table
    holding = [name for name in table.columns if labels and set(labels) <= set(table[name])]
    if "group" in holding or (not holding and "group" in (*table.columns, *sheet.conflicts)):
        return sheet.column("group")
    usual = [name for name in (*table.columns, *sheet.conflicts) if heading(name) in GROUP_HEADINGS]
    varying = [name for name in table.columns if table[name].nunique() > 1]
    choices = [sheet.column(name) for name in holding or usual or varying or table.columns]
    # Columns that divide the samples alike are one choice.
    if len(choices) == 1 or (holding and table[holding].nunique(axis=1).max() == 1):
        log.notice(sheet.source, f"the groups are from the column {choices[0]}")
        return choices[0]
    raise sheet.error(
        "no column is called group. Rename the one that has the groups, or name two of its values "
        f"with --case and --control. It has {sheet.described(choices, 3) or 'no other'}"
    )


def group_labels(sheet: SampleSheet, column: str) -> list[str]:
    """The sorted labels in the column of groups, in which every sample must have one."""
    cells = sheet.table[column]
    if (cells == "").any():
        raise sheet.error(f"no group is given for {listing(cells.index[cells == ''])}")
    return sorted(set(cells))


def usual_control(labels: Iterable[str]) -> str | None:
    """The one label that is a usual name for a control group, if there is just one."""
    usual = [label for label in labels if heading(label) in CONTROL_NAMES]
    return usual[0] if len(usual) == 1 else None


def choose_groups(
    sheet: SampleSheet, column: str, case: str | None, control: str | None
) -> tuple[str, str]:
    """The case and control labels. The direction is never taken from the order of rows."""
    labels = group_labels(sheet, column)
    require_one_spelling(labels, column, sheet.source)
    for label in (case, control):
        if label is not None and label not in labels:
            raise sheet.error(f"no group {label!r}; it has {listing(labels, 10)}")
    if len(labels) == 2:
        if case is None and control is None:
            control = usual_control(labels)
        if case is not None or control is not None:
            other = labels[1] if labels[0] in (case, control) else labels[0]
            case, control = case or other, control or other
    if case is None or control is None or case == control:
        remedy = "name two different ones to compare with --case and --control"
        if len(labels) > 2:
            reference = control or usual_control(labels) or labels[0]
            options = f"--contrast {typed_name(column)} {pasteable(f'--control {reference}')}"
            remedy += f", or compare each with one control: {options}"
        raise sheet.error(f"it has {len(labels)} groups ({listing(labels, 10)}); {remedy}")
    return case, control
