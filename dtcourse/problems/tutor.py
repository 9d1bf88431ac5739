"""Marking a reader's working, however little of it she gives.

The problem is worked once, and each step is marked as it is reached. If her value doesn't pass, the
working goes on from hers. So a later value that agrees follows from that one, and is not to blame.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from dtbook.text.translation import tr

from ..marking.arithmetic import Quantity, WordError
from ..marking.rounding import Fit, fit, mistake_or_rounding
from ..marking.spelling import UnreadableError
from ..reading.notes import TableError
from .entries import Entry, as_fraction, read_entry
from .judging import Judge
from .mistakes import Mistake, formulas_under
from .sheet import Sheet, Step, StepValue, Work
from .sums import real

RIGHT, FOLLOWS, WRONG, ASKED = "✓", "→", "✗", "?"
TREE = "tree"  # The key under which she gives her whole tree, as text.
MOST_OVERLOOKED = 20  # In a table of up to so many rows, each is tried as one that she overlooked.


class Mark(NamedTuple):
    sign: str
    words: str
    goes_down: bool = False  # The cause is not known, so the steps beneath are opened.

    @property
    def passes(self) -> bool:
        return self.sign in (RIGHT, FOLLOWS)


class Marking:
    """One pass through a problem with what she has `typed`, by step.

    `blank` is the sheet to work on, if it holds any picks. A page gives options `by_key`.
    """

    def __init__(
        self,
        work: Work,
        typed: Mapping[str, object],
        blank: Sheet | None = None,
        by_key: bool = False,
    ) -> None:
        self.work, self.blank, self.by_key = work, blank or Sheet(), by_key
        self.typed = {key: each for key, each in typed.items() if str(each).strip()}
        self.marks: dict[str, Mark] = {}
        self.chosen: dict[str, str] = {}  # Her options, by step.
        self.judge, self.has_strayed = Judge(), False
        self.wanted = tuple(self.typed)
        self.sheet = replace(self.blank, answer=self._answer, detailed=True, wanted=self.wanted)
        work(self.sheet)

    @cached_property
    def _true_steps(self) -> dict[str, Step]:
        """The problem worked rightly, on her side of each tie."""

        def her_side(step: Step) -> str | None:
            with suppress(UnreadableError):
                if step.options and step.key in self.typed:
                    given = read_entry(step, self.typed[step.key], self.by_key)
                    return str(given) if given in step.best else None
            return None

        sheet = replace(self.blank, answer=her_side, detailed=True, wanted=self.wanted)
        self.work(sheet)
        return sheet.steps

    def _true(self, step: Step) -> Step | None:
        return self._true_steps.get(step.key) if self.has_strayed else step

    def _answer(self, step: Step) -> StepValue | None:
        """Mark a step. Return her value, if the working is to go on from it."""
        if step.key not in self.typed:
            return None
        try:
            given = read_entry(step, self.typed[step.key], self.by_key)
        except UnreadableError as error:
            words = tr("Words are not read.") if isinstance(error, WordError) else str(error)
            self.marks[step.key] = Mark(ASKED, words)
            return None
        self.marks[step.key] = mark = self._mark(given, step)
        if isinstance(given, str):
            self.chosen[step.key] = given
            self.has_strayed |= given not in (step.value, *step.best)
            return given
        if isinstance(given, Quantity):
            self.judge.note(step.key, given)
            if mark.passes and fit(given, real(step.value)) == Fit.RIGHT:
                return None
            if mark.sign == RIGHT and not self.has_strayed:
                return None
        self.has_strayed |= not mark.passes
        return as_fraction(given.value) if isinstance(given, Quantity) else given

    def _mark(self, given: Entry, step: Step) -> Mark:
        if isinstance(given, str):
            return self._mark_choice(given, step)
        if isinstance(given, Quantity):
            return self._mark_number(given, step)
        assert isinstance(step.value, tuple)
        if given == step.value:
            return self._passed(is_true=self._true(step) is not None)
        if Counter(given) == Counter(step.value):
            return Mark(WRONG, tr("Those are the right counts, in the wrong order."))
        return Mark(WRONG, tr("Count again. Which rows belong here?"))

    def _passed(self, is_true: bool) -> Mark:
        if is_true:
            return Mark(RIGHT, tr("Right."))
        return Mark(FOLLOWS, tr("This follows from your earlier steps."))

    def _mark_choice(self, given: str, step: Step) -> Mark:
        true = self._true(step)
        if true and given in (true.value, *true.best) and (given in step.best or true is step):
            return self._passed(is_true=True)
        agrees = given in (step.value, *step.best)
        if agrees or (step.scores and self.judge.may_lead(given, step.scores)):
            if true and given in true.best:
                return self._passed(is_true=True)
            if self._has_slipped() or (agrees and true is None):
                return self._passed(is_true=False)
            words = tr("Rounding hides the winner here. Work the closest ones to another place.")
            return Mark(ASKED, words, goes_down=True)
        if true and given in true.best:
            return self._passed(is_true=True)
        if choice := self._doubtful_choice(step):
            return choice
        why = next((why for why, option in step.slips.items() if option == given), "")
        if why and len(step.options) > 2:
            return Mark(WRONG, tr(why))
        return Mark(WRONG, tr("Not that one.") + " " + step.hint, goes_down=True)

    def _has_slipped(self) -> bool:
        """Whether something is crossed, or she has gone on from a choice that was not the best."""
        marks = ((self.sheet.steps[key], mark) for key, mark in self.marks.items())
        return any(m.sign == WRONG or (m.goes_down and step.options) for step, m in marks)

    def _mark_number(self, given: Quantity, step: Step) -> Mark:
        true, judge = self._true(step), self.judge
        carried = judge.number(given, step, other_formulas=self.has_strayed)
        as_true = carried if true is step else Judge().number(given, true) if true else Fit.OFF
        if as_true == Fit.RIGHT:
            return self._passed(is_true=True)
        if self.has_strayed and carried >= Fit.CLOSE and as_true < Fit.CLOSE:
            return self._passed(is_true=False)
        best = max(carried, as_true)
        may_be_rounding = best > Fit.OFF or judge.may_be_rounding(given, step)
        doubt = None if best > Fit.OFF else self._doubtful_choice(step)
        if mistakes := judge.mistakes(given, step, to_the_digit=best >= Fit.CLOSE):
            named = self._named(mistakes, step, is_sure=not may_be_rounding)
            if doubt:
                words = tr("Or is it this mistake? {why}", why=tr(mistakes[0].why))
                return doubt._replace(words=f"{doubt.words} {words}")
            return named
        if true and best >= Fit.CLOSE:
            words = tr("Right, but for rounding on the way. Without it: {value}.")
            return Mark(RIGHT, words.format(value=true.in_words()))
        if may_be_rounding:
            words = tr(
                "Rounding could give that, but it is too rough to tell. Use more places, or "
                "fractions."
            )
            return Mark(ASKED, words, goes_down=True)
        return doubt or Mark(WRONG, tr("That is not it."), goes_down=True)

    def _named(self, mistakes: list[Mistake], step: Step, is_sure: bool) -> Mark:
        mistake, (words, *others) = mistakes[0], dict.fromkeys(tr(each.why) for each in mistakes)
        if others:
            words += " " + tr("Another mistake gives the same value here. {why}", why=others[0])
        if not is_sure:
            return Mark(ASKED, mistake_or_rounding(words), goes_down=True)
        if mistake.why in step.slips and not others:
            [how] = formulas_under(step.term, mistake)
            if all(term.key in self.typed for term in how.steps()):  # It shows them.
                words += " " + tr("You seem to have worked out {sum}.", sum=how)
        return Mark(WRONG, words)

    def _doubtful_choice(self, step: Step) -> Mark | None:
        """A request for an earlier choice that she left blank, and may have made otherwise."""
        is_on_the_tree = step.key.startswith((":", "/"))  # Then its key says how she came there.
        for key, choice in list(self.sheet.steps.items()):
            matters = key in step.needs or (choice.is_result and not is_on_the_tree)
            is_blank = choice.options and key not in self.typed and key != step.key
            if is_blank and matters and self.judge.is_in_doubt(choice):
                words = tr(
                    "That doesn't match, but a close choice that you left blank could explain it. "
                    "First give “{label}”, under “{part}”."
                )
                return Mark(ASKED, words.format(label=choice.label, part=choice.part))
        return None

    def blame_an_overlooked_row(self) -> None:
        """If leaving out one row explains her crossed values, only the first is to blame."""
        crossed = [key for key, mark in self.marks.items() if mark.sign == WRONG]
        is_count = any(isinstance(self.sheet.steps[key].value, tuple) for key in crossed)
        labels = self.sheet.row_labels
        if len(crossed) < (1 if is_count else 2) or len(labels) > MOST_OVERLOOKED:
            return
        for place, label in enumerate(labels):
            with suppress(TableError):  # Without that row, a given tree may not fit.
                blank = replace(self.blank, overlooked=place)
                marks = Marking(self.work, self.typed, blank, self.by_key).marks
                if all(key in marks and marks[key].sign == RIGHT for key in self.marks):
                    doubted = [key for key, mark in self.marks.items() if mark.sign != RIGHT]
                    self.marks |= dict.fromkeys(doubted, self._passed(is_true=False))
                    words = tr("That is what you get without row {row}. Did you overlook a row?")
                    self.marks[doubted[0]] = Mark(WRONG, words.format(row=label))
                    return

    def mark_her_tree(self) -> None:
        """Her tree answers the steps of its nodes. The first that doesn't pass is named."""
        if TREE not in self.typed or not self.sheet.read_tree:
            return
        try:
            answers = self.sheet.read_tree(str(self.typed[TREE]))
        except TableError as error:
            self.marks[TREE] = Mark(ASKED, str(error))
            return
        difference = answers.pop(TREE, "")
        marking = Marking(self.work, answers, self.blank, by_key=True)
        self.marks[TREE] = (
            Mark(WRONG, difference) if difference else Mark(RIGHT, tr("Your tree is right."))
        )
        for key, mark in marking.marks.items():
            if mark.sign != RIGHT:
                step = marking.sheet.steps[key]
                words = tr("Your tree first differs at “{node}”, in {label}.")
                words = words.format(node=step.place.section, label=step.label)
                self.marks[TREE] = Mark(mark.sign, f"{words} {mark.words}")
                return

    def first_wrong(self) -> str | None:
        """The key of the first cross, or else of the first question."""
        for sign in (WRONG, ASKED):
            for key, mark in self.marks.items():
                if mark.sign == sign:
                    return key
        return None

    def summary(self) -> str:
        key = self.first_wrong()
        if key == TREE:
            return self.marks[TREE].words
        if key:
            step, mark = self.sheet.steps[key], self.marks[key]
            words = tr("The first wrong step is “{label}”, under “{part}”.")
            if mark.sign == ASKED:
                words = tr("Nothing is crossed, but look again at “{label}”, under “{part}”.")
            return f"{words.format(label=step.label, part=step.part)} {mark.words}"
        if not self.marks:
            return tr("Fill in the results that you have. You may leave any of them blank.")
        if all(key in self.marks for key, step in self.sheet.steps.items() if step.is_result):
            return tr("Your answer is complete, and right.")
        if TREE in self.marks:
            return tr("Your tree is right, and so is all else that you have filled in.")
        return tr("What you have filled in is right. The rest has not been checked.")

    def her_ties(self) -> dict[str, str]:
        """The side that she has taken at each tie, so that a model answer can take it too."""
        ties = [step for step in self.sheet.ties() if self.chosen.get(step.key) in step.best]
        return {step.key: self.chosen[step.key] for step in ties}


def mark(
    work: Work,
    typed: Mapping[str, object],
    blank: Sheet | None = None,
    by_key: bool = False,
) -> Marking:
    """All her marks."""
    marking = Marking(work, typed, blank, by_key)
    marking.blame_an_overlooked_row()
    marking.mark_her_tree()
    return marking
