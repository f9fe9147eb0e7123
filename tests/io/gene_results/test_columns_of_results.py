"""Each program's table gives the same statistics, and the user can always say what a column is."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.gene_ids.columns import KnownGenes
from enrichbench.io.gene_results.filtering import filtering
from enrichbench.io.gene_results.lists import list_results
from enrichbench.io.gene_results.reading import read_gene_results
from enrichbench.io.import_log import ImportLog
from enrichbench.io.roles import parse_roles
from enrichbench.io.tables import open_file

rng = np.random.default_rng(3)
GENES = [f"G{i}" for i in range(400)]
Z = rng.normal(0, 1, 400) + np.r_[[4] * 30, [-4] * 30, [0] * 340]
ERROR = rng.uniform(0.1, 0.5, 400)
CHANGE, MEAN = Z * ERROR, rng.uniform(10, 900, 400)
P = 2 * stats.norm.sf(np.abs(Z))
Q = stats.false_discovery_control(P)
OTHER = rng.normal(0, 1, 400)
OTHER_P = 2 * stats.norm.sf(np.abs(OTHER))


def table(columns):
    return pd.DataFrame({"gene": GENES} | columns)


def read(given, columns=None, **options):
    log = ImportLog()
    roles = parse_roles(columns, "--columns")
    found = read_gene_results(given, log, KnownGenes(lambda: GENES), roles, **options)
    return found, " ".join(log.notices)


def saved(tmp_path, text, name="results.txt"):
    (tmp_path / name).write_text(text)
    return open_file(tmp_path / name)


def assert_is_the_comparison(results):
    assert list(results.table["gene"]) == GENES
    np.testing.assert_allclose(results.table[["effect", "t", "p"]].T, [CHANGE, Z, P], rtol=1e-6)
    np.testing.assert_array_equal(results.table["listed"], Q < 0.05)


PROGRAMS = {
    "muscat": {"logFC": CHANGE, "F": Z**2, "p_val": P, "p_adj.loc": Q, "p_adj.glb": Q**0.9},
    "MSstats": {"log2FC": CHANGE, "SE": ERROR, "Tvalue": Z, "pvalue": P, "adj.pvalue": Q},
    "Perseus": {
        "-Log Student's T-test p-value A_B": -np.log10(P),
        "Student's T-test q-value A_B": Q,
        "Student's T-test Difference A_B": CHANGE,
    },
    "Proteome Discoverer": {
        "Abundance Ratio: (A) / (B)": 2**CHANGE,
        "Abundance Ratio P-Value: (A) / (B)": P,
        "Abundance Ratio Adj. P-Value: (A) / (B)": Q,
    },
    "Spectronaut": {
        "AVG Log2 Ratio": CHANGE,
        "Absolute AVG Log2 Ratio": abs(CHANGE),
        "Pvalue": P,
        "Qvalue": Q,
        "# of Ratios": 6,
    },
    "MAGeCK": {
        "neg|p-value": stats.norm.cdf(Z),
        "neg|fdr": np.where(Z < 0, Q, 1),
        "neg|lfc": CHANGE,
        "pos|p-value": stats.norm.sf(Z),
        "pos|fdr": np.where(Z > 0, Q, 1),
        "pos|lfc": CHANGE,
    },
    "old Cuffdiff": {"ln(fold_change)": CHANGE * np.log(2), "test_stat": -Z, "p_value": P},
    "a regression": {"Estimate": CHANGE, "Std. Error": ERROR, "t value": Z, "Pr(>|t|)": P},
    "a volcano plot": {"log2FoldChange": CHANGE, "negLog10Pvalue": -np.log10(P)},
    "unknown headings": {"Mittel": MEAN, "Änderung": CHANGE, "Prüfgröße": Z, "roh": P, "korr": Q},
}


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("case", [str, str.upper, str.lower])
def test_a_programs_table_is_read_as_it_is(program, case, tmp_path):
    frame = table(PROGRAMS[program]).rename(columns=case)
    for given in frame, saved(tmp_path, frame.to_csv(sep=";", decimal=",", index=False)):
        assert_is_the_comparison(read(given)[0][""])


def test_a_table_without_a_header_is_read_by_its_values(tmp_path):
    galaxy = table({"mean": MEAN, "change": CHANGE, "error": ERROR, "z": Z, "p": P, "q": Q})
    for frame in galaxy, galaxy[["gene", "p", "change"]]:
        found, said = read(saved(tmp_path, frame.to_csv(sep="\t", header=False, index=False)))
        assert_is_the_comparison(found[""])
        assert "no header" in said or "by their values" in said


def test_a_statistic_that_counts_the_other_way_is_turned_and_named():
    assert "opposite signs" in read(table(PROGRAMS["old Cuffdiff"]))[1]


def test_a_likelihood_ratio_is_no_sign_of_filtering():
    found, said = read(table({"test_stat": Z**2, "pval": P, "qval": Q}))
    assert "t" not in found[""].table and not filtering(found[""]) and "no column gives" in said


@pytest.mark.parametrize(
    "columns",
    [
        {"logFC": CHANGE, "log2FC": OTHER, "pvalue": P},
        {"logFC": CHANGE, "pvalue": P, "P.Value": OTHER_P},
        {"logFC": CHANGE, "stat": OTHER, "pvalue": P},
    ],
)
def test_the_option_that_a_refusal_offers_settles_it(columns):
    with pytest.raises(EnrichbenchError) as refusal:
        read(table(columns))
    _, option = shlex.split(re.search(r'--columns ("[^"]+"|\S+)', str(refusal.value))[0])
    assert_is_the_comparison(read(table(columns), option)[0][""])


def test_the_users_word_overrules_headings():
    frame = table({"logFC": OTHER, "pvalue": OTHER_P, "mine": CHANGE, "my p": P})
    for columns in "id=gene,effect=mine,p=my p", {"effect": 4, "p": "My.P"}:
        assert_is_the_comparison(read(frame, columns)[0][""])
    with pytest.raises(EnrichbenchError, match=r"unknown column 'mien'.*mine"):
        read(frame, "effect=mien")
    with pytest.raises(EnrichbenchError, match=r"row 0: .* in column mine is not between 0 and 1"):
        read(frame, "p=mine")


@pytest.mark.parametrize("pattern", ["{role}_{label}", "{label}.{role}", "{label}|{role}"])
def test_comparisons_side_by_side_are_each_read(pattern):
    pairs = {"drug": (CHANGE, P), "sham": (OTHER, OTHER_P)}
    frame = table(
        {
            pattern.format(role=role, label=label): values
            for label, own in pairs.items()
            for role, values in zip(("logFC", "P.Value"), own, strict=True)
        }
    )
    found, _ = read(frame)
    assert list(found) == ["drug", "sham"]
    assert_is_the_comparison(found["drug"])
    np.testing.assert_allclose(found["sham"].table["t"], OTHER)
    one, _ = read(frame, {"effect": pattern.format(role="logFC", label="drug")})
    assert_is_the_comparison(one[""])


def test_comparisons_may_be_stacked_by_two_columns():
    parts = [
        table({"cluster_id": cells, "contrast": drug, "logFC": CHANGE, "p_val": P})
        for cells in ("B", "T")
        for drug in ("low", "high")
    ]
    found, _ = read(pd.concat(parts, ignore_index=True))
    assert list(found) == ["B: low", "B: high", "T: low", "T: high"]
    assert_is_the_comparison(found["T: low"])


@pytest.mark.parametrize(
    "samples", [["P", "T", "Q", "Z"], ["beta_1", "beta_2", "FC_1", "FC_2"], [1, 2, 3, 4]]
)
@pytest.mark.parametrize("draw", [rng.normal, rng.uniform])
def test_a_matrix_is_not_taken_for_results(samples, draw, tmp_path):
    matrix = table({name: draw(0, 1, 400) for name in samples})
    assert read(matrix)[0] is None
    assert read(saved(tmp_path, matrix.to_csv(index=False)))[0] is None


def test_mean_expression_is_kept():
    found, _ = read(table({"baseMean": MEAN, "log2FoldChange": CHANGE, "pvalue": P}))
    np.testing.assert_array_equal(found[""].table["level"], MEAN)


WHOLE = table({"logFC": CHANGE, "t": Z, "pvalue": P})


@pytest.mark.parametrize("rows", [100, 205, 260])
@pytest.mark.parametrize("order", ["t", "logFC"])
@pytest.mark.parametrize("ascending", [True, False])
def test_a_table_that_was_cut_to_its_top_rows_is_seen(rows, order, ascending):
    top = WHOLE.sort_values(order, ascending=ascending).head(rows)
    assert filtering(read(top)[0][""])


@pytest.mark.parametrize("genes", [30, 100, 5000])
@pytest.mark.parametrize("share", [0, 0.2, 0.6])
def test_a_whole_table_is_not_taken_for_a_cut_one_though_its_changes_go_one_way(genes, share):
    for seed in range(10):
        z = np.random.default_rng(seed).normal(0, 1, genes) + 5 * (np.arange(genes) < share * genes)
        whole = pd.DataFrame({"stat": z, "pvalue": 2 * stats.norm.sf(abs(z))}).rename("G{}".format)
        assert not filtering(read(whole)[0][""]) and not filtering(read(whole["stat"])[0][""])


def genes_of(found):
    return {label: list(results.table["gene"]) for label, results in found.items()}


@pytest.mark.parametrize(
    "text",
    [
        "G1\nG2\nG3\nG4\n",
        "Gene symbol\nG1\nG2\nG3\nG4\n",
        "My best genes\nG1\nG2\nG3\nG4\n",
        "G1 *\nG2\nG3\nG4\n",
        "G1, G2, G3, G4",
        '"","x"\n"1","G1"\n"2","G2"\n"3","G3"\n"4","G4"\n',
        "name,what,length\nG1,a kinase,900\nG2,,120\nG3,novel,77\nG4,a channel,5000\n",
        "G1\ta kinase\nG2\ta ligand\nG3\tnovel\nG4\ta channel\n",
    ],
)
def test_a_list_loses_no_gene_and_may_have_further_columns(text, tmp_path):
    found, _ = read(saved(tmp_path, text), has_background=True)
    assert genes_of(found) == {"": ["G1", "G2", "G3", "G4"]} and found[""].is_list


def test_several_lists_are_each_a_comparison(tmp_path):
    lists = {"up": GENES[:12], "down": GENES[20:29]}
    beside = pd.DataFrame({name: pd.Series(genes) for name, genes in lists.items()})
    below = beside.melt(var_name="cluster", value_name="gene").dropna()
    for given in lists, beside, below, saved(tmp_path, beside.to_csv(index=False)):
        assert genes_of(read(given, has_background=True)[0]) == lists


def test_numbers_that_are_not_understood_are_reported_where_they_have_a_role(tmp_path):
    bracketed = [f"({-x})" if x < 0 else str(x) for x in CHANGE]
    with pytest.raises(EnrichbenchError, match="in column logFC is not a number"):
        read(table({"logFC": bracketed, "pvalue": P}))
    assert_is_the_comparison(read(table({"x": bracketed, "logFC": CHANGE, "pvalue": P}))[0][""])
    ranking = table({"score": ["high", *Z[1:]]}).to_csv(header=False, index=False)
    with pytest.raises(EnrichbenchError, match="line 1: 'high'"):
        read(saved(tmp_path, ranking))


@pytest.mark.parametrize(
    "name", ["adjpv", "BH p-value", "p.value.BH", "pvalue corrected", "Holm p", "p_val_bonf"]
)
def test_a_p_value_that_is_called_adjusted_is_not_adjusted_again(name):
    found, _ = read(table({"logFC": CHANGE, name: Q}))
    np.testing.assert_array_equal(found[""].table["listed"], Q < 0.05)


@pytest.mark.parametrize("name", ["Pr(>F)", "nominal p", "Non-adjusted p-value", "Prob"])
def test_p_values_are_found_beside_their_adjusted_ones(name):
    found, _ = read(table({"logFC": CHANGE, "share": OTHER_P, name: P, "FDR": Q}))
    assert_is_the_comparison(found[""])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("mlog10p", -np.log10(P)),
        ("ln p-value", np.log(P)),
        ("-log2 p", -np.log2(P)),
        ("pvalue", -np.log10(P)),
    ],
)
def test_p_values_may_be_logarithms(name, values):
    assert_is_the_comparison(read(table({"logFC": CHANGE, name: values}))[0][""])


def test_a_signed_log_p_value_is_a_score():
    scores = -np.log10(P) * np.sign(Z)
    found, _ = read(table({"signed_log10_pvalue": scores}))
    np.testing.assert_array_equal(found[""].table["t"], scores)


@pytest.mark.parametrize(("name", "sizes"), [("logFC", abs(CHANGE)), ("FC", 2 ** abs(CHANGE))])
def test_the_direction_may_be_in_a_column_of_words(name, sizes):
    words = np.where(CHANGE > 0, "Up", "Down")
    found, _ = read(table({name: sizes, "Regulation": words, "pvalue": P}))
    assert_is_the_comparison(found[""])


def test_tables_pasted_side_by_side_are_comparisons_of_their_own():
    pasted = table({"a": CHANGE, "b": P, "c": OTHER, "d": OTHER_P})
    found, _ = read(pasted.set_axis(["gene", "logFC", "p", "logFC", "p"], axis=1))
    assert_is_the_comparison(found["comparison 1"])
    np.testing.assert_array_equal(found["comparison 2"].table["effect"], OTHER)


def test_a_dict_may_hold_tables_rankings_and_lists():
    scores = pd.Series(Z, GENES)
    stacked = pd.concat({"x": scores, "y": -scores})
    given = {"a": table({"logFC": CHANGE, "p": P}), "b": scores.astype(object), "c": stacked}
    found, _ = read(given | {"d": GENES[:9]})
    assert list(found) == ["a", "b", "c: x", "c: y", "d"]
    assert_is_the_comparison(found["a"])
    np.testing.assert_array_equal(found["b"].table["t"], -found["c: y"].table["t"])
    assert found["d"].is_list


def test_a_list_may_differ_from_its_background_in_letter_case():
    results = list_results(["g1", "G2"], GENES, ("list", "background"), ImportLog())
    assert list(results.table["gene"][results.table["listed"]]) == ["G1", "G2"]


def test_old_cuffdiff_s_infinite_changes_do_not_hide_that_its_statistic_is_reversed():
    is_absent = np.arange(len(Z)) % 7 == 0
    largest = np.sign(Z) * 1.79769e308
    change, statistic = np.where(is_absent, largest, CHANGE), np.where(is_absent, largest, -Z)
    found, _ = read(table({"log2(fold_change)": change, "test_stat": statistic, "p_value": P}))
    np.testing.assert_array_equal(found[""].table["t"], np.where(is_absent, Z * np.inf, Z))


@pytest.mark.parametrize("count", [12, 40])
def test_a_short_list_with_its_changes_is_no_ranking(count):
    strongest = table({"logFC": CHANGE}).iloc[np.argsort(P)[:count]]
    assert filtering(read(strongest, has_background=True)[0][""])


def test_a_ranking_beside_a_background_says_how_to_read_it_as_a_list():
    found, said = read(table({"logFC": CHANGE}), has_background=True)
    assert not filtering(found[""])
    found, _ = read(table({"logFC": CHANGE}), said.split("--columns ")[1], has_background=True)
    assert found[""].is_list


def test_a_table_of_the_genes_that_changed_in_any_comparison_is_cut():
    other_q = np.where(np.arange(len(Q)) % 3, OTHER_P, 0.01)
    whole = table({"a logFC": CHANGE, "a FDR": Q, "b logFC": OTHER, "b FDR": other_q})
    assert not filtering(read(whole)[0]["a"])
    assert "some comparison" in filtering(read(whole[(Q < 0.05) | (other_q < 0.05)])[0]["a"])


@pytest.mark.parametrize("form", ["{0}_{1}", "{1} ({0})"])
@pytest.mark.parametrize("label", ["LN", "HG_vs_LG", "tumour_vs_adj", "SD_vs_rest", "PV"])
def test_a_comparison_s_name_may_have_the_words_of_a_role(form, label):
    columns = {"logFC": CHANGE, "t": Z, "PValue": P, "FDR": Q}
    named = {form.format(label, role): values for role, values in columns.items()}
    other = {form.format("other", "logFC"): OTHER, form.format("other", "PValue"): OTHER_P}
    found, _ = read(table(named | other))
    assert list(found) == [label, "other"]
    assert_is_the_comparison(found[label])
