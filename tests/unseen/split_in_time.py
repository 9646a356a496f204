"""Model-written from the student notebook alone."""


def wrong_nearest_day(series, cutoff):
    """Splits at the trading day nearest to the cutoff, which can be the day after a shut cutoff."""
    i = series.index.get_indexer([cutoff], method="nearest")[0]
    return series.iloc[: i + 1], series.iloc[i + 1 :]


def wrong_always_drops_first_test_row(series, cutoff):
    """Drops the first row of the test slice to avoid overlap, even when the cutoff is not a trading day."""
    train = series.loc[:cutoff]
    test = series.loc[cutoff:].iloc[1:]
    return train, test
