"""The working behind a number: formula, counts substituted, exact value, decimal."""

from collections.abc import Iterable, Sequence
from typing import Any

from sympy import Expr, Rational

from .document import Block, Document, Formula, Text
from .exact import fraction, log2, rational
from .impurity import (
    MEASURES,
    entropy,
    family,
    gini,
    impurity_of,
    variance,
    weighted_mean,
    whole_counts,
)
from .notation import equals, fits, in_full, plural, rounded
from .questions import Split
from .sentences import answers
from .tallies import Counts, Moments, Tally


def derive_gini(counts: Iterable[int]) -> Document:
    """The working of a node's Gini impurity (chapter 2).

    >>> print(derive_gini([5, 2]).text().strip())
    G = 1 − Σpᵢ² = 1 − (5/7)² − (2/7)² = 1 − 25/49 − 4/49 = 20/49 ≈ 0.408
    """
    return Document(_gini("G", whole_counts(counts)))


def derive_entropy(counts: Iterable[int]) -> Document:
    """The working of a node's entropy (chapter 3)."""
    return Document(_entropy("H", whole_counts(counts)))


def derive_variance(values: Iterable[Any]) -> Document:
    """The working of a node's variance, as the mean square less the squared mean (chapter 9)."""
    values = list(values)
    variance(values)
    return Document(_variance("V", _moments(values)))


def derive_gain(
    parent: Iterable[Any], children: Iterable[Iterable[Any]], criterion: str = "gini"
) -> Document:
    """The working of `information_gain`, with the impurity of every node (chapter 2)."""
    impurity = impurity_of(criterion)
    rows, filled, _ = family(parent, children, criterion)
    impurity(rows)
    top, *tallies = (
        _moments(node) if criterion == "squared_error" else Counts(tuple(node), (), criterion)
        for node in (rows, *filled)
    )
    names = ["left", "right"] if len(tallies) == 2 else [str(i + 1) for i in range(len(tallies))]
    captions = [f"Child {name}" if name.isdigit() else name.title() for name in names]
    return Document(*_node(top, "parent", "Parent"), _family(top, tallies, names, captions))


def derive_split(split: Split) -> Document:
    """The working of a split's gain, for any kind of question (chapter 4)."""
    return derive_rival(split, _node(split._parent, "parent", "Parent"))


def derive_rival(split: Split, parent: Sequence[Block] = ()) -> Document:
    """The same, where the parent's working may already have been shown."""
    if split.kind == "multiway":
        names = [str(i + 1) for i in range(len(split.sizes))]
        captions = [f"Child {n} ({a})" for n, a in zip(names, answers(split), strict=True)]
    else:
        names, captions = ["yes", "no"], ["Yes", "No"]
        if split.kind == "subset":
            captions = [f"{c} ({a})" for c, a in zip(captions, answers(split), strict=True)]
    working = _family(split._parent, split._children, names, captions)
    return Document(Text(f"Question: {split}?"), *parent, working)


def derive_impurity(tally: Tally, name: str = "") -> Formula:
    """The working of a node's impurity, under the criterion that it was counted for."""
    symbol = MEASURES[tally.criterion].symbol + (f"_{name}" if name else "")
    if isinstance(tally, Moments):
        return _variance(symbol, tally)
    return (_gini if tally.criterion == "gini" else _entropy)(symbol, tally.counts)


def _gini(name: str, counts: Sequence[int]) -> Formula:
    value, n = gini(counts), sum(counts)
    steps = ["= 1 − Σpᵢ²", "= 1" + "".join(f" − ({count}/{n})²" for count in counts)]
    if n < 1000:
        steps.append("= 1" + "".join(f" − {count**2}/{n**2}" for count in counts))
    return Formula(name, [*steps, equals(value)])


def _entropy(name: str, counts: Sequence[int]) -> Formula:
    value, n = entropy(counts), sum(counts)
    substituted = " − ".join(f"({count}/{n})log₂({count}/{n})" for count in counts)
    steps = ["= −Σpᵢlog₂pᵢ", f"= −{substituted}"]
    if fits(value):
        terms = (f"({c}/{n})·{_operand(log2(Rational(n, c)))}" if c else "0" for c in counts)
        steps.append("= " + " + ".join(terms))
    return Formula(name, [*steps, equals(value)])


def _moments(values: Sequence[Any]) -> Moments:
    exact = [fraction(value) for value in values]
    return Moments(len(exact), sum(exact, fraction(0)), sum((v * v for v in exact), fraction(0)))


def _variance(name: str, tally: Moments) -> Formula:
    sums = [rational(tally.squares), rational(tally.total)]
    exact = all(len(in_full(value)) <= 15 for value in sums)
    squares, total = (in_full(value) if exact else rounded(value, 6) for value in sums)
    substituted = f"{'=' if exact else '≈'} {squares} ÷ {tally.size} − ({total} ÷ {tally.size})²"
    return Formula(name, ["= Σy² ÷ n − (Σy ÷ n)²", substituted, _result(tally.impurity, exact)])


def _node(tally: Tally, name: str, caption: str) -> list[Block]:
    counts = f", {list(tally.counts)}" if tally.counts else ""
    return [Text(f"{caption}: {plural(tally.size, 'row')}{counts}"), derive_impurity(tally, name)]


def _family(
    parent: Tally, children: Sequence[Tally], names: Sequence[str], captions: Sequence[str]
) -> Document:
    """Each child's impurity, and then the gain."""
    nodes = zip(children, names, captions, strict=True)
    blocks = [block for node in nodes for block in _node(*node)]

    symbol, n = MEASURES[parent.criterion].symbol, parent.size
    sizes, values = [child.size for child in children], [child.impurity for child in children]
    gain = parent.impurity - weighted_mean(values, sizes)
    exact = all(map(fits, (parent.impurity, *values)))
    first, *rest = (_operand(v) if exact else rounded(v, 6) for v in (parent.impurity, *values))
    steps = [
        f"= {symbol}_parent" + "".join(f" − n_{name}/n·{symbol}_{name}" for name in names),
        f"{'=' if exact else '≈'} {first}"
        + "".join(f" − ({size}/{n})·{value}" for size, value in zip(sizes, rest, strict=True)),
    ]
    if exact and gain.is_Rational and fits(gain) and all(v.is_Rational for v in values):
        weighted = (Rational(size, n) * value for size, value in zip(sizes, values, strict=True))
        steps.append(f"= {first}" + "".join(f" − {term}" for term in weighted))
    blocks += [Text("The gain:"), Formula("IG", [*steps, _result(gain, exact)])]

    if parent.criterion == "gain_ratio" and len(sizes) > 1:
        spread = entropy(sizes)
        quotient = f"≈ {rounded(gain, 6)} ÷ {rounded(spread, 6)}"
        blocks += [
            Text(f"The split information, which is the entropy of the sizes {sizes}:"),
            _entropy("SI", sizes),
            Formula("ratio", ["= IG ÷ SI", quotient, _result(gain / spread, exact=False)]),
        ]
    return Document(*blocks)


def _operand(value: Expr) -> str:
    return f"({value})" if " " in str(value) or str(value).startswith("(") else str(value)


def _result(value: Expr, exact: bool) -> str:
    """The end of a chain. After a rounded step, the chain can only go on with ≈."""
    return equals(value) if exact else f"≈ {rounded(value)}"
