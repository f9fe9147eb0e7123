"""`methods`: what is installed."""

import pandas as pd

from enrichbench.registry.discovery import Registry, discover
from enrichbench.registry.records import Method
from enrichbench.reports.words import setting


def methods() -> pd.DataFrame:
    """List the installed methods.

    Returns
    -------
    pandas.DataFrame
        A row for each method, by family, with its needs, settings and description.

    Examples
    --------
    >>> "fisher" in set(enrichbench.methods()["method"])
    True
    """
    return describe(discover())


def describe(registry: Registry) -> pd.DataFrame:
    table = pd.DataFrame([_row(method) for method in registry.methods.values()])
    return table.sort_values(["family", "method"], ignore_index=True)


def _row(method: Method) -> dict[str, object]:
    settings = {name: setting.default for name, setting in method.settings.items()}
    return {
        "method": method.name,
        "family": method.family,
        "null": method.null,
        "runs": "native" if method.is_native else "container",
        "needs": ", ".join(method.needs),
        "settings": ", ".join(f"{name}={setting(value)}" for name, value in settings.items()),
        "reconstruction": method.reconstruction,
    } | method.described()
