"""`methods`: what is installed."""

import pandas as pd

from enrichbench.registry.discovery import discover
from enrichbench.registry.records import Container, Method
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
    table = pd.DataFrame([_row(method) for method in discover().methods.values()])
    return table.sort_values(["family", "method"], ignore_index=True)


def _supply(method: Method) -> str:
    """What a user must have to run a container method."""
    if not isinstance(code := method.implementation, Container):
        return ""
    if code.image is None:
        return f"{code.supply or 'its program'}, in an image or with --runtime local"
    if code.image.reference:
        return f"an engine that can pull {code.image.reference.partition('@')[0]}"
    return "an engine, which builds its image"


def _row(method: Method) -> dict[str, object]:
    settings = {name: setting.default for name, setting in method.settings.items()}
    return {
        "method": method.name,
        "family": method.family,
        "null": method.null,
        "runs": "native" if method.is_native else "container",
        "needs": ", ".join(method.needs),
        "settings": ", ".join(f"{name}={setting(value)}" for name, value in settings.items()),
        "supply": _supply(method),
    } | method.described()
