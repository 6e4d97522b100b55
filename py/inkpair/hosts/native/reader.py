"""Reading one script in CPython, from its files to its pairs. A bad page costs only itself."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from inkpair.document import Edits, Language, Page
from inkpair.engines import Engine
from inkpair.errors import MissingModelError, UnreadableFileError
from inkpair.hosts.native.blanks import load_blank
from inkpair.hosts.native.files import StoredPage, list_pages
from inkpair.hosts.native.progress import Report, work_through
from inkpair.hosts.native.runtime import Folder, NativeEngines
from inkpair.hosts.native.shelf import Shelf
from inkpair.language.vocabulary import gather_known_words
from inkpair.models.recipes import RECIPES
from inkpair.models.shipped import small_readers
from inkpair.models.store import built_files
from inkpair.pairing.script import pair_script
from inkpair.pipeline import Setup, draft_page
from inkpair.reading.careful import reread_page
from inkpair.reading.indic import TESSERACT_CODES
from inkpair.results import Result
from inkpair.tagging.crf import Crf
from inkpair.tagging.tagger import Tagger, Tagging

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """How the user asked for pages to be read."""

    careful: bool = True
    language: Language = "en"
    blank: Path | None = None
    reader: Path | None = None
    crf: Path | None = None
    progress: bool = True


@dataclass(frozen=True, slots=True)
class TaggedScript:
    """The pages that could be read, and a message for each thing that could not."""

    stored: Sequence[StoredPage]
    pages: Sequence[Page]
    tagging: Tagging
    errors: tuple[str, ...]

    def result(self) -> Result:
        scripts = (pair_script(self.pages, self.tagging, Edits()),) if self.pages else ()
        return Result(scripts=scripts, errors=self.errors)


@dataclass(frozen=True, slots=True)
class PageReading:
    """What came of one page. It may have been read in part, and so have both."""

    stored: StoredPage
    page: Page | None
    error: str | None = None


def read_files(paths: Iterable[Path], options: Options) -> TaggedScript:
    own_crf = load_crf(options.crf)
    stored, bad_files = list_pages(paths)
    errors = [_reported(error) for error in bad_files]
    readings = read_pages(stored, options, set_up(options)) if stored else []
    pages = [reading.page for reading in readings if reading.page]
    return TaggedScript(
        stored=[reading.stored for reading in readings if reading.page],
        pages=pages,
        tagging=Tagger(pages, own_crf).decode({}),
        errors=(*errors, *(reading.error for reading in readings if reading.error)),
    )


def set_up(options: Options) -> Setup:
    language = options.language
    blank = load_blank(options.blank, open_engines(language), language) if options.blank else None
    return Setup(language=language, blank=blank)


def load_crf(path: Path | None) -> Crf | None:
    if path is None:
        return None
    try:
        return Crf.from_json(str(path), path.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise UnreadableFileError(str(path), f"{error.strerror}.") from error


def open_engines(language: Language = "en", own: Path | None = None) -> NativeEngines:
    """PP-OCR if it can be had, and TrOCR from the moment that a line needs it."""
    folders: dict[Engine, Folder] = {"trocr": partial(built_files, RECIPES["trocr"])}
    folders |= small_readers(own)
    try:
        folders["ppocr"] = built_files(RECIPES["ppocr"])
    except MissingModelError as error:
        _log.warning("%s\nWithout it TrOCR reads all handwriting, which is slower.", error)
    engines = NativeEngines(folders, printed=(code := TESSERACT_CODES[language]))
    if language != "en" and not engines.offers("tesseract"):
        _log.warning("Typed pages need Tesseract and its data, the package tesseract-ocr-%s.", code)
    return engines


def read_pages(
    stored: Sequence[StoredPage], options: Options, setup: Setup, shelf: Shelf | None = None
) -> list[PageReading]:
    """Pages that are on the shelf are not read again, and the others are put there as they come."""

    async def draft(page: StoredPage, report: Report) -> PageReading:
        return await _once(shelf, page, "draft", partial(_draft, engines, setup, page))

    async def reread(
        met_words: frozenset[str], drafted: PageReading, report: Report
    ) -> PageReading:
        job = partial(_reread, engines, met_words, drafted, report)
        return await _once(shelf, drafted.stored, "careful", job)

    engines = open_engines(options.language, options.reader)
    work = partial(work_through, cores=engines.cores, shown=options.progress)
    title = f"Reading {len(stored)} page{'s' * (len(stored) > 1)}"
    readings = work(stored, draft, title=title)
    if options.careful and any(map(_has_draft, readings)):
        met_words = setup.known_words | gather_known_words(x.page for x in readings if x.page)
        readings = work(readings, partial(reread, met_words), title="Careful reading")
    for failure in engines.failures.values():
        _log.warning("%s", failure)
    return readings


async def _once(
    shelf: Shelf | None, stored: StoredPage, stage: str, job: Callable[[], Awaitable[PageReading]]
) -> PageReading:
    if shelf and (kept := shelf.take(stored, stage)):
        return PageReading(stored, kept)
    reading = await job()
    if shelf and reading.page and not reading.error:
        shelf.put(stored, stage, reading.page)
    return reading


async def _draft(engines: NativeEngines, setup: Setup, stored: StoredPage) -> PageReading:
    counted_on_trocr = engines.offers("trocr") and not engines.offers("ppocr")
    try:
        page = await draft_page(stored.decode(), engines, setup)
    except Exception as error:
        if counted_on_trocr and not engines.offers("trocr"):
            return await _draft(engines, setup, stored)
        return PageReading(stored, None, _reported(error, stored.name))
    if page.awaits_reader:
        unread = UnreadableFileError(stored.name, "No model could be had to read its handwriting.")
        return PageReading(stored, page, _reported(unread))
    return PageReading(stored, page)


async def _reread(
    engines: NativeEngines, known: frozenset[str], draft: PageReading, report: Report
) -> PageReading:
    stored, page = draft.stored, draft.page
    if not (page and _has_draft(draft) and engines.offers("trocr")):
        return draft
    try:
        async for step in reread_page(stored.decode(), page, engines, known):
            page = step.page
            report(step.done / max(1, step.total))
    except Exception as error:
        if engines.offers("trocr"):
            return PageReading(stored, page, _reported(error, stored.name))
    return PageReading(stored, page)


def _has_draft(reading: PageReading) -> bool:
    lines = reading.page.lines if reading.page else ()
    return any(piece.reader == "draft" for line in lines for piece in line.pieces)


def _reported(error: Exception, name: str = "") -> str:
    """The message for a failure, which is logged at once: the rest may take a long time."""
    expected = isinstance(error, UnreadableFileError)
    message = str(error) if expected else f"{name}: Inkpair failed on this page ({error!r})."
    _log.error("%s", message, exc_info=not expected)
    return message
