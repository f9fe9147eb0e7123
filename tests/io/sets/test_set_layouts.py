"""Each layout of sets gives the same sets."""

import json

import pytest

GENES = [f"G{i:02d}" for i in range(40)]
SETS = {"first": GENES[:10], "second": GENES[5:25]}
PAIRS = [(name, gene) for name, genes in SETS.items() for gene in genes]
BY_GENE = {gene: ",".join(name for name in SETS if gene in SETS[name]) for gene in GENES}


def rows(header, form, pairs=PAIRS):
    return header + "\n" + "".join(form.format(a, b) + "\n" for a, b in pairs)


LAYOUTS = {
    "sets.json": json.dumps(SETS),
    "msigdb.json": json.dumps({name: {"geneSymbols": genes} for name, genes in SETS.items()}),
    "columns.csv": rows(
        "first,second", "{},{}", zip(GENES[:10] + [""] * 10, GENES[5:25], strict=True)
    ),
    "genes-in-a-cell.tsv": rows(
        "pathway\tgenes", "{}\t{}", [(k, ", ".join(x)) for k, x in SETS.items()]
    ),
    "terms-in-a-cell.tsv": rows("gene_id\tGO", "{}\t{}", BY_GENE.items()),
    "emapper.annotations": rows(
        "## run\n#query\tDescription\tGOs", "{0}\tof {0}\t{1}", BY_GENE.items()
    ),
    "database-first.tsv": rows("source\tterm\tgene", "KEGG\t{}\t{}"),
    "unannotated.csv": rows("Gene name,GO term accession", "{1},{0}") + "G30,\nG31,NA\n",
    "two-ids.csv": rows("ensembl_gene,gene_symbol,gs_name", "ENSG0{1},{1},{0}"),
    "negated.tsv": rows("GeneID\tGO_ID\tQualifier", "{1}\t{0}\tenables")
    + "G39\tfirst\tNOT enables\n",
    "goa.gaf": rows("!gaf-version: 2.2\n!by: us", "DB\tQ1\t{1}\tenables\t{0}" + "\t-" * 12),
    "undescribed.gmt": "".join("\t".join([name, *genes]) + "\n" for name, genes in SETS.items()),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout(study, name):
    read = study.load(sets=study.write(name, LAYOUTS[name]))
    assert {key: sorted(genes) for key, genes in read.sets.items()} == SETS


def test_names_with_commas_or_a_hash_stay_whole_and_weights_are_kept(study):
    name = "Valine, leucine and isoleucine degradation"
    text = rows("set\tgene\tweight", "{}\t{}\t0.5", [(name, gene) for gene in GENES[:9]])
    read = study.load(sets=study.write("a.tsv", text))
    assert list(read.sets) == [name] and set(read.knowledge.sets.weights) == {0.5}
    text = "# a comment\n" + "\t".join(["#1", "", *GENES[:9]])
    assert list(study.load(sets=study.write("a.gmt", text)).sets) == ["#1"]
