"""Hindi, Bangla, numerals and a school's own reader, with real engines."""

import asyncio
import csv
import io
import json
import re
import unicodedata
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image, ImageOps
from rapidfuzz.distance import Levenshtein

from inkpair.document import UNREAD, Box
from inkpair.engines import PdfText, Scan
from inkpair.hosts.native.cli import run
from inkpair.hosts.native.reader import open_engines
from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.shipped import small_readers
from inkpair.pipeline import Setup, draft_page
from inkpair.training.hindi.measure import read_copy, whole_pages
from pages import TYPED, Text, indic, photograph, render
from pages.indic import BANGLA, BANGLA_HAND, BANGLA_TYPE, HINDI, HINDI_HAND, HINDI_TYPE
from readers import constant_reader

needs_tesseract = pytest.mark.skipif(
    not all(NativeEngines({}, printed=code).offers("tesseract") for code in ("hin", "ben")),
    reason="Tesseract with its Hindi and Bangla data is not installed",
)


@pytest.fixture
def read(tmp_path, capsysbinary):
    def read(page, *options):
        page.crop((0, 0, page.width, 1000)).save(tmp_path / "page.png")
        assert run(["read", str(tmp_path / "page.png"), *options]) == 0
        return json.loads(capsysbinary.readouterr().out)["scripts"][0]

    return read


def error(text, truth):
    assert text == unicodedata.normalize("NFC", text)
    return Levenshtein.normalized_distance(text, truth)


def assert_alike(pairs, truth, most):
    assert [pair["number"] for pair in pairs] == list(truth)
    for part, texts in zip(("question", "answer"), zip(*truth.values(), strict=True), strict=True):
        assert error(" ".join(pair[part] for pair in pairs), " ".join(texts)) < most


def drafted(page, engines, language, text=()):
    scan = Scan("page", np.array(page.crop((0, 0, page.width, 1000))), text)
    return asyncio.run(draft_page(scan, engines, Setup(language=language)))


@pytest.mark.parametrize("asks", ["प्रश्न {}.", "Q{}."])
def test_a_handwritten_hindi_page(read, asks):
    assert_alike(read(indic.hindi_page(asks=asks), "--language", "hi")["pairs"], HINDI, 0.12)


def test_a_photograph_with_markers_beyond_the_margin_line(read):
    blocks = [
        block
        for number, (question, answer) in HINDI.items()
        for block in (Text(question, margin=f"{'०१२३'[int(number)]}."), Text(answer, margin="उ."))
    ]
    pairs = read(photograph(indic.render(blocks, HINDI_HAND)), "--language", "hi")["pairs"]
    assert_alike(pairs, HINDI, 0.12)
    assert all(pair["question"][0].isalpha() and pair["answer"][0].isalpha() for pair in pairs)


def test_the_hindi_reader_needs_no_other_engine():
    engines = NativeEngines(small_readers(), printed="none")
    page = drafted(indic.hindi_page().rotate(180, center=(744, 500)), engines, "hi")
    truth = " ".join(text.words for text in indic.script(HINDI, "प्रश्न {}.", "उत्तर:"))
    assert page.turns == 2
    assert error(" ".join(line.text for line in page.lines), truth) < 0.15


def test_a_real_hindi_page(shared_data):
    form = whole_pages(shared_data / "hindi-cvip-pages", "validation")[0]
    assert error(asyncio.run(read_copy(form, open_engines("hi"))), form.text) < 0.12


@needs_tesseract
def test_typed_pages(read):
    hindi = indic.hindi_page(HINDI_TYPE, asks="Q{}.")
    assert_alike(read(hindi, "--language", "hi")["pairs"], HINDI, 0.03)
    assert_alike(read(indic.bangla_page(), "--language", "bn")["pairs"], BANGLA, 0.03)


@needs_tesseract
def test_english_on_a_hindi_page_stays_english():
    lines = ["Answer all the questions in your own words.", "पौधे photosynthesis से भोजन बनाते हैं।"]
    page = drafted(indic.render(map(Text, lines), HINDI_TYPE), open_engines("hi"), "hi")
    assert [line.text for line in page.lines] == lines


@needs_tesseract
@pytest.mark.parametrize(
    ("held", "reader"),
    [
        ("दिल्ली भारत की राजधानी है", "pdf"),
        ("िदल्ली भारत की राजधानी है", "tesseract"),
        ("fnYyh Hkkjr dh jkt/kkuh gS", "tesseract"),
    ],
    ids=["sound", "glyph order", "legacy font"],
)
def test_a_pdfs_own_hindi_is_used_only_if_it_is_sound(held, reader):
    shown = "दिल्ली भारत की राजधानी है"
    page = indic.render([Text(shown)], HINDI_TYPE)
    box = Box(*ImageOps.invert(page).getbbox())
    (line,) = drafted(page, open_engines("hi"), "hi", (PdfText(held, box),)).lines
    assert (line.text, line.pieces[0].reader) == (shown, reader)


def test_bangla_handwriting_is_flagged_under_its_numbers(read):
    answers = [Text(f"{'০১২৩'[int(n)]}। {answer}") for n, (_, answer) in BANGLA.items()]
    script = read(indic.render(answers, BANGLA_HAND), "--language", "bn")
    assert [pair["number"] for pair in script["pairs"]] == ["1", "2", "3"]
    for pair in script["pairs"]:
        assert pair["answer"] == UNREAD and "unread" in pair["flags"] and pair["regions"]
    assert "cannot be read" in script["warnings"][0]


def test_unread_handwriting_with_no_number_is_still_in_a_pair(read):
    lines = [Text(answer) for _, answer in list(BANGLA.values())[:2]]
    pairs = read(indic.render(lines, BANGLA_HAND), "--language", "bn")["pairs"]
    assert sum(len(pair["regions"]) for pair in pairs if "unread" in pair["flags"]) == 2


def test_a_schools_own_reader_reads_the_handwriting_and_not_the_print(read, tmp_path):
    (tmp_path / "ours.onnx").write_bytes(constant_reader("ॐ ॐ"))
    page = render([Text("Q1. Why does ice float on water?", style=TYPED), Text("It is light.")])
    (pair,) = read(page, "--reader", str(tmp_path / "ours.onnx"))["pairs"]
    assert (pair["question"], pair["answer"]) == ("Why does ice float on water?", "ॐ ॐ")


@pytest.mark.parametrize("command", ["read", "numerals"])
def test_a_damaged_reader_is_one_clear_error(command, tmp_path, caplog):
    (tmp_path / "cut.onnx").write_bytes(constant_reader("12")[:60])
    render([Text("12")]).save(page := tmp_path / "page.png")
    assert run([command, str(page), "--reader", str(tmp_path / "cut.onnx")]) == 1
    (message,) = caplog.messages
    assert re.search("cut.onnx: .*damaged", message)


def number_crop(text, style):
    page = indic.render([Text(text)], style).convert("L")
    return page.crop(Box(*ImageOps.invert(page).getbbox()).grown(8))


def test_a_folder_of_numbers_goes_to_csv(tmp_path):
    hand = replace(HINDI_HAND, ruled=False, wobble=1)
    folder, output = tmp_path / "crops", tmp_path / "out.csv"
    folder.mkdir()
    number_crop("00472", hand).save(folder / "=a.png")
    ImageOps.invert(number_crop("२३६", hand)).save(folder / "b.png")
    number_crop("কখ ০১২৩৪৫৬", BANGLA_TYPE).save(folder / "c.jpg")
    Image.new("L", (90, 30), 240).save(folder / "d.png")
    (folder / "e.png").write_bytes((folder / "b.png").read_bytes()[:80])
    assert run(["numerals", str(folder), "-o", str(output)]) == 1
    rows = list(csv.DictReader(io.StringIO(output.read_text("utf-8-sig"))))
    assert [(row["file"], row["text"], row["digits"], row["script"]) for row in rows] == [
        ("'=a.png", "00472", "00472", "latin"),
        ("b.png", "२३६", "236", "devanagari"),
        ("c.jpg", "কখ০১২৩৪৫৬", "কখ0123456", "bangla"),
        ("d.png", "", "", ""),
        ("e.png", "", "", ""),
    ]
    assert all(float(row["confidence"]) > 0.5 for row in rows[:3])
    assert all(row["error"] for row in rows[3:])


def test_the_wheel_holds_the_small_readers(tmp_path):
    root = small_readers()["hindi"].parents[1]
    (wheel,) = WheelBuilder(str(root)).build(directory=str(tmp_path), versions=["standard"])
    held = {name for name in zipfile.ZipFile(wheel).namelist() if "/onnx/" in name}
    names = ("numerals.onnx", "hindi.onnx", "hindi-words.txt.gz")
    assert held == {f"inkpair/models/onnx/{name}" for name in names}
