"""A suite: datasets with known truth, and the knowledge that methods may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, get_args

import pandas as pd
import pydantic

from enrichbench.base.documents import Record, read_yaml
from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.data.account import Account
from enrichbench.data.expression import matrix_file, read_matrix
from enrichbench.data.expression.low_counts import without_low_counts
from enrichbench.data.expression.raw import RawMatrix
from enrichbench.data.genes.ids import gene_id
from enrichbench.data.genes.lengths import read_lengths
from enrichbench.data.genes.matching import Matcher
from enrichbench.data.knowledge import read_knowledge
from enrichbench.data.named import locate
from enrichbench.data.samples import Comparison, compare
from enrichbench.data.samples.sheet import choose_groups, read_sheet, with_roles
from enrichbench.data.sets import read_sets, testable_sets
from enrichbench.data.text import Table, open_lines, read_table
from enrichbench.data.text.unpack import within_memory
from enrichbench.data.truth import read_related, read_relevance, true_sets
from enrichbench.model import Dataset, GeneSets, Ids, Knowledge, Scale

DESCRIPTION_COLUMNS = (
    *("organism", "disease", "target", "knockout"),
    *("platform", "scale", "design", "study"),
)
NetworkName = Annotated[str, pydantic.StringConstraints(pattern=r"^[\w.-]+$")]


class SuiteFile(Record):
    name: str | None = None
    organism: str | None = None
    datasets: Path
    sets: Path
    related: Path | None = None
    relevance: Path | None = None
    disease_codes: Path | None = None
    topology: Path | None = None
    gene_table: Path | None = None
    gene_lengths: Path | None = None
    networks: dict[NetworkName, Path] = pydantic.Field(default_factory=dict)
    replicates: pydantic.PositiveInt = 30
    min_size: pydantic.PositiveInt = 15
    filter_counts: bool = True


@dataclass(frozen=True, eq=False)
class Suite:
    """Datasets with their truth and knowledge. `files` names every file that was read.

    `gene_pool` has the ids that gene-label cases draw from, if not each dataset's own.
    `account` says, in a row for each dataset, what was read, dropped and compared.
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
    gene_pool: Ids | None = None
    account: pd.DataFrame = field(default_factory=pd.DataFrame)
    notices: list[str] = field(default_factory=list)

    def with_datasets(self, datasets: list[Dataset]) -> "Suite":
        """The suite with only these datasets, which keep the ids of the ones that they replace."""
        ids = [data.id for data in datasets]
        tables = {
            name: getattr(self, name) for name in ("descriptions", "truth", "relevance", "account")
        }
        kept = {name: table[table["dataset"].isin(ids)] for name, table in tables.items()}
        return replace(self, datasets=datasets, **kept)


def load_suite(
    name_or_path: str | Path, min_size: int | None = None, filter_counts: bool | None = None
) -> Suite:
    """Read a suite. An argument that is None takes its value from the suite's file."""
    path = locate("suite", name_or_path)
    spec = read_yaml(path, SuiteFile)
    named = {key: path.parent / value for key, value in spec if isinstance(value, Path)}
    find = partial(locate, organism=spec.organism, folder=path.parent)
    named["sets"] = find("sets", spec.sets)
    if spec.topology:
        named["topology"] = find("topology", spec.topology)
    networks = {name: find("network", file) for name, file in spec.networks.items()}
    general = Account()
    whole = read_sets(named["sets"], general)
    sets = testable_sets(whole, min_size or spec.min_size, str(named["sets"]))
    matcher = Matcher(whole.genes, str(named["sets"]), named.get("gene_table"), spec.organism)
    descriptions = _read_descriptions(named["datasets"], spec.organism, sets)
    files = {"suite": path, **named, **{f"network {name}": f for name, f in networks.items()}}
    filter_counts = spec.filter_counts if filter_counts is None else filter_counts
    datasets, rows, lengths = [], [], []
    if "gene_lengths" in named:
        lengths.append(read_lengths(Table.of(open_lines(named["gene_lengths"])), matcher))
    for _, description in descriptions.iterrows():
        name, account = description["dataset"], Account(notices=general.notices)
        folder = named["datasets"].parent / name
        matrix, sheet = matrix_file(folder), folder / "samples.tsv"
        raw = read_matrix(matrix, account)
        if raw.with_lengths and "gene_lengths" not in named:
            lengths.append(read_lengths(raw.with_lengths, matcher))
        dataset = _read_dataset(description, raw, sheet, matcher, account)
        datasets.append(
            without_low_counts(dataset, raw.source, account) if filter_counts else dataset
        )
        rows.append(_account_row(datasets[-1], account, sets, len(whole)))
        files |= {f"{name} expression": matrix, f"{name} samples": sheet}
    knowledge = read_knowledge(sets, named.get("topology"), networks, None, matcher, general)
    if matcher.used:
        files["gene_table"] = matcher.used
    related = read_related(named["related"]) if "related" in named else {}
    return Suite(
        spec.name or path.stem,
        datasets,
        descriptions,
        knowledge,
        true_sets(descriptions, sets, related),
        read_relevance(named.get("relevance"), named.get("disease_codes"), descriptions, sets),
        spec.replicates,
        files,
        filter_counts,
        pd.concat(lengths).groupby(level=0).median() if lengths else None,
        account=pd.DataFrame(rows),
        notices=general.notices,
    )


def _read_descriptions(path: Path, organism: str | None, sets: GeneSets) -> pd.DataFrame:
    table = read_table(path, ("id",)).reindex(columns=["id", *DESCRIPTION_COLUMNS], fill_value="")
    table = table.rename(columns={"id": "dataset"}).replace("NA", "")
    if organism:
        table = table[table["organism"].isin(["", organism])]
    if table.empty:
        raise EnrichbenchError(f"{path}: no dataset" + (f" of {organism}" if organism else ""))
    if (repeated := table["dataset"].duplicated()).any():
        raise EnrichbenchError(f"{path}: repeated ids: {listing(table['dataset'][repeated])}")
    table["knockout"] = table["knockout"].map(gene_id)
    choices = {"scale": get_args(Scale), "design": ("paired", "unpaired")}
    for line, row in table.iterrows():
        for column, known in choices.items():
            if row[column] and row[column] not in known:
                raise EnrichbenchError(
                    f"{path}, line {line}: {unknown(column, row[column], known)}"
                )
        if row["target"] and row["target"] not in sets.names:
            raise EnrichbenchError(
                f"{path}, line {line}: the target {row['target']} is not among the sets that are "
                "large enough to be tested"
            )
    # Scores treat datasets of one disease as related, so each needs some name for its condition.
    knockout = ("knock-out of " + table["knockout"]).where(table["knockout"] != "", "")
    for stand_in in (table["target"], knockout, table["dataset"]):
        table["disease"] = table["disease"].where(table["disease"] != "", stand_in)
    return table.reset_index(drop=True)


def _read_dataset(
    description: pd.Series, raw: RawMatrix, sheet_path: Path, matcher: Matcher, account: Account
) -> Dataset:
    name, design = description["dataset"], description["design"]
    source = str(sheet_path)
    sheet = with_roles(
        read_sheet(sheet_path, raw.samples, account), raw.samples, [], source, account
    )
    if len(labels := set(sheet["group"])) != 2:
        raise EnrichbenchError(
            f"{sheet_path}: the groups must be case and control, not {listing(sorted(labels))}"
        )
    if design == "unpaired":
        sheet = sheet[["sample", "group"]]
    comparison = Comparison(sheet, source, *choose_groups(sheet["group"], None, None, source))
    rename = partial(matcher.matched, source=raw.source, account=account)
    with within_memory(raw.source):
        dataset = compare(name, raw, comparison, description["scale"] or None, account, rename)
    if design == "paired" and not dataset.design.blocked:
        raise EnrichbenchError(f"{sheet_path}: {name} is paired, but no block names the pairs")
    return dataset


def _account_row(
    dataset: Dataset, account: Account, sets: GeneSets, read: int
) -> dict[str, object]:
    return {
        "dataset": dataset.id,
        "comparison": account.facts["comparison"],
        "samples": account.facts["samples"],
        "scale": dataset.scale,
        "genes_read": account.read,
        "genes_dropped": account.dropped.total(),
        "why_dropped": "; ".join(f"{reason}: {n}" for reason, n in account.dropped.items()),
        "genes_in_background": len(dataset.genes),
        "genes_in_any_set": len(set(sets.genes).intersection(dataset.genes)),
        "sets_tested": len(sets),
        "sets_not_tested": read - len(sets),
    }
