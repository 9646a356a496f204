"""Student-style answers to christoffersen_test(misses, level). Model-written from the student notebook alone."""

import numpy as np
from scipy import stats


def ok_epsilon_clip(misses, level):
    """Clips each rate at 1e-10."""

    def ll(x, n, p):
        p = np.clip(p, 1e-10, 1 - 1e-10)
        return x * np.log(p) + (n - x) * np.log(1 - p)

    def best(g):
        return ll(g.sum(), len(g), g.mean()) if len(g) else 0

    m = misses.values
    ind = 2 * (best(m[1:][m[:-1]]) + best(m[1:][~m[:-1]]) - best(m[1:]))
    joint = ind + 2 * (best(m) - ll(m.sum(), len(m), 1 - level))
    return {
        "independence": ind,
        "independence_p": stats.chi2.sf(ind, 1),
        "joint": joint,
        "joint_p": stats.chi2.sf(joint, 2),
    }


def ok_epsilon_in_logs(misses, level):
    """Adds 1e-10 inside each logarithm."""

    def ll(x, n, p):
        return x * np.log(p + 1e-10) + (n - x) * np.log(1 - p + 1e-10)

    def best(g):
        return ll(g.sum(), len(g), g.mean()) if len(g) else 0

    m = misses.values
    ind = 2 * (best(m[1:][m[:-1]]) + best(m[1:][~m[:-1]]) - best(m[1:]))
    joint = ind + 2 * (best(m) - ll(m.sum(), len(m), 1 - level))
    return {
        "independence": ind,
        "independence_p": stats.chi2.sf(ind, 1),
        "joint": joint,
        "joint_p": stats.chi2.sf(joint, 2),
    }
