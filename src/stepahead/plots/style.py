"""One look for every figure in the course."""

import io
import re
from collections.abc import Callable
from typing import Any

import matplotlib as mpl
import matplotlib.dates as mdates
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib_inline.backend_inline import set_matplotlib_formats

# Okabe and Ito's palette, which survives colour blindness. A colour means the same everywhere.
ACTUAL = "#333333"  # what happened
FORECAST = "#0072B2"  # the honest or repaired method
BAND = "#56B4E9"  # its uncertainty
WRONG = "#D55E00"  # the flawed method, or a miss
OTHER = "#009E73"  # a second honest method
THIRD = "#CC79A7"  # a third
BASELINE = "#999999"  # baselines and reference lines

WIDTH = 8.0

_slider_frames: list[bytes] | None = None  # while a slider redraws, `show` puts figures here

mpl.rcParams.update(
    {
        "figure.dpi": 96,
        "figure.constrained_layout.use": True,
        "font.size": 10,
        "axes.titlesize": 10,
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.prop_cycle": plt.cycler(color=[FORECAST, OTHER, THIRD, BAND, WRONG]),
        "grid.color": "#EBEBEB",
        "lines.linewidth": 1.4,
        "legend.frameon": False,
        "legend.fontsize": 9,
        "date.converter": "concise",
    }
)


def panels(
    title: str, rows: int = 1, columns: int = 2, height: float = 3.4, **layout: Any
) -> list[Axes]:
    """The axes of a new figure whose `title` states its finding."""
    canvas, axes = plt.subplots(rows, columns, figsize=(WIDTH, height), squeeze=False, **layout)
    canvas.suptitle(title, x=0.01, ha="left", fontsize=11.5, fontweight="bold")
    return list(axes.flat)


def figure(title: str, xlabel: str, ylabel: str, height: float = 3.4) -> Axes:
    """The axes of a new one-panel figure."""
    (axes,) = panels(title, 1, 1, height)
    axes.set(xlabel=xlabel, ylabel=ylabel)
    return axes


def date_axis(axes: Axes, ticks: int = 6) -> None:
    """Thin out the dates on a narrow panel."""
    locator = mdates.AutoDateLocator(minticks=2, maxticks=ticks)
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(mdates.ConciseDateFormatter(locator))


def _capitalised(label: str) -> str:
    """With a capital letter, unless it starts with code such as `alpha = 0.1` or `fit.params`."""
    return re.sub(r"^[a-z](?=[a-z]+(?:$|[ :,](?!=)))", lambda first: first[0].upper(), label)


def show(axes: Axes) -> None:
    """Finish the figure that holds `axes`: add one legend under it, if anything is labelled."""
    canvas = axes.figure
    assert isinstance(canvas, Figure)
    for panel in canvas.axes:
        panel.set_title(_capitalised(panel.get_title("left")))
        panel.set_xlabel(_capitalised(panel.get_xlabel()))
        panel.set_ylabel(_capitalised(panel.get_ylabel()))
    labelled = {
        label: handle
        for panel in canvas.axes
        for handle, label in zip(*panel.get_legend_handles_labels())
    }
    if labelled:
        columns = len(labelled) if len(labelled) <= 4 else 3
        canvas.legend(labelled.values(), labelled, loc="outside lower center", ncols=columns)
    if _slider_frames is not None:
        canvas.savefig(frame := io.BytesIO(), format="png", pil_kwargs={"compress_level": 1})
        _slider_frames.append(frame.getvalue())
        plt.close(canvas)
        return
    # The layout is already tight; IPython's own trimming would draw the figure a second time.
    if "inline" in mpl.get_backend():
        set_matplotlib_formats("png", bbox_inches=None)
    plt.show()


def slider(draw: Callable[..., None], **ranges: tuple[float, float, float, float]) -> None:
    """Redraw `draw(name=value)` as sliders move. Each range is (start, lowest, highest, step)."""
    import ipywidgets
    from IPython.display import display

    controls = {}
    for name, (value, lowest, highest, step) in ranges.items():
        whole = all(isinstance(number, int) for number in ranges[name])
        kind = ipywidgets.IntSlider if whole else ipywidgets.FloatSlider
        controls[name] = kind(
            value=value,
            min=lowest,
            max=highest,
            step=step,
            description=name,
            continuous_update=False,
            style={"description_width": "initial"},
        )
    # An Image and not an Output widget: it does not flicker, nor stall a notebook run as a script.
    picture = ipywidgets.Image(
        format="png", layout={"width": f"{96 * WIDTH:g}px", "max_width": "100%"}
    )

    def redraw(change: object = None) -> None:
        global _slider_frames
        frames: list[bytes] = []
        _slider_frames = frames
        try:
            draw(**{name: control.value for name, control in controls.items()})
        finally:
            _slider_frames = None
        picture.value = frames[-1]

    for control in controls.values():
        control.observe(redraw, "value")
    redraw()
    box = ipywidgets.VBox([*controls.values(), picture])
    bundle = {**box._repr_mimebundle_(), "text/plain": "Run this cell in JupyterLab for a slider."}
    display(bundle, raw=True)
