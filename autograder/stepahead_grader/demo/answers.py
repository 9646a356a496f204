"""The made-up class's wrong answers. The demo copies their code into notebooks."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from statsmodels.tsa.ar_model import AutoReg

IMPORTS = (
    "import numpy as np\nimport pandas as pd\nfrom statsmodels.tsa.ar_model import AutoReg\n\n\n"
)


def without_hold_back(train: pd.Series, max_lag: int) -> int:
    scores = {lag: AutoReg(train, lag).fit().bic for lag in range(1, max_lag + 1)}
    return min(scores, key=scores.__getitem__)


def without_adding_one(train: pd.Series, max_lag: int) -> int:
    fits = [AutoReg(train, lag, hold_back=max_lag).fit() for lag in range(1, max_lag + 1)]
    return int(np.argmin([fit.bic for fit in fits]))


def with_swapped_lines(train: pd.Series, test: pd.Series, lags: int) -> list[float]:
    params = AutoReg(train.to_numpy(), lags).fit().params
    history, forecasts = list(train), []
    for actual in test:
        history.append(actual)
        forecasts.append(params[0] + params[1:] @ history[-lags:][::-1])
    return forecasts


def with_predict(train: pd.Series, test: pd.Series, lags: int) -> np.ndarray:
    fit = AutoReg(train.to_numpy(), lags).fit()
    return fit.predict(start=len(train), end=len(train) + len(test) - 1, dynamic=False)


SELECT_LAG: dict[str, Callable] = {"student_b": without_hold_back, "student_c": without_adding_one}
WALK_FORWARD: dict[str, Callable] = {"student_b": with_swapped_lines, "student_c": with_predict}
