"""Model-written from the student notebook alone."""


def wrong_label_alignment(params, history):
    """Multiplies Series with different labels, so the sum is 0 and only the intercept is left."""
    recent = history.iloc[::-1].iloc[: len(params) - 1]
    recent = recent.reset_index(drop=True)
    return params["const"] + (params.iloc[1:] * recent).sum()


def wrong_last_lag_dropped(params, history):
    """Loops over range(1, p), which leaves out lag p."""
    p = len(params) - 1
    total = params.iloc[0]
    for k in range(1, p):
        total += params.iloc[k] * history.iloc[-k]
    return total
