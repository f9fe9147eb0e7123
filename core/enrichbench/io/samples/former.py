"""The former way to a suite's dataset, until the tests have moved to `benchmark_dataset`."""

from typing import NamedTuple

import pandas as pd

from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.sheet import read_sheet
from enrichbench.io.samples.study import benchmark_dataset
from enrichbench.model import Dataset


class Comparison(NamedTuple):
    sheet: pd.DataFrame
    source: str
    case: str
    control: str


def compare(name: str, raw: RawMatrix, asked: Comparison, scale: None, log: ImportLog) -> Dataset:
    sheet = read_sheet(asked.sheet.reset_index(drop=True), raw, log)
    return benchmark_dataset(name, raw, sheet, DesignOptions(filter_counts=False), log)[0]
