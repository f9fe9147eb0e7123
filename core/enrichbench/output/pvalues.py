"""`pvalues/`: a Parquet file for each method, and a row group for each of its blocks."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from enrichbench.base.digests import digest
from enrichbench.base.files import file_stem
from enrichbench.model import CaseOutcome, Floats, Ids, Ints, PValueTable, Status
from enrichbench.output.tables import damaged
from enrichbench.stats.adjust import benjamini_hochberg

CASE_COLUMNS = [
    *("method", "dataset", "protocol", "replicate"),
    *("status", "cpu_seconds", "tested", "message", "log"),
]
_TEXT = pa.dictionary(pa.int32(), pa.string())
_SCHEMA = pa.schema(
    {
        "method": _TEXT,
        "dataset": _TEXT,
        "protocol": _TEXT,
        "replicate": pa.int32(),
        "gene_set": _TEXT,
        "p_value": pa.float64(),
        "q_value": pa.float64(),
        "statistic": pa.float64(),
        "reason": _TEXT,
    }
)


class Block(NamedTuple):
    """One method's outcomes on one dataset under one protocol."""

    dataset: str
    protocol: str
    replicates: Sequence[int]
    outcomes: Sequence[CaseOutcome]


class StoredBlock(NamedTuple):
    """A block's raw p-values: replicates by sets, NaN where untested."""

    dataset: str
    replicates: Ints
    p: Floats


def pvalue_file(folder: Path, method: str, collection: str = "") -> Path:
    """Where a folder of results has the p-values of the method with this label."""
    # Readers of Parquet folders turn such a name into a column.
    part = f"collection={quote(collection, safe='')}" if collection else ""
    return folder / "pvalues" / part / f"{file_stem(method)}.parquet"


def write_pvalues(
    folder: Path, method: str, names: Ids, blocks: Iterable[Block], collection: str = ""
) -> pd.DataFrame:
    """Write a method's p-values and the logs of its failures; return a row for each case."""
    path = pvalue_file(folder, method, collection)
    path.parent.mkdir(parents=True, exist_ok=True)
    cases = []
    with (
        path.open("wb") as stream,
        pq.ParquetWriter(
            stream,
            _SCHEMA,
            compression="zstd",
            use_dictionary=[field.name for field in _SCHEMA if field.type != pa.float64()],
            write_page_checksum=True,
            # Without Arrow's own schema the coded columns read back as plain text.
            store_schema=False,
        ) as writer,
    ):
        for block in blocks:
            table = _long_table(method, names, block)
            writer.write_table(table, row_group_size=len(table))
            for replicate, each in zip(block.replicates, block.outcomes, strict=True):
                tested = int(np.sum(~np.isnan(each.p)))
                facts = str(each.status), each.cpu_seconds, tested, each.message
                log = _write_log(folder, method, each)
                cases.append((method, block.dataset, block.protocol, replicate, *facts, log))
    return pd.DataFrame(cases, columns=CASE_COLUMNS)


def _long_table(method: str, names: Ids, block: Block) -> pa.Table:
    """A row for each case and set. Texts are given as codes, since they repeat so much."""
    table = PValueTable(block.outcomes)
    p, untested = table.p, np.isnan(table.p).ravel()

    def coded(codes: Ints, texts: Iterable[str], mask: object = None) -> pa.Array:
        values = pa.array(list(texts), pa.string())
        return pa.DictionaryArray.from_arrays(codes.astype(np.int32), values, mask=mask)

    same, reasons = np.zeros((2, p.size), dtype=np.int32)
    reasons[untested], texts = pd.factorize(table.reasons.ravel()[untested])
    columns = [
        *(coded(same, [text]) for text in (method, block.dataset, block.protocol)),
        np.repeat(np.array(block.replicates, dtype=np.int32), len(names)),
        coded(np.tile(np.arange(len(names)), len(p)), names),
        *(
            pa.array(x.ravel(), from_pandas=True)
            for x in (p, benjamini_hochberg(p), table.statistic)
        ),
        coded(reasons, texts, ~untested),
    ]
    return pa.table(columns, schema=_SCHEMA)


def _write_log(folder: Path, method: str, outcome: CaseOutcome) -> str:
    """Return the log's path in the folder, or "" if all went well. Equal failures share a log."""
    if outcome.status in (Status.OK, Status.SKIPPED):
        return ""
    text = f"{method}: {outcome.status}: {outcome.message}\n\n{outcome.log}"
    name = f"logs/{file_stem(method)}-{digest(text)[:8]}.log"
    (folder / "logs").mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8", errors="replace")
    return name


def read_pvalues(
    folder: Path,
    method: str,
    protocol: str,
    n_sets: int,
    collection: str = "",
    column: str = "p_value",
) -> Iterator[StoredBlock]:
    """A method's blocks of one protocol, one at a time."""
    path = pvalue_file(folder, method, collection)
    try:
        with (
            path.open("rb") as stream,
            pq.ParquetFile(stream, page_checksum_verification=True) as file,
        ):
            for index in range(file.num_row_groups):
                group = file.metadata.row_group(index)
                if group.column(_SCHEMA.names.index("protocol")).statistics.min == protocol:
                    dataset = group.column(_SCHEMA.names.index("dataset")).statistics.min
                    rows = file.read_row_group(index, ["replicate", column], use_threads=False)
                    p = rows[column].to_numpy().reshape(-1, n_sets)
                    yield StoredBlock(dataset, rows["replicate"].to_numpy()[::n_sets], p)
    except (OSError, ValueError, AttributeError, pa.ArrowException):
        raise damaged(path) from None
