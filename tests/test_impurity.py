import random
from fractions import Fraction

import oracle
import pytest
from sympy import N, Rational

import dtbook as dt


@pytest.mark.parametrize(
    ("counts", "gini", "entropy"),
    [
        ([40, 60], "12/25", "log₂5 − (3/5)log₂3 − 2/5"),
        ([5, 2], "20/49", "log₂7 − (5/7)log₂5 − 2/7"),
        ([3, 0], "0", "0"),
        ([2, 2], "1/2", "1"),
        ([3, 1], "3/8", "2 − (3/4)log₂3"),
        ([2, 1], "4/9", "log₂3 − 2/3"),
        ([1, 1, 1, 0], "2/3", "log₂3"),
    ],
)
def test_the_articles_nodes(counts, gini, entropy):
    assert (str(dt.gini(counts)), str(dt.entropy(counts))) == (gini, entropy)


@pytest.mark.parametrize(
    ("children", "gini", "entropy"),
    [
        ([[3, 0], [2, 2]], "6/49", "log₂7 − (5/7)log₂5 − 6/7"),
        ([[3, 1], [2, 1]], "1/294", "log₂7 − (5/7)log₂5 − 8/7"),
        ([[5, 2], [0, 0]], "0", "0"),
    ],
)
def test_the_articles_gains(children, gini, entropy):
    assert [str(dt.information_gain([5, 2], children, c)) for c in ("gini", "entropy")] == [
        gini,
        entropy,
    ]


@pytest.mark.parametrize("criterion", list(oracle.IMPURITY))
def test_gains_agree_with_the_oracle_and_are_never_negative(criterion):
    rng = random.Random(0)
    for _ in range(60):
        groups = [rng.choices(range(3), k=rng.randint(1, 8)) for _ in range(rng.randint(2, 4))]
        nodes = [[label for group in groups for label in group], *groups]
        if criterion != "squared_error":
            nodes = [[node.count(label) for label in range(3)] for node in nodes]
        gain = dt.information_gain(nodes[0], nodes[1:], criterion)
        assert abs(Fraction(str(N(gain, 50))) - oracle.gain(groups, criterion)) < 1e-39
        assert gain >= 0


def test_variance_of_equal_floats_is_zero():
    assert dt.variance([1000.1] * 3) == 0
    assert dt.variance([1e-9, 3e-9]) == Rational(1, 10**18)


@pytest.mark.parametrize("function", [dt.gini, dt.entropy, dt.derive_gini, dt.derive_entropy])
@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ([], "empty"),
        ([0, 0], "empty"),
        ([3, -1], "negative"),
        ([0.5, 0.5], "whole"),
        (5, "list"),
        (["a"], "'a'"),
    ],
)
def test_bad_counts(function, counts, message):
    with pytest.raises((ValueError, TypeError), match=message):
        function(counts)


@pytest.mark.parametrize("function", [dt.information_gain, dt.derive_gain])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([5, 2], [[3, 0], [2, 1]]), r"add up to \[5, 1\]"),
        (([5, 2], [[3], [2, 2]]), "differ in length"),
        (([5, 2], []), "add up"),
        (([0, 0], [[0, 0]]), "empty"),
        (([5, 2], [[3, 0], [2, 2]], "chi"), "Unknown criterion 'chi'"),
        (([1, 2], [[1], [3]], "squared_error"), "add up"),
    ],
)
def test_bad_families(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
