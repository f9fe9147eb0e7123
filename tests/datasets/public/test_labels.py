from collections import Counter

import pandas as pd
import pytest

from enrichbench import EnrichbenchError
from enrichbench.datasets.public import labels, names
from enrichbench.datasets.public.catalogue import (
    PaperDataset,
    PaperFacts,
    accessions,
    read_catalogue,
)
from enrichbench.datasets.public.labels import Unresolved
from enrichbench.datasets.public.recipes import has_recipe, read_recipe
from support import SHARED


def entries(suite):
    return {entry.name: entry for entry in read_catalogue(suite)[1]}


def derive(fields, **facts):
    entry = PaperDataset("GSE1", "", "", "rheumatoid", PaperFacts(**facts))
    return labels.derived(pd.DataFrame(fields), entry)


def test_catalogues_hold_the_published_numbers_of_datasets():
    counts = {x: len(read_recipe(x)[1] if has_recipe(x) else entries(x)) for x in names.SUITES}
    papers = {"geo2kegg": 42, "buzzao2024": 82, "nguyen2019": 75, "nguyen2019-ko": 11, "ho2021": 8}
    pinned = {"causes": 56, "encode": 197, "yeast48": 1, "diseases": 38, "stimuli": 16}
    pinned |= {"knockouts": 34, "ecoli": 32, "regulators": 658, "kinases": 74}
    assert counts.items() >= (papers | pinned).items()
    labelled = [each.facts for each in entries("nguyen2019-ko").values() if each.facts.cases]
    assert len(labelled) == 8
    assert not any(set(accessions(x.cases)) & set(accessions(x.controls)) for x in labelled)


@pytest.mark.shared
def test_catalogues_agree_with_the_papers_tables():
    def table(name):
        path = SHARED / "data" / "truth" / f"{name}.tsv"
        return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False).to_numpy()

    targets = {row[0]: row[1] for row in table("buzzao2024-targets")}
    ours = entries("buzzao2024")
    for name, disease, sizes, *_ in table("buzzao2024-datasets"):
        assert ours[name].target == targets[disease]
        assert sizes.endswith("({}/{})".format(*ours[name].facts.sizes))
    ours = entries("geo2kegg")
    for name, _, _, target, _, design, _, total, package, _ in table("tarca-datasets"):
        facts = ours[name].facts
        assert (ours[name].target, facts.package, facts.total) == (target, package, int(total))
        assert facts.paired == (design == "paired")
    ours, targets = entries("nguyen2019-ko"), read_recipe("nguyen2019")[1].set_index("id")["target"]
    for name, series, _, _, target, _, gene, *_ in table("nguyen2019-datasets"):
        if gene:
            assert (ours[name].accession, ours[name].facts.knockout) == (series, gene)
        else:
            assert targets[name] == target


def test_the_disease_s_name_chooses_among_groups_of_one_size():
    states = ["healthy control", "osteoarthritis", "rheumatoid arthritis"] * 2
    found = derive({"state": states}, sizes=(2, 2))
    assert found["group"].to_dict() == {0: "control", 2: "case", 3: "control", 5: "case"}


def test_a_negated_disease_is_a_control_and_abnormal_is_not():
    found = derive({"state": ["non-diabetic", "abnormal", "abnormal", "N/A"]}, sizes=(2, 1))
    assert list(found["group"]) == ["control", "case", "case"]


@pytest.mark.parametrize(
    ("fields", "sizes", "message"),
    [
        ({"state": ["normal", "ill", "ill"]}, (1, 2), "the metadata gives 2 and 1"),
        ({"state": ["normal", "ill"]}, None, "no published group sizes"),
        ({"treatment": ["control", "drug"]}, (1, 1), "no such two groups"),
        ({"a": ["normal", "ill"], "b": ["ill", "normal"]}, (1, 1), "2 different ways"),
    ],
)
def test_doubtful_labels_are_not_guessed(fields, sizes, message):
    with pytest.raises(Unresolved, match=message):
        derive(fields, sizes=sizes)


def test_a_selection_keeps_whole_pairs_by_what_the_tumour_s_sample_says():
    people = [("Malay", 2)] * 14 + [("Malay", 3)] * 12 + [("Malay", 1), ("Chinese", 2)] * 3
    rows = [
        row
        for n, (race, grade) in enumerate(people)
        for row in ((f"Normal {n}", race, ""), (f"Cancer {n}", race, f"grade {grade}"))
    ]
    metadata = pd.DataFrame(rows, columns=["title", "race", "grade"])
    found = labels.derived(metadata, entries("ho2021")["GSE15852"])
    assert list(found.index) == list(range(52))
    assert Counter(found["block"]) == {str(n): 2 for n in range(26)}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["GSE1\tGSM1\ttumour"], "line 2: the group must be case"),
        (["GSE1\tGSM1\tcase", "GSE1\tGSM1\tcontrol"], "more than once: GSM1"),
        (["GSE1\tGSM1\t"], "no sample has a group"),
    ],
)
def test_a_faulty_label_file_is_refused(tmp_path, rows, message):
    (tmp_path / "labels.tsv").write_text("\n".join(["dataset\tsample\tgroup", *rows]))
    with pytest.raises(EnrichbenchError, match=message):
        labels.read_labels(tmp_path / "labels.tsv")
