"""Sets and data whose ids differ: by spelling, by age, or by species."""

import pandas as pd
import pytest

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.matching import Matcher
from enrichbench.io.gene_ids.species import Naming
from enrichbench.io.gene_ids.table_reader import read_gene_table
from enrichbench.io.import_log import ImportLog
from enrichbench.model import GeneSets
from enrichbench.model.arrays import as_ids

GENES = [f"G{i:03d}" for i in range(200)]
HUMAN = ["STAT1", "STAT2", "IRF1", "ISG15", "MX1", "CDK1", "CDK2", "PLK1", "TOP2A", "PCNA"]


def matched(sets, measured, **options):
    log = ImportLog()
    matcher = Matcher(as_ids(measured), "data", **options)
    return matcher.matched_sets(GeneSets.of(sets), "sets", log).as_dict(), " ".join(log.notices)


@pytest.mark.parametrize("side", ["data", "sets"])
@pytest.mark.parametrize(
    "form", ["MSTRG.7|{}", "{}|7157", "{} (7157)", "hsa:{}", "gene-{}", "hg19_{}", "{}.3"]
)
def test_a_few_compound_or_versioned_ids_are_matched(form, side):
    odd = [form.format(gene) for gene in GENES[:4]] + GENES[4:]
    measured, members = (odd, GENES) if side == "data" else (GENES, odd)
    sets, said = matched({"few": members[:6], "rest": members[6:]}, measured)
    assert set(sets["few"]) == set(measured[:6]) and "4 ids matched" in said


@pytest.mark.parametrize(
    ("member", "other_gene"),
    [("HOXA10", "HOXA10-AS"), ("C4B", "C4B_2"), ("Su(H)", "H"), ("dl", "Dl"), ("Y1.1", "Y1.2")],
)
def test_another_gene_with_a_like_name_is_not_matched(member, other_gene):
    sets, said = matched({"set": [member, *GENES]}, [other_gene, *GENES])
    assert other_gene not in sets["set"] and not said


def test_versions_of_another_release_are_matched_but_not_the_genes_of_a_worms_clone():
    measured = [f"{gene}.{2 + (i < 4)}" for i, gene in enumerate(GENES)]
    sets, _ = matched({"set": [f"{gene}.2" for gene in GENES]}, measured)
    assert sets["set"] == measured
    worm = [f"{clone}.{n}" for clone in GENES[1:] for n in (1, 2, 3)]
    sets, _ = matched({"set": ["G000.1", *worm[:9]]}, ["G000.2", *worm])
    assert "G000.2" not in sets["set"]


def test_a_set_whose_members_each_fit_several_ids_is_named():
    measured = [f"MSTRG.{n}|{gene}" for gene in GENES[:4] for n in (1, 2)] + GENES[4:]
    sets, said = matched({"split": GENES[:8], "whole": GENES[8:]}, measured)
    assert set(sets["split"]) & set(measured) == set(GENES[4:8])
    assert "fit several ids" in said and said.endswith(": split")


def test_only_a_set_that_loses_much_gets_its_old_symbols_and_other_ids():
    histones = {"HIST1H1C": "H1-2", "HIST1H1E": "H1-4", "3009": "H1-5"}
    given = {"old": [*histones, "PCNA"], "mostly new": [*HUMAN, "HIST1H1C", "no gene"]}
    sets, said = matched(given, [*HUMAN, *histones.values()])
    assert sets["old"] == [*histones.values(), "PCNA"]
    assert "H1-2" not in sets["mostly new"]
    assert "3009 is H1-5): old" in said and "known human symbols: no gene" in said


def test_mouse_sets_keep_the_genes_that_humans_lack():
    symbols = ["Actb", "Glycam1", "H2-K1", "Ifit1", "Stat1"]
    sets, _ = matched({"set": ["11461", "14663", "14972", "15957", "20846"]}, symbols)
    assert sets["set"] == symbols


@pytest.mark.parametrize("kind", ["symbol", "entrez"])
@pytest.mark.parametrize("own", [str.title, "ENSRNOG{}".format, "{}".format])
def test_a_table_of_orthologues_leads_to_the_sets_ids(kind, own):
    # The last spelling is the pig's, of which only some symbols differ from the human ones.
    ours = [own(gene) for gene in HUMAN[:8]] + ["LOC1", "LOC2"]
    table = pd.DataFrame({"ours": ours, "Human gene name": HUMAN, "confidence": [1, 0] * 5})
    wanted = Naming("human", "symbol").translate(HUMAN, Naming("human", kind))
    matcher = Matcher(as_ids(["1", *wanted]), "sets", read_gene_table(table))
    assert matcher.matched(as_ids(ours), "data", ImportLog()).tolist() == wanted.tolist()


def test_a_table_of_another_species_is_refused_though_a_symbol_is_shared():
    table = read_gene_table(pd.DataFrame({"symbol": ["C3", *HUMAN], "id": range(1, 12)}))
    matcher = Matcher(as_ids(map(str, range(1, 12))), "sets", table)
    with pytest.raises(EnrichbenchError, match="letter case from those of the gene table"):
        matcher.matched(as_ids(["C3", *map(str.title, HUMAN)]), "data", ImportLog())
