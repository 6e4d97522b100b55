"""Reading a filled-in sheet: its print, then the marks on its options, then its writing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inkpair.document import Figure, Given, Line
from inkpair.layout.figures import figure_holding, make_figures, out_of_sight
from inkpair.layout.look import Look
from inkpair.layout.order import put_in_order
from inkpair.numbering.markers import find_marker
from inkpair.reading.draft import Drafter, cut_bands, printed_share
from inkpair.worksheets.arranging import arrange
from inkpair.worksheets.cells import find_cells
from inkpair.worksheets.choices import Choice, Marks, bare_options
from inkpair.worksheets.inks import part_inks
from inkpair.worksheets.items import Item, find_items
from inkpair.worksheets.layers import print_layer, read_layer
from inkpair.worksheets.options import find_options
from inkpair.worksheets.plan import Plan
from inkpair.worksheets.territory import Territory, find_sections, owner_of
from inkpair.worksheets.writing import Writing, read_writing

_LONGEST_NOTE = 4
"""Words. More than these above all the print may be the end of the page before's answer."""
_BOOKLET_HEAD = 0.12
"""Of the page's height, at its top and at its foot."""
_PLAINLY_PRINT = 0.5
"""The share of the print that must look like print line by line too. Neat writing does not."""
_LONGEST_SAMPLED = 12
_OPENING = 20
"""Letter heights. Where a line has both print and writing, the print mostly comes first."""
_SOME_PRINT = 0.6


@dataclass(frozen=True, slots=True)
class _Asked:
    """A section's print, with its options in order."""

    section: Territory
    options: list[Line]
    choices: list[Choice]


async def read_worksheet(
    look: Look, drafter: Drafter
) -> tuple[tuple[Line, ...], tuple[Figure, ...]] | None:
    """None if the page is no printed sheet with answers by hand."""
    if not (_may_have_print(look) and (inks := part_inks(look))):
        return None
    layer = print_layer(look, inks)
    cuttings = cut_bands(layer.look, layer.bands)
    if printed_share(cuttings) < _PLAINLY_PRINT:
        return None
    plan = Plan(inks, layer.bands[0].flow)
    printed = await read_layer(layer.look, layer.bands, cuttings, drafter, printed=1)
    cells = find_cells([line for line in printed if line.words], plan)
    if not _asks_for_writing(cells, plan):
        return None
    marks = Marks(plan)
    asked = [_judge_choices(section, marks, plan) for section in find_sections(cells, plan)]
    writing = await read_writing(look, plan, marks.writing, layer, cells, drafter)
    # One mark among lines of odd print is likely more of the same.
    choices = sum(len(each.choices) for each in asked)
    if not (writing.is_by_hand or choices > bool(writing.lines)):
        return None
    lines = (*_with_answers(asked, writing, plan), *writing.aside)
    hidden = out_of_sight(writing.illegible, writing.drawings, lines)
    return lines, make_figures(writing.drawings + hidden, lines, look.sheet.grey)


def _may_have_print(look: Look) -> bool:
    """A sixth of the cost of parting the inks, which most handwritten pages are then spared."""
    shorter = look.bands[_LONGEST_SAMPLED:]
    sample = look.bands[:_LONGEST_SAMPLED] + shorter[: 2 * _LONGEST_SAMPLED : 2]
    openings = (band.opening(_OPENING * look.letter) for band in sample)
    return any(cut_bands(look, [opening])[0].pen.printed > _SOME_PRINT for opening in openings)


def _asks_for_writing(cells: Sequence[Line], plan: Plan) -> bool:
    """A booklet's printed heading does not, nor does a typed script that holds its own answers."""

    def answers(cell: Line) -> bool:
        marker = find_marker(cell.text)
        return marker.role == "answer" and len(cell.text[marker.length :].split()) > 2

    def asks(cell: Line) -> bool:
        marker = find_marker(cell.text)
        if marker.parts and (marker.role or cell.words[2:] or "=" in cell.text):
            return True
        awaits = cell.text.endswith(("?", ":", ".", "=")) or plan.gap_after(cell.level)
        return bool(awaits) and not plan.is_at_an_edge(cell.level, _BOOKLET_HEAD)

    return any(map(asks, cells)) and not any(map(answers, cells))


def _judge_choices(section: Territory, marks: Marks, plan: Plan) -> _Asked:
    cells, options, choices = section.lines, list[Line](), list[Choice]()
    is_numbered = section.top > 0
    for run in find_options(cells[is_numbered:], plan):
        if run[0].label and marks.are_written_beside(run):
            continue
        lines = [line for option in run for line in option.lines]
        own = {line.box for line in lines}
        first = next(place for place, cell in enumerate(cells) if cell.box in own)
        cells = [*cells[:first], *lines, *(x for x in cells[first:] if x.box not in own)]
        options += lines
        choices += filter(None, [marks.among_options(run)])
    rest = [cell for cell in cells if cell not in options]
    for choice in marks.among_words(rest):
        options += bare_options(choice.anchor, rest[1:])
        choices.append(choice)
    return _Asked(replace(section, lines=cells), options, choices)


def _with_answers(asked: Sequence[_Asked], writing: Writing, plan: Plan) -> list[Line]:
    territories = [each.section for each in asked]
    written = defaultdict(list)
    for line in writing.lines:
        written[owner_of(territories, *_foot(line))].append(line)
    sections = [_items_of(each, written[each.section], writing, plan) for each in asked]
    placed = {line for items in sections for item in items for line in item.written}
    above = put_in_order([line for line in writing.lines if line not in placed], [])
    if sum(len(line.words) for line in above) <= _LONGEST_NOTE:
        above = [replace(line, given=Given("O")) for line in above]
    return above + arrange(sections, plan)


def _items_of(asked: _Asked, written: Sequence[Line], writing: Writing, plan: Plan) -> list[Item]:
    first, *rest = asked.section.lines
    cells = [
        cell
        if cell in asked.options
        else replace(cell, figure=figure_holding(cell, writing.drawings))
        for cell in rest
    ]
    items = find_items([first, *cells], asked.options, written, plan)
    for line in written:
        if owner := owner_of(items, *_foot(line)):
            owner.written.append(line)
    homes = {line.box: item for item in items for line in item.lines + item.aside}
    for choice in asked.choices:
        homes[choice.anchor.box].choices.append(choice)
    return items


def _foot(line: Line) -> tuple[float, float]:
    """A little way into it, on its baseline."""
    box = line.level
    return box.left + min(box.width / 2, 1.5 * box.height), box.centre[1] + box.height / 8
