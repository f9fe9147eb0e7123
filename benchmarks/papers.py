"""A run of the preset buzzao2024 beside that paper's figures.

python benchmarks/papers.py RUN_FOLDER [TABLES]

TABLES is the folder notebooks/tables of the paper's repository, davidebuzzao/eabenchmark.
"""

import json
import sys
from pathlib import Path

import pandas as pd
from common import SHARED, print_table

SCORES = {"tpr": "TPR", "fpr_gene_labels": "FPR", "g_mean": "GM", "rank_score": "mRK"}
RENAMED = {"camera": "camera_fixed", "camera-flex": "camera_flex"}


def name_in_paper(contestant):
    if contestant["settings"].get("multilevel") is False:
        return "gsea"
    name = RENAMED.get(contestant["method"], contestant["method"])
    return f"{name}-{contestant['network']}" if contestant["network"] else name


folder = Path(sys.argv[1])
contestants = json.loads((folder / "manifest.json").read_text())["contestants"]
names = {each["label"]: name_in_paper(each) for each in contestants}
ours = pd.read_csv(folder / "leaderboard.tsv", sep="\t", index_col="method").rename(names)
theirs = pd.read_csv(SHARED / "data/truth/buzzao2024-results.tsv", sep="\t", index_col="Method")
ours = ours.loc[theirs.index.str.lower()].set_axis(theirs.index)
rows = [
    [name, *(f"{ours.at[name, a]:.2f} / {theirs.at[name, b]:.2f}" for a, b in SCORES.items())]
    for name in theirs.index
]
correlations = [f"{ours[a].rank().corr(theirs[b].rank()):.2f}" for a, b in SCORES.items()]
print_table(
    ["ours / the paper's", "TPR", "FPR", "G-mean", "rank score"],
    [*rows, ["Spearman's correlation", *correlations]],
)


def our_table(name):
    table = pd.read_csv(folder / "tables" / f"{name}.tsv", sep="\t")
    return table.assign(method=table["method"].map(names))


def intralinks(tables):
    theirs = pd.read_csv(tables / "RhoOfFPRvsNetProperties_NEA.tsv", sep="\t")
    theirs = theirs[theirs["type"] == "Fraction of intralinks"]
    ours = our_table("property_correlations").query("property == 'intralink_fraction'")
    rho = ours.set_index("method")["spearman"]
    named = zip(theirs["Method"] + "-" + theirs["Network"], theirs["Rho"], strict=True)
    rows = [[name, f"{rho[name.lower()]:.2f}", f"{value:.2f}"] for name, value in named]
    print_table(["FPR against the fraction of intralinks", "ours", "the paper's"], rows)


def false_pathways(tables):
    theirs = pd.read_csv(tables / "top10fpr_FunCoupANDString.tsv", sep="\t")
    ours, rows = our_table("false_pathways"), []
    for network, own in theirs.groupby("Network"):
        top = ours[ours["network"] == network.lower()]
        shared = top[top["gene_set"].isin(own["pathway_id"])]["title"].unique()
        rates = f"{top['fpr'].mean():.2f} / {own['FPR'].mean():.2f}"
        rows.append([network, str(len(shared)), rates, "; ".join(shared)])
    print_table(["the ten most false pathways", "in both", "their mean FPR", "which"], rows)


def reproducibility(tables):
    theirs = pd.read_csv(tables / "Reproducibility_JI&SS.tsv", sep="\t")
    theirs = theirs.pivot_table("val", theirs["Method"].str.lower(), "type")
    ours = our_table("reproducibility").groupby("method")[["jaccard", "simpson"]].mean()
    both = ours.join(theirs.set_axis(ours.columns, axis=1), how="inner", rsuffix="_paper")
    rows = []
    for name in ours.columns:
        a, b = both[name], both[f"{name}_paper"]
        ranges = (f"{x.min():.2f} to {x.max():.2f}" for x in (a, b))
        rows.append([name, *ranges, f"{a.corr(b, 'spearman'):.2f}"])
    print_table([f"mean overlap, {len(both)} methods", "ours", "the paper's", "Spearman"], rows)


for compare in (intralinks, false_pathways, reproducibility) if sys.argv[2:] else ():
    compare(Path(sys.argv[2]))
