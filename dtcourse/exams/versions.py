"""The versions of an exam: their sheets and keys, their answers, and their questions for Moodle."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from dtbook.text.document import Block, Heading, Text
from dtbook.text.translation import tr

from ..handouts import papers
from ..handouts.moodle import moodle_xml
from ..handouts.papers import Handout, Question
from ..problems.conventions import LOGARITHMS
from ..problems.drawn import Posed, Problem
from ..problems.sheet import Step

ROOM, MOST_ROOM = 15, 180  # Millimetres to work in: for each mark, and for a question.


@dataclass(frozen=True)
class Version:
    """One version of an exam. It doesn't know the seed: only a key is told, in its `notes`."""

    code: str
    number: int | None  # None if it is the only one.
    problems: Sequence[Problem]

    @property
    def label(self) -> str:
        if self.number is None:
            return tr("exam {code}", code=self.code)
        return tr("exam {code}, version {number}", code=self.code, number=self.number)

    def sheet(self) -> Handout:
        questions = (
            self._question(number, problem, room=min(ROOM * problem.marks, MOST_ROOM))
            for number, problem in enumerate(self.problems, 1)
        )
        return papers.sheet(self.label, self.problems, questions)

    def key(self, notes: Sequence[str]) -> Handout:
        blocks: list[Block] = [*map(Text, notes)]
        if any(LOGARITHMS in problem.rules for problem in self.problems):
            leeway = tr(
                "A decimal that was worked from the sheet's logarithms may be out by 0.001."
            )
            blocks.insert(0, Text(leeway))
        for number, problem in enumerate(self.problems, 1):
            blocks += [
                self._question(number, problem, room=0),
                Heading(tr("Working"), 3),
                problem.working,
                Text(tr("Answer: {answer}.", answer=problem.answer)),
                Heading(tr("Marks"), 3),
                papers.marks_table(problem.results),
            ]
        return papers.key(self.label, self.problems, blocks)

    def _question(self, number: int, problem: Problem, room: int) -> Question:
        """The version stands by each question too, for programs that print no running head."""
        worth = papers.in_marks(problem.marks)
        if self.number is not None:
            worth = tr("Version {number} {marks}", number=self.number, marks=worth)
        return Question(number, worth, problem.statement, room)


def for_moodle(versions: Sequence[Version]) -> bytes:
    """The versions of a question share a category, so that a quiz can pick one at random."""
    categories: dict[str, dict[str, Posed]] = {}
    for version, each in enumerate(versions, 1):
        for number, problem in enumerate(each.problems, 1):
            category = tr(
                "Decision trees, exam {code}/Question {number}", code=each.code, number=number
            )
            name = tr("Question {number}, version {version}", number=number, version=version)
            categories.setdefault(category, {})[name] = problem
    return moodle_xml(categories)


def _credit(step: Step) -> str:
    """A result, in a few words."""
    return f"{step.part} — {step.label}: {step.in_words()}"


def answers_csv(versions: Sequence[Version], kinds: Sequence[str]) -> bytes:
    """Every fraction comes after words, since a spreadsheet would take a bare 3/8 for a date."""
    rows = []
    for version in versions:
        for number, problem in enumerate(version.problems, 1):
            row = {
                "version": version.number or 1,
                "question": number,
                "kind": kinds[number - 1],
                "marks": problem.marks,
                "answer": tr("Answer: {answer}", answer=problem.answer),
                "number": problem.sought,
                "decimal": f"{problem.decimal:.4f}",
                "steps": " | ".join(f"{_credit(step)} [{step.marks}]" for step in problem.results),
                "exam": version.code,
            }
            rows.append(row)
    text = io.StringIO()
    table = csv.DictWriter(text, list(rows[0]))
    table.writeheader()
    table.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # The mark tells Excel that it is UTF-8.
