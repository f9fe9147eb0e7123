"""A method that combines the p-values of others, its members."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from enrichbench.model import CaseOutcome, PValueTable, Status
from enrichbench.needs.inputs import Inputs
from enrichbench.runtimes.calibrated import Run


def run_combined(run: Run, members: Mapping[str, Run], batch: Iterable[Inputs]) -> PValueTable:
    """Run each member on the batch, and then the method itself on their p-values."""
    parts = list(batch)
    tables = {label: run_member(parts) for label, run_member in members.items()}
    cases = [case for inputs in parts for case in inputs.cases]
    # Cases by members by sets.
    stacked = np.stack([table.p for table in tables.values()], axis=1)
    member_p = dict(zip(cases, stacked, strict=True))
    combined = run(replace(inputs, member_p=member_p) for inputs in parts)
    outcomes = [
        _with_members(own, {label: table.outcomes[index] for label, table in tables.items()})
        for index, own in enumerate(combined.outcomes)
    ]
    versions: dict[str, str] = {}
    for table in tables.values():
        versions |= table.versions
    return PValueTable(outcomes, versions)


def _with_members(own: CaseOutcome, members: Mapping[str, CaseOutcome]) -> CaseOutcome:
    """A case takes the time of all the members too, and has no result if one of them has none."""
    for label, each in members.items():
        if each.status is not Status.OK:
            return replace(each, message=f"its member {label}: {each.message}")
    return replace(own, cpu_seconds=sum(x.cpu_seconds for x in (own, *members.values())))
