"""What AdaBoost, boosting and bagging share: how their answer is put together."""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol

from dtbook.text.document import Block, Document, Part, Remark
from dtbook.text.translation import tr

from .held_out import cells_of, score
from .rows import Rows
from .sheet import Sheet
from .task import Answer


class Ensemble(Protocol):
    sheet: Sheet
    rows: Rows
    classes: Sequence[Hashable]  # Empty for a quantity.

    def predict(self, rows: Rows) -> tuple[Sequence[object], list[Block]]:
        """What it says of other rows, and a table of that."""

    def convention(self) -> Block: ...
    def outcome(self) -> list[Block]: ...
    def summary(self) -> list[Block]: ...
    def working(self) -> Sequence[Part | Remark]: ...


def answer_of(model: Ensemble, test: Rows | None) -> Callable[[], Answer]:
    """Write the steps of any held-out rows, and return what `Task.work` does."""
    tried = Document()
    if test:
        said, table = model.predict(test)
        tried = Document(*cells_of(test), *table, score(model.sheet, test, said, model.classes))
    model.sheet.context.append(model.convention())

    def answer() -> Answer:
        result, key = Document(*model.summary()), Document(model.convention())
        outcome = Document(*model.outcome())
        return Answer(None, result, key, model.working(), held_out=tried, outcome=outcome)

    return answer


def open_vote(sheet: Sheet, is_own: bool) -> bool:
    """Begin the steps of the vote, on the ensemble's own rows or on others. Are they results?"""
    if is_own:
        sheet.part("vote own", tr("The final vote"))
    elif sheet.is_assignment:
        sheet.part("vote other", tr("The rows to predict"))
    else:
        sheet.part("vote other", tr("The vote on other rows"))
    return sheet.is_assignment and not is_own
