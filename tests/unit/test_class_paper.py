"""The paper's questions, and scripts lined up with them."""

from dataclasses import replace

import pytest

from classes import GAS, ICE, LAMP, PAPER, page_of, reviewed, script_of
from inkpair.errors import InkpairError
from inkpair.marking.paper import (
    load_paper,
    paper_from_pages,
    paper_from_scripts,
    paper_text,
    parse_paper,
)
from inkpair.results import Question

ASKED = (
    Question("1", "Why, then?", 2),
    Question("2a", "What is 6 / 3", 1.5),
    Question("2b", "How?"),
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.txt", "1. Why, then? [2]\n2a. What is 6 / 3 [1.5]\n2b. How?"),
        (
            "p.txt",
            "Term 2 test\r\n\r\nQ1 Why,\r\nthen? (2 MARKS)\r\n"
            "Q2\r\n(a) What is 6 / 3 [1½]\r\n(b) How?",
        ),
        ("p.txt", "1\tWhy, then?\t2\n2A\tWhat is 6 / 3\t1,5\n2B\tHow?\n[Total: 3.5]"),
        (
            "p.csv",
            "Test\n\nNo.;QUESTION;Max marks\n1;Why, then?;2\n;;\n"
            "2(a);What is 6 / 3;1,5\nQ2b;How?;\nTotal;;3,5",
        ),
        ("p.csv", '1,"Why, then?",2\n2a,What is 6 / 3,1.5\n2b,How?,'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_of_questions_is_read_however_it_was_typed(name, text, encoding):
    assert load_paper(name, text.encode(encoding)) == ASKED


def test_stems_options_and_sections():
    paper = parse_paper(
        "Section A\n1. Which is a gas? [1]\na) ice\nb) steam\nc) salt\n"
        "Section B\n1. A lamp is lit.\na) Why? [2]\nb) Draw it. [3]"
    )
    assert paper == (
        Question("A.1", "Which is a gas? a) ice b) steam c) salt", 1),
        Question("B.1a", "A lamp is lit. Why?", 2),
        Question("B.1b", "Draw it.", 3),
    )
    assert parse_paper(paper_text(paper)) == paper


@pytest.mark.parametrize(
    "numbers", [["3", "17", "9", "40"], ["1.1", "1.2", "2"], ["3aii", "3b", "4"]]
)
def test_a_typed_number_is_believed(numbers):
    paper = tuple(Question(number, "", 2) for number in numbers)
    assert parse_paper(paper_text(paper)) == paper


def test_marks_that_are_no_number_are_refused():
    with pytest.raises(InkpairError, match='question 1 are "two"'):
        load_paper("p.csv", b"No,Marks\n1,two")


def test_the_paper_is_read_from_its_own_pages():
    lines = [
        "Science test",
        "1. Why does ice",
        " float? [2]",
        " ..........",
        "2. Name a gas. [1]",
        "Page 1 of 1",
    ]
    assert paper_from_pages([page_of(lines)]) == (
        Question("1", "Why does ice float?", 2),
        Question("2", "Name a gas.", 1),
    )


def test_scripts_agree_on_their_paper():
    misread = [ICE[0].replace("float", "flout"), ICE[1]]
    lines = [misread + GAS, ICE + GAS + LAMP, ICE + GAS]
    scripts = [reviewed(*script_of("s", own), paper=())[1].script for own in lines]
    assert paper_from_scripts(scripts) == tuple(replace(x, maximum=None) for x in PAPER[:2])


def answers(script, readings, paper=PAPER):
    return [(x.state, x.text) for x in reviewed(script, readings, paper)[1].script.answers]


def test_an_answers_only_script_gets_the_papers_wording_beside_its_own():
    script = script_of("s", ["Q1. It is less dense than water.", "Q3. The lamp has 12 ohms."])
    pairs = reviewed(*script)[1].script.pairs
    assert [(x.question, x.paper_question) for x in pairs] == [
        ("", PAPER[0].text),
        ("", PAPER[2].text),
    ]


def test_a_misread_number_is_repaired_by_the_questions_words():
    pairs = reviewed(*script_of("s", [*ICE, LAMP[0].replace("Q3", "Q2"), LAMP[1]]))[1].script.pairs
    assert [(x.number, x.paper_number) for x in pairs] == [("1", "1"), ("3", "3")]


def test_parts_are_gathered_under_a_question_that_the_paper_does_not_divide():
    lines = [
        *ICE,
        "Q2 a) Which gas do plants give off?",
        "Ans: Oxygen",
        "Q2 b) When is that?",
        "Ans: By day",
    ]
    assert answers(*script_of("s", lines))[1] == ("answered", "2a) Oxygen\n2b) By day")


def test_a_question_that_is_not_on_the_paper_is_kept_and_reported():
    extra = ["Q4. How far away is the moon?", "Ans: A long way from here."]
    script = reviewed(*script_of("s", ICE + GAS + LAMP + extra))[1].script
    assert (script.pairs[-1].paper_number, script.pairs[-1].answer) == (
        None,
        "A long way from here.",
    )
    assert script.warnings == ("1 answer fits no question of the paper.",)


def test_blank_unread_missing_and_waiting_are_told_apart():
    whole, readings = script_of("s", ICE + GAS)
    waiting, _ = script_of("s", ICE + GAS, None)
    failed = replace(waiting, pages=(waiting.pages[0], replace(waiting.pages[1], error="Torn.")))
    scripts = whole, replace(whole, expected_pages=2), waiting, failed
    assert [answers(x, readings)[2][0] for x in scripts] == [
        "blank",
        "missing",
        "waiting",
        "unread",
    ]
    assert {answers(x, readings)[1] for x in scripts} == {("answered", "Oxygen")}
    assert answers(whole, {"s-0": page_of(ICE + GAS, confidence=0.2)})[1][0] == "unread"


def test_a_script_without_pages_has_a_review():
    assert answers(*script_of("s")) == [("blank", "")] * 3
