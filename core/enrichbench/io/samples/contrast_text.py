"""Contrasts as users type them: `drug vs control in liver`, `age`, `(A + B)/2 - C`.

A level may hold any character, so the text is not split by a grammar. It is cut at each possible
place, and a cut is kept if its parts are levels of the sheet.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from itertools import product

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.levels import spelling_key
from enrichbench.io.numbers import mostly_numbers
from enrichbench.io.roles import pasteable
from enrichbench.io.samples.arithmetic import level_weights
from enrichbench.io.samples.contrasts import Contrast, Effect
from enrichbench.io.samples.groups import usual_control
from enrichbench.io.samples.readings import DECLARATIONS, Reading
from enrichbench.io.samples.sheet import NO_LEVEL, SampleSheet, typed_name

_VERSUS = r"\s(?:vs?\.?|versus|against)\s|[_.]vs[_.]"
# What may stand between two levels, with the least ambiguous first.
_SEPARATORS = (_VERSUS, r"\s[-\u2013\u2212]\s", r"[-\u2013\u2212,]")
_WITHIN = r"\sin\s|\|"
# A column with more values is no column of levels, and is searched only for exact spellings.
MOST_LEVELS = 1000
FORMS = (
    "write `A vs B` for two levels, `(A + B)/2 - C` for more, a column of numbers for a slope, "
    "`A vs B * C vs D` for an interaction, and add `in LEVEL` for one level of another column"
)


def _cuts(text: str, separator: str) -> Iterator[tuple[str, str]]:
    """The text before and after each place where the pattern `separator` matches."""
    for found in re.finditer(f"(?=({separator}))", text, re.IGNORECASE):
        yield text[: found.start(1)].strip(), text[found.end(1) :].strip()


class ContrastReader:
    """Reads contrasts among some `columns` of a sheet.

    A column's bare name means its slope, or each of its levels against the control. `readings` are
    what the user has declared of columns, and `case` and `control` the levels that they named.
    """

    def __init__(
        self,
        sheet: SampleSheet,
        columns: Collection[str],
        readings: Mapping[str, Reading],
        case: str | None = None,
        control: str | None = None,
    ) -> None:
        self._sheet, self._readings, self._case, self._control = sheet, readings, case, control
        self._levels = {name: set(sheet.table[name]) - {""} for name in columns}

    def read(self, text: str) -> list[Contrast]:
        """The contrasts that `text` asks for, or none if it does not fit the columns."""
        text = text.strip()
        # limma's makeContrasts lets a contrast be named.
        named = re.fullmatch(r"([\w.]+)\s*=([^=]+)", text)
        if named and not self._sheet.find_column(named[1]):
            contrasts = self.read(named[2])
            if len(contrasts) == 1:
                return [contrasts[0]._replace(name=named[1])]
        for head, tail in [(text, ""), *_cuts(text, _WITHIN)]:
            within = self._within(tail) if tail else []
            if within is not None and (effects := self._interaction(head)):
                contrasts = [Contrast(each, tuple(within)) for each in product(*effects)]
                if len(set(contrasts[0].columns)) < len(contrasts[0].columns):
                    raise EnrichbenchError(f"the contrast {text!r} names one column twice")
                return contrasts
        return []

    def misfit(self, text: str) -> EnrichbenchError:
        """The error for a text that `read` finds no contrast in."""
        columns = self._sheet.described(self._levels)
        return self._sheet.error(
            f"the contrast {text!r} does not fit the columns {columns}; {FORMS}"
        )

    def pair(self, case: str, control: str) -> Effect | None:
        """One level against another, in the column that has both."""
        return self._pair(list(self._levels), case, control)

    def crossed(self, columns: list[str]) -> list[Contrast]:
        """The contrasts of the interaction of whole columns, or of one column alone."""
        return [Contrast(each) for each in product(*map(self._whole_column, columns))]

    def _whole_column(self, column: str, reading: Reading | None = None) -> list[Effect]:
        """What a column's bare name means."""
        control = self._level(column, self._control) if self._control is not None else None
        levels = sorted(self._levels[column] - NO_LEVEL)
        reading = reading or self._readings.get(column) or ("categories" if control else None)
        if reading == "numbers" or (reading is None and mostly_numbers(levels)):
            return [Effect(column)]
        control = control or usual_control(levels)
        case = self._level(column, self._case) if self._case is not None else None
        cases = [level for level in ([case] if case else levels) if level != control]
        if control is None and case and len(levels) == 2:
            control = levels[0] if levels[1] == case else levels[1]
        if control is None or not cases:
            # If the cause is a missing value or a slip of spelling, this says so.
            self._sheet.categories(column)
            example = ", as in " + pasteable(f"--control {levels[0]}") if levels else ""
            raise self._sheet.error(
                f"it is not clear which of {listing(levels)} in {column} is the control; "
                f"name it{example}"
            )
        return [Effect.between(column, level, control) for level in cases]

    def _within(self, text: str) -> list[tuple[str, str]] | None:
        """The columns and levels that follow `in`, or None if `text` is not a list of levels."""
        for columns, level in self._scopes(text):
            if found := self._holding(columns, level):
                return [(found[0], found[1][0])]
        parts = re.split(r",|\sand\s", text)
        each = [self._within(part.strip()) for part in parts] if len(parts) > 1 else [None]
        return [level[0] for level in each if level] if all(each) else None

    def _interaction(self, text: str) -> list[list[Effect]]:
        """For each part of an interaction, the effects that it may stand for."""
        for parts in ([text], text.split("*"), text.split(":")):
            effects = [self._effects(part.strip()) for part in parts]
            if all(effects):
                return effects
        return []

    def _effects(self, text: str) -> list[Effect]:
        for bare in dict.fromkeys([text, text.removeprefix("(").removesuffix(")")]):
            if whole := self._named_column(bare):
                return self._whole_column(*whole)
            for (columns, levels), separator in product(self._scopes(bare), _SEPARATORS):
                pairs = {self._pair(columns, *cut) for cut in _cuts(levels, separator)}
                effects = [effect for effect in pairs if effect]
                if len(effects) > 1:
                    raise EnrichbenchError(
                        f"the contrast {text!r} may mean {' or '.join(sorted(map(str, effects)))}; "
                        "write one of those"
                    )
                if effects:
                    return effects
        for columns, expression in self._scopes(text):
            if effect := self._arithmetic(columns, expression):
                return [effect]
        return []

    def _named_column(self, text: str) -> tuple[str, Reading | None] | None:
        """The column of `time`, `slope of time` or `factor(time)`, and the reading asked for."""
        forms: list[tuple[str, Reading | None]] = [(text, None)]
        if text.lower().startswith("slope of "):
            forms.append((text[len("slope of ") :], "numbers"))
        if (call := re.fullmatch(r"([\w.]+)\((.+)\)", text)) and call[1] in DECLARATIONS:
            forms.append((call[2], DECLARATIONS[call[1]]))
        for name, reading in forms:
            if (column := self._sheet.find_column(name)) and column in self._levels:
                return column, reading
        return None

    def _scopes(self, text: str) -> Iterator[tuple[list[str], str]]:
        """The columns that a text may be about: any, or the one that it names first."""
        yield list(self._levels), text
        for name, rest in _cuts(text, r"==|[:=,\s]"):
            if (column := self._sheet.find_column(name)) and column in self._levels:
                yield [column], rest

    def _pair(self, columns: list[str], case: str, control: str) -> Effect | None:
        found = self._holding(columns, case, control)
        if found is None or found[1][0] == found[1][1]:
            return None
        return Effect.between(found[0], *found[1])

    def _arithmetic(self, columns: list[str], text: str) -> Effect | None:
        sides = re.split(_VERSUS, text, flags=re.IGNORECASE)
        expression = f"({sides[0]}) - ({sides[1]})" if len(sides) == 2 else text
        fitting = {}
        for column in (name for name in columns if len(self._levels[name]) <= MOST_LEVELS):
            levels = self._levels[column]
            # R heads a level's column of the model matrix with the factor's name and the level.
            prefixes = re.findall(re.escape(column), text, re.IGNORECASE)
            spellings = {prefix + x: x for prefix in prefixes for x in levels}
            weights = level_weights(expression, spellings | {x: x for x in levels})
            if weights and len(weights) > 1:
                fitting[column] = weights
        if not fitting:
            return None
        column = self._one_column(list(fitting), text)
        weights = fitting[column]
        if abs(total := sum(weights.values())) > 1e-9:
            raise EnrichbenchError(
                f"the weights in the contrast {text!r} add up to {total:g}, not 0, so it is not a "
                "difference; divide a sum by its number of levels, as in `(A + B)/2 - C`"
            )
        is_pair = sorted(weights.values()) == [-1, 1]
        ordered = tuple(sorted(weights.items(), key=lambda item: -item[1]))
        return Effect(column, ordered, "" if is_pair else text)

    def _holding(self, columns: list[str], *typed: str) -> tuple[str, list[str]] | None:
        """The column that has all these levels, and the levels as it spells them."""
        exact = [name for name in columns if self._levels[name].issuperset(typed)]
        holding = exact or [x for x in columns if all(self._level(x, level) for level in typed)]
        if not holding:
            return None
        column = self._one_column(holding, " vs ".join(typed))
        return column, [str(self._level(column, level)) for level in typed]

    def _one_column(self, columns: list[str], text: str) -> str:
        """The first of the columns that `text` fits, if they all say the same of each sample."""
        if len(columns) > 1 and self._sheet.table[columns].nunique(axis=1).max() > 1:
            raise self._sheet.error(
                f"{text} may be of the columns {listing(columns)}; put the column first, as in "
                f"`{typed_name(columns[0])}: {text}`"
            )
        return columns[0]

    def _level(self, column: str, typed: str) -> str | None:
        """The column's level that was typed: perhaps quoted, or after the column's name as in R."""
        forms = [typed, typed.strip("'\"`")]
        if typed.lower().startswith(column):
            forms.append(typed[len(column) :].removeprefix("_"))
        exact = (form for form in forms if form in self._levels[column])
        alike = (self._by_spelling[column].get(spelling_key(form)) for form in forms)
        return next(exact, None) or next(filter(None, alike), None)

    @cached_property
    def _by_spelling(self) -> dict[str, dict[str, str]]:
        return {
            column: {spelling_key(x): x for x in levels} if len(levels) <= MOST_LEVELS else {}
            for column, levels in self._levels.items()
        }
