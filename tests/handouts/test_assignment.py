"""Her own table as an assignment. The files are read back, and the oracle works the sheet."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import cloze
import homework_oracle as oracle
import pandas as pd
import pytest
from homework import near, number
from oracle import questions

import dtbook as dt
from dtcourse.cli import main

SAMPLES = [[1, 1, 2, 3, 4, 6, 6, 7, 9], [1, 2, 2, 4, 5, 5, 8, 8, 9], [2, 3, 3, 5, 6, 7, 7, 8, 8]]
# Its root ties: sky and wind both gain 1/8, and lead to different trees.
TIED = """sky,wind,road,go
sun,calm,dry,yes
sun,calm,wet,yes
sun,gale,dry,yes
sun,gale,wet,no
rain,calm,wet,yes
rain,calm,dry,no
rain,gale,dry,no
rain,gale,wet,no
"""
LONG = TIED + TIED.split("\n", 1)[1] * 5
WIDE = "\n".join(map(",".join, ([*"abcdefghijklm", "go"], "p" * 14, "q" * 14)))


def plain(path):
    """A Markdown file's text, without its escapes and its signs for a formula."""
    return re.sub(r"\\|\$", "", path.read_text("utf-8"))


def tables(markdown):
    """Each table, as rows of cells under its header."""
    blocks = (block.splitlines() for block in markdown.split("\n\n") if block.startswith("| "))
    cells = ([[c.strip() for c in line[1:-1].split("|")] for line in b] for b in blocks)
    return [[header, *rows] for header, _, *rows in cells]


class Set(NamedTuple):
    sheet: str
    key: str
    quiz: cloze.Question

    def results(self):
        """The key's lines, each with its part."""
        [(_, *lines)] = [table for table in tables(self.key) if table[0][-1] == "marks"]
        for i, line in enumerate(lines):
            line[0] = line[0] or lines[i - 1][0]
        return lines

    def check(self, label, expected, in_quiz=None, part=""):
        """The key's values for the steps with this label, and what the quiz gives marks to."""
        lines = [line for line in self.results() if part in line[0]]
        values = [value for _, step, value, _ in lines if re.search(label, step)]
        gaps = [g for g in self.quiz.gaps if part in g.section and re.search(label, g.label)]
        asked = expected if in_quiz is None else in_quiz
        if expected and isinstance(expected[0], str):
            assert [re.split(r";| \(a tie", value)[0] for value in values] == expected
        else:
            assert list(map(number, values)) == near(expected)
            assert [gap.right for gap in gaps] == near(asked)
        assert len(gaps) == len(asked)
        assert all(gap.mark(value).is_right for gap, value in zip(gaps, asked, strict=True))


def assign(folder, table, target="y", **options):
    paths = {"questions": folder / "q.md", "key": folder / "k.md", "moodle": folder / "m.xml"}
    dt.explain_table(table, target, **paths, overwrite=True, **options)
    sheet, key = (plain(paths[name]) for name in ("questions", "key"))
    found = Set(sheet, key, *cloze.questions(paths["moodle"]))
    total = sum(int(line[-1]) for line in found.results())
    assert re.findall(r"(\d+) marks? in all", sheet + key) == [str(total)] * 2
    return found


def frame(case):
    rows = [[x and float(x), c, y if isinstance(y, str) else float(y), float(w)]
            for (x, c), y, w in zip(case.X, case.y, case.w, strict=True)]  # fmt: skip
    return pd.DataFrame(rows, columns=["x", "c", "y", "w"])


def read_back(table):
    """A table of a sheet, as a student would take it."""

    def cell(text):
        return None if text == "?" else text if text[0].isalpha() else Fraction(text)

    _, *rows = ([*map(cell, row[1:]), None, None] for row in table)
    return oracle.Case([r[:2] for r in rows], [r[2] for r in rows], [r[3] or 1 for r in rows])


def set_case(folder, seed, quantity=False, with_test=True, weighted=None, **options):
    """The assignment for a seeded table, and the table and the held-out rows that it prints."""
    case, test = oracle.case(seed, quantity, n_categories=3, weighted=weighted)
    options |= {"drop": ["w"]} if set(case.w) == {1} else {"weight": "w"}
    options |= {"test": frame(test)} if with_test else {}
    options |= {"criterion": "squared_error"} if quantity else {}
    found = assign(folder, frame(case), keep=["x", "c"], **options)
    printed = [read_back(table) for table in tables(found.sheet) if table[0][0] == "row"]
    assert printed == [case, test][: 1 + with_test]
    return found, *printed


def check_held_out(found, test, said):
    found.check("", said, part="to predict")
    misses = sum(w * oracle.miss(y, s) for y, s, w in zip(test.y, said, test.w, strict=True))
    found.check("^error rate|^mean squared error", [misses / sum(test.w)])


def best_of_each_column(node, criterion):
    gains = oracle.gains(node.case, node.rows, criterion, node.multiway)
    by_column = ([gain for question, gain in gains if question[0] == column] for column in (0, 1))
    # A column with only one question comes first.
    return [max(each) for each in sorted(filter(None, by_column), key=lambda each: len(each) > 1)]


@pytest.mark.parametrize("seed", range(8))
def test_a_tree(tmp_path, seed):
    criterion, multiway = (
        ["gini", "entropy", "gain_ratio", "squared_error"][seed // 2],
        seed % 3 == 0,
    )
    quantity = criterion == "squared_error"
    options = {"multiway": multiway, "criterion": criterion}
    found, case = set_case(tmp_path, seed, quantity, with_test=False, **options)
    tree = oracle.grow(case, criterion, multiway=multiway)
    gains = [best_of_each_column(node, criterion) for node in tree.walk() if node.children]
    found.check("gain", [gain for each in gains for gain in each], in_quiz=gains[0])
    found.check("leaf predicts", [leaf.says for leaf in tree.leaves()], in_quiz=[])

    assert {gap.section for gap in found.quiz.gaps} == {
        "The root",
        "The rows to predict",
        "At the end",
    }
    assert found.quiz.gaps[-1].right == len(tree.leaves())
    lines = re.findall("<tr>(.*?)</tr>", found.quiz.html.split("<table")[-1])
    new = read_back([re.findall("<t[hd]>(.*?)</t[hd]>", line) for line in lines])
    gaps = [gap for gap in found.quiz.gaps if gap.section == "The rows to predict"]
    assert len(new) == len(gaps) == 4
    assert all(gap.mark(tree.end(row).says).is_right for gap, row in zip(gaps, new.X, strict=True))
    assert len({gap.right for gap in gaps}) > 1


def pruned_upwards(node, cost, verdicts):
    if not node.children:
        return node
    branch = replace(node, children=[pruned_upwards(c, cost, verdicts) for c in node.children])
    leaf = replace(node, question=None, children=[])
    verdicts.append("cut" if cost(leaf) <= cost(branch) else "keep")
    return leaf if verdicts[-1] == "cut" else branch


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("way", ["reduced-error", "pessimistic"])
def test_pruning_upwards(tmp_path, seed, way):
    found, case, test = set_case(tmp_path, seed, prune=way)
    tree, verdicts = oracle.grow(case, "gini"), []

    def passes(row, node):
        return tree.end(row).rows[0] in node.rows

    def cost(node):
        if way == "pessimistic":
            return node.errors(case.take(node.rows)) + Fraction(len(node.leaves()), 2)
        return node.errors(test.take([i for i, row in enumerate(test.X) if passes(row, node)]))

    pruned = pruned_upwards(tree, cost, verdicts)
    found.check("cut or keep", verdicts)
    if way == "pessimistic":
        found.check("before|after", [cost(each) / sum(case.w) for each in (tree, pruned)])
    check_held_out(found, test, [pruned.end(row).says for row in test.X])
    assert found.sheet.count("rows)") + found.sheet.count("row)") == len(tree.leaves())


@pytest.mark.parametrize("seed", range(4))
def test_cost_complexity(tmp_path, seed):
    alpha = Fraction(1, 17)
    found, case, test = set_case(tmp_path, seed, prune="cost-complexity", alpha=alpha, max_depth=3)
    tree = oracle.grow(case, "gini", 3)

    def cost(node):
        return sum(leaf.impurity("gini") for leaf in node.leaves()) / sum(case.w)

    links = [node for node in tree.walk() if node.children]
    alphas = [(cost(replace(n, children=[])) - cost(n)) / (len(n.leaves()) - 1) for n in links]
    first = [line for line in found.results() if line[0] == "Round 1" and "alpha" in line[1]]
    assert [number(line[2]) for line in first] == near(alphas)
    assert [gap.right for gap in found.quiz.gaps if "alpha" in gap.label] == near(alphas)
    best = oracle.smallest_best(tree, lambda each: cost(each) + alpha * len(each.leaves()))
    found.check("number of leaves", [len(best.leaves())])
    check_held_out(found, test, [best.end(row).says for row in test.X])
    assert "Round 2" not in found.quiz.words  # Its nodes would show what round 1 has cut.


@pytest.mark.parametrize("seed", [0, 1, 3, 6])
def test_adaboost(tmp_path, seed):
    found, case, test = set_case(tmp_path, seed, adaboost=3)
    weights, errors, votes = [w / sum(case.w) for w in case.w], [], [0] * len(test)
    for _ in range(3):
        now = replace(case, w=weights)

        def wrong(stump):
            question, labels = stump
            sides = zip(question[2], labels, strict=True)
            return [r for part, label in sides for r in part if case.y[r] != label]

        stumps = [
            (q, labels) for q in questions(case.X, range(len(case))) for labels in ("ba", "ab")
        ]
        question, labels = stump = min(stumps, key=lambda s: oracle.weight(now, wrong(s)))
        errors.append(e := oracle.weight(now, wrong(stump)))
        for i, row in enumerate(test.X):
            sign = 1 if labels[oracle.branch(now, question, row)] == "b" else -1
            votes[i] += sign * math.log((1 - e) / e) / 2
        weights = [w / (2 * e if r in wrong(stump) else 2 - 2 * e) for r, w in enumerate(weights)]
    found.check("ε", errors)
    found.check("^α", [math.log((1 - e) / e) / 2 for e in errors])
    check_held_out(found, test, ["b" if vote > 1e-12 else "a" for vote in votes])


@pytest.mark.parametrize("seed", range(4))
def test_boosting(tmp_path, seed):
    found, case, test = set_case(tmp_path, seed, quantity=True, boost=2, rate="0.5")
    start = oracle.prediction(case, range(len(case)))
    residuals, said, leaves, squares = [y - start for y in case.y], [start] * len(test), [], []
    for _ in range(2):
        stump = oracle.grow(replace(case, y=residuals), "squared_error", 1)
        residuals = [r - stump.end(row).says / 2 for r, row in zip(residuals, case.X, strict=True)]
        said = [s + stump.end(row).says / 2 for s, row in zip(said, test.X, strict=True)]
        leaves += [leaf.says for leaf in stump.leaves()]
        squares.append(sum(w * r**2 for w, r in zip(case.w, residuals, strict=True)))
    found.check("leaf's value", leaves)
    found.check("sum of squares", squares)
    check_held_out(found, test, said)
    assert not any(re.search("[≤>=]|missing", gap.section) for gap in found.quiz.gaps)


@pytest.mark.parametrize("seed", [0, 3, 5, 6])
def test_bagging(tmp_path, seed):
    n = len(oracle.case(seed, n_categories=3)[0])
    samples = [[min(row, n) for row in sample] for sample in SAMPLES]
    found, case, test = set_case(tmp_path, seed, weighted=False, samples=samples, max_depth=2)
    [(_, *draws)] = [table for table in tables(found.sheet) if table[0][0] == "tree"]
    drawn = [[int(row) - 1 for row in rows.split(",")] for _, rows in draws]
    trees = [oracle.grow(case.take(rows), "gini", 2) for rows in drawn]

    def vote(row, voters):
        return max("ab", key=[tree.end(row).says for tree in voters].count)

    voters = [[t for t, rows in zip(trees, drawn, strict=True) if r not in rows] for r in range(n)]
    votes = {r: vote(case.X[r], each) for r, each in enumerate(voters) if each}
    found.check("vote", list(votes.values()), part="Out of bag")
    wrong = sum(case.y[r] != said for r, said in votes.items())
    found.check("out-of-bag error", [Fraction(wrong, len(votes))])
    check_held_out(found, test, [vote(row, trees) for row in test.X])
    assert all(gap.section.endswith("the root") for gap in found.quiz.gaps if "ask" in gap.label)


@pytest.mark.parametrize(
    "options", [{}, {"adaboost": 2}, {"samples": [[1, 2, 5, 6, 7], [2, 3, 4, 8, 8]]}], ids=str
)
def test_a_sheet_and_its_quiz_show_nothing_that_depends_on_the_answer(tmp_path, options):
    """With another column of targets, only that column, the code and the total may differ."""
    table = pd.DataFrame([line.split(",") for line in TIED.split()[1:]], columns=[*"uvw", "y"])
    seen = []
    for targets in ("yes yes yes no yes no no no", "no yes no yes yes yes no no"):
        found = assign(tmp_path, table.assign(y=targets.split()), **options)
        sheet = re.sub(r"(yes|no) \|\n|assignment \w+|\d+ marks", "", found.sheet)
        gaps = [
            gap
            for gap in found.quiz.gaps
            if gap.section not in ("The rows to predict", "At the end")
        ]
        menus = [[answer.words for answer in gap.answers] for gap in gaps if not gap.is_number]
        seen.append((sheet, [gap[:3] for gap in gaps], menus))
    assert seen[0] == seen[1]


def test_the_key_gives_the_other_side_of_a_tie_as_its_own_key_would(tmp_path):
    found = assign(tmp_path, TIED, "go")
    assert ["Node 1", "the question to ask", "sky?; wind? (a tie)", "1"] in found.results()
    assert "Node 1, the question to ask | wind? | Too many" in found.key and "ties='2'" in found.key
    dt.explain_table(TIED, "go", ties="2", key=tmp_path / "other.md")
    other = (tmp_path / "other.md").read_text("utf-8").replace("\\", "")
    outline = other.split("```text")[1].split("```")[0]
    assert outline.split()[:2] == ["1", "wind?"] and outline in found.key
    [choice] = [gap for gap in found.quiz.gaps if gap.label == "the question to ask"]
    assert [answer.is_right for answer in choice.answers] == [True, True, False]
    assert "take the column furthest left" in found.quiz.words


def test_a_small_change_is_listed_result_by_result(tmp_path):
    key = assign(tmp_path, "u,v,y\na,p,no\nb,q,yes\nb,q,yes", header=0).key
    assert tables(key)[-1][1][2:] == [
        "v?",
        "Node 2 (v = p) — what the leaf predicts: no. "
        "Node 3 (v = q) — what the leaf predicts: yes.",
    ]


def test_a_root_column_may_tie_with_itself_and_the_quiz_names_no_threshold(tmp_path):
    """By x, the classes go a b b a, so the two outer thresholds both gain 1/2 − 1/3."""
    table = "x,z,y\n1,1,a\n2,5,b\n4,6,b\n7,2,a"
    found = assign(tmp_path, table, root="x", max_depth=1, keep=["x", "z"])
    assert [line[1] for line in found.results()[:2]] == [
        "x, its best gain",
        "the question to ask",
    ]
    assert found.results()[1][2] == "x ≤ 1.5?; x ≤ 5.5? (a tie)"
    found.check("gain", [Fraction(1, 6)])
    assert tables(found.key)[-1][1][2] == "x ≤ 5.5?" and "1.5" not in found.quiz.words + found.sheet
    assert dt.explain_table(table, "y", root="x", ties="2").tree.root.split.threshold * 2 == 11


def adaboost_runs(case, weights, rounds):
    """Every run of stumps that the ties allow, with each stump as its threshold."""
    if not rounds:
        return [()]
    stumps = [
        (
            cut,
            [r for part, label in zip(parts, way, strict=True) for r in part if case.y[r] != label],
        )
        for _, cut, parts in questions(case.X, range(len(case)))
        for way in ("ab", "ba")
    ]
    errors = [sum(weights[r] for r in wrong) for _, wrong in stumps]
    e, runs = min(errors), []
    for (cut, wrong), error in zip(stumps, errors, strict=True):
        new = [w / (2 * e if r in wrong else 2 - 2 * e) for r, w in enumerate(weights)]
        runs += [(cut, *rest) for rest in adaboost_runs(case, new, rounds - 1) if error == e]
    return runs


@pytest.mark.parametrize("classes", ["abbaab", "abababb", "abbabaab"])
def test_every_run_of_tied_stumps_can_be_read_off_the_key(tmp_path, classes):
    n = len(classes)
    key = assign(
        tmp_path, pd.DataFrame({"x": range(n), "y": [*classes]}), adaboost=2, keep=["x"]
    ).key

    def cut(words):
        return Fraction(re.search(r"≤ ([\d.]+)", words)[1])

    runs = [tuple(cut(line[1]) for line in tables(key)[0][1:])]
    for _, where, side, changes in tables(key)[-1][1:]:
        run = list(runs[int(after[1]) if (after := re.match(r"After line (\d+)", where)) else 0])
        run[int(re.search(r"Round (\d)", where)[1]) - 1] = cut(side)
        if "Round 2 — the stump" in changes:
            run[1] = cut(changes)
        runs.append(tuple(run))
    case = oracle.Case([[x] for x in range(n)], classes, [1] * n)
    expected = set(adaboost_runs(case, [Fraction(1, n)] * n, 2))
    assert set(runs) == expected and len(expected) > 1


def test_a_long_name_does_not_part_the_keys_columns(tmp_path):
    key = assign(tmp_path, TIED.replace("sky", "state_of_the_sky_on_the_morning_itself"), "go").key
    assert [len(table[0]) for table in tables(key)] == [4, 4]
    sheet = assign(tmp_path, TIED.replace("sky", "the_sky" * 9), "go").sheet
    assert [len(table[0]) for table in tables(sheet)] == [5]


def test_dates_and_numbered_classes_are_spoken_of_as_the_table_has_them(tmp_path):
    table = "day,y\n2024-01-01,0\n2024-01-04,0\n2024-01-09,1\n2024-02-01,1\n2024-01-06,?"
    found = assign(tmp_path, table, keep=["day"])
    assert "round down to a day" in found.sheet and "day ≤ 2024-01-06?" in found.key
    assert "earliest of: 0, 1." in found.quiz.words


def test_ties_in_a_tree_that_is_given_are_not_the_students(tmp_path):
    found = assign(tmp_path, TIED, "go", prune="pessimistic", ties="2")
    assert " 1  wind?" in found.sheet and "the question to ask" not in found.key


def test_a_given_tree_is_printed_and_only_the_rest_is_asked(tmp_path):
    found = assign(tmp_path, TIED, "go", tree="road?\n  dry: ...\n  wet: no")
    assert "road?\n  dry: ...\n  wet: no" in found.sheet
    sections = list(dict.fromkeys(gap.section for gap in found.quiz.gaps))
    assert sections == ["The root", "road = dry", "The rows to predict", "At the end"]
    found.check(r"road\?, gain", [0])  # Each side has two of each class.


SETTINGS = [
    (
        {"max_depth": 2, "min_gain": "0.05", "min_samples_leaf": 2, "weight": "w"},
        "two-way. The depth is at most 2 | least gain for a split is 0.05 | least 2 rows | "
        "counts just once | as its w says | A ? is a missing value | two groups | "
        "Find its error rate | follows most of those rows | order of c is: k00, k01, k02",
    ),
    (
        {"criterion": "gain_ratio", "multiway": True, "min_gain": "0.05"},
        "Each category gets a branch | least gain ratio for a split | that node's own prediction",
    ),
    ({"prune": "pessimistic", "penalty": "0.75"}, "training errors, plus 0.75."),
    (
        {"prune": "cost-complexity", "alpha": "1/30", "cost": "error"},
        "is its error rate times | price of a leaf is 1/30",
    ),
    ({"adaboost": 2}, "+1 for the class “b”, and −1 for “a” | 2 rounds | the same weight"),
    (
        {"boost": 3, "rate": "0.25", "start": 4, "max_depth": 2},
        "starts at 4. | at most 2 | rate, 0.25. | 3 rounds | Find its mean squared error",
    ),
]


@pytest.mark.parametrize(("options", "phrases"), SETTINGS)
def test_the_sheet_and_the_quiz_state_the_settings(tmp_path, options, phrases):
    case, test = oracle.case(6, "boost" in options, n_categories=3)
    drop = [] if "weight" in options else ["w"]
    found = assign(tmp_path, frame(case), test=frame(test), keep=["x", "c"], drop=drop, **options)
    for text in (found.sheet, found.quiz.words):
        assert [phrase for phrase in phrases.split(" | ") if phrase not in text] == []


def test_gains_that_are_too_low_for_a_split_are_marked(tmp_path):
    found = assign(tmp_path, TIED, "go", min_gain="0.2")
    found.check("gain", [Fraction(1, 8), Fraction(1, 8), 0])
    assert [line[1] for line in found.results()][3:] == ["what the leaf predicts"]
    found = assign(tmp_path, TIED, "go", min_gain="0.2", root="road")
    assert "Split the root however little" in found.sheet and " 1  road?" in found.key


def test_the_rounds_of_a_whole_path_are_counted(tmp_path):
    """The learners of chapter 8 have trees of 6, 4, 2 and 1 leaves."""
    table = pd.DataFrame({"lessons": range(1, 11), "y": [*"fffpffppfp"]})
    assign(tmp_path, table, prune="cost-complexity", keep=["lessons"]).check("of rounds", [3])


def test_a_trees_other_side_may_have_its_own_ties_and_its_own_total(tmp_path):
    """v and u ≤ 2 each cut off an a. Below v only u is left, but below u both columns tie."""
    table = pd.DataFrame({"v": [*"ppq"], "u": [1, 3, 5], "y": [*"aba"]})
    _, first, *later = tables(assign(tmp_path, table, keep=["u", "v"]).key)[-1]
    # The root has 2 + (1 + 2) + 1 marks, the node below it 2 + 2 + 1, and the leaves 3.
    assert first[2] == "u ≤ 2?" and "marked out of 14" in first[3]
    assert any(line[1].startswith("After line 1") and line[2] == "u ≤ 4?" for line in later)


def test_made_rows_are_new_and_need_no_further_rule(tmp_path):
    """Under u = p, no row has the category c."""
    table = "u,v,w,y p,a,s,no p,b,s,yes p,a,t,no q,c,s,yes q,a,t,yes q,a,s,yes q,c,t,yes"
    quiz = assign(tmp_path, table.replace(" ", "\n"), header=0, root="u").quiz
    rows = re.findall(r"<td>[A-D]</td><td>(.)</td><td>(.)</td><td>(.)</td>", quiz.html)
    assert rows and not any(row[:2] == ("p", "c") for row in rows)
    assert not any("leaf predicts" in gap.label for gap in quiz.gaps)
    quiz = assign(tmp_path, pd.concat(dt.datasets.weather(), axis=1), "play").quiz
    made = re.findall(r"<td>[A-D]</td>(.*?)</tr>", quiz.html)
    assert made and all(quiz.html.count(cells) == 1 for cells in made)


@pytest.mark.parametrize("options", [{"max_depth": 1}, {"adaboost": 1}, {"boost": 1}], ids=str)
def test_a_menu_lists_groupings_in_one_order_whichever_wins(tmp_path, options):
    menus = []
    for y in ("001111110", "011011100", "110100000"):
        table = pd.DataFrame({"c": [*"abcdabcdd"], "y": map(int, y)})
        gaps = assign(tmp_path, table, **options).quiz.gaps
        [menu] = [gap for gap in gaps if re.search("to ask|the stump", gap.label)]
        menus.append([answer.words for answer in menu.answers])
    assert menus[0] == menus[1] == menus[2]


def test_a_row_with_no_target_is_asked_for(tmp_path):
    found = assign(tmp_path, TIED + "sun,calm,dry,?\n", "go")
    assert tables(found.sheet)[-1][1:] == [["9", "sun", "calm", "dry"]]
    found.check("row 9: prediction", ["yes"])
    assert len([gap for gap in found.quiz.gaps if "prediction" in gap.label]) == 1 + 4


def test_a_tied_vote_on_a_new_row_is_right_either_way(tmp_path):
    """One stump cuts at 2, and the other at 6, so they differ at 4."""
    table = "x,y\n1,a\n3,b\n5,a\n7,b\n4,?"
    found = assign(tmp_path, table, samples=[[1, 2], [3, 4]], keep=["x"])
    assert ["The rows to predict", "row 5: vote", "a; b (a tie)", "1"] in found.results()
    assert all(answer.is_right for answer in found.quiz.gaps[-1].answers)


def test_nothing_is_said_of_the_file_or_its_identifiers(tmp_path, save):
    names = ["ID", *(f"S{4703 + 3 * i}" for i in range(8))]
    lines = (f"{names[i]};{line.replace(',', ';')}" for i, line in enumerate(TIED.split()))
    path = save("\n".join(lines), "secret-name.csv")
    assert "S4703" in str(dt.explain_table(path, "go"))
    found, clean = (assign(tmp_path, each, "go", test=each) for each in (path, TIED))
    assert found == clean
    assert [row[0] for row in tables(found.sheet)[1][1:]] == [str(n) for n in range(9, 17)]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (TIED, ["--ties", "2"], "usual tie rule, so write it without --ties 2"),
        (LONG, [], "up to 40 rows"),
        (TIED, ["--test", "long.csv"], "up to 40 rows"),
        (WIDE, ["--header", "0"], "12 features"),
        (TIED, ["--key", "key.pdf"], r"must end in \.html, \.htm or \.md"),
        (TIED, ["--key", "q.md"], "are one file"),
        (TIED, ["--tree", "leaf.txt"], "nothing for a student"),
    ],
)
def test_a_run_writes_all_its_files_or_none(save, monkeypatch, capsys, table, options, message):
    monkeypatch.chdir(save(table).parent)
    save("yes", "leaf.txt")
    save(LONG, "long.csv")
    files = ["--questions", "q.md", "--key", "k.html", "--moodle", "m.xml", "--page", "p.html"]
    assert main(["explain", "table.csv", "--target", "go", *files, *options]) == 1
    assert re.search(message, capsys.readouterr().err)
    assert sorted(path.name for path in save(table).parent.iterdir()) == [
        "leaf.txt",
        "long.csv",
        "table.csv",
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "gain_ratio", "root": "B"},
        {"prune": "cost-complexity"},
        {"prune": "pessimistic"},
        {"prune": "reduced-error"},
        {"adaboost": 2},
        {"boost": 2},
        {"samples": [[1, 2, 3], [2, 3, 4, 5]]},
    ],
    ids=str,
)
def test_in_japanese_no_english_is_left(tmp_path, monkeypatch, options):
    words_in = pytest.importorskip("tools.japanese_checks").words_in  # It needs the book's tools.
    monkeypatch.setattr("dtbook.text.translation._chosen", "ja")
    table = "A,B,Y\n1,P,0\n2,Q,1\n3,R,0\n?,P,1\n5,Q,0\n6,R,1\n7,P,1"
    paths = {"questions": tmp_path / "q.html", "key": tmp_path / "k.html"}
    dt.explain_table(
        table, "Y", test=table, keep=["A"], moodle=tmp_path / "m.xml", **paths, **options
    )
    texts = [cloze.shown(path.read_text("utf-8").split("</head>")[1]) for path in paths.values()]
    assert words_in(" ".join([*texts, cloze.questions(tmp_path / "m.xml")[0].all_words()])) == []
