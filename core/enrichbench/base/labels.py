"""Labels: a method's name with its options, as in `neat[string,tail=upper]`."""

import re
from collections.abc import Iterator, Mapping
from itertools import product

from enrichbench.base.errors import EnrichbenchError

_TO_BRACKETS = str.maketrans("()", "[]")
_TO_PARENTHESES = str.maketrans("[]", "()")


def _split(text: str, separator: str) -> list[str]:
    """Split at each separator that is outside brackets and parentheses, and after no backslash."""
    parts, end = [], len(text)
    in_brackets = in_parentheses = False
    # From the right, so that a bracket which is never closed encloses nothing.
    for at in reversed(range(len(text))):
        character = text[at]
        if character == "]":
            in_brackets = True
        elif character == ")":
            in_parentheses = True
        elif character == "(":
            in_parentheses = False
        elif character == "[":
            in_brackets = in_parentheses = False
        elif character == separator:
            is_escaped = text[at - 1 : at] == "\\"
            if not (in_brackets or in_parentheses or is_escaped):
                parts.append(text[at + 1 : end])
                end = at
    parts.append(text[:end])
    return [part.strip() for part in reversed(parts) if part.strip()]


def split_commas(text: str) -> list[str]:
    """The labels or names in a list such as `a,b[x=1,y=2]`."""
    return _split(text, ",")


def parse_label(label: str, strict: bool = False) -> tuple[str, dict[str, str]]:
    """The name and the options of a label. An option without `=` names the network.

    Other programs' labels may be any text, which unless `strict` is taken whole as a name.
    """
    match = re.fullmatch(r"([^\[\]]+)(?:\[([^\[\]]*)\])?", label.strip())
    if match is None:
        if strict:
            raise EnrichbenchError(f"cannot read {label!r}; write NAME or NAME[setting=value,...]")
        return label, {}
    options: dict[str, str] = {}
    for option in split_commas(match[2] or ""):
        key, equals, value = (part.strip() for part in option.partition("="))
        if not equals:
            key, value = "network", key
        if strict and key in options:
            raise EnrichbenchError(f"{label}: {key} is set twice; to try both, write {key}=A|B")
        options[key] = value
    return match[1].strip(), options


def format_label(name: str, options: Mapping[str, str]) -> str:
    """The inverse of `parse_label`."""
    parts = [value if key == "network" else f"{key}={value}" for key, value in options.items()]
    return f"{name}[{','.join(parts)}]" if parts else name


def swept(options: Mapping[str, str]) -> Iterator[dict[str, str]]:
    r"""Every combination of the values that `|` separates. `\|` is the character itself."""
    for values in product(*(_split(text, "|") or [""] for text in options.values())):
        yield dict(zip(options, values, strict=True))


def split_members(text: str) -> list[str]:
    """The labels in an ensemble's `a+b(setting=value)`, where parentheses stand for brackets."""
    return [part.translate(_TO_BRACKETS) for part in _split(text, "+")]


def join_members(labels: list[str]) -> str:
    """The inverse of `split_members`."""
    return "+".join(labels).translate(_TO_PARENTHESES)


def method_names(label: str) -> set[str]:
    """The method that a label names and, if that is an ensemble, its members."""
    name, options = parse_label(label)
    members = (each for text in _split(options.get("of", ""), "|") for each in split_members(text))
    return {name}.union(*map(method_names, members))
