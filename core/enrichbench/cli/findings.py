"""What `analyze` prints of its results."""

from typing import TYPE_CHECKING

from enrichbench.base.errors import printable
from enrichbench.cli.display import print_table

if TYPE_CHECKING:
    from enrichbench.output.collections import Tables
    from enrichbench.reports.analysis.views import View

# The findings that are shown are shared among the contrasts and collections.
SHOWN_FINDINGS, FEWEST_SHOWN = 15, 5
SHOWN_GENES = 4
NAME_WIDTH = 48
RATES = ("fpr_decoys", "fpr_gene_labels", "fpr_sample_labels", "power", "power_q")


def print_findings(tables: "Tables", notices: list[str]) -> None:
    """Print each contrast's findings and methods, and then what was read, and the notices."""
    from enrichbench.reports.analysis.answer import summary
    from enrichbench.reports.analysis.views import views_of

    views = views_of(tables)
    for view in views:
        print(printable(f"{view.name or view.contrast}: {summary(view)}") + "\n")
        if view.findings.empty:
            _print_nearest_sets(view)
        else:
            _print_first_findings(view, max(SHOWN_FINDINGS // len(views), FEWEST_SHOWN))
        print()
        _print_methods(view)
        print()
    for item, value in tables["account"].drop_duplicates("item")[["item", "value"]].to_numpy():
        print(printable(f"{item}: {value}"))
    print("", *map(printable, notices), sep="\n")


def _print_first_findings(view: "View", count: int) -> None:
    """A row for each finding's head, and below it one for its most specific set."""
    import pandas as pd

    from enrichbench.reports.analysis.answer import first_genes
    from enrichbench.reports.words import shortened

    top, rows = view.findings.head(count), []
    for row, genes in zip(
        top.to_dict("records"), first_genes(top["genes"], SHOWN_GENES), strict=True
    ):
        rows.append(
            {
                **row,
                "#": str(row["finding"]),
                "finding": shortened(row["title"], NAME_WIDTH),
                "sets": f"{row['n_explained'] + 1:>4}",
                "genes": f"rests on {row['carried_by']}" if row["carried_by"] else genes,
            }
        )
        if row["specific_title"]:
            name = "  " + shortened(row["specific_title"], NAME_WIDTH - 2)
            rows.append({"finding": name, "effect": row["specific_effect"], "q": row["specific_q"]})
    texts = ["#", "direction", "sets", "genes"]
    table = pd.DataFrame(rows).fillna(dict.fromkeys(texts, ""))
    formats = {"effect": "+.2f", "q": ".2g", "sets": "", "genes": ""}
    print_table(table, {"#": "", "finding": "", "direction": "", **formats})
    if len(rows) > len(top):
        print("An indented line is the most specific of a finding's strong sets.")
    if len(view.findings) > count:
        print(f"tables/findings.tsv has all {len(view.findings):,} findings.")


def _print_nearest_sets(view: "View") -> None:
    from enrichbench.reports.analysis.answer import first_genes
    from enrichbench.reports.words import shortened

    top = view.ranked.head(FEWEST_SHOWN)
    table = top.assign(
        set=[shortened(each, NAME_WIDTH) for each in top["title"]],
        genes=first_genes(top["drivers"], SHOWN_GENES),
    )
    numbers = {"effect": "+.2f", "p": ".2g", "q": ".2g"}
    print_table(table, {"set": "", "direction": "", **numbers, "genes": ""})


def _print_methods(view: "View") -> None:
    methods = view.table("methods")
    rates = {name: ".3f" for name in RATES if methods[name].notna().any()}
    print_table(methods, {"method": "", **rates})
    if len(methods) > 1:
        best = methods[methods["recommended"]].iloc[0]
        print(printable(f"Recommended: {best['method']}, because {best['reason']}."))
