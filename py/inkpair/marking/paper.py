"""The questions of a class's paper, from a typed list, a table, a scan or the scripts."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from rapidfuzz.distance import Indel

from inkpair.document import Page
from inkpair.errors import UnreadableFileError
from inkpair.marking.classroom import Paper
from inkpair.marking.tables import Table, decode_text, is_workbook, plain, possible_tables
from inkpair.numbering.markers import ROMANS, find_marker
from inkpair.numbering.readings import Reading, readings_of
from inkpair.numbering.sequence import Candidate, Number, follow_numbers, spell, step_between
from inkpair.results import Question, Script

_AMOUNT = r"(\d{1,3}(?:[.,]\d\d?)?½?|½)"
_UNIT = r"(?:marks?|m|pts?|points?|punkte?|puntos?)"
_MARKS = re.compile(
    rf"[(\[]\s*{_AMOUNT}\s*{_UNIT}\.?\s*[)\]]|(?<!\S)\[\s*{_AMOUNT}\s*\][.\s]*$|(?<=[.?!])\s+\[{_AMOUNT}\]"
    rf"|(?<=[.?!:])\s+\({_AMOUNT}\)\s*$|^\({_AMOUNT}\)$|(?:\t|\s/)\s*{_AMOUNT}(?<!\s/\s\d)\s*$"
    rf"|(?:^|(?<=[.?!,–-])\s+){_AMOUNT}\s*marks?\W*$",
    re.IGNORECASE,
)
_SECTION = re.compile(r"\W*(?:section|part)\W+([A-Z]|[IVX]+|\d)\b.{0,60}", re.IGNORECASE)
_FURNITURE = re.compile(
    r"\W*(?:page \d+.{0,8}|\[?total\b.{0,40}|turn over|end of .{0,20}|ans(?:wer)?)?[\W_]*", re.I
)
_HEADINGS = {
    "number": r"(?:q|question|item) ?(?:no|nr|number|num|id)|q|no|nr|number|item",
    "text": r"questions?(?: text)?|text|wording|prompt|frage",
    "marks": r"(?:max(?:imum)? ?)?(?:marks?|points?|score)|max(?:imum)?|out of|punkte",
}
_NUMBER_GAIN = 2.0
"""Log odds that a number at the start of a paper's line opens a question."""
_AGREEING = 0.25
"""The share of the scripts that must have a number for it to be the paper's. Papers give choice."""
_COMPARED = 12
"""Copies of a question among which the most typical is sought."""


@dataclass(slots=True)
class _Entry:
    number: Number
    lines: list[str] = field(default_factory=list)
    section: str = ""


def load_paper(name: str, content: bytes) -> Paper:
    """From a text file, or a CSV or XLSX with a question on each row."""
    tables = possible_tables(name, content)
    headed = [_headed(name, table) for table in tables]
    if any(found is not None for found in headed):
        paper = max((found or () for found in headed), key=len)
    elif is_workbook(content) or name.lower().endswith((".csv", ".tsv")):
        table = max(tables, key=lambda x: sum(map(_is_bare_row, x.rows)), default=Table(()))
        paper = parse_paper("\n".join("\t".join(filter(None, row)) for row in table.rows))
    else:
        paper = parse_paper(decode_text(name, content).text)
    if not paper:
        raise UnreadableFileError(name, 'No questions were found. Write them as "1. Why? [2]".')
    return paper


def parse_paper(text: str) -> Paper:
    """From lines such as "2b. Why does ice float? [3]". With no numbers, each is a question."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    readings = [_typed_readings(line) for line in lines]
    entries = _entries(lines, readings) or [
        _Entry((str(number),), [line]) for number, line in enumerate(lines, 1)
    ]
    return _questions(entries)


def paper_text(paper: Paper) -> str:
    """The paper as a list for the teacher to correct, which `parse_paper` reads back."""
    lines, latest = [], ""
    for question in paper:
        section, number = split_section(question.number)
        lines += [f"Section {section}"] * (section != latest)
        marks = "" if question.maximum is None else f"[{question.maximum:g}]"
        lines.append(" ".join(filter(None, [f"{number})", *question.text.split(), marks])))
        latest = section
    return "\n".join(lines)


def paper_from_pages(pages: Iterable[Page]) -> Paper:
    """From the read pages of the paper itself. It is empty if they have no numbered question."""
    lines = [line for page in pages for line in page.lines if line.figure is None]
    readings = [readings_of(line.words) for line in lines]
    return _questions(_entries([line.text for line in lines], readings))


def paper_from_scripts(scripts: Sequence[Script]) -> Paper:
    """The numbers that enough scripts agree on, each with its most typical wording."""
    copies: dict[Number, list[str]] = defaultdict(list)
    for script in scripts:
        numbered = {pair.number: pair.question for pair in reversed(script.pairs) if pair.number}
        for number, question in numbered.items():
            copies[number_parts(number)].append(question)
    fewest = max(_AGREEING * len(scripts), min(2, len(scripts) - 1))
    agreed = [number for number, found in copies.items() if len(found) >= fewest]
    return tuple(
        Question(spell(number) or "", _most_typical(copies[number]))
        for number in sorted(_without_stems(agreed, copies), key=_paper_order)
    )


def split_section(number: str) -> tuple[str, str]:
    """ "B.2a" is 2a of section B."""
    found = re.fullmatch(r"([A-Z]+)\.(.+)", number)
    return (found[1], found[2]) if found else ("", number)


def section_name(place: int) -> str:
    """A to Z, then ZA."""
    return "Z" * (place // 26) + chr(ord("A") + place % 26)


def split_marks(text: str) -> tuple[str, float | None]:
    """A question's words, and the marks that it says it is worth."""
    amounts = [_amount(found) for found in _MARKS.finditer(text)]
    return " ".join(_MARKS.sub(" ", text).split()), sum(amounts) if amounts else None


def number_parts(number: str) -> Number:
    """ "3aii" is ("3", "a", "ii")."""
    parts: list[str] = []
    for run in re.findall(r"\d+|[^\W\d_]+", split_section(number)[1].lower()):
        parts += [run] if run.isdigit() or run in ROMANS else filter(None, [run[0], run[1:]])
    return tuple(parts)


def _typed_readings(line: str) -> tuple[Reading, ...]:
    whole = re.match(r"(\d{1,3}(?:\.\d\d?)*[a-z]?[ivx]{0,4})(?:[.)](?!\d)|\t)\s*", line, re.I)
    if whole and not re.match(r"\(?(?:[a-z]|[ivx]+)[.)]\s", line[whole.end() :]):
        parts = number_parts(whole[1])
        return (Reading(parts, "1." * len(parts), whole.end(), -_NUMBER_GAIN),)
    marker = find_marker(line)
    return (Reading(marker.parts, marker.style, marker.length, 0),) if marker.parts else ()


def _entries(lines: Sequence[str], readings: Sequence[tuple[Reading, ...]]) -> list[_Entry]:
    candidates = [
        Candidate(index, found, 1, 0, _NUMBER_GAIN) for index, found in enumerate(readings) if found
    ]
    headings = [index for index, line in enumerate(lines) if _SECTION.fullmatch(line)]
    sections = groupby(candidates, key=lambda candidate: bisect(headings, candidate.line))
    opened = {x.line: x for _, own in sections for x in follow_numbers(list(own))}
    entries: list[_Entry] = []
    section, is_open = "", False
    for index, line in enumerate(lines):
        if (found := opened.get(index)) and found.reading:
            entries.append(_Entry(found.number, [line[found.reading.length :]], section))
            entries[-1].lines += [x[0] for x in _MARKS.finditer(line[: found.reading.length])]
            is_open = True
        elif heading := _SECTION.fullmatch(line):
            section, is_open = heading[1].upper(), False
        elif is_open and not _FURNITURE.fullmatch(line):
            entries[-1].lines.append(line)
    return _without_options(entries)


def _without_options(entries: Sequence[_Entry]) -> list[_Entry]:
    """Three or more short, lettered lines that ask nothing and carry no marks are options."""
    kept: list[_Entry] = []
    waiting = list(entries)
    while waiting:
        stem = waiting.pop(0)
        kept.append(stem)
        count = next((i for i, x in enumerate(waiting) if x.number[:-1] != stem.number), None)
        parts = waiting[:count]
        if len(parts) > 2 and all(map(_is_option, parts)):
            stem.lines += [f"{x.number[-1]}) {line}" for x in parts for line in x.lines[:1]]
            stem.lines += [line for x in parts for line in x.lines[1:]]
            del waiting[: len(parts)]
    return kept


def _is_option(entry: _Entry) -> bool:
    text = entry.lines[0].strip()
    asks = text.endswith(("?", ".", ":")) or _MARKS.search(text)
    return entry.number[-1].isalpha() and 0 < len(text.split()) < 8 and not asks


def _questions(entries: Sequence[_Entry]) -> Paper:
    """A shared stem opens the question of its first sub-part, as it does in a script."""
    questions, stem = [], ""
    for entry, label, following in zip(
        entries, _labels(entries), [*entries[1:], None], strict=False
    ):
        amounts = [_amount(found) for line in entry.lines for found in _MARKS.finditer(line)]
        words = " ".join([stem, *(_MARKS.sub(" ", line) for line in entry.lines)])
        text, stem = " ".join(re.sub(r"[._…]{4,}", " ", words).split()), ""
        same_section = following and following.section == entry.section
        if (
            following
            and same_section
            and step_between(entry.number, following.number) == "first part"
        ):
            stem = text
        else:
            questions.append(Question(label, text, sum(amounts) if amounts else None))
    return tuple(questions)


def _labels(entries: Sequence[_Entry]) -> Iterator[str]:
    """Numbers that come twice are told apart by their section, named or not."""
    sections_of = Counter(top for top, _ in {(x.number[0], x.section) for x in entries})
    repeats = (
        len({x.number for x in entries}) < len(entries) or max(sections_of.values(), default=0) > 1
    )
    named = Counter((entry.section, entry.number) for entry in entries)
    use_names = all(count == 1 and name.isalpha() for (name, _), count in named.items())
    run, seen = 0, set[Number]()
    for entry in entries:
        if entry.number in seen:
            run, seen = run + 1, set()
        seen.add(entry.number)
        section = entry.section if use_names else section_name(run)
        yield f"{section}." * repeats + (spell(entry.number) or "")


def _amount(found: re.Match[str]) -> float:
    return _marks_in(next(filter(None, found.groups())))


def _marks_in(text: str) -> float:
    return float(text.replace(",", ".").replace("½", "") or 0) + 0.5 * ("½" in text)


def _is_bare_row(row: Sequence[str]) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) > 1 and len(cells[0]) < 9 and any(map(str.isdigit, cells[0]))


def _headed(name: str, table: Table) -> Paper | None:
    for index, row in enumerate(table.rows):
        columns = {
            role: column
            for column, cell in reversed(list(enumerate(row)))
            for role, form in _HEADINGS.items()
            if re.fullmatch(form, "no" if cell == "#" else plain(cell))
        }
        if len(columns) > 1:
            body = [{role: x[at] for role, at in columns.items()} for x in table.rows[index + 1 :]]
            return _from_rows(name, [cells for cells in body if _is_question_row(cells)])
    return None


def _is_question_row(cells: dict[str, str]) -> bool:
    words = plain(cells.get("number") or cells.get("text", ""))
    headings = "|".join(_HEADINGS.values())
    return not re.fullmatch(rf"|(?:grand )?totals?(?: marks)?|{headings}", words)


def _from_rows(name: str, rows: Sequence[dict[str, str]]) -> Paper:
    entries = []
    for place, cells in enumerate(rows, 1):
        text, marks = cells.get("text", ""), cells.get("marks", "")
        written = cells.get("number") or (text if re.fullmatch(r"[Qq]?\W?\d\S*", text) else "")
        number = number_parts(re.sub(r"(?i)^q[a-z]*|\.0$", "", written)) or (str(place),)
        amount = re.fullmatch(rf"{_AMOUNT}0*\s*{_UNIT}?", marks, re.IGNORECASE)
        if plain(marks) and not amount:
            cause = f'The marks of question {spell(number)} are "{marks}". Give a number.'
            raise UnreadableFileError(name, cause)
        lines = [text * (text != written), f"[{amount[1]}]" if amount else ""]
        entries.append(_Entry(number, lines))
    return _questions(entries)


def _without_stems(agreed: Sequence[Number], copies: dict[Number, list[str]]) -> list[Number]:
    """Of 3 and its parts 3a and 3b, whichever more scripts have."""
    kept = set(agreed)
    for stem in sorted(agreed, key=len):
        parts = {other for other in kept if other != stem and other[: len(stem)] == stem}
        if stem in kept and parts:
            kept -= parts if len(copies[stem]) > max(len(copies[x]) for x in parts) else {stem}
    return list(kept)


def _paper_order(number: Number) -> list[tuple[int, str]]:
    def rank(depth: int, part: str) -> tuple[int, str]:
        roman = part in ROMANS and (depth > 1 or len(part) > 1 or part == "i")
        return (int(part) if part.isdigit() else ROMANS.index(part) + 1 if roman else 0), part

    return [rank(depth, part) for depth, part in enumerate(number)]


def _most_typical(copies: Sequence[str]) -> str:
    """Nothing, if most students did not write the question out."""
    written = [" ".join(copy.split()) for copy in copies if copy]
    if 2 * len(written) < len(copies):
        return ""
    some = written[:_COMPARED]
    return min(some, key=lambda one: median(Indel.normalized_distance(one, x) for x in some))
