import math
import random
import string

import pytest

from inkpair.document import Box, Edits, Line, LineId, Page, Pen, Piece, Track, Word
from inkpair.language.letters import SYMBOLS, letter_runs, symbol_of
from inkpair.language.lexicon import english
from inkpair.language.line_model import line_model
from inkpair.language.neighbours import NeighbourIndex, skeleton
from inkpair.language.vocabulary import gather_known_words


def test_letter_runs_fold_case_and_accents():
    assert letter_runs("Don't, CAFÉ-Łódź x2y") == ["don", "t", "cafe", "lodz", "x", "y"]


@pytest.mark.parametrize(("british", "american"), [("colour", "color"), ("analyse", "analyze")])
def test_both_spellings_are_equally_welcome(british, american):
    assert english().frequency(british) == pytest.approx(english().frequency(american))
    assert british in english()


@pytest.mark.parametrize("word", ["recieve", "seperate", "becuase", "occured", "teh", "wich"])
def test_common_misspellings_are_not_words(word):
    assert word not in english()


def test_a_prefix_weighs_as_much_as_its_words():
    lexicon = english()
    words = [word for word in lexicon.words if word.startswith("photo")]
    assert lexicon.prefix_frequency("photo") == pytest.approx(sum(map(lexicon.frequency, words)))


@pytest.mark.parametrize("first", ["of", "chemical", "zebra"])
def test_the_words_after_a_word_have_a_total_probability_of_one(first):
    lexicon = english()
    at = lexicon.index(first)
    gains = [math.exp(lexicon.pair_gain(at, second)) for second in range(len(lexicon.words))]
    assert lexicon.frequencies @ gains == pytest.approx(1, abs=0.07)


@pytest.mark.parametrize("start", ["", "th", "xqz"])
def test_the_letters_after_any_start_have_a_total_probability_of_one(start):
    history = 0
    for letter in start:
        history, _ = english().spell(history, symbol_of(letter))
    total = sum(english().spell(history, symbol)[1] for symbol in range(SYMBOLS))
    assert total == pytest.approx(1, abs=0.07)


def test_a_line_costs_more_the_less_it_is_like_english():
    lines = ["the cell wall", "cell the wall", "the cell woll", "the cell wqxl"]
    costs = [line_model().cost(line) for line in lines]
    assert costs == sorted(set(costs))


def test_the_index_finds_what_a_scan_would():
    def deletions(text):
        text = skeleton(text)
        return {text[:at] + text[at + 1 :] for at in range(len(text) + 1)}

    chance = random.Random(0)
    words = sorted(chance.sample(english().words, 2000))
    index, scanned = NeighbourIndex(words), {word: deletions(word) for word in words}
    for word in chance.sample(words, 100):
        at = chance.randrange(len(word))
        query = word[:at] + chance.choice(["", *string.ascii_lowercase]) + word[at + 1 :]
        wanted = deletions(query)
        assert index.near([query]) == [each for each in words if scanned[each] & wanted]
    assert NeighbourIndex(["initiative", "invite"]).near(["1nlt1atlve"]) == ["initiative"]


def test_known_words_come_from_the_paper_clear_writing_and_corrections():
    words = (
        Word("Rubisco,", 0, 1, 0.95),
        Word("stoma", 0, 1, 0.3),
        Word("gone", 0, 1, 1, struck=True),
    )
    box, track = Box(0, 0, 9, 9), Track(((0, 0), (9, 0)), 9)
    line = Line((Piece(track, words, "draft"),), box, box, Pen(0, (0, 0, 0), 1))
    edits = Edits(words={LineId(0, 0): (Word("Calvin", 0, 1, 1),)})
    known = gather_known_words([Page("p", 9, 9, (line,))], [edits], "1. Is NADPH used?")
    assert known == {"rubisco", "calvin", "nadph", "used"}
