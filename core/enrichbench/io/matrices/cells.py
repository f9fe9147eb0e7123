"""The counts of single cells, which stay sparse until it is known how to sum them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.model import Ints


def are_barcodes(names: pd.Index) -> bool:
    """Whether every name has a run of bases in it, as the names of droplets do."""
    return bool(names.astype(str).str.contains("[ACGT]{12}").all())


@dataclass(frozen=True, eq=False)
class Cells(RawMatrix):
    """A matrix whose columns are cells. `values` may be sparse, and `layer` is their place."""

    layer: str = "X"

    def summed(self, columns: Ints, codes: Ints, names: list[str]) -> RawMatrix:
        """The samples `names`, for which cell `columns[i]` adds to sample `codes[i]`."""
        shape = len(self.samples), len(names)
        sums = self.values @ sparse.csr_array((np.ones(len(codes)), (columns, codes)), shape)
        values = sums.toarray() if sparse.issparse(sums) else np.asarray(sums)
        return RawMatrix(self.source, self.genes, names, values, scale="counts")
