"""How a step's numbers are written: fractions while they can be read, with a decimal beside."""

from collections.abc import Sequence

import sympy
from sympy import Expr

from dtbook.exact import rational
from dtbook.text.document import Block, Grid, Text
from dtbook.text.escaping import printable
from dtbook.text.notation import in_full, rounded, stated
from dtbook.text.substitution import BY_HAND
from dtbook.text.translation import tr
from dtbook.text.whole import FULL_ROWS


class Note(Text):
    """A paragraph that stays on one line in a terminal, so that its advice can be pasted."""

    def text(self) -> str:
        return printable(self.words)


def phrase(words: str) -> str:
    """Words that are translated later, where they are shown. `make po` finds them by this."""
    return words


def shown(value: Expr) -> str:
    """'1/14 ≈ 0.07143', or only the decimal where the fraction has grown unreadable."""
    if isinstance(value, float):
        return f"≈ {rounded(value, 4)}"
    return BY_HAND.stated(value if isinstance(value, Expr) else rational(value))


def in_full_if_short(value: Expr) -> str | None:
    """A small fraction or a short decimal, if the value is one."""
    number = sympy.sympify(value)
    if number.is_Rational and number.q > 16 and 10**6 % number.q == 0:
        return in_full(number)
    return str(number) if number.is_Integer or BY_HAND.keeps(number) else None


def in_a_sum(value: Expr) -> str:
    """A value as a part of a sum."""
    text = in_full_if_short(value) or rounded(value, 4)
    return f"({text.replace('-', '−')})" if "/" in text or text[0] == "-" else text


def listing(header: Sequence[object], lines: Sequence[Sequence[object]]) -> list[Block]:
    """A table with a line for each row, as far as anyone would read."""
    if len(lines) <= FULL_ROWS:
        return [Grid(header, lines)]
    rest = tr(
        "Only the first {shown} of the {rows:,} rows are shown.", shown=FULL_ROWS, rows=len(lines)
    )
    return [Grid(header, lines[:FULL_ROWS]), Text(rest)]


def in_words(value: object, is_number: bool) -> object:
    """A cell of a table. A number that is a short decimal, as the reader's own are, stays one."""
    if value is None or not is_number:
        return "?" if value is None else value
    exact = rational(value)
    return in_full(exact) if 10**6 % exact.q == 0 else shown(exact)


def as_given(value: Expr) -> str:
    """A setting, such as a price or a rate, with nothing rounded away."""
    return in_full(value) if value.is_Rational else stated(value)
