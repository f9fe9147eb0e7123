"""What `analyze` is asked: one contrast in one part of the data."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.values import GivenScale
from enrichbench.model import Dataset, GivenStatistics, Ids

# Seeds derive from a dataset's id, and must not depend on what its file is called.
DATASET_ID = "data"


@dataclass(frozen=True)
class DesignOptions:
    """The options that say what to compare."""

    case: str | None = None
    control: str | None = None
    adjust: Sequence[str] = ()
    design: str | None = None
    contrasts: Sequence[str] = ()
    subject: str | None = None
    by: str | None = None
    scale: GivenScale | None = None
    filter_counts: bool = True


@dataclass(frozen=True, eq=False)
class ContrastData:
    """`meanings` say what up and down are. `groups` has the user's label of each sample.

    `changes` has the fold changes of a gene list, if its table had any.
    """

    label: str
    meanings: tuple[str, str]
    dataset: Dataset | GivenStatistics
    log: ImportLog
    groups: Ids | None = None
    changes: pd.Series | None = None
