"""A reader's answer, in whatever form they typed it, as sympy or as a question."""

import re
from decimal import Context, Decimal
from tokenize import TokenError
from typing import Any

import numpy as np
import sympy
from sympy.parsing import sympy_parser

from ..exact import rational
from ..questions import Split

_SIGNS = str.maketrans({"−": "-", "×": "*", "·": "*", "÷": "/", "²": "^2", "³": "^3", "%": "/100"})
_NAMES = {"log2": lambda x: sympy.log(x, 2), "ln": sympy.log, "e": sympy.E, "N": sympy.Symbol("n")}
_UNIT = re.compile(r"\s*(bits?|cm|weeks?|litres?|leaf|leaves|rows?|errors?|flowers?|birds?)\s*$")
_DECIMAL = re.compile(r"(-?\d*\.?\d+(?:[eE]-?\d\d?)?) ?(%?)")
_GRAMMAR = (
    *sympy_parser.standard_transformations,
    sympy_parser.rationalize,
    sympy_parser.convert_xor,
    sympy_parser.implicit_multiplication,
)


class UnreadableError(Exception):
    """An answer of the wrong kind. The message says what was expected."""


def steps(answer: Any, *, count: bool) -> list[Any]:
    """The values in an answer such as 'G = 3/8 ≈ 0.38', without their name or unit.

    '6 of 7' is 6 where a count is wanted, and otherwise 6/7.
    """
    if not isinstance(answer, str):
        return [answer]
    text = re.sub(r"(\d+) (?:out )?of (\d+)", r"\1" if count else r"\1/\2", answer)
    text = re.sub(r"^\s*(?:[^\W\d]\w*\s*)?[=≈]", "", text)
    return [_UNIT.sub("", step).strip() for step in re.split("[=≈]", text)]


def expression(answer: Any) -> sympy.Expr:
    """A number or formula. Text may use ^, ², ·, −, % and log₂7, and is evaluated as Python."""
    try:
        if isinstance(answer, str):
            text = re.sub("log₂|log_2", "log2", re.sub(r"log(?:₂|_2)\s*(\d+)", r"log2(\1)", answer))
            value = sympy_parser.parse_expr(text.translate(_SIGNS).strip(), dict(_NAMES), _GRAMMAR)
        else:
            value = answer if isinstance(answer, sympy.Expr) else rational(answer)
        if isinstance(value, sympy.Expr) and (value.free_symbols or value.evalf().is_real):
            return value
    except (SyntaxError, TokenError, TypeError, ValueError, AttributeError, NameError, IndexError):
        pass
    commas = isinstance(answer, str) and re.search(r"\d,\d", answer)
    advice = "Leave out commas, and write" if commas else "Write"
    raise UnreadableError(f"{answer!r} can't be read. {advice} a number as '2/3' or 0.67.")


def number(answer: Any) -> sympy.Expr:
    """An `expression` with no letters left in it."""
    value = expression(answer)
    if value.free_symbols:
        raise UnreadableError(f"{answer!r} can't be read. Give the number alone, without words.")
    return value


def decimal(answer: Any) -> Decimal | None:
    """The digits of an answer that was typed as a decimal, which may therefore be rounded."""
    if type(answer) is int or isinstance(answer, float | np.floating | Decimal | sympy.Float):
        return Context(prec=12).normalize(Decimal(str(answer)))  # 0.167 - 0.125 is 0.042.
    if isinstance(answer, str) and (match := _DECIMAL.fullmatch(answer.strip())):
        return Decimal(match[1]).scaleb(-2 if match[2] else 0)
    return None


def question(answer: Any) -> tuple[str, sympy.Expr]:
    """A feature and a threshold, from a Split, a pair, or text such as 'study <= 3.5'."""
    if isinstance(answer, Split):
        answer = answer.feature, answer.threshold
    elif isinstance(answer, str):
        answer = re.split(r"<=|>=|[<>≤≥]", _UNIT.sub("", answer.strip(" ?")))
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise UnreadableError("Give a question, such as 'height <= 1.5'.")
    return str(answer[0]), number(answer[1])
