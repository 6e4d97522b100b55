import csv
import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from inkpair.document import Box, Line, Page, Pen, Piece, Track, Word
from inkpair.errors import InkpairError
from inkpair.export.corrections import Sample, cut_corrections, training_zip

SURE, DOUBTFUL = 0.95, 0.4


def word(text, confidence=1.0, struck=False):
    return Word(text, 0, 1, confidence, struck=struck)


def piece(left, right, *words, y=100, reader="draft"):
    return Piece(Track(((left, y), (right, y)), 40), words, reader)


def page_of(*pieces, turns=0):
    box = Box(20, 80, 380, 120)
    return Page("page", 400, 300, (Line(pieces, box, box, Pen(0, (0, 0, 0), 2)),), turns=turns)


def pixels():
    """One stroke, a quarter of the way along the body."""
    paper = np.full((300, 400, 3), 250, np.uint8)
    paper[88:112, 168:172] = 0
    return paper


def texts(page, *words):
    return [sample.text for sample in cut_corrections(pixels(), page, {0: words})]


NUMBER = piece(20, 80, word("Q1.", SURE))
BODY = piece(100, 380, word("teh", DOUBTFUL), word("sun", SURE))


@pytest.mark.parametrize("turns", range(4))
def test_a_strip_shows_the_corrected_piece_whichever_way_up_it_was_scanned(turns):
    words = (*NUMBER.words, word("the"), BODY.words[1])
    scanned = np.rot90(pixels(), turns)
    (sample,) = cut_corrections(scanned, page_of(NUMBER, BODY, turns=turns), {0: words})
    strip = np.asarray(Image.open(io.BytesIO(sample.png)))
    assert sample.text == "the sun"
    assert strip.mean(axis=0).argmin() / strip.shape[1] == pytest.approx(0.25, abs=0.02)


def test_a_word_that_was_kept_confirms_its_line():
    assert texts(page_of(BODY), word("teh"), BODY.words[1]) == ["teh sun"]


def test_a_line_with_a_word_in_doubt_or_struck_out_is_left_out():
    assert texts(page_of(BODY), BODY.words[0], word("son")) == []
    assert texts(page_of(BODY), word("teh", struck=True), BODY.words[1]) == []


@pytest.mark.parametrize("reader", ["blank", "mark", "pdf"])
def test_words_that_were_not_read_from_ink_are_left_out(reader):
    page = page_of(replace(BODY, reader=reader))
    assert texts(page, word("the"), word("sun")) == []
    assert texts(page, word("ROM")) == []


def test_a_retyped_line_is_one_strip_if_its_pieces_lie_in_a_row():
    assert texts(page_of(NUMBER, BODY), word("Q1."), word("sunny")) == ["Q1. sunny"]
    below = piece(100, 380, *BODY.words, y=200)
    assert texts(page_of(NUMBER, below), word("Q1."), word("sunny")) == []


def test_text_is_composed_and_keeps_to_its_column():
    assert texts(page_of(BODY), word("cafe\u0301\tau\nlait"), word("!")) == ["café au lait !"]


def test_the_zip_labels_each_strip_once_and_says_what_it_holds():
    samples = [Sample(b"one", '"= 12'), Sample(b"two", "सूरज"), Sample(b"one", '"= 12')]
    archive = zipfile.ZipFile(io.BytesIO(training_zip(samples)))
    lines = archive.read("labels.tsv").decode().splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    labelled = [(archive.read(row["file"]), row["text"]) for row in rows]
    assert labelled == [(b"one", '"= 12'), (b"two", "सूरज")]
    assert b"handwriting" in archive.read("README.txt")


def test_no_corrections_give_advice_and_no_empty_zip():
    with pytest.raises(InkpairError, match="underlined"):
        training_zip([])
