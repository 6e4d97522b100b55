"""Signs that a script is not whole: pages missing, out of order, repeated, spoilt or unread."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from inkpair.document import Fault, Page, Tag
from inkpair.numbering.sequence import Number, spell, step_between
from inkpair.pairing.groups import Group
from inkpair.tagging.facts import Facts

Kind = Literal[
    "unread",
    "empty",
    "illegible",
    "repeated",
    "pages-missing",
    "pages-out-of-order",
    "late-start",
    "numbers-missing",
    "numbers-out-of-order",
]

_PAGE_NUMBER = re.compile(
    r"(?:.*\b(?:page|pg|p)\W*(?:no\W*)?|\W*)(\d{1,3})(?:\s*of\s*\d{1,3})?\W*", re.IGNORECASE
)
_SAMPLE_WORDS = 80
_SAME_PAGE = 0.6
"""The share of neighbouring words that two scans of a page have in common, misreadings and all."""
_FEWEST_PAIRS = 8
_ILLEGIBLE = 0.8
"""The widest scrawl that we have is above this, and upturned pages are below."""
_FAULTS: dict[Fault, str] = {
    "blurred": "{} is blurred. Scan it again, with the camera still and in focus.",
    "dark": "{} is too dark. Scan it again in better light.",
    "cut-off": "Part of {} is cut off. Scan it again with the whole sheet in view.",
    "other-sheet": "{} matches no page of the blank. If it should, scan it again.",
    "misaligned": "{} does not line up with the blank. Scan it again, flat and from above.",
    "stray-ink": "{} has ink outside the answer regions. Check that no answer was missed.",
}


@dataclass(frozen=True, slots=True)
class Concern:
    kind: Kind | Fault
    text: str
    """The warning, as the teacher sees it."""
    page: int | None = None
    """The index of the page that it is about, if it is about one."""


def check_script(
    pages: Sequence[Page], lines: Sequence[Facts], tags: Sequence[Tag], groups: Sequence[Group]
) -> tuple[Concern, ...]:
    return (
        *_spoilt_pages(pages),
        *_unread_pages(pages),
        *_repeated_pages(pages, lines),
        *(_missing_sheets(pages) or _page_numbers(pages, lines, tags)),
        *_late_start(tags, groups),
        *_question_numbers([group.number for group in groups if group.number and not group.given]),
    )


def _late_start(tags: Sequence[Tag], groups: Sequence[Group]) -> Iterator[Concern]:
    if next((tag for tag in tags if tag != "O"), None) == "I-A" and len(groups) > 1:
        text = "The script starts in the middle of an answer. It may be incomplete."
        yield Concern("late-start", text)


def _spoilt_pages(pages: Sequence[Page]) -> Iterator[Concern]:
    for number, page in enumerate(pages):
        yield from (Concern(x, _FAULTS[x].format(page.name), number) for x in page.faults)


def _unread_pages(pages: Sequence[Page]) -> Iterator[Concern]:
    """An empty page after a written one is the back of that sheet."""
    for number, page in enumerate(pages):
        if page.awaits_reader:
            text = f"The handwriting on {page.name} has not been read: it needs careful reading."
            yield Concern("unread", text, number)
        elif any(line.is_unread for line in page.lines):
            text = f"Some handwriting on {page.name} cannot be read. Type it in from its picture."
            yield Concern("unread", text, number)
        elif page.is_empty:
            if not number or pages[number - 1].is_empty:
                yield Concern("empty", f"No writing was found on {page.name}.", number)
        elif page.sheet is None and not page.faults and _legibility(page) < _ILLEGIBLE:
            text = f"Little could be read on {page.name}. Check its scan, and the language chosen."
            yield Concern("illegible", text, number)


def _legibility(page: Page) -> float:
    """Characters read with confidence, for each line height of writing."""
    read = sum(len(word.text) * word.confidence for line in page.lines for word in line.words)
    return read / max(1, sum(line.level.width / line.level.height for line in page.lines))


def _repeated_pages(pages: Sequence[Page], lines: Sequence[Facts]) -> Iterator[Concern]:
    latest: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, on_page in groupby(lines, key=lambda line: line.page):
        words = " ".join(line.text for line in on_page).casefold().split()
        pairs = set(pairwise(words[-_SAMPLE_WORDS:]))
        shared = Counter(other for pair in pairs for other in latest[pair][-3:])
        for other, count in shared.most_common(1):
            if count >= max(_FEWEST_PAIRS, _SAME_PAGE * len(pairs)):
                text = f"{pages[number].name} looks like {pages[other].name} scanned twice."
                yield Concern("repeated", text, number)
        for pair in pairs:
            latest[pair].append(number)


def _missing_sheets(pages: Sequence[Page]) -> list[Concern]:
    found = {sheet for page in pages for sheet in page.sheets}
    return [
        Concern("pages-missing", f"Page {sheet + 1} of the blank is not among the scans.")
        for sheet in range(max(found, default=0))
        if sheet not in found
    ]


def _page_numbers(
    pages: Sequence[Page], lines: Sequence[Facts], tags: Sequence[Tag]
) -> Iterator[Concern]:
    """Only numbers in one place on their pages count, since a teacher's mark is a number too."""
    places: dict[bool, dict[int, int]] = defaultdict(dict)
    for line, tag in zip(lines, tags, strict=True):
        found = tag == "O" and line.at_edge and _PAGE_NUMBER.fullmatch(line.text)
        if found and int(found[1]):
            places[line.down < 0.5][line.page] = int(found[1])
    printed = max(places.values(), key=len, default={})
    if len(printed) <= sum(not page.is_empty for page in pages) / 2:
        return
    if any(number < last for last, number in pairwise(printed.values())):
        order = ", ".join(map(str, printed.values()))
        text = f"The pages are numbered {order}, so they may be out of order."
        yield Concern("pages-out-of-order", text)
        return
    counts_backs = all(printed[b] - printed[a] >= b - a for a, b in pairwise(printed))
    for (a, last), (b, number) in pairwise(printed.items()):
        if number - last > sum(counts_backs or not page.is_empty for page in pages[a:b]):
            text = f"The page numbers jump from {last} to {number}. The script may be incomplete."
            yield Concern("pages-missing", text)


def _question_numbers(numbers: Sequence[Number]) -> Iterator[Concern]:
    present = {int(number[0]) for number in numbers if number[0].isdigit()}
    for last, number in pairwise(numbers):
        if not (last[0].isdigit() and number[0].isdigit()):
            continue
        before, now, step = int(last[0]), int(number[0]), step_between(last, number)
        new_section = step == "restart" and numbers[0][0] == "1"
        if set(range(before + 1, now)) - present or (step == "skip" and before == now):
            yield Concern(
                "numbers-missing",
                f"The numbers jump from {spell(last)} to {spell(number)}. A question may have been "
                "skipped, or a page may be missing and the script incomplete.",
            )
        elif now < before and not new_section:
            yield Concern(
                "numbers-out-of-order",
                f"Question {spell(number)} comes after {spell(last)}. The pages may be out of "
                "order, unless the student chose this order or a new section starts.",
            )
