"""Scanned exam scripts in, question/answer pairs out.

for pair in inkpair.read(["page-1.jpg", "page-2.jpg"]).scripts[0].pairs:
    print(pair.number, pair.question, pair.answer)
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from inkpair.errors import InkpairError
from inkpair.results import Pair, Result, Script

__all__ = ["InkpairError", "Pair", "Result", "Script", "read"]

_Path = str | PathLike[str]


def read(
    paths: _Path | Iterable[_Path],
    *,
    quick: bool = False,
    crf: _Path | None = None,
    progress: bool = True,
) -> Result:
    """Read images, PDFs or folders of them as the pages of one script.

    A file that cannot be read is logged and listed in the result's `errors`, and the others go on.
    If no page could be read, the result has no script.

    `quick` skips the second, careful reading of handwriting, and `crf` names a CRF of your own.
    Raises InkpairError if that file or the folder in INKPAIR_MODELS cannot be used.
    """
    # The browser imports this package too, and has none of the native libraries.
    from inkpair.hosts.native.reader import read_files

    files = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
    own_crf = None if crf is None else Path(crf)
    return read_files(files, careful=not quick, crf=own_crf, progress=progress).result()
