"""A handout's Markdown, written so that pandoc makes a whole PDF or Word file of it.

Pandoc's defaults stop at a sign that LaTeX doesn't know, and let long lines run off the page.
"""

import re
import textwrap
from collections.abc import Iterator

from dtbook.text.document import Block, Document, Grid, Listing, Text
from dtbook.text.escaping import escape, printable, width
from dtbook.text.formulas import Formula
from dtbook.text.latex import latex

from ..pages import breakable, longest_word, narrow_tables

LISTING_LETTERS = 88  # So many fit across the page in LaTeX's typewriter font.
EQUATION_LETTERS = 26
TABLE_LETTERS, CELL_MARGIN = 104, 6  # The widths of a table, and of the space around a cell.
FORMULAS = {
    "≤": r"\leq",
    "≥": r"\geq",
    "≠": r"\neq",
    "≈": r"\approx",
    "−": "-",
    "√": r"\surd",
    "★": r"\bigstar",
    "α": r"\alpha",
    "ε": r"\varepsilon",
    "λ": r"\lambda",
    "μ": r"\mu",
    "Σ": r"\Sigma",
    **{digit: f"{{}}_{n}" for n, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
# The lines of a tree's outline, each one typewriter letter wide.
_STEM, _ARM = r"\smash{\rule[%s]{.4pt}{%s}}", r"\rule[.5ex]{%s}{.4pt}"
LINES = {
    "─": _ARM % ".525em",
    "│": rf"\makebox[.525em]{{{_STEM % ('-.35em', '1.2em')}}}",
    "├": rf"\makebox[.525em][r]{{{_STEM % ('-.35em', '1.2em')}{_ARM % '.24em'}}}",
    "└": rf"\makebox[.525em][r]{{{_STEM % ('.5ex', '.64em')}{_ARM % '.24em'}}}",
}
SIGNS = {sign: rf"\ensuremath{{{code}}}" for sign, code in FORMULAS.items()} | LINES
LAYOUT = [
    r"\AtBeginDocument{\let\plaintable\longtable\def\longtable{\small\plaintable}}",
    r"\sloppy",  # Loose lines are better than ones that run off the page.
    # A question starts a new page if this one is mostly full, so that its table stays whole.
    r"\let\plainsubsection\subsection",
    r"\def\subsection{\par\ifdim\pagetotal>.55\textheight\clearpage\fi\plainsubsection}",
]
# What pandoc takes for a superscript, a dash and an ellipsis.
_MARK = re.compile(r"\^|(?<=-)-|(?<=\.\.)\.")


class Figures(str):
    """A cell that holds a sum of numbers, and none of the reader's words."""


def markdown(document: Document) -> str:
    body = "\n\n".join(part for block in document.flat() for part in _parts(block))
    return f"{_header(body)}\n\n{body}\n"


def _header(body: str) -> str:
    """The page's size, and how LaTeX is to draw each sign that the body uses."""
    declared = (
        rf"\DeclareUnicodeCharacter{{{ord(sign):04X}}}{{{code}}}"
        for sign, code in SIGNS.items()
        if sign in body
    )
    code = ["```{=latex}", r"\ifPDFTeX", *declared, r"\fi", *LAYOUT, "```"]
    settings = ["papersize: a4", "geometry: margin=2cm", "header-includes: |"]
    return "\n".join(["---", *settings, *(f"  {line}" for line in code), "---"])


def _parts(block: Block) -> Iterator[str]:
    if isinstance(block, Formula):
        # LibreOffice drops a line of an equation if a cell of it is empty, or starts with =.
        yield block.markdown().replace("&", r"\text{ }&\text{ }")
    elif isinstance(block, Listing):
        yield Listing([part for line in block.lines for part in _wrapped(line)]).markdown()
    elif isinstance(block, Grid):
        yield from map(_table, narrow_tables(block))
    elif isinstance(block, Text):
        yield _as_typed(escape(breakable(block.words)))
    else:
        yield _as_typed(block.markdown())


def _wrapped(line: str) -> list[str]:
    """A long line goes on below, beside the same branches of the tree."""
    line = printable(line)
    branches = re.sub("[─└]", " ", re.split(r"[^ ─│├└]", line)[0]).replace("├", "│")
    indent = branches[: LISTING_LETTERS // 2] + "    "
    if len(line) <= LISTING_LETTERS:
        return [line]
    return textwrap.wrap(line, LISTING_LETTERS, subsequent_indent=indent, break_on_hyphens=False)


def _as_typed(escaped: str) -> str:
    """Pandoc's Markdown has more marks than a notebook's."""
    return _MARK.sub(r"\\\g<0>", escaped)


def _cell(content: object) -> str:
    if isinstance(content, Figures):
        return "".join(map(_stage, re.split("( [=≈] )", content)))
    return _as_typed(escape(breakable(content)))


def _stage(figures: str) -> str:
    """A short sum becomes an equation. A long one stays text, which a narrow cell can break."""
    if not re.search("[/÷]| [−+] ", figures) or len(figures) > EQUATION_LETTERS:
        return figures
    # In a table, stacked fractions would be tiny. So each side of a slash is done by itself.
    return f"${'/'.join(map(latex, figures.split('/')))}$"


def _table(grid: Grid) -> str:
    """If its lines must be broken, pandoc shares out the page by the dashes below its head."""
    columns = list(zip(grid.header, *grid.rows, strict=True))
    least = [max(map(longest_word, column)) + CELL_MARGIN for column in columns]
    longest = [max(width(printable(cell)) for cell in column) for column in columns]
    # What the longest words leave of the page goes to the columns with the most to say.
    spare = max(TABLE_LETTERS - sum(least), 0) / max(sum(longest), 1)
    widths = [n + round(min(spare, 1) * more) for n, more in zip(least, longest, strict=True)]
    if sum(longest) + CELL_MARGIN * len(columns) <= TABLE_LETTERS:
        widths = [n + CELL_MARGIN for n in longest]
    lines = [map(_cell, row) for row in (grid.header, *grid.rows)]
    text = [f"| {' | '.join(line)} |" for line in lines]
    text.insert(1, f"|{'|'.join(':' + '-' * letters for letters in widths)}|")
    return "\n".join(text)
