"""The project file: what it holds, and how a damaged one is refused."""

import io
import json
import struct
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from classes import blank_of, marked_class, reviewed
from inkpair.errors import InkpairError
from inkpair.marking.classroom import Method, OwnCrf, OwnReader
from inkpair.marking.overview import class_result
from inkpair.marking.project import FORMAT, Project, file_ids, read_project, write_project
from inkpair.marking.records import page_from_record, to_record
from inkpair.tagging.crf import shipped_crf

ROOT = Path(__file__).parents[2]


def written(classroom, readings):
    file, records = io.BytesIO(), ((key, to_record(page)) for key, page in readings.items())
    write_project(
        Project(classroom, records, lambda x, to: to.write(b"the scan " + x.encode())), file
    )
    return file.getvalue()


def opened(content):
    """The class, its readings and its files."""
    project = read_project("7A.inkpair", io.BytesIO(content))
    readings = {key: page_from_record(record) for key, record in project.readings}
    files = {file: io.BytesIO() for file in file_ids(project.classroom)}
    for file, target in files.items():
        project.copy_file(file, target)
    return project.classroom, readings, {file: x.getvalue() for file, x in files.items()}


@cache
def saved():
    return written(*marked_class()[:2])


def test_a_project_file_holds_the_whole_class_and_how_it_is_read():
    classroom, readings, _ = marked_class()
    method = Method("m", "bn", blank_of(["1"]), OwnReader("ours.onnx", "r"))
    classroom = replace(classroom, method=method, crf=OwnCrf("ours.json", shipped_crf().to_json()))
    files = {"a": b"the scan a", "r": b"the scan r"}
    assert opened(written(classroom, readings)) == (classroom, readings, files)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_format_still_opens(version):
    fixture = ROOT / "tests" / "projects" / f"format-{version}.inkpair"
    classroom, readings, files = opened(fixture.read_bytes())
    assert files["a"].startswith(b"%PDF")
    reviews = [reviewed(script, readings)[1] for script in classroom.scripts]
    script = class_result(classroom, reviews).scripts[0]
    assert (script.student_id, script.total) == ("007", 4.5)
    assert script.answers[0].text == "It is less dense."


def rezipped(change, packing=zipfile.ZIP_STORED):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved())) as old, zipfile.ZipFile(file, "w", packing) as new:
        for name in old.namelist():
            if content := change(name, old.read(name)):
                new.writestr(name, content)
    return file.getvalue()


def replaced(old, new):
    return rezipped(lambda _, content: content.replace(old.encode(), new.encode()))


def claiming(member, size):
    """With the size that a zip bomb's directory would give."""
    content = bytearray(saved())
    entry = content.rindex(member.encode()) - zipfile.sizeCentralDir
    struct.pack_into("<I", content, entry + 24, size)
    return bytes(content)


def with_drawing(address):
    drawing = json.dumps({"box": [0, 0, 9, 9], "after": 0, "picture": address})
    return replaced('"figures":[]', f'"figures":[{drawing}]')


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: saved()[:-40], "cut short"),
        (lambda: saved().replace(b"the scan", b"the scam"), "scans/1 is damaged"),
        (lambda: rezipped(lambda name, x: name != "scans/1" and x), "lacks the scan of page 1"),
        (lambda: rezipped(lambda name, x: name != "readings/2.json" and x), "2.json is missing"),
        (lambda: rezipped(lambda _, x: x, zipfile.ZIP_BZIP2), "packed in a way"),
        (lambda: claiming("class.json", 4_000_000_000), "over the limit"),
        (lambda: claiming("scans/1", 4_000_000_000), "claims to hold 4,000 MB"),
        (lambda: replaced('"format":1', '"format":9'), "newer Inkpair"),
        (lambda: replaced('"mark":1.5', '"mark":"x"'), "wrong kind"),
        (lambda: replaced('"mark":1.5', '"mark":NaN'), "out of range"),
        (lambda: replaced('"width":1000', '"width":0'), "no size"),
        (lambda: replaced('"row":1', '"row":900000'), "on no row"),
        (lambda: replaced('"id":"a-1"', '"id":"a-0"'), "in twice"),
        (lambda: replaced('"crf":null', '"crf":{"name":"x","content":"{}"}'), "its CRF"),
        (lambda: with_drawing("/logo.png"), "not a PNG"),
    ],
)
def test_a_damaged_project_is_refused_with_the_cause(damage, cause):
    with pytest.raises(InkpairError, match=cause):
        opened(damage())
