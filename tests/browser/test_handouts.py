"""Sheets, keys and solutions as a browser prints them."""

import io

import pandas as pd
import pytest
from pypdf import PdfReader
from workings import A4, CLIPPED

import dtbook as dt
from dtcourse.exams import KINDS

ODD = "<i>$x$</i> & \\frac{1}{2} ジニ " + "long" * 30


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    dt.write_exam(folder, 10, 3, kinds=list(KINDS), versions=2)
    X, y = dt.datasets.penguins()
    table = X.assign(species=y.cat.rename_categories({"Adelie": ODD}))
    table = table.rename(columns={"island": "<u>island"})
    dt.explain_table(table, "species", criterion="entropy", page=folder / "solution.html")
    dt.explain_table(
        pd.concat(dt.datasets.diabetes(), axis=1), "progression", page=folder / "numbers.html"
    )
    small = table.iloc[::25]
    dt.explain_table(small, "species", questions=folder / "own.html", key=folder / "own-key.html")
    return folder


@pytest.mark.parametrize("name", ["questions-1", "key-2", "solution", "numbers", "own", "own-key"])
def test_a_handout_prints_whole_with_nothing_fetched(browser, folder, name):
    page, requests = browser.new_page(viewport=A4), []
    page.route("**/*", lambda route: (requests.append(route.request.url), route.abort()))
    page.set_content((folder / f"{name}.html").read_text(encoding="utf-8"))
    page.emulate_media(media="print")
    assert requests == []
    assert page.evaluate(CLIPPED) == []
    assert page.locator("i, u, script, merror").count() == 0
    assert (ODD in page.inner_text("main")) == (name in ("solution", "own", "own-key"))
    assert not any("\\" in text for text in page.locator("math").all_text_contents())
    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert all(len(sheet.extract_text()) > 20 for sheet in printed)
    page.close()


@pytest.mark.parametrize("name", ["questions-2", "key-2"])
def test_every_printed_page_carries_its_version(browser, folder, name):
    page = browser.new_page()
    page.set_content((folder / f"{name}.html").read_text(encoding="utf-8"))
    title = page.inner_text("h1")
    printed = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    page.close()
    assert title.endswith("version 2") and len(printed) > 3
    for side in printed:
        assert "".join(title.split()) in "".join(side.extract_text().split())
