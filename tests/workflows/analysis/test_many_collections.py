"""Collections share their fit, and many share out the null cases. No p-value changes by it."""

from unittest import mock

import numpy as np
import pandas as pd

import enrichbench
from enrichbench_methods.per_gene.modset import samples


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


def test_each_contrast_is_fitted_once_for_all_collections():
    rng, genes = np.random.default_rng(0), [f"g{n}" for n in range(600)]
    values = pd.DataFrame(rng.normal(8, 1, (600, 6)), genes, [*"abcdef"])
    groups = pd.Series(["control", "low", "high"] * 2, values.columns, name="group")
    collections = [{f"set{i}": genes[20 * i : 20 * i + 30]} for i in range(3)]
    contrasts = ["low vs control", "high vs control"]
    options = {"samples": groups, "min_size": 10}
    with mock.patch.object(samples, "fit_observed", wraps=samples.fit_observed) as fit:
        many = enrichbench.analyze(values, collections, contrast=contrasts, **options)
    # The samples can be split in too few ways to be shuffled, so there is no other labelling.
    assert fit.call_count == len(contrasts)
    alone = enrichbench.analyze(values, collections[2], contrast=contrasts[1], **options)
    assert many["p_value"].iloc[-1] == alone["p_value"].item()
