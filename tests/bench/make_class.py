"""Writes the project file of a class that has been read and half marked: TARGET STUDENTS."""

import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from classes import script_of
from inkpair.marking.classroom import Classroom, Mark
from inkpair.marking.fingerprints import take_fingerprint
from inkpair.marking.paper import parse_paper
from inkpair.marking.project import Project, write_project
from inkpair.marking.records import to_record
from inkpair.marking.roster import load_roster

SCAN = Path(__file__).parents[2] / "samples" / "handwritten" / "page-1.jpg"
TOPICS = ["ice", "magnets", "lenses", "engines", "plants", "acids", "sound", "orbits"]
WORDS = """the water is less dense when it freezes so a lamp gives light and heat because energy
moves from one store to another while forces act on every object""".split()  # noqa: SIM905
PAPER = parse_paper(
    "\n".join(f"{n}. Explain what you know about {x}. [5]" for n, x in enumerate(TOPICS, 1))
)


def name_of(draw):
    syllables = [x + y for x in "bdklmnrstv" for y in "aeiou"]
    return " ".join("".join(draw.choices(syllables, k=3)).title() for _ in range(2))


def answer_lines(question, draw):
    """Half a page, but for question 2, where two thirds of the class write the same word."""
    asked = f"Q{question.number}. {question.text}"
    if question.number == "2":
        return [asked, f"Ans: {draw.choice(['Iron', 'Iron', draw.choice(WORDS)])}"]
    first, *others = (" ".join(draw.choices(WORDS, k=10)) for _ in range(9))
    return [asked, f"Ans: {first}", *(f" {line}" for line in others)]


def generate(students):
    """Four pages and eight questions each. Every page has its own copy of one real scan."""
    draw, scripts, readings = random.Random(0), [], {}
    names = [name_of(draw) for _ in range(students)]
    glance = take_fingerprint(np.asarray(Image.open(SCAN).convert("L")))
    for number, name in enumerate(names):
        answers = [answer_lines(question, draw) for question in PAPER]
        pages = [first + second for first, second in zip(answers[::2], answers[1::2], strict=True)]
        pages[0].insert(0, f"Name: {name}")
        marks = tuple(Mark(x.number, draw.randrange(6), "Say why.") for x in PAPER[4:])
        script, read = script_of(f"s{number}", *pages, marks=marks)
        own = (replace(x, scan=x.id, index=0, fingerprint=glance) for x in script.pages)
        scripts.append(replace(script, pages=tuple(own)))
        readings |= {page: to_record(reading) for page, reading in read.items()}
    rows = "".join(f"{name},{number}\n" for number, name in enumerate(names, 1001))
    roster = load_roster("roster.csv", f"Name,ID\n{rows}".encode())
    classroom = Classroom(f"Class of {students}", tuple(scripts), PAPER, roster)
    return Project(classroom, readings.items(), lambda _, target: target.write(SCAN.read_bytes()))


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as file:
        write_project(generate(int(sys.argv[2])), file)
