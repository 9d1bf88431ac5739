"""A worked solution for a reader's own table: `explain_table`."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias

import pandas as pd

from dtbook.errors import without_traceback
from dtbook.exact import Number
from dtbook.growing import grow
from dtbook.tallies import weighted
from dtbook.text.document import Document
from dtbook.text.rankings import ranking_of
from dtbook.text.translation import tr
from dtbook.text.whole import FULL_ROWS
from dtbook.text.wording import either

from ..files import at_home, contents_of, make_way, write_all
from ..problems.one_tree import OneTree
from ..problems.options import FILE
from ..problems.registry import all_options, task_for
from ..problems.rows import Rows
from ..problems.sheet import Sheet
from ..problems.task import Growing, Task
from ..problems.ties import ties_in_words
from ..problems.writing import Note
from ..reading import Options, as_list
from ..reading.options import OPTIONS
from ..reading.text import decode
from . import sections
from .cautions import warnings
from .choosing import Dataset, Roles
from .criterion import choose
from .frames import (
    own_index,
    read_any,
    refuse_unknown,
    source_of,
    table_of,
    with_kept_dates,
    with_text,
)
from .held_out import held_out_rows, read_held_out
from .sections import Solution
from .solving import Homework, method_in_words, title_of
from .verdict import verdict

Source: TypeAlias = str | Path | pd.DataFrame  # A str is pasted text.

LARGE_TABLE_DEPTH = 3
ENDINGS = {
    "figure": (".png", ".svg", ".pdf"),
    "notebook": (".ipynb",),
    "page": (".html", ".htm"),
    "questions": (".html", ".htm", ".md"),
    "key": (".html", ".htm", ".md"),
    "moodle": (".xml",),
}


@without_traceback()
def explain_table(
    path: str | PathLike[str] | pd.DataFrame,
    target: str,
    *,
    criterion: str | None = None,
    max_depth: int | Literal["auto"] | None = "auto",
    multiway: bool = False,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    figure: str | PathLike[str] | None = None,
    notebook: str | PathLike[str] | None = None,
    overwrite: bool = False,
    weight: str | None = None,
    page: str | PathLike[str] | None = None,
    min_gain: Number = 0,
    counts: Sequence[str] = (),
    test: str | PathLike[str] | pd.DataFrame | None = None,
    test_sheet: str | int | None = None,
    questions: str | PathLike[str] | None = None,
    key: str | PathLike[str] | None = None,
    moodle: str | PathLike[str] | None = None,
    **options: object,
) -> Solution:
    """Grow a tree for one column of a file, pasted text or a DataFrame, with all the working.

    The criterion is "gini" by default, or "squared_error" for a target that is a quantity. Up to 40
    rows the whole tree is grown, and past that to depth 3, unless `max_depth` is a number or None.
    Columns in `drop` are left out, and so are identifiers and dates, unless named in `keep`.
    `weight` names a column that says how many each row stands for. `counts` names a column of
    counts for each class, and `target` is then a name for the class. A node whose best gain is
    below `min_gain` is a leaf. Rows whose target is empty or `?` get predictions.

    `test` is a table of held-out rows, and `test_sheet` their sheet, in `test` or else in `path`.
    Other `options` ask for the rest of a homework, such as `tree=`, `prune=` or `adaboost=`, or say
    how to read the file, as those of `read_table` do. The manual "Teaching with the book" lists
    them.

    `figure` is a png, svg or pdf file to draw the tree in, and the solution can be written to an
    ipynb `notebook` or an html `page`. To set the problem for a class, `questions` and `key` name
    an html or md file for its sheet and for its marks, and `moodle` an xml file for its quiz. None
    of them replaces a file without `overwrite`. What is ambiguous raises a ValueError that asks
    (chapter 12).
    """
    asked, reading = _apart(options)
    source = path if isinstance(path, pd.DataFrame) else source_of(path)
    files_read = {name: source_of(asked[name]) for name in asked if _takes_a_file(name)}
    held_out = test if test is None or isinstance(test, pd.DataFrame) else source_of(test)
    if held_out is None and test_sheet is not None:
        held_out = source
    inputs = [source, held_out, *files_read.values()]
    handouts = {"questions": questions, "key": key, "moodle": moodle}
    outputs = _outputs(inputs, overwrite, figure=figure, notebook=notebook, page=page, **handouts)
    given = {name: _text_of(file) for name, file in files_read.items()}
    given |= _given(
        criterion=criterion,
        multiway=multiway or None,
        min_gain=None if min_gain in (0, "0") else min_gain,
    )
    task = task_for(asked | given | _given(max_depth=None if max_depth == "auto" else max_depth))

    weight = None if weight is None else str(weight)
    roles = Roles(str(target), weight, as_list(counts), as_list(drop), as_list(keep))
    data, X, y = _read(source, roles, task, reading)
    if isinstance(task, Growing):
        task = replace(task, criterion=data.criterion)
        if max_depth == "auto":
            is_whole = len(set(data.places)) <= FULL_ROWS or "tree" in asked
            max_depth = None if is_whole else LARGE_TABLE_DEPTH
            task = replace(task, max_depth=max_depth)
    rows = Rows(dict(X.items()), y, data.labels, data.weights)
    homework = Homework(data, task, rows, _held_out(held_out, test_sheet, data, reading))
    if task.is_ensemble and outputs.keys() & {"figure", "notebook"}:
        raise ValueError("A figure or a notebook shows one tree. For an ensemble, write a page.")
    title = title_of(data, task, source.name if isinstance(source, Path) else "")
    solution = _solve(title, homework, X, y)

    # Nothing is written until everything is ready.
    files = dict(_handouts(homework, solution.picks, outputs))
    if "figure" in outputs:
        files[outputs["figure"]] = _figure(solution, outputs["figure"].suffix[1:].lower())
    if "page" in outputs:
        from .. import pages

        files[outputs["page"]] = pages.page(title, pages.html(solution))
    if "notebook" in outputs and isinstance(source, Path):
        from .chapter import chapter

        settings = {name: value for name, value in vars(roles).items() if value}
        settings |= dict(criterion=criterion, max_depth=max_depth, multiway=multiway, **reading)
        settings |= (
            asked
            | files_read
            | _given(test=held_out, test_sheet=test_sheet)
            | ({"min_gain": min_gain} if min_gain else {})
        )
        files[outputs["notebook"]] = chapter(solution, source, outputs["notebook"], settings)
    write_all(files)
    return solution


def _given(**options: Any) -> dict[str, Any]:
    """Without those that are None, or an empty list."""
    return {
        name: value
        for name, value in options.items()
        if value is not None and not (isinstance(value, list | tuple) and not value)
    }


def _apart(options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """A task's options, and the reader's."""
    refuse_unknown(explain_table, options, *all_options())
    reading = {name: value for name, value in options.items() if name in OPTIONS}
    return _given(**{name: options[name] for name in options if name not in reading}), reading


def _takes_a_file(option: str) -> bool:
    return all_options()[option][0].form is FILE


def _text_of(source: str | Path) -> str:
    return decode(contents_of(source), None, []) if isinstance(source, Path) else source


def _outputs(
    inputs: Sequence[Source | None], overwrite: bool, **names: str | PathLike[str] | None
) -> dict[str, Path]:
    """The files that were asked for, by kind, checked before any work is done."""
    outputs = {kind: at_home(name) for kind, name in names.items() if name is not None}
    has_frame = any(isinstance(each, pd.DataFrame) for each in inputs)
    if "notebook" in outputs and (has_frame or not isinstance(inputs[0], Path)):
        raise ValueError("A notebook reads its table from a file. Save the table, and pass that.")
    for kind, path in outputs.items():
        if path.suffix.lower() not in ENDINGS[kind]:
            raise ValueError(f"The name {path} must end in {either(ENDINGS[kind])}.")
    make_way(list(outputs.values()), overwrite, [each for each in inputs if isinstance(each, Path)])
    return outputs


def _read(
    source: Source,
    roles: Roles,
    task: Task,
    reading: dict[str, Any],
) -> tuple[Dataset, pd.DataFrame, pd.Series]:
    """The data in plain lists, and again as X and y."""
    table, frame, roles = read_any(source, Options(**reading), roles)
    data = choose(table, roles, task.criterion, type(task))
    rows = with_kept_dates(frame, data).iloc[data.places]
    if roles.counts or table.kinds[data.target] != data.table.kinds[data.target]:
        rows = rows.assign(**{data.target: data.y})
    return data, rows[list(data.X)], rows[data.target]


def _held_out(
    source: Source | None, sheet: str | int | None, data: Dataset, reading: dict[str, Any]
) -> Rows | None:
    if source is None:
        return None
    if isinstance(source, pd.DataFrame):
        if sheet is not None:
            raise ValueError("Only a workbook has sheets, so test_sheet needs a workbook's name.")
        table = table_of(with_text(source, as_list(reading.get("text"))))
        return held_out_rows(table, data, own_index(source))
    content, name = (contents_of(source), source.name) if isinstance(source, Path) else (source, "")
    return held_out_rows(read_held_out(content, name, data, Options(**reading), sheet), data)


def _solve(title: str, homework: Homework, X: pd.DataFrame, y: pd.Series) -> Solution:
    data, task, sheet = homework.data, homework.task, Sheet(sides=homework.task.ties)
    answer = homework.solve(sheet)
    notes = map(
        Note, [*warnings(data, isinstance(task, Growing) and task.multiway), *data.report.notes]
    )
    rows = sections.rows_as_read(X.set_axis(data.labels), y.set_axis(data.labels), answer.tree)
    parts = {
        "The method": Document(
            method_in_words(data, task), *map(Note, [*data.report.left_out, *answer.cautions])
        ),
        "The tree" if answer.tree else "The ensemble": answer.result,
        "Its ties": ties_in_words(sheet, with_advice=True),
        "Its predictions": homework.predictions(answer),
        "How the file was read": Document(*notes, rows),
        "The whole working": Document(answer.key, *answer.parts),
        "The pruning": answer.pruning,
        "The held-out rows": answer.held_out,
        "Its rules": answer.rules,
    }
    if (tree := answer.tree) and isinstance(task, OneTree):
        settings = {
            "max_depth": task.max_depth,
            "multiway": task.multiway,
            "min_gain": task.min_gain,
            "min_samples_leaf": task.min_samples_leaf,
        }
        fit, depth = partial(grow, criterion=data.criterion, **settings), task.max_depth
        deeper = partial(fit, X, y, sample_weight=data.weights)
        if task.is_greedy and tree.depth == depth and deeper(max_depth=depth + 1).depth > depth:
            parts["The tree"] = Document(answer.result, sections.depth_note(depth))
        ranking = ranking_of(task.training(homework.rows))
        parts["The root"] = sections.root_alone(tree)
        parts["The leading questions"] = sections.leading_questions(tree, ranking)
        is_validated = task.is_greedy and len(set(data.places)) > FULL_ROWS
        parts["How well it fits"] = verdict(tree, X, y, data.weights, fit if is_validated else None)
    picks = {tie.key: str(tie.value) for tie in sheet.ties()}
    return Solution(title, X, y, answer.tree, parts, homework.write_steps, picks)


def _handouts(
    homework: Homework, picks: Mapping[str, str], outputs: dict[str, Path]
) -> Iterator[tuple[Path, str | bytes]]:
    if not outputs.keys() & {"questions", "key", "moodle"}:
        return
    from ..handouts.assignment import Assignment

    data, (rows, test) = homework.data, homework.for_a_class()
    weight = data.weighing[0] if len(data.weighing) == 1 else tr("count")
    assignment = Assignment(homework.task, rows, test, data.target, weight, picks)
    for kind, handout in (("questions", assignment.sheet), ("key", assignment.key)):
        if path := outputs.get(kind):
            yield path, handout().markdown() if path.suffix.lower() == ".md" else handout().page()
    if "moodle" in outputs:
        yield outputs["moodle"], assignment.moodle()


def _figure(solution: Solution, format: str) -> bytes:
    from matplotlib.figure import Figure

    from dtbook.plots.trees import plot_tree

    assert solution.tree
    figure = Figure(figsize=(1, 1))  # It grows to fit the tree.
    ax, root = figure.add_axes((0, 0, 1, 1)), solution.tree.root
    if weighted(root.tally) or root.size < len(solution.y):  # A histogram would count rows.
        plot_tree(solution.tree, ax)
    else:
        plot_tree(solution.tree, ax, X=solution.X, y=solution.y)
    buffer = io.BytesIO()
    figure.savefig(buffer, format=format, dpi=200)
    return buffer.getvalue()
