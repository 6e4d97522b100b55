"""The teacher's edits and marks, the exports and the project file."""

import csv
import io
import json
import zipfile
from pathlib import Path

import jsonschema
import openpyxl
import pytest

from classes import GAS, ICE, LAMP, PAPER, class_of, page_of, reviewed, script_of
from inkpair import export
from inkpair.document import LineId
from inkpair.errors import InkpairError
from inkpair.marking import edits
from inkpair.marking.marks import parse_mark, set_comment, set_mark, total_of
from inkpair.marking.overview import (
    Hit,
    class_result,
    class_words,
    group_answers,
    marked_script,
    search_answers,
)
from inkpair.marking.project import FORMAT, Project, read_project, write_project
from inkpair.marking.roster import load_roster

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
    assert "dioxygen" in {word.lower() for word in class_words(class_of((script, again))[0])}


def test_a_correction_that_has_lost_its_line_is_reported():
    script, readings = script_of("s", LINES)
    script = edits.retype_answer(script, *reviewed(script, readings), "2", "Air")
    assert "Ans: Air" in reviewed(script, {"s-0": page_of(ICE)})[1].script.warnings[0]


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
    assert group_answers("2", scripts) == ((1, 3), (0,), (2,), (4,), (5,), (6,))
    assert search_answers("OXYGÉN", scripts) == (Hit(1, "2"), Hit(3, "2"))


def marked_class():
    roster = load_roster("7A.csv", b"Name,ID\n=Al <i>,007\nBo Chen,008\n")
    script, readings = script_of("a", ["Name: Al", *ICE], LAMP, student=roster.students[0].key)
    script = edits.retype_answer(script, *reviewed(script, readings), "1", "It is less dense.")
    script = set_comment(set_mark(set_mark(script, "1", 1.5), "3", 3), "3", "@ <script>\x07")
    return class_of((script, readings), roster=roster)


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
    html = export.class_report(result, lambda *_: export.PageImage(100, 140, b"jpeg"), "<u>")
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


def saved():
    classroom, readings, _ = marked_class()
    file = io.BytesIO()
    write_project(Project(classroom, readings, lambda scan: b"the scan " + scan.encode()), file)
    return file.getvalue()


def test_a_project_file_holds_the_whole_class():
    project = read_project("7A.inkpair", io.BytesIO(saved()))
    assert (project.classroom, project.readings) == marked_class()[:2]
    assert project.scans("a") == b"the scan a"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_format_still_opens(version):
    with (ROOT / "tests" / "projects" / f"format-{version}.inkpair").open("rb") as file:
        project = read_project("fixture", file)
        assert project.scans("a").startswith(b"%PDF")
    reviews = [reviewed(x, project.readings)[1] for x in project.classroom.scripts]
    script = class_result(project.classroom, reviews).scripts[0]
    assert (script.student_id, script.total, script.answers[0].text) == (
        "007",
        4.5,
        "It is less dense.",
    )


def rezipped(change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved())) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            if content := change(name, old.read(name)):
                new.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: saved()[:-40], "cut short"),
        (lambda: saved().replace(b"the scan", b"the scam"), "damaged, in scans/1"),
        (lambda: rezipped(lambda name, x: name != "scans/1" and x), "lacks the scan of page 1"),
        (lambda: rezipped(lambda name, x: name != "readings/2.json" and x), "2.json is missing"),
        (lambda: rezipped(lambda _, x: x.replace(b'"format":1', b'"format":9')), "newer Inkpair"),
        (lambda: rezipped(lambda _, x: x.replace(b'"mark":1.5', b'"mark":"x"')), "json is damaged"),
        (lambda: rezipped(lambda _, x: x.replace(b'"id":"a-1"', b'"id":"a-0"')), "in twice"),
    ],
)
def test_a_damaged_project_is_refused_with_the_cause(damage, cause):
    with pytest.raises(InkpairError, match=cause):
        read_project("7A.inkpair", io.BytesIO(damage()))


def test_a_name_is_in_no_answer():
    script, readings = script_of("s", ICE, ["Name: Bo Chen", " so it stays on top."])
    assert "Chen" not in texts(script, readings)[0]
