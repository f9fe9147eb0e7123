"""The page of `relate`: the Disease Pathway Network."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enrichbench.base.errors import counted
from enrichbench.reports.drawing.sheet import SMALL, TWO_COLUMNS, Sheet, key_height, text_width
from enrichbench.reports.palette import BLUE, GREY, RED, Look, series_looks
from enrichbench.reports.parts import Bullets, Chart, Fold, Part, Report, Section, Text
from enrichbench.reports.tables import Column, anchor, table_of, tables_by
from enrichbench.reports.words import shortened

SECTION = Section("Related pathways")
TOP, MOST_DRAWN, MOST_LISTED = 20, 60, 600
MOST_CLASSES, OTHER = 14, "other"
KINDS = {"disease pathway": Look(RED, "o"), "related pathway": Look(BLUE, "o")}
NO_PAIR = "No pair of sets passed both the overlap test and the connectivity test."
PAIRS = [
    Column("title", "Related pathway"),
    Column("rank", "Rank", ".0f"),
    Column("similarity", "Similarity of annotations", ".3f"),
    Column("q_overlap", "q, shared genes", ".2g"),
    Column("q_connectivity", "q, network links", ".2g"),
]


def _top(report: Report, remedy: str = "") -> pd.DataFrame:
    """Each disease's most similar pathways, with the titles of both."""
    related = report.table("related", remedy)
    top = related[related["rank"] <= TOP]
    return top.assign(disease=top["a"].map(report.titles), title=top["b"].map(report.titles))


@SECTION.add
def answer(report: Report) -> Iterator[Part]:
    top, related, sets = _top(report, NO_PAIR), report.table("related"), report.table("sets")
    counts = related.groupby("a").size()
    lines = [
        f"{len(counts):,} of {counted(int(sets['disease'].sum()), 'disease pathway')} share more "
        f"genes and more network links than chance (q < 0.05 for both) with some other of the "
        f"{len(sets):,} pathways; the median one with {counts.median():g}.",
        f"Ranked by the similarity of their Gene Ontology annotations, each one's top {TOP} make "
        f"{counted(len(top), 'link')}, with similarities from {top['similarity'].min():.2f} to "
        f"{top['similarity'].max():.2f}.",
    ]
    yield Bullets(lines, "answer")


@SECTION.add
def network(report: Report) -> Iterator[Part]:
    top = _top(report)
    strength = top.groupby("a")["similarity"].sum()
    sets = report.table("sets").set_index("gene_set")
    classes = sets["class"] if "class" in sets else pd.Series("", sets.index)
    top = top.assign(a_class=top["a"].map(classes), b_class=top["b"].map(classes))
    cut = f" Only the {MOST_DRAWN} best-connected of {len(strength):,} diseases are drawn."
    yield Chart(
        "disease-pathway-network",
        "The Disease Pathway Network",
        f"After Buzzao et al. 2024, Figure 2. Each disease pathway is linked to its top {TOP}; a "
        "wider link means more similar annotations. Pathways that several diseases share lie "
        "between them, and are larger." + (cut if len(strength) > MOST_DRAWN else ""),
        top[top["a"].isin(strength.nlargest(MOST_DRAWN).index)][
            ["a", "b", "disease", "title", "similarity", "rank", "a_class", "b_class"]
        ],
        _draw,
    )


def _ring_order(table: pd.DataFrame) -> pd.Index:
    """An order in which diseases with the same related pathways are neighbours."""
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import pdist

    linked = pd.crosstab(table["a"], table["b"])
    if len(linked) < 3:
        return linked.index
    tree = linkage(pdist(linked.to_numpy(bool), "jaccard"), "average", optimal_ordering=True)
    return linked.index[leaves_list(tree)]


def _kinds(table: pd.DataFrame) -> tuple[dict[str, Look], pd.Series]:
    """The key, and each pathway's entry in it: one of the commonest classes, if there are any."""
    ends = (table.set_index(end)[f"{end}_class"] for end in "ab")
    classes = pd.concat(ends).groupby(level=0).first()
    common = classes[classes != ""].value_counts().sort_index().nlargest(MOST_CLASSES).index
    if common.empty:
        return KINDS, pd.Series(np.where(classes.index.isin(table["a"]), *KINDS), classes.index)
    key = series_looks(common) | {OTHER: Look("#c8ccd2", "o")}
    return key, classes.where(classes.isin(common), OTHER)


def _draw(table: pd.DataFrame) -> Sheet:
    """Draw the network. Places are complex numbers, with the diseases on the unit circle."""
    from matplotlib.collections import LineCollection

    diseases = _ring_order(table)
    ring = pd.Series(np.exp(2j * np.pi * np.arange(len(diseases)) / len(diseases)), diseases)
    inner = table[~table["b"].isin(diseases)]
    # A related pathway lies between its diseases. A spiral keeps apart those with the same ones.
    pulls = {name: ring[rows].to_numpy() for name, rows in inner.groupby("b")["a"]}
    spiral = np.arange(len(pulls))
    scatter = 0.15 * np.sqrt((spiral * 0.618034) % 1) * np.exp(1j * spiral)
    middles = np.array([0.8 * each.mean() for each in pulls.values()]) + scatter
    place = ring.to_dict() | dict(zip(pulls, middles, strict=True))

    key, kinds = _kinds(table)
    sheet = Sheet(TWO_COLUMNS + key_height(key))
    sheet.key(key)
    axes = sheet.panel(0, key_height(key), TWO_COLUMNS, TWO_COLUMNS)
    titles = {a: shortened(name, 30) for a, name in zip(table["a"], table["disease"], strict=True)}
    reach = 1.12 / (1 - 2 * max(map(text_width, titles.values())) / TWO_COLUMNS)
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach))
    axes.set_axis_off()
    ends = np.array([[place[a], place[b]] for a, b in zip(table["a"], table["b"], strict=True)])
    similarity = table["similarity"].to_numpy()
    widths = 0.15 + 0.9 * (similarity - similarity.min()) / (np.ptp(similarity) or 1)
    axes.add_collection(
        LineCollection(list(np.stack([ends.real, ends.imag], -1)), color=GREY, lw=widths, alpha=0.4)
    )
    sizes = {name: 10 + 3 * len(each) for name, each in pulls.items()} | dict.fromkeys(diseases, 70)
    for kind, (colour, marker) in key.items():
        names = kinds.index[kinds == kind]
        x, areas = np.array([place[name] for name in names]), [sizes[name] for name in names]
        axes.scatter(x.real, x.imag, areas, colour, marker=marker, ec="white", lw=0.4, zorder=3)
    for name, at in ring.items():
        left = at.real < 0
        axes.text(
            1.05 * at.real,
            1.05 * at.imag,
            titles[name],
            size=SMALL,
            rotation=np.angle(at, deg=True) + 180 * left,
            rotation_mode="anchor",
            ha="right" if left else "left",
            va="center",
        )
    return sheet


@SECTION.add
def each_disease(report: Report) -> Iterator[Part]:
    top, counts = _top(report), report.table("related").groupby("a").size()
    diseases = top.drop_duplicates("a").head(MOST_LISTED)
    diseases = diseases.assign(gene_set=diseases["a"], related=diseases["a"].map(counts))
    columns = [
        Column("disease", "Disease pathway", link="gene_set"),
        Column("related", "Related pathways", ",.0f"),
        Column("title", "The most similar"),
        Column("similarity", "Similarity", ".3f"),
    ]
    yield table_of(diseases, columns, "Each disease")
    if len(counts) > MOST_LISTED:
        yield Text(f"These are the first {MOST_LISTED}; related.tsv has all.", "note")
    tables = tables_by(top[top["a"].isin(diseases["a"])], "a", PAIRS)
    folds = [
        Fold(report.titles[name], [table], anchor("gene_set", name))
        for name, table in tables.items()
    ]
    yield Fold(f"The top {TOP} of each disease", folds)
