"""bootstrap_band(returns, forecast, sigma, window, level): a band from recent errors."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead.simulate import simulate_ar, simulate_garch


def model_case(
    rng: np.random.Generator, label: str, days: int, window: int, level: float, unit: float = 1
) -> Case:
    truth = simulate_garch(days, omega=0.2 * unit**2, alpha=0.2, beta=0.75, nu=5, seed=rng)
    forecast = simulate_ar([0.5], days, mean=unit, sigma=0.5 * unit, seed=rng)
    model = {"forecast": forecast, "sigma": truth["variance"].rename("sigma") ** 0.5}
    args = {"returns": forecast + truth["shock"], **model, "window": window, "level": level}
    return Case(label, args, cuts=6 if days < 20 else 3)


def cases(rng: np.random.Generator) -> Iterator[Case]:
    yield model_case(rng, "a short window", 12, 5, 0.8)
    yield model_case(rng, "a long window in small units", 120, 60, 0.95, unit=0.01)


def hidden_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield model_case(rng, "another window in large units", 70, int(rng.integers(20, 40)), 0.9, 100)


def _standardised(returns: pd.Series, forecast: pd.Series, sigma: pd.Series) -> pd.Series:
    return (returns - forecast) / sigma


def _built(
    returns: pd.Series,
    forecast: pd.Series,
    sigma: pd.Series,
    window: int,
    level: float,
    *,
    errors: pd.Series | None = None,
    quantile: Callable[[float], Any] | None = None,
    centre: pd.Series | float | None = None,
    scale: pd.Series | float | None = None,
) -> pd.DataFrame:
    """The right band, unless a mistake replaces one of its pieces."""
    recent = (_standardised(returns, forecast, sigma) if errors is None else errors).rolling(window)
    quantile = quantile or (lambda q: recent.quantile(q).shift())
    centre, scale = forecast if centre is None else centre, sigma if scale is None else scale
    tail = (1 - level) / 2
    return pd.DataFrame(
        {"lower": centre + scale * quantile(tail), "upper": centre + scale * quantile(1 - tail)}
    )


@reference
def oracle(
    returns: pd.Series, forecast: pd.Series, sigma: pd.Series, window: int, level: float
) -> pd.DataFrame:
    return _built(returns, forecast, sigma, window, level)


def errors_not_standardised(returns: pd.Series, forecast: pd.Series, *rest: Any) -> pd.DataFrame:
    """The quantiles are of raw errors, which already carry their own days' volatility."""
    return _built(returns, forecast, *rest, errors=returns - forecast)


def volatility_ignored(returns: pd.Series, forecast: pd.Series, *rest: Any) -> pd.DataFrame:
    """The band is made of raw errors alone. It takes no notice of the day's volatility."""
    return _built(returns, forecast, *rest, errors=returns - forecast, scale=1)


def not_scaled_back(*args: Any) -> pd.DataFrame:
    """The quantiles are still in standard deviations. They need the day's own volatility."""
    return _built(*args, scale=1)


def forecast_left_out(*args: Any) -> pd.DataFrame:
    """The band lies around zero. It should lie around the day's forecast."""
    return _built(*args, centre=0)


def one_sided_quantiles(*args: Any) -> pd.DataFrame:
    """Each tail gets the whole miss rate. The two tails share it."""
    returns, forecast, sigma, window, level = args
    return _built(returns, forecast, sigma, window, 2 * level - 1)


def normal_quantiles(*args: Any) -> pd.DataFrame:
    """The quantiles are the normal distribution's, not those of the recent errors."""
    returns, _, _, window, _ = args
    waiting = np.arange(len(returns)) < window
    return _built(*args, quantile=lambda q: np.where(waiting, np.nan, ndtri(q)))


def window_never_moves(*args: Any) -> pd.DataFrame:
    """Every band uses the errors of the first days. The window should move along."""
    returns, forecast, sigma, window, _ = args
    first = _standardised(returns, forecast, sigma).iloc[:window]
    waiting = np.arange(len(returns)) < window
    return _built(*args, quantile=lambda q: np.where(waiting, np.nan, first.quantile(q)))


def whole_band_shifted(
    returns: pd.Series, forecast: pd.Series, sigma: pd.Series, *rest: Any
) -> Any:
    """Each band has yesterday's forecast and volatility. Those two are known in advance; only
    the errors have to wait a day."""
    return _built(returns, forecast, sigma, *rest, centre=forecast.shift(), scale=sigma.shift())


def first_days_dropped(*args: Any) -> pd.DataFrame:
    """The days before the first full window are missing. They should stay, as NaN."""
    return _built(*args).dropna()


def window_includes_the_day(*args: Any) -> pd.DataFrame:
    """The window ends on the day itself, so the band has seen the return that it should cover."""
    returns, forecast, sigma, window, _ = args
    return _built(*args, quantile=_standardised(returns, forecast, sigma).rolling(window).quantile)


def quantiles_of_all_days(*args: Any) -> pd.DataFrame:
    """The quantiles are taken over the whole series, later days included."""
    returns, forecast, sigma, _, _ = args
    return _built(*args, quantile=_standardised(returns, forecast, sigma).quantile)


EXERCISE = Exercise(
    name="bootstrap_band",
    section="Value at risk and the bootstrap",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("past", vary=["returns"]),
    mistakes=[
        errors_not_standardised,
        volatility_ignored,
        not_scaled_back,
        forecast_left_out,
        one_sided_quantiles,
        normal_quantiles,
        window_never_moves,
        whole_band_shifted,
        first_days_dropped,
    ],
    leaks=[window_includes_the_day, quantiles_of_all_days],
    hints=[
        "There are three steps: standardise the errors, take two quantiles of the recent ones, "
        "and put those back into the units of the day.",
        "A rolling window has a quantile method, and ends on the day itself. Of the error, the "
        "forecast and sigma, which is not yet known on the morning of that day?",
    ],
)
