"""Putting the pages of a pile right by hand. A page takes its corrections wherever it goes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from inkpair.errors import InkpairError
from inkpair.marking.classroom import PilePage, Submission

Scripts = tuple[Submission, ...]


def pile_warnings(script: Submission) -> tuple[str, ...]:
    """What the teacher should look at before this script is read."""
    return tuple(_warnings(script))


def lacks_pages(script: Submission) -> bool:
    return len(script.pages) < (script.expected_pages or 0)


def accept_pages(script: Submission) -> Submission:
    """The teacher has looked, and the script is whole as it is."""
    return replace(script, expected_pages=None, doubt=None)


def turn_page(scripts: Sequence[Submission], page_id: str, turns: int = 1) -> Scripts:
    """The host then reads it again, that way up and no other."""
    return _changed(scripts, page_id, lambda x: replace(x, turns=(x.turns + turns) % 4 or 4))


def fold_page(scripts: Sequence[Submission], page_id: str, folded: bool) -> Scripts:
    return _changed(scripts, page_id, lambda page: replace(page, folded=folded))


def add_page(scripts: Sequence[Submission], page: PilePage, script_id: str, place: int) -> Scripts:
    """`place` counts all the script's pages, the folded ones too."""
    home = [script.id for script in scripts].index(script_id)
    pages = scripts[home].pages
    filled = replace(scripts[home], pages=(*pages[:place], page, *pages[place:]), doubt=None)
    return (*scripts[:home], filled, *scripts[home + 1 :])


def move_page(scripts: Sequence[Submission], page_id: str, script_id: str, place: int) -> Scripts:
    """A script that is left with no page goes, unless it has marks."""
    home, at = _find(scripts, page_id)
    pages = scripts[home].pages
    left = replace(scripts[home], pages=pages[:at] + pages[at + 1 :])
    moved = add_page((*scripts[:home], left, *scripts[home + 1 :]), pages[at], script_id, place)
    return tuple(script for script in moved if script.pages or script.marks)


def replace_page(scripts: Sequence[Submission], page_id: str, page: PilePage) -> Scripts:
    """The old page stays behind the new one, folded away."""
    home, at = _find(scripts, page_id)
    added = fold_page(add_page(scripts, page, scripts[home].id, at), page_id, folded=True)
    expected = added[home].expected_pages
    longer = replace(added[home], expected_pages=expected and expected + 1)
    return (*added[:home], longer, *added[home + 1 :])


def split_off(scripts: Sequence[Submission], page_id: str) -> Scripts:
    """Start a new script at this page. The student and the marks stay with the first part."""
    home, at = _find(scripts, page_id)
    if at == 0:
        return tuple(scripts)
    whole, taken = scripts[home], {script.id for script in scripts}
    new_id = next(name for n in count() if (name := page_id + "+" * n) not in taken)
    head = replace(whole, pages=whole.pages[:at], doubt=None)
    tail = Submission(new_id, whole.pages[at].name, whole.pages[at:], whole.expected_pages)
    return (*scripts[:home], head, tail, *scripts[home + 1 :])


def join_scripts(scripts: Sequence[Submission], first_id: str, second_id: str) -> Scripts:
    """The second script's pages follow the first's. Raises InkpairError if a mark would be lost."""
    if first_id == second_id:
        return tuple(scripts)
    by_id = {script.id: script for script in scripts}
    first, second = by_id[first_id], by_id.pop(second_id)
    marks = {mark.number: mark for mark in first.marks}
    for mark in second.marks:
        if marks.setdefault(mark.number, mark) != mark:
            raise InkpairError(
                f"Both scripts have a mark or a comment for question {mark.number}. "
                "Clear one of them, and then join the scripts."
            )
    by_id[first_id] = replace(
        first,
        pages=first.pages + second.pages,
        doubt=None,
        student=first.student or second.student,
        marks=tuple(marks.values()),
    )
    return tuple(by_id.values())


def _warnings(script: Submission) -> Iterator[str]:
    found, expected = len(script.pages), script.expected_pages
    if expected and found != expected:
        cause = "A sheet may be missing" if found < expected else "It may hold another's sheet"
        yield f"This script has {found} page{'s' * (found != 1)}, not {expected}. {cause}."
    if script.doubt:
        yield script.doubt


def _find(scripts: Sequence[Submission], page_id: str) -> tuple[int, int]:
    for home, script in enumerate(scripts):
        for at, page in enumerate(script.pages):
            if page.id == page_id:
                return home, at
    raise KeyError(page_id)


def _changed(
    scripts: Sequence[Submission], page_id: str, change: Callable[[PilePage], PilePage]
) -> Scripts:
    home, at = _find(scripts, page_id)
    pages = scripts[home].pages
    changed = replace(scripts[home], pages=(*pages[:at], change(pages[at]), *pages[at + 1 :]))
    return (*scripts[:home], changed, *scripts[home + 1 :])
