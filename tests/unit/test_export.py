import csv
import dataclasses
import io
import json
import zipfile

import cattrs
import numpy as np
import pytest

from inkpair.document import Box, Line, Page, Pen, Piece, Track, Word
from inkpair.export import labelled_case, pairs_csv, pairs_text, raw_text, to_json
from inkpair.results import Other, Pair, Picture, Region, Result, Script

BOX = Box(0.1, 0.2, 0.9, 0.25)
PNG, JPEG = b"\x89PNG\r\n...", b"\xff\xd8\xff..."


def line(text, printed=0.0):
    words = tuple(Word(word, 0, 1, 0.9, struck=word == "struck") for word in text.split())
    piece = Piece(Track(((0, 0), (9, 0)), 4), words, "draft")
    return Line((piece,), BOX, BOX, Pen(printed, (0, 0, 0), 2))


def pages(question_printed=0.0, answer_printed=0.0):
    return (
        Page("one.jpg", 90, 120, (line("Year 9"), line("Q1. Why café?", question_printed))),
        Page("two.png", 90, 120, (line("Ans: Becuase struck", answer_printed),)),
    )


def result(**changes):
    pair = Pair(
        number="1",
        question="Why café?",
        answer="Becuase",
        confidence=0.5,
        flags=("doubtful",),
        regions=(Region(0, 1, BOX, "question", 4, 13), Region(1, 0, BOX, "answer", 5, 12)),
        figures=(Picture(1, BOX, "leaf", "data:,"),),
    )
    pairs = (dataclasses.replace(pair, **changes),)
    script = Script(None, ("one.jpg", "two.png"), pairs, (Other(0, 0, BOX, "Year 9"),), ("Gap.",))
    return Result(scripts=(script,), errors=("three.jpg: it is empty.",))


def rows(text):
    return list(csv.DictReader(io.StringIO(text.encode().decode("utf-8-sig"))))


def unzip(packed):
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_json_holds_the_whole_result():
    data = json.loads(to_json(result()))
    assert cattrs.structure(data, Result) == result()
    assert data["format"] == 1
    assert data["scripts"][0]["pairs"][0]["regions"][0]["box"] == [0.1, 0.2, 0.9, 0.25]


def test_json_takes_numpy_numbers():
    region = Region(np.int64(1), 0, Box(*np.full(4, 1 / 3, np.float32)), "answer", 0, 1)
    data = json.loads(to_json(result(confidence=np.float32(0.93), regions=(region,))))
    (pair,) = data["scripts"][0]["pairs"]
    assert (pair["confidence"], pair["regions"][0]["box"]) == (0.93, [0.3333] * 4)


def test_csv_has_a_row_for_each_pair():
    assert rows(pairs_csv(result(answer='He said "no",\nthen left'))) == [
        {
            "student": "",
            "number": "1",
            "question": "Why café?",
            "answer": 'He said "no",\nthen left',
            "confidence": "0.50",
            "flags": "doubtful",
            "pages": "1 2",
            "figures": "1",
        }
    ]


@pytest.mark.parametrize("text", ["= 12", "- less friction", "+3", "@home", "\t=1+1", "＝1"])
@pytest.mark.parametrize("column", ["number", "question", "answer"])
def test_csv_keeps_formulas_as_text(column, text):
    (row,) = rows(pairs_csv(result(**{column: text})))
    assert row[column] == f"'{text}"


def test_pairs_as_text_leave_nothing_out():
    assert pairs_text(result(answer="Becuase\nQ: it is")) == (
        "Warnings:\n   Gap.\n\n"
        "Question 1 (doubtful)\nQ: Why café?\nA: Becuase\n   Q: it is\n   [figure on page 2]\n\n"
        "In no pair:\n   Year 9\n\n"
        "Could not be read:\n   three.jpg: it is empty.\n"
    )


def test_raw_text_keeps_markers_and_drops_struck_words():
    assert raw_text(pages()) == (
        "--- Page 1: one.jpg ---\nYear 9\nQ1. Why café?\n\n--- Page 2: two.png ---\nAns: Becuase\n"
    )


def test_a_labelled_case_is_one_folder_whatever_its_name():
    files = unzip(labelled_case("../9B: test", result().scripts[0], pages(), [JPEG, PNG]))
    truth = json.loads(files.pop("9B-test/truth.json"))
    assert files == {"9B-test/page-1.jpg": JPEG, "9B-test/page-2.png": PNG}
    assert truth["pages"] == ["page-1.jpg", "page-2.png"]
    assert truth["pairs"] == [{"number": "1", "question": "Why café?", "answer": "Becuase"}]
    assert (truth["other"], truth["figures"], truth["figure_text"]) == (["Year 9"], 1, ["leaf"])


@pytest.mark.parametrize(
    ("kind", "question", "printed"),
    [
        ("handwritten", "Why?", (0, 0)),
        ("answers-only", "", (0, 0)),
        ("worksheet", "Why?", (1, 0)),
        ("typed", "Why?", (1, 1)),
    ],
)
def test_a_labelled_case_knows_its_kind(kind, question, printed):
    script = result(question=question).scripts[0]
    files = unzip(labelled_case("case", script, pages(*printed), [JPEG, PNG]))
    assert json.loads(files["case/truth.json"])["kind"] == kind
