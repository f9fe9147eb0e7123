"""The tables of several collections as one table each, told apart by a column."""

from collections.abc import Mapping

import pandas as pd

COLUMN = "collection"
Tables = Mapping[str, pd.DataFrame]


def concat_collections(by_collection: Mapping[str, Tables]) -> dict[str, pd.DataFrame]:
    """Stack the collections' tables. A suite's only collection has no name, and no column."""
    if "" in by_collection:
        return dict(by_collection[""])
    parts: dict[str, dict[str, pd.DataFrame]] = {}
    for collection, tables in by_collection.items():
        for name, table in tables.items():
            parts.setdefault(name, {})[collection] = table
    return {name: _stacked(own) for name, own in parts.items()}


def _stacked(by_collection: Tables) -> pd.DataFrame:
    # An empty table's columns have no type, and would change those of the others.
    filled = {collection: table for collection, table in by_collection.items() if len(table)}
    stacked = pd.concat(filled or by_collection, names=[COLUMN])
    return stacked.reset_index(COLUMN).reset_index(drop=True)


def split_collections(tables: Tables) -> dict[str, dict[str, pd.DataFrame]]:
    """Each collection's rows. A table without the column belongs to all."""
    if COLUMN not in tables["datasets"]:
        return {"": dict(tables)}

    def own(table: pd.DataFrame, collection: str) -> pd.DataFrame:
        if COLUMN not in table:
            return table
        return table[table[COLUMN] == collection].drop(columns=COLUMN).reset_index(drop=True)

    return {
        collection: {name: own(table, collection) for name, table in tables.items()}
        for collection in tables["datasets"][COLUMN].unique()
    }
