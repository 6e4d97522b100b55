"""What writers put before a question or an answer: "Q.2", "3(b)(ii)", "Ans:", an arrow."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import Levenshtein

Role = Literal["question", "answer"]

ROMANS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_WORDS: dict[str, Role] = dict.fromkeys(
    ("question", "quest", "ques", "que", "qus", "qns", "qn", "qu", "qs", "qno", "q"), "question"
) | dict.fromkeys(("problem", "exercise", "task", "frage", "aufgabe", "pregunta"), "question") | dict.fromkeys(
    ("answer", "answers", "ans", "solution", "soln", "sol", "a", "response", "antwort", "respuesta", "réponse"),
    "answer",
)  # fmt: skip
_MISREAD = re.compile(
    r"[aA]n[5sxyzrgdbu8]?|[aA]s|[aA][hmrwu][s5]?|[dfhltxnd]ns|ns|[sS5][o0][l1I][nm\"'^*]?"
)
"""Handwritten "Ans" and "Soln" as the readers garble them, or with the A cut off by the edge."""
_DIGIT_LIKE = str.maketrans("lI|iOoSsZzgBG", "1111005522986")
_CIRCLED = str.maketrans({chr(0x2460 + n): f"({n + 1})" for n in range(10)})

_ROMAN = r"(?:xii|xi|x|ix|viii|vii|vi|v|iv|iii|ii|i)"
_CLOSE = r"(?:\s?[)\]}>]|\s?[.:,](?!\d))"
_LITTER = re.compile(r"[^\w(\[①-⑩→⇒]*(?:\w{3,8}\d(?=Q\d))?")
_WORD = re.compile(
    r"\(?([^\W\d_]+|[5S][o0]1n?|An[58])(?:\s(?:here|to|for|of)\b(?:\s(?:question|q)(?![a-z]))?)?"
    r"(\s?[.:,;)\]\"'^*=_–—-]+)?(?:\s?(?:no\b\.?|number\b|#)[:-]?)?\s*",
    re.IGNORECASE,
)
_FIRST_NUMBER = re.compile(rf"([(\[]?)\s?(\d{{1,3}}(?:\.\d{{1,2}}){{0,2}})(?!\d)({_CLOSE}?)")
_NUMBER_AFTER_WORD = re.compile(rf"()([lI|iOSsZzgBG]\d?|\d[lIOo])(?![a-zA-Z]{{2}})({_CLOSE}?)")
_PART = re.compile(rf"[\s.-]*([(\[]?)\s?({_ROMAN}|[a-z])(?![a-z'’])({_CLOSE}?)", re.IGNORECASE)
_PART_ARROW = r"(?:[→⇒➔➜]+|[-=]+>)"
_ARROW = re.compile(rf"\s*{_PART_ARROW}\s*")
_TAIL = re.compile(r"(?:\s*[.:;)\]>]+(?!\d))*(?:\s*[–—-]+(?![\d>]))?\s*")
_MARKS = r"[(\[]\s*\+?\d+(?:\.\d)?\s*(?:marks?|m|pts?|points?|p|EC)\b[^()\[\]]{0,12}[)\]]"
_LEADING_MARKS = re.compile(rf"\s*{_MARKS}", re.IGNORECASE)
_TRAILING_MARKS = re.compile(rf"\s*(?:{_MARKS}|(?<!\S)\[\s*\d{{1,2}}\s*\])[.\s]*$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Marker:
    """What a line starts with. Whether it really opens anything is for the tagger to say."""

    role: Role | None = None
    """What its word, if it has one, announces."""
    exact: bool = False
    """Whether that word was spelt as it should be."""
    parts: tuple[str, ...] = ()
    """Its number, level by level: ("2", "b", "ii")."""
    style: str = ""
    """The shape of its first part, such as "(a)", "1." or "Q1"."""
    arrow: bool = False
    length: int = 0
    """How many characters of the line it takes."""
    second: int = 0
    """Where a sub-part starts after its first number, in case that is really the answer's text."""


@lru_cache(maxsize=8192)
def find_marker(text: str) -> Marker:
    start = _skip(_LITTER, text, 0)
    role, exact, at = _role(text, start)
    parts, style, second, at = _number(text, at, role)
    if role is None and parts:
        role, exact, at = _answer_after_number(text, at)
    if role or parts:
        at = _skip(_TAIL, text, _skip(_LEADING_MARKS, text, at))
    end = _skip(_ARROW, text, at if role or parts else 0)
    arrow = end > (at if role or parts else 0)
    return Marker(role, exact, parts, style, arrow, end, second)


def marks_start(text: str) -> int:
    """Where a closing "[3 marks]" starts, or else the length of the text."""
    found = _TRAILING_MARKS.search(text, max(0, len(text) - 40))
    return found.start() if found else len(text)


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _role(text: str, at: int) -> tuple[Role | None, bool, int]:
    found = _WORD.match(text, at)
    if not found:
        return None, False, at
    word, rest = found[1], text[found.end() :]
    stop = found[2] or ""
    if glued := re.match(r"Q(?=[lIiSsZzgBG]$)|Ans(?=[A-Z])", word):
        return _WORDS[glued[0].lower()], True, found.start(1) + glued.end()
    role = _WORDS.get(word.lower())
    if role and _stands_apart(word, stop, rest):
        return role, True, found.end()
    if role is None and (role := _misread_role(word, stop, rest)):
        return role, False, found.end()
    return None, False, at


def _stands_apart(word: str, stop: str, rest: str) -> bool:
    """Some markers are also ordinary words: "A cell is", "Solution of salt", "(a)"."""
    numbered = rest[:1].isdigit()
    if word.lower() == "a":
        return word == "A" and (":" in stop or "-" in stop or bool(re.match(r"\d\d?[.:)]", rest)))
    if word.lower() in ("problem", "exercise", "task"):
        return numbered
    if len(word) > 4:
        return bool(stop) or numbered or not rest[:1].islower() or word in ("Question", "Answer")
    return True


def _misread_role(word: str, stop: str, rest: str) -> Role | None:
    if _MISREAD.fullmatch(word) and (stop or not rest[:1].islower()):
        return "answer"
    if word in "OØΩθφ" and re.match(r"\d\d?(?!\d)", rest):
        return "question"
    for known in ("question", "answer", "solution"):
        limit = 2 if ":" in stop else 1
        if len(word) > 4 and Levenshtein.distance(word.lower(), known, score_cutoff=2) <= limit:
            return _WORDS[known] if stop or not rest[:1].islower() else None
    return None


def _number(text: str, at: int, role: Role | None) -> tuple[tuple[str, ...], str, int, int]:
    """The parts of the number at `at`, its style, where its first part ends and where it all does."""
    parts: list[str] = []
    style = ""
    if (circled := text[at : at + 1].translate(_CIRCLED))[1:]:
        parts, style, at = [circled[1:-1]], "(1)", at + 1
    elif found := _first_number(text, at, role):
        parts = found[2].translate(_DIGIT_LIKE).split(".")
        style, at = f"{found[1]}{'.'.join('1' * len(parts))}{found[3].strip()}", found.end()
    second = at
    while len(parts) < 3 and (parts or role != "answer") and (found := _part(text, at, parts)):
        kind = "i" if found[2].lower() in ROMANS else "A" if found[2].isupper() else "a"
        style = style or f"{found[1]}{kind}{found[3].strip()}"
        parts.append(found[2].lower())
        at = found.end()
        second = second if len(parts) > 1 else at
    return tuple(parts), f"Q{style[:1].strip('(')}" if role == "question" else style, second, at


def _first_number(text: str, at: int, role: Role | None) -> re.Match[str] | None:
    if role == "question" and (found := _FIRST_NUMBER.match(text, at)):
        return found
    if role == "question":
        found = _NUMBER_AFTER_WORD.match(text, at)
        return found if found and (found[3] or text[at - 1] == "Q") else None
    found = _FIRST_NUMBER.match(text, at)
    if not found:
        return None
    rest = text[found.end() :]
    return (
        found
        if found[3] or not rest or rest[0].isspace() or _part(text, found.end(), ["1"])
        else None
    )


def _part(text: str, at: int, before: list[str]) -> re.Match[str] | None:
    """A letter or a roman number needs a bracket or a stop, unless it is written onto its number."""
    found = _PART.match(text, at)
    if not found or (re.match(r"[a-z]\.", text[found.end() :], re.IGNORECASE) and found[3] == "."):
        return None
    attached = bool(before) and found.start(2) == at and text[at - 1].isdigit()
    closed = found[3].strip() not in ("", ",")
    deeper = not before or before[-1].isdigit() or found[2].lower() in ROMANS
    return found if deeper and (closed or (attached and found[2] in "abcdefghABCDEFGH")) else None


def _answer_after_number(text: str, at: int) -> tuple[Role | None, bool, int]:
    """As in "2) Ans: ..." or "2. Q: ..."."""
    role, exact, end = _role(text, _skip(_TAIL, text, at))
    return (role, True, end) if exact else (None, False, at)
