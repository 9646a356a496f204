"""`check`, `hint` and `find_lookahead`, as a notebook calls them."""

import itertools
from functools import partial

import numpy as np
import pandas as pd
import pytest
from statsmodels.tsa.ar_model import AutoReg

from course import exercise_named, samples, verdict
from stepahead import StepAheadError, check, find_lookahead, hint, load_prices, one_step_forecasts
from stepahead.checking.verdict import CheckFailed
from stepahead.running.child import wire

RETURNS = 100 * load_prices().pct_change()[-600:]
ANSWERS = samples("walk_forward")
honest, swapped = ANSWERS["ok_list_history"], ANSWERS["leak_append_before_forecast"]


def checked(source, **variables):
    """The verdict on a walk_forward that is defined in a notebook with these variables."""
    namespace = {"check": check, "honest": honest, "np": np, "pd": pd, **variables}
    try:
        exec(source + "\ncheck(walk_forward)", namespace)
    except CheckFailed as failure:
        return failure.verdict
    return None


HEAD = "def walk_forward(train, test, lags):\n    "


@pytest.mark.parametrize(
    "result",
    [
        "pd.Series(f)",
        "pd.DataFrame({'f': f}, test.index)",
        "tuple(f)",
        "(x for x in f)",
        "[np.array([x]) for x in f]",
        "pd.Series(f, test.index, dtype=object)",
        "print('x', file=__import__('sys').stderr) or __import__('warnings').warn('w') or f",
    ],
)
def test_a_right_result_passes_in_any_packaging_and_in_silence(result, capfd):
    assert checked(f"{HEAD}f = honest(train, test, lags)\n    return {result}") is None
    assert capfd.readouterr().err == ""


def test_a_lambda_is_known_by_its_variable():
    assert checked("walk_forward = lambda a, b, c: honest(a, b, c)") is None


@pytest.mark.parametrize(
    ("body", "outcome", "words"),
    [
        ("raise NotImplementedError()", "not_attempted", "Write your answer"),
        ("pass", "not_attempted", "Write your answer"),
        ("x = len(test)\n    raise NotImplementedError()", "error", "placeholder"),
        ("honest(train, test, lags)", "wrong", "return statement"),
        ("return False if len(test) else lags", "wrong", "one value, where 3"),
        ("return ['a'] * len(test)", "wrong", "should hold numbers"),
        ("return [[1], [1, len(test)]]", "wrong", "should hold numbers"),
        (
            "return pd.Series(honest(train, test, lags), test.index.shift(1, 'D'))",
            "wrong",
            "in the place of",
        ),
        ("return np.add(honest(train, test, lags), 0.01)", "wrong", "position 0 is"),
        ("return honest(train, held_out, lags)", "wrong", "reads held_out from the notebook"),
        (
            "return model.apply(np.r_[train, test]).fittedvalues[-len(test):]",
            "wrong",
            "reads model",
        ),
        (
            "return one_step_forecasts(train, test, lags)",
            "wrong",
            "one_step_forecasts from stepahead",
        ),
    ],
)
def test_verdicts_say_what_happened(body, outcome, words):
    model = AutoReg(RETURNS.to_numpy(), 2).fit()
    found = checked(
        HEAD + body, held_out=RETURNS, model=model, one_step_forecasts=one_step_forecasts
    )
    assert found.outcome == outcome
    assert words in str(found)


def test_an_exception_points_at_the_students_line():
    def answer(train, test, lags):
        return AutoReg(train, lags).fit().params[0]

    assert verdict("walk_forward", answer).line.endswith(
        ": return AutoReg(train, lags).fit().params[0]"
    )


def test_an_endless_loop_times_out(monkeypatch):
    monkeypatch.setitem(vars(exercise_named("walk_forward")), "seconds", 0.3)
    assert checked(HEAD + "while len(test): pass").outcome == "timeout"


def test_noise_and_memory_do_not_hide_a_leak():
    rng, calls = np.random.default_rng(0), itertools.count()

    def noisy(train, test, lags):
        return swapped(train, test, lags) + rng.normal(0, train.std(), len(test))

    def drifting(train, test, lags):
        return np.add(swapped(train, test, lags), 0.01 * next(calls))

    assert verdict("walk_forward", noisy).outcome == "lookahead"
    assert verdict("walk_forward", drifting).outcome == "lookahead"


def test_leaks_that_need_a_long_test_or_one_lag_are_found():
    def monthly_refit_includes_today(train, test, lags):
        out, y = honest(train, test, lags), np.r_[train, test]
        for day in range(21, len(test), 21):
            out[day] = AutoReg(y[: len(train) + day + 1], lags).fit().fittedvalues[-1]
        return out

    def only_with_one_lag(train, test, lags):
        return (swapped if lags == 1 else honest)(train, test, lags)

    for answer in (monthly_refit_includes_today, only_with_one_lag):
        assert verdict("walk_forward", answer).outcome == "lookahead"


def test_parts_are_credited_apart():
    answers = samples("forecast_bands")

    def off_centre(*args):
        return answers["ok_get_prediction"](*args) + 1

    for answer, passes in [(answers["wrong_constant_width"], "forecast"), (off_centre, "band")]:
        for part in ("forecast", "band"):
            found = verdict("forecast_bands", answer, part=part)
            assert (found.outcome == "passed") == (part == passes)


def test_hints_come_in_turn(capsys):
    for _ in range(3):
        hint("select_lag")
    assert [line[:11] for line in capsys.readouterr().out.splitlines()] == [
        f"Hint {n} of 3" for n in (1, 2, 3)
    ]


def test_check_explains_a_wrong_argument():
    with pytest.raises(StepAheadError, match="Leave off the brackets"):
        check([1.0])
    with pytest.raises(StepAheadError, match="no exercise named"):
        check(len)


@pytest.mark.parametrize("series", [RETURNS, load_prices()[-600:]], ids=["returns", "prices"])
@pytest.mark.parametrize(
    "label",
    [label for label in ANSWERS if "append_loop" not in label and "default_arg" not in label],
)
def test_find_lookahead_on_real_data(label, series):
    assert bool(find_lookahead(partial(ANSWERS[label], lags=2), series)) == label.startswith("leak")


def test_find_lookahead_names_both_days():
    leak = find_lookahead(lambda s: s.shift(-2), RETURNS, knows="today").leak
    assert RETURNS.index.get_loc(leak.cause) - RETURNS.index.get_loc(leak.day) == 2
    assert str(leak.cause.date()) in str(leak)


@pytest.mark.parametrize(
    ("feature", "knows", "leaks"),
    [
        (lambda s: s.rolling(5).mean(), "today", False),
        (lambda s: s.rolling(5).mean(), "past", True),
        (lambda s: s.rolling(5).mean().shift().dropna(), "past", False),
        (lambda s: pd.DataFrame({"a": s.ffill(), "b": (s - s.mean()) / s.std()}), "today", True),
        (lambda s: s.bfill(), "today", True),
    ],
)
def test_find_lookahead_on_feature_code(feature, knows, leaks):
    gappy = RETURNS.mask(np.arange(len(RETURNS)) == 100)
    assert bool(find_lookahead(feature, gappy, knows)) == leaks


def test_find_lookahead_says_what_it_cannot_see_or_run():
    assert "reads RETURNS" in repr(
        find_lookahead(lambda train, test: RETURNS[test.index].values, RETURNS)
    )
    for forecaster, cause in [(honest, "also needs lags"), (lambda a, b: [1], "one value a day")]:
        with pytest.raises(StepAheadError, match=cause):
            find_lookahead(forecaster, RETURNS)


@pytest.mark.parametrize("seed", range(10))
def test_plain_data_crosses_the_wire_exactly(seed):
    rng = np.random.default_rng(seed)
    series = RETURNS[: rng.integers(1, 9)] * 10.0 ** rng.integers(-300, 300)
    frame = pd.DataFrame({"x": series, 3: series > 0, "text": "é\n"})
    sent = (series, {"f": frame, 2: [np.nan, None]}, rng.normal(size=(2, 3)), series.index[0])
    floats = pd.DataFrame({"a": series, "b": -series})
    pd.testing.assert_frame_equal(wire.decode(wire.encode(floats)), floats, check_exact=True)
    back = wire.decode(wire.json.loads(wire.json.dumps(wire.encode(sent))))
    pd.testing.assert_series_equal(back[0], series, check_exact=True)
    pd.testing.assert_frame_equal(back[1]["f"], frame, check_exact=True)
    assert np.isnan(back[1][2][0])
    assert (back[2] == sent[2]).all()
    assert back[3] == sent[3]


def test_the_wire_refuses_object_arrays():
    with pytest.raises(ValueError, match="not plain data"):
        wire.decode({"array": ["O", [1], "AAAAAAAAAAA="]})


def test_the_usual_exceptions_are_explained():
    for body, mistake in [
        ("return AutoReg(train, lags).fit().params[0]", "position_used_as_label"),
        ("return AutoReg(train, lags).fit().forecast(len(test))", "dates_given_to_statsmodels"),
    ]:
        assert list(checked(HEAD + body, AutoReg=AutoReg).mistakes) == [mistake]


def test_a_mistake_is_named_through_another_divisor():
    def answer(series, lags):
        fit = AutoReg(series.to_numpy(), lags).fit()
        return {"coefficients": fit.params, "variance": fit.resid.std(ddof=1)}

    assert list(verdict("fit_ar_by_least_squares", answer).mistakes) == ["standard_deviation"]
