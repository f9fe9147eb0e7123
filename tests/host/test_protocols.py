import dataclasses

import numpy as np
import pandas as pd
import pytest

from enrichbench import EnrichbenchError
from enrichbench.data.suite import load_suite
from enrichbench.protocols.base import Source
from enrichbench.protocols.labels import GeneLabels, SampleLabels
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.registry.presets import Preset, Signal
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.workflows.benchmark.conventions import under_preset
from enrichbench_methods.control_pool import ControlPool
from support import CASE, OWN


@pytest.fixture(scope="module")
def suite():
    return load_suite(CASE / "suite.yaml")


def test_gene_labels_shuffle_the_measured_ids_and_keep_the_matrix():
    source = Source(OWN.dataset(), 1)
    case = GeneLabels().case(source, 0)
    assert case.matrix is source.matrix and sorted(case.gene_map.ids) == sorted(
        source.dataset.genes
    )
    assert np.mean(case.gene_map.ids == source.dataset.genes) < 0.02


def test_a_pool_of_ids_is_drawn_from_without_replacement():
    pool = np.array([f"x{i}" for i in range(900)], dtype=object)
    ids = GeneLabels(pool).case(Source(OWN.dataset(), 1), 0).gene_map.ids
    assert len(set(ids)) == 600 and set(ids) < set(pool)


def test_sample_labels_stay_within_pairs():
    source = Source(OWN.dataset("paired"), 1)
    labels = np.array([SampleLabels().case(source, i).labels for i in range(40)])
    assert all((np.bincount(source.dataset.design.blocks, row) == 1).all() for row in labels)
    assert len(np.unique(labels, axis=0)) > 30


@pytest.mark.parametrize("kind", ["plain", "paired", "counts"])
def test_a_spike_changes_its_genes_by_its_effect_and_no_others(suite, kind):
    source, spike = Source(OWN.dataset(kind), 1), SpikeIn.of(suite)
    data, members = source.dataset, suite.knowledge.sets.over(source.dataset.genes).toarray() > 0
    context = spike.context(source, 54)
    reached = []
    for replicate, planted in context["planted"].iterrows():
        case, planting = spike.case(source, replicate), spike.planting(source, replicate)
        changed = np.flatnonzero((case.matrix.values != data.values).any(axis=1))
        assert set(changed) <= set(planting.rows) and len(changed) > 0.8 * planted.genes
        assert set(members[planting.gene_set, planting.rows]) == {planted.place == "members"}
        sharing = set(suite.knowledge.sets.names[members[:, planting.rows].any(axis=1)])
        touched = context["touched"].query("replicate == @replicate").gene_set
        assert set(touched) == sharing - {planted.gene_set}
        t = DifferentialExpression(case.matrix).genes("moderated", case.labels).t
        reached.append(np.mean(t[planting.rows] * planting.signs) / planted.effect)
    assert np.mean(reached) == pytest.approx(1, abs=0.2)
    varied = context["planted"][["size_class", "effect", "share", "direction", "place"]].nunique()
    assert varied.tolist() == [3, 3, 3, 2, 2]


def test_the_control_pool_draws_thirty_controls_of_one_platform(suite):
    with pytest.raises(EnrichbenchError, match="30 control samples on one platform"):
        ControlPool().datasets(suite)
    plain = suite.datasets[0]
    copies = [dataclasses.replace(plain, id=f"d{i}", values=plain.values + i) for i in range(6)]
    platforms = pd.DataFrame({"dataset": [d.id for d in copies], "platform": list("aaaaab")})
    (pool,) = ControlPool().datasets(
        dataclasses.replace(suite, datasets=copies, descriptions=platforms)
    )
    case = ControlPool().case(Source(pool, 1), 0)
    controls = {value for data in copies[:5] for value in data.values[0, ~data.design.groups]}
    assert len(set(case.matrix.values[0]) & controls) == 30 and case.labels.sum() == 15


def test_a_preset_unpairs_and_names_the_datasets_that_it_leaves_out(suite):
    plain = suite.datasets[0]
    noise = dataclasses.replace(
        plain, values=np.random.default_rng(0).normal(size=plain.values.shape)
    )
    preset = Preset(ignore_pairs=True, least_signal=Signal(genes=5, q=0.2))
    weakened = dataclasses.replace(suite, datasets=[noise, *suite.datasets[1:]])
    kept, notices = under_preset(weakened, preset, "moderated")
    assert "plain" in notices[0] and "plain" not in set(kept.truth.dataset)
    assert len(kept.datasets) == 3 and not any(data.design.blocked for data in kept.datasets)


def test_a_large_suite_gets_fewer_spike_ins_a_dataset_unless_asked(suite):
    def count(datasets, asked=None):
        sized = dataclasses.replace(suite, datasets=suite.datasets[:1] * datasets, replicates=30)
        return SpikeIn.of(suite).replicates(asked, sized)

    assert [count(1), count(15), count(80), count(80, asked=50)] == [30, 20, 12, 50]
