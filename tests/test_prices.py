"""Price files as people save them, and the calendars of their series."""

import csv
import io
import random
import zipfile
from pathlib import Path

import exchange_calendars
import numpy as np
import openpyxl
import pandas as pd
import pytest

from stepahead import StepAheadError, describe_prices, load_prices, next_trading_days, spreadsheet
from stepahead.prices import reader

EXPECTED = {"2024-01-12": 1234.5, "2024-01-15": 1240.0}
FILES = Path(__file__).parent / "price_files"
DAYS = [f"2024-03-{day}" for day in (11, 12, 13, 14, 15, 18)]
CLOSES = [101.5, 102.25, 100.75, 103.4, 104.1, 103.65]


@pytest.fixture
def load(tmp_path):
    def loaded(text, encoding="utf-8", **options):
        (tmp_path / "p.csv").write_bytes(text.encode(encoding))
        return load_prices(tmp_path / "p.csv", **options)

    return loaded


def as_dict(prices):
    assert prices.dtype == float
    assert prices.index.tz is None
    assert prices.index.is_monotonic_increasing
    return {str(day.date()): price for day, price in prices.items()}


LAYOUTS = {
    "yahoo": "Date,Close,Adj Close\n2024-01-12,9,1234.5\n2024-01-13,null,null\n2024-01-15,9,1240",
    "yahoo_page": "Date\tClose*\tAdj Close**\nJan 15, 2024\t9\t1,240.00\nJan 13, 2024\t0.24 Dividend\nJan 12, 2024\t9\t1,234.50",
    "yfinance_history": "Date,Open,Close\n2024-01-12 00:00:00+09:00,1,1234.5\n2024-01-15 23:00:00-05:00,1,1240",
    "yfinance_download": "Price,Close,High\nTicker,X,X\nDate,,\n2024-01-12,1234.5,9\n2024-01-15,1240,9",
    "yfinance_by_ticker": "Ticker,X,X\nPrice,Open,Close\nDate,,\n2024-01-12,9,1234.5\n2024-01-15,9,1240",
    "yfinance_old": ",Open,Close\n,X,X\nDate,,\n2024-01-12,9,1234.5\n2024-01-15,9,1240",
    "stooq_polish": "Data,Otwarcie,Zamknięcie\n2024-01-12,9,1234.5\n2024-01-15,9,1240",
    "stooq_bulk": "<TICKER>,<DATE>,<TIME>,<CLOSE>,<VOL>\nX,20240112,000000,1234.5,20010101\nX,20240115,000000,1240,9",
    "nasdaq": 'Date,Close/Last,Volume\n16:00,7,8\n01/15/2024,"$1,240.00",--\n01/12/2024,"$1,234.50",--',
    "investing_german": '"Datum","Zuletzt","Eröffn."\n"15.01.2024","1.240,00","9,0"\n"12.01.2024","1.234,50","9,0"',
    "investing_french": '"Date","Dernier","Ouv."\n"15/01/2024","1\u202f240,00","9"\n"12/01/2024","1\u202f234,50","9"',
    "investing_russian": '"Дата","Цена","Откр."\n"15.01.2024","1.240,00","9"\n"12.01.2024","1.234,50","9"',
    "investing_japanese": '"日付け","終値","始値"\n"2024年01月15日","1,240.0","9"\n"2024年01月12日","1,234.5","9"',
    "investing_other": '"Ngày","Lần cuối","Mở","Cao","Thấp","KL","% Thay đổi"\n"15/01/2024","1,240.0","1,235.0","1,250.0","1,230.0","","0.45%"\n"12/01/2024","1,234.5","1,230.0","1,240.0","1,220.0","","0.10%"',
    "investing_footer": 'Date,Price,Open\n"Jan 15, 2024",1240,9\n"Jan 12, 2024",1234.5,9\n\n"","Highest:1,240","Lowest:9"',
    "fred": "observation_date,SP500\n2024-01-12,1234.5\n2024-01-13,.\n2024-01-14,\n2024-01-15,1240",
    "wsj": "Date, Open, Close\n01/15/24, 9, 1240\n01/12/24, 9, 1234.5",
    "sheets": 'Date,Close\n12/01/2024 16:00:00,"1234,5"\n15/01/2024 16:00:00,1240',
    "metatrader_4": "2024.01.12,00:00,1230,1250,1220,1234.5,7\n2024.01.15,00:00,1235,1250,1230,1240,7",
    "two_bare_columns": "2024-01-12;1234,5\n2024-01-15;1240",
    "titles": "Prices to 2024-01-15;;\nAs of;2024-01-16;\n;;\nDATE;PREV CLOSE;CLOSE\n12-janv-24;9;1234,5 €\n;;\n15-janv-24;9;1240 €",
    "dated_title": "2024-01-16,exported\nDate,Close\n2024-01-12,1234.5\n2024-01-15,1240",
    "units_row": "Date,Open,Close\n-,USD,USD\n2024-01-12,9,1234.5\n2024-01-15,9,1240",
    "excel_hint": "sep=;\nDate;Close\n12.01.2024;CHF 1'234.50\n15.01.2024;CHF 1'240.00",
    "excel_day_numbers": "Date,Close\n45303,1234.5\n45306,1240",
    "row_numbers": ',Date,Close\n0,"Friday, January 12, 2024",1234.5\n1,"Monday, January 15, 2024",1240',
    "repeated_row": "Date,Close\n2024-01-15,1240\n2024-01-12,1234.5\n2024-01-15,1240",
    "quantmod": "Index,X.Close,X.Adjusted\n2024-01-12,9,1234.5\n2024-01-15,9,1240",
    "unix_milliseconds": "timestamp,close\n1705017600000,1234.5\n1705276800000,1240",
    "unix_nanoseconds": "time,close\n1705093200000000000,1234.5\n1705352400000000000,1240",
    "numbered_headings": "date,4. close,5. adjusted close (USD)\n2024-01-12,9,1234.5\n2024-01-15,8,1240",
    "yahoo_footnotes": "Date,Close Close price adjusted for splits.,Adj Close Adjusted close price adjusted for splits and dividend\n2024-01-12,9,1234.5\n2024-01-15,8,1240",
    "ticker_named_low": "Price,Close,Low\nTicker,LOW,LOW\nDate,,\n2024-01-12,1234.5,9\n2024-01-15,1240,8",
    "ticker_and_close": "Date,S&P 500 Close\n2024-01-12,1234.5\n2024-01-15,1240",
    "numbered_series": ",Date,Gold\n0,2024-01-12,1234.5\n1,2024-01-15,1240",
    "trailing_separator": "Date,Close\r2024-01-12,1234.5,\r2024-01-15,1240,\r",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(load, layout):
    assert as_dict(load(LAYOUTS[layout])) == EXPECTED


def test_a_workbook(tmp_path):
    table = pd.DataFrame({"Date": pd.to_datetime(list(EXPECTED)), "Close": [1.234, 1240]})
    table.to_excel(tmp_path / "p.xlsx", startrow=2, index=False)
    assert list(load_prices(tmp_path / "p.xlsx")) == [1.234, 1240]


@pytest.mark.parametrize(
    ("text", "cause", "settled_by", "first"),
    [
        (
            "Date,Close\n01/02/2024,5\n01/03/2024,6",
            "dayfirst=",
            {"dayfirst": True},
            ("2024-02-01", 5),
        ),
        (
            "Date,Close\n01/02/2024,5\n01/03/2024,6",
            "line 2",
            {"dayfirst": False},
            ("2024-01-02", 5),
        ),
        ("Date;Close\n2024-01-12;1.234", "decimal=", {"decimal": ","}, ("2024-01-12", 1234)),
        (
            "Date,A,B\n2024-01-12,5,6",
            "column= with one of: 'A', 'B'",
            {"column": "b"},
            ("2024-01-12", 6),
        ),
        ("2024-01-12,5,6", "no header", {"column": 3}, ("2024-01-12", 6)),
        ("Date,Open\n2024-01-12,5", "which column", {"column": "Open"}, ("2024-01-12", 5)),
        (
            "Price,Close,Close,Open,Open\nTicker,A,B,A,B\nDate,,,,\n2024-01-12,5,6,7,8",
            "'Close A', 'Close B'",
            {"column": "B"},
            ("2024-01-12", 6),
        ),
        (
            "Date,Close\n2024-01-12,5\n2024-01-12,6",
            "2024-01-12.*keep=",
            {"keep": "last"},
            ("2024-01-12", 6),
        ),
        (
            "Date,Close\n2024-01-12,-5\n2024-01-15,6",
            "drop_nonpositive",
            {"drop_nonpositive": True},
            ("2024-01-15", 6),
        ),
    ],
)
def test_an_ambiguous_file_names_the_argument_that_settles_it(load, text, cause, settled_by, first):
    with pytest.raises(StepAheadError, match=cause):
        load(text)
    assert next(iter(as_dict(load(text, **settled_by)).items())) == first


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("<html>Exceeded the daily limit</html>", "No column of dates"),
        ("Date,Close\n2024-01-12,1,234.50\n2024-01-15,1,240.00", "Line 2 has 3 fields"),
        ("Date,Close\n2024-01-12,5\n2024-02-30,6", "Line 3 has '2024-02-30'"),
        ("Date,Close\n13/01/2024,5\n01/14/2024,6", "no date in the order"),
        ("Date,Close\n2024-01-12,5\nsoon,6\n2024-01-16,7", "Line 3 has a price"),
        ("Date,Close\n2024-01-12,5.5\n2024-01-15,about 6", "Line 3 has 'about 6'"),
        ("Date;Close\n2024-01-12;5.5\n2024-01-15;6,5", "decimal mark"),
    ],
)
def test_a_faulty_file_names_the_line(load, text, cause):
    with pytest.raises(StepAheadError, match=cause):
        load(text)


@pytest.mark.parametrize(
    "name",
    ["settle_and_pre_close", "last_and_close", "close_and_spread", "close_and_pre_close"]
    + ["crsp_prc", "unix_seconds", "stata_dates"],
)
def test_an_awkward_file_gives_its_closes(name):
    assert as_dict(load_prices(FILES / f"{name}.csv")) == dict(zip(DAYS, CLOSES))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("permno_and_return.csv", {}, "No column looks like prices.*an id: 'PERMNO'.*column="),
        ("returns_not_prices.csv", {}, "These look like returns"),
        ("returns_not_prices.csv", {"column": "Mkt-RF"}, "These look like returns"),
        ("returns_not_prices.csv", {"column": 2, "drop_nonpositive": True}, "look like returns"),
        ("chinese_gbk.csv", {}, "read as cp1252.*encoding="),
    ],
)
def test_an_awkward_file_is_refused_with_its_cause(name, options, cause):
    with pytest.raises(StepAheadError, match=cause):
        load_prices(FILES / name, **options)


def test_a_workbook_with_broken_xml_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "p.xlsx", "w") as book:
        book.writestr("[Content_Types].xml", "<Types")
    with pytest.raises(StepAheadError, match="damaged"):
        load_prices(tmp_path / "p.xlsx")


def table(columns, days=DAYS):
    return pd.DataFrame(columns, pd.Index(days, name="Date")).to_csv()


BEHIND, AHEAD = [101.0, *CLOSES[:-1]], [*CLOSES[1:], 105.0]
RETURNS = [0.003, -0.005, 0.014, 0.002, -0.001, 0.006]
NEAR = [close + 0.25 for close in CLOSES]


@pytest.mark.parametrize(
    "columns",
    [
        {"gvkey": [1690] * 6},
        {"Umsatz": [120500, 121900, 119000, 125000, 123100, 124000]},
        {"r": RETURNS},
        {"rv": [abs(r) for r in RETURNS]},
        {"Value": RETURNS},
        {"Close": RETURNS},
        {"Close %": NEAR},
        {"PreviousClose": BEHIND},
        {"Last Close": BEHIND},
        {"Cierre anterior": BEHIND},
        {"close_1": BEHIND},
        {"前日終値": BEHIND},
        {"Close": [None] * 6, "Last": NEAR},
        {"Bid Price": NEAR},
        {"Bid": CLOSES, "Ask": NEAR},
        {"Open": NEAR, "VWAP": NEAR},
        {"x_openprice": NEAR, "x_volume": NEAR},
        {"Close": BEHIND, "Last": CLOSES},
        {"Adj": [1.0] * 6, "Close": CLOSES},
        {"Close": [f"{close}p" for close in CLOSES], "Yield": NEAR},
        {"a": CLOSES, "b": NEAR},
    ],
    ids=" ".join,
)
def test_no_column_is_taken_for_want_of_a_better(load, columns):
    with pytest.raises(StepAheadError, match="column="):
        load(table(columns))


@pytest.mark.parametrize(
    "columns",
    [
        {"Schluss Vortag": BEHIND, "Kurs": CLOSES},
        {"Close": CLOSES, "Target": AHEAD, "Next Close": AHEAD},
        {"adj_factor": [1.5] * 6, "close": CLOSES},
        {"Unadjusted Close": NEAR, "Close": CLOSES},
        {"Last": NEAR, "Settle": CLOSES, "Value": NEAR},
        {"PRC": [-close if n % 2 else close for n, close in enumerate(CLOSES)]},
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("step", [1, -1])
def test_headings_and_values_together_find_the_close(load, columns, step):
    text = table({name: cells[::step] for name, cells in columns.items()}, DAYS[::step])
    assert list(load(text)) == CLOSES


def test_a_fund_whose_price_never_changes_loads(load):
    assert list(load(table({"NAV": [1.0] * 6}))) == [1.0] * 6


def test_with_no_header_the_open_is_not_taken_for_the_close(load):
    bars = zip(DAYS, CLOSES, BEHIND)
    with pytest.raises(StepAheadError, match="no header"):
        load("\n".join(f"{day},{close},110.5,90.5,{opening}" for day, close, opening in bars))


@pytest.mark.parametrize("seed", range(200))
def test_any_mix_of_decoys_gives_the_close_or_a_question(load, seed):
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    count = rng.choice([6, 40])
    walk = rng.choice([2, 80, 30000]) * np.exp(numbers.normal(0, 0.02, count + 2).cumsum())
    close, before = walk[1:-1].round(4), walk[:-2].round(4)
    kinds = [
        (["PERMNO", "id", "adj_factor"], np.full(count, 14593)),
        (["Volume", "Wolumen", "Adj. Volume", "Value"], numbers.integers(10**5, 10**7, count)),
        (["RET", "Return", "Close Change", "close_ret"], close / before - 1),
        (
            ["Pre Close", "PREVCLOSE", "close_lag", "Cierre anterior", "昨收盘", "Prev Adj Close"],
            before,
        ),
        (["Next Close", "close_t+1"], walk[2:].round(4)),
        (["Open", "Open Price", "adjOpen", "OPENPRC"], before * 1.001),
        (["High", "52 Week High", "Ask", "Close Ask"], close * 1.01),
        (["Low", "Low Price", "Bid", "BidClose"], close * 0.99),
        (["Spread Close-Open", "Close %"], close - before),
    ]
    columns = [(rng.choice(names), cells) for names, cells in rng.sample(kinds, rng.randint(1, 5))]
    name = rng.choice([None, None, "Close", "Adj Close", "Settle", "Last", "PRC", "Schlusskurs"])
    columns += [(name, close)] if name else []
    rng.shuffle(columns)
    step, case = rng.choice([1, -1]), rng.choice([str, str.upper, str.lower])
    days = pd.bdate_range("2024-01-02", periods=count)[::step]
    text = table({case(heading): cells[::step] for heading, cells in columns}, days)
    try:
        found = load(text)
    except StepAheadError as error:
        assert "column=" in str(error)
        assert name != "Adj Close"  # nothing outranks it
        if not name:
            return
        found = load(text, column=name)
    assert name
    assert list(found) == list(close)


def test_the_encoding_is_named_unless_it_is_unicode_or_given(load, capsys):
    assert list(load_prices(FILES / "chinese_gbk.csv", encoding="gbk")) == CLOSES
    assert list(load(table({"Clôture": CLOSES}), "utf-16")) == CLOSES
    assert not capsys.readouterr().out
    assert list(load(table({"Clôture": CLOSES}), "cp1252")) == CLOSES
    assert "read as cp1252" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("written", "mark", "given"),
    [
        ("utf-8", "", None),
        ("utf-8", "\ufeff", "utf-8-sig"),
        ("utf-16-le", "\ufeff", None),
        ("utf-16-be", "\ufeff", "UTF-16"),
        ("utf-16-le", "", "utf-16"),
        ("cp1252", "", None),
        ("cp1250", "", "Windows-1250"),
    ],
)
def test_decoding_names_the_codec_that_writes_the_same_bytes(written, mark, given):
    text = "id;name\r\n1;Zoë\r\n"
    assert spreadsheet.decode((mark + text).encode(written), given) == (text, written)
    assert bool(spreadsheet.encoding_notice(written, "--encoding")) == written.startswith("cp")


@pytest.mark.parametrize(("given", "cause"), [("utf-8", "not text in utf-8"), ("x", "named 'x'")])
def test_a_wrong_encoding_is_refused(given, cause):
    with pytest.raises(StepAheadError, match=cause):
        load_prices(FILES / "chinese_gbk.csv", encoding=given)


@pytest.mark.parametrize(
    ("top", "row", "separator"),
    [
        ("Student,ID,Section,HW\nPoints Possible,,,10", '"Doe, Jo",1,FIN 301 | Spring,9', ","),
        ("Student,ID,Section,HW | 1", "Jo,1,FIN 301 | Spring,9", ","),
        ("Student,ID,Section", "Jo,1,FIN 301;Spring", ","),
        ("id,groups", '1,"a;b;c"', ","),
        ("id\tgroups", "1\ta,b,c,d", "\t"),
        ("id;last, first", "1;Doe, Jo", ";"),
        ("Prices,daily\nDate;Close", "2024-01-12;1234,5", ";"),
        ("Prices, daily", "2024-01-12;1234,5", ";"),
        ("", "Jan 12, 2024|1,234.50", "|"),
    ],
)
def test_a_mark_inside_a_cell_is_not_the_separator(top, row, separator):
    assert spreadsheet.find_separator("\n".join([top, *[row] * 30])) == separator


def test_a_large_file_is_refused(load, monkeypatch):
    monkeypatch.setattr(reader, "MOST_BYTES", 10)
    with pytest.raises(StepAheadError, match="larger than the limit"):
        load(LAYOUTS["fred"])


def test_weekly_rows_and_a_hundredfold_jump_load_with_a_notice(load, capsys):
    assert len(load("Date,Close\n2024-01-05,5\n2024-01-12,501\n2024-01-19,502")) == 3
    said = capsys.readouterr().out
    assert "weekly" in said
    assert "100-fold on 2024-01-12" in said


def test_two_digit_years_are_never_in_the_future(load):
    assert list(as_dict(load("Date,Close\n12/31/65,5\n01/03/00,6"))) == ["1965-12-31", "2000-01-03"]


@pytest.mark.parametrize("seed", range(150))
def test_any_mix_of_habits_gives_the_clean_series(load, seed):
    rng = random.Random(seed)
    days = pd.bdate_range(
        pd.Timestamp("1975-01-01") + pd.Timedelta(days=rng.randrange(17000)), periods=30
    )
    level, digits = rng.choice([0.8, 55, 990, 38000, 2e6]), rng.choice([2, 4])
    prices = [round(level * rng.uniform(0.95, 1.05), digits) for _ in days]
    written = rng.choice(
        [
            "%Y-%m-%d",
            "%d/%m/%Y",
            "%m/%d/%Y",
            "%d.%m.%y",
            "%m/%d/%y",
            "%b %d, %Y",
            "%d-%b-%y",
            "%Y%m%d",
        ]
        + ["%Y-%m-%dT%H:%M:%S+10:00", "%d %B %Y", "%m/%d/%Y 4:00 PM"]
    )
    point, group = rng.choice(
        [(".", ""), (".", ","), (",", ""), (",", "."), (",", "\xa0"), (".", "'")]
    )
    money = rng.choice(["{}", "${}", "{} €", "£ {}"])

    def number(value):
        return money.format(f"{value:,.{digits}f}".translate({44: group, 46: point}))

    rows = [
        [f"{day:{written}}", number(price * 2), number(price)] for day, price in zip(days, prices)
    ]
    rows = rows[:: rng.choice([1, -1])]
    rows.insert(rng.randrange(30), rng.choice([[], ["", "", ""]]))
    header = [rng.choice([str.upper, str.lower, str])(name) for name in ("Date", "High", "Close")]
    title = rng.choice([[], [["My prices"], []], [["My prices", "", ""]]])
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t|")).writerows([*title, header, *rows])
    found = load(text.getvalue(), rng.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))
    assert as_dict(found) == {str(day.date()): price for day, price in zip(days, prices)}


def test_a_lesson_says_what_it_needs_and_whose_prose_it_is(capsys):
    describe_prices(load_prices(), 100)
    assert "prose" not in capsys.readouterr().out
    describe_prices(load_prices()[:200] * 2, 100)
    assert "describe the S&P 500" in capsys.readouterr().out
    with pytest.raises(StepAheadError, match="needs 1,000 prices.* has 200"):
        describe_prices(load_prices()[:200], 1000)


@pytest.mark.parametrize("exchange", ["XNYS", "XLON", "XTKS"])
def test_future_dates_follow_the_exchange_of_the_series(exchange):
    days = exchange_calendars.get_calendar(exchange, start="2021-01-04", end="2023-06-30").sessions
    series = pd.Series(1.0, days[:-60])
    assert list(next_trading_days(series, 60)) == list(days[-60:])


@pytest.mark.parametrize("frequency", ["D", "B", "W-SUN", "MS"])
def test_future_dates_continue_a_regular_series(frequency):
    days = pd.date_range("2020-01-01", periods=330, freq=frequency)
    assert list(next_trading_days(pd.Series(np.ones(300), days[:300]), 30)) == list(days[300:])


@pytest.mark.parametrize("frequency", ["ME", "BME", "BMS", "QE"])
def test_future_dates_keep_to_the_edge_of_the_month(frequency):
    days = pd.date_range("2020-01-01", periods=40, freq=frequency)
    assert list(next_trading_days(pd.Series(1.0, days[:26]), 14)) == list(days[26:])


def test_a_strict_workbook_loads_as_any_other():
    prices = load_prices(FILES / "strict_workbook.xlsx")
    assert (len(prices), prices.iloc[0], prices.iloc[-1]) == (6, 101.5, 103.65)


def test_a_stray_cell_far_away_is_refused_before_it_fills_the_memory(tmp_path):
    (book := openpyxl.Workbook()).active.append(["Date", "Close"])
    book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(StepAheadError, match="too far apart"):
        load_prices(tmp_path / "far.xlsx")
