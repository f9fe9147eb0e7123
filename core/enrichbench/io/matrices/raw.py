"""A matrix as a file gives it, and what helps to find it in a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from enrichbench.io.gene_ids.columns import NO_KNOWN_GENES, KnownGenes
from enrichbench.io.roles import Roles
from enrichbench.model import Floats

MAX_GENES = 2_000_000
MAX_VALUES = 1_000_000_000
GivenScale = Literal["log2", "counts", "linear"]


@dataclass(frozen=True, eq=False)
class RawMatrix:
    """Genes by samples, before any gene is dropped or merged.

    `sheet` is what the file says of its samples, as text. `intensities` marks values that are
    known not to be counts, but may or may not be logs. `scale` is set if the file's layout
    settles it. `lengths` has the genes and their lengths, if the file gives those.
    """

    source: str
    genes: list[Any]
    samples: list[str]
    values: Floats
    sheet: pd.DataFrame | None = None
    intensities: bool = False
    lengths: pd.DataFrame | None = None
    scale: GivenScale | None = None


@dataclass(frozen=True, eq=False)
class Hints:
    """What the other inputs and the user's options say about the data.

    `sheet_cells` are the cells of the sample sheet, among which are the samples' names.
    `columns` and `sample_columns` are those options, and `worksheet` is `--sheet`.
    """

    known_genes: KnownGenes = NO_KNOWN_GENES
    sheet_cells: Sequence[str] = ()
    columns: Roles = field(default_factory=dict)
    sample_columns: str | Sequence[str] | None = None
    worksheet: str | None = None


NO_HINTS = Hints()
