"""Time dtbook beside scikit-learn in one process, and print the table in docs/performance.md."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

from pycontree import ConTree
from sklearn import datasets
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtbook as dt


def seconds(*jobs: Callable[[], Any], repeats: int) -> list[float]:
    """Each job's best time. The jobs take turns, so that a busy moment hurts them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for i, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def compare(work: str, ours: Any, theirs: Any, repeats: int, goal: float = 0) -> None:
    mine, other = seconds(ours, theirs, repeats=repeats)
    cells = [work, f"{mine:.3g}", f"{other:.3g}", f"{mine / other:.{2 if goal else 0}f}"]
    print("|", " | ".join([*cells, str(goal)] if goal else cells), "|", flush=True)


def growers(X: Any, y: Any, criterion: str = "gini", depth: int | None = None) -> tuple[Any, Any]:
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    model = kind(criterion=criterion, max_depth=depth, random_state=0)
    return partial(dt.grow, X, y, criterion, depth), partial(model.fit, X, y)


def classification(rows: int) -> tuple[Any, Any]:
    return datasets.make_classification(rows, 20, n_informative=10, random_state=0)


def against_scikit_learn() -> None:
    X, y = classification(100_000)
    numbers = datasets.make_regression(100_000, 20, n_informative=10, noise=10, random_state=0)
    print("| Work | dtbook (s) | scikit-learn (s) | Ratio | Goal |\n|---|---|---|---|---|")
    compare("100,000 × 20, Gini, depth 8", *growers(X, y, depth=8), 5, 0.33)
    compare("the same, fully grown", *growers(X, y), 5, 0.5)
    compare("the same, entropy, depth 8", *growers(X, y, "entropy", 8), 5, 0.5)
    compare("regression, depth 8", *growers(numbers[0], numbers[1], "squared_error", 8), 5, 1)
    compare("breast cancer", *growers(*datasets.load_breast_cancer(return_X_y=True)), 30, 1)
    compare("digits", *growers(*datasets.load_digits(return_X_y=True)), 30, 3)
    for name, depth in (("depth 8", 8), ("fully grown", None)):
        ours, theirs = (partial(fit().predict, X) for fit in growers(X, y, depth=depth))
        compare(f"predicting 100,000 rows, {name}", ours, theirs, 10, 3)


def against_contree() -> None:
    """ConTree is a compiled solver for optimal trees. Both must find the same number of errors."""
    print("\n| Optimal tree (errors) | dtbook (s) | pycontree (s) | Ratio |\n|---|---|---|---|")
    for name, depth in [("iris", 2), ("iris", 3), ("iris", 4), ("wine", 3), ("breast_cancer", 2)]:
        X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        model = ConTree(max_depth=depth)
        ours, theirs = partial(dt.optimal, X, y, depth), partial(model.fit, X, y)
        errors = len(y) - ours().n_right(X, y)
        theirs()
        assert errors == sum(model.predict(X) != y)
        compare(f"{name.replace('_', ' ')}, depth {depth} ({errors})", ours, theirs, 3)


def scaling() -> None:
    X, y = classification(1_000_000)
    large, small = (
        partial(dt.grow, *data, max_depth=8) for data in ((X, y), classification(10**5))
    )
    slow, quick = seconds(large, small, repeats=3)
    tracemalloc.start()
    large()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"\n1,000,000 × 20, depth 8: {slow:.1f} s, {slow / quick:.1f} times the time of 100,000;")
    print(f"peak memory {1 + peak / X.nbytes:.1f} times the input, the input included.")


if __name__ == "__main__":
    against_scikit_learn()
    scaling()
    against_contree()
