"""checked_forecasts(train, test, forecaster): a walk-forward that owns up to its failed fits."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.arima._series import simulate_arima
from stepahead_grader.exercises.by_hand import split

Forecaster = Callable[[pd.Series], dict[str, Any]]


def unreliable(rng: np.random.Generator, script: str, sigma: float = 1.0) -> dict:
    """A stand-in for a daily refit, with one letter of `script` for each test day.

    "." is a sound fit, "x" one that does not converge, and "+" or "-" one that claims to and
    forecasts infinity of that sign. Whether a real optimiser fails varies between machines, so it
    cannot decide a grade.
    """
    days = int(rng.integers(20, 40))
    series = simulate_arima(rng, days + len(script), sigma=sigma)
    outcomes = dict(enumerate(script, start=days))

    def forecaster(history: pd.Series) -> dict[str, Any]:
        values, outcome = np.asarray(history), outcomes.get(len(history), ".")
        forecast = {"+": np.inf, "-": -np.inf}.get(outcome, 0.7 * values[-1] + 0.3 * values.mean())
        return {"forecast": float(forecast), "converged": outcome != "x"}

    return {"train": series.iloc[:days], "test": series.iloc[days:], "forecaster": forecaster}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("fits that do not converge", unreliable(rng, "..x.xx.."))
    yield Case("an infinite forecast", unreliable(rng, "x..+..x..-"), cuts=3)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    script = "".join(rng.permutation(list("......xxx+-")))
    yield Case("failures on other days", unreliable(rng, script, sigma=100), cuts=2)


def _replies(
    train: pd.Series, test: pd.Series, forecaster: Forecaster, ahead: int = 0
) -> pd.DataFrame:
    series = pd.concat([train, test])
    ends = range(len(train) + ahead, len(series) + ahead)
    return pd.DataFrame([forecaster(series.iloc[:end]) for end in ends], test.index)


def _sound(replies: pd.DataFrame) -> pd.Series:
    return replies["forecast"].where(replies["converged"] & np.isfinite(replies["forecast"]))


@reference
def oracle(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    return _sound(_replies(train, test, forecaster))


def failed_fit_passed_off(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    """A fit that did not converge is passed off as a forecast. Its number only looks sound."""
    return _replies(train, test, forecaster)["forecast"].replace([np.inf, -np.inf], np.nan)


def nothing_checked(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    """Every number that the forecaster returns is kept, those of failed fits included."""
    return _replies(train, test, forecaster)["forecast"]


def infinity_kept(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    """An infinite forecast is kept. A fit can claim to have converged and still be useless."""
    replies = _replies(train, test, forecaster)
    return replies["forecast"].where(replies["converged"])


def minus_infinity_kept(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    """A forecast of plus infinity is caught, but one of minus infinity is kept."""
    return infinity_kept(train, test, forecaster).replace(np.inf, np.nan)


def failure_becomes_zero(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    """A failed fit becomes a forecast of 0, which will be scored as if the model had made it."""
    return oracle(train, test, forecaster).fillna(0.0)


def failure_becomes_last_value(
    train: pd.Series, test: pd.Series, forecaster: Forecaster
) -> pd.Series:
    """A failed fit is replaced by the day before's value: a baseline under the model's name."""
    return oracle(train, test, forecaster).fillna(pd.concat([train, test]).shift())


def old_forecast_repeated(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    """After a failed fit the last good forecast is used again, which hides the failure."""
    return oracle(train, test, forecaster).ffill()


def failed_days_dropped(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> pd.Series:
    """The failed days are left out, so nobody can count them. Keep each one's place."""
    return oracle(train, test, forecaster).dropna()


def history_stops_growing(train: pd.Series, test: pd.Series, forecaster: Forecaster) -> np.ndarray:
    """Every day after the first failure is NaN. Either the loop gives up there, or the failed
    day's actual value never joins the history, so the same fit fails for ever."""
    forecasts = oracle(train, test, forecaster)
    return forecasts.mask(forecasts.isna().cummax()).to_numpy()


def history_includes_the_day(
    train: pd.Series, test: pd.Series, forecaster: Forecaster
) -> pd.Series:
    """The history ends on the day being forecast. A slice by date includes its end."""
    return _sound(_replies(train, test, forecaster, ahead=1))


def _mean_unless_three(history: pd.Series) -> dict[str, Any]:
    return {"forecast": float(np.mean(history)), "converged": len(history) != 3}


EXERCISE = Exercise(
    name="checked_forecasts",
    section="When a fit fails",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers", {**split(6, 2, 8, train=[1, 3]), "forecaster": _mean_unless_three}
    ),
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    mistakes=[
        failed_fit_passed_off,
        nothing_checked,
        infinity_kept,
        minus_infinity_kept,
        failure_becomes_zero,
        failure_becomes_last_value,
        old_forecast_repeated,
        failed_days_dropped,
        history_stops_growing,
    ],
    leaks=[history_includes_the_day],
    hints=[
        "Join train and test. Each day's history is everything before that day.",
        "A fit can fail in two ways, and np.isfinite finds the second.",
    ],
)
