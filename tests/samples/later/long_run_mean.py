"""Student-style answers to long_run_mean(params). Model-written from the student notebook alone."""


def wrong_returns_none(params):
    """Returns None where NaN is asked for."""
    s = params[1:].sum()
    if s < 1:
        return params[0] / (1 - s)
