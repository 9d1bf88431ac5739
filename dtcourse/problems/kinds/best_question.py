"""The best question at the root: of two, of all thresholds, by ratio, or for a quantity."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
from sympy import Rational

from dtbook.impurity import entropy
from dtbook.questions import Split
from dtbook.text.document import Document
from dtbook.text.notation import approximately
from dtbook.text.rankings import rank_splits
from dtbook.text.translation import tr

from ...reading.notes import some
from ..contest import Candidates
from ..conventions import GAIN, VARIANCE
from ..drawn import (
    MARGIN,
    Brief,
    Problem,
    all_working,
    clear_winner,
    counts_of,
    gain_step,
    impurity_called,
    kind,
    rules_for,
    with_gain,
)
from ..gains import node_steps
from ..rows import Rows, by_key
from ..sheet import Sheet
from ..themes import Theme, class_order, pose, random_table, some_theme
from ..writing import phrase

# Rounding moves a ratio further than a gain, and the more so the smaller its divisor.
RATIO_MARGIN, LEAST_SPLIT_INFORMATION = 2 * MARGIN, Rational(2, 3)


def _contest(
    theme: Theme, rows: Rows, statement: Document, splits: Sequence[Split], sought: str
) -> Problem:
    """The problem of finding the best of these questions, which has no equal."""
    ranked = sorted(splits, key=lambda split: -float(split.gain))
    best, in_order = ranked[0], by_key(splits, rows.X)
    measure = best.parent.measure

    def work(sheet: Sheet) -> None:
        sheet.part("", tr("The root"))
        everyone = np.arange(len(rows))
        parent = node_steps(sheet, "node", tr("all its rows"), rows.group(best.parent, everyone))
        candidates = Candidates(sheet, rows, everyone, parent, ranked, range(len(ranked)))
        candidates.choose(is_result=True, with_gains=True, by_column=False)

    lead = [] if measure.regression else [class_order(theme)]
    return Problem(
        statement=statement,
        rules=[GAIN, VARIANCE] if measure.regression else rules_for(best.parent.criterion, GAIN),
        work=work,
        derivation=Document(*lead, *all_working(list(in_order.values()))),
        answer=with_gain(best),
        sought=sought,
        sought_step=gain_step(best),
        fingerprint=counts_of(splits),
    )


@kind("compare", phrase("The better of two questions"), place=2, chapters="2 3", is_usual=True)
def compare(rng: Random, brief: Brief) -> Problem | None:
    theme, rows = random_table(rng, rng.randint(6, 10), brief.columns)
    options = [
        list(rank_splits({name: cells}, rows.y, brief.criterion, multiway=True))
        for name, cells in rows.X.items()
    ]
    if not all(options):
        return None
    pair = [rng.choice(splits) for splits in options]
    ranked = sorted(pair, key=lambda split: split.gain, reverse=True)
    if not clear_winner(ranked):
        return None
    how = f" {tr('Each category gets its own branch.')}" if brief.columns == "categorical" else ""
    task = tr(
        'Work out the gain of "{first}?" and of "{second}?", using {impurity}.{how} '
        "Which is the better question?",
        first=pair[0],
        second=pair[1],
        impurity=impurity_called(brief.criterion),
        how=how,
    )
    posed = pose(theme, rows, task)
    return _contest(theme, rows, posed, pair, tr("the gain of the better question"))


@kind("threshold", phrase("The best threshold"), place=3, chapters="4", is_usual=True)
def threshold(rng: Random, brief: Brief) -> Problem | None:
    theme, rows = random_table(rng, rng.randint(6, 9), "numeric", width=1, values=5)
    splits = rank_splits(rows.X, rows.y, brief.criterion)
    if len(splits) < 3 or not clear_winner(splits):
        return None
    best = splits[0]
    if all(0 in child for child in best.counts):  # Two pure children can be seen with no working.
        return None
    task = tr(
        "Try every midpoint of {column}. Using {impurity}, which threshold t gives "
        '"{column} ≤ t?" the greatest gain, and what is that gain?',
        column=best.feature,
        impurity=impurity_called(brief.criterion),
    )
    return _contest(theme, rows, pose(theme, rows, task), splits, tr("the greatest gain"))


@kind("ratio", phrase("Gain ratio"), place=6, chapters="7")
def gain_ratio(rng: Random, brief: Brief) -> Problem | None:
    theme, rows = random_table(rng, rng.randint(7, 10), "categorical")
    splits = list(rank_splits(rows.X, rows.y, "gain_ratio", multiway=True))
    if len(splits) < 2 or splits[1].decrease == 0 or splits[0].gain == 1:
        return None
    if float(splits[0].gain) - float(splits[1].gain) < RATIO_MARGIN:
        return None
    if any(entropy(split.sizes) < LEAST_SPLIT_INFORMATION for split in splits):
        return None
    task = tr(
        "Work out the gain ratio of {columns}, giving each category its own branch. "
        "Which is the greater?",
        columns=some(list(rows.X)),
    )
    best = splits[0]
    return replace(
        _contest(theme, rows, pose(theme, rows, task), splits, tr("the greater gain ratio")),
        answer=tr("{best}, with gain ratio {value}", best=best, value=approximately(best.gain)),
    )


@kind("regression", phrase("A regression split"), place=7, chapters="9")
def regression(rng: Random, brief: Brief) -> Problem | None:
    theme, n = some_theme(rng), rng.randint(4, 5)
    name, target = theme.numeric
    X = {name: sorted(rng.sample(range(1, 10), n))}
    values = [rng.randint(1, 9) for _ in range(n)]
    splits = rank_splits(X, values, "squared_error")
    if not clear_winner(splits):
        return None
    task = tr(
        'With variance as the impurity, which threshold t gives "{column} ≤ t?" the '
        "greatest gain, and what is that gain?",
        column=name,
    )
    rows = Rows.numbered(X, values)
    from_zero = tuple(value - min(values) for value in values)
    return replace(
        _contest(theme, rows, pose(theme, rows, task, target), splits, tr("the greatest gain")),
        fingerprint=min(from_zero, from_zero[::-1]),
    )
