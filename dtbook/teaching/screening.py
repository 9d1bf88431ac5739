"""Columns that a tree should not be given, or that a reader should look at twice."""

import re

import pandas as pd

from ..reading.cells import folded

LARGE = 50  # From this many rows up, a perfect predictor is more likely a leak than a discovery.

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY, _YEAR = r"(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?", r"(?:1[89]|20)\d\d"
_TIME = (
    r"\d{1,2}(?::\d\d(?::\d\d(?:[.,]\d+)?)?|\.\d\d\.\d\d|時\d+分(?:\d+秒)?)"
    r" ?(?:[ap]\.?m\.?)? ?(?:z|[a-z]{3,4}|[-+]\d\d:?\d\d)?"
)
_DATES = [
    rf"{_YEAR}[-/. ]+\d\d?[-/. ]+{_DAY}\.?",
    rf"{_DAY}[-/.] ?{_DAY}[-/.] ?(?:\d\d)?\d\d",
    rf"(?:\d\d|[rhs]\d\d?)[-/.]\d\d?[-/.]{_DAY}",
    rf"{_YEAR}[-/ ]?(?:(?<=[-/])\d\d?|q[1-4]|w\d\d)|\d\d?/{_YEAR}",
    rf"{_YEAR}(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:t?\d{{4,6}}z?)?",
    rf"(?:[0-2]\d|3[01])(?:0[1-9]|1[0-2]){_YEAR}|{_DAY}\.\d\d?\.",
    rf"{_DAY}\.?[-/ ]?(?:of )?{_MONTH}(?:[-/, ]*\d{{2,4}})?",
    rf"{_DAY}\.?[-/ ](?:de )?[^\W\d]{{3,10}}\.?[-/, ]+(?:de )?{_YEAR}",  # A month in any language.
    rf"(?:{_YEAR}[-/ ])?{_MONTH}[-/, ]*(?:{_DAY}(?:[-/, ]+\d{{2,4}})?|\d{{2,4}})",
    r"(?:(?:令和|平成|昭和|[rhs])?(?:\d+|元)年 ?\d+月(?: ?\d+日)?|\d+月 ?\d+日)",
]
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? "
_DATE = re.compile(
    rf"(?:{_WEEKDAY})?(?:{'|'.join(_DATES)})(?: ?\(\w+\))?(?:[t, ]+{_TIME})?|{_TIME}"
)
_DATE_NAME = re.compile(r"\b(?:date|datetime|timestamp|dob|datum|fecha)\b|日付|日時|年月日")
# A spreadsheet counts days from 1900. Such numbers pass for dates only under a fitting name.
_SERIAL_DATE = re.compile(r"[2-5]\d{4}(?:\.\d+)?")
_DAY_NAME = re.compile(r"^(?:day|when|time|month|week|born|birthday|start|end)$|\b(?:on|at)$|日$")
# So do 3/15, 15.03 and 15 mars, which could be a mark, a price and a quantity.
_SHORT_DATE = re.compile(rf"{_DAY}[-/. ]+(?:{_DAY}|[^\W\d]{{3,10}})\.?")
_SHORT_DATE_NAME = re.compile(r"day|when|born|birthday|date|datum|fecha|tag|jour")
_SMALL_NUMBER = re.compile(r"-?\d{1,3}(?:\.\d+)?")
_ID_NAME = re.compile(r"\b(?:id|uuid|guid)\b|[^\x00-\x7f]id$")
_SERIAL_NAME = re.compile(
    r"(?:\b(?:no|nr|num|number|code|key|row|column 1|unnamed 0)|nummer|#|番号|コード)$"
    r"|^(?:index|student|pupil|customer|patient|user|member)(?:id)?$"
)


def reason_to_leave_out(name: str, column: pd.Series) -> str | None:
    """Why a column can't help to predict new rows, if it can't."""
    present = column.dropna()
    if present.empty:
        return "it is empty"
    words = folded(re.sub(r"(?<=[a-z])(?=[A-Z])|[^\w#]|_", " ", name))
    sample = [folded(str(value)).removesuffix(".0") for value in present.iloc[:500]]
    if _holds_dates(words, sample):
        return "it holds dates or times"
    return "it is an identifier" if _identifies(words, sample, present) else None


def _holds_dates(words: str, sample: list[str]) -> bool:
    if sum(bool(_DATE.fullmatch(cell)) for cell in sample) >= 0.8 * len(sample):
        return True
    if _DAY_NAME.search(words) and all(map(_SERIAL_DATE.fullmatch, sample)):
        return True
    if _SHORT_DATE_NAME.fullmatch(words) and all(map(_SHORT_DATE.fullmatch, sample)):
        return True
    if all(map(_SMALL_NUMBER.fullmatch, sample)):
        return False  # "Score to date" is no date.
    numbered = all(re.search(r"\d", cell) for cell in sample) and len(set(sample)) > 2
    return numbered and bool(_DATE_NAME.search(words))


def _identifies(words: str, sample: list[str], present: pd.Series) -> bool:
    n, distinct = len(present), present.nunique()
    if _ID_NAME.search(words) and distinct > 2:
        return True
    if isinstance(present.iloc[0], str):
        return n >= 4 and distinct >= 0.9 * n
    if distinct < n or not all(cell.isdigit() for cell in sample):
        return False
    # A short run such as 1 to 10 may well be a measurement, unless its name says otherwise.
    return bool(_SERIAL_NAME.search(words)) or (n >= 20 and present.max() - present.min() == n - 1)


def may_identify(column: pd.Series) -> bool:
    """Whether these could be serial numbers, though nothing rules out that they are amounts."""
    present = column.dropna()
    if len(present) < 20 or not present.is_unique:
        return False
    cells = [str(value).removesuffix(".0") for value in present]
    long = len(cells[0]) >= 5 and all(c.isdigit() and len(c) == len(cells[0]) for c in cells)
    return long and any(cell[-1] != "0" for cell in cells)


def gives_away(column: pd.Series, y: pd.Series, regression: bool) -> bool:
    """Whether this column alone predicts a large table's target, and not just by being unique."""
    if len(y) < LARGE or y.nunique() < 2:
        return False
    targets = y.groupby(column, dropna=False, sort=True).agg(["first", "nunique"])
    if (targets["nunique"] > 1).any():
        return False
    if len(targets) <= len(y) / 5:
        return True
    if pd.api.types.is_string_dtype(column):
        return False
    in_order = targets["first"]
    if regression:
        return in_order.is_monotonic_increasing or in_order.is_monotonic_decreasing
    return bool((in_order != in_order.shift()).sum() <= y.nunique() + 1)
