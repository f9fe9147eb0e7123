"""A table of p-values that was made elsewhere."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from enrichbench.base.errors import EnrichbenchError, unknown
from enrichbench.io.tables import as_text, place, read_table, source_of

REQUIRED = ("method", "dataset", "gene_set", "p_value")
KEYS = ["method", "collection", "dataset", "protocol", "replicate", "gene_set"]
MISSING = ("", "na", "nan", "n/a", "null", "none")


def read_foreign_pvalues(
    source: str | Path | pd.DataFrame, protocols: Collection[str], usual: str, max_replicate: int
) -> pd.DataFrame:
    """The columns KEYS and `p_value`, with each key once. The protocol is by default `usual`."""
    given = _read(source)
    cells = given.reset_index(drop=True).reindex(columns=[*KEYS, "p_value"], fill_value="")
    table = pd.DataFrame({key: as_text(cells[key]) for key in KEYS})
    table["protocol"] = table["protocol"].replace("", usual)
    table["p_value"], is_missing = _pvalues(cells["p_value"])
    is_numbered = (table["protocol"] != usual) & (table["replicate"] != "")
    table["replicate"] = pd.to_numeric(table["replicate"].where(is_numbered, "0"), errors="coerce")

    repeated = table.duplicated([*KEYS, "p_value"])
    faults = pd.DataFrame(
        {
            "name": (table[["method", "dataset", "gene_set"]] == "").any(axis=1),
            "p": ~table["p_value"].between(0, 1) & ~is_missing,
            "protocol": ~table["protocol"].isin(protocols),
            "replicate": ~table["replicate"].isin(np.arange(max_replicate + 1)),
            "conflict": table.duplicated(KEYS) & ~repeated,
        }
    )
    if faults.any(axis=None):
        at = int(np.argmax(faults.any(axis=1)))
        row = table.iloc[at]
        earlier = int(np.argmax((table[KEYS] == row[KEYS]).all(axis=1)))
        what = f"{row['method']} on {row['dataset']}, {row['gene_set']}"
        p, replicate = (str(cells[name].iloc[at]) for name in ("p_value", "replicate"))
        causes = {
            "name": "method, dataset and gene_set must not be empty",
            "p": f"the p-value of {what} is {p!r}, not a number in [0, 1]",
            "protocol": str(unknown("protocol", row["protocol"], protocols)),
            "replicate": f"the replicate {replicate!r} is not a whole number "
            f"from 0 to {max_replicate:,}",
            "conflict": f"{what} already has another p-value, in "
            f"{place(given, given.index[earlier])}; "
            "null cases each need their `protocol` and `replicate`",
        }
        cause = causes[str(faults.iloc[at].idxmax())]
        raise EnrichbenchError(f"{source_of(given)}, {place(given, given.index[at])}: {cause}")
    return table[~repeated].astype({"replicate": int})


def _read(source: str | Path | pd.DataFrame) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return read_table(source, REQUIRED, keep_numbers=True)
    path = Path(source)
    if path.suffix != ".parquet" and not path.is_dir():
        return read_table(path, REQUIRED)
    try:
        frame = pd.read_parquet(path)
    except (OSError, pa.ArrowException) as error:
        raise EnrichbenchError(f"{path}: cannot be read as Parquet: {error}") from None
    return read_table(frame, REQUIRED, name=str(path), keep_numbers=True)


def _pvalues(cells: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The numbers, with NaN for anything else, and which cells say that they are missing."""
    if cells.dtype != object:
        return cells.astype(float), cells.isna()
    digits = cells.str.replace(",", ".")
    numbers = digits.where(pd.to_numeric(digits, errors="coerce").notna(), "nan")
    # Python's own parser gives back exactly the number that was written; pandas' may not.
    return numbers.astype(float), digits.str.lower().isin(MISSING)
