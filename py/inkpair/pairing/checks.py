"""Signs that a script is not whole: pages missing, out of order, scanned twice or unread."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from inkpair.document import Page, Tag
from inkpair.numbering.sequence import Number, spell, step_between
from inkpair.tagging.facts import Facts

_PAGE_NUMBER = re.compile(
    r"(?:.*\b(?:page|pg|p)\W*(?:no\W*)?|\W*)(\d{1,3})(?:\s*of\s*\d{1,3})?\W*", re.IGNORECASE
)
_SAMPLE_WORDS = 80
_SAME_PAGE = 0.6
"""The share of neighbouring words that two scans of a page have in common, misreadings and all."""
_FEWEST_PAIRS = 8
_ILLEGIBLE = 0.8
"""The widest scrawl that we have is above this, and upturned pages are below."""


def check_script(
    pages: Sequence[Page], lines: Sequence[Facts], tags: Sequence[Tag], numbers: Sequence[Number]
) -> tuple[str, ...]:
    return (
        *_unread_pages(pages),
        *_repeated_pages(pages, lines),
        *_page_numbers(lines, tags),
        *_late_start(tags, numbers),
        *_question_numbers([number for number in numbers if number]),
    )


def _late_start(tags: Sequence[Tag], numbers: Sequence[Number]) -> Iterator[str]:
    if next((tag for tag in tags if tag != "O"), None) == "I-A" and len(numbers) > 1:
        yield "The script starts in the middle of an answer. It may be incomplete."


def _unread_pages(pages: Sequence[Page]) -> Iterator[str]:
    for page in pages:
        if page.awaits_reader:
            yield f"The handwriting on {page.name} has not been read: it needs careful reading."
        elif not page.lines and not page.figures:
            yield f"No writing was found on {page.name}."
        elif _legibility(page) < _ILLEGIBLE:
            yield f"Little could be read on {page.name}. Is it sideways, upside down or blurred?"


def _legibility(page: Page) -> float:
    """Characters read with confidence, for each line height of writing."""
    read = sum(len(word.text) * word.confidence for line in page.lines for word in line.words)
    return read / max(1, sum(line.level.width / line.level.height for line in page.lines))


def _repeated_pages(pages: Sequence[Page], lines: Sequence[Facts]) -> Iterator[str]:
    latest: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, on_page in groupby(lines, key=lambda line: line.page):
        words = " ".join(line.text for line in on_page).casefold().split()
        pairs = set(pairwise(words[-_SAMPLE_WORDS:]))
        shared = Counter(other for pair in pairs for other in latest[pair][-3:])
        for other, count in shared.most_common(1):
            if count >= max(_FEWEST_PAIRS, _SAME_PAGE * len(pairs)):
                yield f"{pages[number].name} looks like {pages[other].name} scanned twice."
        for pair in pairs:
            latest[pair].append(number)


def _page_numbers(lines: Sequence[Facts], tags: Sequence[Tag]) -> Iterator[str]:
    """Only numbers in one place on their pages count, since a teacher's mark is a number too."""
    places: dict[bool, dict[int, int]] = defaultdict(dict)
    for line, tag in zip(lines, tags, strict=True):
        found = tag == "O" and line.at_edge and _PAGE_NUMBER.fullmatch(line.text)
        if found and int(found[1]):
            places[line.down < 0.5][line.page] = int(found[1])
    printed = max(places.values(), key=len, default={})
    if len(printed) <= (lines[-1].page + 1 if lines else 0) / 2:
        return
    steps = [(printed[a], printed[b], b - a) for a, b in pairwise(printed)]
    if any(number < last for last, number, _ in steps):
        order = ", ".join(map(str, printed.values()))
        yield f"The pages are numbered {order}, so they may be out of order."
        return
    for last, number, apart in steps:
        if number - last > apart:
            yield f"The page numbers jump from {last} to {number}. The script may be incomplete."


def _question_numbers(numbers: Sequence[Number]) -> Iterator[str]:
    present = {int(number[0]) for number in numbers if number[0].isdigit()}
    for last, number in pairwise(numbers):
        if not (last[0].isdigit() and number[0].isdigit()):
            continue
        before, now, step = int(last[0]), int(number[0]), step_between(last, number)
        new_section = step == "restart" and numbers[0][0] == "1"
        if set(range(before + 1, now)) - present or (step == "skip" and before == now):
            yield (
                f"The numbers jump from {spell(last)} to {spell(number)}. A question may have been "
                "skipped, or a page may be missing and the script incomplete."
            )
        elif now < before and not new_section:
            yield (
                f"Question {spell(number)} comes after {spell(last)}. The pages may be out of "
                "order, unless the student chose this order or a new section starts."
            )
