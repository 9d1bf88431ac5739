import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from sympy import Rational

import dtbook as dt
from dtbook.exercises import EXERCISES, mistakes
from dtbook.exercises.marking import MIDPOINT, Value
from dtbook.notation import rounded


@pytest.mark.parametrize(
    "answer",
    [
        Rational(3, 8),
        Fraction(6, 16),
        3 / 8,
        np.float32(0.375),
        Decimal("0.375"),
        " 24/64 ",
        "37.5%",
        "1 − (6/8)² − (2/8)^2",
        "2(3/4)(1/4)",
        1 - 0.75**2 - 0.25**2,
    ],
)
def test_equal_values_pass_in_any_form(answer):
    assert dt.check("2.1", answer) == "✓ Right: 3/8 = 0.375."


@pytest.mark.parametrize(
    "answer",
    [
        dt.entropy([5, 1]),
        "log₂3 + 1 − (5/6)log₂5",
        sympy.log(6, 2) - 5 * sympy.log(5, 2) / 6,
        math.log2(6) - 5 / 6 * math.log2(5),
    ],
)
def test_logarithms_pass_in_any_form(answer):
    assert dt.check("3.2", answer).startswith("✓ Right: log₂3")


@pytest.mark.parametrize("answer", [0.14, "0.137", 0.13714, "13.7%"])
def test_a_rounded_decimal_is_shown_the_exact_value(answer):
    assert dt.check("2.2", answer) == "✓ Right: that is the rounded form of 24/175 ≈ 0.137."


@pytest.mark.parametrize(
    "answer",
    [0.1, 0.13, 0.138, "0.140", "137/1000", 0, "n", "", "oops(", [1], "1/0", math.nan, object()],
)
def test_wrong_answers_fail_without_raising(answer):
    assert dt.check("2.2", answer).startswith("✗")


@pytest.mark.parametrize(
    ("number", "answer", "message"),
    [
        ("2.2", "12/25 - (0 + 24/49)/2", mistakes.UNWEIGHTED),
        ("2.2", "12/25 - 0 - 24/49", mistakes.UNWEIGHTED),
        ("2.2", "7/10 * 24/49", mistakes.NOT_SUBTRACTED),
        ("2.1", "1 - (6/8)^2 - 2/8", mistakes.SQUARE),
        ("2.1", 0.19, mistakes.SQUARE),
        ("2.1", "5/8", mistakes.ALIKE),
        ("3.1", 1.04, mistakes.NATURAL_LOG),
        ("3.2", "-(5/6) ln(5/6) - (1/6) ln(1/6)", mistakes.NATURAL_LOG),
        ("3.1", 0.452, mistakes.COMMON_LOG),
        ("3.1", -1.5, mistakes.SIGN),
        ("3.3", 0.99 - 5 / 9 * 0.97 - 4 / 9, mistakes.ROUNDED_EARLY),
        ("3.3", 0.0067, mistakes.ROUNDED_EARLY),
        ("9.1", "29/3", mistakes.SAMPLE),
        ("4.1", [1.5, 2, 3], MIDPOINT),
        ("4.2", "age <= 2", MIDPOINT),
        ("4.2", ("age", 4), MIDPOINT),
        ("4.2", "age ≤ 8", "That is a candidate, but another one gains more."),
        ("4.2", "weight <= 3", "The columns are age."),
        ("4.1", "1.75, 2.5", "Those all belong, but the list is not complete."),
    ],
)
def test_each_mistake_gets_its_own_message(number, answer, message):
    assert dt.check(number, answer) == f"✗ Not yet. {message}"


@pytest.mark.parametrize("number", EXERCISES)
def test_no_known_mistake_passes_or_gives_the_answer_away(number):
    assert "in place of the dots" in dt.check(number, ...)
    assert dt.hint(number).startswith("Hint: ")
    key = EXERCISES[number].key()
    for nonsense in ("?", [], print, 123456):
        assert key.mark(nonsense).startswith("✗")
    if isinstance(key, Value):
        for why, values in key.mistakes.items():
            assert str(key.value) not in why.split()
            assert rounded(key.value) not in why
            # A slip may happen to change nothing, as rounding does to 1/2. Then it is no mistake.
            marks = {key.mark(value) for value in values if abs(sympy.N(value - key.value)) > 1e-20}
            assert marks <= {f"✗ Not yet. {why}"}


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        ("1.2", "6 of 7"),
        ("5.3", "34 out of 45 flowers"),
        ("2.1", "G = 3/8 = 0.375"),
        ("2.2", "24/175 ≈ 0.137"),
        ("2.2", "≈ 0.137"),
        ("2.3", 0.167 - 0.125),
        ("2.4", "N/(N-1)"),
        ("3.1", "1.5 bits"),
        ("3.3", "7.2e-3"),
        ("3.5", "log_2(6)"),
        ("4.1", "1.75 2.5 4.5"),
        ("4.1", "1.75, 2.5, and 4.5"),
        ("4.2", "Age <= 3 weeks"),
        ("5.2", "5 leaves"),
        ("9.3", 15),
    ],
)
def test_answers_pass_as_the_book_itself_writes_them(number, answer):
    assert dt.check(number, answer).startswith("✓")


@pytest.mark.parametrize(
    ("number", "answer", "message"),
    [
        ("2.1", "3/8 = 0.9", "Check each step"),
        ("1.2", "5 of 7", "Check each step"),
        ("2.1", "3 eighths", "without words"),
        ("4.2", "age <= 3 years", "without words"),
        ("12.1", "1,250", "Leave out commas"),
        ("1.1", "fails", "one of 'pass', 'fail'"),
        (
            "10.4",
            lambda trees: [sorted(v)[len(v) // 2] for v in np.transpose(trees)],
            "should return",
        ),
    ],
)
def test_near_misses_are_told_what_is_wrong(number, answer, message):
    assert message in dt.check(number, answer)


def test_formulas_and_questions():
    assert dt.check("2.4", "1 + 1/(n - 1)").startswith("✓")
    assert dt.check("2.4", "(n - 1)/n").startswith("✗")
    X, y = dt.datasets.iris("train")
    for answer in (
        dt.rank_splits(X[y != "setosa"].iloc[:, :2], y[y != "setosa"])[0],
        "Sepal length ≤ 6.15?",
        ("sepal length (cm)", "123/20"),
    ):
        assert dt.check("4.4", answer).startswith("✓")


def test_a_function_is_shown_the_input_that_fails():
    def first_counts(children):
        return sum(child[0] for child in children)

    assert dt.check("1.4", first_counts).endswith(
        "first_counts([[1, 4], [6, 2]]) returned 7, but should return 10."
    )
    assert "raised IndexError" in dt.check("1.4", lambda children: children[5])
    assert "returned nothing" in dt.check("1.4", lambda children: None)


def test_an_unknown_exercise():
    with pytest.raises(ValueError, match="no exercise '99'"):
        dt.check("99", 1)
