"""`cache`: what the cache holds, and making it smaller."""

import logging

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.base.files import cache_folder
from enrichbench.datasets.public import removal
from enrichbench.engine import eviction
from enrichbench.runtimes.launchers import sif

log = logging.getLogger(__name__)


def cache(*, prune: float | None = None, remove_downloads: bool = False) -> pd.DataFrame:
    """Measure the cache, after any pruning. Only what enrichbench wrote is ever removed.

    Parameters
    ----------
    prune
        Cut what can be computed again down to this many gigabytes, the longest unused first.
        What a running command uses stays.
    remove_downloads
        Also remove downloads, fetched suites with the labels that `fetch` was given for them, and
        Apptainer's images. A download that has been edited since stays.

    Returns
    -------
    pandas.DataFrame
        A row for each `part` of the cache: what it `holds`, its `megabytes`, whether it is
        `bounded` by the cache's limit, and its `path`.

    Examples
    --------
    >>> sizes = enrichbench.cache()
    """
    if prune is not None:
        if not prune >= 0:
            raise EnrichbenchError("prune: give a number of gigabytes, 0 or more")
        eviction.keep_within_limit(prune)
    if remove_downloads:
        for file in sif.cached_files():
            file.unlink(missing_ok=True)
        if edited := removal.remove_downloads():
            log.warning("These stay, as they are not what was downloaded: %s", listing(edited))
    rows = [
        (name, part.holds, sum(entry.size for entry in eviction.entries_of(name)) / 1e6, True)
        for name, part in eviction.PARTS.items()
    ]
    for name, holds, files in (
        ("public", "downloads and fetched suites", removal.downloads()),
        ("sif", "Apptainer's images", sif.cached_files()),
    ):
        rows.append((name, holds, sum(file.lstat().st_size for file in files) / 1e6, False))
    table = pd.DataFrame(rows, columns=["part", "holds", "megabytes", "bounded"])
    return table.assign(path=[str(cache_folder(name)) for name in table["part"]])
