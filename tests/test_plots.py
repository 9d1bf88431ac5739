"""Figures are tested by what they draw."""

import io
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import oracle
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from sklearn.datasets import load_digits

import dtbook as dt

pytestmark = pytest.mark.filterwarnings("error")  # A missing glyph is a warning.


def boxes(ax):
    return [text for text in ax.texts if text.get_bbox_patch()]


def words(ax):
    return [" ".join(text.get_text().split()) for text in ax.texts if text.get_text()]


def crowding(ax):
    """Pairs of texts that overlap, and texts that are too small or leave the figure."""
    ax.figure.canvas.draw()
    texts = [text for text in ax.texts if text.get_text()]
    areas = [(text.get_bbox_patch() or text).get_window_extent() for text in texts]
    frame = ax.figure.bbox.padded(1)
    return [(a, b) for a, b in combinations(areas, 2) if a.overlaps(b)] + [
        text
        for text, area in zip(texts, areas, strict=True)
        if text.get_size() < 9 or not (frame.contains(*area.min) and frame.contains(*area.max))
    ]


LONG = pd.DataFrame(
    {"a very long name " * 6: [1, 2, 3, 4], "天気" * 20: ["晴れ" * 15, "雨", "曇り", None]}
)
TREES = {
    "iris": lambda: dt.grow(*dt.datasets.iris()),
    "one leaf": lambda: dt.grow([[0]], ["A"]),
    "chain": lambda: dt.grow([[x] for x in range(40)], ["A", "B"] * 20),
    "long names": lambda: dt.grow(LONG, ["$", "$$", "$", "_x^{"], multiway=True),
    "long thresholds": lambda: dt.grow(LONG.iloc[:, :1] / 7e9, list("ABAB")),
    "wide": lambda: dt.grow([[f"c{i}"] for i in range(30)], ["A", "B"] * 15, multiway=True),
    "penguins": lambda: dt.grow(*dt.datasets.penguins(), "entropy"),
    "digits": lambda: dt.grow(*load_digits(return_X_y=True)),
    "diabetes": lambda: dt.grow(*dt.datasets.diabetes(), "squared_error"),
}


@pytest.mark.parametrize("name", TREES)
def test_boxes_never_overlap(name):
    tree = TREES[name]()
    assert crowding(dt.plot_tree(tree)) == []
    _, axes = plt.subplots(1, 2, figsize=(3, 2))
    assert dt.plot_tree(tree, axes[1]) is axes[1]
    assert crowding(axes[1]) == []


def test_boxes_never_overlap_in_random_trees():
    for seed in range(15):
        assert crowding(dt.plot_tree(dt.grow(*oracle.table(seed), multiway=seed % 2 == 0))) == []


def test_the_overlap_check_can_fail():
    ax = dt.plot_tree(TREES["iris"]())
    boxes(ax)[1].set_position(boxes(ax)[0].get_position())
    assert crowding(ax)


def test_the_iris_tree_and_a_walk():
    X, y = dt.datasets.iris("train")
    ax = dt.plot_tree(dt.grow(X, y, max_depth=3), row=[5, 3, 1.4, 0.2])
    assert words(ax)[:3] == [
        "petal length (cm) ≤ 2.45? gini = 814/1225 ≈ 0.664 105 rows: [31, 37, 37] versicolor",
        "gini = 0 31 rows: [31, 0, 0] setosa",
        "yes",
    ]
    root, left, right = (text.get_position() for text in boxes(ax)[:3])
    assert left[0] < root[0] < right[0]
    assert [text.get_bbox_patch().get_linewidth() > 1 for text in boxes(ax)] == [True] * 2 + [
        False
    ] * 7
    strongest = [int(np.argmax(text.get_bbox_patch().get_facecolor()[:3])) for text in boxes(ax)]
    assert strongest == [0, 2, 0, 0, 0, 1, 1, 0, 1]  # Orange, blue, orange, ..., green.


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_labels_are_drawn_as_typed(format):
    X = pd.DataFrame({"天気": ["晴れ", "雨", None], "$x^$": [1, 2, 3]})
    ax = dt.plot_tree(dt.grow(X, ["$", "$$", "$$"]))
    assert {"晴れ", "雨 or missing"} < set(words(ax))
    assert words(ax)[0].startswith("天気?")
    points = dt.plot_points(X.assign(天気=[3, 1, 2]), ["$", "$$", "_雨"])
    assert [text.get_text() for text in points.get_legend().get_texts()] == ["$", "$$", "_雨"]
    for axes in (ax, points):
        axes.figure.savefig(io.BytesIO(), format=format)


def test_thresholds_have_all_their_digits():
    assert words(dt.plot_tree(dt.grow([[0.001], [0.003]], ["A", "B"])))[0].startswith(
        "x[0] ≤ 0.002?"
    )


def test_text_stands_out_in_a_dark_style():
    with plt.style.context("dark_background"):
        ax = dt.plot_tree(TREES["iris"]())
    for text in ax.texts:
        behind = (text.get_bbox_patch() or ax.figure).get_facecolor()
        assert abs(np.mean(to_rgb(text.get_color())) - np.mean(behind[:3])) > 0.5


def test_the_depth_cut_off():
    tree = dt.grow(*dt.datasets.iris("train"))
    assert words(dt.plot_tree(tree, max_depth=1))[3].endswith("… 9 leaves below")
    with pytest.raises(ValueError, match="Lower max_depth"):
        dt.plot_tree(TREES["diabetes"](), max_depth=30)


def test_points_cuts_and_regions():
    X, y = dt.datasets.students()
    ax = dt.plot_regions(dt.grow(X, y, max_depth=2), X, y, cuts={"sleep": 7}, unit="hours")
    assert ax.collections[1].get_offsets().tolist() == [[3, 6], [2, 5]]
    assert (ax.get_xlabel(), list(ax.lines[0].get_ydata())) == ("study (hours)", [7, 7])
    image = ax.images[0].get_array()
    assert [
        int(np.argmax(image[row, column][:3])) for row, column in [(0, 0), (-1, 0), (0, -1)]
    ] == [0, 2, 2]


def test_regions_outline_each_leaf():
    X, y = dt.datasets.students()
    tree = dt.grow(X, y, max_depth=2)
    ax = dt.plot_regions(tree, X[["sleep", "study"]], y)
    (left, right), (bottom, _) = ax.get_xlim(), ax.get_ylim()
    ends = [point for point in ax.lines[0].get_xydata().tolist() if not np.isnan(point[0])]
    assert ends == [[left, 3.5], [right, 3.5], [7, bottom], [7, 3.5]]
    assert not dt.plot_regions(dt.grow(X, y, max_depth=0), X, y).lines[0].get_xydata().size


def test_members_pairs_and_the_hand_tree():
    X, y = dt.datasets.students()
    shown = words(dt.plot_members(y, X["study"] >= 4, "study ≥ 4?", criterion="gini"))
    assert (
        " ".join(shown) == "A B C D F E G [5, 2] gini = 20/49 study ≥ 4? "
        "A B C [3, 0] gini = 0 yes D F E G [2, 2] gini = 1/2 no"
    )
    pairs = dt.plot_pairs(y)
    assert (len(pairs.patches), words(pairs).count("≠")) == (49, 20)
    assert words(dt.plot_flowchart(("q?", "pass", "fail"), ["pass", "fail"])) == [
        "q?",
        "pass",
        "yes",
        "fail",
        "no",
    ]


def test_curves_and_the_chord():
    gini, entropy, *dots = dt.plot_impurity([5, 2]).lines
    assert (max(gini.get_ydata()), max(entropy.get_ydata())) == (0.5, 1)
    assert np.ravel([dot.get_xydata() for dot in dots]) == pytest.approx(
        [5 / 7, 20 / 49, 5 / 7, 0.863121]
    )
    ax = dt.plot_chord([5, 2], [[3, 0], [2, 2]])
    assert ax.lines[1].get_xydata().tolist() == [[1, 0], [0.5, 0.5]]
    assert np.diff(ax.lines[2].get_ydata()) == pytest.approx(6 / 49)
    assert "gain 6/49" in words(ax)


def test_gains_steps_lines_and_bars():
    X = pd.DataFrame({"x": range(1, 6)})
    curve, best = dt.plot_gains(X, list("AABAB"), "x").lines
    assert list(curve.get_xdata()) == [1.5, 2.5, 3.5, 4.5]
    assert best.get_xydata()[0] == pytest.approx([2.5, 16 / 75])
    y = [1, 1, 4, 4, 4]
    xs, ys = dt.plot_steps(dt.grow(X, y, "squared_error"), X, y).lines[0].get_data()
    assert list(ys) == [1 if x <= 2.5 else 4 for x in xs]
    assert dt.plot_lines([1, 2], {"a": [3, 4]}, "x", "y").lines[0].get_xydata().tolist() == [
        [1, 3],
        [2, 4],
    ]
    assert [bar.get_width() for bar in dt.plot_bars({"a": 2, "b": 5}, "n").patches] == [2, 5]


def test_a_figures_repr_follows_what_it_draws():
    reprs = [
        repr(dt.plot_lines([1, 2], {"a": ys}, "x", label).figure)
        for ys, label in [([3, 4], "y"), ([3, 4], "y"), ([3, 5], "y"), ([3, 4], "z")]
    ]
    assert reprs[0] == reprs[1]
    assert len(set(reprs)) == 3
