"""Reads a Moodle XML file, and marks its gaps, by the rules of Moodle's Cloze questions.

As in Moodle: a # parts an answer from its feedback, unless it follows & or &amp;. Both are decoded
once, and then shown as HTML. The first answer that fits counts. Nothing here imports our packages.
"""

import html
import re
from typing import NamedTuple
from xml.etree import ElementTree

GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):(.*?)(?<!\\)\}", re.DOTALL)
ANSWER = re.compile(r"(=|%0%)(.+?)(?:(?<!&)(?<!&amp;)(?<!\\)#(.*))?", re.DOTALL)
NUMBER = r"-?\d+\.?\d*(?:e[-+]?\d+)?"


def shown(markup):
    """What a browser makes of some HTML."""
    return html.unescape(re.sub(r"<[^>]*>", " ", markup.replace("<wbr>", "")))


class Answer(NamedTuple):
    is_right: bool
    words: str
    feedback: str

    @property
    def range(self):
        value, tolerance = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", self.words).groups())
        return value - tolerance, value + tolerance


class Gap(NamedTuple):
    section: str
    label: str
    marks: int
    is_number: bool
    answers: list

    @property
    def right(self):
        """The right number, or the first right option."""
        words = next(answer.words for answer in self.answers if answer.is_right)
        return float(words.split(":")[0]) if self.is_number else words

    def mark(self, given):
        for answer in self.answers:
            if not self.is_number and answer.words == given:
                return answer
            if self.is_number and (
                answer.words == "*" or answer.range[0] <= float(given) <= answer.range[1]
            ):
                return answer
        raise LookupError(f"{given!r} is not on the menu of {self.label}.")


class Question(NamedTuple):
    name: str
    html: str  # Without its gaps.
    gaps: list
    feedback: str

    @property
    def words(self):
        return shown(self.html)

    @property
    def marks(self):
        return sum(gap.marks for gap in self.gaps)

    def all_words(self):
        answers = [answer for gap in self.gaps for answer in gap.answers]
        options = [a.words for gap in self.gaps if not gap.is_number for a in gap.answers]
        return " ".join([self.name, self.words, self.feedback, *options, *(a[2] for a in answers)])


def _gap(match):
    before = match.string[: match.start()]
    section = shown(re.findall("<strong>(.*?)</strong>", before)[-1])
    label = shown(before.rpartition("<li>")[2]).removesuffix(": ")
    answers = []
    for part in match[3].split("~"):
        sign, words, feedback = ANSWER.fullmatch(part).groups("")
        answers.append(Answer(sign == "=", *(shown(html.unescape(t)) for t in (words, feedback))))
    is_number = match[2] == "NUMERICAL"
    # Moodle refuses the whole question otherwise.
    assert any(answer.is_right for answer in answers) and (is_number or len(answers) > 1)
    assert not is_number or all(answer.words == "*" or answer.range for answer in answers)
    return Gap(section, label, int(match[1]), is_number, answers)


def questions(path):
    root, found = ElementTree.parse(path).getroot(), []
    assert root.tag == "quiz" and root[0].get("type") == "category"
    for question in root.findall("question[@type='cloze']"):
        assert question.find("questiontext").get("format") == "html"
        text = question.findtext("questiontext/text")
        rest, feedback = GAP.sub("", text), shown(question.findtext("generalfeedback/text"))
        assert not set(rest) & set("{}")
        gaps = list(map(_gap, GAP.finditer(text)))
        found.append(Question(question.findtext("name/text"), rest, gaps, feedback))
    return found
