"""Tables of sets: what is guessed from their values, what is said, and what the user can choose."""

import re
import shlex

import pandas as pd
import pytest

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.import_log import ImportLog
from enrichbench.io.roles import parse_roles
from enrichbench.io.sets import OpenedSets

GENES = [f"G{i:02d}" for i in range(40)]
SETS = {"first": GENES[:10], "second": GENES[5:25]}
NAMES, MEMBERS = map(list, zip(*((x, gene) for x in SETS for gene in SETS[x]), strict=True))
UP = [i % 3 > 0 for i in range(30)]


def read(given, columns=None):
    log = ImportLog()
    sets = OpenedSets(given, log, columns).read(KnownGenes(lambda: GENES))
    return sets, " ".join(log.notices)


def saved(folder, table, **options):
    table.to_csv(folder / "sets.csv", **{"index": False} | options)
    return folder / "sets.csv"


def signs(up, down):
    return [up if is_up else down for is_up in UP]


TABLES = {
    "headings in another language": {"Gruppe": NAMES, "Gen": MEMBERS},
    "genes first, beside their ranks": {"a": MEMBERS, "rank": range(30), "b": NAMES},
    "a species in every row": {"species": "ours", "list": NAMES, "x": MEMBERS},
    "a database called source": {"source": "KEGG", "list": NAMES, "gene": MEMBERS},
    "a row for each set": {"name": list(SETS), "genes": [", ".join(x) for x in SETS.values()]},
    "Python's lists": {"term": list(SETS), "n": [10, 20], "hits": list(SETS.values())},
    "a grid": {"gene": GENES} | {name: [gene in SETS[name] for gene in GENES] for name in SETS},
    "a column for each": {name: pd.Series(genes) for name, genes in SETS.items()},
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("form", ["frame", "shuffled frame", "file", "file with row numbers"])
def test_the_values_show_the_roles(tmp_path, name, form):
    given = pd.DataFrame(TABLES[name])
    if form == "shuffled frame":
        given = given.sample(frac=1, random_state=1)
    elif form != "frame":
        given = saved(tmp_path, given, index=form != "file")
    assert read(given)[0].as_dict() == SETS


@pytest.mark.parametrize("order", [["set", "gene"], ["gene", "set"]])
def test_a_table_without_a_header_keeps_its_first_row(tmp_path, order):
    table = pd.DataFrame({"set": NAMES, "gene": MEMBERS})[order]
    assert read(saved(tmp_path, table, header=False))[0].as_dict() == SETS


def test_no_row_of_a_frame_is_a_comment_and_errors_name_its_rows():
    table = pd.DataFrame({"set": ["# 1 cluster"] * 10, "gene": GENES[:10]}, index=[*"abcdefghij"])
    assert read(table)[0].as_dict() == {"# 1 cluster": GENES[:10]}
    with pytest.raises(EnrichbenchError, match="sets: row c: the weight 'much' in column weight"):
        read(table.assign(weight=[1, 2, "much", *range(7)]))


@pytest.mark.parametrize(
    "columns",
    [
        {"direction": signs("up", "down")},
        {"Regulation": signs("+", "-")},
        {"any heading": signs("Activation", "Repression")},
        {"mor": signs(1, -1)},
        {"is_stimulation": UP, "is_inhibition": signs(False, True)},
        {
            **{"is_stimulation": 1, "is_inhibition": signs(0, 1)},
            **{"consensus_stimulation": 0, "consensus_inhibition": 1},
        },
        {"gene": [gene + sign for gene, sign in zip(MEMBERS, signs("+", "-"), strict=True)]},
        {"gene": [gene + sign for gene, sign in zip(MEMBERS, signs("", "-"), strict=True)]},
    ],
    ids=lambda columns: " ".join(columns),
)
def test_signs_are_read_and_that_is_said(columns):
    sets, said = read(pd.DataFrame({"set": NAMES, "gene": MEMBERS} | columns))
    assert sets.as_dict() == SETS and sets.weights.tolist() == signs(1, -1) and "sign" in said


def test_omnipaths_symbols_are_used_and_not_its_accessions():
    table = {"source": "P1", "target": [f"Q{x}" for x in MEMBERS]}
    table |= {"source_genesymbol": NAMES, "target_genesymbol": MEMBERS}
    assert read(pd.DataFrame(table))[0].as_dict() == SETS


def test_a_member_with_no_sign_or_both_is_named():
    rows = [("G00", "Unknown"), ("G01", "Activation"), ("G01", "Repression")]
    rows += [("G02", "Repression"), ("G02", "Unknown")]
    sets, said = read(pd.DataFrame(rows, columns=["target", "mode"]).assign(tf="MYC"))
    assert sets.weights.tolist() == [1, 1, -1] and "G00 in MYC, G01 in MYC" in said


def test_a_stray_word_among_signs_is_a_fault_and_not_the_end_of_the_signs():
    table = pd.DataFrame({"set": NAMES, "gene": MEMBERS, "direction": ["upp"] + ["down"] * 29})
    with pytest.raises(EnrichbenchError, match=r"row 0: the sign 'upp' .* --set-columns sign=none"):
        read(table)


def test_a_row_that_groups_the_columns_is_not_the_header(tmp_path):
    table = pd.DataFrame(
        {("About", "set"): NAMES, ("About", "gene"): MEMBERS, ("Size", "weight"): 2}
    )
    sets, said = read(saved(tmp_path, table))
    assert sets.as_dict() == SETS and set(sets.weights) == {2} and "header in line 2" in said


def test_unused_columns_rows_and_weights_are_named():
    table = pd.DataFrame({"set": NAMES, "gene": MEMBERS, "strand": signs("+", "-"), "score": 0.5})
    sets, said = read(pd.concat([table, pd.DataFrame({"set": ["first"]}, index=[30])]))
    assert sets.weights is None and "Not used: strand, score" in said
    assert "1 row without a gene left out, the first at row 30" in said
    assert "weights after its genes are not used" in read({"set": ["G00,0.5", "G01,1.0"]})[1]


def test_the_user_can_give_or_withhold_any_role():
    table = {"set": "all", "my term": NAMES, "gene": "G39", "id": MEMBERS, "fc": signs(2, -2)}
    table = pd.DataFrame(table | {"direction": "down"})
    sets, _ = read(table, {"set": "My Term", "gene": "4", "weight": "fc", "sign": "none"})
    assert sets.as_dict() == SETS and sets.weights.tolist() == signs(2, -2)
    with pytest.raises(EnrichbenchError, match=r"unknown column 'trem'.*my term"):
        read(table, {"set": "trem"})
    with pytest.raises(EnrichbenchError, match="unknown role"):
        read(table, {"sets": "set"})


@pytest.mark.parametrize(
    "columns",
    [
        {"the list": NAMES, "tissue": ["a"] * 30, "x": MEMBERS, "kind": ["b"] * 30},
        {"set": NAMES, "gene": MEMBERS, "symbol": [GENES[39 - i % 20] for i in range(30)]},
        {"left side": [f"S{i % 3}" for i in range(30)], "y": NAMES, "x": MEMBERS},
        {"p": NAMES, "q": [f"unheard of {i}" for i in range(30)]},
    ],
)
def test_a_doubt_lists_the_columns_and_its_remedy_works_when_pasted(columns):
    table = pd.DataFrame(columns)
    try:
        message = read(table)[1]
    except EnrichbenchError as error:
        message = str(error)
    assert sum(name in message for name in columns) >= 2
    option = shlex.split(re.search("--set-columns .*", message)[0])[1]
    assert len(read(table, parse_roles(option, "--set-columns"))[0]) > 1


def test_a_workbooks_sheet_can_be_chosen(tmp_path):
    table = pd.DataFrame({"set": NAMES, "gene": MEMBERS})
    with pd.ExcelWriter(tmp_path / "sets.xlsx") as book:
        table.assign(set="other").to_excel(book, sheet_name="Mouse", index=False)
        table.to_excel(book, sheet_name="Human", index=False)
    assert read(tmp_path / "sets.xlsx", {"sheet": "human"})[0].as_dict() == SETS


def test_msigdbs_xml(tmp_path):
    elements = "".join(
        f'<GENESET STANDARD_NAME="{name}" MEMBERS="1,2" MEMBERS_SYMBOLIZED="{",".join(genes)}"/>'
        for name, genes in SETS.items()
    )
    (tmp_path / "msigdb").write_text(f'<?xml version="1.0"?>\n<MSIGDB>{elements}</MSIGDB>')
    assert read(tmp_path / "msigdb")[0].as_dict() == SETS
    (tmp_path / "cut.xml").write_text(f"<MSIGDB>{elements}")
    with pytest.raises(EnrichbenchError, match="not readable XML"):
        read(tmp_path / "cut.xml")


def test_genes_that_are_spelt_like_headings_do_not_make_a_header(tmp_path):
    (tmp_path / "library.txt").write_text("\t".join(["first", "", "SET", "IDS", *GENES[:9]]))
    assert read(tmp_path / "library.txt")[0].as_dict() == {"first": [*GENES[:9], "IDS", "SET"]}


@pytest.mark.parametrize("before", [[""] * 6, ["TP53,"] + ["MYC,"] * 5])
def test_with_no_data_to_compare_a_first_gene_is_still_no_header(tmp_path, before):
    genes = ["BAX", "CDK1", "CDK2", "PCNA", "PLK1", "TOP2A"]
    (tmp_path / "mine.txt").write_text("\n".join(map(str.__add__, before, genes)))
    sets = OpenedSets(tmp_path / "mine.txt", ImportLog()).read()
    assert sets.genes.tolist() == genes and set(sets.names) in ({"mine"}, {"TP53", "MYC"})
