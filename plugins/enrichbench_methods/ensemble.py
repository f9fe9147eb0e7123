"""Several methods as one."""

from typing import Literal

import numpy as np

from enrichbench.model import Floats, Result
from enrichbench.registry import method


@method(
    family="ensemble",
    null="hybrid",
    citation="Vovk and Wang 2020",
    doi="10.1093/biomet/asaa027",
    departures="Calibration takes 199 runs of each member, and cannot reach 0.05 with three "
    "samples a group. `calibrate=0` leaves it out, and is then as valid as the members are.",
    agreement="It has no original. Tests show that it holds its level with liberal members.",
)
def ensemble(members: Floats, *, by: Literal["minimum", "mean"] = "minimum") -> Result:
    """The methods in `of=A+B` as one test, calibrated so as to be valid even if they are not.

    Of K p-values it takes K times the `minimum`, or e times the geometric `mean`. Each is a
    p-value however the members depend on one another.
    """
    count = np.sum(~np.isnan(members), axis=1)
    if by == "minimum":
        logs = np.log(count * np.fmin.reduce(members, axis=1))
    else:
        logs = 1 + np.nansum(np.log(members), axis=1) / count
    # The statistic keeps the order of the p-values that are cut to 1.
    statistic = np.log(np.e * members.shape[1]) - logs
    return Result(np.exp(np.minimum(logs, 0)), statistic, {"no member tests it": count == 0})
