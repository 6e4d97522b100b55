"""What the wording of a sheet's print says that it is."""

import re

_WHOSE = r"(?:(?:student|pupil|candidate|learner|your|full|first|last|teacher|school)\S* )*"
_DETAIL = re.compile(
    rf"{_WHOSE}(?:(?:sur|fore)?names?(?: of \w+)?|id|(?:roll|reg|adm|index|seat|centre|id)\w*\W*"
    r"(?:no|number)?|no|number|class|section|date|period|grade|group|form|subject|teacher|school"
    r"|student|signature|score|marks?|total|नाम|कक्षा|दिनांक|अनुक्रमांक|নাম|রোল|শ্রেণি)[\W\d_]*",
    re.IGNORECASE,
)
_SEVERAL = re.compile(
    r"all that appl|(?:tick|select|choose|circle|mark|which|check) (?:all|any|two|three|[23])\b"
    r"|more than one",
    re.IGNORECASE,
)
_TEST = re.compile(
    r"\b(?:exam\w*|test|quiz|marks?|candidate|invigilator\S*|semester|questions?|worksheet"
    r"|homework|assignment|page no)\b",
    re.IGNORECASE,
)
_RUBRIC = re.compile(
    r"\b(?:(?:answer|attempt) (?:all|any|each|the (?:following )?questions)|fill in"
    r"|instructions?|directions?"
    r"|(?:circle|tick|choose|select|underline) the (?:correct|right|best)|show (?:all )?your work"
    r"|read (?:each|the questions)|in the spaces?|neatly|end of|total for)",
    re.IGNORECASE,
)
_SUM = re.compile(r"\d+(?:\.\d+)?\s?(?:[+×÷=*]|[x/−–-]\s?\d+\s?=)")
_SHORT_LABEL = 6
"""Words."""


def is_detail(label: str) -> bool:
    """Whether it asks who wrote the sheet, or when, rather than a question."""
    return _DETAIL.fullmatch(label) is not None


def is_label(text: str) -> bool:
    return 0 < len(text.split()) <= _SHORT_LABEL and "?" not in text and text[-1] != "="


def is_rubric(text: str) -> bool:
    """Whether it says how to answer, and asks nothing itself."""
    return _RUBRIC.search(text) is not None


def is_sum(text: str) -> bool:
    """Whether the number that it starts with is a term, as in "12 + 7 =", and no marker."""
    return _SUM.match(text) is not None


def allows_several(question: str) -> bool:
    """Whether more than one of its options may be marked."""
    return _SEVERAL.search(question) is not None


def speaks_of_a_test(text: str) -> bool:
    """An exam's cover is all labels too, but it is no form."""
    return _TEST.search(text) is not None
