"""Pessimistic pruning: each leaf is charged its training errors, and a penalty."""

from dataclasses import dataclass

from sympy import Expr, Rational

from dtbook.engine.columns import Array
from dtbook.exact import rational
from dtbook.text.document import Block, Document, Text
from dtbook.text.translation import tr
from dtbook.tree import Node, Tree

from ..one_tree import Pruned
from ..options import FROM_ZERO, option
from ..pruning import NO_PENALTY, Pruning, Upwards, upwards_in_words
from ..rows import Rows
from ..sheet import Sheet
from ..sums import Sum, Term, equation
from ..writing import as_given, phrase, shown


@dataclass(frozen=True, kw_only=True)
class Pessimistic(Pruning):
    name, title, place = "pessimistic", phrase("pessimistic error"), 5

    penalty: Expr = option(
        FROM_ZERO,
        "for each leaf, in pessimistic pruning (default: 1/2)",
        Rational(1, 2),
        label=phrase("Penalty for each leaf"),
        usual="1/2",
    )

    def method(self) -> list[str]:
        return [*super().method(), tr("It is pruned by pessimistic error.")]

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        lead = tr(
            "Prune the tree below by pessimistic error: each leaf is charged its training errors, "
            "plus {penalty}.",
            penalty=as_given(self.penalty),
        )
        rate = tr(
            "Give the pessimistic error rate before and after pruning: the leaves' charges, "
            "divided by the number of training rows."
        )
        return [Text(f"{lead} {upwards_in_words(self.criterion)} {rate}")]

    def cut_back(self, sheet: Sheet, tree: Tree, rows: Rows, test: Rows | None) -> Pruned:
        return be_pessimistic(sheet, tree, rows, self.penalty)


def be_pessimistic(sheet: Sheet, tree: Tree, rows: Rows, penalty: Expr) -> Pruned:
    def training_errors(node: Node, places: Array) -> Term:
        if sheet.detailed:  # The tutor needs each row's part in them.
            return rows.misses(dict.fromkeys(places.tolist(), node.prediction), bool(tree.classes))
        return Term(rational(node.tally.errors))

    pruning = Upwards(sheet, tree, rows, training_errors, penalty)
    lead = tr(
        "Each leaf is charged its training errors, plus a penalty of {penalty}. Work upwards from "
        "the leaves, and cut at a tie. Some books also allow a branch a standard error, and C4.5 "
        "uses a confidence bound (chapter 14).",
        penalty=shown(penalty),
    )
    rates: list[Block] = []
    sheet.part("pessimistic", tr("The pessimistic error rate"))
    for key, name, each, total in (
        ("before", tr("before pruning"), tree, pruning.before),
        ("after", tr("after pruning"), pruning.tree, pruning.after),
    ):
        errors, n = rational(sum(leaf.tally.errors for leaf in each.leaves)), tree.root.weight
        how = Sum("({} + {}·{}) ÷ {}", errors, each.n_leaves, penalty, n)
        hint = tr("Add the penalty for each leaf to the training errors, and divide by the rows.")
        value = (errors + each.n_leaves * penalty) / n
        mistakes = {NO_PENALTY: Sum("{} ÷ {}", errors, n)}
        also = [Sum("{} ÷ {}", total, n)]
        value = sheet.result(key, name, value, hint, how, mistakes, also=also).value
        rates += [
            Text(tr("The pessimistic error rate {when}:", when=name)),
            equation("e", how, value),
        ]
    return Pruned(pruning.tree, Document(Text(lead), pruning.table(), *rates))
