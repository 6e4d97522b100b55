"""A class that filled in a printed paper: its questions, and what its pages should be."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from inkpair.document import LineId, Page
from inkpair.forms.blank import Blank, BlankPage, Field
from inkpair.marking.classroom import Paper
from inkpair.marking.paper import section_name, split_marks
from inkpair.marking.tables import plain
from inkpair.pairing.checks import Concern
from inkpair.results import Question

Sheets = Sequence[Sequence[int]]
"""Which pages of the blank each scan shows: one, none, or the two of a spread."""

# Costs of a way to cut the pile. A sheet is sooner left as a script of its own, where the teacher
# will see it, than added to another student's.
_MISSING = 1.0
_DOUBLED = 1.5
_OUT_OF_ORDER = 1.2
_STAND_IN = 0.4
"""For a scan that matches no page, where one is missing: it may be that one, spoilt."""
_EXTRA = 0.5
_STRANGE_START = 0.05
"""An extra sheet goes behind its script, not before the next."""

_TELLING_END = 12
"""Characters of a printed line by which its question is known."""


def paper_of(blank: Blank) -> Paper:
    """A question for each answer's region."""
    asked = [(page, field) for page in blank.pages for field in _asked(page.fields)]
    labels = _labels([field for _, field in asked])
    return tuple(_question(label, *where) for label, where in zip(labels, asked, strict=True))


def question_lines(pages: Sequence[Page], blank: Blank) -> dict[LineId, str]:
    """The line at which each of `paper_of`'s questions opens, and that question's number."""
    numbers = _labels([field for page in blank.pages for field in _asked(page.fields)])
    on_sheet = {
        sheet: [next(numbers) for _ in _asked(page.fields)]
        for sheet, page in enumerate(blank.pages)
    }
    found: dict[LineId, str] = {}
    for place, page in enumerate(pages):
        opening = [LineId(place, line) for line in _opening_lines(page)]
        asked = [number for sheet in page.sheets for number in on_sheet.get(sheet, ())]
        if len(opening) == len(asked):
            found.update(zip(opening, asked, strict=True))
    return found


def script_starts(sheets: Sheets, length: int) -> list[int]:
    """The cheapest way to cut a pile into copies of a blank of `length` pages."""
    costs, previous = [0.0] + [math.inf] * len(sheets), [0] * (len(sheets) + 1)
    for start in range(len(sheets)):
        for stop, own in enumerate(_costs(sheets[start : start + 4 * length], length), start + 1):
            if costs[start] + own < costs[stop]:
                costs[stop], previous[stop] = costs[start] + own, start
    starts = [previous[-1]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]


def check_sheets(pages: Sequence[Page], length: int) -> Iterator[Concern]:
    """A script against a blank of `length` pages."""
    sheets = [sheet for page in pages for sheet in page.sheets]
    for sheet in range(length):
        copies = [page.name for page in pages for shown in page.sheets if shown == sheet]
        if not copies:
            text = f"Page {sheet + 1} of the blank is missing. Find it, or scan it again."
            yield Concern("pages-missing", text)
        elif len(copies) > 1:
            text = (
                f"Page {sheet + 1} of the blank is here more than once: {'; '.join(copies)}. "
                "Fold a second scan away, or move another student's to their script."
            )
            yield Concern("repeated", text)
    if (order := list(dict.fromkeys(sheets))) != sorted(order):
        text = (
            f"The pages are in the order {', '.join(str(sheet + 1) for sheet in sheets)}. "
            "Check that they are all one student's."
        )
        yield Concern("pages-out-of-order", text)


def _asked(fields: Sequence[Field]) -> list[Field]:
    return [field for field in fields if field.role == "answer"]


def _question(label: str, page: BlankPage, field: Field) -> Question:
    """Its marks are printed after its words, or alone beside its region."""
    text, maximum = split_marks(field.question)
    printed = []
    for line in page.lines:
        words, amount = split_marks(line.text)
        ending, middle = plain(words)[-_TELLING_END:], line.box.centre[1]
        is_beside = field.box.top < middle < field.box.bottom + line.box.height
        if amount is not None and (plain(text).endswith(ending) if ending else is_beside):
            printed.append(amount)
    return Question(label, text, printed[0] if maximum is None and len(printed) == 1 else maximum)


def _labels(fields: Sequence[Field]) -> Iterator[str]:
    """A number that comes again starts a section. A field with none takes one that is free."""
    taken = Counter(field.number for field in fields)
    free = (str(number) for number in count(1) if str(number) not in taken)
    has_sections = any(number and times > 1 for number, times in taken.items())
    section, seen = 0, set[str]()
    for field in fields:
        number = field.number or next(free)
        if number in seen:
            section, seen = section + 1, set()
        seen.add(number)
        yield f"{section_name(section)}.{number}" if has_sections else number


def _opening_lines(page: Page) -> Iterator[int]:
    before = "O"
    for index, line in enumerate(page.lines):
        if line.given and line.given.tag != "O":
            if line.given.tag == "B-Q" or (line.given.tag == "B-A" and not before.endswith("Q")):
                yield index
            before = line.given.tag


def _costs(sheets: Sheets, length: int) -> Iterator[float]:
    """Of a script of the first scan, of the first two, and so on."""
    seen, strangers, latest, faults = set[int](), 0, -1, _STRANGE_START * (not sheets[0])
    for shown in sheets:
        strangers += not shown
        for sheet in sorted(shown):
            faults += _DOUBLED if sheet in seen else _OUT_OF_ORDER * (sheet < latest)
            seen.add(sheet)
        latest = min(shown, default=latest)
        missing = length - len(seen)
        filled = min(missing, strangers)
        yield (
            faults
            + _MISSING * (missing - filled)
            + _STAND_IN * filled
            + _EXTRA * (strangers - filled)
        )
