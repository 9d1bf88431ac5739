"""Every question that could be asked of a table, best first (chapter 4)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, overload

import numpy as np

from .criteria import exact_score
from .document import Document, Grid, Text
from .notation import plural, stated
from .questions import Question, Split
from .search import Batch, Search
from .table import Array, Table
from .targets import read_target

SHOWN = 10


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Sequence[Split]):
    """A sequence of splits that shows as a table. A `Split` is made when it is asked for."""

    _split: Callable[[int], Split]
    _candidates: Array
    _places: Array
    _tied: Array
    _shown: int = SHOWN

    @property
    def places(self) -> list[int]:
        """Each split's place, from 1. Exactly equal gains share one."""
        return self._places.tolist()

    def __len__(self) -> int:
        return len(self._candidates)

    @overload
    def __getitem__(self, i: int) -> Split: ...
    @overload
    def __getitem__(self, i: slice) -> "Ranking": ...
    def __getitem__(self, i: int | slice) -> "Split | Ranking":
        if not isinstance(i, slice):
            return self._split(int(self._candidates[i]))
        parts = self._candidates[i], self._places[i], self._tied[i]
        return Ranking(self._split, *parts, _shown=len(parts[0]))  # A slice shows all its rows.

    def _document(self) -> Document:
        rows = [
            (
                f"{place}{' (tie)' if tied else ''}",
                f"{split}?",
                _children(split),
                stated(split.gain),
            )
            for split, place, tied in zip(
                self[: self._shown], self._places, self._tied, strict=False
            )
        ]
        if not rows:
            return Document(Text("No question parts these rows."))
        table = Grid(("place", "question", "children", "gain"), rows)
        if len(self) == len(rows):
            return Document(table)
        return Document(table, Text(f"The first {len(rows)} of {plural(len(self), 'candidate')}."))

    def __repr__(self) -> str:
        return repr(self._document())

    def _repr_markdown_(self) -> str:
        return self._document().markdown()


def _children(split: Split) -> str:
    if len(split.sizes) > 6:
        return f"{len(split.sizes)} branches"
    if 0 < len(split.counts[0]) <= 6:
        return " ".join(str(list(counts)) for counts in split.counts)
    return " + ".join(map(str, split.sizes)) + " rows"


def rank_splits(X: Any, y: Any, criterion: str = "gini", multiway: bool = False) -> Ranking:
    """Every candidate question, by falling gain; equal gains in the order of the tie rule.

    The arguments are those of `grow`. For a column of more than 16 categories, the subsets
    listed are the cuts of their ordering, which hold the best one.

    >>> best = rank_splits([[1], [2], [3], [4], [5]], list("AABAB"))[0]
    >>> best.threshold, best.gain
    (5/2, 16/75)
    """
    table = Table.of(X)
    target = read_target(y, criterion, len(X))
    search = Search(table, criterion, multiway=multiway, exhaustive=True)
    batches = list(search.batches(table.rows, target.vectors(table.rows)))
    starts = np.cumsum([0] + [len(batch.sizes[0]) for batch in batches])
    parent = target.tally(table.rows)

    def locate(candidate: int) -> tuple[Batch, int]:
        which = starts.searchsorted(candidate, side="right") - 1
        return batches[which], int(candidate - starts[which])

    def exactly(candidate: int) -> tuple[Question, Any]:
        batch, i = locate(candidate)
        return batch.question(i), exact_score(criterion, batch.children([i])[0])

    @cache
    def split(candidate: int) -> Split:
        batch, i = locate(candidate)
        return batch.question(i).ask(table, target, table.rows, parent, multiway)[0]

    scores = np.concatenate([np.empty(0), *(batch.scores(criterion) for batch in batches)])
    order, places = np.argsort(-scores), np.arange(1, len(scores) + 1)
    # Floats have sorted all but the runs of close scores. Those are sorted again, exactly.
    close = -np.diff(scores[order]) <= 2 * max((batch.error for batch in batches), default=0)
    edges = np.flatnonzero(np.diff(np.concatenate(([0], close, [0]))))
    for start, last in edges.reshape(-1, 2).tolist():
        run = [(c, *exactly(c)) for c in order[start : last + 1].tolist()]
        run.sort(key=lambda entry: entry[1].order())
        levels = {s: i for i, s in enumerate(sorted({entry[2] for entry in run}, reverse=True))}
        run.sort(key=lambda entry: levels[entry[2]])
        order[start : last + 1] = [entry[0] for entry in run]
        for i, (above, below) in enumerate(pairwise(run), start + 1):
            if above[2] == below[2]:
                places[i] = places[i - 1]
    return Ranking(split, order, places, np.bincount(places)[places] > 1)
