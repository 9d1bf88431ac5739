"""A deck as a page: where each thing stands on its slide, and on which press it comes."""

import shutil
from collections.abc import Sequence
from html import escape
from pathlib import Path

from bs4 import Tag
from jinja2 import Template

from ...cells import Cells
from ...decks import Block, DeckError, Exhibit, Pause, Slide, Words, read_deck
from ...exhibits import cells_of, outputs
from .. import SITE
from ..shipping import VERSIONS
from .markup import lines_of, parts_of, rendered, tag
from .pictures import Drawn, chosen, draw

STACKED_LINES = 5  # With more on a slide, a formula's lines run on across it.
TALL_TABLE = 8  # With so many rows, a table stands beside the words.


def deck_page(path: Path) -> str:
    deck, slides = read_deck(path), []
    cells = cells_of(deck.chapter)
    for slide in deck.slides:
        try:
            body = _body(slide, cells, path.stem)
            notes = [part for block in slide.notes for part in _text(block, cells)]
        except DeckError as error:
            raise DeckError(f"{path.name}, in {slide.title!r}: {error}") from None
        title = rendered(f"# {slide.title}")[0].decode_contents()
        slides.append({"title": title, "body": body, "notes": "".join(map(str, notes))})
    template = Template(Path(__file__).with_name("deck.html").read_text("utf-8"))
    reveal = f"reveal-{VERSIONS['reveal.js']}"
    return template.render(slides=slides, reveal=reveal, chapter=path.stem)


def _text(block: Block, cells: Cells) -> list[Tag]:
    if isinstance(block, Pause):
        return []
    if isinstance(block, Words):
        parts = rendered(block.markdown)
        if block.is_question:
            parts[0]["class"] = "question"
        return parts
    if block.alt:
        raise DeckError("A slide has room for one picture, and its notes for none.")
    parts = [part for output in outputs(block, cells) for part in parts_of(output)]
    for part in parts:
        part["class"] = "taken"
    return chosen(parts, block.parts)


def _body(slide: Slide, cells: Cells, stem: str) -> Tag:
    body = tag('<div class="body"></div>')
    picture = next((b for b in slide.blocks if isinstance(b, Exhibit) and b.alt), None)
    press, drawn = 0, None
    for block in slide.blocks:
        if isinstance(block, Pause):
            press += 1
        elif picture and block is picture:
            has_words = any(b is not picture and not isinstance(b, Pause) for b in slide.blocks)
            drawn = draw(picture, cells, has_words)
            folder = f"{'_live/slides' if drawn.scene else 'slides'}/{stem}"
            shutil.copytree(drawn.folder, SITE / folder, dirs_exist_ok=True)
            press = _add(body, _figure(drawn, picture.alt, f"../{folder}"), press)
        else:
            press = _add(body, _text(block, cells), press)
    if drawn and drawn.scene:
        body["data-live"] = f"../{folder}/{drawn.scene}"
    _arrange(body, drawn)
    return body


def _figure(drawn: Drawn, alt: str, address: str) -> list[Tag]:
    images = "".join(
        f'<img alt="{escape(alt)}" src="{address}/{file}" width="{width}" height="{height}">'
        for file, width, height in drawn.pictures
    )
    stage = tag(f'<div class="stage"><div class="picture">{images}</div></div>')
    if not drawn.scene:
        return [stage]
    caption = f"<pre>{escape(drawn.caption)}</pre>"
    return [stage, tag(f'<div class="panel" data-prevent-swipe>{caption}</div>')]


def _add(body: Tag, parts: Sequence[Tag], press: int) -> int:
    """Add parts that come on this press, or later if in a working. Return the last press."""
    follows_formula = False
    for part in parts:
        press += follows_formula
        body.append(_on_press(part, press))
        lines = lines_of(part)
        for line in lines[1:]:
            press += 1
            _on_press(line, press)
        follows_formula = bool(lines)
    return press


def _on_press(part: Tag, press: int) -> Tag:
    if press:
        part["class"] = " ".join([*part.get_attribute_list("class"), "fragment"])
        part["data-fragment-index"] = str(press)
    return part


def _arrange(body: Tag, drawn: Drawn | None) -> None:
    """Parts stand one under another, except that a tall one has the others beside it."""
    lines = lines_of(body)
    for line in lines:
        line["style"] = f"display: {'block' if len(lines) <= STACKED_LINES else 'inline-block'}"
        line["data-line"] = ""
    if drawn:
        tall = body.select_one(".stage") if drawn.is_beside else None
    else:
        tall = next((t for t in body.select("table") if len(t.select("tr")) >= TALL_TABLE), None)
    others = [part for part in body.find_all(True, recursive=False) if part is not tall]
    if tall and others:
        column = tag('<div class="column"></div>')
        column.extend(others)
        body.append(column)
        body["class"] = "body beside"
