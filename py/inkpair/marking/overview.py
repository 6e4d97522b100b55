"""Across the class: identical answers, search, and the result that every export is made from."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inkpair.document import Edits, LineId
from inkpair.language.vocabulary import gather_known_words
from inkpair.marking.classroom import Classroom, Student, Submission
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


def group_answers(number: str, scripts: Sequence[Script]) -> tuple[tuple[int, ...], ...]:
    """Every script's place, gathered by its answer to one question. The largest group is first.

    Short answers that say the same share a group, and so do blanks. One with a drawing, or that
    could not be read, is always alone. The scripts are those of `marked_script`.
    """
    groups: dict[str | int, list[int]] = defaultdict(list)
    for place, script in enumerate(scripts):
        answer = next(answer for answer in script.answers if answer.number == number)
        groups[_gist(answer.text) if _can_be_grouped(answer, script) else place].append(place)
    return tuple(sorted(map(tuple, groups.values()), key=len, reverse=True))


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


def class_words(classroom: Classroom) -> frozenset[str]:
    """What the readers should expect: the paper's words, and those that the teacher corrected."""
    edits = [
        Edits(words={LineId(0, 0): tuple(word for word in change.words if word.confidence >= 1)})
        for script in classroom.scripts
        for page in script.pages
        for change in page.changes
        if change.words
    ]
    return gather_known_words(edits=edits, paper=" ".join(x.text for x in classroom.paper))


def match_class(classroom: Classroom, reviews: Sequence[ScriptReview]) -> tuple[Match, ...]:
    """`reviews` has one for each of the class's scripts, in their order."""
    claims = [
        Claim(review.names, script.name, script.student)
        for script, review in zip(classroom.scripts, reviews, strict=True)
    ]
    return match_students(claims, classroom.roster.students if classroom.roster else ())


def marked_script(script: Submission, review: ScriptReview) -> Script:
    answers = tuple(as_marked(answer, script) for answer in review.script.answers)
    return replace(review.script, answers=answers)


def class_result(classroom: Classroom, reviews: Sequence[ScriptReview]) -> Result:
    """A student who is only proposed for a script neither has it nor is absent."""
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
    present = {match.student for match in matches}
    absent = [Absentee(x.name, _first_id(x)) for key, x in students.items() if key not in present]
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


def _can_be_grouped(answer: Answer, script: Script) -> bool:
    drawn = any(script.pairs[place].figures for place in answer.pairs)
    return answer.state in ("answered", "blank") and len(answer.text) <= _SHORT_ANSWER and not drawn


def _gist(text: str) -> str:
    """Signs, digits and decimal points all count: -1.5 is not 15."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    lowered = _ORDINARY_WORD.sub(lambda word: word[0].casefold(), words)
    return re.sub(r"(?<=\w) ?\.$", "", lowered)


def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
