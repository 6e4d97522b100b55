"""What a field's label says of it, and what the whole blank says of its fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inkpair.forms.blank import Blank, BlankPage, Field, FieldKind

_WHOSE = r"(?:(?:student|pupil|candidate|learner|your|full|first|last|teacher|school)\S* )*"
_DETAIL = re.compile(
    rf"{_WHOSE}(?:(?:sur|fore)?names?(?: of \w+)?|id|(?:roll|reg|adm|index|seat|centre|id)\w*\W*"
    r"(?:no|number)?|no|number|class|section|date|period|grade|group|form|subject|teacher|school"
    r"|student|signature|score|marks?|total|नाम|कक्षा|दिनांक|अनुक्रमांक|নাম|রোল|শ্রেণি)[\W\d_]*",
    re.IGNORECASE,
)
_KINDS: dict[FieldKind, re.Pattern[str]] = {
    "date": re.compile(r"(?:\S+ )?(?:date(?: of \w+)?|d\W?o\W?b|birthday)\W*(?:\(.*)?", re.I),
    "number": re.compile(r"(?:\S+ )?(?:age|roll|(?:tele)?phone|mobile)\W*(?:no|number)?\W*", re.I),
}
_SHORT_LABEL = 6
"""Words."""


def is_detail(label: str) -> bool:
    """Whether it asks who wrote the sheet, or when, rather than a question."""
    return _DETAIL.fullmatch(label) is not None


def kind_for(label: str) -> FieldKind:
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(label)), "text")


def join_pages(pages: Sequence[BlankPage]) -> Blank:
    """Settle what no page can by itself: whether the name is an answer, and what "(b)" is part of.

    On a test the name is a detail. On a form, where all is labels, it is a field like the rest.
    """
    fields = [field for page in pages for field in page.fields]
    asked = [x for x in fields if x.role == "answer" and not is_detail(x.question)]
    labels = [x for x in asked if _is_label(x)]
    is_form = not any(field.number for field in fields) and len(labels) >= max(1, len(asked) / 3)
    settled = _numbered(fields if is_form else list(_with_details(fields)))
    return Blank(tuple(replace(x, fields=tuple(next(settled) for _ in x.fields)) for x in pages))


def _is_label(field: Field) -> bool:
    text = field.question
    return 0 < len(text.split()) <= _SHORT_LABEL and "?" not in text and text[-1] != "="


def _with_details(fields: Sequence[Field]) -> Iterator[Field]:
    """Whatever is labelled ahead of question 1 belongs to the heading too."""
    first = next((at for at, field in enumerate(fields) if field.number), 0)
    for at, field in enumerate(fields):
        in_heading = (at < first and _is_label(field)) or is_detail(field.question)
        is_answer = field.number or field.role == "more" or not in_heading
        yield field if is_answer and (at or field.role != "more") else replace(field, role="detail")


def _numbered(fields: Sequence[Field]) -> Iterator[Field]:
    """A page may start with "(b)" or "(ii)" of a question on the page before."""
    top = part = ""
    for field in fields:
        number = field.number
        if number[:1].isalpha():
            number = top + (part if re.fullmatch(r"[ivx]+", number) else "") + number
        if found := re.match(r"(\d+)([a-h]?)", number):
            top, part = found.groups()
        yield replace(field, number=number)
