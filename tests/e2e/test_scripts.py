"""Whole scripts, from pixels to pairs, with the real engines and the shipped CRF."""

import asyncio

import numpy as np
import pytest
from PIL import Image
from rapidfuzz import fuzz

from inkpair.document import Edits
from inkpair.engines import Scan
from inkpair.pairing.script import pair_script
from inkpair.pipeline import draft_page
from inkpair.tagging.tagger import Tagger
from pages import BLACK, BLUE, HANDWRITTEN, TYPED, Drawing, Gap, Text, photograph, render

ICE = "Why does ice float on water?", "It is less dense than the water around it."
RUST = "What causes iron to rust?", "The iron reacts with oxygen when it is damp."
TIDE = "How are the tides made?", "The moon pulls on the sea as the earth turns."


def question(number, text):
    return Text(text, margin=f"Q{number}.", ink=BLACK)


def answer(text):
    return Text(text, margin="Ans")


def both(number, pair):
    return [question(number, pair[0]), answer(pair[1]), Gap()]


@pytest.fixture
def read(draft_engines):
    def read(*pages, style=HANDWRITTEN, feet=()):
        images = [
            page
            if isinstance(page, np.ndarray)
            else photograph(render(page, style, seed, foot), seed)
            for seed, (page, foot) in enumerate(zip(pages, feet or [""] * len(pages), strict=True))
        ]
        scans = [Scan(f"page {n}", np.asarray(image)) for n, image in enumerate(images, 1)]
        drafts = [asyncio.run(draft_page(scan, draft_engines)) for scan in scans]
        return pair_script(drafts, Tagger(drafts).decode(), Edits())

    return read


def assert_pairs(script, *expected):
    assert [pair.number for pair in script.pairs] == [number for number, *_ in expected]
    for pair, (_, asked, answered) in zip(script.pairs, expected, strict=True):
        assert fuzz.ratio(pair.question, asked) > 92, pair
        assert fuzz.ratio(pair.answer, answered) > 92, pair


def test_all_on_one_page(read):
    script = read([Text("Science homework", align="centre"), Gap(), *both(1, ICE), *both(2, RUST)])
    assert_pairs(script, ("1", *ICE), ("2", *RUST))
    assert [other.text for other in script.other] == ["Science homework"]
    assert script.warnings == ()


@pytest.mark.parametrize("style", [HANDWRITTEN, TYPED], ids=["handwritten", "typed"])
@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_page_that_lies_sideways_or_upside_down(read, style, turns):
    upright = np.asarray(photograph(render([*both(1, ICE), *both(2, RUST)], style)))
    assert_pairs(read(np.rot90(upright, turns)), ("1", *ICE), ("2", *RUST))


@pytest.mark.parametrize("skew", [0, 4])
def test_two_facing_pages_in_one_scan(read, skew):
    left, right = [*both(1, RUST), question(2, ICE[0])], [answer(ICE[1]), Gap(), *both(3, TIDE)]
    spread = Image.fromarray(np.hstack([render(left), render(right)]))
    script = read(np.asarray(photograph(spread, skew=skew)))
    assert_pairs(script, ("1", *RUST), ("2", *ICE), ("3", *TIDE))


@pytest.mark.parametrize("paler", [4, 7])
def test_the_back_of_a_sheet_adds_nothing_of_what_shows_through(read, paler):
    front = render([*both(1, ICE), *both(2, RUST)])
    back = Image.fromarray(255 - (255 - np.fliplr(front)) // paler)
    script = read(np.asarray(photograph(front)), np.asarray(photograph(back)))
    assert_pairs(script, ("1", *ICE), ("2", *RUST))
    assert (script.other, script.warnings) == ((), ())


def test_a_question_split_across_pages(read):
    start, end = "Explain why a ship that is made of steel", "does not sink in the sea."
    first = [*both(1, RUST), Gap(19), question(2, start)]
    script = read(first, [Text(end, ink=BLACK), answer(ICE[1])], feet=["1", "2"])
    assert_pairs(script, ("1", *RUST), ("2", f"{start} {end}", ICE[1]))


def test_a_question_and_its_answer_on_separate_pages(read):
    script = read([*both(1, RUST), question(2, ICE[0])], [answer(ICE[1]), Gap(), *both(3, TIDE)])
    assert_pairs(script, ("1", *RUST), ("2", *ICE), ("3", *TIDE))


def test_an_answer_over_several_pages(read):
    parts = [
        "The moon pulls on the sea as the earth turns, and the water on",
        "the near side is drawn up into a bulge. A second bulge forms on",
        "the far side, so that every coast has two high tides in a day.",
    ]
    pages = [question(1, TIDE[0]), answer(parts[0])], [Text(parts[1])], [Text(parts[2])]
    script = read(*pages, feet=["1", "2", "3"])
    assert_pairs(script, ("1", TIDE[0], " ".join(parts)))
    assert {region.page for region in script.pairs[0].regions} == {0, 1, 2}


def test_missing_pages_are_flagged(read):
    script = read([*both(1, ICE), *both(2, RUST)], both(6, TIDE), feet=["1", "3"])
    assert_pairs(script, ("1", *ICE), ("2", *RUST), ("6", *TIDE))
    by_pages, by_questions = script.warnings
    assert "from 1 to 3" in by_pages
    assert "from 2 to 6" in by_questions


def test_a_diagram_is_a_figure_of_its_answer_and_its_labels_stay_out_of_the_text(read):
    drawn = "Draw a circuit that lights a lamp.", "The current flows when the switch is shut."
    script = read([question(1, drawn[0]), answer(drawn[1]), Drawing(), Gap(), *both(2, ICE)])
    assert_pairs(script, ("1", *drawn), ("2", *ICE))
    (figure,) = script.pairs[0].figures
    assert {"cell", "lamp", "switch"} <= set(figure.text.split())
    assert figure.picture.startswith("data:image/png")


def test_a_script_with_no_markers(read):
    blocks = [b for asked, said in (ICE, RUST, TIDE) for b in (Text(asked), Text(said), Gap())]
    assert_pairs(read(blocks), (None, *ICE), (None, *RUST), (None, *TIDE))


def test_a_booklet_with_numbers_alone_in_any_order(read):
    answers = {"3": TIDE[1], "1": ICE[1], "2": RUST[1]}
    script = read([b for n, text in answers.items() for b in (Text(text, margin=f"{n}."), Gap())])
    assert_pairs(script, *((number, "", text) for number, text in answers.items()))


@pytest.mark.parametrize("ink", [BLUE, (165, 165, 165)], ids=["pen", "pale pencil"])
def test_a_printed_sheet_answered_by_hand(read, ink):
    blocks = [
        block
        for number, (asked, said) in enumerate((ICE, RUST), 1)
        for block in (
            Text(f"{number}. {asked}"),
            Gap(),
            Text(said, ink=ink, style=HANDWRITTEN),
            Gap(2),
        )
    ]
    assert_pairs(read(blocks, style=TYPED), ("1", *ICE), ("2", *RUST))


@pytest.mark.parametrize("shape", [(1, 1), (3, 2400), (2400, 3), (1400, 1000)])
@pytest.mark.parametrize("level", [0, 255])
def test_an_empty_page_of_any_shape_is_reported_as_one(read, shape, level):
    script = read(np.full((*shape, 3), level, np.uint8))
    assert (script.pairs, script.warnings) == ((), ("No writing was found on page 1.",))


def test_a_screenshot_in_dark_mode(read):
    page = ~np.asarray(render([*both(1, ICE), *both(2, RUST)], TYPED))
    assert_pairs(read(page), ("1", *ICE), ("2", *RUST))


def test_a_page_that_cannot_be_read_any_way_up_is_flagged(read):
    page = np.fliplr(render([*both(1, ICE), *both(2, RUST), *both(3, TIDE)]))
    assert any("Little could be read" in warning for warning in read(page).warnings)
