"""What the ways to prune share: their task, and working upwards from the leaves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from sympy import Rational

from dtbook.engine.columns import Array
from dtbook.text.document import Grid
from dtbook.text.sentences import commas, short_question
from dtbook.text.translation import tr
from dtbook.text.whole import FULL_ROWS
from dtbook.tree import Node, Tree

from ..advice import Advice
from ..reading.notes import TableError
from .conventions import ties_of_classes
from .one_tree import MORNINGS, OneTree, Pruned
from .options import WORDS, option
from .rows import Rows
from .sheet import Scores, Sheet
from .sums import Sum, Term
from .task import MenuEntry
from .ties import settled
from .writing import phrase, shown

MAX_LEAVES = 50
AS_GROWN = "That is the branch as it was grown. Count it as it has been pruned so far."
NO_PENALTY = "That leaves out the penalty. Each leaf costs that much more."
Cost = Callable[[Node, Array], Term]  # A node's errors, on the rows at these places.


@dataclass(frozen=True, kw_only=True)
class Pruning(OneTree):
    menu = MenuEntry("prune", phrase("Prune the tree"), phrase("Prune by"))
    example: ClassVar = {"table": "weather", "test": MORNINGS}

    prune: str = option(WORDS, "the way to prune")

    def pruned(self, sheet: Sheet, tree: Tree, rows: Rows, test: Rows | None) -> Pruned:
        if tree.n_leaves > MAX_LEAVES:
            sentence = tr("Pruning is worked for up to {most} leaves, and this tree has {n:,}.")
            advice = Advice(tr("For a smaller tree, use {option}."), "max_depth", 3)
            raise TableError(sentence.format(most=MAX_LEAVES, n=tree.n_leaves), advice)
        return self.cut_back(sheet, tree, rows, (test and test.with_targets()) or None)

    def tie_rule(self, rows: Rows) -> list[str]:
        of_classes = [] if self.is_for_a_quantity else [ties_of_classes(rows)]
        return [tr("If cutting and keeping are just as good, cut."), *of_classes]

    def cut_back(self, sheet: Sheet, tree: Tree, rows: Rows, test: Rows | None) -> Pruned:
        """`test` are the held-out rows that have a target, if there are any."""
        raise NotImplementedError


def upwards_in_words(criterion: str | None) -> str:
    """What a sheet asks, if a tree is to be pruned from its leaves upwards."""
    words = tr(
        "Work upwards from the leaves. At each node that asks a question, compare its branch, as "
        "pruned so far, with a leaf that predicts from the node's training rows. Say whether you "
        "cut or keep."
    )
    if criterion == "squared_error":
        words += " " + tr("Here the errors are the sum of the squared misses.")
    return words


def _total(terms: Sequence[Term]) -> Term:
    return Term(sum(term.value for term in terms), [Sum.of_each("{}", terms)])


class Upwards:
    """Each node has its children pruned, and is then cut if it does no worse as a leaf."""

    def __init__(
        self, sheet: Sheet, tree: Tree, rows: Rows, errors: Cost, penalty: Rational
    ) -> None:
        self.sheet, self.rows, self.errors, self.penalty = sheet, rows, errors, penalty
        self.columns = tree.columns(rows.X)
        self.numbers = {id(node): number for number, (node, _) in enumerate(tree.root.walk(), 1)}
        self.unit = tr("errors") if tree.classes else tr("sum of squares")
        self.lines: list[list[object]] = []
        root, self.after, self.before = self._prune(tree.root, np.arange(len(rows)))
        self.tree = replace(tree, root=root)

    def _prune(self, node: Node, places: Array) -> tuple[Node, Term, Term]:
        """The pruned branch, its cost, and its cost as it was grown."""
        if not node.split:
            errors = self.errors(node, places)
            cost = _total([errors, Term(self.penalty)])
            return node, cost, cost
        *parts, stopped = node.split.route(self.columns[node.split.feature], places)
        children, costs, grown = zip(*map(self._prune, node.children, parts), strict=True)
        if len(stopped):  # A category with no branch gets this node's own prediction.
            costs, grown = ((*each, self.errors(node, stopped)) for each in (costs, grown))

        sheet, number = self.sheet, self.numbers[id(node)]
        asks = short_question(node.split)
        title = tr("Pruning node {number}: {question}", number=number, question=asks)
        sheet.part(f"prune {number}", title)
        leaf = Node(settled(sheet, node.tally))
        errors = self.errors(leaf, places)
        as_leaf = sheet.value(
            "leaf",
            tr("{unit} as a leaf", unit=self.unit),
            errors.value + self.penalty,
            tr(
                "A leaf here would predict from its training rows. What does that cost on the "
                "rows that count?"
            ),
            Sum("{} + {}", errors, self.penalty) if self.penalty else None,
            {NO_PENALTY: Sum("{}", errors)},
            also=errors.formulas if not self.penalty else (),
        )
        as_branch = sheet.value(
            "branch",
            tr("{unit} as a branch", unit=self.unit),
            _total(costs).value,
            tr("Add up its children's, as they have been pruned so far."),
            Sum.of_each("{}", costs),
            {AS_GROWN: Sum.of_each("{}", grown)},
        )
        options = {"cut": tr("cut"), "keep": tr("keep")}
        sums = {"cut": as_leaf, "keep": as_branch}
        best = [key for key in sums if sums[key].value == min(as_leaf.value, as_branch.value)]
        hint = tr("Cut, if the leaf is no worse than the branch.")
        scores = Scores(
            sums.__getitem__, sorted(sums, key=lambda key: key not in best), lowest=True
        )
        verdict = sheet.choice("verdict", tr("cut or keep"), options, best, hint, scores=scores)

        here = commas(self.rows.labels[place] for place in places) or "–"
        says = leaf.prediction if node.counts else shown(leaf.prediction)
        if node.counts and node.counts.count(max(node.counts)) > 1:
            says = tr("{label} (a tie)", label=says)
        its_rows = here if len(self.rows) <= FULL_ROWS else len(places)
        cells = shown(as_leaf.value), f"{Sum.of_each('{}', costs)} → {shown(as_branch.value)}"
        self.lines.append([f"{number}: {asks}", its_rows, says, *cells, options[verdict]])
        if verdict == "cut":
            return leaf, as_leaf, _total(grown)
        return replace(node, children=children), as_branch, _total(grown)

    def table(self) -> Grid:
        sums = tr("{unit} as a leaf", unit=self.unit), tr("{unit} as a branch", unit=self.unit)
        return Grid(
            [tr("node"), tr("its rows"), tr("a leaf would say"), *sums, tr("cut or keep")],
            self.lines,
        )
