"""One script's answers, derived from its pages, the teacher's changes and the paper."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import get_args

from inkpair.document import Box, Edits, Fault, LineId, Page, Tag, Word, confidence_of, text_of
from inkpair.forms.blank import Blank
from inkpair.marking.arranging import lacks_pages, pile_warnings
from inkpair.marking.classroom import LineChange, Paper, PilePage, Readings, Submission
from inkpair.marking.lineup import line_up
from inkpair.marking.names import WrittenName, find_names, is_name_line, on_page
from inkpair.marking.paper import split_section
from inkpair.marking.sheets import check_sheets, question_lines
from inkpair.pairing.checks import Concern
from inkpair.results import Answer, Crop, Pair, Script, State
from inkpair.tagging.crf import Crf
from inkpair.tagging.tagger import Tagger

_SAME_LINE = 0.3
"""The share of their joint area that two readings of one line have in common, at the least."""
_LEGIBLE = 0.3
"""An answer whose words have less confidence than this could not be read."""
_CROP_MARGIN = 0.01
"""In fractions of the page."""
_OF_SHEETS = ("pages-missing", "repeated", "pages-out-of-order")
"""Concerns that are guesses, unless there is a blank."""
_SPOILT = set(get_args(Fault)) - {"stray-ink"}


@dataclass(frozen=True, slots=True)
class Prepared:
    """A script's open pages and their features. It serves until those pages change or are read."""

    pages: tuple[Page, ...]
    """A page that has not been read is here without lines."""
    unread: frozenset[int]
    tagger: Tagger
    sheets: int
    """How many pages the blank has, or 0 without one."""
    printed: Mapping[LineId, str]
    """Where each of the blank's questions opens."""


@dataclass(frozen=True, slots=True)
class CorrectedLine:
    page: int
    line: int
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class ScriptReview:
    """Marks and comments are not in it, so entering one needs no new review."""

    script: Script
    tags: tuple[tuple[Tag, ...], ...]
    """For each line of each open page."""
    names: tuple[WrittenName, ...]
    finished: bool
    """Whether every open page has been read, or has failed."""
    corrected: tuple[CorrectedLine, ...] = ()
    rescan: tuple[str, ...] = ()
    """Those of its warnings that are put right at the scanner or in the pile."""


def prepare_script(
    script: Submission, readings: Readings, crf: Crf | None = None, blank: Blank | None = None
) -> Prepared:
    shown = script.open_pages
    pages = tuple(readings.get(page.id) or Page(page.name, 1, 1, ()) for page in shown)
    unread = frozenset(number for number, page in enumerate(shown) if page.id not in readings)
    sheets, printed = (len(blank.pages), question_lines(pages, blank)) if blank else (0, {})
    return Prepared(pages, unread, Tagger(pages, crf), sheets, printed)


def review_script(script: Submission, prepared: Prepared, paper: Paper) -> ScriptReview:
    pages, shown = prepared.pages, script.open_pages
    changes = changes_by_line(script, pages)
    edits = Edits(
        tags=_name_lines(pages) | {line: x.tag for line, x in changes.items() if x.tag},
        words={line: x.words for line, x in changes.items() if x.words is not None},
    )
    lined_up, tagging, found = line_up(pages, prepared.tagger, edits, paper, prepared.printed)
    pairs = tuple(_as_placed(pair, changes, paper) for pair in lined_up.pairs)
    finished = all(shown[number].error for number in prepared.unread)
    concerns = _concerns(found, prepared) if finished else []
    warnings = (*_warnings(script, prepared, pairs, paper), *(x.text for x in concerns))
    result = replace(lined_up, pairs=pairs, warnings=warnings)
    absence = _why_absent(script, prepared, result, concerns) if finished else "waiting"
    answers = tuple(_answer(x.number, pairs, pages, edits, absence) for x in paper)
    tags = iter(tagging.tags)
    answered = {line for line, tag in zip(tagging.ids, tagging.tags, strict=True) if tag != "O"}
    return ScriptReview(
        script=replace(result, answers=answers),
        tags=tuple(tuple(islice(tags, len(page.lines))) for page in pages),
        names=find_names(pages, answered),
        finished=finished,
        corrected=tuple(CorrectedLine(*line, words) for line, words in edits.words.items()),
        rescan=tuple(x.text for x in concerns if x.kind in _SPOILT or x.kind in _OF_SHEETS),
    )


def waiting_review(script: Submission, paper: Paper) -> ScriptReview:
    """What stands for a review until one can be made."""
    names = tuple(page.name for page in script.open_pages)
    answers = tuple(Answer(x.number, "waiting", "", "", (), (), False) for x in paper)
    waiting = Script(None, names, (), (), pile_warnings(script), answers=answers)
    return ScriptReview(waiting, ((),) * len(names), (), finished=False)


def changes_by_line(script: Submission, pages: Sequence[Page]) -> dict[LineId, LineChange]:
    return {
        LineId(number, line): change
        for number, (stored, page) in enumerate(zip(script.open_pages, pages, strict=True))
        for line, change in _placed_changes(stored, page).items()
    }


def _placed_changes(stored: PilePage, page: Page) -> dict[int, LineChange]:
    boxes = [on_page(line.box, page) for line in page.lines] if stored.changes else []
    exact = {box: line for line, box in enumerate(boxes)}
    placed = {}
    for change in stored.changes:
        if change.turns == stored.turns and boxes:
            line = exact.get(change.box)
            if line is None:
                shares = [_shared(change.box, box) for box in boxes]
                line = shares.index(max(shares)) if max(shares) >= _SAME_LINE else None
            if line is not None:
                placed[line] = change
    return placed


def _shared(one: Box, other: Box) -> float:
    both = one.overlap(other)
    return both and both / (one.width * one.height + other.width * other.height - both)


def _name_lines(pages: Sequence[Page]) -> dict[LineId, Tag]:
    """Kept out of the answers, where they would give away a hidden name."""
    return {
        LineId(number, index): "O"
        for number, page in enumerate(pages)
        for index, line in enumerate(page.lines)
        if is_name_line(line, page)
    }


def _as_placed(pair: Pair, changes: dict[LineId, LineChange], paper: Paper) -> Pair:
    """The teacher's number outranks the line-up's."""
    chosen = (changes.get(LineId(region.page, region.line)) for region in pair.regions)
    number = next((x.number for x in chosen if x and x.number is not None), None)
    if number is None:
        return pair
    question = next((question for question in paper if question.number == number), None)
    return replace(
        pair,
        number=split_section(number)[1] or None,
        paper_number=question.number if question else None,
        paper_question=question.text if question else "",
        flags=tuple(flag for flag in pair.flags if flag != "number-guessed"),
    )


def _concerns(found: Sequence[Concern], prepared: Prepared) -> list[Concern]:
    """A page that could not be read has its error instead."""
    concerns = [concern for concern in found if concern.page not in prepared.unread]
    if not prepared.sheets:
        return concerns
    others = (concern for concern in concerns if concern.kind not in _OF_SHEETS)
    return [*check_sheets(prepared.pages, prepared.sheets), *others]


def _warnings(
    script: Submission, prepared: Prepared, pairs: Sequence[Pair], paper: Paper
) -> Iterator[str]:
    yield from pile_warnings(script)
    for number, (stored, page) in enumerate(zip(script.open_pages, prepared.pages, strict=True)):
        if stored.error:
            yield stored.error
        if number not in prepared.unread:
            placed = _placed_changes(stored, page).values()
            lost = (what for x in stored.changes if x not in placed for what in _described(x))
            for what in dict.fromkeys(lost):
                yield f"Your {what} no longer has a line on {stored.name}."
    if paper and (count := sum(map(_is_astray, pairs))):
        yield f"{count} answer{'s fit' if count > 1 else ' fits'} no question of the paper."


def _described(change: LineChange) -> Iterator[str]:
    if change.words is not None:
        yield f'correction "{text_of(change.words)}"' if change.words else "deletion of words"
    if change.number is not None:
        question = f"question {change.number}" if change.number else "no question"
        yield f"placing of an answer under {question}"
    elif change.tag:
        yield "split of an answer" if change.tag.startswith("B") else "joining of two answers"


def _is_astray(pair: Pair) -> bool:
    return pair.paper_number is None and bool(pair.answer or pair.figures)


def _why_absent(
    script: Submission, prepared: Prepared, result: Script, concerns: Sequence[Concern]
) -> State:
    """A question is called blank only if the script is whole, and all of it has its place."""
    headless = any("continues-missing-page" in pair.flags for pair in result.pairs)
    kinds = {concern.kind for concern in concerns}
    if lacks_pages(script) or headless or "pages-missing" in kinds:
        return "missing"
    unread = (
        prepared.unread or kinds & _SPOILT or any(page.awaits_reader for page in prepared.pages)
    )
    unpaired = not result.pairs and result.other
    return "unread" if unread or unpaired or any(map(_is_astray, result.pairs)) else "blank"


def _answer(
    number: str, pairs: Sequence[Pair], pages: Sequence[Page], edits: Edits, absence: State
) -> Answer:
    places = tuple(place for place, pair in enumerate(pairs) if pair.paper_number == number)
    own = [pairs[place] for place in places]
    text = "\n".join(filter(None, (_labelled(pair, number, len(own)) for pair in own)))
    regions = [region for pair in own for region in pair.regions if region.part == "answer"]
    lines = {LineId(x.page, x.line): pages[x.page].lines[x.line] for x in regions}
    words = [word for at, line in lines.items() for word in edits.words.get(at, line.words)]
    read = " ".join(pages[x.page].lines[x.line].text[x.start :] for x in regions).strip()
    state: State = "answered"
    flags = {flag for pair in own for flag in pair.flags}
    if flags & {"unread", "unclear-choice"} or (text and confidence_of(words) < _LEGIBLE):
        state = "unread"
    elif not text and not any(pair.figures for pair in own):
        state = "blank" if own and absence != "waiting" else absence
    machine_text = read if lines.keys() & edits.words.keys() else text
    return Answer(number, state, text, machine_text, places, _ink(own), "number-guessed" in flags)


def _labelled(pair: Pair, number: str, among: int) -> str:
    """Where the paper's question 2 is answered as 2a and 2b, the parts keep their numbers."""
    is_part = among > 1 and pair.answer and pair.number not in (None, split_section(number)[1])
    return f"{pair.number}) {pair.answer}" if is_part else pair.answer


def _ink(pairs: Sequence[Pair]) -> tuple[Crop, ...]:
    """The page's whole width, so that the teacher also sees what the machine passed over."""
    crops = []
    for pair in pairs:
        boxes: dict[int, list[Box]] = defaultdict(list)
        for region in pair.regions:
            boxes[region.page].append(region.box)
        for figure in pair.figures:
            boxes[figure.page].append(figure.box)
        for page, found in sorted(boxes.items()):
            _, top, _, bottom = Box.around(found).grown(_CROP_MARGIN)
            crops.append(Crop(page, Box(0, round(max(0, top), 4), 1, round(min(1, bottom), 4))))
    return tuple(crops)
