"""Series of a few round numbers, for cases that can be worked out on paper."""

import pandas as pd

from stepahead.simulate import market_days

# Fitted on these, an AR(1) is 2 + 0.5 * yesterday, and its residuals are -2, 2, 0 and 0.
TRAIN = [0, 0, 4, 4, 4]


def dated(*values: float) -> pd.Series:
    return pd.Series(values, market_days(len(values)), dtype=float)


def split(*test: float, train: list[int] = TRAIN) -> dict[str, pd.Series]:
    series = dated(*train, *test)
    return {"train": series.iloc[: len(train)], "test": series.iloc[len(train) :]}
