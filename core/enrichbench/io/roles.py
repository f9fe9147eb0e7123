"""Columns as users name them, as in `--columns id=Gene,p=P.Value`, and as messages offer them."""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from enrichbench.base.errors import EnrichbenchError, listing, unknown

Roles = Mapping[str, str]
GivenRoles = str | Mapping[str, str | int] | None


def heading(name: str) -> str:
    """A column name without what programs and people vary: `adj.P.Val` is `adjpval`."""
    return re.sub(r"[\W_]", "", name.lower())


def parse_roles(given: GivenRoles, option: str) -> dict[str, str]:
    """Each role's column, from a mapping or from text such as `id=Gene,p=P.Value`."""
    if given is None or isinstance(given, Mapping):
        return {str(role).lower(): str(column) for role, column in (given or {}).items()}
    if not isinstance(given, str):
        raise EnrichbenchError(f"{option} takes a dict with the column of each role")
    roles = {}
    # A column's name may itself have a comma.
    for pair in re.split(r",(?=\s*\w+\s*=)", given.strip(", ")):
        role, _, column = (part.strip() for part in pair.partition("="))
        if not column:
            raise EnrichbenchError(f"{option} takes ROLE=COLUMN, divided by commas, not {pair!r}")
        if role.lower() in roles:
            raise EnrichbenchError(f"{option} names two columns as {role}")
        roles[role.lower()] = column
    return roles


def require_known_roles(roles: Roles, known: Collection[str], source: str) -> None:
    for role in roles:
        if role not in known:
            raise EnrichbenchError(f"{source}: {unknown('role of a column', role, known)}")


def find_column(names: Sequence[str], wanted: str, source: str) -> int:
    """The position of the column that the user means, by name or by number from 1.

    Letter case and punctuation, which R changes, count only where two names need them.
    """
    for spelling in (str, str.lower, heading):
        found = [i for i, name in enumerate(names) if spelling(name) == spelling(wanted)]
        if len(found) == 1 and spelling(wanted):
            return found[0]
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise EnrichbenchError(f"{source}: {unknown('column', wanted, column_labels(names))}")


def column_labels(names: Sequence[str]) -> list[str]:
    """What the user can call each column: its name, or its number if that is blank or repeated."""
    counts = Counter(names)
    return [name if name and counts[name] == 1 else str(i + 1) for i, name in enumerate(names)]


def its_columns(names: Sequence[str]) -> str:
    """The sentence with which a message lists a table's columns."""
    return f"Its columns are {listing(column_labels(names), 30)}"


def pasteable(option: str) -> str:
    """An option and its value, such as `--id-column Gene name`, with any quotes that it needs."""
    flag, _, value = option.partition(" ")
    if re.fullmatch(r"\w[\w.,=-]*", value):
        return option
    # Windows knows only double quotes, within which other shells still expand these characters.
    if re.search(r'[$`!"]|\\(\\|$)', value):
        return f"{flag} {shlex.quote(value)}"
    return f'{flag} "{value}"'
