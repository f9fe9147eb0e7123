import pandas as pd

from enrichbench.evaluators import evaluator
from enrichbench.registry.hooks import hookimpl


@evaluator("observed")
def strong_calls(evidence):
    """Sets below 0.001. `observed` is methods by datasets by sets."""
    calls = (evidence.observed < 0.001).sum(axis=(1, 2))
    return pd.DataFrame({"method": evidence.methods, "calls": calls})


@hookimpl
def register_evaluators():
    return [strong_calls]
