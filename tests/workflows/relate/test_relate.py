import json

import numpy as np
import pandas as pd
import pytest
import typer
from scipy import stats
from typer.testing import CliRunner

import enrichbench
from enrichbench import EnrichbenchError
from enrichbench.cli.studies import relate as command
from enrichbench.datasets.truth import read_related
from enrichbench.io.ontology import read_annotations, read_ontology
from enrichbench.io.set_classes import read_classes
from enrichbench.io.sets import read_sets
from enrichbench.model import GeneSets, Network
from enrichbench.output.manifest import read_manifest
from enrichbench.output.tables import read_context
from enrichbench.workflows.relate import pairs, wang
from support import REAL, SHARED

OBO = """format-version: 1.2
ontology: toy

[Term]
id: R
namespace: process

[Term]
id: X
namespace: process
is_a: R ! the root

[Term]
id: Y
namespace: process
is_a: R
relationship: part_of X
relationship: has_part Z

[Term]
id: Z
namespace: process
is_a: Y

[Term]
id: OLD
is_obsolete: true

[Typedef]
id: part_of
is_a: overlaps
"""
TABLE = "term\tparent\trelation\nX\tR\tis_a\nY\tR\tisa\nY\tX\tpart of\nZ\tY\tis_a\nR\tall\tisa\n"


def written(path, text):
    path.write_text(text, newline="")
    return path


def term_matrix(ontology, names, weights):
    values = wang.contributions(ontology, weights)
    return np.hstack([part for _, part in wang.term_similarities([values[n] for n in names])])


@pytest.mark.parametrize(
    "text", [OBO, OBO.replace("\n", "\r\n"), TABLE], ids=["obo", "crlf", "table"]
)
def test_wang_similarity_equals_a_worked_example(tmp_path, text, monkeypatch):
    monkeypatch.setattr(wang, "TERMS_AT_ONCE", 1)
    ontology = read_ontology(written(tmp_path / "go", text))
    assert set(ontology.parents) == set("RXYZ") and len(set(ontology.aspects.values())) == 1
    # X gives X 1 and R 0.8. Z gives Z 1, Y 0.8, X 0.48 and R 0.64.
    xz = (1 + 0.8 + 0.48 + 0.64) / (1.8 + 2.92)
    np.testing.assert_allclose(term_matrix(ontology, "XZ", "wang"), [[1, xz], [xz, 1]])
    package = (1 + 0.7 + 0.49 + 0.49) / (1.7 + 2.68)
    assert term_matrix(ontology, "XZ", "gosemsim")[0, 1] == pytest.approx(package)

    sets = GeneSets.of({"a": "123", "b": "3", "bare": "4"})
    annotations = [("1", "X"), ("2", "X"), ("3", "Z")]
    found = wang.set_similarities(sets, np.array([0, 0]), np.array([1, 2]), ontology, annotations)
    np.testing.assert_allclose(found.to_numpy()[:, 0], [(2 * xz + 2) / 4, np.nan])


@pytest.mark.shared
def test_wang_similarity_equals_gosemsim():
    ontology = read_ontology(REAL.folder / "go-edges.tsv.gz")
    terms = REAL.expected("gosemsim-terms")
    ours = [term_matrix(ontology, pair, "gosemsim")[0, 1] for pair in terms.to_numpy()[:, :2]]
    np.testing.assert_allclose(ours, terms["similarity"], rtol=1e-9)

    sets, expected = read_sets(REAL.folder / "go-sets.gmt"), REAL.expected("gosemsim-pathways")
    annotations = read_annotations(REAL.folder / "go-annotation.tsv.gz", sets.genes)
    a, b = (np.searchsorted(sets.names, list(names)) for names in (expected.index, expected["b"]))
    # One term is newer than the package's graph. It counts there as a term that matches nothing.
    assert {term for _, term in annotations} - set(ontology.parents) == {"GO:0140677"}
    ontology.parents["GO:0140677"], ontology.aspects["GO:0140677"] = [], "GO:0003674"
    found = wang.set_similarities(sets, a, b, ontology, annotations, "gosemsim")
    roots = {"BP": "GO:0008150", "MF": "GO:0003674", "CC": "GO:0005575"}
    ours = [found.at[row, roots[aspect]] for row, aspect in enumerate(expected["ontology"])]
    np.testing.assert_allclose(np.round(ours, 3), expected["bma"])


@pytest.mark.shared
def test_files_as_released_are_read():
    upstream = SHARED / "data/upstream"
    slim = read_ontology(upstream / "go/goslim_generic.obo")
    assert slim.parents["GO:0000003"] == [("GO:0008150", "is_a")]
    assert len(set(slim.aspects.values())) == 3
    headless = read_annotations(upstream / "ncbi/gene2go.excerpt.gz", ["2683"], ["IEA"])
    assert ("2683", "GO:0005794") in headless and ("2683", "GO:0005975") not in headless


def test_denied_and_electronic_annotations_are_left_out(tmp_path):
    rows = ["1\tX\tIDA\tenables", "1\tY\tIDA\tNOT enables", "1\tZ\tIEA\t-", "2\tX\tIDA\t-"]
    text = "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\n" + "".join(f"9\t{r}\n" for r in rows)
    assert read_annotations(written(tmp_path / "go", text), ["1"], ["IEA"]) == {("1", "X")}


def test_samples_keep_size_and_degree_bins_and_are_uniform():
    degrees = np.random.default_rng(0).poisson(5, 330)
    sampler, genes = pairs.DegreeSampler(degrees, 1), np.arange(40)
    assert np.bincount(sampler.bins).tolist() == [110] * 3
    assert degrees[sampler.bins == 0].max() <= degrees[sampler.bins == 1].min()
    lists = sampler.draw(genes, 2000, 0)
    assert np.all(np.diff(np.sort(lists)) > 0)
    assert np.all(np.sort(sampler.bins[lists]) == np.sort(sampler.bins[genes]))
    expected = 2000 * np.bincount(sampler.bins[genes])[sampler.bins] / 110
    assert stats.chisquare(np.bincount(lists.ravel()), expected).pvalue > 0.001


def test_pair_tests_equal_the_equations_on_python_sets(monkeypatch):
    monkeypatch.setattr(pairs, "SETS_AT_ONCE", 2)
    rng, genes = np.random.default_rng(0), [f"g{i:03d}" for i in range(400)]
    sets = GeneSets.of({str(i): rng.choice(genes[:300], 30 + 20 * i).tolist() for i in range(5)})
    ends = rng.choice(genes[30:], (900, 2)).tolist()
    links = {frozenset(pair) for pair in ends if pair[0] != pair[1]}
    degrees = np.array([sum(gene in link for link in links) for gene in sets.genes])
    members, sampler = [set(x) for x in sets.as_dict().values()], pairs.DegreeSampler(degrees, 7)

    def measures(a, b):
        direct = sum((u in a and v in b) or (v in a and u in b) for u, v in links)
        near_a, near_b = (set().union(*(k for k in links if k & x)) for x in (a, b))
        return np.array([len(a & b) / len(a | b), direct + len((near_a & near_b) - a - b)])

    def one_way(fixed, sampled):
        drawn = sampler.draw(np.flatnonzero(np.isin(sets.genes, [*members[sampled]])), 19, sampled)
        null = np.array([measures(members[fixed], set(sets.genes[row])) for row in drawn])
        return (1 + np.sum(null >= measures(members[fixed], members[sampled]), axis=0)) / 20

    diseases = np.array([False, True, True, False, True])
    table = pairs.pair_tests(sets, Network.of(*zip(*ends, strict=True)), diseases, 19, 7)
    assert len(table) == 9 and not ((table["a"] == 0) & (table["b"] == 3)).any()
    for row in table.itertuples():
        assert [row.jaccard, row.connectivity] == measures(members[row.a], members[row.b]).tolist()
        p = stats.combine_pvalues([one_way(row.a, row.b), one_way(row.b, row.a)]).pvalue
        np.testing.assert_allclose([row.p_overlap, row.p_connectivity], p)
    for test in pairs.TESTS:
        adjusted = stats.false_discovery_control(table[f"p_{test}"])
        np.testing.assert_allclose(table[f"q_{test}"], adjusted)


@pytest.fixture
def files(tmp_path):
    """Three sets drawn from one dense module, among others that share no gene."""
    rng = np.random.default_rng(0)
    members = {"disease": range(30), "near": range(10, 40), "far": range(15, 50), "tiny": [1]}
    members |= {f"other{i}": range(50 * i, 50 * i + 50) for i in range(1, 12)}
    links = [50 * module + rng.integers(50, size=(150, 2)) for module in range(12)]
    rows = {
        "sets": [(name, "<b>", *genes) for name, genes in members.items()],
        "network": np.vstack(links),
        "annotations": [("gene", "go"), *((g, "X" if g < 40 else "Z") for g in range(600))],
    }
    texts = {k: "".join("\t".join(map(str, row)) + "\n" for row in v) for k, v in rows.items()}
    return {k: written(tmp_path / k, text) for k, text in (texts | {"ontology": OBO}).items()}


def test_the_command_writes_a_suites_related_sets(files, tmp_path):

    app, out = typer.Typer(), tmp_path / "out"
    app.command()(command)
    diseases = written(tmp_path / "diseases", "# ours\ndisease\tits title\nother1\ntiny\n")
    given = files | {"diseases": diseases, "out": out, "draws": 200}
    result = CliRunner().invoke(app, [f"--{name}={value}" for name, value in given.items()])
    assert result.exit_code == 0, result.exception
    assert read_related(out / "related.tsv") == {"disease": {"near": 1, "far": 2}}
    assert read_manifest(out).notices == [
        "too small to be tested: tiny",
        "no set is related to other1",
    ]
    again = enrichbench.relate(**files, diseases="other1,disease", draws=200)
    pd.testing.assert_frame_equal(read_context(out)["related"], again, check_dtype=False)
    assert (out / "report.html").is_file()


def test_by_default_every_set_is_a_disease(files):
    related = enrichbench.relate(**files, draws=200)
    assert related["a"].tolist() == ["disease"] * 2 + ["far"] * 2 + ["near"] * 2


def test_no_related_pair_is_a_notice(files, tmp_path):
    assert enrichbench.relate(**files, diseases=["other1"], out=tmp_path / "out", draws=50).empty
    assert read_related(tmp_path / "out/related.tsv") == {}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("ontology", "term\tparent\nX\tY\nY\tX\n", "its own ancestor"),
        ("ontology", "go\tname\nX\tsomething\n", "no column term, parent"),
        ("ontology", "[Term]\nid: X\nnonsense\n", "not a valid OBO"),
        ("ontology", "term\tparent\nP\tQ\n", "none of its terms"),
        ("annotations", "gene\tgo\nTP53\tX\n", "no usable annotation"),
        ("annotations", "gene\tname\n1\tX\n", "no column go_id"),
        ("network", "TP53\tMDM2\n", "no gene in common"),
    ],
)
def test_a_bad_file_is_named(files, tmp_path, name, text, message):
    with pytest.raises(EnrichbenchError, match=message) as error:
        enrichbench.relate(**files | {name: written(tmp_path / "bad", text)}, out=tmp_path / "out")
    assert str(tmp_path / "bad") in str(error.value) and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"diseases": "diseas"}, "Did you mean 'disease'"),
        ({"diseases": "tiny"}, "large enough"),
        ({"draws": 0}, "draws"),
        ({"weights": "lin"}, "weights"),
    ],
)
def test_a_bad_option_is_named(files, options, message):
    with pytest.raises(EnrichbenchError, match=message):
        enrichbench.relate(**files, **options)


def test_classes_come_from_kegg_s_hierarchy_or_a_table(tmp_path):
    leaves = [{"name": "04110  Cell cycle"}]
    tree = {
        "name": "br08901",
        "children": [{"name": "Cells", "children": [{"name": "Growth", "children": leaves}]}],
    }
    (tmp_path / "kegg.json").write_text(json.dumps(tree))
    (tmp_path / "own.csv").write_text("gene_set,class\nhsa04110,Growth\n")
    for name in ("kegg.json", "own.csv"):
        assert read_classes(tmp_path / name, ["hsa04110", "hsa00010", "x"]) == ["Growth", "", ""]
    (tmp_path / "kegg.json").write_text("[]")
    with pytest.raises(EnrichbenchError, match="br08901"):
        read_classes(tmp_path / "kegg.json", ["x"])
