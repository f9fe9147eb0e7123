"""Every figure of docs/performance.md. Run it on an idle machine, from an installed wheel.

The parts `graphs` and `growth` run only if they are named. `peers` and `kernels` need the
`benchmark` extra and R's originals, and `wide` ends with a row that needs Docker. The pinned suites
`diseases` and `causes` and the Gene Ontology are downloaded on first use.
"""

import argparse
import importlib
from types import SimpleNamespace

import common

from enrichbench.datasets.named import locate

# Each part is a function that takes the Gene Ontology's files and `short`, and prints its tables.
PARTS = {
    "waits": "waits.report",
    "peers": "peers.report",
    "kernels": "originals.ratios",
    "runs": "commands.whole_runs",
    "wide": "wide.report",
    "graphs": "originals.graph_ratios",
    "growth": "growth.tenfold",
}
USUAL_PARTS = ["waits", "peers", "kernels", "runs", "wide"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=USUAL_PARTS, help=", ".join(PARTS))
    parser.add_argument("--go", default="go-bp", help="human GO sets, as GMT in Entrez ids")
    parser.add_argument("--ontology", default="go", help="the ontology itself")
    parser.add_argument("--annotations", default="gene2go", help="the terms of each gene")
    parser.add_argument("--short", action="store_true", help="fewer datasets and repeats")
    options = parser.parse_args()
    given = SimpleNamespace(
        short=options.short,
        go=locate("sets", options.go).resolve(),
        ontology=locate("ontology", options.ontology).resolve(),
        annotations=locate("annotations", options.annotations).resolve(),
    )
    for part in options.parts:
        module, function = PARTS[part].split(".")
        getattr(importlib.import_module(module), function)(given)


if __name__ == "__main__":
    common.as_a_worker()
    main()
