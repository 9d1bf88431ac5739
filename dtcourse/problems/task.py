"""What a reader asks to have done with her table, and the answer to it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import ClassVar, Literal, NamedTuple, Self

from sympy import Expr

from dtbook.criteria import CRITERIA
from dtbook.engine.training import Training
from dtbook.text.document import Block, Document, Part, Remark, Text
from dtbook.text.translation import tr
from dtbook.text.whole import FULL_COLUMNS, FULL_ROWS
from dtbook.tree import Tree

from ..reading.notes import TableError
from . import conventions
from .held_out import unseen_labels
from .options import FROM_ZERO, SIDES, TICK, Option, one_of, option, whole
from .rows import Rows
from .sheet import Sheet
from .writing import as_given

MAX_ENSEMBLE_ROWS = 200


class MenuEntry(NamedTuple):
    """One entry of the solver's menu for several tasks. A second menu, its `label`, tells which."""

    name: str
    title: str
    label: str


@dataclass
class Answer:
    """`tree` is the final tree. An ensemble has none."""

    tree: Tree | None
    result: Document
    key: Document = field(default_factory=Document)
    parts: Sequence[Part | Remark] = ()  # The working: each node, or each round.
    pruning: Document = field(default_factory=Document)
    held_out: Document = field(default_factory=Document)
    rules: Document = field(default_factory=Document)
    outcome: Document = field(default_factory=Document)  # The result in a few lines, for a key.
    cautions: Sequence[str] = ()  # What the reader should know before she trusts the result.


def check_two_classes(n: int) -> None:
    if n != 2:
        raise TableError(tr("AdaBoost takes two classes, and the target has {n}.", n=n))


@dataclass(frozen=True, kw_only=True)
class Task:
    """A kind of homework on the reader's own table. A subclass's fields are its options."""

    name: ClassVar[str]  # As the solver's links hold it.
    title: ClassVar[str]  # In the solver's menu,
    place: ClassVar[int]  # and where it stands there.
    menu: ClassVar[MenuEntry | None] = None  # If it shares one with other tasks.
    example: ClassVar[Mapping[str, object]]  # The solver's settings, and a "table" for them.
    hidden: ClassVar[Sequence[str]] = ()  # The fields that the solver doesn't show for it.
    every_option: ClassVar[bool] = False  # The solver lets her pick any question, tied or not.
    target: ClassVar[Literal["any", "numbers", "two classes"]] = "any"
    is_ensemble: ClassVar[bool] = False
    has_rounds: ClassVar[bool] = False  # Each of its trees depends on those before.

    criterion: str | None = option(
        one_of(*CRITERIA), "default: gini, or squared_error for a quantity", None
    )
    ties: Sequence[int] = option(SIDES, "the side to take at each tie in turn, such as 1,2", ())

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls)}

    @classmethod
    def form(cls) -> dict[str, tuple[str, Option]]:
        """The options that the solver shows for it, with their names, by the name of the field."""
        shown = {o.field or name: (name, o) for name, o in cls.options().items() if o.label}
        return {field: each for field, each in shown.items() if field not in cls.hidden}

    @classmethod
    def switch(cls) -> str | None:
        """The option that asks for this task."""
        return next((each.name for each in fields(cls) if each.default is MISSING), None)

    @classmethod
    def of(cls, given: Mapping[str, object], called: Mapping[str, str] | None = None) -> Self:
        """The task with these options, checked. An error names each as it is `called`."""
        options, called = cls.options(), called or {}
        values = {n: options[n].form.read(called.get(n, n), value) for n, value in given.items()}
        return cls(**values)  # type: ignore[arg-type]

    @property
    def is_for_a_quantity(self) -> bool:
        return self.target == "numbers" or self.criterion == "squared_error"

    def heading(self) -> str:
        """The answer's title, with places for {target} and {criterion}."""
        raise NotImplementedError

    def method(self) -> list[str]:
        """The settings in sentences, so that the working stands by itself on paper."""
        raise NotImplementedError

    def request(self, rows: Rows, test: Rows | None) -> list[Block]:
        """What a sheet asks for: each result, and every convention that it depends on."""
        return [Text(" ".join([*self.method(), tr("Work out each result.")]))]

    def tie_rule(self, rows: Rows) -> list[str]:
        """How its ties are settled. A quiz must say, since it has one answer for each gap."""
        return []

    def for_new_rows(self, rows: Rows, new: Rows) -> list[str]:
        return list(conventions.for_new_rows(rows, new, multiway=False))

    def work(self, sheet: Sheet, rows: Rows, test: Rows | None) -> Callable[[], Answer]:
        """Write the steps. What comes back writes out the answer, which the tutor never needs."""
        raise NotImplementedError

    def solve(self, sheet: Sheet, rows: Rows, test: Rows | None = None) -> Answer:
        """The model answer. Among the `test` rows, those with no target are only predicted."""
        if self.is_ensemble and len(rows) > MAX_ENSEMBLE_ROWS:
            sentence = tr("An ensemble is worked for up to {most} rows.", most=MAX_ENSEMBLE_ROWS)
            raise TableError(sentence)
        answer = self.work(sheet, rows, test)()
        answer.cautions = [*answer.cautions, *unseen_labels(rows, test, not self.is_for_a_quantity)]
        return answer

    def write_steps(self, sheet: Sheet, rows: Rows, test: Rows | None = None) -> None:
        """The steps alone, for the tutor."""
        if max(len(rows), len(test or ())) > FULL_ROWS or len(rows.X) > FULL_COLUMNS:
            sentence = tr("A working can be checked for up to {rows} rows and {columns} features.")
            raise TableError(sentence.format(rows=FULL_ROWS, columns=FULL_COLUMNS))
        self.work(sheet, rows, test)


@dataclass(frozen=True, kw_only=True)
class Growing(Task):
    """A task whose trees are grown as `grow` would."""

    max_depth: int | None = option(
        whole(0),
        "default: the whole tree up to 40 rows, and else 3",
        None,
        flags=["--depth", "--max-depth"],
    )
    min_gain: Expr = option(FROM_ZERO, "the least gain to split at, such as 0.1", 0)
    min_samples_leaf: int = option(whole(1), "the least rows in a leaf", 1, flags=["--min-leaf"])
    multiway: bool = option(TICK, "give each category its own branch", False)

    def training(self, rows: Rows) -> Training:
        return Training(
            rows.X,
            rows.y,
            self.criterion or "gini",
            self.max_depth,
            min_samples_leaf=self.min_samples_leaf,
            multiway=self.multiway,
            sample_weight=rows.weights,
            min_gain=self.min_gain,
        )

    def method(self) -> list[str]:
        sentences = [
            tr("Each category gets a branch.") if self.multiway else tr("Questions are two-way."),
            tr("The depth has no limit.")
            if self.max_depth is None
            else tr("The depth is at most {depth}.", depth=self.max_depth),
        ]
        if least := self.min_gain:
            sentences.append(
                tr("The least gain ratio for a split is {gain}.", gain=as_given(least))
                if self.criterion == "gain_ratio"
                else tr("The least gain for a split is {gain}.", gain=as_given(least))
            )
        if self.min_samples_leaf > 1:
            sentences.append(tr("A leaf has at least {n} rows.", n=self.min_samples_leaf))
        return sentences

    def how_to_grow(self, rows: Rows) -> list[Block]:
        criterion = self.criterion or "gini"
        stop = tr(
            "Unless a limit stops you, split every node whose targets differ and whose rows some "
            "question parts, even if the best gain is 0."
        )
        questions = conventions.which_questions(rows, self.multiway)
        limits = Growing.method(self)
        if rows.weights and self.min_samples_leaf > 1:
            limits.append(tr("For that limit, each line of the table counts just once."))
        words = " ".join([*limits, stop, *questions])
        return [Text(words), Text(" ".join(conventions.how_to_score(criterion)))]

    def tie_rule(self, rows: Rows) -> list[str]:
        of_classes = [] if self.is_for_a_quantity else [conventions.ties_of_classes(rows)]
        return [*conventions.ties_of_questions(rows, self.multiway), *of_classes]

    def for_new_rows(self, rows: Rows, new: Rows) -> list[str]:
        return list(conventions.for_new_rows(rows, new, self.multiway))
