"""Which lines carry a script's question numbers, and what each number is in full.

A beam search takes or skips each candidate line. It is paid for numbers that follow on, in the
same style and at the same margin, so a list inside an answer loses to the real sequence, and a
misread or missing number is put right by its neighbours.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from inkpair.numbering.markers import ROMANS
from inkpair.numbering.readings import Reading

Number = tuple[str, ...]
Step = Literal["first", "next", "next part", "first part", "skip", "repeat", "restart", "jump"]

# All scores are in nats.
_STEP_SCORES: dict[Step, float] = {
    "first": 0.5,
    "next": 1.3,
    "next part": 1.0,
    "first part": -0.3,
    "skip": -1.0,
    "restart": -2.8,
    "jump": -2.8,
    "repeat": -3.5,
}
_OTHER_STYLE = 1.0
_OTHER_MARGIN = 1.0
"""For each line height that a number stands further in or out than the last, up to two."""
_UNREAD = 3.0
"""For giving a line the expected number, though that was not read there."""
_UNREAD_FIRST = 1.3
_OVERRULED = 7.0
"""On top of that, where another number was read with full confidence."""
_UNNUMBERED = 1.9
_BEAM = 8
_MOST_SKIPPED = 4
_LATEST_START = 20
"""A script seldom starts at a higher number: "96." is more likely a misread "Q6."."""


@dataclass(frozen=True, slots=True)
class Candidate:
    line: int
    readings: tuple[Reading, ...]
    confidence: float
    """In the reading of its first word."""
    indent: float
    """In line heights from its page's margin."""
    gain: float | None
    """The log odds that it opens a pair, or None if it must."""


class Numbered(NamedTuple):
    line: int
    number: Number
    step: Step | None
    reading: Reading | None
    """None if the number is only what the sequence suggests, or if there is no number."""


class _Path(NamedTuple):
    score: float
    number: Number
    style: str
    indent: float
    taken: Numbered | None
    before: "_Path | None"


def follow_numbers(candidates: Sequence[Candidate]) -> list[Numbered]:
    paths = [_Path(0, (), "", 0, None, None)]
    margin = _outer_margin(candidates)
    for candidate in candidates:
        longer = [option for path in paths for option in _extend(path, candidate, margin)]
        longer += paths if candidate.gain is not None else []
        best: dict[tuple[Number, str], _Path] = {}
        for path in sorted(longer, key=lambda path: -path.score):
            best.setdefault((path.number, path.style), path)
        paths = list(best.values())[:_BEAM]
    chain, last = [], paths[0]
    while last.taken and last.before:
        chain.append(last.taken)
        last = last.before
    return chain[::-1]


def spell(number: Number) -> str | None:
    """("3", "a", "ii") is "3aii", and ("3", "1") is "3.1"."""
    return "".join(f".{part}" if part.isdigit() else part for part in number).lstrip(".") or None


def _extend(path: _Path, candidate: Candidate, margin: float) -> Iterator[_Path]:
    line, indent = candidate.line, candidate.indent
    base = path.score + (candidate.gain or 0)
    shifted = _astray(abs(indent - path.indent)) * bool(path.number)
    inside = _astray(indent - margin)
    for reading in candidate.readings:
        style = reading.style
        for number, step in _placings(path.number, path.style, reading.parts, style):
            score = (
                base
                - reading.cost
                + _STEP_SCORES[step]
                - inside * number[-len(reading.parts)].isdigit()
            )
            if path.number and (len(number) == len(path.number) or number == reading.parts):
                score -= shifted + _OTHER_STYLE * _unlike(style, path.style)
            yield _Path(score, number, style, indent, Numbered(line, number, step, reading), path)
    expected, step = (_successor(path.number), "next") if path.number else (("1",), "first")
    was_read = any(reading.cost <= 0 for reading in candidate.readings)
    cost = _UNREAD if path.number else _UNREAD_FIRST
    if was_read:
        cost += 1 + _OVERRULED * candidate.confidence**2
    score = base + _STEP_SCORES[step] - cost - shifted
    yield _Path(score, expected, path.style, indent, Numbered(line, expected, step, None), path)
    if not was_read:
        taken = Numbered(line, (), None, None)
        score = base - _UNNUMBERED * bool(path.number)
        yield path._replace(score=score, taken=taken, before=path)


def _astray(distance: float) -> float:
    return _OTHER_MARGIN * min(2, max(0, distance - 0.5))


def _outer_margin(candidates: Sequence[Candidate]) -> float:
    """Where the outermost of the likely numbers stand, but for a stray one or two."""
    likely = sorted(c.indent for c in candidates if c.readings and (c.gain is None or c.gain > 0))
    return likely[len(likely) // 3] if likely else math.inf


def _unlike(one: str, other: str) -> float:
    if one == other:
        return 0
    return 1 if one.startswith("Q") != other.startswith("Q") else 0.5


@lru_cache(maxsize=8192)
def _placings(
    last: Number, last_style: str, parts: Number, style: str
) -> list[tuple[Number, Step]]:
    """The full numbers that `parts` could be after `last`: "b" after 2a is 2b."""
    depths = [depth for depth, level in enumerate(last) if _kinds(level) & _kinds(parts[0])]
    if parts[0].isdigit():
        nested = len(parts) == 1 and style == last_style and style[0] != "Q"
        under_heading = parts == ("1",) and last_style.startswith("Q") and style[0] != "Q"
        depths = [depth for depth in depths if depth and nested] or [0]
        depths += [len(last)] * under_heading
    elif not depths or (parts[0] == "i" and last[-1] not in ROMANS):
        depths.append(len(last))
    return [(number := last[:depth] + parts, step_between(last, number)) for depth in depths]


def step_between(last: Number, number: Number) -> Step:
    if not last:
        ordinary = int(number[0]) < _LATEST_START if number[0].isdigit() else _all_first(number[:1])
        return "first" if ordinary and _all_first(number[1:]) else "skip"
    shared = next((i for i, (a, b) in enumerate(zip(last, number)) if a != b), None)  # noqa: B905
    if shared is None:
        deeper = number[len(last) :]
        return "first part" if deeper and _all_first(deeper) else "skip" if deeper else "repeat"
    ahead = _distance(last[shared], number[shared])
    if ahead == 1 and _all_first(number[shared + 1 :]):
        return "next part" if shared else "next"
    if 0 < ahead <= _MOST_SKIPPED:
        return "skip"
    return "restart" if _all_first(number) else "jump"


def _kinds(part: str) -> set[str]:
    if part.isdigit():
        return {"digit"}
    return ({"roman"} if part in ROMANS else set()) | ({"letter"} if len(part) == 1 else set())


def _all_first(parts: Number) -> bool:
    return all(part in ("1", "a", "i") for part in parts)


def _rank(part: str, *, roman: bool = True) -> int:
    if part.isdigit():
        return int(part)
    return ROMANS.index(part) + 1 if roman and part in ROMANS else ord(part[0]) - ord("a") + 1


def _distance(one: str, other: str) -> int:
    shared = _kinds(one) & _kinds(other)
    roman = "roman" in shared
    return _rank(other, roman=roman) - _rank(one, roman=roman) if shared else 0


def _successor(number: Number) -> Number:
    *above, last = number
    if last.isdigit():
        return (*above, str(int(last) + 1))
    following = ROMANS[_rank(last)] if last in ROMANS[:-1] else chr(min(ord(last[0]) + 1, ord("z")))
    return (*above, following)
