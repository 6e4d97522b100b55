"""The joint reading, on evidence and scores that are made up for each case."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkpair.document import Word, text_of
from inkpair.reading.alphabet import ALPHABET
from inkpair.reading.careful import Drafted, worth_asking
from inkpair.reading.joint import shipped_judge
from inkpair.reading.joint_clues import Hand
from inkpair.reading.joint_hearing import Hearing, Option, Stretch, match_spaces, propose
from inkpair.reading.joint_ink import loose_support, support
from inkpair.reading.joint_rules import fair_options
from inkpair.training.joint.fit import Heard, fit_judge


def words_of(text, confidence=0.5):
    texts = text.split()
    return tuple(
        Word(each, at / len(texts), (at + 1) / len(texts), confidence)
        for at, each in enumerate(texts)
    )


def option(text, ink=-0.5, trocr=-0.1, *, unknown=0):
    return Option(text, ink, ink, -8.0 - 10 * unknown, unknown, trocr)


def dispute(draft, second):
    return Stretch(words_of(draft.text), second.text, (draft, second))


def agreement(text):
    return Stretch(words_of(text, 0.97), text, (option(text),))


def hearing(*stretches):
    return Hearing(stretches, short=False, discord=0)


def decide(*stretches):
    return shipped_judge().decide([hearing(*stretches)])[0]


def evidence_over(characters, chances):
    evidence = np.full((len(chances), len(ALPHABET)), -50, np.float32)
    evidence[:, [ALPHABET.index(each) for each in characters]] = np.log(chances)
    return evidence


def test_support_sums_every_path_that_spells_a_text():
    chances = np.random.default_rng(0).dirichlet([1, 1, 1], 5)
    totals = Counter()
    for path in product(range(3), repeat=5):
        text = "".join(" ab"[index] for index, _ in groupby(path) if index)
        totals[text] += chances[range(5), path].prod()
    found = support(evidence_over("\0ab", chances), list(totals))
    assert np.exp(found) == pytest.approx(list(totals.values()), rel=1e-4)


def test_loose_support_forgives_case_and_spaces_but_no_letter():
    evidence = evidence_over("A b", np.eye(3) + 1e-9)
    assert support(evidence, ["ab"]) < -10
    near, wrong, foreign, too_long = loose_support(evidence, ["ab", "ac", "aж", "abab"])
    assert near > -0.01 and max(wrong, foreign, too_long) < -10


@settings(derandomize=True, max_examples=200)
@given(*[st.text("abİ. ", max_size=20).map(lambda text: " ".join(text.split()))] * 2)
def test_stretches_hold_all_of_both_readings(draft, second):
    words = words_of(draft)
    stretches = match_spaces(words, second)
    assert tuple(word for span, _ in stretches for word in words[span]) == words
    assert " ".join(second[start:stop] for _, (start, stop) in stretches) == second


def test_a_word_that_neither_reader_has_right_is_proposed():
    assert "Graphics," in set(propose(words_of("Geaphics,"), "graphics", ()))


def test_trocr_mends_a_garbled_word_and_the_draft_is_suggested():
    mended, agreed = decide(
        dispute(option("geaphics", trocr=-20, unknown=1), option("graphics", ink=-3)),
        agreement("card"),
    )
    assert (mended.text, mended.suggestions) == ("graphics", ("geaphics",))
    assert mended.confidence < agreed.confidence


def test_trocr_cannot_write_what_is_not_in_the_ink():
    (word,) = decide(dispute(option("Airthmatic", trocr=-18, unknown=1), option("Australia", -60)))
    assert (word.text, word.suggestions) == ("Airthmatic", ("Australia",))


def test_a_misspelling_stays_unless_trocr_is_the_better_reader_of_this_hand():
    line = hearing(dispute(option("essentialy", trocr=-9, unknown=1), option("essentially", -6.5)))
    assert list(fair_options(line, Hand(0, 0, Counter()))) == [[True, False]]
    assert list(fair_options(line, Hand(0.5, -1, Counter()))) == [[True, True]]


@pytest.mark.parametrize(
    ("marker", "mangled"), [("Q6.", "26."), ("ii)", "it"), ("Ans:", "And"), ("•", ".")]
)
def test_a_marker_stays_as_drafted(marker, mangled):
    words = decide(dispute(option(marker, trocr=-30), option(mangled)), agreement("Why?"))
    assert text_of(words) == f"{marker} Why?"


def test_an_answer_is_never_erased():
    assert text_of(decide(dispute(option("x", ink=-3, trocr=-30), option("")))) == "x"


def test_struck_words_and_ink_too_faint_for_trocr_stay_as_they_are():
    stretch = dispute(option("geaphics", trocr=-20, unknown=1), option("graphics"))
    struck = (replace(stretch.draft[0], struck=True),)
    assert decide(replace(stretch, draft=struck)) == struck
    faint = words_of("so faint")
    assert shipped_judge().decide([Hearing.without_ink(faint), Hearing.without_ink(())]) == [
        faint,
        (),
    ]


@pytest.mark.parametrize("truth", ["the cot", "the cat"])
def test_training_learns_whom_to_trust(truth):
    line = hearing(agreement("the"), dispute(option("cot", trocr=-5), option("cat", ink=-5)))
    judge = fit_judge([[Heard(line, truth, opens=False)] * 30])
    (words,) = judge.decide([line])
    assert text_of(words) == truth
    assert min(word.confidence for word in words) > 0.9


def test_more_lines_are_asked_about_in_a_hand_where_asking_pays():
    doubts = [0.07, 4, 0.15, 0.5, 0]
    drafts = [Drafted(words_of("a b c d e", 1 - doubt / 5), cut=None) for doubt in doubts]
    assert worth_asking(drafts, {}) == [1, 3, 2]
    assert worth_asking(drafts, {1: words_of("a b c d e")}) == [3]
    assert worth_asking(drafts, {1: words_of("v w x y z")}) == [3, 2, 0]
