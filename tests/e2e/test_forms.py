"""Filled sheets read against their blanks, with real engines."""

import asyncio
import json
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

import inkpair
from inkpair.document import Box, Edits
from inkpair.engines import Scan
from inkpair.forms.alignment import align
from inkpair.forms.blank import Blank, BlankPage
from inkpair.forms.facing import find_spread
from inkpair.forms.joining import join_pages
from inkpair.forms.layout_file import write_layout
from inkpair.forms.making import make_blank_page
from inkpair.forms.picture import store_picture
from inkpair.hosts.native.cli import run
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import cut_strip
from inkpair.marking.names import find_names
from inkpair.pairing.script import pair_script
from inkpair.pipeline import Setup, draft_page
from inkpair.reading.ctc import STRIP_HEIGHT, best_path, weigh_strip
from inkpair.reading.upright import turn_scan
from inkpair.tagging.tagger import Tagger
from inkpair.training.forms.camera import photograph
from inkpair.training.forms.hand import PENS, Hand
from inkpair.training.forms.measure import score_sheet
from inkpair.training.forms.press import Press
from inkpair.training.forms.samples import Samples
from inkpair.training.forms.sheets import A4, make_sheet
from inkpair.training.tagger.cases import find_cases
from inkpair.training.tagger.scoring import rates, tally
from pages import Text, render
from pages.pen import FONTS, load_font

ANSWERS = ["it needs the sun", "b) ash", "", "4071", "Saturn"]


def quiz(first=1):
    """Its blank, and its student's ink."""
    blank, ink = Image.new("L", A4, 255), Image.new("RGB", A4, "white")
    press = Press(ImageDraw.Draw(blank), load_font("tinos", 34), 60, "dotted", 150, 1500, 200)
    pen = partial(ImageDraw.Draw(ink).text, fill=PENS[0], font=load_font("patrick-hand", 56))

    def ask(label, answer="", at=200):
        press.say(label, press.left)
        press.y += 90 * (at == 200)
        press.rule(at, 1000)
        pen((at + 30, press.y), answer, anchor="ls")
        press.y += 130

    ask("Name:", "Ada Okoye", at=260)
    ask(f"{first}. Why does a plant lean towards the window?", ANSWERS[0])
    press.say(f"{first + 1}. Which of these trees has black buds?", press.left)
    press.y += 70
    for x, option in ((200, "a) oak"), (600, "b) ash"), (1000, "c) elm")):
        press.say(option, x)
    Hand(ink, Random(1), PENS[0], 50, 3).ring(Box(600, press.y - 26, 628, press.y + 6))
    press.y += 130
    ask(f"{first + 2}. Name a tree that keeps its leaves.")
    press.say(f"{first + 3}. Copy the number on your seed packet.", press.left)
    for at, digit in enumerate(ANSWERS[3] + " "):
        press.frame(Box(200 + 60 * at, press.y + 30, 261 + 60 * at, press.y + 95))
        pen((218 + 60 * at, press.y + 82), digit, anchor="ls")
    press.y += 220
    ask(f"{first + 4}. Which planet has the widest rings?", ANSWERS[4])
    return blank.convert("RGB"), ink


BLANK, INK = quiz()
FILLED = ImageChops.multiply(BLANK, INK)


def scan_of(image):
    return Scan("scan", np.asarray(image))


@pytest.fixture(scope="module")
def blank(draft_engines):
    draft = partial(draft_page, engines=draft_engines)
    return join_pages([asyncio.run(make_blank_page(scan_of(BLANK), draft))])


@pytest.fixture(scope="module")
def read(draft_engines, blank):
    def read(image, blank=blank):
        page = asyncio.run(draft_page(scan_of(image), draft_engines, Setup(blank=blank)))
        return page, pair_script([page], Tagger([page]).decode({}), Edits())

    return read


def test_a_photo_taken_upside_down(read, draft_engines):
    photo = Image.fromarray(photograph(FILLED, Random(1))).rotate(180)
    page, script = read(photo)
    assert [pair.answer for pair in script.pairs] == ANSWERS
    assert [pair.flags for pair in script.pairs] == [(), (), ("unanswered",), (), ()]
    assert script.pairs[1].question.endswith("c) elm")
    assert (page.turns, page.sheet, page.faults) == (2, 0, ())
    assert find_names([page])[0].text == "Ada Okoye"

    # Careful reading cuts its strips from the scan, along the stored tracks.
    grey = clean_page(turn_scan(scan_of(photo), page.turns).pixels).grey
    (piece,) = next(line.pieces for line in page.lines if line.text == ANSWERS[4])
    evidence = asyncio.run(weigh_strip(cut_strip(grey, piece.track, STRIP_HEIGHT), draft_engines))
    assert best_path(evidence)[0].text.strip(".") == ANSWERS[4]


@pytest.mark.parametrize(("page", "degrees"), [(0, 45), (1, 110), (2, 250)])
def test_pages_that_differ_only_in_their_numbers_are_told_apart(page, degrees):
    quizzes = [quiz(first) for first in (1, 3, 5)]
    greys = (np.asarray(x.convert("L").resize((1273, 1800))) for x, _ in quizzes)
    booklet = Blank(tuple(BlankPage(1273, 1800, store_picture(grey), (), ()) for grey in greys))
    turned = ImageChops.multiply(*quizzes[page]).reduce(2)
    turned = turned.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor="white")
    assert align(clean_page(np.asarray(turned)), booklet).sheet == page


def test_what_is_cut_off_is_not_called_blank(read):
    page, script = read(FILLED.crop((0, 0, A4[0], 1180)))
    assert "cut-off" in page.faults
    assert [pair.answer for pair in script.pairs[:2]] == ANSWERS[:2]
    assert "unread" in script.pairs[4].flags
    assert "unanswered" not in script.pairs[4].flags


def test_ink_outside_the_regions_is_shown(read):
    noted = FILLED.copy()
    ImageDraw.Draw(noted).text((300, 2000), "ran out of time", PENS[0], load_font("caveat", 70))
    page, script = read(noted)
    assert page.faults == ("stray-ink",)
    assert "ran out of time" in [other.text for other in script.other]


def test_spoilt_scans_are_named_and_another_sheet_is_still_read(read):
    assert "blurred" in read(FILLED.filter(ImageFilter.GaussianBlur(4)))[0].faults
    assert "dark" in read(FILLED.point(lambda grey: grey // 5))[0].faults
    page, script = read(
        render([Text("Q1. Why is the sky blue?"), Text("Ans: Air scatters light.")])
    )
    assert (page.faults, page.sheet) == (("other-sheet",), None)
    assert "scatters" in script.pairs[0].answer


@pytest.mark.parametrize(
    ("written", "change", "answer", "is_doubted"),
    [
        ("sat urn", {"kind": "list", "values": ("Mars", "Saturn")}, "Saturn", False),
        ("Pluto", {"kind": "list", "values": ("Mars", "Saturn")}, "Pluto", True),
        ("3.O5", {"kind": "number"}, "3.05", False),
        ("sulphite", {"kind": "list", "values": ("sulphate", "chloride")}, "sulphite", True),
        ("ethene", {"kind": "list", "values": ("ethane", "methane")}, "ethene", True),
        ("25 g", {"kind": "number"}, "25 9", True),  # This hand's g is a 9.
        ("40 m", {"kind": "number"}, "40 m", True),
        ("B1042", {"kind": "number"}, "B1042", True),
        ("no idea", {"kind": "number"}, "no idea", True),
        ("14/03/2012", {"kind": "date"}, "14/03/2012", False),
    ],
)
def test_a_kind_settles_only_what_the_ink_leaves_open(
    read, blank, written, change, answer, is_doubted
):
    (page,) = blank.pages
    field = replace(page.fields[3], **change)
    image = BLANK.copy()
    at = (260, field.box.bottom * A4[1] / page.height - 14)
    ImageDraw.Draw(image).text(at, written, PENS[0], load_font("caveat", 64), anchor="ls")
    (pair,) = read(image, Blank((replace(page, fields=(field,)),)))[1].pairs
    assert pair.answer == answer
    assert "doubtful" in pair.flags or not is_doubted


@pytest.fixture(scope="module")
def booklet(draft_engines, blank):
    draft = partial(draft_page, engines=draft_engines)
    return join_pages([*blank.pages, asyncio.run(make_blank_page(scan_of(quiz(6)[0]), draft))])


def side_by_side(left, right):
    spread = Image.new("RGB", (2 * A4[0], A4[1]), "white")
    spread.paste(left, (0, 0))
    spread.paste(right, (A4[0], 0))
    return spread.resize((2400, 1697), Image.Resampling.BILINEAR)


def test_a_spread_is_read_as_two_pages_of_the_blank(read, booklet):
    spread = side_by_side(FILLED, ImageChops.multiply(*quiz(6)))
    page, script = read(spread.rotate(90, expand=True), booklet)
    assert (page.sheets, page.turns, page.faults, page.figures) == ((0, 1), 1, (), ())
    assert [pair.number for pair in script.pairs] == [str(number) for number in range(1, 11)]
    assert [pair.answer for pair in script.pairs] == 2 * ANSWERS
    left, right = (line.box for line in page.lines if line.text == ANSWERS[4])
    assert right.left - left.left == pytest.approx(1200, abs=5)


def test_a_facing_page_that_is_not_of_the_blank_is_read_by_itself(read):
    other = render([Text("Q9. Why is the sky blue?"), Text("Ans: Air scatters light.")])
    page, script = read(side_by_side(FILLED, other.resize(A4)))
    assert (page.sheets, page.faults) == ((0,), ("other-sheet",))
    assert [pair.answer for pair in script.pairs[:5]] == ANSWERS
    assert "scatters" in script.pairs[5].answer


def test_a_blank_that_is_a_wide_sheet_aligns_whole():
    blanks, inks = zip(quiz(1), quiz(6), strict=True)
    wide = side_by_side(*blanks)
    grey = np.asarray(wide.convert("L").resize((1800, 1273)))
    blank = Blank((BlankPage(1800, 1273, store_picture(grey), (), ()),))
    sheet = clean_page(np.asarray(ImageChops.multiply(wide, side_by_side(*inks))))
    assert find_spread(sheet, align(sheet, blank)) is None


def test_the_command_takes_an_image_or_a_saved_layout(blank, tmp_path, capsys):
    BLANK.save(tmp_path / "blank.png")
    FILLED.save(tmp_path / "filled.png")
    (tmp_path / "quiz.layout.json").write_text(write_layout(blank), "utf-8")
    for name in ("blank.png", "quiz.layout.json"):
        arguments = ["read", str(tmp_path / "filled.png"), "--blank", str(tmp_path / name)]
        assert run([*arguments, "--quick"]) == 0
        (script,) = json.loads(capsys.readouterr().out)["scripts"]
        assert [pair["answer"] for pair in script["pairs"]] == ANSWERS


def test_generated_sheets(draft_engines):
    fonts = [FONTS / "tinos" / "files" / "tinos-latin-400-normal.woff"]
    samples = Samples.from_font(FONTS / "kalam" / "files" / "kalam-latin-400-normal.woff")
    counts = asyncio.run(score_sheet(make_sheet(3, fonts, samples), 3, draft_engines))
    assert counts["choices: right"] == counts["choices"] > 3
    assert counts["written answers: not called blank"] == counts["written answers"] > 3


def test_a_real_class_with_its_blank(shared_data):
    folder = shared_data / "classes" / "vtc"
    case = find_cases([folder])[1]
    result = inkpair.read(case.images, blank=folder / "blank.pdf", quick=True, progress=False)
    assert rates(tally(result.scripts[0].pairs, case.pairs))[0] >= 0.8
