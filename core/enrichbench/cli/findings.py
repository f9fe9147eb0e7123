"""What `analyze` prints of its results."""

from typing import TYPE_CHECKING

from enrichbench.base.errors import printable
from enrichbench.cli.display import print_table

if TYPE_CHECKING:
    from enrichbench.output.collections import Tables

SHOWN_SETS, FEWEST_SHOWN = 15, 5
SHOWN_GENES = 4
NAME_WIDTH = 44


def print_findings(tables: "Tables", notices: list[str]) -> None:
    from enrichbench.reports.analysis.answer import first_genes, summary
    from enrichbench.reports.analysis.views import views_of
    from enrichbench.reports.words import shortened

    views = views_of(tables)
    for view in views:
        top, methods = (
            view.heads.head(max(SHOWN_SETS // len(views), FEWEST_SHOWN)),
            view.table("methods"),
        )
        print(printable(f"{view.name or view.contrast}: {summary(view)}") + "\n")
        shown = top.assign(
            set=[shortened(each, NAME_WIDTH) for each in top["title"]],
            agree=top["agreeing"],
            similar=top["theme_size"] - 1,
            genes=first_genes(top["drivers"], SHOWN_GENES),
        )
        numbers = {"effect": "+.2f", "p": ".2g", "q": ".2g"} | (
            {"agree": "d"} if len(methods) > 1 else {}
        )
        print_table(shown, {"set": "", "direction": "", **numbers, "similar": "d", "genes": ""})
        print()
        figures = ("fpr_decoys", "fpr_gene_labels", "fpr_sample_labels", "power", "power_q")
        rates = {name: ".3f" for name in figures if methods[name].notna().any()}
        print_table(methods, {"method": "", **rates})
        if len(methods) > 1:
            best = methods[methods["recommended"]].iloc[0]
            print(printable(f"Recommended: {best['method']}, because {best['reason']}."))
        print()
    for item, value in tables["account"].drop_duplicates("item")[["item", "value"]].to_numpy():
        print(printable(f"{item}: {value}"))
    print("", *map(printable, notices), sep="\n")
