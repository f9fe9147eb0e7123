import numpy as np
import pandas as pd
import pytest

from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.sheet import read_sheet
from enrichbench.io.samples.study import contrast_data


@pytest.fixture
def read():
    """Makes the data of each contrast from a sheet's columns, and log values or a matrix."""

    def read(columns, values=None, **options):
        table = None if columns is None else pd.DataFrame(columns)
        raw, log = values, ImportLog()
        if not isinstance(values, RawMatrix):
            names = [f"s{i:03}" for i in range(len(table))]
            if values is None:
                values = np.random.default_rng(1).normal(8, 0.3, (60, len(table)))
            raw = RawMatrix("matrix", [f"G{i:03}" for i in range(len(values))], names, values)
            table = table.set_axis(names)
        sheet = read_sheet(table, raw, log)
        return contrast_data(raw, sheet, DesignOptions(**options), lambda genes, _: genes, log)

    return read
