"""The cases that a choice of protocols makes of a suite."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import NamedTuple

import pandas as pd

from enrichbench.base.digests import digest
from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.base.memo import Memo
from enrichbench.datasets.suite import Suite
from enrichbench.model import Dataset, GivenStatistics
from enrichbench.protocols.base import CaseId, Cases, Protocol, Source, Unsuitable
from enrichbench.protocols.batches import timed_case
from enrichbench.registry.discovery import Registry

MAX_REPLICATES = 100_000


def check_protocols(replicates: Mapping[str, int | None], registry: Registry) -> None:
    """Refuse an unknown protocol, and a count of replicates that is out of range."""
    if not replicates:
        raise EnrichbenchError(f"no protocol was chosen; there are {', '.join(registry.protocols)}")
    for name, count in replicates.items():
        if name not in registry.protocols:
            raise unknown("protocol", name, registry.protocols)
        if count is not None and not 1 <= count <= MAX_REPLICATES:
            raise EnrichbenchError(f"replicates must be from 1 to {MAX_REPLICATES:,}, not {count}")


def unsuitable(suite: Suite, names: Iterable[str], registry: Registry) -> dict[str, str]:
    """The reason for each of these protocols that cannot run on the suite."""
    reasons = {}
    for name in names:
        try:
            registry.protocols[name].of(suite).datasets(suite)
        except Unsuitable as error:
            reasons[name] = str(error)
    return reasons


class MadeCases(NamedTuple):
    """Cases, the tables that evaluators need about them, and each protocol's replicates."""

    cases: Cases
    context: dict[str, pd.DataFrame]
    replicates: dict[str, int]

    @property
    def timed(self) -> set[tuple[str, str, int]]:
        """The dataset, protocol and replicate of each case that runs by itself to be timed."""
        chosen = {source: timed_case(source, own) for source, own in self.cases.items()}
        return {
            (x.dataset.id, case.protocol.name, case.replicate) for x, case in chosen.items() if case
        }


class SharedCases:
    """Gives one object for equal sources, and one for equal protocols, throughout a run.

    A null case is then the very same under every collection, and the engine makes it only once.
    """

    def __init__(self) -> None:
        self._kept = Memo()

    def source(self, dataset: Dataset | GivenStatistics, seed: int, blind: bool) -> Source:
        return self._kept.get((dataset, seed, blind), lambda: Source(dataset, seed, blind))

    def protocol(self, protocol: Protocol) -> Protocol:
        values = (getattr(protocol, field.name) for field in fields(protocol))
        settings = digest(*(getattr(value, "digest", value) for value in values))
        return self._kept.get((type(protocol), settings), lambda: protocol)


def make_cases(
    suite: Suite,
    replicates: Mapping[str, int | None],
    seed: int,
    registry: Registry,
    shared: SharedCases | None = None,
) -> MadeCases:
    """The cases of the protocols named. One whose count is None gets its default."""
    shared = shared or SharedCases()
    cases: Cases = {}
    context, counts = defaultdict(list), {}
    for record in (each for each in registry.protocol_records if each.name in replicates):
        general = registry.protocols[record.name].of(suite)
        count = counts[record.name] = general.replicates(replicates[record.name], suite)
        for dataset in general.datasets(suite):
            protocol = shared.protocol(general.for_dataset(dataset, suite))
            source = shared.source(dataset, seed, suite.blind)
            own = (CaseId(protocol, i) for i in range(protocol.n_cases(count)))
            cases.setdefault(source, []).extend(own)
            for key, table in protocol.context(source, count).items():
                # Each planted protocol has a truth of its own, in tables that carry its name.
                context[record.column(key) if record.role == "planted" else key].append(table)
    tables = {key: pd.concat(parts, ignore_index=True) for key, parts in context.items()}
    return MadeCases(cases, tables, counts)
