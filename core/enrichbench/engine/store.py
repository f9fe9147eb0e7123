"""Finished cases, kept by content so that no run computes them twice.

A folder holds one contestant's results on one dataset, and each Parquet file those of one task.
A case's p-values do not depend on its batch, so any file that has the case will do.
"""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from enrichbench.base.digests import digest
from enrichbench.base.files import cache_folder, replacing
from enrichbench.model import CaseOutcome, Status

FORMAT_VERSION = 1


class Store:
    def __init__(self) -> None:
        self._root = cache_folder("results") / f"v{FORMAT_VERSION}"

    def save(
        self, key: str, outcomes: Mapping[str, CaseOutcome], versions: Mapping[str, str]
    ) -> None:
        about = {
            "format_version": FORMAT_VERSION,
            "versions": dict(versions),
            "cases": [[name, o.status, o.cpu_seconds, o.message] for name, o in outcomes.items()],
        }
        columns = {
            "p_value": np.concatenate([o.p for o in outcomes.values()]),
            "statistic": np.concatenate([o.statistic for o in outcomes.values()]),
            "reason": pa.array(np.concatenate([o.reasons for o in outcomes.values()]), pa.string()),
        }
        sink = pa.BufferOutputStream()
        table = pa.table(columns, metadata={"enrichbench": json.dumps(about)})
        pq.write_table(table, sink, use_dictionary=["reason"], compression="zstd")
        content = sink.getvalue().to_pybytes()
        # A file is named by its content, so damage of any kind shows when it is read.
        with replacing(self._folder(key) / f"{digest(content)}.parquet") as temporary:
            temporary.write_bytes(content)

    def forget(self, key: str) -> None:
        shutil.rmtree(self._folder(key), ignore_errors=True)

    def finished(self, key: str) -> set[str]:
        """The cases that are stored whole. Asking counts as use, which defers their eviction."""
        with suppress(OSError):
            os.utime(self._folder(key))
        files = (pq.read_schema(content) for content in self._intact(key))
        return {case[0] for schema in files for case in _about(schema)["cases"]}

    def load(self, key: str) -> tuple[dict[str, CaseOutcome], dict[str, str]]:
        """The stored outcomes by case, and the package versions behind them."""
        outcomes: dict[str, CaseOutcome] = {}
        versions: dict[str, str] = {}
        for content in self._intact(key):
            table = pq.ParquetFile(content, read_dictionary=["reason"]).read(use_threads=False)
            about = _about(table.schema)
            shape = len(about["cases"]), -1
            p, statistic = (
                table[name].to_numpy().reshape(shape) for name in table.column_names[:2]
            )
            coded = table["reason"].combine_chunks()
            texts = np.array(coded.dictionary.to_pylist(), dtype=object)
            reasons = texts[coded.indices.to_numpy()].reshape(shape)
            for i, (name, status, seconds, message) in enumerate(about["cases"]):
                outcomes[name] = CaseOutcome(
                    Status(status), p[i], statistic[i], reasons[i], seconds, message
                )
            versions |= about["versions"]
        return outcomes, versions

    def _folder(self, key: str) -> Path:
        return self._root / key[:2] / key[2:]

    def _intact(self, key: str) -> list[pa.BufferReader]:
        files = ((path, path.read_bytes()) for path in sorted(self._folder(key).glob("*.parquet")))
        return [pa.BufferReader(data) for path, data in files if digest(data) == path.stem]


def _about(schema: pa.Schema) -> dict:
    return json.loads(schema.metadata[b"enrichbench"])
