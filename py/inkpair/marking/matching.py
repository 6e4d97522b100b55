"""Whose script is whose: one student to a script, and every doubt put to the teacher."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from rapidfuzz.distance import Levenshtein

from inkpair.marking.classroom import Student
from inkpair.marking.names import WrittenName
from inkpair.marking.tables import plain
from inkpair.numbering.scripts import latin_digits

Verdict = Literal["chosen", "sure", "doubtful", "similar", "one-digit", "unknown"]
"""The teacher's choice, a clear match, a poor one, one of several alike, one that a misread digit
would explain, or none at all."""

# A likeness is 1 for a name or a number read exactly, and the two add up.
_SURE = 0.62
_WORTH_SUGGESTING = 0.4
_CLEAR_LEAD = 0.2
_PART_OF_NAME = 0.85
"""What a first name or a surname alone is worth."""
_UNLABELLED = 0.95
_SHORTEST_UNLABELLED_NUMBER = 4
"""Anything shorter may be a date, a mark or a page number."""
_MISREAD_NUMBER = 0.4
"""For a number with one wrong digit, which is as likely to be the next student's."""
_MISREAD_SHORT_NUMBER = 0.2
"""Too little to suggest: a fifth of a class is one digit from any roll number."""
_OTHER_READING = 0.55
"""For a number that a reader thought less likely."""
_SHORTLIST = 6
_SUGGESTIONS = 3
_STRAY_LABEL = re.compile(r"[^:]{1,20}:|\w?(?:name|nom)(?=\w{3})", re.IGNORECASE)
"""One that was misread, or that ran into the name after it."""
_LOOK_ALIKES = str.maketrans("oilszb", "011528")


@dataclass(frozen=True, slots=True)
class Claim:
    """What one script says of its owner."""

    names: tuple[WrittenName, ...]
    file: str = ""
    """The name of the file or folder that is this script alone."""
    chosen: str | None = None
    """Its `Submission.student`."""


@dataclass(frozen=True, slots=True)
class Match:
    student: str | None
    """A key on the roster. It is only a proposal unless the verdict is "chosen" or "sure"."""
    name: str | None
    """The student's name if that is settled, and else what the script itself says."""
    verdict: Verdict
    suggestions: tuple[str, ...]
    """Keys, the likeliest first."""
    written: WrittenName | None
    """The crop to show."""

    @property
    def settled(self) -> bool:
        return self.verdict in ("chosen", "sure")


@dataclass(frozen=True, slots=True)
class _Likeness:
    score: float
    written: WrittenName | None
    name: float = 0
    number: float = 0


_UNLIKE = _Likeness(0, None)


def match_students(claims: Sequence[Claim], students: Sequence[Student]) -> tuple[Match, ...]:
    """A match for each claim. Only claims that have changed since the last call are compared."""
    index = _index_of(tuple(students))
    scores = [index.compare(claim.names, claim.file) for claim in claims]
    assigned = _assign(claims, scores)
    bids: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for place, (claim, found) in enumerate(zip(claims, scores, strict=True)):
        if claim.chosen is None and found:
            favourite = next(iter(found))
            bids[favourite].append((place, found[favourite].score))
    chosen = Counter(claim.chosen for claim in claims)
    present = {*chosen, *(key for key, own in bids.items() if any(x >= _SURE for _, x in own))}
    matches = []
    for place, (claim, found) in enumerate(zip(claims, scores, strict=True)):
        key = assigned.get(place)
        if claim.chosen is not None:
            key = claim.chosen if claim.chosen in index.students else None
            verdict: Verdict = "similar" if key and chosen[key] > 1 else "chosen"
        else:
            rivals = [score for other, score in bids[key or ""] if other != place]
            verdict = _judge(key, found, rivals, present)
        matches.append(_match(claim, index.students.get(key or ""), verdict, found))
    return tuple(matches)


def _assign(claims: Sequence[Claim], scores: Sequence[Mapping[str, _Likeness]]) -> dict[int, str]:
    """The best likenesses are settled first, so a poor reading never displaces a good one."""
    taken = {claim.chosen for claim in claims}
    offers = [
        (-likeness.score, place, key)
        for place, found in enumerate(scores)
        if claims[place].chosen is None
        for key, likeness in found.items()
        if likeness.score >= _WORTH_SUGGESTING
    ]
    assigned: dict[int, str] = {}
    for _, place, key in sorted(offers):
        if place not in assigned and key not in taken:
            assigned[place] = key
            taken.add(key)
    return assigned


def _judge(
    key: str | None,
    found: Mapping[str, _Likeness],
    rivals: Sequence[float],
    present: Collection[str | None],
) -> Verdict:
    if key is None:
        return "unknown"
    score = found[key].score
    others = [likeness.score for other, likeness in found.items() if other != key]
    lead = score - max([*others, *rivals], default=0)
    # An exact reading of a whole name is not put in doubt by a classmate's being close to it.
    if lead < (_CLEAR_LEAD / 2 if score >= _UNLABELLED else _CLEAR_LEAD):
        return "similar"
    if score < _SURE:
        return "doubtful"
    others_without = (x for other, x in found.items() if other != key and other not in present)
    return "one-digit" if any(_could_be(x, found[key]) for x in others_without) else "sure"


def _could_be(other: _Likeness, best: _Likeness) -> bool:
    """Whether the script may be another student's, its number misread and its name no help."""
    is_named = best.name >= _SURE and best.name - other.name >= _CLEAR_LEAD / 2
    return other.number > 0 and not is_named


def _match(
    claim: Claim, student: Student | None, verdict: Verdict, found: Mapping[str, _Likeness]
) -> Match:
    labelled = [name for name in claim.names if name.kind != "unlabelled"]
    own = min(labelled, key=lambda name: name.kind != "name", default=None)
    name = (own and own.text) if claim.chosen in (None, "") else claim.chosen
    if student and verdict in ("chosen", "sure"):
        name = student.name
    likeness = found.get(student.key) if student else None
    written = (likeness and likeness.written) or own or next(iter(claim.names), None)
    key = student.key if student else None
    return Match(key, name or None, verdict, tuple(found)[:_SUGGESTIONS], written)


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

    def _compare(self, names: tuple[WrittenName, ...], file: str) -> dict[str, _Likeness]:
        """The students who bear any likeness, the likeliest first.

        Beside a clear name under its label, a stray word is no rival, though it be "May" or "Mark".
        """
        labelled = [name for name in names if name.kind != "unlabelled"]
        found = self._likenesses(labelled, file)
        is_clear = any(x.name >= _SURE and x.written for x in found.values())
        return found if is_clear else self._likenesses(names, file)

    def _likenesses(self, names: Sequence[WrittenName], file: str) -> dict[str, _Likeness]:
        readings = list(_readings(names, file))
        by_number = _best(
            (key, _Likeness(weight * score, written))
            for text, weight, written in readings
            for key, score in self._like_number(text, written)
        )
        by_name = _best(
            (key, _Likeness(weight * score, written))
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


_index_of = lru_cache(maxsize=1)(_Index)


def _best(found: Iterable[tuple[str, _Likeness]]) -> dict[str, _Likeness]:
    best: dict[str, _Likeness] = {}
    for key, likeness in found:
        if key not in best or likeness.score > best[key].score:
            best[key] = likeness
    return best


def _joined(name: _Likeness, number: _Likeness) -> _Likeness:
    """A number that is only near a student's is as near to others', so it adds nothing."""
    likelier = max(name, number, key=lambda likeness: likeness.score)
    agree = name.score >= _WORTH_SUGGESTING and number.score > _MISREAD_NUMBER
    score = name.score + number.score if agree else likelier.score
    return _Likeness(score, likelier.written, name.score, number.score)


def _readings(
    names: Sequence[WrittenName], file: str
) -> Iterator[tuple[str, float, WrittenName | None]]:
    """Each text with its weight. A form may ask for a first name and a surname apart."""
    halves = {plain(x.text): x for x in names if x.kind == "name" and x.page == names[0].page}
    if len(halves) == 2:
        yield " ".join(halves), 1, next(iter(halves.values()))
    for name in names:
        yield name.text, _UNLABELLED if name.kind == "unlabelled" else 1, name
        if label := _STRAY_LABEL.match(name.text):
            yield name.text[label.end() :], _UNLABELLED, name
    stem = re.sub(r"\.\w{3,4}$", "", file)
    for part in dict.fromkeys([stem, re.split(r"_?\d", stem)[0]]):
        yield re.sub(r"[\d_]", " ", part), _UNLABELLED, None


def _forms(name: str) -> Iterator[tuple[str, float]]:
    """The ways that students write their own names, without spaces, and what each is worth."""
    family, comma, given = name.partition(",")
    words = plain(f"{given} {family}" if comma else name).split()
    if len(words) > 1:
        yield from ((word, _PART_OF_NAME) for word in words if len(word) > 2)
        yield words[0][0] + words[-1], _PART_OF_NAME
        yield words[0] + words[-1][0], _PART_OF_NAME
        yield words[0] + words[-1], _UNLABELLED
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
