"""Fetching a named suite into an ordinary suite folder, which can be copied anywhere."""

import logging
import time
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import yaml

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.datasets.public import names, store
from enrichbench.datasets.public.datasets import FetchResult, is_fetched
from enrichbench.datasets.public.plans import PlannedDataset, SuitePlan, plan_of
from enrichbench.datasets.public.web import Web
from enrichbench.datasets.public.writing import write_bytes, write_descriptions

log = logging.getLogger(__name__)

# The kinds of file without which no dataset can be used.
INDISPENSABLE = ("sets", "background")
SAVE_EVERY_SECONDS = 5


class PartStatus(NamedTuple):
    """A row of status.tsv: how the fetch of one dataset or shared file ended."""

    name: str
    kind: str
    status: str
    detail: str = ""


STATUS_COLUMNS = list(PartStatus._fields)


def obtain_suite(name: str) -> Path:
    """The suite file. A cached suite is used as it stands, with a warning if parts are missing."""
    path = names.suite_file(name)
    status = _read_table(path.with_name("status.tsv")) if path.exists() else fetch_suite(name)
    if not path.exists():
        raise EnrichbenchError(f"{name}: no dataset is ready. {shortfall(name, status)}")
    if not status.empty and (missing := shortfall(name, status)):
        log.warning("%s is incomplete. %s", name, missing)
    return path


def shortfall(name: str, status: pd.DataFrame) -> str:
    """What is missing from a suite and how to get it, or '' if nothing is."""
    folder, sentences = names.suite_file(name).parent, []
    if len(failed := status[status["status"] == "failed"]):
        sentences.append(
            f"Failed: {listing(failed['name'])} (the first: {failed['detail'].iloc[0]}). "
            f"`enrichbench fetch {name}` tries them again."
        )
    if len(unresolved := status[status["status"] == "unresolved"]):
        sentences.append(
            f"Unresolved: {listing(unresolved['name'])}. Fill in the groups in a copy of "
            f"{folder / 'unresolved.tsv'}, then run `enrichbench fetch {name} --labels COPY`."
        )
    return " ".join(sentences)


def fetch_suite(name: str, labels: pd.DataFrame | None = None) -> pd.DataFrame:
    """Fetch what the suite's folder lacks, and return the status of each of its parts.

    The datasets that the user's `labels` name are written again, with those labels.
    """
    path, plan = names.suite_file(name), plan_of(name, Web())
    folder = path.parent
    user_labels = _labels_by_dataset(labels)
    if strangers := [dataset for dataset in user_labels if dataset not in plan.datasets]:
        raise unknown(f"dataset of {name}", strangers[0], plan.datasets)
    for source in plan.credits.itertuples():
        log.info("source %s: %s. Terms: %s.", source.source, source.credit, source.terms)
    with store.locked(folder):
        folder.mkdir(exist_ok=True)
        if not plan.credits.empty:
            write_descriptions(plan.credits, folder / "sources.tsv")
        file_keys, statuses = _fetch_files(plan, folder)
        results = _fetch_datasets(plan, folder, user_labels)
        for dataset, result in results.items():
            statuses.append(PartStatus(dataset, "dataset", result.status, result.detail))
        for dataset, reason in plan.not_fetched.items():
            statuses.append(PartStatus(dataset, "dataset", "not fetched", reason))
        table = pd.DataFrame(statuses, columns=STATUS_COLUMNS)
        write_descriptions(table, folder / "status.tsv")
        _write_unresolved(list(results.values()), folder / "unresolved.tsv")
        if ready := [dataset for dataset, each in results.items() if each.status == "ready"]:
            head = {"name": name, "organism": plan.organism, "datasets": "datasets.tsv"}
            keys = head | file_keys | _write_targets(plan, ready, folder) | plan.keys
            write_bytes(yaml.safe_dump(keys, sort_keys=False).encode(), path)
        else:
            path.unlink(missing_ok=True)
    return table


def _labels_by_dataset(labels: pd.DataFrame | None) -> dict[str, pd.DataFrame]:
    if labels is None:
        return {}
    return {
        str(dataset): rows.set_index("sample")[["group", "block"]]
        for dataset, rows in labels.groupby("dataset")
    }


def _fetch_files(plan: SuitePlan, folder: Path) -> tuple[dict[str, Any], list[PartStatus]]:
    """Write the files that the datasets share. Return the suite file's keys, and the statuses."""
    statuses, collections, networks, others = [], {}, {}, {}
    for kind, name, file, write in plan.files:
        try:
            if not store.is_complete(folder / file):
                write(folder / file)
        except EnrichbenchError as error:
            if kind in INDISPENSABLE:
                raise
            log.warning("  failed: %s", error)
            statuses.append(PartStatus(file, kind, "failed", str(error)))
            continue
        statuses.append(PartStatus(file, kind, "ready"))
        if kind == "sets":
            collections[name] = file
        elif kind == "network":
            networks[name] = file
        else:
            others[kind] = file
    # A lone collection needs no name, unless a table of targets refers to it.
    is_named = len(collections) > 1 or plan.targets
    sets = collections if is_named else next(iter(collections.values()))
    return {"sets": sets, **others, "networks": networks}, statuses


def _write_targets(plan: SuitePlan, ready: list[str], folder: Path) -> dict[str, object]:
    """Write each collection's table of targets, and return the suite file's key for them."""
    diseases = {name: str(plan.datasets[name].description.get("disease")) for name in ready}
    files = {}
    for collection, targets in plan.targets.items():
        rows = [
            (name, targets[disease]) for name, disease in diseases.items() if disease in targets
        ]
        files[collection] = f"targets-{collection}.tsv"
        table = pd.DataFrame(rows, columns=["dataset", "target"])
        write_descriptions(table, folder / files[collection])
    return {"targets": files} if files else {}


def _fetch_datasets(
    plan: SuitePlan, folder: Path, user_labels: dict[str, pd.DataFrame]
) -> dict[str, FetchResult]:
    """Write the datasets that are missing or have new labels, and the table of all ready ones."""
    path = folder / "datasets.tsv"
    earlier = _read_table(path).to_dict("records")
    rows: dict[str, Any] = {row["id"]: row for row in earlier if is_fetched(folder / row["id"])}

    def save_table() -> None:
        if ready := [rows[name] for name in plan.datasets if name in rows]:
            write_descriptions(pd.DataFrame(ready).fillna(""), path)

    results, last_saved = {}, time.monotonic()
    try:
        for number, (name, dataset) in enumerate(plan.datasets.items(), start=1):
            if name in rows and name not in user_labels:
                results[name] = FetchResult("ready", rows[name].get("note", ""))
                continue
            log.info("%s: dataset %d of %d, %s", folder.name, number, len(plan.datasets), name)
            result = results[name] = _attempt(dataset, folder / name, user_labels.get(name))
            if result.status == "ready":
                rows[name] = _table_row(dataset, result)
            else:
                log.warning("  %s: %s", result.status, result.detail)
                if name in rows:
                    raise EnrichbenchError(f"{name} keeps its labels: {result.detail}")
            # The table is saved on the way, so that a fetch that is killed can be resumed.
            if time.monotonic() - last_saved > SAVE_EVERY_SECONDS:
                save_table()
                last_saved = time.monotonic()
    finally:
        save_table()
    return results


def _attempt(dataset: PlannedDataset, folder: Path, labels: pd.DataFrame | None) -> FetchResult:
    try:
        return dataset.write(folder, labels)
    except EnrichbenchError as error:
        return FetchResult("failed", str(error))


def _table_row(dataset: PlannedDataset, result: FetchResult) -> dict[str, object]:
    """The planned description with what the fetch found. An empty finding replaces nothing."""
    row = dict(dataset.description)
    for column, value in {**result.columns, "note": result.detail}.items():
        if value or column not in row:
            row[column] = value
    return row


def _read_table(path: Path) -> pd.DataFrame:
    if not path.exists():
        return pd.DataFrame()
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)


def _write_unresolved(results: list[FetchResult], path: Path) -> None:
    if samples := [each.unlabelled for each in results if each.unlabelled is not None]:
        write_descriptions(pd.concat(samples), path)
    else:
        path.unlink(missing_ok=True)
