"""`evaluate`: the benchmark's scores for p-values that were made elsewhere."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.labels import parse_label
from enrichbench.data.foreign_pvalues import read_foreign_pvalues
from enrichbench.data.suite import Suite, load_suite
from enrichbench.evaluators.context import suite_context
from enrichbench.model import CaseOutcome, Ids, Status
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import ContestantRecord, Manifest, describe_inputs
from enrichbench.output.pvalues import Block, write_pvalues
from enrichbench.output.results import trouble
from enrichbench.protocols.choosing import MAX_REPLICATES, make_cases
from enrichbench.protocols.labels import Observed
from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.presets import load_preset
from enrichbench.workflows.benchmark.conventions import under_preset
from enrichbench.workflows.publishing import log_notices, publish

ABSENT = "no p-value in the table"


def evaluate(
    table: str | Path | pd.DataFrame,
    *,
    suite: str | Path = "starter",
    out: str | Path | None = None,
    preset: str | Path | None = None,
    seed: int = 1,
    min_size: int | None = None,
    filter_counts: bool | None = None,
) -> pd.DataFrame:
    """Score p-values that were made elsewhere, and return the leaderboard.

    Parameters
    ----------
    table
        Has `method`, `dataset`, `gene_set` and `p_value`; may have `protocol` and `replicate`.
    suite, out, preset, min_size, filter_counts
        As in `run`.
    seed
        That of the run which made the table's planted cases, if it has any.

    Examples
    --------
    >>> rows = {"method": "mine", "dataset": "plain", "gene_set": ["sim00001"], "p_value": 0.01}
    >>> board = enrichbench.evaluate(pandas.DataFrame(rows), suite="tests/case/suite.yaml")
    """
    registry = discover()
    chosen, protocols = load_preset(preset, registry), registry.protocol_records
    output = Output(out, LAYOUTS["evaluate"].names)
    file = None if isinstance(table, pd.DataFrame) else Path(table)
    rows = read_foreign_pvalues(table, registry.protocols, Observed.name, MAX_REPLICATES - 1)
    rows["pooled"] = rows["protocol"].isin([each.name for each in protocols if each.pooled])
    methods = list(rows["method"].unique())
    filter_counts = chosen.filter_counts if filter_counts is None else filter_counts
    loaded = load_suite(suite, min_size, filter_counts)
    rows, notices = _known_rows(rows, loaded, str(file or "the table"))
    present = set(rows["dataset"].unique())
    lacking = [data.id for data in loaded.datasets if data.id not in present]
    # A control pool belongs to no dataset, so a table of nothing else leaves the suite whole.
    if 0 < len(lacking) < len(loaded.datasets):
        loaded = loaded.with_datasets([data for data in loaded.datasets if data.id in present])
        notices.append(f"Left out because the table lacks them: {', '.join(lacking)}.")
    loaded, left_out = under_preset(loaded, chosen, chosen.settings.get("statistic", "moderated"))
    rows = rows[_in_suite(rows, loaded)]
    if silent := sorted(set(methods) - set(rows["method"].unique())):
        notices.append(f"Not scored, as none of their rows fits the suite: {', '.join(silent)}.")
    records = [_record(label, registry, loaded) for label in methods if label not in silent]
    context = suite_context(loaded)
    for each in (each for each in protocols if each.role in ("planted", "subsample")):
        if len(drawn := rows.loc[rows["protocol"] == each.name, "replicate"]):
            context |= make_cases(loaded, {each.name: int(drawn.max()) + 1}, seed, registry).context
            notices.append(
                f"The {each.name} cases are taken to be those of a run with seed {seed}."
            )

    with output.staging() as folder:
        names = loaded.knowledge.sets.names
        # A method that leaves out a case with a truth, which others have, has missed that truth.
        with_truth = rows["protocol"].isin([each.name for each in protocols if each.role != "null"])
        owed = rows.loc[with_truth, ["dataset", "protocol", "replicate"]].drop_duplicates()
        parts = [
            write_pvalues(folder, str(label), names, _blocks(own, owed, names))
            for label, own in rows.groupby("method", sort=False)
        ]
        cases = pd.concat(parts, ignore_index=True)
        files = {**loaded.files, "table": file} if file and file.is_file() else loaded.files
        options = {
            "table": file and str(file),
            "suite": str(suite),
            "preset": preset and str(preset),
            "seed": seed,
            "protocols": cases.groupby("protocol", sort=False)["replicate"].nunique().to_dict(),
            "settings": {},
            "min_size": min_size,
            "sets": loaded.knowledge.sets.digest,
            "scoring": chosen.scoring.model_dump(),
        }
        manifest = Manifest(
            command="evaluate",
            title=loaded.name,
            options=options,
            inputs=describe_inputs(files),
            contestants=records,
            notices=notices + left_out + trouble(cases),
            plugins=dict(registry.versions),
        )
        board = publish(output, manifest, context | {"cases": cases})
    log_notices(manifest)
    return board


def _in_suite(rows: pd.DataFrame, suite: Suite) -> pd.Series:
    return rows["dataset"].isin(suite.descriptions["dataset"]) | rows["pooled"]


def _known_rows(rows: pd.DataFrame, suite: Suite, source: str) -> tuple[pd.DataFrame, list[str]]:
    """The rows that the suite knows, and notices that count the others."""
    datasets, sets = _in_suite(rows, suite), rows["gene_set"].isin(suite.knowledge.sets.names)
    notices = []
    for column, strange, kind in (
        ("dataset", ~datasets, "datasets that the suite does not have"),
        ("gene_set", datasets & ~sets, "gene sets that the suite does not test"),
    ):
        if strange.any():
            names = listing(rows.loc[strange, column].unique())
            notices.append(f"Ignored {strange.sum():,} of {len(rows):,} rows for {kind}: {names}.")
    if not (datasets & sets).any():
        expected = f"{suite.datasets[0].id} and {suite.knowledge.sets.names[0]}"
        cause = f"no row names a dataset and a gene set of {suite.name}, such as {expected}."
        raise EnrichbenchError(" ".join([f"{source}:", cause, *notices]))
    return rows[datasets & sets], notices


def _record(label: str, registry: Registry, suite: Suite) -> ContestantRecord:
    """A label written as in a run gets the family of the method that it names, and its network."""
    name, options = parse_label(label)
    network = options.pop("network", None)
    known = registry.methods.get(name)
    return ContestantRecord(
        label=label,
        method=name,
        family=known.family if known else "other",
        null=known.null if known else "",
        control=known is not None and known.is_control,
        settings=options,
        network=network if network in suite.knowledge.networks else None,
    )


def _blocks(rows: pd.DataFrame, owed: pd.DataFrame, names: Ids) -> Iterator[Block]:
    """One method's rows, block by block."""
    owed = owed[owed["protocol"].isin(rows["protocol"].unique())]
    index, statistic = pd.Index(names), np.full(len(names), np.nan)
    for (dataset, protocol), block in pd.concat([rows, owed]).groupby(["dataset", "protocol"]):
        replicates, at = np.unique(block["replicate"], return_inverse=True)
        given = block["gene_set"].notna().to_numpy()
        p = np.full((len(replicates), len(names)), np.nan)
        columns = index.get_indexer(pd.Index(block["gene_set"][given]))
        p[at[given], columns] = block["p_value"][given]
        outcomes = [
            CaseOutcome.without_result(Status.SKIPPED, len(names), ABSENT)
            if missing.all()
            else CaseOutcome(
                Status.OK, row, statistic, np.where(missing, ABSENT, "").astype(object)
            )
            for row, missing in zip(p, np.isnan(p), strict=True)
        ]
        yield Block(str(dataset), str(protocol), replicates.tolist(), outcomes)
