"""Figures that move. Each is a few controls over one of the book's plotting functions."""

import html
import io
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import ipywidgets as ui
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .exact import rational
from .growing import build, grow
from .impurity import entropy, gini, information_gain
from .notation import equals, in_full, plural
from .plots.charts import plot_lines
from .plots.data import plot_points, plot_regions
from .plots.impurity import plot_impurity
from .plots.trees import plot_tree
from .pruning import pruning_path
from .questions import Question, thresholds
from .search import Search
from .sentences import explain
from .table import Array, Table
from .targets import read_classes
from .tree import Tree

__all__ = ["builder", "counts", "pruning", "threshold", "walk"]

View = tuple[str, Sequence[bytes]]  # Lines of text, and pictures.
_WIDE = {"style": {"description_width": "initial"}, "layout": {"width": "32em", "max_width": "95%"}}


class Explorer(ui.VBox):
    """Controls, above the text and pictures that `view` makes of their values."""

    def __init__(
        self, view: Callable[..., View], controls: Sequence[Any], buttons: Sequence[Any] = ()
    ) -> None:
        self.view, self.controls = view, controls
        self.caption = ui.HTML()
        self.pictures = ui.HBox(layout={"flex_flow": "row wrap", "align_items": "flex-start"})
        super().__init__([*controls, ui.HBox(list(buttons)), self.caption, self.pictures])
        for control in controls:
            control.observe(self.redraw, "value")
        self.redraw()

    def redraw(self, change: Any = None) -> None:
        text, pictures = self.view(*(control.value for control in self.controls))
        style = "line-height: 1.4; white-space: pre-wrap"
        self.caption.value = f'<pre style="{style}">{html.escape(text)}</pre>'
        if not self.pictures.children:
            self.pictures.children = [ui.Image(layout={"max_width": "100%"}) for _ in pictures]
        for image, png in zip(self.pictures.children, pictures, strict=True):
            image.value = png

    def __repr__(self) -> str:
        return "[A figure that moves: run this cell in JupyterLab to use it.]"


def _png(draw: Callable[[Axes], Any], size: tuple[float, float] | None = None) -> bytes:
    """Draw without pyplot, which would show the figure again. A tree sets its own size."""
    figure = Figure(figsize=size or (1, 1), dpi=90)
    FigureCanvasAgg(figure)
    # Fixed margins, because a layout engine would draw everything twice.
    draw(figure.add_axes((0.17, 0.15, 0.58, 0.77) if size else (0, 0, 1, 1)))
    figure.canvas.print_png(buffer := io.BytesIO(), pil_kwargs={"compress_level": 1})  # type: ignore[attr-defined]
    return buffer.getvalue()


def _slider(
    name: object, values: Sequence[Any], start: int, label: Callable[[Any], str] = str
) -> Any:
    options = [(label(value), value) for value in values]
    return ui.SelectionSlider(
        options=options, index=start, description=str(name), continuous_update=False, **_WIDE
    )


def counts(first: int = 5, second: int = 2, names: tuple[str, str] = ("pass", "fail")) -> Explorer:
    """Two class counts, and both impurities as exact values and as points on their curves."""

    def view(*node: int) -> View:
        marked = node if any(node) else None
        picture = _png(lambda ax: plot_impurity(marked, ax, first_class=names[0]), (7, 3.6))
        if not marked:
            return "A node needs at least one row.", [picture]
        return f"G {equals(gini(node))}\nH {equals(entropy(node))}", [picture]

    scale = range(max(20, first, second) + 1)
    return Explorer(view, [_slider(names[0], scale, first), _slider(names[1], scale, second)])


def threshold(X: pd.DataFrame, y: Any, feature: Any) -> Explorer:
    """A threshold on one of two numeric columns: its line, both children and the exact gain."""
    target, cuts = read_classes(y, len(y)), thresholds(X[feature])
    values = np.array([rational(value) for value in X[feature]])

    def view(cut: Any) -> View:
        goes_left = (values <= cut).astype(bool)
        yes, no = (list(target.tally(rows).counts) for rows in (goes_left, ~goes_left))
        text = (
            f"{feature} ≤ {in_full(cut)}?\n"
            f"yes: {yes}, G {equals(gini(yes))}\n"
            f"no:  {no}, G {equals(gini(no))}\n"
            f"gain {equals(information_gain(np.add(yes, no), [yes, no]))}"
        )
        return text, [_png(lambda ax: plot_points(X, y, ax, cuts={feature: cut}), (7, 3.6))]

    return Explorer(view, [_slider("threshold", cuts, len(cuts) // 2, in_full)])


def walk(tree: Tree, X: pd.DataFrame) -> Explorer:
    """A slider for each numeric column that the tree asks about, and that row's walk."""
    asked = {node.split.feature for node, _ in tree.root.walk() if node.split}
    scales = {f: sorted(X[f].dropna().unique()) for f in tree.features if f in asked}

    def view(*values: Any) -> View:
        row = dict.fromkeys(tree.features) | dict(zip(scales, values, strict=True))
        return explain(tree, row), [_png(lambda ax: plot_tree(tree, ax, row=row, footnote=False))]

    return Explorer(view, [_slider(f, scale, len(scale) // 2) for f, scale in scales.items()])


def builder(X: pd.DataFrame, y: Any, max_depth: int = 3) -> Explorer:
    """Choose each question yourself, and compare your score with the greedy tree's."""
    table, target = Table.of(X), read_classes(y, len(y))
    search, greedy = Search(table, "gini", exhaustive=True), grow(X, y, max_depth=max_depth)
    chosen: dict[bytes, Question] = {}  # By the node's rows, in the order asked.
    leaf, question = (ui.Dropdown(description=name, **_WIDE) for name in ("leaf", "question"))
    ask, undo = ui.Button(description="Ask it"), ui.Button(description="Undo")

    def my_tree() -> tuple[Tree, list[Array]]:
        """The tree so far, and the rows of the leaves that may still be split."""
        open_leaves = []

        def choose(rows: Array, depth: int) -> Question | None:
            if rows.tobytes() not in chosen and depth < max_depth:
                open_leaves.append(rows)
            return chosen.get(rows.tobytes())

        return build(table, target, choose), open_leaves

    def offer_questions(change: Any = None) -> None:
        rows = np.frombuffer(leaf.value or b"", table.rows.dtype)
        batches = search.batches(rows, target.vectors(rows)) if len(rows) else ()
        found = [batch.question(i) for batch in batches for i in range(len(batch.sizes[0]))]
        found.sort(key=Question.order)
        parent = target.tally(rows)
        splits = (q.ask(table, target, rows, parent, False)[0] for q in found)
        _offer(question, [f"{split}?" for split in splits], found)
        ask.disabled = not found

    def score(tree: Tree) -> str:
        return f"{tree.n_right(X, y)} of {len(y)} right, with {_leaves(tree)}"

    def view() -> View:
        tree, open_leaves = my_tree()
        labels = [str(list(target.tally(rows).counts)) for rows in open_leaves]
        _offer(leaf, labels, [rows.tobytes() for rows in open_leaves])
        offer_questions()
        undo.disabled = not chosen
        text = f"Your tree: {score(tree)}\nThe greedy tree of depth {max_depth}: {score(greedy)}"
        return text, [_png(lambda ax: plot_tree(tree, ax, footnote=False))]

    def press(button: Any) -> None:
        if button is ask:
            chosen[leaf.value] = question.value
        else:
            chosen.popitem()
        explorer.redraw()

    explorer = Explorer(view, [], [ask, undo])
    explorer.children = (leaf, question, *explorer.children)
    leaf.observe(offer_questions, "value")
    ask.on_click(press)
    undo.on_click(press)
    return explorer


def _leaves(tree: Tree) -> str:
    return plural(tree.n_leaves, "leaf", "leaves")


def _offer(menu: Any, labels: list[str], values: list[Any]) -> None:
    menu.options = list(zip(labels, values, strict=True))
    menu.index = 0 if values else None


def pruning(X: pd.DataFrame, y: Any, X_held: pd.DataFrame, y_held: Any) -> Explorer:
    """Depth and alpha, for two numeric columns: the tree, its regions and both error curves."""
    full = grow(X, y)
    # Just above each alpha of the full path, as short decimals.
    above = {f"{float(alpha) * 1.06:.2g}" for alpha, _ in pruning_path(full)}
    alphas = sorted(rational(float(alpha)) for alpha in above)
    depths = range(full.depth + 1)
    paths = [pruning_path(grow(X, y, max_depth=depth)) for depth in depths]

    @cache
    def pruned(depth: int, alpha: Any) -> tuple[Tree, int, int]:
        tree = [tree for start, tree in paths[depth] if start <= alpha][-1]
        return tree, len(y) - tree.n_right(X, y), len(y_held) - tree.n_right(X_held, y_held)

    def view(depth: int, alpha: Any) -> View:
        tree, wrong, held_wrong = pruned(depth, alpha)
        curves = {
            "training": [pruned(d, alpha)[1] / len(y) for d in depths],
            "validation": [pruned(d, alpha)[2] / len(y_held) for d in depths],
        }
        text = (
            f"{_leaves(tree)}. Wrong on {wrong} of {len(y)} training rows "
            f"and {held_wrong} of {len(y_held)} validation rows."
        )
        errors = partial(plot_lines, depths, curves, "max_depth", "error rate", mark=depth)
        halves = [_png(draw, (4.4, 3.2)) for draw in (partial(plot_regions, tree, X, y), errors)]
        return text, [*halves, _png(partial(plot_tree, tree, max_depth=3, footnote=False))]

    sliders = [_slider("max_depth", depths, full.depth), _slider("alpha", alphas, 0, in_full)]
    return Explorer(view, sliders)
