"""What a node remembers of its rows: class counts, or the sums behind a mean and a variance."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from sympy import Expr, Rational

from .exact import rational
from .impurity import impurity_of


@dataclass(frozen=True)
class Counts:
    """The rows of a classification node."""

    counts: tuple[int, ...]
    classes: tuple[Any, ...]
    criterion: str

    @property
    def size(self) -> int:
        return sum(self.counts)

    @property
    def pure(self) -> bool:
        return max(self.counts) == self.size

    @cached_property
    def impurity(self) -> Expr:
        return impurity_of(self.criterion)(self.counts)

    @property
    def prediction(self) -> Any:
        return self.classes[self.counts.index(max(self.counts))]

    @property
    def errors(self) -> int:
        return self.size - max(self.counts)


@dataclass(frozen=True)
class Moments:
    """The rows of a regression node: how many, their sum, and the sum of their squares."""

    size: int
    total: Fraction
    squares: Fraction

    counts = classes = ()
    criterion = "squared_error"

    @property
    def pure(self) -> bool:
        return self.errors == 0

    @cached_property
    def impurity(self) -> Rational:
        return rational(self.errors / self.size)

    @property
    def prediction(self) -> Rational:
        return rational(self.total / self.size)

    @property
    def errors(self) -> Fraction:
        """The sum of squared errors about the mean."""
        return self.squares - self.total**2 / self.size


Tally = Counts | Moments
