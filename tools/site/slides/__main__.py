"""Build just these decks into build/site/slides, without the rest of the site."""

import argparse
import shutil
import sys

from ...book import ROOT, path_of
from ...decks import DeckError
from .. import SITE, fonts, save, shipping, tidying
from . import deck_pages

THEME = ROOT / "tools" / "site" / "source" / "theme" / "static"
NEEDED = ["slides.css", "slides.js", "fonts.css", "live.js", "make.js", "memory.js"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chapters", nargs="+", help="such as 2 or 10a")
    decks = [ROOT / "slides" / f"{path_of(c).stem}.md" for c in parser.parse_args().chapters]
    try:
        pages = deck_pages(decks)
    except (DeckError, FileNotFoundError) as error:
        sys.exit(str(error))
    for name in NEEDED:
        shutil.copy(THEME / name, SITE / "_static")
    if not (SITE / "_static" / "fonts").exists():
        fonts.ship()
    shipping.ship_mathjax()
    tidying.add_mathjax(pages)
    save(pages)
    for name in pages:
        print("wrote", SITE / name)


if __name__ == "__main__":
    main()
