"""The lecture decks, short of how they look: that is for tests/browser/test_slides.py."""

import re

import pytest
from sklearn.tree import export_text

import dtbook as dt
from tools import deck_checks, japanese
from tools.book import NOTEBOOKS, chapter_number, path_of, read
from tools.decks import DECKS, DeckError, Pause, Words, parse_deck, read_deck
from tools.exhibits import cells_of, outputs

GINI = read(path_of(2))
SOUND = """# 2. Gini
Which is better?
Notes:
Begin.
## First
? What is the impurity?
. . .
It is 20/49.
Notes:
About 0.41.
## Second
? And the gain?
. . .
![](#6a9c648c "7-8 10")
Notes:
Wait.
"""


def faults(deck):
    return [fault for check in deck_checks.CHECKS for fault in check(deck)]


def run_python_blocks(path):
    """The names that a student has after typing in a deck's plain `python` blocks, in order."""
    names = {}
    for block in re.findall(r"^```python\n(.*?)^```", path.read_text("utf-8"), re.M | re.S):
        exec(block, names)
    return names


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_deck(path):
    assert faults(read_deck(path)) == []
    run_python_blocks(path)


def test_the_code_on_deck_6_s_slides_gives_the_chapter_s_model():
    [path] = [path for path in DECKS if path.stem == path_of(6).stem]
    typed = run_python_blocks(path)
    chapter = cells_of(read(path_of(6))).provide(["model"])
    for name in ("X", "y", "X_test", "y_test"):
        assert typed[name].equals(chapter[name])
    assert typed["model"].get_params() == chapter["model"].get_params()
    assert export_text(typed["model"], show_weights=True) == export_text(
        chapter["model"], show_weights=True
    )


def test_chapters_1_to_10b_each_have_a_deck():
    taught = [path.stem for path in NOTEBOOKS if chapter_number(read(path)) in range(1, 11)]
    assert [path.stem for path in DECKS] == taught


def test_no_notebook_has_slide_metadata():
    notebooks = NOTEBOOKS + japanese.NOTEBOOKS
    assert [path.name for path in notebooks if '"slideshow"' in path.read_text("utf-8")] == []


def test_a_deck_is_read_into_slides():
    deck = parse_deck(SOUND, GINI)
    _, first, second = deck.slides
    question = Words("What is the impurity?", is_question=True)
    assert first.blocks == [question, Pause(), Words("It is 20/49.")]
    assert first.notes == [Words("About 0.41.")]
    assert second.blocks[-1].parts == (7, 8, 10)
    assert faults(deck) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("20/49", "21/49", "21/49 in 'First'"),
        ("0.41", "0.47", "0.47 in 'First'"),
        ("First", "Gains 37", "37 in 'Gains 37'"),
        ("Notes:\nWait.", "", "Second"),
        ("Second", "First", "First"),
        ("Which is better?", "", "2. Gini"),
        ("? And", "And", "1 questions to the room"),
        (". . .\nIt is", "\nIt is", "no answer after a pause in 'First'"),
        ("It is 20/49.", "", "no answer after a pause in 'First'"),
    ],
)
def test_each_check_can_fail(old, new, fault):
    assert faults(parse_deck(SOUND.replace(old, new), GINI)) == [fault]


def test_a_deck_s_own_code_backs_a_number_and_sees_the_chapter_s_names():
    text = SOUND.replace("Wait.", "It is 10/121.")  # 1 − (21/22)² − (1/22)² is 21/242.
    block = "```show\ngini_of([21, 1])\n```\n"
    assert faults(parse_deck(text + block, GINI)) == ["10/121 in 'Second'"]
    assert faults(parse_deck(text.replace("10/121", "21/242") + block, GINI)) == []


def test_what_one_slide_binds_does_not_reach_the_next():
    blocks = "```show\neveryone = [1, 1]\nprint(everyone)\n```\n```show\neveryone\n```\n"
    *_, first, second = parse_deck(SOUND + blocks, GINI).slides[-1].notes
    cells = cells_of(GINI)
    assert outputs(first, cells) == [{"text/plain": "[1, 1]\n"}]
    assert outputs(second, cells) == [{"text/plain": "[5, 2]"}]


@pytest.mark.parametrize(
    ("block", "error"),
    [
        ("![](#pears)", "no output named 'pears'. It has .*pairs"),
        ("See ![](#pairs)", "a line of its own"),
        ("```show\ngini_of(nobody)\n```", "no name nobody"),
        ("```picture A tree.\ndt.plot_tree(oak)\n```", "no name oak"),
        ("```picture\ndt.plot_pairs(y)\n```", "Alt text must follow"),
        ("```show\ndt.plot_pairs(y)\n```", "This draws"),
    ],
)
def test_a_mistake_in_a_deck_is_named(block, error):
    with pytest.raises(DeckError, match=error):
        faults(parse_deck(SOUND + block, GINI))


def test_a_brief_tree_has_two_lines_in_each_box():
    X, y = dt.datasets.students()
    tree = dt.grow(X, y, max_depth=1)
    ax = dt.plot_tree(tree, brief=True, footnote=False)
    boxes = [text.get_text() for text in ax.texts if text.get_bbox_patch()]
    assert boxes == ["study ≤ 3.5?\n[5, 2]", "pass\n[2, 2]", "pass\n[3, 0]"]
    with pytest.raises(ValueError, match="no room for rows"):
        dt.plot_tree(tree, brief=True, X=X, y=y)
