"""The pipeline's engines in CPython: ONNX Runtime, and the system's Tesseract if there is one."""

import asyncio
import io
import os
import shutil
import subprocess
import threading
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

import onnxruntime
from PIL import Image

from inkpair.engines import Engine, Pixels, Session, Tensor
from inkpair.errors import InkpairError, MissingModelError

Folder = Path | Callable[[], Path]
"""An engine's built files, or a way to get them that is taken when they are first needed."""


class NativeEngines:
    """Runs as many single-threaded calls as there are cores, which beats threading each call.

    Any number of threads may share one, each with an event loop of its own.
    """

    def __init__(
        self, folders: Mapping[Engine, Folder], cores: int | None = None, printed: str = "eng"
    ) -> None:
        """A model is the file NAME.onnx in one of `folders`, but "own" is given as its file.

        `printed` is Tesseract's code for the language of the pages.
        """
        self.cores = cores or _usable_cores()
        self.failures: dict[Engine, InkpairError] = {}
        """Why an engine could not be had. It is no longer offered."""
        self._folders = dict(folders)
        self._turns = ThreadPoolExecutor(self.cores)
        self._models: dict[str, onnxruntime.InferenceSession] = {}
        self._opening = threading.RLock()
        self._tesseract = _find_tesseract(printed)

    def offers(self, engine: Engine) -> bool:
        if engine == "tesseract":
            return self._tesseract is not None
        return engine in self._folders and engine not in self.failures

    @asynccontextmanager
    async def session(self, engine: Engine) -> AsyncIterator[Session]:
        await asyncio.to_thread(self._folder, engine)
        async with self._turn():
            yield _NativeSession(self)

    async def load(self, name: str) -> bytes:
        return (await asyncio.to_thread(self._find, name)).read_bytes()

    async def run_tesseract(self, grey: Pixels, language: str) -> str:
        image = io.BytesIO()
        Image.fromarray(grey).save(image, "PPM")
        options = ["-l", language, "--psm", "6", "--dpi", "300", "tsv"]
        async with self._turn():
            done = await asyncio.to_thread(
                subprocess.run,
                [str(self._tesseract), "stdin", "stdout", *options],
                input=image.getvalue(),
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},
                capture_output=True,
                check=True,
            )
        return done.stdout.decode()

    def model(self, name: str) -> onnxruntime.InferenceSession:
        if name not in self._models:
            with self._opening:
                if name not in self._models:
                    options = onnxruntime.SessionOptions()
                    options.intra_op_num_threads = 1
                    path = self._find(f"{name}.onnx")
                    self._models[name] = onnxruntime.InferenceSession(path, options)
        return self._models[name]

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Occupies one thread of the pool. An asyncio semaphore would serve only one loop."""
        granted: Future[None] = Future()
        finished = threading.Event()

        def occupy() -> None:
            if granted.set_running_or_notify_cancel():
                granted.set_result(None)
                finished.wait()

        self._turns.submit(occupy)
        try:
            await asyncio.wrap_future(granted)
            yield
        finally:
            finished.set()

    def _find(self, name: str) -> Path:
        if name == "own.onnx":
            return self._folder("own")
        for engine in sorted(self._folders, key=lambda engine: callable(self._folders[engine])):
            if (path := self._folder(engine) / name).is_file():
                return path
        raise MissingModelError(f"{name} is not among the models' files.")

    def _folder(self, engine: Engine) -> Path:
        if isinstance(folder := self._folders[engine], Path):
            return folder
        with self._opening:
            if callable(fetch := self._folders[engine]) and engine not in self.failures:
                try:
                    self._folders[engine] = fetch()
                except InkpairError as error:
                    self.failures[engine] = error
        if engine in self.failures:
            raise MissingModelError(str(self.failures[engine]))
        return self._folder(engine)


class _NativeSession:
    def __init__(self, engines: NativeEngines) -> None:
        self._engines = engines
        self._kept: dict[str, Tensor] = {}

    async def run(
        self, model: str, inputs: Mapping[str, Tensor], fetch: Sequence[str]
    ) -> list[Tensor]:
        return await asyncio.to_thread(self._run, model, inputs, fetch)

    def _run(self, name: str, inputs: Mapping[str, Tensor], fetch: Sequence[str]) -> list[Tensor]:
        model = self._engines.model(name)
        known = {**self._kept, **inputs}
        values = model.run(None, {wanted.name: known[wanted.name] for wanted in model.get_inputs()})
        outputs = dict(zip((output.name for output in model.get_outputs()), values, strict=True))
        fetched = [outputs.pop(wanted) for wanted in fetch]
        self._kept |= {key.removeprefix("next_"): value for key, value in outputs.items()}
        return fetched


def _usable_cores() -> int:
    """A container or a batch queue may grant fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _find_tesseract(code: str) -> str | None:
    """One without its data for English and for the language is as good as none."""
    if not (program := shutil.which("tesseract")):
        return None
    listing = subprocess.run([program, "--list-langs"], capture_output=True, check=False)
    return program if {b"eng", code.encode()} <= set(listing.stdout.split()) else None
