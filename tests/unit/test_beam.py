import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkpair.document import text_of
from inkpair.reading.alphabet import ALPHABET
from inkpair.reading.beam import read_words
from inkpair.reading.confidence import DOUBTFUL_WORD
from inkpair.reading.ctc import best_path

NOTHING = "\0"


def evidence_for(*parts):
    """A string is written clearly; a dict gives one doubtful frame's probabilities."""
    frames = []
    for part in parts:
        for chances in [part] if isinstance(part, dict) else [{each: 1} for each in part]:
            frames += [chances, {NOTHING: 1}]
    table = np.full((len(frames), len(ALPHABET)), 1e-7)
    for row, chances in zip(table, frames, strict=True):
        for character, chance in chances.items():
            row[ALPHABET.index(character)] = chance
    return np.log(table / table.sum(axis=1, keepdims=True)).astype(np.float32)


def read(*parts, known=()):
    return text_of(read_words(evidence_for(*parts), frozenset(known)))


def test_the_dictionary_settles_a_doubtful_letter():
    parts = ("g", {"e": 0.7, "r": 0.3}, "aphics")
    assert text_of(best_path(evidence_for(*parts))) == "geaphics"
    assert read(*parts) == "graphics"


def test_the_words_around_settle_a_choice_between_two_real_words():
    doubt = {"f": 0.5, "n": 0.5}
    assert read("because o", doubt, " this") == "because of this"
    assert read("depends o", doubt, " this") == "depends on this"


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (("sep", {"e": 0.99, "a": 0.01}, "rate"), "seperate"),
        (("defin", {"a": 0.99, "i": 0.01}, "tely"), "definately"),
        (("enviro", {NOTHING: 0.99, "n": 0.01}, "ment"), "enviroment"),
    ],
)
def test_a_clearly_written_misspelling_is_kept(parts, text):
    assert read(*parts) == text


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (("Q.1", {"0": 0.8, "o": 0.2}), "Q.10"),
        (("i", {"i": 0.8, "t": 0.2}, ")"), "ii)"),
        (("caf", {"é": 0.8, "e": 0.2}), "café"),
        (("H", {"2": 0.8, "e": 0.2}, "O"), "H2O"),
        (("1", {".": 0.7, NOTHING: 0.3}, "5 m"), "1.5 m"),
        (("x = ", {"-": 0.7, NOTHING: 0.3}, "3"), "x = -3"),
        (("4", {"7": 0.55, "1": 0.45}), "47"),
    ],
)
def test_markers_numbers_and_accents_follow_the_ink(parts, text):
    assert read(*parts) == text


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (({"0": 0.7, "Q": 0.3}, "4. Why"), "Q4. Why"),
        (({"6": 0.4, "b": 0.6}, ") less"), "b) less"),
        (({"③": 0.6, NOTHING: 0.4}, " less"), "③ less"),
        (({"C": 0.6, "Q": 0.2, "(": 0.2},), "C"),
        (({"N": 0.6, NOTHING: 0.4},), "N"),
        (("Q1", {"1": 0.6, NOTHING: 0.4}, ") less"), "Q11) less"),
        (("the ", {"J": 0.7, "I": 0.3}, "D", {"K": 0.7, NOTHING: 0.3}), "the JDK"),
    ],
)
def test_markers_short_answers_and_abbreviations_survive(parts, text):
    assert read(*parts) == text


def test_a_first_word_offers_the_other_markers_that_it_may_be():
    first, _ = read_words(evidence_for("Q", {"1": 0.99, "7": 0.01}, ". Why"))
    assert (first.text, first.suggestions) == ("Q1.", ("Q7.",))


def test_a_look_alike_is_mended_against_ink_that_would_keep_a_misspelling():
    assert read("resea", {"u": 0.95, "r": 0.05}, "ch") == "research"
    (word,) = read_words(evidence_for("res", {"i": 0.95, "e": 0.05}, "arch"))
    assert (word.text, word.suggestions) == ("resiarch", ("research",))


def test_spaces_are_mended():
    assert read("part", {NOTHING: 0.9, " ": 0.1}, "of the cell") == "part of the cell"
    assert read("photosyn", {" ": 0.8, NOTHING: 0.2}, "thesis") == "photosynthesis"


def test_a_word_known_from_the_exam_wins():
    parts = ("Okaf", {"e": 0.6, "o": 0.4}, "r")
    assert read(*parts) == "Okafer"
    assert read(*parts, known=["okafor"]) == "Okafor"


def test_only_the_doubtful_word_is_doubted_and_has_suggestions():
    smudge = {"a": 0.3, "e": 0.2, "i": 0.2, "u": 0.2, "o": 0.1}
    clear, doubtful = read_words(evidence_for("this b", smudge, "g"))
    assert doubtful.confidence < DOUBTFUL_WORD < clear.confidence
    assert clear.suggestions == ()
    assert len({doubtful.text, *doubtful.suggestions}) == 4
    assert {"bag", "big"} <= {doubtful.text, *doubtful.suggestions}


@pytest.mark.parametrize("frames", [0, 1, 30])
def test_no_ink_gives_no_words(frames):
    assert read_words(evidence_for(NOTHING * 15)[:frames]) == ()


def test_a_very_long_run_of_nonsense_is_read():
    assert read("qzxj" * 300) == "qzxj" * 300


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(ALPHABET[1:], min_size=1, max_size=30))
def test_any_clear_text_comes_through(text):
    assert read(text) == " ".join(text.split())


@pytest.mark.parametrize("sharpness", [0.1, 3, 10])
def test_noise_gives_well_formed_words(sharpness):
    scores = np.random.default_rng(0).normal(size=(80, len(ALPHABET))) * sharpness
    scores[::7, ALPHABET.index(" ")] += 3 * sharpness
    evidence = (scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))).astype(np.float32)
    words = read_words(evidence)
    assert words
    assert [word.start for word in words] == sorted(word.start for word in words)
    for word in words:
        assert word.text.split() == [word.text]
        assert 0 <= word.start < word.stop <= 1
        assert math.isfinite(word.confidence) and 0 <= word.confidence <= 1
