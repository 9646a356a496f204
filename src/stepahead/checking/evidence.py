"""A case, and an exception, in words for a student."""

from typing import Any

import numpy as np
import pandas as pd

from stepahead.checking.answer import Reply
from stepahead.checking.exercise import Case
from stepahead.checking.tables import shown

MOST_LISTED = 12


def described(case: Case) -> str:
    return f"{case.label} ({', '.join(_argument(*pair) for pair in case.args.items())})"


def _argument(name: str, value: Any) -> str:
    if callable(value):
        return f"{name}: a function"
    if isinstance(value, pd.DataFrame) or np.ndim(value) > 1:
        return f"{name}: {len(value)} rows"
    if np.ndim(value) == 0:
        return f"{name} = {shown(value)}"
    if len(value) > MOST_LISTED:
        return f"{name}: {len(value)} values"
    return f"{name} = [{', '.join(map(shown, value))}]"


def place_of(reply: Reply, exercise: str) -> str:
    if not reply.line_number:
        return ""
    helper = f", in {reply.function}" if reply.function not in ("", exercise) else ""
    return f"line {reply.line_number}{helper}: {reply.line}".strip(": ")


def known_exception(reply: Reply) -> dict[str, str]:
    """The exceptions that nearly every learner meets."""
    if (
        reply.error == "KeyError"
        and reply.message.lstrip("-").isdecimal()
        and reply.library == "pandas"
    ):
        why = "In pandas, square brackets look for a label. For a position, use .iloc or an array."
        return {"position_used_as_label": why}
    if "No supported index" in reply.message:
        why = "statsmodels cannot extend an index of trading days. Give it the bare values."
        return {"dates_given_to_statsmodels": why}
    if reply.error == "PermissionError":
        why = (
            "In grading, an answer cannot make folders, start processes, use the network or read "
            "your files."
        )
        return {"not_allowed_in_grading": why}
    return {}
