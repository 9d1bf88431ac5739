"""The one grower: ask the best question, and do the same for each child (chapter 5)."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

from .questions import Question
from .search import Search
from .table import Array, Table
from .targets import Target, read_target
from .tree import Step, Tree


def grow(
    X: Any,
    y: Any,
    criterion: str = "gini",
    max_depth: int | None = None,
    min_samples_split: int = 2,
    min_samples_leaf: int = 1,
    multiway: bool = False,
) -> Tree:
    """Grow a tree greedily, with every comparison exact (chapter 5).

    X is a DataFrame, an array or a list of rows, of numbers or categories, and may have missing
    values. `criterion` is "gini", "entropy", "gain_ratio" or "squared_error". An impure node is
    split, even at zero gain, unless it lies at `max_depth`, has fewer than `min_samples_split`
    rows, or has no question that leaves `min_samples_leaf` rows in each child. Categories are
    parted into two groups, or with `multiway` get one branch each.

    >>> grow([[0, 0], [0, 1], [1, 0], [1, 1]], ["A", "B", "B", "A"])
    <Tree: gini, depth 2, 4 leaves>
    """
    if max_depth is not None:
        check_whole("max_depth", max_depth, 0)
    check_whole("min_samples_split", min_samples_split, 2)
    check_whole("min_samples_leaf", min_samples_leaf, 1)
    table = Table.of(X)
    target = read_target(y, criterion, len(X))
    search = Search(table, criterion, min_samples_leaf, multiway)
    smallest = max(min_samples_split, 2 * min_samples_leaf)

    def choose(rows: Array, depth: int) -> Question | None:
        if depth == max_depth or len(rows) < smallest:
            return None
        return search.best(rows, target.vectors(rows))

    return build(table, target, choose, multiway)


def build(
    table: Table,
    target: Target,
    choose: Callable[[Array, int], Question | None],
    multiway: bool = False,
) -> Tree:
    """The tree that asks `choose(rows, depth)` of each impure node, unless that is None."""
    steps: list[Step] = []
    stack = [(table.rows, target.tally(table.rows), 0)]
    while stack:
        rows, tally, depth = stack.pop()
        split = None
        if not tally.pure and (question := choose(rows, depth)):
            split, parts = question.ask(table, target, rows, tally, multiway)
            for part, child in zip(parts[::-1], split._children[::-1], strict=True):
                stack.append((part, child, depth + 1))
        steps.append((tally, split))
    return Tree._of(table, steps)


def check_whole(name: str, value: Any, least: int) -> None:
    """Refuse a setting that is not a whole number, or is too small."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}; got {value!r}.")
