"""Columns are chosen by their values, and ids that nearly match are matched."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from enrichbench.base.errors import EnrichbenchError

Z = np.linspace(-4, 5, 40)
RESULTS = {"logFC": Z / 2, "t": Z, "pvalue": np.linspace(0.001, 1, 40)}
ANNOTATIONS = [
    [f"ENSXYZG{n:011d}" for n in range(40)],
    [f"{n}_at" for n in range(40)],
    ["protein_coding", "lncRNA"] * 20,
    [f"the protein number {n}" for n in range(40)],
]
HEADINGS = ["gene", "gene_id", "ID", "name", "symbol", "probe", "notes", "my column"]


@st.composite
def rearranged(draw, genes, values):
    """A table with its ids under any name and in any place, among annotation and row numbers."""
    extras = draw(st.lists(st.sampled_from(ANNOTATIONS), max_size=3))
    texts = dict(zip(draw(st.permutations(HEADINGS)), [genes, *extras], strict=False))
    table = pd.DataFrame(texts | values)
    table = table[draw(st.permutations(list(table)))].iloc[draw(st.permutations(range(40)))]
    table.index = table.index * draw(st.sampled_from([1, 7]))
    return table.to_csv(sep=draw(st.sampled_from("\t,;")), index=draw(st.booleans()))


ANY_TABLE = settings(
    max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


@ANY_TABLE
@given(st.data())
def test_any_arrangement_of_a_matrix_reads_alike(study, data):
    text = data.draw(rearranged(study.genes, study.counts.to_dict("list")))
    study.assert_holds(study.load(study.write("a.txt", text)), study.counts)


@ANY_TABLE
@given(st.data())
def test_any_arrangement_of_results_reads_alike(study, data):
    text = data.draw(rearranged(study.genes, RESULTS))
    read = study.load(study.write("a.txt", text), samples=None).dataset
    assert list(read.genes) == study.genes and read.t == pytest.approx(Z)


@ANY_TABLE
@given(st.data())
def test_any_arrangement_of_a_network_reads_alike(study, data):
    ends = {"to": [*study.genes[1:], study.genes[0]], "score": Z + 9}
    path = study.write("links.txt", data.draw(rearranged(study.genes, ends)))
    network = study.load(network=path).knowledge.network
    assert list(network.genes) == study.genes and len(network.links) == 40


@ANY_TABLE
@given(st.data())
def test_any_arrangement_of_a_table_of_sets_reads_alike_or_is_refused(study, data):
    text = data.draw(rearranged(study.genes, {"term": ["a"] * 15 + ["b"] * 25}))
    with suppress(EnrichbenchError):
        sets = study.load(sets=study.write("sets.txt", text)).sets
        assert {x: sorted(sets[x]) for x in sets} == {"a": study.genes[:15], "b": study.genes[15:]}


def test_row_numbers_never_pass_for_entrez_ids(study):
    ids = [str(n) for n in range(100, 60, -1)]
    table = pd.DataFrame({"gene": ids, **RESULTS}, index=range(50, 130, 2))
    for data in table, study.write("a.csv", table.to_csv()):
        read = study.load(data, {"set": range(50, 130)}, samples=None).dataset
        assert dict(zip(read.genes, read.t, strict=True))["100"] == -4
    with pytest.raises(EnrichbenchError, match="row numbers, and no column of gene ids"):
        study.load(study.write("b.csv", pd.DataFrame(RESULTS).to_csv()), samples=None)


def test_two_columns_of_different_genes_need_the_user(study):
    table = pd.DataFrame({"bait": study.genes, "prey": study.genes[::-1], **RESULTS})
    with pytest.raises(EnrichbenchError, match=r"bait, prey hold different genes.*--id-column"):
        study.load(table, samples=None, sets={"all": study.genes})
    assert study.load(table, samples=None, id_column="prey").dataset.t == pytest.approx(Z[::-1])
    with pytest.raises(EnrichbenchError, match="Did you mean 'prey'"):
        study.load(table, samples=None, id_column="pray")


@pytest.mark.parametrize(
    "form",
    ["{gene}|{n}", "{n}|{gene}", "sp|{gene}|X{n}_HUMAN", "{gene};OTHER{n}", "ENSG{n:011d}_{gene}"],
)
def test_joined_ids(study, form):
    joined = study.counts.set_axis([form.format(gene=x, n=n) for n, x in enumerate(study.genes)])
    study.assert_holds(study.load(study.write("a.csv", joined.to_csv())), study.counts)


@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [("HLA.{}", "HLA-{}", "punctuation"), ("{}orf", "{}ORF", "letter case"), ("{}", "{}", "")],
)
def test_near_misses_are_matched_and_named(study, ours, theirs, said):
    def spelt(form):
        return [form.format(gene) if n < 8 else gene for n, gene in enumerate(study.genes)]

    read = study.load(study.counts.set_axis(spelt(ours)), {"set": spelt(theirs)[:20]})
    assert sorted(read.sets["set"]) == sorted(spelt(ours)[:20]) and said in " ".join(read.notices)


def test_a_number_after_a_dot_is_a_version(study):
    versioned = study.counts.rename(lambda gene: f"{gene}.2")
    assert study.load(versioned).sets["first"][0] == "G00.2"


def test_a_transposed_matrix_and_one_beside_its_statistics(study):
    beside = study.counts.assign(**RESULTS)
    for data in (
        study.counts.T,
        study.write("a.csv", study.counts.T.to_csv()),
        study.write("b.csv", beside.to_csv()),
    ):
        study.assert_holds(study.load(data), study.counts)


@pytest.mark.parametrize("form", ["LFQ intensity {}", "D:\\runs\\{}.raw", "{}_S{n}_L001"])
def test_samples_within_a_pipeline_s_names(study, form):
    names = [form.format(name, n=n) for n, name in enumerate(study.counts)]
    study.assert_holds(study.load(study.counts.set_axis(names, axis=1)), study.counts)


def test_a_sheet_with_a_row_for_each_lane(study):
    lanes = pd.concat([study.sheet.assign(lane=lane) for lane in (1, 2)], ignore_index=True)
    study.assert_holds(study.load(samples=lanes), study.counts)
    lanes.loc[0, "group"] = "treated"
    with pytest.raises(EnrichbenchError, match="repeated sample names"):
        study.load(samples=lanes)


@pytest.mark.parametrize(("forward", "reverse"), [(1, 0), (0, 1), (0.5, 0.5)])
def test_star_s_counts_are_those_of_the_libraries_strand(study, forward, reverse):
    for name, counts in study.counts.items():
        table = pd.concat(
            [counts + (forward != reverse), counts * forward, counts * reverse], axis=1
        )
        text = "N_unmapped\t9\t9\t9\n" + table.astype(int).to_csv(sep="\t", header=False)
        study.write(f"star/{name}ReadsPerGene.out.tab", text)
    study.assert_holds(study.load(study.folder / "star"), study.counts)


@pytest.mark.parametrize(
    ("name", "content", "data", "cause"),
    [
        ("ctl_0/quant.sf", "Name", "", "sum them to genes"),
        ("tenx/matrix.mtx.gz", "", "tenx", "single cells"),
        ("a.tsv", "\n<!DOCTYPE html><html>\n<body>a\tb", "a.tsv", "saved web page"),
        ("a.tsv", b"\x89PNG\0\0", "a.tsv", "not a text file"),
    ],
)
def test_what_is_no_matrix_is_named(study, name, content, data, cause):
    study.write(name, content)
    with pytest.raises(EnrichbenchError, match=cause):
        study.load(study.folder / data)


@pytest.mark.parametrize(
    ("label", "encoding"), [("Δp53", "utf-8"), ("IL-1β", "utf-16"), ("10µM", "cp1252")]
)
def test_a_short_sheet_keeps_its_letters(study, label, encoding):
    sheet = study.write("s.csv", study.sheet.replace("treated", label).to_csv().encode(encoding))
    assert study.load(samples=sheet).title == f"{label} vs control"


def test_flat_rows_go_and_equal_rows_are_in_no_order_of_id(study):
    logs = study.logs.copy()
    logs.iloc[:20], logs.iloc[30:] = logs.iloc[0], -1.0
    genes = list(study.load(logs).dataset.genes)
    assert sorted(genes) == study.genes[:30] and genes[:20] != study.genes[:20]


def test_row_numbers_with_gaps_are_no_ids_unless_the_user_says_so(study):
    numbers = np.sort(np.random.default_rng(1).choice(np.arange(1, 9000), 40, replace=False))
    sets = {"set": [str(n) for n in numbers[:12]]}
    for table, sheet in ((pd.DataFrame(RESULTS), None), (study.counts, study.sheet)):
        numbered = table.set_axis(numbers)
        for data in numbered, study.write("a.csv", numbered.to_csv()):
            with pytest.raises(EnrichbenchError, match=r"row numbers.*--id-column 1 .*columns are"):
                study.load(data, sets, samples=sheet)
            assert len(study.load(data, sets, samples=sheet, id_column="1").sets["set"]) == 12


def test_real_entrez_ids_need_no_heading(study):
    ids = [1, 2, 9, 10, 12, 13, 14, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 7157]
    read = study.load(study.counts[:20].set_axis(ids), {"set": ids[:6]})
    assert len(read.sets["set"]) == 6


def test_where_no_column_fits_the_sets_the_message_offers_the_others(study):
    table = study.counts.set_axis([f"{n}_at" for n in range(40)]).assign(label=ANNOTATIONS[0])
    with pytest.raises(EnrichbenchError, match=r"--id-column label\. Its columns are"):
        study.load(table)
