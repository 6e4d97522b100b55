"""What writers put before a question or an answer: "Q.2", "3(b)(ii)", "Ans:", an arrow."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import Levenshtein

from inkpair.numbering.indic import in_english

Role = Literal["question", "answer"]

ROMANS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_QUESTION_WORDS = "question quest ques que qus qns qn qu qs qno q frage pregunta"
_ANSWER_WORDS = "answer answers ans solution soln sol a response antwort respuesta réponse"
_TASK_WORDS = ("problem", "exercise", "task", "aufgabe", "exercice")
"""These open a question only before a number."""
_ROLES: dict[str, Role] = dict.fromkeys([*_QUESTION_WORDS.split(), *_TASK_WORDS], "question")
_ROLES |= dict.fromkeys(_ANSWER_WORDS.split(), "answer")
_GARBLED_ANSWER = re.compile(r"[Aa]n[5xzrgbu8e]|[Aa][hmruw][s5]|[A-Za-z]?[dnh]s|[S5][o0][l1I][nm]?")
"""Handwritten "Ans" and "Soln" as readers garble them, or with the A lost at the paper's edge."""
_WORDS_LIKE_ANS = ("An", "As", "And", "Any", "Am", "An5")
_GARBLED_QUESTION = re.compile(r"[OCG0@θ](?:ue|ues|u|n)")
_SLIPS = {"question": 2, "answer": 2, "solution": 1}
"""How many letters of each may be misread before it could be another word."""
_RUBRIC = re.compile(r"(?:the|all|any|of|in|is|each)\b")
_CIRCLED = {chr(0x2460 + index): str(index + 1) for index in range(10)}

_CLOSE = r"(?:\s?[)\]}>]|\s?[.:,](?!\d)|\.(?=\d\d*[a-z ]))"
_LITTER = re.compile(r"[^\w(\[①-⑩→⇒=]*(?:\w{3,8}\d(?=Q\d))?")
"""Specks and bullets, or a course code written onto its question number."""
_SPECK_BEFORE_WORD = re.compile(r"(?:[^\s\d]\W?|\d)\s+(?=Q\W?\d|Question\b|Ans(?:wer)?\s?[.:])")
_WORD = re.compile(
    r"\(?([^\W\d_]+|5o[l1]n?|An[58])(?:\s(?:here|to|for|of)\b(?=\s?(?:[:\d]|q\W?\d|question)))?"
    r"(?:\s(?:question|q)(?=\W*\d))?((?:\s?[.:,;!)\]\"'^*_]|[–—-]|\s[–—-](?=\s\D|$))+(?![>\d])|[.:-](?=\d))?"
    r"(?:\s?(?:no\b\.?|number\b|#)[:-]?(?=\s?\d))?\s*",
    re.IGNORECASE,
)
_NUMBER = re.compile(rf"([(\[]?)\s?(\d{{1,3}}(?:\.\d{{1,2}}){{0,2}})(?!\d)({_CLOSE}?)")
_PART = re.compile(
    rf"(?:[\s.]*|-)([(\[]?)\s?({'|'.join(reversed(ROMANS))}|[a-z])(?![a-z'’])({_CLOSE}?)",
    re.IGNORECASE,
)
_ARROW = re.compile(r"(?:\s*(?:[→⇒➔➜]+\)?|[-=]+>|=\)|-\)))+\s*")
_TAIL = re.compile(
    r"(?:\s?[.:;)\]]+(?!\d))*(?:(?<!\s)(?:[–—-]+(?![\d>)])|>)|\s?[–—-]+(?=\s[^\W\d]{2}|$))?\s*"
)
"""Punctuation after a marker. A dash or ">" that could be the text's own sign is left alone."""
_MARKS = (
    r"[(\[]\s*(?:Total for question[\w ]{1,12}?)?\+?\d+(?:\.\d)?\s*"
    r"(?:marks?|(?-i:M)|pts?|points?|EC|अंक|নম্বর)\b[^()\[\]]{0,12}[)\]]"
)
_BOXED_NUMBER = re.compile(r"(0 ?\d|\d \d)(?: ?\. ?(\d))(?!\S)|(0 \d)(?= [A-Z])")
"""Some boards print a digit to a box: "0 1 . 2"."""
_LEADING_MARKS = re.compile(rf"\s*{_MARKS}", re.IGNORECASE)
_TRAILING_MARKS = re.compile(rf"\s*(?:{_MARKS}|(?<!\S)\[\s*\d{{1,2}}\s*\])[.\s]*$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Marker:
    """What a line starts with. Whether that really opens anything is for the tagger to say."""

    role: Role | None
    """What its word, if it has one, announces."""
    exact: bool
    """Whether that word was spelt as it should be."""
    parts: tuple[str, ...]
    """Its number, level by level: ("2", "b", "ii")."""
    style: str
    """The shape of its first part, such as "(a)", "1." or "Q1"."""
    arrow: bool
    ends: tuple[int, ...]
    """Where in the line it would end with no part of its number, with one part, and so on."""

    @property
    def length(self) -> int:
        return self.ends[-1]

    @property
    def is_capital_a(self) -> bool:
        """An "A." may stand for "answer", or for a first option."""
        return self.parts == ("a",) and self.style in ("A.", "A)")


@lru_cache(maxsize=8192)
def find_marker(text: str) -> Marker:
    text = in_english(text)
    role, exact, at = _role(text, _skip(_LITTER, text, 0))
    if speck := _SPECK_BEFORE_WORD.match(text):
        role, exact, at = _role(text, speck.end())
    ends = [at if role else 0]
    parts: list[str] = []
    style = ""
    while len(parts) < 3 and (found := _next_part(text, at, parts, role)):
        values, shape, at = found
        parts += values
        ends += [at] * len(values)
        style = style or shape
    if parts and role is None:
        role, exact, after = _role(text, _skip(_TAIL, text, at))
        unmarked = text[after : after + 1].isalpha() and not re.search(
            r"[:.)-]", text[at + 1 : after]
        )
        role, ends[-1] = (role, after) if exact and not unmarked else (None, at)
    ends = [_skip(_TAIL, text, _skip(_LEADING_MARKS, text, end)) if end else 0 for end in ends]
    arrow = _ARROW.match(text, ends[-1]) is not None
    ends = [_skip(_ARROW, text, end) for end in ends]
    style = "Q" + style.strip("([.:,)]}>") if role == "question" else style
    return Marker(role, exact, tuple(parts), style, arrow, tuple(ends))


def marks_start(text: str) -> int:
    """Where a closing "[3 marks]" starts, or else the length of the text."""
    found = _TRAILING_MARKS.search(text, max(0, len(text) - 50))
    return found.start() if found else len(text)


def gives_marks(text: str) -> bool:
    return bool(_LEADING_MARKS.search(text)) or marks_start(text) < len(text)


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _role(text: str, at: int) -> tuple[Role | None, bool, int]:
    found = _WORD.match(text, at)
    if not found:
        return None, False, at
    word, stop, rest = found[1], found[2] or "", text[found.end() :]
    if re.fullmatch(r"Q[lILSZz]", word) and stop:
        return "question", False, found.end()
    if glued := re.match(r"(?:Q|Ans?)(?=[A-Z][a-z])", word):
        return "question" if glued[0] == "Q" else "answer", False, at + glued.end()
    if role := _ROLES.get(word.lower()):
        return (role, True, found.end()) if _stands_apart(word, stop, rest) else (None, False, at)
    role = _garbled_role(word, stop, rest)
    return role, False, found.end() if role else at


def _stands_apart(word: str, stop: str, rest: str) -> bool:
    """Some markers are also ordinary words: "A cell is", "Solution of salt", "(a)"."""
    numbered = rest[:1].isdigit()
    if word.lower() == "a":
        dashed = "-" in stop and not rest[:1].islower()
        return word == "A" and (":" in stop or dashed or bool(re.match(r"\d\d?[.:)]", rest)))
    if word in "Qq" and re.match(r"=(?![>)])", rest):
        return False
    if word.lower() in _TASK_WORDS:
        return numbered
    if len(word) > 4 and word.islower():
        return bool(stop.strip(".,")) or (numbered and not stop)
    if len(word) > 4 and not stop:
        never_a_subject = word in ("Question", "Answer") and not _RUBRIC.match(rest)
        return never_a_subject or not rest[:1].islower()
    return True


def _garbled_role(word: str, stop: str, rest: str) -> Role | None:
    if word in _WORDS_LIKE_ANS:
        return "answer" if stop.strip(",") or re.match(r"(?:The|It|An?|Yes|No)\b|$", rest) else None
    if not stop and (not rest or (rest[0].islower() and word[0] not in "OQ")):
        return None
    if _GARBLED_ANSWER.fullmatch(word):
        return "answer"
    if _GARBLED_QUESTION.fullmatch(word) or (
        word in "OØθ" and re.match(r"\d\d?(?:[.):]|\s[A-Z])", rest)
    ):
        return "question"
    for known, slips in _SLIPS.items():
        near = Levenshtein.distance(word.lower(), known) <= slips + (":" in stop)
        if near and len(word) > 4 and word[0] in "QOASqas" and not word.endswith(("s", "ed")):
            return _ROLES[known] if stop or known == "question" or not rest[:1].islower() else None
    return None


def _next_part(
    text: str, at: int, before: list[str], role: Role | None
) -> tuple[list[str], str, int] | None:
    """The values of the next piece of a number, its shape, and where it ends."""
    if not before and text[at : at + 1] in _CIRCLED:
        return [_CIRCLED[text[at]]], "(1)", at + 1
    if not before and (boxed := _BOXED_NUMBER.match(text, at)):
        values = [str(int(digits.replace(" ", ""))) for digits in boxed.groups() if digits]
        return values, "0 1", boxed.end()
    if not before and (found := _NUMBER.match(text, at)):
        rest = text[found.end() :]
        apart = found[3] or (not rest[:1].isalnum() and (role == "question" or rest[:1] in " →⇒"))
        if not found[3] and text[:at].endswith(": ") and rest[1:2].islower():
            return None  # "Q: 3 apples cost"
        if apart or re.match(r"[A-Z][a-z]", rest) or _letter(text, found.end(), ["1"]):
            values = [str(int(value)) for value in found[2].split(".")]
            return values, _shape(found, "1.1" if len(values) > 1 else "1"), found.end()
    if (before or role != "answer") and (found := _letter(text, at, before)):
        value = found[2].lower()
        kind = "i" if value in ROMANS else "a"
        return [value], _shape(found, kind.upper() if found[2].isupper() else kind), found.end()
    return None


def _shape(found: re.Match[str], kind: str) -> str:
    """Readers mix up the kinds of bracket, so all count as round."""
    close = found[3].strip()
    return "(" * bool(found[1]) + kind + (")" if close and close in ")]}>" else close)


def _letter(text: str, at: int, before: list[str]) -> re.Match[str] | None:
    """A letter or a roman number needs a bracket or a stop, unless it follows its number."""
    found = _PART.match(text, at)
    if not found or (found[3] == "." and re.match(r"[a-zA-Z]\.", text[found.end() :])):
        return None
    value, rest = found[2], text[found.end() :]
    if before and not (before[-1].isdigit() or value.lower() in ROMANS):
        return None
    if before and value.isupper() and found[3] == "." and found.start(2) > at:
        return None  # an initial, or "T." for true
    if found[3].strip() not in ("", ","):
        return found
    attached = found.start(2) == at and text[at - 1 : at].isdigit()
    before_sentence = value.islower() and bool(re.match(r"\s+[A-Z]", rest))
    return (
        found if before and value in "abcdefghABCDEFGH" and (attached or before_sentence) else None
    )
