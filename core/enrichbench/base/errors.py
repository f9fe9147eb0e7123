"""Errors that users are meant to read."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches


class EnrichbenchError(Exception):
    """A fault that the user can put right, such as bad input. The message names the cause."""


class Skip(Exception):
    """Raised by a method to decline all the cases of a call, which then count as skipped.

    Its one argument is the message for the user, and should name the remedy.

    Examples
    --------
    >>> reason = Skip("it needs three samples in each group")
    """


def listing(names: Iterable[object], limit: int = 5) -> str:
    """The first few names, and how many more there are."""
    shown = [str(name) for name in names]
    rest = f" and {len(shown) - limit} more" if len(shown) > limit else ""
    return ", ".join(shown[:limit]) + rest


def unknown(kind: str, name: str, known: Iterable[str]) -> EnrichbenchError:
    """The error for a name that is not among `known`, with the nearest match."""
    choices = sorted(known)
    close = get_close_matches(name, choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return EnrichbenchError(
        f"unknown {kind} {name!r}.{hint} Known: {listing(choices, 12) or 'none'}."
    )


def counted(number: int, noun: str) -> str:
    """A count with its noun, such as `1 gene` or `1,200 genes`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def span(numbers: Collection[int]) -> str:
    """The range of some counts, such as `15 to 1,200`, or just `15` if they are all the same."""
    least, most = min(numbers), max(numbers)
    return f"{least:,}" if least == most else f"{least:,} to {most:,}"


def printable(text: object) -> str:
    """The text on one line, without characters that XML forbids or that steer a terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(text))
