"""Blank pages, cutting a pile into scripts, and putting it right by hand."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from classes import ICE, page_of
from inkpair.errors import InkpairError
from inkpair.marking import arranging
from inkpair.marking.arranging import pile_warnings
from inkpair.marking.classroom import Fingerprint, Mark, PilePage
from inkpair.marking.fingerprints import take_fingerprint
from inkpair.marking.pile import (
    split_by_count,
    split_by_file,
    split_by_first_pages,
    with_fingerprint,
)
from pages import CURSIVE, HANDWRITTEN, ROUNDED, TYPED, Gap, Text, render

SIZE = 496, 701
WORDS = re.findall(r"\w+", "the water is less dense when it freezes so a lamp gives light and heat")


def small(image):
    return np.asarray(image.convert("L").resize(SIZE, Image.Resampling.BOX))


def copied(grey, seed):
    """As a feeder leaves a page: up to 2 mm out of place, a little turned, and grainy."""
    random = np.random.default_rng(seed)
    shift = tuple(random.uniform(-5, 5, 2))
    moved = Image.fromarray(grey).rotate(
        random.uniform(-0.6, 0.6), 2, translate=shift, fillcolor=255
    )
    return (np.asarray(moved) * 0.96 + random.normal(0, 1.5, grey.shape)).astype(np.uint8)


@pytest.fixture(scope="module")
def pile():
    """32 scripts of 4 ruled pages. All that marks a first page is two printed lines."""
    random = np.random.default_rng(0)
    hands = [
        small(
            render([Text(" ".join(random.choice(WORDS, 150)))], replace(style, ruled=False), seed)
        )
        for seed, style in enumerate([HANDWRITTEN, CURSIVE, ROUNDED])
    ]
    title = Text("Year 7 Science: end of term test", bold=True, align="centre", style=TYPED)
    cover = small(render([title, Gap(), Text("Name: " + "_" * 30 + " Class: ____", style=TYPED)]))
    ruled, pages = small(render([])), []
    for place in range(128):
        first = place % 4 == 0
        ink = np.roll(hands[place // 4 % 3], (24 * random.integers(9), random.integers(99)), (0, 1))
        ink[: 120 if first else 0] = ink[random.integers(300, 700) :] = 255
        scan = copied(np.minimum(cover if first else ruled, ink), place)
        pages.append(
            with_fingerprint(PilePage(str(place), "", "pile", place), take_fingerprint(scan))
        )
    return pages


def owners(scripts):
    return [[page.index // 4 for page in script.pages] for script in scripts]


def plain_pages(count):
    return [PilePage(str(place), f"page {place}", "pile", place) for place in range(count)]


def ids(scripts):
    return ["".join(page.id for page in script.pages) for script in scripts]


@pytest.mark.parametrize("split", [lambda pages: split_by_count(pages, 4), split_by_first_pages])
@pytest.mark.parametrize("lost", [[], [1], [4], [41], [43], [64], [127], [20, 21], [22, 23]])
def test_a_missing_sheet_damages_only_its_own_script(pile, split, lost):
    scripts = split([page for page in pile if page.index not in lost])
    damaged = {place // 4 for place in lost}
    assert owners(scripts) == [[n] * (4 - len(lost) * (n in damaged)) for n in range(32)]
    assert {n for n, script in enumerate(scripts) if pile_warnings(script)} == damaged


def test_the_piles_own_first_sheet_may_be_the_missing_one(pile):
    scripts = split_by_count(pile[1:], 4)
    assert owners(scripts) == [[0] * 3] + [[n] * 4 for n in range(1, 32)]
    assert [n for n, script in enumerate(scripts) if pile_warnings(script)] == [0]


def test_last_pages_that_look_alike_do_not_shift_a_whole_pile(pile):
    ends_on_print = pile[1:25]
    assert [len(script.pages) for script in split_by_count(ends_on_print, 4)] == [4] * 6


def test_scripts_of_any_length_are_cut_at_their_first_pages(pile):
    kept = [page for page in pile if page.index % 4 <= page.index // 4 % 3 + 1]
    assert owners(split_by_first_pages(kept)) == [[n] * (n % 3 + 2) for n in range(32)]


def test_pages_that_are_all_alike_are_cut_by_count_and_an_uneven_pile_is_flagged(pile):
    alike = [page for page in pile if page.index % 4]
    assert [len(x.pages) for x in split_by_count(alike, 3)] == [3] * 32
    assert "any script before" in split_by_count(alike[1:], 3)[-1].doubt
    with pytest.raises(InkpairError, match="number of pages"):
        split_by_first_pages(alike)


def test_what_pages_say_cuts_a_pile_that_looks_alike():
    pages = [page for page in plain_pages(12) if page.index != 4]
    readings = {x.id: page_of([" and so on"] if x.index % 3 else ["Name: Al", *ICE]) for x in pages}
    assert ids(split_by_count(pages, 3, readings=readings)) == ["012", "35", "678", "91011"]


@pytest.mark.parametrize("count", [4, 8])
def test_blank_backs_are_kept_and_need_not_be_counted(pile, count):
    back = Fingerprint(blank=True, layout="")
    both = [x for p in pile for x in (p, with_fingerprint(replace(p, id=f"{p.id}b"), back))]
    scripts = split_by_count(both[:18] + both[20:], count)
    assert [len(script.open_pages) for script in scripts] == [4, 4, 3] + [4] * 29
    assert sum(len(script.pages) for script in scripts) == 254


def sheet(draw):
    image = Image.new("L", (1240, 1754), 255)
    draw(ImageDraw.Draw(image))
    return copied(np.asarray(image), 0)


@pytest.mark.parametrize(
    ("draw", "blank"),
    [
        (lambda pen: None, True),
        (lambda pen: [pen.ellipse((x, x, x + 3, x + 3), 90) for x in range(200, 1000, 150)], True),
        (lambda pen: [pen.ellipse((50, y, 86, y + 36), 30) for y in (620, 1090)], True),
        (lambda pen: pen.rectangle((0, 0, 10, 1754), 40), True),
        (lambda pen: pen.line([(600, 800), (620, 800), (606, 830)], 228, 2), False),
        (lambda pen: pen.line([(60, 800), (80, 800), (66, 830)], 60, 2), False),
        (lambda pen: pen.ellipse((600, 800, 630, 830), 30), False),
    ],
    ids=["clean", "dust", "holes", "edge", "a faint 7", "a 7 in the margin", "a filled bubble"],
)
def test_only_a_page_without_work_is_blank(draw, blank):
    assert take_fingerprint(sheet(draw)).blank is blank


def test_each_file_is_a_script():
    pages = [replace(page, scan="ab"[page.index > 1]) for page in plain_pages(3)]
    assert ids(split_by_file(pages)) == ["01", "2"]


def test_no_rearranging_loses_a_page():
    scripts = arranging.move_page(split_by_count(plain_pages(6), 2), "3", "0", 1)
    assert ids(scripts) == ["031", "2", "45"]
    assert [bool(pile_warnings(script)) for script in scripts] == [True, True, False]
    scripts = arranging.join_scripts(arranging.split_off(scripts, "1"), "2", "1")
    scripts = arranging.replace_page(scripts, "4", PilePage("9", "again", "new"))
    scripts = arranging.turn_page(scripts, "9", -1)
    assert ids(scripts) == ["03", "21", "945"]
    assert [(page.id, page.turns) for page in scripts[2].open_pages] == [("9", 3), ("5", 0)]
    assert not any(map(pile_warnings, scripts))


def test_joining_scripts_never_drops_a_mark():
    first, second = split_by_count(plain_pages(2), 1)
    scripts = replace(first, marks=(Mark("1", 2),)), replace(second, marks=(Mark("1", 1),))
    with pytest.raises(InkpairError, match="question 1"):
        arranging.join_scripts(scripts, "0", "1")
