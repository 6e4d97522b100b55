"""Whose ink is whose once the print is gone: marks on options, and writing that spills."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from inkpair.document import Box
from inkpair.forms.blank import Field, Option
from inkpair.forms.choices import find_marks
from inkpair.forms.furniture import find_furniture
from inkpair.forms.ink import Ink
from inkpair.forms.sharing import STRAY, share_out
from inkpair.imaging.blobs import find_blobs
from inkpair.training.forms.hand import Hand
from inkpair.worksheets.marks import judge_marks

LETTER = 14
TARGETS = [Box(80, top, 106, top + 26) for top in (60, 104, 148)]
OPTIONS = [target._replace(right=300) for target in TARGETS]


def judge(seed, *marks):
    page = Image.new("RGB", (400, 260), "white")
    hand = Hand(page, Random(seed), (0, 0, 0), size=50, weight=2.5)
    for kind, at in marks:
        getattr(hand, kind)(TARGETS[at])
    verdict = judge_marks(np.asarray(page.convert("L")) < 150, OPTIONS, TARGETS, LETTER)
    return verdict.chosen, verdict.unclear


@pytest.mark.parametrize("kind", ["tick", "cross", "ring", "fill"])
def test_one_mark_chooses_its_option(kind):
    assert [judge(seed, (kind, seed % 3)) for seed in range(12)] == [
        ((seed % 3,), False) for seed in range(12)
    ]


@pytest.mark.parametrize("kind", ["tick", "cross", "ring", "fill"])
@pytest.mark.parametrize("second", ["same", "cancel"])
def test_two_marks_or_a_cancelled_one_are_never_one_clear_choice(kind, second):
    for seed in range(8):
        chosen, unclear = judge(seed, (kind, 0), (kind, 2) if second == "same" else ("cancel", 0))
        assert unclear or chosen == (0, 2)


def verdict_on(*arcs):
    page = Image.new("1", (400, 260))
    for arc in arcs:
        ImageDraw.Draw(page).arc(*arc, fill=1, width=2)
    return judge_marks(np.asarray(page), OPTIONS, TARGETS, LETTER)


def test_a_ring_that_touches_part_of_another_is_unclear():
    ring, half_hidden = ((70, 138, 116, 184), 0, 360), ((74, 100, 112, 138), 0, 240)
    assert not verdict_on(ring).unclear
    assert verdict_on(ring, half_hidden).unclear


def test_a_mark_on_a_row_with_no_option_is_unclear():
    assert verdict_on(((84, 183, 102, 197), 0, 360)).unclear


@pytest.mark.parametrize("is_marked", [False, True])
def test_a_mark_that_print_hides_whole_is_not_called_no_mark(is_marked):
    blank = np.full((260, 400), 255, np.uint8)
    for left, top, right, bottom in TARGETS:
        blank[top:bottom, left:right:3] = 0
    seen = blank.copy()
    seen[60:86, 81:106:6] = 0 if is_marked else 255
    options = tuple(Option("", *boxes) for boxes in zip(OPTIONS, TARGETS, strict=True))
    field = Field(Box.around(OPTIONS), kind="choice", options=options)
    marked, _ = find_marks(Ink(np.full_like(blank, 255), [], seen, blank), [], field, LETTER)
    assert bool(marked and marked.unclear) == is_marked


def test_a_lopsided_bubble_is_found_beside_even_ones():
    page = Image.new("L", (200, 200), 255)
    draw = ImageDraw.Draw(page)
    for top in (20, 60):
        draw.ellipse((50, top, 70, top + 20), outline=0, width=2)
    draw.arc((50, 100, 70, 110), 180, 360, fill=0, width=2)
    draw.arc((50, 90, 70, 120), 0, 180, fill=0, width=2)
    grey = np.array(page)
    grey[:, 120:130] = np.where(np.arange(200)[:, None] % 20 < 13, 0, 255)  # Letters.
    assert len(find_furniture(grey).bubbles) == 3


def test_no_mark_is_no_choice():
    assert judge(0) == ((), False)


def owners(*strokes):
    ink = np.zeros((600, 900), bool)
    for left, top, right, bottom in strokes:
        ink[top:bottom, left:right] = True
    fields = [Box(100, 100, 500, 160), Box(100, 164, 500, 224)]
    shared = share_out(find_blobs(ink), fields, LETTER)
    return {at: sorted(blob.box for blob in blobs) for at, blobs in shared.items()}


def test_writing_that_runs_into_the_margin_stays_with_its_answer():
    words = [(left, 120, left + 60, 150) for left in range(400, 760, 90)]
    far_off = (700, 500, 760, 530)
    assert owners(*words, far_off) == {0: words, STRAY: [far_off]}


def test_a_tail_that_hangs_into_the_next_field_leaves_it_empty():
    word, tail = (120, 125, 200, 155), (204, 140, 208, 200)
    assert owners(word, tail) == {0: [word, tail]}


def test_two_answers_that_touch_are_parted():
    shared = owners((120, 125, 220, 155), (150, 155, 153, 170), (120, 170, 220, 200))
    assert shared[0][0].bottom <= shared[1][0].top


def test_a_speck_is_no_answer():
    assert owners((300, 130, 304, 134)) == {}
