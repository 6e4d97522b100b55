"""Reading a whole class in CPython: from its pile, paper and roster to its result."""

import logging
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from inkpair.errors import InkpairError, UnreadableFileError
from inkpair.hosts.native.files import (
    PAGE_SUFFIXES,
    StoredPage,
    blaming,
    list_pages,
    shown_name,
)
from inkpair.hosts.native.progress import Report, work_through
from inkpair.hosts.native.reader import Options, load_crf, read_pages, set_up
from inkpair.hosts.native.shelf import Shelf
from inkpair.marking.classroom import Classroom, Paper, PilePage, Readings, Submission
from inkpair.marking.fingerprints import take_fingerprint
from inkpair.marking.overview import class_result, paper_words
from inkpair.marking.paper import load_paper, paper_from_pages, paper_from_scripts
from inkpair.marking.pile import (
    split_by_count,
    split_by_file,
    split_by_first_pages,
    with_fingerprint,
)
from inkpair.marking.review import prepare_script, review_script
from inkpair.marking.roster import load_roster
from inkpair.pipeline import Setup
from inkpair.results import Result
from inkpair.tagging.crf import Crf

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    paths: Sequence[Path]
    pages_per_script: int | None = None
    first_pages: bool = False
    paper: Path | None = None
    roster: Path | None = None
    options: Options


@dataclass(frozen=True, slots=True)
class ReadClass:
    classroom: Classroom
    readings: Readings
    stored: Mapping[str, StoredPage]
    """By the id of each page."""
    result: Result


@contextmanager
def read_class(request: Request) -> Iterator[ReadClass]:
    """What has been read is kept for another try until the block ends without an error."""
    options = request.options
    crf, setup = load_crf(options.crf), set_up(options)
    roster = load_roster(*_named(request.roster)) if request.roster else None
    paper = _read_paper(request.paper, options) if request.paper else ()
    stored, files, errors = _list_pile(request.paths)
    classroom = Classroom(_class_name(request.paths), (), paper, roster, errors)
    setup = replace(setup, known_words=paper_words(paper))
    shelf = Shelf(stored.values(), setup, options.reader)
    pages, readings = _read_pile(stored, options, setup, shelf)
    classroom = replace(classroom, scripts=_split(pages, files, readings, request))
    classroom, result = _line_up(classroom, readings, crf)
    _summarise(classroom, result)
    yield ReadClass(classroom, readings, stored, result)
    shelf.clear()


def _named(path: Path) -> tuple[str, bytes]:
    with blaming(shown_name(path)):
        return shown_name(path.name), path.read_bytes()


def _read_paper(path: Path, options: Options) -> Paper:
    if not (path.is_dir() or PAGE_SUFFIXES.fullmatch(path.suffix)):
        return load_paper(*_named(path))
    stored, errors = list_pages([path])
    if errors:
        raise errors[0]
    quickly = Options(careful=False, language=options.language, progress=False)
    readings = read_pages(stored, quickly, set_up(quickly))
    if any(reading.error for reading in readings):
        raise InkpairError("The paper could not be read in full. Give it as a typed list.")
    paper = paper_from_pages(reading.page for reading in readings if reading.page)
    if not paper:
        raise UnreadableFileError(shown_name(path), "No numbered questions were found in it.")
    return paper


def _list_pile(paths: Sequence[Path]) -> tuple[dict[str, StoredPage], list[str], tuple[str, ...]]:
    """Every page by its id, the file or folder that each came in, and the failures."""
    pages, files, failures = list[StoredPage](), list[str](), list[str]()
    stems = Counter(path.resolve().name for path in paths)
    for path in paths:
        found, errors = list_pages([path])
        name = path.resolve().name
        name = shown_name(name if stems[name] == 1 else path)
        pages += [replace(x, name=f"{name}/{x.name}") if path.is_dir() else x for x in found]
        files += [name] * len(found)
        failures += map(str, errors)
    for failure in failures:
        _log.error("%s", failure)
    return {f"page-{n}": page for n, page in enumerate(pages, 1)}, files, tuple(failures)


def _class_name(paths: Sequence[Path]) -> str:
    return shown_name(Path(os.path.commonpath([path.resolve() for path in paths])).stem) or "Class"


def _read_pile(
    stored: Mapping[str, StoredPage], options: Options, setup: Setup, shelf: Shelf
) -> tuple[list[PilePage], Readings]:
    scans = {path: f"scan-{n}" for n, path in enumerate({x.path: 0 for x in stored.values()}, 1)}

    async def glance(key: str, report: Report) -> PilePage:
        page = PilePage(key, stored[key].name, scans[stored[key].path], stored[key].index)
        try:
            return with_fingerprint(page, take_fingerprint(stored[key].decode().pixels))
        except UnreadableFileError:
            return page  # The reader meets the same failure, and reports it.

    cores = os.cpu_count() or 1
    pages = work_through(list(stored), glance, cores=cores, title="Sorting the pile", shown=True)
    wanted = {page.id: stored[page.id] for page in pages if not page.folded}
    if not wanted:
        return pages, {}
    outcomes = read_pages(list(wanted.values()), options, setup, shelf)
    read = dict(zip(wanted, outcomes, strict=True))
    pages = [replace(x, error=read[x.id].error) if x.id in read else x for x in pages]
    return pages, {key: outcome.page for key, outcome in read.items() if outcome.page}


def _split(
    pages: Sequence[PilePage], files: Sequence[str], readings: Readings, request: Request
) -> tuple[Submission, ...]:
    if pages and request.pages_per_script:
        return split_by_count(pages, request.pages_per_script, readings=readings)
    if pages and request.first_pages:
        return split_by_first_pages(pages, readings=readings)
    return split_by_file(pages, files)


def _line_up(classroom: Classroom, readings: Readings, crf: Crf | None) -> tuple[Classroom, Result]:
    prepared = [(script, prepare_script(script, readings, crf)) for script in classroom.scripts]
    if not classroom.paper:
        alone = [review_script(script, pages, ()).script for script, pages in prepared]
        classroom = replace(classroom, paper=paper_from_scripts(alone))
    reviews = [review_script(script, pages, classroom.paper) for script, pages in prepared]
    return classroom, class_result(classroom, reviews)


def _summarise(classroom: Classroom, result: Result) -> None:
    for stored, script in zip(classroom.scripts, result.scripts, strict=True):
        for warning in script.warnings:
            _log.warning("%s: %s", stored.name, shown_name(warning))
    folded = sum(page.folded for script in classroom.scripts for page in script.pages)
    counts = len(result.scripts), len(result.paper), folded, len(result.absent)
    _log.info("Scripts: %d. Questions: %d. Blank pages: %d. Absent: %d.", *counts)
