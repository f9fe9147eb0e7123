"""Small helpers for computed sentences."""

from collections.abc import Iterable, Mapping

from enrichbench.base.errors import printable
from enrichbench.base.labels import format_label, parse_label


def joined(names: Iterable[object], limit: int = 8) -> str:
    """`a, b and c`, or the first few and how many more."""
    shown = [str(name) for name in names]
    if len(shown) > limit + 1:
        shown[limit:] = [f"{len(shown) - limit} more"]
    if len(shown) < 2:
        return "".join(shown)
    return f"{', '.join(shown[:-1])} and {shown[-1]}"


def shortened(text: object, limit: int) -> str:
    """The text in at most `limit` letters. The middle goes, as names often differ at the end."""
    whole, tail = printable(text), limit // 3
    return whole if len(whole) <= limit else f"{whole[: limit - tail - 1]}…{whole[-tail:]}"


def without_shared_settings(labels: Iterable[str]) -> dict[str, str]:
    """A short form of each method's label.

    It keeps the network, `calibrate`, and the settings in which it differs from another label of
    the same method.
    """
    parsed = {label: parse_label(label) for label in labels}
    short = {}
    for label, (name, settings) in parsed.items():
        namesakes = [others for method, others in parsed.values() if method == name]
        kept = {
            key: value
            for key, value in settings.items()
            if key in ("network", "calibrate") or any(x.get(key) != value for x in namesakes)
        }
        short[label] = label if kept == settings else format_label(name, kept)
    return short


def setting(value: object) -> str:
    """A value as a user would type it."""
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={setting(each)}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return f"[{'; '.join(map(setting, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def verb(plural: str, subjects: int) -> str:
    """The form of a regular verb that agrees with this many subjects."""
    return plural if subjects > 1 else f"{plural}s"


def noted(text: str, note: str) -> str:
    """The text, followed by the note in brackets if there is one."""
    return f"{text} ({note})" if note else text
