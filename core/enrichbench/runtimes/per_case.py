"""What a method that takes one case at a time returns: p-values by set name."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enrichbench.base.errors import listing
from enrichbench.model import Result
from enrichbench.needs.inputs import Inputs

NOT_RETURNED = "the method returned nothing for it"


def result(answer: object, inputs: Inputs, main: str = "p_value") -> Result:
    """A method's answer in the order of the sets.

    The answer is a frame with `p_value`, `statistic` and `reason`, or just the values of the
    `main` one of these columns by set.
    """
    if isinstance(answer, Mapping | pd.Series):
        answer = pd.Series(answer, dtype=float).to_frame(main)
    if not isinstance(answer, pd.DataFrame) or not {main, "statistic"} & set(answer):
        what = "p-values" if main == "p_value" else "scores"
        raise TypeError(f"return {what} by set name: a dict, a Series, or a frame with {main}")
    if "gene_set" in answer:
        answer = answer.set_index("gene_set")
    if len(repeated := answer.index[answer.index.duplicated()].unique()):
        raise ValueError(f"returned sets more than once: {listing(repeated)}")
    names = pd.Index(inputs.knowledge.sets.names)
    if len(unknown := answer.index.difference(names)):
        raise ValueError(f"returned sets that were not asked for: {listing(unknown)}")
    table = answer.reindex(index=names, columns=["p_value", "statistic"]).to_numpy(dtype=float)
    untested = {NOT_RETURNED: np.asarray(~names.isin(answer.index))}
    if "reason" in answer:
        reasons = answer["reason"].reindex(names).to_numpy(dtype=object, na_value="")
        untested |= {str(each): reasons == each for each in set(reasons) - {""}}
    return Result(table[:, 0], table[:, 1], untested)
