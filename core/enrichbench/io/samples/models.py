"""The design in which one contrast of a linear model is tested, on samples or on subjects."""

from dataclasses import replace

import numpy as np
import pandas as pd

from enrichbench.base.errors import EnrichbenchError
from enrichbench.io.import_log import ImportLog
from enrichbench.io.matrices.values import combined
from enrichbench.io.samples.contrasts import Contrast
from enrichbench.io.samples.model_matrix import ModelMatrix
from enrichbench.io.samples.subjects import REPEATED
from enrichbench.io.samples.two_groups import lacks_a_group
from enrichbench.model import Dataset, Design, Floats, Ints
from enrichbench.model.arrays import as_ids
from enrichbench.stats.differential import DifferentialExpression
from enrichbench.stats.linear import centre


def contrast_design(model: ModelMatrix, contrast: Contrast, subjects: Ints | None = None) -> Design:
    """The design that tests a contrast, with any `subjects` as blocks."""
    formula, table = model.formula, model.table
    weights = model.weights(contrast)
    if not weights.any():
        raise EnrichbenchError(f"the design {formula} has no term for it")
    design = Design.of_model(model.values, weights, subjects)
    if _is_two_groups(model, contrast):
        (effect,) = contrast.effects
        groups = np.asarray(table[effect.column] == effect.case)
        blocks = subjects
        if subjects is None:
            # Permutations honour blocks exactly, and covariates only roughly.
            terms = (formula.columns_of(x) for x in formula.terms if formula.is_plain(x))
            batches = [x[0] for x in terms if model.is_categorical(x[0])]
            codes = (pd.factorize(table[name], sort=True)[0] for name in batches)
            blocks = next((x for x in codes if not lacks_a_group(x, groups).any()), None)
        design = Design.of_model(model.values, weights, blocks).relabelled(groups)
    if design.residual_df < 1:
        raise EnrichbenchError(
            f"{len(table)} samples are too few for the design {formula}: it leaves no "
            "replicate to estimate a variance from"
        )
    return design


def _is_two_groups(model: ModelMatrix, contrast: Contrast) -> bool:
    """Whether it compares the only two levels of a column that is in no interaction.

    Any method can test such a contrast.
    """
    effect, *others = contrast.effects
    terms = [model.formula.columns_of(term) for term in model.formula.terms]
    return (
        not (others or effect.is_slope or effect.text)
        and all(term == [effect.column] for term in terms if effect.column in term)
        and model.is_categorical(effect.column)
        and model.table[effect.column].nunique() == 2
    )


def _varying_within(table: pd.DataFrame, subjects: Ints) -> list[str]:
    """The columns in which samples of one subject differ. A rare exception is not enough."""
    varied = (table.groupby(subjects).nunique() > 1).sum()
    repeated = np.sum(np.bincount(subjects) > 1)
    return [str(name) for name, count in varied.items() if count >= max(repeated / 2, 1)]


def compares_subjects(table: pd.DataFrame, contrast: Contrast, subjects: Ints) -> bool:
    """Whether the contrast sets subjects against each other, by their means or their slopes."""
    within = _varying_within(table, subjects)
    inner = [effect for effect in contrast.effects if effect.column in within]
    if len(inner) == len(contrast.effects):
        return False
    return not inner or (len(inner) == 1 and inner[0].is_slope)


def subject_summaries(
    data: Dataset, model: ModelMatrix, contrast: Contrast, subjects: pd.Series, log: ImportLog
) -> tuple[Dataset, pd.DataFrame]:
    """A dataset of one mean or slope for each subject, as subjects are the independent units.

    The subjects' rows of the model's table are returned with it.
    """
    formula, table = model.formula, model.table
    within = _varying_within(table, pd.factorize(subjects)[0])
    between = [name for name in table.columns if name not in within]
    kept = np.ones(len(table), dtype=bool)
    for column, level in contrast.within:
        if column in within:
            kept &= np.asarray(table[column] == model.value_of(column, level))
    values = DifferentialExpression(data.matrix).expression[:, kept]
    table, subjects = table[kept], subjects[kept]
    codes, names = pd.factorize(subjects)
    for name in between:
        if table[name].groupby(codes).nunique().max() > 1:
            raise EnrichbenchError(
                f"{name} is the same within most of {subjects.name}, but not all; leave out the "
                "odd samples, or give --subject none"
            )
    slope = next((effect for effect in contrast.effects if effect.column in within), None)
    if slope:
        summaries = _slopes(values, table[slope.column].to_numpy(float), codes)
    else:
        inner_terms = ModelMatrix(formula.without(between), table).values
        summaries = _means(values - _fitted_within(values, inner_terms, codes), codes)
    used = np.sum(~np.isnan(summaries), axis=0) > 0
    rows = table[~pd.Series(codes).duplicated().to_numpy()][used]
    outer = Contrast(
        tuple(effect for effect in contrast.effects if effect is not slope),
        tuple((column, level) for column, level in contrast.within if column in between),
    )
    design = contrast_design(ModelMatrix(formula.without(within), rows), outer)
    log.facts[REPEATED] = (
        f"the {slope or 'mean'} of each of {used.sum()} by {subjects.name}, "
        f"from {len(subjects)} samples"
    )
    samples, values = as_ids(names[used]), summaries[:, used]
    return replace(data, samples=samples, values=values, scale="log2", design=design), rows


def _means(values: Floats, subjects: Ints) -> Floats:
    codes = range(subjects.max() + 1)
    return np.column_stack([combined(values[:, subjects == code], "log2", 1) for code in codes])


def _fitted_within(values: Floats, terms: Floats, subjects: Ints) -> Floats:
    """What terms such as time explain, judged within subjects, who may have missed some times."""
    deviations = np.nan_to_num(values - _means(values, subjects)[:, subjects])
    slopes = np.linalg.lstsq(centre(terms.T, subjects).T, deviations.T, rcond=1e-8)[0]
    return ((terms - terms.mean(axis=0)) @ slopes).T


def _slopes(values: Floats, x: Floats, subjects: Ints) -> Floats:
    """Each subject's slope, plus the gene's mean so that its level of expression stays known."""
    slopes = []
    for code in range(subjects.max() + 1):
        own = values[:, subjects == code]
        centred_x = np.where(np.isnan(own), np.nan, x[subjects == code])
        centred_x -= combined(centred_x, "log2", 1)[:, None]
        spread = np.nansum(centred_x**2, axis=1)
        slopes.append(np.nansum(centred_x * own, axis=1) / np.where(spread > 0, spread, np.nan))
    return np.column_stack(slopes) + combined(values, "log2", 1)[:, None]
