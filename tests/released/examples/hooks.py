# __init__.py
from pathlib import Path

import numpy as np
import pandas as pd

from enrichbench.evaluators import evaluator
from enrichbench.registry import hookimpl, methods_in


@evaluator("observed")  # The protocols that it needs.
def smallest_p(evidence):
    """Each method's smallest p-value; written to tables/smallest_p.tsv."""
    p = np.nanmin(evidence.observed, axis=(1, 2))  # Methods by datasets by sets.
    return pd.DataFrame({"method": evidence.methods, "p_value": p})


@hookimpl
def register_methods():
    return methods_in(__name__)  # Or container_methods(path_of_registry_yaml).


@hookimpl
def register_presets():
    return [Path(__file__).parent / "quick.yaml"]  # --preset quick


@hookimpl
def register_evaluators():
    return [smallest_p]
