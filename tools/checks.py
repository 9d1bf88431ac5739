"""What nbval can't see in a saved notebook. Each check returns a list of faults."""

import ast
import re
from collections import Counter
from decimal import Decimal

from nbformat import NotebookNode

from .book import (
    NOTEBOOKS,
    UNCOMPARED,
    alt_text,
    chapter_number,
    exercise_number,
    read,
    shown,
    solutions_to,
    statement,
)
from .cells import bindings

NUMBER = re.compile(r"(?<![A-Za-z\d.])(?:\d+ of \d+|\d+/\d+|\d+(?:\.\d+)?%?)")
NOT_A_RESULT = re.compile(
    r"""\]\(.*?\)                                  # a link's address
      | ^```python\n(?s:.*?)^```                   # code, which tests/external runs
      | ^-\ \*\*.*\(\d{4}\)\.\*\*.*               # an entry of the bibliography
      | ^\#\ .* | ^\s*\d+\.\  | \[\d+[ab]?\.\      # a title; the numbering of a list or a link
      | \b(?:[Cc]hapter|[Ee]xercise)s?\s+[\d.]+[ab]?(?:(?:,|\s+and|\s+to)\s+[\d.]+[ab]?)*
      | 第\d+[ab]?章 | 演習\ ?[\d.]+ | \d{4}年        # the same in Japanese, and a year
      | (?<![\d.])\d,?0+[件行人万] | \d分の\d+        # what English spells out
      | (?<![/.])\b(?:19\d\d|20[0-2]\d)\b(?![/.]\d)  # a year
    """,
    re.MULTILINE | re.VERBOSE,
)


def numbers(text: str) -> list[str]:
    """The numbers in a text, with fractions as a/b however they are written."""
    text = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r" \1/\2 ", text)
    text = re.sub(r"(\d+)[人行輪件本個羽]中(\d+)", r" \2 of \1 ", text)
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    text = re.sub(r"\\log_2|log2|\^2(?!\d)|_\d", " ", text)
    return NUMBER.findall(" ".join(text.split()))


def evidence_in(notebook: NotebookNode) -> set[str]:
    """Every number in the code, in the outputs that nbval compares, and in the exercises."""
    texts = []
    for cell in notebook.cells:
        if cell.cell_type == "code" or exercise_number(cell):
            texts.append(cell.source)
        if UNCOMPARED not in cell.metadata.get("tags", ()):
            texts += shown(cell)
    return {n for text in texts if not text.startswith("<Picture") for n in numbers(text)}


def _quoted_evidence(cell: NotebookNode) -> set[str]:
    """The evidence of the notebooks that a cell links to."""
    linked = (path for path in NOTEBOOKS if path.name in cell.source)
    return {number for path in linked for number in evidence_in(read(path))}


def _backed(number: str, evidence: set[str]) -> bool:
    if number in evidence or number.replace(" of ", "/") in evidence:
        return True
    if number.isdigit():
        return any(number in re.split("/| of ", other) for other in evidence)
    if not re.fullmatch(r"[\d.]+%?", number):
        return False
    written = _value(number)
    half = Decimal(5).scaleb(int(written.as_tuple().exponent) - 1)
    decimals = (other for other in evidence if re.search("[.%]", other))
    return any(abs(_value(other) - written) <= half for other in decimals)


def _value(number: str) -> Decimal:
    return Decimal(number.removesuffix("%")).scaleb(-2 * number.endswith("%"))


def unbacked(prose: str, evidence: set[str]) -> list[str]:
    """The numbers in some prose that aren't among the evidence, even rounded."""
    return [n for n in numbers(NOT_A_RESULT.sub(" ", prose)) if not _backed(n, evidence)]


def unbacked_numbers(notebook: NotebookNode) -> list[str]:
    """Numbers in the prose that the notebook's code neither holds nor prints, even rounded.

    Appendix D quotes the chapters, so a number there may come from one that its cell links to.
    """
    own, quotes = evidence_in(notebook), notebook.cells[0].source.startswith("# D. ")
    faults = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and not exercise_number(cell):
            evidence = own | _quoted_evidence(cell) if quotes else own
            faults += [
                f"{number} in the cell that starts {cell.source[:50]!r}"
                for number in unbacked(cell.source, evidence)
            ]
    return faults


def unrun_cells(notebook: NotebookNode) -> list[str]:
    """Code cells that were saved unrun or out of order. nbval doesn't compare an unrun cell."""
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    return [cell.source[:50] for i, cell in enumerate(code, 1) if cell.execution_count != i]


def stale_exercises(notebook: NotebookNode) -> list[str]:
    """Statements that differ from their definitions."""
    stated = ((exercise_number(cell), cell.source) for cell in notebook.cells)
    return [number for number, source in stated if number and source != statement(number)]


def unchecked_pictures(notebook: NotebookNode) -> list[str]:
    """Pictures without alt text, or not drawn on `dt.canvas`, whose repr nbval can compare."""
    return [
        cell.source[:50]
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        if "image/png" in output.get("data", ())
        and not (output.data["text/plain"].startswith("<Picture") and alt_text(cell))
    ]


def exempt_cells(notebook: NotebookNode) -> list[str]:
    """Cells that opt out of nbval's comparison, though they measure no time."""
    return [
        cell.source[:50]
        for cell in notebook.cells
        if re.search("nbval|raises-exception", f"{cell.metadata.get('tags')} {cell.source}", re.I)
        and cell.cell_type == "code"
        and "timeit" not in cell.source
    ]


def reused_names(notebook: NotebookNode) -> list[str]:
    """Names that two cells bind. Only loops may share their names, and pictures their axes."""
    cells = [set(bindings(ast.parse(c.source))) for c in notebook.cells if c.cell_type == "code"]
    times = Counter(name for bound in cells for name in {name for name, _ in bound})
    lasting = {name for bound in cells for name, looping in bound if not looping}
    return sorted(name for name in lasting - {"ax", "axes"} if times[name] > 1)


def _assigned(source: str) -> set[tuple[str, bool]]:
    """The bindings of some code, without its imports, which do no harm when they are repeated."""
    steps = (s for s in ast.parse(source).body if not isinstance(s, ast.Import | ast.ImportFrom))
    return {binding for step in steps for binding in bindings(step)}


def names_lost_to_exercises(notebook: NotebookNode) -> list[str]:
    """The page's names that an exercise asks the reader to write, or that its solution binds."""
    if chapter_number(notebook) is None:
        return []
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    kept = {name for name, looping in _assigned(code) if not looping}
    statements = " ".join(cell.source for cell in notebook.cells if exercise_number(cell))
    asked = set(re.findall(r"[Ww]rite\s[^.`]*`(\w+)\(", statements))
    solved = {name for name, _ in _assigned("\n".join(solutions_to(notebook)))}
    return sorted(kept & (asked | solved) - {"ax", "axes"})


def missing_link_to_solutions(notebook: NotebookNode) -> list[str]:
    """The link to its part of appendix B, if a chapter lacks it."""
    number = chapter_number(notebook)
    link = f"(B-solutions.ipynb#Chapter-{number})"
    linked = any(link in cell.source for cell in notebook.cells)
    return [link] if number and not linked else []


CHECKS = [
    unbacked_numbers,
    unrun_cells,
    stale_exercises,
    unchecked_pictures,
    exempt_cells,
    reused_names,
    names_lost_to_exercises,
    missing_link_to_solutions,
]
