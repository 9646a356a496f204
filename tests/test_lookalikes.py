"""Model-written answers that match a listed mistake on the visible cases, or show its sign, and
have another fault. None may be given that mistake's name."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.stattools import adfuller

from course import verdict

Answer = Callable[..., Any]


def count_never_reset(series: pd.Series, limit: int) -> pd.Series:
    missing = (series.isna() & series.ffill().notna()).cumsum()
    return series.ffill().where(missing <= limit, series.fillna(series.expanding().mean()))


def refits_once_a_window(train: pd.Series, test: pd.Series, lags: int, window: int) -> list[float]:
    history, forecasts = list(train), []
    for day, actual in enumerate(test):
        if day % window == 0:
            params = AutoReg(np.array(history[-window:]), lags).fit().params
        forecasts.append(params[0] + params[1:] @ history[: -lags - 1 : -1])
        history.append(actual)
    return forecasts


def trims_once_a_window(train: pd.Series, test: pd.Series, lags: int, window: int) -> list[float]:
    history, forecasts = list(train), []
    for day, actual in enumerate(test):
        if day % window == 0:
            history = history[-window:]
        forecasts.append(AutoReg(np.array(history), lags).fit().forecast(1)[0])
        history.append(actual)
    return forecasts


def each_lag_alone(train: pd.Series, max_lag: int) -> int:
    fits = [AutoReg(train.to_numpy(), [p + 1], hold_back=max_lag).fit() for p in range(max_lag)]
    return int(np.argmin([fit.bic for fit in fits])) + 1


def _lag_by(score: Callable[[float, int, int], float]) -> Answer:
    def answer(train: pd.Series, max_lag: int) -> int:
        def scored(lags: int) -> float:
            fit = AutoReg(train.to_numpy(), lags, hold_back=max_lag).fit()
            return score(fit.sigma2, fit.nobs, lags + 2)

        return min(range(1, max_lag + 1), key=scored)

    return answer


factor_n_left_out = _lag_by(lambda variance, n, k: np.log(variance) + k * np.log(n))
n_and_k_swapped = _lag_by(lambda variance, n, k: n * np.log(variance) + n * np.log(k))


def hqic_for_bic(series: pd.Series, max_p: int, max_q: int) -> tuple[int, ...]:
    values = series.to_numpy()
    settled = (d for d in (0, 1) if adfuller(np.diff(values, d), result_object=True).pvalue < 0.05)
    orders = product(range(max_p + 1), [next(settled, 2)], range(max_q + 1))
    return min(orders, key=lambda order: ARIMA(values, order=order).fit(cov_type="none").hqic)


def _detector(
    changed: Callable[[int], slice] = lambda day: slice(day, None),
    change: Callable[[pd.Series, float], pd.Series] = lambda values, push: values + push,
    move: Callable[[float, float], float] = lambda up, down: max(abs(up), abs(down)),
) -> Answer:
    def answer(forecaster: Answer, train: pd.Series, test: pd.Series) -> int:
        before = forecaster(train, test)
        for day in range(len(test)):
            moves = []
            for push in (10 * train.std(), -10 * train.std()):
                other = test.copy()
                other.iloc[changed(day)] = change(other.iloc[changed(day)], push)
                moves.append((forecaster(train, other) - before).iloc[day])
            if move(*moves) > 1e-9:
                return day
        return -1

    return answer


compares_rise_with_fall = _detector(move=lambda up, down: abs(up - down))
last_value_never_changed = _detector(changed=lambda day: slice(day, -1))
changes_two_days = _detector(changed=lambda day: slice(day, day + 2))
changes_later_days = _detector(changed=lambda day: slice(day + 1, None))
flips_the_sign = _detector(change=lambda values, push: -values)


def _forecaster(
    mean: Callable[[pd.Series, float, float], pd.Series] = lambda y, c, phi: c + phi * y.shift(),
    variance: Callable[[pd.Series], pd.Series] = lambda squares: squares.ewm(alpha=0.1).mean(),
) -> Answer:
    def answer(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
        values = pd.concat([train, test])
        centre = mean(values, *AutoReg(train.to_numpy(), 1).fit().params)
        half = norm.ppf((1 + level) / 2) * variance((values - centre) ** 2).shift() ** 0.5
        band = pd.DataFrame({"forecast": centre, "lower": centre - half, "upper": centre + half})
        return band.loc[test.index]

    return answer


lag_subtracted = _forecaster(lambda y, c, phi: c - phi * y.shift())
parameters_swapped = _forecaster(lambda y, c, phi: phi + c * y.shift())
mean_of_a_week = _forecaster(lambda y, c, phi: y.rolling(5).mean().shift())
forecast_taken_for_a_change = _forecaster(lambda y, c, phi: c + (1 + phi) * y.shift())
variance_of_all_the_past = _forecaster(variance=lambda squares: squares.expanding().mean())

LOOKALIKES: list[tuple[str, Answer, str]] = [
    ("fill_without_leak", count_never_reset, "length_of_gap_decides"),
    ("rolling_forecasts", refits_once_a_window, "window_never_moves"),
    ("rolling_forecasts", trims_once_a_window, "window_only_grows"),
    ("select_lag", each_lag_alone, "best_starts_at_zero"),
    ("select_lag", factor_n_left_out, "always_lag_one"),
    ("select_lag", n_and_k_swapped, "always_lag_one"),
    ("choose_order", hqic_for_bic, "aic_for_bic"),
    ("first_leaking_day", compares_rise_with_fall, "tolerance_too_wide"),
    ("first_leaking_day", last_value_never_changed, "last_day_never_tried"),
    ("first_leaking_day", changes_two_days, "changes_one_day_only"),
    ("first_leaking_day", changes_later_days, "truncates"),
    ("first_leaking_day", flips_the_sign, "pushes_only_down"),
    ("my_forecaster", lag_subtracted, "too_wide"),
    ("my_forecaster", parameters_swapped, "too_wide"),
    ("my_forecaster", mean_of_a_week, "too_wide"),
    ("my_forecaster", forecast_taken_for_a_change, "too_wide"),
    ("my_forecaster", variance_of_all_the_past, "too_wide"),
]


@pytest.mark.parametrize(("exercise", "answer", "false_name"), LOOKALIKES)
def test_a_lookalike_is_not_given_the_name(exercise: str, answer: Answer, false_name: str) -> None:
    found = verdict(exercise, answer)
    assert found.outcome == "wrong", found
    assert false_name not in found.mistakes, found
