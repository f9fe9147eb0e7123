"""Contrasts as users write them: `drug vs control in liver`, `age`, `A vs B * C vs D`."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.numbers import mostly_numbers
from enrichbench.io.samples.sheet import CONTROL_NAMES
from enrichbench.io.text.rows import heading

_VERSUS = re.compile(r"\s+(?:vs\.?|versus|against|-)\s+|_vs_|\s*[-,]\s*", re.IGNORECASE)
FORMS = (
    "write `A vs B` for two levels, a column of numbers for a slope, `A vs B * C vs D` for an "
    "interaction, and add `in LEVEL` for one level of another column"
)


class Effect(NamedTuple):
    """A column's level `case` minus its level `control`, or without these its slope."""

    column: str
    case: str = ""
    control: str = ""

    def __str__(self) -> str:
        return f"{self.case} vs {self.control}" if self.case else f"slope of {self.column}"


class Contrast(NamedTuple):
    """One effect, or the interaction of several, at the levels `within` of other columns."""

    effects: tuple[Effect, ...]
    within: tuple[tuple[str, str], ...] = ()

    @property
    def columns(self) -> list[str]:
        return [each[0] for each in (*self.effects, *self.within)]

    @property
    def _where(self) -> str:
        return f" in {' and '.join(level for _, level in self.within)}" if self.within else ""

    def __str__(self) -> str:
        return " * ".join(map(str, self.effects)) + self._where

    @property
    def meanings(self) -> tuple[str, str]:
        """What up and down mean."""
        first, *others = self.effects
        if others:
            what = (
                f"the change from {first.control} to {first.case}" if first.case else f"the {first}"
            )
            where = f"in {others[0].case} than in {others[0].control}"
            where = where if others[0].case else f"as {others[0].column} grows"
            return f"{what} is more upward {where}", f"{what} is more downward {where}"
        if first.case:
            where = f" in {first.case} than in {first.control}"
            return f"higher{where}", f"lower{where}"
        return f"rising with {first.column}", f"falling with {first.column}"


def read_contrasts(text: str, sheet: pd.DataFrame, source: str) -> list[Contrast]:
    """A bare column of categories gives a contrast for each level, against its control."""
    reader, text = _Reader(sheet, source), text.strip()
    cuts = (found.span() for found in re.finditer(r"\s+in\s+|\s*\|\s*", text))
    for head, tail in [(text, ""), *((text[:start], text[end:]) for start, end in cuts)]:
        within = [reader.level(each) for each in re.split(r"\s*,\s*|\s+and\s+", tail) if tail]
        if all(within) and (effects := reader.interaction(head)):
            found = [Contrast(x, tuple(filter(None, within))) for x in product(*effects)]
            if len(set(found[0].columns)) < len(found[0].columns):
                raise EnrichbenchError(f"the contrast {text!r} names one column twice")
            return found
    named = [name for name in sheet.columns if name and name != "sample"]
    columns = (f"{name} ({listing(sheet[name].unique(), 6)})" for name in named)
    raise EnrichbenchError(
        f"{source}: the contrast {text!r} does not fit the columns {listing(columns, 8)}; {FORMS}"
    )


class _Reader:
    def __init__(self, sheet: pd.DataFrame, source: str) -> None:
        self._sheet, self._source = sheet, source
        self._levels = {x: set(sheet[x]) - {""} for x in sheet.columns if x not in ("", "sample")}

    def interaction(self, text: str) -> list[list[Effect]]:
        for parts in ([text], re.split(r"\s*\*\s*", text), re.split(r"\s*:\s*", text)):
            if all(effects := [self._effects(part) for part in parts]):
                return effects
        return []

    def level(self, text: str) -> tuple[str, str] | None:
        for columns, level in self._scopes(text):
            if column := self._holding(columns, level):
                return column, level
        return None

    def _scopes(self, text: str) -> Iterator[tuple[list[str], str]]:
        """The columns that a text may be about: any, or the one that it names first."""
        yield list(self._levels), text
        named, *rest = re.split(r"\s*[:=,]\s*", text, maxsplit=1)
        if rest and named.lower() in self._levels:
            yield [named.lower()], rest[0]

    def _effects(self, text: str) -> list[Effect]:
        text = text.strip()
        for bare in dict.fromkeys([text, text.removeprefix("(").removesuffix(")")]):
            if (name := bare.lower().removeprefix("slope of ")) in self._levels:
                return self._whole(name)
            for columns, levels in self._scopes(bare):
                for found in _VERSUS.finditer(levels):
                    pair = levels[: found.start()], levels[found.end() :]
                    if pair[0] != pair[1] and (column := self._holding(columns, *pair)):
                        return [Effect(column, *pair)]
        return []

    def _holding(self, columns: list[str], *levels: str) -> str | None:
        holding = [name for name in columns if set(levels) <= self._levels[name]]
        if self._sheet[holding].nunique(axis=1).max() > 1:
            raise EnrichbenchError(
                f"{self._source}: {listing(levels)} may be of the columns {listing(holding)}; "
                f"put the column first, as in `{holding[0]}: {' vs '.join(levels)}`"
            )
        return holding[0] if holding else None

    def _whole(self, column: str) -> list[Effect]:
        levels = sorted(self._levels[column])
        if mostly_numbers(levels):
            return [Effect(column)]
        controls = [level for level in levels if heading(level) in CONTROL_NAMES]
        if len(controls) != 1 or len(levels) < 2:
            raise EnrichbenchError(
                f"{self._source}: it is not clear which of {listing(levels)} in {column} is the "
                f"control; name the levels, as in `--contrast '{levels[-1]} vs {levels[0]}'`"
            )
        return [Effect(column, level, controls[0]) for level in levels if level != controls[0]]
