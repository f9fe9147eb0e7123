"""The data on which one contrast is tested."""

from dataclasses import dataclass

import pandas as pd

from enrichbench.io.import_log import ImportLog
from enrichbench.model import Dataset, GivenStatistics, Ids

# Seeds derive from a dataset's id, and must not depend on what its file is called.
DATASET_ID = "data"


@dataclass(frozen=True, eq=False)
class ContrastData:
    """One contrast, in one part of the data.

    Attributes
    ----------
    label
        The contrast's name in tables and reports.
    meanings
        What "up" and "down" mean, in words.
    dataset
        The samples with their design, or gene statistics that were made elsewhere.
    log
        What was done to the input on the way here.
    groups
        The user's label for each sample, if there are samples.
    changes
        The fold changes of a gene list, if its table had any.
    """

    label: str
    meanings: tuple[str, str]
    dataset: Dataset | GivenStatistics
    log: ImportLog
    groups: Ids | None = None
    changes: pd.Series | None = None
