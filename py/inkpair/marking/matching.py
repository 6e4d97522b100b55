"""Whose script is whose: one student to a script, and every doubt put to the teacher."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from inkpair.marking.classroom import Student
from inkpair.marking.likeness import SURE, UNLABELLED, WORTH_SUGGESTING, Likeness, index_of
from inkpair.marking.names import WrittenName
from inkpair.numbering.scripts import DIGITS

Verdict = Literal["chosen", "sure", "doubtful", "similar", "one-digit", "unknown"]
"""The teacher's choice, a clear match, a poor one, one of several alike, one that a misread digit
would explain, or none at all."""

_CLEAR_LEAD = 0.2
_LEGIBLE = 0.5
_SUGGESTIONS = 3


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


def match_students(claims: Sequence[Claim], students: Sequence[Student]) -> tuple[Match, ...]:
    """A match for each claim. Only claims that have changed since the last call are compared."""
    index = index_of(tuple(students))
    scores = [index.compare(claim.names, claim.file) for claim in claims]
    assigned = _assign(claims, scores)
    bids: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for place, (claim, found) in enumerate(zip(claims, scores, strict=True)):
        if claim.chosen is None and found:
            favourite = next(iter(found))
            bids[favourite].append((place, found[favourite].score))
    chosen = Counter(claim.chosen for claim in claims)
    present = {*chosen, *(key for key, own in bids.items() if any(x >= SURE for _, x in own))}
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


def _assign(claims: Sequence[Claim], scores: Sequence[Mapping[str, Likeness]]) -> dict[int, str]:
    """The best likenesses are settled first, so a poor reading never displaces a good one."""
    taken = {claim.chosen for claim in claims}
    offers = [
        (-likeness.score, place, key)
        for place, found in enumerate(scores)
        if claims[place].chosen is None
        for key, likeness in found.items()
        if likeness.score >= WORTH_SUGGESTING
    ]
    assigned: dict[int, str] = {}
    for _, place, key in sorted(offers):
        if place not in assigned and key not in taken:
            assigned[place] = key
            taken.add(key)
    return assigned


def _judge(
    key: str | None,
    found: Mapping[str, Likeness],
    rivals: Sequence[float],
    present: Collection[str | None],
) -> Verdict:
    if key is None:
        return "unknown"
    score = found[key].score
    others = [likeness.score for other, likeness in found.items() if other != key]
    lead = score - max([*others, *rivals], default=0)
    # An exact reading of a whole name is not put in doubt by a classmate's being close to it.
    if lead < (_CLEAR_LEAD / 2 if score >= UNLABELLED else _CLEAR_LEAD):
        return "similar"
    if score < SURE or _rests_on_a_poor_number(found[key]):
        return "doubtful"
    others_without = (x for other, x in found.items() if other != key and other not in present)
    return "one-digit" if any(_could_be(x, found[key]) for x in others_without) else "sure"


def _rests_on_a_poor_number(best: Likeness) -> bool:
    """The numerals reader mistakes some Devanagari forms every time, so in two places at once."""
    if best.name >= SURE or not (best.number and best.written):
        return False
    in_devanagari = any(digit in best.written.text for digit in DIGITS["devanagari"])
    return in_devanagari or best.written.confidence < _LEGIBLE


def _could_be(other: Likeness, best: Likeness) -> bool:
    """Whether the script may be another student's, its number misread and its name no help."""
    is_named = best.name >= SURE and best.name - other.name >= _CLEAR_LEAD / 2
    return other.number > 0 and not is_named


def _match(
    claim: Claim, student: Student | None, verdict: Verdict, found: Mapping[str, Likeness]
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
