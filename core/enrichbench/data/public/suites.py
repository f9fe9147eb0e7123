"""A published suite as an ordinary suite folder, which can be copied anywhere."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.data.public import github, names, resources, store
from enrichbench.data.public.catalogue import Catalogue, Listing, read_catalogue
from enrichbench.data.public.datasets import FILES, Outcome, fetch_dataset
from enrichbench.data.public.names import Organism
from enrichbench.data.public.web import Web
from enrichbench.data.public.writing import write_bytes, write_descriptions

log = logging.getLogger(__name__)

STATUS_COLUMNS = ["name", "kind", "status", "detail"]
DESCRIBING_COLUMNS = ("id", "organism", "disease", "target", "knockout", "origin")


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
    catalogue, entries = read_catalogue(name)
    path, organism, web = names.suite_file(name), names.SUITES[name], Web()
    folder, known = path.parent, [entry.name for entry in entries]
    given = {} if labels is None else {str(key): rows for key, rows in labels.groupby("dataset")}
    if strangers := [dataset for dataset in given if dataset not in known]:
        raise unknown(f"dataset of {name}", strangers[0], known)
    with store.locked(folder):
        spec, status = _knowledge(web, catalogue, organism, folder)
        outcomes, ready = _datasets(web, catalogue, entries, organism, folder, given)
        status += [(key, "dataset", each.status, each.detail) for key, each in outcomes.items()]
        unlabelled = [each.samples for each in outcomes.values() if each.samples is not None]
        status += [(n, "dataset", "not fetched", why) for n, why in catalogue.not_fetched.items()]
        table = pd.DataFrame(status, columns=STATUS_COLUMNS)
        write_descriptions(table, folder / "status.tsv")
        _write_unresolved(unlabelled, folder / "unresolved.tsv")
        if ready:
            head = {"name": name, "organism": organism.code, "datasets": "datasets.tsv"}
            write_bytes(yaml.safe_dump(head | spec, sort_keys=False).encode(), path)
        else:
            path.unlink(missing_ok=True)
    return table


def _knowledge(
    web: Web, catalogue: Catalogue, organism: Organism, folder: Path
) -> tuple[dict[str, object], list[tuple[str, str, str, str]]]:
    """The suite file's keys besides its datasets. Only the sets are indispensable."""
    status = []

    def resource(kind: str, name: str, target: Path) -> None:
        if not store.is_complete(target):
            store.copy(resources.obtain(kind, name, organism, web), target)

    def table(key: str, target: Path) -> None:
        if not store.is_complete(target):
            store.record(target, github.truth(web, key, target))

    def arrived(kind: str, file: str, bring: Callable[[Path], None]) -> bool:
        try:
            bring(folder / file)
        except EnrichbenchError as error:
            if kind == "sets":
                raise
            log.warning("  failed: %s", error)
            status.append((file, kind, "failed", str(error)))
            return False
        status.append((file, kind, "ready", ""))
        return True

    spec: dict[str, object] = {}
    for kind in ("sets", "topology"):
        file = names.RESOURCES[kind]["kegg"]
        if arrived(kind, file, partial(resource, kind, "kegg")):
            spec[kind] = file
    for key in catalogue.truth:
        if arrived(key, f"{key}.tsv", partial(table, key)):
            spec[key] = f"{key}.tsv"
    files = {name: names.RESOURCES["network"][name] for name in catalogue.networks}
    spec["networks"] = {
        name: file
        for name, file in files.items()
        if arrived("network", file, partial(resource, "network", name))
    }
    return spec, status


def _datasets(
    web: Web,
    catalogue: Catalogue,
    entries: list[Listing],
    organism: Organism,
    folder: Path,
    given: dict[str, pd.DataFrame],
) -> tuple[dict[str, Outcome], bool]:
    """Each dataset's outcome, and whether any is ready."""
    index = folder / "datasets.tsv"
    earlier = _read(index).to_dict("records")
    rows: dict[str, Any] = {row["id"]: row for row in earlier if _is_whole(folder / row["id"])}
    outcomes = {}
    for number, entry in enumerate(entries, start=1):
        if entry.name in rows and entry.name not in given:
            outcomes[entry.name] = Outcome("ready", rows[entry.name].get("note", ""))
            continue
        log.info("%s: dataset %d of %d, %s", folder.name, number, len(entries), entry.name)
        outcome = _attempt(web, catalogue, entry, folder, given.get(entry.name))
        outcomes[entry.name] = outcome
        if outcome.columns is None:
            log.warning("  %s: %s", outcome.status, outcome.detail)
            if entry.name in rows:
                raise EnrichbenchError(f"{entry.name} keeps its labels: {outcome.detail}")
        else:
            described = _described(entry, organism) | outcome.columns
            rows[entry.name] = {**described, "note": outcome.detail}
        # Written after each dataset, so that an interrupted fetch goes on where it stopped.
        if listed := [rows[each.name] for each in entries if each.name in rows]:
            write_descriptions(pd.DataFrame(listed).fillna(""), index)
    return outcomes, bool(rows)


def _attempt(
    web: Web, catalogue: Catalogue, entry: Listing, folder: Path, rows: pd.DataFrame | None
) -> Outcome:
    given = None if rows is None else rows.set_index("sample")[["group", "block"]]
    try:
        return fetch_dataset(web, catalogue.service, entry, folder / entry.name, given)
    except EnrichbenchError as error:
        return Outcome("failed", str(error))


def _described(entry: Listing, organism: Organism) -> dict[str, object]:
    knockout = entry.facts.knockout
    values = entry.name, organism.code, entry.disease, entry.target, knockout, entry.accession
    return dict(zip(DESCRIBING_COLUMNS, values, strict=True))


def _is_whole(folder: Path) -> bool:
    return all(store.is_complete(folder / file) for file in FILES)


def _read(path: Path) -> pd.DataFrame:
    if not path.exists():
        return pd.DataFrame()
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)


def _write_unresolved(samples: list[pd.DataFrame], path: Path) -> None:
    if samples:
        write_descriptions(pd.concat(samples), path)
    else:
        path.unlink(missing_ok=True)
