"""Student-style answers to select_lag(train, max_lag).

ok_    the lag in 1..max_lag with the lowest BIC, all candidates fitted on the same rows.
wrong_ anything else. Most agree with the right answer on some data.

Model-written and model-labelled; each label was checked by running it against a NumPy reference.
"""

import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.tsa.ar_model import AutoReg, ar_select_order


def ok_running_best(train, max_lag):
    """Correct: loop that keeps the best score so far."""
    best, lowest = None, float("inf")
    for p in range(1, max_lag + 1):
        score = AutoReg(train, lags=p, hold_back=max_lag).fit().bic
        if score < lowest:
            best, lowest = p, score
    return best


def ok_argmin_plus_one(train, max_lag):
    """Correct: returns a numpy integer, not an int."""
    return (
        np.argmin(
            [
                AutoReg(train.to_numpy(), p, hold_back=max_lag).fit().bic
                for p in range(1, max_lag + 1)
            ]
        )
        + 1
    )


def ok_trims_by_hand(train, max_lag):
    """Correct: trims the start of the series instead of passing hold_back."""
    y = train.to_numpy()
    return sorted((AutoReg(y[max_lag - p :], p).fit().bic, p) for p in range(1, max_lag + 1))[0][1]


def ok_ar_select_order_without_zero(train, max_lag):
    """Correct: ar_select_order's table with the lag-0 entry removed."""
    table = ar_select_order(train.to_numpy(), maxlag=max_lag, ic="bic").bic
    return len(min((k for k in table if k != 0), key=table.get))


def ok_ols_on_lag_table(train, max_lag):
    """Correct: one lag table, dropna() once, then OLS on its first p columns."""
    table = pd.concat({k: train.shift(k) for k in range(max_lag + 1)}, axis=1).dropna()
    scores = {
        p: sm.OLS(table[0], sm.add_constant(table.iloc[:, 1 : p + 1])).fit().bic
        for p in range(1, max_lag + 1)
    }
    return min(scores, key=scores.get)


def wrong_unequal_samples(train, max_lag):
    """Omits hold_back, so each candidate is scored on a different number of rows."""
    return min(range(1, max_lag + 1), key=lambda p: AutoReg(train.to_numpy(), p).fit().bic)


def wrong_unequal_samples_per_observation(train, max_lag):
    """Omits hold_back and divides BIC by nobs, which is closer but still uses different rows."""
    fits = {p: AutoReg(train.to_numpy(), p).fit() for p in range(1, max_lag + 1)}
    return min(fits, key=lambda p: fits[p].bic / fits[p].nobs)


def wrong_hqic(train, max_lag):
    """Uses the Hannan-Quinn criterion."""
    return min(
        range(1, max_lag + 1),
        key=lambda p: AutoReg(train.to_numpy(), p, hold_back=max_lag).fit().hqic,
    )


def wrong_argmax(train, max_lag):
    """Takes the highest BIC."""
    return max(
        range(1, max_lag + 1),
        key=lambda p: AutoReg(train.to_numpy(), p, hold_back=max_lag).fit().bic,
    )


def wrong_range_excludes_max_lag(train, max_lag):
    """Never tries max_lag itself."""
    return min(
        range(1, max_lag), key=lambda p: AutoReg(train.to_numpy(), p, hold_back=max_lag).fit().bic
    )


def wrong_lowest_training_error(train, max_lag):
    """Minimises residual variance with no penalty, so it always picks max_lag."""
    return min(
        range(1, max_lag + 1),
        key=lambda p: AutoReg(train.to_numpy(), p, hold_back=max_lag).fit().sigma2,
    )


def wrong_allows_lag_zero(train, max_lag):
    """Trusts ar_select_order, which can choose no lags at all."""
    return len(ar_select_order(train.to_numpy(), maxlag=max_lag, ic="bic").ar_lags or [])


def wrong_best_starts_at_zero(train, max_lag):
    """Starts the best score at 0, which works only when BIC is negative."""
    best, lowest = 1, 0
    for p in range(1, max_lag + 1):
        score = AutoReg(train.to_numpy(), p, hold_back=max_lag).fit().bic
        if score < lowest:
            best, lowest = p, score
    return best


def wrong_no_intercept(train, max_lag):
    """Scores models that have no intercept."""
    return min(
        range(1, max_lag + 1),
        key=lambda p: AutoReg(train.to_numpy(), p, trend="n", hold_back=max_lag).fit().bic,
    )
