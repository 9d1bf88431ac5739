"""The real JupyterLab, driven as a reader would."""

import json
import os
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from tools.book import ROOT

OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser):
    """A function that opens a notebook from a copy of the book, and runs all its cells."""
    home = tmp_path_factory.mktemp("lab")
    book = shutil.copytree(ROOT / "notebooks", home / "book")
    settings = home / "config/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    folders = {f"JUPYTER_{name}_DIR": str(home / name.lower()) for name in ("CONFIG", "RUNTIME")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--expose-app-in-browser",
        *OFFLINE,
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=book, env=os.environ | folders
    )

    def run(name):
        [info] = (json.loads(path.read_text()) for path in home.glob("runtime/jpserver-*.json"))
        page = browser.new_page(viewport={"width": 1300, "height": 900})
        page.set_default_timeout(90_000)
        page.goto(f"{info['url']}lab/tree/{name}?reset&token={info['token']}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext"
            "?.session?.kernel?.status === 'idle'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        return page

    try:
        deadline = time.monotonic() + 60
        while not list(home.glob("runtime/jpserver-*-open.html")) and time.monotonic() < deadline:
            time.sleep(0.2)
        time.sleep(1)  # The files are written just before the server starts to answer.
        yield book, run
    finally:
        server.terminate()
        server.wait(30)


def test_moving_a_slider_changes_the_fraction(lab):
    page = lab[1]("03-entropy.ipynb")
    caption = page.locator(".widget-html-content pre")
    expect(caption).to_contain_text("G = 20/49", timeout=60_000)
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(caption).to_contain_text("G = 3/8", timeout=30_000)
    expect(page.get_by_text('run dt.hint("3.5")')).to_be_visible()
    assert page.locator("mjx-container").count() > 30
    assert (
        page.locator("mjx-merror, [data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    )


def test_a_readers_words_are_shown_as_typed(lab):
    book, run = lab
    name = r"$a$ <b>b</b> *c* \(d\) | [e](f) `g` $$"
    table = f"pandas.DataFrame({{{name!r}: [1, 2]}})"
    code = f"import dtbook, pandas\ndtbook.rank_splits({table}, [0, 1])"
    notebook = nbformat.read(book / "00-start-here.ipynb", 4)
    notebook.cells = [nbformat.v4.new_code_cell(code)]
    nbformat.write(notebook, book / "names.ipynb")
    page = run("names.ipynb")
    expect(page.locator(".jp-OutputArea td").nth(1)).to_have_text(f"{name} ≤ 1.5?", timeout=60_000)
    page.wait_for_timeout(1000)  # MathJax runs after the text appears.
    assert page.locator(".jp-OutputArea :is(mjx-container, a, b, em, code)").count() == 0
