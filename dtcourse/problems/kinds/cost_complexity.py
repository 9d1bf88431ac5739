"""Cost-complexity pruning: the weakest link, again and again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from sympy import Expr, S

from dtbook.criteria import falls_short
from dtbook.growing import grow
from dtbook.pruning import leaf_cost, weakest_links
from dtbook.tallies import Counts, Moments
from dtbook.text.derivations import derive_impurity
from dtbook.text.document import Block, Diagram, Document, Grid, Heading, Passage, Text
from dtbook.text.notation import equals, listed
from dtbook.text.sentences import commas, impurity_name, short_question
from dtbook.text.translation import tr, trn
from dtbook.text.whole import diagram
from dtbook.tree import Node, Tree

from ..drawn import MARGIN, Brief, Problem, by_hand, counts_of, kind, rules_for
from ..gains import impurity_formulas, mean_term, variance_formulas
from ..held_out import count_step
from ..one_tree import Pruned
from ..options import FROM_ZERO, one_of, option
from ..pruning import Pruning
from ..rows import Group, Rows
from ..sheet import Scores, Sheet
from ..sums import Sum, Term, equation
from ..themes import class_order, random_table
from ..ties import settled
from ..writing import as_given, phrase, shown

ONE_LEAF_STAYS = "Cutting the branch leaves one leaf in its place, so it saves one fewer."
UNDIVIDED = "That is the cost that the cut adds. Divide by the leaves that it saves."
UNWEIGHTED = "Weight each cost by its proportion of all the training rows, not of the node's."
IN_ROWS = "That counts rows, as some books do. Here, divide it by the number of training rows."
BACKWARDS = "The subtraction is backwards. A leaf costs at least as much as its branch."
STRONGEST = "That link has the greatest alpha. The weakest has the lowest."
LISTED = 12  # A round shows no more links than this.


@dataclass(frozen=True, kw_only=True)
class CostComplexity(Pruning):
    name, title, place = "cost-complexity", phrase("cost complexity"), 6

    alpha: Expr | None = option(
        FROM_ZERO,
        "the price of a leaf (default: show the whole path)",
        None,
        label=phrase("Price of a leaf, α"),
        usual=phrase("the whole path"),
    )
    cost: str = option(
        one_of("impurity", "error"),
        "in cost complexity (default: impurity)",
        "impurity",
        label=phrase("A leaf's cost"),
    )

    def method(self) -> list[str]:
        sentences = [*super().method(), tr("It is pruned by cost complexity.")]
        if self.alpha is not None:
            sentences.append(tr("The price of a leaf is α = {alpha}.", alpha=shown(self.alpha)))
        return sentences

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        criterion = self.criterion or "gini"
        measure = {
            "gini": tr("Gini impurity"),
            "error": tr("error rate"),
            "squared_error": tr("variance"),
        }.get(criterion, tr("entropy in bits"))
        if self.cost == "error" and criterion != "squared_error":
            measure = tr("error rate")
        lead = tr(
            "Prune the tree below by cost complexity. A leaf's cost is its {measure} times its "
            "proportion of all the training rows. A link's α is the cost that cutting it adds, "
            "for each leaf that it saves. In each round, give the α of every node that still asks "
            "a question, and name the weakest link. Links that tie are cut together.",
            measure=measure,
        )
        end = tr("Go on until only the root is left, and say how many rounds that takes.")
        if self.alpha is not None:
            end = tr(
                "The price of a leaf is {alpha}. Go on cutting until the weakest link's α is above "
                "that price. Say how many leaves are left.",
                alpha=as_given(self.alpha),
            )
        elif test and test.with_targets():
            end += " " + tr(
                "Of all the trees on the way, including the first, keep the one that does best "
                "on the held-out rows. Say how many leaves it has."
            )
        elif test:
            end += " " + tr("For the rows that follow, use the tree before pruning.")
        return [Text(f"{lead} {end}")]

    def tie_rule(self, rows: Rows) -> list[str]:
        links = tr("If links tie, name any one of them. If trees tie, keep the smallest.")
        return [*super().tie_rule(rows), links]

    def cut_back(self, sheet: Sheet, tree: Tree, rows: Rows, test: Rows | None) -> Pruned:
        return cut_links(sheet, tree, self.alpha, self.cost, rows, test)


class Link(NamedTuple):
    """A node that asks a question, with what it costs as a leaf and as a branch."""

    name: str
    as_leaf: Expr
    as_branch: Expr
    n_leaves: int
    how: Sum
    alpha: Term


class Round(NamedTuple):
    links: list[Link]
    weakest: Sequence[str]
    alpha: Expr


def _per_row(node: Node, cost: str, groups: Mapping[int, Group]) -> Term:
    """A leaf's impurity or its error rate, with the usual ways to work that out."""
    tally, value = node.tally, leaf_cost(node, cost) / (node.weight or 1)
    if type(tally) is Counts:
        criterion = "error" if cost == "error" else tally.criterion
        return Term(value, impurity_formulas(tally.counts, criterion))
    group = groups.get(id(tally)) if type(tally) is Moments else None
    return Term(value, variance_formulas(group, mean_term(group)) if group else [])


def _groups(tree: Tree, rows: Rows) -> dict[int, Group]:
    """The training rows of each node, by the id of its tally."""
    groups, waiting = {}, [(tree.root, np.arange(len(rows)))]
    for node, places in waiting:  # The list grows as it is gone through.
        groups[id(node.tally)] = rows.group(node.tally, places)
        waiting += (
            zip(node.children, rows.parts(node.split, places), strict=True) if node.split else []
        )
    return groups


def link_steps(
    sheet: Sheet, name: str, node: Node, total: Expr, cost: str, groups: Mapping[int, Group]
) -> Link:
    """One link's alpha, in a tree whose rows weigh `total`."""

    def cost_step(key: str, label: str, nodes: list[Node]) -> Term:
        sizes, each = [node.weight for node in nodes], [_per_row(n, cost, groups) for n in nodes]
        how = Sum.of_each("({} ÷ {})·{}", sizes, [total] * len(nodes), each)
        return sheet.value(
            key,
            label,
            sum(leaf_cost(node, cost) for node in nodes) / total,
            tr(
                "A leaf's cost is its impurity, or its error rate, times its proportion of all "
                "the rows."
            ),
            how,
            {UNWEIGHTED: Sum.of_each("({} ÷ {})·{}", sizes, [node.weight] * len(nodes), each)},
            also=[Sum("({}) ÷ {}", Sum.of_each("{}·{}", sizes, each), total)],
        )

    leaves = [below for below, _ in node.walk() if not below.children]
    as_leaf = cost_step("leaf", tr("cost as a leaf"), [node])
    as_branch = cost_step("branch", tr("cost as a branch"), leaves)
    added, saved = Sum("({} − {})", as_leaf, as_branch), len(leaves) - 1
    value, how = (as_leaf.value - as_branch.value) / saved, Sum("{} ÷ {}", added, saved)
    hint = tr("Divide the cost that the cut adds by the leaves that it saves.")
    mistakes = {ONE_LEAF_STAYS: Sum("{} ÷ {}", added, len(leaves)), UNDIVIDED: added}
    mistakes |= {IN_ROWS: Sum("{}·({})", total, how), BACKWARDS: Sum("−({})", how)}
    alpha = sheet.result("alpha", tr("alpha"), value, hint, how, mistakes)
    return Link(name, as_leaf.value, as_branch.value, len(leaves), how, alpha)


def round_steps(
    sheet: Sheet,
    number: int,
    tree: Tree,
    names: Mapping[int, str],
    cost: str,
    groups: Mapping[int, Group],
) -> Round:
    """One round. `names` and `groups` are by the id of a node's tally, which outlasts a cut."""
    links, title, after = [], tr("Round {round}", round=number), f"{number - 1}:weakest"
    for node in (node for node, _ in tree.root.walk() if node.split):
        name = names[id(node.tally)]
        sheet.part(f"{number} {name}", title, tr("node {number}", number=name), after)
        links.append(link_steps(sheet, name, node, tree.root.weight, cost, groups))
    sheet.part(str(number), title, tr("the cut"), after)
    alphas = {link.name: link.alpha for link in links}
    tied = [names[id(node.tally)] for node in weakest_links(tree, cost)]
    rising = sorted(alphas, key=lambda name: float(alphas[name].value))
    chosen = sheet.choice(
        "weakest",
        tr("the weakest link"),
        {name: name for name in alphas},
        tied,
        tr("The weakest link has the lowest alpha."),
        slips={STRONGEST: rising[-1]},
        scores=Scores(alphas.__getitem__, rising, lowest=True),
        takes_all=True,
    )
    return Round(links, tied if chosen in tied else [chosen], alphas[chosen].value)


def round_working(links: list[Link]) -> list[Block]:
    least = sorted(links, key=lambda link: float(link.alpha.value))[:LISTED]
    links = [link for link in links if link in least]
    header = [tr("node"), tr("cost as a leaf"), tr("cost as a branch"), tr("leaves")]
    lines = [
        (link.name, shown(link.as_leaf), shown(link.as_branch), link.n_leaves) for link in links
    ]
    return [
        Grid(header, lines),
        *(equation(f"α_{link.name}", link.how, link.alpha.value) for link in links),
    ]


def _stops(sheet: Sheet, number: int, price: Expr, links: list[Link], weakest: str) -> bool:
    """Whether even the weakest link is worth its leaves, at this price for each."""
    least = next(link.alpha for link in links if link.name == weakest)
    best = "keep" if falls_short(price, least.value) else "cut"
    if not sheet.detailed:
        return best == "keep"
    sheet.place = sheet.place._replace(after=f"{number}:weakest")
    sides, options = {"cut": least, "keep": Term(price)}, {"cut": tr("cut"), "keep": tr("keep")}
    hint = tr("Cut, if its alpha is no more than the price of a leaf.")
    more = {"scores": Scores(sides.__getitem__, [best, *sides], lowest=True), "is_late": True}
    # At its very price, the tree costs the same with the link as without it.
    tied = ["cut", "keep"] if price == least.value else [best]
    return sheet.choice("verdict", tr("cut or keep"), options, tied, hint, **more) == "keep"


def cut_links(
    sheet: Sheet, tree: Tree, alpha: Expr | None, cost: str, rows: Rows, test: Rows | None
) -> Pruned:
    """The tree for `alpha`. Without one: the whole path, and its best tree on any held-out rows."""
    names = {id(node.tally): str(number) for number, (node, _) in enumerate(tree.root.walk(), 1)}
    measure = (
        tr("error rate") if cost == "error" and tree.classes else impurity_name(tree.root.tally)
    )
    lead = tr(
        "A leaf's cost is its {measure} times its proportion of all the rows. A link's α is the "
        "cost that cutting it adds, for each leaf that it saves. Links that tie are cut "
        "together. scikit-learn takes the impurity as the cost, and CART the error rate. Where "
        "a book doesn't divide by the number of rows, its α is so many times ours.",
        measure=measure,
    )
    blocks: list[Block] = [Text(lead)]
    path, groups = [(S.Zero, tree)], _groups(tree, rows) if sheet.detailed else {}
    while path[-1][1].root.split:
        so_far = path[-1][1]
        links, weakest, least = round_steps(sheet, len(path), so_far, names, cost, groups)
        places = {"nodes": commas(weakest), "alpha": shown(least)}
        stops = alpha is not None and _stops(sheet, len(path), alpha, links, weakest[0])
        outcome = tr("The weakest is node {nodes}, with α {alpha}, so cut there.", **places)
        if stops:
            outcome = tr("The lowest α is {alpha}, which is above the price, so stop.", **places)
        title = Heading(tr("Round {round}", round=len(path)), 4)
        blocks.append(Passage(title, *round_working(links), Text(outcome)))
        if stops:
            break
        path.append((least, replace(tree, root=_cut(sheet, so_far.root, weakest, names))))
    header, lines = [tr("from α"), tr("leaves")], [[shown(a), t.n_leaves] for a, t in path]
    if alpha is not None:
        count_step(sheet, "leaves", tr("the number of leaves"), path[-1][1].n_leaves)
        return Pruned(path[-1][1], Document(*blocks, Grid(header, lines)))
    count_step(sheet, "rounds", tr("the number of rounds"), len(path) - 1)
    if test is None:
        end = Text(tr("To choose a tree from this path, give an alpha or held-out rows."))
        return Pruned(tree, Document(*blocks, Grid(header, lines), end))
    misses = [_errors(each, test) for _, each in path]
    errors = [term.value for term in misses]
    lines = [[*line, shown(total)] for line, total in zip(lines, errors, strict=True)]
    options = {str(n): trn("{n} leaf", "{n} leaves", t.n_leaves) for n, (_, t) in enumerate(path)}
    tied = [str(n) for n, total in enumerate(errors) if total == min(errors)][::-1]
    scores = Scores(lambda n: misses[int(n)], [*tied, *options], lowest=True)
    sheet.part("path", tr("The trees of the path"), after=f"{len(path) - 1}:weakest")
    hint = tr("Take the tree that does best on the held-out rows.")
    # An assignment asks for that tree's number of leaves, which says the same.
    label, is_result = tr("the tree to keep"), not sheet.is_assignment
    choose = partial(sheet.choice, is_late=True, scores=scores, is_result=is_result)
    best = int(choose("tree", label, options, tied, hint))
    count_step(sheet, "leaves", tr("the number of leaves"), path[best][1].n_leaves)
    end = Text(
        tr(
            "Take the tree that does best on the held-out rows, with {size}.",
            size=options[str(best)],
        )
    )
    return Pruned(
        path[best][1], Document(*blocks, Grid([*header, tr("held-out errors")], lines), end)
    )


def _cut(sheet: Sheet, node: Node, weakest: Sequence[str], names: Mapping[int, str]) -> Node:
    if not node.children:
        return node
    if (name := names[id(node.tally)]) in weakest:
        sheet.part(f"cut {name}", tr("Node {number}, once it is cut", number=name))
        return Node(settled(sheet, node.tally))
    return replace(node, children=tuple(_cut(sheet, c, weakest, names) for c in node.children))


def _errors(tree: Tree, test: Rows) -> Term:
    return test.misses(dict(enumerate(tree.predict(test.X).tolist())), bool(tree.classes))


def _lettered(tree: Tree, letters: Mapping[int, str]) -> Diagram:
    """The tree with a letter for each node, in place of its number."""
    lines, in_order = [], []
    for node, depth in tree.root.walk():
        role = short_question(node.split) if node.split else tr("leaf")
        in_order.append(letters[id(node.tally)])
        lines.append(f"{'    ' * depth}{in_order[-1]} {listed(node.counts)} {role}")
    drawn = diagram(tree, in_order)
    assert drawn
    return Diagram(lines, drawn.root)


@kind("link", phrase("The weakest link"), place=5, chapters="8", is_usual=True)
def link(rng: Random, brief: Brief) -> Problem | None:
    theme, rows = random_table(rng, rng.randint(8, 12), brief.columns)
    tree = grow(rows.X, rows.y, brief.criterion, max_depth=2)
    nodes = sorted((node for node, _ in tree.root.walk()), key=lambda node: not node.split)
    splits = [node.split for node in nodes if node.split]
    if len(splits) != 3 or any(split.gain == 0 for split in splits):
        return None

    letters = {id(node.tally): letter for node, letter in zip(nodes, "ABCDEFG", strict=True)}
    work = partial(round_steps, number=1, tree=tree, names=letters, cost="impurity", groups={})
    links = work(Sheet()).links
    alphas = {link.name: link.alpha.value for link in links}
    weakest, runner_up, _ = sorted(alphas, key=alphas.__getitem__)
    if alphas[runner_up] - alphas[weakest] < MARGIN or not by_hand(*alphas.values()):
        return None

    impurity = impurity_name(tree.root.tally)
    introduction = tr(
        "This tree was grown on {n} {things}. Children are under their parent.",
        n=len(rows),
        things=theme.rows,
    )
    task = tr(
        "A node's cost is its {impurity} times its proportion of all the rows. For each of "
        "A, B and C, find the price per leaf, alpha, at which turning it into a leaf "
        "breaks even. Which is the weakest link?",
        impurity=impurity,
    )
    then = tr(
        "Then, for each link, the cost that cutting adds, divided by the leaves that it saves."
    )
    return Problem(
        statement=Document(
            Text(f"{introduction} {class_order(theme).words}"), _lettered(tree, letters), Text(task)
        ),
        rules=rules_for(brief.criterion),
        derivation=Document(
            Text(tr("First the impurity of each node that is not pure.")),
            *(derive_impurity(n.tally, letters[id(n.tally)]) for n in nodes if not n.tally.pure),
            Text(then),
            *round_working(links),
        ),
        answer=tr("{weakest}, with alpha {value}", weakest=weakest, value=equals(alphas[weakest])),
        sought=tr("the alpha of the weakest link"),
        work=work,
        sought_step=f"1 {weakest}:alpha",
        fingerprint=counts_of(splits),
    )
