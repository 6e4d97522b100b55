"""Printed sheets that were filled in by hand, read with no blank."""

import asyncio
from random import Random

import pytest

from inkpair.document import Box, Edits
from inkpair.engines import Scan
from inkpair.hosts.native.files import list_pages
from inkpair.pairing.script import pair_script
from inkpair.pipeline import draft_page
from inkpair.tagging.tagger import Tagger
from inkpair.training.tagger.cases import find_cases
from inkpair.training.tagger.scoring import essence, rates, tally
from inkpair.training.worksheets.canvas import Canvas
from inkpair.training.worksheets.generator import generate_worksheet
from inkpair.training.worksheets.hands import FontHand
from pages.pen import FONTS

PRINT = [FONTS / "tinos/files/tinos-latin-400-normal.woff"]
HAND = FontHand(FONTS / "kalam/files/kalam-latin-400-normal.woff")


@pytest.fixture
def read(draft_engines):
    def read(pixels):
        pages = [asyncio.run(draft_page(Scan("sheet", pixels), draft_engines))]
        return pair_script(pages, Tagger(pages).decode(), Edits())

    return read


class Sheet(Canvas):
    def __init__(self):
        super().__init__(PRINT, HAND, Random(1))
        self.size = 34

    def fill(self, text, x, y, room=330):
        self.rule(x, x + room, y)
        self.put(HAND.write(text, self.chance), x + 25, y - 4, 0.68)
        return x + room + 12

    def options(self, texts, y):
        """The place of each option's letter."""
        for place, text in enumerate(texts):
            self.type(f"{'abc'[place]})  {text}", 240 + 380 * place, y)
        return [Box(240 + 380 * at, y - 25, 268 + 380 * at, y + 5) for at in range(len(texts))]


def triples(script):
    return [(x.number, essence(x.question), essence(x.answer)) for x in script.pairs]


def test_a_test_with_gaps_and_choices(read):
    sheet = Sheet()
    sheet.fill("Ada", sheet.type("Name: ", 180, 200), 200)
    sheet.type(
        "into sugar.", sheet.fill("light", sheet.type("1.  Leaves turn ", 180, 350), 350), 350
    )
    sheet.type("2.  Ice is lighter than water.", sheet.fill("True", 180, 470, 180), 470)
    sheet.rule(sheet.type("3.  Name the largest planet. ", 180, 590), 1100, 590)
    sheet.type("4.  Which of these is a metal?", 180, 710)
    sheet.mark("circle", sheet.options(["Wood", "Iron", "Glass"], 780)[1])
    sheet.type("5.  Which of these is a gas?", 180, 900)
    for letter in sheet.options(["Steam", "Sand", "Neon"], 970)[::2]:
        sheet.mark("circle", letter)
    script = read(sheet.picture(wear=0.5).pixels)
    assert triples(script) == [
        ("1", "leavesturnintosugar", "light"),
        ("2", "iceislighterthanwater", "true"),
        ("3", "namethelargestplanet", ""),
        ("4", "whichoftheseisametalawoodbironcglass", "biron"),
        ("5", "whichoftheseisagasasteambsandcneon", "asteamcneon"),
    ]
    assert "____" in script.pairs[0].question
    assert ["unclear-choice" in pair.flags for pair in script.pairs] == [False] * 4 + [True]
    assert [essence(other.text) for other in script.other] == ["nameada"]


def test_on_a_form_every_field_is_a_pair(read):
    sheet = Sheet()
    sheet.type("Consent for the museum visit", 180, 300)
    sheet.fill("Ada", sheet.type("Name: ", 180, 420), 420)
    sheet.fill("Leeds", sheet.type("Town: ", 900, 420), 420)
    x = sheet.type("Postcode: ", 180, 540)
    for cell, letter in enumerate("HT47K  "):
        sheet.frame(Box(x + 56 * cell, 494, x + 56 * cell + 57, 552))
        sheet.put(HAND.write(letter, sheet.chance), x + 56 * cell + 10, 540, 0.6)
    sheet.type("May we take photographs?", 180, 660)
    for x, text in ((700, "Yes"), (950, "No")):
        sheet.frame(box := Box(x, 632, x + 32, 664))
        sheet.type(text, x + 48, 660)
    sheet.mark("tick", box)
    assert triples(read(sheet.picture(wear=0.5).pixels)) == [
        (None, "name", "ada"),
        (None, "town", "leeds"),
        (None, "postcode", "ht47k"),
        (None, "maywetakephotographsyesno", "no"),
    ]


@pytest.mark.parametrize("layouts", [("table", "ticked_table"), ("sums", "in_parts")])
def test_common_layouts(read, layouts):
    sheet = generate_worksheet(4, PRINT, HAND, layouts, wear=0.5)
    labels = [label for _, label in sheet.pairs]
    assert rates(tally(read(sheet.picture.pixels).pairs, labels))[0] > 0.85


def test_real_ticks_in_the_prints_own_black(read, shared_data):
    (case,) = find_cases([shared_data / "exams" / "C03-mcq-ticked-1"])
    script = read(list_pages(case.images)[0][0].decode().pixels)
    assert rates(tally(script.pairs, case.pairs))[0] >= 0.8
