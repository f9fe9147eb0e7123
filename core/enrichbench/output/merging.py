"""Several runs of one benchmark as one folder."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError
from enrichbench.output.collections import COLUMN, concat_collections, split_collections
from enrichbench.output.identity import differences, identity_of, unshared
from enrichbench.output.layouts import LAYOUTS, PUBLISHED
from enrichbench.output.manifest import FORMAT_VERSION, ContestantRecord, Manifest, read_manifest
from enrichbench.output.pvalues import pvalue_file, read_pvalues
from enrichbench.output.tables import damaged, read_context


class Run(NamedTuple):
    """One of the folders that are being merged."""

    folder: Path
    manifest: Manifest
    context: dict[str, pd.DataFrame]


def merge(folders: Sequence[Path], target: Path) -> tuple[Manifest, dict[str, pd.DataFrame]]:
    """Copy the p-values and logs of all runs into `target`; return their manifest and context.

    The context has only the datasets and protocols that they share.
    """
    runs = [_read(folder) for folder in folders]
    identities = [identity_of(run.manifest, run.context) for run in runs]
    for (a, ours), (b, theirs) in combinations(zip(runs, identities, strict=True), 2):
        if found := [*differences(ours, theirs), *_other_files(a.manifest, b.manifest)]:
            raise EnrichbenchError(
                f"{a.folder} and {b.folder} cannot be merged: {'; '.join(found)}"
            )
    runs = _on_shared(runs)
    owners = _owners(runs)
    records, cases = [], []
    for run in runs:
        own = [each for each in run.manifest.contestants if owners[each.label] is run]
        labels, rows = [each.label for each in own], run.context["cases"]
        cases.append(rows[rows["method"].isin(labels)])
        _copy_results(run, labels, target)
        records += own
    # Each table comes from the first run that has it.
    context = {name: table for run in reversed(runs) for name, table in run.context.items()}
    manifest = _merged_manifest(runs, records)
    if notices := unshared(identities):
        manifest.notices += notices
        manifest.format_version = FORMAT_VERSION
        manifest.options["datasets"] = list(context["datasets"]["dataset"].unique())
    return manifest, context | {"cases": pd.concat(cases, ignore_index=True)}


def _read(folder: Path) -> Run:
    manifest = read_manifest(folder)
    if not LAYOUTS[manifest.command].scored:
        raise EnrichbenchError(
            f"{folder}: only results of run and evaluate can be merged, not of {manifest.command}"
        )
    return Run(folder, manifest, read_context(folder, LAYOUTS[manifest.command].required))


def _other_files(a: Manifest, b: Manifest) -> Iterator[str]:
    """Where a manifest has no digest of its graphs' links, their files must be the same."""
    if "knowledge" not in a.options or "knowledge" not in b.options:
        for role in sorted(a.inputs.keys() & b.inputs.keys()):
            same = a.inputs[role].sha256 == b.inputs[role].sha256
            if (role == "topology" or role.startswith("network ")) and not same:
                yield f"the {role} differs"


def _on_shared(runs: Sequence[Run]) -> list[Run]:
    """The runs, each cut down to the collections, datasets and protocols that all of them have."""
    parts = [split_collections(run.context) for run in runs]
    protocols = set.intersection(*(set(run.context["cases"]["protocol"]) for run in runs))
    datasets = {
        name: [set(each[name]["datasets"]["dataset"]) for each in parts]
        for name in parts[0]
        if all(name in each for each in parts)
    }
    datasets = {name: own for name, own in datasets.items() if set.intersection(*own)}
    if not datasets:
        raise EnrichbenchError("the runs cannot be merged: they share no collection of gene sets")

    def shared(table: pd.DataFrame, collection: str) -> pd.DataFrame:
        lost = set.union(*datasets[collection]) - set.intersection(*datasets[collection])
        table = table[~table["dataset"].isin(lost)] if "dataset" in table else table
        return table[table["protocol"].isin(protocols)] if "protocol" in table else table

    narrowed = []
    for run, by_collection in zip(runs, parts, strict=True):
        tables = {
            collection: {
                name: shared(table, collection)
                for name, table in by_collection[collection].items()
                if name != PUBLISHED
            }
            for collection in datasets
        }
        context = concat_collections(tables)
        # Scorecards belong to no one collection.
        if PUBLISHED in run.context:
            context[PUBLISHED] = run.context[PUBLISHED]
        narrowed.append(run._replace(context=context))
    return narrowed


def _files(run: Run, label: str, folder: Path | None = None) -> list[Path]:
    """A method's file of p-values for each collection, in the run's folder or in `folder`."""
    names = run.context["datasets"].get(COLUMN, [""])
    return [pvalue_file(folder or run.folder, label, name) for name in dict.fromkeys(names)]


def _owners(runs: Sequence[Run]) -> dict[str, Run]:
    """The first run of each method. One that is in several must be the same in all."""
    owners: dict[str, Run] = {}
    codes: dict[str, str | None] = {}
    for run in runs:
        for each in run.manifest.contestants:
            for path in _files(run, each.label):
                if not path.is_file():
                    raise damaged(path)
            first = owners.setdefault(each.label, run)
            code = codes.setdefault(each.label, each.code)
            if first is run or (code and code == each.code):
                continue
            ours, theirs = (list(map(checksum, _files(x, each.label))) for x in (run, first))
            if ours != theirs:
                raise EnrichbenchError(
                    f"{first.folder} and {run.folder} both have {each.label}, with different code, "
                    "settings or p-values; leave it out of one run, or give it another name"
                )
    return owners


def _copy_results(run: Run, labels: list[str], target: Path) -> None:
    (target / "logs").mkdir(exist_ok=True)
    cases = run.context["cases"][run.context["cases"]["method"].isin(labels)]
    # Read here, so that a damaged file is named where it lies and not by its copy.
    for collection, tables in split_collections(run.context).items():
        for label, protocol in product(labels, cases["protocol"].unique()):
            for _ in read_pvalues(run.folder, label, protocol, len(tables["sets"]), collection):
                pass
    for label in labels:
        for path, copy in zip(_files(run, label), _files(run, label, target), strict=True):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
    # Links are not followed, so that a folder from someone else draws in no file of this machine.
    sources = run.folder / "sources"
    if sources.is_dir() and not sources.is_symlink():
        shutil.copytree(sources, target / sources.name, symlinks=True, dirs_exist_ok=True)
    for name in cases["log"].unique():
        log = run.folder / "logs" / Path(name).name
        if log.is_file() and not log.is_symlink():
            shutil.copyfile(log, target / "logs" / log.name)


def _merged_manifest(runs: Sequence[Run], records: list[ContestantRecord]) -> Manifest:
    manifests = [run.manifest for run in runs]
    # The manifest of `evaluate` has no seed or protocols, so that of a `run` is preferred.
    lead = next((each for each in manifests if each.command == "run"), manifests[0])
    sources = [
        run.manifest.model_dump(mode="json", include={"command", "created", "plugins", "packages"})
        | {"folder": str(run.folder), "methods": [each.label for each in run.manifest.contestants]}
        for run in runs
    ]
    ran = set(runs[0].context["cases"]["protocol"])
    protocols = {name: n for name, n in lead.options["protocols"].items() if name in ran}
    return Manifest(
        format_version=max(each.format_version for each in manifests),
        command=lead.command,
        title=lead.title,
        options=lead.options | {"protocols": protocols, "merged": sources},
        inputs={role: file for each in (*manifests, lead) for role, file in each.inputs.items()},
        contestants=records,
        protocols=list({p.name: p for each in manifests for p in each.protocols}.values()),
        notices=list(dict.fromkeys(notice for each in manifests for notice in each.notices)),
        plugins={name: version for each in manifests for name, version in each.plugins.items()},
    )
