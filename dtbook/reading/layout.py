"""Where the table is in a file: its title, its header, its rows, and the notes under it."""

from collections import Counter
from difflib import get_close_matches
from typing import Any

from ..notation import plural
from .cells import Cells, Row, folded, option
from .numbers import is_gap, readings

TOTALS = {"total", "totals", "grand total", "sum", "合計", "総計"}
SAMPLE = 200


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def find_table(cells: Cells, header: Any) -> tuple[list[str], list[Row]]:
    """The column names, and the rows of data, each with one cell per name."""
    rows = [row for row in cells.rows if any(row.cells)]
    if not rows:
        raise ValueError("The file is empty.")
    if header in ("infer", None):
        start = _skip_title(cells, rows, headed=header is not None)
        heads = [] if header is None else [rows[start]]
        body = rows[start + len(heads) :]
    else:
        heads = [_header_row(rows, i) for i in (header if isinstance(header, list) else [header])]
        body = [row for row in rows if row.line > max(head.line for head in heads)]
    _drop_footer(cells, body)
    if not body:
        raise ValueError("The file has column names, but no rows under them.")

    used = _check_widths(cells, heads, body)
    heads, body = (
        [Row(row.line, [row.cells[i] if i < len(row.cells) else "" for i in used]) for row in part]
        for part in (heads, body)
    )
    if header == "infer":
        _check_header(heads[0], body)
    names = [
        " ".join(" ".join(head.cells[i] for head in heads).split()) or f"column {i + 1}"
        for i in range(len(used))
    ]
    if twice := [name for name, n in Counter(names).items() if n > 1]:
        raise ValueError(
            f"Line {heads[-1].line} has the column name {twice[0]!r} twice. Rename one of them, "
            f"or name the right row, as in {option('header', heads[-1].line)}."
        )
    where = (
        f"The column names are on line {heads[-1].line}" if heads else "There are no column names"
    )
    size = f"{plural(len(body), 'row')} and {plural(len(names), 'column')}"
    cells.notes.append(f"{where}; the table has {size}.")
    return names, body


def find_column(names: list[str], name: str) -> str:
    """The column that a typed name means, or an error that suggests the nearest."""
    alike = [column for column in names if folded(column) == folded(name)]
    if name in alike or len(alike) == 1:
        return name if name in alike else alike[0]
    spellings = {folded(column): column for column in names}
    near = get_close_matches(folded(name), spellings, n=1, cutoff=0.5)
    listed = ", ".join(map(repr, names[:12])) + (", …" if len(names) > 12 else ".")
    advice = f"Did you mean {spellings[near[0]]!r}?" if near else f"The columns are {listed}"
    raise ValueError(f"There is no column {name!r}. {advice}")


def _header_row(rows: list[Row], index: Any) -> Row:
    for row in rows:
        if type(index) is int and row.line == index + 1:
            return row
    raise ValueError(f"header={index!r} is not a row with anything in it. Rows count from 0.")


def _skip_title(cells: Cells, rows: list[Row], headed: bool) -> int:
    """A title fills half the width at most; or one cell, with no header to tell it from data."""
    full = max(map(_filled, rows[:SAMPLE]))
    most = full // 2 if headed else min(full // 2, 1)
    edge = min(next(i for i, cell in enumerate(row.cells) if cell) for row in rows[:SAMPLE])
    # Of two columns, the first may have no name: that is how an index is often saved.
    start = next(
        i
        for i, r in enumerate(rows)
        if _filled(r) > most or (full == 2 and r.cells[edge : edge + 1] == [""])
    )
    if start:
        title = " ".join(filter(None, rows[0].cells))
        cells.notes.append(f"Skipped all above line {rows[start].line} as a title: {title[:60]!r}.")
    return start


def _drop_footer(cells: Cells, body: list[Row]) -> None:
    """Remove remarks that stand apart under the table, and a last row of totals."""
    end = len(body)
    while end > 1 and _filled(body[end - 1]) == 1 and _filled(body[0]) > 1:
        end -= 1
    for i in range(end, len(body)):
        apart = cells.rows[cells.rows.index(body[i]) - 1].cells
        if not any(apart) or len(body[i].cells) == 1:
            remark = "".join(body[i].cells)
            cells.notes.append(
                f"Skipped all from line {body[i].line} as a remark: {remark[:60]!r}."
            )
            del body[i:]
            break
    if len(body) > 1:
        column, label = next((i, cell) for i, cell in enumerate(body[-1].cells) if cell)
        once = all(row.cells[column : column + 1] != [label] for row in body[:-1])
        if label.casefold().rstrip(":") in TOTALS and once:
            cells.notes.append(f"Skipped line {body.pop().line}, {label!r}, as a row of totals.")


def _check_widths(cells: Cells, heads: list[Row], body: list[Row]) -> list[int]:
    """The columns that hold anything. A row with too many or too few cells is an error."""
    first = (heads or body)[0]
    used = sorted({i for row in (*heads, *body) for i, cell in enumerate(row.cells) if cell})
    least = max(i for i, cell in enumerate(first.cells) if cell) + 1
    for row in body:
        if len(row.cells) < least or any(row.cells[len(first.cells) :]):
            raise ValueError(
                f"Line {row.line} has {len(row.cells)} cells, but line {first.line} has "
                f"{len(first.cells)}. Look for a stray or missing separator there. If the file is "
                f"sound, name its separator or header, as in {option('sep', cells.sep)} or "
                f"{option('header', row.line - 1)}."
            )
    return used


def _check_header(head: Row, body: list[Row]) -> None:
    """Stop if the header looks like data, or the first row of data like a second header."""
    columns = list(zip(*(row.cells for row in body[:SAMPLE]), strict=True))

    def numeric(column: tuple[str, ...]) -> bool:
        return 2 * sum(bool(readings(c)) for c in column) > sum(not is_gap(c) for c in column)

    numbers = [i for i, column in enumerate(columns) if numeric(column)]
    if numbers:
        like_data = [
            c for i in numbers if (c := head.cells[i]) and (readings(c) or c in ("?", "NA"))
        ]
    else:
        spellings = [set(map(str.casefold, column)) for column in columns]
        like_data = [
            c for c, seen in zip(head.cells, spellings, strict=True) if c and c.casefold() in seen
        ]
    if like_data:
        raise ValueError(
            f"Line {head.line} may be data and not column names: {like_data[0]!r} is like the "
            f"values under it. If the file has no header, pass {option('header', None)}; if these "
            f"are the names, {option('header', head.line - 1)}."
        )
    second = body[0]
    numbers = [i for i, column in enumerate(columns) if numeric(column[1:])]
    words = [
        second.cells[i]
        for i in numbers
        if not is_gap(second.cells[i]) and not readings(second.cells[i])
    ]
    if len(words) > sum(bool(readings(second.cells[i])) for i in numbers):
        raise ValueError(
            f"Line {second.line} looks like a second header row, with {words[0]!r} over numbers. "
            f"Pass {option('header', second.line - 1)} to use it, "
            f"{option('header', [head.line - 1, second.line - 1])} to join both, or, if it is "
            f"data, {option('missing', words[:1])} and {option('header', head.line - 1)}."
        )
