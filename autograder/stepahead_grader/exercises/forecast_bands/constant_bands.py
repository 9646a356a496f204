"""constant_bands(forecast, residuals, days, level): the recipe's band, on the right dates."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import ndtri

from stepahead.checking.exercise import Case, Exercise
from stepahead.checking.tables import Table, first_difference
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import fit_ar, strong_ar, z_rounding
from stepahead_grader.exercises.by_hand import dated

ROWS = 600
ANY_DIVISOR = 2e-3  # on this many rows, n and n - 1 give widths that are closer than this


def fitted(series: pd.Series, lags: int, steps: int) -> dict[str, pd.Series | pd.Index]:
    """The first three arguments, labelled by row number as statsmodels labels them."""
    n = len(series) - steps
    fit = fit_ar(series.iloc[:n], lags)
    return {
        "forecast": pd.Series(fit.forecast(steps), range(n, n + steps)),
        "residuals": pd.Series(fit.resid, range(lags, n)),
        "days": series.index[n:],
    }


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("four days", {**fitted(strong_ar(rng, 2, ROWS), 2, 4), "level": 0.95})
    small = fitted(strong_ar(rng, 3, ROWS, unit=0.01), 3, 21)
    yield Case("a month in small units", {**small, "level": 0.99})
    yield Case("an 80% band", {**fitted(strong_ar(rng, 1, ROWS), 1, 10), "level": 0.8})


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    args = fitted(strong_ar(rng, 4, 2 * ROWS, unit=100), 4, int(rng.integers(30, 60)))
    yield Case("another level in large units", {**args, "level": rng.uniform(0.6, 0.75)})


def _band(forecast: pd.Series, days: pd.Index, half: float | np.ndarray) -> pd.DataFrame:
    centre = forecast.to_numpy()
    return pd.DataFrame({"forecast": centre, "lower": centre - half, "upper": centre + half}, days)


@reference
def oracle(forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float) -> pd.DataFrame:
    return _band(forecast, days, ndtri((1 + level) / 2) * residuals.std())


def judge(got: Table, want: Table, case: Case) -> str | None:
    """The tolerance applies to distances from the forecast, since a bound itself may be near 0."""
    mine, theirs = (
        {f"{bound} - forecast": table[bound] - table["forecast"] for bound in ("lower", "upper")}
        for table in (got, want)
    )
    # On the few rows of the case by hand, dividing by n and not n - 1 does more than ANY_DIVISOR.
    divisor_effect = 1 - (1 - 1 / len(case.args["residuals"])) ** 0.5
    allowed = max(ANY_DIVISOR, 1.01 * divisor_effect) + z_rounding(case.args["level"])
    wrong_centre = first_difference(got, want, ["forecast"], 1e-6)
    return wrong_centre or first_difference(mine, theirs, list(theirs), allowed)


def values_lost_to_the_index(
    forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float
) -> pd.DataFrame:
    """Every value is NaN. pandas looked each date up among the forecast's row numbers."""
    return oracle(forecast, residuals, days, level) * np.nan


def variance_for_standard_deviation(
    forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float
) -> pd.DataFrame:
    """The quantile multiplies the residuals' variance. It needs a standard deviation."""
    return oracle(forecast, residuals * residuals.std(), days, level)


def spread_of_the_forecast(
    forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float
) -> pd.DataFrame:
    """The width comes from how much the forecasts vary. It should come from the model's errors."""
    return oracle(forecast, forecast, days, level)


def standard_error_of_a_mean(
    forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float
) -> pd.DataFrame:
    """The width is divided by the root of n, as for an average. A band is for a single day."""
    return oracle(forecast, residuals / np.sqrt(len(residuals)), days, level)


def one_sided_quantile(
    forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float
) -> pd.DataFrame:
    """The quantile leaves all the misses in one tail. A band has two."""
    return oracle(forecast, residuals, days, 2 * level - 1)


def always_95_percent(
    forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float
) -> pd.DataFrame:
    """The band is a 95% band, whatever level is."""
    return oracle(forecast, residuals, days, 0.95)


def bounds_swapped(
    forecast: pd.Series, residuals: pd.Series, days: pd.Index, level: float
) -> pd.DataFrame:
    """lower lies above upper. The quantile of the lower tail is negative."""
    return oracle(forecast, residuals, days, -level)


EXERCISE = Exercise(
    name="constant_bands",
    section="A constant band",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {
            "forecast": pd.Series([10.0, 20.0], [5, 6]),
            "residuals": pd.Series([-2.0, -2.0, 0.0, 2.0, 2.0]),
            "days": dated(0, 0).index,
            "level": 0.95,
        },
    ),
    oracle=oracle,
    parts={"": judge},
    needs_dates=True,
    mistakes=[
        values_lost_to_the_index,
        variance_for_standard_deviation,
        spread_of_the_forecast,
        standard_error_of_a_mean,
        one_sided_quantile,
        always_95_percent,
        bounds_swapped,
    ],
    hints=[
        "The distance from the forecast to either bound is one number: a quantile times a "
        "standard deviation.",
        "A band at level 0.8 leaves 10% in each tail. norm.ppf takes the share that lies below.",
        "A Series brings its own labels into a frame. An array brings none.",
    ],
)
