"""What the options ask of a sheet: the contrasts, and the model that they are tested in."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.levels import spelling_key
from enrichbench.io.numbers import MISSING
from enrichbench.io.samples.contrast_text import ContrastReader
from enrichbench.io.samples.contrasts import Contrast, Effect
from enrichbench.io.samples.formula import Formula
from enrichbench.io.samples.groups import choose_groups, group_column
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.readings import Reading, declared_column, judge_reading
from enrichbench.io.samples.sheet import SampleSheet, typed_name

PAIRING_COLUMNS = ("block", "pair")


@dataclass(frozen=True, eq=False)
class Plan:
    """The contrasts to test, and their model.

    Attributes
    ----------
    formula
        The whole model. It is None where two groups are compared alone, without other samples.
    pairings, adjusted
        The columns that name pairs, and those that the user asked to adjust for.
    declared
        The columns that the user declared to be numbers or categories.
    """

    contrasts: list[Contrast]
    formula: Formula | None
    pairings: list[str]
    adjusted: list[str]
    declared: Mapping[str, Reading]

    @property
    def tested_columns(self) -> list[str]:
        return list(dict.fromkeys(x for each in self.contrasts for x in each.tested_columns))

    @property
    def columns(self) -> list[str]:
        """The columns that are in the model."""
        if self.formula:
            return self.formula.used
        return list(dict.fromkeys([*self.tested_columns, *self.pairings, *self.adjusted]))

    def reading(
        self, name: str, contrast: Contrast, sheet: SampleSheet, subject: str | None, log: ImportLog
    ) -> Reading:
        """How a column is read in the model of one contrast.

        Each contrast has its own reading, so that `6 vs 0` compares the samples of two times even
        beside a contrast for the slope of time.
        """
        if name in self.declared:
            return self.declared[name]
        for contrasts in ([contrast], self.contrasts):
            if any(name in each.levels for each in contrasts):
                return "categories"
            if any(name in each.columns for each in contrasts):
                return "numbers"
        return judge_reading(sheet, name, subject, log)

    def values(self, name: str, reading: Reading, sheet: SampleSheet) -> pd.Series:
        """A column as numbers or as pandas' categories."""
        if reading == "numbers":
            return pd.Series(sheet.numbers(name), sheet.table.index)
        named = [level for each in self.contrasts for level in each.levels.get(name, ())]
        return sheet.categories(name, named).astype("category")


def make_plan(
    sheet: SampleSheet, options: DesignOptions, log: ImportLog
) -> tuple[Plan, SampleSheet]:
    """The plan that the options ask for, and the sheet of the samples that take part in it."""
    asked = dict(declared_column(text, sheet) for text in options.adjust)
    adjusted = list(asked)
    declared = {name: reading for name, reading in asked.items() if reading}
    if options.design is None and not options.contrasts:
        effect, sheet = _two_groups(sheet, options, log)
        return Plan([Contrast((effect,))], None, _pairings(sheet), adjusted, declared), sheet

    design = Formula.typed_by_user(options.design, sheet) if options.design else None
    declared |= design.readings if design else {}
    contrasts = _contrasts(sheet, options, design, declared)
    # Without a design, the columns of each contrast interact, and pairs are adjusted for.
    formula, pairings = design or Formula(), [] if design else _pairings(sheet)
    for contrast in contrasts:
        if design:
            _require_terms(design, contrast, sheet)
        else:
            formula = formula.crossing(contrast.columns)
        _check_readings(contrast, formula, declared, sheet, log)
    for name in [*adjusted, *pairings]:
        formula = formula.crossing([name])
    return Plan(contrasts, formula, pairings, adjusted, declared), sheet


def _pairings(sheet: SampleSheet) -> list[str]:
    present = (name for name in PAIRING_COLUMNS if name in sheet.table)
    return [name for name in present if not sheet.table[name].str.lower().isin(MISSING).all()]


def _two_groups(
    sheet: SampleSheet, options: DesignOptions, log: ImportLog
) -> tuple[Effect, SampleSheet]:
    """The two groups to compare, and the sheet of their samples."""
    labels = [label for label in (options.case, options.control) if label is not None]
    column = group_column(sheet, labels, log)
    case, control = choose_groups(sheet, column, options.case, options.control)
    chosen = sheet.table[column].isin([case, control]).to_numpy()
    if len(others := sheet.table[column][~chosen]):
        text = f"{counted(len(others), 'sample')} of other groups left out"
        log.notice(sheet.source, f"{text}: {listing(others.unique())}")
    return Effect.between(column, case, control), sheet.rows(chosen)


def _contrasts(
    sheet: SampleSheet,
    options: DesignOptions,
    design: Formula | None,
    declared: Mapping[str, Reading],
) -> list[Contrast]:
    """The contrasts that were typed, and `--case` against `--control`; or else the last term."""
    case, control = options.case, options.control
    # The design's columns come first, which settles a level that other columns have too.
    scopes = [*([design.used] if design else []), list(sheet.table.columns)]
    readers = [ContrastReader(sheet, scope, declared, case, control) for scope in scopes]
    contrasts: list[Contrast] = []
    for text in options.contrasts:
        found = next(filter(None, (reader.read(text) for reader in readers)), None)
        if not found:
            raise readers[0].misfit(text)
        contrasts += found
    if case is not None and control is not None:
        effect = next(filter(None, (reader.pair(case, control) for reader in readers)), None)
        if effect is None:
            raise readers[0].misfit(f"{case} vs {control}")
        if not any(effect in each.effects for each in contrasts):
            contrasts.append(Contrast((effect,)))
    if design and not contrasts:
        last_term = design.columns_of(design.terms[-1])
        if not last_term:
            raise EnrichbenchError(f"say what to test in the design {design} with --contrast")
        contrasts = readers[0].crossed(last_term)
    named = {
        spelling_key(x) for each in contrasts for effect in each.effects for x in effect.levels
    }
    for option, label in (("--case", case), ("--control", control)):
        if label is not None and spelling_key(label) not in named:
            raise sheet.error(
                f"{option} {label} is not a level of what is compared; give it with the name of "
                'its column, as in --contrast "group", or give both --case and --control'
            )
    return _with_distinct_labels(list(dict.fromkeys(contrasts)))


def _with_distinct_labels(contrasts: list[Contrast]) -> list[Contrast]:
    """Put the columns before labels that would be the same, such as `yes vs no` for two columns."""
    uses = Counter(map(str, contrasts))
    labelled = [
        each._replace(name=f"{', '.join(each.columns)}: {each}") if uses[str(each)] > 1 else each
        for each in contrasts
    ]
    for label, count in Counter(map(str, labelled)).items():
        if count > 1:
            raise EnrichbenchError(f"more than one contrast is called {label!r}")
    return labelled


def _require_terms(design: Formula, contrast: Contrast, sheet: SampleSheet) -> None:
    """Refuse a contrast that the design has no term for.

    Under `~ genotype + treatment`, `drug vs vehicle in ko` would be the effect in all genotypes.
    """
    varying = [column for column, _ in contrast.within if sheet.table[column].nunique() > 1]
    needed = [*contrast.tested_columns, *varying]
    if any(set(needed) <= set(design.columns_of(term)) for term in design.terms):
        return
    remedy = f'give --design "{design.crossing(needed)}"'
    if varying:
        remedy = f"{remedy}, or leave out what follows `in` to compare in all samples"
    what = f"the interaction of {' and '.join(needed)}" if len(needed) > 1 else needed[0]
    raise sheet.error(f"{contrast}: the design {design} has no term for {what}; {remedy}")


def _check_readings(
    contrast: Contrast,
    formula: Formula,
    declared: Mapping[str, Reading],
    sheet: SampleSheet,
    log: ImportLog,
) -> None:
    """Refuse the slope of categories, and point out what is read off a curve."""
    for name in (effect.column for effect in contrast.effects if effect.is_slope):
        if declared.get(name) == "categories":
            raise sheet.error(f"{name} is declared to be a factor, so it has no slope")
        if formula.is_curved(name):
            text = f"the design fits a curve through {name}, so its slope is the mean one"
            log.notice(sheet.source, f"{text} from the least {name} to the greatest")
    for name in contrast.levels:
        if declared.get(name) == "numbers":
            log.notice(
                sheet.source,
                f"{contrast} is read off the curve that the design fits through all values of "
                f"{name}; write factor({typed_name(name)}) to compare those samples themselves",
            )
