"""Gathering tagged lines into questions with their answers, across any page breaks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from inkpair.document import Tag, confidence_of
from inkpair.numbering.sequence import Number, Numbered, follow_numbers
from inkpair.tagging.facts import Facts

_CONTINUED = re.compile(r"\W*cont(?:d|inued|inuation|\b)\W*", re.IGNORECASE)
_CLEAR = 0.9
_SHORTEST_PREAMBLE = 3
"""Lines. Unnumbered question text this long, just before a numbered question, sets its scene."""


@dataclass(slots=True)
class Group:
    """A pair in the making. Lines are indices into the script's whole sequence."""

    question: list[int] = field(default_factory=list)
    answer: list[int] = field(default_factory=list)
    number: Number = ()
    guessed: bool = False
    given: bool = False
    """A blank says what it asks and what its number is, if any. That number is kept in one part."""
    starts: dict[int, int] = field(default_factory=dict)
    """For each line that has a marker, the character at which its text starts."""

    @property
    def first(self) -> int:
        return (self.question or self.answer)[0]


def group_lines(lines: Sequence[Facts], tags: Sequence[Tag]) -> list[Group]:
    """Every line that is not tagged O lands in exactly one group."""
    groups = _part_answer_sheet(_split(tags), lines)
    for group in groups:
        first = lines[group.first]
        if first.is_verbatim and (given := first.line.given):
            group.given, group.number = True, (given.number,) if given.number else ()
    opened = [group for group in groups if not group.given and tags[group.first] != "I-A"]
    candidates = [lines[group.first].as_candidate(group.first, None) for group in opened]
    for group, numbered in zip(opened, follow_numbers(candidates), strict=True):
        _give_number(group, numbered, lines[group.first])
        if group.question and group.answer and not lines[group.answer[0]].is_verbatim:
            group.starts[group.answer[0]] = _answer_start(group, lines)
    for group, following in pairwise(groups):
        lacks_a = group.number and following.number == (*group.number, "b")
        if lacks_a and group.answer and not group.given:
            group.number, group.guessed = (*group.number, "a"), True
    return _join_scattered(_join_stems(groups, lines), lines)


def _split(tags: Sequence[Tag]) -> list[Group]:
    groups: list[Group] = []
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        answered = bool(groups and groups[-1].answer)
        if not groups or tag == "B-Q" or (answered and tag != "I-A"):
            groups.append(Group())
        (groups[-1].question if tag.endswith("Q") else groups[-1].answer).append(index)
    return groups


def _part_answer_sheet(groups: list[Group], lines: Sequence[Facts]) -> list[Group]:
    """Where numbered answers follow a list of questions, the first is not the last question's."""
    parted: list[Group] = []
    for group, following in zip_longest(groups, groups[1:]):
        after_unanswered = bool(parted) and not parted[-1].answer
        if after_unanswered and _starts_answer_sheet(group, following, lines):
            parted += [Group(question=group.question), Group(answer=group.answer)]
        else:
            parted.append(group)
    return parted


def _starts_answer_sheet(group: Group, following: Group | None, lines: Sequence[Facts]) -> bool:
    if not (group.question and group.answer and lines[group.answer[0]].marker.parts):
        return False
    if lines[group.answer[0]].text.isdigit() or lines[group.answer[0]].line.given:
        return False
    if following is not None:
        return not following.question and bool(lines[following.first].marker.parts)
    return lines[group.answer[0]].page > lines[group.question[-1]].page and not group.answer[1:]


def _give_number(group: Group, numbered: Numbered, line: Facts) -> None:
    group.number = numbered.number
    group.guessed = bool(numbered.number) and numbered.reading is None
    if numbered.step not in ("next", "next part", "first") and _starts_with_quantity(line):
        group.number = ()
    elif numbered.reading:
        group.starts[group.first] = numbered.reading.length
    elif group.guessed and not _starts_with_quantity(line):
        group.starts[group.first] = line.marker.length
    else:
        group.starts[group.first] = _unnumbered_start(line)


def _starts_with_quantity(line: Facts) -> bool:
    """As in "20 seconds": a bare number in the text's own column, before a word with no capital."""
    runs_on = line.body[:1].isalpha() and not line.body[0].isupper()
    return line.marker.style == "1" and runs_on and line.indent > -0.4


def _unnumbered_start(line: Facts) -> int:
    """A word that only looks like a marker stays if it was clearly read and nothing sets it off."""
    marker = line.marker
    set_off = line.indent < -0.4 or not line.text[: marker.ends[0]].strip().isalnum()
    is_a_word = marker.role and not marker.exact and confidence_of(line.line.words[:1]) > _CLEAR
    return 0 if is_a_word and not set_off else marker.ends[0]


def _answer_start(group: Group, lines: Sequence[Facts]) -> int:
    """In "Ans 3. ...", the 3 is a marker only if it is the question's own number."""
    line, number = lines[group.answer[0]], group.number
    if line.marker.is_capital_a and line.body and lines[group.first].marker.role == "question":
        has_options = any(lines[i].marker.parts == ("b",) for i in group.question + group.answer)
        return 0 if has_options else line.marker.length
    marker, written = line.marker, line.text[: line.marker.length]
    closed = marker.style[-1:] in ".):" or not line.body[:1].islower()
    own = marker.parts and marker.parts in (number, number[:1]) and line.body and closed
    first_of_list = marker.parts == ("1",) and not re.search(r"\w\W?1", written)
    if own and marker.role and not first_of_list:
        return marker.length
    return 0 if marker.role == "question" else _unnumbered_start(line)


def _join_stems(groups: list[Group], lines: Sequence[Facts]) -> list[Group]:
    """A shared stem opens the question of its first sub-part."""
    joined: list[Group] = []
    for group in groups:
        if joined and _is_stem(joined[-1], group, lines):
            stem = joined.pop()
            group.question[:0] = stem.question + stem.answer
            group.starts |= stem.starts
        joined.append(group)
    return joined


def _is_stem(stem: Group, part: Group, lines: Sequence[Facts]) -> bool:
    if stem.given or part.given:
        return False
    if any(lines[index].text[stem.starts.get(index, 0) :] for index in stem.answer):
        return False
    if stem.number:
        return (
            len(part.number) > len(stem.number) and part.number[: len(stem.number)] == stem.number
        )
    return bool(part.number and part.question) and len(stem.question) >= _SHORTEST_PREAMBLE


def _join_scattered(groups: list[Group], lines: Sequence[Facts]) -> list[Group]:
    """Send an answer back to its question, or to its own beginning if it says "continued"."""
    latest: dict[Number, Group] = {}
    kept = []
    for group in groups:
        was_read = group.number and not (group.guessed or group.given)
        home = latest.get(group.number) if was_read else None
        start = group.starts.get(group.first, 0)
        continued = _CONTINUED.match(lines[group.first].text, start)
        if home and (continued or not (home.answer or group.question)):
            home.answer += group.question + group.answer
            home.starts |= group.starts | {group.first: continued.end() if continued else start}
        else:
            latest[group.number] = group
            kept.append(group)
    return kept
