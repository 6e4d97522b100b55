"""A result for people to read."""

from collections.abc import Iterable, Iterator

from inkpair.document import Page
from inkpair.results import Pair, Result, Script

_HANGING_INDENT = "\n   "
"""As wide as "A: ", so that no line of a student's can pass for one of our labels."""


def pairs_text(result: Result) -> str:
    blocks = [block for script in result.scripts for block in _blocks(script)]
    return _joined([*blocks, _listed("Could not be read", result.errors)])


def raw_text(pages: Iterable[Page]) -> str:
    """Every line as the machine read it, in reading order, page by page."""
    return _joined(
        "\n".join([f"--- Page {number}: {page.name} ---", *(line.text for line in page.lines)])
        for number, page in enumerate(pages, 1)
    )


def _blocks(script: Script) -> Iterator[str]:
    if script.student:
        yield f"=== {script.student} ==="
    yield _listed("Warnings", script.warnings)
    yield from map(_pair, script.pairs)
    yield _listed("In no pair", [other.text or "[figure]" for other in script.other])


def _pair(pair: Pair) -> str:
    heading = f"Question {pair.number}" if pair.number else "No number"
    lines = [f"{heading} ({', '.join(pair.flags)})" if pair.flags else heading]
    if pair.question:
        lines.append(f"Q: {pair.question}")
    lines.append(f"A: {pair.answer}".rstrip())
    lines += [f"   [figure on page {figure.page + 1}]" for figure in pair.figures]
    return "\n".join(line.replace("\n", _HANGING_INDENT) for line in lines)


def _listed(heading: str, items: Iterable[str]) -> str:
    lines = [f"   {item}" for item in items]
    return "\n".join([f"{heading}:", *lines]) if lines else ""


def _joined(blocks: Iterable[str]) -> str:
    return "\n".join(f"{block}\n" for block in blocks if block)
