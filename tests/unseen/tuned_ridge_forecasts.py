"""Model-written from the student notebook alone."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def wrong_argmin_of_negative_score(train, test, lags, penalties):
    """Takes the lowest negated MSE, which picks the worst penalty."""
    full = np.concatenate([train, test])
    X = np.array([full[t - lags : t] for t in range(lags, len(full))])
    y, n = full[lags:], len(train) - lags
    models = [make_pipeline(StandardScaler(), Ridge(alpha=a)) for a in penalties]
    scores = [
        cross_val_score(
            m, X[:n], y[:n], cv=TimeSeriesSplit(3), scoring="neg_mean_squared_error"
        ).mean()
        for m in models
    ]
    return models[np.argmin(scores)].fit(X[:n], y[:n]).predict(X[n:])


def leak_split_ignores_dropped_rows(train, test, lags, penalties):
    """Splits at len(train) after dropping the first lags rows, so the first test days are fitted on."""
    full = pd.concat([train, test])
    X = pd.DataFrame({f"lag{k}": full.shift(k) for k in range(1, lags + 1)}).dropna()
    y = full.loc[X.index]
    n = len(train)
    search = GridSearchCV(
        make_pipeline(StandardScaler(), Ridge()),
        {"ridge__alpha": penalties},
        cv=TimeSeriesSplit(3),
        scoring="neg_mean_squared_error",
    )
    search.fit(X.iloc[:n], y.iloc[:n])
    return pd.Series(search.predict(X.loc[test.index]), index=test.index)
