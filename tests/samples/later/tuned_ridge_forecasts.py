"""Student-style answers to tuned_ridge_forecasts(train, test, lags, penalties). Model-written from the student notebook alone."""

import numpy as np
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def wrong_five_folds(train, test, lags, penalties):
    """Keeps the lesson's five folds."""
    v = np.r_[train, test]
    X, n = np.array([v[t - lags : t] for t in range(lags, len(v))]), len(train) - lags
    search = GridSearchCV(
        make_pipeline(StandardScaler(), Ridge()),
        {"ridge__alpha": penalties},
        cv=TimeSeriesSplit(5),
        scoring="neg_mean_squared_error",
    )
    return search.fit(X[:n], train.values[lags:]).predict(X[n:])


def wrong_ridgecv_default(train, test, lags, penalties):
    """RidgeCV's default leave-one-out."""
    v = np.r_[train, test]
    X, n = np.array([v[t - lags : t] for t in range(lags, len(v))]), len(train) - lags
    return (
        make_pipeline(StandardScaler(), RidgeCV(alphas=penalties))
        .fit(X[:n], train.values[lags:])
        .predict(X[n:])
    )


def wrong_last_fold_only(train, test, lags, penalties):
    """Overwrites the score in the fold loop, so only the last fold counts."""
    v = np.r_[train, test]
    X, n, y = (
        np.array([v[t - lags : t] for t in range(lags, len(v))]),
        len(train) - lags,
        train.values[lags:],
    )
    scores = [
        cross_val_score(
            make_pipeline(StandardScaler(), Ridge(a)),
            X[:n],
            y,
            cv=TimeSeriesSplit(3),
            scoring="neg_mean_squared_error",
        )[-1]
        for a in penalties
    ]
    return (
        make_pipeline(StandardScaler(), Ridge(penalties[np.argmax(scores)]))
        .fit(X[:n], y)
        .predict(X[n:])
    )


def wrong_refits_with_loop_variable(train, test, lags, penalties):
    """Refits with the loop's last penalty, not the best."""
    v = np.r_[train, test]
    X, n, y = (
        np.array([v[t - lags : t] for t in range(lags, len(v))]),
        len(train) - lags,
        train.values[lags:],
    )
    return make_pipeline(StandardScaler(), Ridge(penalties[-1])).fit(X[:n], y).predict(X[n:])


def wrong_first_penalty(train, test, lags, penalties):
    """Always ends with the first penalty."""
    v = np.r_[train, test]
    X, n, y = (
        np.array([v[t - lags : t] for t in range(lags, len(v))]),
        len(train) - lags,
        train.values[lags:],
    )
    return make_pipeline(StandardScaler(), Ridge(penalties[0])).fit(X[:n], y).predict(X[n:])
