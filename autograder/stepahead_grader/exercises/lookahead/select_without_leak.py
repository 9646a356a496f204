"""select_without_leak(candidates, actual, window): follow the model that has lately done best."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead_grader.exercises.autoregression import strong_ar


def contest(
    rng: np.random.Generator, days: int, names: list[str], unit: float = 1.0
) -> dict[str, pd.DataFrame | pd.Series]:
    """The first two arguments. The candidates are equally good, so the lead changes often."""
    actual = strong_ar(rng, 1, days, unit)
    forecasts = {name: strong_ar(rng, 1, days, unit) for name in names}
    return {"candidates": pd.DataFrame(forecasts), "actual": actual}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("eight days", {**contest(rng, 8, ["slow", "fast", "mean"]), "window": 2})
    models = contest(rng, 120, [f"AR({lags})" for lags in range(1, 6)], unit=0.01)
    yield Case("five models in small units", {**models, "window": 10}, cuts=4)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    models = contest(rng, int(rng.integers(50, 70)), ["frozen", "rolling"], unit=100)
    yield Case("two models in large units", {**models, "window": 5}, cuts=2)


@reference
def oracle(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    return _lowest(candidates, _recent(_errors(candidates, actual) ** 2, window))


def _errors(candidates: pd.DataFrame, actual: pd.Series) -> pd.DataFrame:
    return candidates.rsub(actual, axis=0)


def _recent(losses: pd.DataFrame, window: int) -> pd.DataFrame:
    return losses.rolling(window).mean().shift()


def _lowest(candidates: pd.DataFrame, scores: pd.DataFrame) -> pd.Series:
    """Each day's forecast from the column with that day's lowest score; NaN if it has none."""
    chosen = candidates.to_numpy()[np.arange(len(scores)), scores.to_numpy().argmin(axis=1)]
    return pd.Series(chosen, candidates.index).where(scores.notna().all(axis=1))


def forecast_shifted_too(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The choice is right, but the forecast is the winner's for yesterday. Only the choice lags."""
    return window_includes_the_day(candidates, actual, window).shift()


def window_ignored(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The candidates are scored on all the earlier days, not on the latest few."""
    squared = _errors(candidates, actual) ** 2
    return _lowest(candidates, squared.expanding(window).mean().shift())


def chosen_once(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The winner of the first window is kept for good. That is honest, but the task is daily."""
    best = (_errors(candidates, actual) ** 2).iloc[:window].mean().idxmin()
    return candidates[best].iloc[window:].reindex(actual.index)


def errors_not_squared(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The errors keep their signs, so the winner is the candidate that forecasts lowest."""
    return _lowest(candidates, _recent(-_errors(candidates, actual), window))


def absolute_errors(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The score is the mean absolute error. The task keeps the mean squared error."""
    return _lowest(candidates, _recent(_errors(candidates, actual).abs(), window))


def picks_the_worst(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The candidate with the highest error is chosen."""
    return _lowest(candidates, -_recent(_errors(candidates, actual) ** 2, window))


def starts_too_soon(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """There are forecasts before a full window of errors is known. Those days should be NaN."""
    squared = _errors(candidates, actual) ** 2
    return _lowest(candidates, squared.rolling(window, min_periods=1).mean().shift())


def best_over_all_days(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The winner is still chosen on the whole series, future included."""
    return candidates[(_errors(candidates, actual) ** 2).mean().idxmin()]


def window_includes_the_day(candidates: pd.DataFrame, actual: pd.Series, window: int) -> pd.Series:
    """The window ends on the day being forecast. Its errors are not known until it closes."""
    return _lowest(candidates, (_errors(candidates, actual) ** 2).rolling(window).mean())


EXERCISE = Exercise(
    name="select_without_leak",
    section="Leaks through selection",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("past", vary=["actual"]),
    mistakes=[
        forecast_shifted_too,
        window_ignored,
        chosen_once,
        errors_not_squared,
        absolute_errors,
        picks_the_worst,
        starts_too_soon,
    ],
    leaks=[best_over_all_days, window_includes_the_day],
    hints=[
        "Each day needs two things: a choice, made from earlier rows, and that day's own row of "
        "candidates.",
        "A loop over positions will do. For position t, score the rows from t - window up to, but "
        "not including, t.",
        "Without a loop, take care at the start: idxmin refuses a row that is all NaN.",
    ],
)
