"""What a contrast is: an effect, or an interaction of effects, perhaps at one level of a column."""

from typing import NamedTuple


class Effect(NamedTuple):
    """A weighted difference between the levels of a column or, without `weights`, its slope.

    `text` is the arithmetic that the user typed, if the effect is not one level minus another.
    """

    column: str
    weights: tuple[tuple[str, float], ...] = ()
    text: str = ""

    @classmethod
    def between(cls, column: str, case: str, control: str) -> "Effect":
        """The level `case` minus the level `control`."""
        return cls(column, ((case, 1.0), (control, -1.0)))

    @property
    def is_slope(self) -> bool:
        return not self.weights

    @property
    def levels(self) -> list[str]:
        return [level for level, _ in self.weights]

    @property
    def case(self) -> str:
        """The levels that count upward."""
        return " and ".join(level for level, weight in self.weights if weight > 0)

    @property
    def control(self) -> str:
        """The levels that count downward."""
        return " and ".join(level for level, weight in self.weights if weight < 0)

    def __str__(self) -> str:
        if self.is_slope:
            return f"slope of {self.column}"
        return self.text or f"{self.case} vs {self.control}"


class Contrast(NamedTuple):
    """One effect, or the interaction of several.

    `within` has pairs of a column and the level of it at which the effects are measured. `name`
    replaces the label that would be made of these.
    """

    effects: tuple[Effect, ...]
    within: tuple[tuple[str, str], ...] = ()
    name: str = ""

    @property
    def tested_columns(self) -> list[str]:
        return [effect.column for effect in self.effects]

    @property
    def columns(self) -> list[str]:
        return [*self.tested_columns, *(column for column, _ in self.within)]

    @property
    def levels(self) -> dict[str, list[str]]:
        """The levels that it names, by column."""
        compared = {x.column: x.levels for x in self.effects if not x.is_slope}
        return compared | {column: [level] for column, level in self.within}

    def __str__(self) -> str:
        where = f" in {' and '.join(level for _, level in self.within)}" if self.within else ""
        return self.name or " * ".join(map(str, self.effects)) + where

    @property
    def meanings(self) -> tuple[str, str]:
        """What up and down mean."""
        first, *others = self.effects
        if others:
            second = others[0]
            what = f"the change from {first.control} to {first.case}"
            if first.is_slope:
                what = f"the {first}"
            where = f"in {second.case} than in {second.control}"
            if second.is_slope:
                where = f"as {second.column} grows"
            return f"{what} is more upward {where}", f"{what} is more downward {where}"
        if first.is_slope:
            return f"rising with {first.column}", f"falling with {first.column}"
        where = f"in {first.case} than in {first.control}"
        return f"higher {where}", f"lower {where}"
