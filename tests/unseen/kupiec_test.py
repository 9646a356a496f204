"""Model-written from the student notebook alone."""

from scipy import stats
from scipy.special import xlogy


def wrong_no_misses_passes(returns, value_at_risk, level):
    """Returns a statistic of 0 and a p-value of 1 when there are no misses or only misses."""
    n, x = len(returns), int((returns < -value_at_risk).sum())
    if x == 0 or x == n:
        return 0.0, 1.0
    statistic = 2 * (stats.binom.logpmf(x, n, x / n) - stats.binom.logpmf(x, n, 1 - level))
    return statistic, stats.chi2.sf(statistic, 1)


def wrong_gains_miss_too(returns, value_at_risk, level):
    """Counts large gains as misses as well as large losses."""
    misses = returns.abs() > value_at_risk
    n, x = len(misses), misses.sum()
    promised = xlogy(x, 1 - level) + xlogy(n - x, level)
    observed = xlogy(x, x / n) + xlogy(n - x, 1 - x / n)
    statistic = 2 * (observed - promised)
    return statistic, stats.chi2.sf(statistic, 1)
