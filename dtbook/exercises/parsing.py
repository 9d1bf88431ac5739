"""A reader's answer, in whatever form they typed it, as sympy or as a question."""

import re
from decimal import Decimal
from tokenize import TokenError
from typing import Any

import numpy as np
import sympy
from sympy.parsing import sympy_parser

from ..exact import rational
from ..questions import Split

_SIGNS = str.maketrans({"−": "-", "×": "*", "·": "*", "÷": "/", "²": "^2", "³": "^3", "%": "/100"})
_NAMES = {"log2": lambda x: sympy.log(x, 2), "ln": sympy.log, "e": sympy.E, "N": sympy.Symbol("N")}
_GRAMMAR = (
    *sympy_parser.standard_transformations,
    sympy_parser.rationalize,
    sympy_parser.convert_xor,
    sympy_parser.implicit_multiplication,
)


class UnreadableError(Exception):
    """An answer of the wrong kind. The message says what was expected."""


def expression(answer: Any) -> sympy.Expr:
    """A number or formula. Text may use ^, ², ·, −, % and log₂7, and is evaluated as Python."""
    try:
        if isinstance(answer, str):
            text = re.sub(r"log₂\s*(\d+)", r"log2(\1)", answer).replace("log₂", "log2")
            value = sympy_parser.parse_expr(text.translate(_SIGNS).strip(), dict(_NAMES), _GRAMMAR)
        else:
            value = answer if isinstance(answer, sympy.Expr) else rational(answer)
        if isinstance(value, sympy.Expr) and (value.free_symbols or value.evalf().is_real):
            return value
    except (SyntaxError, TokenError, TypeError, ValueError, AttributeError, NameError, IndexError):
        pass
    raise UnreadableError(
        f"{answer!r} can't be read as a number or a formula, such as '2/3' or 0.67."
    )


def decimal(answer: Any) -> Decimal | None:
    """The digits of an answer that was typed as a decimal, which may therefore be rounded."""
    if isinstance(answer, float | np.floating | Decimal | sympy.Float):
        return Decimal(str(answer)).normalize()
    if isinstance(answer, str) and (
        match := re.fullmatch(r"(-?\d*\.\d+|\d+(?= ?%)) ?(%?)", answer.strip())
    ):
        return Decimal(match[1]).scaleb(-2 if match[2] else 0)
    return None


def question(answer: Any) -> tuple[str, sympy.Expr]:
    """A feature and a threshold, from a Split, a pair, or text such as 'study <= 3.5'."""
    if isinstance(answer, Split):
        answer = answer.feature, answer.threshold
    elif isinstance(answer, str):
        answer = re.split(r"<=|>=|[<>≤≥]", answer.strip(" ?"))
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise UnreadableError("Give a question, such as 'height <= 1.5'.")
    return str(answer[0]), expression(answer[1])
