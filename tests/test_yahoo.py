"""Fetching through real yfinance, with a transport that never leaves this process."""

import json

import pandas as pd
import pytest
import yfinance
from curl_cffi import requests
from yfinance.data import YfData

from stepahead import StepAheadError, fetch_prices, load_prices

ZONE = "Pacific/Auckland"  # its mornings are the day before in UTC
HOUR = pd.Timedelta(hours=1)
DAYS = ["2024-01-15", "2024-01-16", "2024-01-17", "2024-01-18"]


def chart(days=DAYS, closes=(10, None, 12, 13), session_ends_in=HOUR):
    now = pd.Timestamp.now(ZONE)
    start, end = int(now.normalize().timestamp()), int((now + session_ends_in).timestamp())
    hours = {"timezone": "NZDT", "start": start, "end": end, "gmtoffset": 46800}
    meta = {
        "currency": "NZD",
        "symbol": "TEST.NZ",
        "instrumentType": "EQUITY",
        "exchangeTimezoneName": ZONE,
        "timezone": "NZDT",
        "gmtoffset": 46800,
        "regularMarketTime": start,
        "priceHint": 2,
        "currentTradingPeriod": dict.fromkeys(["pre", "regular", "post"], hours),
        "tradingPeriods": [[hours]],
        "dataGranularity": "1d",
        "validRanges": ["1d", "1mo", "max"],
    }
    quote = {
        **dict.fromkeys(["open", "high", "low", "close"], closes),
        "volume": [c and 5 for c in closes],
    }
    result = {
        "meta": meta,
        "timestamp": [
            int(min(pd.Timestamp(f"{day} 10:00", tz=ZONE), now).timestamp()) - 1 for day in days
        ],
        "indicators": {"quote": [quote], "adjclose": [{"adjclose": [c and c / 2 for c in closes]}]},
    }
    return 200, json.dumps({"chart": {"result": [result], "error": None}})


class FakeYahoo(requests.Session):
    def __init__(self, reply):
        super().__init__()
        self.reply, self.asked = reply, []

    def request(self, method, url, params=None, **options):
        if isinstance(self.reply, Exception):
            raise self.reply
        self.asked.append(params or {})
        response = requests.Response()
        status, text = self.reply if "/finance/" in url else (200, "crumb")
        response.status_code, response.content, response.url = status, text.encode(), url
        response.ok = status < 400
        return response


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    def refuse(*args, **options):
        pytest.fail("yfinance went round the fake transport")

    monkeypatch.setattr(requests.Session, "request", refuse)
    monkeypatch.setenv("STEPAHEAD_PRICES", str(tmp_path / "prices"))
    yfinance.set_tz_cache_location(str(tmp_path / "zones"))


def fetch(reply, ticker="test.nz"):
    YfData.cache_get.cache_clear()
    return fetch_prices(ticker, FakeYahoo(reply))


def test_the_whole_adjusted_history_is_saved_on_local_dates():
    YfData.cache_get.cache_clear()
    prices = fetch_prices("test.nz", session := FakeYahoo(chart()))
    assert {str(day.date()): price for day, price in prices.items()} == {
        DAYS[0]: 5,
        DAYS[2]: 6,
        DAYS[3]: 6.5,
    }
    assert min(asked.get("period1", 1) for asked in session.asked) < 0  # not yfinance's one month
    pd.testing.assert_series_equal(load_prices(ticker="TEST.NZ"), prices)


@pytest.mark.parametrize(
    ("ends_in", "kept"), [(pd.Timedelta(hours=1), 3), (pd.Timedelta(seconds=-1), 4)]
)
def test_todays_bar_counts_once_the_market_has_closed(ends_in, kept):
    days = [*DAYS[:3], pd.Timestamp.now(ZONE).date()]
    assert len(fetch(chart(days, [10, 11, 12, 13], ends_in))) == kept


NOT_FOUND = json.dumps(
    {"chart": {"result": None, "error": {"code": "Not Found", "description": "No data"}}}
)


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, NOT_FOUND), "no prices for TEST.NZ"),
        ((429, "Too Many Requests"), "rate limit"),
        (requests.exceptions.DNSError("no such host"), "could not be reached"),
        (requests.exceptions.Timeout("too slow"), "could not be reached"),
        ((200, "<html>Will be right back</html>"), "could not be used"),
        (chart(closes=[None] * 4), "no prices for TEST.NZ"),
    ],
)
def test_each_failure_has_its_message_and_harms_nothing(reply, cause, saved):
    before = fetch(chart()) if saved else None
    with pytest.raises(StepAheadError, match=cause):
        fetch(reply)
    if saved:
        pd.testing.assert_series_equal(load_prices(ticker="TEST.NZ"), before)
    else:
        with pytest.raises(StepAheadError, match="has not been fetched"):
            load_prices(ticker="TEST.NZ")


def test_a_shrunken_history_does_not_replace_the_saved_one():
    fetch(chart())
    with pytest.raises(StepAheadError, match="where 3 are saved"):
        fetch(chart(DAYS[:1], [10]))
    assert len(load_prices(ticker="TEST.NZ")) == 3
