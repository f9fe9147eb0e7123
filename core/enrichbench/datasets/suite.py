"""A suite: datasets with known truth, and the knowledge that methods may use."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd
import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.base.errors import EnrichbenchError, counted, listing, unknown
from enrichbench.datasets.descriptions import Split, half_of, read_descriptions, with_targets
from enrichbench.datasets.named import cached_gene_table, locate
from enrichbench.datasets.suite_datasets import LoadedDataset, read_dataset
from enrichbench.datasets.suite_lists import SuiteBackground
from enrichbench.datasets.truth import read_related, read_relevance, true_sets
from enrichbench.io.gene_ids.lengths import read_lengths
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.knowledge import read_knowledge
from enrichbench.io.sets import read_sets, testable_sets, union_of
from enrichbench.io.tables import read_table
from enrichbench.model import Dataset, GeneSets, GivenStatistics, Ids, Knowledge

Name = Annotated[str, pydantic.StringConstraints(pattern=r"^[\w.-]+$")]

# The cases that a suite has under each null, unless its file gives `replicates`. This many measure
# a rate of false alarms near 0.1 to a standard error under 0.02.
NULL_CASES = 300


class SuiteFile(Record):
    """A suite's YAML file. docs/suites.md explains the keys."""

    name: str | None = None
    note: str = ""
    organism: str | None = None
    datasets: Path
    sets: Path | Annotated[dict[Name, Path], pydantic.Field(min_length=1)]
    targets: dict[Name, Path] = pydantic.Field(default_factory=dict)
    related: Path | None = None
    relevance: Path | None = None
    disease_codes: Path | None = None
    topology: Path | None = None
    background: Path | None = None
    gene_table: Path | None = None
    gene_lengths: Path | None = None
    networks: dict[Name, Path] = pydantic.Field(default_factory=dict)
    preset: str | None = None
    replicates: pydantic.PositiveInt | None = None
    min_size: pydantic.PositiveInt = 15
    filter_counts: bool = True

    @pydantic.field_validator("sets", mode="before")
    @classmethod
    def _named_by_file(cls, sets: object) -> object:
        if not isinstance(sets, list):
            return sets
        named = {Path(str(each)).name.partition(".")[0]: each for each in sets}
        if len(named) < len(sets):
            raise ValueError("two files have one name; write each as `NAME: FILE`")
        return named

    @property
    def collections(self) -> dict[str, Path]:
        """The file of each collection. A lone one has no name."""
        return self.sets if isinstance(self.sets, dict) else {"": self.sets}


@dataclass(frozen=True, eq=False)
class Suite:
    """A suite under one of its collections of gene sets. Protocols are given one.

    Attributes
    ----------
    datasets, statistics
        The datasets that have samples, and those that are only gene statistics or a gene list.
    descriptions
        A row for each of those datasets, with its disease, target, platform and study.
    knowledge
        The sets that are tested, and any networks and topology.
    truth, relevance
        Each dataset's true sets, and how relevant each set is to its disease.
    all_descriptions, all_truth
        The same tables for every dataset of the suite, even if only some were loaded.
    replicates
        The usual number of cases that a protocol makes of each dataset.
    files
        Every file that was read, by its role.
    gene_pool
        The ids that gene-label cases draw from, if not each dataset's own.
    blind
        Whether its cases are blinded. A run's preset decides.
    account
        A row for each dataset, which says what was read, dropped and compared.
    """

    name: str
    datasets: list[Dataset]
    descriptions: pd.DataFrame
    knowledge: Knowledge
    truth: pd.DataFrame
    relevance: pd.DataFrame
    replicates: int
    files: Mapping[str, Path]
    filter_counts: bool = True
    gene_lengths: pd.Series | None = None
    statistics: list[GivenStatistics] = field(default_factory=list)
    collection: str = ""
    gene_pool: Ids | None = None
    blind: bool = False
    all_descriptions: pd.DataFrame = field(default_factory=pd.DataFrame)
    all_truth: pd.DataFrame = field(default_factory=pd.DataFrame)
    account: pd.DataFrame = field(default_factory=pd.DataFrame)
    notices: list[str] = field(default_factory=list)

    @property
    def everything(self) -> list[Dataset | GivenStatistics]:
        """The datasets of both kinds, in the order of `descriptions`."""
        both: list[Dataset | GivenStatistics] = [*self.datasets, *self.statistics]
        by_id = {data.id: data for data in both}
        return [by_id[name] for name in self.descriptions["dataset"]]

    def with_datasets(self, datasets: Sequence[Dataset | GivenStatistics]) -> "Suite":
        """The suite with only these datasets, which keep the ids of the ones that they replace."""
        ids = [data.id for data in datasets]
        tables = {
            name: getattr(self, name) for name in ("descriptions", "truth", "relevance", "account")
        }
        return replace(
            self,
            datasets=[data for data in datasets if isinstance(data, Dataset)],
            statistics=[data for data in datasets if isinstance(data, GivenStatistics)],
            **{name: table[table["dataset"].isin(ids)] for name, table in tables.items()},
        )


def read_suite_file(name_or_path: str | Path) -> tuple[Path, SuiteFile]:
    """Where a suite's file is, and what it says. A published suite is fetched if need be."""
    path = locate("suite", name_or_path)
    spec = read_yaml(path, SuiteFile)
    if strangers := sorted(spec.targets.keys() - spec.collections.keys()):
        fault = unknown("collection", strangers[0], spec.collections)
        raise EnrichbenchError(f"{path}: targets: {fault}")
    return path, spec


def datasets_at_hand(path: Path, spec: SuiteFile) -> set[str]:
    """The ids of the suite's datasets whose folders are there. A fetch may have lost some."""
    table = path.parent / spec.datasets
    return {name for name in read_table(table, ("id",))["id"] if (table.parent / name).is_dir()}


def load_suite(
    name_or_path: str | Path, min_size: int | None = None, filter_counts: bool | None = None
) -> Suite:
    """A suite under its first collection."""
    return load_collections(*read_suite_file(name_or_path), min_size, filter_counts)[0]


def load_collections(
    path: Path,
    spec: SuiteFile,
    min_size: int | None = None,
    filter_counts: bool | None = None,
    only: Collection[str] | None = None,
    split: Split | None = None,
) -> list[Suite]:
    """The suite under each collection that is tested on any of its datasets, or of `only` those.

    A size or filter that is None takes its value from the suite's file.
    """
    files = _files(path, spec)
    general = ImportLog(notices=[spec.note] if spec.note else [])
    sources = {name: files[f"sets {name}".strip()] for name in spec.collections}
    whole = {name: read_sets(file, general) for name, file in sources.items()}
    size = min_size or spec.min_size
    tested = {name: testable_sets(whole[name], size, str(sources[name])) for name in whole}
    named = " and ".join(map(str, sources.values()))
    matcher = Matcher(
        union_of(whole.values()).genes,
        named,
        files.get("gene_table"),
        fetched_table=cached_gene_table(spec.organism),
    )
    described = read_descriptions(files["datasets"], spec.organism, list(tested.values()), general)
    described["knockout"] = described["knockout"].map(matcher.single)
    all_tables = {x: with_targets(described, tested[x], files.get(f"targets {x}")) for x in tested}
    tables = _chosen(all_tables, only, path)
    if split:
        kept = {name for table in tables.values() for name in table["dataset"]}
        tables = _chosen(tables, kept.intersection(half_of(described, split)), path)

    filter_counts = spec.filter_counts if filter_counts is None else filter_counts
    background = None
    if "background" in files:
        background = SuiteBackground(files["background"], matcher, general)
    wanted, read = {name for table in tables.values() for name in table["dataset"]}, {}
    for _, row in described[described["dataset"].isin(wanted)].iterrows():
        name = row["dataset"]
        folder = files["datasets"].parent / name
        read[name] = read_dataset(folder, row, matcher, filter_counts, general.notices, background)
        files |= {f"{name} {role}": file for role, file in read[name].files.items()}
    networks = {name: files[f"network {name}"] for name in spec.networks}
    known = read_knowledge(
        union_of(tested.values()), files.get("topology"), networks, None, matcher, general
    )
    lengths = _lengths(files.get("gene_lengths"), read.values(), matcher)
    if matcher.used:
        files["gene_table"] = matcher.used
    related = read_related(files["related"]) if "related" in files else {}

    def under(collection: str, table: pd.DataFrame) -> Suite:
        sets, own = tested[collection], [read[name] for name in table["dataset"]]
        return Suite(
            spec.name or path.stem,
            [],
            table,
            known.for_sets(sets),
            true_sets(table, sets, related),
            read_relevance(files.get("relevance"), files.get("disease_codes"), table, sets),
            spec.replicates or math.ceil(NULL_CASES / len(described)),
            files,
            filter_counts,
            lengths,
            collection=collection,
            all_descriptions=all_tables[collection],
            all_truth=true_sets(all_tables[collection], sets, related),
            account=pd.DataFrame([_account_row(x, sets, len(whole[collection])) for x in own]),
            notices=general.notices,
        ).with_datasets([each.dataset for each in own])

    suites = [under(collection, table) for collection, table in tables.items()]
    _account_for_truth(suites, files, general)
    return suites


def _account_for_truth(suites: list[Suite], files: Mapping[str, Path], log: ImportLog) -> None:
    """Give a notice for each kind of truth that was supplied and cannot be used."""
    truth, rows = pd.concat(x.truth for x in suites), pd.concat(x.descriptions for x in suites)
    lost = rows[(rows["knockout"] != "") & ~rows["dataset"].isin(truth["dataset"])]
    if len(lost):
        names = listing(dict.fromkeys(lost["knockout"] + " of " + lost["dataset"]))
        log.notice(files["datasets"], f"no tested set has the knocked-out gene {names}")
    if "related" in files and not truth["kind"].eq("related").any():
        log.notice(files["related"], "none of its rows links a target to a tested set")
    if "relevance" in files:
        scored = pd.concat(x.relevance["dataset"] for x in suites)
        if len(without := rows["dataset"][~rows["dataset"].isin(scored)].unique()):
            text = f"it has no tested set for the disease of {counted(len(without), 'dataset')}"
            log.notice(files["relevance"], f"{text}: {listing(without)}")


def _files(path: Path, spec: SuiteFile) -> dict[str, Path]:
    """The files that the suite's file names, by their role."""
    find = partial(locate, organism=spec.organism, folder=path.parent)
    files = {"suite": path} | {key: path.parent / x for key, x in spec if isinstance(x, Path)}
    files |= {f"sets {name}".strip(): find("sets", x) for name, x in spec.collections.items()}
    files |= {f"targets {name}": path.parent / file for name, file in spec.targets.items()}
    if spec.topology:
        files["topology"] = find("topology", spec.topology)
    return files | {f"network {name}": find("network", x) for name, x in spec.networks.items()}


def _chosen(
    tables: dict[str, pd.DataFrame], only: Collection[str] | None, path: Path
) -> dict[str, pd.DataFrame]:
    """Each collection's rows for `only` these datasets, without the collections that have none."""
    known = dict.fromkeys(name for table in tables.values() for name in table["dataset"])
    if strangers := [name for name in only or () if name not in known]:
        raise unknown("dataset", strangers[0], known)
    kept = {
        name: x[x["dataset"].isin(known if only is None else only)] for name, x in tables.items()
    }
    if not (filled := {name: table for name, table in kept.items() if len(table)}):
        raise EnrichbenchError(f"{path}: no dataset is chosen for any collection")
    return filled


def _lengths(
    path: Path | None, read: Iterable[LoadedDataset], matcher: Matcher
) -> pd.Series | None:
    if path:
        return read_lengths(read_table(path), matcher)
    found = [each.lengths for each in read if each.lengths is not None]
    return pd.concat(found).groupby(level=0).median() if found else None


def _account_row(read: LoadedDataset, sets: GeneSets, sets_read: int) -> dict[str, object]:
    dataset, log = read.dataset, read.log
    return {
        "dataset": dataset.id,
        "comparison": log.facts["comparison"],
        "samples": log.facts.get("samples", ""),
        "scale": dataset.scale if isinstance(dataset, Dataset) else "statistics",
        "genes_read": log.read,
        "genes_dropped": log.dropped.total(),
        "why_dropped": "; ".join(f"{reason}: {n}" for reason, n in log.dropped.items()),
        "genes_in_background": len(dataset.genes),
        "genes_in_any_set": len(set(sets.genes).intersection(dataset.genes)),
        "sets_tested": len(sets),
        "sets_not_tested": sets_read - len(sets),
    }
