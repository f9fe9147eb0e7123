"""Does the direction of a list method's bias rest on the cases in which the list misses a pathway?

python benchmarks/unlisted_pathways.py RUN_FOLDER     # of the preset nguyen2019
"""

import sys
from pathlib import Path

import pandas as pd
from common import print_table

from enrichbench.evaluators.bias import SKEWNESS_LIMIT


def biased(cases):
    skewness = cases.groupby("gene_set", observed=True).p_value.skew()
    return f"{(skewness > SKEWNESS_LIMIT).sum()} / {(skewness < -SKEWNESS_LIMIT).sum()}"


null = pd.read_parquet(
    Path(sys.argv[1]) / "pvalues",
    columns=["method", "gene_set", "p_value"],
    filters=[("protocol", "==", "control-pool")],
)
print_table(
    ["toward 0 / toward 1", "every case", "without p = 1"],
    (
        [method, biased(cases), biased(cases[cases.p_value < 1])]
        for method, cases in null.groupby("method", observed=True)
    ),
)
