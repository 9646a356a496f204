"""Model-written from the student notebook alone."""

import numpy as np
from scipy import stats
from scipy.special import xlogy


def _loglik(days):
    n, x = len(days), days.sum()
    return xlogy(x, x / n) + xlogy(n - x, 1 - x / n) if n else 0.0


def wrong_invented_first_pair(misses, level):
    """Shifts with fill_value=False, which adds an invented pair for the first day."""
    before = misses.shift(1, fill_value=False)
    after = misses
    independence = 2 * (_loglik(after[before]) + _loglik(after[~before]) - _loglik(after))
    n, x = len(misses), misses.sum()
    joint = independence + 2 * (_loglik(misses) - xlogy(x, 1 - level) - xlogy(n - x, level))
    return {
        "independence": independence,
        "independence_p": stats.chi2.sf(independence, 1),
        "joint": joint,
        "joint_p": stats.chi2.sf(joint, 2),
    }


def wrong_joint_one_degree(misses, level):
    """Gives the joint test one degree of freedom instead of two."""
    m = misses.to_numpy(dtype=bool)
    before, after = m[:-1], m[1:]
    independence = 2 * (_loglik(after[before]) + _loglik(after[~before]) - _loglik(after))
    joint = independence + 2 * (
        _loglik(m) - m.sum() * np.log(1 - level) - (~m).sum() * np.log(level)
    )
    return {
        "independence": independence,
        "independence_p": stats.chi2.sf(independence, 1),
        "joint": joint,
        "joint_p": stats.chi2.sf(joint, 1),
    }
