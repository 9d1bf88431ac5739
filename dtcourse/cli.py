"""The `dtbook` command: a thin layer over `explain_table` and `write_exam`.

The package takes a second to import. That is done within `main`, so that Ctrl-C is caught then too.
"""

import argparse
import io
import shlex
import sys
from collections.abc import Sequence
from functools import partial

INTERRUPTED = 130  # What a shell reports after Ctrl-C.


def as_flags(name: str, value: object) -> str:
    """An option of Python's, as it is typed in a shell.

    >>> as_flags("missing", ["not in", "-200"])
    "--missing 'not in' --missing=-200"
    """
    flag = "--depth" if name == "max_depth" else f"--{name.replace('_', '-')}"
    if value is True:
        return flag
    flags = []
    for each in value if isinstance(value, list) else [value]:
        word = "none" if each is None else str(each)
        flags.append(f"{flag}{'=' if word.startswith('-') else ' '}{shlex.quote(word)}")
    return " ".join(flags)


def header(word: str) -> int | None:
    return None if word.lower() == "none" else int(word)


def seed(word: str) -> int | str:
    if word.lower() == "random":
        return "random"
    try:
        return int(word)
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a whole number or random, not {word!r}") from None


def _parser() -> argparse.ArgumentParser:
    from dtbook.text.translation import LANGUAGES

    parser = argparse.ArgumentParser(prog="dtbook", description="Decision trees, with the working.")
    commands = parser.add_subparsers(dest="command", required=True)
    # An option that is not given is not passed on, so each default stands once, in its function.
    add_command = partial(commands.add_parser, argument_default=argparse.SUPPRESS)
    explain = add_command("explain", help="print a worked solution for your own table")
    exam = add_command("exam", help="write a question sheet and its worked key")
    _add_explain_options(explain)
    _add_homework_options(explain)
    _add_reading_options(explain)
    _add_exam_options(exam)
    for command in (explain, exam):
        command.add_argument("--language", choices=LANGUAGES, help="of the result (default: en)")
        command.add_argument("--overwrite", action="store_true", help="replace files that exist")
    return parser


def _add_explain_options(explain: argparse.ArgumentParser) -> None:
    add = explain.add_argument
    add("path", metavar="FILE", help="a text table, ARFF file or workbook of up to 20 MB")
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--weight", metavar="COLUMN", help="a column that says how many each row stands for")
    repeatable = partial(add, action="append", metavar="COLUMN")
    repeatable("--counts", help="a column of counts for one class (repeat it for each)")
    repeatable("--drop", help="leave a column out (may be repeated)")
    repeatable("--keep", help="use a column that looks like an identifier or a date")
    add("--figure", metavar="FILE", help="save the tree as .png, .svg or .pdf")
    add("--notebook", metavar="FILE", help="write the solution as an .ipynb notebook")
    add("--page", metavar="FILE", help="write the solution as an .html page, ready to print")
    add("--questions", metavar="FILE", help="write a question sheet for a class, as .html or .md")
    add("--key", metavar="FILE", help="write its key, with the marks, as .html or .md")
    add("--moodle", metavar="FILE", help="write it as a quiz for Moodle to mark, as .xml")


def _add_homework_options(explain: argparse.ArgumentParser) -> None:
    from .problems.registry import TASKS, all_options

    add = explain.add_argument_group("the tree, and the rest of the homework").add_argument
    add("--test", metavar="FILE", help="held-out rows, to score and to prune by")
    add("--test-sheet", metavar="SHEET", help="their sheet: in that file, or else in the table's")
    actions = {"tick": "store_true", "lines": "append"}
    for name, (option, *_) in all_options().items():
        ways = [task.name for task in TASKS.values() if task.menu and task.switch() == name]
        choices = ways or option.form.choices
        add(
            *option.flags or [f"--{name.replace('_', '-')}"],
            dest=name,
            action=actions.get(option.form.control, "store"),
            help=option.help + (f" ({', '.join(choices)})" if choices else ""),
        )


def _add_reading_options(explain: argparse.ArgumentParser) -> None:
    add = explain.add_argument_group("reading the file (worked out, if not given)").add_argument
    repeatable = partial(add, action="append")
    add("--sep", help="the separator, such as ';' or tab")
    add("--decimal", metavar="MARK", help="the decimal mark, '.' or ','")
    add("--encoding", help="such as utf-8 or cp932")
    add("--sheet", help="a sheet's name, or its position from 0")
    repeatable("--header", type=header, metavar="ROW", help="from 0, or none; repeat to join rows")
    add("--sideways", action="store_true", help="the names are in the first column")
    add("--per-row", type=int, metavar="N", help="with a cell on each line, the cells in a row")
    repeatable("--join", metavar="WORDS", help="words that are one cell, where spaces part cells")
    repeatable("--merge", metavar="COLUMN", help="take spellings such as Aa and aa as one label")
    repeatable("--missing", metavar="WORD", help="a spelling of a missing value (may be repeated)")
    repeatable("--text", metavar="COLUMN", help="keep a column as typed (may be repeated)")
    repeatable("--numbers", metavar="COLUMN", help="take a column as numbers (may be repeated)")
    repeatable("--coerce", metavar="COLUMN", help="take it as numbers, and all else as missing")
    add("--date-order", metavar="ORDER", help="of day, month and year: dmy, mdy or ymd")
    add("--ragged", metavar="WAY", help="skip lines of the wrong length, or fill the short ones")
    add("--skip-hidden", action="store_true", help="leave out a sheet's hidden rows")
    repeatable("--skip", type=int, metavar="LINE", help="leave out a line, counting from 1")
    add("--all-rows", action="store_true", help="keep rows that look like totals or remarks")


def _add_exam_options(exam: argparse.ArgumentParser) -> None:
    from .exams import COLUMNS, CRITERIA, KINDS, USUAL_KINDS

    add = exam.add_argument
    add("--out", required=True, metavar="DIR", help="the folder for the sheets, keys and answers")
    add("--count", type=int, help="the number of questions, up to 200 (default: 10)")
    add("--seed", type=seed, help="a number, to repeat an exam (default: random, and secret)")
    add("--versions", type=int, metavar="N", help="like sheets with other numbers (default: 1)")
    add("--kinds", nargs="+", choices=KINDS, help=f"default: {' '.join(USUAL_KINDS)}")
    add("--criteria", nargs="+", choices=CRITERIA, help="default: both")
    add("--columns", nargs="+", choices=COLUMNS, help="default: both")


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        print("dtbook: interrupted. No file is half written.", file=sys.stderr)
        return INTERRUPTED


def _run(arguments: Sequence[str] | None) -> int:
    from dtbook.text.escaping import printable
    from dtbook.text.translation import language

    from .advice import SPELL_OPTION
    from .reading import TableError

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # For ≤ and ₂, when piped on Windows.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(arguments)
    command = _explain if vars(options).pop("command") == "explain" else _exam
    if "language" in options:
        language(vars(options).pop("language"))
    caller = SPELL_OPTION.set(as_flags)
    try:
        report = command(options)
    except BrokenPipeError:  # The reader piped us into `head`, and has seen enough.
        return 0
    except (ValueError, OSError) as error:
        problem, *notes = (
            (*error.problems, *error.notes) if isinstance(error, TableError) else [error]
        )
        print(f"dtbook: {printable(problem)}", *map(printable, notes), sep="\n  ", file=sys.stderr)
        return 1
    finally:
        SPELL_OPTION.reset(caller)
    for line in report:
        print(line, file=sys.stderr)
    return 0


def _explain(options: argparse.Namespace) -> list[str]:
    from .tables.worked import ENDINGS, explain_table

    if "header" in options and len(options.header) == 1:
        options.header = options.header[0]
    given = vars(options)
    print(explain_table(**given))
    return [f"Wrote {given[name]}" for name in ENDINGS if name in given]


def _exam(options: argparse.Namespace) -> list[str]:
    from dtbook.text.translation import tr

    from .exams import write_exam

    n, folder = len(write_exam(**vars(options)).files), options.out
    return [tr("Wrote {n} files in {folder}. Hand out only the questions.", n=n, folder=folder)]
