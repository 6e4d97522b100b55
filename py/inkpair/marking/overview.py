"""Across the class: identical answers, search, and the result that every export is made from."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inkpair.language.vocabulary import clear_words, gather_known_words
from inkpair.marking.classroom import Classroom, Paper, Student, Submission
from inkpair.marking.marks import as_marked, total_of
from inkpair.marking.matching import Claim, Match, match_students
from inkpair.marking.review import ScriptReview
from inkpair.results import Absentee, Answer, Result, Script

_SHORT_ANSWER = 80
"""In characters."""
_ORDINARY_WORD = re.compile(r"\b[^\W\d_]{4,}\b")
"""Shorter ones keep their case: CO is not Co, nor mA MA."""


@dataclass(frozen=True, slots=True)
class Hit:
    script: int
    number: str
    """Of the question."""


def gist_of(answer: Answer, script: Script) -> str | None:
    """What short answers that say the same have in common, as do blanks. They are marked as one.

    An answer with a drawing, or that could not be read, has none. Signs, digits and decimal points
    all count: -1.5 is not 15.
    """
    drawn = any(script.pairs[place].figures for place in answer.pairs)
    if drawn or answer.state not in ("answered", "blank") or len(answer.text) > _SHORT_ANSWER:
        return None
    words = " ".join(unicodedata.normalize("NFC", answer.text).split())
    lowered = _ORDINARY_WORD.sub(lambda word: word[0].casefold(), words)
    return re.sub(r"(?<=\w) ?\.$", "", lowered)


def search_answers(query: str, scripts: Sequence[Script]) -> tuple[Hit, ...]:
    """Answers whose text or comment has every word of the query, in any case, accents or not."""
    words = _folded(query).split()
    return tuple(
        Hit(place, answer.number)
        for place, script in enumerate(scripts if words else ())
        for answer in script.answers
        for text in [_folded(f"{answer.text} {answer.comment}")]
        if all(word in text for word in words)
    )


def paper_words(paper: Paper) -> frozenset[str]:
    """What the readers should expect."""
    return gather_known_words(paper=" ".join(question.text for question in paper))


def corrected_words(review: ScriptReview) -> frozenset[str]:
    """Those that the teacher typed, which the readers should expect too."""
    return clear_words(x for line in review.corrected for x in line.words if x.confidence >= 1)


def claims_of(classroom: Classroom, reviews: Sequence[ScriptReview]) -> list[Claim]:
    """`reviews` has one for each of the class's scripts, in their order."""
    return [
        Claim(review.names, script.name, script.student)
        for script, review in zip(classroom.scripts, reviews, strict=True)
    ]


def match_class(classroom: Classroom, reviews: Sequence[ScriptReview]) -> tuple[Match, ...]:
    students = classroom.roster.students if classroom.roster else ()
    return match_students(claims_of(classroom, reviews), students)


def absentees(classroom: Classroom, matches: Sequence[Match]) -> tuple[Student, ...]:
    """A student who is only proposed for a script neither has it nor is absent."""
    present = {match.student for match in matches}
    students = classroom.roster.students if classroom.roster else ()
    return tuple(student for student in students if student.key not in present)


def marked_script(script: Submission, review: ScriptReview) -> Script:
    answers = tuple(as_marked(answer, script) for answer in review.script.answers)
    return replace(review.script, answers=answers)


def class_result(classroom: Classroom, reviews: Sequence[ScriptReview]) -> Result:
    students = {x.key: x for x in classroom.roster.students} if classroom.roster else {}
    matches = match_class(classroom, reviews)
    scripts = []
    for script, review, match in zip(classroom.scripts, reviews, matches, strict=True):
        student = students.get(match.student or "")
        doubt = () if match.settled or not students else (_doubt_about(student),)
        scripts.append(
            replace(
                marked_script(script, review),
                student=match.name,
                student_id=_first_id(student) if student and match.settled else None,
                total=total_of(script, classroom.paper),
                warnings=(*doubt, *review.script.warnings),
            )
        )
    absent = [Absentee(x.name, _first_id(x)) for x in absentees(classroom, matches)]
    failures = [page.error for x in classroom.scripts for page in x.open_pages if page.error]
    errors = (*classroom.errors, *failures)
    return Result(
        scripts=tuple(scripts), errors=errors, paper=classroom.paper, absent=tuple(absent)
    )


def _doubt_about(student: Student | None) -> str:
    if student is None:
        return "This script has not been matched to anyone on the roster."
    return f"This script may be {student.name}'s, but that has not been confirmed."


def _first_id(student: Student) -> str | None:
    return next(iter(student.ids), None)


def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
