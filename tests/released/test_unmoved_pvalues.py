"""Uncalibrated p-values of version 0.2.0, which no change to readers or the engine may move.

To record them, run this file as a script with that version installed.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import enrichbench

CASE = Path(__file__).parent.parent / "case"
RECORD = Path(__file__).with_name("pvalues-0.2.0.tsv.gz")
WITH_SAMPLES = (
    "fisher,camera,fry,roast[sequential=false],gsea[sequential=false],padog,wilcoxon,cerno,ulm"
)


def statistics():
    """Welch's test of the plain study, as a table of results that was made elsewhere."""
    from scipy import stats

    values = pd.read_csv(CASE / "plain" / "expression.tsv", sep="\t", index_col=0)
    sheet = pd.read_csv(CASE / "plain" / "samples.tsv", sep="\t")
    case, control = (values[sheet["sample"][sheet["group"] == x]] for x in ("case", "control"))
    test = stats.ttest_ind(case, control, axis=1, equal_var=False)
    change = case.mean(axis=1) - control.mean(axis=1)
    return pd.DataFrame({"logFC": change, "t": test.statistic, "P.Value": test.pvalue})


def designed(matrix, **options):
    folder = CASE / "designs"
    files = {"data": folder / matrix, "samples": folder / "samples.tsv"}
    sets = {f"set{k}": [f"g{i:03d}" for i in range(10 * k, 10 * k + 15)] for k in range(8)}
    return files | {"sets": sets, "methods": "camera,fry,cerno"} | options


def gene_list():
    table = statistics()
    listed = list(table["P.Value"].nsmallest(60).index)
    return {"data": listed, "background": list(table.index), "methods": "fisher,ease"}


ANALYSES = {
    "plain": lambda: {"data": CASE / "plain", "methods": WITH_SAMPLES},
    "paired": lambda: {"data": CASE / "paired", "methods": WITH_SAMPLES},
    "counts": lambda: {"data": CASE / "counts", "methods": WITH_SAMPLES},
    "paired counts": lambda: {"data": CASE / "paired-counts", "methods": WITH_SAMPLES},
    "graphs": lambda: {
        "data": CASE / "plain",
        "network": CASE / "network.tsv",
        "topology": CASE / "kgml",
        "methods": "neat,spia",
    },
    "each level": lambda: designed("counts.tsv", contrast="treatment"),
    # With two or more other terms, that version's fry depended on the machine's rounding.
    "interaction": lambda: designed(
        "counts.tsv",
        design="~ genotype * treatment",
        contrast="high vs control * ko vs wt",
        methods="camera,cerno",
    ),
    "slope": lambda: designed(
        "counts.tsv",
        design="~ treatment + age",
        contrast="age",
        subject="none",
        methods="camera,cerno",
    ),
    "table": lambda: {"data": statistics(), "methods": "fisher,fgsea,cerno,camerapr"},
    "ranking": lambda: {"data": statistics()["t"], "methods": "fgsea,camerapr"},
    "list": gene_list,
}


def pvalues(name):
    options = {"sets": CASE / "sets.gmt"} | ANALYSES[name]()
    results = enrichbench.analyze(calibrate=0, jobs=1, **options)
    keys = ["contrast", "method", "gene_set"]
    return pd.DataFrame(results[[*keys, "p_value"]]).sort_values(keys, ignore_index=True)


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize("name", ANALYSES)
def test_an_analysis_gives_the_released_pvalues(name):
    released = pd.read_csv(RECORD, sep="\t").query("analysis == @name")
    ours = pvalues(name)
    assert released["p_value"].notna().any()
    assert list(ours["gene_set"]) == list(released["gene_set"])
    np.testing.assert_allclose(ours["p_value"], released["p_value"], rtol=1e-7)


if __name__ == "__main__":
    record = pd.concat(pvalues(name).assign(analysis=name) for name in ANALYSES)
    record.to_csv(RECORD, sep="\t", index=False, float_format="%.10g")
