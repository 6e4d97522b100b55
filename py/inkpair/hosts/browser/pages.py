"""The work of a page worker. Each function takes the page's engines as `host`."""

from typing import Any

from inkpair.document import Page
from inkpair.engines import PdfText, Scan
from inkpair.hosts.browser.engines import BrowserEngines, unpack
from inkpair.hosts.browser.wire import decode, encode
from inkpair.pipeline import Setup, draft_page
from inkpair.reading.careful import reread_page
from inkpair.reading.small.description import describe
from inkpair.reading.trocr_check import reads_known_answer


async def draft(scan: Any, host: Any) -> str:
    engines = BrowserEngines(host, host.report)
    return encode(await draft_page(scan_from(scan), engines, decode(host.setup, Setup)))


async def reread(scan: Any, drafted: str, host: Any) -> str:
    page = decode(drafted, Page)
    known_words = decode(host.setup, Setup).known_words
    async for step in reread_page(scan_from(scan), page, BrowserEngines(host), known_words):
        page = step.page
        host.report(step.done / max(1, step.total))
    return encode(page)


async def check_trocr(host: Any) -> bool:
    return await reads_known_answer(BrowserEngines(host))


def check_reader(name: str, content: Any) -> None:
    describe(name, content.to_bytes())


def scan_from(scan: Any) -> Scan:
    return Scan(scan.name, unpack(scan.pixels), decode(scan.text, tuple[PdfText, ...]))
