"""The start of a handwritten line, where TrOCR is the only reader."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from inkpair.document import Track
from inkpair.reading.lookalikes import markers_like
from inkpair.reading.opening import take_apart
from inkpair.reading.unaided import is_stray, text_start, weigh_readings

WIDTH, HEIGHT = 900, 192


def strip(head="", body="Water boils here", draw=lambda pen: None):
    image = Image.new("L", (WIDTH, HEIGHT), 255)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(60)
    pen.text((50, 96), head, 0, font, "lm")
    pen.text((200, 96), body, 0, font, "lm")
    draw(pen)
    return np.asarray(image)


def ink_between(opening, left, right):
    return (opening.strip[:, left:right] < 128).sum()


def track(left, right, y):
    return Track(((left, y), (right, y)), 50)


def test_a_number_is_parted_from_its_line():
    head = take_apart(strip("Q4")).head
    assert 45 < head.start * WIDTH < 60 and 115 < head.stop * WIDTH < 140
    assert not head.ringed


@pytest.mark.parametrize("lean", [0, 12])
def test_the_margin_line_is_wiped_and_the_writing_is_not(lean):
    ruled = take_apart(strip("1", draw=lambda pen: pen.line((160, 0, 160 + lean, HEIGHT), 60, 4)))
    assert ink_between(ruled, 150, 185) == 0
    assert ink_between(ruled, 0, WIDTH) == ink_between(take_apart(strip("1")), 0, WIDTH)


def test_a_ring_comes_off_its_number():
    ringed = take_apart(strip("3", draw=lambda pen: pen.arc((25, 54, 109, 138), 20, 350, 0, 4)))
    bare = take_apart(strip("3"))
    assert ringed.head.ringed
    assert (ringed.head.strip < 128).sum() == (bare.head.strip < 128).sum()


@pytest.mark.parametrize("shafts", [(96,), (88, 104)])
def test_an_arrow_is_told_by_its_shape(shafts):
    def draw(pen):
        pen.line((90, 74, 120, 96, 90, 118), 0, 4)
        for y in shafts:
            pen.line((40, y, 110, y), 0, 4)

    opening = take_apart(strip(draw=draw))
    assert [arrow.text for arrow in opening.arrows] == ["→"]
    assert 115 < opening.start * WIDTH < 130


@pytest.mark.parametrize("head", ["t", "+", "O", "Q", "8", "3)", "it", "I", "a"])
def test_a_letter_is_no_arrow_ring_or_bullet(head):
    opening = take_apart(strip(head))
    assert (opening.arrows, opening.start, opening.head.ringed) == ((), 0, False)


def test_a_bullet_is_passed_over():
    opening = take_apart(strip(draw=lambda pen: pen.ellipse((60, 88, 76, 104), 0)))
    assert 70 < opening.start * WIDTH < 200 and not opening.arrows


def test_a_scrap_of_ruling_is_passed_over_and_a_minus_sign_is_not():
    scrap = take_apart(strip(draw=lambda pen: pen.line((20, 104, 130, 86), 0, 3)))
    minus = take_apart(strip(draw=lambda pen: pen.line((140, 96, 164, 96), 0, 4)))
    assert 125 < scrap.start * WIDTH < 200 and minus.start == 0


@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_strip_has_no_head(shade):
    assert take_apart(np.full((HEIGHT, 64), shade, np.uint8)).head is None


@pytest.mark.parametrize(
    ("seen", "meant"),
    [("94.", "Q4."), ("Oz.", "Q2."), ("3EJ", "3e)"), ("One-02", "Q2."), ("Mrs.", "Ans:")],
)
def test_a_garbled_marker_is_respelt(seen, meant):
    costs = markers_like(seen)
    assert min(costs, key=costs.get) == meant


def test_a_ringed_number_is_bracketed():
    assert weigh_readings({"s": 0}, 2.5, ringed=True).text == "(5)"


def test_one_character_is_a_number_only_if_it_is_plain():
    assert weigh_readings({"2": 0}, 2.5).text == "2."
    assert weigh_readings({"t": 0.5, "2": 1.5, "8": 1.7}, 2.5) is None


def test_the_runners_up_are_left_for_the_sequence_to_choose_from():
    word = weigh_readings({"36 )": 0}, 2.5)
    assert {"3b)", "3g)"} <= {word.text, *word.suggestions} and word.confidence < 0.5


@pytest.mark.parametrize("text", ["It", "to", "is", "so", "a", "I", "94", "0.5", "13"])
def test_a_word_or_a_quantity_in_line_with_the_text_stays_as_it_is(text):
    assert weigh_readings({text: 0}, -0.7) is None


def test_a_line_is_outdented_against_its_own_column():
    first, cell = track(100, 600, 100), track(700, 1200, 100)
    page = [first, cell, track(200, 600, 160), track(200, 600, 220), track(700, 1200, 160)]
    assert text_start(first, page) == pytest.approx(0.25)
    assert text_start(cell, page) == pytest.approx(0.05)


def test_only_scraps_that_run_off_the_page_or_lie_in_a_line_are_stray():
    line, number = track(200, 900, 100), track(100, 160, 100)
    tail, edge, twin = track(400, 450, 120), track(-20, 30, 300), track(100, 150, 110)
    page = [line, number, tail, edge, twin]
    assert [each for each in page if is_stray(each, page, (1400, 1000))] == [tail, edge, twin]
