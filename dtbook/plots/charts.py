"""Plain charts of measurements. Their colours are not the classes', so the two never mix."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..document import printable
from .style import ACCENT, AS_TYPED, GREY, canvas, label_axes, legend

DASHES = ["-", "--", ":", "-."]


def plot_lines(
    x: Any,
    curves: Mapping[Any, Any],
    xlabel: str,
    ylabel: str,
    ax: Axes | None = None,
    *,
    mark: Any = None,
    log: bool = False,
    title: str = "",
) -> Axes:
    """Named curves over the same x. `mark` draws a vertical line; `log` makes y logarithmic."""
    ax = ax or canvas()
    xs, colours = np.array(list(x), dtype=float), [ax.xaxis.label.get_color(), ACCENT, GREY]
    lines = [
        ax.plot(
            xs,
            np.array(list(ys), dtype=float),
            color=colours[i % len(colours)],
            ls=DASHES[i % len(DASHES)],
            marker="." if len(xs) <= 30 else "",
            lw=1.8,
        )[0]
        for i, ys in enumerate(curves.values())
    ]
    if mark is not None:
        ax.axvline(float(mark), color=GREY, lw=1)
    if (xs % 1 == 0).all():
        ax.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    ax.set_yscale("log" if log else "linear")
    label_axes(ax, xlabel, ylabel, title)
    if len(curves) > 1:
        legend(ax, lines, list(curves), frameon=False)
    return ax


def plot_bars(
    values: Mapping[Any, Any], label: str, ax: Axes | None = None, *, title: str = ""
) -> Axes:
    """One horizontal bar for each name, from the top down, with its value at its end."""
    names, lengths = zip(*values.items(), strict=True)
    ax = ax or canvas(size=(6.4, 1 + 0.38 * len(names)))
    bars = ax.barh(range(len(names)), np.array(lengths, dtype=float), color=GREY)
    ax.bar_label(bars, fmt=lambda v: f"{v:,.0f}" if v % 1 == 0 else f"{v:.3g}", padding=3)
    ax.set_yticks(range(len(names)), map(printable, names), **AS_TYPED)
    ax.invert_yaxis()
    ax.margins(x=0.18)
    label_axes(ax, label, "", title)
    return ax
