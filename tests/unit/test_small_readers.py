import itertools
import math
import unicodedata

import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkpair.errors import UnreadableFileError
from inkpair.models.shipped import checked_reader
from inkpair.numbering.scripts import DIGITS
from inkpair.reading.small.decoding import Evidence
from inkpair.reading.small.description import KEY, Description, describe
from inkpair.reading.small.dictionary import Dictionary, pack_dictionary, unpack_dictionary
from inkpair.reading.small.fitting import fit_crop
from inkpair.reading.small.numerals import ANY_SCRIPT, SCRIPTS_OF, Numerals
from inkpair.reading.small.words import spell_word
from readers import constant_reader

seeded = settings(derandomize=True, max_examples=60, deadline=None)
NUMERALS = "".join(DIGITS.values()) + "কখ.-"
HINDI = "".join(map(chr, range(0x901, 0x965)))
WORDS = Dictionary({"पानी": 500, "पान": 20, "नदी": 100, "और": 3000})


def seen(alphabet, *glyphs):
    """Each glyph is a character, or its readings' probabilities. Blank frames lie between."""
    frames = np.full((2 * len(glyphs) + 1, len(alphabet) + 1), 1e-9)
    frames[::2, 0] = 1
    for frame, glyph in zip(frames[1::2], glyphs, strict=True):
        for character, chance in ({glyph: 1} if isinstance(glyph, str) else glyph).items():
            frame[alphabet.index(character) + 1] = chance
    return Evidence(np.log(frames).astype(np.float32), alphabet)


@pytest.mark.parametrize("seed", range(5))
def test_likelihoods_and_search_agree_with_a_sum_over_every_path(seed):
    chances = np.random.default_rng(seed).dirichlet([1, 1, 1], 5)
    totals = {}
    for path in itertools.product(range(3), repeat=5):
        text = "".join(" ab"[at] for at, _ in itertools.groupby(path) if at)
        totals[text] = totals.get(text, 0) + chances[range(5), path].prod()
    evidence = Evidence(np.log(chances).astype(np.float32), "ab")
    found = np.exp(evidence.log_likelihoods([*totals, "c", "aaaa"]))
    assert found == pytest.approx([*totals.values(), 0, 0], rel=1e-4)
    assert evidence.search()[0] == max(totals, key=totals.get)


def test_a_number_keeps_to_one_script_and_keeps_its_zeros():
    evidence = seen(NUMERALS, {"0": 0.6, "০": 0.4}, {"8": 0.7, "৪": 0.3}, "৫")
    number = Numerals(evidence, ANY_SCRIPT)
    assert (number.text, number.value, number.script) == ("০৪৫", "045", "bangla")
    assert number.log_likelihoods(["085", "A-045", "४५", ""]).argmax() == 1


@pytest.mark.parametrize(("language", "value"), [("en", "8"), ("bn", "4")])
def test_the_language_settles_a_digit_that_two_scripts_share(language, value):
    evidence = seen(NUMERALS, {"8": 0.5, "৪": 0.5})
    assert Numerals(evidence, SCRIPTS_OF[language]).value == value
    assert Numerals(evidence, ANY_SCRIPT).confidence == pytest.approx(0.5, abs=0.01)


def test_a_decimal_point_is_in_the_text_and_not_in_the_digits():
    number = Numerals(seen(NUMERALS, "-", "3", {".": 0.8, "-": 0.2}, "5", "."), ANY_SCRIPT)
    assert (number.text, number.value) == ("-3.5", "35")
    assert number.confidence > 0.99


def test_letters_are_read_only_in_a_serial_number():
    evidence = seen(NUMERALS, "ক", "খ", "১", "২")
    assert Numerals(evidence, ANY_SCRIPT, serial=True).text == "কখ১২"
    assert Numerals(evidence, ANY_SCRIPT).confidence < 0.01


def test_the_dictionary_settles_doubtful_ink():
    evidence = seen(HINDI, {"य": 0.6, "प": 0.4}, *"ानी")
    assert spell_word(evidence, None).text == "यानी"
    assert spell_word(evidence, WORDS).text == "पानी"


def test_a_clearly_written_misspelling_stays_and_the_word_is_suggested():
    spelling = spell_word(seen(HINDI, *"पान", {"ि": 0.97, "ी": 0.03}), WORDS)
    assert (spelling.text, spelling.suggestions[0]) == ("पानि", "पानी")


def test_words_come_out_in_nfc():
    text = spell_word(seen(HINDI, "न", "\u093c", "\u095c"), WORDS).text
    assert text == unicodedata.normalize("NFC", "न\u093c\u095c") != "न\u093c\u095c"


def test_a_words_start_is_as_likely_as_all_that_can_follow_it():
    words = unpack_dictionary(pack_dictionary({"पानी": 5, "पान": 2, "नदी": 1}))
    longer = [words.log_probability("पान" + x, finished=False) for x in HINDI[:-1]]
    total = sum(map(math.exp, [*longer, words.log_probability("पान", finished=True)]))
    assert total == pytest.approx(math.exp(words.log_probability("पान", finished=False)), 1e-3)


def test_a_crop_fits_alike_whatever_its_paper_and_padding():
    ink = np.random.default_rng(0).random((28, 90)) < 0.3
    plain = np.where(ink, 0, 255).astype(np.uint8)
    dim = np.pad(np.where(ink, 90, 170).astype(np.uint8), 40, constant_values=170)
    assert np.array_equal(fit_crop(dim, 32), fit_crop(plain, 32))
    assert fit_crop(np.full((9, 200), 120, np.uint8), 32).min() == 255


@seeded
@given(st.integers(1, 90), st.integers(1, 900), st.floats(0, 1))
def test_any_crop_fits(height, width, share):
    grey = (np.random.default_rng(0).random((height, width)) > share).astype(np.uint8) * 255
    rows, columns = fit_crop(grey, 32).shape
    assert rows == 32 <= columns


def test_a_file_describes_itself():
    assert describe("x", constant_reader("कख", height=40)) == Description("कख", 40)


@seeded
@given(st.binary(max_size=40), st.integers(0, 200))
def test_a_damaged_file_is_refused_with_a_remedy(noise, kept):
    with pytest.raises(UnreadableFileError, match=r"^mine.onnx: .*Give the .onnx file"):
        describe("mine.onnx", constant_reader("ab")[:kept] + noise)


@pytest.mark.parametrize(
    ("metadata", "cause"),
    [
        ({}, "no alphabet"),
        ({KEY: "[1"}, "no alphabet"),
        ({KEY: Description("ab", 0).to_json()}, "no alphabet"),
        ({KEY: Description("abc", 32).to_json()}, "does not match its alphabet"),
        ({KEY: Description("ab", 48).to_json()}, "does not run"),
    ],
)
def test_another_model_is_refused_before_any_page_is_read(tmp_path, metadata, cause):
    model = onnx.load_from_string(constant_reader("ab"))
    onnx.helper.set_model_props(model, metadata)
    onnx.save(model, tmp_path / "other.onnx")
    with pytest.raises(UnreadableFileError, match=cause):
        checked_reader(tmp_path / "other.onnx")
