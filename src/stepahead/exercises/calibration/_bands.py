"""What the exercises on bands share, here and in the capstone."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import mean_pinball_loss

from stepahead.guard import reference


@reference
def mean_score(actual: Any, lower: Any, upper: Any, level: float) -> float:
    """The mean interval score, which is a multiple of the two bounds' pinball losses."""
    tail = (1 - level) / 2
    below = mean_pinball_loss(actual, lower, alpha=tail)
    return (below + mean_pinball_loss(actual, upper, alpha=1 - tail)) / tail


def around(forecast: pd.Series, half_width: pd.Series | np.ndarray | float) -> pd.DataFrame:
    """A symmetric band."""
    lower, upper = forecast - half_width, forecast + half_width
    return pd.DataFrame({"forecast": forecast, "lower": lower, "upper": upper})
