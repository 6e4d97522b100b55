"""How like each student of a roster the name and number on a script are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from inkpair.marking.classroom import Student
from inkpair.marking.names import WrittenName
from inkpair.marking.tables import plain
from inkpair.numbering.scripts import latin_digits

# A likeness is 1 for a name or a number read exactly, and the two add up.
SURE = 0.62
WORTH_SUGGESTING = 0.4
_PART_OF_NAME = 0.85
"""What a first name or a surname alone is worth."""
UNLABELLED = 0.95
_SHORTEST_UNLABELLED_NUMBER = 4
"""Anything shorter may be a date, a mark or a page number."""
_MISREAD_NUMBER = 0.4
"""For a number with one wrong digit, which is as likely to be the next student's."""
_MISREAD_SHORT_NUMBER = 0.2
"""Too little to suggest: a fifth of a class is one digit from any roll number."""
_OTHER_READING = 0.55
"""For a number that a reader thought less likely."""
_SHORTLIST = 6
_STRAY_LABEL = re.compile(r"[^:]{1,20}:|\w?(?:name|nom)(?=\w{3})", re.IGNORECASE)
"""One that was misread, or that ran into the name after it."""
_LOOK_ALIKES = str.maketrans("oilszb", "011528")


@dataclass(frozen=True, slots=True)
class Likeness:
    score: float
    written: WrittenName | None
    name: float = 0
    number: float = 0


_UNLIKE = Likeness(0, None)


class _Index:
    """A roster by letter pairs. Comparing every name with every other is too slow in a browser."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = {student.key: student for student in students}
        self._forms = {student.key: dict(_forms(student.name)) for student in students}
        self._holders: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._numbers: dict[str, set[str]] = defaultdict(set)
        self._near: dict[str, set[str]] = defaultdict(set)
        for student in students:
            for pair in pairwise(f" {plain(student.name)} "):
                self._holders[pair].add(student.key)
            for number in filter(None, map(_as_number, student.ids)):
                self._numbers[_unpadded(number)].add(student.key)
                for form in _with_one_unknown(number):
                    self._near[form].add(student.key)
        self.compare = lru_cache(maxsize=2048)(self._compare)

    def _compare(self, names: tuple[WrittenName, ...], file: str) -> dict[str, Likeness]:
        """The students who bear any likeness, the likeliest first.

        Beside a clear name under its label, a stray word is no rival, though it be "May" or "Mark".
        """
        labelled = [name for name in names if name.kind != "unlabelled"]
        found = self._likenesses(labelled, file)
        is_clear = any(x.name >= SURE and x.written for x in found.values())
        return found if is_clear else self._likenesses(names, file)

    def _likenesses(self, names: Sequence[WrittenName], file: str) -> dict[str, Likeness]:
        readings = list(_readings(names, file))
        by_number = _best(
            (key, Likeness(weight * score, written))
            for text, weight, written in readings
            for key, score in self._like_number(text, written)
        )
        by_name = _best(
            (key, Likeness(weight * score, written))
            for text, weight, written in readings
            for key, score in self._like_name(text, by_number)
        )
        both = {
            key: _joined(by_name.get(key, _UNLIKE), by_number.get(key, _UNLIKE))
            for key in by_name | by_number
        }
        return dict(sorted(both.items(), key=lambda item: (-item[1].score, item[0])))

    def _like_name(self, text: str, also: Iterable[str]) -> Iterator[tuple[str, float]]:
        words = " ".join(word for word in plain(text).split() if not word.isdigit())
        letters = words.replace(" ", "")
        pairs = {*pairwise(f" {words} "), *pairwise(letters)}
        shared = Counter(key for pair in pairs for key in self._holders.get(pair, ()))
        shortlist = sorted(shared, key=lambda key: (-shared[key], len(key), key))[:_SHORTLIST]
        for key in {*shortlist, *(key for key in also if key in shared)}:
            likenesses = (
                worth * Levenshtein.normalized_similarity(letters, form)
                for form, worth in self._forms[key].items()
            )
            yield key, max(likenesses, default=0)

    def _like_number(self, text: str, written: WrittenName | None) -> Iterator[tuple[str, float]]:
        labelled = written is not None and written.kind == "number"
        for number in filter(None, {_as_number(word) for word in [text, *text.split()]}):
            is_long = len(_unpadded(number)) >= _SHORTEST_UNLABELLED_NUMBER
            if labelled or is_long:
                yield from ((key, 1.0) for key in self._numbers.get(_unpadded(number), ()))
                misread = _MISREAD_NUMBER if is_long else _MISREAD_SHORT_NUMBER
                for form in _with_one_unknown(number):
                    yield from ((key, misread) for key in self._near.get(form, ()))
        for other in map(_as_number, written.others if written else ()):
            yield from ((key, _OTHER_READING) for key in self._numbers.get(_unpadded(other), ()))


index_of = lru_cache(maxsize=1)(_Index)


def _best(found: Iterable[tuple[str, Likeness]]) -> dict[str, Likeness]:
    best: dict[str, Likeness] = {}
    for key, likeness in found:
        if key not in best or likeness.score > best[key].score:
            best[key] = likeness
    return best


def _joined(name: Likeness, number: Likeness) -> Likeness:
    """A number that is only near a student's is as near to others', so it adds nothing."""
    likelier = max(name, number, key=lambda likeness: likeness.score)
    agree = name.score >= WORTH_SUGGESTING and number.score > _MISREAD_NUMBER
    score = name.score + number.score if agree else likelier.score
    return Likeness(score, likelier.written, name.score, number.score)


def _readings(
    names: Sequence[WrittenName], file: str
) -> Iterator[tuple[str, float, WrittenName | None]]:
    """Each text with its weight. A form may ask for a first name and a surname apart."""
    halves = {plain(x.text): x for x in names if x.kind == "name" and x.page == names[0].page}
    if len(halves) == 2:
        yield " ".join(halves), 1, next(iter(halves.values()))
    for name in names:
        yield name.text, UNLABELLED if name.kind == "unlabelled" else 1, name
        if label := _STRAY_LABEL.match(name.text):
            yield name.text[label.end() :], UNLABELLED, name
    stem = re.sub(r"\.\w{3,4}$", "", file)
    for part in dict.fromkeys([stem, re.split(r"_?\d", stem)[0]]):
        yield re.sub(r"[\d_]", " ", part), UNLABELLED, None


def _forms(name: str) -> Iterator[tuple[str, float]]:
    """The ways that students write their own names, without spaces, and what each is worth."""
    family, comma, given = name.partition(",")
    words = plain(f"{given} {family}" if comma else name).split()
    if len(words) > 1:
        yield from ((word, _PART_OF_NAME) for word in words if len(word) > 2)
        yield words[0][0] + words[-1], _PART_OF_NAME
        yield words[0] + words[-1][0], _PART_OF_NAME
        yield words[0] + words[-1], UNLABELLED
    for first in range(len(words)):
        yield "".join(words[first:] + words[:first]), 1


def _as_number(text: str) -> str:
    """In Latin digits. Readers cannot tell O from 0 in a code."""
    code = plain(latin_digits(text).split("@")[0]).replace(" ", "")
    return code.translate(_LOOK_ALIKES) if any(map(str.isdigit, code)) else ""


def _unpadded(number: str) -> str:
    """Students leave out leading zeros."""
    return number.lstrip("0") or number[:1]


def _with_one_unknown(number: str) -> set[str]:
    """Two numbers share one of these if they differ by a wrong, a lost or an added digit."""
    return {
        f"{form[:place]}?{form[place + replaced :]}"
        for form in (number, _unpadded(number))
        for place in range(len(form) + 1)
        for replaced in (0, 1)
    }
