"""`inkpair class`, on born-digital PDFs."""

import json

import openpyxl
import pytest

from inkpair.hosts.native import reader, shelf
from inkpair.hosts.native.cli import run
from inkpair.marking.project import read_project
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
        assert project.scans("scan-1") == (tmp_path / "paper.pdf").read_bytes()
    assert project.classroom.errors == ("lost.pdf: No such file or directory.",)


def test_the_roster_is_never_written_over(command, tmp_path):
    assert run([*command, "-o", "roster.csv"]) == 1
    assert (tmp_path / "roster.csv").read_text().startswith("Name\n")
