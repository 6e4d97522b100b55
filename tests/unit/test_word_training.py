import numpy as np
import pytest

from inkpair.document import Word
from inkpair.language.letters import EDGE, SYMBOLS, symbol_of
from inkpair.training.logistic import fit_logistic
from inkpair.training.words.exam_lines import is_held_out, locate, without_marker
from inkpair.training.words.lexicon import letter_chances
from inkpair.training.words.measure_corrector import bag_scores, count_changes
from inkpair.training.words.ocr_documents import Document, pair_tokens
from inkpair.training.words.scoring import Tally

PASSAGES = ["Why do leaves look green?", "They hold chlorophyll, which reflects green light."]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Q2. Why do leaues look", ("Why do leaves look", True)),
        ("wnich refleets gren", ("which reflects green", False)),
        ("Page 7 of 12", None),
        ("green", None),
    ],
)
def test_a_line_finds_its_truth(text, found):
    assert locate(text, PASSAGES) == found


def test_a_marker_is_excused_but_a_misread_first_word_is_not():
    assert without_marker("Ans: They hold", "They hold") == "They hold"
    assert without_marker("Tley hold", "They hold") == "Tley hold"


def test_cases_for_measuring_are_never_tuned_on():
    assert is_held_out("C01")
    assert is_held_out("C05")


def test_the_tally_counts_errors_lost_misspellings_and_doubt():
    tally = Tally()
    confidences = {"We": 0.9, "receive": 0.2, "seperate": 0.9, "lists,": 0.9, "toe": 0.8}
    words = [Word(text, 0, 1, confidence) for text, confidence in confidences.items()]
    truth = "we recieve seperate lists too"
    tally.add(words, truth, plain=truth)
    assert (tally.edits, tally.letter_edits) == (5, 3)
    assert (tally.misspellings_kept, tally.misspellings) == (1, 2)
    assert [marked.right for marked in tally.words] == [True, False, True, True, False]
    assert tally.wrong_among_doubtful == 0.5


def test_logistic_regression_recovers_its_weights():
    chance = np.random.default_rng(0)
    rows, weights = chance.normal(size=(20_000, 3)), np.array([1.5, -0.5, 0])
    labels = chance.random(len(rows)) < 1 / (1 + np.exp(-rows @ weights))
    assert fit_logistic(rows, labels) == pytest.approx(weights, abs=0.07)


def test_letter_n_grams_favour_what_was_seen_and_forbid_nothing():
    chances = letter_chances(["cat", "cab", "cats"], np.ones(3))
    after_ca = chances[EDGE, symbol_of("c"), symbol_of("a")]
    assert after_ca[symbol_of("t")] > after_ca[symbol_of("b")] > after_ca[symbol_of("z")] > 0
    assert chances.sum(axis=-1) == pytest.approx(np.ones((SYMBOLS,) * 3))


def test_tokens_are_paired_only_where_their_truth_is_clear():
    pairs = pair_tokens(["thls", "1s", "sp", "lit", "here"], ["this", "is", "split", "here"])
    assert dict(pairs) == {"thls": "this", "1s": "is", "sp": None, "lit": None, "here": "here"}


def test_the_correctors_figures():
    document = Document("a bb bb cx", "a bb cc dd ee")
    assert bag_scores([document], str.split) == (2 / 4, 2 / 5)
    changes = count_changes(Document("one twq three", "one two three"), "one two tree")
    assert changes == {(True, True): 1, (False, True): 1, (True, False): 1}
