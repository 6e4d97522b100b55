"""The work of the script worker: tags, pairs, explanations and exports, from pages and edits."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

import numpy as np

from inkpair.document import TAGS, Edits, LineId, Page, Tag, Word
from inkpair.export import labelled_case, pairs_csv, pairs_text, raw_text, to_json
from inkpair.export.corrections import Sample, cut_corrections, training_zip
from inkpair.hosts.browser.wire import decode, encode
from inkpair.language.vocabulary import gather_known_words
from inkpair.pairing.checks import Concern
from inkpair.pairing.script import pair_and_check
from inkpair.results import Result, Script
from inkpair.tagging.crf import Crf
from inkpair.tagging.tagger import Reason, Tagger

Format = Literal["json", "csv", "pairs", "raw"]
_WRITERS = {"json": to_json, "csv": pairs_csv, "pairs": pairs_text}


@dataclass(frozen=True, slots=True)
class LineEdit:
    """What the teacher changed on one line."""

    page: int
    line: int
    tag: Tag | None = None
    words: tuple[Word, ...] | None = None


@dataclass(frozen=True, slots=True)
class Review:
    """A script as the editor shows it."""

    script: Script
    tags: tuple[tuple[Tag, ...], ...]
    """For each line of each page."""
    corrected_words: tuple[str, ...]
    """From the lines that the teacher corrected, for the readers of later pages to expect."""
    concerns: tuple[Concern, ...]
    """What lies behind each of the script's warnings."""


@dataclass(frozen=True, slots=True)
class Explanation:
    probability: float
    reasons: tuple[Reason, ...]


class Desk:
    """Holds one script's features, so that an edit costs no more than decoding and pairing."""

    def __init__(self) -> None:
        self._crf: Crf | None = None
        self._decoded: dict[str, Page] = {}
        self.set_pages([])

    def set_pages(self, pages: Iterable[str]) -> None:
        texts = list(pages)
        self._decoded = {text: self._decoded.get(text) or decode(text, Page) for text in texts}
        self._pages = tuple(self._decoded[text] for text in texts)
        self._tagger = Tagger(self._pages, self._crf)

    def use_crf(self, name: str | None = None, text: str = "") -> None:
        """With no file, go back to the one that comes with Inkpair."""
        self._crf = None if name is None else Crf.from_json(name, text)
        self._tagger = Tagger(self._pages, self._crf)

    def review(self, changes: str) -> str:
        """Tag and pair the pages. The methods below speak of the latest review."""
        edits = _gather_edits(decode(changes, list[LineEdit]))
        self._tagging = self._tagger.decode(edits.tags)
        self._script, concerns = pair_and_check(self._pages, self._tagging, edits)
        tags = iter(self._tagging.tags)
        by_page = tuple(tuple(islice(tags, len(page.lines))) for page in self._pages)
        corrected = tuple(gather_known_words(edits=[edits]))
        return encode(Review(self._script, by_page, corrected, concerns))

    def explain(self, page: int, line: int) -> str:
        index = self._tagging.ids.index(LineId(page, line))
        tag = self._tagging.tags[index]
        reasons = tuple(self._tagger.explain(LineId(page, line), tag))
        return encode(Explanation(self._tagging.marginals[index, TAGS.index(tag)], reasons))

    def export(self, kind: Format, errors: Iterable[str]) -> str:
        if kind == "raw":
            return raw_text(self._pages)
        scripts = (self._script,) if self._pages else ()
        return _WRITERS[kind](Result(scripts=scripts, errors=tuple(errors)))

    def export_case(self, name: str, images: Iterable[Any]) -> bytes:
        """`images` are JavaScript buffers, each a picture of one page."""
        files = [image.to_bytes() for image in images]
        return labelled_case(name, self._script, self._pages, files)

    def cut_corrections(self, pixels: Any, page: str, words: str) -> str:
        typed = decode(words, dict[int, tuple[Word, ...]])
        rgb = np.frombuffer(pixels.data.to_bytes(), np.uint8).reshape(*pixels.dims)
        samples = cut_corrections(rgb, decode(page, Page), typed)
        return encode([(sample.png.hex(), sample.text) for sample in samples])

    def pack_corrections(self, cut: Iterable[str]) -> bytes:
        strips = (strip for page in cut for strip in decode(page, list[tuple[str, str]]))
        return training_zip(Sample(bytes.fromhex(png), text) for png, text in strips)


def _gather_edits(changes: Iterable[LineEdit]) -> Edits:
    by_line = {LineId(change.page, change.line): change for change in changes}
    return Edits(
        tags={line: change.tag for line, change in by_line.items() if change.tag},
        words={line: change.words for line, change in by_line.items() if change.words is not None},
    )
