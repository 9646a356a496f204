"""The ridge exercise's mistakes are written in NumPy. Students make them with scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course import verdict


def ridge_answer(cv, scale_everything=False):
    def answer(train, test, lags, penalties):
        values = np.r_[train, test]
        x = np.array([values[t - lags : t] for t in range(lags, len(values))])
        model = make_pipeline(StandardScaler(), Ridge())
        if scale_everything:
            x, model = StandardScaler().fit_transform(x), make_pipeline(Ridge())
        grid = {"ridge__alpha": penalties}
        search = GridSearchCV(model, grid, cv=cv, scoring="neg_mean_squared_error")
        return search.fit(x[: -len(test)], train.iloc[lags:]).predict(x[-len(test) :])

    return answer


@pytest.mark.parametrize("seed", [None, 1, 2])
@pytest.mark.parametrize(
    ("mistake", "answer"),
    [
        ("another_penalty", ridge_answer(KFold(3, shuffle=True, random_state=42))),
        ("plain_k_fold", ridge_answer(3)),
        ("scaler_on_all_data", ridge_answer(TimeSeriesSplit(3), scale_everything=True)),
    ],
)
def test_a_mistake_made_with_scikit_learn_is_named(mistake, answer, seed):
    assert mistake in verdict("tuned_ridge_forecasts", answer, seed).mistakes
