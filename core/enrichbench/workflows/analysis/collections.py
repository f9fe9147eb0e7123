"""The collections of gene sets that an analysis tests."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.base.offline import heeding_offline
from enrichbench.datasets.named import locate, provenance
from enrichbench.io import bundle
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.roles import parse_roles
from enrichbench.io.sets import OpenedSets
from enrichbench.model import GeneSets, Ids, Ints

SetsInput = str | Path | pd.DataFrame | pd.Series | Mapping[str, Iterable[object]] | GeneSets
Sizes = tuple[int, int | None]
"""The fewest and the most measured genes that a tested set may have."""

# The user is told if the sets and the data share less than this of the smaller one's genes.
LEAST_MEASURED_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class NamedSets(GeneSets):
    """Sets from `read_sets`, which remember their collection's name and the file they are from."""

    collection: str = ""
    path: Path | None = None


@heeding_offline
def read_sets(
    sets: SetsInput,
    *,
    organism: str | None = None,
    columns: Mapping[str, str | int] | None = None,
    offline: bool = False,
) -> GeneSets:
    """Read gene sets once, to look at them or to use them in several analyses.

    Anything that was changed or left unused on the way is logged as a warning.

    Parameters
    ----------
    sets
        The name of a collection, such as `hallmark` or `reactome`; a file or a folder of files; a
        DataFrame; or a dict from each set's name to its genes, or to a dict of their weights.
    organism
        The species of a collection that is fetched by name. By default it is human.
    columns
        For a table, the columns that are its `set`, `gene`, `sign`, `weight` and `title`, as in
        `{"set": "term", "gene": "symbol"}`, and for a workbook its `sheet`. The rest are guessed.
    offline
        Whether to refuse any download.

    Returns
    -------
    GeneSets
        The sets, in the gene ids that they came with. `as_dict()` lists each one's genes.

    Examples
    --------
    >>> hallmark = enrichbench.read_sets("hallmark")
    >>> len(hallmark)
    50
    """
    log = ImportLog()
    (opened,) = open_collections([sets], organism, parse_roles(columns, "columns"), log)
    read = opened.sets.read()
    for notice in log.notices:
        logging.getLogger(__name__).warning(notice)
    # A user's own file may change before the sets are used, so a manifest must not describe it.
    published = opened.path if opened.path and provenance(opened.path) else None
    name = opened.name if opened.name != opened.role else ""
    return NamedSets(**_fields(read), collection=name, path=published)


def _fields(sets: GeneSets) -> dict[str, Any]:
    return {field.name: getattr(sets, field.name) for field in fields(GeneSets)}


class OpenedCollection(NamedTuple):
    """A collection that is loaded, and waits for the data's genes to be read.

    `name` is what results call it, and `source` what messages do. `role` is its place among a
    manifest's inputs.
    """

    name: str
    role: str
    source: str
    path: Path | None
    sets: OpenedSets

    def read(self, known_genes: KnownGenes) -> "SetCollection":
        return SetCollection(
            self.name, self.role, self.source, self.path, self.sets.read(known_genes)
        )


class SetCollection(NamedTuple):
    """An `OpenedCollection` that has been read. Its sets have their own kind of gene id."""

    name: str
    role: str
    source: str
    path: Path | None
    sets: GeneSets

    def matched(self, matcher: Matcher, log: ImportLog) -> GeneSets:
        """The sets in the data's ids. The package's own are human, and serve mouse too."""
        if self.path in bundle.SETS.values():
            matcher = replace(matcher, gene_table=None, orthologues=True)
        return matcher.matched_sets(self.sets, self.source, log)


def open_collections(
    sets: SetsInput | Sequence[SetsInput],
    organism: str | None,
    columns: Mapping[str, str],
    log: ImportLog,
) -> list[OpenedCollection]:
    """Load each collection under a name of its own. `columns` apply to any that is a table."""
    several: list[Any] = list(sets) if isinstance(sets, list | tuple) else [sets]
    if not several:
        raise EnrichbenchError("no gene sets were given")
    opened: dict[str, OpenedCollection] = {}
    for number, given in enumerate(several, start=1):
        role = "sets" if len(several) == 1 else f"sets {number}"
        path, names, came_by_name = None, [role], False
        if isinstance(given, str | Path):
            file_name, path = Path(given).name, locate("sets", given, organism)
            stem = file_name.removesuffix(".gz").rpartition(".")[0]
            came_by_name = path != Path(given)
            given, names = path, [stem, file_name, role]
        elif isinstance(given, NamedSets):
            path, names = given.path, [given.collection, role]
            given, came_by_name = GeneSets(**_fields(given)), True
        elif isinstance(given, pd.Series):
            given = _of_series(given)
        if path and any(path == other.path for other in opened.values()):
            continue
        name = next(name for name in names if name and name not in opened)
        # A collection that came by name is not called by its place in the package or the cache.
        source = name if path is None or came_by_name else str(path)
        loaded = OpenedSets(given, log, columns, source)
        opened[name] = OpenedCollection(name, role, source, path, loaded)
    if columns and not any(each.sets.is_table for each in opened.values()):
        raise EnrichbenchError("--set-columns is for a table of sets, and none of the sets is one")
    return list(opened.values())


def _of_series(genes: pd.Series) -> pd.DataFrame:
    """The table of a Series that has a gene, or a list of genes, under the name of each set."""
    pairs = genes.explode()
    return pd.DataFrame({"set": pairs.index.to_numpy(), "gene": pairs.to_numpy()})


def possible_genes(collections: Iterable[OpenedCollection]) -> Iterator[str]:
    """The collections' genes, among other words, which show where the data has its ids."""
    for collection in collections:
        yield from collection.sets.possible_genes()


def measured_sizes(sets: GeneSets, genes: Ids | pd.Index) -> Ints:
    """How many of each set's members are among `genes`."""
    return (sets.membership @ (sets.columns_among(genes) >= 0)).astype(int)


def size_faults(measured: Ints, sizes: Sizes) -> Ids:
    """Why each set is not tested, or ''."""
    least, most = sizes
    kinds = [measured < least, measured > (most or np.inf)]
    reasons = [f"fewer than {least} measured genes", f"more than {most} measured genes"]
    return np.select(kinds, reasons, "").astype(object)


def testable(
    source: str, sets: GeneSets, backgrounds: Sequence[pd.Index], sizes: Sizes, log: ImportLog
) -> GeneSets:
    """The sets that have a testable size in any of the `backgrounds`, with all their members."""
    faults = np.array([size_faults(measured_sizes(sets, genes), sizes) for genes in backgrounds])
    is_testable = np.sum(faults == "", axis=0) > 0
    if not is_testable.any():
        bounds = f"{sizes[0]} to {sizes[1]}" if sizes[1] else sizes[0]
        raise EnrichbenchError(
            f"{source}: no set has {bounds} measured genes; lower the minimum size"
        )
    genes = backgrounds[0]
    found = np.sum(sets.columns_among(genes) >= 0)
    if found < LEAST_MEASURED_SHARE * min(len(sets.genes), len(genes)):
        text = f"only {found:,} of its {len(sets.genes):,} genes were measured"
        log.notice(source, f"{text}; check the species and the kind of id")
    for fault in sorted(set(faults[0, ~is_testable])):
        names = sets.names[~is_testable & (faults[0] == fault)]
        log.notice(
            source, f"{counted(len(names), 'set')} with {fault} not tested: {listing(names)}"
        )
    return sets if is_testable.all() else sets.select(is_testable)
