"""Student-style answers to scorecard(test, band, baseline, level). Model-written from the student notebook alone."""


def wrong_no_shift(test, band, baseline, level):
    """The ten days include the day itself."""
    miss = ~test.between(band.lower, band.upper)
    size = (test - baseline.forecast).abs().rolling(10).mean()
    s = [
        (b.upper - b.lower + 2 / (1 - level) * (test - test.clip(b.lower, b.upper)).abs()).mean()
        for b in (band, baseline)
    ]
    return dict(
        miss_rate=miss.mean(),
        calm_miss_rate=miss[size <= size.median()].mean(),
        stormy_miss_rate=miss[size > size.median()].mean(),
        score_ratio=s[0] / s[1],
    )
