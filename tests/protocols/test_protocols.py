import dataclasses
import shutil

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.base.digests import digest
from enrichbench.datasets.suite import load_suite
from enrichbench.model import GeneSets, Knowledge
from enrichbench.protocols.base import Source
from enrichbench.protocols.choosing import make_cases
from enrichbench.protocols.decoys import Decoys, LengthDecoys
from enrichbench.protocols.labels import GeneLabels, SampleLabels
from enrichbench.protocols.neighbours import Neighbours
from enrichbench.protocols.spike_in import SpikeIn
from enrichbench.protocols.subsample import Subsample
from enrichbench.registry.presets import Preset, Signal
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.workflows.benchmark.conventions import under_preset
from enrichbench_methods.control_pool import ControlPool
from support import CASE, OWN, dataset_of, registry

PINNED = {
    "spike-in": "ee6c249b623a",
    "neighbours": "4fca87c7d396",
    "gene-labels": "85eb0265999d",
    "sample-labels": "0f6150bb6564",
    "decoys": "a6189e466e4f",
}


@pytest.fixture(scope="module")
def suite():
    return load_suite(CASE / "suite.yaml")


def test_planted_counts_are_the_same_under_every_numpy(suite):
    """Published scorecards rest on these draws. If this fails, their cases cannot be made again."""
    dataset, cases = OWN.dataset("counts"), {}
    # Large counts take NumPy's other way of drawing a binomial, which is the one that changed.
    source = Source(dataclasses.replace(dataset, values=dataset.values * 20), 1, blind=True)
    for protocol in (SpikeIn.of(suite), Neighbours.of(suite)):
        own = [protocol.case(source, replicate) for replicate in range(18)]
        cases[protocol.name] = digest(*(x.matrix.values.astype("<i8") for x in own))[:12]
    for protocol in (GeneLabels(), SampleLabels(), Decoys()):
        own = [protocol.case(source, replicate) for replicate in range(5)]
        cases[protocol.name] = digest([[*x.gene_map.ids, *x.labels.tolist()] for x in own])[:12]
    assert cases == PINNED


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


@pytest.mark.parametrize("protocol", [SampleLabels(), SpikeIn(GeneSets.of({"s": ["g0000"]}))])
@pytest.mark.parametrize(("size", "paired"), [(2, False), (2, True), (3, False)])
def test_the_real_grouping_is_never_drawn_as_a_null(protocol, size, paired):
    groups = np.arange(2 * size) < size
    values = np.random.default_rng(0).normal(size=(9, 2 * size))
    source = Source(dataset_of(values, groups, np.arange(2 * size) % size * paired), 1)
    drawn = {tuple(protocol.case(source, i).labels) for i in range(200)}
    assert len(drawn) == source.dataset.design.n_labellings - 2
    assert not drawn & {tuple(groups), tuple(~groups)}


def test_decoys_keep_each_id_at_its_level_of_expression():
    source = Source(OWN.dataset(), 1)
    case, rank = Decoys().case(source, 0), stats.rankdata(source.dataset.values.mean(axis=1)) - 1
    assert case.matrix is source.matrix and (case.labels == source.dataset.design.tested).all()
    rows = case.gene_map.rows_of(source.dataset.genes)
    assert (rank[rows] // 100 == rank // 100).all() and np.mean(rows == np.arange(600)) < 0.03


@pytest.mark.parametrize("given_in", ["suite", "matrix"])
def test_length_decoys_run_where_lengths_are_known_and_match_in_both(tmp_path, given_in):
    folder = shutil.copytree(CASE, tmp_path / "case")
    matrix = pd.read_csv(folder / "plain/expression.tsv", sep="\t", index_col=0)
    lengths = pd.Series(
        np.random.default_rng(0).permutation(600) + 200, matrix.index, name="Length"
    )
    if given_in == "matrix":
        pd.concat([lengths, matrix], axis=1).to_csv(folder / "plain/expression.tsv", sep="\t")
    else:
        lengths.to_csv(folder / "lengths.csv")
        with (folder / "suite.yaml").open("a") as file:
            file.write("gene_lengths: lengths.csv\n")
    known = load_suite(folder / "suite.yaml")
    source = Source(known.datasets[0], 1)
    case = LengthDecoys().for_dataset(source.dataset, known).case(source, 0)
    rows = case.gene_map.rows_of(source.dataset.genes)
    for values in (
        lengths.loc[source.dataset.genes.astype(int)],
        source.dataset.values.mean(axis=1),
    ):
        assert stats.spearmanr(values, np.asarray(values)[rows]).statistic > 0.65
    options = {"methods": "control-random", "replicates": 1, "jobs": 1}
    assert enrichbench.run(folder / "suite.yaml", **options)["fpr_length_decoys"].notna().all()
    assert "fpr_length_decoys" not in enrichbench.run(CASE / "suite.yaml", **options)


@pytest.mark.parametrize("paired", [False, True])
def test_subsamples_are_disjoint_keep_pairs_and_split_one_group(suite, paired):
    groups = np.arange(22) < 11
    values = np.tile(np.arange(22.0), (5, 1))
    source = Source(dataset_of(values, groups, np.arange(22) % 11 * paired), 1)
    protocol = Subsample().for_dataset(source.dataset, suite)
    steps = protocol.context(source, 2)["subsamples"]
    assert set(steps["n"]) == {0, 2, 3, 5} and protocol.case(source, 0).matrix is source.matrix
    for (n, _), draw in steps[1:].groupby(["n", "draw"]):
        cases = {x.part: protocol.case(source, x.replicate) for x in draw.itertuples()}
        taken = {part: case.matrix.values[0].astype(int) for part, case in cases.items()}
        assert len(set(taken["split"])) == 2 * n and len(set(groups[taken["split"]])) == 1
        assert len({*taken["first"], *taken["second"]}) == 4 * n
        assert (taken["decoy"] == taken["second"]).all()
        design = cases["first"].design
        assert (groups[taken["first"]] == design.tested).all() and design.blocked == paired
        assert not paired or len(set(zip(design.blocks, taken["first"] % 11, strict=True))) == n


def test_one_replicate_plants_every_size_and_no_network_changes_a_spike_in(suite):
    bare = dataclasses.replace(suite, knowledge=Knowledge(suite.knowledge.sets))
    linked, alone = (make_cases(x, {"spike-in": 1}, 1, registry()).context for x in (suite, bare))
    assert set(linked["planted"]["size_class"]) == {"small", "medium", "large"}
    pd.testing.assert_frame_equal(linked["touched"], alone["touched"])


@pytest.mark.parametrize("protocol", [SpikeIn, Neighbours])
@pytest.mark.parametrize("kind", ["plain", "paired", "counts"])
def test_a_spike_changes_its_genes_by_its_effect_and_no_others(suite, kind, protocol):
    source, spike = Source(OWN.dataset(kind), 1), protocol.of(suite)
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
    assert varied.tolist() == [3, 3, 3, 2, 1]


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
    (kept,), notices = under_preset([weakened], preset)
    assert "plain" in notices[0] and "plain" not in set(kept.truth.dataset)
    assert len(kept.datasets) == 3 and not any(data.design.blocked for data in kept.datasets)


def test_a_large_suite_gets_fewer_spike_ins_a_dataset_unless_asked(suite):
    def count(datasets, asked=None):
        sized = dataclasses.replace(suite, datasets=suite.datasets[:1] * datasets, replicates=30)
        return SpikeIn.of(suite).replicates(asked, sized)

    assert [count(1), count(15), count(80), count(80, asked=50)] == [30, 20, 12, 50]
