import html

import pandas as pd
from sympy import Rational

import dtbook as dt


def caption(explorer):
    return html.unescape(explorer.caption.value)


def test_counts():
    explorer = dt.widgets.counts(5, 2)
    before = bytes(explorer.pictures.children[0].value)
    assert "G = 20/49" in caption(explorer)
    explorer.controls[0].value = 2
    assert "G = 1/2 = 0.5\nH = 1<" in caption(explorer)
    assert bytes(explorer.pictures.children[0].value) != before
    explorer.controls[0].value = explorer.controls[1].value = 0
    assert "at least one row" in caption(explorer)


def test_threshold():
    explorer = dt.widgets.threshold(*dt.datasets.students(), "sleep")
    explorer.controls[0].value = Rational(11, 2)
    assert "yes: [2, 1], G = 4/9" in caption(explorer)
    assert "gain = 1/294" in caption(explorer)


def test_walk():
    X, y = dt.datasets.iris("train")
    explorer = dt.widgets.walk(dt.grow(X, y, max_depth=3), X)
    explorer.controls[0].value = 1.4
    assert "Prediction: setosa" in caption(explorer)


def test_builder():
    explorer = dt.widgets.builder(*dt.datasets.students(), max_depth=2)
    leaf, question, buttons = explorer.children[:3]
    ask, undo = buttons.children
    assert "Your tree: 5 of 7 right, with 1 leaf" in caption(explorer)
    for label in ("study ≤ 3.5?", "sleep ≤ 7?"):
        question.label = label
        ask.click()
    assert "Your tree: 6 of 7 right, with 3 leaves" in caption(explorer)
    assert (leaf.options, ask.disabled) == ((), True)
    undo.click()
    assert (leaf.label, ask.disabled) == ("[2, 2]", False)


def test_pruning():
    X, y = dt.datasets.students()
    explorer = dt.widgets.pruning(X, y, X[:2], y[:2])
    assert "5 leaves. Wrong on 0 of 7" in caption(explorer)
    assert len(explorer.pictures.children) == 3
    explorer.controls[1].index = len(explorer.controls[1].options) - 1
    assert "1 leaf. Wrong on 2 of 7 training rows and 0 of 2" in caption(explorer)


def test_a_readers_words_stay_text():
    explorer = dt.widgets.threshold(pd.DataFrame({"<b>": [1, 2], "y": [1, 2]}), ["A", "B"], "<b>")
    assert "<b>" not in explorer.caption.value
    assert "<b> ≤ 1.5?" in caption(explorer)
