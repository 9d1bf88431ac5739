"""What all drawn problems share. A kind draws one at random, or None if the draw is unfair.

A problem is fair when its answer wins by `MARGIN`, and every number in its working is small.
Rounding each impurity to two places moves a gain by 0.01 at most, so two gains can't change places.

A practice link holds only a kind and a seed. So a kind must go on using its generator just as it
does, and go on turning away the same draws.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from sympy import Expr, Rational

from dtbook.questions import Split
from dtbook.text.derivations import derive_rival, derive_split
from dtbook.text.document import Block, Document, Grid
from dtbook.text.formulas import Formula
from dtbook.text.notation import stated
from dtbook.text.translation import tr

from .conventions import LOGARITHMS
from .quiz import Quiz, askable
from .rows import key_of
from .sheet import Sheet, Step, Work

MARGIN = Rational(3, 100)
MAX_DENOMINATOR = 400
MAX_COUNT = 20


@dataclass(frozen=True, kw_only=True)
class Posed:
    """A question as a class gets it, and the steps that answer it."""

    statement: Document
    rules: Sequence[str] = ()  # Those of `conventions.RULES` that it needs.
    work: Work
    new_sheet: Callable[[], Sheet] = lambda: Sheet(detailed=True)
    own_quiz: Callable[[], Quiz] | None = None  # If its results alone would make too small a quiz.

    @cached_property
    def steps(self) -> dict[str, Step]:
        sheet = self.new_sheet()
        self.work(sheet)
        return sheet.steps

    @property
    def results(self) -> list[Step]:
        return [step for step in self.steps.values() if step.is_result]

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.results)

    def quiz(self) -> Quiz:
        return self.own_quiz() if self.own_quiz else Quiz(askable(self.steps))


@dataclass(frozen=True, kw_only=True)
class Problem(Posed):
    """A question that was drawn for an exam or for practice, with its key."""

    derivation: Document | None = None  # For the key, if the steps alone would say too little.
    answer: str
    sought: str  # The one number that stands for the answer in a table, in words,
    sought_step: str  # and the key of its step.
    fingerprint: Hashable  # Equal for two problems with the same counts under different names.
    breadth: int = 0  # What sets the difficulty, if the marks don't show it.

    @cached_property
    def working(self) -> Document:
        lines = [(step.part, step.label, step.worked()) for step in self.steps.values()]
        return self.derivation or Document(Grid((tr("part"), tr("step"), tr("value")), lines))

    @cached_property
    def decimal(self) -> float:
        return self.steps[self.sought_step].decimal

    @cached_property
    def rounded(self) -> str:
        """The value as a student would write it."""
        return f"{self.decimal + 1e-9:.3f}"  # The nudge rounds a half up.

    @property
    def effort(self) -> int:
        """The number of formulas in the working."""
        return sum(isinstance(block, Formula) for block in self.working.flat())


class Brief(NamedTuple):
    """What a draw is asked for. A kind may have its own criterion, or its own sort of column."""

    criterion: str  # "gini" or "entropy".
    columns: str  # "numeric" or "categorical".
    versions: int = 0  # Of the exam. A problem for practice has none.


class Kind(NamedTuple):
    """A kind of problem that can be drawn."""

    draw: Callable[[Random, Brief], Problem | None]
    name: str  # As `--kinds` and practice links have it.
    title: str  # In the practice page's menu,
    place: int  # and where it stands there.
    chapters: Sequence[str]  # Those that teach it, and link to it.
    is_usual: bool  # An exam has it unless other kinds are asked for.
    in_exams: bool


def kind(
    name: str, title: str, place: int, chapters: str, is_usual: bool = False, in_exams: bool = True
) -> Callable[..., Kind]:
    """Turns a function that draws a problem into a `Kind`."""
    return lambda draw: Kind(draw, name, title, place, chapters.split(), is_usual, in_exams)


def by_hand(*values: Expr) -> bool:
    """Entropies always are: their logarithms are of counts, which the sheet lists."""
    return all(not value.is_Rational or value.q <= MAX_DENOMINATOR for value in values)


def clear_winner(splits: Sequence[Split]) -> bool:
    """Whether the first of these ranked questions wins by the margin, with small numbers."""
    runner_up = splits[1].gain if len(splits) > 1 else 0
    lead = splits[0].gain - runner_up
    return bool(lead >= MARGIN) and by_hand(*(split.gain for split in splits))


def counts_of(splits: Sequence[Split]) -> Hashable:
    """The counts that a student works with, whichever class or child is written first."""
    as_written = [sorted(split.counts) for split in splits]
    classes_swapped = [sorted(child[::-1] for child in split.counts) for split in splits]
    first = min(sorted(as_written), sorted(classes_swapped))
    return tuple(map(tuple, first))


def gain_step(split: Split) -> str:
    """The key of the step that has the gain of one of the root's questions."""
    return f"/{key_of(split)}:{'ratio' if split.parent.measure.divided else 'gain'}"


def all_working(splits: Sequence[Split]) -> list[Block]:
    """Every candidate's working, with the parent's only once."""
    return [derive_split(splits[0]), *map(derive_rival, splits[1:])]


def both(first: object, second: object = None) -> str:
    return str(first) if second is None else tr("{one} and {other}", one=first, other=second)


def with_gain(split: Split) -> str:
    return tr("{split}, with gain {value}", split=split, value=stated(split.gain))


def rules_for(criterion: str, *others: str) -> list[str]:
    return [*others, LOGARITHMS] if criterion in ("entropy", "gain_ratio") else list(others)


def impurity_called(criterion: str) -> str:
    return tr("entropy") if criterion == "entropy" else tr("Gini impurity")
