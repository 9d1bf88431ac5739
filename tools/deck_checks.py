"""What a deck must be, short of how it looks in a browser. Each check returns a list of faults."""

from collections import Counter

from .checks import evidence_in, numbers, unbacked
from .decks import Block, Deck, Exhibit, Pause, Slide, Words
from .exhibits import cells_of, check_names, outputs

QUESTIONS = 2


def _exhibits(deck: Deck) -> list[Exhibit]:
    blocks = (block for slide in deck.slides for block in (*slide.blocks, *slide.notes))
    return [block for block in blocks if isinstance(block, Exhibit)]


def _own_words(slide: Slide) -> list[str]:
    blocks = [*slide.blocks, *slide.notes]
    return [slide.title, *(block.markdown for block in blocks if isinstance(block, Words))]


def unbacked_numbers(deck: Deck) -> list[str]:
    """Numbers in its words that neither the chapter's code nor the deck's holds or prints.

    Pictures are not drawn here, but a name that the chapter lacks is an error in them too.
    """
    evidence, cells = evidence_in(deck.chapter), cells_of(deck.chapter)
    for exhibit in (exhibit for exhibit in _exhibits(deck) if not exhibit.cell):
        check_names(exhibit.code, cells)
        printed = [] if exhibit.alt else [out["text/plain"] for out in outputs(exhibit, cells)]
        evidence |= {number for text in (exhibit.code, *printed) for number in numbers(text)}
    return [
        f"{number} in {slide.title!r}"
        for slide in deck.slides
        for words in _own_words(slide)
        for number in unbacked(words, evidence)
    ]


def slides_without_notes(deck: Deck) -> list[str]:
    return [slide.title for slide in deck.slides if not slide.notes]


def repeated_titles(deck: Deck) -> list[str]:
    return [title for title, n in Counter(slide.title for slide in deck.slides).items() if n > 1]


def blank_slides(deck: Deck) -> list[str]:
    """Slides that come up with nothing under their title."""
    return [s.title for s in deck.slides if not s.blocks or isinstance(s.blocks[0], Pause)]


def _is_answered(rest: list[Block]) -> bool:
    return Pause() in rest and not isinstance(rest[-1], Pause)


def faulty_questions(deck: Deck) -> list[str]:
    """A deck puts two questions to the room, and each has its answer behind a pause."""
    questions = [
        (slide.title, slide.blocks[i + 1 :])
        for slide in deck.slides
        for i, block in enumerate(slide.blocks)
        if isinstance(block, Words) and block.is_question
    ]
    faults = [
        f"no answer after a pause in {t!r}" for t, rest in questions if not _is_answered(rest)
    ]
    if len(questions) != QUESTIONS:
        faults.append(f"{len(questions)} questions to the room")
    return faults


CHECKS = [unbacked_numbers, slides_without_notes, repeated_titles, blank_slides, faulty_questions]
