"""What the page is told after each command: only what has changed, whatever the class's size.

A field that is None is as it was.
"""

from dataclasses import dataclass, replace
from typing import TypeVar

from inkpair.hosts.browser.class_state import ClassState
from inkpair.marking.arranging import pile_warnings
from inkpair.marking.classroom import Classroom, Student, Submission
from inkpair.marking.marks import total_of
from inkpair.marking.matching import Claim, Match
from inkpair.marking.overview import (
    absentees,
    claims_of,
    corrected_words,
    gist_of,
    marked_script,
    match_class,
    paper_words,
)
from inkpair.marking.paper import paper_text
from inkpair.marking.review import CorrectedLine, ScriptReview
from inkpair.results import Script

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Head:
    classroom: Classroom
    """Without its scripts."""
    paper_text: str
    paper_words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Handed:
    """A script as it is stored."""

    stored: Submission
    total: float | None
    pile_warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Read:
    script: Script
    """Without marks or a student. None of its warnings gives away a name."""
    gists: tuple[str | None, ...]
    """For each answer, what it shares with those that may be marked with it."""
    finished: bool
    rescan: tuple[str, ...]
    corrected: tuple[CorrectedLine, ...]
    words: tuple[str, ...]
    """That the teacher typed."""


@dataclass(frozen=True, slots=True)
class Owned:
    match: Match
    settled: bool


@dataclass(frozen=True, slots=True)
class ScriptNews:
    id: str
    handed: Handed | None
    read: Read | None
    owned: Owned | None


@dataclass(frozen=True, slots=True)
class ClassNews:
    head: Head | None
    order: tuple[str, ...] | None
    """The ids of the scripts."""
    scripts: tuple[ScriptNews, ...]
    absent: tuple[Student, ...] | None
    changed: bool
    """Whether the classroom has, and so must be stored."""
    can_undo: bool
    can_redo: bool
    is_behind: bool
    """Whether `catch_up` has work to do."""


class Reporter:
    """Remembers what the page has been told."""

    def __init__(self, state: ClassState) -> None:
        self._state = state
        self._told: dict[str, object] = {}
        self._scripts: dict[str, tuple[Submission, ScriptReview, Match]] = {}
        self._matched: tuple[list[Claim], object] | None = None
        self._matches: tuple[Match, ...] = ()

    def news(self) -> ClassNews:
        state, classroom = self._state, self._state.classroom
        reviews = state.reviews_so_far()
        matches = self._match(classroom, reviews)
        head = self._if_new("head", replace(classroom, scripts=()))
        rows = list(zip(classroom.scripts, reviews, matches, strict=True))
        scripts = tuple(self._script_news(*x) for x in rows if self._scripts.get(x[0].id) != x)
        self._scripts = {row[0].id: row for row in rows}
        return ClassNews(
            head=_head(head) if head else None,
            order=self._if_new("order", tuple(self._scripts)),
            scripts=scripts,
            absent=self._if_new("absent", absentees(classroom, matches)),
            changed=self._if_new("class", classroom) is not None,
            can_undo=bool(state.past),
            can_redo=bool(state.future),
            is_behind=state.is_behind,
        )

    def _if_new(self, name: str, value: T) -> T | None:
        is_new, self._told[name] = self._told.get(name) != value, value
        return value if is_new else None

    def _match(self, classroom: Classroom, reviews: list[ScriptReview]) -> tuple[Match, ...]:
        basis = claims_of(classroom, reviews), classroom.roster
        if basis != self._matched:
            self._matched, self._matches = basis, match_class(classroom, reviews)
        return self._matches

    def _script_news(self, script: Submission, review: ScriptReview, match: Match) -> ScriptNews:
        old_script, old_review, old_match = self._scripts.get(script.id, (None, None, None))
        is_read_alike = old_script and review is old_review and _typed(script) == _typed(old_script)
        is_same = script is old_script and review is old_review
        total = total_of(script, self._state.classroom.paper)
        return ScriptNews(
            script.id,
            None if is_same else Handed(script, total, pile_warnings(script)),
            None if is_read_alike else _read(script, review),
            None if match == old_match else Owned(match, match.settled),
        )


def _head(classroom: Classroom) -> Head:
    return Head(classroom, paper_text(classroom.paper), tuple(paper_words(classroom.paper)))


def _typed(script: Submission) -> dict[str, str]:
    return {mark.number: mark.typed for mark in script.marks if mark.typed is not None}


def _read(stored: Submission, review: ScriptReview) -> Read:
    typed = tuple(replace(x, mark=None, comment="") for x in stored.marks if x.typed is not None)
    script = marked_script(replace(stored, marks=typed), review) if typed else review.script
    gists = tuple(gist_of(answer, script) for answer in script.answers)
    words = tuple(corrected_words(review))
    return Read(script, gists, review.finished, review.rescan, review.corrected, words)
