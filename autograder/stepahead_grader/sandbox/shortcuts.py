"""A step of statsmodels that the sandbox skips where it can change nothing."""

from typing import Any

import pandas as pd
from statsmodels.tsa.deterministic import DeterministicProcess


def skip_search_for_second_constant() -> None:
    """Each AutoReg looks through its trend's columns for zeros and for a second constant, which
    takes a third of the time of a small fit. One column that is not all zeros is always kept."""
    if (search := getattr(DeterministicProcess, "_remove_zeros_ones", None)) is None:
        return  # a statsmodels that does it another way

    def unless_needless(process: Any, terms: pd.DataFrame) -> pd.DataFrame:
        return terms if terms.shape[1] == 1 and terms.to_numpy().any() else search(process, terms)

    DeterministicProcess._remove_zeros_ones = unless_needless
