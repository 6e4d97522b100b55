"""Reading labelled cases with the real pipeline, so that the CRF learns from its real mistakes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from cattrs.preconf.json import make_converter

from inkpair.document import Page
from inkpair.errors import InkpairError
from inkpair.hosts.native.files import StoredPage, list_pages
from inkpair.hosts.native.progress import Report, work_through
from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.recipes import RECIPES
from inkpair.models.store import built_files
from inkpair.pipeline import draft_page
from inkpair.reading.careful import reread_page
from inkpair.training.tagger.cases import Case, ReadCase

Way = Literal["draft", "careful", "without-ppocr"]
_JSON = make_converter()


def read_cases(cases: Sequence[Case], way: Way, keep: Path | None = None) -> list[ReadCase]:
    """With `keep`, readings are saved in that folder, and those already there are used again."""
    engines = _engines(way)

    async def read_page(stored: StoredPage) -> Page:
        scan = stored.decode()
        page = await draft_page(scan, engines)
        if way == "careful":
            async for step in reread_page(scan, page, engines):
                page = step.page
        return page

    async def read_case(case: Case, _: Report) -> ReadCase:
        saved = keep and keep / way / f"{case.folder.parent.name}-{case.folder.name}.json"
        if saved and saved.exists():
            return ReadCase(case, _JSON.loads(saved.read_bytes(), list[Page]))
        stored, errors = list_pages(case.images)
        if errors:
            raise InkpairError(f"{case.folder}: {errors[0]}")
        pages = [await read_page(page) for page in stored]
        if saved:
            saved.parent.mkdir(parents=True, exist_ok=True)
            saved.write_text(_JSON.dumps(pages))
        return ReadCase(case, pages)

    return work_through(cases, read_case, cores=engines.cores, title=f"Reading: {way}", shown=True)


def _engines(way: Way) -> NativeEngines:
    wanted = {"ppocr": way != "without-ppocr", "trocr": way != "draft"}
    return NativeEngines({name: built_files(r) for name, r in RECIPES.items() if wanted[name]})
