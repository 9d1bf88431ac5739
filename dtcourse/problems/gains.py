"""The steps of an impurity, and of a gain."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sympy import Expr, Rational

from dtbook.criteria import criterion_named, decrease_between
from dtbook.exact import rational
from dtbook.impurity import weighted_mean
from dtbook.tallies import Moments
from dtbook.text.sentences import commas, impurity_name
from dtbook.text.translation import tr

from . import slips
from .rows import Group
from .sheet import Sheet
from .sums import Slip, Sum, Term, value_of


class Worked(NamedTuple):
    """A node, as far as the steps have got: by now these may be the reader's own values."""

    weight: Expr
    impurity: Term
    root: Term | None = None  # The root's impurity, if this is another node.


class Gained(NamedTuple):
    gain: Term
    children: list[Worked]


# The tutor works a problem again for every mark, and nearly all of it is as it was.
@lru_cache(maxsize=4096)
def _impurity(criterion: str, counts: tuple[Expr, ...]) -> Expr:
    return criterion_named(criterion).of_weights(counts)


_weighted_mean = lru_cache(maxsize=4096)(weighted_mean)
_decrease = lru_cache(maxsize=4096)(decrease_between)


def _shares(counts: Sequence[Expr]) -> list[Sum]:
    return [Sum("({} ÷ {})", count, sum(counts)) for count in counts if count]


def _entropy(counts: Sequence[Expr], each: str = "{0}·log₂{0}") -> Sum:
    return Sum("−({})", Sum.of_each(each, _shares(counts)))


def impurity_formulas(counts: Sequence[Expr], criterion: str) -> list[Sum]:
    """The usual ways to work an impurity from counts."""
    shares, n = _shares(counts), sum(counts)
    if criterion == "error":
        return [Sum("1 − {} ÷ {}", max(counts), n), Sum("{} ÷ {}", n - max(counts), n)]
    if criterion == "gini":
        return [Sum("1 − ({})", Sum.of_each("{}²", shares)), Sum.of_each("{0}·(1 − {0})", shares)]
    of_counts = Sum.of_each("{0}·log₂{0}", [count for count in counts if count])
    return [
        _entropy(counts),
        _entropy(counts, "{0}·(ln{0} ÷ ln(2))"),
        _entropy(counts, "{0}·(log₁₀{0} ÷ log₁₀(2))"),
        Sum("log₂({0}) − ({1}) ÷ {0}", n, of_counts),
    ]


def _slips(counts: Sequence[Expr], criterion: str) -> dict[str, Slip]:
    shares = _shares(counts)
    if criterion == "error":
        return {}
    if criterion == "gini":
        return {
            slips.ALIKE: Sum.of_each("{}²", shares),
            slips.ENTROPY: _entropy(counts),
            slips.SQUARE: [
                Sum("1 − {} − ({})", shares[-1], Sum.of_each("{}²", shares[:-1])),
                Sum("1 − {} − ({})", shares[0], Sum.of_each("{}²", shares[1:])),
                Sum("1 − ({})", Sum.of_each("{}", shares)),
            ],
            slips.ERROR_RATE: impurity_formulas(counts, "error")[0],
        }
    return {
        slips.NATURAL_LOG: _entropy(counts, "{0}·ln{0}"),
        slips.GINI: impurity_formulas(counts, "gini")[0],
        slips.COMMON_LOG: _entropy(counts, "{0}·log₁₀{0}"),
        slips.SIGN: Sum.of_each("{0}·log₂{0}", shares),
        slips.NO_SHARES: _entropy(counts, "log₂{0}"),
    }


def variance_formulas(group: Group, mean: object) -> list[Sum]:
    """The usual ways to work a variance. The first needs only the sum of the squares."""
    tally, n = group.tally, group.tally.weight
    assert isinstance(tally, Moments)
    squares = Term(rational(tally.squares), [Sum.of_each("{}·{}²", group.weights, group.targets)])
    return [
        Sum("{} ÷ {} − {}²", squares, n, mean),
        Sum("({}) ÷ {}", squared_misses(group.targets, mean, group.weights), n),
        Sum("({0} − {1}·{2}²) ÷ {1}", squares, n, mean),
    ]


def squared_misses(targets: Sequence[object], said: object, weights: Sequence[Expr]) -> Sum:
    return Sum.of_each("{}·({} − {})²", weights, targets, [said] * len(targets))


def mean_term(group: Group) -> Term:
    """A node's mean, where it has no box of its own."""
    total = Sum.of_each("{}·{}", group.weights, group.targets)
    if set(group.weights) == {1}:
        total = Sum.of_each("{}", group.targets)
    return Term(group.tally.prediction, [Sum("({}) ÷ {}", total, group.tally.weight)])


def node_steps(sheet: Sheet, key: object, name: str, group: Group) -> Worked:
    tally = group.tally
    label = tr("{node}: {impurity}", node=name, impurity=impurity_name(tally))
    if isinstance(tally, Moments):
        return Worked(tally.weight, _variance(sheet, key, name, label, group))
    counts = sheet.value(
        f"{key} counts",
        tr("{node}: counts of {classes}", node=name, classes=commas(tally.classes)),
        tally.counts,
        tr("Go through the rows that belong here, and count each class."),
        classes=tally.classes,
    )
    impurity = impurity_step(sheet, key, label, counts.value, tally.criterion, needs=[counts.key])
    return Worked(sum(counts.value), impurity)


def impurity_step(
    sheet: Sheet, key: object, label: str, counts: Sequence[Expr], criterion: str, **more: object
) -> Term:
    hints = {
        "gini": tr("Square each class's proportion, and take the squares away from 1."),
        "error": tr("What proportion of the rows is outside the commonest class?"),
    }
    hint = hints.get(criterion) or tr(
        "Multiply each proportion by its logarithm to base 2, add up, and change the sign."
    )
    how, *also = impurity_formulas(counts, criterion)
    value, mistakes = _impurity(criterion, tuple(counts)), _slips(counts, criterion)
    return sheet.value(f"{key} impurity", label, value, hint, how, mistakes, also=also, **more)


def _variance(sheet: Sheet, key: object, name: str, label: str, group: Group) -> Term:
    tally, n = group.tally, group.tally.weight
    assert isinstance(tally, Moments)
    mean = sheet.value(
        f"{key} mean",
        tr("{node}: mean", node=name),
        tally.prediction,
        tr("Add up the targets of the rows that belong here, and divide by their number."),
        Sum("{} ÷ {}", tally.total, n),
        also=mean_term(group).formulas,
    )
    how, *also = variance_formulas(group, mean)
    mistakes = {slips.TOTAL: Sum("{}·({})", n, how), slips.ROOT: Sum("√({})", also[0])}
    if n > 1:
        mistakes[slips.SAMPLE] = Sum("{}·({}) ÷ {}", n, how, n - 1)
    hint = tr("Take the mean of the squares, and subtract the square of the mean.")
    value = rational(tally.squares) / n - mean.value**2
    return sheet.value(f"{key} impurity", label, value, hint, how, mistakes, also=also)


def gain_steps(
    sheet: Sheet, names: Sequence[str], groups: Sequence[Group], parent: Worked, is_result: bool
) -> Gained:
    """The gain of a question whose children have these names and rows."""
    named, by_ratio = enumerate(zip(names, groups, strict=True)), groups[0].tally.measure.divided
    children = [node_steps(sheet, place, name, group) for place, (name, group) in named]
    mean = _mean_step(sheet, children, impurity_name(groups[0].tally))
    mistakes = {
        slips.BACKWARDS: Sum("{} − {}", mean, parent.impurity),
        slips.NOT_SUBTRACTED: Sum("{}", mean),
        slips.PARENT: Sum("{}", parent.impurity),
    }
    if isinstance(groups[0].tally, Moments):
        mistakes[slips.IN_SQUARES] = Sum("{}·({} − {})", parent.weight, parent.impurity, mean)
    if parent.root:
        mistakes[slips.FROM_THE_ROOT] = Sum("{} − {}", parent.root, mean)
    gain = sheet.value(
        "gain",
        tr("gain"),
        _decrease(parent.impurity.value, mean.value),
        tr("How far does the children's weighted impurity lie below the parent's?"),
        Sum("{} − {}", parent.impurity, mean),
        mistakes,
        is_result=is_result and not by_ratio,
    )
    if by_ratio:
        gain = _ratio(sheet, gain, [child.weight for child in children], parent, is_result)
    return Gained(gain, [child._replace(root=parent.root or parent.impurity) for child in children])


def _mean_step(sheet: Sheet, children: Sequence[Worked], impurity: str) -> Term:
    sizes, terms = [child.weight for child in children], [child.impurity for child in children]
    shares, total = [Sum("({} ÷ {})", size, sum(sizes)) for size in sizes], Sum.of_each("{}", terms)
    mistakes: dict[str, Slip] = {slips.UNWEIGHTED: [Sum("({}) ÷ {}", total, len(terms)), total]}
    if len(terms) == 2:
        mistakes[slips.SWAPPED] = Sum.of_each("{}·{}", shares[::-1], terms)
    return sheet.value(
        "mean",
        tr("weighted {impurity}", impurity=impurity),
        _weighted_mean(tuple(map(value_of, terms)), tuple(sizes)),
        tr("Multiply each child's impurity by its proportion of the rows, and add up."),
        Sum.of_each("{}·{}", shares, terms),
        mistakes,
        also=[Sum("({}) ÷ {}", Sum.of_each("{}·{}", sizes, terms), sum(sizes))],
    )


def _ratio(
    sheet: Sheet, gain: Term, sizes: Sequence[Expr], parent: Worked, is_result: bool
) -> Term:
    spread = impurity_step(sheet, "spread", tr("split information"), sizes, "entropy")
    mistakes = {
        slips.NOT_DIVIDED: Sum("{}", gain),
        slips.SPREAD: Sum("{}", spread),
        slips.UPSIDE_DOWN: Sum("{} ÷ {}", spread, gain),
        slips.BY_THE_PARENT: Sum("{} ÷ {}", gain, parent.impurity),
        slips.EQUAL_SIZES: Sum("{} ÷ log₂({})", gain, len(sizes)),
    }
    hint, how = tr("Divide the gain by the split information."), Sum("{} ÷ {}", gain, spread)
    ratio = gain.value / spread.value if spread.value else Rational(0)
    return sheet.value("ratio", tr("gain ratio"), ratio, hint, how, mistakes, is_result=is_result)
