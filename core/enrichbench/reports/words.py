"""Small helpers for computed sentences."""

import re
from collections.abc import Iterable, Mapping


def joined(names: Iterable[object], limit: int = 8) -> str:
    """`a, b and c`, or the first few and how many more."""
    shown = [str(name) for name in names]
    if len(shown) > limit + 1:
        shown[limit:] = [f"{len(shown) - limit} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: object) -> str:
    """On one line, and without the characters that XML forbids."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(text))


def shortened(text: object, limit: int) -> str:
    """Cut in the middle, since names often differ only at the end."""
    whole, tail = printable(text), limit // 3
    return whole if len(whole) <= limit else f"{whole[: limit - tail - 1]}…{whole[-tail:]}"


def without_shared_settings(labels: Iterable[str]) -> dict[str, str]:
    """Each label with its network, `calibrate`, and the settings that tell it from a namesake."""
    parsed = {label: re.split(r"[\[,]", label.removesuffix("]")) for label in labels}
    short = {}
    for label, (name, *own) in parsed.items():
        shared = set(own).intersection(*(each for each in parsed.values() if each[0] == name))
        kept = [x for x in own if x not in shared or "=" not in x or x.startswith("calibrate=")]
        short[label] = label if kept == own else f"{name}[{','.join(kept)}]" if kept else name
    return short


def setting(value: object) -> str:
    """A value as a user would type it."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={setting(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return f"[{'; '.join(map(setting, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
