"""The book's exercises, which mark the reader's answers."""

from typing import Any

from ..sentences import Lines
from . import part1, part2
from .marking import Exercise

EXERCISES = {exercise.number: exercise for part in (part1, part2) for exercise in part.EXERCISES}


def _find(number: str) -> Exercise:
    if str(number) not in EXERCISES:
        raise ValueError(f"There is no exercise {number!r}. Give its number, such as '2.1'.")
    return EXERCISES[str(number)]


def check(number: str, answer: Any = ...) -> str:
    """Say whether an answer to an exercise is right, and if it is a known mistake, which.

    An answer is a number, an expression, a question or a function; all but the last may be text.

    >>> check("2.1", "3/8")
    ✓ Right: 3/8 = 0.375.
    """
    exercise = _find(number)
    if answer is ... or answer is None:
        return Lines(f'Put your answer in place of the dots. For a hint, run dt.hint("{number}").')
    return Lines(exercise.key().mark(answer))


def hint(number: str) -> str:
    """A nudge towards the answer of an exercise."""
    return Lines(f"Hint: {_find(number).hint}")
