"""The options that a question offers: lettered, or each with a check box or a bubble."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inkpair.document import Box, Line, Word
from inkpair.numbering.markers import ROMANS
from inkpair.worksheets.cells import in_one_row, with_words, word_boxes
from inkpair.worksheets.plan import Plan

_LABEL = re.compile(
    r"(\(?)([A-Ha-h1-6¢@]|i{2,3}|i?v|i)([).,]|(?<=^[A-E])$)(?:(?:(?<=\))|(?<=[A-H]\.))(\S+))?"
)
_SERIES = ("abcdefgh", "123456", ROMANS)
# In heights of the line.
_BOX_TO_WORDS = 2.2
_ALIGNED = 0.9
_NEXT_ROW = 1.6
"""Lettered lines with more room than this between them are parts, each with space to answer."""
_SAME_OPTION = 0.6
_SET_OFF = 0.5
_INKED = 0.06
"""The share of its place that a mark covers, at least, where it hides a letter or a box."""


@dataclass(frozen=True, slots=True)
class Option:
    lines: tuple[Line, ...]
    words: Box
    """Its first line, without its letter."""
    target: Box
    """Its letter, check box or bubble."""
    label: str = ""
    """Its letter as it was read. A box has none, and a letter under a mark is "?"."""


def find_options(cells: Sequence[Line], plan: Plan) -> list[list[Option]]:
    """Each run of options among one question's cells, which are given row by row."""
    offered = [cell for cell in cells if not _wants_writing(cell, plan)]
    found = {x: option for x in offered if (option := _lettered(x))} | _boxed(offered, plan)
    for cell in [*offered, *reversed(offered)]:
        if cell not in found and (option := _under_a_mark(cell, list(found.values()), plan)):
            found[cell] = option
    runs: list[list[Option]] = [[]]
    for cell in cells:
        if (option := found.get(cell)) and not _goes_with(option, runs[-1]):
            runs.append([option])
        elif option:
            runs[-1].append(option)
        elif not _continues(cell, runs[-1]) and _interrupts(cell, runs[-1]):
            runs.append([])
    return [_in_order(run) for run in runs if _is_a_choice(run)]


def _wants_writing(cell: Line, plan: Plan) -> bool:
    gap = plan.gap_after(cell.level) or plan.gap_before(cell.level)
    is_gap = gap is not None and not any(
        box.grown(plan.letter).holds(*gap.centre) for box in plan.boxes
    )
    return is_gap or cell.text.endswith(("?", "=", ":"))


def _lettered(cell: Line) -> Option | None:
    found = _LABEL.fullmatch(cell.words[0].text) if cell.words else None
    if not found or not (found[4] or cell.words[1:]):
        return None
    first, level = word_boxes(cell)[0], cell.level
    boxes = word_boxes(cell)
    if found[0].isalpha() and boxes[1].left - boxes[0].right < _SET_OFF * level.height:
        return None  # "A cell is"
    share = found.start(4) / len(found[0]) if found[4] else 1
    target = level._replace(
        right=max(first.left + share * first.width, level.left + level.height / 2)
    )
    left = target.right if found[4] else word_boxes(cell)[1].left
    return Option((cell,), level._replace(left=left), target, found[0].removesuffix(found[4] or ""))


def _boxed(cells: Sequence[Line], plan: Plan) -> dict[Line, Option]:
    """Boxes stand before their words, unless they lie nearer to the words on their left."""
    before: dict[Line, tuple[float, Box]] = {}
    after: dict[Line, tuple[float, Box]] = {}
    for box in plan.boxes:
        row = [cell for cell in cells if in_one_row(cell.level, box)]
        right = [
            ((x.level.left - box.right) / x.level.height, x)
            for x in row
            if x.level.right > box.right
        ]
        left = [
            ((box.left - x.level.right) / x.level.height, x)
            for x in row
            if x.level.right < box.right
        ]
        for side, near in ((before, right), (after, left)):
            if near:
                gap, cell = min(near, key=lambda each: each[0])
                side[cell] = min((gap, box), side.get(cell, (gap, box)))
    leading = {box: gap for gap, box in before.values() if gap < _BOX_TO_WORDS}
    trailing = {box: gap for gap, box in after.values()}
    options = {cell: (gap, box) for cell, (gap, box) in before.items() if box in leading}
    if any(gap < 0.6 * leading.get(box, 99) for box, gap in trailing.items()):
        rows = [box for box, gap in trailing.items() if gap < 0.6 * leading.get(box, 99)]
        options = {
            x: found
            for x, found in options.items()
            if not any(in_one_row(found[1], box) for box in rows)
        }
        options |= {
            x: found for x, found in after.items() if any(in_one_row(found[1], box) for box in rows)
        }
    return {cell: Option((cell,), cell.level, box) for cell, (_, box) in options.items()}


def _under_a_mark(cell: Line, others: Sequence[Option], plan: Plan) -> Option | None:
    """A mark joins the letter or box under it, which is then known only by its fellows'."""
    level = cell.level
    for other in others:
        across, down = level.left - other.words.left, level.centre[1] - other.words.centre[1]
        if in_one_row(level, other.words):
            trails = other.target.left > other.words.left
            across = level.right - other.words.right if trails else across
        elif abs(across) < _ALIGNED * level.height and abs(down) < 5 * level.height:
            across = 0
        else:
            continue
        target = other.target.moved(across, down)
        if plan.share_written(target) > _INKED and plan.share_printed(target) < 2 * _INKED:
            return Option((cell,), level, target, "?" * bool(other.label))
    return None


def _goes_with(option: Option, run: Sequence[Option]) -> bool:
    if not run or bool(option.label) != bool(run[0].label) or _value(option) in ("a", "i", "1"):
        return False
    height = option.words.height
    return in_one_row(option.words, run[-1].words) or any(
        abs(option.target.left - other.target.left) < _ALIGNED * height
        and option.words.top - other.lines[-1].level.bottom < _NEXT_ROW * height
        for other in run
    )


def _continues(cell: Line, run: list[Option]) -> bool:
    """Add the cell to the option that runs on to it, if there is one."""
    box = cell.level
    for place, option in enumerate(run):
        below = -0.5 < (box.top - option.lines[-1].level.bottom) / box.height < _SAME_OPTION
        if below and abs(box.left - option.words.left) < 0.6 * box.height:
            run[place] = replace(option, lines=(*option.lines, cell))
            return True
    return False


def _interrupts(cell: Line, run: Sequence[Option]) -> bool:
    return bool(run) and not in_one_row(cell.level, run[-1].words)


def _value(option: Option) -> str:
    return option.label.strip("().,").lower()


def _is_a_choice(run: Sequence[Option]) -> bool:
    """One box before a statement may be ticked too."""
    if run and not run[0].label:
        return len(run) > 1 or run[0].target.left < run[0].words.left
    return len({_value(option) for option in run}) > 1


def _in_order(run: Sequence[Option]) -> list[Option]:
    """By their letters, which run across or down, with hidden or misread ones put right."""
    if not run[0].label:
        return list(run)
    step = 4 * run[0].words.height
    down = sorted(run, key=lambda x: sum(other.target.left < x.target.left - step for other in run))
    readings = [
        (order, series[first:])
        for first in (0, 1, 2)
        for series in _SERIES
        for order in (run, down)
    ]
    order, series = max(
        readings, key=lambda x: sum(_value(a) == b for a, b in zip(*x, strict=False))
    )
    shapes = (
        _shape(x.label) for x, value in zip(order, series, strict=False) if _value(x) == value
    )
    if len(series) < len(order) or not (common := Counter(shapes).most_common(1)):
        return list(run)
    shape, capital = common[0][0]
    read = [_value(option) for option in order]
    values = (
        x if x in series and read.count(x) == 1 else y for x, y in zip(read, series, strict=False)
    )
    labels = (shape.format(value.upper() if capital else value) for value in values)
    return [_relabelled(option, label) for option, label in zip(order, labels, strict=False)]


def _shape(label: str) -> tuple[str, bool]:
    return re.sub(r"\w+", "{}", label).replace(",", "."), label.isupper()


def _relabelled(option: Option, label: str) -> Option:
    first, *rest = option.lines[0].pieces[0].words
    if option.label == "?":
        words = [Word(label, 0, 0, first.confidence), first]
    else:
        tail = first.text.removeprefix(option.label).lstrip(")")  # the side of a ring
        words = [replace(first, text=text) for text in (label, tail) if text]
    line = with_words(option.lines[0], [*words, *rest])
    return replace(option, lines=(line, *option.lines[1:]), label=label)
