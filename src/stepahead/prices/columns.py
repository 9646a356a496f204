"""Choose the column of closes by its heading and its values, or ask. Never by elimination."""

import numpy as np

from stepahead.errors import StepAheadError
from stepahead.prices.headings import Heading, Kind, read_heading, shared_rest
from stepahead.spreadsheet import fold

Labels = list[list[str]]  # for each column, its rows of headings
Values = dict[int, np.ndarray]  # for each column of numbers, a run of days, oldest first

RETURNS = "These look like returns, not prices"
CONSTANT = "These never change, like an id"
BIG_MOVE = 0.2  # volumes and returns move by this share on most days, and prices do not


def close_column(
    labels: Labels, values: Values, wanted: str | int | None, notices: list[str]
) -> int:
    if not values:
        raise StepAheadError("No column of prices was found beside the dates.")
    unread = {at: read_heading(labels[at]).rank for at in range(len(labels)) if at not in values}
    if wanted is not None:
        values = _asked_for(labels, values, wanted)
        if len(values) == 1:
            return min(values)
    headings = {at: read_heading(labels[at]) for at in values}
    top = max(heading.rank for heading in headings.values())
    if better := [at for at, rank in unread.items() if rank.bare and rank > top]:
        raise StepAheadError(
            f"There are no numbers under {_listed(labels, better)}. To use another column, pass "
            f"column= with one of: {_listed(labels, list(values))}."
        )
    best = _best_named(headings, values)
    if len(best) == 1 and _is_understood(best[0], headings):
        return best[0]
    guess = _only_series(headings, values)
    if guess is None and not best:
        guess = _by_layout(labels, values)
    if guess is not None:
        name = _listed(labels, [guess])
        notices.append(f"Column {name} was taken as the close. If it is not, pass column=.")
        return guess
    raise _question(labels, values, best if len(best) > 1 else list(values))


def _asked_for(labels: Labels, values: Values, wanted: str | int) -> Values:
    key = fold(wanted) if isinstance(wanted, str) else wanted
    found = {
        at: values[at]
        for at in values
        if key in (at + 1, *map(fold, labels[at]), fold("".join(labels[at])))
    }
    if not found:
        there = _listed(labels, list(values))
        raise StepAheadError(f"No column of numbers is {wanted!r}. There are: {there}.")
    return found


def _best_named(headings: dict[int, Heading], values: Values) -> list[int]:
    """The columns of the highest rank that the values do not speak against."""
    ranks = {at: heading.rank for at, heading in headings.items()}
    named = {rank for rank in ranks.values() if rank.kind > Kind.UNKNOWN}
    for rank in sorted(named, reverse=True):
        best = [at for at in ranks if ranks[at] == rank]
        if len(best) > 1:
            return best
        own = values[best[0]]
        ahead = [at for at in ranks if ranks[at].bare and _is_a_day_behind(own, values[at])]
        outdone = rank > min(named) and _is_no_price(own)
        if not (ahead or outdone):
            return best
        if rank.bare:  # doubted, but not overruled: the other column may be tomorrow's close
            return [at for at in ranks if ranks[at] in named]
    return []


def _is_understood(at: int, headings: dict[int, Heading]) -> bool:
    return headings[at].rank.bare or headings[at].rest == shared_rest(list(headings.values()))


def _only_series(headings: dict[int, Heading], values: Values) -> int | None:
    """A lone column named for its series, as FRED's are, if its values move as prices do."""
    series = [at for at in values if not _counts_rows(values[at])]
    if len(series) != 1:
        return None
    heading = headings[at := series[0]]
    named_so = heading.rank.kind == Kind.UNKNOWN or heading.has_ticker
    return at if named_so and not _doubt(values[at]) else None


def _by_layout(labels: Labels, values: Values) -> int | None:
    if not any(labels):
        bar = list(values)[:4]  # MetaTrader's old export
    elif len(labels) in (6, 7) and "%" in "".join(labels[-1]):
        bar = [2, 3, 4, 1]  # Investing.com, in a language that is not listed
    else:
        return None
    found = [values[at] for at in bar if at in values]
    return bar[3] if len(found) == 4 and _is_bar(*found) else None


def _question(labels: Labels, values: Values, among: list[int]) -> StepAheadError:
    doubts = {at: _doubt(values[at]) for at in among}
    causes = "".join(
        f" {doubt}: {_listed(labels, [at for at in among if doubts[at] == doubt])}."
        for doubt in dict.fromkeys(filter(None, doubts.values()))
    )
    if not (offered := [at for at in among if not _is_no_price(values[at])]):
        return StepAheadError(
            f"No column looks like prices.{causes} Save the file with its closes, or if they are "
            "there, name them with column=."
        )
    header = "" if any(labels) else ", with no header"
    return StepAheadError(
        f"It is unclear which column is the close{header}.{causes} "
        f"If the file has one, pass column= with one of: {_listed(labels, offered)}."
    )


def _listed(labels: Labels, among: list[int]) -> str:
    return ", ".join(repr(" ".join(labels[at])) if labels[at] else str(at + 1) for at in among)


def looks_like_returns(values: np.ndarray) -> bool:
    """Often below zero, and of a new size each day. Oil's one negative close is neither."""
    values = values[np.isfinite(values)]
    return len(values) > 2 and bool(np.mean(values < 0) > 0.15) and _is_jumpy(values)


def _doubt(values: np.ndarray) -> str:
    """Why these do not look like prices, if they do not."""
    values = values[np.isfinite(values)]
    if looks_like_returns(values):
        return RETURNS
    if len(values) > 1 and np.ptp(values) == 0:
        return CONSTANT
    if len(values) > 1 and not np.any(values % 1):
        return "These are whole numbers, like an id or a volume"
    if len(values) > 2 and _is_jumpy(values):
        return "These move too far from row to row for prices"
    return ""


def _is_no_price(values: np.ndarray) -> bool:
    """The two firm doubts. Prices in won are whole, and monthly ones can move far."""
    return _doubt(values) in (RETURNS, CONSTANT)


def _is_jumpy(values: np.ndarray) -> bool:
    sizes = np.abs(values[values != 0])
    moves = np.abs(np.diff(np.log(sizes)))
    return len(moves) > 0 and bool(np.median(moves) > BIG_MOVE)


def _counts_rows(values: np.ndarray) -> bool:
    return len(values) > 1 and set(np.diff(values)) in ({1}, {-1}) and not np.any(values % 1)


def _is_a_day_behind(values: np.ndarray, other: np.ndarray) -> bool:
    moved = np.abs(np.diff(other)) > 0
    same = (values[1:] == other[:-1])[moved]
    return len(same) > 1 and bool(same.mean() > 0.8)  # a dividend can break the match


def _is_bar(opening: np.ndarray, high: np.ndarray, low: np.ndarray, close: np.ndarray) -> bool:
    inside = (high >= np.maximum(opening, close)) & (low <= np.minimum(opening, close))
    # The open is the one that starts near where the other ended the day before.
    gap, swapped = np.abs(opening[1:] - close[:-1]), np.abs(close[1:] - opening[:-1])
    return bool(inside.all() and gap.sum() < swapped.sum())
