"""The R originals of the Debian image, in real containers, against their native twins."""

import os
import re

import numpy as np
import pandas as pd
import pytest

from enrichbench.base.errors import EnrichbenchError
from enrichbench.model import GeneSets, Knowledge, Status
from enrichbench.protocols.base import CaseId
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from enrichbench.registry import container_methods
from enrichbench.registry.contestants import resolve
from support import (
    OWN,
    ROOT,
    assert_equal_values,
    assert_within_sampling_error,
    dataset_of,
    registry,
    run_cases,
    weighted,
)

BASE = os.environ.get("ENRICHBENCH_BASE_IMAGE")
CASES = [CaseId(Observed(), 0), CaseId(GeneLabels(), 1), CaseId(SampleLabels(), 1)]
DRAWS = 1000
ORIGINALS = [
    method
    for method in registry().methods.values()
    if not method.is_native and "{kit}/dispatch.R" in method.implementation.command
]


def run(contestant, kind, knowledge=OWN.knowledge):
    """P-values and statistics by case and set, from a batch in which every case succeeded."""
    table = run_cases(contestant, OWN.dataset(kind), knowledge, CASES, base=BASE)
    for outcome in table.outcomes:
        assert outcome.status is Status.OK, f"{outcome.message}\n{outcome.log}"
    index = pd.MultiIndex.from_product([range(len(CASES)), OWN.knowledge.sets.names])
    return pd.DataFrame({"p": table.p.ravel(), "statistic": table.statistic.ravel()}, index)


def twins(name, kind, settings="", native_only=""):
    native = ",".join(filter(None, [settings, native_only]))
    return run(f"{name}@r[{settings}]", kind), run(f"{name}[{native}]", kind)


def assert_same_direction(original, native):
    clear = native.p < 0.3
    assert clear.any()
    assert np.sign(original.statistic[clear]).equals(np.sign(native.statistic[clear]))


@pytest.mark.docker
@pytest.mark.parametrize("name", ["fisher", "cerno"])
def test_one_original_of_each_image_equals_the_native_one(name):
    original, native = twins(name, "plain")
    assert_equal_values(native.p, original.p)
    assert_equal_values(native.statistic, original.statistic, atol=1e-9)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize(
    ("name", "kind", "settings"),
    [
        ("fisher", "paired-counts", "list=buzzao"),
        ("ease", "plain", ""),
        ("wilcoxon", "plain", ""),
        ("gsva", "paired-counts", ""),
        ("ssgsea", "plain", ""),
        ("ssgsea", "paired-counts", ""),
        ("zscore", "paired-counts", ""),
    ],
)
def test_p_values_and_statistics_equal_the_native_ones(name, kind, settings):
    original, native = twins(name, kind, settings)
    assert_equal_values(native.p, original.p)
    assert_equal_values(native.statistic, original.statistic, atol=1e-9)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize(
    ("name", "settings"),
    [("ks", ""), ("webgestalt", ""), ("webgestalt", "omit_no_overlap=true,list=top:15")],
)
def test_tails_taken_by_subtraction_equal_the_native_ones(name, settings):
    original, native = twins(name, "plain", settings)
    assert_equal_values(native.p, original.p, atol=1e-14)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize(
    ("name", "kind", "settings"),
    [
        ("camera", "plain", "trend=true,correlation=0.05"),
        ("camera", "paired-counts", ""),
        ("camerapr", "counts", "correlation=0.05"),
        ("fry", "plain", ""),
        ("fry", "paired", ""),
        ("fry", "counts", ""),
        ("camera-flex", "plain", ""),
        ("camera-flex", "paired", ""),
        ("camera-flex", "counts", ""),
    ],
)
def test_limma_equals_the_native_one(name, kind, settings):
    original, native = twins(name, kind, settings)
    assert_equal_values(native.p, original.p)
    assert_same_direction(original, native)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize("kind", ["plain", "paired", "counts"])
def test_roast_agrees_with_the_native_one(kind):
    original, native = twins("roast", kind, f"permutations={DRAWS}", "sequential=false")
    assert_within_sampling_error(native.p, original.p, DRAWS)
    assert_same_direction(original, native)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize("kind", ["plain", "paired"])
def test_gsa_agrees_with_the_native_one(kind):
    original, native = twins("gsa", kind, f"permutations={DRAWS}", "counting=original")
    assert_equal_values(native.statistic, original.statistic)
    assert_within_sampling_error(native.p, original.p, DRAWS, doubled=True)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize("kind", ["plain", "paired-counts"])
def test_romer_agrees_with_the_native_one(kind):
    original, native = twins("romer", kind, f"permutations={DRAWS}", "sequential=false")
    assert_within_sampling_error(native.p, original.p, DRAWS, doubled=True)
    assert_same_direction(original, native)


@pytest.mark.slow
@pytest.mark.docker
def test_plage_equals_the_native_one_but_for_its_arbitrary_sign():
    original, native = twins("plage", "paired")
    assert_equal_values(native.p, original.p)
    assert_equal_values(native.statistic.abs(), original.statistic.abs())


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize("name", ["ulm", "mlm"])
def test_regressions_on_weights_equal_the_native_ones(name):
    original, native = (run(x, "plain", weighted(OWN.knowledge)) for x in (f"{name}@r", name))
    assert_equal_values(native.p, original.p)
    assert_equal_values(native.statistic, original.statistic)
    assert not np.allclose(native.p, run(name, "plain").p)


@pytest.mark.slow
@pytest.mark.docker
def test_goseq_agrees_with_the_native_one_as_far_as_mgcv_settles_the_smoothness():
    original, native = twins("goseq", "plain")
    assert_equal_values(native.statistic, original.statistic)
    assert_equal_values(native.p[0], original.p[0], rtol=1e-5)
    # Here the best curve is straight. mgcv stops at a penalty of 2e6, on its way to infinity.
    original, native = twins("goseq", "counts")
    assert_equal_values(native.p, original.p, rtol=2e-3)


@pytest.mark.slow
@pytest.mark.docker
@pytest.mark.parametrize("kind", ["plain", "paired"])
def test_qusage_tends_to_the_native_one_on_a_finer_grid(kind):
    coarse, fine = (OWN.run(f"qusage@r[points={n}]", kind, base=BASE) for n in (16384, 65536))
    native = OWN.run("qusage", kind)
    assert_equal_values(native.statistic, fine.statistic)
    # The package's error is in proportion to the grid's step, so this takes it out.
    assert_equal_values(native.p_value, (4 * fine.p_value - coarse.p_value) / 3, atol=1e-5)


@pytest.mark.slow
@pytest.mark.docker
def test_nstat_agrees_with_the_native_one():
    original, native = twins("nstat", "plain", f"permutations={DRAWS}")
    assert_equal_values(native.statistic, original.statistic)
    assert_within_sampling_error(native.p, original.p, DRAWS)


@pytest.mark.docker
def test_nstat_declines_pairs_and_records_its_versions():
    table = run_cases("nstat@r", OWN.dataset("paired"), OWN.knowledge, base=BASE)
    assert table.outcomes[0].status is Status.SKIPPED
    assert "cannot honour pairs" in table.outcomes[0].message
    assert set(table.versions) == {"R", "energy"}


@pytest.mark.docker
def test_names_stay_text_and_odd_sets_spoil_only_themselves():
    genes = ["NA", "007", "1e5", "a'b", '"c"', "#d", "é f", *(f"g{i}" for i in range(33))]
    sets = {"NA": genes[:7], '"β" #1': genes[5:20], "all": genes, "unmeasured": ["x", "y"]}
    values = np.random.default_rng(1).normal(size=(len(genes), 8))
    dataset = dataset_of(values, [0, 1] * 4, genes=sorted(genes))
    original, native = (
        run_cases(name, dataset, Knowledge(GeneSets.of(sets)), base=BASE)
        for name in ("camera@r", "camera")
    )
    assert np.isfinite(original.p).sum() == 2
    np.testing.assert_allclose(original.p, native.p, rtol=1e-6)
    assert original.reasons.tolist() == native.reasons.tolist()


@pytest.mark.parametrize("original", ORIGINALS, ids=lambda method: method.name)
def test_an_original_is_described_and_claims_its_twins_null(original):
    twin = registry().method(original.name.partition("@")[0])
    assert (original.family, original.null) == (twin.family, twin.null)
    assert original.summary and original.citation
    assert original.agreement.startswith(("Run in its image.", "Run in a stand-in image."))


def test_an_originals_permutations_have_the_hosts_limits():
    with pytest.raises(EnrichbenchError, match="gsa@r: permutations=-5"):
        resolve("gsa@r[permutations=-5]", registry())


def test_files_of_one_name_are_refused(tmp_path):
    (tmp_path / "other").mkdir()
    for file in ("a.R", "other/a.R"):
        (tmp_path / file).touch()
    entry = "{command: [x], needs: [sets], adapter: a.R, helpers: [other/a.R]}"
    (tmp_path / "registry.yaml").write_text(f"methods:\n  m: {entry}")
    with pytest.raises(EnrichbenchError, match="two of its files have one name"):
        container_methods(tmp_path / "registry.yaml")


def run_adapter(folder, code):
    """The observed case's outcome under the registry entry that docs/contract.md shows."""
    entry = documented("yaml").replace("build: image", f"build: '{ROOT / 'containers/r'}'")
    (folder / "registry.yaml").write_text(entry.replace("mine", "r"))
    (folder / "shift.R").write_text(code)
    (method,) = container_methods(folder / "registry.yaml")
    return run_cases(method, OWN.dataset(), OWN.knowledge, base=BASE).outcomes[0]


def documented(language):
    page = (ROOT / "docs/contract.md").read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.mark.docker
def test_the_documented_adapter_runs(tmp_path):
    outcome = run_adapter(tmp_path, documented("r"))
    assert outcome.status is Status.OK, outcome.message
    assert outcome.p.min() < 0.01 < outcome.p.max()


@pytest.mark.docker
def test_an_error_spoils_only_its_set_unless_every_set_has_one(tmp_path):
    code = """test <- function(case) each_set(list({}), function(kind) {{
      switch(kind, error = stop("singular"), reason = "too large", nan = NaN, fine = c(0.25, -2))
    }})"""
    kinds = zip(OWN.knowledge.sets.names, ("error", "reason", "nan", "fine"), strict=False)
    sets = [f"`{name}` = '{kind}'" for name, kind in kinds]
    mixed = run_adapter(tmp_path, code.format(", ".join(sets)))
    assert mixed.reasons[:4].tolist() == [
        "singular",
        "too large",
        "the package gave no p-value",
        "",
    ]
    assert (mixed.p[3], mixed.statistic[3]) == (0.25, -2)
    broken = run_adapter(tmp_path, code.format(sets[0]))
    assert (broken.status, broken.message) == (Status.FAILED, "singular")
