"""`inkpair class`, on born-digital PDFs."""

import io
import json
import zipfile

import openpyxl
import pytest

from class_scans import NUMBERS, write_numbered, write_worksheets
from inkpair.hosts.native import reader, shelf
from inkpair.hosts.native.cli import run
from inkpair.marking.project import read_project
from inkpair.tagging.crf import shipped_crf
from pages.pdf import make_pdf, typeset

QUESTIONS = ["Q1. Why does ice float on water?", "Q2. Which gas do plants give off?"]
NAMES = ["Ada Okafor", "Ben Ito", "Cy Novak"]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Three scripts of two pages, of which the second has lost its last."""
    monkeypatch.setattr(shelf, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.chdir(tmp_path)
    pages = [
        typeset(lines)
        for name in NAMES
        for lines in (
            [f"Name: {name}", QUESTIONS[0], "Answer: It is less dense."],
            [QUESTIONS[1], "Answer: = oxygen"],
        )
    ]
    (tmp_path / "pile.pdf").write_bytes(make_pdf(*pages[:3], *pages[4:]))
    (tmp_path / "paper.pdf").write_bytes(make_pdf(typeset([f"{x} [2]" for x in QUESTIONS])))
    (tmp_path / "roster.csv").write_text("\n".join(["Name", "Di Absent", *NAMES]))
    return ["class", "pile.pdf", "--pages-per-script", "2", "--roster", "roster.csv", "--quick"]


def test_a_pile_becomes_a_class(command, capfd):
    assert run([*command, "--paper", "paper.pdf"]) == 0
    result = json.loads(capfd.readouterr().out)
    assert [(x["number"], x["maximum"]) for x in result["paper"]] == [("1", 2), ("2", 2)]
    assert [x["student"] for x in result["scripts"] + result["absent"]] == [*NAMES, "Di Absent"]
    assert [x["answers"][1]["state"] for x in result["scripts"]] == [
        "answered",
        "missing",
        "answered",
    ]
    assert [bool(x["warnings"]) for x in result["scripts"]] == [False, True, False]


def test_an_interrupted_class_resumes_and_leaves_nothing_behind(command, tmp_path, monkeypatch):
    draft_page, drafted = reader.draft_page, []

    async def interrupted(scan, *arguments):
        drafted.append(scan.name)
        if drafted.count("pile.pdf, page 5") == 1 and scan.name.endswith("5"):
            raise KeyboardInterrupt
        return await draft_page(scan, *arguments)

    monkeypatch.setattr(reader, "draft_page", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run([*command, "-o", "class.xlsx"])
    kept = tmp_path / "cache" / "unfinished"
    assert kept.stat().st_mode & 0o077 == 0
    assert run([*command, "-o", "class.xlsx"]) == 0
    assert drafted[5:] == ["pile.pdf, page 5"]
    assert not list(kept.iterdir())
    assert openpyxl.load_workbook("class.xlsx")["Answers"]["E3"].value == "= oxygen"


def test_a_bad_file_costs_only_itself_and_the_project_holds_the_rest(command, tmp_path):
    assert run(["class", "paper.pdf", "lost.pdf", "--quick", "-o", "class.inkpair"]) == 1
    with (tmp_path / "class.inkpair").open("rb") as file:
        project = read_project("class", file)
        project.copy_file("scan-1", scan := io.BytesIO())
    assert scan.getvalue() == (tmp_path / "paper.pdf").read_bytes()
    assert project.classroom.errors == ("lost.pdf: No such file or directory.",)


def test_the_roster_is_never_written_over(command, tmp_path):
    assert run([*command, "-o", "roster.csv"]) == 1
    assert (tmp_path / "roster.csv").read_text().startswith("Name\n")


@pytest.mark.parametrize(
    ("members", "pages"),
    [
        (["a.pdf", "b.pdf"], [1, 1]),
        (["7A/a/1.pdf", "7A/a/2.pdf", "7A/b/1.pdf", "7A/c.pdf"], [2, 1, 1]),
    ],
)
def test_each_thing_in_a_zip_is_a_script(command, tmp_path, capfd, members, pages):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for member in members:
            archive.write("paper.pdf", member)
    assert run(["class", "class.zip", "--quick"]) == 0
    assert [len(x["pages"]) for x in json.loads(capfd.readouterr().out)["scripts"]] == pages


def test_a_project_keeps_the_language_and_the_crf(command, tmp_path):
    (tmp_path / "ours.json").write_text(shipped_crf().to_json(), "utf-8")
    assert run([*command, "--language", "hi", "--crf", "ours.json", "-o", "7A.inkpair"]) == 0
    with (tmp_path / "7A.inkpair").open("rb") as file:
        classroom = read_project("7A", file).classroom
    assert (classroom.method.language, classroom.crf.name) == ("hi", "ours.json")


def test_a_blank_gives_the_paper_and_splits_the_pile(command, tmp_path, capfd):
    write_worksheets(tmp_path)
    assert run(["class", "pile.tif", "--blank", "blank.pdf", "--quick"]) == 0
    result = json.loads(capfd.readouterr().out)
    paper = [(x["number"], x["maximum"]) for x in result["paper"]]
    assert paper == [("1", 2), ("2", 1), ("3", 1), ("4", 1)]
    found = [
        (x["student"], x["answers"][2]["text"] or x["answers"][2]["state"])
        for x in result["scripts"]
    ]
    assert found == [("Ada Okafor", "Nectar"), ("Ben Ito", "missing"), ("Cy Novak", "Nectar")]
    assert [len(x["warnings"]) for x in result["scripts"]] == [0, 1, 0]


def test_bangla_numbers_find_their_students_with_no_language_given(command, tmp_path, capfd):
    write_numbered(tmp_path)
    assert run(["class", "numbered.zip", "--roster", "numbered.csv", "--quick"]) == 0
    result = json.loads(capfd.readouterr().out)
    assert [x["student"] for x in result["scripts"] + result["absent"]] == list(NUMBERS)
