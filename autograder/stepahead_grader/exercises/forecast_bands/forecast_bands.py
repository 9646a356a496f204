"""forecast_bands(train, lags, steps, level): an AR forecast with a band that widens."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri
from statsmodels.tsa.arima_process import arma2ma

from stepahead.checking.exercise import Case, Exercise, same
from stepahead.checking.tables import Table, first_difference
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import (
    fit_ar,
    half_widths,
    price_like,
    strong_ar,
    z_rounding,
)
from stepahead_grader.exercises.by_hand import dated

ROUNDED_Z = 3e-4  # 1.96, 2.576 and 1.645 are as good as the exact quantiles


def cases(rng: np.random.Generator) -> Iterator[Case]:
    for label, train, lags, steps, level in [
        ("a few steps", strong_ar(rng, 2, 400), 2, 4, 0.95),
        ("a month in small units", strong_ar(rng, 3, 600, unit=0.01), 3, 21, 0.99),
        ("a near random walk", price_like(rng, 500), 1, 10, 0.8),
    ]:
        yield Case(label, {"train": train, "lags": lags, "steps": steps, "level": level})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    train = strong_ar(rng, 5, int(rng.integers(500, 700)), unit=100)
    yield Case("fewer steps than lags", {"train": train, "lags": 5, "steps": 3, "level": 0.9})


def _prediction(train: pd.Series, lags: int, steps: int, late: int = 0, **options: Any) -> Any:
    start = len(train) + late
    return fit_ar(train, lags, **options).get_prediction(start, start + steps - 1)


def _frame(prediction: Any, level: float) -> pd.DataFrame:
    lower, upper = np.asarray(prediction.conf_int(alpha=1 - level)).T
    return pd.DataFrame({"forecast": prediction.predicted_mean, "lower": lower, "upper": upper})


@reference
def oracle(train: pd.Series, lags: int, steps: int, level: float) -> pd.DataFrame:
    return _frame(_prediction(train, lags, steps), level)


def judge_band(got: Table, want: Table, case: Case) -> str | None:
    """Judges the distances from the answer's own forecast, so a wrong centre is not paid twice.

    Dividing the squared residuals by n - 1 or n - lags - 1, not n, scales every distance alike.
    """
    mine, theirs = half_widths(got), half_widths(want)
    lags = case.args["lags"]
    rows = len(case.args["train"]) - lags
    rounding = ROUNDED_Z + z_rounding(case.args["level"])
    widest = np.sqrt(rows / (rows - lags - 1)) * (1 + rounding)
    scale = mine["upper - forecast"][0] / theirs["upper - forecast"][0]
    if 1 - rounding <= scale <= widest:
        theirs = {label: scale * distance for label, distance in theirs.items()}
    return first_difference(mine, theirs, list(theirs), 1e-6)


def _growth(psi: np.ndarray) -> np.ndarray:
    """Each day's standard error, in units of sigma."""
    return np.sqrt(np.cumsum(psi**2))


class _Model:
    """The pieces of the band, for the mistakes to put together wrongly."""

    def __init__(self, train: pd.Series, lags: int, steps: int, level: float) -> None:
        fit = fit_ar(train, lags)
        self.forecast, self.phi, self.sigma = fit.forecast(steps), fit.params[1:], fit.sigma2**0.5
        self.later_psi = arma2ma(np.r_[1, -self.phi], [1], lags=steps + 1)[1:]
        self.psi = np.r_[1, self.later_psi[:-1]]
        self.z = ndtri((1 + level) / 2)
        self.growth = _growth(self.psi)

    def band(self, **wrong: Any) -> pd.DataFrame:
        pieces = {"z": self.z, "sigma": self.sigma, "growth": self.growth} | wrong
        half, centre = pieces["z"] * pieces["sigma"] * pieces["growth"], self.forecast
        return pd.DataFrame({"forecast": centre, "lower": centre - half, "upper": centre + half})


def constant_width(*args: Any) -> pd.DataFrame:
    """Every day has the first day's width. Later days also carry the shocks in between."""
    return _Model(*args).band(growth=1)


def random_walk_width(*args: Any) -> pd.DataFrame:
    """The width grows with the square root of the horizon, which holds only for a random walk."""
    model = _Model(*args)
    return model.band(growth=np.sqrt(1 + np.arange(len(model.psi))))


def variance_for_standard_deviation(*args: Any) -> pd.DataFrame:
    """The quantile multiplies the forecast's variance. It needs a standard deviation."""
    model = _Model(*args)
    return model.band(sigma=model.sigma**2, growth=model.growth**2)


def sigma2_for_sigma(*args: Any) -> pd.DataFrame:
    """The residual variance stands where the residual standard deviation should."""
    model = _Model(*args)
    return model.band(sigma=model.sigma**2)


def square_root_missing(*args: Any) -> pd.DataFrame:
    """The sum of squared weights scales the variance, but here it scales the width."""
    model = _Model(*args)
    return model.band(growth=model.growth**2)


def level_passed_as_alpha(train: pd.Series, lags: int, steps: int, level: float) -> pd.DataFrame:
    """A 95% band came out as a 5% band. alpha is the share outside the band."""
    return oracle(train, lags, steps, 1 - level)


def one_sided_quantile(train: pd.Series, lags: int, steps: int, level: float) -> pd.DataFrame:
    """The quantile leaves all the misses in one tail. A band has two."""
    return oracle(train, lags, steps, 2 * level - 1)


def always_95_percent(train: pd.Series, lags: int, steps: int, level: float) -> pd.DataFrame:
    """The band is a 95% band, whatever level is."""
    return oracle(train, lags, steps, 0.95)


def quantile_missing(*args: Any) -> pd.DataFrame:
    """The band is one standard deviation wide on each side, whatever level is."""
    return _Model(*args).band(z=1)


def bounds_swapped(*args: Any) -> pd.DataFrame:
    """lower lies above upper. The quantile of the lower tail is negative."""
    model = _Model(*args)
    return model.band(z=-model.z)


def weights_added_by_size(*args: Any) -> pd.DataFrame:
    """The shocks' sizes are added. For independent shocks, it is the variances that add."""
    model = _Model(*args)
    return model.band(growth=np.cumsum(np.abs(model.psi)))


def weights_not_squared(*args: Any) -> pd.DataFrame:
    """The psi weights are summed as they are. A weight scales a variance by its square."""
    model = _Model(*args)
    return model.band(growth=np.sqrt(np.cumsum(model.psi)))


def weights_not_accumulated(*args: Any) -> pd.DataFrame:
    """Each day uses one psi weight. Its error holds every shock since the origin."""
    model = _Model(*args)
    return model.band(growth=np.abs(model.psi))


def last_width_on_every_day(*args: Any) -> pd.DataFrame:
    """Every day has the last day's width. Day h should sum only its first h weights."""
    model = _Model(*args)
    return model.band(growth=model.growth[-1])


def first_weight_missing(*args: Any) -> pd.DataFrame:
    """The weights start at psi_1. The day's own shock, with weight 1, is missing."""
    model = _Model(*args)
    return model.band(growth=_growth(model.later_psi))


def width_one_day_ahead(*args: Any) -> pd.DataFrame:
    """Each day has the next day's width. The first day's error is one shock, with weight 1."""
    model = _Model(*args)
    return model.band(growth=np.sqrt(1 + np.cumsum(model.later_psi**2)))


def weights_of_an_ar1(*args: Any) -> pd.DataFrame:
    """The weights are powers of the first coefficient, which holds only with one lag."""
    model = _Model(*args)
    return model.band(growth=np.sqrt(np.cumsum(model.phi[0] ** (2 * np.arange(len(model.psi))))))


def polynomial_sign(*args: Any) -> pd.DataFrame:
    """The weights come from coefficients of the wrong sign. arma2ma takes 1, -phi_1, -phi_2, ..."""
    model = _Model(*args)
    psi = arma2ma(np.r_[1, model.phi], [1], lags=len(model.psi))
    return model.band(growth=_growth(psi))


def coefficients_for_weights(*args: Any) -> pd.DataFrame:
    """The AR coefficients stand in for the psi weights. A shock also echoes through later days."""
    model = _Model(*args)
    psi = np.r_[1, model.phi, np.zeros(len(model.psi))][: len(model.psi)]
    return model.band(growth=_growth(psi))


def spread_of_the_series(train: pd.Series, *rest: Any) -> pd.DataFrame:
    """The width uses the spread of the series. It should use the spread of the residuals."""
    return _Model(train, *rest).band(sigma=np.std(train.to_numpy()))


def starts_on_the_last_known_day(train: pd.Series, lags: int, steps: int, level: float) -> Any:
    """The first row is the last day of train. The forecast starts on the day after."""
    return _frame(_prediction(train, lags, steps, late=-1), level)


def starts_a_day_late(train: pd.Series, lags: int, steps: int, level: float) -> pd.DataFrame:
    """The first row is two days ahead. Positions count from 0."""
    return oracle(train, lags, steps + 1, level).iloc[1:]


def one_row_too_many(train: pd.Series, lags: int, steps: int, level: float) -> pd.DataFrame:
    """There is one row more than steps. In statsmodels, end is included."""
    return oracle(train, lags, steps + 1, level)


def fitted_without_intercept(train: pd.Series, lags: int, steps: int, level: float) -> Any:
    """The model has no intercept, so the forecast falls to zero and not to the mean."""
    return _frame(_prediction(train, lags, steps, trend="n"), level)


def values_lost_to_the_index(train: pd.Series, lags: int, steps: int, level: float) -> Any:
    """Every value is NaN. A frame built from Series on a new index aligns them; it does not
    relabel them."""
    return oracle(train, lags, steps, level) * np.nan


EXERCISE = Exercise(
    name="forecast_bands",
    section="Bands that widen",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {"train": dated(0, 0, 4, 4, 10), "lags": 1, "steps": 3, "level": 0.95},
    ),
    oracle=oracle,
    parts={"forecast": same("forecast"), "band": judge_band},
    mistakes=[
        constant_width,
        random_walk_width,
        variance_for_standard_deviation,
        sigma2_for_sigma,
        square_root_missing,
        level_passed_as_alpha,
        one_sided_quantile,
        always_95_percent,
        quantile_missing,
        bounds_swapped,
        weights_added_by_size,
        weights_not_squared,
        weights_not_accumulated,
        last_width_on_every_day,
        first_weight_missing,
        width_one_day_ahead,
        weights_of_an_ar1,
        polynomial_sign,
        coefficients_for_weights,
        spread_of_the_series,
        starts_on_the_last_known_day,
        starts_a_day_late,
        one_row_too_many,
        fitted_without_intercept,
        values_lost_to_the_index,
    ],
    hints=[
        "You need three things from the fit: the forecasts, the residual variance and the lags' "
        "coefficients.",
        "The error h days ahead is a weighted sum of h independent shocks. What is the variance "
        "of such a sum?",
        "A band at level 0.95 leaves 2.5% in each tail. scipy.stats.norm.ppf turns a probability "
        "into a quantile.",
    ],
)
