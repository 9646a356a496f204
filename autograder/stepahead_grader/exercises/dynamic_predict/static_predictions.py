"""static_predictions(series, lags, first_day, last_day): one-step forecasts between two dates."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, price_like, strong_ar
from stepahead_grader.exercises.by_hand import TRAIN, dated
from stepahead_grader.exercises.dynamic_predict._frozen import frozen, predicted, refitted


def between(series: pd.Series, lags: int, days: int, days_after: int) -> dict[str, Any]:
    """Arguments that ask for `days` days, with `days_after` more at the end of the series."""
    first_day, last_day = series.index[[-days_after - days, -days_after - 1]]
    return {"series": series, "lags": lags, "first_day": first_day, "last_day": last_day}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight days before the end", between(strong_ar(rng, 3, 160), 3, 8, 20))
    small = between(strong_ar(rng, 5, 260, unit=0.01), 5, 60, 0)
    yield Case("the last sixty days, in small units", small, cuts=3)
    yield Case("a near random walk", between(price_like(rng, 200), 1, 12, 5), cuts=3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    series = strong_ar(rng, 4, int(rng.integers(90, 140)), unit=100)
    yield Case("another order in large units", between(series, 4, 15, 1), cuts=2)


class _Task:
    """The arguments, cut at first_day."""

    def __init__(
        self, series: pd.Series, lags: int, first: pd.Timestamp, last: pd.Timestamp
    ) -> None:
        self.start, self.days = series.index.get_loc(first), series.loc[first:last].index
        self.series, self.lags = series, lags
        self.split = series.iloc[: self.start], series.iloc[self.start :], lags


@reference
def oracle(*args: Any) -> pd.Series:
    task = _Task(*args)
    return predicted(frozen(*task.split), task.start, task.days)


def predict_past_the_sample(*args: Any) -> pd.Series:
    """These forecasts feed on each other. The results object holds no day from first_day on."""
    task = _Task(*args)
    return predicted(fit_ar(task.split[0], task.lags), task.start, task.days)


def dynamic_switched_on(*args: Any) -> pd.Series:
    """With dynamic on, predict passes over the actual values that it holds."""
    task = _Task(*args)
    return predicted(frozen(*task.split), task.start, task.days, dynamic=True)


def stale_by_one_day(*args: Any) -> pd.Series:
    """Each day has the forecast meant for the day before. Positions count from 0."""
    task = _Task(*args)
    return predicted(frozen(*task.split), task.start - 1, task.days)


def last_day_missing(*args: Any) -> pd.Series:
    """last_day has no forecast. A slice by position leaves out its end; this task includes it."""
    return oracle(*args).iloc[:-1]


def runs_to_the_end(series: pd.Series, lags: int, first: pd.Timestamp, last: Any) -> pd.Series:
    """The forecasts run on to the end of the series. They should stop at last_day."""
    return oracle(series, lags, first, series.index[-1])


def applied_to_the_new_days_alone(*args: Any) -> pd.Series:
    """The first forecasts are NaN. Their lags lie before first_day, and apply never got them."""
    forecasts = oracle(*args)
    return forecasts.where(np.arange(len(forecasts)) >= _Task(*args).lags)


def values_lost_to_the_dates(*args: Any) -> pd.Series:
    """Every value is NaN. Either statsmodels was given trading days, or a Series labelled by row
    number was aligned with dates."""
    return oracle(*args) * np.nan


def fits_on_the_whole_series(*args: Any) -> pd.Series:
    """The coefficients are fitted on the whole series, so they carry the future."""
    task = _Task(*args)
    return predicted(refitted(*task.split), task.start, task.days)


def fits_on_first_day_too(*args: Any) -> pd.Series:
    """first_day is in the fit. A slice by date includes its end."""
    task = _Task(*args)
    results = fit_ar(task.series.iloc[: task.start + 1], task.lags).apply(task.series.to_numpy())
    return predicted(results, task.start, task.days)


def one_day_early(*args: Any) -> pd.Series:
    """Each day has the forecast meant for the day after, which has seen that day's value."""
    task = _Task(*args)
    return predicted(frozen(*task.split), task.start + 1, task.days)


_FEW = dated(*TRAIN, 8, 2, 6)


EXERCISE = Exercise(
    name="static_predictions",
    section="Giving the model new days",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {"series": _FEW, "lags": 1, "first_day": _FEW.index[5], "last_day": _FEW.index[6]},
    ),
    oracle=oracle,
    probe=Probe("past", vary=["series"]),
    needs_dates=True,
    mistakes=[
        predict_past_the_sample,
        dynamic_switched_on,
        stale_by_one_day,
        last_day_missing,
        runs_to_the_end,
        applied_to_the_new_days_alone,
        values_lost_to_the_dates,
    ],
    leaks=[fits_on_the_whole_series, fits_on_first_day_too, one_day_early],
    hints=[
        "Turn both dates into positions first, work on plain values, and put the dates on last.",
        "The fit must not hold first_day, but predict needs a results object that holds the "
        "later days. One method gets you from the first to the second.",
        "A slice by position leaves out its end. The end of predict is included.",
    ],
)
