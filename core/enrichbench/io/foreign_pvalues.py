"""A table of p-values that was made elsewhere."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from enrichbench.base.errors import EnrichbenchError, listing, unknown
from enrichbench.io.text import read_table

REQUIRED = ("method", "dataset", "gene_set", "p_value")
KEYS = ["method", "collection", "dataset", "protocol", "replicate", "gene_set"]
MISSING = ("", "na", "nan", "n/a", "null", "none")


def read_foreign_pvalues(
    source: str | Path | pd.DataFrame, protocols: Collection[str], usual: str, max_replicate: int
) -> pd.DataFrame:
    """The columns KEYS and `p_value`, with each key once. The protocol is by default `usual`."""
    given, place = _read(source)
    text = given.reset_index(drop=True).reindex(columns=[*KEYS, "p_value"]).astype(object)
    text = text.where(text.notna(), "").astype(str)
    table = text[KEYS].assign(protocol=text["protocol"].replace("", usual))
    digits = text["p_value"].str.replace(",", ".")
    p = digits.where(pd.to_numeric(digits, errors="coerce").notna(), "nan")
    # Python's own parser gives back exactly the number that was written; pandas' may not.
    table["p_value"] = p.to_numpy(dtype=object).astype(float)
    numbered = (table["protocol"] != usual) & (text["replicate"] != "")
    table["replicate"] = pd.to_numeric(text["replicate"].where(numbered, "0"), errors="coerce")

    repeated = table.duplicated([*KEYS, "p_value"])
    faults = pd.DataFrame(
        {
            "name": (text[["method", "dataset", "gene_set"]] == "").any(axis=1),
            "p": ~table["p_value"].between(0, 1) & ~digits.str.lower().isin(MISSING),
            "protocol": ~table["protocol"].isin(protocols),
            "replicate": ~table["replicate"].isin(np.arange(max_replicate + 1)),
            "conflict": table.duplicated(KEYS) & ~repeated,
        }
    )
    if faults.any(axis=None):
        at = int(np.argmax(faults.any(axis=1)))
        row = text.iloc[at]
        earlier = given.index[int(np.argmax((table[KEYS] == table[KEYS].iloc[at]).all(axis=1)))]
        what = f"{row['method']} on {row['dataset']}, {row['gene_set']}"
        causes = {
            "name": "method, dataset and gene_set must not be empty",
            "p": f"the p-value of {what} is {row['p_value']!r}, not a number in [0, 1]",
            "protocol": str(unknown("protocol", row["protocol"], protocols)),
            "replicate": f"the replicate {row['replicate']!r} is not a whole number "
            f"from 0 to {max_replicate:,}",
            "conflict": f"{what} already has another p-value, in {place.split()[-1]} {earlier}; "
            "null cases each need their `protocol` and `replicate`",
        }
        cause = causes[str(faults.iloc[at].idxmax())]
        raise EnrichbenchError(f"{place} {given.index[at]}: {cause}")
    return table[~repeated].astype({"replicate": int})


def _read(source: str | Path | pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The table, and the words that come before a label of its index in a message."""
    name = "the table"
    if not isinstance(source, pd.DataFrame):
        path, name = Path(source), str(source)
        if path.suffix != ".parquet" and not path.is_dir():
            return read_table(path, REQUIRED), f"{path}, line"
        try:
            source = pd.read_parquet(path)
        except (OSError, pa.ArrowException) as error:
            raise EnrichbenchError(f"{path}: cannot be read as Parquet: {error}") from None
    table = source.rename(columns=lambda column: str(column).lower())
    if missing := [column for column in REQUIRED if column not in table]:
        raise EnrichbenchError(f"{name}: no column {listing(missing)}")
    if (twice := table.columns.duplicated()).any():
        raise EnrichbenchError(
            f"{name}: more than one column is called {listing(table.columns[twice])}"
        )
    return table, f"{name}, row"
