"""Each criterion as a score to maximise: roughly for many candidates, and exactly for a few.

Within one node, a score orders questions just as their gains do. It leaves out what they all
share, such as the parent's impurity. For children of sizes n with class counts (or sums) c:

    gini, squared_error    Σ c² / n
    entropy                Σ c·log c − Σ n·log n
    gain_ratio             the ratio itself
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from .impurity import information_gain
from .table import Array

Child = tuple[int, tuple[int, ...]]  # A size, and its counts or its sum.


def rough_scores(criterion: str, sizes: Sequence[Array], sums: Sequence[Array]) -> Any:
    """Float scores, from sizes[child][candidate] and sums[child][class, candidate]."""
    if criterion in ("gini", "squared_error"):
        return sum((c * c).sum(axis=0) / size for size, c in zip(sizes, sums, strict=True))
    n = int(sum(size[0] for size in sizes))
    xlogx = _xlogx(n.bit_length())
    spread = sum(xlogx.take(size) for size in sizes)
    scores = sum(xlogx.take(counts).sum(axis=0) for counts in sums) - spread
    if criterion == "entropy":
        return scores / np.log(n)
    parent = xlogx.take(sum(counts[:, 0] for counts in sums)).sum() - xlogx[n]
    return (scores - parent) / (xlogx[n] - spread)


def error_bound(n_rows: int, n_children: int, width: int) -> float:
    """A bound on the rounding error of a rough score, from vectors of `width` integers.

    A score adds up at most (n_children + 1)·(width + 1) terms. Scaled as above, their sizes total
    a small multiple of n_rows at most, and each operation errs by 2⁻⁵³ of that. (A gain ratio's
    denominator is at least log n_rows, which is the same scaling.) 2⁻⁴⁸ allows a multiple of 32.
    """
    return n_rows * (n_children + 1) * (width + 1) * 2.0**-48


@lru_cache(maxsize=32)
def _xlogx(bits: int) -> Array:
    x = np.arange(1 << bits)
    return x * np.log(np.maximum(x, 1))


@lru_cache(maxsize=4096)
def exact_score(criterion: str, children: tuple[Child, ...]) -> Any:
    """A score that compares exactly with the others of the same node."""
    if criterion in ("gini", "squared_error"):
        return sum(Fraction(sum(c * c for c in counts), size) for size, counts in children)
    parts = [counts for _, counts in children]
    return information_gain([sum(column) for column in zip(*parts, strict=True)], parts, criterion)
