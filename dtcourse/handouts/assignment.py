"""A teacher's own table as an assignment: the sheet, its key, and the quiz."""

from collections.abc import Iterator, Mapping
from functools import cached_property, partial

from dtbook.text.document import Block, Document, Grid, Heading, Text
from dtbook.text.translation import tr, trn
from dtbook.text.whole import FULL_COLUMNS, FULL_ROWS

from ..advice import Advice, option
from ..problems.drawn import Posed
from ..problems.held_out import table_of
from ..problems.quiz import quiz_of
from ..problems.rows import Rows
from ..problems.sheet import Sheet, Step
from ..problems.task import Task
from ..problems.ties import sides_for
from ..reading.notes import TableError
from . import papers
from .moodle import moodle_xml

MOST_CHANGES = 8  # If a tie's other side changes more results, the key gives just its outcome.
MOST_FOLLOWED = 20  # So many other sides are worked out.


class Assignment:
    """`solved` is the sheet of the model answer, whose side of each tie the key takes."""

    def __init__(
        self, task: Task, rows: Rows, test: Rows | None, target: str, weight: str, solved: Sheet
    ) -> None:
        if max(len(rows), len(test or ())) > FULL_ROWS or len(rows.X) > FULL_COLUMNS:
            sentence = tr(
                "An assignment is worked by hand, so it may have up to {rows} rows and {columns} "
                "features, and as many rows again to predict."
            )
            raise TableError(sentence.format(rows=FULL_ROWS, columns=FULL_COLUMNS))
        self.task, self.rows, self.test, self.solved = task, rows, test, solved
        self.target, self.weight = target, weight  # The names of those columns.
        self.picks = {tie.key: str(tie.value) for tie in solved.ties()}
        self.worked, self.outcome = self._work(self.picks)
        self.results = _results(self.worked)
        if not self.results:
            raise TableError(tr("This problem leaves nothing for a student to work out."))
        self.problem = Posed(
            statement=Document(*self._statement()),
            work=partial(task.work, rows=rows, test=test),
            new_sheet=partial(Sheet.for_assignment, self.picks),
            own_quiz=partial(quiz_of, task, rows, test, self.picks),
        )
        self.label = tr("assignment {code}", code=papers.code_of([self.problem]))

    def _work(self, picks: Mapping[str, str]) -> tuple[Sheet, Document]:
        sheet = Sheet.for_assignment(picks)
        return sheet, self.task.work(sheet, self.rows, self.test)().outcome

    def _statement(self) -> Iterator[Block]:
        rows, test = self.rows, self.test
        lead = [tr("The target is {target}.", target=self.target)]
        if rows.weights:
            lead.append(tr("Each row counts as many times as its {name} says.", name=self.weight))
        yield Text(" ".join(lead))
        yield table_of(rows, self.target, True, self.weight)
        yield from self.task.request(rows, test)
        yield from self.worked.given
        if test:
            has_targets = len(test.with_targets()) > 0
            words = [tr("Say what your result predicts for each of these rows.")]
            if has_targets:
                is_quantity = "score:mean" in self.worked.steps
                words.append(
                    tr("Find its mean squared error on those whose target is given.")
                    if is_quantity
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
        marks = papers.marks_table(list(self.results.values()))
        return papers.key(self.label, [self.problem], [self.outcome, marks, *self._other_sides()])

    def moodle(self) -> bytes:
        if any(tie.value != tie.best[0] for tie in self.ties):
            advice = tr("A quiz states the usual tie rule, so write it without {option}.")
            raise ValueError(str(Advice(advice, "ties", ",".join(map(str, self.task.ties)))))
        name = tr("Decision trees: {label}", label=self.label)
        return moodle_xml({name: {name: self.problem}})

    @cached_property
    def ties(self) -> list[Step]:
        """The ties that a student meets, and that may change what follows."""
        ties = (tie for tie in self.worked.ties() if tie.key not in self.worked.given_steps)
        return [tie for tie in ties if not tie.place.is_late]

    def _other_sides(self) -> Iterator[Block]:
        """A line for each other side of a tie. If that changes much, its outcome follows."""
        others = [(tie, side) for tie in self.ties for side in tie.best if side != tie.value]
        lines, outcomes = [], list[Block]()
        for tie, side in others[:MOST_FOLLOWED]:
            where, taken = f"{tie.place.section}, {tie.label}", tie.options[side]
            changes, outcome = self._changes(tie, side)
            if changes or tie.is_result:
                lines.append((where, taken, changes or tr("Nothing.")))
            if outcome:
                outcomes += [Heading(f"{where}: {taken}", 3), outcome]
        if not lines:
            return
        yield Heading(tr("The other side of each tie"))
        yield Text(tr("Either side is right. A result that isn't named here stays as it is."))
        yield Grid((tr("tie"), tr("other side"), tr("what changes")), lines)
        if (rest := len(others) - MOST_FOLLOWED) > 0:
            yield Text(trn("{n:,} more is left out.", "{n:,} more are left out.", rest))
        yield from outcomes

    def _changes(self, tie: Step, side: str) -> tuple[str, Document | None]:
        """What follows if a student takes this side, and the usual one of each later tie."""
        keys = list(self.worked.steps)
        earlier = {key: self.picks[key] for key in keys[: keys.index(tie.key)] if key in self.picks}
        try:
            sheet, outcome = self._work(earlier | {tie.key: side})
        except TableError as error:
            return error.problems[0], None
        results = _results(sheet)
        changed = [step for key, step in results.items() if key != tie.key and self._is_new(step)]
        words = [_in_brief(step) for step in changed]
        if is_long := len(changed) > MOST_CHANGES:
            words = [tr("The outcome is below.")]
            if sides := sides_for(self.solved, tie.key, side):
                words.append(tr("For its whole key, use {option}.", option=option("ties", sides)))
        if (marks := sum(step.marks for step in results.values())) != self.problem.marks:
            words.append(tr("That way is marked out of {marks}.", marks=marks))
        return " ".join(words), outcome if is_long else None

    def _is_new(self, step: Step) -> bool:
        old = self.results.get(step.key)
        return old is None or old.in_words() != step.in_words()


def _results(sheet: Sheet) -> dict[str, Step]:
    return {key: step for key, step in sheet.steps.items() if step.is_result}


def _in_brief(step: Step) -> str:
    places = {"part": step.place.section, "step": step.name, "value": step.in_words()}
    return tr("{part}, {step}: {value}.", **places)
