"""Model-written from the student notebook alone."""

import numpy as np
from statsmodels.tsa.arima_process import arma2ma


def wrong_ar_sign(phi, steps):
    """Gives arma2ma the coefficients without negating them."""
    return arma2ma(np.r_[1, np.asarray(phi)], [1], lags=steps)


def wrong_not_cut_to_steps(phi, steps):
    """Always builds the first p weights and does not cut them down when steps is smaller."""
    p = len(phi)
    psi = [1.0]
    for j in range(1, p):
        psi.append(sum(phi[i] * psi[j - 1 - i] for i in range(j)))
    for j in range(p, steps):
        psi.append(sum(phi[i] * psi[j - 1 - i] for i in range(p)))
    return psi
