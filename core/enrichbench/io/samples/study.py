"""The one way from a matrix and its sheet to datasets, for suites and for `analyze`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError, listing
from enrichbench.io.contrast_data import DATASET_ID, ContrastData
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.cells import Cells
from enrichbench.io.matrices.low_counts import without_low_counts
from enrichbench.io.matrices.raw import RawMatrix
from enrichbench.io.matrices.values import Rename, combined, gene_values
from enrichbench.io.samples.contrasts import Contrast
from enrichbench.io.samples.formula import Formula
from enrichbench.io.samples.intensities import centred, estimable_genes, with_absences_filled
from enrichbench.io.samples.model_matrix import ModelMatrix
from enrichbench.io.samples.models import compares_subjects, contrast_design, subject_summaries
from enrichbench.io.samples.options import DesignOptions
from enrichbench.io.samples.plan import Plan, make_plan
from enrichbench.io.samples.readings import Reading
from enrichbench.io.samples.sheet import AmbiguousSheet, SampleSheet
from enrichbench.io.samples.subjects import (
    NO_SUBJECT,
    REPEATED,
    merge_rows,
    subject_column,
    summed_cells,
    with_lone_samples,
)
from enrichbench.io.samples.two_groups import two_group_design, usable_pairs
from enrichbench.model import Bools, Dataset, Design
from enrichbench.model.arrays import as_ids


def contrast_data(
    raw: RawMatrix,
    sheet: SampleSheet,
    options: DesignOptions,
    rename: Rename,
    log: ImportLog,
    for_benchmark: bool = False,
) -> list[ContrastData]:
    """The data of each contrast, in each level of `options.by`.

    A level that cannot be analysed is left out, with a notice. `rename` gives the genes their final
    ids. A dataset `for_benchmark` keeps the matrix's order of samples and only its complete genes,
    so that every method can be run on it.
    """
    plan, sheet = make_plan(sheet, options, log)
    by = [] if options.by is None else [sheet.column(options.by)]
    if isinstance(raw, Cells):
        apart = [*plan.columns, *by]
        subject = subject_column(sheet, options, plan.tested_columns, apart, log, are_cells=True)
        raw, sheet = summed_cells(raw, sheet, subject, apart, log)
    study = _Study(raw, plan, options, rename, for_benchmark)
    if not by:
        return study.analyse(sheet, log.branch())
    strata = sheet.categories(by[0])
    found, failures = list[ContrastData](), list[EnrichbenchError]()
    for level in sorted(set(strata)):
        try:
            own = study.analyse(sheet.rows(np.asarray(strata == level)), log.branch())
        except AmbiguousSheet:
            raise
        except EnrichbenchError as error:
            failures.append(EnrichbenchError(f"in {level}: {error}"))
            log.notice(sheet.source, f"{level} is left out: {error}")
        else:
            found += [replace(each, label=f"{level}: {each.label}") for each in own]
    if not found:
        raise failures[0]
    return found


def benchmark_dataset(
    name: str,
    raw: RawMatrix,
    sheet: SampleSheet,
    options: DesignOptions,
    log: ImportLog,
    rename: Rename = lambda genes, log: genes,
) -> tuple[Dataset, ImportLog]:
    """The two groups of a suite's dataset, with their values as they are; and its import log."""
    options = replace(options, subject=NO_SUBJECT, centre=False)
    (found,) = contrast_data(raw, sheet, options, rename, log, for_benchmark=True)
    assert isinstance(found.dataset, Dataset)
    return replace(found.dataset, id=name), found.log


@dataclass(frozen=True, eq=False)
class _Study:
    """A matrix with its plan, which can be carried out on any of its samples."""

    raw: RawMatrix
    plan: Plan
    options: DesignOptions
    rename: Rename
    for_benchmark: bool

    def analyse(self, sheet: SampleSheet, log: ImportLog) -> list[ContrastData]:
        """The data of each contrast among the samples of `sheet`."""
        plan = self.plan
        subject = subject_column(sheet, self.options, plan.tested_columns, plan.columns, log)
        # Sorted by name, the order of neither file changes a result.
        order = sheet.matrix_columns() if self.for_benchmark else sheet.table.index.to_numpy(object)
        sheet = sheet.rows(np.argsort(order))
        if subject:
            sheet = with_lone_samples(sheet, subject)
        data, sheet = self._samples(sheet, subject, log)

        formula = plan.formula
        keys = [subject, *plan.tested_columns]
        if not formula and subject and sheet.table.duplicated(keys).any():
            # A subject has several samples in one group, which differ in what is adjusted for.
            formula = Formula()
            for name in plan.columns:
                formula = formula.crossing([name])
        if formula:
            found = list(self._modelled(data, sheet, formula, subject, log))
        else:
            found = [self._two_groups(data, sheet, subject, log)]
        if subject and self.options.subject is None and subject not in plan.columns:
            self._tell_of_subject(subject, found, sheet, log)
        return found

    def _samples(
        self, sheet: SampleSheet, subject: str | None, log: ImportLog
    ) -> tuple[Dataset, SampleSheet]:
        """The samples' values, as yet without a design, with a subject's replicates merged."""
        genes, values, scale = gene_values(
            self.raw,
            sheet.matrix_columns(),
            self.options.scale,
            self.rename,
            log,
            keep_gaps=not self.for_benchmark,
        )
        if scale == "log2" and self.options.centre:
            values = centred(values, self.raw.source, log)
        if subject:
            sheet, codes = merge_rows(sheet, [subject, *self.plan.columns])
            if len(sheet) < len(codes):
                how = "summed" if scale == "counts" else "averaged"
                log.facts[REPEATED] = (
                    f"{len(codes):,} columns {how} by {subject} into {len(sheet):,}"
                )
                merged = [combined(values[:, codes == i], scale, 1) for i in range(len(sheet))]
                values = np.column_stack(merged)
        no_design = Design.unpaired(np.zeros(len(sheet), dtype=bool))
        names = as_ids(sheet.table.index)
        return Dataset(DATASET_ID, genes, names, values, scale, no_design), sheet

    def _two_groups(
        self, data: Dataset, sheet: SampleSheet, subject: str | None, log: ImportLog
    ) -> ContrastData:
        """Two groups alone, which every method can compare."""
        plan, source, values = self.plan, self.raw.source, data.values
        (contrast,) = plan.contrasts
        (effect,) = contrast.effects
        groups = np.asarray(sheet.table[effect.column] == effect.case)
        pairings = list(plan.pairings)
        adjusted = [name for name in plan.adjusted if name not in (subject, *pairings)]
        for name in dict.fromkeys([*plan.pairings, *filter(None, [subject])]):
            sheet = with_lone_samples(sheet, name)
            kept, paired = usable_pairs(sheet, name, groups, log)
            if not kept.all():
                sheet, groups, values = sheet.rows(kept), groups[kept], values[:, kept]
            if name not in plan.pairings and paired:
                adjusted.append(name)
            elif name in plan.pairings and not paired and not kept.all():
                pairings.remove(name)
        for label, members in ((effect.case, groups), (effect.control, ~groups)):
            if members.sum() < 2:
                merged = ""
                if REPEATED in log.facts:
                    merged = f". Samples of one {subject} count once, unless --subject is none"
                raise sheet.error(
                    f"group {label!r} has {'one' if members.any() else 'no'} sample; "
                    f"a variance needs at least two{merged}"
                )
        log.facts["comparison"] = f"{effect.case} against {effect.control}"
        log.facts["samples"] = f"{groups.sum()} against {(~groups).sum()}"
        unit = subject or next(iter(pairings), None)
        readings = self._readings(adjusted, contrast, sheet, unit, log)
        adjustments = {name: plan.values(name, readings[name], sheet) for name in adjusted}
        design = two_group_design(sheet, groups, pairings, adjustments, log)
        data = replace(data, samples=as_ids(sheet.table.index), values=values, design=design)
        if self.options.filter_counts:
            data = without_low_counts(data, source, log)
        data = with_absences_filled(data, [groups, ~groups], source, log)
        data = estimable_genes(data, source, log)
        labels = as_ids(sheet.table[effect.column])
        return ContrastData(str(contrast), contrast.meanings, data, log, labels)

    def _readings(
        self,
        names: list[str],
        contrast: Contrast,
        sheet: SampleSheet,
        subject: str | None,
        log: ImportLog,
    ) -> dict[str, Reading]:
        return {
            name: "categories"
            if name == subject
            else self.plan.reading(name, contrast, sheet, subject, log)
            for name in names
        }

    def _modelled(
        self,
        data: Dataset,
        sheet: SampleSheet,
        formula: Formula,
        subject: str | None,
        log: ImportLog,
    ) -> Iterator[ContrastData]:
        """Each contrast in the model of all samples."""
        source = self.raw.source
        # Contrasts that read the columns alike share their model and their genes.
        models: dict[tuple[Reading, ...], tuple[ModelMatrix, Dataset, ImportLog]] = {}
        for contrast in self.plan.contrasts:
            readings = self._readings(formula.used, contrast, sheet, subject, log)
            key = tuple(readings.values())
            if key not in models:
                models[key] = self._model(data, sheet, formula, readings, log.branch())
            model, filtered, model_log = models[key]
            own = model_log.branch()
            own.facts |= {"comparison": str(contrast), "samples": str(len(sheet))}
            filled = with_absences_filled(filtered, _compared_groups(contrast, sheet), source, own)
            try:
                tested, rows = self._with_design(filled, sheet, model, contrast, subject, own)
            except EnrichbenchError as error:
                raise sheet.error(f"{contrast}: {error}") from None
            shown = rows[[name for name in reversed(contrast.columns) if name in rows]]
            labels = as_ids(shown.astype(str).agg(" ".join, axis=1).str.removesuffix(".0"))
            tested = estimable_genes(tested, source, own)
            yield ContrastData(str(contrast), contrast.meanings, tested, own, labels)

    def _model(
        self,
        data: Dataset,
        sheet: SampleSheet,
        formula: Formula,
        readings: dict[str, Reading],
        log: ImportLog,
    ) -> tuple[ModelMatrix, Dataset, ImportLog]:
        """The model under these readings, the genes with enough counts for it, and their log."""
        columns = {name: self.plan.values(name, each, sheet) for name, each in readings.items()}
        model = ModelMatrix(formula, pd.DataFrame(columns))
        if self.options.filter_counts:
            data = without_low_counts(data, self.raw.source, log, model.values)
        log.facts["design"] = str(formula)
        if numbers := [name for name, reading in readings.items() if reading == "numbers"]:
            log.facts["design"] += f", with {listing(numbers)} as numbers"
        return model, data, log

    def _with_design(
        self,
        data: Dataset,
        sheet: SampleSheet,
        model: ModelMatrix,
        contrast: Contrast,
        subject: str | None,
        log: ImportLog,
    ) -> tuple[Dataset, pd.DataFrame]:
        """The contrast's dataset, and the model's table for its samples."""
        blocks = None
        if subject and subject not in model.formula.used and not sheet.table[subject].is_unique:
            codes = pd.factorize(sheet.table[subject])[0].astype(np.int64)
            if compares_subjects(model.table, contrast, codes):
                return subject_summaries(data, model, contrast, sheet.table[subject], log)
            # A design that leaves out its subjects only costs power here, and is the user's choice.
            if not self.options.design or self.options.subject is not None:
                blocks = codes
                log.facts["blocks"] = f"{codes.max() + 1}, by {subject}"
        return replace(data, design=contrast_design(model, contrast, blocks)), model.table

    def _tell_of_subject(
        self, subject: str, found: list[ContrastData], sheet: SampleSheet, log: ImportLog
    ) -> None:
        """Say what was done about a subject that the user did not name."""
        facts = (each.log.facts.get(item, "") for each in found for item in ("blocks", REPEATED))
        if any(subject in fact for fact in facts):
            text = f"samples with the same {subject} were not counted as independent"
            log.notice(sheet.source, f"{text}; if they are, give --subject none")
        elif self.options.design and not sheet.table[subject].is_unique:
            text = f"the design leaves out {subject}; to compare within each"
            log.notice(sheet.source, f"{text}, add --subject {subject}")


def _compared_groups(contrast: Contrast, sheet: SampleSheet) -> list[Bools]:
    """The samples of each level that a contrast compares. Slopes and interactions have none."""
    effect, *others = contrast.effects
    if others:
        return []
    within = np.ones(len(sheet), dtype=bool)
    for column, level in contrast.within:
        within &= np.asarray(sheet.table[column] == level)
    return [within & np.asarray(sheet.table[effect.column] == level) for level in effect.levels]
