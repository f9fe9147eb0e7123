"""`cache`, `fetch`, `images` and `methods`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import enrichbench
from enrichbench.base.errors import EnrichbenchError, printable
from enrichbench.cli import options
from enrichbench.cli.display import print_table, watched
from enrichbench.cli.options import option


def cache(
    prune: Annotated[
        float | None, option("GB", "Cut what can be computed again down to this; 0 clears it.")
    ] = None,
    remove_downloads: Annotated[
        bool, Option("--remove-downloads", help="Also remove fetched data and images.")
    ] = False,
) -> None:
    """Show the size of the cache, or prune it."""
    from enrichbench.engine.eviction import LIMIT_VARIABLE, limit_in_gb

    table = enrichbench.cache(prune=prune, remove_downloads=remove_downloads)
    print_table(table, {"holds": "", "megabytes": ",.0f", "path": ""})
    print(
        f"\nAll but downloads and images is kept within {limit_in_gb():g} GB; "
        f"{LIMIT_VARIABLE} sets that."
    )


def fetch(
    name: Annotated[
        str,
        Argument(
            help="A suite such as causes, sets such as reactome, a network such as string, or a "
            "GEO series. An unknown name lists all that there are."
        ),
    ],
    organism: Annotated[
        str | None,
        option("NAME", "Human [default], mouse, rat, zebrafish, fly, worm, yeast, Arabidopsis."),
    ] = None,
    labels: Annotated[
        Path | None, option("FILE", "Groups for a suite's datasets: its unresolved.tsv, filled in.")
    ] = None,
) -> None:
    """Download a public suite or resource into the cache."""
    from enrichbench.datasets.public import names
    from enrichbench.datasets.public.suites import shortfall

    table = enrichbench.fetch(name, organism=organism, labels=labels)
    if name not in names.SUITES:
        print_table(table, {"name": "", "kind": "", "path": ""})
        return
    print_table(table, {"name": "", "kind": "", "status": "", "detail": ""})
    datasets = table.loc[table["kind"] == "dataset", "status"]
    ready = int((datasets == "ready").sum())
    print(f"\n{ready} of {len(datasets)} datasets are ready in {names.suite_file(name).parent}")
    missing = printable(shortfall(name, table))
    if not ready or (table["status"] == "failed").any():
        raise EnrichbenchError(missing)
    if missing:
        print(missing)


def images(
    methods: Annotated[
        list[str] | None, Argument(metavar="[METHOD]...", help="By default, all that have one.")
    ] = None,
    base: options.Base = None,
    runtime: options.Runtime = "docker",
    save: Annotated[Path | None, option("DIR", "Also save the images here.")] = None,
    load: Annotated[Path | None, option("DIR", "Take saved images from here.")] = None,
    offline: options.Offline = False,
) -> None:
    """Build or pull the images that methods need."""
    table = watched(
        enrichbench.images,
        methods=",".join(methods) if methods else None,
        base=base,
        runtime=runtime,
        save=save,
        load=load,
        offline=offline,
    )
    print_table(table, dict.fromkeys(table.columns, ""))


def methods(
    details: Annotated[bool, Option("--details", help="Show needs and settings too.")] = False,
) -> None:
    """List the installed methods."""
    table = enrichbench.methods()
    table.loc[table["reconstruction"], "method"] += " (reconstruction)"
    shown = ["method", "family", "null"]
    shown += ["needs", "settings"] if details else ["summary"]
    print_table(table, dict.fromkeys(shown, ""))
    contained = table[table["runs"] == "container"]
    first_sentences = [text.partition(". ")[0].rstrip(".") for text in contained["agreement"]]
    columns = {
        "in a container": list(contained["method"]),
        "what was run": first_sentences,
        "what you supply": list(contained["supply"]),
    }
    print()
    print_table(columns, dict.fromkeys(columns, ""))
