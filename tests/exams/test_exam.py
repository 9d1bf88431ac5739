"""Each sheet is read back from its Markdown, and solved by the oracle."""

import csv
import re
from fractions import Fraction
from itertools import combinations

import numpy as np
import oracle
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier

import dtbook as dt
from dtcourse.cli import main

MARGIN = 0.02  # More than rounding every impurity to two places can move two gains together.


def sections(path):
    return re.split(r"## Question \d+\n", path.read_text(encoding="utf-8").replace("\\", ""))[1:]


def grid(question):
    names, _, *rows = (
        line.strip("| ").split(" | ") for line in question.splitlines() if line.startswith("|")
    )
    return names, [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


def winner(options):
    """The name and value of the greatest, which must be well ahead."""
    (value, name), *rest = sorted(((value, name) for name, value in options.items()), reverse=True)
    assert value - (rest[0][0] if rest else 0) > MARGIN
    return name, value


def candidates(names, X, y, rows, criterion):
    found = {}
    for column, cut, parts in oracle.questions(X, rows, multiway=True):
        name = names[column] + (f" ≤ {float(cut):g}" if cut is not None else "")
        found[name] = oracle.gain([[y[r] for r in part] for part in parts], criterion), parts
    return found


def solve_costs(question):
    """By trying every way to label the leaves."""
    miss, alarm = map(int, re.findall(r"costs (\d+)", question))
    rows = grid(question)[1]
    choices = {
        " and ".join(row[0] for row in called): -sum(
            alarm * r[2] if r in called else miss * r[1] for r in rows
        )
        for n in range(4)
        for called in combinations(rows, n)
    }
    name, cost = winner(choices)
    return f"call back {name},", Fraction(-cost, sum(row[1] + row[2] for row in rows))


def solve_adaboost(names, rows, row):
    """With the say and the exponential, as the algorithm is usually written."""
    X, y = [[row[1]] for row in rows], np.array([int(row[2]) for row in rows])
    weights = np.array([float(Fraction(row[3])) for row in rows])
    stumps = {
        f"{sign:+} if {names[1]} ≤ {float(cut):g},": np.array(
            [sign if x <= cut else -sign for [x] in X]
        )
        for _, cut, _ in oracle.questions(X, range(len(X)))
        for sign in (1, -1)
    }
    stumps |= {f"always {sign}": np.full(len(y), sign) for sign in (1, -1)}
    name, least = winner({name: -weights[says != y].sum() for name, says in stumps.items()})
    assert len(set(names)) == len(names)
    weights *= np.exp(-np.log((1 + least) / -least) / 2 * y * stumps[name])
    return name, (weights / weights.sum())[row - 1]


def solve_xgboost(question, rows):
    one, lam, cut = re.search(r"Write 1 for (\w+).*λ = (\d).* ≤ ([\d.]+)", question).groups()

    def leaf(rows):
        G, H = sum(Fraction(1, 2) - (label == one) for _, label in rows), Fraction(len(rows), 4)
        w = -G / (H + int(lam))
        return w, G * w + (H + int(lam)) * w**2 / 2

    (a, left), (b, right) = (
        leaf([r for r in rows if (r[0] <= float(cut)) == yes]) for yes in (True, False)
    )
    return f"the leaves add {a} and {b},", 2 * (leaf(rows)[1] - left - right)


def solve_residuals(rows):
    X, y = [row[1:2] for row in rows], [row[2] for row in rows]
    model = GradientBoostingRegressor(n_estimators=2, learning_rate=1, max_depth=1).fit(X, y)
    return "a sum of squares", sum((model.predict(X) - y) ** 2)


def solve_bagging(question, rows):
    votes = {}
    for draw in re.search(r"rows: (.*?)\. ", question)[1].split(";"):
        drawn = [rows[int(number) - 1] for number in draw.split(",")]
        stump = DecisionTreeClassifier(max_depth=1)
        stump.fit([row[1:2] for row in drawn], [row[2] for row in drawn])
        for row in rows:
            if row not in drawn:
                votes.setdefault(row[0], []).append(stump.predict([row[1:2]])[0] != row[2])
    assert all(np.mean(wrong) != 0.5 for wrong in votes.values())
    return "an out-of-bag error", np.mean([np.mean(wrong) > 0.5 for wrong in votes.values()])


def solve_validation(question, names, rows):
    """By trying every way to prune the tree, as the sheet draws it."""
    lines = (line[4:] for line in question.split("```text\n")[1].split("\n```")[0].splitlines())
    first, second = re.search(r"Counts are \[(\w+), (\w+)", question).groups()

    def prunings(rows, line):
        """The training rows' lead for the first class, and each pruning's errors and leaves."""
        words = line.split(": ", 1)[-1]
        if leaf := re.fullmatch(r"(\w+) \((\d+) of (\d+) rows?\)", words):
            lead, ways = (2 * int(leaf[2]) - int(leaf[3])) * (1 if leaf[1] == first else -1), []
        else:
            column, _, cut = words.rstrip("?").partition(" ≤ ")
            j, line = names.index(column), next(lines)
            listed = re.findall(r"\w+", line.split(":")[0])
            yes = [row for row in rows if (row[j] <= float(cut) if cut else row[j] in listed)]
            a, left = prunings(yes, line)
            b, right = prunings([row for row in rows if row not in yes], next(lines))
            lead, ways = a + b, [(e + f, m + n) for e, m in left for f, n in right]
        return lead, [*ways, (sum(row[-1] == (second if lead > 0 else first) for row in rows), 1)]

    errors, leaves = min(prunings(rows, next(lines))[1])
    return f"{leaves} leaves,", Fraction(errors, len(rows))


def solve(question, key):
    """The words that the answer must start with, and the value that it must end with."""
    words = {"entropy": "entropy", "gain ratio": "gain_ratio", "variance": "squared_error"}
    criterion = next((name for word, name in words.items() if word in question), "gini")
    impurity = oracle.IMPURITY[criterion]
    if "weakest link" in question:
        nodes = {
            n: oracle.labels_of([int(a), int(b)])
            for n, a, b in re.findall(r"([A-G]) \[(\d+), (\d+)\]", question)
        }
        cost = {
            name: len(labels) * impurity(labels) / len(nodes["A"]) for name, labels in nodes.items()
        }
        below = {"A": "DEFG", "B": "DE", "C": "FG"}
        name, value = winner(
            {n: (sum(map(cost.get, b)) - cost[n]) / (len(b) - 1) for n, b in below.items()}
        )
        return f"{name}, with", -value
    if "patients" in question:
        return solve_costs(question)
    names, rows = grid(question)
    if "AdaBoost" in question:
        return solve_adaboost(names, rows, int(re.search(r"row (\d) then", key)[1]))
    if "validation rows" in question:
        return solve_validation(question, names, rows)
    if "Boost for two rounds" in question:
        return solve_residuals(rows)
    if "bootstrap" in question:
        return solve_bagging(question, rows)
    if "XGBoost" in question:
        return solve_xgboost(question, rows)
    if "A node holds" in question:
        return "", impurity(oracle.labels_of([count for _, count in rows]))
    X, y = [row[:-1] for row in rows], [row[-1] for row in rows]
    assert len(rows) <= 12
    assert len(set(map(tuple, X))) == len(set(map(tuple, rows)))  # No contradictions.
    if "whole tree" in question:

        def lines(rows):
            if len({y[r] for r in rows}) == 1:
                return [f"{y[rows[0]]} ({len(rows)} of {len(rows)} row"]
            found = candidates(names, X, y, rows, criterion)
            name, _ = winner({name: gain for name, (gain, _) in found.items()})
            return [f"{name}?", *(line for part in found[name][1] for line in lines(part))]

        drawn = key.split("```text\n")[1].split("\n```")[0].splitlines()
        for line, expected in zip(drawn, lines(range(len(y))), strict=True):
            assert line.split(": ")[-1].startswith(expected)
        return "the tree above", None
    gains = {
        name: gain for name, (gain, _) in candidates(names, X, y, range(len(y)), criterion).items()
    }
    if "better question" in question:
        gains = {name: gains[name] for name in re.findall(r'"(.*?)\?"', question)}
    name, value = winner(gains)
    return f"{name}, with", value


USUAL = ["impurity", "compare", "threshold", "tree", "link"]
FURTHER = [
    "ratio",
    "regression",
    "costs",
    "adaboost",
    "xgboost",
    "validation",
    "residuals",
    "bagging",
]


@pytest.mark.parametrize("kinds", [USUAL, FURTHER], ids=["usual", "further"])
@pytest.mark.parametrize("seed", range(4))
def test_keys_agree_with_the_oracle(tmp_path, seed, kinds):
    questions, keys = map(sections, dt.write_exam(tmp_path, 20, seed, kinds=kinds).files[:2])
    assert len(set(questions)) == len(keys) == 20
    for question, key in zip(questions, keys, strict=True):
        assert key.startswith(question.rstrip())
        assert "Answer" not in question
        answer = re.search(r"Answer: (.*)\.", key)[1]
        start, value = solve(question, key)
        assert answer.startswith(start)
        if value is not None:
            assert float(answer.split()[-1]) == pytest.approx(value, rel=5e-3)
            for exact in re.findall(r"(?:^|gain |= )(\d+/\d+) [=≈]", answer):
                assert abs(Fraction(exact) - value) < 1e-12
                assert Fraction(exact).denominator <= 400


def test_the_same_counts_are_not_asked_under_two_criteria(tmp_path):
    questions = sections(dt.write_exam(tmp_path, 40, 0, kinds=["impurity"]).files[0])
    assert len({tuple(sorted(count for _, count in grid(q)[1])) for q in questions}) == 40


def test_a_sheet_mixes_all_that_was_asked_for(tmp_path):
    questions = sections(dt.write_exam(tmp_path, 20, 0).files[0])
    trees = [q for q in questions if "whole tree" in q]
    assert len({("entropy" in q, "midpoint" in q) for q in trees}) == 4


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    for name, seed in [("a", "1"), ("b", "1"), ("c", "2")]:
        assert main(["exam", "--count", "5", "--seed", seed, "--out", str(tmp_path / name)]) == 0
    a, b, c = (
        [path.read_bytes() for path in sorted((tmp_path / name).iterdir())] for name in "abc"
    )
    assert a == b != c


def test_choices_and_refusals(tmp_path):
    sheet, key, *_ = dt.write_exam(
        tmp_path, 4, 0, kinds=["compare"], criteria=["gini"], columns=["categorical"]
    ).files
    assert all("Gini" in q and "own branch" in q for q in sections(sheet))
    sheet.unlink()
    with pytest.raises(FileExistsError, match=r"key\.md"):
        dt.write_exam(tmp_path)
    assert (sheet.exists(), len(sections(key))) == (False, 4)
    with pytest.raises(ValueError, match="numeric columns"):
        dt.write_exam(tmp_path, kinds=["threshold"], columns=["categorical"])
    with pytest.raises(ValueError, match="too few new 'impurity' question"):
        dt.write_exam(tmp_path / "many", 200, kinds=["impurity"], criteria=["gini"])


def test_versions_are_alike_and_differ(tmp_path):
    paths = dt.write_exam(tmp_path, 13, 0, kinds=USUAL + FURTHER, versions=3).files[:6]
    assert [path.name for path in paths[:3]] == ["questions-1.md", "key-1.md", "questions-2.md"]
    with (tmp_path / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert [row["kind"] for row in table] == (USUAL + FURTHER) * 3
    assert len({(row["question"], row["decimal"]) for row in table}) >= 36
    sheets, keys = (list(map(sections, paths[start::2])) for start in (0, 1))
    for versions in zip(*sheets, strict=True):
        assert len(set(versions)) == 3
        assert len({("entropy" in q, "own branch" in q) for q in versions}) == 1
    for versions in zip(*keys, strict=True):
        first, *others = (key.count("begin{aligned}") for key in versions)
        assert all(abs(other - first) <= first / 5 for other in others)
    for row in table:
        version, number = int(row["version"]), int(row["question"])
        value = solve(sheets[version - 1][number - 1], keys[version - 1][number - 1])[1]
        assert value is None or float(row["decimal"]) == pytest.approx(value, abs=5.1e-5)
        assert all(cell[0].isalpha() for cell in row.values() if "/" in cell)
    for name in ("questions-2.md", "key-2.md", "questions-2.html", "key-2.html"):
        assert f"exam {table[0]['exam']}, version 2" in (tmp_path / name).read_text(
            encoding="utf-8"
        )


def test_the_printed_sheet_has_room_and_marks_and_no_answers(tmp_path):
    dt.write_exam(tmp_path, 5, 0)
    sheet, key = (
        (tmp_path / f"{n}.html").read_text(encoding="utf-8") for n in ("questions", "key")
    )
    marks = list(map(int, re.findall(r"\[(\d+) marks\]", sheet)))
    assert len(marks) == 5 and f"{sum(marks)} marks in all" in sheet
    assert "Name:" in sheet and "Answer" not in sheet
    assert (sheet.count('class="tree"'), key.count('class="tree"')) == (1, 2)
    assert "<mfrac>" in key and "\\" not in key


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--versions", "0"], "versions"),
        (["--versions", "201"], "can have 200 versions"),
        (["--versions", "6", "--count", "200"], "can have 5 versions"),
        (["--count", "200", "--kinds", "impurity"], "too few new"),
    ],
)
def test_a_request_that_cannot_be_met_gets_one_line_and_no_files(
    tmp_path, capsys, options, message
):
    assert main(["exam", "--out", str(tmp_path / "exam"), *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line
    assert list(tmp_path.iterdir()) == []


def test_sheets_of_two_runs_are_not_mixed(tmp_path):
    dt.write_exam(tmp_path, 1, versions=3)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(FileExistsError, match=r"questions-3\.html"):
        dt.write_exam(tmp_path, 1, seed=1, versions=2, overwrite=True)
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_a_class_of_two_hundred_gets_sheets_that_share_one_question_at_most(tmp_path):
    files = dt.write_exam(tmp_path, 3, 0, kinds=["costs"], versions=200).files
    sheets = [{re.sub(r"Version \d+", "", q) for q in sections(path)} for path in files[:400:2]]
    shared = [len(one & other) for one, other in combinations(sheets, 2)]
    assert max(shared) < 3 and shared.count(2) < len(shared) / 200
