"""What a teacher relies on to set an exam: a secret seed, marks, rules, and no repeats."""

import csv
import math
import re
from fractions import Fraction

import cloze
import oracle
import pytest

import dtbook as dt
from dtcourse.cli import main
from dtcourse.exams import KINDS
from tools.japanese_checks import words_in


def read(path):
    return path.read_text(encoding="utf-8").replace("\\", "")


def answers(folder):
    with (folder / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def quiz(folder):
    return cloze.questions(folder / "moodle.xml")


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    dt.write_exam(folder, 26, 80417736290551843926, kinds=list(KINDS), versions=2)
    return folder


def test_only_the_keys_hold_the_seed(exam):
    holding = [path.name for path in sorted(exam.iterdir()) if "804177" in read(path)]
    assert holding == ["key-1.html", "key-1.md", "key-2.html", "key-2.md"]


def test_a_random_seed_is_new_each_time_and_the_key_says_how_to_repeat_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = {"kinds": ["costs", "impurity"], "criteria": ["entropy"], "versions": 2}
    first, second = (dt.write_exam(name, 2, **options) for name in "ab")
    assert first.seed != second.seed and first.seed > 10**12 and first.warnings == ()
    categories = [set(re.findall("<text>Decision.*", read(w.files[-1]))) for w in (first, second)]
    assert len(categories[0] | categories[1]) == 4
    assert main(re.search("again: dtbook (.*)", read(first.files[1]))[1].split()) == 0
    for path in first.files:
        assert path.read_bytes() == (tmp_path / "exam" / path.name).read_bytes()


@pytest.mark.parametrize("seed", [[], ["--seed", "80417736290551843926"]])
def test_the_command_says_what_it_wrote_and_who_else_could(tmp_path, capsys, seed):
    assert main(["exam", "--count", "1", "--out", str(tmp_path), *seed]) == 0
    *warnings, last = capsys.readouterr().err.splitlines()
    assert last.startswith("Wrote 6 files") and len(warnings) == bool(seed)


def test_a_seed_is_a_whole_number_or_random(tmp_path):
    for seed in ("secret", -1, 1.5):
        with pytest.raises(ValueError, match="seed must be"):
            dt.write_exam(tmp_path, 1, seed)


def test_every_format_gives_the_same_marks_and_the_steps_add_up(exam):
    rows = [row for row in answers(exam) if row["version"] == "2"]
    marks = [int(row["marks"]) for row in rows]
    # Two for each number that takes a sum, and one for each other result.
    fixed = {"impurity": 2, "compare": 5, "link": 7, "ratio": 5, "costs": 7, "adaboost": 15}
    assert [row["marks"] for row in rows if row["kind"] in fixed] == [*map(str, fixed.values())] * 2
    assert marks == [int(row["marks"]) for row in answers(exam) if row["version"] == "1"]
    for name in ("questions-2.md", "questions-2.html", "key-2.md", "key-2.html"):
        text = read(exam / name)
        assert list(map(int, re.findall(r"Version 2 \[(\d+) marks\]", text))) == marks
        assert f"{sum(marks)} marks in all" in text
    cell = r"<td>(\d)</td></tr>"
    formats = [
        (r"\[(\d)\]", [row["steps"] for row in rows]),
        (r"(\d) \|\n", re.findall(r"(?s)\| value \| marks.*?\n(?=\n|$)", read(exam / "key-2.md"))),
        (cell, re.findall(r"<th>value</th><th>marks.*?</table>", read(exam / "key-2.html"))),
    ]
    for pattern, tables in formats:
        steps = [list(map(int, re.findall(pattern, table))) for table in tables]
        assert list(map(sum, steps)) == marks
    for row, question in zip(rows, quiz(exam)[1::2], strict=True):
        # Below its root, a quiz tests a tree by its predictions.
        assert question.marks == int(row["marks"]) or row["kind"] == "tree"
        value = float(row["decimal"])
        assert any(gap.right == pytest.approx(value, abs=6e-5) for gap in question.gaps)


def test_the_logarithms_are_right_and_enough(exam):
    for name in ("questions-1.md", "questions-1.html"):
        words = re.sub(r"<.*?>|[|:-]", " ", read(exam / name))
        numbers, logs = re.search(r"n ([\d\s]+)log₂ n([\d.\s]+)", words).groups()
        table = dict(zip(map(int, numbers.split()), logs.split(), strict=True))
        assert table == {n: f"{math.log2(n):.4f}" for n in (3, 5, 7, 11, 13, 17, 19)}
    assert set(map(int, re.findall(r"log₂(\d+)", read(exam / "key-1.md")))) <= set(table)


def test_a_moodle_question_carries_the_rules_that_it_needs(exam):
    for question in quiz(exam):
        posed = question.words.split("Work all of that")[0]
        assert ("in bits" in posed) == bool(re.search("entropy|gain ratio", posed))
        assert ("weighted mean" in posed) == ("gain" in posed and "XGBoost" not in posed)


def test_moodle_names_swapped_weights(tmp_path):
    dt.write_exam(tmp_path, 8, 0, kinds=["threshold"], criteria=["gini"])
    named = 0
    for question, row in zip(quiz(tmp_path), answers(tmp_path), strict=True):
        cut = float(re.search(r"≤ ([\d.]+)", row["answer"])[1])
        cells = re.findall(r"<td>(\d)</td><td>([a-z]+)</td>", question.html)
        yes, no = ([y for x, y in cells if (int(x) <= cut) == side] for side in (True, False))
        gini = oracle.IMPURITY["gini"]
        swapped = gini(yes + no) - Fraction(len(no) * gini(yes) + len(yes) * gini(no), len(cells))
        [gap] = [gap for gap in question.gaps if gap.label.endswith(f"≤ {cut:g}?, gain")]
        named += "swapped" in gap.mark(swapped).feedback
    assert named >= 3


@pytest.mark.parametrize("seed", range(4))
def test_no_answer_comes_twice_on_a_sheet(tmp_path, seed):
    kinds = ["compare", "threshold"]
    dt.write_exam(tmp_path, 12, seed, kinds=kinds, criteria=["gini"], versions=2)
    assert len({(row["version"], row["decimal"]) for row in answers(tmp_path)}) == 24


def test_xgboost_counts_do_not_come_again_with_another_lambda(tmp_path):
    dt.write_exam(tmp_path, 60, 0, kinds=["xgboost"])
    seen = set()
    for key in read(tmp_path / "key.md").split("## Question")[1:]:
        G, H = (re.findall(rf"“(?:yes|no)” \| {name} \| .*? = (\S+)", key) for name in "GH")
        children = [tuple(map(Fraction, sums)) for sums in zip(G, H, strict=True)]
        seen.add(min(tuple(sorted((sign * G, H) for G, H in children)) for sign in (1, -1)))
    assert len(seen) == 60


def test_xgboost_questions_do_not_run_out_in_forty_versions(tmp_path):
    dt.write_exam(tmp_path, 2, seed=1, kinds=["xgboost"], versions=40)
    assert len(answers(tmp_path)) == 80


def test_a_japanese_exam_has_the_same_answers_and_no_english(tmp_path, monkeypatch):
    monkeypatch.setattr("dtbook.text.translation._chosen", None)
    for language in ("en", "ja"):
        options = f"--seed 3 --count {len(KINDS)} --language {language} --kinds".split()
        assert main(["exam", "--out", str(tmp_path / language), *options, *KINDS]) == 0
    english, ours = ([row["decimal"] for row in answers(tmp_path / f)] for f in ("en", "ja"))
    assert ours == english
    for name in ("questions.md", "key.md"):
        text = (tmp_path / "ja" / name).read_text(encoding="utf-8").split("\n---\n")[1]
        assert words_in(text.replace("XGBoost", "")) == []
    for question in quiz(tmp_path / "ja"):
        assert words_in(question.all_words().replace("XGBoost", "")) == []
