"""TrOCR itself, alone and beside the draft reader."""

import asyncio
from dataclasses import replace

import numpy as np
import pytest

from inkpair.document import text_of
from inkpair.engines import Scan
from inkpair.pipeline import draft_page
from inkpair.reading import trocr_check
from inkpair.reading.careful import reread_page
from inkpair.reading.trocr import STRIP_HEIGHT, read_strip
from inkpair.reading.trocr_tokens import load_vocabulary
from pages import CURSIVE, HANDWRITTEN, Text, render


def strip_of(text):
    page = render([Text(text)], HANDWRITTEN).convert("L").crop((180, 116, 1400, 192))
    return np.asarray(page.resize((page.width * STRIP_HEIGHT // page.height, STRIP_HEIGHT)))


def with_words(page, change):
    def changed(line):
        pieces = [replace(each, words=tuple(map(change, each.words))) for each in line.pieces]
        return replace(line, pieces=tuple(pieces), pen=replace(line.pen, printed=0))

    return replace(page, lines=tuple(map(changed, page.lines)))


def reread(scan, page, engines):
    async def steps():
        return [step async for step in reread_page(scan, page, engines)]

    return asyncio.run(steps())


@pytest.fixture(scope="module")
def drafted(draft_engines):
    blocks = [
        Text("Why do leaves need the light?", margin="Q6."),
        Text("They must recieve it to make their food."),
        Text("sugar"),
    ]
    scan = Scan("page", np.asarray(render(blocks, CURSIVE)))
    return scan, asyncio.run(draft_page(scan, draft_engines))


def test_the_download_is_small_enough_for_any_host(trocr_folder):
    sizes = [path.stat().st_size for path in trocr_folder.iterdir()]
    assert max(sizes) < 50e6 and sum(sizes) <= 250e6


def test_text_is_cut_into_the_tokens_that_trocr_knows(careful_engines):
    vocabulary = asyncio.run(load_vocabulary(careful_engines))
    assert vocabulary.encode("Hello world") == (31414, 232)
    text = "Où est x_2 → 3.5?"
    assert vocabulary.decode(vocabulary.encode(text)) == text


@pytest.mark.parametrize(
    "text", ["Plants need water, air and light.", "Ans. It melts.", "oxygen", "Q6", ""]
)
def test_a_ruled_strip_is_read_with_nothing_added(careful_engines, text):
    words = asyncio.run(read_strip(strip_of(text), careful_engines))
    assert text_of(words).lower() == text.lower()


def test_the_known_answer_tells_a_sound_model_from_a_faulty_one(careful_engines, monkeypatch):
    assert asyncio.run(trocr_check.reads_known_answer(careful_engines))
    upside_down = trocr_check.draw_known_answer()[::-1]
    monkeypatch.setattr(trocr_check, "draw_known_answer", lambda: upside_down)
    assert not asyncio.run(trocr_check.reads_known_answer(careful_engines))


def test_a_second_reading_mends_the_draft_but_not_the_writer(drafted, careful_engines):
    scan, page = drafted
    slips = {"leaves": "leanes", "food.": "fwd.", "sugar": "sngar"}
    garbled = with_words(
        page, lambda word: replace(word, text=slips.get(word.text, word.text), confidence=0.6)
    )
    last = reread(scan, garbled, careful_engines)[-1]
    assert last.done == last.total
    assert [line.text.rstrip(".") for line in last.page.lines] == [
        "Q6. Why do leaves need the light?",
        "They must recieve it to make their food",
        "sugar",
    ]
    assert "sngar" in last.page.lines[-1].words[0].suggestions
    assert reread(scan, last.page, careful_engines) == []


def test_nothing_is_asked_about_sure_words_or_without_trocr(
    drafted, careful_engines, draft_engines
):
    scan, page = drafted
    sure, doubtful = (with_words(page, lambda w, c=c: replace(w, confidence=c)) for c in (1, 0.5))
    assert reread(scan, sure, careful_engines) == []
    assert reread(scan, doubtful, draft_engines) == []
