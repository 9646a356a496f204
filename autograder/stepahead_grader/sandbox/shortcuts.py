"""The one change that the sandbox makes to a library. It alters no result."""

import numpy as np
import pandas as pd
from statsmodels.tsa.deterministic import DeterministicProcess, TimeTrend

CONSTANT = [TimeTrend(constant=True, order=0)]


def make_constant_columns_directly() -> None:
    """AutoReg gets its column of ones through a dozen pandas operations, which take over half of
    a small fit's time. This puts the same column where statsmodels keeps it once it is made."""
    in_sample = DeterministicProcess.in_sample
    example = DeterministicProcess(pd.RangeIndex(3), additional_terms=CONSTANT)
    before, columns = dict(vars(example)), in_sample(example).columns
    kept = {name for name, value in vars(example).items() if value is not before.get(name)}
    if kept != {"_cached_in_sample", "_retain_cols"}:
        return  # a statsmodels that does it another way

    def quick_in_sample(process: DeterministicProcess) -> pd.DataFrame:
        if process._cached_in_sample is None and process.terms == CONSTANT and len(process.index):
            ones = pd.DataFrame(np.ones((len(process.index), 1)), process.index, columns.copy())
            process._cached_in_sample, process._retain_cols = ones, ones.columns
        return in_sample(process)

    DeterministicProcess.in_sample = quick_in_sample
