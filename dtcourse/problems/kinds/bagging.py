"""Bagging on given draws of rows: each tree, the vote, and the out-of-bag error."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import ClassVar

from sympy import Expr, Rational

from dtbook.engine.training import Training
from dtbook.text.document import Block, Document, Grid, Listing, Part, Remark, Text
from dtbook.text.notation import stated
from dtbook.text.rankings import rank_splits
from dtbook.text.sentences import commas
from dtbook.text.translation import tr
from dtbook.tree import Tree

from ...reading.notes import TableError
from ..conventions import criterion_in_words
from ..drawn import Brief, Problem, clear_winner, kind
from ..ensemble import answer_of, open_vote
from ..guided import Guided, GuidedWalk
from ..held_out import RIGHT_NOT_WRONG
from ..one_tree import drawing, numbered_lines
from ..options import DRAWS, option
from ..rows import Rows
from ..sheet import Sheet
from ..sums import Sum, value_of
from ..task import Answer, Growing
from ..themes import pose, some_theme
from ..writing import in_words, listing, phrase, shown

MAX_SAMPLES, MAX_DRAWS = 20, 1000
WORKED_IN_FULL = 5  # With more trees than this, only each node's winner is worked.
N_ROWS = 6  # In a drawn problem.
ALL_TREES = "That is the vote of all the trees. Only those that left a row out may vote on it."


@dataclass(frozen=True, kw_only=True)
class Bagging(Growing):
    name, title, place = "bagging", phrase("Bagging"), 9
    is_ensemble = True
    example: ClassVar = {
        "table": "students",
        "samples": "1, 1, 3, 4, 5, 7, 7\n2, 2, 3, 5, 6, 6, 7\n1, 2, 4, 4, 5, 6, 6",
        "max_depth": 1,
    }

    samples: Sequence[Sequence[int]] = option(
        DRAWS,
        "a draw such as 1,1,3,4; repeat it for each bagged tree",
        label=phrase("Each tree's draws, as row numbers, one tree to a line"),
        flags=["--sample"],
    )

    def __post_init__(self) -> None:
        if len(self.samples) > MAX_SAMPLES or max(map(len, self.samples)) > MAX_DRAWS:
            sentence = tr("The limit is {most} samples, each of 1 to {draws:,} draws.")
            raise TableError(sentence.format(most=MAX_SAMPLES, draws=MAX_DRAWS))

    def heading(self) -> str:
        return tr("Bagging for {target}, by {criterion}")

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        draws = [(number, commas(sample)) for number, sample in enumerate(self.samples, 1)]
        lead = tr(
            "Grow a tree by {criterion} on each of these draws, and give its questions. A row "
            "that is drawn twice counts twice.",
            criterion=criterion_in_words(self.criterion or "gini"),
        )
        vote = (
            tr("Trees vote by the mean of their answers, and the error is the mean squared error.")
            if self.is_for_a_quantity
            else tr(
                "Each tree has one vote, and the error is the proportion of rows that is wrong."
            )
        )
        out_of_bag = tr(
            "For each row, give the vote of the trees that never drew it. From those votes, give "
            "the out-of-bag error. A row that every tree drew doesn't count."
        )
        words = [out_of_bag, vote]
        if not test:  # Or else they follow those rows.
            words += self.for_new_rows(rows, rows)
        grid = Grid([tr("tree"), tr("its rows")], draws)
        return [Text(lead), grid, *self.how_to_grow(rows), Text(" ".join(words))]

    def work(self, sheet: Sheet, rows: Rows, test: Rows | None) -> Callable[[], Answer]:
        return answer_of(self.bag(sheet, rows), test)

    def bag(self, sheet: Sheet, rows: Rows) -> "Bag":
        if rows.weights:
            sentence = tr("Samples draw single rows, so the rows can't have weights or counts.")
            raise TableError(sentence)
        place_of = {number: place for place, number in enumerate(rows.numbers)}
        if strays := [n for sample in self.samples for n in sample if n not in place_of]:
            sentence = tr(
                "A sample draws row {row}, but no such row has a target. They go from 1 to {last}."
            )
            raise TableError(sentence.format(row=strays[0], last=max(place_of)))
        samples = [[place_of[number] for number in sample] for sample in self.samples]
        return Bag(sheet, rows, samples, self.training)


class Bag:
    """`samples` hold the places of rows. `training` gives the settings for some rows."""

    def __init__(
        self,
        sheet: Sheet,
        rows: Rows,
        samples: Sequence[Sequence[int]],
        training: Callable[[Rows], Training],
    ) -> None:
        self.sheet, self.rows, self.samples = sheet, rows, samples
        self.classes = getattr(training(rows).target, "classes", ())
        self.trees: list[Tree] = []
        self.growers: list[Guided] = []
        for number, sample in enumerate(samples, 1):
            drawn, title = rows.take(sample), tr("Tree {number}", number=number)
            guided = Guided(
                sheet, drawn, training(drawn), key=f"tree {number}", title=title, asked="questions"
            )
            self.trees.append(guided.grow())
            self.growers.append(guided)
        self.says = self._says(rows)
        self.votes = self._votes(rows, self.says, is_own=True)
        self.out_of_bag, self.error = self._out_of_bag()

    def _says(self, rows: Rows) -> list[list[Hashable]]:  # [row][tree]
        return [
            list(row)
            for row in zip(*(tree.predict(rows.X).tolist() for tree in self.trees), strict=True)
        ]

    def _vote(self, place: int, rows: Rows, says: Sequence[Expr], is_result: bool) -> object:
        label = tr("row {row}: vote", row=rows.labels[place])
        if not self.classes:
            how = Sum("({}) ÷ {}", Sum.of_each("{}", says), len(says))
            hint, mean = tr("Take the mean of the trees' answers."), sum(says) / len(says)
            return self.sheet.value(place, label, mean, hint, how, is_result=is_result)
        most = max(map(says.count, self.classes))
        winners = [each for each in self.classes if says.count(each) == most]
        hint = tr("Each tree has one vote.")
        return self.sheet.label(place, label, self.classes, winners, hint, is_result=is_result)

    def _votes(self, rows: Rows, says: list[list[Hashable]], is_own: bool) -> list[object]:
        is_result = open_vote(self.sheet, is_own)
        return [self._vote(i, rows, each, is_result) for i, each in enumerate(says)]

    def _out_of_bag(self) -> tuple[dict[int, object], Rational | None]:
        title = tr("Out of bag: only the trees that never drew a row vote on it")
        self.sheet.part("out of bag", tr("Out of bag") if self.sheet.is_assignment else title)
        votes = {}
        for i, says in enumerate(self.says):
            if voters := [
                said for said, sample in zip(says, self.samples, strict=True) if i not in sample
            ]:
                votes[i] = self._vote(i, self.rows, voters, is_result=True)
        if not votes:
            return votes, None
        misses = self.rows.misses(votes, bool(self.classes))
        how = Sum("{} ÷ {}", misses, len(votes))
        all_misses = self.rows.misses(dict(enumerate(self.votes)), bool(self.classes))
        mistakes = {ALL_TREES: Sum("{} ÷ {}", all_misses, len(self.votes))}
        if self.classes:
            mistakes[RIGHT_NOT_WRONG] = Sum("1 − {}", how)
        hint = tr("Score each row's out-of-bag vote. A row that every tree drew doesn't count.")
        return votes, self.sheet.result(
            "error", tr("out-of-bag error"), misses.value / len(votes), hint, how, mistakes
        ).value

    def _cell(self, value: object) -> object:
        return in_words(value_of(value), not self.classes)

    def _header(self) -> list[str]:
        trees = (tr("Tree {number}", number=number) for number in range(1, len(self.trees) + 1))
        return [tr("row"), *trees, tr("vote"), tr("truth")]

    def predict(self, rows: Rows) -> tuple[list[object], list[Block]]:
        says = self._says(rows)
        said = self._votes(rows, says, is_own=False)
        lines = [
            [label, *map(self._cell, [*each, vote, truth])]
            for label, each, vote, truth in zip(rows.labels, says, said, rows.targets, strict=True)
        ]
        return said, listing(self._header(), lines)

    def convention(self) -> Block:
        words = tr(
            "Each tree is grown on its own draws, and has one vote. A tie goes to the earliest "
            "class, and numbers are averaged. scikit-learn averages the leaves' proportions "
            "instead. A star marks a tree that never drew the row, and only those vote out of "
            "bag."
        )
        return Text(words)

    def outcome(self) -> list[Block]:
        lines = []
        for number, tree in enumerate(self.trees, 1):
            lines += [tr("Tree {number}", number=number), *numbered_lines(tree), ""]
        return [Listing(lines[:-1])]

    def summary(self) -> list[Block]:
        lines = []
        for i, says in enumerate(self.says):
            cells = (
                f"{self._cell(said)}{'' if i in sample else ' ★'}"
                for said, sample in zip(says, self.samples, strict=True)
            )
            last = self._cell(self.out_of_bag[i]) if i in self.out_of_bag else "–"
            lines.append(
                [
                    self.rows.labels[i],
                    *cells,
                    self._cell(self.votes[i]),
                    self._cell(self.rows.targets[i]),
                    last,
                ]
            )
        words = tr("Every tree drew every row, so there is no out-of-bag error.")
        if self.error is not None:
            words = tr(
                "Over the {n} rows that some tree left out, the out-of-bag error is {error}.",
                n=len(self.out_of_bag),
                error=shown(self.error),
            )
        return [*listing([*self._header(), tr("out of bag")], lines), Text(words)]

    def working(self) -> list[Part | Remark]:
        key = GuidedWalk(self.growers[0], self.trees[0]).key()
        parts: list[Part | Remark] = [Part(tr("How each tree is worked"), *key)]
        for number, (tree, sample) in enumerate(zip(self.trees, self.samples, strict=True), 1):
            labels = self.rows.labels
            left_out = commas(label for i, label in enumerate(labels) if i not in sample) or "–"
            words = tr(
                "It drew the rows {rows}. Left out: {others}.",
                rows=commas(labels[i] for i in sample),
                others=left_out,
            )
            title = tr("Tree {number}", number=number)
            parts.append(Part(title, Text(words), *drawing(tree)))
            walk = GuidedWalk(self.growers[number - 1], tree)
            walk.full = walk.full and len(self.trees) <= WORKED_IN_FULL
            for node in walk.nodes():
                name = f"{title}, {node.title}"
                parts.append(
                    Part(name, *node.body) if isinstance(node, Part) else Remark(name, node.words)
                )
        return parts


@kind("bagging", phrase("Bagging"), place=13, chapters="10a")
def bagging(rng: Random, brief: Brief) -> Problem | None:
    theme = some_theme(rng)
    cells = sorted(rng.sample(range(1, 10), N_ROWS))
    rows = Rows.numbered(
        {theme.numeric[0]: cells}, theme.target_of([rng.choice(theme.classes[:2]) for _ in cells])
    )
    samples = []
    for _ in range(40):
        sample = sorted(rng.choices(range(N_ROWS), k=N_ROWS))
        drawn = rows.take(sample)
        splits = rank_splits(drawn.X, drawn.y) if len(set(drawn.targets)) > 1 else []
        if splits and clear_winner(splits) and all(a != b for a, b in splits[0].counts):
            samples.append([place + 1 for place in sample])
        if len(samples) == 3:
            break
    else:
        return None
    task, sheet = Bagging(max_depth=1, samples=samples), Sheet()
    model = task.bag(sheet, rows)
    if (
        not model.error
        or len(model.out_of_bag) < 4
        or any(len(s.best) > 1 for s in sheet.steps.values())
    ):
        return None
    draws = "; ".join(map(commas, samples))
    words = tr(
        "Three bootstrap samples draw these rows: {draws}. Grow a stump on each, by "
        "Gini impurity, at a midpoint of its own rows. What is the out-of-bag error? A "
        "row that all three drew doesn't count.",
        draws=draws,
    )
    return Problem(
        statement=pose(theme, rows, words, numbered=True),
        derivation=Document(
            *Document(*model.working()).flat(),
            Text(tr("A star marks a tree that never drew the row.")),
            *model.summary(),
        ),
        answer=tr("an out-of-bag error of {value}", value=stated(model.error)),
        sought=tr("the out-of-bag error"),
        work=partial(task.write_steps, rows=rows),
        sought_step="out of bag:error",
        fingerprint=tuple(sorted(map(tuple, samples))),
    )
