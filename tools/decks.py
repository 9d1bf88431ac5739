"""The lecture decks in slides/, read into slides. docs/writing.md gives their syntax."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from .book import ROOT, alt_text, read

DECKS = sorted((ROOT / "slides").glob("*.md"))

_PARTS = r'(?:\ "(?P<{}>[\d\ -]+)")?'
_MARKUP = re.compile(
    rf"""^(?: \#\#?\ (?P<title>.+)
            | (?P<pause>\.\ \.\ \.)
            | (?P<notes>Notes:)
            | \?\ (?P<question>.+(?:\n(?!\.\ \.\ \.|Notes:|```|!\[).+)*)
            | !\[(?P<cell_alt>.*)\]\(\#(?P<cell>[\w-]+){_PARTS.format("cell_parts")}\)
            | ```(?P<fence>show|picture){_PARTS.format("parts")}(?P<alt>.*)\n(?P<code>(?s:.*?))^```
         )""",
    re.MULTILINE | re.VERBOSE,
)


class DeckError(Exception):
    """A mistake in a deck, in words for its author."""


@dataclass(frozen=True)
class Words:
    markdown: str
    is_question: bool = False


@dataclass(frozen=True)
class Pause:
    """What follows comes on the next press."""


@dataclass(frozen=True)
class Exhibit:
    """Something taken from the chapter: one of its cells, or code that uses its names."""

    code: str
    alt: str  # Only a picture has one.
    parts: tuple[int, ...]  # Which of its parts to show, counting from 1. If empty, all of them.
    cell: NotebookNode | None = None


Block = Words | Pause | Exhibit


@dataclass
class Slide:
    title: str
    blocks: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)


@dataclass
class Deck:
    chapter: NotebookNode
    slides: list[Slide]  # The first is the title slide.


def chapter_of(deck: Path) -> Path:
    return ROOT / "notebooks" / f"{deck.stem}.ipynb"


def read_deck(path: Path) -> Deck:
    return parse_deck(path.read_text("utf-8"), read(chapter_of(path)))


def parse_deck(text: str, chapter: NotebookNode) -> Deck:
    if not text.startswith("# "):
        raise DeckError("A deck starts with its title, as in '# 2. Gini impurity'.")
    slides: list[Slide] = []
    blocks: list[Block] = []
    marks = list(_MARKUP.finditer(text))
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    for mark, end in zip(marks, ends, strict=True):
        if mark["title"]:
            slides.append(Slide(mark["title"]))
            blocks = slides[-1].blocks
        elif mark["notes"]:
            blocks = slides[-1].notes
        else:
            blocks.append(_block(mark, chapter))
        if words := text[mark.end() : end].strip():
            if "![" in words:
                raise DeckError(f"Write ![](#name) on a line of its own, in {slides[-1].title!r}.")
            blocks.append(Words(words))
    return Deck(chapter, slides)


def _block(mark: re.Match[str], chapter: NotebookNode) -> Block:
    if mark["pause"]:
        return Pause()
    if mark["question"]:
        return Words(mark["question"], is_question=True)
    if mark["cell"]:
        cell = _cell_named(mark["cell"], chapter)
        alt = alt_text(cell) and (mark["cell_alt"] or alt_text(cell))
        return Exhibit(cell.source, alt, _numbers_in(mark["cell_parts"]), cell)
    alt = mark["alt"].strip()
    if bool(alt) != (mark["fence"] == "picture"):
        raise DeckError(f"Alt text must follow ```picture, and can't follow ```show:\n{mark[0]}")
    return Exhibit(mark["code"], alt, _numbers_in(mark["parts"]))


def _cell_named(name: str, chapter: NotebookNode) -> NotebookNode:
    cells = {c.metadata.get("figure", c.id): c for c in chapter.cells if c.get("outputs")}
    if name not in cells:
        raise DeckError(f"The chapter has no output named {name!r}. It has {', '.join(cells)}.")
    return cells[name]


def _numbers_in(ranges: str | None) -> tuple[int, ...]:
    """For "1 3-5", the numbers 1, 3, 4 and 5."""
    bounds = (each.split("-") for each in (ranges or "").split())
    return tuple(n for ends in bounds for n in range(int(ends[0]), int(ends[-1]) + 1))
