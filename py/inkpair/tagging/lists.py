"""Runs of numbered lines. A script's questions make one run, and each list in an answer another."""

from collections.abc import Iterator, Sequence

from inkpair.numbering.sequence import step_between
from inkpair.tagging.facts import Facts
from inkpair.tagging.wording import kind_of_number

_LOOK_BACK = 40
"""Numbered lines searched for the item before."""
_SAME_MARGIN = 1.2
"""In line heights."""


def list_features(lines: Sequence[Facts]) -> list[list[str]]:
    features: list[list[str]] = [[] for _ in lines]
    numbered = [index for index, line in enumerate(lines) if line.marker.parts]
    runs = _runs(lines, numbered)
    for run in runs:
        outer = any(other[0] < run[0] and run[-1] < other[-1] for other in runs if other[1:])
        inner = any(run[0] < other[0] and other[-1] < run[-1] for other in runs if other[1:])
        for place, index in enumerate(run):
            features[index] += _describe(lines, run, place)
            features[index] += ["its list lies inside another"] * outer
            features[index] += ["its list has others inside it"] * inner
    for place, index in enumerate(numbered):
        near = [lines[other] for other in numbered[max(0, place - 8) : place + 9]]
        features[index] += _against_others(lines[index], near)
    return features


def _runs(lines: Sequence[Facts], numbered: Sequence[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in numbered:
        options = [
            (cost, age)
            for age, run in enumerate(runs[: -_LOOK_BACK - 1 : -1])
            if (cost := _link_cost(lines[run[-1]], lines[index])) < 2
        ]
        run = runs.pop(-1 - min(options)[1]) if options else []
        runs.append([*run, index])
    return runs


def _link_cost(last: Facts, line: Facts) -> float:
    step = step_between(last.marker.parts, line.marker.parts)
    other_role = (last.marker.role == "question") != (line.marker.role == "question")
    other_margin = abs(last.indent - line.indent) > _SAME_MARGIN
    cost = 0 if step in ("next", "next part") else 1.2 if step == "skip" else 2
    return cost + other_role + other_margin + 0.4 * (last.marker.style != line.marker.style)


def _describe(lines: Sequence[Facts], run: Sequence[int], place: int) -> Iterator[str]:
    parts = lines[run[place]].marker.parts
    kind = kind_of_number(parts[0])
    if len(run) == 1:
        yield f"has {kind} that fits no list"
        return
    yield f"has {kind} that {'continues' if place else 'starts'} a list"
    spacing = (run[-1] - run[0]) / (len(run) - 1)
    spread = "a line each" if spacing < 1.4 else "short" if spacing < 4 else "long"
    yield f"has {kind} in a list whose items are {spread}"
    asking = sum("?" in lines[index].text for index in run) / len(run)
    yield "others in its list ask questions" if asking > 0.25 else "its list asks no questions"
    if run[0] > 0 and (intro := lines[run[0] - 1]).body.rstrip("- ").endswith((":", "are")):
        yield (
            "its list is introduced by a colon" if not intro.marker.parts else "its list has a stem"
        )


def _against_others(line: Facts, near: Sequence[Facts]) -> Iterator[str]:
    if line.marker.role != "question" and any(other.marker.role == "question" for other in near):
        yield 'has no "Q", though other numbers do'
    further_out = sum(other.indent < line.indent - 0.8 for other in near)
    yield "other numbers stand further out" if further_out else "no number stands further out"
