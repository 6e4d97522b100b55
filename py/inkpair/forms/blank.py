"""The unfilled sheet and its answer regions. It holds nothing that a student wrote.

Coordinates are pixels of a blank page's own picture.
"""

from dataclasses import dataclass
from typing import Literal, get_args

from inkpair.document import Box

FieldKind = Literal["text", "number", "date", "list", "choice"]
"""A list is written out, as one of the field's `values`. A choice is marked among its `options`."""
FIELD_KINDS: tuple[FieldKind, ...] = get_args(FieldKind)

FieldRole = Literal["answer", "more", "detail"]
"""The answer to a question of its own, more of the answer in the field before it, or a detail
such as the student's name, which is read after its label and makes no pair."""
FIELD_ROLES: tuple[FieldRole, ...] = get_args(FieldRole)


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    """As it is given for an answer: "c) ROM"."""
    box: Box
    """Around its words and whatever stands before them to be marked."""
    target: Box | None = None
    """Its check box, bubble or letter, if it has one."""


@dataclass(frozen=True, slots=True)
class Field:
    """A region to be filled in. The teacher may change anything here."""

    box: Box
    number: str = ""
    """As in "2b". A form's fields have none, and go by their question."""
    question: str = ""
    kind: FieldKind = "text"
    role: FieldRole = "answer"
    cells: int = 0
    """How many equal boxes, one for each letter, it is divided into. 0 for free writing."""
    options: tuple[Option, ...] = ()
    several: bool = False
    """Whether more than one option may be marked."""
    values: tuple[str, ...] = ()
    label: Box | None = None
    """Where its question is printed."""

    @property
    def is_choice(self) -> bool:
        """With no options, it is read as text."""
        return self.kind == "choice" and bool(self.options)


@dataclass(frozen=True, slots=True)
class Print:
    """A line of the blank's own text."""

    text: str
    box: Box


@dataclass(frozen=True, slots=True)
class BlankPage:
    width: int
    height: int
    picture: str
    """The print, level and on white, as a grey PNG's data URL. Scans are aligned to this."""
    lines: tuple[Print, ...]
    fields: tuple[Field, ...]
    """In the order of their pairs."""


@dataclass(frozen=True, slots=True)
class Blank:
    pages: tuple[BlankPage, ...]
