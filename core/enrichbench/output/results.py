"""The engine's results into an output folder."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from enrichbench.base.errors import listing
from enrichbench.engine.execute import Results
from enrichbench.model.arrays import group_positions
from enrichbench.output.manifest import ContestantRecord
from enrichbench.output.pvalues import Block, write_pvalues
from enrichbench.registry.contestants import MethodConfig
from enrichbench.runtimes.command import Launch

JSON_TYPES = (bool, int, float, str, type(None))


def write_results(
    folder: Path, results: Results, collection: str = ""
) -> tuple[pd.DataFrame, list[ContestantRecord]]:
    """Write `pvalues/` and `logs/`; return a row for each case, and the manifest's records."""
    names = results.knowledge.sets.names
    cases, records = [], []
    for config in results.configs:
        record = _record(config, results)
        blocks = _blocks(config, record, results)
        cases.append(write_pvalues(folder, config.label, names, blocks, collection))
        records.append(record)
    return pd.concat(cases, ignore_index=True), records


def _blocks(config: MethodConfig, record: ContestantRecord, results: Results) -> Iterator[Block]:
    """A method's outcomes by dataset and protocol. Their package versions go into `record`."""
    for source, cases in results.cases.items():
        table = results.table(config, source)
        record.versions.update(table.versions)
        for group in group_positions([case.protocol.name for case in cases]):
            yield Block(
                source.dataset.id,
                cases[group[0]].protocol.name,
                [cases[index].replicate for index in group],
                [table.outcomes[index] for index in group],
            )


def _record(config: MethodConfig, results: Results) -> ContestantRecord:
    method = config.method
    settings = {
        name: value if isinstance(value, JSON_TYPES) else repr(value)
        for name, value in config.settings.items()
    }
    if config.rewired:
        settings["rewired"] = True
    if config.input != "matrix":
        settings["input"] = config.input
    # The digest of the code is recorded only where the store has needed it, as it is slow to make.
    runnable = results.runnables.get(config.label) if results.store.reads_code else None
    return ContestantRecord(
        label=config.label,
        method=method.name,
        control=method.is_control or config.rewired,
        settings=settings,
        network=config.network,
        needs=method.required,
        versions=dict(runnable.code.libraries) if runnable else {},
        origin=method.origin,
        code=runnable.digest if runnable else None,
        image=runnable.runner.image if runnable and isinstance(runnable.runner, Launch) else None,
        **method.described(),
    )


def trouble(cases: pd.DataFrame) -> list[str]:
    """A notice for each way in which cases gave no result, naming the methods concerned."""
    totals = cases["method"].value_counts().to_dict()
    methods_by_problem: dict[str, list[str]] = {}
    without_result = cases[cases["status"] != "ok"]
    for (method, status), rows in without_result.groupby(["method", "status"], sort=False):
        first = rows.iloc[0]
        case = f"{first['dataset']}, {first['protocol']}"
        log = f" (see {first['log']}; the first is {case})" if first["log"] else ""
        problem = f"{status} in {len(rows)} of {totals[method]} cases: {first['message']}{log}"
        methods_by_problem.setdefault(problem, []).append(str(method))
    return [f"{', '.join(methods)}: {problem}" for problem, methods in methods_by_problem.items()]


def unused_weights(collections: Iterable[str], configs: Iterable[MethodConfig]) -> list[str]:
    """A notice of the methods that ignore the signs and weights which these collections have."""
    names = listing(collections)
    ignoring = [
        config.label
        for config in configs
        if not (config.method.is_control or {"weights", "members"} & set(config.method.needs))
    ]
    if not (names and ignoring):
        return []
    return [f"The weights in {names} are not used by {listing(ignoring)}."]
