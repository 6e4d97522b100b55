import base64
import io
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from inkpair.document import Box, Line, Pen, Piece, Track, Word
from inkpair.imaging.blobs import find_blobs, paint
from inkpair.imaging.filters import ACROSS, DOWN, blur, dilate, erode
from inkpair.imaging.png import data_url
from inkpair.imaging.sheet import clean_page
from inkpair.imaging.view import level_view
from inkpair.layout.order import put_in_order
from inkpair.layout.splits import split_inline_answers
from pages import Text, photograph, render

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
shapes = st.tuples(st.integers(1, 12), st.integers(1, 12))


def count_by_flooding(mask):
    left, count = {tuple(point) for point in np.argwhere(mask)}, 0
    while left:
        count, edge = count + 1, [left.pop()]
        while edge:
            y, x = edge.pop()
            near = left & {(y + down, x + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            left -= near
            edge += near
    return count


@seeded
@given(arrays(bool, shapes))
def test_blobs_are_the_connected_parts_of_a_mask(mask):
    blobs = find_blobs(mask)
    assert len(blobs) == count_by_flooding(mask)
    assert (paint(blobs, mask.shape) == mask).all()


@seeded
@given(arrays(np.uint8, shapes), st.integers(0, 9))
def test_running_filters_agree_with_a_window_slid_by_hand(grey, reach):
    padded = np.pad(grey, ((0, 0), (reach, reach)), "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1, ACROSS)
    assert (dilate(grey, reach, ACROSS) == windows.max(axis=2)).all()
    assert (dilate(grey > 127, reach, ACROSS) == (windows.max(axis=2) > 127)).all()
    assert (erode(grey.T > 127, reach, DOWN) == (windows.min(axis=2).T > 127)).all()
    assert blur(grey, reach, ACROSS) == pytest.approx(windows.mean(axis=2), abs=1e-3)


def test_a_figures_picture_opens_as_a_png():
    grey = np.arange(60, dtype=np.uint8).reshape(6, 10)
    png = base64.b64decode(data_url(grey).removeprefix("data:image/png;base64,"))
    assert (np.asarray(Image.open(io.BytesIO(png))) == grey).all()


@pytest.mark.parametrize("skew", [-12, 6])
def test_a_shadow_is_lifted_and_the_page_turned_level(skew):
    page = render([Text("The river wears away its outer bank and drops silt on the inner. " * 6)])
    sheet = clean_page(np.asarray(photograph(page, skew=skew, curl=0, shadow=0.5)))
    quarters = [
        quarter for half in np.array_split(sheet.grey, 2) for quarter in np.array_split(half, 2, 1)
    ]
    assert min(np.median(quarter) for quarter in quarters) > 245
    assert abs(math.degrees(level_view(sheet).angle)) == pytest.approx(abs(skew), abs=1)


def fragment(text, left, row, width=None, printed=0.0):
    level = Box(left, 0.04 * row, left + (width or 0.014 * len(text)), 0.04 * row + 0.03)
    box, parts = Box(*(1000 * edge for edge in level)), text.split()
    words = tuple(Word(w, i / len(parts), (i + 0.9) / len(parts), 0.9) for i, w in enumerate(parts))
    track = Track(((box.left, box.centre[1]), (box.right, box.centre[1])), box.height)
    return Line((Piece(track, words, "draft"),), box, level, Pen(printed, (0.2, 0.2, 0.2), 3))


def ordered(*fragments):
    return [line.text for line in put_in_order(fragments[::-1], [])]


def test_a_margin_number_between_two_lines_joins_the_upper():
    lines = fragment("Why is it", 0.2, 1), fragment("Q1.", 0.08, 1.45), fragment("so cold?", 0.2, 2)
    assert ordered(*lines) == ["Q1. Why is it", "so cold?"]


def test_a_table_is_read_cell_by_cell():
    cells = [
        ("1) Is a", "Is not"),
        ("plant", "a plant"),
        ("2) Green", "Red"),
        ("always", "at times"),
    ]
    rows = [(fragment(a, 0.1, row), fragment(b, 0.6, row)) for row, (a, b) in enumerate(cells)]
    assert (
        " ".join(ordered(*sum(rows, ())))
        == "1) Is a plant Is not a plant 2) Green always Red at times"
    )


def test_newspaper_columns_are_read_one_after_the_other():
    texts = [f"{n}. Why?" if n % 3 == 0 else f"words of line {n}" for n in range(12)]
    lines = [fragment(t, 0.1 + 0.48 * (n // 6), n % 6, 0.35, 1) for n, t in enumerate(texts)]
    assert ordered(*lines) == texts


@pytest.mark.parametrize(
    "halves",
    [
        ("1. Capital of Peru?", "Lima"),
        ("2. Name a metal", "Ans: tin"),
        ("the answer is not known",),
    ],
)
def test_a_line_is_cut_where_an_answer_may_start(halves):
    parts = list(split_inline_answers(fragment(" ".join(halves), 0.1, 1)))
    assert tuple(part.text for part in parts) == halves
