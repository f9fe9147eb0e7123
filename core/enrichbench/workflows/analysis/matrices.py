"""The questions that a matrix, its sample sheet and the options make."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, counted, listing
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.low_counts import without_low_counts
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.matrices.values import Rename, gene_values
from enrichbench.io.numbers import MISSING
from enrichbench.io.samples import Comparison, compared
from enrichbench.io.samples.contrasts import Contrast, Effect, read_contrasts
from enrichbench.io.samples.design import BLOCK_COLUMNS, filled, read_design
from enrichbench.io.samples.formula import Formula, Model, additive, typed
from enrichbench.io.samples.names import match_samples
from enrichbench.io.samples.sheet import (
    choose_groups,
    require_one_spelling,
    with_roles,
    with_samples,
)
from enrichbench.io.samples.subjects import (
    REPEATED,
    merge_replicates,
    named,
    subject_column,
    usable_pairs,
)
from enrichbench.model import Dataset, Design
from enrichbench.model.arrays import as_ids
from enrichbench.stats.observed import fit_observed
from enrichbench.workflows.analysis.modelling import compares_subjects, design_of, of_subjects
from enrichbench.workflows.analysis.question import DATASET_ID, ContrastData, DesignOptions


def matrix_questions(
    raw: RawMatrix,
    sheet: pd.DataFrame,
    source: str,
    request: DesignOptions,
    rename: Rename,
    log: ImportLog,
) -> list[ContrastData]:
    """`source` names the sheet. A level of `by` that cannot answer is left out, with a notice."""
    listed = list(with_samples(sheet, raw.samples, source)["sample"])
    study, sheet = _study(raw, sheet, source, request, log)
    columns = match_samples(listed, list(sheet["sample"]), raw.samples, (raw.source, source), log)
    # By name, so that the order of neither file changes a result.
    sheet = sheet.set_axis(columns).sort_values("sample", key=lambda x: x.astype(object))
    if request.by is None:
        return study.questions(sheet, rename, log.branch())
    questions, faults = [], []
    for level, rows in sheet.groupby(filled(sheet, request.by.lower(), source)):
        try:
            own = study.questions(rows, rename, log.branch())
        except EnrichbenchError as error:
            faults.append(EnrichbenchError(f"in {level}: {error}"))
            log.notice(source, f"{level} is left out: {error}")
        else:
            questions += [replace(each, label=f"{level}: {each.label}") for each in own]
    if not questions:
        raise faults[0]
    return questions


def _study(
    raw: RawMatrix, sheet: pd.DataFrame, source: str, request: DesignOptions, log: ImportLog
) -> tuple["_Study", pd.DataFrame]:
    """The contrasts and their model, and the sheet's rows that they are about."""
    labels = [label for label in (request.case, request.control) if label is not None]
    if request.design is None and not request.contrasts:
        sheet = with_roles(sheet, raw.samples, labels, source, log)
        pair = choose_groups(sheet["group"], request.case, request.control, source)
        sheet = compared(Comparison(sheet, source, *pair), log)
        return _Study(raw, source, request, [Contrast((Effect("group", *pair),))]), sheet
    sheet = with_samples(sheet, raw.samples, source)
    if len(labels) == 1:
        raise EnrichbenchError(
            "with --design or --contrast, give both --case and --control, or none"
        )
    formula = Formula.of(request.design, sheet, source) if request.design else None
    texts = [*request.contrasts, *([" vs ".join(labels)] if labels else [])]
    if formula and not texts:
        texts = [" * ".join(formula.columns_of(formula.terms[-1]))]
    scope = sheet[formula.used] if formula else sheet
    contrasts = list(
        dict.fromkeys(x for text in texts for x in read_contrasts(text, scope, source))
    )
    for column in {x.column for each in contrasts for x in each.effects if x.case}:
        require_one_spelling(sorted(set(sheet[column])), source)
    # Without a design, the columns of each contrast interact, and pairs are adjusted for.
    crossed = dict.fromkeys(" * ".join(additive([x]) for x in each.columns) for each in contrasts)
    terms = [formula.text[1:]] if formula else list(crossed)
    further = [*(x.strip() for x in request.adjust), *([] if formula else _pairings(sheet))]
    text = " + ".join(filter(None, [*terms, additive(further)]))
    return _Study(raw, source, request, contrasts, Formula.of(text, sheet, source)), sheet


def _pairings(sheet: pd.DataFrame) -> list[str]:
    return [x for x in BLOCK_COLUMNS if x in sheet and not sheet[x].str.lower().isin(MISSING).all()]


@dataclass(frozen=True, eq=False)
class _Study:
    """Without a `formula`, it is two groups alone, with any pairs and `adjust`."""

    raw: RawMatrix
    source: str
    request: DesignOptions
    contrasts: list[Contrast]
    formula: Formula | None = None

    def questions(self, sheet: pd.DataFrame, rename: Rename, log: ImportLog) -> list[ContrastData]:
        """The sheet's index has each sample's column of the matrix."""
        request, formula = self.request, self.formula
        adjust = [name.strip().lower() for name in request.adjust]
        used = formula.used if formula else ["group", *_pairings(sheet), *adjust]
        for name in adjust:
            filled(sheet, name, self.source)
        genes, values, scale = gene_values(
            self.raw, sheet.index.to_numpy(), request.scale, rename, log, keep_gaps=True
        )
        subject = subject_column(sheet, request.subject, self.source)
        if subject and any(subject in each.columns for each in self.contrasts):
            subject = None
        if subject:
            sheet = sheet.assign(**{subject: named(sheet[subject])})
            sheet, values = merge_replicates(sheet, values, scale, [subject, *used], log)
        blank = Design.unpaired(np.zeros(len(sheet), dtype=bool))
        data = Dataset(DATASET_ID, genes, as_ids(sheet["sample"]), values, scale, blank)
        if not formula and subject and sheet.duplicated([subject, "group"]).any():
            formula = Formula.of(additive(used), sheet, self.source)
        if formula:
            questions = list(self._modelled(data, sheet, formula, subject, log))
        else:
            others = [name for name in adjust if name != subject]
            questions = [self._two_groups(data, sheet, others, subject, log)]
        if subject and request.subject is None and subject not in used:
            facts = (x.log.facts.get(k, "") for x in questions for k in ("blocks", REPEATED))
            if any(subject in fact for fact in facts):
                text = f"samples with the same {subject} were not counted as independent"
                log.notice(self.source, f"{text}; if they are, give --subject none")
            elif request.design:
                text = f"the design leaves out {subject}; to compare within each"
                log.notice(self.source, f"{text}, add --subject {subject}")
        return questions

    def _two_groups(
        self,
        data: Dataset,
        sheet: pd.DataFrame,
        adjust: list[str],
        subject: str | None,
        log: ImportLog,
    ) -> ContrastData:
        (contrast,), source, values = self.contrasts, self.source, data.values
        _, case, control = contrast.effects[0]
        for name in dict.fromkeys([*_pairings(sheet), *filter(None, [subject])]):
            sheet = sheet.assign(**{name: named(sheet[name])})
            kept, paired = usable_pairs(
                sheet[name], np.asarray(sheet["group"] == case), source, log
            )
            sheet, values = sheet[kept], values[:, kept]
            if paired:
                adjust = [*adjust, name]
            elif name in BLOCK_COLUMNS and not kept.all():
                sheet = sheet.drop(columns=name)
        comparison = Comparison(sheet, source, case, control)
        groups = np.asarray(compared(comparison, log)["group"] == case)
        log.facts["comparison"] = comparison.title
        log.facts["samples"] = f"{groups.sum()} against {(~groups).sum()}"
        design = read_design(sheet, groups, adjust, source, log)
        data = replace(data, samples=as_ids(sheet["sample"]), values=values, design=design)
        if self.request.filter_counts:
            data = without_low_counts(data, self.raw.source, log)
        data = self._estimable(data, log)
        return ContrastData(str(contrast), contrast.meanings, data, log, as_ids(sheet["group"]))

    def _modelled(
        self,
        data: Dataset,
        sheet: pd.DataFrame,
        formula: Formula,
        subject: str | None,
        log: ImportLog,
    ) -> Iterator[ContrastData]:
        table = typed(sheet, formula.used, self.contrasts, self.source)
        if self.request.filter_counts:
            data = without_low_counts(data, self.raw.source, log, Model(formula, table).matrix)
        numbers = [name for name in table.columns if table[name].dtype != "category"]
        log.facts["design"] = formula.text + (
            f", with {listing(numbers)} as numbers" * bool(numbers)
        )
        for contrast in self.contrasts:
            own = log.branch()
            own.facts |= {"comparison": str(contrast), "samples": str(len(sheet))}
            try:
                tested, rows = self._fitted(data, sheet, formula, table, contrast, subject, own)
            except EnrichbenchError as error:
                raise EnrichbenchError(f"{self.source}: {contrast}: {error}") from None
            shown = rows[[name for name in reversed(contrast.columns) if name in rows]]
            groups = as_ids(shown.astype(str).agg(" ".join, axis=1).str.removesuffix(".0"))
            yield ContrastData(
                str(contrast), contrast.meanings, self._estimable(tested, own), own, groups
            )

    def _fitted(
        self,
        data: Dataset,
        sheet: pd.DataFrame,
        formula: Formula,
        table: pd.DataFrame,
        contrast: Contrast,
        subject: str | None,
        log: ImportLog,
    ) -> tuple[Dataset, pd.DataFrame]:
        """The contrast's dataset, and the typed columns of its samples."""
        codes = None
        if subject and subject not in formula.used and not sheet[subject].is_unique:
            codes = pd.factorize(sheet[subject])[0].astype(np.int64)
            if compares_subjects(table, contrast, codes):
                return of_subjects(data, formula, table, contrast, sheet[subject], log)
            # Leaving subjects out of a contrast within them costs power, and is the user's choice.
            if self.request.design and self.request.subject is None:
                codes = None
            else:
                log.facts["blocks"] = f"{codes.max() + 1}, by {subject}"
        return replace(data, design=design_of(formula, table, contrast, codes)), table

    def _estimable(self, data: Dataset, log: ImportLog) -> Dataset:
        if not data.matrix.has_gaps:
            return data
        source = self.raw.source
        kept = np.isfinite(fit_observed(data.values, data.design, data.design.tested)[0].unscaled)
        log.drop(source, data.genes[~kept], "too many missing values for the contrast")
        if kept.sum() < 2:
            raise EnrichbenchError(f"{source}: fewer than two genes have values in both groups")
        if len(gappy := data.genes[kept & np.isnan(data.values).any(axis=1)]):
            text = f"{counted(len(gappy), 'gene')} with missing values, fitted on what was observed"
            log.notice(source, f"{text}: {listing(gappy)}")
        return replace(data, genes=data.genes[kept], values=data.values[kept])
