"""Blinded cases, their batches, and methods that are given only a table or a list."""

import dataclasses

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.datasets.suite import load_suite
from enrichbench.model import GivenStatistics
from enrichbench.protocols.base import CaseId, Source
from enrichbench.protocols.batches import batches, timed_case
from enrichbench.protocols.decoys import Decoys
from enrichbench.protocols.labels import GeneLabels, Observed, SampleLabels
from support import CASE, OWN, dataset_of

OBSERVED = Observed()


@pytest.mark.parametrize("protocol", [OBSERVED, GeneLabels(), Decoys()])
def test_a_blinded_case_has_the_same_content_in_another_order(protocol):
    dataset = OWN.dataset("paired")
    plain, blind = (protocol.case(Source(dataset, 1, blind), 0) for blind in (False, True))
    rows = blind.gene_map.rows_of(plain.gene_map.ids)
    assert np.mean(rows == np.arange(len(rows))) < 0.02 and (blind.labels != plain.labels).any()

    def samples(case, values):
        return sorted(zip(case.design.blocks, case.labels, map(tuple, values.T), strict=True))

    assert samples(blind, blind.matrix.values[rows]) == samples(plain, plain.matrix.values)


def test_the_cases_of_a_dataset_still_share_their_matrix_and_gene_map():
    source = Source(OWN.dataset(), 1, blind=True)
    real, *nulls = (x.case(source, 0) for x in (OBSERVED, SampleLabels(), GeneLabels()))
    assert all(case.data is real.data for case in nulls) and nulls[0].gene_map is real.gene_map


def test_blinded_statistics_show_neither_their_name_nor_their_real_ids():
    ids = np.array([f"g{i}" for i in range(50)], dtype=object)
    given = GivenStatistics("TP53_knockout", ids, t=np.arange(50.0), level=np.arange(50.0))
    case = OBSERVED.case(Source(given, 1, blind=True), 0)
    assert not case.data.id and not set(case.data.genes) & set(ids)
    assert list(case.gene_map.ids) == [f"g{t:.0f}" for t in case.data.t] != list(ids)
    assert (case.data.level == case.data.t).all()


def test_the_real_case_has_no_telling_place_among_the_batches():
    nulls = [CaseId(x, i) for x in (GeneLabels(), SampleLabels(), Decoys()) for i in range(3)]
    cases, dataset, places = [real := CaseId(OBSERVED, 0), *nulls], OWN.dataset(), []
    for seed in range(300):
        groups = batches(source := Source(dataset, seed, blind=True), cases)
        assert sorted(id(x) for group in groups for x in group) == sorted(map(id, cases))
        assert [timed_case(source, cases)] in groups
        (own,) = (group for group in groups if real in group)
        (kind,) = {case.protocol.hypothesis for case in own if case != real} or {"alone"}
        places.append((kind, groups.index(own), own.index(real) == 0))
    shares = pd.DataFrame(places, columns=["kind", "batch", "first"])
    assert shares["kind"].value_counts(normalize=True).to_dict() == pytest.approx(
        {"alone": 0.1, "competitive": 0.45, "self-contained": 0.45}, abs=0.07
    )
    assert (shares["batch"] == 0).mean() == pytest.approx(1 / 3, abs=0.08)
    assert shares["first"].mean() < 0.4


def test_a_small_study_has_each_false_split_once():
    suite = dataclasses.replace(load_suite(CASE / "suite.yaml"), blind=True)
    dataset = dataset_of(np.zeros((5, 6)), np.arange(6) < 3)
    protocol, source = SampleLabels().for_dataset(dataset, suite), Source(dataset, 1, blind=True)
    assert [protocol.n_cases(4), protocol.n_cases(30)] == [4, 9]
    cases = [OBSERVED.case(source, 0), *(protocol.case(source, i) for i in range(9))]
    assert len({tuple(case.labels == case.labels[0]) for case in cases}) == 10


def test_a_suite_has_about_300_cases_of_a_null_whichever_datasets_are_run(tmp_path, in_process):
    spec = f"datasets: {CASE / 'datasets.tsv'}\nsets: {CASE / 'sets.gmt'}\n"
    (tmp_path / "suite.yaml").write_text(spec)
    count = len(load_suite(tmp_path / "suite.yaml").everything)
    options = {"methods": "control-size", "protocols": "gene-labels", "datasets": "plain"}
    assert 300 <= enrichbench.run(tmp_path / "suite.yaml", **options)["cases"].item() * count < 310


def test_a_method_can_be_given_only_the_table_or_the_list(tmp_path, in_process):
    methods = "fisher,fisher[input=list],ulm,ulm[input=table],ulm[input=list],camera[input=table]"
    options = {"protocols": "observed,sample-labels", "replicates": 2, "report": False}
    board = enrichbench.run(CASE / "suite.yaml", methods=methods, out=tmp_path, **options)
    board = board.set_index("method")
    assert board.loc[["fisher[input=list]", "ulm[input=table]"], "same_as"].tolist() == [
        "fisher",
        "ulm",
    ]
    assert (board.loc[["ulm[input=list]", "camera[input=table]"], "coverage"] == 0).all()
