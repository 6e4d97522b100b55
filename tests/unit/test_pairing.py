from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkpair.document import (
    TAGS,
    Box,
    Edits,
    Fault,
    Figure,
    Given,
    Line,
    LineId,
    Page,
    Pen,
    Piece,
    Track,
    Word,
)
from inkpair.pairing.script import pair_and_check, pair_script
from inkpair.tagging.tagger import Tagger
from inkpair.training.tagger.generator import generate_script


def words(text, confidence=0.95):
    return tuple(Word(word, 0, 1, confidence) for word in text.split())


def line(text, y):
    box = Box(100, y, 100 + 11 * len(text), y + 30)
    piece = Piece(Track((box[:2], box[2:]), 30), words(text), "draft")
    return Line((piece,), box, Box(*(edge / 1000 for edge in box)), Pen(0, (0.2, 0.2, 0.2), 3))


def paired(*pages, figures=(), edits=None):
    """Each page is a list of "TAG text". A line tagged O lies at the foot of its page."""
    rows = [[row.split(" ", 1) for row in page] for page in pages]
    made = [
        Page(
            f"page {number + 1}",
            1000,
            1400,
            tuple(
                line(text, 1330 if tag == "O" else 200 + 40 * i)
                for i, (tag, text) in enumerate(page)
            ),
            figures if number == 0 else (),
        )
        for number, page in enumerate(rows)
    ]
    tags = {LineId(n, i): tag for n, page in enumerate(rows) for i, (tag, _) in enumerate(page)}
    return pair_script(made, Tagger(made).decode(tags), Edits(tags, edits or {}))


def triples(script):
    return [(pair.number, pair.question, pair.answer) for pair in script.pairs]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10_000), st.randoms(use_true_random=True))
def test_every_line_and_figure_lands_in_exactly_one_place_whatever_the_tags(seed, chance):
    pages = [
        replace(page, figures=(Figure(Box(0, 0, 9, 9), chance.randint(0, len(page.lines)), "png"),))
        for page in generate_script(seed)[0]
    ]
    tagger = Tagger(pages)
    ids = tagger.decode().ids
    share = chance.random()
    tags = {line: chance.choice(TAGS) for line in ids if chance.random() < share}
    script = pair_script(pages, tagger.decode(tags), Edits(tags))
    placed = [*(region for pair in script.pairs for region in pair.regions), *script.other]
    assert sorted((it.page, it.line) for it in placed if it.line is not None) == list(ids)
    loose = [other for other in script.other if other.picture]
    assert len(loose) + sum(len(pair.figures) for pair in script.pairs) == len(pages)


def test_no_pages_give_an_empty_script():
    assert paired().pairs == ()


def test_markers_and_marks_are_left_out_but_an_answers_own_numbers_stay():
    script = paired(
        ["B-Q Q1. How deep? (2 marks)", "B-A Ans: 9 ft", "B-Q Q2. Why?", "B-A Ans 2. It sank [3]"]
    )
    assert triples(script) == [("1", "How deep?", "9 ft"), ("2", "Why?", "It sank [3]")]


@pytest.mark.parametrize(
    "answer",
    [
        *("-5", "-sin x", "- 7", "-£5", "> 5", "= 12", "1", "0.5", "1 cm", "Q = mcT", "O2 is made"),
        *("A", "T.", "(a) and (b)", "J. K. Rowling", "Anther", "Ins and outs", "A-level maths"),
        *("Solution turns blue", "Response time is slow"),
    ],
)
def test_no_marker_eats_the_start_of_an_answer(answer):
    for marker in ("", "Ans: "):
        assert paired(["B-Q Q1. What?", f"B-A {marker}{answer}"]).pairs[0].answer == answer
    assert triples(paired(["B-A 1. yes", f"B-A 2. {answer}"]))[1] == ("2", "", answer)


@pytest.mark.parametrize("asked", ["3 apples cost what?", "2x + 3 is what?", "Find the side (3 m)"])
def test_a_question_keeps_its_own_numbers(asked):
    assert triples(paired([f"B-Q Q: {asked}"])) == [(None, asked, "")]


def test_a_quantity_out_of_turn_is_no_question_number():
    script = paired(["B-A 1. It ran", "B-A 20 seconds flat"])
    assert script.pairs[1].answer == "20 seconds flat"


def test_lone_numbers_after_an_unanswered_question_are_answers():
    script = paired(["B-Q 1. Why?", "B-Q 2. 3 + 4?", "B-A 7", "B-A 3. Because"])
    assert triples(script)[1] == ("2", "3 + 4?", "7")


def test_a_capital_a_marks_an_answer_unless_there_are_options():
    asked, options = "B-Q Q. Which metal?", ["I-Q A. Tin", "I-Q B. Lead"]
    assert paired([asked, "B-A A. Tin"]).pairs[0].answer == "Tin"
    assert paired([asked, *options, "B-A A. Tin"]).pairs[0].answer == "A. Tin"


def test_one_answer_on_an_answer_sheet_finds_its_question():
    script = paired(["B-Q 1. Who?", "B-Q 2. When?"], ["B-A 1. Ada"])
    assert triples(script) == [("1", "Who?", "Ada"), ("2", "When?", "")]


def test_an_unanswered_question_stays():
    first, second = paired(["B-Q 1. Why?", "B-Q 2. How?", "B-A Slowly"]).pairs
    assert (first.question, first.answer, second.answer) == ("Why?", "", "Slowly")
    assert "unanswered" in first.flags


def test_a_stem_opens_its_first_sub_part_and_parts_inherit_across_pages():
    script = paired(
        ["B-Q 2 Lime is an alkali.", "B-Q (a) Name it.", "B-A Lime", "O 1"],
        ["B-Q (b) Why?", "B-A So"],
    )
    assert triples(script) == [("2a", "Lime is an alkali.\nName it.", "Lime"), ("2b", "Why?", "So")]


def test_answers_on_a_later_page_find_their_questions():
    script = paired(["B-Q 1. Who?", "B-Q 2. When?"], ["B-A 1. Ada", "B-A 2. Then"])
    assert triples(script) == [("1", "Who?", "Ada"), ("2", "When?", "Then")]


def test_a_continued_answer_rejoins_its_beginning():
    script = paired(["B-A Q3. It starts", "B-A Q4. Other"], ["B-A Q3 continued: and ends"])
    assert [(number, answer.split()) for number, _, answer in triples(script)] == [
        ("3", ["It", "starts", "and", "ends"]),
        ("4", ["Other"]),
    ]


def test_a_figure_is_an_answer():
    figure = Figure(Box(100, 240, 500, 600), after=1, picture="png")
    first, second = paired(["B-Q 1. Draw it.", "B-Q 2. Why?"], figures=(figure,)).pairs
    assert (len(first.figures), len(second.figures)) == (1, 0)
    assert "unanswered" not in first.flags


def test_the_teachers_words_replace_the_machines():
    script = paired(["B-A 1. tho cat"], edits={LineId(0, 0): words("7. the cat", 1)})
    assert triples(script) == [("7", "", "the cat")]


ESSAY = "I-A the river wears away its outer bank and drops silt on the inner one each year"


@pytest.mark.parametrize(
    ("pages", "warning"),
    [
        ([["B-A 1. a cat", "B-A 4. a dog"]], "jump from 1 to 4. A question may have been skipped"),
        ([["B-A 1. a cat", "O Page 1"], ["I-A too", "O Page 3"]], "page numbers jump from 1 to 3"),
        ([["B-A 1. a cat", "O 2"], ["I-A too", "O 1"]], "out of order"),
        ([["B-A 3. a cat", "B-A 4. a dog"], ["B-A 1. a hen", "B-A 2. a cow"]], "out of order"),
        (
            [["B-A 1. a cat", ESSAY], ["B-A 1. a cat", ESSAY]],
            "page 2 looks like page 1 scanned twice",
        ),
        ([["I-A and so on", "B-A 2. a dog"]], "starts in the middle"),
        ([["B-A 1. a cat"], [], []], "No writing was found on page 3"),
        (
            [["B-A 1. a cat", "O 1"], [], ["I-A too", "O 2"], [], ["I-A and so", "O 4"]],
            "page numbers jump from 2 to 4",
        ),
    ],
)
def test_a_script_that_may_not_be_whole_is_flagged(pages, warning):
    assert any(warning in message for message in paired(*pages).warnings)


def test_a_whole_script_has_no_warning_though_a_section_restarts():
    script = paired(["B-A 1. a cat", "B-A 2. a dog", "O 1"], ["B-A 1. a hen", ESSAY, "O 2"])
    assert script.warnings == ()


@pytest.mark.parametrize("second", ["O 2", "O 3"])
def test_blank_backs_raise_no_alarm_whether_they_are_counted_or_not(second):
    assert paired(["B-A 1. a cat", "O 1"], [], ["B-A 2. a dog", second], []).warnings == ()


def form(*rows, **changes):
    """A page of lines that were read against a blank, each as (text, reader, given)."""
    lines = [(line(text, 200 + 40 * i), *rest) for i, (text, *rest) in enumerate(rows)]
    made = [replace(x, pieces=(replace(x.pieces[0], reader=by),), given=to) for x, by, to in lines]
    return replace(Page("slip", 1000, 1400, tuple(made), sheet=0), **changes)


def checked(*pages, tags=None, changed=None):
    return pair_and_check(pages, Tagger(pages).decode(tags), Edits(tags or {}, changed or {}))


SLIP = form(
    ("Name", "blank", Given("B-Q")),
    ("Why not?", "draft", Given("B-A")),
    ("3. 5 + 2 is [2]", "blank", Given("B-Q", "7")),
    ("Pick one", "blank", Given("B-Q", "7b")),
    ("b) Tin", "mark", Given("B-A")),
    ("Pick another", "blank", Given("B-Q", "2")),
    ("", "mark", Given("B-A", flags=("unclear-choice",))),
)


def test_what_a_sheet_gives_is_kept_as_it_is():
    script, concerns = checked(SLIP)
    assert triples(script) == [
        (None, "Name", "Why not?"),
        ("7", "3. 5 + 2 is [2]", ""),
        ("7b", "Pick one", "b) Tin"),
        ("2", "Pick another", ""),
    ]
    assert "unanswered" in script.pairs[1].flags
    assert {"unclear-choice", "unanswered"} & set(script.pairs[3].flags) == {"unclear-choice"}
    assert concerns == ()


def test_the_teacher_outranks_the_sheet():
    script, _ = checked(SLIP, tags={LineId(0, 1): "O"}, changed={LineId(0, 6): words("a) Air", 1)})
    assert (script.pairs[0].answer, script.pairs[3].answer) == ("", "a) Air")
    assert script.pairs[3].flags == ()


@pytest.mark.parametrize("fault", get_args(Fault))
def test_each_fault_of_a_scan_names_its_page(fault):
    script, (concern,) = checked(replace(SLIP, faults=(fault,)))
    assert (concern.kind, concern.page, script.warnings) == (fault, 0, (concern.text,))
    assert "slip" in concern.text


def test_a_page_of_the_blank_that_was_not_scanned_is_missed():
    assert [concern.kind for concern in checked(replace(SLIP, sheet=1))[1]] == ["pages-missing"]
