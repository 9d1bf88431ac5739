"""Running a slide's code among its chapter's names."""

import ast
import builtins
import io
from contextlib import redirect_stdout

import matplotlib.pyplot as plt
from IPython.core.formatters import DisplayFormatter
from nbformat import NotebookNode

from .cells import Cells, bindings, globals_read
from .decks import DeckError, Exhibit

Output = dict[str, str]  # One thing in each of its forms, by MIME type, as in a notebook.


def cells_of(chapter: NotebookNode) -> Cells:
    return Cells([cell.source for cell in chapter.cells if cell.cell_type == "code"])


def check_names(code: str, cells: Cells) -> None:
    own = {name for name, _ in bindings(ast.parse(code))}
    if unknown := globals_read(code) - own - {*cells.home, *cells.names, *dir(builtins)}:
        raise DeckError(f"The chapter has no name {', '.join(sorted(unknown))}, for:\n{code}")


def run(code: str, cells: Cells) -> tuple[str, list[object]]:
    """What the code prints, and what it displays, ending with the value of its last line."""
    check_names(code, cells)
    plt.switch_backend("agg")
    plt.close("all")
    names, shown = cells.provide(globals_read(code)), list[object]()
    names["display"] = lambda *values: shown.extend(values)  # The chapter's functions call it too.
    names = names.copy()  # What one slide binds must not reach the next.
    steps = ast.parse(code).body
    last = steps.pop() if isinstance(steps[-1], ast.Expr) else ast.Constant(None)
    with redirect_stdout(io.StringIO()) as printed:
        exec(ast.unparse(ast.Module(steps, [])), names)
        value = eval(ast.unparse(last), names)
    return printed.getvalue(), [each for each in (*shown, value) if each is not None]


def outputs(exhibit: Exhibit, cells: Cells) -> list[Output]:
    """What an exhibit shows, if it is no picture. A cell's saved outputs save running it."""
    if exhibit.cell:
        return [out.get("data") or {"text/plain": out.text} for out in exhibit.cell.outputs]
    printed, values = run(exhibit.code, cells)
    if plt.get_fignums() or "dt.widgets." in exhibit.code:
        raise DeckError(f"This draws, so start it with ```picture and alt text:\n{exhibit.code}")
    formatted = [DisplayFormatter().format(value)[0] for value in values]
    return [{"text/plain": printed}, *formatted] if printed else formatted
