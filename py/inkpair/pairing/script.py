"""A script's pairs, derived from its pages, their tags and the teacher's edits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from inkpair.document import Box, Edits, Flag, Page
from inkpair.numbering.markers import marks_start
from inkpair.numbering.sequence import spell
from inkpair.pairing.checks import Concern, check_script
from inkpair.pairing.confidence import DOUBTFUL_PAIR, confidence
from inkpair.pairing.groups import Group, group_lines
from inkpair.results import Other, Pair, Part, Picture, Region, Script
from inkpair.tagging.facts import Facts
from inkpair.tagging.tagger import Tagging

_SHORT_LINE = 0.3
"""A line that leaves this much of the text's width empty was ended on purpose."""


@dataclass(frozen=True, slots=True)
class _Drawing:
    picture: Picture
    labels: list[int]


def pair_script(pages: Sequence[Page], tagging: Tagging, edits: Edits) -> Script:
    """Every line and every figure lands in exactly one pair, or in `other`."""
    return pair_and_check(pages, tagging, edits)[0]


def pair_and_check(
    pages: Sequence[Page], tagging: Tagging, edits: Edits
) -> tuple[Script, tuple[Concern, ...]]:
    """The script, and the concern behind each of its warnings."""
    lines = [
        line.reworded(edits.words[name]) if name in edits.words else line
        for name, line in zip(tagging.ids, tagging.facts, strict=True)
    ]
    tagging = replace(tagging, facts=lines)
    groups = group_lines(lines, tagging.tags)
    drawings = _place_drawings(pages, tagging, groups)
    unplaced = drawings.pop(None, [])
    labels = {label for found in drawings.values() for drawing in found for label in drawing.labels}
    other = [
        Other(*tagging.ids[index], _on_page(line.line.box, pages[line.page]), line.text)
        for index, line in enumerate(lines)
        if tagging.tags[index] == "O" and index not in labels
    ]
    other += [Other(d.picture.page, None, d.picture.box, "", d.picture.picture) for d in unplaced]
    concerns = check_script(pages, lines, tagging.tags, groups)
    script = Script(
        student=None,
        pages=tuple(page.name for page in pages),
        pairs=tuple(
            _pair(group, drawings.get(place, []), pages, tagging)
            for place, group in enumerate(groups)
        ),
        other=tuple(other),
        warnings=tuple(concern.text for concern in concerns),
    )
    return script, concerns


def _place_drawings(
    pages: Sequence[Page], tagging: Tagging, groups: Sequence[Group]
) -> dict[int | None, list[_Drawing]]:
    """A figure belongs to the pair whose line comes last before it."""
    owners = {i: place for place, group in enumerate(groups) for i in group.question + group.answer}
    latest: list[int | None] = [None]
    labels: dict[tuple[int, int | None], list[int]] = defaultdict(list)
    for index, line in enumerate(tagging.facts):
        latest.append(owners.get(index, latest[-1]))
        if index not in owners:
            labels[line.page, line.line.figure].append(index)
    drawings: dict[int | None, list[_Drawing]] = defaultdict(list)
    first = 0
    for number, page in enumerate(pages):
        for place, figure in enumerate(page.figures):
            text = " ".join(tagging.facts[index].text for index in labels[number, place])
            picture = Picture(number, _on_page(figure.box, page), text, figure.picture)
            drawings[latest[first + figure.after]].append(_Drawing(picture, labels[number, place]))
        first += len(page.lines)
    return drawings


def _pair(
    group: Group, drawings: Sequence[_Drawing], pages: Sequence[Page], tagging: Tagging
) -> Pair:
    def region(index: int, part: Part) -> Region:
        line, start = tagging.facts[index], group.starts.get(index, 0)
        box = _on_page(line.line.box, pages[line.page])
        return Region(*tagging.ids[index], box, part, start, max(start, _text_end(line, part)))

    def regions(indices: Sequence[int], part: Part) -> list[Region]:
        return [region(index, part) for index in indices]

    asked, answered = regions(group.question, "question"), regions(group.answer, "answer")
    labels = regions([index for drawing in drawings for index in drawing.labels], "figure")
    pair = Pair(
        number=spell(group.number),
        question=_text([tagging.facts[index] for index in group.question], asked),
        answer=_text([tagging.facts[index] for index in group.answer], answered),
        confidence=confidence(group, tagging),
        flags=(),
        regions=(*asked, *answered, *labels),
        figures=tuple(drawing.picture for drawing in drawings),
    )
    return replace(pair, flags=tuple(dict.fromkeys(_flags(pair, group, tagging))))


def _text_end(line: Facts, part: Part) -> int:
    """Marks are the paper's. In a student's own answer, "[2]" may well be meant."""
    return marks_start(line.text) if part == "question" and not line.is_verbatim else len(line.text)


def _text(lines: Sequence[Facts], regions: Sequence[Region]) -> str:
    """Lines run on, unless the writer broke them: before an item, or after a short line."""
    text, last = "", None
    for line, region in zip(lines, regions, strict=True):
        if words := line.text[region.start : region.stop].strip():
            text += words if last is None else ("\n" if _breaks(last, line) else " ") + words
            last = line
    return text


def _breaks(last: Facts, line: Facts) -> bool:
    if last.page == line.page and line.box.centre[1] < last.box.bottom:
        return False
    room = (last.frame.text.right - last.box.right) / last.frame.text.width
    return room > _SHORT_LINE or line.marker.length > 0 or line.text[0] in "•*-"


def _flags(pair: Pair, group: Group, tagging: Tagging) -> Iterator[Flag]:
    lines = [tagging.facts[index].line for index in group.question + group.answer]
    given = [flag for line in lines if line.given for flag in line.given.flags]
    yield from given
    if any(line.is_unread for line in lines):
        yield "unread"
    elif not (pair.answer or pair.figures or {"unread", "unclear-choice"}.intersection(given)):
        yield "unanswered"
    if pair.confidence < DOUBTFUL_PAIR:
        yield "doubtful"
    if tagging.tags[group.first] == "I-A":
        yield "continues-missing-page"
    if group.guessed:
        yield "number-guessed"


def _on_page(box: Box, page: Page) -> Box:
    across, down = 10_000 / page.width, 10_000 / page.height
    return Box(
        round(box.left * across) / 10_000,
        round(box.top * down) / 10_000,
        round(box.right * across) / 10_000,
        round(box.bottom * down) / 10_000,
    )
