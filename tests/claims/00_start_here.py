import pytest

from stepahead.checking.verdict import CheckFailed

recent = prices.iloc[-60:]
assert recent.corr(naive_forecast(prices)) > 0.85

# The two ways to break the answer get the verdicts that the lesson promises.
for rows, outcome, mistake in [(2, "wrong", "two_days_old"), (0, "lookahead", "same_day_close")]:

    def naive_forecast(prices, rows=rows):
        return prices.shift(rows)

    with pytest.raises(CheckFailed) as failed:
        check(naive_forecast)
    verdict = failed.value.verdict
    assert (verdict.outcome, list(verdict.mistakes)) == (outcome, [mistake])
    assert verdict.evidence if rows else "that same day" in verdict.summary
