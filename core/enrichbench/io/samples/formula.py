"""The formula of a design, as formulaic's terms.

formulaic evaluates a formula as Python, so nothing from a file may reach its parser. It sees only
the text that the user typed, in which column `i` is renamed `v{i}`. Every other term is built as an
object.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from enrichbench.base.errors import EnrichbenchError, printable
from enrichbench.io.samples.readings import DECLARATIONS, Reading
from enrichbench.io.samples.sheet import SampleSheet, typed_name

_QUOTED = r"""'[^']*'|"[^"]*\""""
_TOKEN = re.compile(
    rf"{_QUOTED}|%in%|`(?P<ticked>[^`]+)`"
    r"|(?<![\w.])(?:\w+::)?(?P<word>[^\W\d][\w.]*+)(?P<after>\s*(?:\(|=(?!=)))?"
)
_CONSTANTS = {"True": "True", "False": "False", "None": "None", "TRUE": "True", "FALSE": "False"}
_CODE = re.compile(r"\bv(\d+)\b")


@dataclass(frozen=True)
class Formula:
    """A design's terms, without the intercept, which it always has.

    Attributes
    ----------
    terms
        formulaic's terms, in which `v{i}` stands for `columns[i]`.
    text
        The right-hand side for people to read, which is never parsed.
    readings
        The columns that the formula itself declares to be numbers or categories.
    """

    terms: tuple[Any, ...] = ()
    columns: tuple[str, ...] = ()
    text: str = ""
    readings: Mapping[str, Reading] = field(default_factory=dict)

    @classmethod
    def typed_by_user(cls, text: str, sheet: SampleSheet) -> "Formula":
        """Parse a formula in formulaic's or R's spelling. Never give it text from a file."""
        import formulaic

        right = text.rpartition("~")[2].strip()
        if "|" in re.sub(rf"{_QUOTED}|`[^`]*`", "", right):
            raise EnrichbenchError("the design takes no random effects; name them with --subject")
        coded, columns = _coded(right, sheet)
        formula = cls((), columns, right)
        try:
            terms = tuple(term for term in formulaic.Formula(coded) if term.degree)
        except (formulaic.errors.FormulaicError, SyntaxError) as error:
            raise formula.unusable(error) from None
        if not any(formula.columns_of(term) for term in terms):
            raise EnrichbenchError(f"the design {text!r} names no column of {sheet.source}")
        return replace(formula, terms=terms, readings=formula._declared(terms, sheet))

    def _declared(self, terms: Iterable[Any], sheet: SampleSheet) -> dict[str, Reading]:
        """A column in `factor()` has categories. One in any other function has numbers."""
        readings: dict[str, Reading] = {}
        calls = [str(x) for term in terms for x in term.factors if not _CODE.fullmatch(str(x))]
        for call in calls:
            for name in self.columns_of(call):
                # A column of text can be in a function too, as in I(genotype == 'ko').
                if sheet.table[name].str.contains(r"\d").all() and not re.search(_QUOTED, call):
                    readings.setdefault(name, "numbers")
            for code in re.findall(r"\b(?:factor|C)\(v(\d+)[,)]", call):
                readings[self.columns[int(code)]] = "categories"
        return readings

    def crossing(self, names: Sequence[str]) -> "Formula":
        """The formula with these columns and all their interactions, like `+ a * b`."""
        from formulaic.parser.types import Factor, Term

        columns = tuple(dict.fromkeys([*self.columns, *names]))
        factors = [Factor(f"v{columns.index(name)}", eval_method="lookup") for name in names]
        sizes = range(1, len(factors) + 1)
        added = [Term(some) for size in sizes for some in combinations(factors, size)]
        if set(added) <= set(self.terms):
            return self
        terms = sorted(dict.fromkeys([*self.terms, *added]), key=lambda term: term.degree)
        shown = " * ".join(map(typed_name, names))
        text = f"{self.text} + {shown}" if self.text else shown
        return replace(self, terms=tuple(terms), columns=columns, text=text)

    def without(self, columns: Collection[str]) -> "Formula":
        """The formula without the terms that have any of these columns."""
        kept = tuple(x for x in self.terms if set(self.columns_of(x)).isdisjoint(columns))
        return replace(self, terms=kept)

    def columns_of(self, term: Any) -> list[str]:
        """The sheet's columns that a term is made of."""
        codes = _CODE.findall(re.sub(_QUOTED, "", str(term)))
        return list(dict.fromkeys(self.columns[int(code)] for code in codes))

    def is_plain(self, term: Any) -> bool:
        """Whether a term is one column as it is, and no interaction or function of it."""
        return bool(re.fullmatch(r"((factor|C)\()*v\d+([,)][^:]*)?", str(term)))

    def is_curved(self, column: str) -> bool:
        """Whether a column is in a function that may not be a straight line, such as `log`."""
        factors = (str(x) for term in self.terms for x in term.factors)
        straight = r"((numeric|scale|center)\()?v\d+\)?"
        return any(column in self.columns_of(x) and not re.fullmatch(straight, x) for x in factors)

    @property
    def used(self) -> list[str]:
        """The columns that are in any term."""
        return list(dict.fromkeys(name for term in self.terms for name in self.columns_of(term)))

    def unusable(self, error: Exception) -> EnrichbenchError:
        """The message for an error from formulaic, with the columns' own names in it."""
        names = {f"v{i}": name for i, name in enumerate(self.columns)}
        cause = _CODE.sub(lambda x: names.get(x[0], x[0]), str(error).partition("\n")[0])
        if "NameError" in cause:
            cause += "; the usual functions are factor, numeric, I, log, scale, poly, ns and bs"
        return EnrichbenchError(f"the design '~ {self.text}' cannot be used: {printable(cause)}")

    def __str__(self) -> str:
        return f"~ {self.text}"


def _coded(text: str, sheet: SampleSheet) -> tuple[str, tuple[str, ...]]:
    """The typed text in Python's spelling, with a code for each column; and those columns."""
    columns: list[str] = []

    def translate(token: re.Match[str]) -> str:
        word, after = token["word"], token["after"]
        if after:
            if word in DECLARATIONS and word != "C" and after.endswith("("):
                return "factor(" if DECLARATIONS[word] == "categories" else "numeric("
            return word + after.strip()
        if word in _CONSTANTS:
            return _CONSTANTS[word]
        name = token["ticked"] or word
        if not name or (name.startswith("contr.") and not sheet.find_column(name)):
            return token[0]
        column = sheet.column(name)
        if column not in columns:
            columns.append(column)
        return f"v{columns.index(column)}"

    return _TOKEN.sub(translate, text).replace("^", "**"), tuple(columns)
