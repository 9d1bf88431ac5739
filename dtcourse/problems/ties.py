"""Every tie that a working met: which side it took, and how to take another."""

from dtbook.tallies import Counts, Tally
from dtbook.text.document import Block, Document, Text
from dtbook.text.translation import tr, trn

from ..advice import Advice
from .given import labelled
from .sheet import Sheet
from .writing import Note

MOST_TIES, MOST_SIDES = 20, 6  # As many as are listed.


def leaf_class(sheet: Sheet, tally: Counts, is_result: bool = False) -> Tally:
    """A leaf's class, as a step of the sheet's present part."""
    counts = zip(tally.classes, tally.counts, strict=True)
    commonest = [each for each, count in counts if count == max(tally.counts)]
    label = tr("what the leaf predicts")
    hint = tr("Take the commonest class of the rows that belong here.")
    said = sheet.label(
        "class", label, tally.classes, commonest, hint, is_result=is_result, is_late=True
    )
    return tally if said == tally.prediction else labelled(tally, said)


def settled(sheet: Sheet, tally: Tally) -> Tally:
    """The same tally, unless its classes tie and the reader takes the other side."""
    is_tie = isinstance(tally, Counts) and tally.counts.count(max(tally.counts)) > 1
    return leaf_class(sheet, tally) if isinstance(tally, Counts) and is_tie else tally


def sides_for(sheet: Sheet, key: str, side: str) -> str:
    """The value of the option `ties` that takes this side of this step. Empty if it is no tie."""
    taken: list[int] = []
    for step in sheet.ties():
        if step.key == key:
            return ",".join(map(str, [*taken, step.best.index(side) + 1]))
        taken.append(step.best.index(str(step.value)) + 1 if step.value in step.best else 1)
    return ""


def ties_in_words(sheet: Sheet, with_advice: bool) -> Document:
    """A page needs no advice, since it has a button for each side."""
    ties, blocks = sheet.ties(), list[Block]()
    if len(sheet.sides) > len(ties):
        sentence = tr("Sides were given for {given} ties, but this working meets {n}.")
        raise ValueError(sentence.format(given=len(sheet.sides), n=len(ties)))
    for n, step in enumerate(ties[:MOST_TIES]):
        sentence = tr("Tie {n}. {part}, {label}: “{taken}” was taken.")
        words = sentence.format(
            n=n + 1, part=step.part, label=step.label, taken=step.options[str(step.value)]
        )
        for key in [key for key in step.best if key != step.value][: MOST_SIDES - 1]:
            words += " " + tr("“{other}” is just as good.", other=step.options[key])
            if with_advice:
                sides = sides_for(sheet, step.key, key)
                words += f" {Advice(tr('For that, use {option}.'), 'ties', sides)}"
        if len(step.best) > MOST_SIDES:
            words += " " + tr("It has {n:,} sides in all.", n=len(step.best))
        blocks.append(Note(words))
    if (rest := len(ties) - MOST_TIES) > 0:
        blocks.append(Text(trn("{n:,} more is left out.", "{n:,} more are left out.", rest)))
    return Document(*blocks)
