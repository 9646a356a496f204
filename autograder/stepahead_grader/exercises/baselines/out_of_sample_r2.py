"""out_of_sample_r2(train, test, forecasts): the gain over the mean so far."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case, Exercise
from stepahead.guard import reference
from stepahead.simulate import simulate_ar
from stepahead_grader.exercises.autoregression import train_and_test


def shifted_mean(
    rng: np.random.Generator, train_days: int, test_days: int, slope: float, unit: float = 1.0
) -> dict[str, pd.Series]:
    """The mean moves up in the test, so every choice of baseline gives another score."""
    series = simulate_ar([0.6], train_days + test_days + 1, mean=unit, sigma=unit, seed=rng)
    series.iloc[-test_days:] += unit
    split = train_and_test(series, test_days)
    forecasts = slope * pd.concat(split.values()).shift()
    return {**split, "forecasts": forecasts.iloc[-test_days:]}


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a few days", shifted_mean(rng, 4, 4, slope=0.8))
    yield Case("forecasts that lose", shifted_mean(rng, 60, 40, slope=-0.5, unit=0.01))


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a test longer than train", shifted_mean(rng, 15, 90, slope=0.7, unit=100))


def _mean_so_far(train: pd.Series, test: pd.Series) -> np.ndarray:
    values = np.r_[train, test]
    return np.array([values[:t].mean() for t in range(len(train), len(values))])


def _score(test: pd.Series, forecasts: pd.Series, baseline: object) -> float:
    return 1 - ((test - forecasts) ** 2).sum() / ((test - baseline) ** 2).sum()


@reference
def oracle(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    return _score(test, forecasts, _mean_so_far(train, test))


def mean_of_the_test(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """The baseline is the mean of the whole test, as in r2_score. Nobody knew it at the time."""
    return _score(test, forecasts, test.mean())


def frozen_mean(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """The baseline stays at the mean of train. It should take in each test day once it is past."""
    return _score(test, forecasts, train.mean())


def zero_baseline(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """The forecasts are compared with zero, not with the mean so far."""
    return _score(test, forecasts, 0.0)


def mean_knows_the_day(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """Each day's baseline includes that day's own value. A baseline is a forecast too."""
    return _score(test, forecasts, pd.concat([train, test]).expanding().mean().loc[test.index])


def mean_forgets_train(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """The mean starts afresh on the first test day. The days of train belong in it."""
    return _score(test, forecasts, test.expanding().mean().shift())


def ratio_of_rmses(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """It compares root mean squared errors. R² compares the squares themselves."""
    return 1 - (1 - oracle(train, test, forecasts)) ** 0.5


def ratio_alone(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """This is the share of the baseline's squared error that remains, not the share removed."""
    return 1 - oracle(train, test, forecasts)


def in_percent(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """The result is in percent. The task asks for a fraction."""
    return 100 * oracle(train, test, forecasts)


def cut_off_at_zero(train: pd.Series, test: pd.Series, forecasts: pd.Series) -> float:
    """A negative score is reported as 0. Losing to the baseline is a result: keep its sign."""
    return max(oracle(train, test, forecasts), 0.0)


EXERCISE = Exercise(
    name="out_of_sample_r2",
    section="A score needs a baseline",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    mistakes=[
        mean_of_the_test,
        frozen_mean,
        zero_baseline,
        mean_knows_the_day,
        mean_forgets_train,
        ratio_of_rmses,
        ratio_alone,
        in_percent,
        cut_off_at_zero,
    ],
    hints=[
        "Build the baseline first: one number for each test day.",
        "Join train and test and take the expanding mean. Which day is each of its values a "
        "forecast for?",
    ],
)
