"""Turns a zip of Python sources into one of bytecode. It runs in the site's own Pyodide."""

import importlib.util
import io
import marshal
import re
import zipfile

_UNUSED = re.compile(r"/tests/|\.(pyi|pxd|h|c|a)$|^numpy/f2py/|^inkpair/(training|hosts/native)/")
"""What no browser runs. It is half of numpy's wheel."""

_HEADER = importlib.util.MAGIC_NUMBER + bytes(12)
"""The rest of a header describes the source, and is not checked where there is none."""


def precompile(archive: bytes) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            if not _UNUSED.search(name):
                path, content = _compiled(name, source.read(name))
                # A bare ZipInfo has a fixed date, so the same sources give the same hash.
                target.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return result.getvalue()


def _compiled(name: str, content: bytes) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, content
    return f"{name}c", _HEADER + marshal.dumps(compile(content, name, "exec", dont_inherit=True))
