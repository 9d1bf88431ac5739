"""Questions in Moodle XML. Each is of the Cloze type, with a gap for each result.

A gap reads `{marks:TYPE:=right#feedback~%0%wrong#feedback}`, and the first answer that fits counts.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from html import escape
from itertools import groupby
from random import Random
from xml.etree import ElementTree

from dtbook.text.document import Block, Diagram, Grid, Listing, Text
from dtbook.text.escaping import printable
from dtbook.text.translation import tr

from ..marking.arithmetic import mp
from ..pages import html, tag, whole_table, wrap
from ..problems.conventions import rule
from ..problems.drawn import Posed
from ..problems.mistakes import mistaken_values
from ..problems.sheet import Step
from .papers import in_marks, marks_table
from .tolerances import Tolerances

MOST_OPTIONS = 60  # In one menu.


def moodle_xml(categories: Mapping[str, Mapping[str, Posed]]) -> bytes:
    """Questions by their names, in categories. No name holds any of the reader's text."""
    quiz = ElementTree.Element("quiz")
    for category, problems in categories.items():
        _add_text(ElementTree.SubElement(quiz, "question", type="category"), "category", category)
        for name, problem in problems.items():
            posed, feedback = _question(problem)
            question = ElementTree.SubElement(quiz, "question", type="cloze")
            _add_text(question, "name", name)
            _add_text(question, "questiontext", posed, format="html")
            _add_text(question, "generalfeedback", feedback, format="html")
    ElementTree.indent(quiz)
    return ElementTree.tostring(quiz, "UTF-8", xml_declaration=True) + b"\n"


def _add_text(parent: ElementTree.Element, name: str, text: str, format: str = "") -> None:
    element = ElementTree.SubElement(parent, name, {"format": format} if format else {})
    ElementTree.SubElement(element, "text").text = text


def _question(problem: Posed) -> tuple[str, str]:
    """A quiz shows a question alone, so each one carries the rules that it needs."""
    steps, more, targets = problem.quiz()
    if not steps:
        raise ValueError(tr("This problem has no result that a quiz could ask for."))
    rules = (rule(name, with_logarithms=False) for name in problem.rules)
    tolerances = Tolerances(targets)
    advice = tr(
        "Work all of that on paper, and then fill in the gaps below. Only they are marked. Keep "
        "all your digits as you work, and enter each number as a decimal with at least {n} "
        "significant figures. A fraction is not understood.",
        n=tolerances.figures,
    )
    parts = [_html([*problem.statement.flat(), *rules, *more.flat(), Text(advice)])]
    asked = {step.key for step in steps}
    for section, its_steps in groupby(steps, lambda step: step.place.section):
        parts.append(wrap("p", _inert(tag("strong", section))))
        parts.append(wrap("ul", "".join(_line(step, asked, tolerances) for step in its_steps)))
    return "\n".join(parts), _html([marks_table(steps)])


def _line(step: Step, asked: Set[str], tolerances: Tolerances) -> str:
    kind = "MULTICHOICE" if step.options else "NUMERICAL"
    answers = _options(step) if step.options else _values(step, asked, tolerances)
    gap = f"{{{step.marks}:{kind}:{'~'.join(answers)}}}"
    return wrap("li", f"{_inert(escape(printable(step.name)))}: {gap} {in_marks(step.marks)}")


def _answer(is_right: bool, answer: str, feedback: str = "") -> str:
    start = "=" if is_right else "%0%"
    return f"{start}{answer}#{_in_a_gap(feedback)}" if feedback else start + answer


def _options(step: Step) -> Iterator[str]:
    """Every side of a tie is right. A long menu keeps those, and its own sample of the rest."""
    mistakes = {key: tr(why) for why, key in step.slips.items() if isinstance(key, str)}
    others = [key for key in step.options if key not in step.best]
    dropped = set(Random(step.key).sample(others, max(len(others) - MOST_OPTIONS, 0)))
    for key, words in step.options.items():
        if key in step.best:
            yield _answer(True, _in_a_gap(words))
        elif key not in dropped:
            yield _answer(False, _in_a_gap(words), mistakes.get(key, step.hint))


def _values(step: Step, asked: Set[str], tolerances: Tolerances) -> Iterator[str]:
    """The right value; each usual mistake that can be told from those before; and all else.

    A mistake in a step that is `asked` for by itself is named at that step's own gap.
    """
    right, found = step.decimal, mistaken_values(step.term, asked - {step.key})
    mistakes = [(float(mp.chop(value, abs(right) * 1e-20)), m.why) for m, value in found.items()]
    ranges = [(right, tolerances.of(step, [value for value, _ in mistakes]))]
    yield _answer(True, _range(*ranges[0], tolerances.figures))
    for value, why in mistakes:
        tolerance = tolerances.least(value)
        if all(abs(value - other) > tolerance + margin for other, margin in ranges):
            ranges.append((value, tolerance))
            yield _answer(False, _range(value, tolerance, tolerances.figures), tr(why))
    yield _answer(False, "*", step.hint)


def _range(value: float, tolerance: float, figures: int) -> str:
    return f"{value + 0.0:.{figures + 3}g}:{tolerance:.3g}"  # Adding 0 turns −0 into 0.


def _html(blocks: Iterable[Block]) -> str:
    return _inert("\n".join(map(_plain_html, blocks)))


def _plain_html(block: Block) -> str:
    """Moodle lacks our styles for a tree and a table."""
    if isinstance(block, Grid):
        return whole_table(block).replace("<table", '<table border="1" cellpadding="4"')
    return html(Listing(block.lines) if isinstance(block, Diagram) else block)


def _by_number(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"


def _inert(markup: str) -> str:
    """With nothing that Moodle takes for a gap, a formula or a file, or that XML can't hold."""
    return re.sub(r"[{}\\$@\ufffe\uffff]", _by_number, markup)


def _in_a_gap(words: str) -> str:
    """Moodle decodes a gap's words once, and shows the result as HTML. So they are coded twice."""
    markup = _inert(re.sub(r"""[&<>"'~#=%]""", _by_number, printable(words)))
    return markup.replace("&", "&amp;")
