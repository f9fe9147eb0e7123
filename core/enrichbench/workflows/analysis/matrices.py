"""The former way to a matrix's datasets, until `reading` has moved to `contrast_data`."""

from typing import Any

from enrichbench.io.contrast_data import ContrastData
from enrichbench.io.samples.sheet import read_sheet
from enrichbench.io.samples.study import contrast_data


def matrix_questions(
    raw: Any, given: Any, source: str, options: Any, rename: Any, log: Any
) -> list[ContrastData]:
    sheet = read_sheet(None if given is raw.sheet else given, raw, log)
    return contrast_data(raw, sheet, options, rename, log)
