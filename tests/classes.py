"""Small classes for tests, with pages that are typed in rather than read."""

import numpy as np

from inkpair.document import Box, Line, Page, Pen, Piece, Track, Word
from inkpair.forms.blank import Blank, BlankPage, Field
from inkpair.forms.picture import store_picture
from inkpair.marking.classroom import Classroom, PilePage, Submission
from inkpair.marking.edits import retype_answer
from inkpair.marking.marks import set_comment, set_mark
from inkpair.marking.paper import parse_paper
from inkpair.marking.review import prepare_script, review_script
from inkpair.marking.roster import load_roster

PAPER = parse_paper(
    """1. Why does ice float on water? [2]
    2. Name the gas that plants give off in sunlight. [1]
    3. What is the resistance of the lamp in the circuit? [3]"""
)
ICE = ["Q1. Why does ice float on water?", "Ans: It is less dense than the water around it."]
GAS = ["Q2. Name the gas that plants give off in sunlight.", "Ans: Oxygen"]
LAMP = ["Q3. What is the resistance of the lamp in the circuit?", "Ans: = 12 <b> ohms"]
WIDTH, HEIGHT = 1000, 1400


def page_of(texts, confidence=0.95, top=60):
    """A line that starts with a space is indented, as the body of an answer is."""
    lines = []
    for row, text in enumerate(texts):
        left, y = 120 if text.startswith(" ") else 60, top + 60 * row
        box = Box(left, y, left + 15 * len(text), y + 40)
        parts = text.split()
        words = (
            Word(x, i / len(parts), (i + 1) / len(parts), confidence) for i, x in enumerate(parts)
        )
        piece = Piece(Track(((box.left, y + 20), (box.right, y + 20)), 40), tuple(words), "draft")
        level = Box(*(edge / WIDTH for edge in box))
        lines.append(Line((piece,), box, level, Pen(0.05, (0.1, 0.1, 0.5), 3)))
    return Page("page", WIDTH, HEIGHT, tuple(lines))


def script_of(name, *pages, **fields):
    """A script and its readings, from the lines of each page."""
    stored = tuple(PilePage(f"{name}-{n}", f"page {n + 1}", name, n) for n in range(len(pages)))
    readings = {x.id: page_of(lines) for x, lines in zip(stored, pages, strict=True) if lines}
    return Submission(name, name, stored, **fields), readings


def reviewed(script, readings, paper=PAPER, blank=None):
    prepared = prepare_script(script, readings, blank=blank)
    return prepared, review_script(script, prepared, paper)


def class_of(*scripts, roster=None):
    """A class, its readings and its reviews, from what `script_of` gives."""
    readings = {key: page for _, own in scripts for key, page in own.items()}
    classroom = Classroom("Science 7", tuple(script for script, _ in scripts), PAPER, roster)
    return classroom, readings, [reviewed(script, readings)[1] for script in classroom.scripts]


def marked_class():
    roster = load_roster("7A.csv", b"Name,ID\n=Al <i>,007\nBo Chen,008\n")
    script, readings = script_of("a", ["Name: Al", *ICE], LAMP, student=roster.students[0].key)
    script = retype_answer(script, *reviewed(script, readings), "1", "It is less dense.")
    script = set_comment(set_mark(set_mark(script, "1", 1.5), "3", 3), "3", "@ <script>\x07")
    return class_of((script, readings), roster=roster)


def blank_of(*pages):
    """From the numbers of each page's answer regions."""
    picture = store_picture(np.full((14, 10), 255, np.uint8))
    fields = (tuple(Field(Box(1, 1, 9, 9), x, f"Why {x}? [2]") for x in page) for page in pages)
    return Blank(tuple(BlankPage(10, 14, picture, (), own) for own in fields))
