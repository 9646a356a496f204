from collections.abc import Iterator

import numpy as np
import pandas as pd

from stepahead.checking.exercise import Case
from stepahead.exercises.autoregression import price_like
from stepahead.exercises.returns.autocorrelation import clear_series
from stepahead.exercises.returns.log_returns import with_gaps
from stepahead.exercises.returns.next_open_days import calendar_case
from stepahead.simulate import simulate_ar


def split_in_time(rng: np.random.Generator) -> Iterator[Case]:
    days = pd.date_range("2015-03-01", periods=400)
    series = price_like(rng, len(days)).set_axis(days)
    cutoff = days[rng.integers(330, 390)]
    yield Case("a market that never shuts", {"series": series, "cutoff": cutoff})


def log_returns(rng: np.random.Generator) -> Iterator[Case]:
    prices = with_gaps(price_like(rng, 200) / 1e4, [1, 50, 52, *range(120, 128)])
    yield Case("a penny share with many gaps", {"prices": prices}, cuts=2)


def compound_returns(rng: np.random.Generator) -> Iterator[Case]:
    returns = simulate_ar([0.2], 300, mean=0.3, sigma=4, seed=rng)
    yield Case("a long window", {"returns": returns, "window": int(rng.integers(40, 70))}, cuts=2)


def next_open_days(rng: np.random.Generator) -> Iterator[Case]:
    later = rng.choice(np.arange(1, 200), 12, replace=False).tolist()
    yield calendar_case(rng, "an origin on a holiday", 3, 130, [0, *sorted(later)])


def autocorrelation(rng: np.random.Generator) -> Iterator[Case]:
    series = clear_series(rng, 0.8, 600, 25) / 100
    yield Case("a long series in small units", {"series": series, "max_lag": 25})
