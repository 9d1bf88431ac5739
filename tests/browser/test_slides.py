"""Every slide fits 16:9, with all its lines shown, in letters that the back of a room can read."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.cells import Cells
from tools.decks import DECKS, DeckError, Exhibit, chapter_of, read_deck
from tools.site.slides.pictures import draw

MISFITS = Path(__file__).with_name("misfits.js").read_text("utf-8")
MOVING = [path for path in DECKS if "dt.widgets." in chapter_of(path).read_text("utf-8")]
GINI, GROWING = "02-gini-impurity", "05-growing-a-tree"


@pytest.fixture
def show(visit):
    def show(stem):
        page = visit(f"slides/{stem}.html")
        page.set_viewport_size({"width": 1280, "height": 720})
        page.evaluate("Reveal.layout()")
        return page

    return show


def turn_to(page, selector):
    """Go to the first slide that has such an element, and give the slide."""
    slide = page.locator(f"section:has({selector})").first
    slide.evaluate("slide => Reveal.slide(Reveal.getIndices(slide).h, 0, -1)")
    return slide


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.stem)
def test_every_slide_fits_and_can_be_read(show, path):
    page, slides = show(path.stem), read_deck(path).slides
    assert page.evaluate("Reveal.getTotalSlides()") == len(slides)
    faults = []
    for i, slide in enumerate(slides):
        page.evaluate("i => Reveal.slide(i, 0, 999)", i)
        faults += [(slide.title, fault) for fault in page.evaluate(MISFITS)["faults"]]
    assert faults == []


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (".column p", "min-height: 700px", "overflows"),
        (".column p + p", "margin-top: -60px", "overlaps"),
        (".column p", "font-size: 19px", "text of 19.0 px"),
        (".stage", "flex-basis: 600px", "picture text of"),
        ("p.taken .math", "font-size: 15px", "formula of"),
    ],
)
def test_a_misfit_is_noticed(show, selector, style, fault):
    page = show(GINI)
    part = turn_to(page, selector).locator(selector).first
    part.evaluate("(part, style) => part.style = style", style)
    assert any(found.startswith(fault) for found in page.evaluate(MISFITS)["faults"])


def test_a_label_that_would_be_cut_off_stops_the_build():
    code = "dt.canvas().set_ylabel('a label that goes on and on, ' * 3)"
    with pytest.raises(DeckError, match="doesn't fit"):
        draw(Exhibit(code, "An empty chart.", ()), Cells(["import dtbook as dt"]), has_words=True)


def test_a_lecturer_finds_the_slides(visit):
    assert visit("docs/teaching.html").locator("a[href*='slides/']").count() == len(DECKS)
    page = visit(f"notebooks/{GINI}.html")
    page.get_by_role("link", name="Slides for this chapter").click()
    expect(page.locator(".reveal h1")).to_have_text("2. Gini impurity")


def test_an_answer_waits_for_a_press_and_its_working_comes_line_by_line(show):
    page = show(GINI)
    slide = turn_to(page, ".question")
    expect(slide.locator(".question")).to_be_visible()
    for shown in range(5):  # The formula, the counts, their squares and the value.
        expect(slide.locator("[data-line]:visible")).to_have_count(shown)
        page.keyboard.press("Space")
    expect(slide).not_to_contain_class("present")


@pytest.mark.parametrize("key", ["Space", "PageDown"])
def test_arrows_move_a_slider_and_the_show_still_goes_on(show, key):
    page = show(GROWING)
    slide = turn_to(page, "[data-live]")
    expect(slide.locator("pre")).to_contain_text("Prediction: versicolor")
    before = slide.locator("img").evaluate("image => image.src")
    slide.get_by_role("slider").first.focus()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(slide.get_by_role("slider").first).to_have_value("1")
    expect(slide.locator("pre")).to_contain_text("Prediction: setosa")
    expect(slide.locator("img")).not_to_have_js_property("src", before)
    expect(slide).to_contain_class("present")
    page.keyboard.press(key)
    expect(slide.locator("+ section")).to_contain_class("present")


@pytest.mark.parametrize("path", MOVING, ids=lambda path: path.stem)
def test_every_slider_moves_its_figure_and_the_slide_still_fits(show, path):
    page = show(path.stem)
    slides = page.locator("section:has([data-live])").all()
    assert slides
    for slide in slides:
        slide.evaluate("slide => Reveal.slide(Reveal.getIndices(slide).h, 0, 999)")
        for slider in slide.get_by_role("slider").all():
            seen = set()
            for key in ("Home", "End"):
                slider.press(key)
                expect(slide.locator("[data-live]")).to_have_attribute("data-picture", "shown")
                seen.add(slide.locator("img").first.evaluate("image => image.src"))
                assert page.evaluate(MISFITS)["faults"] == []
            assert len(seen) == 2
            slider.evaluate("slider => { slider.value = slider.max >> 1; slider.oninput() }")


def open_speaker(page):
    """The speaker's window, its notes, and its picture of the slide that is up."""
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    notes = speaker.locator(".speaker-controls-notes .value")
    expect(notes).not_to_be_empty()
    return speaker, notes, speaker.frame_locator("#current-slide iframe")


def test_the_speaker_s_window_follows_and_drives_the_show(show):
    page = show(GINI)
    speaker, notes, preview = open_speaker(page)
    expect(notes).to_contain_text("A tree is made of questions")
    speaker.keyboard.press("PageDown")
    expect(page.locator(".present h2")).to_contain_text("Seven students")
    expect(notes).to_contain_text("Take a show of hands")

    title = turn_to(page, ".notes math").locator("h2").inner_text()
    expect(preview.locator(".present h2")).to_have_text(title)
    expect(notes).to_contain_text("The chance of a pass twice")
    expect(notes.locator("math")).to_have_count(3)
    expect(notes.locator("svg")).to_have_count(0)


def test_a_slider_in_the_speaker_s_window_moves_the_room_s_figure(show):
    page = show(GROWING)
    slide = turn_to(page, "[data-live]")
    _, _, preview = open_speaker(page)
    preview.locator(".present input").first.press("Home")
    expect(slide.locator("pre")).to_contain_text("Prediction: setosa")


def test_only_the_show_s_own_site_can_drive_it(show):
    page = show(GINI)
    # A sandboxed frame has an origin of its own. Its load comes after it has sent its message.
    page.evaluate("""async () => {
        const frame = Object.assign(document.createElement("iframe"), {
            sandbox: "allow-scripts",
            srcdoc: `<script>parent.postMessage('{"method": "slide", "args": [5]}', "*")</script>`,
        });
        await new Promise((done) => document.body.append(Object.assign(frame, { onload: done })));
        postMessage('{"method": "next"}');
    }""")
    page.wait_for_function("Reveal.getIndices().h > 0")
    assert page.evaluate("Reveal.getIndices().h") == 1
