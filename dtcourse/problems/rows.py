"""Rows that a problem is about, and the questions that can be asked of them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sympy import Expr, Rational

from dtbook.engine.columns import Array, Categorical, Column, ColumnLike, read_column
from dtbook.exact import rational
from dtbook.questions import Split
from dtbook.tallies import Tally
from dtbook.text.translation import in_english

from .sums import Sum, Term, value_of


class Group(NamedTuple):
    """The rows of a node. Those of a quantity also have their targets, and the weights of those."""

    tally: Tally
    targets: Sequence[object] = ()
    weights: Sequence[Expr] = ()


@dataclass(frozen=True)
class Rows:
    X: Mapping[str, ColumnLike]
    y: ColumnLike  # None marks a row that is only to be predicted.
    labels: Sequence[object]  # What the working calls each row.
    weights: Sequence[Any] | None = None
    numbers: Sequence[int] = ()  # Where each stands in the reader's table, from 1.

    @classmethod
    def numbered(cls, X: Mapping[str, ColumnLike], y: ColumnLike) -> "Rows":
        numbers = range(1, len(y) + 1)
        return cls(X, y, numbers, numbers=numbers)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def targets(self) -> list[Hashable]:
        return list(self.y)

    @cached_property
    def exact_weights(self) -> list[Rational]:
        return list(map(rational, self.weights or [1] * len(self)))

    @cached_property
    def columns(self) -> dict[Hashable, Column]:
        return {name: read_column(name, cells) for name, cells in self.X.items()}

    def cells(self, name: str) -> list[object]:
        """A column as it was given, with None for a missing cell."""
        missing = self.columns[name].missing
        return [
            None if missing is not None and missing[i] else cell
            for i, cell in enumerate(self.X[name])
        ]

    def take(self, places: Sequence[int]) -> "Rows":
        X = {name: _take(cells, places) for name, cells in self.X.items()}
        weights = self.weights and _take(self.weights, places)
        return Rows(X, _take(self.y, places), _take(self.labels, places), weights)

    def with_targets(self) -> "Rows":
        return self.take([place for place, truth in enumerate(self.targets) if truth is not None])

    def group(self, tally: Tally, places: Iterable[int]) -> Group:
        if tally.classes:
            return Group(tally)
        rows = [(rational(self.targets[i]), self.exact_weights[i]) for i in places]
        return Group(tally, [y for y, _ in rows], [weight for _, weight in rows])

    def misses(self, said: Mapping[int, object], has_classes: bool) -> Term:
        """The weight of the wrong rows, or the sum of the squared misses. `said` is by place."""
        weights = [self.exact_weights[place] for place in said]
        truths = [self.targets[place] for place in said]
        rows = list(zip(weights, truths, map(value_of, said.values()), strict=True))
        if has_classes:
            return Term(sum((w for w, truth, guess in rows if truth != guess), Rational(0)))
        value = sum((w * (rational(truth) - guess) ** 2 for w, truth, guess in rows), Rational(0))
        how = Sum.of_each("{}·({} − {})²", weights, list(map(rational, truths)), [*said.values()])
        return Term(value, [how])

    def parts(self, split: Split, places: Array) -> list[Array]:
        """The places of the rows that take each branch."""
        return split.route(self.columns[split.feature], places)[:-1]


def _take(column: Any, places: Sequence[int]) -> Any:
    if hasattr(column, "iloc"):
        return column.iloc[list(places)]
    cells = [column[place] for place in places]
    if isinstance(column, Categorical):
        return Categorical(cells, column.categories, column.ordered)
    return cells


def key_of(split: Split) -> str:
    with in_english():
        return str(split)


def by_key(splits: Iterable[Split], features: Iterable[Hashable]) -> dict[str, Split]:
    """Questions by column and threshold, under keys that are the same in every language.

    Their order never depends on their gains, since menus list them in it.
    """
    order = list(features)

    def place(split: Split) -> tuple[object, ...]:
        first = split.groups[0] if split.groups else ()
        last = split.kind == "missing"
        within = split.cut or 0, len(first), list(map(str, first)), split.missing or 0
        return order.index(split.feature), last, *within

    return {key_of(split): split for split in sorted(splits, key=place)}
