"""Rows that have too many cells, or too few."""

from dtbook.text.translation import tr, trn

from ..advice import Advice
from .cells import SAMPLE, Cells, Row, usual_width
from .headers import as_header
from .notes import MAX_LISTED, Report, TableError, some
from .spaces import ways_to_join


def width_of(rows: list[Row]) -> int:
    """The commonest number of cells. The later rows settle a tie, since titles come first."""
    return usual_width(row.cells for row in reversed(rows[:SAMPLE]))[0]


def filled_out(rows: list[Row], width: int, report: Report) -> list[Row]:
    """Each short row with empty cells at its end."""
    if short := [row.line for row in rows if len(row.cells) < width]:
        sentence = tr("The last cells of these lines are missing, as asked: {lines}.")
        report.notes.append(sentence.format(lines=some(short)))
    return [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def of_its_width(
    cells: Cells, first: Row, body: list[Row], ragged: str | None, sideways: bool = False
) -> list[Row]:
    """The rows that have a cell for each of the first's. Any others are asked about."""
    least = max(i for i, cell in enumerate(first.cells) if cell) + 1
    if ragged == "fill":
        body = filled_out(body, least, cells.report)
    odd = [row for row in body if len(row.cells) < least or any(row.cells[len(first.cells) :])]
    lines = {row.line for row in odd}
    regular = [row for row in body if row.line not in lines]
    if odd and regular and ragged == "skip":
        sentence = tr("Lines left out, as asked: {lines}.")
        cells.report.left_out.append(sentence.format(lines=some(sorted(lines), 20)))
    elif odd:
        words = _about_widths(first, odd[0], cells.sep)
        most_are_odd = len(odd) > len(regular)
        # Turned round, lines of one cell are only names. Upright, a few odd lines are strays.
        leaves_a_table = regular and len(first.cells) > 1 if sideways else not most_are_odd
        ways = [_way_to_skip(odd, sideways)] if leaves_a_table else []
        ways += _ways_to_keep(first, odd, cells.sep, sideways)
        if cells.sep == " ":
            width = width_of([first, *body])
            ways[:0] = ways_to_join([row for row in (first, *odd) if len(row.cells) > width])
            if most_are_odd and not sideways:
                ways.append(Advice(tr("To do without the names, use {option}."), "header", None))
        if most_are_odd:
            raise TableError(words, *ways)
        cells.report.ask(words, *ways)
    return regular


def _way_to_skip(odd: list[Row], sideways: bool) -> Advice:
    sentence = tr("To leave such lines out, use {option}.")
    if sideways or len(odd) > MAX_LISTED:  # Sideways, `skip` would count columns.
        return Advice(sentence, "ragged", "skip")
    return Advice(sentence, "skip", [row.line for row in odd])


def _ways_to_keep(first: Row, odd: list[Row], sep: str | None, sideways: bool) -> list[Advice]:
    """Each of these settles all the odd rows at once."""
    ways = []
    # A lone cell may be a row with another separator, and spaces don't show which cell is absent.
    are_short = sep != " " and all(1 < len(row.cells) < len(first.cells) for row in odd)
    if sideways or are_short:
        to_fill = tr("If the short lines lack only their last cells, use {option}.")
        ways.append(Advice(to_fill, "ragged", "fill"))
    return ways if sideways else [*ways, *as_header(odd[0])]


def _about_widths(first: Row, odd: Row, sep: str | None) -> str:
    cause = trn(
        "Line {line} has {n} cell, but line {first} has {width}.",
        "Line {line} has {n} cells, but line {first} has {width}.",
        len(odd.cells),
        line=odd.line,
        first=first.line,
        width=len(first.cells),
    )
    mend = tr("Mend a stray or missing separator there.")
    if sep == " ":
        mend = tr(
            'Put the names on one line, quotes round a cell of several words, as in "Car type", '
            "and a ? in an empty cell."
        )
    return f"{cause} {mend}"
