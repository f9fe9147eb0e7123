"""Several runs of one benchmark as one folder."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from enrichbench.base.digests import checksum
from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import ContestantRecord, Manifest, read_manifest
from enrichbench.output.pvalues import pvalue_file, read_pvalues
from enrichbench.output.tables import damaged, read_context
from enrichbench.protocols.labels import Observed


class Run(NamedTuple):
    folder: Path
    manifest: Manifest
    context: dict[str, pd.DataFrame]


def merge(folders: Sequence[Path], target: Path) -> tuple[Manifest, dict[str, pd.DataFrame]]:
    """Copy the p-values and logs of all runs into `target`; return their manifest and context."""
    runs = [_read(folder) for folder in folders]
    for index, run in enumerate(runs):
        for earlier in runs[:index]:
            if found := list(differences(earlier, run)):
                raise EnrichbenchError(
                    f"{earlier.folder} and {run.folder} cannot be merged: {'; '.join(found)}"
                )
    owners, records, cases = _owners(runs), [], []
    for run in runs:
        own = [each for each in run.manifest.contestants if owners[each.label] is run]
        rows = run.context["cases"]
        cases.append(rows[rows["method"].isin([each.label for each in own])])
        _copy_results(run, cases[-1], target)
        records += own
    context = {name: table for run in reversed(runs) for name, table in run.context.items()}
    return _merged_manifest(runs, records), context | {"cases": pd.concat(cases, ignore_index=True)}


def _read(folder: Path) -> Run:
    manifest = read_manifest(folder)
    if not LAYOUTS[manifest.command].scored:
        raise EnrichbenchError(
            f"{folder}: only results of run and evaluate can be merged, not of {manifest.command}"
        )
    return Run(folder, manifest, read_context(folder, LAYOUTS[manifest.command].required))


def differences(a: Run, b: Run) -> Iterator[str]:
    """What would make their scores incomparable."""
    yield from _data_differences(a, b)
    ours, theirs = (_replicates(run) for run in (a, b))
    for protocol in sorted(ours.keys() | theirs.keys()):
        counts = [side.get(protocol, 0) for side in (ours, theirs)]
        if counts[0] != counts[1]:
            yield f"the replicates of {protocol} differ ({counts[0]} and {counts[1]})"
    first, second = a.manifest.options, b.manifest.options
    drawn = (
        bool(ours.keys() - {Observed.name}) and a.manifest.command == b.manifest.command == "run"
    )
    if drawn and first["seed"] != second["seed"]:
        yield f"the seeds differ ({first['seed']} and {second['seed']}), and so do the cases"
    # A preset can change how null cases are drawn.
    presets = [Path(each.get("preset") or "none").stem for each in (first, second)]
    if drawn and presets[0] != presets[1]:
        yield f"the presets differ ({presets[0]} and {presets[1]})"
    for name, value in first["scoring"].items():
        if (other := second["scoring"].get(name)) != value:
            yield f"the scoring rule {name} differs ({value} and {other})"


def _data_differences(a: Run, b: Run) -> Iterator[str]:
    for name, key in (("datasets", "dataset"), ("sets", "gene_set")):
        ours, theirs = (run.context[name][key].tolist() for run in (a, b))
        if alone := sorted(set(ours) ^ set(theirs)):
            yield f"only one has the {name} {listing(alone)}"
            return
        if name == "sets" and ours != theirs:
            yield "the gene sets are in another order"
    if a.manifest.options.get("sets") != b.manifest.options.get("sets"):
        yield "the gene sets hold different genes"
    left, right = (run.context["datasets"].set_index("dataset").sort_index() for run in (a, b))
    for column, what in (
        ("digest", "values, filtered counts, groups or pairs"),
        ("disease", "diseases"),
    ):
        if len(changed := left.index[left[column] != right[column]]):
            yield f"the {what} of {listing(changed)} differ"
    tables = {
        "truth": "true pathways",
        "relevance": "relevance scores",
        "planted": "planted signals",
    }
    for name, what in tables.items():
        if (
            name in a.context
            and name in b.context
            and _rows(a.context[name]) != _rows(b.context[name])
        ):
            yield f"the {what} differ"
    for role in sorted(a.manifest.inputs.keys() & b.manifest.inputs.keys()):
        same = a.manifest.inputs[role].sha256 == b.manifest.inputs[role].sha256
        if (role == "topology" or role.startswith("network ")) and not same:
            yield f"the {role} differs"


def _rows(table: pd.DataFrame) -> list[str]:
    return sorted(table.to_csv(index=False).splitlines())


def _replicates(run: Run) -> dict[str, int]:
    counts = run.context["cases"].groupby("protocol")["replicate"].nunique()
    return {str(protocol): count for protocol, count in counts.items()}


def _owners(runs: Sequence[Run]) -> dict[str, Run]:
    """The first run of each contestant. One that is in several must be the same in all."""
    owners: dict[str, Run] = {}
    codes: dict[str, str | None] = {}
    for run in runs:
        for each in run.manifest.contestants:
            if not (path := pvalue_file(run.folder, each.label)).is_file():
                raise damaged(path)
            first = owners.setdefault(each.label, run)
            code = codes.setdefault(each.label, each.code)
            if first is run or (code and code == each.code):
                continue
            if checksum(path) != checksum(pvalue_file(first.folder, each.label)):
                raise EnrichbenchError(
                    f"{first.folder} and {run.folder} both have {each.label}, with different code, "
                    "settings or p-values; leave it out of one run, or give it another name"
                )
    return owners


def _copy_results(run: Run, cases: pd.DataFrame, target: Path) -> None:
    for name in ("pvalues", "logs"):
        (target / name).mkdir(exist_ok=True)
    # Read here, so that a damaged file is named where it lies and not by its copy.
    for label, protocol in cases[["method", "protocol"]].drop_duplicates().to_numpy():
        for _ in read_pvalues(run.folder, label, protocol, len(run.context["sets"])):
            pass
    for label in cases["method"].unique():
        shutil.copyfile(pvalue_file(run.folder, label), pvalue_file(target, label))
    for name in cases["log"].unique():
        log = run.folder / "logs" / Path(name).name
        if log.is_file() and not log.is_symlink():
            shutil.copyfile(log, target / "logs" / log.name)


def _merged_manifest(runs: Sequence[Run], records: list[ContestantRecord]) -> Manifest:
    manifests = [run.manifest for run in runs]
    # Only a run knows its seed and protocols, so one leads if there is any.
    lead = next((each for each in manifests if each.command == "run"), manifests[0])
    sources = [
        run.manifest.model_dump(mode="json", include={"command", "created", "plugins", "packages"})
        | {"folder": str(run.folder), "methods": [each.label for each in run.manifest.contestants]}
        for run in runs
    ]
    return Manifest(
        command=lead.command,
        title=lead.title,
        options=lead.options | {"merged": sources},
        inputs={role: file for each in (*manifests, lead) for role, file in each.inputs.items()},
        contestants=records,
        protocols=list({p.name: p for each in manifests for p in each.protocols}.values()),
        notices=list(dict.fromkeys(notice for each in manifests for notice in each.notices)),
        plugins={name: version for each in manifests for name, version in each.plugins.items()},
    )
