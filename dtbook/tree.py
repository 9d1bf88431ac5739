"""Nodes and trees. Nothing here recurses, so a tree may be as deep as its table is long."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sympy import Expr, Rational, S

from .impurity import shares
from .notation import plural
from .questions import Split
from .table import Array, Column, Table, columns_of, read_column
from .tallies import Tally
from .targets import read_classes

Step = tuple[Tally, Split | None]


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """Some training rows, and the question asked of them. In a leaf, `split` is None."""

    _tally: Tally
    split: Split | None = None
    children: tuple["Node", ...] = ()

    @property
    def size(self) -> int:
        """The number of training rows."""
        return self._tally.size

    @property
    def counts(self) -> tuple[int, ...]:
        """The rows of each class, in the order of `Tree.classes`. Empty in a regression tree."""
        return self._tally.counts

    @property
    def impurity(self) -> Expr:
        """The exact Gini impurity, entropy or variance."""
        return self._tally.impurity

    @property
    def prediction(self) -> Any:
        """The commonest class (the earliest of equals), or the exact mean."""
        return self._tally.prediction

    def walk(self) -> Iterator[tuple["Node", int]]:
        """This node and all below it, parents first and left to right, each with its depth."""
        stack = [(self, 0)]
        while stack:
            node, depth = stack.pop()
            yield node, depth
            stack.extend((child, depth + 1) for child in reversed(node.children))

    def _steps(self) -> tuple[Step, ...]:
        return tuple((node._tally, node.split) for node, _ in self.walk())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._steps() == other._steps()

    def __hash__(self) -> int:
        return hash((self._tally, self.split))

    def __reduce__(self) -> tuple[Any, ...]:
        return assemble, (self._steps(),)

    def __repr__(self) -> str:
        content = list(self.counts) or plural(self.size, "row")
        return f"<Node {content}: {f'{self.split}?' if self.split else self.prediction}>"


def assemble(steps: Sequence[Step]) -> Node:
    """Build a tree from its nodes' tallies and splits, listed in the order of `Node.walk`."""
    built: list[Node] = []
    for tally, split in reversed(steps):
        children = tuple(built.pop() for _ in split._children) if split else ()
        built.append(Node(tally, split, children))
    return built[0]


@dataclass(frozen=True, repr=False)
class Tree:
    """A decision tree, as `grow` returns it. `features` names the columns that it was grown on."""

    root: Node
    features: tuple[Hashable, ...]
    _named: bool
    _kinds: tuple[str, ...]

    @classmethod
    def _of(cls, table: Table, steps: Sequence[Step]) -> "Tree":
        return cls(assemble(steps), table.features, table.named, tuple(map(_kind, table.values)))

    @property
    def classes(self) -> tuple[Any, ...]:
        """The classes, in declared order or else sorted. Empty for a regression tree."""
        return self.root._tally.classes

    @property
    def criterion(self) -> str:
        """The criterion that the tree was grown with."""
        return self.root._tally.criterion

    @cached_property
    def leaves(self) -> tuple[Node, ...]:
        """The leaves, from left to right."""
        return tuple(node for node, _ in self.root.walk() if not node.children)

    @property
    def n_leaves(self) -> int:
        """The number of leaves."""
        return len(self.leaves)

    @cached_property
    def depth(self) -> int:
        """The greatest number of questions between the root and a leaf."""
        return max(depth for _, depth in self.root.walk())

    @property
    def importances(self) -> dict[Hashable, Expr]:
        """Each feature's exact share of all the impurity that the tree removes (chapter 10)."""
        removed = dict.fromkeys(self.features, S.Zero)
        for node, _ in self.root.walk():
            if node.split:
                removed[node.split.feature] += node.size * node.split.decrease
        total = sum(removed.values()) or 1
        return {feature: amount / total for feature, amount in removed.items()}

    def predict(self, X: Any) -> Array:
        """Each row's class, or exact mean. Columns are matched by name where both have names."""
        leaves, which = self._reach(X)
        labels = pd.Series([*self.classes, *(leaf.prediction for leaf in leaves)]).to_numpy()
        return labels[len(self.classes) :][which]

    def predict_shares(self, X: Any) -> pd.DataFrame:
        """For each row, the exact share of each class in its leaf."""
        self._need_classes("predict_shares")
        leaves, which = self._reach(X)
        table = np.array([shares(leaf.counts) for leaf in leaves], dtype=object)
        table = table.reshape(-1, len(self.classes))[which]
        index = X.index if isinstance(X, pd.DataFrame) else None
        return pd.DataFrame(table, columns=list(self.classes), index=index)

    def n_right(self, X: Any, y: Any) -> int:
        """How many rows the tree classifies correctly."""
        self._need_classes("n_right")
        predicted = self.predict(X)
        target = read_classes(y, len(predicted))
        return int((predicted == np.array(target.classes, dtype=object)[target.codes]).sum())

    def accuracy(self, X: Any, y: Any) -> Rational:
        """The exact share of rows that the tree classifies correctly."""
        return Rational(self.n_right(X, y), len(X))

    def __repr__(self) -> str:
        leaves = plural(self.n_leaves, "leaf", "leaves")
        return f"<Tree: {self.criterion}, depth {self.depth}, {leaves}>"

    def _need_classes(self, name: str) -> None:
        if not self.classes:
            raise ValueError(f"{name} needs classes, and this is a regression tree. Use predict.")

    def _reach(self, X: Any) -> tuple[list[Node], Array]:
        """The leaves that the rows reach, and for each row which of them."""
        columns = self._columns(X)
        leaves: list[Node] = []
        which = np.empty(len(X), np.intp)
        stack = [(self.root, np.arange(len(X)))]
        while stack:
            node, rows = stack.pop()
            if not len(rows):
                continue
            if node.split:
                parts = node.split._route(columns[node.split.feature], rows)
                stack.extend(zip(node.children, parts, strict=True))
            else:
                which[rows] = len(leaves)
                leaves.append(node)
        return leaves, which

    def _columns(self, X: Any) -> dict[Hashable, Column]:
        """The columns of new rows, checked against those that the tree was grown on."""
        raw = columns_of(X)
        if self._named and isinstance(X, pd.DataFrame):
            if absent := [feature for feature in self.features if feature not in raw]:
                raise ValueError(f"X is missing the columns {absent}, which the tree was grown on.")
        elif len(raw) == len(self.features):
            raw = dict(zip(self.features, raw.values(), strict=True))
        else:
            raise ValueError(
                f"X has {plural(len(raw), 'column')}, but the tree was grown on "
                f"{len(self.features)}: {list(self.features)}."
            )
        plain = type(X) is np.ndarray and X.dtype.kind in "iuf" and set(self._kinds) == {"numbers"}
        if plain and np.isfinite(X).all():  # One pass, where column by column would make many.
            return {feature: Column(cells, None) for feature, cells in raw.items()}
        return {
            feature: _read_as(kind, f"Column {feature!r}", raw[feature])
            for feature, kind in zip(self.features, self._kinds, strict=True)
        }


def _kind(values: Any) -> str:
    if not len(values):
        return "nothing"
    if not isinstance(values, tuple):
        return "numbers"
    return "text" if any(isinstance(value, str) for value in values) else "categories"


def _read_as(kind: str, label: str, raw: Any) -> Column:
    if kind == "numbers" and isinstance(getattr(raw, "dtype", None), pd.CategoricalDtype):
        raw = list(raw)
    column = read_column(label, raw, as_categories=kind in ("text", "categories"))
    if column.missing is not None and column.missing.all():
        return Column(np.zeros(len(column.cells), int), column.missing)
    found = _kind(column.cells if column.categories is None else column.categories)
    if found != kind and "nothing" not in (found, kind):
        found = "text" if found == "text" else "other values"
        raise ValueError(f"{label} held {kind} when the tree was grown, but holds {found} here.")
    return column
