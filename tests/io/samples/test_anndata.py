"""Where an AnnData has its counts, and how its cells are summed."""

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from enrichbench import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.annotated import read_anndata
from enrichbench.io.matrices.raw import Hints

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
COUNTS = np.random.default_rng(3).poisson(90, (24, 30)).astype(np.int16)
BY_DONOR = COUNTS.reshape(6, 4, 30).sum(axis=1).T
VAR = pd.DataFrame(index=[f"G{i:02}" for i in range(30)])
BARCODES = [f"ACGTACGTACGT-{i}" for i in range(24)]
DONORS = np.repeat([f"D{i}" for i in range(6)], 4)
GROUPS = np.repeat(["control", "lupus"], 12)
OBS = pd.DataFrame({"sample": DONORS, "condition": GROUPS}, BARCODES)
LOGS = np.log1p(COUNTS.astype(float))


def matrix(data, **options):
    return read_anndata(data, ImportLog(), **options)


@pytest.mark.parametrize("stored_as", [np.asarray, sparse.csr_matrix, sparse.csc_matrix])
@pytest.mark.parametrize("place", ["X", "raw", "counts", "raw_counts", "soupX"])
def test_counts_are_found_wherever_they_are(read, place, stored_as):
    data = anndata.AnnData(stored_as(COUNTS if place in ("X", "raw") else LOGS), OBS, VAR)
    data.layers["lognorm"] = LOGS
    if place == "raw":
        data.raw = data.copy()
        data = data[:, :5].copy()
        data.X = stored_as(LOGS[:, :5])
    elif place != "X":
        data.layers[place] = stored_as(COUNTS)
    np.testing.assert_array_equal(read(None, matrix(data))[0].dataset.values, BY_DONOR)


@pytest.mark.parametrize("stored_as", [np.asarray, sparse.csr_matrix])
def test_files_stores_and_backed_objects_are_read_alike(read, tmp_path, stored_as):
    data = anndata.AnnData(stored_as(COUNTS), OBS.copy(), VAR)
    data.write(tmp_path / "cells.h5ad")
    data.write_zarr(tmp_path / "cells.zarr")
    backed = anndata.read_h5ad(tmp_path / "cells.h5ad", backed="r")
    for given in (tmp_path / "cells.h5ad", tmp_path / "cells.zarr", backed):
        np.testing.assert_array_equal(read(None, matrix(given))[0].dataset.values, BY_DONOR)
    backed.file.close()


@pytest.mark.parametrize(
    ("layers", "options"),
    [
        ({"counts": COUNTS * 0.9, "spliced": COUNTS}, {}),
        ({"cleaned": COUNTS * 0.9}, {"layer": "cleaned", "scale": "counts"}),
    ],
)
def test_counts_may_be_fractional(read, layers, options):
    cells = matrix(anndata.AnnData(LOGS, OBS, VAR, layers=layers), **options)
    np.testing.assert_allclose(read(None, cells)[0].dataset.values, BY_DONOR * 0.9)


def test_two_layers_of_counts_are_asked_about():
    data = anndata.AnnData(LOGS, OBS, VAR, layers={"spliced": COUNTS, "unspliced": COUNTS // 3})
    with pytest.raises(EnrichbenchError, match="--layer spliced"):
        matrix(data)
    np.testing.assert_array_equal(matrix(data, layer="spliced").values, COUNTS.T)


def test_bulk_samples_have_their_counts_read_unless_another_scale_is_declared():
    obs = pd.DataFrame({"group": GROUPS}, [f"s{i}" for i in range(24)])
    data, log = anndata.AnnData(LOGS, obs, VAR, layers={"counts": COUNTS}), ImportLog()
    np.testing.assert_array_equal(read_anndata(data, log).values, COUNTS.T)
    assert "from the layer counts" in log.notices[0]
    np.testing.assert_array_equal(matrix(data, scale="log2").values, LOGS.T)


def test_the_sums_of_scanpy_s_aggregate_are_read():
    obs = pd.DataFrame({"group": GROUPS}, [f"s{i}" for i in range(24)])
    layers = {"count_nonzero": COUNTS // 9, "mean": COUNTS / 9, "sum": COUNTS}
    data = anndata.AnnData(None, obs, VAR, layers=layers)
    np.testing.assert_array_equal(matrix(data).values, COUNTS.T)


def test_pooled_cells_are_summed_by_donor_and_never_by_lane(read):
    def pooled(heading):
        obs = {"orig.ident": ["a", "b", "c", "d"] * 6, heading: DONORS, "condition": GROUPS}
        return matrix(anndata.AnnData(COUNTS, pd.DataFrame(obs, BARCODES), VAR))

    np.testing.assert_array_equal(read(None, pooled("donor_id"))[0].dataset.values, BY_DONOR)
    with pytest.raises(EnrichbenchError, match="--subject best_guess"):
        read(None, pooled("best_guess"))
    (found,) = read(None, pooled("best_guess"), subject="best_guess")
    np.testing.assert_array_equal(found.dataset.values, BY_DONOR)


def test_donors_that_are_in_every_lane_of_both_conditions_are_asked_about(read):
    def pooled(heading):
        obs = {"orig.ident": DONORS, heading: list("ABCD") * 6, "condition": GROUPS}
        obs["n_genes"] = [900, 900, *range(1000, 1022)]
        return matrix(anndata.AnnData(COUNTS, pd.DataFrame(obs, BARCODES), VAR))

    with pytest.raises(EnrichbenchError, match=r"--subject best_guess.*--subject orig\.ident"):
        read(None, pooled("best_guess"))
    (by_donor,) = read(None, pooled("best_guess"), subject="best_guess")
    assert by_donor.dataset.design.blocks.tolist() == [0, 0, 1, 1, 2, 2, 3, 3]
    (by_lane,) = read(None, pooled("best_guess"), subject="orig.ident")
    np.testing.assert_array_equal(by_lane.dataset.values, BY_DONOR)
    for heading in ("predicted.celltype.l2", "RNA_snn_res.0.5", "Phase", "seurat_clusters"):
        np.testing.assert_array_equal(read(None, pooled(heading))[0].dataset.values, BY_DONOR)


def test_a_sheet_may_describe_the_cells_samples(read):
    obs = pd.DataFrame({"orig.ident": DONORS, "kind": ["B", "T"] * 12}, BARCODES)
    sheet = {"name": [f"D{i}" for i in range(5)], "group": ["control"] * 3 + ["lupus"] * 2}
    _, t_cells = read(sheet, matrix(anndata.AnnData(COUNTS, obs, VAR)), by="kind")
    expected = COUNTS[1::2].reshape(6, 2, 30).sum(axis=1).T[:, :5]
    np.testing.assert_array_equal(t_cells.dataset.values, expected)


@pytest.mark.parametrize(("names", "columns"), [("{}", {}), ("probe{}", {"id": "symbol"})])
def test_the_ids_may_be_in_a_column_of_var(names, columns):
    var = pd.DataFrame({"symbol": VAR.index}, [names.format(i) for i in range(30)])
    cells = matrix(anndata.AnnData(COUNTS, OBS, var), hints=Hints(columns=columns))
    assert cells.genes == list(VAR.index)
