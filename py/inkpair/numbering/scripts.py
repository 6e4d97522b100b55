"""Devanagari's and Bangla's digits, and the letters that they number sub-parts with."""

from typing import Literal

Script = Literal["latin", "devanagari", "bangla"]

DIGITS: dict[Script, str] = {
    "latin": "0123456789",
    "devanagari": "०१२३४५६७८९",
    "bangla": "০১২৩৪৫৬৭৮৯",
}
_TO_LATIN = str.maketrans("".join(DIGITS.values()), DIGITS["latin"] * len(DIGITS))
_FROM_LATIN = {script: str.maketrans(DIGITS["latin"], each) for script, each in DIGITS.items()}


def latin_digits(text: str) -> str:
    return text.translate(_TO_LATIN)


def in_script(text: str, script: Script) -> str:
    """With its Latin digits written in another script."""
    return text.translate(_FROM_LATIN[script])
