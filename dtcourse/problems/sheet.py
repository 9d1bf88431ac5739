"""The steps of a problem. Each kind of problem is a function that writes them on a sheet.

The function goes on with whatever the sheet hands back. For a model answer, that is the step's own
value. For the tutor it may be the reader's, so the same function carries her mistakes forward.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partialmethod
from typing import Any, NamedTuple, Self, TypeAlias

from dtbook.exact import Number
from dtbook.questions import Split
from dtbook.text.document import Block
from dtbook.text.notation import listed, rounded
from dtbook.text.translation import tr

from .sums import Slip, Sum, Term
from .writing import shown

StepValue: TypeAlias = Number | tuple[Number, ...] | str  # Also class counts, or an option's key.
POSITIVE = 0, math.inf
MOST_RIVALS = 12  # Beneath a choice, so many of its leading options are compared.


class Place(NamedTuple):
    """Where on the sheet the next steps go."""

    key: str = ""  # Their keys start with this.
    section: str = ""  # A node or a round.
    subject: str = ""  # What they are about within that, such as one question.
    after: str = ""  # The key of a choice that they would give away.
    is_late: bool = False  # They are numbered after the others, whose numbers readers already hold.
    is_option: bool = False  # They find the score of one option of a choice.
    in_quiz: str | None = ""  # The section, in words that give nothing away. None if none can.


class Scores(NamedTuple):
    """What a choice goes by."""

    of: Callable[[str], Term]  # An option's score. It writes that one's steps, if it has not yet.
    rivals: Sequence[str]  # The options that are worth comparing, best first.
    lowest: bool = False  # The lowest wins.


@dataclass(frozen=True)
class Step:
    """One box of a working."""

    key: str  # The same in every language, and whatever the earlier values are.
    place: Place
    label: str
    value: StepValue
    hint: str
    how: Sum | None = None  # How it follows from the earlier steps,
    slips: Mapping[str, Slip] = field(default_factory=dict)  # and the usual mistakes in that.
    also: Sequence[Sum] = ()  # Other usual formulas.
    needs: Sequence[str] = ()  # The keys of the steps beneath it that `how` doesn't show.
    is_result: bool = False  # A homework would ask for it, so it carries marks.
    is_late: bool = False
    between: tuple[float, float] = (-math.inf, math.inf)  # No working can go on outside these.
    classes: Sequence[Hashable] = ()  # What counts are of.

    options: Mapping[str, str] = field(default_factory=dict)  # Of a choice: their words, by key.
    best: Sequence[str] = ()  # The options that are right. There are several, if they tie.
    takes_all: bool = False  # All its best options are taken together, so a tie is no choice.
    scores: Scores | None = None
    questions: Mapping[str, Split] = field(default_factory=dict)  # If the options are questions.
    offered: Sequence[str] = ()  # The options that her earlier choices leave, if not all.

    @property
    def part(self) -> str:
        """The title that it stands under."""
        return ": ".join(filter(None, [self.place.section, self.place.subject]))

    @property
    def name(self) -> str:
        """What it is called within its section. Its last choice needs no subject."""
        subject = "" if self.scores and not self.place.is_late else self.place.subject
        return ", ".join(filter(None, [subject, self.label]))

    @cached_property
    def term(self) -> Term:
        return Term(self.value, [*filter(None, [self.how]), *self.also], self.slips, self.key)

    @property
    def repeats(self) -> Term | None:
        """The step whose value this one only asks for again, as the chosen stump's error does."""
        is_bare = self.how and self.how.pattern == "{}" and isinstance(self.how.terms[0], Term)
        return next(self.how.steps(), None) if self.how and is_bare else None

    @property
    def is_tie(self) -> bool:
        return len(self.best) > 1 and not self.takes_all

    @property
    def marks(self) -> int:
        """For a result: one for its value, and one for the method if it takes a sum."""
        return (2 if self.how else 1) if self.is_result else 0

    @property
    def decimal(self) -> float:
        assert not isinstance(self.value, str | tuple)
        return float(self.value)

    def in_words(self) -> str:
        """Its value. Of a tie, every side."""
        if self.options:
            keys = dict.fromkeys([str(self.value), *self.best])
            return "; ".join(self.options[key] for key in keys)
        return listed(self.value) if isinstance(self.value, tuple) else shown(self.value)

    def worked(self) -> str:
        """Its value, and how that is reached."""
        value, first = self.in_words(), self.repeats
        how = first.formulas[0] if first and first.formulas else self.how
        if how is None:
            return value
        if how.is_exact and not value.startswith("≈"):
            return f"{how} = {value}"
        return f"{how} ≈ {rounded(self.decimal, 4)}"


@dataclass
class Sheet:
    """`picks` settles ties by key, and with `every_option` any choice. `sides` settles them in the
    order that they come: 2 takes the second side. `answer` may give the value to go on with, in a
    step's place.

    A model answer has tables of its own, so only a `detailed` sheet gets the steps that choose
    nothing in a tree, and only then or with `every_option` are the losing options listed. A table
    may offer hundreds of questions. If `wanted` lists keys, only theirs are worked at once.
    """

    picks: Mapping[str, str] = field(default_factory=dict)
    answer: Callable[[Step], StepValue | None] = lambda step: None
    detailed: bool = False
    every_option: bool = False
    sides: Sequence[int] = ()
    wanted: Sequence[str] | None = None
    overlooked: int | None = None  # The place of a row that the working is to leave out.
    is_assignment: bool = False  # Each prediction is then a result too.

    @classmethod
    def for_assignment(cls, picks: Mapping[str, str]) -> Self:
        return cls(picks, detailed=True, wanted=(), is_assignment=True)

    def __post_init__(self) -> None:
        self.steps: dict[str, Step] = {}
        self.place = Place()
        self.answered: set[str] = set()  # The steps for which `answer` gave a value.
        self.is_exact = True  # Until it goes on from some number that is not a step's own.
        # What a kind can tell the tutor: what to show above the boxes; the rows that could be
        # overlooked; and how to turn the text of her whole tree into her answers to its steps.
        self.context: list[Block] = []
        self.row_labels: Sequence[object] = ()
        self.read_tree: Callable[[str], dict[str, str]] | None = None
        # What the problem starts from, such as a tree to prune, and the steps that made that.
        self.given: list[Block] = []
        self.given_steps: set[str] = set()

    def part(
        self, key: str, section: str, subject: str = "", after: str = "", in_quiz: str | None = ""
    ) -> None:
        self.place = Place(key, section, subject, after, in_quiz=in_quiz)

    def give(self, blocks: Sequence[Block]) -> None:
        """Show the outcome of the steps so far, which are no part of the problem."""
        self.given, self.given_steps = list(blocks), set(self.steps)
        self.context += blocks

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """Write some steps elsewhere, and come back."""
        before, self.place = self.place, place
        yield
        self.place = before

    def key(self, name: object) -> str:
        return f"{self.place.key}:{name}"

    def wants(self, start: str) -> bool:
        """Whether steps whose keys start so are to be written at once."""
        return self.wanted is None or any(key.startswith(start) for key in self.wanted)

    def numbered(self) -> list[Step]:
        """The steps in the order of their numbers."""
        return sorted(self.steps.values(), key=lambda step: step.is_late or step.place.is_late)

    def ties(self) -> list[Step]:
        return [step for step in self.steps.values() if step.is_tie]

    def _write(self, step: Step) -> StepValue | None:
        self.steps[step.key] = step
        given = self.answer(step)
        self.answered |= set() if given is None else {step.key}
        return given

    def value(
        self,
        name: object,
        label: str,
        value: StepValue,
        hint: str,
        how: Sum | None = None,
        slips: Mapping[str, Slip] | None = None,
        **more: Any,
    ) -> Term:
        """Write a step, and get the term that later sums use. `more` are fields of the `Step`."""
        step = Step(self.key(name), self.place, label, value, hint, how, slips or {}, **more)
        given, (low, high) = self._write(step), step.between
        if given is None or isinstance(given, str) or given == value:
            return step.term
        if not isinstance(given, tuple) and not low < given < high:
            return step.term
        self.is_exact = False
        return Term(given, key=step.key)

    result = partialmethod(value, is_result=True)

    def choice(
        self,
        name: object,
        label: str,
        options: Mapping[str, str],
        best: Sequence[str],
        hint: str,
        **more: Any,
    ) -> str:
        """`best` comes from the core. A choice is a result, unless `more` says otherwise."""
        more.setdefault("is_result", True)
        step = Step(
            self.key(name), self.place, label, best[0], hint, options=options, best=best, **more
        )
        value, pick = best[0], self.picks.get(step.key, "")
        if pick in (options if self.every_option else best):  # Its tie may have gone.
            value = pick
        elif step.is_tie and self.sides and (n := len(self.ties())) < len(self.sides):
            if self.sides[n] > len(best):
                raise ValueError(tr("Tie {tie} has only {n} sides.", tie=n + 1, n=len(best)))
            value = best[self.sides[n] - 1]
        given = self._write(replace(step, value=value))
        return given if isinstance(given, str) else value

    def label(
        self,
        name: object,
        label: str,
        classes: Sequence[Hashable],
        best: Sequence[Hashable],
        hint: str,
        **more: Any,
    ) -> Hashable:
        """A choice among classes, which need not be text."""
        by_key = {str(place): each for place, each in enumerate(classes)}
        options = {key: str(each) for key, each in by_key.items()}
        right = [key for key, each in by_key.items() if each in best]
        return by_key[self.choice(name, label, options, right, hint, **more)]


Work: TypeAlias = Callable[[Sheet], object]  # It writes one problem's steps.
