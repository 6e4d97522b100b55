"""What the site's class worker does for each command, and how little of it in a large class."""

import json
from dataclasses import replace

import pytest

from classes import GAS, ICE, blank_of, class_of, script_of
from inkpair.document import Box
from inkpair.errors import InkpairError
from inkpair.forms.blank import Blank, Field
from inkpair.hosts.browser import class_state
from inkpair.hosts.browser.class_desk import ClassDesk
from inkpair.marking.classroom import Method
from inkpair.marking.records import to_record
from inkpair.marking.roster import load_roster

NAMES = ["Ada Lovelace", "Alan Turing", "Grace Hopper"]


def news_of(desk):
    return json.loads(desk.news())


def caught_up(desk):
    while news_of(desk)["is_behind"]:
        desk.catch_up()
    return desk


@pytest.fixture
def desk():
    roster = load_roster("7A.csv", "\n".join(["Name", *NAMES]).encode())
    scripts = (script_of(name[:3], [f"Name: {name}", *ICE], GAS) for name in NAMES)
    classroom, readings, _ = class_of(*scripts, roster=roster)
    desk = ClassDesk(to_record(classroom))
    for page, reading in readings.items():
        desk.set_reading(page, 0, "", to_record(reading))
    return caught_up(desk)


@pytest.fixture
def reviews(desk, monkeypatch):
    """The ids of the scripts that are reviewed from now on."""
    done, review = [], class_state.review_script
    monkeypatch.setattr(
        class_state, "review_script", lambda x, *rest: done.append(x.id) or review(x, *rest)
    )
    return done


def test_a_mark_reviews_nothing_and_sends_only_itself(desk, reviews):
    desk.set_mark(["Ala"], "1", "2")
    news = news_of(desk)
    (script,) = news["scripts"]
    assert (script["id"], script["handed"]["total"], news["changed"]) == ("Ala", 2, True)
    assert not (reviews or script["read"] or script["owned"] or news["head"] or news["order"])


def test_a_correction_or_a_reading_reviews_one_script(desk, reviews):
    desk.retype_answer("Ada", "2", "Air")
    assert news_of(desk)["scripts"][0]["read"]["gists"][1] == "Air"
    desk.set_reading("Gra-1", 0, "", to_record(script_of("x", ICE)[1]["x-0"]))
    news = news_of(desk)
    assert ([x["id"] for x in news["scripts"]], news["changed"]) == (["Gra"], False)
    assert reviews == ["Ada", "Gra"]


def test_a_new_paper_is_answered_at_once_and_caught_up_with_later(desk, reviews):
    desk.set_paper("1. Why does ice float on water?")
    waiting = news_of(desk)["scripts"]
    assert not reviews and not any(x["read"]["finished"] or x["owned"] for x in waiting)
    desk.catch_up()
    assert reviews == ["Ada"]
    assert [x.answers[0].state for x in desk.state.result().scripts] == ["answered"] * 3


def test_another_method_needs_new_readings_and_undoing_it_does_not(desk):
    desk.set_method(to_record(Method("new", "hi")))
    assert not any(review.finished for review in desk.state.reviews())
    desk.undo()
    assert all(review.finished for review in desk.state.reviews())


def test_a_blank_gives_the_paper_unless_the_teacher_has(desk):
    def numbers_with(*regions):
        desk.set_method(to_record(Method(str(regions), blank=blank_of(regions))))
        return [question.number for question in desk.state.classroom.paper]

    assert numbers_with("7") == ["1", "2", "3"]
    desk.set_paper("")
    assert (numbers_with("7"), numbers_with("7", "8")) == (["7"], ["7", "8"])


A, B, C = (Field(Box(1, top, 9, top + 3), question=x) for top, x in [(1, "A"), (5, "B"), (9, "C")])


def set_blank(desk, *pages, **fields):
    (page,) = blank_of([]).pages
    blank = Blank(tuple(replace(page, fields=own, **fields) for own in pages))
    desk.set_method(to_record(Method(blank=blank)))


def comments(desk):
    return {mark.number: mark.comment for mark in desk.state.classroom.scripts[0].marks}


@pytest.fixture
def commented(desk):
    """Each region's comment is its question."""
    desk.set_paper("")
    set_blank(desk, (A, B), (replace(A, question="D"),))
    for number, comment in zip("123", "ABD", strict=True):
        desk.set_comment(["Ada"], number, comment)
    return desk


@pytest.mark.parametrize(
    ("pages", "kept", "lost"),
    [
        ([(B,), (A,)], {"1": "B", "2": "D"}, ['1 ("A")']),
        ([(C, B, A), (A,)], {"2": "B", "3": "A", "4": "D"}, []),
        ([(Field(Box(0, 0, 10, 5), "7", "New"), B), (A,)], {"7": "A", "1": "B", "2": "D"}, []),
        ([(A, C)], {"1": "A"}, ['2 ("B")', '3 ("D")']),
    ],
    ids=["deleted", "added and reordered", "resized and renamed", "replaced"],
)
def test_marks_follow_their_regions_and_any_loss_is_told(commented, pages, kept, lost):
    set_blank(commented, *pages)
    assert comments(commented) == kept
    assert all(x in y for x, y in zip(lost, commented.state.classroom.errors, strict=True))
    commented.undo()
    assert comments(commented) == {"1": "A", "2": "B", "3": "D"}


def test_the_same_place_on_another_sheet_is_another_question(commented):
    set_blank(commented, (A, replace(B, question="New")), picture="another")
    assert comments(commented) == {"1": "A"}


def test_an_answer_stays_under_the_region_where_it_was_placed(commented):
    for page, reading in script_of("Ada", ICE, GAS)[1].items():
        commented.set_reading(page, 0, "", to_record(reading))
    commented.place_pair("Ada", 0, "2")
    set_blank(commented, (B,))
    assert [change.number for change in commented.state.pages()[0].changes] == ["1"]


def test_a_blank_may_not_shift_the_answers_under_the_teachers_own_paper(commented):
    commented.set_paper("1. A [1]\n2. B [1]\n3. D [1]")
    with pytest.raises(InkpairError, match="question 1 has marks"):
        set_blank(commented, (B,), (A,))
    set_blank(commented, (replace(B, number="2"),), (replace(A, number="3"),))
    assert comments(commented) == {"1": "A", "2": "B", "3": "D"}


def test_a_deleted_student_is_in_no_record_and_cannot_be_brought_back(desk):
    desk.set_comment(["Ala"], "1", "Well done, Turing")
    desk.forget_student("Ala", "Alan Turing #1", json.dumps({"Ada-1": "copy"}))
    desk.undo()
    state = desk.state
    assert "Turing" not in to_record(state.classroom) + "".join(state.records.values())
    assert [(x.scan, x.index) for x in state.pages()[:2]] == [("Ada", 0), ("copy", 0)]
    result = state.result()
    assert ([x.student for x in result.scripts], result.absent) == (NAMES[::2], ())
