"""The kinds of answer, and how each is marked. No message gives the right answer away."""

import copy
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import sympy
from sympy import Expr, Rational

from ..exact import rational
from ..notation import in_full, stated
from ..questions import Split
from .parsing import UnreadableError, decimal, expression, number, question, steps

MIDPOINT = (
    "That is a value from the data. A threshold lies halfway between two neighbouring values."
)


class Key(Protocol):
    def mark(self, answer: Any) -> str: ...


@dataclass(frozen=True)
class Exercise:
    """`statement` is Markdown. `key` computes the answer when someone first asks for a mark."""

    number: str
    statement: str
    hint: str
    key: Callable[[], Key]


def _right(detail: str) -> str:
    return f"✓ Right: {detail}."


def _wrong(why: str = "") -> str:
    return f"✗ Not yet. {why or 'Check each step, or ask for the hint.'}"


def same(a: Expr, b: Expr, tolerance: float = 1e-30) -> bool:
    """Whether two expressions agree: as numbers, or at several points if they have symbols."""
    symbols = a.free_symbols | b.free_symbols
    names = sorted({str(symbol) for symbol in symbols})
    for start in (3, 5, 11):
        point = {s: Rational(1, start + 4 * names.index(str(s))) for s in symbols}
        x, y = (sympy.N(side.subs(point), 50) for side in (a, b))
        if not (x.is_number and x.is_finite and abs(x - y) <= tolerance * max(abs(y), 1e-3)):
            return False
    return True


def _equal(answer: Any, value: Any) -> bool:
    """Python's own 20/49 is a float, so an answer with floats is allowed their rounding error."""
    value = sympy.sympify(value)
    given = number(answer) if value.is_number else expression(answer)
    floating = decimal(answer) is not None or given.has(sympy.Float)
    return same(given, value, 1e-12 if floating else 1e-30)


def _rounds_to(answer: Any, value: Any, least_digits: int = 2) -> bool:
    """Whether the answer is a decimal that shows the value to so many significant digits."""
    typed, value = decimal(answer), sympy.sympify(value)
    if typed is None or not value.is_number or value.is_Integer:
        return False
    # A float can't show its trailing zeros: 0.006 may stand for 0.0060.
    place = min(int(typed.as_tuple().exponent), typed.adjusted() + 1 - least_digits)
    return bool(typed) and bool(abs(rational(typed) - value) <= Rational(10) ** place / 2)


@dataclass(frozen=True)
class Value:
    """A number or a formula. `mistakes` maps each explanation to the values that it explains."""

    value: Any
    mistakes: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    def mark(self, answer: Any) -> str:
        value = sympy.sympify(self.value)
        marks = [self._mark(step, value) for step in steps(answer, count=value.is_Integer)]
        return next((mark for mark in marks if mark.startswith("✗")), marks[0])

    def _mark(self, answer: Any, value: Expr) -> str:
        shown = stated(value) if value.is_number else str(value)
        try:
            if _equal(answer, value):
                return _right(shown)
            if _rounds_to(answer, value):
                return _right(f"that is the rounded form of {shown}")
            for why, wrong_values in self.mistakes.items():
                if any(_equal(answer, v) or _rounds_to(answer, v) for v in wrong_values):
                    return _wrong(why)
        except UnreadableError as error:
            return _wrong(str(error))
        if _rounds_to(answer, value, least_digits=1):
            return _wrong("Give at least two significant digits, or the exact value.")
        return _wrong()


@dataclass(frozen=True)
class Values:
    """Several exact numbers, in any order."""

    values: Sequence[Any]
    mistakes: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    def mark(self, answer: Any) -> str:
        if isinstance(answer, str):
            answer = re.split(r"(?:\s*(?:[,;]|and))+|(?<=\d)\s+(?=\d)", answer.strip("[] "))
        try:
            items = list(answer) if hasattr(answer, "__iter__") else [answer]
            strays = [a for a in items if not any(_equal(a, value) for value in self.values)]
            for why, wrong_values in self.mistakes.items():
                if any(_equal(a, wrong) for a in strays for wrong in wrong_values):
                    return _wrong(why)
        except UnreadableError as error:
            return _wrong(str(error))
        if strays:
            return _wrong(f"{str(strays[0]).strip()} does not belong in the list.")
        if not all(any(_equal(a, value) for a in items) for value in self.values):
            return _wrong("Those all belong, but the list is not complete.")
        return _right(", ".join(map(in_full, self.values)))


def _name(text: object) -> str:
    """A name without its unit, its capitals or its underscores."""
    return " ".join(re.sub(r"\(.*?\)|_", " ", str(text)).casefold().split())


@dataclass(frozen=True)
class Word:
    """One of some classes, categories or columns."""

    word: Any
    choices: Sequence[str]
    mistakes: Mapping[str, Sequence[Any]] = field(default_factory=dict)

    def mark(self, answer: Any) -> str:
        if _name(answer) == _name(self.word):
            return _right(str(self.word))
        if _name(answer) not in map(_name, self.choices):
            return _wrong(f"Answer with one of {', '.join(map(repr, self.choices))}.")
        fitting = (
            why for why, words in self.mistakes.items() if _name(answer) in map(_name, words)
        )
        return _wrong(next(fitting, ""))


@dataclass(frozen=True)
class BestQuestion:
    """The best threshold question, out of a ranking; any that ties with it is right too."""

    splits: Sequence[Split]
    X: Any

    def mark(self, answer: Any) -> str:
        try:
            feature, threshold = question(answer)
        except UnreadableError as error:
            return _wrong(str(error))
        columns = [column for column in self.X if _name(column) == _name(feature)]
        if not columns:
            return _wrong(f"The columns are {', '.join(self.X)}.")
        for split in self.splits:
            if split.feature == columns[0] and same(threshold, split.threshold, 1e-12):
                if split.gain == self.splits[0].gain:
                    return _right(f"{split}, with gain {stated(split.gain)}")
                return _wrong("That is a candidate, but another one gains more.")
        if threshold in map(rational, self.X[columns[0]]):
            return _wrong(MIDPOINT)
        return _wrong(
            "That threshold is not halfway between two neighbouring values of the column."
        )


@dataclass(frozen=True)
class Function:
    """A function of the reader's, tried on each tuple of arguments beside `reference`."""

    reference: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]

    def mark(self, answer: Any) -> str:
        if not callable(answer):
            return _wrong("Give the function itself: its name, without brackets or quotes.")
        for arguments in self.cases:
            call = f"{getattr(answer, '__name__', 'f')}({', '.join(map(repr, arguments))})"
            try:
                result = answer(*copy.deepcopy(arguments))
            except Exception as error:  # Whatever it is, the reader needs to see it with its input.
                return _wrong(f"{call} raised {type(error).__name__}: {error}")
            expected = self.reference(*arguments)
            if result is None or result is ...:
                return _wrong(f"{call} returned nothing. Does it end with a return?")
            if not _agrees(result, expected):
                return _wrong(f"{call} returned {result}, but should return {expected}.")
        return _right(f"it passes all {len(self.cases)} trials")


def _agrees(result: Any, expected: Any) -> bool:
    try:
        if isinstance(expected, list):
            return len(result) == len(expected) and all(map(_agrees, result, expected))
        return result == expected if isinstance(expected, str) else _equal(result, expected)
    except (UnreadableError, TypeError):
        return False
