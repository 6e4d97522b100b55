"""The work of the script worker: tags, pairs, explanations and exports, from pages and edits."""

from collections.abc import Iterable
from typing import Any

from inkpair.document import TAGS, LineId, Page
from inkpair.export import labelled_case, pairs_csv, pairs_text, raw_text, to_json
from inkpair.hosts.browser.wire import (
    Explanation,
    Format,
    Ground,
    LineEdit,
    Review,
    decode,
    encode,
    gather_edits,
)
from inkpair.language.vocabulary import gather_known_words
from inkpair.pairing.script import pair_script
from inkpair.results import Result
from inkpair.tagging.crf import Crf
from inkpair.tagging.tagger import Tagger

_WRITERS = {"json": to_json, "csv": pairs_csv, "pairs": pairs_text}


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

    def use_crf(self, name: str, text: str) -> None:
        self._crf = Crf.from_json(name, text)
        self._tagger = Tagger(self._pages, self._crf)

    def use_own_crf(self) -> None:
        self._crf = None
        self._tagger = Tagger(self._pages)

    def review(self, edits: str) -> str:
        """Tag and pair the pages. The methods below speak of the latest review."""
        changes = gather_edits(decode(edits, list[LineEdit]))
        self._tagging = self._tagger.decode(changes.tags)
        self._script = pair_script(self._pages, self._tagging, changes)
        tags = dict(zip(self._tagging.ids, self._tagging.tags, strict=True))
        by_page = tuple(
            tuple(tags.get(LineId(index, line), "O") for line in range(len(page.lines)))
            for index, page in enumerate(self._pages)
        )
        return encode(Review(self._script, by_page, tuple(gather_known_words(edits=[changes]))))

    def explain(self, page: int, line: int) -> str | None:
        """None for a line that is not tagged, such as a label in a drawing."""
        line_id = LineId(page, line)
        if line_id not in self._tagging.ids:
            return None
        index = self._tagging.ids.index(line_id)
        tag = self._tagging.tags[index]
        grounds = tuple(Ground(why.text, why.weight) for why in self._tagger.explain(line_id, tag))
        return encode(Explanation(self._tagging.marginals[index, TAGS.index(tag)], grounds))

    def export(self, kind: Format, errors: Iterable[str]) -> str:
        if kind == "raw":
            return raw_text(self._pages)
        scripts = (self._script,) if self._pages else ()
        return _WRITERS[kind](Result(scripts=scripts, errors=tuple(errors)))

    def export_case(self, name: str, images: Iterable[Any]) -> bytes:
        """`images` are JavaScript buffers, each a picture of one page."""
        files = [image.to_bytes() for image in images]
        return labelled_case(name, self._script, self._pages, files)
