import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="session")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"]))
    executable = next(found, None) or pytest.fail("These tests need Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)
