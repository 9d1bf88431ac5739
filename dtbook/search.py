"""The search for a node's best question: fast in floats, and decided exactly.

1. `table.py` has replaced each column by its ranks, and `targets.py` each y by an integer vector.
2. A row's rank and its tag are packed into one integer. One sort of those, for a block of columns
   at once, lines up the node's rows; no row numbers have to be carried from node to node.
3. Running sums of the vectors, taken wherever the rank changes, give the exact contents of both
   children for every threshold that could win. `subsets.py` does the like for categories.
4. `criteria.py` scores all those candidates in floats, with a bound on the error. A candidate that
   trails the leader by more than the bound allows can't be the best.
5. Usually one is left. Otherwise exact scores decide, and then the tie rule.

Here and in `targets.py`, `take` has mode="clip" only because that skips a check and is quicker.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import subsets
from .criteria import Child, error_bound, exact_score, rough_scores
from .questions import Question
from .table import Array, Table
from .targets import Vectors

BLOCK = 1 << 15  # Cells handled at once: few enough to stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class Batch:
    """Candidate questions in the order of the tie rule, with what each sends to each child."""

    sizes: Sequence[Array]  # sizes[child][candidate]
    sums: Sequence[Array]  # sums[child][place in the vector, candidate]
    vectors: Vectors
    question: Callable[[int], Question]

    @classmethod
    def binary(
        cls, sizes: Array, sums: Array, vectors: Vectors, question: Callable[[int], Question]
    ) -> "Batch":
        """A batch of two-way questions, from their left children."""
        rest = vectors.totals[:, None] - sums
        return cls((sizes, len(vectors.tags) - sizes), (sums, rest), vectors, question)

    def scores(self, criterion: str, min_leaf: int = 1) -> Array:
        """Rough scores, with −∞ for a candidate that leaves a child too small."""
        scores = rough_scores(criterion, self.sizes, [self.vectors.rough(s) for s in self.sums])
        if min_leaf > 1:
            scores[np.min(self.sizes, axis=0) < min_leaf] = -np.inf
        return scores

    @property
    def error(self) -> float:
        return error_bound(len(self.vectors.tags), len(self.sizes), len(self.vectors.totals))

    def children(self, chosen: Any) -> list[tuple[Child, ...]]:
        """The exact children of the chosen candidates, sorted so that mirror images are equal."""
        exact = self.vectors.exact
        sides = (
            zip(size[chosen].tolist(), map(tuple, map(exact, sums.T[chosen].tolist())), strict=True)
            for size, sums in zip(self.sizes, self.sums, strict=True)
        )
        return [tuple(sorted(children)) for children in zip(*sides, strict=True)]


@dataclass(frozen=True, eq=False)
class Search:
    """The questions that may be asked of a table."""

    table: Table
    criterion: str
    min_leaf: int = 1
    multiway: bool = False
    exhaustive: bool = False  # List them all, even where fewer would be sure to hold the best.

    def best(self, rows: Array, vectors: Vectors) -> Question | None:
        """The question with the greatest gain; among equals, the first by the tie rule."""
        floor = -np.inf  # The best exact score is known to be at least this.
        leaders: list[tuple[float, Batch, Array]] = []  # Each with the most that it might score.
        for batch in self.batches(rows, vectors):
            scores = batch.scores(self.criterion, self.min_leaf)
            if (top := scores[scores.argmax()]) > -np.inf:
                floor = max(floor, top - batch.error)
                leaders.append((top + batch.error, batch, scores))
                leaders = [leader for leader in leaders if leader[0] >= floor]
        close = [(b, (s >= floor - b.error).nonzero()[0]) for _, b, s in leaders]
        if len(close) == 1 and len(close[0][1]) == 1:
            return close[0][0].question(close[0][1][0])
        # Many candidates make the same children, and only the first of those can win.
        first: dict[tuple[Child, ...], Question] = {}
        for batch, chosen in close:
            earliest = dict(zip(batch.children(chosen)[::-1], chosen[::-1].tolist(), strict=True))
            for children, i in earliest.items():
                question = batch.question(i)
                first[children] = min(first.get(children, question), question, key=Question.order)
        ordered = sorted(first, key=lambda children: first[children].order())
        if len(ordered) > 1:
            return first[max(ordered, key=lambda children: exact_score(self.criterion, children))]
        return first[ordered[0]] if ordered else None

    def batches(self, rows: Array, vectors: Vectors) -> Iterator[Batch]:
        """All the candidates for a node. No batch is empty."""
        table, step = self.table, max(1, BLOCK // len(rows))
        # Moving rows of one class across a cut changes Gini and entropy gains along a strictly
        # convex curve. So a cut within such a stretch loses to one of its ends, if that is allowed.
        ends_only = self.criterion in ("gini", "entropy") and self.min_leaf == 1
        for start in range(0, len(table.complete), step):
            columns = table.complete[start : start + step]
            yield from self._thresholds(columns, rows, vectors, ends_only and not self.exhaustive)
        for column in table.gapped:
            for batch in self._thresholds([column], rows, vectors):
                yield from self._missing_on_both_sides(column, batch)
        for column in table.categorical:
            yield from self._categories(column, rows, vectors)

    def _thresholds(
        self, columns: list[int], rows: Array, vectors: Vectors, ends_only: bool = False
    ) -> Iterator[Batch]:
        """A cut between each two neighbouring values, for all these columns at once."""
        table, n = self.table, len(rows)
        first, last = columns[0], columns[-1]
        if last - first + 1 == len(columns):
            keys = table.codes[first : last + 1].take(rows, axis=1, mode="clip")
        else:
            keys = table.codes[np.array(columns)[:, None], rows]
        shift = (vectors.n_tags - 1).bit_length()
        if table.highest_code.bit_length() + shift > 31:
            keys = keys.astype(np.int64)
        keys <<= shift
        keys |= vectors.tags
        keys.sort(axis=1)
        codes, tags = (keys >> shift).ravel(), keys & ((1 << shift) - 1)
        changes = codes[:-1] != codes[1:]
        if ends_only:
            changes &= _may_end_a_stretch(tags.ravel(), changes)
        changes[n - 1 :: n] = False  # One column ends here, and the next begins.
        ends = changes.nonzero()[0]
        if not ends.size:
            return
        sizes = ends - ends // n * n + 1

        def question(i: int) -> Question:
            end = int(ends[i])
            return Question(columns[end // n], (int(codes[end]), int(codes[end + 1])))

        yield Batch.binary(sizes, vectors.running_sums(tags, ends, sizes), vectors, question)

    def _missing_on_both_sides(self, column: int, batch: Batch) -> Iterator[Batch]:
        """Missing values sort last: `batch` sends them right, and its last cut isolates them."""
        if batch.question(-1).between[1] < len(self.table.values[column]):
            yield batch  # None of them reached this node.
            return

        def sending(side: int) -> Callable[[int], Question]:
            return lambda i: batch.question(i)._replace(missing=side)

        yield Batch(batch.sizes, batch.sums, batch.vectors, sending(1))
        if len(batch.sizes[0]) > 1:
            sizes = batch.sizes[0][:-1] + batch.sizes[1][-1]
            sums = batch.sums[0][:, :-1] + batch.sums[1][:, -1:]
            yield Batch.binary(sizes, sums, batch.vectors, sending(0))

    def _categories(self, column: int, rows: Array, vectors: Vectors) -> Iterator[Batch]:
        """One branch each, or ways to form two groups. "Missing" counts as one more category."""
        codes, groups, sizes = np.unique(
            self.table.codes[column].take(rows), return_inverse=True, return_counts=True
        )
        if len(codes) < 2:
            return
        sums = vectors.group_sums(groups, vectors.tags, len(codes))
        if self.multiway:
            each = Question(column, groups=tuple((code,) for code in codes.tolist()))
            yield Batch(list(sizes[:, None]), list(sums.T[:, :, None]), vectors, lambda _: each)
            return

        def batch_of(lefts: Array) -> Batch:
            def question(i: int) -> Question:
                sides = (codes[lefts[i]].tolist(), codes[~lefts[i]].tolist())
                return Question(column, groups=tuple(map(tuple, sides)))

            return Batch.binary(lefts @ sizes, sums @ lefts.T, vectors, question)

        subsets.check(self.table.features[column], len(codes), vectors.orderable)
        if not vectors.orderable or (self.exhaustive and len(codes) <= subsets.MAX_EXHAUSTIVE):
            yield batch_of(subsets.every(len(codes)))
            return
        totals = [vectors.exact(vector)[-1] for vector in sums.T.tolist()]
        batch = batch_of(subsets.by_order(sizes.tolist(), totals))
        if self.min_leaf > 1:
            scores = batch.scores(self.criterion)
            too_small = np.min(batch.sizes, axis=0) < self.min_leaf
            if too_small[scores >= scores.max() - 2 * batch.error].any():
                batch = batch_of(subsets.by_size(sizes.tolist(), totals))
        yield batch


def _may_end_a_stretch(tags: Array, changes: Array) -> Array:
    """False between two rows of one class, unless either shares its value with another row."""
    borders, repeats = tags[:-1] != tags[1:], ~changes
    borders[1:] |= repeats[:-1]
    borders[:-1] |= repeats[1:]
    return borders
