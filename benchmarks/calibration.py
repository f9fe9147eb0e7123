"""Do calibrated p-values hold their error rate?

    python benchmarks/calibration.py [--methods A,B] [--datasets N]

Each method is calibrated as `analyze` does it, on copies of the studies of the suite `diseases`
whose sample labels are shuffled. A study's copies are all judged against one set of permutations,
so the standard error is taken over studies.
"""

import argparse
import dataclasses

import numpy as np
import pandas as pd
from common import as_a_worker, cases_of, print_table

from enrichbench.datasets.suite import load_suite
from enrichbench.engine.execute import Engine
from enrichbench.engine.plan import Execution
from enrichbench.engine.progress import Watcher
from enrichbench.protocols.base import Source
from enrichbench.protocols.labels import SampleLabels
from enrichbench.registry.contestants import resolve
from enrichbench.registry.discovery import discover
from enrichbench.registry.presets import load_preset
from enrichbench.registry.records import USUAL_LABELLINGS
from enrichbench.runtimes.calibrated import CalibratedOutcome, significant_share

COPIES = 40


def calibrated_methods(names):
    """The named methods, or all the Python ones, with the settings of a calibration run."""
    registry = discover()
    usual = [
        method
        for method in registry.methods.values()
        if method.is_native and not method.is_control and not method.calibrated
    ]
    configs = resolve(
        names or usual, registry, ["string"], load_preset("analyze", registry).settings
    )
    return [dataclasses.replace(config, calibrate=USUAL_LABELLINGS) for config in configs]


def rates(outcomes):
    """One method's rates on one study's copies, or None if it declines the study."""
    if failed := [each for each in outcomes if not each.status.final]:
        raise SystemExit(f"{failed[0].message}\n{failed[0].log}")
    if not isinstance(outcomes[0], CalibratedOutcome):
        return None
    return {
        "raw p < 0.05": outcomes[0].null_rate,
        "calibrated p < 0.05": significant_share(outcomes),
        "copies with any q < 0.05": np.mean([np.any(each.q < 0.05) for each in outcomes]),
    }


def main(methods, n_datasets):
    suite, configs = load_suite("diseases"), calibrated_methods(methods)
    # With fewer splits than labellings, calibration is limited by the study and not by the method.
    studies = [each for each in suite.datasets if each.design.n_splits > USUAL_LABELLINGS]
    cases = {Source(each, 1): cases_of(SampleLabels(), COPIES) for each in studies[:n_datasets]}
    with Engine(Execution(), Watcher()) as engine:
        results = engine.run(configs, cases, suite.knowledge)
    rows = []
    for config in configs:
        found = [rates(results.table(config, source).outcomes) for source in cases]
        table = pd.DataFrame([each for each in found if each])
        means = [f"{table[name].mean():.1%} ({table[name].sem():.1%})" for name in table]
        rows.append([config.label, len(table), *means])
    header = "method", "studies", "raw p < 0.05", "calibrated p < 0.05", "copies with any q < 0.05"
    print_table(header, rows)


if __name__ == "__main__":
    as_a_worker()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--methods")
    parser.add_argument("--datasets", type=int, default=10)
    arguments = parser.parse_args()
    main(arguments.methods, arguments.datasets)
