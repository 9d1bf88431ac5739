"""Chapter 10's votes, beside other books' homework and beside scikit-learn."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from pages import page
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor, RandomForestClassifier
from sympy import Rational

import dtbook as dt


def test_li_hangs_adaboost():
    """Example 8.1 of Statistical Learning Methods (2012)."""
    on, X, y = page("10b"), [[x] for x in range(10)], list("+++---+++-")
    rounds = on.adaboost(X, y, 3)
    assert [float(stump.root.split.threshold) for stump, _, _ in rounds] == [2.5, 8.5, 5.5]
    assert [str(error) for _, error, _ in rounds] == ["3/10", "3/14", "2/11"]
    assert list(on.weighted_vote(rounds, X)["vote"]) == y


def test_the_ten_shares_of_james_and_others():
    shares = [0.1, 0.15, 0.2, 0.2, 0.55, 0.6, 0.6, 0.65, 0.7, 0.75]
    assert page("10a").hard_and_soft(shares) == (Rational(6, 10), Rational(9, 20))


def test_scikit_learns_forest_takes_the_soft_vote():
    dice = np.random.RandomState(0)
    X, y, new = dice.rand(40, 2), dice.randint(2, size=40), dice.rand(40, 2)
    forest = RandomForestClassifier(9, max_depth=2, random_state=0).fit(X, y)
    shares = np.array([tree.predict_proba(new)[:, 1] for tree in forest])
    hard, soft = np.array([page("10a").hard_and_soft(row) for row in shares.T], float).T
    assert list(soft > 0.5) == list(forest.predict(new))
    assert list(hard > 0.5) != list(forest.predict(new))


def test_the_forest_beats_bagging_on_the_digits_in_every_division():
    errors = page("10a").misread
    assert (errors.loc["forest: 8 features"] < errors.loc["bagging: all 64"]).all()


@pytest.mark.parametrize("seed", range(10))
def test_with_gini_stumps_it_is_scikit_learns_adaboost(seed):
    on, dice = page("10b"), np.random.RandomState(seed)
    X, new, weights = dice.rand(40, 3), dice.rand(50, 3), dice.randint(1, 99, size=40)
    y = np.where(X.sum(axis=1) + dice.rand(40) > 2, "yes", "no")
    model = AdaBoostClassifier(n_estimators=5, random_state=0).fit(X, y, weights)
    rounds = on.adaboost(X, y, 5, weights, criterion="gini")
    errors = np.array([error for _, error, _ in rounds], float)
    assert errors == pytest.approx(model.estimator_errors_)
    votes = on.weighted_vote(rounds, new)
    assert list(votes["vote"]) == list(model.predict(new))
    says = [np.where(stump.predict(new) == "yes", 1, -1) for stump in model]
    assert list(votes["F"]) == pytest.approx(model.estimator_weights_ / 2 @ says, abs=6e-4)


def least_error(X, y, weights):
    """The least weighted error of any stump, by trying each."""
    missing = X["size"].isna()
    sides = [(X["size"] <= t) | (missing & left) for t in range(5) for left in (False, True)]
    sides += [missing]
    colours = X["colour"].fillna("none")
    sides += [colours.isin(group.split()) for group in ("r", "g", "none")]
    return min(
        sum(min(sum(weights[side & (y == name)]) for name in "AB") for side in (yes, ~yes))
        for yes in map(np.array, sides)
    )


@pytest.mark.parametrize("seed", range(10))
def test_categories_missing_values_and_weights(seed):
    on, dice = page("10b"), np.random.RandomState(seed)
    X = pd.DataFrame(
        {"size": dice.choice([0, 1, 2, 3, np.nan], 16), "colour": dice.choice(["r", "g", None], 16)}
    )
    y, counts = dice.choice(list("AB"), 16), dice.randint(4, size=16)
    rounds = on.adaboost(X, y, 4, counts)
    for _, error, weights in rounds:
        assert (sum(weights), error) == (1, least_error(X, y, weights))
    for (stump, _, _), (_, _, weights) in pairwise(rounds):
        assert sum(weights[stump.predict(X) != y]) == Rational(1, 2)
    copies = X.index.repeat(counts)
    repeated = on.adaboost(X.loc[copies], y[copies], 4)
    assert on.weighted_vote(repeated, X).equals(on.weighted_vote(rounds, X))
    assert on.show_rounds(rounds, X.index).shape == (16, len(rounds))


def test_it_stops_when_no_stump_beats_a_coin():
    rounds = page("10b").adaboost([[0, 0], [0, 1], [1, 0], [1, 1]], list("ABBA"), 3)
    assert [error for _, error, _ in rounds] == [Rational(1, 2)]


@pytest.mark.parametrize(
    ("y", "n_rounds", "message"),
    [("ABC", 3, "two classes"), ("AAB", 3, "One stump"), ("ABA", 11, "1 to 10 rounds")],
)
def test_what_it_does_not_take_gets_a_message(y, n_rounds, message):
    with pytest.raises(ValueError, match=message):
        page("10b").adaboost([[1], [2], [3]], list(y), n_rounds)


def test_ten_rounds_on_the_penguins_can_be_printed():
    on, X = page("10b"), dt.datasets.penguins()[0]
    rounds = on.adaboost(X[::4].drop(columns="sex"), X["sex"][::4] == "male", 10)
    assert "weights in round 10" in on.show_rounds(rounds, X.index[::4]).to_string()


@pytest.mark.parametrize("seed", range(5))
def test_gradient_boosting_is_scikit_learns_on_new_rows(seed):
    on, dice = page("10b"), np.random.RandomState(seed)
    X, new, y = dice.rand(30, 3), dice.rand(50, 3), dice.rand(30).round(2)
    weights = dice.randint(1, 9, size=30)
    theirs = GradientBoostingRegressor(n_estimators=5, learning_rate=0.3, max_depth=1)
    ours = on.boosted(on.gradient_boost(X, y, 5, 0.3, weights), new)
    assert ours.astype(float) == pytest.approx(theirs.fit(X, y, weights).predict(new))


def test_half_a_step_lowers_the_flats_loss_less_by_a_stump_than_by_free_dials():
    """By hand: half of 25 + 16 + 9 + 4 + 9 + 49, then of 9 + 4 + 1 + 0 + 1 + 25, and 56/4."""
    on = page("10b")
    start, half = (on.draw_descent(dt.canvas(), steps, 0.5) for steps in (0, 1))
    assert start == "The loss is 56.00 with stumps, and 56.00 with free dials."
    assert half == "The loss is 20.00 with stumps, and 14.00 with free dials."


def test_a_row_that_every_sample_drew_is_no_out_of_bag_mistake():
    """Each tree is right on the one row that it left out, and row 0 is in both samples."""
    X, y = pd.DataFrame({"x": [1, 2, 8, 9]}), pd.Series([*"aabb"])
    samples = [[0, 0, 2, 3], [0, 1, 2, 2]]
    trees = [dt.grow(X.iloc[rows], y.iloc[rows]) for rows in samples]
    assert page("10a").out_of_bag_error(trees, samples, X, y) == 0
