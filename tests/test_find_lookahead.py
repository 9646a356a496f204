"""`find_lookahead` on the data and the code that people have."""

import re
import time
from functools import partial

import numpy as np
import pandas as pd
import pytest
import ta
from arch import arch_model
from benchmarks.features import HONEST, LEAKING, any_prefix_differs, bars, ta_indicators
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.filters.hp_filter import hpfilter
from statsmodels.tsa.statespace.structural import UnobservedComponents

from course import ROOT
from stepahead import StepAheadError, assert_no_lookahead, find_lookahead
from stepahead.lookahead import progress

BARS = bars(600)
CLOSE = BARS["Close"]
RETURNS = 100 * CLOSE.pct_change().dropna()
as_feature = partial(find_lookahead, knows="today")


def all_of(features):
    return lambda d: pd.DataFrame({name: code(d) for name, code in features.items()}, d.index)


def panel(days=80):
    walks = 100 + np.random.default_rng(0).normal(size=(days, 4)).cumsum(axis=0)
    wide = pd.DataFrame(
        walks, CLOSE.index[:days].rename("date"), pd.Index(list("abcd"), name="ticker")
    )
    return wide.stack().to_frame("price").iloc[np.r_[0:3, 4:7, 8 : 4 * days]]  # d lists late


def test_each_leaking_column_is_found_among_honest_ones():
    report = as_feature(all_of(HONEST | LEAKING), bars(1500))
    assert report.leaking == list(LEAKING)
    table = report.to_frame()
    assert table.loc["centred window", ["reads", "ahead"]].tolist() == ["Close", 5]
    assert table.loc["one part in a million", ["reads", "ahead"]].tolist() == ["Open", 1]
    assert table.loc["tomorrow's direction", "reads"] == "Close"
    assert table.loc["share of the lowest", "to_the_end"]
    assert table.loc["month's size", "reads"] == "which later rows exist"
    assert not table.loc[list(HONEST), "leaks"].any()


@pytest.mark.parametrize("name", LEAKING)
def test_a_leak_is_found_alone(name):
    assert as_feature(LEAKING[name], BARS)


@pytest.mark.parametrize("fillna", [False, True])
@pytest.mark.parametrize("slow", [False, pytest.param(True, marks=pytest.mark.long)])
def test_ta_indicators_get_the_sweep_s_verdict(fillna, slow):
    data, found = bars(300 if slow else 90), ta_indicators(fillna)
    for name in found if slow else ["kst", "kama", "rsi", "dpo", "ichimoku_a", "on_balance_volume"]:
        expected = any_prefix_differs(found[name], data, range(1, len(data)))
        assert bool(as_feature(found[name], data)) == expected, name


@pytest.mark.long
def test_all_of_ta_at_once():
    report = as_feature(lambda d: ta.add_all_ta_features(d, *BARS.columns), BARS)
    expected = ["visual_ichimoku_a", "visual_ichimoku_b", "kst", "kst_sig", "kst_diff"]
    assert sorted(report.leaking) == sorted(f"trend_{name}" for name in expected)


SHAPES = {
    "numbered": CLOSE.reset_index(drop=True),
    "periods": CLOSE.to_period("D"),
    "months": CLOSE.set_axis(pd.period_range("1970-01", periods=600, freq="M")),
    "zoned": CLOSE.tz_localize("America/New_York"),
    "dates as text": CLOSE.set_axis(CLOSE.index.strftime("%Y-%m-%d")),
    "nullable": CLOSE.round().astype("Int64"),
    "single precision": CLOSE.astype("float32"),
    "array": CLOSE.to_numpy(),
    "list": CLOSE.tolist(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_any_kind_of_series(shape):
    def both(data):
        assert type(data) is type(SHAPES[shape])
        series = pd.Series(data)
        return {"honest": (series - series.mean()).diff(), "leaky": series.shift(-2)}

    report = as_feature(both, SHAPES[shape])
    assert (report.leaking, report.to_frame().loc["leaky", "ahead"]) == (["leaky"], 2)
    assert "<img" in report._repr_html_()


LAYOUTS = {
    "by date": panel(),
    "by ticker": panel().swaplevel().sort_index(),
    "long": panel().reset_index().sort_values(["ticker", "date"], ignore_index=True),
    "dates as text": panel().reset_index().astype({"date": str}),
    "dates repeated": panel().reset_index("ticker"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("reorders", [False, True])
def test_a_panel(layout, reorders):
    def features(data):
        if reorders:
            data = data.reset_index().sort_values(["ticker", "date"], ignore_index=True)
        of_ticker, of_day = data.groupby("ticker")["price"], data.groupby("date")["price"]
        return data.assign(
            lag=of_ticker.shift(),
            rank=of_day.rank(),
            lead=of_ticker.shift(-3),
            mean=of_ticker.transform("mean"),
        ).drop(columns="index", errors="ignore")

    report = as_feature(features, LAYOUTS[layout])
    assert report.leaking == ["lead", "mean"]
    assert report.to_frame().loc["lead", ["reads", "ahead"]].tolist() == ["price", 3]
    assert report.leak.before.index.is_unique


def test_a_shift_that_runs_from_one_ticker_into_the_next():
    assert as_feature(lambda data: data["price"].shift(), LAYOUTS["by ticker"])


def test_results_on_other_rows_than_the_data():
    assert not as_feature(lambda p: p.resample("ME").mean(), CLOSE)
    assert not as_feature(lambda p: p.asfreq("D").ffill(), CLOSE)
    assert as_feature(lambda p: p.asfreq("D").interpolate(), CLOSE)
    assert as_feature(lambda p: p.resample("MS").mean(), CLOSE)
    assert not as_feature(lambda data: data["price"].unstack().pct_change(), panel())
    assert not as_feature(lambda d: d.groupby("ticker")["price"].rolling(3).mean(), LAYOUTS["long"])
    assert as_feature(lambda p: p.shift(-1).dropna(), SHAPES["numbered"])
    assert not as_feature(lambda p: pd.get_dummies(p.round(-2)), CLOSE)


def test_signals_as_text():
    def signals(p):
        return {n: np.where(p.shift(k) > p, "buy", "sell") for n, k in [("late", 1), ("early", -1)]}

    report = as_feature(signals, CLOSE)
    assert report.leaking == ["early"]
    assert sorted(report.leak.texts) == ["buy", "sell"]


def test_hourly_data_is_told_by_its_times():
    hourly = CLOSE.set_axis(pd.date_range("2024-01-02", periods=600, freq="h"))
    leak = as_feature(lambda p: p.shift(-1), hourly).leak
    assert (
        f"{leak.day} moved when the data for a later time, {leak.day + pd.Timedelta('1h')}"
        in str(leak)
    )


@pytest.mark.parametrize(
    ("frequency", "unit"),
    [("W", "week"), ("MS", "month"), ("BME", "month"), ("QE", "quarter"), ("YE", "year")]
    + [("B", "day"), ("2W", "period")],
)
def test_a_report_counts_in_the_spacing_of_the_dates(frequency, unit):
    data = CLOSE[:48].set_axis(pd.date_range("1970-01-01", periods=48, freq=frequency))
    ahead = as_feature(lambda p: p.shift(-2), data)
    assert f"for a later {unit}, {ahead.leak.cause.date()}, was changed" in repr(ahead)
    assert f"2 {unit}s ahead" in repr(ahead)
    assert f"uses its own {unit}" in repr(find_lookahead(lambda p: p, data))
    assert f"Each {unit} was also spiked" in repr(as_feature(lambda p: p, data))


def test_using_the_same_day_is_told_apart_from_reading_ahead():
    report = find_lookahead(lambda p: p.rolling(5).mean(), CLOSE)
    assert report
    assert "uses its own day" in repr(report)
    assert 'that is fine: pass knows="today". For a forecast it is a leak' in repr(report)
    shifts = find_lookahead(lambda p: {k: p.shift(k) for k in (1, 0, -1)}, CLOSE)
    assert shifts.to_frame()["verdict"].tolist() == ["clean", "same day", "leak"]
    assert shifts.leak.column == "-1"


@pytest.mark.parametrize("delay", ["45D", pd.Timedelta(days=45), pd.DateOffset(days=45), 32])
def test_a_figure_that_is_published_late(delay):
    monthly = CLOSE.resample("MS").first() / 10
    data = pd.DataFrame({"close": CLOSE, "cpi": monthly.reindex(CLOSE.index, method="ffill")})

    def features(d):
        return {
            "at once": d.cpi,
            "too soon": d.cpi.shift(20),
            "in time": d.cpi.shift(34),
            "close": d.close,
        }

    assert not as_feature(features, data)
    report = as_feature(features, data, known_after={"cpi": delay})
    assert report.leaking == ["at once", "too soon"]
    assert set(report.to_frame()["reads"]) == {"cpi", ""}
    assert "becomes known" in repr(report)


@pytest.mark.parametrize("seed", range(3))
def test_changed_data_stays_valid(seed):
    rng, seen = np.random.default_rng(seed), []
    data = BARS.iloc[100 * seed :][:100].assign(
        sector=pd.Categorical(rng.choice(["x", "y"], 100)),
        note=pd.Series("x", BARS.index, dtype=object),
        rating=rng.choice([1, 2, 5], 100),
        halted=rng.random(100) < 0.1,
        trades=rng.integers(0, 200, 100).astype("uint8"),
    )
    as_feature(lambda d: seen.append(d.copy()) or d.assign(z=d.Close / d.High.max()), data)
    assert len(seen) > 100
    for each in seen:
        assert each.dtypes.equals(data.dtypes)
        assert (each["High"] >= each[["Open", "Close"]].max(axis=1)).all()
        assert (each["Low"] <= each[["Open", "Close"]].min(axis=1)).all()
        assert (each[["Low", "Volume"]] > 0).all().all()
        assert each["sector"].equals(data["sector"][each.index])
        assert set(each["rating"]) <= {1, 2, 5}


def test_rounding_and_randomness_are_no_leak():
    def tie(p):
        z = (p - p.mean()) / p.std()
        return z > (z + z.shift(1) + z.shift(2)) / 3

    for step in (7, 20, 50):
        assert not as_feature(tie, coarse := (CLOSE / step).round() * step + 0.1)
        assert as_feature(lambda p: tie(p).shift(-1), coarse)
        assert as_feature(lambda p: p.shift(-1) == p, coarse)
    report = as_feature(lambda p: np.random.default_rng().random(len(p)) < 0.1, CLOSE)
    assert not report
    assert "Fix the seed" in repr(report)


def lagged(train, test):
    series = pd.concat([train, test])
    return pd.DataFrame({k: series.shift(k) for k in (1, 2)}).fillna(0)


def by_pipeline(train, test, leaky):
    rows = lagged(train, test)
    fitted_on = rows[: len(train)]
    if leaky:
        rows = pd.DataFrame(StandardScaler().fit_transform(rows))
        return Ridge(50).fit(rows[: len(train)], train).predict(rows[len(train) :])
    return (
        make_pipeline(StandardScaler(), Ridge(50)).fit(fitted_on, train).predict(rows[len(train) :])
    )


def by_arima(train, test, leaky):
    values = np.r_[train, test]
    model = ARIMA(values if leaky else values[: len(train)], order=(1, 0, 0))
    params = model.fit(method="yule_walker", return_params=True)
    return ARIMA(values, order=(1, 0, 0)).filter(params, cov_type="none").fittedvalues[len(train) :]


def by_garch(train, test, leaky):
    fit = arch_model(pd.concat([train, test]), rescale=False).fit(last_obs=len(train), disp="off")
    return fit.forecast(start=len(train) - 1).variance.shift(0 if leaky else 1)


@pytest.mark.parametrize("leaky", [False, True])
@pytest.mark.parametrize("forecaster", [by_pipeline, by_arima, by_garch])
def test_forecasters_from_libraries(forecaster, leaky):
    assert bool(find_lookahead(partial(forecaster, leaky=leaky), RETURNS[-300:])) == leaky


def test_a_filter_is_honest_and_a_smoother_is_not():
    def trends(p):
        fit = UnobservedComponents(p.to_numpy(), "llevel").smooth([1.0, 0.5], cov_type="none")
        return {
            "filtered": fit.level["filtered"],
            "smoothed": fit.level["smoothed"],
            "hp": hpfilter(p)[1],
        }

    assert as_feature(trends, CLOSE[:100]).leaking == ["smoothed", "hp"]


def test_a_forecaster_on_a_frame():
    def forecaster(train, test):
        assert train.index[-1] < test.index[0]
        whole = pd.concat([train, test])
        return pd.DataFrame({"honest": whole.Close.shift(), "peeks": whole.High}).loc[test.index]

    table = find_lookahead(forecaster, BARS).to_frame()
    assert table[["verdict", "reads"]].to_numpy().tolist() == [["clean", ""], ["leak", "High"]]


def test_the_sweep_finds_what_only_one_prefix_shows():
    def marks_the_end(p):
        return p.where((p.index != "2017-03-15") | (p.index != p.index[-1]), 0)

    assert not as_feature(marks_the_end, CLOSE)
    assert as_feature(marks_the_end, CLOSE, sweep=True).leak.removed
    assert not as_feature(lambda p: p.cummax() * (1 if len(p) > 30 else np.nan), CLOSE, sweep=True)


def test_a_clean_report_says_what_was_tried_and_a_test_gets_the_evidence():
    report = as_feature(lambda d: d.Close.cummax(), BARS.assign(note="x"))
    assert f"in {report.calls} calls, which cover {BARS.index[0].date()} to 2018-12-31" in repr(
        report
    )
    assert "never changed: note" in repr(report)
    assert assert_no_lookahead(HONEST["drawdown"], BARS, knows="today") is None
    with pytest.raises(AssertionError) as failure:
        assert_no_lookahead(LEAKING["tomorrow"], BARS, knows="today")
    assert str(failure.value) == repr(as_feature(LEAKING["tomorrow"], BARS))


def test_names_stay_text_and_the_data_is_left_alone():
    def in_place(d):
        d["<b>x</b>"] = d.pop("Close").shift(-1)
        return d

    assert "<b>" not in as_feature(in_place, data := BARS.copy())._repr_html_()
    assert data.equals(BARS)


def test_slow_code_gets_a_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr(progress, "PATIENCE", 0.1)
    started = []
    monkeypatch.setattr(progress.Progress, "start", lambda bar: started.append(bar))
    as_feature(lambda p: time.sleep(0.005) or p.shift(-1), CLOSE)
    assert len(started) == 1


@pytest.mark.parametrize(
    ("code", "data", "options", "words"),
    [
        (np.cumsum, {"a": CLOSE}, {}, "Pass a pandas Series or DataFrame"),
        (np.cumsum, CLOSE[::-1], {}, "oldest first"),
        (np.cumsum, CLOSE[:10], {}, "needs 36"),
        (np.cumsum, CLOSE.set_axis(CLOSE.index.strftime("%d/%m/%Y")), {}, "pd.to_datetime"),
        (np.cumsum, BARS.reset_index().assign(filed=BARS.index), {}, "time='Date' or 'filed'"),
        (np.cumsum, BARS, {"known_after": {"close": "1D"}}, "Did you mean Close"),
        (np.cumsum, BARS, {"known_after": {"Close": "soon"}}, "number of rows"),
        (np.cumsum, CLOSE.to_numpy(), {"known_after": "3D"}, "number of rows"),
        (CLOSE, np.cumsum, {}, "data comes second"),
        (lambda p: None, CLOSE, {}, "return that"),
        (lambda p: p.mean(), CLOSE, {}, "one value a day"),
        (lambda p: np.diff(p), CLOSE, {}, "600 in all, not 599"),
        (lambda p: p[5:].reset_index(drop=True), SHAPES["numbered"], {}, "Keep the data's index"),
        (lambda p, window: p.rolling(window).mean(), CLOSE, {}, "given train and test"),
    ],
)
def test_other_input_is_told_what_to_pass(code, data, options, words):
    with pytest.raises(StepAheadError, match=words):
        find_lookahead(code, data, **options)


def test_the_examples_in_the_docs():
    variables = {}
    for example in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/lookahead.md").read_text(), re.DOTALL
    ):
        exec(example, variables)
    assert variables["report"].leaking == ["z_volume", "smooth"]
    variables["test_range_knows_no_future"]()
