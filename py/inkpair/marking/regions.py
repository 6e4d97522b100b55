"""Changing a class's blank. Marks are kept by question number, which its regions may change."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from inkpair.document import Box
from inkpair.errors import InkpairError
from inkpair.forms.blank import Blank, Field
from inkpair.marking.classroom import Classroom, LineChange, Method, Submission
from inkpair.marking.sheets import paper_of
from inkpair.results import Question

Moves = Mapping[str, str | None]
"""The number that each region had, and the one that it has now. None if it is gone."""

_SAME_REGION = 0.5
"""The share of the smaller box that a region keeps when it is moved or resized, at the least."""


class _Region(NamedTuple):
    number: str
    sheet: int
    picture: str
    field: Field
    box: Box
    """In fractions of its page."""


def with_method(classroom: Classroom, method: Method) -> Classroom:
    """A blank's regions are the paper, unless the teacher has given another.

    Raises InkpairError if the marks on that other paper would stand beside other answers.
    """
    old, new = classroom.method.blank, method.blank
    changed = replace(classroom, method=method)
    if not new or (new == old and classroom.paper):
        return changed
    moves, former = (_moves(old, new), paper_of(old)) if old else ({}, ())
    marked = {mark.number for script in classroom.scripts for mark in script.marks}
    if classroom.paper and classroom.paper != former:
        _check_own_paper(moves, new, marked)
        return changed
    lost = (_loss(x) for x in former if x.number in marked and moves[x.number] is None)
    return replace(
        changed,
        paper=paper_of(new),
        scripts=tuple(_renumbered(script, moves) for script in classroom.scripts),
        errors=(*classroom.errors, *lost),
    )


def _check_own_paper(moves: Moves, blank: Blank, marked: set[str]) -> None:
    numbers = {question.number for question in paper_of(blank)}
    for was, now in moves.items():
        touched = marked & {was, now or was}
        if touched and now != was and (now or was in numbers):
            raise InkpairError(
                f"The blank was not changed, since question {min(touched)} has marks and its "
                "answers would change. Give each region its number on your paper."
            )


def _loss(question: Question) -> str:
    name = f'{question.number} ("{question.text}")' if question.text else question.number
    return (
        f"The blank no longer has question {name}, so its marks, comments and typed answers "
        "were removed. Undo brings them back."
    )


def _renumbered(script: Submission, moves: Moves) -> Submission:
    """A mark that no region had is on no paper, and gives way to one that is."""

    def placed(change: LineChange) -> LineChange:
        number = change.number
        return replace(change, number=moves.get(number, number) or "") if number else change

    moved = [replace(x, number=now) for x in script.marks if (now := moves.get(x.number))]
    unused = [x for x in script.marks if x.number not in {*moves, *moves.values()}]
    pages = (replace(page, changes=tuple(map(placed, page.changes))) for page in script.pages)
    return replace(script, marks=(*moved, *unused), pages=tuple(pages))


def _moves(old: Blank, new: Blank) -> Moves:
    """The closest fits are settled first."""
    before, after = list(_regions(old)), list(_regions(new))
    fits = [
        (-fit, was.field != now.field, was.number, now.number)
        for was in before
        for now in after
        if (fit := _fit(was, now))
    ]
    moves: dict[str, str | None] = dict.fromkeys(region.number for region in before)
    for *_, was, now in sorted(fits):
        if moves[was] is None and now not in moves.values():
            moves[was] = now
    return moves


def _regions(blank: Blank) -> Iterator[_Region]:
    questions = iter(paper_of(blank))
    for sheet, page in enumerate(blank.pages):
        sizes = (page.width, page.height) * 2
        for field in (x for x in page.fields if x.role == "answer"):
            box = Box(*(edge / size for edge, size in zip(field.box, sizes, strict=True)))
            yield _Region(next(questions).number, sheet, page.picture, field, box)


def _fit(was: _Region, now: _Region) -> float:
    """From 0 to 1. On another picture the same place may be another question's."""
    shared = was.box.overlap(now.box) if was.sheet == now.sheet else 0
    smaller, larger = sorted(x.box.width * x.box.height for x in (was, now))
    if shared <= _SAME_REGION * smaller or not shared:
        return 0
    one, other = was.field, now.field
    asks_alike = one.question == other.question or (one.number and one.number == other.number)
    return shared / larger if asks_alike or was.picture == now.picture else 0
