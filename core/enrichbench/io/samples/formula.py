"""A design's formula, as a model matrix and the weights of its contrasts."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, printable, unknown
from enrichbench.io.numbers import Spelling
from enrichbench.io.samples.contrasts import Contrast
from enrichbench.io.samples.design import filled, is_amount
from enrichbench.model import Floats

# A name in backticks, or a bare one that is no function, keyword or part of a quoted level.
_NAME = re.compile(r"""'[^']*'|"[^"]*"|`([^`]+)`|(?<![\w.])([^\W\d][\w.]*+)(?!\s*[(=])""")
_CONSTANTS = ("True", "False", "None")


@dataclass(frozen=True)
class Formula:
    """`terms` are formulaic's, in which column `i` of `columns` is called `v{i}`.

    Sheets have names that are no identifiers, and their letter case is not kept.
    """

    terms: tuple[Any, ...]
    columns: tuple[str, ...]
    text: str

    @classmethod
    def of(cls, text: str, sheet: pd.DataFrame, source: str) -> "Formula":
        import formulaic

        columns: list[str] = []

        def coded(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            if not name or name in _CONSTANTS or name.startswith("contr."):
                return found[0]
            if name.lower() not in sheet:
                fault = unknown("column", name, filter(None, sheet.columns))
                raise EnrichbenchError(f"{source}: in the design, {fault}")
            columns.extend({name.lower()} - {*columns})
            return f"v{columns.index(name.lower())}"

        right = text.rpartition("~")[2].strip()
        if "|" in right:
            raise EnrichbenchError("the design takes no random effects; name them with --subject")
        try:
            terms = tuple(formulaic.Formula(_NAME.sub(coded, right)))
        except (formulaic.errors.FormulaicError, SyntaxError) as error:
            raise _unusable(right, error) from None
        if not columns:
            raise EnrichbenchError(f"the design {text!r} names no column of {source}")
        return cls(terms, tuple(columns), f"~ {right}")

    def columns_of(self, term: Any) -> list[str]:
        return [self.columns[int(i)] for i in re.findall(r"\bv(\d+)\b", str(term))]

    def without(self, columns: Collection[str]) -> "Formula":
        """Without the terms that have any of these columns."""
        kept = tuple(x for x in self.terms if set(self.columns_of(x)).isdisjoint(columns))
        return Formula(kept, self.columns, self.text)

    @property
    def used(self) -> list[str]:
        return list(dict.fromkeys(name for term in self.terms for name in self.columns_of(term)))


def additive(columns: Iterable[str]) -> str:
    return " + ".join(
        name if name.isidentifier() else f"`{name}`" for name in dict.fromkeys(columns)
    )


def _unusable(text: str, error: Exception) -> EnrichbenchError:
    cause = printable(str(error).partition("\n")[0])
    return EnrichbenchError(f"the design {text!r} cannot be used: {cause}")


def typed(
    sheet: pd.DataFrame, columns: Iterable[str], contrasts: Iterable[Contrast], source: str
) -> pd.DataFrame:
    """These columns as numbers or categories. A contrast's use of one settles which."""
    slopes = {x.column: not x.case for each in contrasts for x in each.effects}
    typed_columns: dict[str, Any] = {}
    for name in columns:
        cells = filled(sheet, name, source)
        if slopes[name] if name in slopes else is_amount(name, cells, source):
            typed_columns[name] = Spelling.of(source, cells).column(cells)
        else:
            typed_columns[name] = pd.Categorical(cells)
    return pd.DataFrame(typed_columns)


class Model:
    """A formula on a table of typed columns."""

    def __init__(self, formula: Formula, table: pd.DataFrame) -> None:
        import formulaic

        self._formula, self._table = formula, table
        try:
            made = formulaic.Formula(["1", *formula.terms]).get_model_matrix(
                self._coded(table), context={}, output="numpy", na_action="raise"
            )
        except (formulaic.errors.FormulaicError, ValueError, TypeError) as error:
            raise _unusable(formula.text, error) from None
        self._spec, self.matrix = made.model_spec, np.asarray(made, dtype=float)
        if not np.isfinite(self.matrix).all():
            raise _unusable(formula.text, ValueError("it gives values that are not finite"))

    def _coded(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.rename(columns={x: f"v{i}" for i, x in enumerate(self._formula.columns)})

    def weights(self, contrast: Contrast) -> Floats:
        """The contrast of the model's predictions, averaged over the samples' other columns."""
        total = np.zeros(self.matrix.shape[1])
        for signs in product((1, -1), repeat=len(contrast.effects)):
            table, step = self._table.copy(), 1.0
            for column, level in contrast.within:
                table.loc[:, column] = self._value(column, level)
            for effect, sign in zip(contrast.effects, signs, strict=True):
                if effect.case:
                    level = effect.case if sign > 0 else effect.control
                    table.loc[:, effect.column] = self._value(effect.column, level)
                else:
                    # From the least value to the greatest, which is the slope of a straight line.
                    values = self._table[effect.column]
                    table[effect.column] = values.max() if sign > 0 else values.min()
                    step *= np.ptp(values) or 1
            predicted = np.asarray(self._spec.get_model_matrix(self._coded(table)), dtype=float)
            total += np.prod(signs) * predicted.mean(axis=0) / step
        return total

    def _value(self, column: str, level: str) -> Any:
        cells = self._table[column]
        if not isinstance(cells.dtype, pd.CategoricalDtype):
            return float(level)
        if level not in cells.cat.categories:
            raise EnrichbenchError(f"no sample has {level} in {column}")
        return level
