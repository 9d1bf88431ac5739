"""How mixed a node is, and how much a question helps (chapters 2, 3, 7 and 9)."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sympy import Expr, Rational

from .exact import fraction, log2, rational


def whole_counts(counts: Iterable[Any]) -> list[int]:
    """The counts as plain integers, or an error that names the one at fault."""
    if isinstance(counts, str | Mapping | set) or not isinstance(counts, Iterable):
        raise TypeError(f"Give the counts as a list, one per class, like [5, 2]; got {counts!r}.")
    whole = []
    for count in counts:
        value = fraction(count)
        if value < 0:
            raise ValueError(f"A count can't be negative, but one is {count}.")
        if value.denominator != 1:
            raise ValueError(f"Counts are whole numbers of rows, not shares, but one is {count}.")
        whole.append(int(value))
    return whole


def shares(counts: Iterable[int]) -> list[Rational]:
    """Each class's share of a node.

    >>> shares([5, 2])
    [5/7, 2/7]
    """
    counts = whole_counts(counts)
    if not any(counts):
        raise ValueError(f"The counts {counts} are empty: a node needs at least one row.")
    return [Rational(count, sum(counts)) for count in counts]


def gini(counts: Iterable[int]) -> Rational:
    """The chance that two draws from a node, with replacement, differ in class (chapter 2).

    >>> gini([5, 2])
    20/49
    """
    return 1 - sum(share**2 for share in shares(counts))


def entropy(counts: Iterable[int]) -> Expr:
    """The mean surprise of one draw from a node, in bits (chapter 3).

    >>> entropy([5, 2])
    log₂7 − (5/7)log₂5 − 2/7
    """
    return -sum(share * log2(share) for share in shares(counts) if share)


def variance(values: Iterable[Any]) -> Rational:
    """The mean squared distance of a node's values from their mean (chapter 9).

    >>> variance([1, 2, 6])
    14/3
    """
    exact = [rational(value) for value in values]
    if not exact:
        raise ValueError("The list of values is empty: a node needs at least one row.")
    mean = sum(exact) / len(exact)
    return sum((value - mean) ** 2 for value in exact) / len(exact)


class Measure(NamedTuple):
    """An impurity, with its name, its label in a picture's box, and its symbol in a formula."""

    function: Callable[[Any], Expr]
    name: str
    label: str
    symbol: str


MEASURES = {
    "gini": Measure(gini, "Gini impurity", "gini", "G"),
    "entropy": Measure(entropy, "entropy", "entropy", "H"),
    "gain_ratio": Measure(entropy, "entropy", "entropy", "H"),
    "squared_error": Measure(variance, "variance", "variance", "V"),
}


def impurity_of(criterion: str) -> Callable[[Any], Expr]:
    """The impurity that a criterion measures."""
    if criterion not in MEASURES:
        raise ValueError(f"Unknown criterion {criterion!r}. Choose from {', '.join(MEASURES)}.")
    return MEASURES[criterion].function


def weighted_mean(impurities: Sequence[Expr], sizes: Sequence[int]) -> Expr:
    """The children's impurity, each weighted by its share of the rows."""
    return sum(share * value for share, value in zip(shares(sizes), impurities, strict=True))


def information_gain(
    parent: Iterable[Any], children: Iterable[Iterable[Any]], criterion: str = "gini"
) -> Expr:
    """The parent's impurity minus the weighted mean of its children's (chapter 2).

    Nodes are lists of class counts, or of target values under "squared_error".
    Under "gain_ratio", the entropy gain is divided by the entropy of the children's sizes.

    >>> information_gain([5, 2], [[3, 0], [2, 2]])
    6/49
    """
    impurity = impurity_of(criterion)
    rows, filled, sizes = family(parent, children, criterion)
    gain = impurity(rows) - weighted_mean([impurity(child) for child in filled], sizes)
    return gain / entropy(sizes) if criterion == "gain_ratio" and gain else gain


def family(
    parent: Iterable[Any], children: Iterable[Iterable[Any]], criterion: str
) -> tuple[list[Any], list[list[Any]], list[int]]:
    """Check that children add up to their parent. Return it, those with rows, and their sizes."""
    if criterion == "squared_error":
        values, *groups = ([rational(value) for value in node] for node in (parent, *children))
        if Counter(values) != Counter(value for group in groups for value in group):
            raise ValueError("The children's values don't add up to the parent's list of values.")
        groups = [group for group in groups if group]
        return values, groups, [len(group) for group in groups]
    counts, *parts = (whole_counts(node) for node in (parent, *children))
    for part in parts:
        if len(part) != len(counts):
            raise ValueError(
                f"The child {part} and the parent {counts} differ in length. "
                "Give each node one count per class, zeros included."
            )
    totals = [sum(part[i] for part in parts) for i in range(len(counts))]
    if totals != counts:
        raise ValueError(f"The children add up to {totals}, but the parent is {counts}.")
    parts = [part for part in parts if any(part)]
    return counts, parts, [sum(part) for part in parts]
