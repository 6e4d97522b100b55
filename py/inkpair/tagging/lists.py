"""Runs of numbered lines. A script's questions make one run, and each list in an answer another.

What the lines of a run have in common says more than any one of them can.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from inkpair.numbering.readings import Reading
from inkpair.numbering.sequence import step_between
from inkpair.tagging.facts import Facts
from inkpair.tagging.wording import ASKS, kind_of_number

_OPEN_RUNS = 12
"""How many of the latest runs a line may continue."""
_SAME_MARGIN = 1.0
"""In line heights."""
SHARED = {
    "ask": ASKS,
    "follow a gap": {"follows a blank line", "follows a wide gap", "follows a very wide gap"},
    "stand out in the margin": {"stands out in the margin"},
    "start left of the margin line": {"starts left of the margin line"},
    "come before an answer marker": {
        'the line after starts with "Ans"',
        'the line after starts with something like "Ans"',
        "the line after starts with an arrow",
    },
    "come before other ink": {"the line after is in other ink", "is print before handwriting"},
    "have a further cell": {"is numbered, with a cell beside it"},
}
_QUESTION_SIGNS = ASKS.union(
    SHARED["come before an answer marker"], SHARED["come before other ink"], {"is printed"}
)


@dataclass(slots=True)
class _Run:
    lines: list[int]
    readings: list[Reading]


def list_features(lines: Sequence[Facts], found: Sequence[Collection[str]]) -> list[list[str]]:
    features: list[list[str]] = [[] for _ in lines]
    numbered = [index for index, line in enumerate(lines) if line.readings]
    runs = _runs(lines, numbered)
    spans = [(run.lines[0], run.lines[-1]) for run in runs if run.lines[1:]]
    for run in runs:
        shared = [*_shape(run, spans), *_opening(run, lines), *_in_common(run, found)]
        for place, index in enumerate(run.lines):
            features[index] += shared
            if run.lines[1:]:
                features[index].append("continues a list" if place else "starts a list")
    for place, index in enumerate(numbered):
        near = [lines[other] for other in numbered[max(0, place - 8) : place + 9]]
        features[index] += _against_others(lines[index], [n for n in near if n.marker.parts])
    return features


def _runs(lines: Sequence[Facts], numbered: Sequence[int]) -> list[_Run]:
    runs: list[_Run] = []
    for index in numbered:
        line = lines[index]
        options = [
            (
                _link_cost(lines[run.lines[-1]], run.readings[-1], line, reading) + age / 20,
                age,
                reading,
            )
            for age, run in enumerate(runs[: -_OPEN_RUNS - 1 : -1])
            for reading in line.readings
        ]
        cost, age, reading = min(options, key=lambda option: option[0], default=(9, 0, None))
        if reading and cost < 2:
            run = runs.pop(-1 - age)
            runs.append(_Run([*run.lines, index], [*run.readings, reading]))
        else:
            runs.append(_Run([index], [line.readings[0]]))
    return runs


def _link_cost(last: Facts, before: Reading, line: Facts, reading: Reading) -> float:
    step = step_between(before.parts, reading.parts)
    cost = 0 if step in ("next", "next part") else 1.1 if step == "skip" else 2
    cost += abs(line.further_in(last)) > _SAME_MARGIN
    cost += 0.4 * (before.style != reading.style) + 0.6 * reading.cost
    return cost + 0.6 * (before.style.startswith("Q") != reading.style.startswith("Q"))


def _shape(run: _Run, spans: Sequence[tuple[int, int]]) -> Iterator[str]:
    first, last = run.lines[0], run.lines[-1]
    kind = kind_of_number(run.readings[0].parts[0])
    if any(start < first and last < stop for start, stop in spans):
        yield "its list lies inside another"
    if any(first < start and stop < last for start, stop in spans):
        yield "its list has others inside it"
    if first == last:
        yield f"has {kind} that fits no list"
        return
    spacing = (last - first) / (len(run.lines) - 1)
    spread = "a line each" if spacing < 1.4 else "short" if spacing < 4 else "long"
    yield f"has {kind} in a list whose items are {spread}"
    if len(run.lines) > 6:
        yield "its list is long"
    if run.readings[0].parts[-1] not in ("1", "a", "i"):
        yield "its list does not start at the beginning"


def _opening(run: _Run, lines: Sequence[Facts]) -> Iterator[str]:
    first = run.lines[0]
    before = [line for line in lines[max(0, first - 12) : first] if not line.is_aside]
    if first < 12 and not any(_could_open(line) for line in before):
        yield "its list is the first thing in the script"
    if run.lines[-1] - first > len(lines) / 2:
        opens = first < 12 and sum(len(line.body) > 25 for line in before) < 2
        yield f"its list runs through {'the whole' if opens else 'much of the'} script"
    if before and before[-1].body.rstrip("- ").endswith((":", "are")):
        yield "its list is introduced by a colon"
    if (before and before[-1].marker.role == "answer") or lines[first].marker.role == "answer":
        yield "its list starts with an answer marker"


def _could_open(line: Facts) -> bool:
    return (bool(line.marker.role or line.readings) and len(line.body) > 8) or "?" in line.text


def _in_common(run: _Run, found: Sequence[Collection[str]]) -> Iterator[str]:
    for habit, names in SHARED.items() if run.lines[1:] else ():
        share = sum(not names.isdisjoint(found[index]) for index in run.lines) / len(run.lines)
        if share > 0.2:
            yield f"{'most' if share > 0.55 else 'some'} in its list {habit}"
    near = [found[index] for line in run.lines for index in (line, min(line + 1, len(found) - 1))]
    if run.lines[1:] and all(map(_QUESTION_SIGNS.isdisjoint, near)):
        yield "nothing in its list looks like a question"


def _against_others(line: Facts, near: Sequence[Facts]) -> Iterator[str]:
    could_be_q = any(reading.style.startswith("Q") for reading in line.readings)
    if not could_be_q and any(other.marker.role == "question" for other in near):
        yield 'has no "Q", though other numbers do'
    further_out = any(line.further_in(other) > 0.8 for other in near)
    if any(line.further_in(other) < -0.8 for other in near):
        yield "other numbers stand further in"
    yield "other numbers stand further out" if further_out else "no number stands further out"
