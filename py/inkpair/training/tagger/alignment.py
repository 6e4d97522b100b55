"""True tags for the lines that were read, by aligning their text with a case's labelled pairs."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from inkpair.document import Tag
from inkpair.tagging.facts import Facts
from inkpair.training.tagger.cases import Case
from inkpair.training.tagger.scoring import essence

_ALIGNED = 0.45
"""The share of a line's characters that must align, in runs, for it to belong to a text."""
_RECOGNISED = 72
"""A fuzzy score out of 100."""


def align_tags(lines: Sequence[Facts], case: Case) -> list[Tag]:
    """Texts are counted question, answer, question, answer, so even ones are questions."""
    texts = [essence(text) for pair in case.pairs for text in (pair.question, pair.answer)]
    owners = _owners(lines, texts)
    _adopt_strays(lines, owners, texts, [essence(text) for text in case.other])
    _adopt_markers(lines, owners, texts)
    first = case.pairs[0] if case.pairs else None
    carried_on = first and not first.number and not first.question and len(case.pairs) > 1
    seen: set[int | None] = {1} if carried_on else set()
    tags: list[Tag] = []
    for line, owner in zip(lines, owners, strict=True):
        if owner is None:
            tags.append("O")
        elif owner % 2:
            tags.append("I-A" if owner in seen else "B-A")
        else:
            tags.append("I-Q" if owner in seen and not _opens_part(line, texts[owner]) else "B-Q")
        seen.add(owner)
    return tags


def _owners(lines: Sequence[Facts], texts: Sequence[str]) -> list[int | None]:
    bodies = [essence(line.body) for line in lines]
    line_of = [index for index, body in enumerate(bodies) for _ in body]
    text_of = [index for index, text in enumerate(texts) for _ in text]
    votes: list[Counter[int]] = [Counter() for _ in lines]
    for read, written, size in LCSseq.editops("".join(bodies), "".join(texts)).as_matching_blocks():
        for offset in range(size):
            line = line_of[read + offset]
            votes[line][text_of[written + offset]] += size >= min(3, len(bodies[line]))
    return [
        best[0][0] if (best := vote.most_common(1)) and best[0][1] > _ALIGNED * len(body) else None
        for vote, body in zip(votes, bodies, strict=True)
    ]


def _adopt_strays(
    lines: Sequence[Facts], owners: list[int | None], texts: Sequence[str], other: Sequence[str]
) -> None:
    """A line that is badly read or out of order still belongs to the text around it."""
    aligned = list(owners)
    for index, line in enumerate(lines):
        body = essence(line.body or line.text)
        listed = any(fuzz.ratio(essence(line.text), text) > _RECOGNISED for text in other)
        if len(body) < 8 and (listed or line.is_aside) and aligned[index] is not None:
            owners[index] = aligned[index] if texts[aligned[index] or 0] == body else None
        if aligned[index] is not None or listed or line.is_aside or not line.body:
            continue
        before = next((owner for owner in aligned[index::-1] if owner is not None), None)
        after = next((owner for owner in aligned[index:] if owner is not None), None)
        near = range(before or 0, (len(texts) - 1 if after is None else after) + 1)
        score, owner = max(((fuzz.partial_ratio(body, texts[i]), i) for i in near), default=(0, 0))
        if before == after and 0.12 < line.down < 0.92:
            owners[index] = before
        elif score > _RECOGNISED and (len(body) > 5 or len(texts[owner]) < 8):
            owners[index] = owner


def _adopt_markers(lines: Sequence[Facts], owners: list[int | None], texts: Sequence[str]) -> None:
    """A marker alone on its line opens the text that starts next, or an answer that has none."""
    for index, (line, after) in enumerate(zip(lines, [*lines[1:], *lines[-1:]], strict=True)):
        if owners[index] is not None or not line.marker.length:
            continue
        earlier = {owner for owner in owners[:index] if owner is not None}
        following = next(iter(owners[index + 1 : index + 2]), None)
        close = after.page == line.page and line.box.left < after.box.left + 0.03
        if following is not None and following not in earlier and close and not line.body:
            if not after.marker.parts or line.marker.role or line.marker.arrow:
                owners[index] = following
            continue
        pair = max(earlier, default=-1) // 2 + 1
        wordless = texts[2 * pair : 2 * pair + 2] == ["", ""]
        if wordless and line.readings and line.indent < 0.8 and line.down > 0.1:
            owners[index] = 2 * pair + 1


def _opens_part(line: Facts, question: str) -> bool:
    """After a stem, a sub-part's number is left out of the label, where an option's is kept."""
    if not line.marker.parts or len(body := essence(line.body)[:12]) < 6:
        return False
    return body in question and line.marker.parts[-1] + body not in question
