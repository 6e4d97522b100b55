"""A printable report for each student: every answer's ink, text, figures, mark and comment."""

import base64
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import escape

from inkpair.export.sheets import STATES, paper_maximum
from inkpair.results import Answer, Crop, Pair, Question, Result

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }
article + article { break-before: page; margin-top: 4em }
h1, h2 { display: flex; justify-content: space-between; gap: 1em; break-after: avoid }
h1 { font-size: 1.5em; margin-bottom: 0 }
h2 { font-size: 1em; border-top: 1px solid #888; padding-top: .6em }
p { white-space: pre-wrap; overflow-wrap: anywhere }
svg, img { display: block; max-width: 100%; max-height: 22cm; break-inside: avoid }
.mark { white-space: nowrap }
.note { color: #555 }
.comment { border-left: 3px solid #b3261e; padding-left: .7em }
"""


@dataclass(frozen=True, slots=True)
class PageImage:
    """A page, the way up that it was read."""

    width: int
    height: int
    jpeg: bytes


Images = Callable[[int, int], PageImage]
"""Takes the index of a script and of one of its pages."""


def class_report(result: Result, images: Images, title: str) -> Iterator[str]:
    """One HTML file that needs no other, in pieces. Each script starts a page."""
    yield '<!doctype html><html lang="en"><meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width">'
    yield f"<title>{escape(title)}</title><style>{_STYLE}</style><main>\n"
    for place in range(len(result.scripts)):
        yield from (f"{part}\n" for part in _report(result, place, images, title))
    yield "</main></html>\n"


def _report(result: Result, place: int, images: Images, title: str) -> Iterator[str]:
    script = result.scripts[place]
    shown = sorted({crop.page for answer in script.answers for crop in answer.ink})
    pages = {page: images(place, page) for page in shown}
    name = script.student or f"Script {place + 1}"
    yield f"<article>{_heading('h1', name, script.total, paper_maximum(result.paper))}"
    yield _paragraph(" · ".join(filter(None, [title, script.student_id])), "note")
    # Each page is in the file once, however many answers are cut from it.
    yield '<svg width="0" height="0" aria-hidden="true"><defs>'
    yield from (_definition(f"p{place}-{page}", image) for page, image in pages.items())
    yield "</defs></svg>"
    for question, answer in zip(result.paper, script.answers, strict=True):
        ink = [_ink(f"p{place}-{crop.page}", crop, pages[crop.page]) for crop in answer.ink]
        yield from _answer(question, answer, ink)
    for pair in script.pairs:
        if pair.paper_number is None:
            yield from _stray(pair)
    yield "</article>"


def _answer(question: Question, answer: Answer, ink: Iterable[str]) -> Iterator[str]:
    """Its figures are in its ink."""
    yield _heading("h2", f"{question.number}. {question.text}", answer.mark, question.maximum)
    yield from ink
    if answer.state != "answered":
        yield _paragraph(STATES[answer.state].capitalize(), "note")
    yield _paragraph(answer.text)
    yield _paragraph(answer.comment, "comment")


def _stray(pair: Pair) -> Iterator[str]:
    yield _heading("h2", "Under no question", None, None)
    yield _paragraph("\n".join(filter(None, [pair.number, pair.question, pair.answer])))
    yield from (f'<img alt="A drawing" src="{escape(x.picture)}">' for x in pair.figures)


def _heading(level: str, text: str, mark: float | None, maximum: float | None) -> str:
    marks = ["–" if mark is None else f"{mark:g}"] * (mark is not None or maximum is not None)
    marks += [] if maximum is None else [f"{maximum:g}"]
    score = f'<span class="mark">{" / ".join(marks)}</span>'
    return f'<{level}><span dir="auto">{escape(text)}</span>{score}</{level}>'


def _paragraph(text: str, kind: str = "text") -> str:
    return f'<p class="{kind}" dir="auto">{escape(text)}</p>' if text else ""


def _definition(name: str, image: PageImage) -> str:
    source = f"data:image/jpeg;base64,{base64.b64encode(image.jpeg).decode()}"
    return f'<image id="{name}" width="{image.width}" height="{image.height}" href="{source}"/>'


def _ink(name: str, crop: Crop, image: PageImage) -> str:
    box, width, height = crop.box, image.width, image.height
    view = (box.left * width, box.top * height, box.width * width, box.height * height)
    return (
        f'<svg role="img" aria-label="The answer as written, on page {crop.page + 1}" '
        f'viewBox="{" ".join(f"{edge:.0f}" for edge in view)}"><use href="#{name}"/></svg>'
    )
