"""A published suite as an ordinary suite folder, which can be copied anywhere."""

import logging
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.datasets.public import names, store
from enrichbench.datasets.public.datasets import FILES, STATISTICS, Outcome
from enrichbench.datasets.public.plans import Entry, Plan, plan_of
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_bytes, write_descriptions

log = logging.getLogger(__name__)

STATUS_COLUMNS = ["name", "kind", "status", "detail"]


def obtain_suite(name: str) -> Path:
    """The suite file. A cached suite is used as it stands, with a warning if parts are missing."""
    path = names.suite_file(name)
    status = _read(path.with_name("status.tsv")) if path.exists() else fetch_suite(name)
    if not path.exists():
        raise EnrichbenchError(f"{name}: no dataset is ready. {shortfall(name, status)}")
    if not status.empty and (missing := shortfall(name, status)):
        log.warning("%s is incomplete. %s", name, missing)
    return path


def shortfall(name: str, status: pd.DataFrame) -> str:
    """What is missing from a suite, and the remedy."""
    folder, parts = names.suite_file(name).parent, []
    if len(failed := status[status["status"] == "failed"]):
        parts.append(
            f"Failed: {listing(failed['name'])} (the first: {failed['detail'].iloc[0]}). "
            f"`enrichbench fetch {name}` tries them again."
        )
    if len(unresolved := status[status["status"] == "unresolved"]):
        parts.append(
            f"Unresolved: {listing(unresolved['name'])}. Fill in the groups in a copy of "
            f"{folder / 'unresolved.tsv'}, then run `enrichbench fetch {name} --labels COPY`."
        )
    return " ".join(parts)


def fetch_suite(name: str, labels: pd.DataFrame | None = None) -> pd.DataFrame:
    """Fetch what the folder lacks, and return the status of each of its parts."""
    path, plan = names.suite_file(name), plan_of(name, Web())
    folder = path.parent
    given = {} if labels is None else {str(key): rows for key, rows in labels.groupby("dataset")}
    if strangers := [dataset for dataset in given if dataset not in plan.datasets]:
        raise unknown(f"dataset of {name}", strangers[0], plan.datasets)
    for source in plan.sources.itertuples():
        log.info("source %s: %s. Terms: %s.", source.source, source.credit, source.terms)
    with store.locked(folder):
        folder.mkdir(exist_ok=True)
        if not plan.sources.empty:
            write_descriptions(plan.sources, folder / "sources.tsv")
        spec, status = _knowledge(plan, folder)
        outcomes, ready = _datasets(plan, folder, given)
        status += [(key, "dataset", each.status, each.detail) for key, each in outcomes.items()]
        unlabelled = [each.samples for each in outcomes.values() if each.samples is not None]
        status += [(n, "dataset", "not fetched", why) for n, why in plan.not_fetched.items()]
        table = pd.DataFrame(status, columns=STATUS_COLUMNS)
        write_descriptions(table, folder / "status.tsv")
        _write_unresolved(unlabelled, folder / "unresolved.tsv")
        if ready:
            head = {"name": name, "organism": names.SUITES[name].code, "datasets": "datasets.tsv"}
            spec = head | spec | _targets(plan, ready, folder) | plan.keys
            write_bytes(yaml.safe_dump(spec, sort_keys=False).encode(), path)
        else:
            path.unlink(missing_ok=True)
    return table


def _knowledge(plan: Plan, folder: Path) -> tuple[dict[str, Any], list[tuple[str, str, str, str]]]:
    """The suite file's keys besides its datasets. Only the sets are indispensable."""
    status = []
    named: dict[str, dict[str, str]] = {"sets": {}, "network": {}}
    spec: dict[str, Any] = {}
    for kind, name, file, bring in plan.parts:
        try:
            if not store.is_complete(folder / file):
                bring(folder / file)
        except EnrichbenchError as error:
            if kind == "sets":
                raise
            log.warning("  failed: %s", error)
            status.append((file, kind, "failed", str(error)))
        else:
            status.append((file, kind, "ready", ""))
            named.get(kind, spec)[name if kind in named else kind] = file
    sets = named["sets"] if len(named["sets"]) > 1 else named["sets"].popitem()[1]
    return {"sets": sets, **spec, "networks": named["network"]}, status


def _targets(plan: Plan, ready: list[str], folder: Path) -> dict[str, object]:
    """Write each collection's table of targets, and return the suite file's key for them."""
    diseases = {name: str(plan.datasets[name].described["disease"]) for name in ready}
    for collection, targets in plan.targets.items():
        rows = [
            (name, targets[disease]) for name, disease in diseases.items() if disease in targets
        ]
        table = pd.DataFrame(rows, columns=["dataset", "target"])
        write_descriptions(table, folder / f"targets-{collection}.tsv")
    return {"targets": {x: f"targets-{x}.tsv" for x in plan.targets}} if plan.targets else {}


def _datasets(
    plan: Plan, folder: Path, given: dict[str, pd.DataFrame]
) -> tuple[dict[str, Outcome], list[str]]:
    """Each dataset's outcome, and the names of those that are ready."""
    index = folder / "datasets.tsv"
    earlier = _read(index).to_dict("records")
    rows: dict[str, Any] = {row["id"]: row for row in earlier if _is_whole(folder / row["id"])}
    outcomes = {}
    for number, (name, entry) in enumerate(plan.datasets.items(), start=1):
        if name in rows and name not in given:
            outcomes[name] = Outcome("ready", rows[name].get("note", ""))
            continue
        log.info("%s: dataset %d of %d, %s", folder.name, number, len(plan.datasets), name)
        outcome = outcomes[name] = _attempt(entry, folder / name, given.get(name))
        if outcome.columns is None:
            log.warning("  %s: %s", outcome.status, outcome.detail)
            if name in rows:
                raise EnrichbenchError(f"{name} keeps its labels: {outcome.detail}")
        else:
            found = {**outcome.columns, "note": outcome.detail}
            rows[name] = entry.described | {
                k: v or entry.described.get(k, v) for k, v in found.items()
            }
        # Written after each dataset, so that an interrupted fetch goes on where it stopped.
        if listed := [rows[each] for each in plan.datasets if each in rows]:
            write_descriptions(pd.DataFrame(listed).fillna(""), index)
    return outcomes, [name for name in plan.datasets if name in rows]


def _attempt(entry: Entry, folder: Path, rows: pd.DataFrame | None) -> Outcome:
    given = None if rows is None else rows.set_index("sample")[["group", "block"]]
    try:
        return entry.fetch(folder, given)
    except EnrichbenchError as error:
        return Outcome("failed", str(error))


def _is_whole(folder: Path) -> bool:
    complete = (store.is_complete(folder / file) for file in FILES)
    return all(complete) or store.is_complete(folder / STATISTICS)


def _read(path: Path) -> pd.DataFrame:
    if not path.exists():
        return pd.DataFrame()
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)


def _write_unresolved(samples: list[pd.DataFrame], path: Path) -> None:
    if samples:
        write_descriptions(pd.concat(samples), path)
    else:
        path.unlink(missing_ok=True)
