"""Every figure of docs/performance.md. Run it on an idle machine, from an installed wheel.

    python benchmarks/performance.py [peers] [kernels] [runs] [wide] [graphs] [growth]

The last two run only if named. `peers` and `kernels` need the `benchmark` extra, and R's originals.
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
}

if __name__ == "__main__":
    common.as_a_worker()
    for part in sys.argv[1:] or list(PARTS)[:-2]:
        module, function = PARTS[part].split(".")
        getattr(importlib.import_module(module), function)()
