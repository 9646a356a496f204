import numpy as np
import pandas as pd


def in_a_loop(prices):
    return [np.nan] + [prices.iloc[day - 1] for day in range(1, len(prices))]


def by_relabelling(prices):
    return pd.Series(prices.to_numpy()[:-1], prices.index[1:]).reindex(prices.index)


RIGHT = {"naive_forecast": [in_a_loop, by_relabelling]}
