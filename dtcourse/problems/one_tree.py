"""A task about one tree: growing it, perhaps pruning it, and trying it on held-out rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from dtbook.criteria import criterion_named
from dtbook.exact import rational
from dtbook.text.document import Block, Document, Listing, Text
from dtbook.text.rules import rules
from dtbook.text.sentences import outline
from dtbook.text.translation import tr
from dtbook.text.whole import diagram, first_lines
from dtbook.tree import Tree

from ..reading.headers import find_column
from .conventions import criterion_in_words, how_to_score
from .guided import Guided, GuidedWalk
from .held_out import cells_of, node_numbers, r_squared_of, try_tree
from .her_tree import answers_in
from .options import FILE, WORDS, option
from .rows import Rows
from .sheet import Sheet
from .task import Answer, Growing
from .tree_text import read_tree
from .writing import phrase

# Held-out rows for the weather table, in the solver's examples.
MORNINGS = """outlook,temperature,humidity,windy,play
sunny,hot,high,False,no
sunny,mild,normal,True,yes
overcast,mild,high,False,yes
rainy,mild,normal,True,yes
rainy,cool,high,False,yes
"""


class Pruned(NamedTuple):
    tree: Tree
    working: Document


def drawing(tree: Tree, grown: Tree | None = None, numbers_lines: bool = False) -> Document:
    """A pruned tree's nodes keep the numbers that they had in the `grown` one.

    With `numbers_lines`, they have them also where the tree is shown as text.
    """
    numbers = _numbers(tree, grown)
    drawn = diagram(tree, [tr("node {number}", number=number) for number in numbers])
    lines = numbered_lines(tree, grown) if numbers_lines else outline(tree).split("\n")
    return Document(*first_lines("\n".join(lines), drawn and replace(drawn, lines=lines)))


def _numbers(tree: Tree, grown: Tree | None) -> list[int]:
    number_of = node_numbers(tree.root, (grown or tree).root)
    return [number_of[id(node)] for node, _ in tree.root.walk()]


def numbered_lines(tree: Tree, grown: Tree | None = None) -> list[str]:
    """Its outline, with each node's number."""
    lines = zip(_numbers(tree, grown), outline(tree).split("\n"), strict=True)
    return [f"{number:2}  {line}" for number, line in lines]


def _before_pruning(grown: Tree) -> list[Block]:
    return [Text(tr("This is the tree before pruning.")), *drawing(grown, numbers_lines=True)]


@dataclass(frozen=True, kw_only=True)
class OneTree(Growing):
    tree: str | None = option(
        FILE,
        "start from this tree; a branch that ends in ... is grown",
        None,
        label=phrase("A given tree, if you have one. A branch that ends in ... is grown."),
    )
    root: str | None = option(WORDS, "ask about this column first", None)

    def __post_init__(self) -> None:
        if self.tree is not None and self.root is not None:
            raise ValueError("tree and root can't be used together.")

    @property
    def is_greedy(self) -> bool:
        """Whether the answer is just what `grow` makes."""
        return self.switch() is None and self.tree is None and self.root is None

    def heading(self) -> str:
        if criterion_named(self.criterion or "gini").regression:
            return tr("A regression tree for {target}, by {criterion}")
        return tr("A classification tree for {target}, by {criterion}")

    def method(self) -> list[str]:
        if self.tree is None and self.root is None:
            return super().method()
        return [*super().method(), tr("It starts from the questions that were given.")]

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        criterion = criterion_in_words(self.criterion or "gini")
        lead = [tr("Grow a tree by {criterion}.", criterion=criterion)]
        given: list[Block] = []
        if self.root is not None:
            column = find_column(list(rows.X), self.root)
            lead.append(tr("At the root, consider only the column {column}.", column=column))
            if self.min_gain:
                lead.append(tr("Split the root however little that gains."))
        if self.tree is not None:
            given.append(Listing(self.tree.strip("\n").splitlines()))
            if not read_tree(self.tree).has_open_branch():
                words = tr("Find the gain of each question in this tree, by {criterion}.")
                if test:
                    return [Text(tr("Use this tree.")), *given]
                scoring = how_to_score(self.criterion or "gini")
                return [Text(" ".join([words.format(criterion=criterion), *scoring])), *given]
            lead.append(tr("Start from the tree below, and grow each branch that ends in dots."))
        if not test and self.tree is not None:
            lead.append(tr("Give the gain of each question that you are told to ask."))
        lead.append(
            tr(
                "Wherever you choose a question, give each column's best question with its gain "
                "ratio, and the one that you ask. Say what each leaf that you grow predicts."
            )
            if self.criterion == "gain_ratio"
            else tr(
                "Wherever you choose a question, give each column's best question with its gain, "
                "and the one that you ask. Say what each leaf that you grow predicts."
            )
        )
        if self.min_gain:
            lead.append(tr("Give the columns' values also where they are too low for a split."))
        return [Text(" ".join(lead)), *given, *self.how_to_grow(rows)]

    def pruned(self, sheet: Sheet, tree: Tree, rows: Rows, test: Rows | None) -> Pruned | None:
        """None, unless the task is a way to prune."""
        return None

    def work(self, sheet: Sheet, rows: Rows, test: Rows | None) -> Callable[[], Answer]:
        given = None if self.tree is None else read_tree(self.tree)
        root = None if self.root is None else find_column(list(rows.X), self.root)
        sheet.row_labels, is_pruned = rows.labels, self.switch() is not None
        if sheet.overlooked is not None:
            rows = rows.take([place for place in range(len(rows)) if place != sheet.overlooked])
        training = self.training(rows)
        guided = Guided(
            sheet,
            rows,
            training,
            given,
            root,
            asked="nothing" if is_pruned else "whole",
            works_given=not is_pruned and not test,
        )
        grown = guided.grow()
        if self.is_greedy:
            sheet.read_tree = partial(answers_in, rows=rows, training=training)
        if is_pruned and sheet.detailed:
            sheet.give(_before_pruning(grown))
        pruned = self.pruned(sheet, grown, rows, test)
        tree = pruned.tree if pruned else grown
        tried = try_tree(sheet, tree, grown, test) if test else Document()

        def answer() -> Answer:
            walk = GuidedWalk(guided, grown)
            result = Answer(tree, drawing(tree, grown), Document(*walk.key()), walk.nodes())
            result.outcome = Document(Listing(numbered_lines(tree, grown)))
            if not tree.classes:
                misses = rational(sum(leaf.tally.errors for leaf in tree.leaves))
                fit = r_squared_of(misses, tree.root.impurity * tree.root.weight)
                result.result = Document(*result.result, fit)
            result.held_out = Document(*cells_of(test), *tried) if test else tried
            if given and given.has_counts():
                words = tr(
                    "The counts in the given tree are not used. Each leaf's are found by sending "
                    "the table's rows down the tree."
                )
                result.cautions = [words]
            result.rules = Document(*first_lines(rules(tree, rows.X)))
            if pruned:
                blocks = [*_before_pruning(grown), pruned.working]
                if tree is not grown:
                    after = tr("This is the tree after pruning. Its nodes keep their numbers.")
                    blocks += [Text(after), *drawing(tree, grown, numbers_lines=True)]
                result.pruning = Document(*blocks)
            return result

        return answer
