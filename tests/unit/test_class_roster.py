"""Rosters in, students matched to scripts, and the roster back out with its totals."""

import base64
import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classes import ICE, class_of, page_of, script_of
from inkpair.document import Given
from inkpair.errors import InkpairError
from inkpair.export import class_workbook, marks_csv, to_json
from inkpair.export.gradebook import filled_roster
from inkpair.marking.forgetting import forget_student
from inkpair.marking.marks import set_mark
from inkpair.marking.matching import Claim, match_students
from inkpair.marking.names import find_names, number_fields
from inkpair.marking.overview import class_result, match_class
from inkpair.marking.roster import load_roster
from inkpair.numbering.scripts import DIGITS, in_script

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
        "Student ID: OO42|Zoe",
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


@pytest.mark.parametrize("listed", DIGITS)
@pytest.mark.parametrize("head", ["Roll no: 2047", "রোল নংঃ ২০৪৭"])
def test_a_number_in_any_script_finds_a_roster_in_any(head, listed):
    roster = in_script("নাম,রোল নম্বর\nমিতা দাস,2047\nরিনা সেন,3158", listed)
    assert verdicts(roster, head) == [("sure", "মিতা দাস")]


def test_a_devanagari_number_settles_a_script_only_beside_a_name():
    roster = "Name,Roll\nMita Das,2047\nRina Sen,3158"
    assert [verdict for verdict, _ in verdicts(roster, "अनुक्रमांक: २०४७")] == ["doubtful"]
    assert verdicts(roster, "Name: Mita Das|अनुक्रमांक: २०४७") == [("sure", "Mita Das")]


def test_numbers_in_a_row_are_trusted_unless_a_neighbour_has_no_script():
    roster, heads = "Name,Roll\nAl,11\nBo,12\nCy,22", ["Roll: 11", "Roll: 12", "Roll: 22"]
    assert [verdict for verdict, _ in verdicts(roster, *heads)] == ["sure"] * 3
    assert [verdict for verdict, _ in verdicts(roster, *heads[:2])] == ["sure", "one-digit"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from([1, 95, 20410]), st.sets(st.integers(0, 14), min_size=1), st.data())
def test_one_misread_digit_never_files_a_script_under_another_student(first, present, data):
    """The digit is wrong, lost or added. The names, where there are any, are no help."""
    numbers = [str(first + place) for place in range(15)]
    roster = "\n".join(["Name,ID", *(f"Sam Ree{chr(97 + n)},{x}" for n, x in enumerate(numbers))])
    written = {place: numbers[place] for place in present}
    misread = data.draw(st.sampled_from(sorted(present)))
    at = data.draw(st.integers(0, len(numbers[misread])))
    digit, kept = data.draw(st.sampled_from(["", *"0123456789"])), data.draw(st.integers(0, 1))
    written[misread] = numbers[misread][:at] + digit + numbers[misread][at + 1 - kept :]
    name = data.draw(st.sampled_from(["", "Name: Sam Ree|"]))
    found = verdicts(roster, *(f"{name}Roll no: {number}" for number in written.values()))
    for place, (verdict, student) in zip(written, found, strict=True):
        assert verdict != "sure" or student == f"Sam Ree{chr(97 + place)}"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("heading", "name"), [("छात्र का नाम", "प्रियंका शर्\u200dमा"), ("শিক্ষার্থীর নাম", "প্রিয়া র\u200d্যাচেল")]
)
def test_indic_names_come_through_whole(heading, name, encoding):
    roster = f"{heading},ID\n{name},১২\n"
    classroom, reviews = marked(roster.encode(encoding), f"{heading[-3:]}: {name}")
    result = class_result(classroom, reviews)
    assert name in marks_csv(result) and name in to_json(result)
    assert openpyxl.load_workbook(io.BytesIO(class_workbook(result)))["Marks"]["A2"].value == name
    handed_back = filled_roster(replace(classroom, name="कक्षा ७"), match_class(classroom, reviews))
    assert handed_back.decode(encoding) == f"{heading},ID,कक्षा ७\n{name},১২,1.5\n"


def test_the_crop_holds_the_label_and_the_name():
    page = page_of(["Name:", "Zoe Muller"])
    assert find_names([page])[0].box == (0.06, 0.0429, 0.21, 0.1143)


def numbers_on(page):
    return [line.text[start:stop].strip() for line, start, stop in number_fields(page)]


@pytest.mark.parametrize(
    "head",
    [
        "Roll 20 47",
        "Roll no:|20 47",
        "Name: Ada Roll 20 47",
        "Name Ada roll 20 47 Class 7",
        "Class 7A ID 20 47",
        "Section: A Roll: 20 47",
        "Science test Roll no: 20 47",
        "রোল নং 20 47",
    ],
)
def test_a_number_under_its_label_is_read_again(head):
    assert numbers_on(page_of(head.split("|"))) == ["20 47"]


@pytest.mark.parametrize(
    "head",
    [
        "Ans: you must roll 6 6",
        "Ans: Roll: 6 6",
        "2. ID: 4 4",
        "you must roll 6 6",
        "on the second roll: 6 6",
        "Set it down and roll 6 6",
        "Roll 6 6 to win",
        "Roll no:|Ans: 6 6",
        "Roll|the die 6 times",
    ],
)
def test_prose_is_never_read_again_as_a_number(head):
    assert numbers_on(page_of(head.split("|"))) == []


def test_nor_is_what_a_sheet_shows_to_be_an_answer():
    page = page_of(["Roll: 6 6"])
    assert numbers_on(replace(page, lines=(replace(page.lines[0], given=Given("B-A")),))) == []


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


def without_jose(content):
    classroom, reviews = marked(content)
    students = classroom.roster.students
    classroom = forget_student(classroom, "", next(x.key for x in students if "José" in x.name))
    assert [x.name for x in classroom.roster.students] == ["Zoë Müller"]
    return classroom, reviews


def test_a_deleted_student_leaves_the_rosters_file_and_the_rest_keep_their_rows():
    classroom, reviews = without_jose('Name;Total\r\n"José\nGarcía";\r\nZoë Müller;\r\n'.encode())
    handed_back = filled_roster(classroom, match_class(classroom, reviews))
    assert handed_back.decode() == "Name;Total\r\nZoë Müller;1,5\r\n"


def test_a_deleted_student_is_on_no_sheet_of_a_workbook():
    book, saved = openpyxl.load_workbook(io.BytesIO(BOOK)), io.BytesIO()
    book.worksheets[0].append(["García, José", "needs extra time"])
    book.save(saved)
    content = base64.b64decode(without_jose(saved.getvalue())[0].roster.content)
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        text = b"".join(map(parts.read, parts.namelist()))
    assert b"Garc" not in text and b"extra time" not in text and b"Notes for the term" in text


@pytest.mark.parametrize(
    ("students", "theirs", "spared"),
    [
        ("Ali Khan,1001|Sara Ali Khan,1002", "Khan,Ali|1001", "Sara,Ali Khan|Ali Khan,1002"),
        ("Sara Ali Khan,1002|Ali Khan,1001", "Sara Ali Khan", "Ali Khan"),
        ("Ali,1|Ali Khan,2", "Ali,2", "Ali,Khan"),
        ("Ali Khan,1001|Ali Khan,1002", "Ali Khan,1001", "Ali Khan,1002|Ali Khan"),
        ("Ali Khan,1|Ali Khan,2", "Ali Khan,1", "Ali Khan,2|Ali Khan,2,1"),
    ],
)
def test_deleting_a_student_spares_rows_that_may_be_a_classmates(students, theirs, spared):
    def rows(text):
        return [row.split(",") for row in text.split("|")]

    book = openpyxl.load_workbook(io.BytesIO(workbook(["Name", "ID"], *rows(students))))
    for row in rows(theirs) + rows(spared):
        book.worksheets[0].append(row)
    book.save(saved := io.BytesIO())
    classroom, _ = marked(saved.getvalue())
    roster = forget_student(classroom, "", classroom.roster.students[0].key).roster
    notes = openpyxl.load_workbook(io.BytesIO(base64.b64decode(roster.content))).worksheets[0]
    assert [list(filter(None, row)) for row in notes.values if any(row)][1:] == rows(spared)


def test_deleting_a_student_spares_the_error_of_a_classmates_file():
    classroom, _ = marked(b"Name\nAli Khan\nSara Ali Khan")
    errors = ("Ali Khan.pdf: It is damaged.", "Sara Ali Khan.pdf: It is damaged.")
    assert forget_student(replace(classroom, errors=errors), "", "Ali Khan #1").errors == errors[1:]
