"""Translation by the one table, beside a slow and obvious version of it."""

import random

import pandas as pd
import pytest

from enrichbench.io.gene_ids.species import Naming, carried_table, naming_of, symbols_of
from enrichbench.io.gene_ids.table_reader import read_gene_table
from enrichbench.model.arrays import as_ids

# None of these has a human orthologue of its own.
MOUSE_ONLY = {
    "symbol": ["H2-K1", "Ifit1", "Glycam1"],
    "entrez": ["14972", "15957", "14663"],
    "ensembl": ["ENSMUSG00000061232", "ENSMUSG00000034459", "ENSMUSG00000022491"],
}


@pytest.mark.parametrize("seed", range(20))
def test_a_users_table_translates_as_a_loop_over_its_rows_would(seed):
    rng = random.Random(seed)

    def cell(prefix):
        return [f"{prefix}{rng.randrange(15)}" for _ in range(rng.choice([0, 1, 1, 1, 2]))]

    rows = [(cell("A"), cell("B"), cell("A")) for _ in range(20)]
    frame = pd.DataFrame([map("|".join, row) for row in rows], columns=["a", "b", "aliases"])
    genes = [f"A{i}" for i in range(16)]
    found = read_gene_table(frame).translate(genes, "column 1", "column 2")
    for gene, translated, ambiguous in zip(genes, *found, strict=True):
        own = [row for row in rows if gene in row[0]] or [row for row in rows if gene in row[2]]
        meanings = {target for row in own for target in row[1]}
        assert ambiguous == (len(meanings) > 1)
        assert translated == (meanings.pop() if len(meanings) == 1 else "")


@pytest.mark.parametrize("start", MOUSE_ONLY)
@pytest.mark.parametrize("end", MOUSE_ONLY)
def test_within_a_species_a_gene_needs_no_orthologue(start, end):
    genes, naming = as_ids(MOUSE_ONLY[start]), Naming("mouse", start)
    assert naming_of(genes) == naming
    assert naming.translate(genes, Naming("mouse", end)).tolist() == MOUSE_ONLY[end]
    assert symbols_of(genes).tolist() == MOUSE_ONLY["symbol"]
    assert naming.to_human(genes).tolist() == [""] * 3


def test_between_species_genes_go_through_their_orthologues():
    human, mouse = Naming("human", "symbol"), Naming("mouse", "symbol")
    assert human.translate(["TP53", "HLA-A", "nothing"], mouse).tolist() == ["Trp53", "", ""]
    assert mouse.translate(["Trp53"], Naming("human", "entrez")).tolist() == ["7157"]


def test_a_gene_gets_the_name_that_the_other_file_has_for_it():
    def symbol(present):
        return carried_table("human").translate(["3006"], "entrez", "symbol", present).ids[0]

    assert symbol([]) == symbol(["HIST1H1C", "H1-2"]) == "H1-2"
    assert symbol(["TP53", "HIST1H1C"]) == "HIST1H1C"


def test_ids_that_a_spreadsheet_grouped_in_thousands_are_whole():
    table = read_gene_table(pd.DataFrame({"symbol": ["ACTB", "CDK2"], "id": ["60", "1,017"]}))
    assert table.as_dict("column 2", "column 1") == {"60": "ACTB", "1017": "CDK2"}
