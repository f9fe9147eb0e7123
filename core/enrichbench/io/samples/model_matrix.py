"""A formula's model matrix, and the weights that a contrast puts on its columns."""

import math
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.samples.contrasts import Contrast, Effect
from enrichbench.io.samples.formula import Formula
from enrichbench.model import Floats


class ModelMatrix:
    """A formula evaluated on a `table` whose columns are numbers or pandas' categories."""

    def __init__(self, formula: Formula, table: pd.DataFrame) -> None:
        import formulaic

        self.formula, self.table, self._functions = formula, table, _functions_of_r()
        try:
            with np.errstate(all="ignore"):
                made = formulaic.Formula(["1", *formula.terms]).get_model_matrix(
                    self._coded(table), context=self._functions, output="numpy", na_action="raise"
                )
        except (formulaic.errors.FormulaicError, ValueError, TypeError) as error:
            raise formula.unusable(error) from None
        self._spec, self.values = made.model_spec, np.asarray(made, dtype=float)
        if not np.isfinite(self.values).all():
            raise formula.unusable(ValueError("it gives values that are not finite"))

    def _coded(self, table: pd.DataFrame) -> pd.DataFrame:
        codes = [f"v{self.formula.columns.index(name)}" for name in table.columns]
        return table.set_axis(codes, axis=1).reset_index(drop=True)

    def weights(self, contrast: Contrast) -> Floats:
        """The contrast of the model's predictions, averaged over the samples' other columns."""
        self._require_samples(contrast)
        settings = [self._settings(effect) for effect in contrast.effects]
        total = np.zeros(self.values.shape[1])
        for chosen in product(*settings):
            table = self.table.copy()
            for column, level in contrast.within:
                table.loc[:, column] = self.value_of(column, level)
            for column, (value, _) in zip(contrast.tested_columns, chosen, strict=True):
                table.loc[:, column] = value
            predicted = self._spec.get_model_matrix(self._coded(table), context=self._functions)
            weight = math.prod(weight for _, weight in chosen)
            total += weight * np.asarray(predicted, dtype=float).mean(axis=0)
        return total

    def _settings(self, effect: Effect) -> list[tuple[Any, float]]:
        """The values of the effect's column at which to predict, each with its weight."""
        if not effect.is_slope:
            return [(self.value_of(effect.column, x), weight) for x, weight in effect.weights]
        # From the least value to the greatest, which is the slope if the line is straight.
        values = self.table[effect.column]
        span = np.ptp(values) or 1
        return [(values.max(), 1 / span), (values.min(), -1 / span)]

    def value_of(self, column: str, level: str) -> str | float:
        """A level as the table has it."""
        return level if self.is_categorical(column) else float(level.replace(",", "."))

    def is_categorical(self, column: str) -> bool:
        return isinstance(self.table[column].dtype, pd.CategoricalDtype)

    def _require_samples(self, contrast: Contrast) -> None:
        """Refuse a contrast that names a combination of levels that no sample has."""
        named = {x: levels for x, levels in contrast.levels.items() if self.is_categorical(x)}
        present = set(zip(*(self.table[column] for column in named), strict=True))
        for levels in product(*named.values()) if named else ():
            if levels not in present:
                pairs = (f"{level} in {x}" for x, level in zip(named, levels, strict=True))
                raise EnrichbenchError(f"no sample has {' and '.join(pairs)}")


def _functions_of_r() -> dict[str, Any]:
    """The functions of R's formulas that formulaic lacks."""
    from formulaic.transforms import C
    from formulaic.utils.stateful_transforms import stateful_transform

    def factor(column: Any, *_order: Any, **_named: Any) -> Any:
        # The order of levels changes the coefficients, and no contrast.
        if "labels" in _named:
            raise ValueError("levels cannot be renamed here; rename them in the sheet")
        return C(getattr(column, "__wrapped__", column))

    def natural_spline(column: Any, df: int = 1, _state: Any = None) -> Floats:
        """A basis of what R's `ns` spans: knots at the ends and at evenly spaced quantiles."""
        from scipy.interpolate import CubicSpline

        knots = _state.setdefault("knots", np.quantile(column, np.linspace(0, 1, df + 1)))
        return np.asarray(CubicSpline(knots, np.eye(df + 1), bc_type="natural")(column)[:, 1:])

    return {
        "factor": factor,
        "numeric": lambda column: column.astype(float),
        "c": lambda *values: list(values),
        "sqrt": np.sqrt,
        "log1p": np.log1p,
        "ns": stateful_transform(natural_spline),
    }
