"""Every figure of docs/performance.md. Run it on an idle machine, from an installed wheel.

    python benchmarks/performance.py [peers] [kernels] [runs] [wide] [graphs] [growth] [all-runs]

The last three run only if named; `all-runs` is `runs` on the whole human suite, and takes hours.
`peers` and `kernels` need the `benchmark` extra, and R's originals; `wide` ends with a row that
needs Docker.
"""

import importlib
import sys

import common

PARTS = {
    "peers": "peers.report",
    "kernels": "originals.ratios",
    "runs": "commands.whole_runs",
    "wide": "wide.report",
    "graphs": "originals.graph_ratios",
    "growth": "growth.tenfold",
    "all-runs": "commands.all_runs",
}

if __name__ == "__main__":
    common.as_a_worker()
    for part in sys.argv[1:] or list(PARTS)[:-3]:
        module, function = PARTS[part].split(".")
        getattr(importlib.import_module(module), function)()
