"""Contestants' labels: a method's name with its options, as in `neat[string,tail=upper]`."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from enrichbench.base.errors import EnrichbenchError

_BRACKETS, _PARENTHESES = str.maketrans("()", "[]"), str.maketrans("[]", "()")


def _split(text: str, mark: str) -> list[str]:
    """Split at the marks that are outside brackets and parentheses."""
    parts = re.split(rf"(?<!\\){re.escape(mark)}(?![^\[]*\])(?![^(\[]*\))", text)
    return [part.strip() for part in parts if part.strip()]


def split_commas(text: str) -> list[str]:
    return _split(text, ",")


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
            raise EnrichbenchError(f"{label}: {key} is set twice; to try both, write {key}=A|B")
        options[key] = value
    return match[1], options


def format_label(name: str, options: Mapping[str, str]) -> str:
    parts = [value if key == "network" else f"{key}={value}" for key, value in options.items()]
    return f"{name}[{','.join(parts)}]" if parts else name


def swept(options: Mapping[str, str]) -> Iterator[dict[str, str]]:
    r"""Every combination of the values that `|` separates. `\|` is the character itself."""
    for values in product(*(_split(text, "|") or [""] for text in options.values())):
        yield dict(zip(options, values, strict=True))


def split_members(text: str) -> list[str]:
    """The labels in `a+b(setting=value)`, where parentheses stand for brackets."""
    return [part.translate(_BRACKETS) for part in _split(text, "+")]


def join_members(labels: list[str]) -> str:
    return "+".join(labels).translate(_PARENTHESES)
