"""Where a script says whose it is."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from inkpair.document import Box, Line, LineId, Page, confidence_of
from inkpair.marking.tables import plain
from inkpair.numbering.markers import find_marker

Kind = Literal["name", "number", "unlabelled"]

_WHOSE = r"(?:(?:student|pupil|candidate|learner|your)(?:['’]?s)?\W{0,2})"
_LABELS = re.compile(
    rf"(?P<other>\b(?:teacher|school|father|mother|subject|course|exam)(?:['’]?s)?\W?name\b"
    r"|\b(?:class\w?|date(?: de \w+)?|section|subject|teacher|school|set|form|signature|score)\b"
    r"|(?:विद्यालय|पिता|माता|विषय) का नाम|(?:বিদ্যালয়ের|পিতার|মাতার|বিষয়ের) নাম"
    r"|कक्षा|दिनांक|विषय|শ্রেণ[িী]|তারিখ|শাখা|বিষয়)"
    rf"|(?P<name>\b{_WHOSE}?(?:(?:full|first|last|sur|fore|given|family|vor|nach)\W?)?name(?:\(s\)|s)?"
    r"(?: of (?:the )?(?:student|candidate))?\b|\b\w?r[eé]nom|\b\w?nom\b|\bnombre\b|\bapellidos?\b"
    r"|\b(?:student|pupil|candidate)(?=\s?:)|नाम|নাম(?!্))"
    rf"|(?P<number>\b(?:{_WHOSE}|(?:roll|reg\w*|adm\w*|enrol\w*|index|seat|matric\w*)\W{{0,2}})"
    r"(?:id|no|num\w*)(?![a-z])|\b(?:id|usn|roll|matrikelnummer)(?![a-z])"
    r"|(?:रोल|अनुक्रमांक|রোল|আইডি)(?: ?(?:नंबर|नम्बर|नं|संख्या|নং|নম্বর|নাম্বার))?)",
    re.IGNORECASE,
)
_STATIONERY = re.compile(r"(?:page|marks?|total|q|nos?|day|test|grade|year|term|\d| )+")
"""Printed on many pads and covers, and now and then a surname."""
_PAGE_HEAD = 0.25
"""The share of a page in which a label needs no colon, and a name no label."""
_HEAD_LINES = 8
_LONGEST_NAME = 60
"""In characters."""
_ORDINARY_WORDS = ("roll", "id")
"""Labels that, spelt so, are no label in mid-sentence even before a colon."""
_SHORTEST_WORD = 3
"""Fewer letters may be misread digits."""
_COLONS = ":ঃः"
"""Bangla and Devanagari each have a letter that passes for one."""
_FILLER = f" {_COLONS};.,_-–—…|।"


@dataclass(frozen=True, slots=True)
class WrittenName:
    """What may be the student's name or number."""

    text: str
    kind: Kind
    page: int
    box: Box
    """With its label, in fractions of the page."""
    confidence: float
    others: tuple[str, ...] = ()
    """What else a number may be."""


def find_names(pages: Sequence[Page], answered: Collection[LineId] = ()) -> tuple[WrittenName, ...]:
    """Labelled ones first. `answered` are the lines in pairs, where a name may be a topic."""
    found = [
        name
        for number, page in enumerate(pages)
        for index in range(len(page.lines))
        for name in _names_on_line(page, LineId(number, index), answered)
    ]
    return tuple(sorted(found, key=lambda name: name.kind == "unlabelled"))


def is_name_line(line: Line, page: Page) -> bool:
    """As "Name: Ada" at the head of a page, which is no part of any answer."""
    label = _LABELS.match(line.text)
    if not label or label.lastgroup == "other" or not _in_head(line, page):
        return False
    return re.match(rf"\W?\s?[_{_COLONS}]|\W*$", line.text[label.end() :]) is not None


def number_fields(page: Page) -> Iterator[tuple[Line, int, int]]:
    """Each line that holds a student's number, and the characters of its text that are that."""
    for line in page.lines:
        for kind, start, stop in _form_fields(line, page):
            if kind != "number" or _is_of_a_pair(line):
                continue
            value = line.text[start:stop]
            if value.strip(_FILLER):
                yield line, stop - len(value.lstrip(_FILLER)), stop
            elif (beside := _value_for(line, page)) and not _is_of_a_pair(beside):
                following = _LABELS.search(beside.text)
                end = following.start() if following else len(beside.text)
                if not _is_prose(beside.text[:end]):
                    yield beside, 0, end


def on_page(box: Box, page: Page) -> Box:
    sizes = (page.width, page.height) * 2
    return Box(*(round(edge / size, 4) for edge, size in zip(box, sizes, strict=True)))


def _form_fields(line: Line, page: Page) -> Iterator[tuple[str | None, int, int]]:
    """The kind of each label that is not just a word of a sentence, and where its value lies."""
    text = line.text
    labels = list(_LABELS.finditer(text))
    stops = [label.start() for label in labels] + [len(text)]
    may_follow = not plain(text[: stops[0]])
    for label, stop in zip(labels, stops[1:], strict=True):
        value = text[label.end() : stop]
        if value.lstrip(" .").startswith(tuple(_COLONS)):
            is_field = may_follow or label[0] not in _ORDINARY_WORDS
        else:
            suits = label.lastgroup == "name" or not _is_prose(value)
            is_field = may_follow and suits and _in_head(line, page)
        if is_field:
            may_follow = True
            yield label.lastgroup, label.end(), stop
        elif label is labels[0]:
            may_follow = False


def _is_of_a_pair(line: Line) -> bool:
    """By its sheet, or by its marker. "Section:" passes for a misread "Question:"."""
    if line.given and line.given.tag != "O":
        return True
    marker = find_marker(line.text)
    is_numbered = marker.style.endswith((".", ")")) and marker.length < len(line.text)
    return bool(marker.role or is_numbered) and not _LABELS.match(line.text)


def _is_prose(text: str) -> bool:
    words = plain(text).split()
    return any(len(x) >= _SHORTEST_WORD and not any(map(str.isdigit, x)) for x in words)


def _names_on_line(page: Page, at: LineId, answered: Collection[LineId]) -> Iterator[WrittenName]:
    line = page.lines[at.line]
    is_cover_text = at.page == 0 and at not in answered
    if not is_cover_text and not (at.line < _HEAD_LINES and is_name_line(line, page)):
        return
    for kind, text in _fields(line.text):
        source = line
        if not text and kind != "unlabelled" and (beside := _value_for(line, page)):
            source, text = beside, next(_fields(beside.text))[1]
        near_top = at.line < _HEAD_LINES or _in_head(line, page)
        may_be_name = kind != "unlabelled" or (near_top and not _STATIONERY.fullmatch(plain(text)))
        if plain(text) and len(text) <= _LONGEST_NAME and may_be_name:
            box = on_page(Box.around([line.box, source.box]), page)
            own = [word for word in source.words if kind == "number" and text in word.text]
            others = tuple(other for word in own for other in word.suggestions)
            confidence = round(confidence_of(source.words), 3)
            yield WrittenName(text, kind, at.page, box, confidence, others)


def _fields(text: str) -> Iterator[tuple[Kind, str]]:
    """What comes before the first label, and after each label that asks who the student is."""
    labels = list(_LABELS.finditer(text))
    stops = [label.start() for label in labels] + [len(text)]
    yield "unlabelled", text[: stops[0]].strip(_FILLER)
    for label, stop in zip(labels, stops[1:], strict=True):
        if label.lastgroup != "other":
            kind: Kind = "name" if label.lastgroup == "name" else "number"
            yield kind, text[label.end() : stop].strip(_FILLER)


def _value_for(label: Line, page: Page) -> Line | None:
    """The nearest writing to the right of a label, or else just under it."""
    box = label.box
    right = Box(box.right, box.top, box.right + page.width / 3, box.bottom)
    under = Box(box.left, box.bottom, box.right + box.width, box.bottom + 1.5 * box.height)
    free = [x for x in page.lines if x is not label and len(plain(next(_fields(x.text))[1])) > 1]
    for area in (right, under):
        near = [line for line in free if area.overlap(line.box)]
        if near:
            return max(near, key=lambda line: area.overlap(line.box))
    return None


def _in_head(line: Line, page: Page) -> bool:
    return line.box.top < _PAGE_HEAD * page.height
