"""Rosters in, students matched to scripts, and the roster back out with its totals."""

import io
from dataclasses import replace

import openpyxl
import pytest

from classes import ICE, class_of, page_of, script_of
from inkpair.errors import InkpairError
from inkpair.export.gradebook import filled_roster
from inkpair.marking.marks import set_mark
from inkpair.marking.matching import Claim, match_students
from inkpair.marking.names import find_names
from inkpair.marking.overview import class_result, match_class
from inkpair.marking.roster import load_roster

PLAIN = "Name,Student ID\nZoë Müller,0042\nJosé García,0043\n"
MOODLE = (
    '"First name","Last name","ID number",Institution,"Email address","Quiz: Ice (Real)"\r\n'
    "Zoë,Müller,0042,,zoe@example.org,-\r\nJosé,García,0043,,jose@example.org,7.00\r\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Test (81)\n    Points Possible,,,,,6\n"
    '"Müller, Zoë",901,0042,zm,7A,\n"García, José",902,0043,jg,7A,\n"Student, Test",9,,x,7A,\n'
)


def workbook(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes for the term"])
    sheet = book.create_sheet("7A")
    for row in rows:
        sheet.append(row)
    sheet["B3"].number_format = sheet["B4"].number_format = "0000"
    book.save(saved)
    return saved.getvalue()


BOOK = workbook(
    ["Class 7A"], ["Name", "ID", "Total"], ["Zoë Müller", 42], ["José García", 43, None, "=1+1"]
)


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(code) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(PLAIN.replace(",", mark).encode() for mark in (";", "\t", " , ")),
        ("sep=;\r" + PLAIN.replace(",", ";").replace("\n", "\r")).encode(),
        ("Students\nClass 7A, spring\n\n" + PLAIN.replace("\n", "\n,\n")).encode(),
        PLAIN.replace("Name,Student ID", "NAME,student_id").encode(),
        PLAIN.split("\n", 1)[1].encode(),
        MOODLE.encode(),
        BOOK,
    ],
    ids=range(13),
)
def test_a_roster_is_read_however_it_was_saved(content):
    students = load_roster("roster", content).students
    assert [(x.name, x.ids[0]) for x in students] == [
        ("Zoë Müller", "0042"),
        ("José García", "0043"),
    ]


def test_canvas_rows_that_are_no_students_are_left_out():
    students = load_roster("roster", CANVAS.encode()).students
    assert [(x.name, x.ids[0]) for x in students] == [
        ("Müller, Zoë", "0042"),
        ("García, José", "0043"),
    ]


@pytest.mark.parametrize(
    "content", [b"", b"Name,ID\n", b"1,2\n3,4\n", BOOK[:200], bytes(range(256))], ids=range(5)
)
def test_what_is_no_roster_is_refused(content):
    with pytest.raises(InkpairError, match=r"^list\.csv: "):
        load_roster("list.csv", content)


def verdicts(roster, *heads, **fields):
    students = load_roster("roster", roster.encode()).students
    claims = [Claim(find_names([page_of(head.split("|"))]), **fields) for head in heads]
    return [(x.verdict, x.name) for x in match_students(claims, students)]


@pytest.mark.parametrize(
    "head",
    [
        "Name: Zoe Mullcr Class: 7A",
        "MULLER ZOE",
        "Name:|Zoe",
        "Student ID: OO42",
        "NAMEZOE MULLER",
        "Teacher's name: Jose Garcia|Surname: Muller|First name: Zoe",
    ],
)
def test_a_student_is_known_however_they_sign(head):
    assert verdicts(CANVAS, head) == [("sure", "Müller, Zoë")]


def test_a_stray_word_is_not_taken_for_a_student():
    roster = "Name\nSam Reed\nMay Page"
    assert verdicts(roster, "4 May|Name: Sam Rced", "Page") == [
        ("sure", "Sam Reed"),
        ("unknown", None),
    ]


def test_a_file_may_be_named_for_its_student():
    assert verdicts(PLAIN, "Science", file="Jose Garcia_771_submission.pdf") == [
        ("sure", "José García")
    ]


@pytest.mark.parametrize(
    ("roster", "heads"),
    [
        ("Name\nSam Reed\nSam Cole", ["Name: Sam"]),
        ("Name\nSam Reed\nSam Reed", ["Name: Sam Reed"]),
        ("Name\nAnna Berg\nAnne Berg", ["Name: Anno Berg"]),
        ("Name\nSam Reed\nAl Cole", ["Name: Sam Reed", "Name: Sam Reed"]),
        ("Name\nSam Reed\nAl Cole", ["Name: Sam Whitlock"]),
        (PLAIN, ["Name: Zoe Muller|ID: 0043"]),
        ("Name,ID\nAl,20417\nBo,20418", ["ID: 20419"]),
    ],
)
def test_doubt_is_queued_for_the_teacher(roster, heads):
    assert {verdict for verdict, _ in verdicts(roster, *heads)} <= {
        "similar",
        "doubtful",
        "unknown",
    }


def test_the_crop_holds_the_label_and_the_name():
    page = page_of(["Name:", "Zoe Muller"])
    assert find_names([page])[0].box == (0.06, 0.0429, 0.21, 0.1143)


def marked(content, head="Name: Zoe Muller", **roster_fields):
    roster = replace(load_roster("roster", content), **roster_fields)
    script, readings = script_of("a", [head, *ICE])
    classroom, _, reviews = class_of((set_mark(script, "1", 1.5), readings), roster=roster)
    return classroom, reviews


def filled(content, **fields):
    classroom, reviews = marked(content, **fields)
    return filled_roster(classroom, match_class(classroom, reviews))


def test_an_absent_student_has_no_total():
    result = class_result(*marked(PLAIN.encode()))
    assert [(x.student, x.student_id, x.total) for x in result.scripts] == [
        ("Zoë Müller", "0042", 1.5)
    ]
    assert [x.student for x in result.absent] == ["José García"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_only_the_totals_change_in_a_gradebook(encoding):
    expected = MOODLE.replace("org,-", "org,1.5")
    assert filled(MOODLE.encode(encoding), total_column=5) == expected.encode(encoding)


def test_totals_get_a_new_column_rather_than_replace_marks():
    before = 'Name;Total\n"Zoë\nMüller";3\n\nJosé García;4'
    after = 'Name;Total;Science 7\n"Zoë\nMüller";3;1,5\n\nJosé García;4;'
    assert filled(before.encode()) == after.encode()


def test_a_workbook_keeps_its_other_cells_and_sheets():
    book = openpyxl.load_workbook(io.BytesIO(filled(BOOK)))
    assert list(book["7A"].values)[2:] == [
        ("Zoë Müller", 42, 1.5, None),
        ("José García", 43, None, "=1+1"),
    ]
    assert book.worksheets[0]["A1"].value == "Notes for the term"


def test_a_total_is_never_given_to_a_guessed_student():
    with pytest.raises(InkpairError, match="no confirmed student"):
        filled(PLAIN.encode(), head="Name: Zxx Mxxler")
