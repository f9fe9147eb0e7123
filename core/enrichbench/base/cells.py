"""Text in files that may be opened in a spreadsheet."""

import re

# A leading sign starts a formula too, unless only a number follows it.
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.]*\Z))|[\t\r]")


def as_text(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
