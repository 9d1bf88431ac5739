"""A chapter's pictures, drawn again for a room.

A chart is laid out afresh in the space that its slide has, with large text. A tree's layout
follows its text, so it can only be scaled. Either way a picture's stated width and height are the
least at which all its text can be read, and the browser test checks that it gets so much.
"""

import io
import json
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from dtbook.plots.trees import plot_tree
from dtcourse.live import frames

from ... import exhibits
from ...cells import Cells
from ...decks import DeckError, Exhibit
from .. import BUILD, live

LEAST_TEXT, CHART_TEXT, LARGEST_TEXT = 20, 22, 30  # In pixels of the slide.
CHART_FONT = 10  # Points: matplotlib's size for ticks and legends. Smaller text is raised to it.
# The pixels that slides.css leaves for a picture: alone, beside words, and under two lines of them.
ALONE, BESIDE, UNDER = (1184, 576), (740, 576), (1184, 476)
# A chart goes under the words if it is twice as wide as tall, or as wide as panels side by side.
WIDE, WIDE_INCHES = 2, 8

Part = TypeVar("Part")


class Drawn(NamedTuple):
    folder: Path
    pictures: list[live.Saved]
    is_beside: bool
    scene: str = ""  # The file that lists the frames, if it moves.
    caption: str = ""


def chosen(parts: Sequence[Part], numbers: Sequence[int]) -> list[Part]:
    if not all(1 <= number <= len(parts) for number in numbers):
        raise DeckError(f"There are only the parts 1 to {len(parts)} to choose from.")
    return [parts[number - 1] for number in numbers] or list(parts)


def draw(exhibit: Exhibit, cells: Cells, has_words: bool) -> Drawn:
    """A picture is kept until its code, the chapter's, the package or the tools change."""
    code = [*cells.sources, exhibit.code, repr((exhibit.parts, has_words))]
    key = live.version([Path(__file__), Path(exhibits.__file__)], code)
    folder, record = BUILD / "slides" / key, BUILD / "slides" / f"{key}.json"
    if not record.exists():
        folder.mkdir(parents=True, exist_ok=True)
        if "dt.widgets." in exhibit.code:
            drawn = _moving(exhibit, cells, folder)
        else:
            drawn = _still(exhibit, cells, folder, has_words)
        record.write_text(json.dumps(drawn[1:]), encoding="utf-8")
    return Drawn(folder, *json.loads(record.read_text("utf-8")))


def _still(exhibit: Exhibit, cells: Cells, folder: Path, has_words: bool) -> Drawn:
    exhibits.run(exhibit.code, cells)
    figures = chosen([plt.figure(number) for number in plt.get_fignums()], exhibit.parts)
    if len(figures) != 1:
        raise DeckError(f"This draws {len(figures)} pictures, and a slide has one:\n{exhibit.code}")
    [figure] = figures
    width, height = figure.get_size_inches()
    is_wide = width >= WIDE * height or width > WIDE_INCHES
    space = (UNDER if is_wide else BESIDE) if has_words else ALONE
    saved = _save(figure, folder, space)
    if not _has_tree(figure):
        _check_labels(figure)
    is_beside = saved[1] <= BESIDE[0] if _has_tree(figure) else space == BESIDE
    return Drawn(folder, [saved], is_beside)


def _moving(exhibit: Exhibit, cells: Cells, folder: Path) -> Drawn:
    """The frames stand beside their controls. A frame's pictures stand one under another."""

    def save(figure: Figure, n_pictures: int) -> live.Saved:
        return _save(figure, folder, (BESIDE[0], BESIDE[1] // n_pictures))

    def describe(frame: frames.Frame) -> dict[str, Any]:
        return describe_all(frame._replace(pictures=chosen(frame.pictures, exhibit.parts)))

    describe_all = live.describer(save)
    with patch.object(frames, "plot_tree", partial(plot_tree, brief=True)):
        with live.builder_as_arguments():
            figure = exhibits.run(exhibit.code, cells)[1][-1]
        scene = live.scene_of(figure, describe)
    name = f"{folder.name}.json"
    (folder / name).write_text(json.dumps(scene), encoding="utf-8")
    start = ",".join(str(scale["start"]) for scale in scene.get("scales", ()))
    first = scene["frames"][start or 0]
    return Drawn(folder, first["pictures"], True, name, first["text"])


def _check_labels(figure: Figure) -> None:
    """Matplotlib makes room for a label's height, but not for its length."""
    figure.draw_without_rendering()
    labels = (
        label
        for ax in figure.axes
        for label in ([ax.title, ax.xaxis.label, ax.yaxis.label] if ax.axison else [ax.title])
    )
    boxes = {label: label.get_window_extent() for label in labels if label.get_text()}
    for label, box in boxes.items():
        is_inside = all(figure.bbox.padded(2).contains(x, y) for x, y in box.corners())
        if not is_inside or box.count_overlaps(list(boxes.values())) > 1:
            raise DeckError(
                f"The label {label.get_text()!r} doesn't fit. Shorten it, or draw fewer panels."
            )


def _has_tree(figure: Figure) -> bool:
    return any(ax.get_gid() == "layout" for ax in figure.axes)


def _save(figure: Figure, folder: Path, space: tuple[int, int]) -> live.Saved:
    FigureCanvasAgg(figure)
    if _has_tree(figure):
        frame = _around_contents(figure)
    else:
        _lay_out(figure, space)
        frame = figure.bbox_inches
    svg = io.StringIO()
    with plt.rc_context({"svg.hashsalt": "dtbook"}):  # The same picture gets the same name.
        crop = frame if _has_tree(figure) else None
        figure.savefig(svg, format="svg", bbox_inches=crop, metadata={"Date": None})
    texts = [*figure.texts, *(text for ax in figure.axes for text in _texts(ax))]
    smallest = min((float(t.get_fontsize()) for t in texts if t.get_text()), default=CHART_FONT)

    def size_for(text_pixels: int) -> list[int]:
        return [round(inches * 72 * text_pixels / smallest) for inches in frame.size]

    # The file's own size is the most that slides.css gives it, so that a stump doesn't loom.
    largest = 'width="{}" height="{}"'.format(*size_for(LARGEST_TEXT))
    content = re.sub(r'width="\S+" height="\S+"', largest, svg.getvalue(), count=1).encode()
    name = f"{live.digest(content)}.svg"
    (folder / name).write_bytes(content)
    width, height = size_for(LEAST_TEXT)
    return name, width, height


def _texts(ax: Axes) -> list[Text]:
    """Without its axes' lines, an Axes still has tick labels, which are never drawn."""
    shown = [ax] if ax.axison else [*ax.texts, ax.title, ax.get_legend()]
    return [text for part in shown if part for text in part.findobj(Text)]


def _lay_out(figure: Figure, space: tuple[int, int]) -> None:
    for text in figure.findobj(Text):
        text.set_fontsize(max(float(text.get_fontsize()), CHART_FONT))
    if not figure.get_layout_engine():  # A live figure's frame has margins for its old size.
        whole = figure.add_gridspec()[0]
        for ax in figure.axes:
            ax.set_subplotspec(whole)
        figure.set_layout_engine("constrained")
    pixels_per_inch = 72 * CHART_TEXT / CHART_FONT
    figure.set_size_inches(space[0] / pixels_per_inch, space[1] / pixels_per_inch)


def _around_contents(figure: Figure) -> Bbox:
    """In inches. Matplotlib's own tight box leaves a tree's boxes out."""
    figure.draw_without_rendering()
    texts = [text for ax in figure.axes for text in _texts(ax) if not ax.axison and text.get_text()]
    boxes = [text.get_window_extent() for text in texts]
    boxes += filter(None, (ax.get_tightbbox() for ax in figure.axes if ax.axison))
    boxes += [key.get_window_extent() for ax in figure.axes if (key := ax.get_legend())]
    return Bbox.union(boxes).transformed(figure.dpi_scale_trans.inverted()).padded(8 / 72)
