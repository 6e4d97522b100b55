"""The class that a tab has open: its history, its readings and the reviews of its scripts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from inkpair.document import Page
from inkpair.hosts.browser.wire import decode
from inkpair.marking.classroom import Classroom, OwnCrf, PilePage, Submission
from inkpair.marking.overview import class_result
from inkpair.marking.review import (
    Prepared,
    ScriptReview,
    prepare_script,
    review_script,
    waiting_review,
)
from inkpair.results import Result
from inkpair.tagging.crf import Crf

Facing = tuple[str, int, str]
"""A page's id, its turns and the method's id. Each has its own reading, so undoing is free."""

_KEPT_PREPARED = 8
"""Scripts whose features stay in memory. They take ten times the room of their readings."""
_LONGEST_SCRIPT = 32
"""Pages. More is a pile that has yet to be split, and is not reviewed again for every page."""


class _Basis(NamedTuple):
    """All that a review is made from. Marks and the student are no part of it."""

    records: tuple[str | None, ...]
    failures: tuple[str | None, ...]
    rest: tuple[object, ...]


class _Reviewed(NamedTuple):
    basis: _Basis
    review: ScriptReview
    is_due: bool = False
    """Whether the review only stands in for one."""


class ClassState:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.records: dict[Facing, str] = {}
        """Each `Page` as JSON."""
        self.failures: dict[Facing, str | None] = {}
        self.past: list[Classroom] = []
        self.future: list[Classroom] = []
        self._reviewed: dict[str, _Reviewed] = {}
        self._prepared: dict[object, Prepared] = {}

    def change(self, classroom: Classroom) -> None:
        if classroom != self.classroom:
            self.past.append(self.classroom)
            self.future.clear()
            self.classroom = classroom

    def change_for_good(self, classroom: Classroom) -> None:
        """Nothing is kept of what the class no longer has."""
        self.classroom, self.past, self.future, self._prepared = classroom, [], [], {}
        kept = set(map(self.facing, self.pages()))
        self.records = {key: record for key, record in self.records.items() if key in kept}

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def pages(self) -> list[PilePage]:
        return [page for script in self.classroom.scripts for page in script.pages]

    def facing(self, page: PilePage) -> Facing:
        return page.id, page.turns, self.classroom.method.id

    def readings(self, pages: Iterable[PilePage]) -> "Records":
        found = ((page.id, self.records.get(self.facing(page))) for page in pages)
        return Records({page_id: record for page_id, record in found if record})

    def prepared(self, script: Submission) -> Prepared:
        shown, crf, method = script.open_pages, self.classroom.crf, self.classroom.method
        key = tuple((x.name, self.records.get(self.facing(x))) for x in shown), crf, method.id
        prepared = self._prepared.pop(key, None) or prepare_script(
            script, self.readings(shown), _crf_of(crf) if crf else None, method.blank
        )
        self._prepared[key] = prepared
        if len(self._prepared) > _KEPT_PREPARED:
            del self._prepared[next(iter(self._prepared))]
        return prepared

    def review(self, script: Submission) -> ScriptReview:
        basis, old = self._basis(script), self._reviewed.get(script.id)
        if old is None or old.is_due or old.basis != basis:
            prepared, paper = self.prepared(script), self.classroom.paper
            review = review_script(self._with_failures(script), prepared, paper)
            old = self._reviewed[script.id] = _Reviewed(basis, review)
        return old.review

    def reviews_so_far(self) -> list[ScriptReview]:
        """Quick, since a change that touches several scripts leaves them to `catch_up`."""
        scripts, known = self.classroom.scripts, self._reviewed
        bases = [(script, self._basis(script)) for script in scripts]
        stale = [
            (x, basis) for x, basis in bases if x.id not in known or known[x.id].basis != basis
        ]
        for script, basis in stale:
            is_due = _is_worth_reviewing(basis)
            is_short = len(basis.records) <= _LONGEST_SCRIPT
            is_shown = script.id in known and known[script.id].review.finished
            if is_due and len(stale) == 1 and (is_short or is_shown):
                self.review(script)
            else:
                known[script.id] = _Reviewed(basis, self._stand_in(script), is_due)
        self._reviewed = {script.id: known[script.id] for script in scripts}
        return [each.review for each in self._reviewed.values()]

    @property
    def is_behind(self) -> bool:
        return any(each.is_due for each in self._reviewed.values())

    def catch_up(self) -> None:
        """By one script, so that the teacher's next key never waits for more."""
        due = (x for x in self.classroom.scripts if self._reviewed[x.id].is_due)
        if script := next(due, None):
            self.review(script)

    def reviews(self) -> list[ScriptReview]:
        return [self.review(script) for script in self.classroom.scripts]

    def result(self) -> Result:
        scripts = tuple(map(self._with_failures, self.classroom.scripts))
        return class_result(replace(self.classroom, scripts=scripts), self.reviews())

    def _basis(self, script: Submission) -> _Basis:
        classroom = self.classroom
        facings = [(x.id, x.turns, classroom.method.id) for x in script.pages if not x.folded]
        return _Basis(
            tuple(map(self.records.get, facings)),
            tuple(map(self.failures.get, facings)),
            (script.pages, script.expected_pages, script.doubt, classroom.paper, classroom.crf),
        )

    def _stand_in(self, script: Submission) -> ScriptReview:
        """Its student stays as they were, since the paper has no say in that."""
        waiting, old = waiting_review(script, self.classroom.paper), self._reviewed.get(script.id)
        same_pages = old and old.basis.records == self._basis(script).records
        return replace(waiting, names=old.review.names) if old and same_pages else waiting

    def _with_failures(self, script: Submission) -> Submission:
        """Failures are not stored, so a page is tried again whenever its class is opened."""
        pages = (replace(x, error=self.failures.get(self.facing(x))) for x in script.pages)
        return replace(script, pages=tuple(pages))

    def _step(self, source: list[Classroom], target: list[Classroom]) -> None:
        if source:
            target.append(self.classroom)
            self.classroom = source.pop()


class Records(Mapping[str, Page]):
    """Readings that are unpacked one at a time, as they are wanted."""

    def __init__(self, records: Mapping[str, str]) -> None:
        self.records = records

    def __getitem__(self, page_id: str) -> Page:
        return decode(self.records[page_id], Page)

    def __contains__(self, page_id: object) -> bool:
        return page_id in self.records

    def __iter__(self) -> Iterator[str]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)


def _is_worth_reviewing(basis: _Basis) -> bool:
    done = [
        record or failure for record, failure in zip(basis.records, basis.failures, strict=True)
    ]
    return all(done) or (any(done) and len(done) <= _LONGEST_SCRIPT)


@lru_cache(maxsize=1)
def _crf_of(own: OwnCrf) -> Crf:
    return Crf.from_json(own.name, own.content)
