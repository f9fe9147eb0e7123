"""Small runs of the simulated suite, for the tests of the engine."""

import pandas as pd

import enrichbench
from enrichbench.engine.progress import Watcher
from support import CASE

SUITE = CASE / "suite.yaml"
METHODS = (
    "fisher,gsea[permutations=64],fgsea[permutations=100],roast[permutations=100],control-random"
)
KEYS = ["method", "dataset", "protocol", "replicate", "gene_set"]


class Counter(Watcher):
    def planned(self, to_do, stored):
        self.to_do, self.stored = to_do, stored


def run(out, methods=METHODS, **options):
    """The p-values of a run, in a fixed order."""
    enrichbench.run(SUITE, methods=methods, out=out, **options)
    return pvalues(out)


def pvalues(out):
    table = pd.read_parquet(out / "pvalues", columns=[*KEYS, "p_value"])
    return table.sort_values(KEYS, ignore_index=True)


def assert_identical(a, b):
    assert a.p_value.notna().any()
    pd.testing.assert_frame_equal(a, b, check_exact=True)
