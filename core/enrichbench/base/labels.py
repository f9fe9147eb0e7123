"""Contestants' labels: a method's name with its options, as in `neat[string,tail=upper]`."""

import re
from collections.abc import Mapping

from enrichbench.base.errors import EnrichbenchError


def split_commas(text: str) -> list[str]:
    """Split at the commas that are outside brackets."""
    return [part.strip() for part in re.split(r",(?![^\[]*\])", text) if part.strip()]


def parse_label(label: str, strict: bool = False) -> tuple[str, dict[str, str]]:
    """The name and the options of a label. An option without `=` names the network.

    Other programs' labels may be any text, which unless `strict` is taken whole as a name.
    """
    match = re.fullmatch(r"([^\[\]]+?)\s*(?:\[([^\[\]]*)\])?", label.strip())
    if match is None:
        if strict:
            raise EnrichbenchError(f"cannot read {label!r}; write NAME or NAME[setting=value,...]")
        return label, {}
    options: dict[str, str] = {}
    for option in split_commas(match[2] or ""):
        key, equals, value = (part.strip() for part in option.partition("="))
        key, value = (key, value) if equals else ("network", key)
        if strict and key in options:
            raise EnrichbenchError(f"{label}: {key} is set twice; list the method once for each")
        options[key] = value
    return match[1], options


def format_label(name: str, options: Mapping[str, str]) -> str:
    parts = [value if key == "network" else f"{key}={value}" for key, value in options.items()]
    return f"{name}[{','.join(parts)}]" if parts else name
