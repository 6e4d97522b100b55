"""The class that a tab has open: its history, its readings, and what the page shows of them."""

from dataclasses import dataclass, replace

from inkpair.document import Page, Word
from inkpair.marking.arranging import pile_warnings
from inkpair.marking.classroom import Classroom, Paper, PilePage, Readings, Submission
from inkpair.marking.matching import Match
from inkpair.marking.overview import class_result, class_words, group_answers, match_class
from inkpair.marking.paper import paper_text
from inkpair.marking.review import (
    Prepared,
    ScriptReview,
    changes_by_line,
    prepare_script,
    review_script,
)
from inkpair.results import Absentee, Result, Script

Facing = tuple[str, int]
"""A page's id and its turns. Each way up has its own reading, so undoing a turn costs nothing."""


@dataclass(frozen=True, slots=True)
class CorrectedLine:
    page: int
    line: int
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class ScriptView:
    script: Script | None
    """None while it is as the last view had it."""
    match: Match
    settled: bool
    finished: bool
    pile_warnings: tuple[str, ...]
    warnings: tuple[str, ...]
    """About its pages and answers. None is about its student, so none gives away a name."""
    corrected: tuple[CorrectedLine, ...]


@dataclass(frozen=True, slots=True)
class ClassView:
    classroom: Classroom
    changed: bool
    """Whether the classroom differs from the last view's, and so has to be stored."""
    scripts: tuple[ScriptView, ...]
    groups: tuple[tuple[tuple[int, ...], ...], ...]
    """For each question, the places of the scripts that give each answer."""
    absent: tuple[Absentee, ...]
    paper_text: str
    known_words: tuple[str, ...]
    can_undo: bool
    can_redo: bool


@dataclass(frozen=True, slots=True)
class Reviewed:
    """A review, with all that it was made from."""

    pages: tuple[PilePage, ...]
    readings: tuple[Page | None, ...]
    script: Submission
    paper: Paper
    prepared: Prepared
    review: ScriptReview


class ClassState:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = self._viewed = classroom
        self.readings: dict[Facing, Page] = {}
        self.failures: dict[Facing, str | None] = {}
        self._past: list[Classroom] = []
        self._future: list[Classroom] = []
        self._reviews: dict[str, Reviewed] = {}
        self._sent: dict[str, Script] = {}

    def change(self, classroom: Classroom) -> None:
        if classroom != self.classroom:
            self._past.append(self.classroom)
            self._future.clear()
            self.classroom = classroom

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def pages(self) -> list[PilePage]:
        return [page for script in self.classroom.scripts for page in script.pages]

    def current_readings(self) -> Readings:
        """Of each page, the way up that it is now."""
        found = ((page.id, self.readings.get((page.id, page.turns))) for page in self.pages())
        return {page_id: reading for page_id, reading in found if reading}

    def reviewed(self, script: Submission) -> Reviewed:
        """Only what a change has touched is worked out again. A mark touches nothing."""
        script = replace(self._with_failures(script), marks=(), student=None)
        pages, paper = script.open_pages, self.classroom.paper
        readings = tuple(self.readings.get((page.id, page.turns)) for page in pages)
        bare = tuple(replace(page, changes=()) for page in pages)
        old = self._reviews.get(script.id)
        if old and (old.pages, old.readings) == (bare, readings):
            if (old.script, old.paper) == (script, paper):
                return old
            prepared = old.prepared
        else:
            prepared = prepare_script(script, self.current_readings())
        review = review_script(script, prepared, paper)
        self._reviews[script.id] = Reviewed(bare, readings, script, paper, prepared, review)
        return self._reviews[script.id]

    def reviews(self) -> list[ScriptReview]:
        return [self.reviewed(script).review for script in self.classroom.scripts]

    def result(self) -> Result:
        scripts = tuple(map(self._with_failures, self.classroom.scripts))
        return class_result(replace(self.classroom, scripts=scripts), self.reviews())

    def view(self) -> ClassView:
        classroom, reviews, result = self.classroom, self.reviews(), self.result()
        matches = match_class(classroom, reviews)
        rows = list(zip(classroom.scripts, result.scripts, matches, reviews, strict=True))
        view = ClassView(
            classroom=classroom,
            changed=classroom is not self._viewed,
            scripts=tuple(self._script_view(*row) for row in rows),
            groups=tuple(group_answers(x.number, result.scripts) for x in classroom.paper),
            absent=result.absent,
            paper_text=paper_text(classroom.paper),
            known_words=tuple(class_words(classroom)),
            can_undo=bool(self._past),
            can_redo=bool(self._future),
        )
        self._viewed = classroom
        self._sent = {stored.id: script for stored, script, *_ in rows}
        return view

    def _script_view(
        self, stored: Submission, script: Script, match: Match, review: ScriptReview
    ) -> ScriptView:
        news = None if self._sent.get(stored.id) == script else script
        warnings = pile_warnings(stored), review.script.warnings
        changes = changes_by_line(stored, self._reviews[stored.id].prepared.pages).items()
        corrected = tuple(CorrectedLine(*at, x.words) for at, x in changes if x.words is not None)
        return ScriptView(news, match, match.settled, review.finished, *warnings, corrected)

    def _with_failures(self, script: Submission) -> Submission:
        """Failures are not stored, so a page is tried again whenever its class is opened."""
        pages = (replace(x, error=self.failures.get((x.id, x.turns))) for x in script.pages)
        return replace(script, pages=tuple(pages))

    def _step(self, source: list[Classroom], target: list[Classroom]) -> None:
        if source:
            target.append(self.classroom)
            self.classroom = source.pop()
