"""A slide's words, and the text that it takes from its chapter, as HTML."""

import re
from html import escape

from bs4 import Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...exhibits import Output
from .. import find, parse
from ..tidying import keep_counts_whole

MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin)


def tag(html: str) -> Tag:
    return find(parse(html), "*")


def rendered(markdown: str) -> list[Tag]:
    """Its paragraphs, lists, tables and displayed formulas."""
    page = parse(MARKDOWN.render(markdown))
    for formula in page.select(".math"):
        # Within a line of text, a fraction's digits would otherwise shrink.
        around = (r"\[", r"\]") if formula.name == "div" else (r"\(\displaystyle ", r"\)")
        formula.string = formula.get_text().join(around)
    keep_counts_whole(page)
    return list(page.find_all(True, recursive=False))


def parts_of(output: Output) -> list[Tag]:
    """A working's paragraphs and formulas, a table, or the paragraphs of printed text."""
    for form in ("text/markdown", "text/latex"):
        if form in output:
            return rendered(output[form])
    if "text/html" in output:
        with_minus_signs = re.sub(r"(?<=<td>)-(?=\d)", "−", output["text/html"])
        return [find(parse(with_minus_signs), "table")]
    paragraphs = output["text/plain"].rstrip().split("\n\n")
    return [tag(f"<pre>{escape(paragraph)}</pre>") for paragraph in paragraphs]


def lines_of(part: Tag) -> list[Tag]:
    """The lines of a formula in a working, each of which starts with = or ≈."""
    return list(part.select("span[style*=table-cell] > span[style*=text-indent]"))
