"""The teacher's marks and comments. Inkpair never gives one itself."""

import re
from dataclasses import replace
from typing import Any

from inkpair.errors import InkpairError
from inkpair.marking.classroom import Mark, Paper, Submission
from inkpair.results import Answer, Question

_MARK = re.compile(r"(\d{0,4}(?:[.,]\d{1,2})?)[.,]?|(\d{0,4}) ?½|(?:(\d{1,4}) )?1/2")


def parse_mark(text: str, question: Question) -> float | None:
    """From "2", "2.5", "2,5", "2½" or "2 1/2". Nothing typed is no mark, which is not zero."""
    text = text.strip()
    if not text:
        return None
    found = _MARK.fullmatch(text)
    if not found or found[1] == "":
        raise InkpairError(f'"{text}" is not a mark. Type a number such as 2 or 2.5.')
    mark = float(found[1].replace(",", ".")) if found[1] else int(found[2] or found[3] or 0) + 0.5
    if question.maximum is not None and mark > question.maximum:
        raise InkpairError(f"Question {question.number} is out of {question.maximum:g}.")
    return mark


def set_mark(script: Submission, number: str, mark: float | None) -> Submission:
    return _set(script, number, mark=mark)


def set_comment(script: Submission, number: str, comment: str) -> Submission:
    return _set(script, number, comment=comment)


def set_typed(script: Submission, number: str, typed: str | None) -> Submission:
    return _set(script, number, typed=typed)


def total_of(script: Submission, paper: Paper) -> float | None:
    """None until a question of the paper has a mark."""
    numbers = {question.number for question in paper}
    marks = [x.mark for x in script.marks if x.number in numbers and x.mark is not None]
    return round(sum(marks), 2) if marks else None


def as_marked(answer: Answer, script: Submission) -> Answer:
    """A review's answer with its mark, its comment and any text that the teacher typed for it."""
    mark = _mark_for(script, answer.number)
    if mark.typed is not None:
        answer = replace(answer, text=mark.typed, state="answered" if mark.typed else "blank")
    return replace(answer, mark=mark.mark, comment=mark.comment)


def _mark_for(script: Submission, number: str) -> Mark:
    return next((mark for mark in script.marks if mark.number == number), Mark(number))


def _set(script: Submission, number: str, **fields: Any) -> Submission:
    mark = replace(_mark_for(script, number), **fields)
    others = tuple(other for other in script.marks if other.number != number)
    return replace(script, marks=others if mark == Mark(number) else (*others, mark))
