"""The known protocols, and the trials that a choice of them makes of a suite."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.base.modules import values_in
from enrichbench.data.suite import Suite
from enrichbench.protocols.base import CaseId, Protocol, Source, Trial, Unsuitable


def _offered() -> dict[str, type[Protocol]]:
    classes = (value for value in values_in(__package__) if isinstance(value, type))
    offered = {each for each in classes if issubclass(each, Protocol) and each.words}
    return {each.name: each for each in sorted(offered, key=lambda x: (x.place, x.name))}


PROTOCOLS = _offered()
DEFAULT_PROTOCOLS = [name for name, protocol in PROTOCOLS.items() if protocol.by_default]
MAX_REPLICATES = 100_000


def check_protocols(replicates: Mapping[str, int | None]) -> None:
    if not replicates:
        raise EnrichbenchError(f"no protocol was chosen; there are {', '.join(PROTOCOLS)}")
    for name, count in replicates.items():
        if name not in PROTOCOLS:
            raise unknown("protocol", name, PROTOCOLS)
        if count is not None and not 1 <= count <= MAX_REPLICATES:
            raise EnrichbenchError(f"replicates must be from 1 to {MAX_REPLICATES:,}, not {count}")


def unsuitable(suite: Suite, names: Iterable[str]) -> dict[str, str]:
    """The reason for each of these protocols that cannot run on the suite."""
    reasons = {}
    for name in names:
        try:
            PROTOCOLS[name].of(suite).datasets(suite)
        except Unsuitable as error:
            reasons[name] = str(error)
    return reasons


def make_trials(
    suite: Suite, replicates: Mapping[str, int | None], seed: int
) -> tuple[list[Trial], dict[str, pd.DataFrame]]:
    """The trials of the protocols named, and the tables that evaluators need about them.

    A protocol whose count is None gets its default.
    """
    trials: dict[str, Trial] = {}
    context = defaultdict(list)
    for name in filter(replicates.__contains__, PROTOCOLS):
        protocol = PROTOCOLS[name].of(suite)
        count = protocol.replicates(replicates[name], suite)
        for dataset in protocol.datasets(suite):
            trial = trials.setdefault(dataset.id, Trial(Source(dataset, seed), []))
            trial.cases.extend(CaseId(protocol, replicate) for replicate in range(count))
            for key, table in protocol.context(trial.source, count).items():
                context[key].append(table)
    tables = {key: pd.concat(parts, ignore_index=True) for key, parts in context.items()}
    return list(trials.values()), tables
