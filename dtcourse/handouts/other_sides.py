"""The part of a key that follows each tie's other side, and the ties that only it leads to."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from dtbook.text.document import Block, Heading, Text
from dtbook.text.translation import tr

from ..advice import option
from ..pages import Ledger
from ..problems.sheet import Sheet, Step
from ..problems.task import Answer
from ..problems.ties import sides_for
from ..reading.notes import TableError

MOST_CHANGES = 8  # If a side changes more results, the key gives just its outcome.
MOST_LINES, MOST_RUNS = 20, 60  # So many sides are listed, and so many worked out.


class Run:
    """The problem, worked with these sides of some ties, and the usual side of the others."""

    def __init__(
        self, work: Callable[[Sheet], Callable[[], Answer]], picks: Mapping[str, str]
    ) -> None:
        self.work, self.sheet = work, Sheet.for_assignment(picks)
        self.outcome = work(self.sheet)().outcome
        self.results = {key: step for key, step in self.sheet.steps.items() if step.is_result}
        self.marks = sum(step.marks for step in self.results.values())
        # The ties that a student meets, and that may change what follows.
        ties = (tie for tie in self.sheet.ties() if tie.key not in self.sheet.given_steps)
        self.ties = [tie for tie in ties if not tie.place.is_late]

    def taking(self, tie: Step, side: str) -> "Run":
        picks = {}
        for earlier in self.sheet.ties():
            picks[earlier.key] = side if earlier is tie else str(earlier.value)
            if earlier is tie:
                break
        return Run(self.work, picks)

    def changes_from(self, other: "Run") -> list[Step]:
        def is_new(step: Step) -> bool:
            old = other.results.get(step.key)
            return old is None or old.in_words() != step.in_words()

        return list(filter(is_new, self.results.values()))

    def option_for(self, tie: Step, side: str) -> str:
        """The value of `ties` for this run. It counts the ties as a model answer meets them."""
        self.work(plain := Sheet(self.sheet.picks))
        return sides_for(plain, tie.key, side)


class Fork(NamedTuple):
    run: Run
    tie: Step
    side: str
    line: int  # The key's line for that run, or 0 for the key's own.

    @property
    def where(self) -> str:
        words = f"{self.tie.place.section}, {self.tie.label}"
        return tr("After line {n}: {tie}", n=self.line, tie=words) if self.line else words


def _forks(run: Run, ties: list[Step], line: int) -> Iterator[Fork]:
    return (Fork(run, tie, side, line) for tie in ties for side in tie.best if side != tie.value)


def other_sides(first: Run, has_rounds: bool) -> Iterator[Block]:
    """A line for each side. A tie that a line has already dealt with is not listed again."""
    waiting, seen = deque(_forks(first, first.ties, 0)), set[object]()
    lines, outcomes = list[tuple[object, ...]](), list[Block]()
    for _ in range(MOST_RUNS):
        if not waiting or len(lines) == MOST_LINES:
            break
        fork = waiting.popleft()
        number, tie, taken = len(lines) + 1, fork.tie, fork.tie.options[fork.side]
        try:
            run = fork.run.taking(tie, fork.side)
        except TableError as error:
            lines.append((number, fork.where, taken, error.problems[0]))
            continue
        changed = [step for step in run.changes_from(fork.run) if step.key != tie.key]
        effect = fork.side, *((step.key, step.in_words()) for step in (tie, *changed))
        if effect in seen or not (changed or tie.is_result):
            continue
        seen.add(effect)
        lines.append((number, fork.where, taken, _in_words(fork, run, changed)))
        if len(changed) > MOST_CHANGES:
            outcomes += [Heading(tr("The outcome for line {n}", n=number), 3), run.outcome]
        else:
            waiting += _forks(run, _later_ties(fork, run, has_rounds), number)
    if not lines:
        return
    yield Heading(tr("The other side of each tie"))
    yield Text(
        tr(
            "Either side is right. Where a line lists results, all the others stay as they are. "
            "If a student takes the sides of several lines, work her error out again from her own "
            "predictions."
        )
    )
    yield Ledger((tr("line"), tr("tie"), tr("other side"), tr("what changes")), lines)
    if waiting:
        yield Text(tr("There are too many ties to follow every side, or every run of them."))
    yield from outcomes


def _later_ties(fork: Fork, run: Run, has_rounds: bool) -> list[Step]:
    """A tree's branches don't affect each other, so only its new ties need following again."""
    keys = [tie.key for tie in run.ties]
    later = run.ties[keys.index(fork.tie.key) + 1 :]
    met = {(tie.key, *tie.best) for tie in fork.run.ties}
    return [tie for tie in later if has_rounds or (tie.key, *tie.best) not in met]


def _in_words(fork: Fork, run: Run, changed: list[Step]) -> str:
    words = []
    for section, steps in groupby(changed, lambda step: step.place.section):
        values = (tr("{step}: {value}.", step=each.name, value=each.in_words()) for each in steps)
        words.append(f"{section} — {' '.join(values)}")
    if len(changed) > MOST_CHANGES:
        words = [tr("Too many results to list. The outcome is below.")]
        if _later_ties(fork, run, has_rounds=True):
            words.append(tr("It meets further ties."))
        if sides := run.option_for(fork.tie, fork.side):
            words.append(tr("For its whole key, use {option}.", option=option("ties", sides)))
    if run.marks != fork.run.marks:
        words.append(tr("That way is marked out of {marks}.", marks=run.marks))
    return " ".join(words) or tr("Nothing.")
