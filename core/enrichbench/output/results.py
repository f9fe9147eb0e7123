"""The engine's results into an output folder."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import listing
from enrichbench.engine.execute import Results
from enrichbench.engine.task import RunnableMethod
from enrichbench.model.arrays import group_positions
from enrichbench.output.manifest import ContestantRecord
from enrichbench.output.pvalues import Block, write_pvalues
from enrichbench.registry.contestants import MethodConfig
from enrichbench.runtimes.command import Launch


def write_results(
    folder: Path, results: Results, collection: str = ""
) -> tuple[pd.DataFrame, list[ContestantRecord]]:
    """Write `pvalues/` and `logs/`; return a row for each case, and the manifest's records."""
    records = {
        each: _record(each, results.runnables.get(each.label)) for each in results.contestants
    }
    names = results.knowledge.sets.names
    parts = [
        write_pvalues(folder, c.label, names, _blocks(c, records[c], results), collection)
        for c in records
    ]
    return pd.concat(parts, ignore_index=True), list(records.values())


def _blocks(
    contestant: MethodConfig, record: ContestantRecord, results: Results
) -> Iterator[Block]:
    """A contestant's outcomes by dataset and protocol. Their package versions go into `record`."""
    for source, cases in results.cases.items():
        table = results.table(contestant, source)
        record.versions.update(table.versions)
        for group in group_positions([case.protocol.name for case in cases]):
            yield Block(
                source.dataset.id,
                cases[group[0]].protocol.name,
                [cases[index].replicate for index in group],
                [table.outcomes[index] for index in group],
            )


def _record(contestant: MethodConfig, runnable: RunnableMethod | None) -> ContestantRecord:
    method, plain = contestant.method, (bool, int, float, str, type(None))
    settings = {k: v if isinstance(v, plain) else repr(v) for k, v in contestant.settings.items()}
    if contestant.rewired:
        settings["rewired"] = True
    return ContestantRecord(
        label=contestant.label,
        method=method.name,
        control=method.is_control,
        settings=settings,
        network=contestant.network,
        needs=method.required,
        versions=dict(runnable.code.libraries) if runnable else {},
        origin=method.origin,
        code=runnable.digest if runnable else None,
        image=runnable.runner.image if runnable and isinstance(runnable.runner, Launch) else None,
        **method.described(),
    )


def trouble(cases: pd.DataFrame) -> list[str]:
    """A line for each way in which cases gave no result, with the contestants that it befell."""
    totals = cases["method"].value_counts().to_dict()
    befallen: dict[str, list[str]] = {}
    lacking = cases[cases["status"] != "ok"]
    for (method, status), rows in lacking.groupby(["method", "status"], sort=False):
        first = rows.iloc[0]
        log = f" (see {first['log']})" if first["log"] else ""
        what = f"{status} in {len(rows)} of {totals[method]} cases: {first['message']}{log}"
        befallen.setdefault(what, []).append(str(method))
    return [f"{', '.join(methods)}: {what}" for what, methods in befallen.items()]


def unused_weights(collections: Iterable[str], contestants: Iterable[MethodConfig]) -> list[str]:
    """A notice of the methods that ignore the signs and weights which these collections have."""
    names = listing(collections)
    blind = [
        each.label
        for each in contestants
        if not (each.method.is_control or {"weights", "members"} & set(each.method.needs))
    ]
    return [f"The weights in {names} are not used by {listing(blind)}."] if names and blind else []
