"""What every sheet and key is made of, whether its problems are drawn or the teacher's own."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from dtbook.text.document import Block, Document, Heading, Text
from dtbook.text.translation import tr, trn

from ..pages import Ledger, html, page, tag, wrap
from ..problems.conventions import RULES, rule
from ..problems.drawn import Posed
from ..problems.sheet import Step
from . import pandoc

CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6  # With no vowels, a code spells no word.
LONGEST_SUM = 56  # A longer one is left out of a table of marks.


def code_of(problems: Iterable[Posed]) -> str:
    """A name for some problems. It is made from the questions alone, so it gives nothing away."""
    text = "\n".join(problem.statement.markdown() for problem in problems)
    digest = hashlib.sha256(text.encode()).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])


class _Blank(Text):
    """Words that a page follows with a line to write on."""


class Question(Document):
    """A numbered question. A page keeps it on one side, with `room` millimetres to work in."""

    def __init__(self, number: int, worth: str, statement: Document, room: int) -> None:
        self.title = tr("Question {number}", number=number)
        self.worth, self.statement, self.room = worth, statement, room
        super().__init__(Heading(self.title), Text(worth), statement)


@dataclass(frozen=True)
class Handout:
    title: str  # It holds none of the reader's text.
    blocks: Sequence[Block]

    def markdown(self) -> str:
        return pandoc.markdown(Document(Heading(self.title, 1), *self.blocks))

    def page(self) -> str:
        """It prints its title at the top of every side."""
        whole = page(self.title, html(Heading(self.title, 1)), *map(_html, self.blocks))
        head = f'@page {{ @top-right {{ content: "{self.title}"; font: 9pt sans-serif; }} }}'
        return whole.replace("</style>", f"{head}\n</style>", 1)


def _html(block: Block) -> str:
    if isinstance(block, _Blank):
        return tag("p", block.words, "name")
    if isinstance(block, Question):
        heading = wrap("h2", f"{block.title} {tag('span', block.worth, 'marks')}")
        space = f'<div style="height: {block.room}mm"></div>'
        return wrap("section", heading + html(block.statement) + space, "question")
    return html(block)


def sheet(label: str, problems: Sequence[Posed], body: Iterable[Block]) -> Handout:
    needed = [rule(name) for name in RULES if any(name in each.rules for each in problems)]
    advice = tr(
        "Show your working. Give exact values, or decimals to three places, and to more if that "
        "leaves under three significant figures."
    )
    opening = _Blank(tr("Name:")), Text(f"{_total(problems)} {advice}"), *needed
    return Handout(tr("Decision trees: {label}", label=label), [*opening, *body])


def key(label: str, problems: Sequence[Posed], body: Iterable[Block]) -> Handout:
    advice = tr(
        "A step earns its marks if it follows rightly from the student's own earlier values. "
        "Of two marks, one is for the method."
    )
    opening = Text(f"{_total(problems)} {advice}")
    return Handout(tr("Decision trees: key to {label}", label=label), [opening, *body])


def _total(problems: Sequence[Posed]) -> str:
    total = sum(problem.marks for problem in problems)
    return trn("There is {n} mark in all.", "There are {n} marks in all.", total)


def in_marks(marks: int) -> str:
    return trn("[{n} mark]", "[{n} marks]", marks)


def marks_table(results: Sequence[Step]) -> Ledger:
    """A line for each result, with its last sum if that is short. A part is named only once."""
    lines = []
    for section, steps in groupby(results, lambda step: step.place.section):
        for place, step in enumerate(steps):
            value = step.worked() if len(step.worked()) <= LONGEST_SUM else step.in_words()
            value = tr("{label} (a tie)", label=value) if len(step.best) > 1 else value
            value = value if step.options else pandoc.Figures(value)
            lines.append(("" if place else section, step.name, value, step.marks))
    return Ledger((tr("part"), tr("step"), tr("value"), tr("marks")), lines)
