"""The file that `--blank` names: an image or a PDF of the unfilled sheet, or a saved layout."""

from functools import partial
from pathlib import Path

from inkpair.document import Language
from inkpair.engines import Engines
from inkpair.errors import UnreadableFileError
from inkpair.forms.blank import Blank, BlankPage
from inkpair.forms.joining import join_pages
from inkpair.forms.layout_file import is_layout, read_layout
from inkpair.forms.making import make_blank_page
from inkpair.hosts.native.files import StoredPage, blaming, list_pages, shown_name
from inkpair.hosts.native.progress import Report, work_through
from inkpair.pipeline import Setup, draft_page

_HEAD = 64
"""Bytes that tell a layout from a scan."""


def load_blank(path: Path, engines: Engines, language: Language = "en") -> Blank:
    name = shown_name(path)
    if path.is_file():
        with blaming(name), path.open("rb") as file:
            if is_layout(head := file.read(_HEAD)):
                return read_layout(name, head + file.read())
    stored, errors = list_pages([path])
    if errors:
        raise errors[0]
    draft = partial(draft_page, engines=engines, setup=Setup(language=language))

    async def make(page: StoredPage, _: Report) -> BlankPage:
        return await make_blank_page(page.decode(), draft)

    blank = join_pages(work_through(stored, make, cores=engines.cores, title="", shown=False))
    if not any(page.fields for page in blank.pages):
        cause = "No place for an answer was found on this blank. Draw them in the site and give"
        raise UnreadableFileError(name, f"{cause} the layout that it saves, or leave --blank out.")
    return blank
