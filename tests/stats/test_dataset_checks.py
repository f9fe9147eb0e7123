import dataclasses

import numpy as np
import pandas as pd
import pytest

from enrichbench.stats.dataset_checks import _lean, dataset_checks
from support import SHARED, dataset_of, design_of, read_dataset

GROUPS = np.arange(20) < 10


def study(truth=GROUPS, shift=3.0, seed=0):
    values = np.random.default_rng(seed).normal(size=(600, len(truth)))
    values[:60] += shift * truth
    return values


def test_a_clean_study_has_its_genes_counted_and_no_flag():
    summary, flagged = dataset_checks(dataset_of(study(), GROUPS))
    assert 60 <= summary["de_genes"] <= summary["de_genes_q10"] <= summary["de_genes_q20"] < 90
    assert flagged.empty and list(flagged) == ["dataset", "sample", "group", "position"]


@pytest.mark.parametrize("scale", ["log2", "counts"])
def test_a_mislabelled_sample_is_flagged_and_keeps_its_label(scale):
    labels = GROUPS | (np.arange(20) == 15)
    values = study() if scale == "log2" else np.rint(2 ** (study() + 6) * np.arange(1, 21))
    dataset = dataset_of(values, labels, scale=scale)
    summary, flagged = dataset_checks(dataset)
    assert flagged[["sample", "group"]].to_numpy().tolist() == [["s15", "case"]]
    assert flagged["position"][0] == pytest.approx(1, abs=0.2)
    assert summary["flagged_samples"] == 1 and dataset.design.groups[15]


def test_a_swapped_pair_is_flagged_despite_large_differences_between_patients():
    blocks = np.arange(20) % 10
    patients = np.random.default_rng(1).normal(size=(600, 10))[:, blocks]
    _, flagged = dataset_checks(dataset_of(study() + patients, GROUPS ^ (blocks == 3), blocks))
    assert flagged["sample"].tolist() == ["s3", "s13"]


@pytest.mark.parametrize("blocks", [np.zeros(20, dtype=int), np.arange(20) % 10])
def test_a_samples_own_label_has_no_vote(blocks):
    points = study().T
    distances = np.sum((points[:, None] - points) ** 2, axis=-1)
    flipped = GROUPS ^ ((blocks == 3) if blocks.any() else (np.arange(20) == 3))
    before, after = (_lean(distances, labels, blocks) for labels in (GROUPS, flipped))
    assert before[3] == pytest.approx(after[3]) and before[4] != pytest.approx(after[4])


@pytest.mark.parametrize("batch_effect", [0, 3])
def test_labels_without_signal_seldom_give_a_flag(batch_effect):
    counts = []
    for seed in range(100):
        batch = np.random.default_rng([1, seed]).random(20) < 0.5
        counts.append(len(dataset_checks(dataset_of(study(batch, batch_effect, seed), GROUPS))[1]))
    assert np.count_nonzero(counts) <= 10 and max(counts) <= 6


@pytest.mark.parametrize("groups", [GROUPS, GROUPS[8:12]])
def test_tiny_and_constant_datasets_give_no_flag(groups):
    summary, flagged = dataset_checks(dataset_of(np.ones((50, len(groups))), groups))
    assert flagged.empty and summary["de_genes"] == 0


@pytest.mark.shared
def test_the_normal_kidneys_among_the_cases_of_gse781_are_flagged():
    folder = SHARED / "data/expression/GSE781"
    published = read_dataset(folder)
    summary, flagged = dataset_checks(published)
    assert sorted(flagged["sample"]) == ["GSM12283", "GSM12300", "GSM12444"]
    assert summary["de_genes"] == 0
    sheet = pd.read_csv(folder / "samples_corrected.tsv", sep="\t", index_col="sample")
    groups = (sheet.loc[published.samples, "group"] == "case").to_numpy()
    summary, flagged = dataset_checks(dataclasses.replace(published, design=design_of(groups)))
    assert flagged.empty and summary["de_genes"] == 3328
