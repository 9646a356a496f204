"""Model-written wrong answers that only a case built for them shows. Each must fail on every
seed, and get no name that is untrue of it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.linear_model import Ridge
from sklearn.model_selection import TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.tsa.ar_model import AutoReg

from course import exercise_named, verdict

Answer = Callable[..., Any]


def _fits(train: pd.Series, max_lag: int, trend: str = "c") -> dict[int, Any]:
    return {
        lag: AutoReg(train.to_numpy(), lag, trend=trend, hold_back=max_lag).fit()
        for lag in range(1, max_lag + 1)
    }


def _lowest(fits: dict[int, Any], score: Callable[[Any], float] = lambda fit: fit.bic) -> int:
    return min(fits, key=lambda lag: score(fits[lag]))


def doubled_penalty(train: pd.Series, max_lag: int) -> int:
    fits = _fits(train, max_lag)
    return _lowest(fits, lambda fit: -2 * fit.llf + 2 * len(fit.params) * np.log(fit.nobs))


def penalty_with_log2(train: pd.Series, max_lag: int) -> int:
    fits = _fits(train, max_lag)
    return _lowest(fits, lambda fit: -2 * fit.llf + len(fit.params) * np.log2(fit.nobs))


def compares_with_previous(train: pd.Series, max_lag: int) -> int:
    best, previous = 1, np.inf
    for lag, fit in _fits(train, max_lag).items():
        if fit.bic < previous:
            best = lag
        previous = fit.bic
    return best


def first_to_beat_lag_one(train: pd.Series, max_lag: int) -> int:
    fits = _fits(train, max_lag)
    return next((lag for lag in fits if fits[lag].bic < fits[1].bic), 1)


def last_to_beat_lag_one(train: pd.Series, max_lag: int) -> int:
    fits = _fits(train, max_lag)
    return max((lag for lag in fits if fits[lag].bic < fits[1].bic), default=1)


def fits_a_trend(train: pd.Series, max_lag: int) -> int:
    return _lowest(_fits(train, max_lag, trend="ct"))


def tries_one_more_lag(train: pd.Series, max_lag: int) -> int:
    return _lowest(_fits(train, max_lag + 1))


def last_significant_in_largest_fit(train: pd.Series, max_lag: int) -> int:
    t = AutoReg(train.to_numpy(), max_lag).fit().tvalues
    return max((lag for lag in range(1, max_lag + 1) if abs(t[lag]) > 1.96), default=1)


def last_significant_in_own_fit(train: pd.Series, max_lag: int) -> int:
    fits = _fits(train, max_lag)
    return max((lag for lag in fits if abs(fits[lag].tvalues[-1]) > 1.96), default=1)


def nearest_day(series: pd.Series, cutoff: pd.Timestamp) -> tuple[pd.Series, pd.Series]:
    rows = series.index.get_indexer([cutoff], method="nearest")[0] + 1
    return series.iloc[:rows], series.iloc[rows:]


def size_of_the_higher_move(forecaster: Answer, train: pd.Series, test: pd.Series) -> int:
    before = forecaster(train, test)
    for day in range(len(test)):
        push = 10 * train.std() * (np.arange(len(test)) >= day)
        up, down = ((forecaster(train, test + by) - before).iloc[day] for by in (push, -push))
        if abs(max(up, down)) > 1e-9:
            return day
    return -1


def scores_pile_up(
    train: pd.Series, test: pd.Series, lags: int, penalties: list[float]
) -> np.ndarray:
    series = pd.concat([train, test])
    inputs = np.column_stack([series.shift(k) for k in range(1, lags + 1)])
    x, y = inputs[lags : len(train)], train.to_numpy()[lags:]
    models = [make_pipeline(StandardScaler(), Ridge(penalty)) for penalty in penalties]
    scores, means = [], []
    for model in models:
        scores.extend(
            cross_val_score(model, x, y, cv=TimeSeriesSplit(3), scoring="neg_mean_squared_error")
        )
        means.append(np.mean(scores))
    return models[np.argmax(means)].fit(x, y).predict(inputs[len(train) :])


def only_plus_infinity(train: pd.Series, test: pd.Series, forecaster: Answer) -> list[float]:
    series = pd.concat([train, test])
    replies = (forecaster(series.iloc[:end]) for end in range(len(train), len(series)))
    return [
        r["forecast"] if r["converged"] and r["forecast"] != np.inf else np.nan for r in replies
    ]


def only_train_days_leave(train: pd.Series, test: pd.Series, lags: int, window: int) -> list[float]:
    histories = (
        np.r_[train.iloc[len(train) - window + day :], test.iloc[:day]] for day in range(len(test))
    )
    return [AutoReg(history, lags).fit().forecast(1)[0] for history in histories]


def first_sets_the_start(
    actual: pd.Series, first: pd.Series, second: pd.Series, horizon: int
) -> dict[str, float]:
    gains = (actual - first) ** 2 - (actual - second) ** 2
    gains = gains.loc[first.index[0] : min(first.index[-1], second.index[-1])].to_numpy()
    centred = gains - gains.mean()
    total = centred @ centred
    for k in range(1, horizon):
        total += 2 * (1 - k / horizon) * (centred[k:] @ centred[:-k])
    statistic = gains.sum() / np.sqrt(total)
    return {"statistic": statistic, "p_value": 2 * norm.sf(abs(statistic))}


# The exercise, the answer, the name that it must get, and another that is true of it.
SLIPS: list[tuple[str, Answer, str | None, str | None]] = [
    ("select_lag", doubled_penalty, "charge_too_heavy", None),
    ("select_lag", penalty_with_log2, None, "charge_too_heavy"),
    ("select_lag", compares_with_previous, "compared_with_previous_lag", None),
    ("select_lag", first_to_beat_lag_one, None, None),
    ("select_lag", last_to_beat_lag_one, None, None),
    ("select_lag", fits_a_trend, "trend_fitted", None),
    ("select_lag", tries_one_more_lag, "goes_past_max_lag", None),
    ("select_lag", last_significant_in_largest_fit, None, None),
    ("select_lag", last_significant_in_own_fit, None, None),
    ("split_in_time", nearest_day, "nearest_trading_day", None),
    ("first_leaking_day", size_of_the_higher_move, None, None),
    ("tuned_ridge_forecasts", scores_pile_up, "scores_never_reset", "another_penalty"),
    ("checked_forecasts", only_plus_infinity, "minus_infinity_kept", None),
    ("rolling_forecasts", only_train_days_leave, None, None),
    ("diebold_mariano", first_sets_the_start, None, None),
]


@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param([None, 1], id="quick"),
        pytest.param(range(2, 32), id="30_seeds", marks=pytest.mark.long),
    ],
)
@pytest.mark.parametrize(("exercise", "answer", "name", "also_true"), SLIPS)
def test_a_slip_fails_and_gets_no_false_name(
    exercise: str, answer: Answer, name: str | None, also_true: str | None, seeds: list[int | None]
) -> None:
    # A general diagnosis claims no cause, so only listed names can be false.
    listed = {
        f.__name__ for f in [*exercise_named(exercise).mistakes, *exercise_named(exercise).leaks]
    }
    for seed in seeds:
        found = verdict(exercise, answer, seed)
        context = f"seed {seed}: {found}"
        assert found.outcome == "wrong", context
        assert name is None or name in found.mistakes, context
        assert listed.intersection(found.mistakes) <= {name, also_true}, context
