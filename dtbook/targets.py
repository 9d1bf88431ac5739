"""y, checked once and turned into integers that can be summed exactly.

For the search, each row of a node is a short vector of integers, and a child is the sum of its
rows' vectors. For a class the vector is one 1 among zeros, so that sums are counts. For a number
it is the digits of the number in a large base, so that sums are exact and still fit in int64.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from .exact import ratio
from .impurity import impurity_of
from .table import Array, ranks, read_column
from .tallies import Counts, Moments

MAX_CLASSES = 1000


@dataclass(frozen=True, eq=False)
class ClassVectors:
    """A node's rows as vectors over the classes that it holds. A row's tag is its class."""

    tags: Array
    totals: Array

    @property
    def n_tags(self) -> int:
        return len(self.totals)

    @property
    def orderable(self) -> bool:
        return len(self.totals) <= 2

    def group_sums(self, groups: Array, tags: Array, n_groups: int) -> Array:
        """The summed vector of each group of rows, one group per column of the result."""
        slots = tags.astype(np.intp)
        slots *= n_groups
        slots += groups
        return np.bincount(slots, minlength=self.n_tags * n_groups).reshape(self.n_tags, n_groups)

    def running_sums(self, tags: Array, ends: Array, sizes: Array) -> Array:
        """The sum of each line of `tags` from its start up to each of the flat positions `ends`."""
        if self.n_tags == 2:
            sums = np.empty((2, len(ends)), np.int64)
            tags.cumsum(axis=1, dtype=np.int64).take(ends, out=sums[1], mode="clip")
            np.subtract(sizes, sums[1], out=sums[0])
            return sums
        # With more classes it is quicker to count each run of equal values once.
        bounds = np.concatenate(([-1], ends, [tags.size - 1]))
        runs = np.arange(len(ends) + 1).repeat(bounds[1:] - bounds[:-1])
        sums = self.group_sums(runs, tags.ravel(), len(ends) + 1)[:, :-1].cumsum(axis=1)
        return sums - self.totals[:, None] * (ends // tags.shape[1])

    def exact(self, sums: Sequence[int]) -> Sequence[int]:
        return sums

    def rough(self, sums: Array) -> Array:
        return sums


@dataclass(frozen=True, eq=False)
class NumberVectors:
    """A node's targets, less a constant, as digits. A row's tag is its position in the node."""

    tags: Array
    digits: Array  # digits[place, tag]
    bits: int  # The base is 2**bits.
    scale: Array  # Each place's value, in units that put every target between −1 and 1.
    totals: Array
    orderable = True

    @property
    def n_tags(self) -> int:
        return len(self.tags)

    def group_sums(self, groups: Array, tags: Array, n_groups: int) -> Array:
        sums = np.zeros((len(self.digits), n_groups), np.int64)
        for total, place in zip(sums, self.digits, strict=True):
            np.add.at(total, groups, place[tags])
        return sums

    def running_sums(self, tags: Array, ends: Array, sizes: Array) -> Array:
        sums = self.digits.take(tags, axis=1, mode="clip").cumsum(axis=2)
        return sums.reshape(len(sums), -1).take(ends, axis=1, mode="clip")

    def exact(self, sums: Sequence[int]) -> Sequence[int]:
        return [sum(digit << (self.bits * place) for place, digit in enumerate(sums))]

    def rough(self, sums: Array) -> Array:
        return np.einsum("p,pc->c", self.scale, sums)[None]


Vectors = ClassVectors | NumberVectors


@dataclass(frozen=True, eq=False)
class Classes:
    """A target to classify: each row's position in `classes`."""

    codes: Array
    classes: tuple[Any, ...]
    criterion: str

    def tally(self, rows: Array) -> Counts:
        counts = np.bincount(self.codes[rows], minlength=len(self.classes))
        return Counts(tuple(counts.tolist()), self.classes, self.criterion)

    def tallies(self, parts: Sequence[Array], whole: Any) -> tuple[Counts, ...]:
        return tuple(map(self.tally, parts))

    def vectors(self, rows: Array) -> ClassVectors:
        codes = self.codes[rows]
        counts = np.bincount(codes)
        [held] = counts.nonzero()
        if len(held) < len(counts):
            codes = held.searchsorted(codes).astype(np.int32)
        return ClassVectors(codes, counts[held])


@dataclass(frozen=True, eq=False)
class Numbers:
    """A target to regress on: Python integers over one common denominator."""

    numerators: Array
    denominator: int
    criterion = "squared_error"

    def tally(self, rows: Array) -> Moments:
        tops, bottom = self.numerators[rows], self.denominator
        return Moments(len(rows), Fraction(tops.sum(), bottom), Fraction(tops.dot(tops), bottom**2))

    def tallies(self, parts: Sequence[Array], whole: Any) -> tuple[Moments, ...]:
        """Python's integers are slow to sum, so the largest part is found by subtraction."""
        largest = max(range(len(parts)), key=lambda i: len(parts[i]))
        found = [self.tally(part) for i, part in enumerate(parts) if i != largest]
        total = whole.total - sum(part.total for part in found)
        squares = whole.squares - sum(part.squares for part in found)
        found.insert(largest, Moments(len(parts[largest]), total, squares))
        return tuple(found)

    @cached_property
    def _bits(self) -> int:
        """Digits this wide can be summed over all rows without overflow."""
        return 62 - len(self.numerators).bit_length()

    @cached_property
    def _digits(self) -> Array:
        tops = self.numerators - self.numerators.min()
        places = range(0, tops.max().bit_length() + 2, self._bits)  # Room for a sign and a carry.
        return np.array([tops >> place & (1 << self._bits) - 1 for place in places], np.int64)

    def vectors(self, rows: Array) -> NumberVectors:
        # A shift changes no gain. Measuring from the node's first row keeps a large mean from
        # drowning small differences. Digits then run from −base/2 to base/2, so that a small
        # difference has leading zeros whatever its sign.
        digits, bits = self._digits.take(rows, axis=1), self._bits
        digits -= digits[:, :1].copy()
        for lower, higher in pairwise(digits):
            carry = (lower + (1 << bits - 1)) >> bits
            lower -= carry << bits
            higher += carry
        while len(digits) > 1 and not digits[-1].any():
            digits = digits[:-1]
        scale = np.array([math.ldexp(1, -bits * place) for place in range(len(digits))][::-1])
        scale /= np.abs(digits[-1]).max() + 1
        tags = np.arange(len(rows), dtype=np.int32)
        return NumberVectors(tags, digits, bits, scale, digits.sum(axis=1))


Target = Classes | Numbers


def read_classes(y: Any, n_rows: int) -> Classes:
    target = read_target(y, "gini", n_rows)
    assert isinstance(target, Classes)
    return target


def read_target(y: Any, criterion: str, n_rows: int) -> Target:
    """Check y against the criterion and the number of rows in X. Rows are matched by position."""
    impurity_of(criterion)
    if isinstance(y, pd.DataFrame | np.ndarray) and y.ndim != 1:
        raise ValueError(f"y must be a single column of values, but its shape is {y.shape}.")
    column = read_column("y", y)
    if len(column.cells) != n_rows:
        raise ValueError(f"X and y differ in length: {n_rows} rows and {len(column.cells)} values.")
    if column.missing is not None:
        raise ValueError(
            f"The target y is missing in {column.missing.sum()} of {n_rows} rows, first at "
            f"position {column.missing.argmax()}. Leave those rows out."
        )
    values, codes = ranks(column)
    if criterion == "squared_error":
        if column.categories is not None:
            raise ValueError("squared_error needs numbers in y. For classes, use criterion='gini'.")
        plain = values.tolist() if values.dtype == float else values  # Quicker to print.
        tops, bottoms = np.array(list(map(ratio, plain)), dtype=object).T
        bottom = math.lcm(*set(bottoms))
        return Numbers((tops * (bottom // bottoms))[codes], bottom)
    if column.categories is None:
        if (broken := values[values % 1 != 0]).size:
            raise ValueError(
                f"The target y is continuous (it holds {float(broken[0])}), but {criterion} needs "
                "classes. Use criterion='squared_error', or turn y into labels."
            )
        values = [int(value) for value in values]
    if len(values) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(values):,} classes, and the limit is {MAX_CLASSES:,}. "
            "If it is a quantity, use criterion='squared_error'."
        )
    return Classes(codes.astype(np.int32), tuple(values), criterion)
