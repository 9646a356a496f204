"""The Python functions, on a usual input and on one ten times larger."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from statsmodels.regression.rolling import RollingOLS
from statsmodels.tsa.ar_model import ar_select_order

from benchmarks.timing import Row, seconds, shown
from stepahead import find_lookahead, lag_table, load_prices, one_step_forecasts


def random_prices(days: int, start: str = "1700-01-01") -> pd.Series:
    walk = np.cumsum(np.random.default_rng(days).normal(0, 0.003, days))
    return pd.Series(1000 * np.exp(walk), pd.date_range(start, periods=days, unit="s"))


def _rolling_ols(series: pd.Series, split: int, lags: int, window: int | None) -> np.ndarray:
    """statsmodels' quickest way to the same forecasts: it fits only the days that are needed."""
    rows = sliding_window_view(series.to_numpy()[split - window if window else 0 :], lags + 1)
    design, first = np.c_[np.ones(len(rows)), rows[:, :-1]], (window or split) - lags
    if window:
        model = RollingOLS(rows[:, -1], design, window=first)
    else:
        model = RollingOLS(rows[:, -1], design, window=len(rows), min_nobs=first, expanding=True)
    params = model.fit(params_only=True, reset=len(rows)).params
    return np.einsum("dk,dk->d", design[first:], params[first - 1 : -1])


def tools() -> Iterator[Row]:
    yield ["call", "days", "Step Ahead", "statsmodels", "ratio"]
    for days in (8_000, 80_000):
        returns, split = 100 * random_prices(days + 1).pct_change().dropna(), int(0.8 * days)
        pairs = {
            "`lag_table`, 50 lags": (
                partial(lag_table, returns, 50),
                partial(ar_select_order, returns.to_numpy(), 50),
            )
        }
        for lags, window in [(2, None), (5, None), (2, 250), (5, 250)]:
            ours = partial(
                one_step_forecasts, returns[:split], returns[split:], lags, window or "expanding"
            )
            theirs = partial(_rolling_ols, returns, split, lags, window)
            kind = f"rolling {window}" if window else "expanding"
            np.testing.assert_allclose(ours(), theirs(), atol=1e-8)
            pairs[f"`one_step_forecasts`, {lags} lags, {kind}"] = ours, theirs
        for label, (ours, theirs) in pairs.items():
            mine, other = seconds(ours, 15), seconds(theirs, 3)
            yield [label, f"{days:,}", shown(mine), shown(other), f"{other / mine:.0f}"]


def data() -> Iterator[Row]:
    yield ["call", "rows", "time"]
    yield ["`load_prices()`", "8,313", shown(seconds(load_prices))]
    for rows in (20_000, 200_000):
        table = pd.DataFrame(dict.fromkeys(["Open", "High", "Low", "Close"], random_prices(rows)))
        table = table.assign(Volume=123456789).rename_axis("Date")
        with tempfile.TemporaryDirectory() as folder:
            table.to_csv(yahoo := Path(folder, "yahoo.csv"))
            european = {
                "sep": ";",
                "decimal": ",",
                "date_format": "%d/%m/%Y",
                "float_format": "%.2f €",
            }
            table[::-1].to_csv(excel := Path(folder, "excel.csv"), **european)
            for label, path in [("Yahoo's layout", yahoo), ("a European one", excel)]:
                yield [
                    f"`load_prices`, {label}",
                    f"{rows:,}",
                    shown(seconds(partial(load_prices, path), 3)),
                ]
    for rows in (8_000, 80_000):
        probe = partial(find_lookahead, partial(_forecaster, lags=5), random_prices(rows))
        yield ["`find_lookahead`, an honest AR(5)", f"{rows:,}", shown(seconds(probe, 3))]


def _forecaster(train: pd.Series, test: pd.Series, lags: int) -> pd.Series:
    return one_step_forecasts(train, test, lags)
