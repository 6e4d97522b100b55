"""Making, editing, saving and opening a blank in the browser. All values pass as JSON."""

from functools import partial
from typing import Any

from inkpair.document import Box
from inkpair.forms import making
from inkpair.forms.blank import Blank, BlankPage
from inkpair.forms.joining import join_pages
from inkpair.forms.layout_file import read_layout, write_layout
from inkpair.hosts.browser.engines import BrowserEngines
from inkpair.hosts.browser.pages import scan_from
from inkpair.hosts.browser.wire import decode, encode
from inkpair.pipeline import Setup, draft_page


async def blank_page(scan: Any, host: Any) -> str:
    """For a page worker."""
    setup = Setup(language=decode(host.setup, Setup).language)
    draft = partial(draft_page, engines=BrowserEngines(host, host.report), setup=setup)
    return encode(await making.make_blank_page(scan_from(scan), draft))


def make_blank(pages: str) -> str:
    return encode(join_pages(decode(pages, tuple[BlankPage, ...])))


def describe_region(page: str, box: str) -> str:
    return encode(making.describe_region(decode(page, BlankPage), decode(box, Box)))


def open_layout(name: str, content: Any) -> str:
    return encode(read_layout(name, content.to_bytes()))


def save_layout(blank: str) -> str:
    return write_layout(decode(blank, Blank))
