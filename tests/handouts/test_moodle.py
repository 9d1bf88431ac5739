"""What a gap takes, what it says of a mistake, and what becomes of the reader's own text."""

import math
import random
import re

import cloze
import pandas as pd
import pytest

import dtbook as dt

SIGNS = [*"{}~#=%\\&<>\"'$@:/*|^", "&amp;", "&#35;", "{1:SHORTANSWER:=x}", "]]>", "<b>", "é", "決"]


def quiz(folder, table, target="y", **options):
    dt.explain_table(table, target, moodle=folder / "quiz.xml", overwrite=True, **options)
    [question] = cloze.questions(folder / "quiz.xml")
    return question


def gap(question, label, section=""):
    [found] = [g for g in question.gaps if g.label == label and g.section.startswith(section)]
    return found


def test_the_weather_tables_gains_and_their_usual_mistakes(tmp_path):
    table = pd.concat(dt.datasets.weather(), axis=1)
    question = quiz(tmp_path, table, "play", criterion="entropy", multiway=True)
    outlook = gap(question, "outlook?, gain")
    # Quinlan (1986) has 0.246, from 0.940 − 0.694.
    assert outlook.marks == 2 and all(outlook.mark(v).is_right for v in (0.246, 0.247, 0.24675))
    mistakes = {
        0.940 - (0.971 + 0 + 0.971) / 3: "not weighted",
        0.24675 * math.log(2): "natural logarithms",
        0.24675 * math.log10(2): "base 10",
        0.694: "children's weighted impurity",
        -0.247: "",
        0.26: "How far",
    }
    for value, words in mistakes.items():
        assert not outlook.mark(value).is_right and words in outlook.mark(value).feedback
    assert gap(question, "temperature?, gain").mark(0.029).is_right
    choice = gap(question, "the question to ask")
    assert choice.right == "outlook?" and "least gain" in choice.mark("temperature?").feedback


@pytest.mark.parametrize("scale", [1e-7, 1e-3, 1, 1e6])
def test_a_tolerance_scales_with_its_value(tmp_path, scale):
    y = [float(f"{value * scale:.3g}") for value in (12, 15, 41, 47)]
    question = quiz(tmp_path, pd.DataFrame({"dose": [1, 3, 4, 8], "y": y}))
    gain, right = gap(question, "dose, its best gain"), 232.5625 * scale**2  # (30.5 / 2)².
    assert gain.mark(right).is_right and gain.mark(f"{right:.3g}").is_right
    assert not any(gain.mark(right * factor).is_right for factor in (0, 0.97, 1.03))
    assert "sum of squares" in gain.mark(4 * right).feedback
    for each in (each for each in question.gaps if each.is_number):
        ranges = sorted(answer.range for answer in each.answers[:-1])
        assert all(ranges[i][1] < ranges[i + 1][0] for i in range(len(ranges) - 1))


@pytest.mark.parametrize("first", [2015, -2023, 1_000_000])
def test_targets_that_share_their_first_digits_are_told_apart(tmp_path, first):
    table = pd.DataFrame({"x": [1, 2, 4, 7, 8, 9], "y": [first + d for d in (0, 1, 1, 6, 7, 9)]})
    question = quiz(tmp_path, table, max_depth=1, criterion="squared_error")
    figures = int(re.search(r"at least (\d+) significant", question.words)[1])
    leaves = [first + 2 / 3, first + 22 / 3]
    gaps = sorted(question.gaps[-3:-1], key=lambda each: each.right)
    for found, leaf in zip(gaps, leaves, strict=True):
        assert found.mark(f"{leaf:.{figures}g}").is_right
        assert not any(found.mark(other).is_right for other in (*table.y, table.y.mean()))


def test_boostings_menu_has_the_poor_questions_too(tmp_path):
    table = pd.DataFrame({"a": range(0, 60, 2), "b": [7 * i % 30 for i in range(30)]})
    table["y"] = [0.5 + 10 * (a > 20) for a in table.a]
    question = quiz(tmp_path, table, boost=1, keep=["a", "b"])
    assert len(gap(question, "the question to ask").answers) == 2 * 29


def test_a_tolerance_stops_short_of_a_mistake_that_is_near(tmp_path):
    """[10, 10] into [6, 3] and [4, 7] gains 1/22, and by the children's plain mean 2% more."""
    table = pd.DataFrame({"u": [*"p" * 9, *"q" * 11], "y": [*"aaaaaabbb", *"aaaabbbbbbb"]})
    gain = gap(quiz(tmp_path, table), "u?, gain")
    assert gain.mark(1 / 22).is_right
    assert "not weighted" in gain.mark(1 / 2 - (4 / 9 + 56 / 121) / 2).feedback


def test_a_later_round_names_its_own_mistake(tmp_path):
    question = quiz(tmp_path, "x 0 1 2 3 4 5 6 7 8 9\ny + + + - - - + + + -", adaboost=3)
    for number, alpha in enumerate((0.4236, 0.6496, 0.7514), 1):  # As Li Hang rounds them.
        found = gap(question, "α", f"Round {number}")
        assert found.mark(alpha).is_right and "the half" in found.mark(2 * alpha).feedback


def test_a_long_menu_is_cut_short_and_keeps_the_right_option(tmp_path):
    rng = random.Random(0)
    table = pd.DataFrame({name: rng.sample(range(500), 30) for name in "abcd"})
    table["y"] = ["no" if c <= sorted(table.c)[19] else "yes" for c in table.c]
    choice = gap(quiz(tmp_path, table, keep=list("abcd")), "the question to ask")
    assert len(choice.answers) == 61
    assert choice.right == f"c ≤ {sum(sorted(table.c)[19:21]) / 2:g}?"


@pytest.mark.parametrize("seed", range(12))
def test_her_text_stays_text(tmp_path, seed):
    rng = random.Random(seed)
    names = [
        f"{rng.choice(SIGNS)}{letter}{''.join(rng.choices(SIGNS, k=3))}" for letter in "pqrstu"
    ]
    column, target, *classes, one, other = names
    table = pd.DataFrame({column: [one, other] * 3, "x": [1, 2, 3, 1, 2, 4]})
    table[target] = [classes[i] for i in (0, 1, 0, 1, 1, 1)]
    question = quiz(tmp_path, table, target, keep=[column])
    assert all(name in question.words for name in names)
    assert not any(sign in question.html for sign in ("<b>", "$", "\\", "@"))
    assert gap(question, f"{column}?, gain").right == pytest.approx(2 / 9, 1e-5)
    assert gap(question, "the question to ask").right == f"{column}?"
    assert [answer.words for answer in question.gaps[-2].answers] == sorted(classes)
    assert not any(name in question.name for name in names)
