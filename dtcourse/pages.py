"""Documents as HTML pages for printing, with no script and nothing to fetch."""

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files

from latex2mathml.converter import convert

from dtbook.text.document import (
    Block,
    Diagram,
    Document,
    Grid,
    Heading,
    Listing,
    Part,
    Passage,
    Remark,
    Text,
    Twig,
)
from dtbook.text.escaping import printable, width
from dtbook.text.formulas import Formula
from dtbook.text.latex import latex
from dtbook.text.translation import current_language

Columns = Sequence[Sequence[object]]

PAGE_LETTERS, CELL_MARGIN = 68, 2  # The widths of a printed page and of the space around a cell.
WORD_LETTERS = 24  # A longer word may be broken.
BREAK = "\u200b"  # A space with no width.
LEDGER_LETTERS = 92  # The page's width, in a ledger's smaller type.
_UNBROKEN = re.compile(r"\[[\d, ]{1,12}\]|≈ [\d.]{1,12}")  # Such as [5, 2] and ≈ 0.408.


class Ledger(Grid):
    """A table of sentences. Each line only makes sense whole, so its columns are never parted."""


def tag(name: str, words: object, kind: str = "") -> str:
    """An element that shows exactly these words."""
    return wrap(name, escape(printable(words)), kind)


def wrap(name: str, html: str, kind: str = "") -> str:
    return f'<{name} class="{kind}">{html}</{name}>' if kind else f"<{name}>{html}</{name}>"


def html(block: Block) -> str:
    """A block as HTML, for the rules of `page.css`."""
    match block:
        case Part():
            summary = wrap("summary", tag("h3", block.title))
            return f'<details class="part" open>{summary}{html(block.body)}</details>'
        case Passage():
            return wrap("div", "\n".join(map(html, block)), "passage")
        case Document():
            return "\n".join(map(html, block))
        case Remark(title, words):
            return wrap("p", f"{tag('strong', title)} — {tag('span', words)}", "remark")
        case Heading(words, level):
            return tag(f"h{level}", words)
        case Text(words):
            return tag("p", words)
        case Diagram(_, root):
            # page.css spreads the tree out if it has 20 of these ems, and otherwise indents it.
            size = f"font-size:{_breadth(root) / 20:.1f}pt"
            tree = wrap("ul", _twig(root), "tree")
            return f'<div class="drawing" style="{size}">{tree}</div>'
        case Listing():
            return wrap("pre", escape(block.text()))
        case Grid():
            return "".join(map(whole_table, narrow_tables(block)))
        case Formula(name):
            lines = (wrap("div", " ".join(map(_math, line))) for line in block.pieces())
            return wrap("div", _math(latex(name)) + wrap("div", "".join(lines)), "formula")
    raise TypeError(f"A page can't show a {type(block).__name__}.")


def narrow_tables(grid: Grid) -> list[Grid]:
    """A table too wide for a page goes on below, with its first column again."""
    if isinstance(grid, Ledger):
        return [grid]
    first, *columns = zip(grid.header, *grid.rows, strict=True)
    parts = [[first]]
    for column in columns:
        if len(parts[-1]) > 1 and _letters([*parts[-1], column]) > PAGE_LETTERS:
            parts.append([first])
        parts[-1].append(column)
    tables = (zip(*part, strict=True) for part in parts)
    return [Grid(header, rows) for header, *rows in tables]


def _letters(columns: Columns) -> int:
    return sum(max(map(longest_word, column)) + CELL_MARGIN for column in columns)


def whole_table(grid: Grid) -> str:
    """On a screen, a wide table can scroll. Words are broken only if it would not fit a page."""
    head = wrap("tr", "".join(_cell("th", cell) for cell in grid.header))
    body = (wrap("tr", "".join(_cell("td", cell) for cell in row)) for row in grid.rows)
    kinds, room = (["ledger"], LEDGER_LETTERS) if isinstance(grid, Ledger) else ([], PAGE_LETTERS)
    if _letters(list(zip(grid.header, *grid.rows, strict=True))) > room:
        kinds.append("crowded")
    return wrap("table", wrap("thead", head) + "".join(body), " ".join(kinds))


def longest_word(content: object) -> int:
    return min(max(map(width, printable(content).split()), default=0), WORD_LETTERS)


def breakable(content: object) -> str:
    """A text whose long words can be broken: after an underscore, or else wherever they must."""

    def in_pieces(word: re.Match[str]) -> str:
        return BREAK.join(re.findall(f"[^_]{{,{WORD_LETTERS - 1}}}.", word[0]))

    return re.sub(f"[!-~¡-ɏ]{{{WORD_LETTERS + 1},}}", in_pieces, printable(content))


def _cell(name: str, content: object) -> str:
    words = escape(breakable(content)).replace(BREAK, "<wbr>")
    return wrap(name, _UNBROKEN.sub(r'<span class="unbroken">\g<0></span>', words))


def _math(formula: str) -> str:
    # After {}, a leading sign is spaced as it is in the middle of a sum.
    return convert(f"{{}}{formula}").replace('display="inline"', 'displaystyle="true"')


def _breadth(twig: Twig) -> float:
    """About how many points a twig needs, with its children side by side."""
    letters = max(width(printable(line)) for line in (twig.answer, *twig.lines))
    return max(6 * letters + 18, sum(map(_breadth, twig.children)))


def _twig(twig: Twig) -> str:
    answer = tag("span", twig.answer, "answer") if twig.answer else ""
    box = wrap("div", "".join(tag("div", line) for line in twig.lines), "box")
    below = wrap("ul", "".join(map(_twig, twig.children))) if twig.children else ""
    return wrap("li", answer + box + below)


def page(title: str, *parts: str) -> str:
    style = (files(__package__) / "page.css").read_text(encoding="utf-8")
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += tag("title", title) + wrap("style", style)
    body = wrap("main", "\n".join(parts))
    whole = wrap("head", head) + wrap("body", body)
    return f'<!doctype html>\n<html lang="{current_language()}">{whole}</html>\n'
