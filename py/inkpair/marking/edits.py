"""The teacher's corrections to a script's pairs. Each is stored on the lines that it touches.

`review` is the script's latest, and `pair` is an index into its pairs. Review the result afresh.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any, Literal

from inkpair.document import LineId, Tag, Word, text_of
from inkpair.errors import InkpairError
from inkpair.marking.classroom import LineChange, Submission
from inkpair.marking.marks import set_typed
from inkpair.marking.names import on_page
from inkpair.marking.review import Prepared, ScriptReview, changes_by_line
from inkpair.results import Region

Part = Literal["question", "answer"]


def retype_answer(
    script: Submission, prepared: Prepared, review: ScriptReview, number: str, text: str
) -> Submission:
    """Correct the answer to one of the paper's questions, or type one that was not found."""
    answer = next(answer for answer in review.script.answers if answer.number == number)
    if len(answer.pairs) == 1 and _regions(review, answer.pairs[0], "answer"):
        script = retype_pair(script, prepared, review, answer.pairs[0], "answer", text)
        return set_typed(script, number, None)
    return set_typed(script, number, None if text == answer.text else text)


def retype_pair(
    script: Submission, prepared: Prepared, review: ScriptReview, pair: int, part: Part, text: str
) -> Submission:
    """The words are shared out among the pair's lines, which no later reading then changes."""
    regions = _regions(review, pair, part)
    if not regions:
        raise InkpairError(f"This pair has no {part} on the page to correct.")
    changes = changes_by_line(script, prepared.pages)
    lines = [LineId(region.page, region.line) for region in regions]
    words = [[word for word in _words_on(prepared, changes, at) if not word.struck] for at in lines]
    texts = [text_of(line) for line in words]
    bodies = [old[x.start : x.stop].split() for old, x in zip(texts, regions, strict=True)]
    typed = _share_out(bodies, text.split())
    for at, region, old, before, new in zip(lines, regions, words, texts, typed, strict=True):
        whole = f"{before[: region.start]} {' '.join(new)} {before[region.stop :]}"
        script = _change(script, prepared, at, words=tuple(_reworded(old, whole.split())))
    return script


def correct_word(
    script: Submission, prepared: Prepared, line: LineId, place: int, word: Word
) -> Submission:
    """`place` counts the line's words as they stand now, the struck ones too."""
    words = list(_words_on(prepared, changes_by_line(script, prepared.pages), line))
    words[place] = word
    return _change(script, prepared, line, words=tuple(words))


def split_pair(
    script: Submission,
    prepared: Prepared,
    review: ScriptReview,
    line: LineId,
    number: str | None = None,
) -> Submission:
    """Start a new pair at any line, under the given question or else the one that fits."""
    tag: Tag = "B-Q" if review.tags[line.page][line.line].endswith("Q") else "B-A"
    for place, pair in enumerate(review.script.pairs):
        later = [(region.page, region.line) for region in pair.regions[1:]]
        if line in later and pair.paper_number:
            script = place_pair(script, prepared, review, place, pair.paper_number)
    return _change(script, prepared, line, tag=tag, number=number)


def merge_pair(
    script: Submission, prepared: Prepared, review: ScriptReview, pair: int
) -> Submission:
    """Make this pair the rest of the answer before it."""
    if pair == 0:
        raise InkpairError("There is no answer before this one to join it to.")
    for region in [*_regions(review, pair, "question"), *_regions(review, pair, "answer")]:
        at = LineId(region.page, region.line)
        script = _change(script, prepared, at, tag="I-A", number=None)
    return script


def place_pair(
    script: Submission, prepared: Prepared, review: ScriptReview, pair: int, number: str
) -> Submission:
    """Renumber a pair, which puts it under that question of the paper. "" is under none."""
    first = review.script.pairs[pair].regions[0]
    tag = review.tags[first.page][first.line]
    return _change(script, prepared, LineId(first.page, first.line), tag=tag, number=number)


def _words_on(
    prepared: Prepared, changes: Mapping[LineId, LineChange], line: LineId
) -> Sequence[Word]:
    if line in changes and (changed := changes[line].words) is not None:
        return changed
    pieces = prepared.pages[line.page].lines[line.line].pieces
    return [word for piece in pieces for word in piece.words]


def _regions(review: ScriptReview, pair: int, part: Part) -> list[Region]:
    return [region for region in review.script.pairs[pair].regions if region.part == part]


def _share_out(lines: Sequence[Sequence[str]], typed: Sequence[str]) -> list[list[str]]:
    """Each typed word goes to the line of the word that it keeps, replaces or follows."""
    old = [word for line in lines for word in line]
    homes = [index for index, line in enumerate(lines) for _ in line] or [0]
    shared: list[list[str]] = [[] for _ in lines]
    for _, start, stop, first, last in SequenceMatcher(None, old, typed, False).get_opcodes():
        for offset, word in enumerate(typed[first:last]):
            place = start + offset * (stop - start) // (last - first) if stop > start else start - 1
            shared[homes[max(0, place)]].append(word)
    return shared


def _reworded(old: Sequence[Word], texts: Sequence[str]) -> Iterator[Word]:
    """A word that the teacher typed is beyond doubt, and lies where those it replaces did."""
    matcher = SequenceMatcher(None, [word.text for word in old], texts, False)
    for kind, start, stop, first, last in matcher.get_opcodes():
        if kind == "equal":
            yield from old[start:stop]
            continue
        near = old[start:stop] or old[max(0, start - 1) : start + 1]
        left, right = (near[0].start, near[-1].stop) if near else (0, 1)
        yield from (Word(text, left, right, 1) for text in texts[first:last])


def _change(script: Submission, prepared: Prepared, line: LineId, **fields: Any) -> Submission:
    stored, page = script.open_pages[line.page], prepared.pages[line.page]
    box = on_page(page.lines[line.line].box, page)
    old = changes_by_line(script, prepared.pages).get(line)
    new = replace(old or LineChange(box, stored.turns), box=box, **fields)
    changes = (*(change for change in stored.changes if change is not old), new)
    pages = (replace(x, changes=changes) if x is stored else x for x in script.pages)
    return replace(script, pages=tuple(pages))
