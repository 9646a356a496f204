"""The figure of the first lesson."""

import pandas as pd

from stepahead.plots.style import ACTUAL, FORECAST, date_axis, panels, show


def first_forecast(prices: pd.Series, forecast: pd.Series, days: int) -> None:
    """The last `days` closes with their forecasts, as levels and as changes from the day before."""
    level, change = panels("The forecast follows the price, and foresees none of its moves")
    for axes, start in [(level, 0), (change, prices.shift())]:
        axes.plot((prices - start).iloc[-days:], color=ACTUAL, label=prices.name)
        axes.plot((forecast - start).iloc[-days:], "--", color=FORECAST, label="naive forecast")
        date_axis(axes, 5)
    level.set(title="The close", ylabel="Close (points)")
    change.set(title="Its change from the day before", ylabel="Change (points)")
    show(level)
