"""From pixels to pairs where PP-OCR cannot be had, and TrOCR reads all the handwriting."""

import asyncio

import numpy as np
from rapidfuzz import fuzz

from inkpair.document import Edits
from inkpair.engines import Scan
from inkpair.pairing.script import pair_script
from inkpair.pipeline import draft_page
from inkpair.tagging.tagger import Tagger
from pages import CURSIVE, Gap, Text, photograph, render

ANSWERS = {
    "3": "It is less dense than the water around it.",
    "4": "20 grams of the iron will turn to rust in the damp air of the shed.",
    "6": "I think that the moon pulls on the sea as the earth turns.",
}


def test_answers_keep_their_margin_numbers_and_lose_no_words(trocr_engines):
    blocks = [
        block for number, text in ANSWERS.items() for block in (Text(text, f"Q{number}."), Gap())
    ]
    scan = Scan("page", np.asarray(photograph(render(blocks, CURSIVE))))
    pages = [asyncio.run(draft_page(scan, trocr_engines))]
    pairs = pair_script(pages, Tagger(pages).decode(), Edits()).pairs
    assert [pair.number for pair in pairs] == list(ANSWERS)
    for pair, text in zip(pairs, ANSWERS.values(), strict=True):
        assert pair.answer.split()[0].lower() == text.split()[0].lower()
        assert fuzz.ratio(pair.answer, text) > 90
