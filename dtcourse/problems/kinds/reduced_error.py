"""Reduced-error pruning: cut a branch if a leaf does no worse on the held-out rows."""

from dataclasses import dataclass
from random import Random

from sympy import Rational

from dtbook.engine.columns import Array
from dtbook.growing import grow
from dtbook.text.document import Block, Document, Text
from dtbook.text.notation import stated
from dtbook.text.translation import tr
from dtbook.tree import Node, Tree

from ...reading.notes import TableError
from ..drawn import Brief, Problem, counts_of, kind
from ..held_out import table_of, try_tree
from ..one_tree import Pruned, drawing
from ..pruning import Pruning, Upwards, upwards_in_words
from ..rows import Rows
from ..sheet import Sheet
from ..sums import Term
from ..themes import class_order, consistent, random_table
from ..writing import phrase, shown


@dataclass(frozen=True, kw_only=True)
class ReducedError(Pruning):
    name, title, place = "reduced-error", phrase("reduced error, on held-out rows"), 4

    def method(self) -> list[str]:
        return [*super().method(), tr("It is pruned by reduced error.")]

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        lead = tr("Prune the tree below by its errors on the held-out rows, which come after it.")
        return [Text(f"{lead} {upwards_in_words(self.criterion)}")]

    def cut_back(self, sheet: Sheet, tree: Tree, rows: Rows, test: Rows | None) -> Pruned:
        if test is None:
            raise TableError(tr("Reduced-error pruning needs held-out rows, with their targets."))
        return reduce_errors(sheet, tree, test)


def reduce_errors(sheet: Sheet, tree: Tree, test: Rows) -> Pruned:
    def errors(node: Node, places: Array) -> Term:
        return test.misses(dict.fromkeys(places.tolist(), node.prediction), bool(tree.classes))

    pruning = Upwards(sheet, tree, test, errors, Rational(0))
    lead = tr(
        "Send the held-out rows down the tree, and work upwards from the leaves. A new leaf "
        "predicts from its training rows. At a tie the branch is cut, though some books keep "
        "it; and some cut the most helpful node first, wherever it is."
    )
    sentence = tr("On the held-out rows, the total goes from {before} to {after}.")
    result = Text(
        sentence.format(before=shown(pruning.before.value), after=shown(pruning.after.value))
    )
    return Pruned(pruning.tree, Document(Text(lead), pruning.table(), result))


@kind("validation", phrase("Pruning by validation rows"), place=11, chapters="8")
def validation(rng: Random, brief: Brief) -> Problem | None:
    theme, rows = random_table(rng, rng.randint(9, 12), brief.columns)
    tree = grow(rows.X, rows.y, max_depth=2)
    if tree.n_leaves != 4 or any(len(set(node.counts)) == 1 for node, _ in tree.root.walk()):
        return None
    n = rng.randint(6, 9)
    X = {name: rng.choices(cells, k=n) for name, cells in rows.X.items()}
    y = [rng.choice(theme.classes[:2]) for _ in range(n)]
    # Real rows may contradict each other, but an exam's never do.
    test = Rows.numbered(
        X, consistent(list(zip(*X.values(), strict=True)), y) if brief.versions else y
    )
    splits = [split for _, split in tree.root.entries() if split]
    if any(split.groups and set(X[str(split.feature)]) - set(split.child_of) for split in splits):
        return None

    def work(sheet: Sheet) -> None:
        try_tree(sheet, reduce_errors(sheet, tree, test).tree, tree, test)

    sheet = Sheet()
    pruned, working = reduce_errors(sheet, tree, test)
    verdicts = [step for step in sheet.steps.values() if step.options]
    if pruned.n_leaves in (1, 4) or any(len(step.best) > 1 for step in verdicts):
        return None
    rate = 1 - pruned.accuracy(test.X, test.y)
    task = tr(
        "Prune it from the leaves upwards, by reduced error on these validation rows. A"
        " new leaf predicts the commonest class of its training rows. What proportion of the"
        " validation rows does the pruned tree get wrong?"
    )
    lead = tr("This tree was grown on {n} {things}. {order}")
    return Problem(
        statement=Document(
            Text(lead.format(n=len(rows), things=theme.rows, order=class_order(theme).words)),
            *drawing(tree, numbers_lines=True),
            Text(task),
            table_of(test, theme.target, numbered=True),
        ),
        derivation=Document(working, *drawing(pruned, tree)),
        answer=tr(
            "{n_leaves} leaves, with an error rate of {value}",
            n_leaves=pruned.n_leaves,
            value=stated(rate),
        ),
        sought=tr("the pruned tree's error rate on the validation rows"),
        work=work,
        sought_step="score:rate",
        fingerprint=(counts_of(splits), tuple(str(step.value) for step in sheet.steps.values())),
    )
