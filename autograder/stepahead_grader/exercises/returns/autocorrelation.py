"""autocorrelation(series, max_lag): the ACF, and which of its lags stand out from noise."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from statsmodels.tsa.stattools import acf

from stepahead.checking.exercise import Case, Exercise, same
from stepahead.guard import reference
from stepahead.simulate import simulate_ar
from stepahead_grader.exercises.by_hand import dated

Z = 1.96


def clear_series(rng: np.random.Generator, phi: float, n: int, max_lag: int) -> pd.Series:
    """An AR(1) with lags on both sides of the limit, and none close enough to be in doubt."""
    while True:
        series = simulate_ar([phi], n, mean=3, sigma=2, seed=rng)
        size = _standard_errors_from_zero(series, max_lag)
        if size[0] > Z and ((size > 1) & (size < Z)).any() and (np.abs(size - Z) > 0.1).all():
            return series


def near_limit(rng: np.random.Generator, low: float, high: float) -> dict[str, object]:
    """Noise with a lag between `low` and `high` standard errors. It is a late one, where a limit
    that counts pairs in place of days is furthest off."""
    while True:
        series = simulate_ar([0], 300, mean=3, sigma=2, seed=rng)
        size = _standard_errors_from_zero(series, 20)
        if ((size > low) & (size < high))[10:].any() and (np.abs(size - Z) > 0.01).all():
            return {"series": series, "max_lag": 20}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a short series", {"series": clear_series(rng, 0.6, 30, 3), "max_lag": 3})
    yield Case("a series that zigzags", {"series": clear_series(rng, -0.7, 250, 10), "max_lag": 10})
    yield Case("a lag just outside the limits", near_limit(rng, Z, 1.99))
    yield Case("a lag just inside the limits", near_limit(rng, 1.91, Z))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    series = clear_series(rng, 0.8, 600, 25) / 100
    yield Case("a long series in small units", {"series": series, "max_lag": 25})


def _acf(series: pd.Series, max_lag: int, adjusted: bool = False) -> np.ndarray:
    return acf(series, nlags=max_lag, adjusted=adjusted)[1:]


def _standard_errors_from_zero(series: pd.Series, max_lag: int) -> np.ndarray:
    return np.abs(_acf(series, max_lag)) * np.sqrt(len(series))


def _table(values: np.ndarray | list[float], n: int, z: float = Z) -> pd.DataFrame:
    return pd.DataFrame({"acf": values, "outside": np.abs(values) > z / np.sqrt(n)})


@reference
def oracle(series: pd.Series, max_lag: int) -> pd.DataFrame:
    return _table(_acf(series, max_lag), len(series))


def correlation_of_pairs(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """Each lag has its own means and spreads, as with Series.autocorr. That is close, but the ACF
    takes one mean and one sum of squares from the whole series."""
    return _table([series.autocorr(lag) for lag in range(1, max_lag + 1)], len(series))


def mean_of_products(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """It divides a mean by a mean. There are fewer products than squares, so that is not the
    ratio of the two sums."""
    return _table(_acf(series, max_lag, adjusted=True), len(series))


def mean_not_removed(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """The values are multiplied as they are, not as distances from their mean."""
    products = [(series * series.shift(lag)).sum() for lag in range(1, max_lag + 1)]
    return _table(np.array(products) / (series**2).sum(), len(series))


def slices_realigned(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """Two slices of a Series are multiplied. pandas lines them up by date, so each day meets
    itself and not an earlier day."""
    centred = series - series.mean()
    products = [(centred.iloc[lag:] * centred.iloc[:-lag]).sum() for lag in range(1, max_lag + 1)]
    return _table(np.array(products) / (centred**2).sum(), len(series))


def lag_zero_included(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """There is an extra first row for lag 0, which is always 1."""
    return _table(acf(series, nlags=max_lag), len(series))


def lags_from_zero(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """The lags run from 0 to one short of max_lag. They should start at 1."""
    return lag_zero_included(series, max_lag - 1)


def last_lag_left_out(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """max_lag itself has no row. A range does not include its end."""
    return oracle(series, max_lag - 1)


def upper_limit_only(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """Only positive values are marked. One below the lower limit is outside too."""
    table = oracle(series, max_lag)
    return table.assign(outside=table["outside"] & (table["acf"] > 0))


def limit_of_one_standard_error(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """The limit is one standard error. Noise passes that at about a third of all lags."""
    return _table(_acf(series, max_lag), len(series), z=1)


def limit_from_max_lag(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """The limit is worked out from the number of lags. It depends on the length of the series."""
    return _table(_acf(series, max_lag), max_lag)


def limit_a_little_too_wide(series: pd.Series, max_lag: int) -> pd.DataFrame:
    """A value just beyond the limit is not flagged. Is it 1.96 over the root of the whole
    length?"""
    return _table(_acf(series, max_lag), len(series), z=2)


EXERCISE = Exercise(
    name="autocorrelation",
    section="Autocorrelation",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case("a few round numbers", {"series": dated(1, 3, 5, 3), "max_lag": 2}),
    oracle=oracle,
    parts={"acf": same("acf"), "outside": same("outside")},
    mistakes=[
        correlation_of_pairs,
        mean_of_products,
        mean_not_removed,
        slices_realigned,
        lag_zero_included,
        lags_from_zero,
        last_lag_left_out,
        upper_limit_only,
        limit_of_one_standard_error,
        limit_from_max_lag,
        limit_a_little_too_wide,
    ],
    hints=[
        "Subtract the mean once, at the start. The denominator is the same for every lag.",
        "shift puts an earlier day's value beside each day, and sum skips the NaN that it leaves.",
        "A value is outside when its size, whatever its sign, is above the limit.",
    ],
)
