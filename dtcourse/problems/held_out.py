"""Held-out rows: what is said of each, the errors, and the confusion matrix."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from numbers import Real

from sympy import Expr, Rational

from dtbook.exact import Number, rational
from dtbook.text.document import Block, Document, Grid, Text
from dtbook.text.notation import in_full, weight
from dtbook.text.translation import tr
from dtbook.tree import Node, Tree

from ..reading.notes import some
from .rows import Rows
from .sheet import Sheet
from .sums import Sum, Term, equation, value_of
from .writing import in_words, listing, shown

RIGHT_NOT_WRONG = (
    "That is the proportion that is right. The error rate is the proportion that is wrong."
)
RECALL = "That is the recall. Precision looks only at the rows for which the class is predicted."
PRECISION = "That is the precision. Recall looks only at the rows that truly have the class."
NO_MEAN = "That is the sum of the squares. Divide by the number of rows."


def unseen_labels(rows: Rows, test: Rows | None, has_classes: bool) -> list[str]:
    """A line for each column that has a new category or class, which may be a slip of typing."""
    if not test:
        return []
    lines = []
    for name, column in rows.columns.items():
        known = column.categories or ()
        if known and (new := _besides(test.X[str(name)], known)):
            sentence = tr("In column {name!r}, no training row has {new}.")
            lines.append(sentence.format(name=name, new=new))
    if has_classes and (new := _besides(test.targets, rows.targets)):
        sentence = tr(
            "No training row has the class {new}, so the held-out rows with it count as errors."
        )
        lines.append(sentence.format(new=new))
    return lines


def _besides(cells: Iterable[Hashable], known: Iterable[Hashable]) -> str:
    usual = {None, *known}
    new = [repr(cell) for cell in dict.fromkeys(cells) if cell not in usual]
    return some(new) if new else ""


def table_of(rows: Rows, target: str | None, numbered: bool = False, weight_name: str = "") -> Grid:
    """Rows as a question shows them: each number with all its digits, and ? for what is missing."""
    columns = [(tr("row"), rows.labels)] if numbered else []
    columns += [(name, rows.cells(name)) for name in rows.X]
    if target is not None:
        columns += [(target, rows.targets)]
        columns += [(weight_name, rows.exact_weights)] if rows.weights else []
    cells = (list(map(_in_full, column)) for _, column in columns)
    return Grid([name for name, _ in columns], list(zip(*cells, strict=True)))


def _in_full(cell: object) -> object:
    if cell is None:
        return "?"
    is_number = isinstance(cell, Real | Decimal | Expr)
    return in_full(rational(cell)) if is_number and not isinstance(cell, int) else cell


def cells_of(rows: Rows) -> list[Block]:
    """The features of rows that the reader has not yet been shown."""
    columns = [
        [in_words(cell, column.is_numeric) for cell in rows.cells(str(name))]
        for name, column in rows.columns.items()
    ]
    return listing([tr("row"), *rows.X], list(zip(rows.labels, *columns, strict=True)))


def node_numbers(node: Node, grown: Node) -> dict[int, int]:
    """For the id of each node of a pruned tree, the number that it had in the `grown` one."""
    numbers, stack = {}, [(node, grown)]
    as_grown = {id(each): number for number, (each, _) in enumerate(grown.walk(), 1)}
    while stack:
        node, grown = stack.pop()
        numbers[id(node)] = as_grown[id(grown)]
        stack += zip(node.children, grown.children, strict=False)
    return numbers


def prediction_steps(
    sheet: Sheet, test: Rows, predictions: Sequence[object], classes: Sequence[Hashable], hint: str
) -> list[object]:
    sheet.part(
        "test", tr("The rows to predict") if sheet.is_assignment else tr("The held-out rows")
    )
    said: list[object] = []
    for i, (label, each) in enumerate(zip(test.labels, predictions, strict=True)):
        name, is_result = tr("row {row}: prediction", row=label), sheet.is_assignment
        if classes:
            said.append(sheet.label(i, name, classes, [each], hint, is_result=is_result))
        else:
            how = Sum("{}", each)
            said.append(sheet.value(i, name, value_of(each), hint, also=[how], is_result=is_result))
    return said


def count_step(sheet: Sheet, key: str, label: str, n: int) -> None:
    """A result of an assignment that sums up the steps that a quiz can't ask for."""
    if sheet.is_assignment:
        sheet.part("end", tr("At the end"))
        sheet.result(key, label, Rational(n), tr("Work through every step, and then count."))


def try_tree(sheet: Sheet, tree: Tree, grown: Tree, test: Rows) -> Document:
    """Send each row down a tree, which is the `grown` one or was pruned from it, and score it."""
    numbers = node_numbers(tree.root, grown.root)
    ends, which = tree.reach(test.X)
    predictions = [ends[end].prediction for end in which]
    hint = tr("Start at the root, and follow the row's own answers.")
    said = prediction_steps(sheet, test, predictions, tree.classes, hint)
    nodes = [numbers[id(ends[end])] for end in which]
    header = [tr("row"), tr("ends at node"), tr("prediction"), tr("truth")]
    cells = (
        [in_words(value_of(value), not tree.classes) for value in values]
        for values in (said, test.targets)
    )
    lines = list(zip(test.labels, nodes, *cells, strict=True))
    return Document(*listing(header, lines), score(sheet, test, said, tree.classes))


def score(
    sheet: Sheet, test: Rows, said: Sequence[object], classes: Sequence[Hashable]
) -> Document:
    """The errors of some predictions. Rows that have no target don't count."""
    known = [place for place, truth in enumerate(test.targets) if truth is not None]
    total = sum(test.exact_weights[place] for place in known)
    if not total:
        return Document()
    sheet.part("score", tr("The score on the held-out rows"))
    misses = test.misses({place: said[place] for place in known}, bool(classes))
    rows = [key for key in (f"test:{place}" for place in known) if key in sheet.steps]
    if not classes:
        return Document(_squared_error(sheet, misses, total, rows), r_squared(test, misses.value))
    matrix: Counter[tuple[Hashable, Hashable]] = Counter()
    for place in known:
        matrix[test.targets[place], said[place]] += test.exact_weights[place]
    hint = tr("Compare each prediction with the row's true class.")
    wrong = sheet.value("errors", tr("number of errors"), misses.value, hint, needs=rows)
    rate = sheet.result(
        "rate",
        tr("error rate"),
        wrong.value / total,
        tr("Divide the errors by the number of rows."),
        Sum("{} ÷ {}", wrong, total),
        {RIGHT_NOT_WRONG: Sum("1 − {} ÷ {}", wrong, total)},
    )
    sentence = tr(
        "{wrong} of the {total} held-out rows are wrong, so the error rate is {rate}, and the "
        "accuracy {accuracy}."
    )
    places = {"wrong": weight(wrong.value), "total": weight(total), "rate": shown(rate.value)}
    return Document(
        Text(sentence.format(accuracy=shown(1 - rate.value), **places)),
        *confusion_matrix(matrix, classes),
        _precision_and_recall(sheet, matrix, classes),
    )


def confusion_matrix(
    matrix: Counter[tuple[Hashable, Hashable]], classes: Sequence[Hashable]
) -> list[Block]:
    """`matrix` holds a weight for each pair of a true class and a prediction."""
    truths = dict.fromkeys([*classes, *(truth for truth, _ in matrix)])
    header = [tr("true class"), *(tr("said {label}", label=label) for label in classes)]
    lines = [[truth, *(counted(matrix[truth, said]) for said in classes)] for truth in truths]
    return [Text(tr("This is the confusion matrix of those predictions.")), Grid(header, lines)]


def counted(value: Number) -> str:
    """A number of rows, or their weight."""
    return f"{int(value):,}" if value % 1 == 0 else weight(value)


def _precision_and_recall(
    sheet: Sheet, matrix: Counter[tuple[Hashable, Hashable]], classes: Sequence[Hashable]
) -> Grid:
    lines = []
    for place, label in enumerate(classes):
        hits = matrix[label, label]
        predicted = sum(n for (_, guess), n in matrix.items() if guess == label)
        actual = sum(n for (truth, _), n in matrix.items() if truth == label)
        measures = [
            ("precision", tr("precision for {label}", label=label), predicted, actual, RECALL),
            ("recall", tr("recall for {label}", label=label), actual, predicted, PRECISION),
        ]
        line: list[object] = [label]
        for key, name, whole, other, mistake in measures:
            if not whole:
                line.append(tr("undefined: 0 ÷ 0"))
                continue
            hint = tr(
                "Precision divides the hits by the predictions, and recall by the true cases."
            )
            mistakes = {mistake: Sum("{} ÷ {}", hits, other)} if other else {}
            how = Sum("{} ÷ {}", hits, whole)
            line.append(
                shown(sheet.value(f"{key} {place}", name, hits / whole, hint, how, mistakes).value)
            )
        lines.append(line)
    return Grid([tr("class"), tr("precision"), tr("recall")], lines)


def r_squared(rows: Rows, misses: Rational) -> Document:
    """How much of the squared error of these rows' own mean the predictions have removed."""
    known = rows.with_targets()
    y, weights = list(map(rational, known.targets)), known.exact_weights
    total = sum(w * each for w, each in zip(weights, y, strict=True))
    squares = sum(w * each**2 for w, each in zip(weights, y, strict=True))
    return r_squared_of(misses, squares - total**2 / sum(weights))


def r_squared_of(misses: Rational, about_the_mean: Rational) -> Document:
    if not about_the_mean:
        return Document(Text(tr("These rows all have the same target, so R² is undefined.")))
    lead = tr(
        "On these rows the squared misses add up to {misses}. Always guessing their mean would "
        "give {baseline}, and R² is the proportion of that which has gone.",
        misses=shown(misses),
        baseline=shown(about_the_mean),
    )
    how = Sum("1 − {} ÷ {}", misses, about_the_mean)
    return Document(Text(lead), equation("R²", how, 1 - misses / about_the_mean))


def _squared_error(sheet: Sheet, misses: Term, total: Rational, rows: Sequence[str]) -> Document:
    hint = tr("Square each miss, and add up.")
    squares = sheet.value(
        "squares", tr("sum of squares"), misses.value, hint, also=misses.formulas, needs=rows
    )
    how = Sum("{} ÷ {}", squares, total)
    hint = tr("Divide by the number of rows.")
    mistakes = {NO_MEAN: Sum("{}", squares)}
    mean = sheet.result(
        "mean", tr("mean squared error"), squares.value / total, hint, how, mistakes
    )
    lead = Text(tr("The squared misses add up to {total}.", total=shown(squares.value)))
    return Document(lead, equation("MSE", how, mean.value))
