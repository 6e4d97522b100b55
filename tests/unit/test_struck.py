from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from inkpair.document import Word
from inkpair.reading.struck import mark_struck
from inkpair.reading.trocr_check import draw_known_answer

WIDTH = 420
WORDS = [Word("hello", (20 + 130 * at) / WIDTH, (130 + 130 * at) / WIDTH, 0.9) for at in range(3)]


def three_words():
    strip = Image.new("L", (WIDTH, 48), 255)
    for at in range(3):
        strip.paste(Image.fromarray(draw_known_answer()).resize((110, 48)), (20 + 130 * at, 0))
    return strip


def struck_by(*strokes, shade=30):
    strip = three_words()
    for stroke in strokes:
        ImageDraw.Draw(strip).line(stroke, shade, 2)
    return [at for at, word in enumerate(mark_struck(np.asarray(strip), WORDS)) if word.struck]


def test_a_stroke_through_words_strikes_those_alone():
    assert struck_by((150, 32, 258, 27)) == [1]
    assert struck_by((20, 30, 258, 30)) == [0, 1]


@pytest.mark.parametrize(
    "strokes",
    [
        pytest.param([], id="nothing"),
        pytest.param([(150, 41, 258, 41)], id="an underline that touches"),
        pytest.param([(0, 30, WIDTH, 30)], id="a ruled line through the letters"),
        pytest.param([(150, 47, 258, 5)], id="a teacher's tick"),
        pytest.param([(150, 30, 210, 30)], id="the bar of a long t"),
    ],
)
def test_other_strokes_strike_nothing(strokes):
    assert struck_by(*strokes) == []


@pytest.mark.parametrize(("confidence", "struck"), [(0.4, [1]), (0.95, [])])
def test_a_scribble_strikes_a_word_unless_it_is_still_read_clearly(confidence, struck):
    strip = three_words()
    ImageDraw.Draw(strip).ellipse((152, 14, 256, 34), 30)
    words = [replace(word, confidence=confidence) for word in WORDS]
    marked = mark_struck(np.asarray(strip), words)
    assert [at for at, word in enumerate(marked) if word.struck] == struck
