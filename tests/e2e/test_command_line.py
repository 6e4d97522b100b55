"""The command and the function as users call them, with real engines."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from rapidfuzz.distance import Levenshtein

import inkpair
from inkpair.errors import MissingModelError
from inkpair.hosts.native import reader
from inkpair.hosts.native.cli import run
from pages import BLACK, Text, render
from pages.pdf import locked_pdf, make_pdf, typeset

SAMPLES = Path(__file__).parents[2] / "samples"
COMMAND = Path(sys.executable).with_name("inkpair")
QUESTION, ANSWER = "Why does ice float on water?", "It is less dense than water."


@pytest.fixture(scope="module")
def note(tmp_path_factory):
    """Two handwritten lines, which TrOCR reads quickly."""
    path = tmp_path_factory.mktemp("pages") / "note.png"
    page = render([Text(f"Q1. {QUESTION}", ink=BLACK), Text(f"Ans: {ANSWER}")])
    page.crop((0, 0, page.width, 500)).save(path)
    return path


@pytest.fixture
def pdf(tmp_path):
    path = tmp_path / "typed.pdf"
    path.write_bytes(make_pdf(typeset([f"Q1. {QUESTION}", f"Answer: {ANSWER}"])))
    return path


@pytest.fixture
def models(monkeypatch):
    """Records which engines were asked for, and refuses those that a test lists."""
    state = SimpleNamespace(asked=[], refused=set())
    built_files = reader.built_files

    def fetch(recipe):
        state.asked.append(recipe.engine)
        if recipe.engine in state.refused:
            raise MissingModelError(f"{recipe.title} cannot be had.")
        return built_files(recipe)

    monkeypatch.setattr(reader, "built_files", fetch)
    return state


def close(found, written):
    return Levenshtein.normalized_distance(found, written) < 0.15


def assert_reads_the_note(result):
    (pair,) = result.scripts[0].pairs
    assert close(pair.question, QUESTION) and close(pair.answer, ANSWER), pair


@pytest.mark.parametrize("tesseract", [True, False], ids=["with Tesseract", "without"])
def test_the_command_prints_json_and_shows_progress(tesseract):
    environment = os.environ | ({} if tesseract else {"PATH": ""})
    done = subprocess.run(
        [COMMAND, "read", SAMPLES / "typed"], capture_output=True, check=True, env=environment
    )
    truth = json.loads((SAMPLES / "typed" / "truth.json").read_bytes())["pairs"]
    pairs = json.loads(done.stdout)["scripts"][0]["pairs"]
    assert [pair["number"] for pair in pairs] == [pair["number"] for pair in truth]
    assert all(close(p["answer"], t["answer"]) for p, t in zip(pairs, truth, strict=True))
    assert b"Reading 1 page: 100%" in done.stderr


def test_bad_files_are_named_and_the_rest_go_on(pdf, note, tmp_path):
    bad = {"empty.jpg": b"", "locked.pdf": locked_pdf(), "half.png": note.read_bytes()[:5000]}
    for name, content in bad.items():
        (tmp_path / name).write_bytes(content)
    done = subprocess.run([COMMAND, "read", *bad, pdf], capture_output=True, cwd=tmp_path)
    result, err = json.loads(done.stdout), done.stderr.decode()
    assert done.returncode == 1
    assert [pair["answer"] for pair in result["scripts"][0]["pairs"]] == [ANSWER]
    for name, error in zip(bad, result["errors"], strict=True):
        assert error.startswith(f"{name}: ") and err.count(error) == 1
    assert "Traceback" not in err


@pytest.mark.parametrize(
    ("name", "expected"),
    [("a.json", f'"answer": "{ANSWER}"'), ("a.CSV", f',"{ANSWER}",'), ("a.txt", f"A: {ANSWER}")],
)
def test_the_output_goes_by_its_extension(name, expected, pdf, tmp_path, capfd):
    assert run(["read", str(pdf), "-o", str(tmp_path / name)]) == 0
    assert expected in (tmp_path / name).read_text("utf-8")
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("name", ["pairs.docx", "absent/pairs.json"])
def test_an_impossible_output_is_refused_before_any_work(name, pdf, tmp_path, models, capfd):
    with pytest.raises(SystemExit, match="2"):
        run(["read", str(pdf), "-o", str(tmp_path / name)])
    assert name.split("/")[-1] in capfd.readouterr().err
    assert models.asked == []


def test_no_file_is_lost_to_the_output(note, tmp_path):
    earlier, scan = tmp_path / "pairs.json", note.read_bytes()
    earlier.write_text("yesterday's")
    assert run(["read", str(tmp_path / "mistyped.jpg"), "-o", str(earlier)]) == 1
    assert run(["draw", str(note), "-o", str(note)]) == 1
    assert run(["draw", str(note.parent), "-o", str(note)]) == 1
    assert (earlier.read_text(), note.read_bytes()) == ("yesterday's", scan)


@pytest.mark.parametrize("content", [None, "{}"])
def test_a_bad_crf_stops_the_command(content, pdf, tmp_path, capfd, caplog):
    if content:
        (tmp_path / "ours.json").write_text(content)
    assert run(["read", str(pdf), "--crf", str(tmp_path / "ours.json")]) == 1
    assert capfd.readouterr().out == "" and "ours.json: " in caplog.text


def test_draw_pictures_the_page_with_its_strips(note, tmp_path):
    assert run(["draw", str(note), "--quick", "-o", str(tmp_path / "seen.png")]) == 0
    with Image.open(tmp_path / "seen.png") as picture, Image.open(note) as page:
        assert picture.crop((0, 0, *page.size)).tobytes() != page.tobytes()
        strips = picture.crop((page.width, 0, *picture.size))
        assert strips.convert("L").getextrema()[0] < 128


def test_read_works_inside_an_event_loop(note):
    async def notebook_cell():
        return inkpair.read(note, quick=True)

    assert_reads_the_note(asyncio.run(notebook_cell()))


def test_trocr_is_not_fetched_until_it_is_needed(pdf, note, models):
    inkpair.read(pdf)
    inkpair.read(note, quick=True)
    assert "trocr" not in models.asked


def test_without_ppocr_trocr_reads_even_when_quick(note, models, caplog):
    models.refused = {"ppocr"}
    assert_reads_the_note(inkpair.read([note], quick=True))
    assert models.asked == ["ppocr", "trocr"]
    assert "PP-OCR cannot be had" in caplog.text


def test_without_trocr_the_draft_stands(note, models, monkeypatch, caplog):
    async def ask_for_trocr(scan, page, engines, setup):
        async with engines.session("trocr"):
            yield

    models.refused = {"trocr"}
    monkeypatch.setattr(reader, "reread_page", ask_for_trocr)
    result = inkpair.read([note, note])
    assert result == inkpair.read([note, note], quick=True)
    assert (models.asked.count("trocr"), caplog.text.count("TrOCR cannot be had")) == (1, 1)


def test_handwriting_that_nothing_could_read_is_an_error(note, models):
    models.refused = {"ppocr", "trocr"}
    assert inkpair.read(note).errors == (
        "note.png: No model could be had to read its handwriting.",
    )


def test_a_crash_costs_one_page(pdf, note, monkeypatch):
    draft_page = reader.draft_page

    async def crash_on_the_note(scan, engines, setup):
        if scan.name == note.name:
            raise MemoryError
        return await draft_page(scan, engines, setup)

    monkeypatch.setattr(reader, "draft_page", crash_on_the_note)
    result = inkpair.read([note, pdf])
    assert result.scripts[0].pages == ("typed.pdf",)
    assert result.errors == ("note.png: Inkpair failed on this page (MemoryError()).",)


def test_importing_the_package_loads_no_native_library():
    code = "import inkpair, sys; print({'PIL', 'onnxruntime', 'pypdfium2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
