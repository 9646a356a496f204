"""trailing_mean(returns, window). docs/exercises.md in Step Ahead explains each field."""

from stepahead.checking.exercise import Case, Exercise, Probe
from stepahead.guard import reference
from stepahead.simulate import simulate_ar


def cases(rng):
    yield Case("a few days", {"returns": simulate_ar([0.5], 8, seed=rng), "window": 3})
    yield Case("a year", {"returns": simulate_ar([0.5], 250, seed=rng), "window": 21}, cuts=4)


def hidden_cases(rng):
    yield Case("a window of one day", {"returns": simulate_ar([0.5], 30, seed=rng), "window": 1})


@reference
def oracle(returns, window):
    return returns.rolling(window).mean()


def sum_for_mean(returns, window):
    """This is the sum over the window, not its mean."""
    return returns.rolling(window).sum()


def centred_window(returns, window):
    """The window is centred, so half of it lies in the future."""
    return returns.rolling(window, center=True).mean()


EXERCISE = Exercise(
    name="trailing_mean",
    section="Prices and returns",
    cases=cases,
    hidden_cases=hidden_cases,
    oracle=oracle,
    probe=Probe("today", vary=["returns"]),
    mistakes=[sum_for_mean],
    leaks=[centred_window],
    hints=["A Series has a method for moving windows.", "The window ends on the day itself."],
)
