"""The text of a given tree, as `dt.outline`, the page, Weka or scikit-learn shows one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from dtbook.text.translation import tr

from ..advice import Advice
from ..reading.cells import folded
from ..reading.notes import TableError

MAX_LINES = 200
TEST = re.compile(r"(.+?) ?(<=|>=|==|!=|[<>≤≥≦≧=]) ?(.+)")
COUNTS = re.compile(r" ?[(（][^()（）]*[)）]$|^weights: \[.*?\] | ?\[[-+−\d., ]+\]$")
_LEAD = re.compile(r"[\s│|├└─]*(?:[-+`]{2,}\s+|[-*•]\s+(?![\s:：]))?")
# What Weka prints around a tree, and what scikit-learn prints at the end of a branch.
_AROUND = re.compile(r"J48 (un)?pruned tree|Id3|[-=]{3,}|(Number of Leaves|Size of the tree) *:.*")
_ENDING = re.compile(r"(weights: \[.*?\] )?class: (.+)|value: \[(.+)\]|truncated branch.*")


@dataclass
class Line:
    """A line of the tree: the answer that leads here, and then a question, a class or dots."""

    number: int
    answer: str
    words: str
    indent: int
    below: list["Line"] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return folded(self.words) in ("...", "。。。", "・・・")

    def has_open_branch(self) -> bool:
        return self.is_open or any(line.has_open_branch() for line in self.below)

    def error(self, cause: str, *advice: Advice) -> TableError:
        words = tr("Line {line} of the tree: {cause}", line=self.number, cause=cause)
        return TableError(words, *advice)

    def has_counts(self) -> bool:
        """Whether counts are typed on any leaf from here down."""
        if self.below:
            return any(line.has_counts() for line in self.below)
        return bool(COUNTS.search(self.words))


def read_tree(text: str) -> Line:
    """The root's line. Each line belongs to the last one that is indented less."""
    lines = []
    for number, typed in enumerate(text.expandtabs(4).splitlines(), 1):
        words = _LEAD.sub("", typed, count=1).strip()
        if number > MAX_LINES and words:
            raise TableError(tr("A given tree may have {most} lines.", most=MAX_LINES))
        if words and not _AROUND.fullmatch(words):
            lines.append(Line(number, "", words, typed.index(words)))
    if not lines:
        raise TableError(tr("The given tree is empty."))
    outermost = [TEST.fullmatch(line.words) for line in lines if line.indent <= lines[0].indent]
    if len(outermost) > 1 and all(outermost) and not lines[0].words.endswith(("?", "？")):
        top = Line(lines[0].number, "", "", -1)
        return _from_conditions(_nested(top, lines))
    for line in lines[1:]:
        parts = _at_the_colon(line.words)
        if len(parts) < 2:
            raise line.error(tr("it needs an answer and a colon, as in 'sunny: no'."))
        line.answer, line.words = parts
    lines[0].indent = -1
    return _nested(lines[0], lines[1:])


def _at_the_colon(words: str) -> list[str]:
    parts = re.split(": |：" if ": " in words else "[:：]", words, maxsplit=1)
    return [part.strip() for part in parts]


def _nested(top: Line, lines: Sequence[Line]) -> Line:
    stack = [top]
    for line in lines:
        while stack[-1].indent >= line.indent:
            stack.pop()
        stack[-1].below.append(line)
        stack.append(line)
    return top


def _from_conditions(node: Line) -> Line:
    """Weka and scikit-learn give each branch a whole condition, such as 'age <= 30: no'.

    The column that the branches share becomes their node's question, and the rest their answers.
    """
    if len(node.below) == 1 and (ending := _ENDING.fullmatch(node.below[0].words)):
        node.words = (ending[1] or "") + (ending[2] or ending[3] or "...")
        node.below = []
    columns, signs = list[str](), list[str]()
    for line in node.below:
        condition, *leaf = [line.words] if line.below else _at_the_colon(line.words)
        test = TEST.fullmatch(condition)
        if not test or not (leaf or line.below):
            raise line.error(
                tr("it needs a condition and an outcome, as in 'outlook = sunny: no'.")
            )
        column, sign, value = (part.strip() for part in test.groups())
        if columns and column != columns[0]:
            raise line.error(tr("it is about another column than the branch before it."))
        line.answer, line.words = value if sign in ("=", "==") else f"{sign} {value}", "".join(leaf)
        columns, signs = [*columns, column], [*signs, sign]
        _from_conditions(line)
    if signs == ["=", "!="]:  # Weka's two-way question about a category.
        node.words = f"{columns[0]} = {node.below[0].answer}?"
        node.below[0].answer, node.below[1].answer = "yes", "no"
    elif columns:
        node.words = f"{columns[0]}?"
    return node
