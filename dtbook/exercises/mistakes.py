"""Keys for the usual calculations, each with the values that the usual mistakes would give."""

from collections.abc import Callable, Sequence
from typing import Any

import sympy
from sympy import Expr, Rational

from ..impurity import impurity_of, information_gain, shares, weighted_mean
from .marking import Value

Impurity = Callable[[Any], Expr]

UNWEIGHTED = "The children are not weighted. Multiply each one's impurity by its share of the rows."
SQUARE = "A square is missing. Every share in the formula is squared."
NATURAL_LOG = "That comes from natural logarithms. Entropy in bits uses logarithms to base 2."
COMMON_LOG = "That comes from logarithms to base 10, a calculator's log key. Use base 2."
ROUNDED_EARLY = "That comes from rounding too early. Keep exact values until the last step."
NOT_SUBTRACTED = (
    "That is the children's weighted impurity. The gain is how far below the parent's it lies."
)
ALIKE = "That is the chance that two draws are alike. Gini impurity is the chance that they differ."
SIGN = "The sign is wrong. Logarithms of shares are negative, so the formula starts with a minus."
SAMPLE = (
    "That divides by one less than the number of rows. A node's variance divides by all of them."
)


def _slips(criterion: str) -> dict[str, list[Impurity]]:
    """Wrong ways to work out an impurity."""
    right = impurity_of(criterion)
    if criterion == "gini":

        def unsquared(i: int) -> Impurity:
            return lambda counts: right(counts) + shares(counts)[i] ** 2 - shares(counts)[i]

        return {SQUARE: [unsquared(0), unsquared(-1), lambda counts: 1 - sum(shares(counts))]}
    if criterion == "squared_error":
        return {
            SAMPLE: [lambda values: right(values) * Rational(len(values), max(len(values) - 1, 1))]
        }
    return {
        NATURAL_LOG: [lambda counts: right(counts) * sympy.log(2)],
        COMMON_LOG: [lambda counts: right(counts) * sympy.log(2, 10)],
        SIGN: [lambda counts: -right(counts)],
    }


def _round(value: Expr, places: int) -> Rational:
    return Rational(sympy.floor(sympy.N(value, 30) * 10**places + Rational(1, 2)), 10**places)


def impurity_key(node: Sequence[Any], criterion: str = "gini") -> Value:
    value = impurity_of(criterion)(node)
    mistakes = {why: [slip(node) for slip in slips] for why, slips in _slips(criterion).items()}
    if criterion == "gini":
        mistakes[ALIKE] = [1 - value]
        mistakes[ROUNDED_EARLY] = [1 - sum(_round(p, n) ** 2 for p in shares(node)) for n in (2, 3)]
    return Value(value, mistakes)


def gain_key(
    parent: Sequence[Any], children: Sequence[Sequence[Any]], criterion: str = "gini"
) -> Value:
    right = impurity_of(criterion)
    sizes = [len(child) if criterion == "squared_error" else sum(child) for child in children]
    values = [right(child) for child in children]

    def gain(impurity: Impurity) -> Expr:
        return impurity(parent) - weighted_mean([impurity(child) for child in children], sizes)

    def rounding(places: int) -> Impurity:
        return lambda node: _round(right(node), places)

    mistakes = {
        UNWEIGHTED: [right(parent) - sum(values), right(parent) - sum(values) / len(values)],
        NOT_SUBTRACTED: [weighted_mean(values, sizes)],
        ROUNDED_EARLY: [gain(rounding(2)), gain(rounding(3))],
        **{why: [gain(slip) for slip in slips] for why, slips in _slips(criterion).items()},
    }
    return Value(information_gain(parent, children, criterion), mistakes)
