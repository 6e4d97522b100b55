"""What no page of a blank can settle alone: whether a name is an answer, and what "(b)" is of."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inkpair.forms.blank import Blank, BlankPage, Field
from inkpair.worksheets.labels import is_detail, is_label, is_sum, speaks_of_a_test


def join_pages(pages: Sequence[BlankPage]) -> Blank:
    """On a test the name is a detail. On a form, where all is labels, it is a field like any."""
    fields = [field for page in pages for field in page.fields]
    settled = _numbered(fields if _is_form(pages, fields) else list(_with_details(fields)))
    return Blank(tuple(replace(x, fields=tuple(next(settled) for _ in x.fields)) for x in pages))


def _is_form(pages: Sequence[BlankPage], fields: Sequence[Field]) -> bool:
    asked = [x.question for x in fields if x.role == "answer" and not is_detail(x.question)]
    labels = [text for text in asked if is_label(text) and not is_sum(text)]
    is_test = any(field.number for field in fields) or any(
        speaks_of_a_test(line.text) for page in pages for line in page.lines
    )
    return not is_test and len(labels) >= len(asked) / 3


def _with_details(fields: Sequence[Field]) -> Iterator[Field]:
    """Whatever is labelled ahead of question 1 belongs to the heading too."""
    first = next((at for at, field in enumerate(fields) if field.number), 0)
    detail = True
    for at, field in enumerate(fields):
        if field.role != "more":
            in_heading = at < first and is_label(field.question)
            detail = not field.number and (in_heading or is_detail(field.question))
        yield replace(field, role="detail") if detail else field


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
