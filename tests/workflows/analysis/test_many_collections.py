"""Many collections share out the null cases, which changes none of their p-values."""

import numpy as np
import pandas as pd

import enrichbench


def test_many_collections_have_their_own_p_values_and_one_error_rate():
    rng, genes = np.random.default_rng(0), [f"g{n}" for n in range(1500)]
    values = pd.DataFrame(rng.normal(8, 1, (1500, 8)), genes, [*"abcdefgh"])
    groups = pd.Series(["case", "control"] * 4, values.columns)
    collections = [
        {f"set{i}-{j}": list(rng.choice(genes, 20, replace=False)) for j in range(50)}
        for i in range(10)
    ]
    many = enrichbench.analyze(values, collections, samples=groups)
    alone = enrichbench.analyze(values, collections[3], samples=groups)
    p_values = many.set_index("gene_set")["p_value"]
    assert p_values[alone["gene_set"]].tolist() == alone["p_value"].tolist()
    for name in ("fpr_decoys", "fpr_sample_labels"):
        (rate,) = set(many.methods[name])
        assert 0 < rate < 0.1
