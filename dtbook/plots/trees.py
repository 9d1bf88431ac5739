"""Pictures of trees."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from matplotlib.axes import Axes
from sympy import Expr, Rational

from ..engine.columns import Array, ColumnLike
from ..engine.table import TableLike, count_rows
from ..errors import check_whole
from ..tallies import weighted
from ..text.escaping import width
from ..text.notation import approximately, equals, listed, weight
from ..text.sentences import answers, commas, edges, follow, n_rows, short_question
from ..text.translation import tr, translated, trn
from ..tree import Node, Tree, as_tree
from . import inputs
from .boxes import BLANK, COLUMNS, Box, Inset, draw_boxes
from .insets import disc, in_its_leaf, on_its_column, shares_bar, tick
from .style import GREY, colour, tint

READABLE_ENDS, READABLE_DEPTH = 12, 7
MAX_BOXES = 400
MAX_CLASSES = 10  # With more, a box gives only its majority's count.
QUANTITY = "#2A8C82"  # No class has this colour.


def plot_tree(
    tree: Tree,
    ax: Axes | None = None,
    *,
    max_depth: int | None = None,
    row: object = None,
    footnote: bool = True,
    X: "TableLike | None" = None,
    y: "ColumnLike | None" = None,
    brief: bool = False,
) -> Axes:
    """Draw a tree, each box coloured by its majority class, with the walk of `row` marked.

    A bar shows a question's class shares, and an edge is as wide as the rows that take it. A leaf
    has a disc, whose area is its rows. In a regression tree, a darker box has a greater mean. Given
    rows `X` and `y`, each question shows those that reach it, along its column, with the cut.
    A regression leaf then shows its rows too, in place of the disc, and gives their range.

    Below `max_depth`, boxes say how many leaves they hide. By default that is as deep as stays
    readable: up to 12 branches wide and 7 deep. The figure grows if the tree needs the room.
    The footnote names the classes, and says where missing and unseen values go.

    `brief` is for a slide: a box has only its question or prediction, and its counts.
    """
    tree = as_tree(tree)
    depth = _depth_to_draw(tree, max_depth)
    path = []
    if row is not None:
        path = [tree.root]
        for _, child, _ in follow(tree, row)[0]:
            path.append(path[-1].children[child])

    means = [] if tree.classes else [float(leaf.prediction) for leaf in tree.leaves]
    heaviest = max(leaf.weight for leaf in tree.leaves)
    if (X is None) != (y is None):
        raise ValueError("To draw the rows, give both X and y.")
    if brief and X is not None:
        raise ValueError("A brief box has no room for rows. Leave out brief, or X and y.")
    data = None if X is None or y is None else _Rows(tree, X, y)
    # Classes with these names would look like the answers on the edges.
    clash = any(str(label).casefold() in ("yes", "no") for label in tree.classes)

    def box(node: Node, edge: str, level: int, rows: Array | None) -> Box:
        marked = any(node is step for step in path)
        drawn = Box(_lines(tree, node, clash, brief), _fill(node, means), edge, marked=marked)
        drawn.flow = [] if brief else _flow(node, tree.root.weight)
        if node.split and level == depth:
            hidden = sum(not below.children for below, _ in node.walk())
            drawn.lines.append(tr("… {n:,} leaves below", n=hidden))
        elif node.split:
            parts: Sequence[Array | None] = [None] * len(node.children)
            if data and rows is not None:
                column = data.columns[node.split.feature]
                parts = node.split.route(column, rows)[:-1]
                polygons, ends = on_its_column(node.split, column, rows, data.target, data.span)
                drawn.lines[1:1] = [BLANK * 44] * 4
                drawn.insets.append(Inset(1, 3, polygons, ends))
                drawn.fill = "white"
            labels = edges(node.split) if clash else answers(node.split)
            branches = zip(node.children, map(_shorten, labels), parts, strict=True)
            drawn.children = [box(child, words, level + 1, part) for child, words, part in branches]
        if brief:
            return drawn
        if not node.split:
            _show_leaf(drawn, node, float(node.weight / heaviest), data, rows)
        elif node.counts and not drawn.insets:
            drawn.insets.append(Inset(len(drawn.lines), 1, shares_bar(node.counts)))
            drawn.lines.append(BLANK)
        return drawn

    root = box(tree.root, "", 0, np.arange(len(data.target)) if data else None)
    key = tree.classes if data and len(tree.classes) <= MAX_CLASSES else ()
    notes = [_footnote(tree)] if footnote else []
    if data and not data.are_its_own:
        notes.append(
            tr("The rows that are drawn are not the training rows, which the counts are of.")
        )
    return draw_boxes(root, ax, "\n".join(notes), key=key)


class _Rows:
    """Rows to draw in a tree's boxes. `target` holds numbers, or else positions of classes."""

    def __init__(self, tree: Tree, X: TableLike, y: ColumnLike) -> None:
        self.columns, self.span = tree.columns(X), None
        ends, which = tree.reach(X)
        sizes_agree = [end.size for end in ends] == np.bincount(which, minlength=len(ends)).tolist()
        self.are_its_own = sizes_agree and len(which) == tree.root.size
        if tree.classes:
            self.target = inputs.classes_of(y, count_rows(X), tree.classes).codes
        else:
            self.target = inputs.numbers("y", y)
            inputs.same_length("X", count_rows(X), "y", len(self.target))
            inputs.none_missing("y", np.isnan(self.target))
            self.span = self.target.min(), self.target.max()


def _show_leaf(box: Box, leaf: Node, size: float, data: _Rows | None, rows: Array | None) -> None:
    """`size` is the leaf's weight, as a share of the heaviest leaf's."""
    if data and data.span and rows is not None and len(rows):
        values = data.target[rows]
        box.insets.append(Inset(len(box.lines), 3, in_its_leaf(values, data.span, size)))
        low, high = tick(values.min()), tick(values.max())
        box.lines += [BLANK * 36] * 3
        if low != high:
            box.lines.append(tr("from {low} to {high}", low=low, high=high))
    else:
        box.insets.append(Inset(len(box.lines), 2, disc(leaf.counts, size), square=True))
        box.lines += [BLANK] * 2


def _flow(node: Node, total: Rational) -> list[tuple[float, str]]:
    """Each class's share of the whole tree's weight, with its colour."""
    parts = [(count, colour(i)) for i, count in enumerate(node.counts) if count]
    return [(float(n / total), tint(base, 0.6)) for n, base in parts or [(node.weight, GREY)]]


def _depth_to_draw(tree: Tree, max_depth: int | None) -> int:
    nodes = [(depth, not node.children) for node, depth in tree.root.walk()]
    levels = Counter(depth for depth, _ in nodes)

    def ends(cut: int) -> int:  # The boxes with none below them, if the picture stops there.
        return levels[cut] + sum(leaf for depth, leaf in nodes if depth < cut)

    if max_depth is None:
        readable = [cut for cut in range(2, READABLE_DEPTH + 1) if ends(cut) <= READABLE_ENDS]
        return max(readable, default=int(ends(1) < MAX_BOXES))
    check_whole("max_depth", max_depth, 0)
    boxes = sum(count for depth, count in levels.items() if depth <= max_depth)
    if boxes > MAX_BOXES:
        raise ValueError(
            f"Down to depth {max_depth} the tree has {boxes:,} boxes, and a picture holds "
            f"{MAX_BOXES}. Lower max_depth, or read the tree with rules or outline."
        )
    return max_depth


def _stated(name: str, value: Expr) -> str:
    """A fraction with its decimal, where one line holds both; otherwise just the decimal."""
    line = f"{name} {equals(value)}"
    fits = value.is_Rational and width(line) <= COLUMNS
    return line if fits else f"{name} {approximately(value)}"


def _lines(tree: Tree, node: Node, clash: bool, brief: bool) -> list[str]:
    question = [short_question(node.split)] if node.split else []
    rows, label = _rows_and_label(tree, node, clash, brief)
    if brief:
        return [*(question or [label]), rows]
    return [*question, _stated(translated(node.tally.measure.label), node.impurity), rows, label]


def _rows_and_label(tree: Tree, node: Node, clash: bool, brief: bool) -> tuple[str, str]:
    rows = n_rows(node.size)
    if 0 < len(tree.classes) <= MAX_CLASSES:
        bare = isinstance(node.prediction, str) and not clash  # A lone 1 would say nothing.
        label = node.prediction if bare else tr("predict {label}", label=node.prediction)
        return listed(node.counts) if brief else f"{rows}: {listed(node.counts)}", label
    if weighted(node.tally):
        rows = tr("{rows}, weight {weight}", rows=rows, weight=weight(node.weight))
    elif tree.classes:
        most = max(node.counts)
        rows = trn("{most:,} of {n:,} row", "{most:,} of {n:,} rows", node.size, most=most)
    label = str(node.prediction) if tree.classes else _stated(tr("mean"), node.prediction)
    return rows, label


def _fill(node: Node, means: list[float]) -> str:
    """The majority's colour, the stronger the larger its share; or a mean's place among `means`."""
    if not node.counts:
        share = (float(node.prediction) - min(means)) / ((max(means) - min(means)) or 1)
        return tint(QUANTITY, 0.05 + 0.6 * share)
    place = node.tally.classes.index(node.prediction)
    return tint(colour(place), 0.08 + 0.4 * float(node.counts[place] / (node.weight or 1)) ** 2)


def _shorten(answer: str) -> str:
    """A very long list of categories keeps both its ends; `rules` gives all of it."""
    return answer if len(answer) <= 240 else f"{answer[:180]} … {answer[-50:]}"


def _footnote(tree: Tree) -> str:
    nodes = [node for node, _ in tree.root.walk()]
    splits = [node.split for node in nodes if node.split]
    if any(weighted(node.tally) for node in nodes):
        order, branch = tr("Weights are [{classes}]."), tr("the first branch with the most weight")
    else:
        order, branch = tr("Counts are [{classes}]."), tr("the first branch with the most rows")
    notes = []
    if 0 < len(tree.classes) <= MAX_CLASSES:
        notes.append(order.format(classes=commas(tree.classes)))
    if any(split.stops_unseen for split in splits):
        notes.append(tr("A category that is on no branch stops at its question."))
        notes.append(tr("A missing value that is on no branch takes {way}.", way=branch))
    elif any(split.groups for split in splits):
        notes.append(
            tr("A missing value or category that is on no branch takes {way}.", way=branch)
        )
    elif any(split.missing is not None for split in splits):
        notes.append(tr("A missing value that is on no branch takes {way}.", way=branch))
    elif splits:
        notes.append(tr("A missing value takes {way}.", way=branch))
    return "\n".join(notes)


def plot_flowchart(chart: object, classes: Sequence[Hashable], ax: Axes | None = None) -> Axes:
    """Draw a tree made by hand.

    A chart is (question, if yes, if no), or (question, {answer: chart}), or a leaf. A leaf is one
    of `classes`, or (class, a line to go under it).
    """
    labels = inputs.in_a_list(
        "classes", list(classes) if isinstance(classes, str | dict) else classes
    )

    def box(part: object, edge: str) -> Box:
        if isinstance(part, tuple) and len(part) == 3:
            part = part[0], {tr("yes"): part[1], tr("no"): part[2]}
        lines = [part]
        if isinstance(part, tuple) and len(part) == 2:
            if isinstance(part[1], dict):
                children = [box(child, str(answer)) for answer, child in part[1].items()]
                return Box([str(part[0])], "white", edge, children)
            if part not in labels:
                lines = list(part)
        if lines[0] not in labels:
            raise ValueError(f"{part!r} is neither one of {labels} nor (question, if yes, if no).")
        return Box(list(map(str, lines)), tint(colour(labels.index(lines[0])), 0.48), edge)

    return draw_boxes(box(chart, ""), ax, font=15)
