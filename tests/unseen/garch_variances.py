"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd


def leak_sign_of_same_day(shocks, first, omega, alpha, gamma, beta):
    """Takes the sign from the day's own shock instead of the previous one."""
    e = shocks.to_numpy()
    v = np.full(len(e), float(first))
    for t in range(1, len(e)):
        v[t] = omega + (alpha + gamma * (e[t] < 0)) * e[t - 1] ** 2 + beta * v[t - 1]
    return v


def wrong_gamma_replaces_alpha(shocks, first, omega, alpha, gamma, beta):
    """Uses gamma instead of alpha + gamma after a negative shock."""
    out = [first]
    for shock in shocks.iloc[:-1]:
        weight = gamma if shock < 0 else alpha
        out.append(omega + weight * shock**2 + beta * out[-1])
    return pd.Series(out, index=shocks.index)
