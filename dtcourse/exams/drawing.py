"""Drawing the problems of a sheet, and of its other versions."""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from dtbook.text.notation import plural

from ..problems.drawn import Brief, Problem
from ..problems.registry import KINDS

MAX_DRAWS = 2000
POOL = 41  # So many versions have questions that are all their own.
SECONDS_BETWEEN_REPORTS = 10
TOLERANCE = 0.0015  # The sheet's logarithms may cost 0.001, and rounding to three places the rest.
# How many fit problems are tried for an answer that is new to the sheet, and to the other versions.
TRIES_FOR_SHEET, TRIES_FOR_VERSIONS = 20, 8


class Slot(NamedTuple):
    """What every version asks under one number."""

    kind: str
    criterion: str
    columns: str


def turns(
    count: int, kinds: Sequence[str], criteria: Sequence[str], columns: Sequence[str]
) -> Iterator[Slot]:
    for i in range(count):
        # The offsets give each kind every criterion and sort of column, and mix them in one lap.
        lap, place = divmod(i, len(kinds))
        criterion_turn = lap + place
        column_turn = lap // len(criteria) + place // 2
        yield Slot(
            kinds[place],
            criteria[criterion_turn % len(criteria)],
            columns[column_turn % len(columns)],
        )


def draw(rng: Random, plan: Sequence[Slot], versions: int) -> list[list[Problem]]:
    """Each version's problems. No counts come twice on a sheet, or under one number of the pool."""
    drawing, sheets = _Drawing(rng, plan, min(versions, POOL)), list[list[Problem]]()
    for _ in range(drawing.versions):
        sheet: list[Problem] = []
        for place, slot in enumerate(plan):
            twins = [earlier[place] for earlier in sheets]  # The same number in other versions.
            problem = _with_new_answer(drawing.candidates(slot, sheet, twins), sheet, twins)
            if problem is None:
                raise ValueError(_exhausted(slot.kind, place, len(sheets)))
            sheet.append(problem)
            drawing.report(len(sheets) * len(plan) + len(sheet))
        sheets.append(sheet)
    return sheets + [_mixed(sheets, version) for version in range(POOL, versions)]


def _mixed(pool: Sequence[Sequence[Problem]], version: int) -> list[Problem]:
    """A further version, which takes each question from another sheet of the pool.

    It steps through the pool by a stride of its own. As the pool's size is prime, two versions
    meet at one question at most, unless one must be passed over that is like another on its sheet.
    """
    stride, start = divmod(version, POOL)
    sheet: list[Problem] = []
    for place in range(len(pool[0])):
        twins = [pool[(start + stride * place + i) % POOL][place] for i in range(POOL)]
        unlike = (p for p in twins if all(p.fingerprint != other.fingerprint for other in sheet))
        sheet.append(_with_new_answer(unlike, sheet, []) or twins[0])
    return sheet


class _Drawing:
    """Draws problems, and keeps count of how the search is going."""

    def __init__(self, rng: Random, plan: Sequence[Slot], versions: int) -> None:
        self.rng, self.plan, self.versions = rng, plan, versions
        self.last_report = time.monotonic()
        self.comparisons, self.repeats = Counter[str](), Counter[str]()

    def candidates(
        self, slot: Slot, sheet: Sequence[Problem], twins: Sequence[Problem]
    ) -> Iterator[Problem]:
        """Fit problems with new counts, as hard as the first version's."""
        used = {problem.fingerprint for problem in (*sheet, *twins)}
        brief = Brief(slot.criterion, slot.columns, self.versions)
        for _ in range(MAX_DRAWS):
            problem = KINDS[slot.kind].draw(self.rng, brief)
            if problem is None:
                continue
            self._foresee(slot.kind, sheet, not twins and problem.fingerprint in used)
            if problem.fingerprint not in used and (not twins or _alike(problem, twins[0])):
                yield problem

    def _foresee(self, kind: str, sheet: Sequence[Problem], is_repeat: bool) -> None:
        """If one pair of draws in n is alike, there are about n problems to be had easily."""
        self.comparisons[kind] += sum(slot.kind == kind for slot in self.plan[: len(sheet)])
        self.repeats[kind] += is_repeat
        wanted = sum(slot.kind == kind for slot in self.plan)
        if self.repeats[kind] >= 30 and wanted > 3 * self.comparisons[kind] / self.repeats[kind]:
            raise ValueError(_exhausted(kind, len(sheet), 0))

    def report(self, done: int) -> None:
        if time.monotonic() > self.last_report + SECONDS_BETWEEN_REPORTS:
            self.last_report = time.monotonic()
            total = self.versions * len(self.plan)
            print(f"Drawn {done} of {total} questions…", file=sys.stderr)


def _with_new_answer(
    candidates: Iterator[Problem], sheet: Sequence[Problem], twins: Sequence[Problem]
) -> Problem | None:
    """Small counts give few answers, so a long exam may have to make do with one that it has."""
    best = None
    on_sheet = {problem.rounded for problem in sheet}
    for tries, problem in enumerate(islice(candidates, TRIES_FOR_SHEET), 1):
        if problem.rounded in on_sheet:
            best = best or problem
            continue
        best = problem
        unlike_twins = all(_told_apart(problem.decimal, twin.decimal) for twin in twins)
        if unlike_twins or tries >= TRIES_FOR_VERSIONS:
            break
    return best


def _told_apart(one: float, other: float) -> bool:
    """Whether no answer could be taken for both."""
    return abs(one - other) > 2 * TOLERANCE


def _alike(problem: Problem, first: Problem) -> bool:
    """With the first version's marks and size, and within a fifth of its working."""
    difference = abs(problem.effort - first.effort)
    is_as_large = (problem.marks, problem.breadth) == (first.marks, first.breadth)
    return is_as_large and 5 * difference <= first.effort


def _exhausted(kind: str, questions: int, versions: int) -> str:
    if versions:
        return (
            f"After {plural(versions, 'version')}, no new {kind!r} question like question "
            f"{questions + 1} could be found. Ask for fewer versions, or try another seed."
        )
    return (
        f"After {questions} questions, too few new {kind!r} questions with small numbers are "
        "left. Ask for fewer, or allow more kinds."
    )
