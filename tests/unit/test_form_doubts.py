"""A field's kind and role never hide what was written, or that it is in doubt."""

import asyncio
from types import SimpleNamespace

import numpy as np
import pytest

from inkpair.document import Box, Given, Line, Pen, Piece, Track, Word
from inkpair.forms import typed
from inkpair.forms.blank import BlankPage, Field
from inkpair.forms.composing import Filling, compose
from inkpair.forms.writing import Written

BOX = Box(20, 20, 180, 60)


def line_of(text, given=None):
    piece = Piece(Track(((20, 40), (180, 40)), 40), (Word(text, 0, 1, 0.95),), "careful")
    return Line((piece,), BOX, BOX, Pen(0, (0, 0, 0), 2), given=given)


@pytest.mark.parametrize(
    ("first", "final", "is_flagged"),
    [("twelve", "twelve", True), ("3 cm", "3 cm", True), ("2 l", "2 l", True), ("l2", "12", False)],
)
def test_the_numerals_reader_alone_replaces_no_words(monkeypatch, first, final, is_flagged):
    async def read_numerals(*_):
        return SimpleNamespace(text="12", confidence=0.99, script="latin")

    monkeypatch.setattr(typed, "read_numerals", read_numerals)
    drafter = SimpleNamespace(engines=SimpleNamespace(offers="numerals".__eq__), language="en")
    paper = np.full((80, 200), 255, np.uint8)
    field = Field(BOX, kind="number")
    line = asyncio.run(typed.constrain(line_of(first), field, paper, [], drafter))
    assert (line.text, bool(line.given)) == (final, is_flagged)


@pytest.mark.parametrize(
    ("given", "is_sure", "is_trusted"),
    [(None, True, True), (None, False, False), (Given("I-A", flags=("doubtful",)), True, False)],
)
def test_a_detail_keeps_its_doubt(given, is_sure, is_trusted):
    field = Field(BOX, question="Roll no", role="detail")
    filling = Filling(field, Written((line_of("1042", given),)), None, is_sure)
    (line,), _ = compose(BlankPage(200, 80, "", (), (field,)), [filling], Written())
    assert line.text == "Roll no: 1042"
    assert (line.words[-1].confidence > 0.5) == is_trusted
