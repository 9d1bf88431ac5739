"""Small changes to Sphinx's pages, for phones, screen readers and paper."""

import posixpath
import re

from bs4 import Tag
from PIL import Image

from . import SITE, Pages, parse

COUNTS = re.compile(r"\[\d+(?:, \d+){1,2}\]")  # Such as [5, 2], which must stay on one line.


def tidy(pages: Pages) -> None:
    for name, page in pages.items():
        for style in page.select("article style"):  # They are meant for JupyterLab.
            style.decompose()
        for caption in page.select("p[role=heading]"):
            caption["aria-level"] = "2"
        for output in page.select(".cell_output pre"):
            if "  " not in output.get_text():  # Nothing in it is lined up, so it need not scroll.
                output["style"] = "white-space: pre-wrap; overflow-wrap: anywhere"
        keep_counts_whole(page)
        for table in page.select("article table"):
            table.wrap(page.new_tag("div", attrs={"class": "scrolls"}))
            table.attrs.pop("border", None)
        for cell in page.select("article td"):
            if len(cell.get_text()) > 35:
                cell["class"] = "prose"
        for corner in page.select("article th"):
            if not corner.get_text(strip=True):
                corner.name = "td"
        for image in page.select("article img"):
            # With its size known, a picture can't push a link's target away as it loads.
            source = posixpath.join(posixpath.dirname(name), str(image["src"]))
            image["width"], image["height"] = map(str, Image.open(SITE / source).size)
            image.attrs.pop("style", None)
            if image.parent and image.parent.name == "a":
                image.parent.unwrap()
            image.wrap(page.new_tag("span", attrs={"class": "picture"}))


def keep_counts_whole(page: Tag) -> None:
    for text in page.find_all(string=COUNTS):
        if not text.find_parent(["pre", "code"]) and not text.find_parent(class_="math"):
            text.replace_with(COUNTS.sub(lambda counts: counts[0].replace(" ", "\xa0"), text))


def add_mathjax(pages: Pages) -> None:
    for name, page in pages.items():
        if page.head and page.select_one(".math"):
            root = "../" * name.count("/")
            page.head.append(parse(f'<script defer src="{root}_static/mathjax.js"></script>'))
