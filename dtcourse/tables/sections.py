"""A solution, and those of its sections that are not the working itself."""

from collections.abc import Mapping

import pandas as pd

from dtbook.tallies import weighted
from dtbook.text.derivations import derive_impurity, derive_split
from dtbook.text.document import Block, Document, Grid, Heading, Text
from dtbook.text.notation import stated, weights
from dtbook.text.rankings import RankingTable
from dtbook.text.translation import tr, trn
from dtbook.tree import Tree

from ..advice import Advice
from ..practising import Tutor
from ..problems.sheet import Work
from ..problems.writing import Note

LEADERS, SHOWN_COLUMNS, SHOWN_ROWS = 5, 6, 20


class Solution(Document):
    """A worked solution, with its rows (`X`, `y`), their `tree`, and its `sections` by name.

    It shows each thing once, so "The root" and "The leading questions" are only in `sections`.
    An ensemble has no `tree`.
    """

    def __init__(
        self,
        title: str,
        X: pd.DataFrame,
        y: pd.Series,
        tree: Tree | None,
        sections: dict[str, Document],
        work: Work,
        picks: Mapping[str, str],
    ) -> None:
        self.title, self.X, self.y, self.tree, self.sections = title, X, y, tree, sections
        self._work, self.picks = work, picks
        headings = {
            "The tree": tr("The tree"),
            "The ensemble": tr("The ensemble"),
            "Its ties": tr("Its ties"),
            "Its predictions": tr("Its predictions"),
            "How the file was read": tr("How the file was read"),
            "The whole working": tr("The whole working"),
            "The pruning": tr("The pruning"),
            "The held-out rows": tr("The held-out rows"),
            "Its rules": tr("Its rules"),
            "How well it fits": tr("How well it fits"),
        }
        blocks: list[Block] = [Heading(title, 1), sections["The method"]]
        for name, heading in headings.items():
            if name in sections and sections[name].flat():
                blocks += [Heading(heading), sections[name]]
        super().__init__(*blocks)

    def tutor(self) -> Tutor:
        """The same problem, for you to work by hand and have marked."""
        return Tutor(Document(Heading(self.title, 3)), self._work, "solution.tutor()", self.picks)


def rows_as_read(X: pd.DataFrame, y: pd.Series, tree: Tree | None) -> Document:
    """A small table whole. Of a large one the ends, where a stray header or total would be seen."""
    whole = len(y) <= SHOWN_ROWS
    rows = list(range(len(y))) if whole else [0, 1, 2, -3, -2, -1]
    asked = {node.split.feature for node, _ in tree.root.walk() if node.split} if tree else set(X)
    spare = [name for name in X if name not in asked][: max(SHOWN_COLUMNS - len(asked), 0)]
    names = [name for name in X if name in asked or name in spare]
    shown = pd.concat([X[names].iloc[rows], y.iloc[rows]], axis="columns")

    def cell(value: object) -> str:
        text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        if pd.isna(value):
            return ""
        return text if len(text) < 25 else f"{text[:23]}…"

    lead = tr("These are the rows.") if whole else tr("These are the first and last rows.")
    if len(names) < X.shape[1]:
        lead += " " + tr("Some columns that the tree never asks about are not shown.")
    lines = [list(map(cell, row)) for row in shown.astype(object).itertuples()]
    return Document(Text(lead), Grid([tr("row"), *map(cell, shown.columns)], lines))


def depth_note(depth: int) -> Note:
    note = tr("The limit of {depth} on its depth cut this tree short.", depth=depth)
    return Note(f"{note} {Advice(tr('For more of it, use {option}.'), 'max_depth', depth + 2)}")


def root_alone(tree: Tree) -> Document:
    root = tree.root
    size = trn("The root holds {n:,} row.", "The root holds {n:,} rows.", root.size)
    if not tree.classes:
        mean = tr("The mean is {mean}.", mean=stated(root.prediction))
        return Document(Text(f"{size} {mean}"), derive_impurity(root.tally))
    header = [tr("class"), tr("weight") if weighted(root.tally) else tr("rows")]
    classes = Grid(header, list(zip(tree.classes, weights(root.counts), strict=True)))
    return Document(Text(size), classes, derive_impurity(root.tally))


def leading_questions(tree: Tree, splits: RankingTable) -> Document:
    if tree.root.tally.pure:
        return Document(Text(tr("Every row has the same target, so the root is a leaf.")))
    if not splits:
        return Document(Text(tr("No question parts these rows, so the root is a leaf.")))
    tied = splits.places.count(1)
    lead = trn(
        "The root has {n} candidate question.",
        "The root has {n:,} candidate questions. These are the best.",
        len(splits),
    )
    winner = trn(
        "The first one wins. Here is its working.",
        "{n:,} questions tie exactly for first place. The tie rule takes the earliest column, and "
        "then the lowest threshold. Here is that one's working.",
        tied,
    )
    leaders = splits[: min(max(LEADERS, tied + 1), 2 * LEADERS)].document()
    return Document(Text(lead), leaders, Text(winner), derive_split(splits[0]))
