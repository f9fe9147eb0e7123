"""Downloading public suites and resources into the cache."""

from pathlib import Path

import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.datasets.public import names, resources
from enrichbench.datasets.public.labels import read_labels
from enrichbench.datasets.public.plans import organism_of
from enrichbench.datasets.public.series import obtain_series
from enrichbench.datasets.public.suites import STATUS_COLUMNS, fetch_suite
from enrichbench.datasets.public.web import Web
from enrichbench.io.gene_ids.organisms import find_organism, organism_named


def fetch(
    name: str, *, organism: str | None = None, labels: str | Path | None = None
) -> pd.DataFrame:
    """Download a public suite or resource into the cache.

    A part of a suite that fails is no error: its status says so, and the others can be used.

    Parameters
    ----------
    name
        A suite such as `causes`, a resource such as `reactome` or `string`, or a GEO series.
    organism
        For a resource, human (the default), mouse, rat, zebrafish, fly, worm, yeast or Arabidopsis,
        by name or code.
    labels
        For a suite, a file with the columns `dataset`, `sample`, `group` and optionally `block`.

    Returns
    -------
    pandas.DataFrame
        A row for each part, with its `name`, `kind`, `status`, any `detail`, and its `path`.

    Examples
    --------
    >>> enrichbench.fetch("wikipathways", organism="mouse")  # doctest: +SKIP
    """
    species = organism_named(organism)
    if name in names.SUITES:
        if organism and species.code != (own := organism_of(name)):
            common = ours.common if (ours := find_organism(own)) else own
            raise EnrichbenchError(f"{name} is a suite of {common} datasets")
        status = fetch_suite(name, None if labels is None else read_labels(Path(labels)))
        folder = names.suite_file(name).parent
        paths = status["name"].map(lambda part: str(folder / part))
        return status.assign(path=paths.where(status["status"] == "ready", ""))
    kinds = [kind for kind, files in names.RESOURCES.items() if name in files]
    if not kinds and not names.SERIES.fullmatch(name):
        known = {*names.SUITES, *(each for files in names.RESOURCES.values() for each in files)}
        raise EnrichbenchError(
            f"{name!r} cannot be fetched. Name a GEO series such as GSE55235, or one of "
            f"{', '.join(sorted(known))}"
        )
    if labels is not None:
        raise EnrichbenchError(f"labels are for a suite's datasets, and {name} is not a suite")
    if kinds:
        web = Web()
        found = {kind: resources.obtain(kind, name, species, web) for kind in kinds}
    else:
        found = {"data": obtain_series(name)}
    rows = [(name, kind, "ready", "", str(path)) for kind, path in found.items()]
    return pd.DataFrame(rows, columns=[*STATUS_COLUMNS, "path"])
