"""Student-style answers to net_returns(positions, returns, cost_bp). Model-written from the student notebook alone."""


def wrong_cost_at_close_in_fraction(positions, returns, cost_bp):
    """Charges on the day of choice (allowed), but bp / 10000."""
    return (
        positions.shift(fill_value=0) * returns
        - (positions - positions.shift(fill_value=0)).abs() * cost_bp / 10000
    )


def wrong_cost_at_close_no_abs(positions, returns, cost_bp):
    """Charges on the day of choice (allowed), without abs."""
    return (
        positions.shift(fill_value=0) * returns
        - (positions - positions.shift(fill_value=0)) * cost_bp / 100
    )


def wrong_no_costs(positions, returns, cost_bp):
    """Computes the cost but forgets to subtract it."""
    cost = positions.diff().abs() * cost_bp / 100
    return positions.shift(fill_value=0) * returns


def leak_same_day(positions, returns, cost_bp):
    """The position earns the day on which it was chosen."""
    return positions * returns - (positions - positions.shift(fill_value=0)).abs() * cost_bp / 100
