"""Plot plumbing for the lessons. Each lesson's own figures are in the module of its name.

"Saved lessons" are those that an earlier release put in a student's workspace. They call the
installed package, so a function or an argument that they use has to stay.
"""

from stepahead.plots.sliders import slider
from stepahead.plots.style import (
    ACTUAL,
    BAND,
    BASELINE,
    FORECAST,
    OTHER,
    THIRD,
    WRONG,
    date_axis,
    figure,
    panels,
    show,
)

__all__ = [
    "ACTUAL",
    "BAND",
    "BASELINE",
    "FORECAST",
    "OTHER",
    "THIRD",
    "WRONG",
    "date_axis",
    "figure",
    "panels",
    "show",
    "slider",
]
