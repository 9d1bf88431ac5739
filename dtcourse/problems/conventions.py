"""What a question must say, so that everyone who works it rightly gets the same answer."""

from collections.abc import Iterator

from dtbook.engine.columns import declares_categories
from dtbook.exact import log2
from dtbook.growing import grow
from dtbook.text.document import Block, Document, Grid, Text
from dtbook.text.notation import rounded
from dtbook.text.sentences import commas
from dtbook.text.translation import tr

from .rows import Rows

PRIMES = (3, 5, 7, 11, 13, 17, 19)  # No drawn node with an entropy has more than 20 rows.
GAIN, VARIANCE, LOGARITHMS = RULES = "gain", "variance", "logarithms"


def rule(name: str, with_logarithms: bool = True) -> Block:
    """What a sheet must say, once, if any of its questions needs it."""
    if name == LOGARITHMS and with_logarithms:
        table = Grid(["n", *PRIMES], [["log₂ n", *(rounded(log2(prime), 4) for prime in PRIMES)]])
        return Document(Text(tr("Entropy is in bits. You may use:")), table)
    return Text(_in_words(name))


def _in_words(name: str) -> str:
    if name == GAIN:
        return tr(
            "A question's gain is the parent's impurity minus the weighted mean of its children's."
        )
    if name == VARIANCE:
        return tr("A node's variance is the mean of its squared distances from its mean.")
    return tr("Entropy is in bits.")


def criterion_in_words(criterion: str) -> str:
    names = {
        "gini": tr("Gini impurity"),
        "entropy": tr("entropy (information gain)"),
        "gain_ratio": tr("gain ratio"),
        "error": tr("misclassification error"),
        "squared_error": tr("squared error"),
    }
    return names[criterion]


def how_to_score(criterion: str) -> Iterator[str]:
    yield _in_words(GAIN)
    if criterion == "gain_ratio":
        yield tr("Its gain ratio is the gain in entropy, divided by the entropy of their sizes.")
    if criterion in ("entropy", "gain_ratio"):
        yield _in_words(LOGARITHMS)
    if criterion == "squared_error":
        yield tr("The impurity is the variance.")
        yield _in_words(VARIANCE)
    if criterion == "error":
        yield tr("The impurity is the proportion of the rows outside the commonest class.")


def _has_subsets(rows: Rows) -> bool:
    """Whether some column has more than one way to put its categories in two groups."""
    return any(
        len(column.categories) + (column.missing is not None) > 2
        for column in rows.columns.values()
        if column.categories
    )


def _has_missing(rows: Rows) -> bool:
    return any(column.missing is not None for column in rows.columns.values())


def which_questions(rows: Rows, multiway: bool) -> Iterator[str]:
    """The questions that are tried at a node."""
    if any(column.is_numeric for column in rows.columns.values()):
        yield tr(
            "Try each threshold t that lies midway between neighbouring values of the node's own "
            "rows, and ask “x ≤ t?”."
        )
    if any(column.dated for column in rows.columns.values()):
        yield tr(
            "Cut dates in the order of time, midway between neighbouring dates of the node's own "
            "rows. If those are whole days, round down to a day."
        )
    for name, column in rows.columns.items():
        if column.categories and not multiway and declares_categories(rows.X[str(name)], True):
            yield tr(
                "The column {column} is in order, so it is only cut between neighbours: {values}.",
                column=name,
                values=commas(column.categories),
            )
    if not multiway and _has_subsets(rows):
        yield tr("Try every way to put a column's unordered categories in two groups.")
    if _has_missing(rows):
        yield tr(
            "A ? is a missing value. Among categories it counts as one more, the last. At a "
            "threshold, try the rows that lack the value on each side in turn. Also try asking "
            "whether it is missing, with the missing rows on the first side."
        )


def ties_of_questions(rows: Rows, multiway: bool) -> Iterator[str]:
    """The tie rule of `grow`, as far as this table can need it."""
    yield tr("If questions tie, take the column furthest left, and in it the lowest threshold.")
    if _has_missing(rows):
        yield tr(
            "Then prefer the missing rows on the ≤ side. Asking whether a value is missing comes "
            "after its column's thresholds."
        )
    if not multiway and _has_subsets(rows):
        yield tr(
            "If groupings tie, look at the group with the node's first category: take the "
            "smallest, and then the one with the earliest categories."
        )
        yield from orders(rows, least=3)


def ties_of_classes(rows: Rows) -> str:
    classes = grow(rows.X, rows.y, max_depth=0).classes
    return tr("If classes tie, take the earliest of: {classes}.", classes=commas(classes))


def orders(rows: Rows, least: int) -> Iterator[str]:
    """The order of the categories, in each column that has at least so many."""
    for name, column in rows.columns.items():
        if column.categories and len(column.categories) + (column.missing is not None) >= least:
            values = commas(column.categories)
            yield tr("The order of {column} is: {values}.", column=name, values=values)


def first_side(rows: Rows) -> Iterator[str]:
    if not any(column.categories for column in rows.columns.values()):
        yield tr("The first side is that of ≤.")
        return
    yield tr("The first side is that of ≤, or the one with the earliest category.")
    yield from orders(rows, least=2)


def for_new_rows(rows: Rows, new: Rows, multiway: bool) -> Iterator[str]:
    """Where a row goes at a question that no training row like it has met."""
    has_categories = any(column.categories for column in rows.columns.values())
    if multiway and has_categories:
        yield tr("A row whose category has no branch at a node gets that node's own prediction.")
    to_the_heavier = []
    if has_categories and not multiway:
        to_the_heavier.append(tr("A row may have a category that no training row at a node had."))
    if _has_missing(new):
        to_the_heavier.append(tr("A row may lack a value that every training row at a node had."))
    if to_the_heavier:
        yield from to_the_heavier
        yield tr("It then follows most of those rows, by weight, or at a tie takes the first side.")
        yield from first_side(rows)
