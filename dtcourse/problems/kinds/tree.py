"""Growing a whole tree: freely, from a given start, or to be tried on held-out rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import ClassVar

import numpy as np

from dtbook.engine.ranking import Ranking
from dtbook.growing import grow
from dtbook.text.document import Block, Document, Text
from dtbook.text.rankings import rank_splits
from dtbook.text.sentences import answers
from dtbook.text.translation import tr

from ...reading.notes import TableError
from ..conventions import GAIN
from ..drawn import (
    Brief,
    Problem,
    all_working,
    clear_winner,
    counts_of,
    gain_step,
    impurity_called,
    kind,
    rules_for,
    with_gain,
)
from ..one_tree import MORNINGS, OneTree, drawing
from ..quiz import quiz_of
from ..rows import Rows
from ..sheet import Sheet
from ..task import Answer
from ..themes import class_order, pose, random_table
from ..writing import phrase


@dataclass(frozen=True, kw_only=True)
class Grow(OneTree):
    name, title, place = "tree", phrase("Grow the tree"), 1
    hidden = ("tree", "test")
    example: ClassVar = {"table": "weather"}


@dataclass(frozen=True, kw_only=True)
class Given(OneTree):
    name, title, place = "given", phrase("Pick the questions, or start from a given tree"), 2
    hidden, every_option = ("test",), True
    example: ClassVar = {"table": "weather", "tree": "humidity?\n  high: ...\n  normal: yes"}


@dataclass(frozen=True, kw_only=True)
class HeldOut(OneTree):
    name, title, place = "test", phrase("Try the tree on held-out rows"), 3
    example: ClassVar = {"table": "weather", "test": MORNINGS}

    def work(self, sheet: Sheet, rows: Rows, test: Rows | None) -> Callable[[], Answer]:
        if not test:
            raise TableError(tr("Paste the held-out rows first."))
        return super().work(sheet, rows, test)


@kind("tree", phrase("A whole small tree"), place=4, chapters="5", is_usual=True)
def tree(rng: Random, brief: Brief) -> Problem | None:
    theme, rows = random_table(rng, rng.randint(6, 9), brief.columns, values=3)
    grown = grow(rows.X, rows.y, brief.criterion, multiway=True)
    if grown.depth != 2:
        return None
    at_root = rank_splits(rows.X, rows.y, brief.criterion, multiway=True)
    root = at_root[0]
    below: dict[str, Ranking] = {}  # The candidates in each child that is not pure.
    for i, (child, answer) in enumerate(zip(grown.root.children, answers(root), strict=True)):
        if child.split:
            here = rows.take(rows.parts(root, np.arange(len(rows)))[i].tolist())
            below[tr('The child "{answer}"', answer=answer)] = rank_splits(
                here.X, here.y, brief.criterion, multiway=True
            )
    contests = {tr("The root"): at_root, **below}
    if not all(map(clear_winner, contests.values())):
        return None
    working: list[Block] = [class_order(theme)]
    for place, splits in contests.items():
        winner = Text(tr("The best is {question}.", question=with_gain(splits[0])))
        working += [Text(f"{place}:"), *all_working(splits), winner]
    how = tr("try every midpoint")
    if brief.columns == "categorical":
        how = tr("give each category its own branch")
    task = tr(
        "Grow the whole tree, until every leaf is pure. Use {impurity}, and {how}.",
        impurity=impurity_called(brief.criterion),
        how=how,
    )
    growing = Grow(criterion=brief.criterion, multiway=True)
    return Problem(
        statement=pose(theme, rows, task),
        rules=rules_for(brief.criterion, GAIN),
        derivation=Document(*working, Text(tr("The other nodes are pure.")), *drawing(grown)),
        answer=tr("the tree above"),
        sought=tr("the gain of the root's question"),
        work=partial(growing.write_steps, rows=rows),
        own_quiz=partial(quiz_of, growing, rows, None, {}),
        sought_step=gain_step(root),
        fingerprint=tuple(map(counts_of, contests.values())),
    )


@kind("id3", phrase("ID3 on three or four features"), place=14, chapters="7", in_exams=False)
def id3(rng: Random, brief: Brief) -> Problem | None:
    """The tutor takes either side of a tie, so this may have them. An exam's key could not."""
    theme, rows = random_table(rng, rng.randint(8, 11), "categorical", width=rng.randint(3, 4))
    grown = grow(rows.X, rows.y, "entropy", multiway=True)
    if grown.depth != 2 or not grown.root.split:
        return None
    task = tr("Grow the whole tree as ID3 does: by entropy, with a branch for each category.")
    return Problem(
        statement=pose(theme, rows, task, numbered=True),
        rules=[GAIN],
        work=partial(Grow(criterion="entropy", multiway=True).write_steps, rows=rows),
        answer=tr("the tree above"),
        sought=tr("the gain of the root's question"),
        sought_step=gain_step(grown.root.split),
        fingerprint=grown.root,
    )
