"""A matrix as a file gives it."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.columns import NO_CLUES, Clues, id_column, plain_ids
from enrichbench.io.gene_ids.ids import is_id_heading
from enrichbench.io.text import Table
from enrichbench.model import Floats

MAX_GENES = 2_000_000
MAX_VALUES = 1_000_000_000
GivenScale = Literal["log2", "counts", "linear"]


@dataclass(frozen=True, eq=False)
class RawMatrix:
    """Genes by samples, unchecked. `sheet` is what the file says of its samples, as text.

    `intensities` marks array values, which are known not to be counts but may not be logs.
    `with_lengths` is the table that it came from, if that has gene lengths too.
    """

    source: str
    genes: list[Any]
    samples: list[str]
    values: Floats
    sheet: pd.DataFrame | None = None
    intensities: bool = False
    with_lengths: Table | None = None
    scale: GivenScale | None = None

    @classmethod
    def of_frame(cls, frame: pd.DataFrame, source: str, clues: Clues = NO_CLUES) -> "RawMatrix":
        """A frame's matrix. Gene ids are in its index or in a column, as in a file."""
        numbered = isinstance(frame.index, pd.RangeIndex) and frame.index.name is None
        numeric = map(pd.api.types.is_numeric_dtype, frame.infer_objects().dtypes)
        names = [str(name) for name in frame]
        places = [
            i
            for i, (name, number) in enumerate(zip(names, numeric, strict=True))
            if not number or is_id_heading(name) or name == clues.column
        ]
        if numbered and not places:
            raise EnrichbenchError(f"{source}: no gene ids; put them in the index")
        options: list[Any] = [
            *([] if numbered else [frame.index]),
            *(frame.iloc[:, i] for i in places),
        ]
        some = [[str(x) for x in np.asarray(each)[:: 1 + len(each) // 3000]] for each in options]
        # Only an index of integers can be what is left of row numbers.
        unnamed = "" if pd.api.types.is_integer_dtype(frame.index) else "gene"
        chosen = id_column([str(each.name or unnamed) for each in options], some, source, clues)
        genes = list(plain_ids(list(options[chosen]), clues))
        frame = frame.iloc[:, sorted(set(range(len(names))) - set(places))] if places else frame
        frame = frame.infer_objects().select_dtypes("number")
        if frame.empty:
            raise EnrichbenchError(f"{source}: no numbers; give a row a gene and a column a sample")
        values = frame.to_numpy(dtype=float, na_value=np.nan)
        return cls(source, genes, [str(name).strip() for name in frame], values)
