"""`evaluate`: the benchmark's scores for p-values that were made elsewhere."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.labels import parse_label
from enrichbench.base.offline import heeding_offline
from enrichbench.datasets.suite import Suite, load_collections, read_suite_file
from enrichbench.evaluators.context import suite_context
from enrichbench.evaluators.tidy import stacked
from enrichbench.io.foreign_pvalues import read_foreign_pvalues
from enrichbench.model import CaseOutcome, Ids, Status
from enrichbench.output.collections import concat_collections
from enrichbench.output.folder import Output
from enrichbench.output.layouts import LAYOUTS
from enrichbench.output.manifest import ContestantRecord, Manifest, describe_inputs
from enrichbench.output.pvalues import Block, write_pvalues
from enrichbench.output.results import trouble
from enrichbench.protocols.choosing import MAX_REPLICATES, make_cases
from enrichbench.protocols.labels import Observed
from enrichbench.registry.discovery import Registry, discover
from enrichbench.workflows.benchmark.conventions import (
    folder_version,
    identifying,
    preset_of,
    under_preset,
)
from enrichbench.workflows.outputs import log_notices, write_outputs

ABSENT = "no p-value in the table"


@heeding_offline
def evaluate(
    table: str | Path | pd.DataFrame,
    *,
    suite: str | Path = "starter",
    out: str | Path | None = None,
    figures: str = "shown",
    preset: str | Path | None = None,
    seed: int = 1,
    min_size: int | None = None,
    filter_counts: bool | None = None,
    offline: bool = False,
) -> pd.DataFrame:
    """Score p-values that were made elsewhere.

    Parameters
    ----------
    table
        Has `method`, `dataset`, `gene_set` and `p_value`; may have `protocol`, `replicate`
        and `collection`.
    suite
        The name or YAML file of the suite that the p-values are of.
    out
        The folder to write. Without one, nothing is kept.
    figures
        `"shown"` writes the report's figures as SVG, and `"all"` as PDF too, which is slower.
    preset
        A paper's conventions, by name or as a YAML file.
    seed
        That of the run which made the table's planted cases, if it has any.
    min_size
        The fewest genes in a tested set; by default the suite's own minimum.
    filter_counts
        Whether genes with few counts are left out. They are, unless the preset or suite says not.
    offline
        Whether to refuse any download.

    Returns
    -------
    pandas.DataFrame
        The leaderboard: a row for each method, best first, with its scores and their intervals.

    Examples
    --------
    >>> rows = {"method": "mine", "dataset": "GSE30550", "gene_set": ["WP585"], "p_value": 0.01}
    >>> board = enrichbench.evaluate(pandas.DataFrame(rows), suite="starter")
    """
    registry = discover()
    preset_name, conventions = preset_of(suite, preset, registry)
    protocols = registry.protocol_records
    output = Output(out, LAYOUTS["evaluate"].names, "evaluate", figures)
    file = None if isinstance(table, pd.DataFrame) else Path(table)
    rows = read_foreign_pvalues(table, registry.protocols, Observed.name, MAX_REPLICATES - 1)
    rows["pooled"] = rows["protocol"].isin([each.name for each in protocols if each.pooled])
    methods = list(rows["method"].unique())
    filter_counts = conventions.filter_counts if filter_counts is None else filter_counts
    path, spec = read_suite_file(suite)
    suites = load_collections(path, spec, min_size, filter_counts)
    rows, notices = _known_rows(rows, suites, str(file or "the table"))
    suites, left_out = under_preset(_present(suites, rows, notices), conventions)
    parts = {each.collection: rows[_fitting(rows, each)] for each in suites}
    scored = {label for own in parts.values() for label in own["method"].unique()}
    if silent := sorted(set(methods) - scored):
        notices.append(f"Not scored, as none of their rows fits the suite: {', '.join(silent)}.")
    records = [_record(label, registry, suites[0]) for label in methods if label in scored]

    with output.staging() as folder:
        tables = suite_context(suites)
        for each in suites:
            own = parts[each.collection]
            tables[each.collection] |= _drawn(own, each, seed, registry, notices)
            tables[each.collection]["cases"] = _write(folder, own, each, records, registry)
        context, files = concat_collections(tables), suites[0].files
        cases = context["cases"]
        options = {
            "table": file and str(file),
            "suite": str(suite),
            "note": spec.note,
            "preset": preset_name,
            "seed": seed,
            "protocols": cases.groupby("protocol", sort=False)["replicate"].nunique().to_dict(),
            "settings": {},
            "min_size": min_size,
            **identifying(suites),
            "scoring": conventions.scoring.model_dump(mode="json"),
        }
        notices = [*filter(None, [spec.note]), *dict.fromkeys(notices), *left_out, *trouble(cases)]
        manifest = Manifest(
            format_version=folder_version(suites),
            command="evaluate",
            title=suites[0].name,
            options=options,
            inputs=describe_inputs({**files, "table": file} if file and file.is_file() else files),
            contestants=records,
            notices=notices,
            plugins=dict(registry.versions),
        )
        board = write_outputs(output, manifest, context)
    log_notices(manifest)
    return board


def _in_suite(rows: pd.DataFrame, suite: Suite) -> pd.Series:
    return rows["dataset"].isin(suite.descriptions["dataset"]) | rows["pooled"]


def _fitting(rows: pd.DataFrame, suite: Suite) -> pd.Series:
    """Which rows name a dataset and a tested set of this collection."""
    named = rows["collection"].isin(["", suite.collection]) | (not suite.collection)
    return _in_suite(rows, suite) & rows["gene_set"].isin(suite.knowledge.sets.names) & named


def _known_rows(
    rows: pd.DataFrame, suites: list[Suite], source: str
) -> tuple[pd.DataFrame, list[str]]:
    """The rows that the suite knows, and notices that count the others."""
    datasets = np.any([_in_suite(rows, each) for each in suites], axis=0)
    known, notices = np.any([_fitting(rows, each) for each in suites], axis=0), []
    for column, strange, kind in (
        ("dataset", ~datasets, "datasets that the suite does not have"),
        ("gene_set", datasets & ~known, "gene sets that the suite does not test"),
    ):
        if strange.any():
            names = listing(rows.loc[strange, column].unique())
            notices.append(f"Ignored {strange.sum():,} of {len(rows):,} rows for {kind}: {names}.")
    if not known.any():
        expected = f"{suites[0].everything[0].id} and {suites[0].knowledge.sets.names[0]}"
        cause = f"no row names a dataset and a gene set of {suites[0].name}, such as {expected}."
        raise EnrichbenchError(" ".join([f"{source}:", cause, *notices]))
    return rows[known], notices


def _present(suites: list[Suite], rows: pd.DataFrame, notices: list[str]) -> list[Suite]:
    """The collections and datasets that the table has rows for."""
    kept, lacking = [], []
    for suite in suites:
        present = set(rows.loc[_fitting(rows, suite), "dataset"].unique())
        datasets = [data for data in suite.everything if data.id in present]
        if not present:
            lacking.append(f"the collection {suite.collection}")
            continue
        # A control pool belongs to no dataset, so a table of nothing else leaves the suite whole.
        kept.append(suite.with_datasets(datasets) if datasets else suite)
        lacking += [data.id for data in suite.everything if datasets and data.id not in present]
    if lacking:
        names = ", ".join(dict.fromkeys(lacking))
        notices.append(f"Left out because the table lacks them: {names}.")
    return kept


def _drawn(
    rows: pd.DataFrame, suite: Suite, seed: int, registry: Registry, notices: list[str]
) -> dict[str, pd.DataFrame]:
    """What a run with this seed planted or drew in the table's cases."""
    context: dict[str, pd.DataFrame] = {}
    for each in (x for x in registry.protocol_records if x.role in ("planted", "subsample")):
        if len(drawn := rows.loc[rows["protocol"] == each.name, "replicate"]):
            context |= make_cases(suite, {each.name: int(drawn.max()) + 1}, seed, registry).context
            notices.append(
                f"The {each.name} cases are taken to be those of a run with seed {seed}."
            )
    return context


def _write(
    folder: Path,
    rows: pd.DataFrame,
    suite: Suite,
    records: list[ContestantRecord],
    registry: Registry,
) -> pd.DataFrame:
    """Write one collection's p-values as a run would; return a row for each case."""
    names, parts = suite.knowledge.sets.names, []
    # A method that leaves out a case with a truth, which others have, has missed that truth.
    with_truth = [each.name for each in registry.protocol_records if each.role != "null"]
    expected_cases = rows.loc[
        rows["protocol"].isin(with_truth), ["dataset", "protocol", "replicate"]
    ].drop_duplicates()
    for label in (each.label for each in records):
        blocks = _blocks(rows[rows["method"] == label], expected_cases, names)
        parts.append(write_pvalues(folder, label, names, blocks, suite.collection))
    return stacked(parts)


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
        control=(known is not None and known.is_control) or options.get("rewired") == "true",
        settings=options,
        network=network if network in suite.knowledge.networks else None,
    )


def _blocks(rows: pd.DataFrame, expected_cases: pd.DataFrame, names: Ids) -> Iterator[Block]:
    """One method's rows, block by block."""
    expected_cases = expected_cases[expected_cases["protocol"].isin(rows["protocol"].unique())]
    table, statistic = pd.concat([rows, expected_cases]), np.full(len(names), np.nan)
    replicate, p_value = table["replicate"].to_numpy(), table["p_value"].to_numpy()
    # The rows that only stand for an expected case have no set, and so get -1.
    column = pd.Index(names).get_indexer(pd.Index(table["gene_set"]))
    blocks: dict[Any, Any] = table.groupby(["dataset", "protocol"]).indices
    for (dataset, protocol), own in sorted(blocks.items()):
        replicates, at = np.unique(replicate[own], return_inverse=True)
        given = column[own] >= 0
        p = np.full((len(replicates), len(names)), np.nan)
        p[at[given], column[own][given]] = p_value[own][given]
        outcomes = [
            CaseOutcome.without_result(Status.SKIPPED, len(names), ABSENT)
            if missing.all()
            else CaseOutcome(
                Status.OK, row, statistic, np.where(missing, ABSENT, "").astype(object)
            )
            for row, missing in zip(p, np.isnan(p), strict=True)
        ]
        yield Block(str(dataset), str(protocol), replicates.tolist(), outcomes)
