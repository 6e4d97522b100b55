"""The work of the class worker. site/src/classes/desk.ts lists these methods for the page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from inkpair.document import LineId, Page, Word
from inkpair.errors import InkpairError
from inkpair.hosts.browser.class_state import ClassState
from inkpair.hosts.browser.class_view import Reporter
from inkpair.hosts.browser.wire import decode, encode
from inkpair.marking import arranging, edits, forgetting, marks, paper, pile, regions, sheets
from inkpair.marking.classroom import Classroom, Fingerprint, Method, OwnCrf, PilePage, Submission
from inkpair.marking.overview import marked_script, search_answers
from inkpair.marking.roster import load_roster
from inkpair.tagging.crf import Crf

Cut = Literal["file", "count", "first-pages", "blank"]


@dataclass(frozen=True, slots=True)
class NewPage:
    id: str
    name: str
    scan: str
    index: int
    path: str
    """From the folder or zip that the teacher chose, or "" if they chose the file itself."""


class ClassDesk:
    """Commands change the class and return nothing. Queries return JSON and change nothing."""

    def __init__(self, classroom: str) -> None:
        given = decode(classroom, Classroom)
        if given.method.blank and not given.paper:
            given = replace(given, paper=sheets.paper_of(given.method.blank))
        self.state = ClassState(given)
        self._reporter = Reporter(self.state)

    def news(self) -> str:
        return encode(self._reporter.news())

    def undo(self) -> None:
        self.state.undo()

    def redo(self) -> None:
        self.state.redo()

    def rename(self, name: str) -> None:
        self._set(name=name.strip() or self.state.classroom.name)

    # What the machine found. None of it is a step to undo.

    def set_reading(self, page_id: str, turns: int, method: str, record: str) -> None:
        self.state.records[page_id, turns, method] = record

    def set_failure(self, page_id: str, turns: int, method: str, error: str | None = None) -> None:
        self.state.failures[page_id, turns, method] = error

    def set_fingerprints(self, by_page: str) -> None:
        found = decode(by_page, dict[str, Fingerprint])
        scripts = tuple(pile.with_fingerprints(script, found) for script in self._scripts)
        self.state.classroom = replace(self.state.classroom, scripts=scripts)

    def catch_up(self) -> None:
        self.state.catch_up()

    # How pages are read.

    def set_method(self, method: str) -> None:
        self.state.change(regions.with_method(self.state.classroom, decode(method, Method)))

    def set_crf(self, name: str | None = None, content: str = "") -> None:
        if name is not None:
            Crf.from_json(name, content)
        self._set(crf=None if name is None else OwnCrf(name, content))

    # The pile.

    def add_files(self, pages: str, errors: Iterable[str]) -> None:
        new = decode(pages, list[NewPage])
        added = pile.split_by_file(_pile_pages(pages), _homes(new))
        self._set(scripts=self._scripts + added, errors=(*self.state.classroom.errors, *errors))

    def clear_errors(self) -> None:
        self._set(errors=())

    def add_pages(self, script_id: str, pages: str) -> None:
        scripts, end = self._scripts, len(self._script(script_id).pages)
        for place, page in enumerate(_pile_pages(pages), end):
            scripts = arranging.add_page(scripts, page, script_id, place)
        self._set(scripts=scripts)

    def replace_page(self, page_id: str, pages: str) -> None:
        first, *others = _pile_pages(pages)
        if others:
            raise InkpairError("Choose a file of one page to take this page's place.")
        self._set(scripts=arranging.replace_page(self._scripts, page_id, first))

    def cut_pile(self, how: Cut, count: int) -> None:
        if any(script.marks or script.student for script in self._scripts):
            raise InkpairError(
                "Splitting the whole pile again would lose its marks and names. "
                "Split or join single scripts instead."
            )
        pages, blank = self.state.pages(), self.state.classroom.method.blank
        readings = self.state.readings(pages)
        if how == "count":
            self._set(scripts=pile.split_by_count(pages, count, readings=readings))
        elif how == "first-pages":
            self._set(scripts=pile.split_by_first_pages(pages, readings=readings))
        elif how == "blank" and blank:
            self._set(scripts=pile.split_by_blank(pages, len(blank.pages), readings))
        else:
            self._set(scripts=pile.split_by_file(pages))

    def move_page(self, page_id: str, script_id: str, place: int) -> None:
        self._set(scripts=arranging.move_page(self._scripts, page_id, script_id, place))

    def turn_page(self, page_id: str, turns: int) -> None:
        self._set(scripts=arranging.turn_page(self._scripts, page_id, turns))

    def fold_page(self, page_id: str, folded: bool) -> None:
        self._set(scripts=arranging.fold_page(self._scripts, page_id, folded))

    def split_off(self, page_id: str) -> None:
        self._set(scripts=arranging.split_off(self._scripts, page_id))

    def join_scripts(self, first_id: str, second_id: str) -> None:
        self._set(scripts=arranging.join_scripts(self._scripts, first_id, second_id))

    def accept_pages(self, script_id: str) -> None:
        self._each([script_id], arranging.accept_pages)

    def remove_script(self, script_id: str) -> None:
        self._set(scripts=tuple(script for script in self._scripts if script.id != script_id))

    def forget_student(self, script_id: str, key: str, scans: str) -> None:
        """For good, with no undoing. Either id may be "". `scans` is `with_own_scans`'s."""
        classroom = forgetting.forget_student(self.state.classroom, script_id, key)
        self.state.change_for_good(
            forgetting.with_own_scans(classroom, decode(scans, dict[str, str]))
        )

    # The roster.

    def load_roster(self, name: str, content: Any) -> None:
        self._set(roster=load_roster(name, content.to_bytes()))

    def set_total_column(self, column: int | None = None) -> None:
        roster = self.state.classroom.roster
        self._set(roster=roster and replace(roster, total_column=column))

    def choose_student(self, script_id: str, student: str | None = None) -> None:
        self._each([script_id], lambda script: replace(script, student=student))

    # The paper. Every source gives text, for the teacher to correct and confirm.

    def paper_in_file(self, name: str, content: Any) -> str:
        return encode(paper.paper_text(paper.load_paper(name, content.to_bytes())))

    def paper_on_pages(self, pages: str) -> str:
        return encode(paper.paper_text(paper.paper_from_pages(decode(pages, list[Page]))))

    def paper_in_scripts(self) -> str:
        scripts = [review.script for review in self.state.reviews() if review.script.pairs]
        return encode(paper.paper_text(paper.paper_from_scripts(scripts)))

    def parse_paper(self, text: str) -> str:
        return encode(paper.parse_paper(text))

    def set_paper(self, text: str) -> None:
        self._set(paper=paper.parse_paper(text))

    # Marks and corrections.

    def set_mark(self, script_ids: Iterable[str], number: str, text: str) -> None:
        question = next(x for x in self.state.classroom.paper if x.number == number)
        mark = marks.parse_mark(text, question)
        self._each(script_ids, lambda script: marks.set_mark(script, number, mark))

    def set_comment(self, script_ids: Iterable[str], number: str, comment: str) -> None:
        self._each(script_ids, lambda script: marks.set_comment(script, number, comment))

    def retype_answer(self, script_id: str, number: str, text: str) -> None:
        self._edit(script_id, edits.retype_answer, number, text)

    def retype_pair(self, script_id: str, pair: int, part: edits.Part, text: str) -> None:
        self._edit(script_id, edits.retype_pair, pair, part, text)

    def correct_word(self, script_id: str, page: int, line: int, place: int, word: str) -> None:
        prepared = self.state.prepared(self._script(script_id))
        at, new = LineId(page, line), decode(word, Word)
        self._each([script_id], lambda script: edits.correct_word(script, prepared, at, place, new))

    def place_pair(self, script_id: str, pair: int, number: str) -> None:
        self._edit(script_id, edits.place_pair, pair, number)

    def merge_pair(self, script_id: str, pair: int) -> None:
        self._edit(script_id, edits.merge_pair, pair)

    def split_pair(self, script_id: str, page: int, line: int) -> None:
        self._edit(script_id, edits.split_pair, LineId(page, line))

    def search(self, query: str) -> str:
        scripts = list(map(marked_script, self._scripts, self.state.reviews_so_far()))
        return encode(search_answers(query, scripts))

    def prepare(self, script_id: str) -> str:
        """Does, while the teacher types, the half of an edit that needs none of their words."""
        self.state.prepared(self._script(script_id))
        return encode(None)

    @property
    def _scripts(self) -> tuple[Submission, ...]:
        return self.state.classroom.scripts

    def _script(self, script_id: str) -> Submission:
        return next(script for script in self._scripts if script.id == script_id)

    def _set(self, **fields: Any) -> None:
        self.state.change(replace(self.state.classroom, **fields))

    def _each(self, script_ids: Iterable[str], change: Callable[[Submission], Submission]) -> None:
        chosen = set(script_ids)
        self._set(scripts=tuple(change(x) if x.id in chosen else x for x in self._scripts))

    def _edit(self, script_id: str, edit: Callable[..., Submission], *args: object) -> None:
        script = self._script(script_id)
        edited = edit(script, self.state.prepared(script), self.state.review(script), *args)
        self._each([script_id], lambda _: edited)


def _homes(pages: Sequence[NewPage]) -> list[str] | None:
    if not any(page.path for page in pages):
        return None
    files = {page.scan: page.name for page in reversed(pages)}
    places = [(x.path or files[x.scan]).partition("/")[::2] for x in pages]
    return pile.script_names(places, lone_is_class=True)


def _pile_pages(pages: str) -> list[PilePage]:
    return [PilePage(x.id, x.name, x.scan, x.index) for x in decode(pages, list[NewPage])]
