"""The decks in slides/ as pages, shown with reveal.js."""

from collections.abc import Sequence
from pathlib import Path

from ...book import each
from ...decks import DECKS, chapter_of
from .. import SITE, Pages, find, page_of, parse
from ..shipping import VERSIONS, from_npm
from .page import deck_page

VERSIONS["reveal.js"] = "5.2.1"
REVEAL = ["dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE"]


def deck_pages(decks: Sequence[Path]) -> Pages:
    """Each deck's page. Its pictures, and reveal.js, are written into the site."""
    reveal = SITE / "_static" / f"reveal-{VERSIONS['reveal.js']}"
    reveal.mkdir(parents=True, exist_ok=True)
    for name in REVEAL:
        (reveal / Path(name).name).write_bytes(from_npm("reveal.js", name))
    (SITE / "slides").mkdir(exist_ok=True)
    made = zip(decks, each(deck_page, decks), strict=True)
    return {f"slides/{deck.stem}.html": parse(html) for deck, html in made}


def add_slides(pages: Pages) -> None:
    links = []
    for deck, (name, page) in zip(DECKS, deck_pages(DECKS).items(), strict=True):
        pages[name] = page
        link = f'<p class="on-screen"><a href="../{name}">Slides for this chapter</a></p>'
        find(pages[page_of(chapter_of(deck))], "article h1").insert_after(parse(link))
        links.append(f'<a href="../{name}">{find(page, "h1").decode_contents()}</a>')
    line = f'<p class="on-screen">Slides: {" · ".join(links)}</p>'
    find(pages["docs/teaching.html"], "#a-plan").append(parse(line))
