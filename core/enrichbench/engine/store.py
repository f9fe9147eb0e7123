"""Where outcomes are kept: in memory, or on disk so that no run computes them twice."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from enrichbench.base.digests import digest
from enrichbench.base.files import cache_folder, replacing
from enrichbench.engine.eviction import begin_use
from enrichbench.engine.task import RunnableMethod
from enrichbench.model import CaseOutcome, Status
from enrichbench.protocols.base import CaseId, Source
from enrichbench.runtimes.calibrated import CalibratedOutcome

FORMAT_VERSION = 1


class Stored(NamedTuple):
    """Outcomes by case, and the versions of the packages that computed them."""

    outcomes: Mapping[CaseId, CaseOutcome]
    versions: Mapping[str, str]


class Store(ABC):
    """Keeps outcomes under a key, which stands for one method on one dataset."""

    reads_code: ClassVar[bool]
    """Whether making a key reads the method's code, which takes longer than a quick method does."""

    @abstractmethod
    def key(self, runnable: RunnableMethod, source: Source) -> Hashable:
        """Methods with equal keys give equal p-values."""

    @abstractmethod
    def save(self, key: Hashable, stored: Stored) -> None:
        """Add outcomes to those that the key has. Raises `OSError` if they cannot be kept."""

    @abstractmethod
    def load(self, key: Hashable, cases: Sequence[CaseId]) -> Stored:
        """The outcomes of those of `cases` that are kept."""

    @abstractmethod
    def forget(self, key: Hashable) -> None:
        """Drop all of the key's outcomes."""

    def finished(self, key: Hashable, cases: Sequence[CaseId]) -> set[CaseId]:
        """Those of `cases` that need not be computed."""
        return set(self.load(key, cases).outcomes)


class MemoryStore(Store):
    """Keeps outcomes for as long as it lives. It knows methods and datasets by identity."""

    reads_code = False

    def __init__(self) -> None:
        self._kept: dict[Hashable, Stored] = {}

    def key(self, runnable: RunnableMethod, source: Source) -> Hashable:
        return runnable.config, runnable.knowledge.sets, source

    def save(self, key: Hashable, stored: Stored) -> None:
        outcomes, versions = self._kept.get(key, Stored({}, {}))
        self._kept[key] = Stored({**outcomes, **stored.outcomes}, {**versions, **stored.versions})

    def load(self, key: Hashable, cases: Sequence[CaseId]) -> Stored:
        outcomes, versions = self._kept.get(key, Stored({}, {}))
        return Stored({case: outcomes[case] for case in cases if case in outcomes}, versions)

    def forget(self, key: Hashable) -> None:
        self._kept.pop(key, None)


class DiskStore(Store):
    """Keeps outcomes in the cache folder, under a digest of all that they depend on.

    A folder holds one method's outcomes on one dataset, and each Parquet file in it those of one
    task. A case's p-values do not depend on its batch, so any file that has the case will do.
    A cache that cannot be read counts as empty.
    """

    reads_code = True

    def __init__(self) -> None:
        with suppress(OSError):
            begin_use()

    def key(self, runnable: RunnableMethod, source: Source) -> str:
        return digest(runnable.digest, source.digest)

    def save(self, key: Hashable, stored: Stored) -> None:
        content = _to_parquet(stored)
        # A file is named by its content, so damage of any kind shows when it is read.
        with replacing(_folder(key) / f"{digest(content)}.parquet") as temporary:
            temporary.write_bytes(content)

    def load(self, key: Hashable, cases: Sequence[CaseId]) -> Stored:
        by_name: dict[str, CaseOutcome] = {}
        versions: dict[str, str] = {}
        for file in _intact_files(key).values():
            table = pq.ParquetFile(file, read_dictionary=["reason"]).read(use_threads=False)
            by_name |= _outcomes_in(table)
            versions |= _about(table.schema)["versions"]
        return Stored({case: by_name[case.key] for case in cases if case.key in by_name}, versions)

    def forget(self, key: Hashable) -> None:
        # Only a file that is named by its own digest is certain to be ours.
        for path in _intact_files(key):
            with suppress(OSError):
                path.unlink()

    def finished(self, key: Hashable, cases: Sequence[CaseId]) -> set[CaseId]:
        # Asking counts as use, which puts off the folder's eviction.
        with suppress(OSError):
            os.utime(_folder(key))
        schemas = (pq.read_schema(file) for file in _intact_files(key).values())
        names = {row[0] for schema in schemas for row in _about(schema)["cases"]}
        return {case for case in cases if case.key in names}


def _folder(key: Hashable) -> Path:
    name = str(key)
    return cache_folder("results") / f"v{FORMAT_VERSION}" / name[:2] / name[2:]


def _intact_files(key: Hashable) -> dict[Path, pa.BufferReader]:
    files = {}
    with suppress(OSError):
        for path in sorted(_folder(key).glob("*.parquet")):
            content = path.read_bytes()
            if digest(content) == path.stem:
                files[path] = pa.BufferReader(content)
    return files


def _to_parquet(stored: Stored) -> bytes:
    """A row for each case and set. What a case has only once goes into the file's metadata."""
    outcomes = list(stored.outcomes.values())
    calibrated = {
        case.key: each
        for case, each in stored.outcomes.items()
        if isinstance(each, CalibratedOutcome)
    }
    about = {
        "format_version": FORMAT_VERSION,
        "versions": dict(stored.versions),
        "cases": [
            [case.key, each.status, each.cpu_seconds, each.message]
            for case, each in stored.outcomes.items()
        ],
        "calibrated": {name: [x.null_size, x.null_rate] for name, x in calibrated.items()},
    }
    columns = {
        "p_value": np.concatenate([each.p for each in outcomes]),
        "statistic": np.concatenate([each.statistic for each in outcomes]),
        "reason": pa.array(np.concatenate([each.reasons for each in outcomes]), pa.string()),
    }
    if calibrated:
        # A skipped case has no such values, and its p-values, which are all NaN, stand in.
        for name in ("p_exact", "q"):
            columns[name] = np.concatenate([getattr(each, name, each.p) for each in outcomes])
    sink = pa.BufferOutputStream()
    table = pa.table(columns, metadata={"enrichbench": json.dumps(about)})
    pq.write_table(table, sink, use_dictionary=["reason"], compression="zstd")
    return sink.getvalue().to_pybytes()


def _outcomes_in(table: pa.Table) -> dict[str, CaseOutcome]:
    about = _about(table.schema)
    shape = len(about["cases"]), -1
    numbers = {
        name: table[name].to_numpy().reshape(shape)
        for name in table.column_names
        if name != "reason"
    }
    coded = table["reason"].combine_chunks()
    texts = np.array(coded.dictionary.to_pylist(), dtype=object)
    reasons = texts[coded.indices.to_numpy()].reshape(shape)
    outcomes: dict[str, CaseOutcome] = {}
    for row, (name, status, seconds, message) in enumerate(about["cases"]):
        p, statistic = numbers["p_value"][row], numbers["statistic"][row]
        outcome = CaseOutcome(Status(status), p, statistic, reasons[row], seconds, message)
        if name in about["calibrated"]:
            null_size, null_rate = about["calibrated"][name]
            outcome = CalibratedOutcome(
                **vars(outcome),
                p_exact=numbers["p_exact"][row],
                q=numbers["q"][row],
                null_size=null_size,
                null_rate=null_rate,
            )
        outcomes[name] = outcome
    return outcomes


def _about(schema: pa.Schema) -> dict:
    return json.loads(schema.metadata[b"enrichbench"])
