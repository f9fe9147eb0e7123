from itertools import zip_longest

import numpy as np
import pandas as pd
import pytest

import enrichbench
from enrichbench.base.errors import EnrichbenchError


def tabbed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def test_every_format_gives_the_same_sets(study):
    rows = [[name, "", *genes] for name, genes in study.sets.items()]
    long = pd.DataFrame([(g, row[0]) for row in rows for g in row[2:]], columns=["Gene", "Term"])
    for name, genes in study.sets.items():
        study.write(f"grp/{name}.grp", "# a set\n" + "\n".join(genes))
    for sets in (
        study.write("a.gmt", tabbed(rows)),
        study.write("enrichr.txt", tabbed([*row, ""] for row in rows)),
        study.write("a.gmx", tabbed(zip_longest(*rows, fillvalue=""))),
        study.write("long.csv", long.to_csv()),
        study.folder / "grp",
        long,
    ):
        assert study.load(sets=sets).knowledge.sets.as_dict() == study.sets


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.gmt", "a\t\tG01\nb\t\tG01\na\t\tG02\n", "a is on lines 1 and 3"),
        ("a.gmt", "a x G01 G02\n", "line 1 has no tabs"),
        ("a.gmt", "a\tx\nb\ty\n", "all 2 sets are empty"),
        ("a.csv", "a,G01\na,G02\n", "--set-columns"),
    ],
)
def test_faulty_sets_are_refused(study, name, text, cause):
    with pytest.raises(EnrichbenchError, match=f"{name}: .*{cause}"):
        study.load(sets=study.write(name, text))


def test_size_counts_distinct_measured_genes(study):
    read = study.load(sets=study.sets | {"small": [*study.genes[:4], "G00", "X", "Y"]})
    assert list(read.knowledge.sets.names) == ["first", "second"] and "small" in read.notices[0]


@pytest.mark.parametrize("spelling", ["{}.0", "ENSG{:011d}.4"])
@pytest.mark.parametrize("layout", ["plain", "gene_info"])
def test_ids_are_mapped_with_a_table_and_refused_without(study, spelling, layout):
    data = study.counts.set_axis([spelling.format(100 + i) for i in range(40)])
    # Gene 37 is also G00, 38 has two symbols, and 39 is not in the table.
    ids = [*enumerate(study.genes[:37], 100), (137, "G00"), (138, "A"), (138, "B")]
    if layout == "plain":
        rows = [[str(n), symbol, f"ENSG{n:011d}"] for n, symbol in ids]
    else:
        rows = [["9606", str(n), s, "-", "-", f"Ensembl:ENSG{n:011d}", *'"' * 9] for n, s in ids]
    with pytest.raises(EnrichbenchError, match=r"two kinds of gene id.*--gene-table"):
        study.load(data)
    network = study.write("links.txt", "100 101\n101 137\n102 139\n")
    read = study.load(data, gene_table=study.write("ids.tsv", tabbed(rows)), network=network)
    expected = study.counts[:37].copy()
    expected.loc["G00"] += study.counts.loc["G37"]
    study.assert_holds(read, expected)
    mapped = read.knowledge.networks["network"]
    assert mapped.genes[mapped.links].tolist() == [["G00", "G01"]]


def test_links_below_the_score_are_left_out(study):
    text = "protein1 protein2 textmining combined_score\nG00 G01 900 399\nG02 G01 0 400\n"
    network = study.load(network=study.write("a.txt", text), min_score=400).knowledge.networks
    assert list(network["network"].genes) == ["G01", "G02"]
    with pytest.raises(EnrichbenchError, match="no column of scores"):
        study.load(network=study.write("b.txt", "G00 G01\n"), min_score=400)


def _ranking(genes):
    return pd.Series(np.random.default_rng(1).normal(size=len(genes)), genes)


def test_symbols_in_lower_case_are_matched_once_the_species_is_named():
    human = enrichbench.analyze("example", "hallmark").genes["symbol"].drop_duplicates()
    upper = list(human[human.str.isupper()])
    lower = [gene.lower() for gene in upper]
    for sets in ("hallmark", {"a": upper[:30], "b": upper[30:90]}):
        with pytest.raises(EnrichbenchError, match="--organism"):
            enrichbench.analyze(_ranking(lower), sets)
        found = enrichbench.analyze(_ranking(lower), sets, organism="human")
        expected = enrichbench.analyze(_ranking(upper), sets)
        assert found["size"].sum() > 0.99 * expected["size"].sum()


def test_sets_may_be_a_series_of_genes_or_of_lists():
    table = pd.DataFrame({"term": list("aabb"), "gene": ["TP53", "MDM2", "MYC", "MAX"]})
    for series in (table.set_index("term")["gene"], table.groupby("term")["gene"].apply(list)):
        assert enrichbench.read_sets(series).as_dict() == {
            "a": ["MDM2", "TP53"],
            "b": ["MAX", "MYC"],
        }


def test_two_lists_under_one_name_are_joined_with_a_notice(caplog):
    lists = ["CD34,PECAM1", "CDH5,VWF", "CD3D,CD3E", "CD19,MS4A1"]
    table = pd.DataFrame({"set": ["vessel", "vessel", "T", "B"], "genes": lists})
    assert len(enrichbench.read_sets(table).as_dict()["vessel"]) == 4
    assert "several lists of genes were joined: vessel" in caplog.text
