import oracle
import pytest
from sklearn.datasets import load_breast_cancer

import dtbook as dt
from dtbook import optimum


@pytest.mark.parametrize(
    ("depth", "max_rows", "seeds"), [(0, 9, 5), (1, 16, 40), (2, 14, 60), (3, 8, 25)]
)
@pytest.mark.parametrize("kinds", ["n", "ncNC"])
def test_same_tree_as_plain_enumeration(kinds, depth, max_rows, seeds):
    for seed in range(seeds):
        X, y = oracle.table(seed, kinds=kinds, max_rows=max_rows)
        assert oracle.nested(dt.optimal(X, y, depth).root) == oracle.optimal(X, y, depth)[2], seed


@pytest.mark.parametrize(
    ("data", "fewest", "greedy"),
    [
        (dt.datasets.iris(), [50, 6, 1], [50, 6, 4]),
        (load_breast_cancer(return_X_y=True), [44, 22], [44, 33]),
    ],
)
def test_published_optima(data, fewest, greedy):
    X, y = data
    for method, expected in ((dt.optimal, fewest), (dt.grow, greedy)):
        trees = (method(X, y, max_depth=depth + 1) for depth in range(len(expected)))
        assert [len(y) - tree.n_right(X, y) for tree in trees] == expected


def test_a_hopeless_search_is_refused():
    with pytest.raises(ValueError, match=r"too large.*569 rows.*Lower max_depth"):
        dt.optimal(*load_breast_cancer(return_X_y=True), max_depth=4)
    with pytest.raises(ValueError, match="17 categories"):
        dt.optimal([[f"c{i}"] for i in range(17)], [i % 2 for i in range(17)])


def test_a_tiny_table_may_have_any_depth():
    X, y = dt.datasets.students()
    assert dt.optimal(X, y, max_depth=10**6).n_right(X, y) == 7


def test_a_long_search_shows_progress(monkeypatch, capsys):
    dt.optimal(*dt.datasets.students())
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(optimum, "QUIET_SECONDS", 0)
    dt.optimal(*dt.datasets.students())
    assert "Searching: 0% of first questions" in capsys.readouterr().err
