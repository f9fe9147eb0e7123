"""What `analyze` is given, read and checked, with an account of what was done to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing, unknown
from enrichbench.base.labels import split_commas
from enrichbench.data.account import Account
from enrichbench.data.expression import matrix_file
from enrichbench.data.expression.low_counts import without_low_counts
from enrichbench.data.expression.raw import RawMatrix
from enrichbench.data.expression.values import GivenScale, Rename
from enrichbench.data.genes.matching import Matcher
from enrichbench.data.knowledge import read_knowledge
from enrichbench.data.named import Kind, locate
from enrichbench.data.recognise import read_data
from enrichbench.data.results.differential import looks_filtered
from enrichbench.data.results.gene_list import list_results, read_background
from enrichbench.data.results.statistics import GeneResults, given_statistics
from enrichbench.data.samples import Comparison, compare
from enrichbench.data.samples.sheet import choose_groups, read_sheet, with_roles
from enrichbench.data.sets import read_sets
from enrichbench.data.text.unpack import format_suffix, within_memory
from enrichbench.model import Dataset, GeneSets, GivenStatistics, Ids, Knowledge

# Seeds derive from a dataset's id, and must not depend on what its file is called.
DATASET_ID = "data"
FEW_MEASURED = 0.25
FilePath = str | Path


@dataclass(frozen=True, eq=False)
class AnalysisInput:
    """The data and knowledge of one analysis, with a table that accounts for their reading."""

    dataset: Dataset | GivenStatistics
    knowledge: Knowledge
    title: str
    account: pd.DataFrame
    notices: list[str]
    files: Mapping[str, Path]


def load_input(
    data: FilePath | pd.DataFrame | pd.Series | Iterable[object],
    sets: FilePath | pd.DataFrame | Mapping[str, Iterable[object]],
    *,
    samples: FilePath | pd.DataFrame | pd.Series | None = None,
    case: str | None = None,
    control: str | None = None,
    scale: GivenScale | None = None,
    adjust: str | Iterable[str] | None = None,
    network: FilePath | None = None,
    min_score: float | None = None,
    topology: FilePath | None = None,
    background: FilePath | Iterable[object] | None = None,
    gene_table: FilePath | None = None,
    organism: str | None = None,
    min_size: int = 5,
    filter_counts: bool = True,
) -> AnalysisInput:
    """Read a matrix, a table of results, a ranking or a list, and what it is tested against."""
    if scale is not None and scale not in get_args(GivenScale):
        raise unknown("scale", scale, get_args(GivenScale))
    if min_score is not None and network is None:
        raise EnrichbenchError("--min-score is a cut-off for links, and there is no --network")
    adjust = split_commas(adjust) if isinstance(adjust, str) else list(adjust or ())
    named: dict[Kind, Any] = {"data": data, "sets": sets, "network": network, "topology": topology}
    plain = {"samples": samples, "background": background, "gene table": gene_table}
    files = _files(named, plain, organism)
    given: dict[str, Any] = {**named, **plain, **files}  # type: ignore[dict-item]
    names = {role: str(files.get(role, role)) for role in given}

    account = Account()
    whole = read_sets(given["sets"], account)
    matcher = Matcher(whole.genes, names["sets"], files.get("gene table"), organism)
    universe = None if background is None else read_background(given["background"], account)
    rename = _renamer(matcher, universe, names, account)
    dataset: Dataset | GivenStatistics
    with within_memory(names["data"]):
        read = read_data(given["data"], account)
        if isinstance(read, RawMatrix):
            comparison = _comparison(read, given["samples"], case, control, adjust, account)
            dataset = compare(DATASET_ID, read, comparison, scale, account, rename, by_name=True)
            if filter_counts:
                dataset = without_low_counts(dataset, read.source, account)
        else:
            options = {"samples": given["samples"], "case": case, "control": control}
            _refuse_design(names["data"], options | {"scale": scale, "adjust": adjust or None})
            results = _results(read, universe, names, account)
            dataset = given_statistics(DATASET_ID, results, rename, account)
    tested = _tested(whole, dataset, min_size, names, account)
    networks = {"network": files["network"]} if network is not None else {}
    knowledge = read_knowledge(tested, files.get("topology"), networks, min_score, matcher, account)
    if matcher.used:
        files["gene table"] = matcher.used
    elif files.pop("gene table", None):
        account.notice(gene_table, "not used, since the files have the same kind of gene id")
    table = _account_table(account, dataset, knowledge, len(whole), min_size)
    title = account.facts["comparison"]
    return AnalysisInput(dataset, knowledge, title, table, account.notices, files)


def _files(named: dict[Kind, Any], plain: dict[str, Any], organism: str | None) -> dict[str, Path]:
    """The files by role, with those that go with the data by lying beside it."""
    files = {role: Path(x) for role, x in plain.items() if isinstance(x, FilePath)}
    for kind, name in named.items():
        if isinstance(name, FilePath):
            files[kind] = locate(kind, name, organism)
    if (data := files.get("data")) is None:
        return files
    sheet = None
    if data.is_dir():
        sheet = data / "samples.tsv"
        files["data"] = matrix_file(data) if matrix_file(data).is_file() else data
    elif format_suffix(data) == ".gct":
        sheet = data.with_name(data.name[: data.name.lower().rindex(".gct")] + ".cls")
    if plain["samples"] is None and sheet is not None and sheet.is_file():
        files["samples"] = sheet
    return files


def _renamer(
    matcher: Matcher, universe: list[str] | None, names: dict[str, str], account: Account
) -> Rename:
    def rename(genes: Ids) -> Ids:
        if universe is not None:
            outside = (genes != "") & ~pd.Index(genes, dtype=object).isin(universe)
            if outside.sum() == (genes != "").sum():
                raise EnrichbenchError(
                    f"{names['background']}: it has no gene of {names['data']}; it has ids such as "
                    f"{listing(universe[:3])}, and the data such as {listing(genes[outside][:3])}"
                )
            account.drop(names["data"], genes[outside], "not in the given background")
            genes = np.where(outside, "", genes)
        return matcher.matched(genes, names["data"], account)

    return rename


def _comparison(
    raw: RawMatrix,
    samples: Path | pd.DataFrame | pd.Series | None,
    case: str | None,
    control: str | None,
    adjust: list[str],
    account: Account,
) -> Comparison:
    if samples is not None:
        source = str(samples) if isinstance(samples, Path) else "samples"
        sheet = read_sheet(samples, raw.samples, account)
    elif raw.sheet is not None:
        source, sheet = raw.source, raw.sheet
    else:
        raise EnrichbenchError(
            f"{raw.source}: it was read as a matrix of the samples {listing(raw.samples, 4)}; "
            "give their groups with --samples. A table of results needs a column called pvalue"
        )
    case, control = (None if label is None else str(label) for label in (case, control))
    labels = [label for label in (case, control) if label is not None]
    sheet = with_roles(sheet, raw.samples, labels, source, account)
    return Comparison(sheet, source, *choose_groups(sheet["group"], case, control, source), adjust)


def _refuse_design(source: str, options: dict[str, object]) -> None:
    if unusable := [f"--{name}" for name, value in options.items() if value is not None]:
        raise EnrichbenchError(
            f"{source}: it was read as results or a list of genes, not as a matrix of samples, "
            f"so {listing(unusable)} cannot apply"
        )


def _results(
    read: GeneResults | list[str],
    universe: list[str] | None,
    names: dict[str, str],
    account: Account,
) -> GeneResults:
    source = names["data"]
    remedy = "give all the genes that could have been listed with --background"
    if isinstance(read, GeneResults):
        if not looks_filtered(read):
            return read
        cause = "every gene is significant, so the table looks filtered and gives no background"
        if universe is None:
            raise EnrichbenchError(f"{source}: {cause}. Use the whole table, or {remedy}")
        account.notice(source, "the table looks filtered, so it is used only as a gene list")
        read = list(read.table["gene"][read.table["listed"]])
    if universe is None:
        raise EnrichbenchError(f"{source}: a gene list needs its background; {remedy}")
    return list_results(read, universe, (source, names["background"]), account)


def _tested(
    sets: GeneSets,
    dataset: Dataset | GivenStatistics,
    min_size: int,
    names: dict[str, str],
    account: Account,
) -> GeneSets:
    """The sets with at least `min_size` measured genes, whole."""
    source, measured = names["sets"], sets.over(dataset.genes)
    large = np.diff(measured.indptr) >= min_size
    found = len(set(measured.indices))
    account.facts["genes in any set"] = str(found)
    if not large.any():
        raise EnrichbenchError(
            f"{source}: no set has {min_size} genes of {names['data']}; lower the minimum size"
        )
    if found < FEW_MEASURED * len(sets.genes):
        text = f"only {found:,} of its {len(sets.genes):,} genes are in {names['data']}"
        account.notice(source, f"{text}; check the species and the kind of id")
    if large.all():
        return sets
    text = f"{counted(int((~large).sum()), 'set')} with fewer than {min_size} measured genes"
    account.notice(source, f"{text} not tested: {listing(sets.names[~large])}")
    return sets.select(large)


def _account_table(
    account: Account,
    dataset: Dataset | GivenStatistics,
    knowledge: Knowledge,
    sets_read: int,
    min_size: int,
) -> pd.DataFrame:
    facts = dict(account.facts)
    in_sets, untested = facts.pop("genes in any set"), sets_read - len(knowledge.sets)
    items = {
        "comparison": facts.pop("comparison"),
        **facts,
        "scale": facts.get("scale", "none: the statistics are given"),
        "genes read": account.read,
        "genes dropped": account.dropped.total(),
        **{f"dropped: {reason}": count for reason, count in account.dropped.items()},
        "genes in the background": len(dataset.genes),
        "genes in any set": in_sets,
        "sets tested": len(knowledge.sets),
        "sets not tested": f"{untested} (under {min_size} measured genes)" if untested else 0,
    }
    for network in knowledge.networks.values():
        items["network links"] = len(network.links)
        items["genes in the network"] = len(set(network.genes).intersection(dataset.genes))
    if knowledge.topology:
        items["sets with a topology"] = len(
            knowledge.topology.pathways.keys() & knowledge.sets.names
        )
    return pd.DataFrame({"item": list(items), "value": [str(value) for value in items.values()]})
