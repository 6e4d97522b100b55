"""Reading a whole class in CPython: from its pile, paper and roster to its result."""

import logging
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from inkpair.errors import InkpairError, UnreadableFileError
from inkpair.forms.blank import Blank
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
from inkpair.hosts.native.stored import is_junk
from inkpair.marking.classroom import (
    Classroom,
    Method,
    OwnCrf,
    OwnReader,
    Paper,
    PilePage,
    Readings,
    Submission,
)
from inkpair.marking.fingerprints import take_fingerprint
from inkpair.marking.overview import class_result, paper_words
from inkpair.marking.paper import load_paper, paper_from_pages, paper_from_scripts
from inkpair.marking.pile import (
    is_back,
    script_names,
    split_by_count,
    split_by_file,
    split_by_first_pages,
    split_copies,
    with_fingerprint,
)
from inkpair.marking.review import ScriptReview, prepare_script, review_script
from inkpair.marking.roster import load_roster
from inkpair.marking.sheets import paper_of
from inkpair.pipeline import Setup
from inkpair.results import Result
from inkpair.tagging.crf import Crf

_log = logging.getLogger(__name__)

_READER = "reader"
"""The id of its file in a project."""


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
    reader: Path | None
    result: Result


@contextmanager
def read_class(request: Request) -> Iterator[ReadClass]:
    """What has been read is kept for another try until the block ends without an error."""
    options = request.options
    crf, setup = load_crf(options.crf), set_up(options)
    roster = load_roster(*_named(request.roster)) if request.roster else None
    paper = _read_paper(request.paper, options) if request.paper else ()
    if setup.blank and not paper:
        paper = paper_of(setup.blank)
    stored, files, errors = _list_pile(request.paths)
    reader = OwnReader(shown_name(options.reader.name), _READER) if options.reader else None
    classroom = Classroom(
        _class_name(request.paths),
        paper=paper,
        roster=roster,
        errors=errors,
        method=Method(language=setup.language, blank=setup.blank, reader=reader),
        crf=OwnCrf(shown_name(options.crf.name), crf.to_json()) if options.crf and crf else None,
    )
    setup = replace(setup, known_words=paper_words(paper))
    shelf = Shelf(stored.values(), setup, options.reader)
    pages, readings = _read_pile(stored, options, setup, shelf)
    classroom = replace(classroom, scripts=_split(pages, files, readings, request, setup.blank))
    classroom, result = _line_up(classroom, readings, crf)
    _summarise(classroom, readings, result)
    yield ReadClass(classroom, readings, stored, options.reader, result)
    shelf.clear()


def _named(path: Path) -> tuple[str, bytes]:
    with blaming(shown_name(path)):
        return shown_name(path.name), path.read_bytes()


def _read_paper(path: Path, options: Options) -> Paper:
    if not (path.is_dir() or PAGE_SUFFIXES.search(path.name)):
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
    """Every page by its id, the script that each came in, and the failures."""
    pages, places, failures = list[StoredPage](), list[tuple[str, str]](), list[str]()
    stems = Counter(path.resolve().name for path in paths)
    for path in paths:
        if len(paths) > 1 and is_junk(path.name):
            continue
        found, errors = list_pages([path])
        name = path.resolve().name
        name = shown_name(name if stems[name] == 1 else path)
        for page in found:
            is_inside = path.is_dir() or page.file.member is not None
            pages.append(replace(page, name=f"{name}/{page.name}") if is_inside else page)
            places.append((name, shown_name(page.file.name) if is_inside else ""))
        failures += map(str, errors)
    for failure in failures:
        _log.error("%s", failure)
    names = script_names(places, lone_is_class=not paths[0].is_dir())
    return {f"page-{n}": page for n, page in enumerate(pages, 1)}, names, tuple(failures)


def _class_name(paths: Sequence[Path]) -> str:
    return shown_name(Path(os.path.commonpath([path.resolve() for path in paths])).stem) or "Class"


def _read_pile(
    stored: Mapping[str, StoredPage], options: Options, setup: Setup, shelf: Shelf
) -> tuple[list[PilePage], Readings]:
    scans = {file: f"scan-{n}" for n, file in enumerate({x.file: 0 for x in stored.values()}, 1)}

    async def glance(key: str, report: Report) -> PilePage:
        page = PilePage(key, stored[key].name, scans[stored[key].file], stored[key].index)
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
    pages: Sequence[PilePage],
    files: Sequence[str],
    readings: Readings,
    request: Request,
    blank: Blank | None,
) -> tuple[Submission, ...]:
    if pages and request.pages_per_script:
        return split_by_count(pages, request.pages_per_script, readings=readings)
    if pages and request.first_pages:
        return split_by_first_pages(pages, readings=readings)
    scripts = split_by_file(pages, files)
    if blank:
        return tuple(x for one in scripts for x in split_copies(one, len(blank.pages), readings))
    return scripts


def _line_up(classroom: Classroom, readings: Readings, crf: Crf | None) -> tuple[Classroom, Result]:
    def reviewed(paper: Paper) -> list[ScriptReview]:
        """Features are made afresh, as a whole class's would take more memory than all the rest."""
        blank = classroom.method.blank
        scripts = classroom.scripts
        return [review_script(x, prepare_script(x, readings, crf, blank), paper) for x in scripts]

    paper = classroom.paper or paper_from_scripts([review.script for review in reviewed(())])
    classroom, reviews = replace(classroom, paper=paper), reviewed(paper)
    return classroom, class_result(classroom, reviews)


def _summarise(classroom: Classroom, readings: Readings, result: Result) -> None:
    for stored, script in zip(classroom.scripts, result.scripts, strict=True):
        for warning in script.warnings:
            _log.warning("%s: %s", stored.name, shown_name(warning))
    pages = [page for script in classroom.scripts for page in script.pages]
    folded = sum(is_back(page, readings) for page in pages)
    counts = len(result.scripts), len(result.paper), folded, len(result.absent)
    _log.info("Scripts: %d. Questions: %d. Blank pages: %d. Absent: %d.", *counts)
