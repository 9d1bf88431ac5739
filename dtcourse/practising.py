"""The tutor in Python, and fresh problems for it. The reader's answers live in her own cell."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random

from dtbook.errors import check_whole, without_traceback
from dtbook.text.document import Document, Lines, Listing, Text
from dtbook.text.escaping import printable
from dtbook.text.translation import tr

from .marking.spelling import UnreadableError
from .problems.boxes import Box, Boxes
from .problems.conventions import rule
from .problems.drawn import Brief
from .problems.entries import read_entry
from .problems.registry import KINDS
from .problems.sheet import Sheet, Step, Work
from .problems.tutor import TREE, mark

LISTED_OPTIONS = 4  # So many show the form of a choice.


class Tutor(Document):
    """A problem. It shows its statement, and a call of `check` to copy and fill in.

    `call` is the Python that makes it again, and `picks` are sides of its ties.
    """

    def __init__(
        self, statement: Document, work: Work, call: str, picks: Mapping[str, str] | None = None
    ) -> None:
        self.statement, self._work, self._blank = statement, work, Sheet(picks or {})
        self._usual = self._numbered({})
        self._steps = self._usual  # In the order of their numbers, after her latest choices.
        marking = mark(work, {}, self._blank)
        lead = tr("Copy this into a cell, put your results in place of the dots, and run it.")
        lines = [f"{call}.check({{", *self._to_fill(Boxes(marking).boxes), "})"]
        help = tr("For help with a step, give its number to hint or solution, in place of check.")
        if marking.sheet.read_tree:
            help += " " + tr("To have your whole tree checked, give its text to check as tree=.")
        super().__init__(statement, *marking.sheet.context, Text(lead), Listing(lines), Text(help))

    def _numbered(self, choices: Mapping[str, str]) -> list[Step]:
        sheet = replace(self._blank, answer=lambda step: choices.get(step.key), detailed=True)
        self._work(sheet)
        return sheet.numbered()

    def _follow(self, answers: Mapping[int, object]) -> None:
        """Number the steps. Those that only her own choices lead to come after the usual ones."""
        steps, choices = {step.key: step for step in self._usual}, dict[str, str]()
        while True:
            before = dict(choices)
            for number, step in enumerate(steps.values(), 1):
                with suppress(UnreadableError):
                    if step.options and number in answers:
                        choices[step.key] = str(read_entry(step, answers[number]))
            if choices == before or all(steps[key].value == each for key, each in choices.items()):
                break
            steps |= {step.key: step for step in self._numbered(choices) if step.key not in steps}
        self._steps = list(steps.values())

    def _to_fill(self, boxes: list[Box]) -> list[str]:
        numbers, lines = {step.key: n for n, step in enumerate(self._steps, 1)}, []
        for step in (box.step for box in boxes if box.step.key in numbers):
            words = f"{step.part}: {step.label}"
            if options := [repr(each.removesuffix("?")) for each in step.options.values()]:
                more = " …" if len(options) > LISTED_OPTIONS else ""
                words += f" ({', '.join(options[:LISTED_OPTIONS])}{more})"
            lines.append(f"    {numbers[step.key]}: ...,  # {printable(words)}")
        return lines

    def _step(self, number: int) -> Step:
        if number not in range(1, len(self._steps) + 1):
            raise ValueError(f"The steps go from 1 to {len(self._steps)}; got {number!r}.")
        return self._steps[number - 1]

    def steps(self) -> str:
        """Every step's number and label, with no answers. The titles give the choices away."""
        lines = []
        for part, numbered in groupby(enumerate(self._steps, 1), lambda pair: pair[1].part):
            lines += [part, *(f"{number:5}. {step.label}" for number, step in numbered)]
        return Lines("\n".join(lines))

    @without_traceback()
    def hint(self, number: int) -> str:
        """A nudge towards one step."""
        return Lines(self._step(number).hint)

    @without_traceback()
    def solution(self, number: int) -> str:
        """One step's value, and how it is reached."""
        step = self._step(number)
        return Lines(f"{step.part}: {step.label}: {step.worked()}")

    @without_traceback()
    def check(self, answers: Mapping[int, object] | None = None, tree: str = "") -> str:
        """Mark some steps by their numbers, as in {2: "0.940", 5: "1/3"}, or a whole `tree`.

        The reply lists the steps to fill in next: below a question that you have chosen, and
        beneath a value that is wrong.
        """
        answers = {n: each for n, each in (answers or {}).items() if each not in (..., None, "")}
        self._follow(answers)
        numbers = {self._step(number).key: number for number in answers}
        typed = {key: answers[number] for key, number in numbers.items()}
        marking = mark(self._work, typed | {TREE: tree}, self._blank)
        if tree and not marking.sheet.read_tree:
            raise ValueError("This problem's answer is not a tree that is grown from the root.")
        aside = ("?", tr("Your choices lead elsewhere, so this step is not marked."))
        marks = {key: marking.marks.get(key, aside)[:2] for key in numbers}
        lines = [f"{numbers[key]:5}. {sign} {words}" for key, (sign, words) in marks.items()]
        if tree and marking.first_wrong() != TREE:
            lines.append(" ".join(marking.marks[TREE][:2]))
        lines.append(marking.summary())
        blank = [box for box in Boxes(marking).boxes if box.step.key not in typed]
        if answers and (more := self._to_fill(blank)):
            lines += ["", tr("You can go on with these:"), *more]
        return Lines("\n".join(lines))


@without_traceback()
def practice(kind: str, seed: int | None = None) -> Tutor:
    """A problem to work by hand, and have marked.

    `kind` is one of `write_exam`'s, or "id3" for a whole tree on three or four features. Without a
    `seed`, each call draws another, and shows its seed. No seed gives the question of an exam.
    """
    seed = secrets.randbelow(10**9) if seed is None else seed
    return Tutor(*draw_problem(kind, seed), call=f"dt.practice({kind!r}, seed={seed})")


def draw_problem(kind: str, seed: int) -> tuple[Document, Work]:
    check_whole("seed", seed, 0)
    if kind not in KINDS:
        raise ValueError(f"kind must be one of {', '.join(KINDS)}; got {kind!r}.")
    rng = Random(f"practice {kind} {seed}")  # An exam's generator is seeded with a number alone.
    brief = Brief(rng.choice(["gini", "entropy"]), rng.choice(["numeric", "categorical"]))
    while not (problem := KINDS[kind].draw(rng, brief)):
        pass
    return Document(problem.statement, *map(rule, problem.rules)), problem.work
