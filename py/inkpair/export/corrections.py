"""The teacher's corrections as strips of ink with their text, on which to train a reader."""

import hashlib
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from inkpair.document import Line, Page, Track, Word, text_of
from inkpair.engines import Pixels
from inkpair.errors import InkpairError
from inkpair.imaging.filters import turn
from inkpair.imaging.png import png
from inkpair.imaging.sheet import clean_page
from inkpair.layout.strips import cut_strip
from inkpair.reading.confidence import DOUBTFUL_WORD

_STRIP_HEIGHT = 64
"""Pixels. No reader of ours takes a higher strip, so training only ever shrinks one."""
_NOT_INK = frozenset({"blank", "mark", "pdf"})
"""Readers whose words do not come from the ink that their track covers."""
_NOTICE = """These strips are students' own handwriting, and may include their names.
Look after them as you would the scripts. labels.tsv gives the text of each.
"""


@dataclass(frozen=True, slots=True)
class Sample:
    png: bytes
    text: str


def cut_corrections(
    pixels: Pixels, page: Page, words: Mapping[int, Sequence[Word]]
) -> list[Sample]:
    """`pixels` is the page as it was decoded, and `words` the teacher's, by the line's index."""
    runs = [run for index in sorted(words) for run in _checked(page.lines[index], words[index])]
    if not runs:
        return []
    grey = clean_page(turn(pixels, page.turns)).grey
    return [Sample(png(cut_strip(grey, track, _STRIP_HEIGHT)), text) for track, text in runs]


def training_zip(samples: Iterable[Sample]) -> bytes:
    """Strips are named by their content, which gives away no student and lets zips be pooled."""
    named = {f"{hashlib.sha256(sample.png).hexdigest()[:16]}.png": sample for sample in samples}
    if not named:
        raise InkpairError(
            "No line has been checked yet. Correct or keep every underlined word of a line first."
        )
    rows = ["file\ttext", *(f"{name}\t{sample.text}" for name, sample in named.items())]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("README.txt", _NOTICE)
        archive.writestr("labels.tsv", "\n".join(rows) + "\n")
        for name, sample in named.items():
            archive.writestr(name, sample.png)
    return packed.getvalue()


def _checked(line: Line, words: Sequence[Word]) -> Iterator[tuple[Track, str]]:
    """A word in doubt would teach a reader its own guess. A struck one is ink with no text."""
    for track, run in _changed_runs(line, words):
        text = unicodedata.normalize("NFC", " ".join(text_of(run).split()))
        if text and all(word.confidence >= DOUBTFUL_WORD and not word.struck for word in run):
            yield track, text


def _changed_runs(line: Line, words: Sequence[Word]) -> Iterator[tuple[Track, Sequence[Word]]]:
    if len(words) == sum(len(piece.words) for piece in line.pieces):
        rest = iter(words)
        for piece in line.pieces:
            run = tuple(islice(rest, len(piece.words)))
            if run != piece.words and piece.reader not in _NOT_INK:
                yield piece.track, run
    elif track := _whole_track(line):
        yield track, words


def _whole_track(line: Line) -> Track | None:
    """One track through all of a line's pieces, if they are ink and lie in a row."""
    if any(piece.reader in _NOT_INK for piece in line.pieces):
        return None
    tracks = [piece.track for piece in line.pieces]
    height = max(track.height for track in tracks)
    for one, other in pairwise(tracks):
        (_, y), (next_x, next_y) = one.points[-1], other.points[0]
        if abs(next_y - y) > height / 2 or next_x <= one.points[0][0]:
            return None
    xs, ys = np.transpose(sorted(point for track in tracks for point in track.points))
    even = np.linspace(xs[0], xs[-1], len(xs))
    return Track(tuple(zip(even.tolist(), np.interp(even, xs, ys).tolist(), strict=True)), height)
