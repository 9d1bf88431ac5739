"""Sheets and keys through pandoc, with the manual's commands; and a quiz through another parser."""

import re
import subprocess
from pathlib import Path
from zipfile import ZipFile

import cloze
import pandas as pd
import pytest
from moodle_xml_parser.parser import parse_bytes

import dtbook as dt
from dtcourse.exams import KINDS
from dtcourse.handouts.pandoc import SIGNS

MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"
NAMES = [
    "Größe (m²) ≥ 5 µm, 12 °C",
    "prix €/½ «œuf» ¿año?",
    r"a^2^ ~b~ 1--2 ... $x$ \alpha 5% #1 {y} & _z_ [l](m) <b> @n",
    "Donaudampfschifffahrtsgesellschaftskapitänswitwenrente" * 2,
]
TASKS = {
    "tree": {"criterion": "entropy"},
    "pruning": {"prune": "cost-complexity"},
    "adaboost": {"adaboost": 3},
    "boosting": {"boost": 2},
    "bagging": {"samples": [[1, 2, 3, 5, 8, 8], [2, 4, 6, 7, 9, 10]]},
}


def pandoc(source, ending):
    """The file that the manual's command makes. Nothing may be missing or run off the page."""
    command = re.search(rf"^pandoc key\.md -o key\.{ending}\b", MANUAL.read_text("utf-8"), re.M)
    words = command[0].replace("key", source.stem).split()
    log = subprocess.run([*words, "--verbose"], cwd=source.parent, capture_output=True, text=True)
    assert log.returncode == 0, log.stderr[-2000:]
    assert re.findall(r"Overfull \\hbox.*|Missing character.*|\[WARNING\].*", log.stderr) == []
    return source.with_suffix(f".{ending}")


def printed(source):
    """Each page's text. LaTeX doesn't warn of a listing that is too wide, so words are measured."""
    path = pandoc(source, "pdf")
    boxes = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, text=True).stdout
    assert max(map(float, re.findall(r'xMax="([\d.]+)"', boxes))) < 545  # The margin is at 539.
    text = subprocess.run(["pdftotext", "-raw", path, "-"], capture_output=True, text=True).stdout
    return text.split("\f")[:-1]


def in_word(source):
    with ZipFile(pandoc(source, "docx")) as archive:
        return archive.read("word/document.xml").decode()


def squeezed(text):
    return re.sub(r"\s|\u200b", "", text)


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    dt.write_exam(folder, 2 * len(KINDS), 7, kinds=KINDS)
    return folder


@pytest.mark.parametrize("name", ["questions", "key"])
def test_an_exam_of_all_the_kinds_compiles(exam, name):
    source = exam / f"{name}.md"
    markdown, text = source.read_text("utf-8"), "".join(printed(source))
    numbers = r"\d+\.\d+"
    assert set(re.findall(numbers, markdown.split("\n---\n")[1])) <= set(re.findall(numbers, text))
    assert re.findall(r"Question (\d+)", text) == [str(n + 1) for n in range(2 * len(KINDS))]
    assert text.count("≤") == markdown.count("≤") > 0
    word = in_word(source)
    assert word.count("<m:oMathPara>") == markdown.count("$$") / 2
    assert not re.search(r"<m:e ?/>|<m:e><m:r>(<m:rPr>.{,40}</m:rPr>)?<m:t>=", word)
    assert "\\" not in word and ("<m:f>" in word) == (name == "key")


def test_no_table_of_a_question_is_parted_by_a_page(exam):
    assert all(page.startswith("Question") for page in printed(exam / "questions.md")[1:])


@pytest.mark.parametrize("task", TASKS)
def test_an_assignment_compiles_and_its_key_is_short(tmp_path, task):
    table = pd.concat(dt.datasets.weather(), axis=1)
    table["play"] = (table["play"] == "yes").astype(int)
    paths = {"questions": tmp_path / "questions.md", "key": tmp_path / "key.md"}
    dt.explain_table(table, "play", **paths, **TASKS[task])
    assert len(printed(paths["questions"])) == 1 and len(printed(paths["key"])) <= 2
    assert "<m:oMath>" in in_word(paths["key"])


def test_her_text_stays_text_and_on_the_page(tmp_path):
    table = pd.DataFrame({name: [name, "(a) b", ": c", "I. d"] * 2 for name in NAMES})
    table = table.assign(**{f"x{i}": [i, 1, 2, 3, 1, 5, 8, 2] for i in range(8)})
    table["y"] = [NAMES[i] for i in (0, 1, 2, 3, 3, 1, 0, 2)]
    paths = {"questions": tmp_path / "questions.md", "key": tmp_path / "key.md"}
    dt.explain_table(table, "y", keep=list(table)[:-1], **paths)
    for path in paths.values():
        assert "Größe" in "".join(printed(path))
        word = in_word(path)
        assert all(squeezed(name) in squeezed(cloze.shown(word)) for name in NAMES[:3])
        assert not re.search("<w:(numPr|vertAlign|strike|hyperlink|i )", word)
        assert not re.search("[xα]", "".join(re.findall("<m:t>(.*?)</m:t>", word)))


def test_every_sign_that_we_declare_is_drawn(tmp_path):
    table = pd.DataFrame({"x": [1, 2, 4], "y": ["a", "a", " ".join(SIGNS)]})
    dt.explain_table(table, "y", questions=tmp_path / "questions.md", key=tmp_path / "key.md")
    assert all("≥" in "".join(printed(tmp_path / name)) for name in ("questions.md", "key.md"))


def test_japanese_goes_through_word(tmp_path, monkeypatch):
    monkeypatch.setattr("dtbook.text.translation._chosen", "ja")
    dt.write_exam(tmp_path, len(KINDS), 7, kinds=KINDS)
    word = in_word(tmp_path / "key.md")
    assert word.count("<m:oMathPara>") == (tmp_path / "key.md").read_text("utf-8").count("$$") / 2
    assert "ジニ不純度" in word and "\\" not in word


def test_another_parser_finds_the_same_gaps(exam):
    path = exam / "moodle.xml"
    theirs, ours = parse_bytes(path.read_bytes())["cloze"], cloze.questions(path)
    assert [question.name for question in theirs] == [question.name for question in ours]
    assert len(theirs) == 2 * len(KINDS)
    for one, other in zip(theirs, ours, strict=True):
        for found, gap in zip(one.gaps, other.gaps, strict=True):
            assert (found.sub_grade, found.sub_type == "NUMERICAL") == (gap.marks, gap.is_number)
            options = [(option.score == 100, option.answer) for option in found.options]
            assert options == [answer[:2] for answer in gap.answers]
