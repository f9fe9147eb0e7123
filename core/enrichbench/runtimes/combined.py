"""A method that combines the p-values of others, its members."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from enrichbench.model import CaseOutcome, PValueTable, Status
from enrichbench.needs.inputs import Inputs
from enrichbench.runtimes.calibrated import Run


def run_combined(run: Run, members: Mapping[str, Run], batch: Iterable[Inputs]) -> PValueTable:
    """A case costs what it cost all of them, and has no result where one of them has none."""
    parts = list(batch)
    tables = {label: member(parts) for label, member in members.items()}
    cases = (case for inputs in parts for case in inputs.cases)
    p = dict(zip(cases, np.stack([each.p for each in tables.values()], axis=1), strict=True))
    combined = run(replace(inputs, member_p=p) for inputs in parts)
    outcomes = [
        _with_members(own, {label: each.outcomes[case] for label, each in tables.items()})
        for case, own in enumerate(combined.outcomes)
    ]
    return PValueTable(
        outcomes, {k: x for each in tables.values() for k, x in each.versions.items()}
    )


def _with_members(own: CaseOutcome, members: Mapping[str, CaseOutcome]) -> CaseOutcome:
    for label, each in members.items():
        if each.status is not Status.OK:
            return replace(each, message=f"its member {label}: {each.message}")
    return replace(own, cpu_seconds=sum(x.cpu_seconds for x in (own, *members.values())))
