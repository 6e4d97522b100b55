"""The pipeline's engines in Pyodide: calls on the page, which owns the workers."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any

import numpy as np
from pyodide.ffi import to_js

from inkpair.engines import Engine, Pixels, Session, Tensor

_FEWEST_TO_COUNT = 3
"""Until a draft has asked for this many sessions, it has yet to find its lines."""


class BrowserEngines:
    def __init__(self, host: Any, report: Callable[[float], None] | None = None) -> None:
        """`host` is a `PythonHost`, as site/src/python/page.worker.ts defines it.

        `report` hears what share of the sessions have ended. A draft asks for all its lines at
        once, so that is its progress.
        """
        self.cores: int = host.cores
        self._host = host
        self._offered = set(host.offered)
        self._report = report
        self._opened = self._ended = 0

    def offers(self, engine: Engine) -> bool:
        return engine in self._offered

    @asynccontextmanager
    async def session(self, engine: Engine) -> AsyncIterator[Session]:
        """The page finds it a worker at its first run, so runs queue up while Python is busy."""
        session_id = self._opened
        self._opened += 1
        try:
            yield _BrowserSession(self._host, session_id, engine)
        finally:
            self._host.close(session_id)
            self._ended += 1
            if self._report and self._opened >= _FEWEST_TO_COUNT:
                self._report(self._ended / self._opened)

    async def load(self, name: str) -> bytes:
        return bytes((await self._host.load(name)).to_bytes())

    async def run_tesseract(self, grey: Pixels, language: str) -> str:
        height, width = grey.shape
        portable_greymap = b"P5 %d %d 255\n" % (width, height) + grey.tobytes()
        return str(await self._host.runTesseract(to_js(portable_greymap), language))


class _BrowserSession:
    def __init__(self, host: Any, session_id: int, engine: Engine) -> None:
        self._host = host
        self._id = session_id
        self._engine = engine

    async def run(
        self, model: str, inputs: Mapping[str, Tensor], fetch: Sequence[str]
    ) -> list[Tensor]:
        packed = {name: _pack(tensor) for name, tensor in inputs.items()}
        call = to_js({"model": model, "inputs": packed, "fetch": list(fetch)})
        return [unpack(tensor) for tensor in await self._host.run(self._id, self._engine, call)]


def _pack(tensor: Tensor) -> dict[str, object]:
    return {"type": tensor.dtype.name, "dims": list(tensor.shape), "data": tensor.ravel().data}


def unpack(tensor: Any) -> Tensor:
    """Copy a `PlainTensor` into Python's memory."""
    array = np.empty(tuple(tensor.dims), tensor.type)
    tensor.data.assign_to(array.reshape(-1))
    return array
