"""The exercises of chapters 1 to 6. `make book` copies each statement into the notebooks."""

from typing import Any

import pandas as pd
import sympy
from sympy import Rational

from .. import datasets
from ..growing import grow
from ..impurity import entropy, gini, information_gain, shares
from ..questions import thresholds
from ..ranking import rank_splits
from .marking import MIDPOINT, BestQuestion, Exercise, Function, Value, Values, Word
from .mistakes import NATURAL_LOG, gain_key, impurity_key

n = sympy.Symbol("n")
CHICKS = pd.DataFrame({"age": [1, 2, 4, 7, 9]}), ["nest", "nest", "flown", "nest", "flown"]


def _hand_tree(study: Any, sleep: Any) -> str:
    return "pass" if study >= 4 or sleep >= 6 else "fail"


def _students(sleep_at_least: int) -> Value:
    X, y = datasets.students()
    right = sum(((X["study"] >= 4) | (X["sleep"] >= sleep_at_least)) == (y == "pass"))
    wrong = "That is the share that it gets wrong."
    return Value(Rational(right, len(y)), {wrong: [1 - Rational(right, len(y))]})


def _preferred(parent: list[int], questions: dict[str, list[list[int]]]) -> Word:
    best = max(questions, key=lambda q: information_gain(parent, questions[q], "entropy"))
    return Word(best, list(questions))


def _library_tree(**settings: Any) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(random_state=42, **settings).fit(*datasets.iris("train"))


def _library_share() -> Value:
    flower = dict(zip(datasets.iris()[0], [[6.0], [2.9], [5.0], [1.9]], strict=True))
    tree = grow(*datasets.iris("train"), max_depth=3)
    return Value(tree.predict_shares(pd.DataFrame(flower))["virginica"][0])


def _without_setosa() -> BestQuestion:
    X, y = datasets.iris("train")
    sepals = X[y != "setosa"].iloc[:, :2]
    return BestQuestion(rank_splits(sepals, y[y != "setosa"]), sepals)


def _sepals() -> Value:
    (X, y), (X_test, y_test) = datasets.iris("train"), datasets.iris("test")
    tree = grow(X.iloc[:, :2], y, max_depth=3)
    training = "That is the score on the training rows."
    return Value(tree.n_right(X_test, y_test), {training: [tree.n_right(X, y)]})


def _width_first() -> Value:
    X, y = datasets.iris("train")
    return Value(grow(X[X.columns[::-1]], y, max_depth=3).n_right(X, y))


EXERCISES = [
    Exercise(
        "1.1",
        "A student studied for 3.5 hours and slept for 5. What does the hand-made tree predict?",
        "Start at the root. Is 3.5 at least 4?",
        lambda: Word(_hand_tree(3.5, 5), ["pass", "fail"]),
    ),
    Exercise(
        "1.2",
        """
        Change the hand-made tree's second question to "sleep ≥ 7?". What is its accuracy on the
        seven students now?
        """,
        "Only D, E, F and G reach the second question. Whose prediction changes?",
        lambda: _students(sleep_at_least=7),
    ),
    Exercise(
        "1.3",
        """
        In a larger year, 120 students get a pass, 50 a merit and 30 a fail. What accuracy must a
        tree exceed to beat the baseline?
        """,
        "The baseline names the same class for everyone. Which class serves it best?",
        lambda: Value(
            max(shares([120, 50, 30])),
            {"That is guessing at random. Always naming one class does better.": [Rational(1, 3)]},
        ),
    ),
    Exercise(
        "1.4",
        """
        Write a function `n_right(children)` that takes the counts of some leaves, such as
        `[[3, 0], [2, 2]]`, and returns how many rows they get right when each predicts its
        commonest class. Pass the function itself to `dt.check`.
        """,
        "A leaf is right about the rows of its largest count. There may be more than two leaves.",
        lambda: Function(
            lambda children: sum(map(max, children)),
            [([[3, 0], [2, 2]],), ([[1, 4], [6, 2]],), ([[3, 0], [1, 1], [0, 2]],), ([[1, 2, 7]],)],
        ),
    ),
    Exercise(
        "2.1",
        "A node holds 6 passes and 2 fails. What is its Gini impurity?",
        "Turn the counts into shares, square each, and take both squares away from 1.",
        lambda: impurity_key([6, 2]),
    ),
    Exercise(
        "2.2",
        "A question splits [6, 4] into [3, 0] and [3, 4]. What is its Gini gain?",
        "Find all three impurities. The children hold 3 and 7 of the 10 rows.",
        lambda: gain_key([6, 4], [[3, 0], [3, 4]]),
    ),
    Exercise(
        "2.3",
        """
        Question P splits [40, 40] into [30, 10] and [10, 30]. Question Q splits it into [20, 40]
        and [20, 0]. Show that both leave 20 errors. By how much does Q's Gini gain exceed P's?
        """,
        "Work out both gains, and subtract. Q's children are not the same size.",
        lambda: Value(
            information_gain([40, 40], [[20, 40], [20, 0]])
            - information_gain([40, 40], [[30, 10], [10, 30]])
        ),
    ),
    Exercise(
        "2.4",
        """
        Suppose that you don't put the first name back in the hat. The chance that the two draws
        differ is then $G$ times a factor that depends only on the number of rows, $n$. What is
        the factor? Give a formula in quotes, such as `"1 + 2/n"`.
        """,
        "The grid loses its diagonal. Did any of the pairs on the diagonal differ?",
        lambda: Value(sympy.cancel(n**2 / (n**2 - n))),
    ),
    Exercise(
        "2.5",
        """
        Write `gini_by_pairs(labels)`, which takes a list such as `["a", "b", "a"]` and finds its
        Gini impurity by counting the pairs that differ, with no squares of shares.
        """,
        "Loop over the list inside a loop over the list. A row may be paired with itself.",
        lambda: Function(
            lambda labels: gini([labels.count(label) for label in set(labels)]),
            [(list("aba"),), (list("aaaa"),), (list("abcabd"),), (["a"],)],
        ),
    ),
    Exercise(
        "3.1",
        "A node holds three classes, with counts [2, 1, 1]. What is its entropy in bits?",
        "How many halvings lead to each share? Weight those numbers by the shares.",
        lambda: impurity_key([2, 1, 1], "entropy"),
    ),
    Exercise(
        "3.2",
        "What is the entropy of [5, 1]? Find the exact form first.",
        "log₂6 = log₂2 + log₂3.",
        lambda: impurity_key([5, 1], "entropy"),
    ),
    Exercise(
        "3.3",
        "A question splits [5, 4] into [3, 2] and [2, 2]. What is its gain in bits?",
        "The gain is very small, so keep every digit until the end.",
        lambda: gain_key([5, 4], [[3, 2], [2, 2]], "entropy"),
    ),
    Exercise(
        "3.4",
        """
        Question P splits [2, 6] into [1, 1] and [1, 5]. Question Q splits it into [0, 2] and
        [2, 4]. Their Gini gains are equal. Which of them does entropy prefer, `"P"` or `"Q"`?
        """,
        "Which question makes a pure child? Then work out both gains to be sure.",
        lambda: _preferred([2, 6], {"P": [[1, 1], [1, 5]], "Q": [[0, 2], [2, 4]]}),
    ),
    Exercise(
        "3.5",
        "What is the greatest entropy, in bits, that a node with six classes can have?",
        "Which shares make a draw hardest to guess?",
        lambda: Value(
            entropy([1] * 6),
            {NATURAL_LOG: [sympy.log(6)], "That is the greatest Gini impurity.": [gini([1] * 6)]},
        ),
    ),
    Exercise(
        "4.1",
        "List the candidate thresholds for the values 3, 1.5, 3, 6, 2 and 1.5.",
        "Drop the repeats and sort, before you take midpoints.",
        lambda: Values(
            thresholds([3, 1.5, 3, 6, 2, 1.5]),
            {MIDPOINT: [1.5, 2, 3, 6], "Sort the values before you take midpoints.": [2.25, 4]},
        ),
    ),
    Exercise(
        "4.2",
        """
        Five chicks have the `age` of 1, 2, 4, 7 and 9 weeks. The third and the fifth have flown,
        and the others are in the nest. Which question has the greatest Gini gain? Answer in the
        form `"age <= 1.5"`.
        """,
        "There are four candidates. Remember to weight the children.",
        lambda: BestQuestion(rank_splits(*CHICKS), CHICKS[0]),
    ),
    Exercise(
        "4.3",
        "What is the gain of that best question?",
        "One of its children is pure.",
        lambda: gain_key([2, 3], rank_splits(*CHICKS)[0].counts),
    ),
    Exercise(
        "4.4",
        """
        Suppose that the petals have fallen off, and that you know the flower is not a setosa. Of
        the questions about sepals, which has the greatest Gini gain on the other 74 training
        flowers?
        """,
        "Give dt.rank_splits the sepal columns, and only the rows where y != 'setosa'.",
        _without_setosa,
    ),
    Exercise(
        "5.1",
        """
        Walk down the tree of depth 3 by hand. What does it predict for a flower whose petal is
        4.75 cm long and 1.7 cm wide?
        """,
        "A value that equals the threshold answers yes.",
        lambda: Word(
            grow(*datasets.iris("train"), max_depth=3).predict([[None, None, 4.75, 1.7]])[0],
            ["setosa", "versicolor", "virginica"],
            {"Look again at the second question: ≤ includes the threshold itself.": ["versicolor"]},
        ),
    ),
    Exercise(
        "5.2",
        """
        With no limit on its depth, how many leaves does the greedy tree for the seven students
        have? Grow it by hand, and then check with `dt.grow`.
        """,
        "After study ≤ 3.5, only D, E, F and G are left to sort.",
        lambda: Value(grow(*datasets.students()).n_leaves),
    ),
    Exercise(
        "5.3",
        """
        Grow a tree of depth 3 from the two sepal columns alone. How many of the 45 test flowers
        does it get right?
        """,
        "Grow on X.iloc[:, :2], and use the tree's n_right on the test rows.",
        _sepals,
    ),
    Exercise(
        "5.4",
        """
        Write `leaf_impurity(leaves)`, which takes the counts of all the leaves of a tree, such as
        `[[3, 0], [1, 1], [1, 1]]`, and returns the weighted mean of their Gini impurities. This
        chapter's own `gini` takes rows, so use `dt.gini` for counts.
        """,
        "Each leaf's weight is its share of all the rows. dt.gini takes a list of counts.",
        lambda: Function(
            lambda leaves: sum(sum(c) * gini(c) for c in leaves) / sum(map(sum, leaves)),
            [([[3, 0], [1, 1], [1, 1]],), ([[5, 2]],), ([[31, 0, 0], [0, 32, 1], [0, 5, 36]],)],
        ),
    ),
    Exercise(
        "6.1",
        """
        A box in a scikit-learn picture says `value = [1, 3, 8]`. What is the exact value behind
        its `gini` line?
        """,
        "The value line holds the counts, and samples is their total.",
        lambda: impurity_key([1, 3, 8]),
    ),
    Exercise(
        "6.2",
        """
        `model.predict_proba` gives the class shares in a row's leaf. From the picture of the
        first tree, what exact share does it give to virginica for a petal 5.0 cm long and
        1.9 cm wide?
        """,
        "Walk to the leaf, and read its value line.",
        _library_share,
    ),
    Exercise(
        "6.3",
        """
        Fit a `DecisionTreeClassifier` to the training flowers with `min_samples_leaf=10`,
        `random_state=42` and no limit on depth. How many leaves does it have?
        """,
        "A fitted model has a method get_n_leaves.",
        lambda: Value(int(_library_tree(min_samples_leaf=10).get_n_leaves())),
    ),
    Exercise(
        "6.4",
        """
        `dt.grow` has no seed, but its tie rule depends on the order of the columns. Reverse them
        and grow the tree of depth 3, to get another of the four. How many of the 105 training
        flowers does it get right?
        """,
        "X[X.columns[::-1]] has the columns in reverse order.",
        _width_first,
    ),
]
