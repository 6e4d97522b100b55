import pytest

from inkpair.document import Word
from inkpair.numbering.markers import find_marker, marks_start
from inkpair.numbering.readings import readings_of
from inkpair.numbering.sequence import Candidate, follow_numbers, spell


@pytest.mark.parametrize(
    ("text", "role", "parts", "rest"),
    [
        ("Q.10 Why?", "question", ("10",), "Why?"),
        ("Question 3: Define it", "question", ("3",), "Define it"),
        ("Qestion: Where?", "question", (), "Where?"),
        ("Q6a (2pt): Is it?", "question", ("6", "a"), "Is it?"),
        ("2(b)(ii) Name it", None, ("2", "b", "ii"), "Name it"),
        ("3.1 Explain", None, ("3", "1"), "Explain"),
        ("0 1 . 2 Name it", None, ("1", "2"), "Name it"),
        ("④ The cell", None, ("4",), "The cell"),
        ("Q2 ⇒ A) 13 units", "question", ("2",), "A) 13 units"),
        ("Ans:- It melts", "answer", (), "It melts"),
        ("Soln. x is 2", "answer", (), "x is 2"),
        ("Answer here:", "answer", (), ""),
        ("→ It melts", None, (), "It melts"),
    ],
)
def test_a_marker_is_parsed_and_parted_from_its_text(text, role, parts, rest):
    marker = find_marker(text)
    assert (marker.role, marker.parts, text[marker.length :]) == (role, parts, rest)


@pytest.mark.parametrize(
    "text",
    [
        "A cell has a wall",
        "An enzyme is a protein",
        "As it cools it shrinks",
        "Solution of salt in water",
        "solution.",
        "Answer all questions",
        "e.g. copper",
        "Anger is a feeling",
        "Pollution: it harms fish",
        "I think so",
        "1914 was the year",
        "15+6=21",
    ],
)
def test_ordinary_words_are_no_marker(text):
    assert find_marker(text).length == 0


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Define it. (3 marks)", "Define it."),
        ("Why? [2]", "Why?"),
        ("(Total for Question 1 is 3 marks)", ""),
        ("x = a[2]", "x = a[2]"),
    ],
)
def test_closing_marks_are_found(text, kept):
    assert text[: marks_start(text)] == kept


def numbers(*texts, gain=None):
    """The numbers given to lines, each of which is a text or a (text, indent)."""
    lines = [text if isinstance(text, tuple) else (text, 0) for text in texts]
    candidates = [
        Candidate(
            index, readings_of(tuple(Word(w, 0, 1, 0.9) for w in text.split())), 0.9, at, gain
        )
        for index, (text, at) in enumerate(lines)
    ]
    return [spell(numbered.number) for numbered in follow_numbers(candidates)]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["Q.9 Why", "3.10 What", "Q.11 How"], ["9", "10", "11"]),
        (["QI. Why"], ["1"]),
        (["QS. Why", "Q6. What"], ["5", "6"]),
        (["3c) Yes", "30) No", "3e) Yes"], ["3c", "3d", "3e"]),
        (
            ["2 Salt", "(a) It", "(i) Name", "(ii) Give", "(b) Why"],
            ["2", "2a", "2ai", "2aii", "2b"],
        ),
        (["Question 1: Pick", "1. One", "2. Two"], ["1", "1.1", "1.2"]),
        (["1. c) Iron", "2. a) Gold", "3. d) Tin"], ["1", "2", "3"]),
        (["1. One", "Two", "3. Three"], ["1", "2", "3"]),
        (["6. Six", "7. Seven", "1. One"], ["6", "7", "1"]),
        (["1. One", "2. Two", "7. Seven", "4. Four"], ["1", "2", "7", "4"]),
        (["What is it?", "Why is it?"], [None, None]),
    ],
)
def test_numbers_are_read_in_the_light_of_their_neighbours(texts, expected):
    assert numbers(*texts) == expected


def test_a_list_inside_an_answer_is_left_out_of_the_sequence():
    lines = ["Q4. List", ("1) one", 3), ("2) two", 3), "Q5. Why", "Q6. How"]
    assert numbers(*lines, gain=0.5) == ["4", "5", "6"]


def test_a_number_that_the_teacher_typed_has_no_other_reading():
    assert [reading.parts for reading in readings_of((Word("93.", 0, 1, 1),))] == [("93",)]
