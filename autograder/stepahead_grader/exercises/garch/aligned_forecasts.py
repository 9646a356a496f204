"""aligned_forecasts(train, test, lags): AR-GARCH forecasts, each on the day that it is for."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from arch import arch_model
from scipy.signal import lfilter

from stepahead.checking.exercise import Case, Exercise, Probe, same
from stepahead.guard import reference
from stepahead.simulate import simulate_garch
from stepahead_grader.exercises.autoregression import STRONG

PERCENT = 100
TOLERANCE = 5e-3  # about 100 times what sound fits differ by, from one scale or start to another
CLEARLY_OFF = 4 * TOLERANCE


def drawn(rng: np.random.Generator, lags: int, days: int, test_days: int, unit: float) -> dict:
    """Returns in decimals, with a strong AR mean and strong clustering, so that fits agree.

    A fit that skips the rescaling stops wherever the optimiser gives up. Luck must not pass it,
    so the series is redrawn until that is far from right in both columns.
    """
    while True:
        shocks = simulate_garch(days, omega=0.07, alpha=0.28, beta=0.65, seed=rng)["shock"]
        values = 0.3 + lfilter([1.0], np.r_[1.0, -np.array(STRONG[lags])], shocks)
        returns = pd.Series(unit * values, shocks.index, name="returns")
        train, test = returns.iloc[:-test_days], returns.iloc[-test_days:]
        right, unscaled = oracle(train, test, lags), fitted_in_decimals(train, test, lags)
        apart = (unscaled - right).abs().max() / right.abs().max()
        # In this range of variances, arch's own rescaling also picks percent.
        if (apart > CLEARLY_OFF).all() and 2e-5 < train.var() < 5e-4:
            return {"train": train, "test": test, "lags": lags}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a short test with one lag", drawn(rng, 1, 1000, 8, unit=0.008), cuts=3)
    yield Case("a longer test with three lags", drawn(rng, 3, 1200, 60, unit=0.006), cuts=2)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    args = drawn(rng, 2, int(rng.integers(900, 1100)), 25, unit=0.01)
    yield Case("another order and length", args, cuts=1)


def _fit(returns: pd.Series, lags: int, last_obs: int | None, scale: float = PERCENT) -> Any:
    model = arch_model(scale * returns, mean="ar", lags=lags, rescale=False)
    return model.fit(last_obs=last_obs, disp="off", show_warning=False)


def _by_origin(fit: Any, start: int, scale: float = PERCENT) -> pd.DataFrame:
    """One-day forecasts in decimals, dated as arch dates them: by the day they are made."""
    made = fit.forecast(start=start)
    columns = {"mean": made.mean["h.1"], "volatility": made.variance["h.1"] ** 0.5}
    return pd.DataFrame(columns) / scale


def _on_test(fit: Any, train: pd.Series, scale: float = PERCENT) -> pd.DataFrame:
    return _by_origin(fit, len(train) - 1, scale).shift(1).iloc[1:]


def _frozen(train: pd.Series, test: pd.Series, lags: int, scale: float = PERCENT) -> Any:
    return _fit(pd.concat([train, test]), lags, len(train), scale)


@reference
def oracle(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    return _on_test(_frozen(train, test, lags), train)


@reference
def last_day_not_fitted(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """What `last_obs=train.index[-1]` gives, since arch stops before that day. It is honest."""
    return _on_test(_fit(pd.concat([train, test]), lags, len(train) - 1), train)


def fitted_in_decimals(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The model is fitted on numbers so small that the optimiser stops short of the best fit."""
    return _on_test(_frozen(train, test, lags, scale=1), train, scale=1)


def left_in_rescaled_units(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The forecasts are 100 times too large. They are still in the units of the rescaled fit."""
    return PERCENT * oracle(train, test, lags)


def mean_left_rescaled(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The volatility is back in decimals, but the mean is still in the units of the fit."""
    return oracle(train, test, lags) * [PERCENT, 1]


def variance_scaled_back_once(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The volatility is 10 times too large. A variance carries the square of the scale."""
    return oracle(train, test, lags) * [1, PERCENT**0.5]


def variance_for_volatility(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The volatility column holds variances. It should hold standard deviations."""
    return oracle(train, test, lags) ** [1, 2]


def rescaled_variance_for_volatility(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The volatility column holds arch's variances, scaled back like standard deviations."""
    return variance_for_volatility(train, test, lags) * [1, PERCENT]


def mean_read_as_volatility(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The volatility is read from arch's mean, which forecasts the return and not its spread."""
    right = oracle(train, test, lags)
    return right.assign(volatility=right["mean"])


def constant_mean(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The mean is the same every day. Unless it is told that the mean is an AR, arch drops lags."""
    return oracle(train, test, 0)


def first_day_empty(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The first test day has no forecast. Its origin is the last day of train."""
    return oracle(train, test, lags).iloc[1:].reindex(test.index)


def stale_by_one_day(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """Each forecast is the one meant for the day before. The rows were moved down twice."""
    return _by_origin(_frozen(train, test, lags), len(train) - 2).shift(2).iloc[2:]


def one_origin(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """Every forecast is made on the last day of train, so no test day is ever seen."""
    made = _fit(train, lags, None).forecast(horizon=len(test))
    columns = {"mean": made.mean.to_numpy()[0], "volatility": made.variance.to_numpy()[0] ** 0.5}
    return pd.DataFrame(columns, test.index) / PERCENT


def rows_dated_by_origin(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """arch's row for day t is made after that day's close. It is the forecast for the next day."""
    return _by_origin(_frozen(train, test, lags), len(train))


def fits_on_train_and_test(train: pd.Series, test: pd.Series, lags: int) -> pd.DataFrame:
    """The parameters are fitted on the test days too, so they carry the future."""
    return _on_test(_fit(pd.concat([train, test]), lags, None), train)


EXERCISE = Exercise(
    name="aligned_forecasts",
    section="Which day is a row for?",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    also_right=[last_day_not_fitted],
    probe=Probe("past", vary=["test"]),
    parts={column: same(column, tolerance=TOLERANCE) for column in ("mean", "volatility")},
    mistakes=[
        fitted_in_decimals,
        left_in_rescaled_units,
        mean_left_rescaled,
        variance_scaled_back_once,
        variance_for_volatility,
        rescaled_variance_for_volatility,
        mean_read_as_volatility,
        constant_mean,
        first_day_empty,
        stale_by_one_day,
        one_origin,
    ],
    leaks=[rows_dated_by_origin, fits_on_train_and_test],
    hints=[
        "Give arch train and test together, in units that suit its optimiser, and let last_obs "
        "keep the fit to train. The model is plain GARCH with normal shocks.",
        "arch dates a forecast by its origin. Which day is the origin of the forecast for the "
        "first test day?",
        "A mean and a standard deviation go back to decimals by the scale. A variance goes back "
        "by the square of the scale.",
    ],
    seconds=30,
)
