"""Regions proposed for a blank, and the file that they are saved in. No model is run."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from inkpair.document import Box
from inkpair.errors import UnreadableFileError
from inkpair.forms.blank import Blank, BlankPage, Field, Print
from inkpair.forms.furniture import find_furniture
from inkpair.forms.joining import join_pages
from inkpair.forms.layout_file import is_layout, read_layout, write_layout
from inkpair.forms.making import describe_region
from inkpair.forms.picture import store_picture
from inkpair.forms.proposal import propose_fields
from inkpair.forms.rows import read_rows
from inkpair.training.forms.press import Press
from pages.pen import load_font


def blank_page(*rows, ruling="solid"):
    """A row is words, with "_" for a line, "[]" a check box, "#" a letter box and ">" a tab."""
    image = Image.new("L", (1272, 1800), 255)
    press = Press(ImageDraw.Draw(image), load_font("tinos", 28), 56, ruling, 100, 1170, 100)
    words = []
    for row in rows:
        x = press.left
        for word in row.split():
            if word == "_":
                press.rule(x, (x := x + 220) - 10)
            elif word == "[]":
                x = press.check(x, 24, round_=False).right + 14
            elif word == "#":
                press.frame(Box(x, press.y - 32, (x := x + 40) + 1, press.y + 8))
            elif word == ">":
                x = max(x + 80, 660)
            else:
                words.append(Print(word, press.say(word, x)))
                x = words[-1].box.right + 8
        press.y += press.leading
    grey = np.asarray(image)
    furniture = find_furniture(grey)
    found = read_rows(words, furniture)
    phrases = [Print(x.text, x.box) for row in found for x in row if hasattr(x, "words")]
    return BlankPage(1272, 1800, store_picture(grey), (*phrases,), propose_fields(found, furniture))


def fields_of(*pages):
    return [field for page in join_pages(pages).pages for field in page.fields]


def summary(*rows, **style):
    fields = fields_of(blank_page(*rows, **style))
    return [(x.number or x.role, x.question, *(o.text for o in x.options)) for x in fields]


@pytest.mark.parametrize("ruling", ["solid", "dotted", "dashed", "underscores"])
def test_lines_gaps_and_the_name_of_a_test(ruling):
    rows = ("Name: _ Class: _", "1. Why do leaves fall? [2 marks]", "_ _", "_ _")
    assert summary(*rows, "2. The _ is hot and the _ is cold.", ruling=ruling) == [
        ("detail", "Name:"),
        ("detail", "Class:"),
        ("1", "Why do leaves fall?"),
        ("2", "The ____ is hot and the ____ is cold."),
        ("more", ""),
    ]


def test_on_a_form_the_name_is_an_answer():
    page = blank_page("Name: _", "Phone: # # # # #", "Date of birth: _", "Lunch: [] Hot [] Cold")
    assert [(x.role, x.kind, x.cells) for x in fields_of(page)] == [
        ("answer", "text", 0),
        ("answer", "number", 5),
        ("answer", "date", 0),
        ("answer", "choice", 0),
    ]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (["a) oak", "b) ash", "c) elm"], ("a) oak", "b) ash", "c) elm")),
        (["a) oak > c) elm", "b) ash > d) yew"], ("a) oak", "b) ash", "c) elm", "d) yew")),
        (["(a) oak (b) ash"], ("(a) oak", "(b) ash")),
        (["[] oak [] ash"], ("oak", "ash")),
        (["oak [] ash []"], ("oak", "ash")),
        (["True / False"], ("True", "False")),
    ],
)
def test_options_belong_to_their_question(rows, options):
    assert summary("1. Which is tallest?", *rows) == [("1", "Which is tallest?", *options)]


def test_lettered_lines_with_room_are_parts_and_may_run_over_a_page():
    first = blank_page("3. Look at the map.", "(a) Name the river.", "", "", "(b) Name the town.")
    fields = fields_of(first, blank_page("(c) Name the hill."))
    assert [(field.number, field.question) for field in fields] == [
        ("3a", "Look at the map. Name the river."),
        ("3b", "Name the town."),
        ("3c", "Name the hill."),
    ]
    assert fields[0].box.bottom <= fields[1].label.top


def test_columns_are_read_in_the_order_of_their_numbers():
    rows = ("1. What is the > 2. What is the", "first? _ > second? _", "3. Third? _ > 4. Fourth? _")
    assert summary(*rows) == [
        ("1", "What is the first?"),
        ("2", "What is the second?"),
        ("3", "Third?"),
        ("4", "Fourth?"),
    ]


def test_a_drawn_region_takes_its_question_and_its_options_from_the_print():
    page = blank_page("7. Is it raining?", "[] Yes [] No")
    field = describe_region(page, Box(80, 120, 500, 180))
    assert (field.number, field.question) == ("7", "Is it raining?")
    assert [option.text for option in field.options] == ["Yes", "No"]


@pytest.fixture(scope="module")
def saved():
    return Blank((blank_page("Name: _", "1. Où? [] Ici [] Là"),))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_layout_opens_as_it_was_saved(saved, encoding):
    content = write_layout(saved).encode(encoding)
    assert is_layout(content[:64])
    assert read_layout("quiz", content) == saved


def with_page(saved, **changes):
    return write_layout(Blank((replace(saved.pages[0], **changes),)))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda x: write_layout(x)[:500], "cut short"),
        (lambda x: json.dumps({"format": 1}), "not an Inkpair layout"),
        (lambda x: json.dumps({"inkpair_layout": 2}), "newer Inkpair"),
        (lambda x: write_layout(Blank(())), "no pages"),
        (lambda x: write_layout(x).replace('"choice"', '"riddle"'), r"fields\[1\]\.kind"),
        (lambda x: with_page(x, picture=x.pages[0].picture[:402]), "picture of page 1"),
        (lambda x: with_page(x, width=900), "picture of page 1"),
        (lambda x: with_page(x, fields=(Field(Box(5, 5, 5, 9)),)), "Region 1 on page 1"),
        (lambda x: with_page(x, fields=(Field(Box(5, 5, 9, 9), cells=-1),)), "letter boxes"),
    ],
)
def test_a_damaged_layout_is_refused_with_the_cause(saved, spoil, cause):
    with pytest.raises(UnreadableFileError, match=f"^quiz: .*{cause}"):
        read_layout("quiz", spoil(saved).encode())
