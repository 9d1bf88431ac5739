"""The kinds of typed answer, and how each is marked. No message gives the right answer away.

A mark is right (✓), wrong (✗), or a request for an answer that can be read (?). A key is plain
data, so that the website can take it ready made. `mistakes` maps each explanation to the wrong
answers that it explains.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import sympy
from sympy import Expr, Rational

from dtbook.text.notation import in_full, stated
from dtbook.text.translation import tr, translated

from .answers import (
    Wanted,
    agreed,
    exactly,
    read_chain,
    read_choice,
    read_list,
    read_question,
    restated,
)
from .arithmetic import Letters, Quantity, Real, WordError, mp, within
from .rounding import NEAR, Fit, fit, mistake_or_rounding
from .spelling import UnreadableError

Mistakes = Mapping[str, Sequence[Expr]]


def right(detail: str) -> str:
    return "✓ " + tr("Right: {detail}.", detail=detail)


def wrong(why: str = "") -> str:
    return "✗ " + tr("Not yet. {why}", why=why or tr("Check each step, or ask for the hint."))


def read_as(reading: object) -> str:
    return " " + tr("Read as {reading}.", reading=reading)


@dataclass(frozen=True)
class Key:
    """The right answer to an exercise, and the likely wrong ones."""

    wanted: Wanted = field(default=Wanted(), kw_only=True)

    def mark(self, answer: object) -> str:
        try:
            return self.judge(answer)
        except UnreadableError as error:
            return "? " + tr("Not marked. {why}", why=self._obstacle(error))

    def preview(self, answer: object) -> str:
        """How an answer is read, or why it can't be. This says nothing of its being right."""
        try:
            return read_as(self.reading(answer)).strip()
        except UnreadableError as error:
            return self._obstacle(error)

    def _obstacle(self, error: UnreadableError) -> str:
        if isinstance(error, WordError):
            return f"{tr('Words are not read.')} {self.form()}"
        return str(error)

    def form(self) -> str:
        """What to type."""
        return tr("Give just the {label}: a number, or a sum such as 1 - 2/7.", label=self.label)

    @property
    def label(self) -> str:
        return tr(self.wanted.label)

    def reading(self, answer: object) -> str:
        raise NotImplementedError

    def judge(self, answer: object) -> str:
        raise NotImplementedError


def gives(quantity: Quantity, value: Expr) -> bool:
    """An exercise has no steps, so rounding explains only what she has typed."""
    return fit(quantity, exactly(value)) == Fit.RIGHT


def _decimal(value: Real) -> str:
    return mp.nstr(value, 6).removesuffix(".0")


def _is_plain(quantity: Quantity) -> bool:
    return bool(re.fullmatch(r"−?[\d.]*(/\d+|%|e.*)?", quantity.shown))


def _as_read(quantity: Quantity, answer: object, in_numbers: bool = True) -> str:
    """What was read, unless that is just what was typed."""
    if _is_plain(quantity) and quantity.shown in ("", str(answer).strip()):
        return ""
    return read_as(_worked(quantity) if in_numbers else quantity.shown)


def _worked(quantity: Quantity) -> str:
    if _is_plain(quantity):
        return quantity.shown
    return f"{quantity.shown} = {_decimal(quantity.value)}"


def _cross(why: str, quantity: Quantity, as_read: str) -> str:
    if quantity.doubtful:
        raise UnreadableError(tr("That has two readings, so add brackets.") + as_read)
    return wrong(why) + as_read


@dataclass(frozen=True)
class Value(Key):
    """A number. If it counts some of `out_of` rows, '34 of 45' and '34/45' are right for 34."""

    value: Expr
    mistakes: Mistakes = field(default_factory=dict)
    out_of: int = 1

    def reading(self, answer: object) -> str:
        return _worked(self.read(answer)[-1])

    def read(self, answer: object) -> list[Quantity]:
        """A chain of values. A last bracket that equals what is before it only says it again."""
        with suppress(UnreadableError):
            if text := restated(answer):
                *earlier, last = chain = self._counts(read_chain(text, self.wanted, {}))
                agreed(chain)
                return [*earlier, last._replace(doubtful=last.doubtful or ") =" in text)]
        *earlier, last = self._counts(read_chain(answer, self.wanted, {}))
        is_bare_product = bool(re.match(r"[-\d./% ]+= ", restated(answer) or ""))
        return [*earlier, last._replace(doubtful=last.doubtful or is_bare_product)]

    def judge(self, answer: object) -> str:
        values = self.read(answer)
        value, target = sympy.sympify(self.value), exactly(self.value)
        if not gives(values[-1], value):
            return _cross(self._explain(values), values[-1], _as_read(values[-1], answer))
        agreed(values)
        surest = min(reversed(values), key=lambda quantity: quantity.slack)
        if not within(surest.value, target, surest.slack):  # 5/36 ≈ 0.14, but it is not 24/175.
            return _cross(self._explain([surest]), surest, _as_read(surest, answer))
        if within(surest.value, target):
            detail = stated(value)
        elif surest.shown and _is_plain(surest):
            detail = tr("that is the rounded form of {value}", value=stated(value))
        else:
            detail = tr("but for rounding, that is {value}", value=stated(value))
        return right(detail) + _as_read(surest, answer)

    def _counts(self, values: list[Quantity]) -> list[Quantity]:
        """Where rows are counted, 34/45 is 34, and a share beside its count adds nothing."""
        counts: list[Quantity] = []
        for quantity in values:
            count, slack = quantity.value * self.out_of, quantity.slack * self.out_of
            if quantity.value >= 1 and re.fullmatch(rf"\d+/{self.out_of}|[\d.]+%", quantity.shown):
                counts.append(quantity._replace(value=count))  # 8 of 8 is not 1 row.
            elif self.out_of == 1 or not 0 < quantity.value < 1:
                counts.append(quantity)
            elif not slack and within(count, mp.nint(count)):
                counts.append(quantity._replace(value=count))
            elif not any(within(count, other.value, slack) for other in values + counts):
                counts.append(quantity)
        return counts or values

    def _explain(self, values: list[Quantity]) -> str:
        last, target = values[-1], exactly(self.value)
        alike = [v for v in values if within(v.value, last.value, v.slack + last.slack)]
        surest = min(reversed(alike), key=lambda quantity: quantity.slack)
        is_coarse = _is_plain(last) and last.value and fit(last, target) == Fit.COARSE
        for why, mistaken in self.mistakes.items():
            if any(gives(surest, value) for value in mistaken) and not gives(surest, self.value):
                if is_coarse and last.slack:
                    raise UnreadableError(mistake_or_rounding(tr(why)))
                return tr(why)
        if mp.isint(target):
            if gives(last, Rational(self.value, self.out_of)):
                raise UnreadableError(tr("That is a proportion. The exercise asks how many."))
            return ""
        if is_coarse:
            raise UnreadableError(
                tr("That has too few digits. End with the exact value, or with more places.")
            )
        as_percentage = Quantity(last.value / 100, "", (last.slack or mp.mpf(0.5)) / 100)
        if 0 < target < 1 and "%" not in last.shown and gives(as_percentage, self.value):
            raise UnreadableError(
                tr("If that is a percentage, give it its % sign, or write it as a fraction of 1.")
            )
        if not last.value or not within(
            last.value, target, max(last.slack, abs(target) * NEAR / 2)
        ):
            return ""
        return tr(
            "That is close, but it is neither the exact value nor a correct rounding of it. If you "
            "rounded on the way, keep more digits."
        )


@dataclass(frozen=True)
class Expression(Key):
    """A formula with letters in it. Two count as equal if they agree at four odd points."""

    value: Expr
    mistakes: Mistakes = field(default_factory=dict)

    def _points(self) -> list[Letters]:
        names = sorted(str(symbol).casefold() for symbol in self.value.free_symbols)
        starts = (2, 3, 5, 11)
        return [{name: 1 / mp.sqrt(at + 6 * i) for i, name in enumerate(names)} for at in starts]

    def form(self) -> str:
        return tr("Give a formula in {letters}.", letters=", ".join(self._points()[0]))

    def reading(self, answer: object) -> str:
        return read_chain(answer, self.wanted, self._points()[0])[-1].shown

    def judge(self, answer: object) -> str:
        points = self._points()
        chains = [read_chain(answer, self.wanted, point) for point in points]

        def equals(formula: Expr) -> bool:
            pairs = zip(chains, points, strict=True)
            return all(within(chain[-1].value, exactly(formula, at)) for chain, at in pairs)

        is_right = equals(self.value)
        last = agreed(chains[0]) if is_right else chains[0][-1]
        as_read = _as_read(last, answer, in_numbers=False)
        if is_right:
            return right(str(self.value).replace("**", "^")) + as_read
        fitting = (why for why, formulas in self.mistakes.items() if any(map(equals, formulas)))
        return _cross(tr(next(fitting, "")), last, as_read)


@dataclass(frozen=True)
class Values(Key):
    """Several exact numbers, in any order."""

    values: Sequence[Expr]
    mistakes: Mistakes = field(default_factory=dict)

    def form(self) -> str:
        return tr("Give just the numbers, with commas between them.")

    def reading(self, answer: object) -> str:
        return "; ".join(map(_worked, read_list(answer, self.wanted)[:12]))

    def judge(self, answer: object) -> str:
        items = [item.value for item in read_list(answer, self.wanted)]
        if not items:
            raise UnreadableError(tr("That list is empty."))

        def among(item: Real, values: Sequence[Expr]) -> bool:
            return any(within(item, exactly(value)) for value in values)

        strays = [item for item in items if not among(item, self.values)]
        as_read = read_as("; ".join(map(_decimal, items[:12])))
        for why, values in self.mistakes.items():
            if strays and all(among(stray, values) for stray in strays):
                return wrong(tr(why)) + as_read
        if strays:
            return (
                wrong(tr("{value} does not belong in the list.", value=_decimal(strays[0])))
                + as_read
            )
        if not all(any(among(item, [value]) for item in items) for value in self.values):
            return wrong(tr("Those all belong, but the list is not complete.")) + as_read
        return right(", ".join(map(in_full, self.values)))


@dataclass(frozen=True)
class Word(Key):
    """A class, a category or a column. `others` says what is wrong with each of the rest."""

    word: str
    others: Mapping[str, str]

    @property
    def choices(self) -> list[str]:
        return sorted([self.word, *self.others])

    def reading(self, answer: object) -> str:
        return translated(read_choice(answer, self.wanted, self.choices))

    def judge(self, answer: object) -> str:
        choice = read_choice(answer, self.wanted, self.choices)
        if choice == self.word:
            return right(translated(choice))
        return wrong(tr(self.others[choice])) + read_as(translated(choice))


@dataclass(frozen=True)
class BestQuestion(Key):
    """The best threshold question; any that ties with it is right too."""

    gains: Mapping[tuple[str, Rational], Expr]  # By column and threshold, best first.
    cells: Mapping[str, Sequence[Rational]]  # Each column's different values, rising.
    mistakes: Mapping[str, Sequence[tuple[str, Rational]]] = field(default_factory=dict)

    def form(self) -> str:
        return tr("Give one question, such as height <= 1.5.")

    def reading(self, answer: object) -> str:
        column, threshold, equal_goes_low = read_question(answer, self.wanted, self.cells)
        return f"{translated(column)} {'≤' if equal_goes_low else '<'} {_decimal(threshold.value)}"

    def judge(self, answer: object) -> str:
        column, threshold, equal_goes_low = read_question(answer, self.wanted, self.cells)
        typed = threshold.value
        cells, best = self.cells[column], next(iter(self.gains.values()))
        n_low = sum(
            equal_goes_low if within(typed, cell) else cell < typed for cell in map(exactly, cells)
        )
        if not 0 < n_low < len(cells):
            return wrong(tr("That question sends every row the same way."))
        cut = (cells[n_low - 1] + cells[n_low]) / 2  # The candidate that parts the same rows.
        as_read = read_as(self.reading(answer))
        if self.gains[column, cut] != best:
            fitting = (why for why, asked in self.mistakes.items() if (column, cut) in asked)
            return wrong(tr(next(fitting, "")) or tr("Another question gains more.")) + as_read
        if not within(typed, exactly(cut)):
            raise UnreadableError(
                tr("That parts the right rows. Now put it halfway between two neighbouring values.")
            )
        return right(
            tr(
                "{question}, with gain {gain}",
                question=f"{translated(column)} ≤ {in_full(cut)}",
                gain=stated(best),
            )
        )
