"""The collections of gene sets that an analysis tests."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.datasets.named import locate
from enrichbench.io import bundle
from enrichbench.io.gene_ids.columns import Clues
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.import_log import ImportLog
from enrichbench.io.sets import read_sets
from enrichbench.model import GeneSets, Ids, Ints
from enrichbench.workflows.analysis.question import ContrastData

SetsInput = str | Path | pd.DataFrame | Mapping[str, Iterable[object]]
Sizes = tuple[int, int | None]
FEW_MEASURED = 0.25


class Given(NamedTuple):
    """A collection as it was read. `role` is its place among a manifest's inputs."""

    name: str
    role: str
    source: str
    path: Path | None
    sets: GeneSets

    def matched(self, matcher: Matcher, log: ImportLog) -> GeneSets:
        """The sets in the data's ids. The package's own are human, and serve mouse too."""
        if self.path in bundle.SETS.values():
            matcher = replace(matcher, gene_table=None, orthologues=True)
        # These genes are not the data's, so their losses stay out of its counts.
        apart = ImportLog()
        genes = matcher.matched(self.sets.genes, self.source, apart)
        log.notices += apart.notices[: 1 if apart.dropped else None]
        return self.sets if genes is self.sets.genes else self.sets.renamed(genes)


Located = tuple[SetsInput, Path | None]


def locate_collections(
    sets: SetsInput | Sequence[SetsInput], organism: str | None
) -> list[Located]:
    several: list[Any] = list(sets) if isinstance(sets, list | tuple) else [sets]
    if not several:
        raise EnrichbenchError("no gene sets were given")
    # The sets are read twice, which would use up a generator of genes.
    several = [_listed(each) if isinstance(each, Mapping) else each for each in several]
    return [
        (x, locate("sets", x, organism) if isinstance(x, str | Path) else None) for x in several
    ]


def _listed(sets: Mapping[str, Iterable[object]]) -> dict[str, Iterable[object]]:
    return {name: list(x) if isinstance(x, Iterator) else x for name, x in sets.items()}


def read_collections(several: list[Located], log: ImportLog, clues: Clues) -> list[Given]:
    found: dict[str, Given] = {}
    for number, (each, path) in enumerate(several, start=1):
        role = "sets" if len(several) == 1 else f"sets {number}"
        if path and any(path == other.path for other in found.values()):
            continue
        name = Path(str(each)).name if path else role
        stem = name.removesuffix(".gz").rpartition(".")[0] or name
        name = next(x for x in (stem, name, role) if x not in found)
        source = name if path is None or path in bundle.SETS.values() else str(path)
        found[name] = Given(name, role, source, path, read_sets(path or each, log, clues))  # type: ignore[arg-type]
    return list(found.values())


def measured_sizes(sets: GeneSets, genes: Ids) -> Ints:
    return (sets.membership @ (sets.columns_among(genes) >= 0)).astype(int)


def size_faults(measured: Ints, sizes: Sizes) -> Ids:
    """Why each set is not tested, or ''."""
    least, most = sizes
    kinds = [measured < least, measured > (most or np.inf)]
    reasons = [f"fewer than {least} measured genes", f"more than {most} measured genes"]
    return np.select(kinds, reasons, "").astype(object)


def testable(
    source: str, sets: GeneSets, questions: Sequence[ContrastData], sizes: Sizes, log: ImportLog
) -> GeneSets:
    """The sets that are of a testable size for any question, whole."""
    backgrounds = {id(x.dataset.genes): x.dataset.genes for x in questions}.values()
    faults = np.array([size_faults(measured_sizes(sets, genes), sizes) for genes in backgrounds])
    fitting = np.sum(faults == "", axis=0) > 0
    if not fitting.any():
        bounds = f"{sizes[0]} to {sizes[1]}" if sizes[1] else sizes[0]
        raise EnrichbenchError(
            f"{source}: no set has {bounds} measured genes; lower the minimum size"
        )
    genes = questions[0].dataset.genes
    found = np.sum(sets.columns_among(genes) >= 0)
    if found < FEW_MEASURED * min(len(sets.genes), len(genes)):
        text = f"only {found:,} of its {len(sets.genes):,} genes were measured"
        log.notice(source, f"{text}; check the species and the kind of id")
    for fault in sorted(set(faults[0, ~fitting])):
        names = sets.names[~fitting & (faults[0] == fault)]
        log.notice(
            source, f"{counted(len(names), 'set')} with {fault} not tested: {listing(names)}"
        )
    return sets if fitting.all() else sets.select(fitting)
