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

from .held_out import table_of, try_tree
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
        and (step.place.in_quiz or step.place.after not in steps)
        and len(step.options) != 1
    ]


def quiz_of(task: Task, rows: Rows, test: Rows | None, picks: Mapping[str, str]) -> Quiz:
    """Below its root, a tree is tested by what it predicts. If need be, rows are made for that."""
    sheet = Sheet.for_assignment(picks)
    tree = task.work(sheet, rows, test)().tree
    more = Document(Text(" ".join(dict.fromkeys(task.tie_rule(rows)))))
    if tree and tree.root.split and not test and not sheet.given:
        new = _new_rows(tree, rows)
        try_tree(sheet, tree, tree, new)
        lead = Text(tr("Then say what your tree predicts for these rows."))
        more = Document(lead, table_of(new, None, numbered=True), *more)
    targets = [float(rational(y)) for y in rows.targets if task.is_for_a_quantity]
    return Quiz(askable(sheet.steps), more, (min(targets), max(targets)) if targets else None)


def _new_rows(tree: Tree, rows: Rows) -> Rows:
    """A few rows that end in different leaves, and need no rule but the tree's own questions."""
    found: dict[int, _Walk] = {}  # By the id of its leaf.
    for cells in _candidates(rows):
        turns, end = follow(tree, dict(zip(rows.X, cells, strict=True)))
        if not end.split and all(map(_is_plain, turns)):
            found.setdefault(id(end), _Walk(cells, len(turns), end.prediction))
    # The deepest leaves test the most questions. But no one guess should be right for them all.
    deepest = sorted(found.values(), key=lambda walk: -walk.depth)
    unlike = [walk for walk in deepest if walk.prediction != deepest[0].prediction]
    wanted = list(dict.fromkeys([*deepest[:1], *unlike[:1], *deepest]))[: len(NEW_ROWS)]
    chosen = [walk.cells for walk in found.values() if walk in wanted]
    X = {name: [cells[i] for cells in chosen] for i, name in enumerate(rows.X)}
    return Rows(X, [None] * len(chosen), NEW_ROWS[: len(chosen)])


def _is_plain(turn: Turn) -> bool:
    """Whether some training row that met this question had a value like this one."""
    if turn.value is None:
        return turn.split.missing is not None
    return not turn.split.groups or turn.value in turn.split.child_of


def _candidates(rows: Rows) -> Iterator[Cells]:
    """New mixtures of the table's values. Its own rows come last, as their targets can be read off.

    A lone column has no mixtures, so it gives numbers a fifth of the way from one to the next.
    """
    rng, columns = Random(0), list(map(rows.cells, rows.X))
    known = list(zip(*columns, strict=True))
    pools = [[cell for cell in cells if cell is not None] or [None] for cells in columns]
    first, *others = rows.columns.values()
    if not others and first.is_numeric and not first.dated:
        values = sorted(set(map(rational, pools[0])))
        pools[0] += [low + (high - low) / 5 for low, high in pairwise(values)]
    mixtures = (tuple(map(rng.choice, pools)) for _ in range(MOST_TRIED))
    yield from (cells for cells in mixtures if cells not in known)
    yield from rng.sample(known, len(known))
