"""`cache`: what the cache holds, and making it smaller."""

import shutil

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.base.files import cache_folder
from enrichbench.engine.eviction import COMPUTED, keep_within_limit, size_of

FETCHED = {"public": "downloads and fetched suites", "sif": "Apptainer's images"}
CONTENTS = {
    "results": "p-values",
    "prepared": "work on sets and networks",
    "kept": "work that containers keep",
    "figures": "figures",
}


def cache(*, prune: float | None = None, remove_downloads: bool = False) -> pd.DataFrame:
    """Return the size of each part of the cache, after any pruning.

    Parameters
    ----------
    prune
        Cut what can be computed again down to this many gigabytes, the longest unused first.
        What a running command uses stays.
    remove_downloads
        Also remove downloads, fetched suites with any labels added to them, and images.

    Examples
    --------
    >>> sizes = enrichbench.cache()
    """
    if prune is not None:
        if not prune >= 0:
            raise EnrichbenchError("prune: give a number of gigabytes, 0 or more")
        keep_within_limit(prune)
    for part in FETCHED if remove_downloads else ():
        shutil.rmtree(cache_folder(part))
    rows = [
        (part, holds, size_of(cache_folder(part)) / 1e6, part in COMPUTED, str(cache_folder(part)))
        for part, holds in (CONTENTS | FETCHED).items()
    ]
    return pd.DataFrame(rows, columns=["part", "holds", "megabytes", "bounded", "path"])
