"""A matrix as a file gives it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.data.genes.ids import is_id_heading
from enrichbench.data.text import Table
from enrichbench.model import Floats

MAX_GENES = 2_000_000
MAX_VALUES = 1_000_000_000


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

    @classmethod
    def of_frame(cls, frame: pd.DataFrame, source: str) -> "RawMatrix":
        """A frame's matrix. Gene ids are the index or, if that only numbers the rows, a column."""
        numbers = frame.select_dtypes("number").columns
        if isinstance(frame.index, pd.RangeIndex) and frame.index.name is None:
            named = [name for name in frame if is_id_heading(str(name))]
            if not (ids := named or [name for name in frame if name not in numbers]):
                raise EnrichbenchError(f"{source}: no gene ids; put them in the index")
            frame = frame.set_index(ids[0])
        frame = frame.infer_objects().select_dtypes("number")
        if frame.empty:
            raise EnrichbenchError(f"{source}: no numbers; give a row a gene and a column a sample")
        values = frame.to_numpy(dtype=float, na_value=np.nan)
        return cls(source, list(frame.index), [str(name).strip() for name in frame], values)
