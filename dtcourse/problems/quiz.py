"""What a machine can ask of a problem. It shows every label at once, so none may name a choice."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeAlias

from dtbook.exact import rational
from dtbook.text.document import Document, Text
from dtbook.text.sentences import Turn, follow
from dtbook.text.translation import tr
from dtbook.tree import Tree

from .held_out import count_step, table_of, try_tree
from .rows import Rows
from .sheet import Sheet, Step
from .task import Task

NEW_ROWS, MOST_TRIED = "ABCD", 200
Cells: TypeAlias = tuple[object, ...]


class Quiz(NamedTuple):
    steps: Sequence[Step]  # Each is one gap.
    more: Document = Document()  # What it must say, besides the problem's statement.
    targets: tuple[float, float] | None = None  # The least and greatest, if they are quantities.


class _Walk(NamedTuple):
    cells: Cells
    depth: int
    prediction: Hashable


def askable(steps: Mapping[str, Step]) -> list[Step]:
    """The results that can be named without telling how an earlier choice came out."""
    return [
        replace(step, place=step.place._replace(section=step.place.in_quiz or step.place.section))
        for step in steps.values()
        if step.is_result
        and step.place.in_quiz is not None
        and (step.place.in_quiz or step.place.after not in steps)
        and len(step.options) != 1
    ]


def quiz_of(task: Task, rows: Rows, test: Rows | None, picks: Mapping[str, str]) -> Quiz:
    """A tree that the student grows is tested below its root by its size and its predictions.

    If there are few rows to predict, some are made.
    """
    sheet = Sheet.for_assignment(picks)
    tree = task.work(sheet, rows, test)().tree
    steps, more = askable(sheet.steps), Document(Text(" ".join(dict.fromkeys(task.tie_rule(rows)))))
    if tree and any(step.questions and step.is_result for step in sheet.steps.values()):
        below = Sheet.for_assignment({})
        if len(test or ()) < len(NEW_ROWS):
            new = _new_rows(tree, rows)
            try_tree(below, tree, tree, new)
            lead = Text(tr("Then say what your tree predicts for these rows."))
            more = Document(lead, table_of(new, None, numbered=True), *more)
        count_step(below, "leaves", tr("the number of leaves"), tree.n_leaves)
        steps += askable(below.steps)
    targets = [float(rational(y)) for y in rows.targets if task.is_for_a_quantity]
    return Quiz(steps, more, (min(targets), max(targets)) if targets else None)


def _new_rows(tree: Tree, rows: Rows) -> Rows:
    """A few rows to predict. Neither their number nor their order says anything of the tree.

    The table's own rows are a last resort, since their targets can be read off.
    """
    rng = Random(repr(list(map(rows.cells, rows.X))))  # The same table gets the same rows.
    known = list(dict.fromkeys(zip(*map(rows.cells, rows.X), strict=True)))
    mixtures = [cells for cells in dict.fromkeys(_mixtures(rows, rng)) if cells not in known]
    new, old = (
        list(_walks(tree, rows, each)) for each in (mixtures, rng.sample(known, len(known)))
    )
    # A deep leaf tests the most questions. And no one guess should be right for every row.
    deepest = max(new or old, key=lambda walk: walk.depth)
    unlike = [walk for walk in (*new, *old) if walk.prediction != deepest.prediction]
    chosen = list(dict.fromkeys([deepest, *unlike[:1], *new, *old]))[: len(NEW_ROWS)]
    rng.shuffle(chosen)
    X = {name: [walk.cells[i] for walk in chosen] for i, name in enumerate(rows.X)}
    return Rows(X, [None] * len(chosen), NEW_ROWS[: len(chosen)])


def _walks(tree: Tree, rows: Rows, candidates: Sequence[Cells]) -> Iterator[_Walk]:
    """The rows that get to a leaf with no rule but the tree's own questions."""
    for cells in candidates:
        turns, end = follow(tree, dict(zip(rows.X, cells, strict=True)))
        if not end.split and all(map(_is_plain, turns)):
            yield _Walk(cells, len(turns), end.prediction)


def _is_plain(turn: Turn) -> bool:
    """Whether some training row that met this question had a value like this one."""
    if turn.value is None:
        return turn.split.missing is not None
    return not turn.split.groups or turn.value in turn.split.child_of


def _mixtures(rows: Rows, rng: Random) -> list[Cells]:
    """Rows made of the table's values.

    A lone column has no new ones, so it also gives numbers a fifth of the way from one to the next.
    """
    columns = map(rows.cells, rows.X)
    pools = [[cell for cell in cells if cell is not None] or [None] for cells in columns]
    first, *others = rows.columns.values()
    if not others and first.is_numeric:
        values = sorted(set(map(rational, pools[0])))
        pools[0] += [low + (high - low) / 5 for low, high in pairwise(values)]
    return [tuple(map(rng.choice, pools)) for _ in range(MOST_TRIED)]
