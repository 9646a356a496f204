"""tuned_ridge_forecasts(train, test, lags, penalties): a ridge model, tuned without a leak."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from stepahead.checking.exercise import Case, Exercise, Probe, precomputed
from stepahead.checking.tables import Table, differs
from stepahead.guard import reference
from stepahead.lookahead.changes import SHOCK, shocked
from stepahead.simulate import simulate_ar
from stepahead_grader.exercises.autoregression import train_and_test
from stepahead_grader.exercises.by_hand import split

FOLDS = 3
CLEAR_WIN = 1.02  # the runner-up's score over the winner's
SHUFFLES = 10

Folds = Iterable[tuple[np.ndarray, np.ndarray]]
Penalties = list[float]


class Rows:
    """The lagged rows of train and test, and ridge in NumPy: redraws need hundreds of fits.

    `all`, `train` and `test` are row numbers.
    """

    def __init__(self, train: pd.Series, test: pd.Series, lags: int) -> None:
        windows = sliding_window_view(np.r_[train, test], lags + 1)
        self.x, self.y = windows[:, -2::-1], windows[:, -1]
        self.all = np.arange(len(windows))
        self.train, self.test = self.all[: -len(test)], self.all[-len(test) :]

    def predict(
        self, penalty: Any, fit_on: np.ndarray, days: np.ndarray, scale: np.ndarray | None = None
    ) -> np.ndarray:
        """With a list of penalties, one row for each."""
        x, y = self.x[fit_on], self.y[fit_on]
        z = (self.x - x.mean(axis=0)) / (x.std(axis=0) if scale is None else scale)
        gram = z[fit_on].T @ z[fit_on] + np.multiply.outer(penalty, np.eye(z.shape[1]))
        return y.mean() + np.linalg.solve(gram, (z[fit_on].T @ y)[:, None])[..., 0] @ z[days].T

    def forecasts(self, penalty: float, scale: np.ndarray | None = None) -> np.ndarray:
        return self.predict(penalty, self.train, self.test, scale)

    def errors(self, penalties: Penalties, folds: Folds, scale: Any = None) -> np.ndarray:
        """Mean squared errors, one row a fold and one column a penalty."""
        misses = (
            self.y[days] - self.predict(penalties, fit_on, days, scale) for fit_on, days in folds
        )
        return np.array([(miss**2).mean(axis=1) for miss in misses])

    def best(self, penalties: Penalties, folds: Folds | None = None, scale: Any = None) -> float:
        errors = self.errors(penalties, _in_order(self.train) if folds is None else folds, scale)
        return penalties[errors.mean(axis=0).argmin()]

    def pandas_scale(self) -> np.ndarray:
        """pandas' std divides by n - 1, where StandardScaler divides by n."""
        return self.x[self.train].std(axis=0, ddof=1)

    def k_fold(self) -> Folds:
        return KFold(FOLDS).split(self.train)

    def shuffled(self, seed: int) -> Folds:
        return KFold(FOLDS, shuffle=True, random_state=seed).split(self.train)


def _in_order(days: np.ndarray) -> Folds:
    return TimeSeriesSplit(FOLDS).split(days)


def _scores(rows: Rows, penalties: Penalties) -> np.ndarray:
    """One column a penalty, and a row each for mean squared error, its root and 1 - R²."""
    folds = list(_in_order(rows.train))
    errors = rows.errors(penalties, folds)
    spreads = np.array([[rows.y[days].var()] for _, days in folds])
    return np.array([errors, np.sqrt(errors), errors / spreads]).mean(axis=1)


def _piled_up(rows: Rows, penalties: Penalties) -> np.ndarray:
    """Each score's winning position, if a penalty's mean takes in the earlier penalties' folds."""
    running_means = _scores(rows, penalties).cumsum(axis=1) / np.arange(1, len(penalties) + 1)
    return running_means.argmin(axis=1)


def _is_clear(rows: Rows, penalties: Penalties) -> bool:
    """Whether one penalty wins by a margin, by mean squared error, by its root and by R²."""
    scores = _scores(rows, penalties)
    winner, runner_up = np.sort(scores)[:, :2].T
    return len(set(scores.argmin(axis=1))) == 1 and (runner_up > CLEAR_WIN * winner).all()


def _leaking_choices(rows: Rows, penalties: Penalties) -> np.ndarray:
    """The penalties chosen by folds over all the data, and by the score on the test."""
    leaking = _in_order(rows.all), [(rows.train, rows.test)]
    return np.array([rows.best(penalties, folds) for folds in leaking])


def _probe_sees_both(train: pd.Series, test: pd.Series, lags: int, penalties: Penalties) -> bool:
    """A penalty that peeks moves no forecast unless the changed future picks another one."""
    futures = test, shocked(test, np.full(len(test), True), SHOCK)
    before, after = (_leaking_choices(Rows(train, days, lags), penalties) for days in futures)
    return bool((before != after).all())


def steady(rng: np.random.Generator, lags: int, penalties: Penalties, unit: float) -> dict:
    """An AR series on which the second of the three penalties wins and the heaviest loses.

    Plain k-fold, which fits on later days too, chooses another.
    """
    while True:
        series = simulate_ar([0.55, -0.3], 130, mean=2 * unit, sigma=3 * unit, seed=rng)
        train, test = series.iloc[:-10], series.iloc[-10:]
        rows = Rows(train, test, lags)
        best, _, worst = rows.errors(penalties, _in_order(rows.train)).mean(axis=0).argsort()
        if best != 1 or penalties[worst] != max(penalties) or not _is_clear(rows, penalties):
            continue
        k_fold = rows.best(penalties, rows.k_fold())
        if k_fold != penalties[1] and _probe_sees_both(train, test, lags, penalties):
            return {"train": train, "test": test, "lags": lags, "penalties": penalties}


def changing(rng: np.random.Generator, lags: int, penalties: Penalties) -> dict:
    """A strong pattern starts late in train, so only shuffled folds and the test can reveal it.

    Honest folds choose the heaviest penalty, and each of those chooses another. So do scores that
    are never reset, given a poor penalty before the heaviest.
    """
    while True:
        series = simulate_ar([0.9], 200, mean=2, sigma=3, seed=rng)
        series.iloc[:110] = simulate_ar([-0.35], 110, mean=2, sigma=2, seed=rng).to_numpy()
        train, test = series.iloc[:140], series.iloc[140:]
        rows = Rows(train, test, lags)
        if rows.best(penalties) != max(penalties) or not _is_clear(rows, penalties):
            continue
        if rows.best(penalties, rows.k_fold()) != max(penalties):
            continue  # or plain k-fold could not be told from shuffling
        if np.argmax(penalties) in _piled_up(rows, penalties):
            continue
        shuffled = [rows.best(penalties, rows.shuffled(seed)) for seed in range(SHUFFLES)]
        if max(penalties) not in [*shuffled, *_leaking_choices(rows, penalties)]:
            return {"train": train, "test": test, "lags": lags, "penalties": penalties}


def disputed(rng: np.random.Generator, lags: int, penalties: Penalties) -> dict:
    """One penalty wins clearly on average. The first fold, the last, and other numbers of folds
    would each choose another."""
    while True:
        series = simulate_ar([0.55, -0.3], 50, mean=2, sigma=3, seed=rng)
        train, test = series.iloc[:-5], series.iloc[-5:]
        rows = Rows(train, test, lags)
        errors = rows.errors(penalties, _in_order(rows.train))
        if (best := errors.mean(axis=0).argmin()) in errors[[0, -1]].argmin(axis=1):
            continue
        others = (rows.best(penalties, TimeSeriesSplit(n).split(rows.train)) for n in (2, 4, 5))
        if _is_clear(rows, penalties) and penalties[best] not in others:
            return {"train": train, "test": test, "lags": lags, "penalties": penalties}


def telling_cases(rng: np.random.Generator) -> Iterator[Case]:
    """With three penalties, two wrong ways of choosing agree by chance. With these they do not."""
    for _ in range(4):
        series = simulate_ar([0.45, -0.25], 75, mean=2, sigma=3, seed=rng)
        penalties = rng.permutation([0.5, 8.0, 40.0, 900.0]).tolist()
        yield Case(
            "another series", {**train_and_test(series, 10), "lags": 4, "penalties": penalties}
        )
    # Any folds choose the lightest penalty here, unless its score is mixed with the one before.
    cycle = simulate_ar([0], 75, seed=rng) + 10 * np.sin(np.arange(75) / 2)
    penalties = [9000.0, 0.1, 10.0, 5000.0]
    yield Case("a strong cycle", {**train_and_test(cycle, 5), "lags": 2, "penalties": penalties})


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("a steady series", steady(rng, 8, [0.1, 30.0, 3000.0], unit=1.0), cuts=1)
    yield Case("a pattern that starts late", changing(rng, 2, [40.0, 1.0, 3000.0]), cuts=1)
    yield Case("folds that disagree", disputed(rng, 6, [20.0, 2000.0, 0.2]), cuts=0)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield Case("more lags in small units", steady(rng, 10, [2000.0, 25.0, 0.5], 0.01), cuts=0)


@reference
def oracle(train: pd.Series, test: pd.Series, lags: int, penalties: Penalties) -> pd.Series:
    rows = Rows(train, test, lags)
    search = GridSearchCV(
        make_pipeline(StandardScaler(), Ridge()),
        {"ridge__alpha": penalties},
        cv=TimeSeriesSplit(FOLDS),
        scoring="neg_mean_squared_error",
    )
    search.fit(rows.x[rows.train], rows.y[rows.train])
    return pd.Series(search.predict(rows.x[rows.test]), test.index)


@reference
def scaled_by_pandas(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    rows = Rows(train, test, lags)
    return rows.forecasts(rows.best(penalties), scale=rows.pandas_scale())


def another_penalty(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The model is right, but its penalty is not always the one that wins on three folds in time
    order. Look at the folds, which must not be shuffled, and at how their scores are combined."""
    rows = Rows(train, test, lags)
    return rows.forecasts(rows.best(penalties, rows.shuffled(0)))


@precomputed
def _with_each_penalty(case: Case) -> list[np.ndarray]:
    train, test, lags, penalties = case.args.values()
    rows = Rows(train, test, lags)
    scales = [None, rows.pandas_scale()]
    return [rows.forecasts(penalty, scale) for penalty in penalties for scale in scales]


def _some_penalty_gives(got: Table, case: Case) -> bool:
    return any(not differs(got[""], theirs, 1e-6).any() for theirs in _with_each_penalty(case))


def always_the_first_penalty(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The first penalty in the list is always used, whatever the scores."""
    return Rows(train, test, lags).forecasts(penalties[0])


def always_the_last_penalty(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The last penalty in the list is always used. After a loop, its variable holds the last
    item."""
    return Rows(train, test, lags).forecasts(penalties[-1])


def last_fold_only(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """This is the penalty that wins on the last days of train alone, as on the last fold. The
    score is the mean over three folds."""
    rows = Rows(train, test, lags)
    return rows.forecasts(rows.best(penalties, list(_in_order(rows.train))[-1:]))


def scores_never_reset(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """Each penalty's mean score takes in the folds of the penalties before it. Does every penalty
    start with no scores?"""
    rows = Rows(train, test, lags)
    return rows.forecasts(penalties[_piled_up(rows, penalties)[0]])


def plain_k_fold(train: pd.Series, test: pd.Series, lags: int, penalties: Penalties) -> np.ndarray:
    """The folds are plain k-fold, which is what a bare number of folds means to scikit-learn. It
    scores early days with a model fitted on later ones."""
    rows = Rows(train, test, lags)
    return rows.forecasts(rows.best(penalties, rows.k_fold()))


def tuned_in_sample(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The lightest penalty always wins, as it does when a model is scored on its own rows."""
    return Rows(train, test, lags).forecasts(min(penalties))


def worst_penalty(train: pd.Series, test: pd.Series, lags: int, penalties: Penalties) -> np.ndarray:
    """The penalty with the largest error wins. scikit-learn's scores are negated errors."""
    rows = Rows(train, test, lags)
    errors = rows.errors(penalties, _in_order(rows.train)).mean(axis=0)
    return rows.forecasts(penalties[errors.argmax()])


def not_scaled(train: pd.Series, test: pd.Series, lags: int, penalties: Penalties) -> np.ndarray:
    """The lags reach the ridge unscaled, so the penalty's strength depends on their units."""
    rows = Rows(train, test, lags)
    search = GridSearchCV(
        Ridge(), {"alpha": penalties}, cv=TimeSeriesSplit(FOLDS), scoring="neg_mean_squared_error"
    )
    return search.fit(rows.x[rows.train], rows.y[rows.train]).predict(rows.x[rows.test])


def not_refitted(train: pd.Series, test: pd.Series, lags: int, penalties: Penalties) -> np.ndarray:
    """The forecasts come from the last fold's model, which never saw the end of train."""
    rows = Rows(train, test, lags)
    *_, (fit_on, _) = _in_order(rows.train)
    return rows.predict(rows.best(penalties), fit_on, rows.test)


def first_days_missing(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The first test days have no forecast. Their lags are the last days of train."""
    rows = Rows(train, test, lags)
    return rows.forecasts(rows.best(penalties))[lags:]


def scaler_on_all_data(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The scaler is fitted on the test days too, so their spread shapes every forecast."""
    rows = Rows(train, test, lags)
    scale = rows.x.std(axis=0)
    return rows.forecasts(rows.best(penalties, scale=scale), scale)


def penalty_on_all_data(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The folds that choose the penalty run over the test days too."""
    rows = Rows(train, test, lags)
    return rows.forecasts(rows.best(penalties, _in_order(rows.all)))


def penalty_by_test_score(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The penalty is the one that scores best on test, which nobody knew before the test."""
    rows = Rows(train, test, lags)
    return rows.forecasts(rows.best(penalties, [(rows.train, rows.test)]))


def fits_on_train_and_test(
    train: pd.Series, test: pd.Series, lags: int, penalties: Penalties
) -> np.ndarray:
    """The whole search runs on train and test together, and its model then forecasts test."""
    rows = Rows(train, test, lags)
    return rows.predict(rows.best(penalties, _in_order(rows.all)), rows.all, rows.test)


EXERCISE = Exercise(
    name="tuned_ridge_forecasts",
    section="Tuning without a leak",
    cases=cases,
    hidden_cases=hidden_cases,
    by_hand=Case(
        "a few round numbers",
        {**split(8, 2, train=[0, 4, 0, 4, 0, 4, 0, 4, 0]), "lags": 1, "penalties": [80.0, 8.0]},
    ),
    telling_cases=telling_cases,
    oracle=oracle,
    also_right=[scaled_by_pandas],
    probe=Probe("past", vary=["test"]),
    mistakes=[
        plain_k_fold,
        tuned_in_sample,
        worst_penalty,
        not_scaled,
        not_refitted,
        first_days_missing,
        always_the_first_penalty,
        always_the_last_penalty,
        last_fold_only,
        scores_never_reset,
        another_penalty,
    ],
    signs={another_penalty: _some_penalty_gives},
    leaks=[scaler_on_all_data, penalty_on_all_data, penalty_by_test_score, fits_on_train_and_test],
    hints=[
        "Build the lags on train and test joined, so that the first test days have theirs. Then "
        "part the rows again by date.",
        "Everything that learns, the scaler included, belongs in one pipeline that is fitted on "
        "the rows of train.",
        "GridSearchCV needs to be told both the folds and the score. It refits the winner itself.",
    ],
    seconds=20,
)
