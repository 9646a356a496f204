"""What a plain test can do with an object that stays in the student's process."""

import operator
from collections.abc import Callable
from typing import Any

COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]
OPERATORS = ["call", "getitem", "setitem", "contains", "add", "sub", "mul", "truediv", "neg"]

OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in (*COMPARISONS, *OPERATORS)},
    **{f.__name__: f for f in (len, iter, next, bool, str, repr, float, getattr, setattr)},
    "instancecheck": lambda cls, value: isinstance(value, cls),
}
