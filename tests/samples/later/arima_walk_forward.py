"""Student-style answers to arima_walk_forward(train, test, order, every). Model-written from the student notebook alone."""

from statsmodels.tsa.arima.model import ARIMA


def wrong_drift(train, test, order, every):
    """Adds the lesson's trend='t'."""
    fit, out = ARIMA(train.values, order=order, trend="t" if order[1] == 1 else None).fit(), []
    for i in range(0, len(test), every):
        out.extend(fit.forecast(len(test.values[i : i + every])))
        fit = fit.append(test.values[i : i + every])
    return out
