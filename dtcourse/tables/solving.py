"""A table's answer, the method in words, and the predictions. None of them needs pandas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from dtbook.engine.subsets import TooManyCategoriesError
from dtbook.text.document import Block, Document, Listing, Passage, Text
from dtbook.text.sentences import explain
from dtbook.text.translation import tr, trn

from ..advice import Advice
from ..problems.conventions import criterion_in_words
from ..problems.rows import Rows
from ..problems.sheet import Sheet
from ..problems.task import Answer, Task
from ..reading.notes import TableError, reporting, some
from .choosing import Dataset, label_in_words

MAX_PREDICTIONS = 10


def title_of(data: Dataset, task: Task, file: str = "") -> str:
    target = tr("{target} in {file}", target=data.target, file=file) if file else data.target
    return task.heading().format(target=target, criterion=criterion_in_words(data.criterion))


def method_in_words(data: Dataset, task: Task) -> Text:
    sentences = task.method()
    if data.weighing:
        weighing = trn(
            "Each row counts as many times as its {names} says.",
            "The columns {names} count the cases of each class.",
            len(data.weighing),
            names=some(data.weighing),
        )
        sentences.append(weighing)
    return Text(" ".join(sentences))


@dataclass(frozen=True)
class Homework:
    """A table, and what is to be done with it."""

    data: Dataset
    task: Task
    rows: Rows
    test: Rows | None = None

    def solve(self, sheet: Sheet) -> Answer:
        data = self.data
        with reporting(data.report):
            try:
                return self.task.solve(sheet, self._rows(), self._others())
            except TooManyCategoriesError as error:
                ways = [
                    Advice(tr("For a branch to each category, use {option}."), "multiway", True)
                ]
                if len(data.X) > 1:
                    ways.append(
                        Advice(tr("To leave it out, use {option}."), "drop", [error.feature])
                    )
                raise TableError(f"{error.problem}.", *ways) from None

    def write_steps(self, sheet: Sheet) -> None:
        self.task.write_steps(sheet, self._rows(), self._others())

    def for_a_class(self) -> tuple[Rows, Rows | None]:
        """The rows, and those to predict, by number: their identifiers may be people's names.

        Held-out rows go on from the table's last.
        """
        rows, others = self._rows(), self._to_predict()
        first = len(self.data.all_labels) + 1
        numbers = [*range(first, first + len(self.test or ())), *self.data.unlabelled]
        return replace(rows, labels=rows.numbers), others and replace(others, labels=numbers)

    def _rows(self) -> Rows:
        return replace(self.rows, numbers=[place + 1 for place in self.data.places])

    def _others(self) -> Rows | None:
        """An ensemble predicts the rows that have no target along with the held-out ones."""
        return self._to_predict() if self.task.is_ensemble else self.test

    def _to_predict(self) -> Rows | None:
        """The held-out rows, and then those of the table that have no target."""
        unlabelled, test = self.data.unlabelled, self.test
        if not unlabelled:
            return test
        X = {name: [row[name] for row in unlabelled.values()] for name in self.data.X}
        names = [self.data.all_labels[number - 1] for number in unlabelled]
        labels: Sequence[object] = [tr("{row} of the table", row=name) for name in names]
        y = [None] * len(labels)
        if test is None:
            return Rows(X, y, names)
        X = {name: [*test.X[name], *cells] for name, cells in X.items()}
        weights = test.weights and [*test.weights, *[1] * len(y)]
        return Rows(X, [*test.y, *y], [*test.labels, *labels], weights)

    def predictions(self, answer: Answer) -> Document:
        """The walk of each row that has no target."""
        data, blocks = self.data, list[Block]()
        if answer.tree is None:
            return Document()
        for number, row in islice(data.unlabelled.items(), MAX_PREDICTIONS):
            label = label_in_words(data.all_labels[number - 1])
            lead = Text(tr("Row {number} has no {target}:", number=label, target=data.target))
            blocks.append(Passage(lead, Listing(explain(answer.tree, row).split("\n"))))
        rest = len(data.unlabelled) - MAX_PREDICTIONS
        if rest > 0:
            blocks.append(Text(trn("{n:,} more is left out.", "{n:,} more are left out.", rest)))
        return Document(*blocks)
