"""Every speed and growth figure of docs/performance.md. Run it on an idle machine.

    python benchmarks/performance.py [ratios] [graphs] [kernels] [growth] [scoring] [commands]

`ratios` needs the `benchmark` extra, and times the R originals if Rscript has their packages.
"""

import importlib
import sys

import common

PARTS = {
    "ratios": "originals.ratios",
    "graphs": "originals.graph_ratios",
    "kernels": "kernel_bounds.report",
    "growth": "growth.tenfold",
    "scoring": "commands.many_pvalues",
    "commands": "commands.report",
}

if __name__ == "__main__":
    common.as_a_worker()
    for part in sys.argv[1:] or PARTS:
        module, function = PARTS[part].split(".")
        getattr(importlib.import_module(module), function)()
