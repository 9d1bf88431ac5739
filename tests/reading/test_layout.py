"""Where the names and the data are found, on both sides of each rule in docs/reading-files.md.

As there, " / " stands for a line break.
"""

import pytest

from dtcourse.advice import Advice
from dtcourse.reading import Options, TableError, read_columns
from dtcourse.reading.notes import ColumnNotes, some
from dtcourse.reading.plain import check_size
from dtcourse.reading.spaces import spaced_rows
from dtcourse.reading.text import read_text


def read(text, /, target=None, **options):
    table = read_columns(text.replace(" / ", "\n"), "f", Options(**options), target)
    table.report.insist()
    return table


def shape(text, /, **options):
    """The names, and the number of rows."""
    table = read(text, **options)
    return ",".join(table.columns).replace("column ", "#"), table.n_rows


def asked(text, /, **options):
    """The first question, and its answers."""
    with pytest.raises(TableError) as error:
        read(text, **options)
    query = error.value.queries[0]
    return query.words, " ".join(f"{answer.name}={answer.value}" for answer in query.answers)


FOUR = "a,b,c,d / 1,2,3,p / 4,5,6,q"
XY = "x,y / 1,a / 2,b"
WHO = "who,x,y / Al,4,a / Bo,2,b"


@pytest.mark.parametrize(
    ("text", "options", "names", "n_rows"),
    [
        # Titles.
        (f"My,title / {FOUR}", {}, "a,b,c,d", 2),
        (f"Table 1,of,mine / {FOUR}", {}, "a,b,c,d", 2),
        (f"Table 1,of,my,own,data / {XY}", {}, "x,y", 2),
        ("Title,,, / 1,2,3,p / 4,5,6,q", {"header": None}, "#1,#2,#3,#4", 2),
        ("1,2,, / 1,2,3,p / 4,5,6,q", {"header": None}, "#1,#2,#3,#4", 3),
        ("Title, / 1,p / 4,q", {"header": None}, "#1,#2", 2),
        ("1 / 2 / 3", {"header": None}, "#1", 3),
        (f"Title / {FOUR} / 7,,,", {}, "a,b,c,d", 3),
        ("Title / 1,p", {"header": None}, "#1,#2", 1),
        (",y / 0,a / 1,b", {}, "#1,y", 2),
        (",,y / ,0,a / ,1,b", {}, "#1,y", 2),
        (",Title, / x,y,z / 1,2,a / 3,4,b", {}, "x,y,z", 2),
        ("Title / x,2,3 / y,a,b", {"sideways": True, "header": 0}, "x,y", 2),
        ("My own title / x y / 1 a / 2 b", {}, "x,y", 2),
        ("My own title / 1 a / 2 b", {"header": None}, "#1,#2", 2),
        ("Table 1 / x y / 1 a / 2 b", {}, "x,y", 2),
        ("Table 1 / x y", {"header": None}, "#1,#2", 1),
        # Remarks.
        (f"{XY} / Note:,ours", {}, "x,y", 2),
        (f"{XY} / Checked by me / and by you", {}, "x,y", 2),
        (f"{XY} /  / Checked by me,", {}, "x,y", 2),
        (f"{FOUR} / p q", {}, "a,b,c,d", 2),
        (f"{XY} / x by y", {}, "x,y", 2),
        ("x,y / 1,a / Source: us", {}, "x,y", 1),
        ("x,y / Al,1 / Bo,2 / Cy Li,", {}, "x,y", 3),
        ("x,y / Cy Li,1 / Bo,2 /  / Cy Li,", {}, "x,y", 3),
        (f"{XY} /  / 1 000,", {}, "x,y", 3),
        ("x,y / Al, / Bo,2 / Checked by me", {}, "x,y", 2),
        ("x,y / a,b / c,d / Note:,ours", {"all_rows": True}, "x,y", 3),
        # Units.
        ("x,y / cm, / 1,a", {}, "x,y", 1),
        ("x,y / furlongs, / 1,a / 2,", {}, "x,y", 2),
        ("x,y / cm,kg / 1,2 / 3,4", {}, "x,y", 2),
        ("x,y / (n),(kind) / 1,a / 2,b", {}, "x,y", 2),
        ("x,y / (n),(kind) / 1,(a) / 2,b", {"header": 0, "text": "x"}, "x,y", 3),
        ("x,y / -,- / 1,a / 2,b", {"all_rows": True}, "x,y", 3),
        ("x,y / -,- / 1,+ / 2,b", {}, "x,y", 3),
        ("x,y / -,- / 1,- / 2,b", {}, "x,y", 3),
        ("x,y / -,- / p,a / q,b", {}, "x,y", 3),
        ("x,y / ==, / p,a / q,b", {}, "x,y", 2),
        ("x,y / (p),(q)", {}, "x,y", 1),
        ("x,y / 5, / 1,a / 2,b", {}, "x,y", 3),
        # Totals, and rows that only look like them.
        (f"{WHO} / Mean,3,", {}, "who,x,y", 2),
        (f"{WHO} / Cy,1,a / Mean,2.3,", {}, "who,x,y", 3),
        ("who;x / Al;1,5 / Bo;1 / Total;2,5", {}, "who,x", 2),
        ("who,x / Al,0.5 / Bo,0.25 / Total,0.8", {}, "who,x", 2),
        ("who,x,y / total,4,a / Al,1,b / total,7,b", {}, "who,x,y", 3),
        (f"{WHO} / Max,9,a", {}, "who,x,y", 3),
        (f"{WHO} / Mean,3,a / Cy,1,a", {}, "who,x,y", 4),
        ("who,x / Al,4 / Bo,2 / Mean,3 / Cy,1", {}, "who,x", 4),
        ("who,x / Al,4 / Max,9", {}, "who,x", 2),
        (f"{WHO} / Cy,4,7", {}, "who,x,y", 3),
        # The names of rows.
        ("x y / 1 7 a / 2 3 b", {}, "#1,x,y", 2),
        ("x y / 0 7 a / 1 3 a", {}, "#1,x,y", 2),
        ('"x","y" / "p",7,"a" / "q",3,', {}, "#1,x,y", 2),
        ("x,y / p,7,a / q,3,b", {"header": 0}, "#1,x,y", 2),
        ("x,y / 1,a, / 2,b,", {}, "x,y", 2),
        # Sideways.
        ("x,2,3 / y,a,b", {"target": "Y"}, "x,y", 2),
        ("My,title / x,2,3,5 / y,a,b,a", {"target": "y"}, "x,y", 3),
        ("x,2,3 / y,a,b", {"target": "y", "header": 0}, "x,2,3", 1),
        ("x,p,q / y,a,b", {"target": "x"}, "x,p,q", 1),
        ("x,p,q / y,a,b", {"target": "nothing"}, "x,p,q", 1),
        ("x,y,q / y,a,b", {"target": "y"}, "x,y,q", 1),
        ("x,p / y,a", {"target": "y"}, "x,p", 1),
        ("x,p,q / y,a,b / y,c,d", {"target": "y"}, "x,p,q", 2),
        ("x,2,3 / y,a,b", {"sideways": True, "skip": 3}, "x,y", 1),
        ("x,p,q,r / s,1,2,3", {"sideways": True, "header": 1}, "p,1", 2),
        ("x,p,q,r / s,a,b,c", {}, "x,p,q,r", 1),
        ("x,p,q,r / s,a,a,1", {}, "x,p,q,r", 1),
        ("x,p,q,r / s,a,a,b / t,a,c,d", {}, "x,p,q,r", 2),
        ("x,p,q,r / s,a,a,b / s,c,d,e", {}, "x,p,q,r", 2),
        ("x,p,q,r / s,a,a,b / 1,c,d,e / t,f,g,h", {}, "x,p,q,r", 3),
        ("x,p,q,r / s,a,a,b / t,1,d,e / u,f,g,h", {}, "x,p,q,r", 3),
        ("x,p,2,3 / s,a,b,c", {}, "x,p,2,3", 1),
        # A first row of data that is no second header.
        ("x,z,y / ten,1,a / 1,2,b / 2,3,c", {"text": "x"}, "x,z,y", 3),
        ("x,y / p,q / a,b / a,b", {}, "x,y", 3),
        ("x,z,y / p,q,r / a,b,c / a,b,d", {}, "x,z,y", 3),
        ("x,,y, / 1,2,a, / 3,4,b,", {}, "x,#2,y", 2),
        ("x,y, / 1,a,b / 2,b", {}, "x,y,#3", 2),
        ("A,,, / x,,,y / 1,2,3,a", {"header": [0, 1]}, "A x,#2,#3,y", 1),
        ("x,p,q,r / 1,a,a,b / t,c,d,e / u,f,g,h", {"text": "x"}, "x,p,q,r", 3),
        ("x,p,q,r / s,a,a,b / t,1,d,e / u,f,g,h / v,i,j,k", {"text": "p"}, "x,p,q,r", 4),
        ("x,p,q,r / s,a,a,b / t,c,d,e / 1,f,g,h", {"text": "x"}, "x,p,q,r", 3),
        ("x,s,t / p,a,c / q,a,d / r,b,e", {"sideways": True}, "x,p,q,r", 2),
        ("who,x,y / Al,4,a / Bo,2,b / 7,1,a / 8,,b", {"text": "who"}, "who,x,y", 4),
        ("A,title / x,p,q,r / y,a,b,c", {"target": "x"}, "x,p,q,r", 1),
        # Separators.
        ("1,5 2,5 / 3,5 4,5", {"header": None}, "#1,#2", 2),
        ("1 a", {"header": None}, "#1,#2", 1),
        ("x,y / 1,5 kg / 2,5 kg", {}, "x,y", 2),
        ('x;y / 1;a,"b / 2;c', {}, "x,y", 2),
        ('x,y / 1,"a"b / 2,"c / d"', {}, "x,y", 2),
        ("Some  words / 1  2  3 / 4  5  6 / 7  8  9", {"header": None}, "#1,#2,#3", 3),
        ("x / y / 1,5 / a b / 2,5 / c", {"per_row": 2}, "x,y", 2),
        ("x,y z / 1,a b / 2,c d", {}, "x,y z", 2),
        ("a b  c / p q  r / s t u / v w x", {}, "a,b,c", 3),
        ("a  b / p q  r / s t  u / v w  x / y z r", {"skip": 5}, "a,b", 3),
        ("Title / a b y / 1  2.5 3 / 1  3.5 4 / 2  1.5 3", {}, "a,b,y", 3),
        ("Mine / type   pay   y / van    125   a / bus    100   b", {}, "type,pay,y", 2),
        ("x y / 1,5 2,5", {}, "x,y", 1),
        ("x;y / 1,5;a / 2,5;b", {}, "x,y", 2),
        ("x\ty z / 1\ta b", {}, "x,y z", 1),
        ("x;a\ty / 1;2\ta", {"sep": "tab"}, "x;a,y", 1),
        ("x:y / 1:a", {"sep": ":"}, "x,y", 1),
        ("x / y / 1 / a / 2 / b", {"per_row": 2}, "x,y", 2),
        ("x / a / b", {"per_row": 1}, "x", 2),
        ("Car age y / 4 a / 2 b", {"join": ["Car", "Car age"]}, "Car age,y", 2),
        ("Car age  y / 4  big van / 2 b / 3  c", {}, "Car age,y", 3),
        ("a b y / 1  2.5 3 / 1  3.5 4 / 2  1.5 3", {}, "a,b,y", 3),
        ("a b  y / p q  r / s t  u", {}, "a b,y", 2),
        ("'a b' y / “p q” 1", {}, "a b,y", 1),
        (
            "Car    Net / type   pay   y / van    125   a / bus    100   b",
            {},
            "Car type,Net pay,y",
            2,
        ),
        (
            "Car    Net /              y / van    125   a / bus    100   b / cab    90    b",
            {},
            "Car,Net,y",
            3,
        ),
        (
            "Car    Net /              y / van    low   a / bus    low   b / cab    top   b",
            {},
            "Car,Net,y",
            3,
        ),
        ("Table 1   Cars / type   pay   y / van    125   a / bus    100   b", {}, "type,pay,y", 2),
    ],
)
def test_the_table_is_found(text, options, names, n_rows):
    assert shape(text, **options) == (names, n_rows)


NOT_DATA = "all_rows=True"


@pytest.mark.parametrize(
    ("text", "options", "question", "answers"),
    [
        (f"My,own,title / {FOUR}", {}, "a cell more than line 1", "header=0"),
        (f"{XY} / 3 a", {}, "Line 4 has 1 cell", "skip=[4]"),
        (f"{XY} / 1 c d", {}, "Line 4 has 1 cell", "skip=[4]"),
        (f"{XY} / c d a", {"target": "y"}, "Line 4 has 1 cell", "skip=[4]"),
        ("x,y / 1,a / 2,b,c", {}, "Line 3 has 3 cells", "skip=[3]"),
        ("x,y / 1,a / 2,b /  / 3 kg", {}, "Line 5 has 1 cell", "skip=[5]"),
        ("x,y / 1,a / 2,b / c a", {}, "Line 4 has 1 cell", "skip=[4]"),
        ("Car age y / 4 a", {}, "Line 2 has 2", None),
        (
            "a b c y / 1 p / 2 q",
            {"target": "y"},
            "Line 2",
            "join=['a b'] join=['b c'] join=['c y']",
        ),
        ("who,x / Total,4", {}, "Is line 2 data", f"skip=[2] {NOT_DATA}"),
        (f"{WHO} / Total,six,", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        ("x,y / 1,a,b", {}, "Line 2 has 3 cells", ""),
        ("x,y / 1,a,b / 1,b,c", {}, "Line 2 has 3 cells", ""),
        ("x,y / p,q,r / 1,2,3 / 1,3,4", {}, "Line 2 has 3 cells", "header=1"),
        (
            "Car age y / 4 a / 2 b",
            {},
            "Line 2 has 2",
            "join=['Car age'] join=['age y'] header=None",
        ),
        ("x y / 1 a / 2 b c / 3 a", {}, "Line 3 has 3", "join=['2 b'] join=['b c'] skip=[3]"),
        ("x y / 1 b c / 2 b c / 3 a / 4 a / 5 a", {}, "Line 2 has 3", "join=['b c'] skip=[2, 3]"),
        ("x,y / 1,7,a / 2,3,b", {}, "than line 1. Is its first, such as '1',", "header=0"),
        ("x y / 2 7 a / 3 3 b", {}, "a cell more", "header=0"),
        ("x y / 1 h a / 2 h b", {}, "a cell more", "header=0"),
        ("x,2,3 / y,a / z,a,b", {"sideways": True}, "Line 2 has 2 cells", None),
        ("x,2,3,5 / y,a,b,c", {}, "sideways", "sideways=True header=0 header=None"),
        ("x,p,q,r / y,a,a,b / z,1,2,3", {}, "sideways", "sideways=True header=0 header=None"),
        ("x,2,3,5 / y,a,b,c", {"target": "x"}, "sideways", "sideways=True header=0"),
        ("1,a / 2,b", {"target": "column 2"}, "'1' is like", "header=None"),
        ("L,M / x,y / 1,a / 2,b", {}, "'x y'", "skip=[2] header=1 header=[0, 1] header=0"),
        ("L,M / x,y / u,v / 1,a / 2,b", {}, "'x y'", "skip=[2, 3] header=[0, 1] header=0"),
        ("L,M / x,y / 1,2 / 3,4", {}, "'x y'", "skip=[2] header=1 header=[0, 1] header=0"),
        ("L,M / x,y / 1,a", {}, "'x y'", "skip=[2] header=1 header=[0, 1] header=0"),
        ("L,M,N / x,,y / 1,2,a / 3,4,b", {"all_rows": True}, "'x y'", None),
        ("L,M,N / x,z,1 / 1,2,1 / 3,4,5", {}, "'x z 1'", "skip=[2] header=[0, 1] header=0"),
        (",M / x, / 1,a / 2,b", {"header": 0}, "where a number should be", None),
        ("x / y / 1 / a / 2 / b", {"target": "y"}, "one column", "per_row=2 per_row=3"),
        ("x / y / 1", {"per_row": 2}, "3 cells don't make rows of 2", ""),
        ("", {"sideways": True}, "empty", ""),
        (XY, {"skip": [1, 2, 3]}, "empty", ""),
        (XY, {"header": True}, "header=True is not a row", ""),
        (XY, {"per_row": 0}, "from 1 up", ""),
        (XY, {"per_row": "2"}, "from 1 up", ""),
        (XY, {"decimal": ";"}, "decimal mark must be", ""),
        (XY, {"sheet": 0}, "Only a workbook", ""),
        (f"{WHO} / Total,7,", {}, "Is line 4 data? It reads 'Total 7'", f"skip=[4] {NOT_DATA}"),
        (f"{WHO} / Total,,", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        (f"{WHO} / Total,6,1", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        (f"{WHO} / Mean,6,", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        (f"{WHO} / max,3,", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        (f"{WHO} / Passed,,1", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        (f"{WHO} / Total,6, / Total,9,", {}, "One reads 'Total 9'", f"skip=[4, 5] {NOT_DATA}"),
        (f"{WHO} / Total,7, / Cy,1,a", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        (f"{WHO} / Sum,6, / Cy,1,a / Sum,7, / Di,1,a", {}, "'Sum 7'", f"skip=[4, 6] {NOT_DATA}"),
        ("who,x / Al,4 / Total,4", {}, "Is line 3 data", f"skip=[3] {NOT_DATA}"),
        ("who,x / Al,0.5 / Bo,0.24 / Total,0.8", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
        ("who,x / Al,0.5 / Bo,0.4 / Total,1", {}, "Is line 4 data", f"skip=[4] {NOT_DATA}"),
    ],
)
def test_the_question_and_its_answers(text, options, question, answers):
    words, offered = asked(text, **options)
    assert question in words
    assert answers is None or offered == answers


@pytest.mark.parametrize(
    ("text", "options", "left_out"),
    [
        (XY, {}, []),
        (XY, {"skip": [3, 9]}, ["Lines left out, as asked: 3."]),
        (f"Mine / Yours / {XY}", {}, ["Skipped all above line 3 as a title: 'Mine'."]),
        (f"{'m' * 61} / {XY}", {}, [f"Skipped all above line 2 as a title: '{'m' * 60}'."]),
        (f"{XY} / Note: a / Note: b", {}, ["Skipped all from line 4 on as remarks: 'Note: a'."]),
        ("x,y / cm, / 1,a", {}, ["Skipped line 2, which holds units or dashes: 'cm'."]),
    ],
)
def test_all_that_is_left_out_is_said(text, options, left_out):
    assert read(text, **options).report.left_out == left_out


def test_the_notes_on_the_layout():
    assert read(XY).report.notes == [
        "In f, the cells are separated by commas.",
        "The column names are on line 1.",
        "The table has 2 rows and 2 columns.",
    ]
    assert read("x,2,3 / y,a,b", "y").report.notes[1:] == [
        "The table is read sideways, so its lines count from the left.",
        "The table has 2 rows and 2 columns.",
    ]
    assert "as R writes it" in read("x y / 1 7 a / 2 3 b").report.notes[1]


def test_only_a_column_with_no_heading_at_all_is_unnamed():
    assert read(",A, / ,x,y / 1,2,a", header=[0, 1]).unnamed == ["column 1"]
    assert read("1,a / 2,b", header=None).unnamed == []


def test_a_cell_on_each_line_keeps_its_lines():
    text = "x / y / 1 / a / ten / b / 2 / a"
    assert "'ten' on line 5" in asked(text, per_row=2)[0]


@pytest.mark.parametrize(("n_rows", "turned"), [(200, True), (201, False)])
def test_only_a_short_table_is_turned_unasked(n_rows, turned):
    text = " / ".join(f"r{i},p{i},q{i}" for i in range(n_rows))
    assert (read(text, "r5").n_rows == 2) == turned


def test_an_error_comes_with_the_earlier_questions_once_each():
    with pytest.raises(TableError) as error:
        read("x,y / 1.5,a / 2,b,c / 3,a", decimal=",")
    lead, first, second = error.value.problems
    assert (lead, first[:9], second[:9]) == (
        "There are 2 questions to answer first.",
        "1. Line 3",
        "2. Column",
    )
    with pytest.raises(TableError) as error:
        read("x,2,3 / y,a / z,a,b", sideways=True)
    assert len(error.value.queries) == 1


def test_a_sideways_table_is_mended_before_its_cells_are_asked_about():
    with pytest.raises(TableError) as error:
        read("x,2,ten,3 / y,a / z,a,b,a", sideways=True)
    assert len(error.value.queries) == 1


def test_advice_stays_short_for_many_lines_or_phrases():
    text = " / ".join(["x,y", *["1,a,b"] * 21, *["2,a"] * 21])
    assert asked(text)[1] == "ragged=skip"
    assert read(text, skip=range(2, 23)).report.left_out[0].endswith("21 and 1 more.")
    assert asked(" ".join("abcdefghijklmn") + " / 1 p / 2 q")[1].count("join") == 12


@pytest.mark.parametrize(("width", "offered"), [(7, True), (12, True), (13, False)])
def test_rows_of_up_to_twelve_cells_are_looked_for(width, offered):
    cells = [f"c{i}" for i in range(width)] + [f"v{i}" for i in range(width)] * 172
    assert (f"per_row={width}" in asked(" / ".join(cells), target="c1")[1]) == offered


def test_advice_is_added_to_a_list():
    options = Options(skip=2, text=None).following(Advice("", "skip", [5]))
    assert (options.skip, options.text) == (["2", "5"], [])


def test_only_a_guessed_encoding_gets_a_note():
    text = "имя,балл\nАня,1\nБоря,2\n"
    told = read_columns(text.encode("cp1251"), options=Options(encoding="cp1251"))
    for table in (told, read_columns(text.encode())):
        assert len(table.report.notes) == 3
    assert told.report.notes[0].startswith("In the text,")


def test_a_quoted_cell_that_runs_on():
    assert "line 2 runs on" in read('x,y / 1,"a / b" / 2,c').report.notes[1]
    assert "a cell more" in asked('"x","y" / p,7,a / q,3,b')[0]


@pytest.mark.parametrize(("n_spaced", "sep"), [(7, ","), (8, " ")])
def test_spaces_part_cells_if_over_seven_in_ten_of_the_lower_lines_have_them(n_spaced, sep):
    lines = ["a b"] * (10 + n_spaced) + ["a"] * (10 - n_spaced)
    assert read_text("\n".join(lines), "f", Options()).sep == sep


@pytest.mark.parametrize(
    ("text", "second_row"),
    [
        ("a b  c / p q  r / s t / u v", ["p", "q", "r"]),  # Only half have a wide gap.
        ("a b  c / p q  r / s t", ["p q", "r"]),
        ("a b  c / p q  r / s t  u / v w / x y / z z / z z", ["p", "q", "r"]),
        ("a  b / p q  r / s t  u / v w  x / y z r / y z r", ["p q", "r"]),  # It has two names.
    ],
)
def test_when_only_wide_gaps_part_cells(text, second_row):
    assert spaced_rows(text.split(" / "), [])[1].cells == second_row


def test_a_list_in_words():
    assert [some(range(n), 3) for n in (1, 2, 3, 4)] == [
        "0",
        "0 and 1",
        "0, 1 and 2",
        "0, 1, 2 and 1 more",
    ]


def test_a_note_on_many_columns_gives_the_option_for_them_all():
    notes = ColumnNotes()
    for i in range(21):
        notes.add(f"c{i}", "odd.", "Use {option}.", "text")
    [note] = notes
    assert note.endswith("'c19', 'c20'].")


def test_the_largest_file():
    check_size(20_000_000)
    with pytest.raises(TableError, match="limit is 20 MB"):
        read_columns(" " * 20_000_001)


@pytest.mark.parametrize(
    ("text", "is_offered"),
    [("x,1,2,3\ny,a,b,a\nz,1,2", True), ("x,1,2,3\ny,a,b\nz,1,2,3,4", False)],
)
def test_skipping_is_offered_only_if_it_leaves_a_table(text, is_offered):
    with pytest.raises(TableError, match="cells, but line 1 has 4") as caught:
        read_columns(text, options=Options(sep=",", sideways=True))
    assert ("ragged='skip'" in str(caught.value)) == is_offered
