"""Passwords for a locked PDF. None is taken as an argument, which other users could see."""

import getpass
import os
import sys
from collections.abc import Iterator

VARIABLE = "INKPAIR_PDF_PASSWORD"

_typed: list[str] = []


def passwords_for(name: str) -> Iterator[str]:
    """Each is wanted only if the one before was wrong. A copier locks all its files alike."""
    yield from ("", os.environ.get(VARIABLE, ""), *_typed)
    prompt = f"Password for {name} (Enter alone skips it): "
    while sys.stdin and sys.stdin.isatty() and (password := _ask(prompt)):
        _typed.append(password)
        yield password
        prompt = "That password is wrong. Try again: "


def _ask(prompt: str) -> str:
    try:
        return getpass.getpass(prompt)
    except EOFError:
        return ""
