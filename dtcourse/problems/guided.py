"""A tree that is grown step by step, from where the reader's own questions end."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from dtbook.engine.ranking import rank
from dtbook.engine.training import Training
from dtbook.growing import Bud, Decision, build, greedy
from dtbook.questions import Split
from dtbook.tallies import Counts, Tally
from dtbook.text.contest import Contest, gain_working
from dtbook.text.document import Block, Heading, Part, Passage, Remark, Text
from dtbook.text.sentences import branches, prediction_of, question
from dtbook.text.translation import tr
from dtbook.text.whole import FULL_COLUMNS, FULL_ROWS, Place, Walk, places_below
from dtbook.tree import Tree

from ..reading.notes import TableError
from .contest import Candidates, question_step
from .gains import Worked, mean_term, node_steps
from .given import given_leaf, given_split
from .rows import Rows, by_key, key_of
from .sheet import Sheet
from .sums import Sum
from .ties import leaf_class, settled
from .tree_text import Line

LEAF = "leaf"  # The option of asking nothing.


class Way(NamedTuple):
    """How the steps came to a node."""

    key: str  # Its steps' keys start with this.
    branches: tuple[str, ...] = ()  # From the root down, such as "outlook = sunny".
    line: Line | None = None  # Its line in the given tree.
    worked: Worked | None = None  # Its impurity, if its parent's steps had that.
    after: str = ""  # The key of the last choice above it.


class Guided:
    """What `build` is to do at each node: follow a `given` tree, a `root` column and the sheet's
    picks, and otherwise be greedy.

    `title` and `key` tell its steps from those of other trees. `asked` says which are results: the
    "whole" tree, with its gains and leaves; only its "questions"; or "nothing". If it `works_given`
    questions, their gains are steps too.
    """

    def __init__(
        self,
        sheet: Sheet,
        rows: Rows,
        training: Training,
        given: Line | None = None,
        root: str | None = None,
        *,
        key: str = "",
        title: str = "",
        asked: Literal["whole", "questions", "nothing"] = "nothing",
        works_given: bool = False,
    ) -> None:
        self.sheet, self.rows, self.training, self.root = sheet, rows, training, root
        self.title, self.asked, self.works_given = title, asked, works_given and sheet.detailed
        self.is_small = len(rows) <= FULL_ROWS and len(rows.X) <= FULL_COLUMNS
        self.given: set[int] = set()  # The numbers of the nodes that the given tree has,
        self.chosen: set[int] = set()  # and of those where she chose against the tie rule.
        self.number = 0  # Of the node that is being decided, from 1.
        self.ways: dict[tuple[int, ...], Way] = {(): Way(key, line=given)}  # By `Bud.path`.

    def grow(self) -> Tree:
        return build(self.training.table, self.training.target, self._decide)

    def _decide(self, bud: Bud) -> Decision:
        self.number += 1
        way = self.ways.pop(bud.path)
        lines: Sequence[Line] = []
        if way.line is None or way.line.is_open:
            decision, below = self._choose(way, bud)
        elif way.line.below:
            self.given.add(self.number)
            split, lines = given_split(way.line, self.rows.columns, bud.target, bud.rows, bud.tally)
            decision, below = self._asking(bud, split), self._gain_of_given(way, bud, split)
        else:
            self.given.add(self.number)
            return Decision(given_leaf(way.line, bud.tally))
        if not decision.split:
            return Decision(self._leaf(way, bud))
        choice = f"{way.key}:question"
        for child, branch in enumerate(branches(decision.split)):
            self.ways[*bud.path, child] = Way(
                f"{way.key}/{key_of(decision.split)}/{child}",
                (*way.branches, branch),
                lines[child] if lines else None,
                below[child] if below else None,
                choice if choice in self.sheet.steps else way.after,
            )
        return decision

    def _asking(self, bud: Bud, split: Split | None) -> Decision:
        return Decision(bud.tally, split, self.rows.parts(split, bud.rows) if split else ())

    def _title(self, way: Way) -> str:
        title = tr("Node {number}", number=self.number)
        title += f" ({way.branches[-1]})" if way.branches else ""
        return f"{self.title}, {title}" if self.title else title

    def _begin(self, way: Way) -> None:
        self.sheet.part(way.key, self._title(way), after=way.after, in_quiz=self._in_quiz(way))

    def _in_quiz(self, way: Way) -> str:
        """A node by the way to it, if she is told that way. Its number would say too much."""
        names = [self.title, *(way.branches or [tr("the root") if self.title else tr("The root")])]
        return "" if way.after else ", ".join(filter(None, names))

    def _leaf(self, way: Way, bud: Bud) -> Tally:
        sheet, tally, is_asked = (
            self.sheet,
            bud.tally,
            self.asked == "whole" and self.sheet.detailed,
        )
        if not self.is_small:
            return tally
        # To ask what a node predicts is to say that it is a leaf.
        sheet.part(way.key, self._title(way), after=way.after, in_quiz=None)
        if isinstance(tally, Counts):
            return leaf_class(sheet, tally, is_result=True) if is_asked else settled(sheet, tally)
        if is_asked:
            label, how = tr("what the leaf predicts"), Sum("{} ÷ {}", tally.total, tally.weight)
            hint = tr("Take the mean of the targets of the rows that belong here.")
            also = mean_term(self.rows.group(tally, bud.rows)).formulas
            sheet.result("value", label, tally.prediction, hint, how, also=also, is_late=True)
        return tally

    def _candidates(
        self, way: Way, bud: Bud, ranked: Sequence[Split], places: Sequence[int]
    ) -> Candidates:
        """The node's own impurity, and its questions."""
        sheet, group = self.sheet, self.rows.group(bud.tally, bud.rows)
        self._begin(way)
        sheet.place = sheet.place._replace(is_late=self.asked == "questions")
        parent = way.worked or node_steps(sheet, "node", tr("all its rows"), group)
        return Candidates(sheet, self.rows, bud.rows, parent, ranked, places)

    def _gain_of_given(self, way: Way, bud: Bud, split: Split) -> list[Worked]:
        if not self.works_given or not all(child.size for child in split.tallies):
            return []
        return self._candidates(way, bud, [split], [1]).gain(key_of(split), True).children

    def _choose(self, way: Way, bud: Bud) -> tuple[Decision, list[Worked]]:
        """The decision at a node that was not given, and its children as far as they are worked."""
        sheet, usual = self.sheet, greedy(self.training, bud)
        is_forced = self.root is not None and not bud.depth and not bud.tally.pure
        if not is_forced and not (usual.split and self.is_small):
            self._gains_too_low(way, bud)
            return usual, []
        ranking = rank(self.training.search, bud.target, bud.rows)
        ranked: Sequence[Split] = ranking
        places = ranking.places
        if is_forced:
            self.chosen.add(self.number)
            ranked, places = self._about_the_root(ranked, places)
            if len(ranked) == 1:
                return self._asking(bud, ranked[0]), self._gain_of_given(way, bud, ranked[0])
        if sheet.detailed and sheet.picks.get(f"{way.key}:question") != LEAF:
            candidates = self._candidates(way, bud, ranked, places)
            name = candidates.choose(self.asked != "nothing", with_gains=self.asked == "whole")
            splits, below = candidates.splits, candidates.gain(name).children
        else:
            self._begin(way)
            leaders = ranked[: places.count(places[0])]
            splits = by_key(ranked if sheet.every_option else leaders, self.rows.X)
            options = {name: question(split) for name, split in splits.items()}
            if sheet.every_option:
                options[LEAF] = tr("none: make it a leaf")
            name, below = question_step(sheet, options, leaders), []
        if splits.get(name) != usual.split:
            self.chosen.add(self.number)
        return self._asking(bud, splits.get(name)), below

    def _gains_too_low(self, way: Way, bud: Bud) -> None:
        """If only its gains make a node a leaf, an assignment marks the work of finding them."""
        if not self.sheet.is_assignment or self.asked != "whole" or not self.training.min_gain:
            return
        if bud.tally.pure or bud.depth == self.training.max_depth:
            return
        if ranking := rank(self.training.search, bud.target, bud.rows):
            self._candidates(way, bud, ranking, ranking.places).choose(False, with_gains=True)

    def _about_the_root(
        self, ranked: Sequence[Split], places: Sequence[int]
    ) -> tuple[list[Split], list[int]]:
        """The ranked questions about the `root` column, and their places. A large table, whose
        choices are no steps, gives only the best."""
        about_it = (i for i, split in enumerate(ranked) if split.feature == self.root)
        kept = list(islice(about_it, None if self.is_small else 1))
        if not kept:
            sentence = tr("No question about {column!r} parts the rows.", column=self.root)
            raise TableError(sentence)
        return [ranked[i] for i in kept], [places[i] for i in kept]


class GuidedWalk(Walk):
    """A working that says where the reader's question was taken, in place of the grower's."""

    def __init__(self, guided: Guided, tree: Tree) -> None:
        super().__init__(guided.training, tree, np.array(guided.rows.labels, object))
        self.guided = guided

    def key(self) -> Iterator[Block]:
        yield from super().key()
        root = self.tree.root
        if root.tally.measure.symbol == "H":
            bits = float(root.impurity)
            sentence = tr(
                "If your book uses natural logarithms, multiply each entropy and gain by ln 2 ≈ "
                "0.6931, and for base 10 by 0.3010. The root's {bits:.4f} bits are then {nats:.4f} "
                "and {dits:.4f}. No choice changes."
            )
            yield Text(
                sentence.format(bits=bits, nats=bits * math.log(2), dits=bits * math.log10(2))
            )

    def _node(self, place: Place, number: int) -> tuple[Part | Remark, list[Place]]:
        node, title = place.node, place.title(number)
        is_given = number in self.guided.given
        if not node.size and not node.split:
            return Remark(
                title, tr("No row gets here. It predicts {label}.", label=node.prediction)
            ), []
        if not is_given and number not in self.guided.chosen:
            return super()._node(place, number)
        if not node.split:
            words = tr(
                "It is given as a leaf, which predicts {prediction}.",
                prediction=prediction_of(node),
            )
            return Remark(title, f"{self._rows(place)} {words}"), []
        blocks: list[Block] = [self._opening(place)] if node.size else []
        worked = []
        if not is_given:
            contest = Contest(self.training, replace(node, split=None), place.rows, self.full)
            blocks += contest.working(at_root=not place.parent)
            worked = [contender.split for contender in contest.contenders] if self.full else []
        if node.size and node.split not in worked:
            blocks.append(Passage(Heading(question(node.split), 4), *gain_working(node.split)))
        blocks.append(Text(tr("Ask, as you chose: {question}", question=question(node.split))))
        parts = self.guided.rows.parts(node.split, place.rows)
        return Part(title, *blocks), list(places_below(place, node.split, number, parts, ()))
