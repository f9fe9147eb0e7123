"""A suite's table of datasets, and each collection's table of targets."""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import Literal, get_args

import pandas as pd

from enrichbench.base.digests import digest
from enrichbench.base.errors import EnrichbenchError, counted, listing, unknown
from enrichbench.datasets.public.names import ORGANISMS
from enrichbench.io.gene_ids.ids import gene_id
from enrichbench.io.import_log import ImportLog
from enrichbench.io.levels import require_one_spelling
from enrichbench.io.tables import read_table
from enrichbench.model import GeneSets, Scale

DESCRIPTION_COLUMNS = (
    *("organism", "disease", "target", "knockout", "sign"),
    *("platform", "scale", "design", "study"),
)
SIGNS = {"1": 1, "+1": 1, "1.0": 1, "up": 1, "-1": -1, "-1.0": -1, "down": -1, "0": 0}
Split = Literal["tune", "test"]
BETWEEN_TARGETS = "|"


def read_descriptions(
    path: Path, organism: str | None, collections: Sequence[GeneSets], log: ImportLog
) -> pd.DataFrame:
    """Read a suite's table of datasets, leaving out those of another species than `organism`.

    The index has each dataset's number in the whole suite: its column `number`, if a part of a
    suite has one, and otherwise its position.
    """
    read = read_table(path, ("id",))
    table = read.reindex(columns=["id", *DESCRIPTION_COLUMNS], fill_value="")
    table = table.rename(columns={"id": "dataset"}).replace("NA", "")
    if organism:
        own = table["organism"].map(_species).isin(["", _species(organism)])
        for other, rows in table[~own].groupby("organism"):
            text = f"{counted(len(rows), 'dataset')} of {other} left out of a suite of {organism}"
            log.notice(path, f"{text}: {listing(rows['dataset'])}")
        table = table[own]
    if table.empty:
        raise EnrichbenchError(f"{path}: no dataset" + (f" of {organism}" if organism else ""))
    _require_distinct(table, path)
    _require_tested(table, collections, path)
    for column in ("disease", "study"):
        require_one_spelling(table[column], column, path)
    table["knockout"] = table["knockout"].map(gene_id)
    choices = {"scale": get_args(Scale), "design": ("paired", "unpaired"), "sign": SIGNS}
    for line, row in table.iterrows():
        for column, known in choices.items():
            if row[column] and row[column] not in known:
                raise EnrichbenchError(
                    f"{path}, line {line}: {unknown(column, row[column], known)}"
                )
    table["sign"] = table["sign"].map(SIGNS).fillna(0).astype(int)
    # Scores treat datasets of one disease as related, so each needs some name for its condition.
    knockout = ("knock-out of " + table["knockout"]).where(table["knockout"] != "", "")
    for stand_in in (table["target"], knockout, table["dataset"]):
        table["disease"] = table["disease"].where(table["disease"] != "", stand_in)
    numbers = read.loc[table.index].reindex(columns=["number"], fill_value="")["number"]
    if numbers.str.isdecimal().all() and numbers.is_unique:
        return table.set_axis(numbers.astype(int).tolist())
    return table.reset_index(drop=True)


def half_of(descriptions: pd.DataFrame, split: Split) -> list[str]:
    """The datasets in the tuning or the test half of a suite.

    Diseases are shuffled by a hash of their names and dealt alternately, so that the halves share
    no disease and do not depend on the order of the table.
    """
    diseases = sorted(descriptions["disease"].unique(), key=lambda name: digest("split", name))
    if len(diseases) < 2:
        raise EnrichbenchError("--split divides a suite by disease, and this suite has only one")
    own = descriptions["disease"].isin(diseases[get_args(Split).index(split) :: 2])
    return descriptions.loc[own, "dataset"].tolist()


def _species(name: str) -> str:
    """One spelling for all of a species' names."""
    plain = name.lower().replace("_", " ")
    return ORGANISMS[plain].code if plain in ORGANISMS else plain


def targets_in(cell: str, set_names: Container[str]) -> list[str]:
    """The true sets that a cell of the column `target` names: none, one or several."""
    # A set's own name may hold the separator.
    if cell in set_names:
        return [cell]
    return [name.strip() for name in cell.split(BETWEEN_TARGETS) if name.strip()]


def with_targets(descriptions: pd.DataFrame, sets: GeneSets, path: Path | None) -> pd.DataFrame:
    """The datasets that a collection is tested on, each with its target there."""
    if path is None:
        names = set(sets.names)

        def own_targets(cell: str) -> str:
            return BETWEEN_TARGETS.join(name for name in targets_in(cell, names) if name in names)

        return descriptions.assign(target=descriptions["target"].map(own_targets))
    table = read_table(path, ("dataset", "target")).replace("NA", "")
    _require_distinct(table, path)
    _require_tested(table, [sets], path)
    if len(strange := table[~table["dataset"].isin(descriptions["dataset"])]):
        fault = unknown("dataset", strange["dataset"].iloc[0], descriptions["dataset"])
        raise EnrichbenchError(f"{path}, line {strange.index[0]}: {fault}")
    named = descriptions[descriptions["dataset"].isin(table["dataset"])]
    return named.assign(target=named["dataset"].map(table.set_index("dataset")["target"]))


def _require_distinct(table: pd.DataFrame, path: Path) -> None:
    if (repeated := table["dataset"].duplicated()).any():
        raise EnrichbenchError(f"{path}: repeated ids: {listing(table['dataset'][repeated])}")


def _require_tested(table: pd.DataFrame, collections: Sequence[GeneSets], path: Path) -> None:
    tested = {name for sets in collections for name in sets.names}
    targets = table["target"].map(lambda cell: targets_in(cell, tested)).explode().dropna()
    untested = targets[~targets.isin(tested)]
    if len(untested):
        raise EnrichbenchError(
            f"{path}, line {untested.index[0]}: the target {untested.iloc[0]} is not among the "
            "sets that are large enough to be tested"
        )
