"""Removing downloads from the cache, and nothing that a user has put or edited there."""

from collections.abc import Iterator
from pathlib import Path

from enrichbench.base.files import is_unfinished_write, remove_empty_parents
from enrichbench.datasets.public import names, store
from enrichbench.datasets.public.store import RECORD_SUFFIX

# What `fetch` writes about a suite. It is written afresh by each fetch, and has no record.
SUITE_DESCRIPTIONS = (
    *("suite.yaml", "datasets.tsv", "sources.tsv"),
    *("status.tsv", "unresolved.tsv", "targets-*.tsv"),
)


def downloads() -> Iterator[Path]:
    """The files that have the record of a download beside them."""
    for record in store.stored().rglob(f"?*{RECORD_SUFFIX}"):
        file = record.with_name(record.name.removesuffix(RECORD_SUFFIX))
        if file.is_file():
            yield file


def remove_downloads() -> list[Path]:
    """Remove each download that still has its recorded checksum. Return the others, which stay."""
    root = store.stored()
    to_remove = [file for file in root.rglob(".*.part") if is_unfinished_write(file)]
    for name in names.SUITES:
        folder = names.suite_file(name).parent
        if any(folder.glob(f"*{RECORD_SUFFIX}")):
            to_remove += [file for pattern in SUITE_DESCRIPTIONS for file in folder.glob(pattern)]
    edited = []
    for file in downloads():
        if store.origin_of(file):
            to_remove += [file, store.record_file(file)]
        else:
            edited.append(file)
    for file in to_remove:
        file.unlink(missing_ok=True)
        remove_empty_parents(file, root)
    return edited
