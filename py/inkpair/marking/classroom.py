"""What is stored of a class: how its pages are arranged, and all that the teacher decided.

The scans and the machine's `Readings` are large, and are kept beside it under their ids.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from inkpair.document import Box, Language, Page, Tag, Word
from inkpair.forms.blank import Blank
from inkpair.results import Question

Paper = tuple[Question, ...]
Readings = Mapping[str, Page]
"""By the id of a page. One that has not been read yet is absent."""


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """What a glance at a page tells."""

    blank: bool
    layout: str
    """Where its ink lies, as a coarse grid in base64."""


@dataclass(frozen=True, slots=True)
class LineChange:
    """The teacher's word on one line. It is found by its place, and so outlives any reading."""

    box: Box
    """In fractions of the page."""
    turns: int
    """The way up that the page was."""
    tag: Tag | None = None
    words: tuple[Word, ...] | None = None
    number: str | None = None
    """The question that this line's pair answers, or "" for none."""


@dataclass(frozen=True, slots=True)
class PilePage:
    id: str
    """Unique in its class."""
    name: str
    scan: str
    """The id of the file that it is in."""
    index: int = 0
    """Its place in that file, from 0."""
    turns: int = 0
    """Quarter turns clockwise that the teacher chose, from 1 to 4. With 0, the pipeline chooses."""
    fingerprint: Fingerprint | None = None
    folded: bool = False
    """Kept, but neither read nor shown: a blank back, or a page that has been replaced."""
    error: str | None = None
    """Why it could not be read."""
    changes: tuple[LineChange, ...] = ()


@dataclass(frozen=True, slots=True)
class Mark:
    """The teacher's word on one answer."""

    number: str
    mark: float | None = None
    comment: str = ""
    typed: str | None = None
    """The answer's text, where the machine found no line to correct."""


@dataclass(frozen=True, slots=True)
class Submission:
    """One student's script, as it was handed in."""

    id: str
    name: str
    """Of its file or folder, or its place in the pile."""
    pages: tuple[PilePage, ...]
    expected_pages: int | None = None
    doubt: str | None = None
    """Why the pile may have been cut in the wrong place here."""
    student: str | None = None
    """The teacher's choice: a student's key, any other name, or "" for nobody on the roster."""
    marks: tuple[Mark, ...] = ()

    @property
    def open_pages(self) -> tuple[PilePage, ...]:
        """The pages that a review's page numbers count."""
        return tuple(page for page in self.pages if not page.folded)


@dataclass(frozen=True, slots=True)
class Student:
    key: str
    """Unique on the roster, and the same when the roster is loaded again."""
    name: str
    ids: tuple[str, ...]
    """Numbers, user names and addresses. The one that a student would write comes first."""
    row: int
    """In the roster's file, from 0."""


@dataclass(frozen=True, slots=True)
class Roster:
    name: str
    students: tuple[Student, ...]
    columns: tuple[str, ...]
    """Its headings."""
    total_column: int | None
    """Where totals go. With None, they go in a new column."""
    content: str
    """The file in base64, to be handed back with the totals."""


@dataclass(frozen=True, slots=True)
class OwnReader:
    name: str
    id: str
    """Of its file, which is kept with the scans."""


@dataclass(frozen=True, slots=True)
class Method:
    """How a class's pages are read."""

    id: str = ""
    """New at each change. A reading counts only under the method that it was made with."""
    language: Language = "en"
    blank: Blank | None = None
    reader: OwnReader | None = None


@dataclass(frozen=True, slots=True)
class OwnCrf:
    name: str
    content: str


@dataclass(frozen=True, slots=True)
class Classroom:
    name: str
    scripts: tuple[Submission, ...] = ()
    paper: Paper = ()
    roster: Roster | None = None
    errors: tuple[str, ...] = ()
    """A message for each file that gave no pages, and each marked region that was removed."""
    method: Method = Method()
    crf: OwnCrf | None = None
