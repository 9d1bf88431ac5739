"""A teacher's own table as an assignment: the sheet, its key, and the quiz."""

from collections.abc import Iterator, Mapping
from functools import partial

from dtbook.text.document import Block, Document, Text
from dtbook.text.translation import tr
from dtbook.text.whole import FULL_COLUMNS, FULL_ROWS

from ..advice import Advice
from ..problems.drawn import Posed
from ..problems.held_out import table_of
from ..problems.quiz import quiz_of
from ..problems.rows import Rows
from ..problems.sheet import Sheet
from ..problems.task import Task
from ..reading.notes import TableError
from . import papers
from .moodle import moodle_xml
from .other_sides import Run, other_sides


class Assignment:
    """`picks` are the model answer's side of each tie, which the key takes too."""

    def __init__(
        self,
        task: Task,
        rows: Rows,
        test: Rows | None,
        target: str,
        weight: str,
        picks: Mapping[str, str],
    ) -> None:
        if max(len(rows), len(test or ())) > FULL_ROWS or len(rows.X) > FULL_COLUMNS:
            sentence = tr(
                "An assignment is worked by hand, so it may have up to {rows} rows and {columns} "
                "features, and as many rows again to predict."
            )
            raise TableError(sentence.format(rows=FULL_ROWS, columns=FULL_COLUMNS))
        self.task, self.rows, self.test = task, rows, test
        self.target, self.weight = target, weight  # The names of those columns.
        self.run = Run(work := partial(task.work, rows=rows, test=test), picks)
        if not self.run.results:
            raise TableError(tr("This problem leaves nothing for a student to work out."))
        self.problem = Posed(
            statement=Document(*self._statement()),
            work=work,
            new_sheet=partial(Sheet.for_assignment, picks),
            own_quiz=partial(quiz_of, task, rows, test, picks),
        )
        self.label = tr("assignment {code}", code=papers.code_of([self.problem]))

    def _statement(self) -> Iterator[Block]:
        rows, test = self.rows, self.test
        lead = [tr("The target is {target}.", target=self.target)]
        if rows.weights:
            lead.append(tr("Each row counts as many times as its {name} says.", name=self.weight))
        yield Text(" ".join(lead))
        yield table_of(rows, self.target, True, self.weight)
        yield from self.task.request(rows, test)
        yield from self.run.sheet.given
        if test:
            has_targets = len(test.with_targets()) > 0
            words = [tr("Say what your result predicts for each of these rows.")]
            if has_targets:
                words.append(
                    tr("Find its mean squared error on those whose target is given.")
                    if self.task.is_for_a_quantity
                    else tr("Find its error rate on those whose target is given.")
                )
            yield Text(" ".join(words))
            yield table_of(test, self.target if has_targets else None, True, self.weight)
            if rules := self.task.for_new_rows(rows, test):
                yield Text(" ".join(rules))

    def sheet(self) -> papers.Handout:
        at_a_tie = Text(tr("If two choices are exactly as good, take either, and say which."))
        return papers.sheet(self.label, [self.problem], [self.problem.statement, at_a_tie])

    def key(self) -> papers.Handout:
        marks = papers.marks_table(self.problem.results)
        ties = other_sides(self.run, self.task.has_rounds)
        return papers.key(self.label, [self.problem], [self.run.outcome, marks, *ties])

    def moodle(self) -> bytes:
        if any(tie.value != tie.best[0] for tie in self.run.ties):
            advice = tr("A quiz states the usual tie rule, so write it without {option}.")
            raise ValueError(str(Advice(advice, "ties", ",".join(map(str, self.task.ties)))))
        name = tr("Decision trees: {label}", label=self.label)
        return moodle_xml({name: {name: self.problem}})
