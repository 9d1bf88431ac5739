"""The exercises of chapters 7 to 12. `make book` copies each statement into the notebooks."""

from collections import Counter
from typing import Any

import pandas as pd
import sympy
from sympy import Rational

from .. import datasets
from ..exact import rational
from ..growing import grow
from ..impurity import entropy, gini, information_gain, variance
from ..optimum import optimal
from ..pruning import prune, pruning_path
from ..ranking import rank_splits
from ..reading.numbers import readings
from .marking import BestQuestion, Exercise, Function, Value, Word
from .mistakes import gain_key, impurity_key

PLOTS = pd.DataFrame({"water": [1, 2, 4, 6, 10]}), [2, 3, 4, 9, 12]
SHOPS = {"A": [1, 4], "B": [5, 0], "C": [2, 3], "D": [4, 1]}


def _table(groups: dict[str, list[int]]) -> tuple[list[list[str]], list[int]]:
    """Rows with the given class counts in each category."""
    rows = [
        (name, i) for name, counts in groups.items() for i, n in enumerate(counts) for _ in range(n)
    ]
    return [[name] for name, _ in rows], [label for _, label in rows]


def _gain_ratio(parent: list[int], children: list[list[int]]) -> Value:
    gain = information_gain(parent, children, "entropy")
    mistakes = {
        "That is the gain. Divide it by the split information.": [gain],
        "Divide by the entropy of the children's sizes, not by the parent's entropy.": [
            gain / entropy(parent)
        ],
    }
    return Value(information_gain(parent, children, "gain_ratio"), mistakes)


def _break_even(node: list[int], leaves: list[list[int]], n: int) -> Value:
    added = (sum(node) * gini(node) - sum(sum(leaf) * gini(leaf) for leaf in leaves)) / n
    saved = len(leaves) - 1
    mistakes = {
        "Cutting the branch leaves one leaf in its place, so it saves one fewer.": [
            added / len(leaves)
        ],
        "Weight each cost by its share of all the training rows, not of the node's.": [
            added * n / sum(node) / saved
        ],
        "That is the cost that the cut adds. Divide by the leaves that it saves.": [added],
    }
    return Value(added / saved, mistakes)


def _one_standard_error(errors: dict[int, int], n: int) -> Value:
    best = Rational(min(errors.values()), n)
    limit = best + sympy.sqrt(best * (1 - best) / n)
    fewest = "That tree has the fewest errors. Is a smaller one within one standard error of it?"
    smallest = min(leaves for leaves, wrong in errors.items() if Rational(wrong, n) <= limit)
    return Value(smallest, {fewest: [min(errors, key=errors.__getitem__)]})


def _fewest_errors(X: Any, y: Any, depth: int) -> Value:
    best, greedy = (
        len(y) - method(X, y, max_depth=depth).n_right(X, y) for method in (optimal, grow)
    )
    return Value(best, {"That is what the greedy tree makes. Another tree does better.": [greedy]})


def _errors_in_a_row(labels: list[str], depth: int = 1) -> int:
    X = [[i] for i in range(len(labels))]
    return len(labels) - optimal(X, labels, depth).n_right(X, labels)


def _majority(p: Rational) -> Value:
    forgot = "The majority is also right when all three are."
    return Value(p**3 + 3 * p**2 * (1 - p), {forgot: [3 * p**2 * (1 - p)]})


def _sex_of_penguins() -> Value:
    X, species = datasets.penguins()
    X = X.assign(species=species).dropna(subset="sex")
    y = X.pop("sex")
    return Value(grow(X, y, max_depth=2).n_right(X, y))


EXERCISES = [
    Exercise(
        "7.1",
        """
        Outlook splits the weather table into [4, 0], [3, 2] and [2, 3]. What is the gain of that
        multiway split by Gini impurity?
        """,
        "The parent is [9, 5], and there are three children to weight.",
        lambda: gain_key([9, 5], [[4, 0], [3, 2], [2, 3]]),
    ),
    Exercise(
        "7.2",
        "A column splits [6, 2] into [4, 0], [2, 0] and [0, 2]. What is its gain ratio?",
        "All the children are pure. The split information is the entropy of their sizes.",
        lambda: _gain_ratio([6, 2], [[4, 0], [2, 0], [0, 2]]),
    ),
    Exercise(
        "7.3",
        """
        Four shops have the counts A [1, 4], B [5, 0], C [2, 3] and D [4, 1]. What is the greatest
        Gini gain of any split into two groups? Try no more than three.
        """,
        "Sort the shops by their share of the first class, and try the cuts of that list.",
        lambda: gain_key([12, 8], rank_splits(*_table(SHOPS))[0].counts),
    ),
    Exercise(
        "7.4",
        """
        Seven rows have the values 1, 2, 3, 4, 5, missing and missing. Their classes are A, B, A, A,
        A, B and B. What is the greatest Gini gain of any question?
        """,
        "Each threshold gives two candidates, and there is one more question besides.",
        lambda: gain_key(
            [4, 3],
            rank_splits([[x] for x in (1, 2, 3, 4, 5, None, None)], list("ABAAABB"))[0].counts,
        ),
    ),
    Exercise(
        "8.1",
        """
        In a tree grown on 20 rows, the node [6, 2] has a branch with the three leaves [4, 0],
        [0, 1] and [2, 1]. With Gini impurity as the cost, at what alpha does cutting it break even?
        """,
        "A node's cost is its impurity times its share of all 20 rows.",
        lambda: _break_even([6, 2], [[4, 0], [0, 1], [2, 1]], 20),
    ),
    Exercise(
        "8.2",
        """
        The full XOR tree has four pure leaves. With Gini impurity as the cost, at what alpha is it
        first cut?
        """,
        "Work out the break-even price of the root, as well as those of its children.",
        lambda: Value(
            pruning_path(grow([[0, 0], [0, 1], [1, 0], [1, 1]], list("ABBA")))[1][0],
            {"That is the price for a child of the root. One link is weaker.": [gini([1, 1]) / 2]},
        ),
    ),
    Exercise(
        "8.3",
        """
        On 100 rows, cross-validation gives 35, 27, 23, 20 and 22 errors for trees with 1, 2, 4, 7
        and 12 leaves. How many leaves does the one-standard-error rule choose?
        """,
        "Find the standard error of the best rate, and add it to that rate.",
        lambda: _one_standard_error({1: 35, 2: 27, 4: 23, 7: 20, 12: 22}, 100),
    ),
    Exercise(
        "8.4",
        """
        Grow the full Gini tree on the Iris training rows, and prune it at alpha = 0.015. How many
        leaves are left?
        """,
        "Read it off the path in this chapter, and check with dt.prune.",
        lambda: Value(prune(grow(*datasets.iris("train")), 0.015).n_leaves),
    ),
    Exercise(
        "9.1",
        "What is the variance of a node with the values 2, 3, 4 and 9?",
        "Take the mean of the squares, and subtract the square of the mean.",
        lambda: impurity_key([2, 3, 4, 9], "squared_error"),
    ),
    Exercise(
        "9.2",
        """
        Five plots got 1, 2, 4, 6 and 10 litres of `water`, and gave 2, 3, 4, 9 and 12 kilograms
        of fruit. Which question is best? Answer in the form `"water <= 1.5"`.
        """,
        "For each candidate, the gain is w(1 − w)(a − b)².",
        lambda: BestQuestion(rank_splits(*PLOTS, "squared_error"), PLOTS[0]),
    ),
    Exercise(
        "9.3",
        "What is the gain of splitting the values 1, 3, 8, 10, 12 into 1, 3 and 8, 10, 12?",
        "Find the three variances, or use the children's means.",
        lambda: gain_key([1, 3, 8, 10, 12], [[1, 3], [8, 10, 12]], "squared_error"),
    ),
    Exercise(
        "9.4",
        """
        Suppose that we measure a miss by its size, without squaring it. Which single prediction
        has the least total miss for the values 1, 2, 4, 8 and 100?
        """,
        "Nudge the prediction upwards. How many misses grow, and how many shrink?",
        lambda: Value(
            min(range(101), key=lambda c: sum(abs(y - c) for y in (1, 2, 4, 8, 100))),
            {"That is the mean, which is best for squared misses.": [Rational(115, 5)]},
        ),
    ),
    Exercise(
        "9.5",
        """
        Write `mean_squared_error(leaves)`, which takes the values in each leaf, such as
        `[[5, 6, 7], [12, 13, 17]]`, and returns the tree's mean squared error on them.
        """,
        "It is the weighted mean of the leaves' variances.",
        lambda: Function(
            lambda leaves: sum(len(v) * variance(v) for v in leaves) / sum(map(len, leaves)),
            [([[5, 6, 7], [12, 13, 17]],), ([[1], [2, 4, 9]],), ([[3, 3]],)],
        ),
    ),
    Exercise(
        "10.1",
        "A table has 4 rows. What is the chance that a bootstrap sample leaves out the first?",
        "It has to escape each of the four draws.",
        lambda: Value(
            Rational(3, 4) ** 4,
            {
                "That is the chance that it is in the sample.": [1 - Rational(3, 4) ** 4],
                "That is the limit for a very large table.": [sympy.exp(-1)],
            },
        ),
    ),
    Exercise(
        "10.2",
        "Three independent voters are each right 3/4 of the time. How often is the majority?",
        "Either all three are right, or exactly two are.",
        lambda: _majority(Rational(3, 4)),
    ),
    Exercise(
        "10.3",
        """
        AdaBoost starts with ten rows, and its first stump gets three of them wrong. What is the
        weight of one of the *other* seven in the second round?
        """,
        "After the update, the rows that were right share half of the weight.",
        lambda: Value(
            Rational(1, 10) / (2 * (1 - Rational(3, 10))),
            {
                "That is the weight of a row that was wrong.": [
                    Rational(1, 10) / (2 * Rational(3, 10))
                ]
            },
        ),
    ),
    Exercise(
        "10.4",
        """
        Write `ballot(predictions)`, which takes one list of predictions for each tree, such as
        `[["a", "b"], ["a", "c"], ["b", "c"]]`, and returns the list of winners, one for each row.
        There will be no ties.
        """,
        "zip(*predictions) gives the votes row by row.",
        lambda: Function(
            lambda trees: [
                Counter(votes).most_common(1)[0][0] for votes in zip(*trees, strict=True)
            ],
            [
                ([["a", "b"], ["a", "c"], ["b", "c"]],),
                ([["x", "y", "z"]],),
                ([list("ab"), list("bb"), list("ba")],),
                ([list("ba"), list("ba"), list("cb"), list("cc"), list("cd")],),
            ],
        ),
    ),
    Exercise(
        "11.1",
        """
        Eight rows have the values 1 to 8, and the classes A, A, B, A, A, B, B, A, in that order.
        What is the fewest errors that a tree of depth 2 can make?
        """,
        "Depth 2 allows at most four leaves. How many runs of equal classes are there?",
        lambda: Value(_errors_in_a_row(list("AABAABBA"), depth=2)),
    ),
    Exercise(
        "11.2",
        """
        A first threshold of 3 leaves at best 2 errors on the left and 9 on the right. A first
        threshold of 7 leaves at best 6 on the left and 4 on the right. What lower bound does that
        give for every threshold between them?
        """,
        "For each child, take the end at which it has fewer rows.",
        lambda: Value(
            min(2, 6) + min(9, 4),
            {
                "That is the better of the two that were tried. One between them could beat it.": [
                    6 + 4
                ]
            },
        ),
    ),
    Exercise(
        "11.3",
        """
        In chapter 5 you were challenged to beat 100 of the 105 training flowers at depth 3. What is
        the fewest errors possible? (In this chapter, `X` and `y` hold all the flowers.)
        """,
        "Give the rows of dt.datasets.iris('train') to dt.optimal.",
        lambda: _fewest_errors(*datasets.iris("train"), 3),
    ),
    Exercise(
        "11.4",
        """
        Write `best_stump(labels)`. It takes the classes of some rows in the order of a feature
        whose values all differ, such as `["A", "B", "B"]`, and returns the fewest errors that a
        tree of depth at most 1 can make.
        """,
        "Try every place to cut the list. A list of one row has no cut.",
        lambda: Function(
            _errors_in_a_row, [(list(labels),) for labels in ("ABB", "AAB", "ABAB", "AABCCBC", "A")]
        ),
    ),
    Exercise(
        "12.1",
        """
        A column of prices holds `1.250` and `3,75`. What number must the first of them be?
        """,
        "Only one of the two cells can be read in both ways. What does the other one tell you?",
        lambda: Value(
            rational(readings("1.250")[next(iter(readings("3,75")))].value),
            {"Then the comma in the other cell would have to group thousands.": [Rational(5, 4)]},
        ),
    ),
    Exercise(
        "12.2",
        """
        You want to predict, a week before an exam, who will pass it. Last year's table has the
        columns `attendance`, `homework`, `resit mark` and `course`. Which one must you leave out?
        """,
        "Which of them would you not yet know?",
        lambda: Word("resit mark", ["attendance", "homework", "resit mark", "course"]),
    ),
    Exercise(
        "12.3",
        """
        Five of the gradebook's ten students with a result passed. Suppose that you kept the column
        of names, and gave each name its own branch. What would its Gini gain be?
        """,
        "What is the impurity of a child with one row?",
        lambda: Value(information_gain([5, 5], [[1, 0]] * 5 + [[0, 1]] * 5)),
    ),
    Exercise(
        "12.4",
        """
        Use `penguins.csv` to predict `sex` with a tree of depth 2, without the Latin names. How
        many birds does it get right?
        """,
        "Call dt.explain_table with another target, and read its last section.",
        _sex_of_penguins,
    ),
]
