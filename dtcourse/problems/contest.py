"""The steps of the choice among a node's questions."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from dtbook.engine.columns import Array
from dtbook.questions import Split
from dtbook.text.sentences import branches, question
from dtbook.text.translation import tr

from . import slips
from .gains import Gained, Worked, gain_steps
from .rows import Rows, by_key, key_of
from .sheet import MOST_RIVALS, Scores, Sheet
from .sums import Sum, Term


def question_step(
    sheet: Sheet, options: Mapping[str, str], tied: Sequence[Split], **more: object
) -> str:
    hint = tr("Ask the question with the greatest gain. If several tie, any of them will do.")
    if tied[0].parent.measure.divided:
        hint = tr("Ask the question with the greatest gain ratio. In a tie, take either.")
    best = list(map(key_of, tied))
    return sheet.choice("question", tr("the question to ask"), options, best, hint, **more)


class Candidates:
    """The questions of the node where the sheet now is. Each is worked when it is first needed.

    `ranked` are best first, and `places` are their places in the ranking, which equal gains share.
    """

    def __init__(
        self,
        sheet: Sheet,
        rows: Rows,
        here: Array,
        parent: Worked,
        ranked: Sequence[Split],
        places: Sequence[int],
    ) -> None:
        self.sheet, self.rows, self.here, self.parent = sheet, rows, here, parent
        self.node, self.splits = sheet.place, by_key(ranked, rows.X)
        self.places = dict(zip(map(key_of, ranked), places, strict=True))
        self.worked: dict[str, Gained] = {}

    def gain(self, name: str, is_result: bool = False) -> Gained:
        if name not in self.worked:
            split = self.splits[name]
            groups = list(map(self.rows.group, split.tallies, self.rows.parts(split, self.here)))
            place = self.node._replace(
                key=f"{self.node.key}/{name}", subject=question(split), is_option=True
            )
            with self.sheet.at(place):
                names = branches(split)
                self.worked[name] = gain_steps(self.sheet, names, groups, self.parent, is_result)
        return self.worked[name]

    def _ranked(self, names: Sequence[str]) -> tuple[list[str], list[str]]:
        """Some of the questions, best first; and those of them that tie for best."""
        ranked = [name for name in self.places if name in names]
        return ranked, [name for name in ranked if self.places[name] == self.places[ranked[0]]]

    def choose(self, is_result: bool, with_gains: bool, by_column: bool = True) -> str:
        """The question that is asked. `by_column`, each column's best is found first.

        The choice may be a result, and `with_gains` so are the gains that it goes by.
        """
        columns = [
            list(names) for _, names in groupby(self.splits, lambda name: self.splits[name].feature)
        ]
        columns = columns if by_column else [[name] for name in self.splits]
        for names in columns:
            leading = self._ranked(names)[0][:MOST_RIVALS]
            for name in names:
                is_wanted = self.sheet.wants(f"{self.node.key}/{name}:")
                if len(names) == 1 or (is_wanted and (name in leading or not self.node.is_late)):
                    self.gain(name, is_result=with_gains and len(names) == 1)
        is_alone = len(columns) == 1 and self.sheet.is_assignment
        finalists, offered = dict[str, Term](), list[str]()
        for names in columns:
            name, gain, is_hers = self._best_of(names, with_gains, is_alone)
            finalists[name] = gain
            offered += [name] if is_hers else names
        (*_, least), tied = self._ranked(list(self.splits))
        by_ratio = self.splits[least].parent.measure.divided
        self.sheet.place = self.node._replace(subject=tr("the choice"), is_late=False)
        return question_step(
            self.sheet,
            {name: question(split) for name, split in self.splits.items()},
            [self.splits[name] for name in tied],
            slips={slips.LEAST_RATIO if by_ratio else slips.LEAST: least},
            scores=Scores(
                lambda name: finalists.get(name) or self.gain(name).gain,
                self._ranked(list(finalists))[0],
            ),
            questions=self.splits,
            offered=offered,
            is_result=is_result,
        )

    def _best_of(
        self, names: Sequence[str], is_result: bool, is_alone: bool
    ) -> tuple[str, Term, bool]:
        """One column's best question, its gain, and whether the reader has chosen it.

        If the column `is_alone`, its best is also the node's choice, which is marked only once.
        """
        if len(names) == 1:
            return names[0], self.gain(names[0]).gain, True
        sheet, (ranked, tied) = self.sheet, self._ranked(names)
        splits = {name: self.splits[name] for name in names}
        column, is_cut = str(splits[names[0]].feature), splits[names[0]].cut is not None
        place = self.node._replace(key=f"{self.node.key}/{column}", subject=column, is_late=True)
        with sheet.at(place):
            name = sheet.choice(
                "best",
                tr("its best threshold") if is_cut else tr("its best question"),
                {name: question(split) for name, split in splits.items()},
                tied,
                tr("Work out the gain of each of this column's questions, and take the greatest."),
                scores=Scores(lambda name: self.gain(name).gain, ranked[:MOST_RIVALS]),
                questions=splits,
                is_result=is_result and not is_alone,
            )
            gain, choice = self.gain(name).gain, sheet.key("best")
            first = sheet.steps[gain.key]
            label = tr("the {score} of that", score=first.label)
            if is_alone:
                label = tr("its best {score}", score=first.label)
            again = sheet.value(
                "best gain",
                label,
                gain.value,
                first.hint,
                Sum("{}", gain),
                needs=[choice],
                is_result=is_result,
            )
        return name, again, choice in sheet.answered
