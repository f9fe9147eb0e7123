"""Each pathway's details."""

from collections.abc import Iterator

import pandas as pd

from enrichbench.reports.benchmark.terms import METHOD, terms_of
from enrichbench.reports.parts import Facts, Fold, Part, Report, Section, Text
from enrichbench.reports.tables import Column, anchor, table_of, tables_by
from enrichbench.reports.words import joined

SECTION = Section("Pathways")
# Rows of details over all pathways, which keeps the page within a few megabytes.
MOST_ROWS = 16_000


@SECTION.add
def pathways(report: Report) -> Iterator[Part]:
    results, truth = _by_method(report), report.tables["truth"]
    true = truth[truth["rank"] <= report.manifest.options["scoring"]["top"]]
    true_in = true.groupby("gene_set")["dataset"].agg(list)
    controls = [label for label, each in report.contestants.items() if not each.is_rival]
    labels = terms_of(report).nulls
    nulls = [name for name in labels if name in results]
    rates = [Column(name, f"False-positive rate, {labels[name]}", ".3f") for name in nulls]
    means = results[~results["method"].isin(controls)].groupby("gene_set")[nulls].mean()
    sets = report.with_title(report.table("sets")).join(means, on="gene_set")
    sets["true_in"] = sets["gene_set"].map(true_in.map(len)).fillna(0)
    sets = sets.sort_values(["true_in", *nulls], ascending=False, kind="stable")
    shown = sets.head(max(20, min(1000, MOST_ROWS // len(report.contestants))))
    if len(shown) < len(sets):
        yield Text(
            f"These are {len(shown):,} of {len(sets):,} pathways: the true ones, then those most "
            "often falsely called. The folders tables/ and pvalues/ have them all.",
            "note",
        )
    overview = [
        Column("title", "Pathway", link="gene_set"),
        Column("size", "Genes", ",.0f"),
        Column("true_in", "True in datasets", ".0f"),
        *(column._replace(meaning="The mean over methods, controls apart.") for column in rates),
    ]
    yield table_of(shown, overview)
    columns = [METHOD, *rates, Column("rank", "Median rank as a target", ".0f")]
    tables = tables_by(results[results["gene_set"].isin(shown["gene_set"])], "gene_set", columns)
    folds = []
    for name, title, size in shown.sort_values("title")[["gene_set", "title", "size"]].to_numpy():
        facts = Facts({"Id": name, "Genes": size, "True in": joined(true_in.get(name, []), 99)})
        parts = [facts, tables[name]] if name in tables else [facts]
        folds.append(Fold(title, parts, anchor("gene_set", name)))
    yield Fold("Each pathway, method by method", folds)


def _by_method(report: Report) -> pd.DataFrame:
    keys = ["gene_set", "method"]
    parts = []
    if (rates := report.tables.get("pathway_fpr")) is not None:
        parts.append(rates.pivot(index=keys, columns="protocol", values="fpr"))
    if (targets := report.tables.get("target_ranks")) is not None:
        parts.append(targets.groupby(keys)[["rank"]].median())
    return pd.concat(parts, axis=1).reset_index() if parts else pd.DataFrame(columns=keys)
