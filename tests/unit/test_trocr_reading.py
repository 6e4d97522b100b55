"""What is done to the ink before TrOCR sees it, and to its text afterwards."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from inkpair.reading.trocr import Reading, one_copy, place_words
from inkpair.reading.trocr_check import draw_known_answer
from inkpair.reading.trocr_ink import find_ink, split_ink
from inkpair.reading.trocr_input import encoder_inputs, picture_of
from inkpair.reading.trocr_tokens import loosen, tighten

WORD = draw_known_answer()


def line_of(count):
    return np.tile(np.pad(WORD, ((0, 0), (0, 50)), constant_values=255), count)


def reading_of(text):
    letters = len(text.replace(" ", ""))
    return Reading(text, tuple(range(letters)), (5,) * letters, (-0.1,) * letters)


def darkness(pixels):
    return (255.0 - pixels).sum()


@pytest.mark.parametrize(
    "text",
    [
        "Hey presto! You're a star, aren't you?",
        'She said "so be it", and left (at last).',
        'the end," he said.',
        "It costs 3.50 at 12:30; see main().",
    ],
)
def test_punctuation_goes_back_where_it_was(text):
    assert loosen(text) != text
    assert tighten(loosen(text)) == text


@settings(derandomize=True, max_examples=200)
@given(st.text("ab s.,'\"()?"))
def test_tightening_changes_only_spaces(text):
    assert tighten(text).replace(" ", "") == text.replace(" ", "")


def test_paper_rules_and_a_neighbours_tails_are_no_ink():
    strip = np.random.default_rng(0).normal(200, 5, (96, 600)).astype(np.uint8)
    assert find_ink(strip) is None
    strip[80 - np.arange(600) // 100, np.arange(600)] = strip[40:43] = 90
    strip[:25, 300:306] = 20
    assert find_ink(strip) is None


@pytest.mark.parametrize("shade", [0, 255])
def test_a_flat_strip_is_no_ink(shade):
    assert find_ink(np.full((96, 32), shade, np.uint8)) is None


def test_a_rule_through_the_writing_goes_and_the_writing_stays():
    ruled = line_of(3)
    ruled[60:63] = np.minimum(ruled[60:63], 110)
    clean, cleaned = find_ink(line_of(3)), find_ink(ruled)
    assert (cleaned.start, cleaned.stop) == (clean.start, clean.stop)
    assert darkness(cleaned.pixels) == pytest.approx(darkness(clean.pixels), rel=0.04)


def test_faint_pencil_is_made_dark():
    assert find_ink(180 + WORD // 4).pixels.min() < 40


def test_a_very_long_line_is_cut_between_words_and_loses_nothing():
    whole = find_ink(line_of(21))
    parts = split_ink(whole)
    assert len(parts) == 3
    assert not any(part.inked[:15].any() for part in parts[1:])
    assert np.array_equal(np.hstack([part.pixels for part in parts]), whole.pixels)


def test_a_word_is_shown_three_times_and_a_line_once():
    word, line = find_ink(WORD), find_ink(line_of(3))
    assert darkness(picture_of(word)) == 3 * darkness(word.pixels)
    assert darkness(picture_of(line)) == darkness(line.pixels)


def test_pictures_are_stretched_as_in_training():
    patches = encoder_inputs([line_of(5)])["patches"].reshape(24, 24, 16, 16)
    square = np.asarray(Image.fromarray(line_of(5)).resize((384, 384), Image.Resampling.BILINEAR))
    assert abs(patches.transpose(0, 2, 1, 3).reshape(384, 384) - square.astype(int)).max() <= 1


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("Q6 Q6 Q6", "Q6"),
        ("onon on", "on"),
        ("20 mm 20 mm 20 mm", "20 mm"),
        ("because decrease decrease", "decrease"),
        ("a", "a"),
        ("", ""),
    ],
)
def test_three_copies_vote(text, copy):
    assert one_copy(reading_of(text), 3).text == copy


def test_copies_that_differ_lower_the_confidence():
    alike, unlike = (one_copy(reading_of(f"will {odd} will"), 3) for odd in ("will", "wait"))
    assert unlike.words()[0][1] < alike.words()[0][1]


def test_words_are_placed_at_the_gaps_in_the_ink():
    words = place_words(reading_of("hello helo hellos"), find_ink(line_of(3)))
    assert [word.stop for word in words[:2]] == pytest.approx([0.3, 0.63], abs=0.03)
