"""Scanned exam scripts in, question/answer pairs out.

for pair in inkpair.read(["page-1.jpg", "page-2.jpg"]).scripts[0].pairs:
    print(pair.number, pair.question, pair.answer)
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from inkpair.document import Language
from inkpair.errors import InkpairError
from inkpair.results import Pair, Result, Script

__all__ = ["InkpairError", "Pair", "Result", "Script", "read"]

_Path = str | PathLike[str]


def read(
    paths: _Path | Iterable[_Path],
    *,
    quick: bool = False,
    language: Language = "en",
    blank: _Path | None = None,
    reader: _Path | None = None,
    crf: _Path | None = None,
    progress: bool = True,
) -> Result:
    """Read images, PDFs or folders of them as the pages of one script.

    A file that cannot be read is logged and listed in the result's `errors`, and the others go on.
    If no page could be read, the result has no script.

    `quick` skips the second, careful reading of handwriting. `blank` names the unfilled sheet or
    its saved layout, and `reader` and `crf` name models of your own. Raises InkpairError if one of
    those files, or the folder in INKPAIR_MODELS, cannot be used.
    """
    # The browser imports this package too, and has none of the native libraries.
    from inkpair.hosts.native.reader import Options, read_files

    files = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
    options = Options(
        careful=not quick,
        language=language,
        blank=_optional(blank),
        reader=_optional(reader),
        crf=_optional(crf),
        progress=progress,
    )
    return read_files(files, options).result()


def _optional(path: _Path | None) -> Path | None:
    return None if path is None else Path(path)
