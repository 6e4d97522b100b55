"""The teacher's edits and marks, the exports and the project file."""

import csv
import io
import json
from pathlib import Path

import jsonschema
import openpyxl
import pytest

from classes import GAS, ICE, PAPER, marked_class, page_of, reviewed, script_of
from inkpair import export
from inkpair.document import LineId
from inkpair.errors import InkpairError
from inkpair.marking import edits
from inkpair.marking.marks import parse_mark, set_mark, total_of
from inkpair.marking.overview import (
    Hit,
    class_result,
    corrected_words,
    gist_of,
    marked_script,
    search_answers,
)

ROOT = Path(__file__).parents[2]
LINES = [*ICE, " That is why a pond freezes from the top.", *GAS]


def texts(script, readings):
    return [x.text for x in marked_script(script, reviewed(script, readings)[1]).answers]


def test_a_correction_outlives_a_new_reading_and_the_machines_stays_on_record():
    script, readings = script_of("s", LINES)
    script = edits.retype_answer(script, *reviewed(script, readings), "2", "Dioxygen gas")
    again = {"s-0": page_of(["Science", *LINES[:-1], "Ans: Oxygon"], top=3)}
    answer = reviewed(script, again)[1].script.answers[1]
    assert (answer.text, answer.machine_text) == ("Dioxygen gas", "Oxygon")
    assert "dioxygen" in {word.lower() for word in corrected_words(reviewed(script, again)[1])}


def test_a_correction_that_has_lost_its_line_is_reported():
    script, readings = script_of("s", LINES)
    script = edits.retype_answer(script, *reviewed(script, readings), "2", "Air")
    assert "Ans: Air" in reviewed(script, {"s-0": page_of(ICE)})[1].script.warnings[0]


@pytest.mark.parametrize("left", [ICE, []])
@pytest.mark.parametrize(
    ("edit", "args", "named"),
    [
        (edits.split_pair, [LineId(0, 2)], "split of an answer"),
        (edits.merge_pair, [1], "joining of two answers"),
        (edits.place_pair, [1, "3"], "under question 3"),
        (edits.place_pair, [1, ""], "under no question"),
        (edits.retype_pair, [0, "answer", "It is less dense"], "deletion of words"),
    ],
)
def test_any_other_change_that_has_lost_its_line_is_reported_once(edit, args, named, left):
    def reports(readings):
        return sum(named in x for x in reviewed(script, readings)[1].script.warnings)

    script, readings = script_of("s", LINES)
    script = edit(script, *reviewed(script, readings), *args)
    assert (reports(readings), reports({}), reports({"s-0": page_of(left)})) == (0, 0, 1)


@pytest.mark.parametrize(
    "typed", ["It is lighter. That is why", "", "3) a b", "Q2. = 12 <b>", "-5", "[2]"]
)
@pytest.mark.parametrize("number", ["1", "2", "3"])
@pytest.mark.parametrize("lines", [LINES, ["Q1. It is less dense.", "Q2. Oxygen"]])
def test_an_answer_says_what_the_teacher_typed(lines, number, typed):
    script, readings = script_of("s", lines)
    expected = texts(script, readings)
    expected[int(number) - 1] = typed
    script = edits.retype_answer(script, *reviewed(script, readings), number, typed)
    assert [x.split() for x in texts(script, readings)] == [x.split() for x in expected]


def test_pairs_are_split_merged_and_reassigned():
    script, readings = script_of("s", LINES)
    dense, pond = ICE[1][5:], LINES[2].strip()
    split = edits.split_pair(script, *reviewed(script, readings), LineId(0, 2), "3")
    assert texts(split, readings) == [dense, "Oxygen", pond]
    merged = edits.merge_pair(split, *reviewed(split, readings), 1)
    assert texts(merged, readings) == texts(script, readings)
    moved = edits.place_pair(script, *reviewed(script, readings), 1, "3")
    assert texts(moved, readings)[1:] == ["", "Oxygen"]


@pytest.mark.parametrize(
    ("text", "mark"), [("", None), ("0", 0), ("1,5", 1.5), (".5", 0.5), ("1½", 1.5), ("1 1/2", 1.5)]
)
def test_marks_may_be_halves(text, mark):
    assert parse_mark(text, PAPER[0]) == mark


@pytest.mark.parametrize("text", ["2.5", "-1", "nan", ".", "1e0"])
def test_an_impossible_mark_is_refused(text):
    with pytest.raises(InkpairError):
        parse_mark(text, PAPER[0])


def test_an_unmarked_script_has_no_total_and_a_zero_is_one():
    script, _ = script_of("s", LINES)
    assert total_of(script, PAPER) is None
    assert total_of(set_mark(script, "1", 0), PAPER) == 0


def test_only_answers_that_say_the_same_are_grouped_and_all_can_be_searched():
    said = ["1.5", "Oxygen.", "-1.5", "oxygen", "15", "CO", "Co"]
    scripts = [reviewed(*script_of("s", [*ICE, GAS[0], f"Ans: {x}"]))[1].script for x in said]
    gists = [gist_of(script.answers[1], script) for script in scripts]
    assert [gists.index(gist) for gist in gists] == [0, 1, 2, 1, 4, 5, 6]
    assert search_answers("OXYGÉN", scripts) == (Hit(1, "2"), Hit(3, "2"))


@pytest.fixture(scope="module")
def result():
    classroom, _, reviews = marked_class()
    return class_result(classroom, reviews)


def test_the_workbook_has_numbers_for_marks_and_text_for_the_rest(result):
    book = openpyxl.load_workbook(io.BytesIO(export.class_workbook(result)))
    assert [row[:7] for row in book["Marks"].values][1:] == [
        ("=Al <i>", "007", 1.5, None, 3, 4.5, "marked"),
        ("Bo Chen", "008", None, None, None, None, "absent"),
    ]
    assert [x.value for x in book["Answers"][4][4:7]] == ["= 12 <b> ohms", "answered", 3]
    assert not [x for sheet in book for row in sheet for x in row if x.data_type == "f"]


def test_no_cell_of_a_csv_is_a_formula(result):
    rows = list(csv.reader(io.StringIO(export.marks_csv(result) + export.answers_csv(result))))
    assert rows[1][:6] == ["'=Al <i>", "007", "1.5", "", "3", "4.5"]
    assert rows[-1][4] == "'= 12 <b> ohms"


def test_the_report_shows_ink_and_keeps_text_as_text(result):
    html = "".join(export.class_report(result, lambda *_: export.PageImage(9, 14, b"jpeg"), "<u>"))
    assert "= 12 &lt;b&gt; ohms" in html and "4.5 / 6" in html and "Left blank" in html
    assert not any(tag in html for tag in ("<b>", "<i>", "<u>", "<script"))
    assert (html.count("<image "), html.count("<use ")) == (2, 2)


def test_the_json_fits_its_published_schema(result):
    schema = json.loads((ROOT / "docs" / "result.schema.json").read_bytes())
    written = json.loads(export.to_json(result))
    jsonschema.validate(written, schema)
    script = written["scripts"][0]
    for name, record in {
        "script": script,
        "pair": script["pairs"][0],
        "answer": script["answers"][0],
    }.items():
        assert set(schema["$defs"][name]["properties"]) == set(record)
    assert set(schema["properties"]) == set(written)


def test_a_name_is_in_no_answer():
    script, readings = script_of("s", ICE, ["Name: Bo Chen", " so it stays on top."])
    assert "Chen" not in texts(script, readings)[0]
