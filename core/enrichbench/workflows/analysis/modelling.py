"""The dataset on which one contrast of a linear model is tested."""

from dataclasses import replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.values import combined
from enrichbench.io.samples.contrasts import Contrast, Effect
from enrichbench.io.samples.design import one_sided
from enrichbench.io.samples.formula import Formula, Model
from enrichbench.io.samples.subjects import REPEATED
from enrichbench.model import Dataset, Design, Floats, Ints
from enrichbench.model.arrays import as_ids
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.linear import centre


def design_of(
    formula: Formula, table: pd.DataFrame, contrast: Contrast, subjects: Ints | None = None
) -> Design:
    """Two levels of a column that has no others are two groups, which any method can compare."""
    model, (effect, *more) = Model(formula, table), contrast.effects
    if not (weights := model.weights(contrast)).any():
        raise EnrichbenchError(f"the design {formula.text} has no term for it")
    design = Design.of_model(model.matrix, weights, subjects)
    terms = [formula.columns_of(term) for term in formula.terms]
    alone = [term for term in terms if effect.column in term] == [[effect.column]]
    if effect.case and alone and not more and table[effect.column].nunique() == 2:
        groups = np.asarray(table[effect.column] == effect.case)
        # Permutations honour blocks exactly, and covariates only roughly.
        batches = (table[term[0]] for term in terms if len(term) == 1 and subjects is None)
        codes = [x.cat.codes.to_numpy(np.int64) for x in batches if x.dtype == "category"]
        blocks = next((x for x in codes if not one_sided(x, groups).any()), subjects)
        design = Design.of_model(model.matrix, weights, blocks).relabelled(groups)
    if design.residual_df < 1:
        raise EnrichbenchError(
            f"{len(table)} samples are too few for the design {formula.text}: it leaves no "
            "replicate to estimate a variance from"
        )
    return design


def varying_within(table: pd.DataFrame, subjects: Ints) -> list[str]:
    """The columns in which samples of one subject differ. A rare exception is not enough."""
    varied = (table.groupby(subjects).nunique() > 1).sum()
    repeated = np.sum(np.bincount(subjects) > 1)
    return [str(name) for name, count in varied.items() if count >= max(repeated / 2, 1)]


def compares_subjects(table: pd.DataFrame, contrast: Contrast, subjects: Ints) -> bool:
    """Whether the contrast sets subjects against each other, by their means or their slopes."""
    within = varying_within(table, subjects)
    inner = [each for each in contrast.effects if each.column in within]
    return len(inner) < len(contrast.effects) and not any(x.case for x in inner) and len(inner) < 2


def of_subjects(
    data: Dataset,
    formula: Formula,
    table: pd.DataFrame,
    contrast: Contrast,
    subjects: pd.Series,
    log: ImportLog,
) -> tuple[Dataset, pd.DataFrame]:
    """One mean or slope for each subject, as those are the independent units; and their columns."""
    within = varying_within(table, pd.factorize(subjects)[0])
    between = [name for name in table.columns if name not in within]
    values, kept = DifferentialExpression(data.matrix).expression, np.ones(len(table), dtype=bool)
    for column, level in (each for each in contrast.within if each[0] in within):
        kept &= np.asarray(table[column].astype(str).str.removesuffix(".0") == level)
    slope = next((each for each in contrast.effects if each.column in within), None)
    values, table, subjects = values[:, kept], table[kept], subjects[kept]
    codes, names = pd.factorize(subjects)
    for mixed in (name for name in between if table[name].groupby(codes).nunique().max() > 1):
        raise EnrichbenchError(
            f"{mixed} is the same within most of {subjects.name}, but not all; leave out the odd "
            "samples, or give --subject none"
        )
    if slope:
        summaries = _slopes(values, table[slope.column].to_numpy(float), codes)
    else:
        inner = Model(formula.without(between), table).matrix
        values = values - _fitted_within(values, inner, codes)
        means = [combined(values[:, codes == code], "log2", 1) for code in range(len(names))]
        summaries = np.column_stack(means)
    used = np.sum(~np.isnan(summaries), axis=0) > 0
    rows = table[~pd.Series(codes).duplicated().to_numpy()][used].reset_index(drop=True)
    outer = Contrast(
        tuple(each for each in contrast.effects if each is not slope),
        tuple(each for each in contrast.within if each[0] in between),
    )
    design = design_of(formula.without(within), rows, outer)
    log.facts[REPEATED] = _summary(slope, used.sum(), subjects)
    samples = as_ids(names[used])
    return replace(
        data, samples=samples, values=summaries[:, used], scale="log2", design=design
    ), rows


def _summary(slope: Effect | None, count: int, subjects: pd.Series) -> str:
    return (
        f"the {slope or 'mean'} of each of {count} by {subjects.name}, from {len(subjects)} samples"
    )


def _fitted_within(values: Floats, terms: Floats, subjects: Ints) -> Floats:
    """What terms such as time explain, judged within subjects, who may have missed some times."""
    means = [combined(values[:, subjects == x], "log2", 1) for x in range(subjects.max() + 1)]
    deviations = np.nan_to_num(values - np.column_stack(means)[:, subjects])
    slopes = np.linalg.lstsq(centre(terms.T, subjects).T, deviations.T, rcond=1e-8)[0]
    return ((terms - terms.mean(axis=0)) @ slopes).T


def _slopes(values: Floats, x: Floats, subjects: Ints) -> Floats:
    """Each subject's slope, around the gene's mean so that its level of expression stays known."""
    slopes = []
    for code in range(subjects.max() + 1):
        own = values[:, subjects == code]
        at = np.where(np.isnan(own), np.nan, x[subjects == code])
        at -= combined(at, "log2", 1)[:, None]
        spread = np.nansum(at**2, axis=1)
        slopes.append(np.nansum(at * own, axis=1) / np.where(spread > 0, spread, np.nan))
    return np.column_stack(slopes) + combined(values, "log2", 1)[:, None]
