"""my_forecaster(train, test, level): any honest forecaster whose bands are calibrated.

docs/capstone.md has the standard, and how it was set.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from arch.univariate import ARX, GARCH
from scipy.special import ndtri

from stepahead.band_scores import block_scores, missed_days, score_ratio
from stepahead.checking.exercise import Case, Exercise, Probe, precomputed
from stepahead.checking.tables import Table
from stepahead.guard import reference
from stepahead_grader.exercises.band_statistics import around, calm_and_stormy, recent_size
from stepahead_grader.exercises.capstone import baseline_forecaster
from stepahead_grader.exercises.capstone._references import reference_bands
from stepahead_grader.exercises.capstone._series import ar_garch

TRAIN_DAYS, TEST_DAYS = 1500, 1500
WIDEST = 5  # times the baseline's mean width
RMSE_LIMIT = 1.1  # times the baseline's

# The standard. Scores are multiples of the baseline's, and miss rates of the promised one.
SCORE_LIMIT = 0.92
LIMITS = {"miss_rate": (0.6, 1.5), "calm_miss_rate": (0.4, 1.7), "stormy_miss_rate": (0.4, 1.7)}

# The visible cases decide a close call, the same for everyone. New series get room for luck.
HIDDEN_SCORE_LIMIT = 0.94
HIDDEN_LIMITS = {
    "miss_rate": (0.3, 2.2),
    "calm_miss_rate": (0.15, 2.5),
    "stormy_miss_rate": (0.15, 2.5),
}

# A series is kept only if the true model and the oracle are well within the standard on it,
# and the best constant band scores no better than CONSTANT_SCORE.
SOUND_SCORE, CONSTANT_SCORE = (0.68, 0.84), 0.95
SOUND = {"miss_rate": (0.88, 1.1), "calm_miss_rate": (0.8, 1.2), "stormy_miss_rate": (0.8, 1.2)}

DAYS = {"miss_rate": "all days", "calm_miss_rate": "calm days", "stormy_miss_rate": "stormy days"}


def _moments(train: pd.Series, test: pd.Series, fit_all: bool = False) -> pd.DataFrame:
    """An AR(1)-GARCH(1,1) forecast for each day of test, and a last row for the day after."""
    model = ARX(np.r_[train, test], lags=1, volatility=GARCH(), rescale=False)
    fit = model.fit(last_obs=None if fit_all else len(train), disp="off", show_warning=False)
    ahead = fit.forecast(start=len(train) - 1)
    return pd.DataFrame({"mean": ahead.mean["h.1"], "sigma": ahead.variance["h.1"] ** 0.5})


def _band(moments: pd.DataFrame, test: pd.Series, level: float) -> pd.DataFrame:
    rows = moments.iloc[: len(test)].set_axis(test.index)
    return around(rows["mean"], ndtri((1 + level) / 2) * rows["sigma"])


@reference
def oracle(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    return _band(_moments(train, test), test, level)


@precomputed
def _baseline(case: Case) -> pd.DataFrame:
    return baseline_forecaster.oracle(*case.args.values())


@precomputed
def _calm_and_stormy(case: Case) -> list[np.ndarray]:
    recent = recent_size(case.args["test"] - _baseline(case)["forecast"])
    return [days.to_numpy() for days in calm_and_stormy(recent)]


def _miss_rates(band: Table | pd.DataFrame, case: Case) -> dict[str, float]:
    missed = np.asarray(missed_days(case.args["test"], band))
    calm, stormy = _calm_and_stormy(case)
    return {
        "miss_rate": missed.mean(),
        "calm_miss_rate": missed[calm].mean(),
        "stormy_miss_rate": missed[stormy].mean(),
    }


def _score_ratio(band: Table | pd.DataFrame, case: Case) -> float:
    return score_ratio(case.args["test"], band, _baseline(case), case.args["level"])


def _out_of_range(rates: dict[str, float], level: float, limits: dict) -> list[str]:
    return [n for n, (low, high) in limits.items() if not low <= rates[n] / (1 - level) <= high]


def _is_sound(band: pd.DataFrame, case: Case) -> bool:
    if _out_of_range(_miss_rates(band, case), case.args["level"], SOUND):
        return False
    low, high = SOUND_SCORE
    return low <= _score_ratio(band, case) <= high


def _defeats_constant_bands(case: Case) -> bool:
    """Whether a constant width fails both standards, even one chosen with hindsight."""
    test, level = case.args["test"], case.args["level"]
    centre = _baseline(case)["forecast"]
    errors, tail = test - centre, (1 - level) / 2
    # The errors' own quantiles are the bounds with the lowest score.
    low, high = errors.quantile([tail, 1 - tail])
    best = pd.DataFrame({"forecast": centre, "lower": centre + low, "upper": centre + high})
    # Any narrower than this misses too often in storms; any wider misses too seldom in calms.
    _, stormy = _calm_and_stormy(case)
    too_often = (1 - level) * LIMITS["stormy_miss_rate"][1]
    edge = around(centre, errors[stormy].abs().quantile(1 - 1.1 * too_often))
    too_seldom = (1 - level) * LIMITS["calm_miss_rate"][0]
    return (
        _miss_rates(edge, case)["calm_miss_rate"] < too_seldom
        and _score_ratio(best, case) >= CONSTANT_SCORE
    )


def fair_case(rng: np.random.Generator, label: str, level: float, size: float, cuts: int) -> Case:
    while True:
        truth = ar_garch(rng, TRAIN_DAYS + TEST_DAYS, size)
        train, test = truth["value"].iloc[:TRAIN_DAYS], truth["value"].iloc[TRAIN_DAYS:]
        case = Case(label, {"train": train, "test": test, "level": level}, cuts)
        # Cheapest first: most draws are turned down before a GARCH is fitted.
        if (
            _is_sound(_band(truth.iloc[TRAIN_DAYS:], test, level), case)
            and _defeats_constant_bands(case)
            and _is_sound(oracle(train, test, level), case)
        ):
            case.results["truth"] = truth.iloc[TRAIN_DAYS:]  # for reference_bands
            return case


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield fair_case(rng, "six years at level 0.95", 0.95, 1.0, cuts=4)
    yield fair_case(rng, "a wilder market at level 0.85", 0.85, 3.0, cuts=2)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield fair_case(rng, "a third market at level 0.9", 0.9, 2.0, cuts=2)


def _width(band: Table | pd.DataFrame) -> np.ndarray:
    return np.asarray(band["upper"] - band["lower"])


def _is_constant(got: Table, case: Case) -> bool:
    return bool(np.ptp(_width(got)) < 1e-6 * _width(got).mean())


def judge_form(got: Table, want: Table, case: Case) -> str | None:
    """Passing the probe is easy for a band that says nothing, so every part asks for this."""
    ordered = (got["lower"] <= got["forecast"]) & (got["forecast"] <= got["upper"])
    for sound, fault in [
        (np.isfinite(list(got.values())).all(axis=0), "holds a value that is not finite"),
        (_width(got) > 0, "does not have lower below upper"),
        (ordered, "has its forecast outside its band"),
    ]:
        if not sound.all():
            return f"the row for {case.args['test'].index[sound.argmin()].date()} {fault}."
    times = _width(got).mean() / _width(_baseline(case)).mean()
    if not 1 / WIDEST <= times <= WIDEST:
        return f"the band is {times:.3g} times as wide as the baseline's, on average."
    return None


def judge_coverage(got: Table, want: Table, case: Case) -> str | None:
    if fault := judge_form(got, want, case):
        return fault
    rates, level = _miss_rates(got, case), case.args["level"]
    limits = HIDDEN_LIMITS if case.hidden and not _is_constant(got, case) else LIMITS
    for name in _out_of_range(rates, level, limits):
        low, high = (limit * (1 - level) for limit in limits[name])
        return f"it misses on {rates[name]:.1%} of {DAYS[name]}; {low:.1%} to {high:.1%} passes."
    return None


def judge_score(got: Table, want: Table, case: Case) -> str | None:
    if fault := judge_form(got, want, case):
        return fault
    test = case.args["test"]
    mine, theirs = (np.linalg.norm(test - band["forecast"]) for band in (got, _baseline(case)))
    if mine > RMSE_LIMIT * theirs:
        return f"its RMSE is {mine / theirs:.3f} times the baseline's; {RMSE_LIMIT} or less passes."
    limit = HIDDEN_SCORE_LIMIT if case.hidden else SCORE_LIMIT
    if (ratio := _score_ratio(got, case)) > limit:
        return f"its score is {ratio:.3f} times the baseline's; {limit} or less passes."
    return None


def constant_band(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The band has the same width on every day. Even with the right number of misses, they come
    in clusters: too many in storms and too few in calms."""
    return baseline_forecaster.oracle(train, test, level)


def too_wide(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The band is far wider than its errors call for. Look at the units, and at whether a
    Student-t quantile was scaled to unit variance."""
    return _band(_moments(train, test) * [1, 2], test, level)


def too_narrow(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The band is too narrow for its level. Look at the units, at whether the quantile shares the
    misses between two tails, and at whether the volatility rests on too few days."""
    return oracle(train, test, 2 * level - 1)


def variance_for_standard_deviation(train: pd.Series, test: pd.Series, level: float) -> Any:
    """The width rises and falls as the variance does. It should follow the standard deviation."""
    return _band(_moments(train, test) ** [1, 2], test, level)


def flat_forecast(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The forecast hardly moves, though yesterday says a lot about today in these series. Look at
    whether the mean has a lag, at whether all the days have one origin, and at the units."""
    return _band(_moments(train, test).assign(mean=train.mean()), test, level)


def stale_by_one_day(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """Each forecast follows the value of two days before, and not yesterday's. Either the rows
    were shifted once too often, or the weight is on the wrong lag."""
    return _band(_moments(train, test).shift().bfill(), test, level)


def first_day_empty(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """The first row has a NaN. That day's forecast is made on the last day of train."""
    return oracle(train, test, level).iloc[1:].reindex(test.index)


def bounds_swapped(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """lower lies above upper. The quantile of the lower tail is negative."""
    return oracle(train, test, -level)


def row_knows_its_own_day(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """Each row's forecast or width has seen that row's own day. In arch, the row dated t is made
    once day t has closed, and a rolling window ends on day t too."""
    return _band(_moments(train, test).iloc[1:], test, level)


def learns_from_later_days(train: pd.Series, test: pd.Series, level: float) -> pd.DataFrame:
    """Look for a fit, a scale, a quantile or an update that takes in a day of test too soon."""
    return _band(_moments(train, test, fit_all=True), test, level)


@precomputed
def _sound(case: Case) -> pd.DataFrame:
    """The oracle's band."""
    return oracle(*case.args.values())


@precomputed
def references(case: Case) -> dict[str, np.ndarray]:
    bands = reference_bands(case, _baseline(case), _sound(case))
    return {
        name: block_scores(case.args["test"], b, case.args["level"]) for name, b in bands.items()
    }


# The signs recognise a mistake in any design, by comparing the result with the oracle's.


def _follows_variance(got: Table, case: Case) -> bool:
    if not (np.isfinite(_width(got)) & (_width(got) > 0)).all():
        return False
    return np.polyfit(np.log(_width(_sound(case))), np.log(_width(got)), 1)[0] > 1.6


def _is_flat(got: Table, case: Case) -> bool:
    return got["forecast"].std() < 0.25 * _baseline(case)["forecast"].std()


def _is_stale(got: Table, case: Case) -> bool:
    return _days_ahead(got["forecast"], _baseline(case)["forecast"]) == -1


def _relative_width(got: Table, case: Case) -> float:
    """The typical width against the oracle's, or NaN where another sign explains the width."""
    if any(sign(got, case) for sign in (_follows_variance, _is_flat, _is_stale)):
        return np.nan
    return np.nan if _is_constant(got, case) else np.median(_width(got) / _width(_sound(case)))


def _is_too_wide(got: Table, case: Case) -> bool:
    # Around a poor forecast, a band that is wider than the oracle's can be just wide enough.
    miss_rate = np.mean(missed_days(case.args["test"], got))
    return _relative_width(got, case) > 1.1 and miss_rate < 0.75 * (1 - case.args["level"])


def _days_ahead(values: np.ndarray, sound: Any) -> int:
    """1 if `values` run a day ahead of the sound ones, -1 if a day behind, otherwise 0."""
    # Two designs agree on the days of their jumps far better than on their levels.
    mine, theirs = pd.Series(np.diff(values)), pd.Series(np.diff(sound))
    with np.errstate(all="ignore"):
        likeness = {days: mine.corr(theirs.shift(-days)) for days in (0, 1, -1)}
    best = max(likeness, key=likeness.__getitem__)
    return best if likeness[best] > 0.4 else 0


def _is_a_day_ahead(got: Table, case: Case) -> bool:
    sound = _sound(case)
    return 1 in (
        _days_ahead(got["forecast"], sound["forecast"]),
        _days_ahead(_width(got), _width(sound)),
    )


EXERCISE = Exercise(
    name="my_forecaster",
    section="Bands through a crisis",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("past", vary=["test"]),
    open_ended=True,
    references=references,
    seconds=60,
    parts={"no_lookahead": judge_form, "coverage": judge_coverage, "score": judge_score},
    mistakes=[
        constant_band,
        too_wide,
        too_narrow,
        variance_for_standard_deviation,
        flat_forecast,
        stale_by_one_day,
        first_day_empty,
        bounds_swapped,
    ],
    leaks=[row_knows_its_own_day, learns_from_later_days],
    signs={
        constant_band: _is_constant,
        too_wide: _is_too_wide,
        too_narrow: lambda got, case: 0 < _relative_width(got, case) < 0.9,
        variance_for_standard_deviation: _follows_variance,
        flat_forecast: _is_flat,
        stale_by_one_day: _is_stale,
        first_day_empty: lambda got, case: np.isnan(_width(got)[:2]).tolist() == [True, False],
        bounds_swapped: lambda got, case: bool((_width(got) < 0).all()),
        row_knows_its_own_day: _is_a_day_ahead,
        learns_from_later_days: lambda got, case: not _is_a_day_ahead(got, case),
    },
    hints=[
        "Two things can be forecast in these series: the mean, from yesterday's value, and the "
        "size of the shock, from recent shocks. You need both.",
        'arch_model can fit both at once: see its mean="AR" and lags arguments. Give it train and '
        "test together, and use last_obs to keep the fit to train.",
        "The row of an arch forecast dated t is for the day after t. On which day is the forecast "
        "for the first day of test made?",
    ],
)
