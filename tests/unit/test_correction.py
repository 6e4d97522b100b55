import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkpair.correction import correct_text, correct_words
from inkpair.correction.confusions import Confusions, find_slips
from inkpair.correction.forest import Forest
from inkpair.document import Word, text_of
from inkpair.hosts.native.cli import run


def words(text, confidence):
    return [Word(each, 0, 1, confidence) for each in text.split()]


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("Photosynthesls happens 1n green p1ants.", "Photosynthesis happens in green plants."),
        ("(Frictlon) slows tbe rnoving trolley", "(Friction) slows the moving trolley"),
        ("THE PERI0DIC TABLE 1s well-organlsed", "THE PERIODIC TABLE is well-organised"),
    ],
)
def test_misreadings_are_mended_with_their_case_and_punctuation(seen, meant):
    assert correct_text(seen) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Priya Venkataraman and Mr Okafor went to Thiruvananthapuram.",
        "Q1. (ii) 6CO2 + 6H2O -> C6H12O6 at pH 7, in 10mL for 15 min",
        "for (int i = 0; i < n; i++) total_llne += getVa1ue(i); import numpy",
        "See https://example.org/flles or write to flrst@example.org",
        "Il y a une maison dans la forêt",
    ],
)
def test_names_formulae_code_and_addresses_stay(text):
    assert correct_text(text) == text
    assert text_of(correct_words(words(text, 0.4))) == text


def test_a_typed_word_is_mended_only_where_tesseract_doubts_it():
    text = "green p1ants need light"
    assert correct_words(words(text, 0.95)) == tuple(words(text, 0.95))
    mended = correct_words(words(text, 0.4))[1]
    assert (mended.text, mended.suggestions[0], mended.confidence) == ("plants", "p1ants", 0.4)


def test_a_typists_own_slips_get_suggestions_and_no_more():
    text = "I beleive the enviroment is broken clown"
    result = correct_words(words(text, 0.4))
    assert text_of(result) == text
    assert result[3].suggestions[0] == "environment"


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(st.sampled_from("thel1n:.-( \r\n\t") | st.characters(), max_size=40))
def test_any_text_keeps_its_spacing(text):
    assert [*filter(str.isspace, correct_text(text))] == [*filter(str.isspace, text)]


def test_slips_are_whole_stretches_and_priced_piece_by_piece_if_new():
    assert find_slips("modern", "rnodem") == [("m", "rn"), ("rn", "m")]
    confusions = Confusions({"1": {"i": 2.0}, "0": {"o": 3.0}}, {})
    assert confusions.costs("nation", "nat10n") == [5.0]


def test_the_forest_adds_its_trees():
    forest = Forest(
        roots=np.array([0, 3]),
        features=np.array([1, 0, 0, 0]),
        thresholds=np.array([0.5, 0, 0, 0]),
        children=np.array([[1, 2], [1, 1], [2, 2], [3, 3]]),
        values=np.array([9, -1, np.log(3) - 1, 1]),
        depth=np.array(2),
    )
    rows = np.tile([[7, 0.5], [-7, 0.6]], (600, 1))
    assert forest.probabilities(rows) == pytest.approx([0.5, 0.75] * 600)


def test_the_command_keeps_every_byte_that_it_does_not_mend(tmp_path, capsysbinary):
    path = tmp_path / "ocr.txt"
    path.write_bytes("\ufeffThls  1s\tthe flrst llne.\r\n\r\n£5\f".encode())
    assert run(["correct", str(path)]) == 0
    assert capsysbinary.readouterr().out.decode() == "\ufeffThis  is\tthe first line.\r\n\r\n£5\f"


def test_the_command_names_a_file_that_is_not_utf_8(tmp_path, caplog):
    path = tmp_path / "ocr.txt"
    path.write_bytes("Thls".encode("utf-16"))
    assert run(["correct", str(path)]) == 1
    assert "ocr.txt: This is not UTF-8 text" in caplog.text
