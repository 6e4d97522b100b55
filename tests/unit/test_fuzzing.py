"""Whatever a file holds, our parsers refuse it with a cause, or give something that works.

INKPAIR_FUZZ=100 runs a hundred times as many examples.
"""

import io
import json
import os
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from operator import getitem

import numpy as np
import openpyxl
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from classes import ICE, blank_of, marked_class, reviewed, script_of
from inkpair import export
from inkpair.document import Box, Figure
from inkpair.errors import InkpairError, UnreadableFileError
from inkpair.export.gradebook import filled_roster
from inkpair.forms.layout_file import read_layout, write_layout
from inkpair.hosts.browser.class_desk import ClassDesk
from inkpair.imaging.png import data_url
from inkpair.marking.classroom import Method
from inkpair.marking.fingerprints import take_fingerprint
from inkpair.marking.forgetting import forget_student
from inkpair.marking.marks import set_mark
from inkpair.marking.matching import Match
from inkpair.marking.overview import match_class
from inkpair.marking.paper import load_paper, paper_text, parse_paper
from inkpair.marking.project import Project, read_project, write_project
from inkpair.marking.records import to_record
from inkpair.marking.review import prepare_script, review_script
from inkpair.marking.roster import load_roster
from inkpair.marking.sheets import paper_of
from inkpair.numbering.markers import find_marker
from inkpair.tagging.crf import Crf, shipped_crf

fuzz = settings(
    max_examples=60 * int(os.environ.get("INKPAIR_FUZZ", "1")),
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],  # Each example is one change to a sound file, or a few scraps.
    suppress_health_check=list(HealthCheck),
)

ODD_VALUES = st.sampled_from(
    [
        *(None, True, "", "x", "\ud800", "1" * 5000, [], [[]], {}, -1, 0, 1, 3, 0.5, 1e-300),
        *(999_999, -999_999, 10**30, float("inf"), float("nan")),
    ]
)
SCRAPS = [
    *("Name", "ID", "Total", "Question", "Marks", "Section A", "sep=;", "Q", "Ans", "Roll no:"),
    *("1", "2.", "10", "3.1", "a)", "(b)", "iv", "[2]", "½", "²", "①", "৩", "२", "ক)", "उत्तर"),
    *("Al Bo", "1E+99", "9" * 4400, *',;\t|"\n\n\r .()[]=\0\ufeff\u0130'),
]
TEXTS = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=24).map("".join)
ENCODINGS = st.sampled_from(["utf-8", "utf-16", "cp1252"])
TEXT_FILES = st.builds(lambda text, way: text.encode(way, "replace"), TEXTS, ENCODINGS)


def places_in(value, above=()):
    """Of every value within a record, but for the middles of long lists and tables."""
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if len(keys) < 12 else [keys[0], keys[-1]]:
            yield (*above, key)
            yield from places_in(value[key], (*above, key))


@st.composite
def with_odd_value(draw, text):
    record = json.loads(text)
    *above, key = draw(st.sampled_from(list(places_in(record))))
    holder = reduce(getitem, above, record)
    if draw(st.integers(0, 7)):
        holder[key] = draw(ODD_VALUES)
    else:
        del holder[key]
    return json.dumps(record).encode()


@st.composite
def with_odd_bytes(draw, content):
    start = len(content) - 1 - draw(st.integers(0, len(content) - 1))
    return (
        content[:start] + draw(st.binary(max_size=4)) + content[start + draw(st.integers(0, 4)) :]
    )


@st.composite
def with_odd_member(draw, content, spoil, ending):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        chosen = draw(st.sampled_from([x for x in old.namelist() if x.endswith(ending)]))
        for name in old.namelist():
            new.writestr(name, draw(spoil(old.read(name))) if name == chosen else old.read(name))
    return file.getvalue()


@cache
def project():
    classroom, readings, _ = marked_class()
    dots = np.eye(40, dtype=np.uint8) * 255
    script = classroom.scripts[0]
    pages = tuple(replace(page, fingerprint=take_fingerprint(dots)) for page in script.pages)
    method = Method(blank=blank_of(["1"], ["3"]))
    classroom = replace(classroom, scripts=(replace(script, pages=pages),), method=method)
    drawn = (Figure(Box(10, 900, 90, 990), 2, data_url(dots)),)
    records = [(key, to_record(replace(page, figures=drawn))) for key, page in readings.items()]
    file = io.BytesIO()
    write_project(Project(classroom, records, lambda _, target: target.write(b"scan")), file)
    return file.getvalue()


@cache
def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "ID", "Question", "Marks"], ["Al Bo", 7, "Why?", 2.5]):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


PROJECTS = st.deferred(
    lambda: with_odd_member(project(), with_odd_value, ".json") | with_odd_bytes(project())
)
TABLES = TEXT_FILES | st.deferred(
    lambda: with_odd_member(workbook(), with_odd_bytes, ".xml") | with_odd_bytes(workbook())
)


@settings(fuzz, max_examples=3 * fuzz.max_examples)
@given(PROJECTS)
def test_a_project_that_opens_can_be_marked_and_exported(content):
    try:
        opened = read_project("7A.inkpair", io.BytesIO(content))
        records, classroom = dict(opened.readings), opened.classroom
    except UnreadableFileError:
        return
    desk = ClassDesk(to_record(classroom))
    for page in desk.state.pages():
        if page.id in records:
            desk.set_reading(*desk.state.facing(page), records[page.id])
    result = desk.state.result()
    json.dumps(json.loads(desk.news()), allow_nan=False)
    assert len(json.loads(export.to_json(result))["scripts"]) == len(classroom.scripts)
    assert export.marks_csv(result) and export.answers_csv(result)
    with suppress(InkpairError):
        filled_roster(classroom, match_class(classroom, desk.state.reviews()))


@fuzz
@given(st.deferred(lambda: with_odd_value(shipped_crf().to_json())) | TEXT_FILES)
def test_a_crf_that_loads_tags_a_script(content):
    try:
        crf = Crf.from_json("ours.json", content)
    except UnreadableFileError:
        return
    script, readings = script_of("s", ICE)
    review = review_script(script, prepare_script(script, readings, crf), ())
    assert len(review.tags[0]) == len(ICE)
    assert all(0 <= pair.confidence <= 1 for pair in review.script.pairs)


@fuzz
@given(st.deferred(lambda: with_odd_value(write_layout(blank_of(["1", "2"])))) | TEXT_FILES)
def test_a_layout_that_loads_gives_a_paper_and_saves_again(content):
    try:
        blank = read_layout("ours.layout.json", content)
    except UnreadableFileError:
        return
    numbers = [question.number for question in paper_of(blank)]
    assert len(set(numbers)) == len(numbers)
    assert read_layout("again", write_layout(blank).encode()) == blank


@fuzz
@given(TABLES | TEXTS.map(lambda text: f"Name,ID\n{text}".encode(errors="replace")))
def test_a_roster_that_loads_takes_a_total_and_loses_a_student(content):
    try:
        roster = load_roster("roster", content)
    except UnreadableFileError:
        return
    key, script = roster.students[-1].key, set_mark(script_of("s", ICE)[0], "1", 1.5)
    classroom = replace(marked_class()[0], roster=roster, scripts=(script,))
    with suppress(InkpairError):
        assert filled_roster(classroom, [Match(key, None, "chosen", (), None)]) != content
        assert key not in [x.key for x in forget_student(classroom, "", key).roster.students]


@fuzz
@given(TABLES, st.sampled_from(["paper.txt", "paper.csv"]))
def test_a_paper_that_loads_has_each_number_once_and_lines_a_script_up(content, name):
    try:
        paper = load_paper(name, content)
    except UnreadableFileError:
        return
    assert len({question.number for question in paper}) == len(paper)
    assert parse_paper(paper_text(paper))
    assert len(reviewed(*script_of("s", ICE), paper)[1].script.answers) == len(paper)


@fuzz
@given(st.lists(TEXTS.filter(str.split), min_size=1, max_size=4))
def test_any_lines_have_markers_within_them_and_none_is_lost(lines):
    assert all(0 <= find_marker(line).length <= len(line) for line in lines)
    script = reviewed(*script_of("s", lines))[1].script
    placed = [x.line for pair in script.pairs for x in pair.regions] + [
        x.line for x in script.other
    ]
    assert sorted(placed) == list(range(len(lines)))
