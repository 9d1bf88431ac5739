"""AdaBoost with stumps: each stump's error, the vote weights, the rows' weights, and the vote."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from typing import ClassVar, NamedTuple

import numpy as np
from sympy import Rational

from dtbook.engine.columns import Array, Column
from dtbook.engine.ranking import two_way_questions
from dtbook.engine.targets import rows_of
from dtbook.engine.training import Training
from dtbook.exact import rational
from dtbook.growing import grow
from dtbook.impurity import shares
from dtbook.questions import Split
from dtbook.text.document import Block, Document, Grid, Part, Text
from dtbook.text.notation import stated
from dtbook.text.rankings import rank_splits
from dtbook.text.sentences import commas
from dtbook.text.translation import tr, trn
from dtbook.text.whole import FULL_ROWS

from ...reading.notes import TableError
from .. import conventions
from ..drawn import MARGIN, MAX_COUNT, Brief, Problem, kind
from ..ensemble import answer_of, open_vote
from ..options import option, whole
from ..rows import Rows, by_key, key_of
from ..sheet import MOST_RIVALS, POSITIVE, Place, Scores, Sheet
from ..sums import Sum, Term, equation, value_of
from ..task import Answer, Task, check_two_classes
from ..themes import some_theme
from ..writing import in_words, listing, phrase, shown

MAX_QUESTIONS = 2000
ALL_SUBSETS = 10  # Up to so many categories, every subset of them is listed.
AN_ERROR, AN_ALPHA = (1e-8, 1), (-10, 10)  # The reader's values that a round can go on from.
N_ROWS = 6  # In a drawn problem.
# The example of Li Hang (2012).
LI_HANG = "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate("+++---+++-"))
UNWEIGHTED = "That counts the rows that are wrong. Add up their weights."
OF_THE_RIGHT = "That adds up the weights of the rows that it gets right."
NO_HALF = "That leaves out the half, as scikit-learn does. Here α is half of that logarithm."
UPSIDE_DOWN = "The fraction is upside down. A good stump gets a positive α."
BASE_TWO = "That uses a logarithm to base 2. Use the natural one."
UNNORMALISED = "That is not yet divided by Z. The new weights must add up to 1."
WRONG_WAY = (
    "That goes the wrong way. A row that is wrong gains weight, and one that is right loses it."
)
BASE_TEN = "That uses a logarithm to base 10. Use the natural one."
OTHER_SIGN = "That takes the other class as +1. Go by the convention that is shown above."
NO_ALPHA = "That counts the stumps' votes. Multiply each by its α."


@dataclass(frozen=True, kw_only=True)
class AdaBoost(Task):
    """A `criterion` chooses each question by its gain. By default, the least error does."""

    name, title, place = "adaboost", phrase("AdaBoost"), 7
    is_ensemble, has_rounds, target = True, True, "two classes"
    example: ClassVar = {"table": LI_HANG, "rounds": "3"}

    adaboost: int = option(
        whole(1, most=10),
        "so many rounds of AdaBoost with stumps",
        label=phrase("Rounds"),
        usual="3",
        field="rounds",
    )
    max_depth: int = option(whole(1), "", 1)

    def __post_init__(self) -> None:
        if self.max_depth > 1:
            raise ValueError("AdaBoost is worked with stumps, so leave out the depth.")

    def heading(self) -> str:
        return tr("AdaBoost for {target}")

    def method(self) -> list[str]:
        return [trn("There is {n} round.", "There are {n} rounds.", self.adaboost)]

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        minus, plus = _signed(grow(rows.X, rows.y, max_depth=0).classes)
        lead = tr(
            "Run AdaBoost with stumps. A stump asks one question, and says one class on one "
            "side and the other class on the other. In each round, give the stump, its weighted "
            "error ε, and its vote weight α = ½ ln((1 − ε)/ε). Stop early if no stump has ε "
            "below 1/2."
        )
        choice = [tr("Take the stump with the least weighted error.")]
        if self.criterion not in (None, "error"):
            words = tr(
                "Choose the question by {criterion}, with the rows' weights, and then the way "
                "round that has less weighted error.",
                criterion=conventions.criterion_in_words(self.criterion),
            )
            choice = [words, *conventions.how_to_score(self.criterion)]
        start = tr("All the rows start with the same weight.")
        if rows.weights:
            start = tr("The rows start with the table's weights.")
        weights = tr(
            "A round multiplies the weights of its wrong rows by exp(α), and the others by "
            "exp(−α). Before each round, scale the weights to add up to 1."
        )
        vote = tr(
            "Write +1 for the class “{plus}”, and −1 for “{minus}”. To vote, add up each stump's "
            "answer times its α, and take the sign.",
            plus=plus,
            minus=minus,
        )
        questions = conventions.which_questions(rows, multiway=False)
        paragraphs = [[lead, *self.method()], [*choice, *questions], [start, weights, vote]]
        return [Text(" ".join(sentences)) for sentences in paragraphs]

    def tie_rule(self, rows: Rows) -> list[str]:
        questions = conventions.ties_of_questions(rows, multiway=False)
        return [*questions, tr("A vote of exactly 0 goes to −1.")]

    def work(self, sheet: Sheet, rows: Rows, test: Rows | None) -> Callable[[], Answer]:
        criterion = None if self.criterion == "error" else self.criterion
        model = Committee(sheet, rows, self.adaboost, criterion)
        model.own_votes = model.predict(rows, is_own=True)[1]
        return answer_of(model, test)


class Stump(NamedTuple):
    split: Split
    sign: int  # What it says where the answer is yes: +1 or −1.
    words: str

    def says(self, columns: Mapping[Hashable, Column]) -> Array:
        column = columns[self.split.feature]
        everyone = np.arange(len(column.cells))
        yes, *_ = self.split.route(column, everyone)
        return np.where(np.isin(everyone, yes), self.sign, -self.sign)


class Round(NamedTuple):
    stumps: dict[str, Stump]
    errors: dict[str, Rational]  # By stump.
    tied: Sequence[str]
    stump: Stump
    error: Term
    alpha: Term
    wrong: Array  # [row]
    weights: list[Term]
    new_weights: list[Term]


def _signed(classes: Sequence[Hashable]) -> Sequence[Hashable]:
    """The class that is −1, and the one that is +1."""
    check_two_classes(len(classes))
    return classes[::-1] if str(classes[0]) in ("+", "+1") else classes


def _weight_of(some: Array, weights: Sequence[object]) -> Sum:
    return Sum.of_each("{}", [weights[place] for place in np.flatnonzero(some).tolist()])


class Committee:
    """The stumps, round by round. Its results are each α, or if it `asks_for_weights` those."""

    def __init__(
        self,
        sheet: Sheet,
        rows: Rows,
        n_rounds: int = 1,
        criterion: str | None = None,
        asks_for_weights: bool = False,
    ) -> None:
        self.sheet, self.rows, self.criterion = sheet, rows, criterion
        self.asks_for_weights = asks_for_weights
        self.leaf = grow(rows.X, rows.y, max_depth=0, sample_weight=rows.weights)
        self.classes = _signed(self.leaf.classes)
        self.signs = np.where([y == self.classes[1] for y in rows.targets], 1, -1)
        # The steps keep one order through all the rounds: that of the rows without weights.
        unweighted = sorted(self._splits(None), key=lambda split: split.gain, reverse=True)
        self.order = list(by_key(unweighted, rows.X))
        self.rounds: list[Round] = []
        self.own_votes: list[Block] = []
        weights = [Term(weight / sum(rows.exact_weights)) for weight in rows.exact_weights]
        while len(self.rounds) < n_rounds and (found := self._round(weights)):
            self.rounds.append(found)
            weights = found.new_weights
        if not self.rounds and sheet.is_exact:
            raise TableError(tr("No stump beats a coin on this table, so AdaBoost can't start."))
        self.is_cut_short = len(self.rounds) < n_rounds

    def _splits(self, weights: list[Rational] | None) -> list[Split]:
        """The core's questions for these weights, in the order of its tie rule."""
        training = Training(self.rows.X, self.rows.y, sample_weight=weights)
        table, target, rows = training.table, training.target, rows_of(training.target)
        questions = two_way_questions(training.search, target, rows, ALL_SUBSETS)
        if not 0 < len(questions) <= MAX_QUESTIONS:
            sentence = tr(
                "AdaBoost is worked for 1 to {most:,} questions, and this table has {n:,}."
            )
            raise TableError(sentence.format(most=MAX_QUESTIONS, n=len(questions)))
        root = target.tally(rows)
        return [each.ask(table, target, rows, root, multiway=False)[0] for each in questions]

    def _stumps(self, splits: Sequence[Split]) -> dict[str, Stump]:
        """Two for each question: one for each class that it may say where the answer is yes."""
        stumps = {}
        for split in splits:
            for sign in (1, -1):
                yes, no = self.classes[::-sign]
                words = tr("{yes} if {question}, else {no}", yes=yes, question=split, no=no)
                stumps[f"{key_of(split)} {sign:+}"] = Stump(split, sign, words)
        return stumps

    def _error(self, stump: Stump) -> Rational:
        """The weight of the rows on each side that have the other side's class."""
        yes, no = map(stump.split.parent.classes.index, self.classes[:: -stump.sign])
        return rational(stump.split.counts[0][no] + stump.split.counts[1][yes])

    def _candidates(self, weights: list[Rational]) -> tuple[dict[str, Stump], list[str]]:
        """A round's stumps, in the order of the steps, and those that tie for best."""
        stumps = self._stumps(self._splits(weights))
        if self.criterion:
            ranking = rank_splits(self.rows.X, self.rows.y, self.criterion, sample_weight=weights)
            pairs = [self._stumps([split]) for split in ranking.leaders[:FULL_ROWS]]
            tied = [min(pair, key=lambda key: self._error(pair[key])) for pair in pairs]
            stumps |= {key: stump for pair in pairs for key, stump in pair.items()}
        else:
            least = min(map(self._error, stumps.values()))
            tied = [key for key, stump in stumps.items() if self._error(stump) == least]
        listed = (f"{key} {sign:+}" for key in self.order for sign in (1, -1))
        return {key: stumps[key] for key in (*listed, *stumps) if key in stumps}, tied

    def _round(self, weights: list[Term]) -> Round | None:
        sheet, number = self.sheet, len(self.rounds) + 1
        title = tr("Round {round}", round=number)
        stumps, tied = self._candidates(list(map(value_of, weights)))
        errors = {key: self._error(stump) for key, stump in stumps.items()}
        if errors[tied[0]] >= Rational(1, 2):
            return None
        place = Place(f"stumps {number}", title, tr("each stump's weighted error"), is_option=True)
        error_of = cache(lambda key: self._error_step(place, key, stumps[key], weights))
        for key in stumps:
            if sheet.detailed and sheet.wants(f"{place.key}:{key}"):
                error_of(key)
        sheet.part(f"round {number}", title)
        options = {key: stump.words for key, stump in stumps.items()}
        hint, rising = tr("Take the least weighted error."), sorted(errors, key=errors.__getitem__)
        scores = None if self.criterion else Scores(error_of, rising[:MOST_RIVALS], lowest=True)
        key = sheet.choice("stump", tr("the stump"), options, tied, hint, scores=scores)
        if not errors[key] and sheet.is_exact:
            sentence = tr(
                "In round {round}, the stump “{stump}” makes no error. Its α would be "
                "infinite, and it is enough by itself."
            )
            raise TableError(sentence.format(round=number, stump=options[key]))
        if not 0 < errors[key] < 1:  # Only the reader's own choice or weights lead here.
            return None
        wrong = stumps[key].says(self.rows.columns) != self.signs
        error, alpha = self._alpha_steps(error_of(key))
        sheet.part(f"weights {number}", title, tr("the new weights"))
        new = self._reweigh(weights, wrong, alpha, error)
        return Round(stumps, errors, tied, stumps[key], error, alpha, wrong, weights, new)

    def _error_step(self, place: Place, key: str, stump: Stump, weights: list[Term]) -> Term:
        wrong = stump.says(self.rows.columns) != self.signs
        with self.sheet.at(place):
            return self.sheet.value(
                key,
                stump.words,
                self._error(stump),
                tr("Add up the weights of its mistakes."),
                _weight_of(wrong, weights),
                {UNWEIGHTED: Sum("{} ÷ {}", int(wrong.sum()), len(wrong))},
                also=[Sum("1 − ({})", _weight_of(~wrong, weights))],
                between=AN_ERROR,
            )

    def _alpha_steps(self, of_the_stump: Term) -> tuple[Term, Term]:
        error = self.sheet.result(
            "error",
            tr("its weighted error ε"),
            of_the_stump.value,
            tr("Add up the weights of its mistakes."),
            Sum("{}", of_the_stump),
            {OF_THE_RIGHT: Sum("1 − {}", of_the_stump)},
            needs=[self.sheet.key("stump")],
            between=AN_ERROR,
        )
        odds = Sum("(1 − {0}) ÷ {0}", error)
        mistakes = {NO_HALF: Sum("ln({})", odds), UPSIDE_DOWN: Sum("−(1/2)·ln({})", odds)}
        mistakes[BASE_TWO] = Sum("(1/2)·log₂({})", odds)
        mistakes[BASE_TEN] = Sum("(1/2)·log₁₀({})", odds)
        return error, self.sheet.value(
            "alpha",
            "α",
            math.log((1 - error.value) / error.value) / 2,
            tr("α is half the natural logarithm of (1 − ε)/ε."),
            Sum("(1/2)·ln({})", odds),
            mistakes,
            is_result=not self.asks_for_weights,
            between=AN_ALPHA,
        )

    def _reweigh(self, weights: list[Term], wrong: Array, alpha: Term, error: Term) -> list[Term]:
        """While the working is exact, the exponentials cancel, and the weights stay fractions."""
        sheet, up, down = self.sheet, Sum("exp({})", alpha), Sum("exp(−{})", alpha)
        raised = [
            Sum("{}·{}", w, up if miss else down) for w, miss in zip(weights, wrong, strict=True)
        ]
        how = Sum.of_each("{}", raised)
        hint = tr("Multiply each wrong row's weight by exp(α), each other by exp(−α), and add up.")
        also = [Sum("2·√({0}·(1 − {0}))", error)]
        total = sheet.value("Z", "Z", float(how.value()), hint, how, also=also, between=POSITIVE)
        hint = tr("Multiply by exp(α) if the stump is wrong, and by exp(−α) if right. Divide by Z.")
        new, is_exact = [], sheet.is_exact
        for i, (weight, is_wrong) in enumerate(zip(weights, wrong, strict=True)):
            its_side = error.value if is_wrong else 1 - error.value
            how = Sum("{} ÷ {}", raised[i], total)
            backwards = Sum("{}·{} ÷ {}", weight, down if is_wrong else up, total)
            new_weight = sheet.value(
                i,
                tr("row {row}: new weight", row=self.rows.labels[i]),
                weight.value / (2 * its_side) if is_exact else rational(float(how.value())),
                hint,
                how,
                {UNNORMALISED: raised[i], WRONG_WAY: backwards},
                also=[Sum("{} ÷ (2·{})" if is_wrong else "{} ÷ (2·(1 − {}))", weight, error)],
                is_result=self.asks_for_weights,
                between=POSITIVE,
            )
            new.append(new_weight)
        return new

    def _score(self, votes: Sequence[int]) -> float:
        """F = Σ α·h is half the logarithm of a product of odds, which says exactly if it is 0."""
        pairs = list(zip(self.rounds, votes, strict=True))
        if not self.sheet.is_exact:
            return math.fsum(float(each.alpha.value) * vote for each, vote in pairs)
        odds = math.prod((1 / each.error.value - 1) ** vote for each, vote in pairs)
        return math.log1p(odds - 1) / 2 if odds >= 1 else -math.log1p(1 / odds - 1) / 2

    def predict(self, rows: Rows, is_own: bool = False) -> tuple[list[Hashable], list[Block]]:
        """Each row's class, and a table of the votes. A tie goes to the class that is −1."""
        is_result = open_vote(self.sheet, is_own)
        columns, alphas = self.leaf.columns(rows.X), [each.alpha for each in self.rounds]
        says = [each.stump.says(columns).tolist() for each in self.rounds]  # [round][row]
        said, lines = [], []
        for i, (label, truth) in enumerate(zip(rows.labels, rows.targets, strict=True)):
            votes = [each[i] for each in says]
            how = Sum.of_each("{}·{}", alphas, votes)
            total = self.sheet.value(
                i,
                tr("row {row}: F", row=label),
                self._score(votes),
                tr("Add up each stump's +1 or −1, times its α."),
                how,
                {NO_ALPHA: Sum.of_each("{}", votes), OTHER_SIGN: Sum("−({})", how)},
            ).value
            best = [self.classes[1 if total > 0 else 0]] if total else self.classes
            if total and not is_result:
                said.append(best[0])
            else:
                name = tr("row {row}: vote", row=label)
                hint = tr("F is 0, so either class will do.")
                if is_result:  # A sheet asks for the class itself, and never names F.
                    name = tr("row {row}: predicted class", row=label)
                    hint = tr("Add up each stump's +1 or −1, times its α.")
                flags = {"is_result": is_result, "is_late": True}
                said.append(self.sheet.label(f"{i} tie", name, self.classes, best, hint, **flags))
            cells = (*(f"{vote:+}" for vote in votes), f"{float(total):.4f}", said[-1])
            lines.append([label, *cells, in_words(truth, is_number=False)])
        stumps = (f"h{number}" for number in range(1, len(alphas) + 1))
        return said, listing([tr("row"), *stumps, "F", tr("vote"), tr("truth")], lines)

    def convention(self) -> Text:
        words = tr(
            "Write +1 for {plus}, and −1 for {minus}. A stump says one on each side of its "
            "question. Its vote weight is α = ½ ln((1 − ε)/ε); some books leave out the half, "
            "which changes no vote. The vote is the sign of F = Σ α·h, and a tie goes to −1."
        )
        if self.criterion:
            words += " " + tr("Each question is chosen by its gain, and not by its error.")
        return Text(words.format(minus=self.classes[0], plus=self.classes[1]))

    def outcome(self) -> list[Block]:
        lines = [
            (n, r.stump.words, shown(r.error.value), f"{r.alpha.value:.4f}")
            for n, r in enumerate(self.rounds, 1)
        ]
        blocks = listing([tr("round"), tr("stump"), "ε", "α"], lines)
        if self.is_cut_short:
            blocks.append(Text(tr("After that no stump beats a coin, so AdaBoost stops.")))
        return blocks

    def summary(self) -> list[Block]:
        return [*self.outcome(), *self.own_votes]

    def working(self) -> list[Part]:
        return [self._written(number, each) for number, each in enumerate(self.rounds, 1)]

    def _written(self, number: int, each: Round) -> Part:
        error = each.error.value
        keys = [key for key, stump in each.stumps.items() if stump.sign == 1]
        if len(keys) > FULL_ROWS:
            keys.sort(key=lambda key: min(each.errors[key], 1 - each.errors[key]))
        header = [
            tr("question"),
            *(tr("error if yes says {label}", label=c) for c in self.classes[::-1]),
        ]
        errors = [
            (each.stumps[k].split, shown(each.errors[k]), shown(1 - each.errors[k])) for k in keys
        ]
        choice = trn(
            "The best stump is “{stump}”.",
            "{n} stumps tie: {tied}. Take “{stump}”.",
            len(each.tied),
            stump=each.stump.words,
            tied="; ".join(each.stumps[key].words for key in each.tied[:6]),
        )
        wrong = [label for label, miss in zip(self.rows.labels, each.wrong, strict=True) if miss]
        update = tr(
            "Multiply the wrong rows' weights by exp(α), the others by exp(−α), and divide all by "
            "their total Z. That comes to dividing them by 2ε = {wrong} and by 2(1 − ε) = {right}.",
            wrong=shown(2 * error),
            right=shown(2 * (1 - error)),
        )
        marks = [tr("wrong") if miss else tr("right") for miss in each.wrong]
        before, after = ([shown(w.value) for w in ws] for ws in (each.weights, each.new_weights))
        weights = list(zip(self.rows.labels, before, marks, after, strict=True))
        missed = _weight_of(each.wrong, each.weights)
        total = 2 * math.sqrt(error * (1 - error))
        odds = Sum("(1/2)·ln({} ÷ {})", 1 - error, error)
        return Part(
            tr("Round {round}", round=number),
            *listing(header, errors),
            Text(f"{choice} {tr('Its mistakes are the rows {rows}.', rows=commas(wrong))}"),
            equation(f"ε_{number}", missed, error),
            equation(f"α_{number}", odds, each.alpha.value),
            Text(update),
            equation(f"Z_{number}", Sum("2·√({}·{})", error, 1 - error), total),
            *listing([tr("row"), tr("weight"), tr("the stump is"), tr("new weight")], weights),
        )


@kind("adaboost", phrase("AdaBoost"), place=9, chapters="10b")
def adaboost(rng: Random, brief: Brief) -> Problem | None:
    theme = some_theme(rng)
    name, cells = theme.numeric[1], sorted(rng.sample(range(1, 10), N_ROWS))
    signs = [rng.choice(["+1", "-1"]) for _ in cells]
    numerators = [rng.randint(1, 4) for _ in cells]
    weights, total = shares(numerators), sum(numerators)
    # A reader may count it as a stump to say the same of every row, so that must lose too.
    positive = sum(weight for weight, sign in zip(weights, signs, strict=True) if sign == "+1")
    changes = sum(signs[i] != signs[i - 1] for i in range(1, N_ROWS))
    if changes < 3 or total > MAX_COUNT:
        return None
    rows = replace(Rows.numbered({name: cells}, signs), weights=numerators)
    work = partial(Committee, rows=rows, asks_for_weights=True)
    model = work(Sheet())
    [first] = model.rounds
    error, new = first.error.value, list(map(value_of, first.new_weights))
    lead = min(sorted(first.errors.values())[1], positive, 1 - positive) - error
    if first.wrong.sum() < 2 or lead < MARGIN:
        return None

    sought = rng.choice([row for row in range(N_ROWS) if not first.wrong[row]])
    table = list(zip(rows.labels, cells, signs, (f"{n}/{total}" for n in numerators), strict=True))
    statement = Document(
        Text(tr("AdaBoost has given {n} {things} these weights.", n=N_ROWS, things=theme.rows)),
        Grid((tr("row"), name, tr("class"), tr("weight")), table),
        Text(
            tr(
                "A stump cuts {column} at a midpoint, and says +1 on one side and −1 on the "
                "other. Which stump has the least weighted error, and what is that error? Work "
                "out the weights for the next round, which must add up to 1.",
                column=name,
            )
        ),
    )

    best = tr("{words}, with error {error}", words=first.stump.words, error=error)
    return Problem(
        statement=statement,
        derivation=model.working()[0].body,
        answer=tr(
            "{best}; row {sought} then weighs {value}",
            best=best,
            sought=sought + 1,
            value=stated(new[sought]),
        ),
        sought=tr("the new weight of row {sought}", sought=sought + 1),
        work=work,
        sought_step=f"weights 1:{sought}",
        fingerprint=(error, tuple(sorted(new))),
    )
