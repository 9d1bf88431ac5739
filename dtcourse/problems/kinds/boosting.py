"""Boosting on residuals: each round fits a small tree to what the rounds before it left over."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import ClassVar, NamedTuple

import numpy as np
from sympy import Expr, Rational, S

from dtbook.engine.columns import Array
from dtbook.engine.ranking import rank
from dtbook.engine.training import Training
from dtbook.exact import rational
from dtbook.growing import Bud, Decision, greedy
from dtbook.questions import Split
from dtbook.tallies import Moments, Tally
from dtbook.text.document import Block, Document, Listing, Part, Text
from dtbook.text.notation import stated
from dtbook.text.rankings import rank_splits
from dtbook.text.sentences import outline, question
from dtbook.text.translation import tr, trn
from dtbook.text.whole import FULL_ROWS
from dtbook.tree import Tree

from .. import conventions
from ..drawn import Brief, Problem, clear_winner, kind
from ..ensemble import answer_of
from ..gains import Worked, mean_term, squared_misses
from ..given import GivenValue
from ..guided import Guided, Way
from ..held_out import prediction_steps, r_squared
from ..options import FROM_ZERO, NUMBER, option, whole
from ..quiz import quiz_of
from ..rows import Group, Rows, by_key, key_of
from ..sheet import Scores, Sheet
from ..sums import Sum, Term, value_of
from ..task import Answer, Task
from ..themes import pose, some_theme
from ..writing import as_given, in_words, listing, phrase, shown

# The example of Li Hang (2012).
LI_HANG = "x,y\n1,5.56\n2,5.7\n3,5.91\n4,6.4\n5,6.8\n6,7.05\n7,8.9\n8,8.7\n9,9.0\n10,9.05\n"
BACKWARDS = "The subtraction is backwards. A residual is the target minus the prediction."
NO_RATE = "Multiply what the tree says by the learning rate."
ADDED = "That adds what the tree says. The prediction gains it, so the residual loses it."
TARGETS = "That is the mean of the targets. The tree is fitted to the residuals."
MEAN_SQUARE = "That is the mean of the squares. Their sum is asked for."


@dataclass(frozen=True, kw_only=True)
class Boosting(Task):
    name, title, place = "boost", phrase("Boosting on the residuals"), 8
    is_ensemble, has_rounds, target = True, True, "numbers"
    example: ClassVar = {"table": LI_HANG, "rounds": "6", "start": "0", "keep": ["x"]}

    boost: int = option(
        whole(1, most=20),
        "so many rounds on the residuals; stumps, unless --depth",
        label=phrase("Rounds"),
        usual="3",
        field="rounds",
    )
    rate: Expr = option(
        FROM_ZERO, "its learning rate (default: 1)", S.One, label=phrase("Learning rate"), usual="1"
    )
    start: Expr | None = option(
        NUMBER,
        "its first prediction (default: the mean)",
        None,
        label=phrase("First prediction"),
        usual=phrase("the mean"),
    )
    max_depth: int = option(
        whole(1), "", 1, label=phrase("Depth of each tree"), usual="1", field="depth"
    )

    def __post_init__(self) -> None:
        if self.criterion not in (None, "squared_error"):
            raise ValueError("boost and this criterion can't be used together.")

    def heading(self) -> str:
        return tr("Boosting on the residuals for {target}")

    def method(self) -> list[str]:
        return [trn("There is {n} round.", "There are {n} rounds.", self.boost)]

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        lead = tr(
            "Boost on the residuals. Every prediction starts at {start}. Each round fits a tree "
            "of depth at most {depth} to the residuals, and adds its leaf times the learning "
            "rate, {rate}.",
            start=tr("the mean") if self.start is None else as_given(self.start),
            depth=self.max_depth,
            rate=as_given(self.rate),
        )
        fit = tr(
            "Questions are two-way. Take the one that leaves the least sum of squares. A leaf's "
            "value is the mean of its residuals."
        )
        results = tr(
            "In each round, give the questions, the leaves' values, and the sum of the squares "
            "of the new residuals."
        )
        questions = conventions.which_questions(rows, multiway=False)
        paragraphs = [[lead, *self.method(), results], [fit, *questions]]
        return [Text(" ".join(sentences)) for sentences in paragraphs]

    def tie_rule(self, rows: Rows) -> list[str]:
        questions = conventions.ties_of_questions(rows, multiway=False)
        return [*questions, *conventions.first_side(rows)]

    def work(self, sheet: Sheet, rows: Rows, test: Rows | None) -> Callable[[], Answer]:
        return answer_of(Booster(sheet, rows, self), test)


class Round(NamedTuple):
    tree: Tree
    contests: list[Block]
    leaves: dict[int, Term]  # By the id of each leaf's tally.
    residuals: list[Rational]
    says: list[Rational]
    new_residuals: list[Rational]
    squares: Rational

    def adds(self, rows: Rows) -> list[Term]:
        """Each row's leaf."""
        ends, which = self.tree.reach(rows.X)
        return [self.leaves[id(ends[end].tally)] for end in which]


class _Fitting(Guided):
    """One round's tree. Its steps are sums of squares, as books on boosting have them."""

    def fit(self, residuals: Sequence[Term]) -> Round:
        self.residuals, self.contests, self.leaves = residuals, list[Block](), dict[int, Term]()
        tree = self.grow()
        return Round(tree, self.contests, self.leaves, [r.value for r in residuals], [], [], 0)

    def _title(self, way: Way) -> str:
        return ", ".join([self.title, *way.branches])

    def _in_quiz(self, way: Way) -> str:
        """A stump has two leaves, whatever it asks. A deeper tree's would show its shape."""
        if not way.branches or self.training.max_depth != 1:
            return "" if way.branches else self.title
        is_first = way.key.endswith("/0")
        return ", ".join([self.title, tr("the first side") if is_first else tr("the second side")])

    def _group(self, tally: Tally, places: Array) -> Group:
        weights = [self.rows.exact_weights[place] for place in places]
        return Group(tally, [self.residuals[place] for place in places], weights)

    def _leaf(self, way: Way, bud: Bud) -> Tally:
        tally = bud.tally
        assert isinstance(tally, Moments)
        [how] = mean_term(self._group(tally, bud.rows)).formulas
        [of_targets] = mean_term(self.rows.group(tally, bud.rows)).formulas
        self._begin(way)
        hint = tr("Take the mean of the residuals of the rows that belong here.")
        label, mistakes = tr("the leaf's value"), {TARGETS: of_targets}
        leaf = self.sheet.result("leaf", label, tally.prediction, hint, how, mistakes)
        if leaf.value != tally.prediction:
            tally = GivenValue(tally.size, tally.total, tally.squares, tally.weight, leaf.value)
        self.leaves[id(tally)] = leaf
        return tally

    def _squares(self, key: str, split: Split, places: Array) -> Term:
        sides = []
        for child, part in zip(split.tallies, self.rows.parts(split, places), strict=True):
            group = self._group(child, part)
            mean, squares = mean_term(group), Sum.of_each("{}·{}²", group.weights, group.targets)
            by_squares = Sum("({}) − {}·{}²", squares, child.weight, mean)
            formulas = [squared_misses(group.targets, mean, group.weights), by_squares]
            sides.append(Term(rational(child.errors), formulas))
        hint = tr("On each side, square the residuals' distances from their mean. Add them all up.")
        label, how = tr("{question}: sum of squares", question=split), Sum.of_each("{}", sides)
        mistakes = {MEAN_SQUARE: Sum("({}) ÷ {}", how, split.parent.weight)}
        with self.sheet.at(self.sheet.place._replace(is_option=True)):
            return self.sheet.value(key, label, sum(map(value_of, sides)), hint, how, mistakes)

    def _choose(self, way: Way, bud: Bud) -> tuple[Decision, list[Worked]]:
        if not greedy(self.training, bud).split:
            return Decision(bud.tally), []
        everything = rank(self.training.search, bud.target, bud.rows)
        ranking = everything[:FULL_ROWS]
        self._begin(way)
        splits, tied = by_key(ranking, self.rows.X), list(map(key_of, ranking.leaders))
        squares = {key: self._squares(key, split, bud.rows) for key, split in splits.items()}
        # A quiz's menu of only the leading questions would point at the best.
        offered = by_key(everything, self.rows.X) if self.sheet.is_assignment else splits
        options = {key: question(split) for key, split in offered.items()}
        key = self.sheet.choice(
            "question",
            tr("the question to ask"),
            options,
            tied,
            tr("Take the least sum of squares."),
            scores=Scores(squares.__getitem__, list(map(key_of, ranking)), lowest=True),
            questions=splits,
        )
        header = [tr("question"), tr("mean if yes"), tr("mean if no"), tr("sum of squares")]
        lines = [
            [options[k], *(shown(t.prediction) for t in s.tallies), shown(squares[k].value)]
            for k, s in splits.items()
        ]
        outcome = trn(
            "The least sum of squares wins, so ask: {question}",
            "{n} questions tie for the least sum of squares. Ask: {question}",
            len(tied),
            question=options[key],
        )
        self.contests += [Text(f"{self._title(way)}:")] if bud.depth else []
        self.contests += [*listing(header, lines), Text(outcome)]
        return self._asking(bud, splits[key]), []


class Booster:
    classes: Sequence[Hashable] = ()

    def __init__(self, sheet: Sheet, rows: Rows, task: Boosting) -> None:
        self.sheet, self.rows, self.rate, self.depth = sheet, rows, task.rate, task.max_depth
        self.y, self.weights = list(map(rational, rows.targets)), rows.exact_weights
        sheet.part("start", tr("The start"))
        self.start = Term(task.start)
        if task.start is None:
            total, n = np.dot(self.y, self.weights), sum(self.weights)
            label, hint = tr("the first prediction"), tr("Start from the mean of the targets.")
            self.start = sheet.value("mean", label, total / n, hint, Sum("{} ÷ {}", total, n))
        residuals, hint = [], tr("Take the prediction away from the target.")
        for i, y in enumerate(self.y):
            how, mistakes = (
                Sum("{} − {}", y, self.start),
                {BACKWARDS: Sum("{} − {}", self.start, y)},
            )
            label = tr("row {row}: residual", row=rows.labels[i])
            residuals.append(sheet.value(i, label, y - self.start.value, hint, how, mistakes))
        self.rounds: list[Round] = []
        for number in range(1, task.boost + 1):
            residuals = self._round(number, residuals)

    def _round(self, number: int, residuals: list[Term]) -> list[Term]:
        """Add a round, and return what it leaves over."""
        rows, sheet, title = self.rows, self.sheet, tr("Round {round}", round=number)
        values = list(map(value_of, residuals))
        training = Training(rows.X, values, "squared_error", self.depth, sample_weight=rows.weights)
        found = _Fitting(sheet, rows, training, key=f"round {number}", title=title).fit(residuals)
        says, new = found.adds(rows), []
        sheet.part(f"residuals {number}", title, tr("the new residuals"))
        hint = tr("Take the rate times the row's leaf away from its old residual.")
        for i, (old, said) in enumerate(zip(residuals, says, strict=True)):
            step = Sum("{}", said) if self.rate == 1 else Sum("{}·{}", self.rate, said)
            mistakes = {ADDED: Sum("{} + {}", old, step), NO_RATE: Sum("{} − {}", old, said)}
            label = tr("row {row}: residual", row=rows.labels[i])
            value, how = old.value - self.rate * said.value, Sum("{} − {}", old, step)
            new.append(sheet.value(i, label, value, hint, how, mistakes))
        how = Sum.of_each("{}·{}²", self.weights, new) if rows.weights else Sum.of_each("{}²", new)
        mistakes = {MEAN_SQUARE: Sum("({}) ÷ {}", how, sum(self.weights))}
        left = list(map(value_of, new))
        label, hint = tr("sum of squares"), tr("Square each miss, and add up.")
        value = np.dot(np.square(left), self.weights)
        squares = sheet.result("squares", label, value, hint, how, mistakes).value
        self.rounds.append(
            found._replace(says=list(map(value_of, says)), new_residuals=left, squares=squares)
        )
        return new

    def predict(self, rows: Rows) -> tuple[list[Term], list[Block]]:
        said = []
        for leaves in zip(*(each.adds(rows) for each in self.rounds), strict=True):
            value = self.start.value + self.rate * sum(map(value_of, leaves))
            steps = Sum.of_each("{}·{}", [self.rate] * len(leaves), leaves)
            said.append(Term(value, [Sum("{} + {}", self.start, steps)]))
        if self.sheet.is_assignment and rows is not self.rows:
            hint = tr("Send the row down every tree, and put their answers together.")
            prediction_steps(self.sheet, rows, said, self.classes, hint)
        lines = zip(
            rows.labels,
            (in_words(each.value, True) for each in said),
            (in_words(y, True) for y in rows.targets),
            strict=True,
        )
        return said, listing([tr("row"), tr("prediction"), tr("truth")], list(lines))

    def convention(self) -> Text:
        words = tr(
            "Every prediction starts at {start}. Each round fits a tree of depth {depth} to "
            "the residuals, and adds its leaf times the learning rate, {rate}. Some books "
            "start from 0, and others from the mean. A node compares its best {most} questions "
            "at most."
        )
        return Text(
            words.format(
                start=shown(self.start.value),
                depth=self.depth,
                rate=shown(self.rate),
                most=FULL_ROWS,
            )
        )

    def outcome(self) -> list[Block]:
        lines = [
            (
                n,
                each.tree.root.split or "–",
                "; ".join(shown(leaf.prediction) for leaf in each.tree.leaves),
                shown(each.squares),
            )
            for n, each in enumerate(self.rounds, 1)
        ]
        header = [tr("round"), tr("first question"), tr("leaves"), tr("sum of squares")]
        return listing(header, lines)

    def summary(self) -> list[Block]:
        fit = r_squared(self.rows, self.rounds[-1].squares)
        return [*self.outcome(), *self.predict(self.rows)[1], fit]

    def working(self) -> list[Part]:
        parts = []
        for number, each in enumerate(self.rounds, 1):
            predictions = np.subtract(self.y, each.new_residuals).tolist()
            columns = (
                [in_words(value, True) for value in c]
                for c in (each.residuals, each.says, predictions, each.new_residuals)
            )
            header = [
                tr("row"),
                tr("residual"),
                tr("leaf"),
                tr("new prediction"),
                tr("new residual"),
            ]
            table = listing(header, list(zip(self.rows.labels, *columns, strict=True)))
            total = Text(tr("The squared misses add up to {total}.", total=shown(each.squares)))
            tree = Listing(outline(each.tree).split("\n"))
            parts.append(
                Part(tr("Round {round}", round=number), *each.contests, tree, *table, total)
            )
        return parts


@kind("residuals", phrase("Boosting on the residuals"), place=12, chapters="10b")
def residuals(rng: Random, brief: Brief) -> Problem | None:
    theme = some_theme(rng)
    name, target = theme.numeric
    y = [rng.randint(1, 12) for _ in range(4)]
    if sum(y) % 4:
        return None
    rows = Rows.numbered({name: sorted(rng.sample(range(1, 10), 4))}, y)
    model = Booster(Sheet(), rows, Boosting(boost=2))
    for each in model.rounds:
        splits = rank_splits(rows.X, each.residuals, "squared_error")
        if not each.squares or not clear_winner(splits):
            return None
    task = tr(
        "Boost for two rounds with stumps, from the mean, at a learning rate of 1. Each"
        " stump has the least sum of squares on the residuals. What is that sum after "
        "the second round?"
    )
    return Problem(
        statement=pose(theme, rows, task, target, numbered=True),
        derivation=Document(
            Text(tr("The mean is {start}.", start=model.start.value)),
            *Document(*model.working()).flat(),
        ),
        answer=tr("a sum of squares of {value}", value=stated(each.squares)),
        sought=tr("the sum of squares after the second round"),
        work=partial(Boosting(boost=2).write_steps, rows=rows),
        own_quiz=partial(quiz_of, Boosting(boost=2), rows, None, {}),
        sought_step="residuals 2:squares",
        fingerprint=tuple(model.rounds[0].residuals),
    )
