"""The model-written, model-labelled answers to the three exercises with fixed signatures."""

import pytest

from course import samples, verdict

OUTCOMES = {"ok": "passed", "leak": "lookahead", "wrong": "wrong"}
NAMED = {
    "leak_append_before_forecast": "appends_before_forecast",
    "leak_fit_on_train_and_test": "fits_on_train_and_test",
    "wrong_predict_out_of_sample": "predict_past_the_sample",
    "wrong_forgets_to_add_intercept": "intercept_left_out",
    "wrong_never_appends": "history_never_grows",
    "wrong_mutates_train": "changes_input",
    "wrong_overwrites_test": "changes_input",
    "wrong_ignores_lags_argument": "always_one_lag",
    "wrong_single_lag_list": "lags_given_as_a_list",
    "wrong_drops_first_days": "first_days_missing",
    "wrong_adds_random_noise": "random_result",
    "wrong_history_in_default_argument": "remembers_calls",
    "wrong_unequal_samples_per_observation": "unequal_samples_per_row",
    "wrong_hqic": "hqic_for_bic",
    "wrong_argmax": "highest_bic",
    "wrong_range_excludes_max_lag": "max_lag_never_tried",
    "wrong_lowest_training_error": "no_penalty",
    "wrong_sqrt_h": "random_walk_width",
    "wrong_variance_for_std": "variance_for_standard_deviation",
    "wrong_psi_not_squared": "weights_added_by_size",
    "wrong_first_coefficient_powers": "weights_of_an_ar1",
    "wrong_series_std": "spread_of_the_series",
    "wrong_starts_in_sample": "starts_on_the_last_known_day",
}  # any other wrong_X is named X


@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param([None], id="quick"),
        pytest.param(range(1, 31), id="30_seeds", marks=pytest.mark.long),
    ],
)
@pytest.mark.parametrize(
    ("exercise", "label"),
    [(e, label) for e in ("select_lag", "forecast_bands", "walk_forward") for label in samples(e)],
)
def test_sample_gets_its_outcome_and_its_mistake(exercise, label, seeds):
    kind, _, rest = label.partition("_")
    for seed in seeds:
        found = verdict(exercise, samples(exercise)[label], seed)
        assert found.outcome == OUTCOMES[kind], f"seed {seed}: {found}"
        if kind == "wrong" or label in NAMED:
            assert NAMED.get(label, rest) in found.mistakes, f"seed {seed}: {found}"
