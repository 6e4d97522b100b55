"""The pipeline's engines in CPython: ONNX Runtime, and the system's Tesseract if there is one."""

import asyncio
import io
import os
import shutil
import subprocess
import threading
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import onnxruntime
from PIL import Image

from inkpair.engines import Engine, Pixels, Session, Tensor


class NativeEngines:
    """Runs as many single-threaded calls as there are cores, which beats threading each call."""

    def __init__(self, folders: Mapping[Engine, Path], cores: int | None = None) -> None:
        """`folders` holds each engine's built files. A model is the file NAME.onnx."""
        self.cores = cores or os.cpu_count() or 1
        self._engines = set(folders)
        self._files = {path.name: path for folder in folders.values() for path in folder.iterdir()}
        self._turns = asyncio.Semaphore(self.cores)
        self._models: dict[str, onnxruntime.InferenceSession] = {}
        self._opening = threading.Lock()
        self._tesseract = shutil.which("tesseract")

    def offers(self, engine: Engine) -> bool:
        return self._tesseract is not None if engine == "tesseract" else engine in self._engines

    @asynccontextmanager
    async def session(self, engine: Engine) -> AsyncIterator[Session]:
        async with self._turns:
            yield _NativeSession(self)

    async def load(self, name: str) -> bytes:
        return self._files[name].read_bytes()

    async def run_tesseract(self, grey: Pixels) -> str:
        image = io.BytesIO()
        Image.fromarray(grey).save(image, "PPM")
        async with self._turns:
            done = await asyncio.to_thread(
                subprocess.run,
                [str(self._tesseract), "stdin", "stdout", "--psm", "6", "--dpi", "300", "tsv"],
                input=image.getvalue(),
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},
                capture_output=True,
                check=True,
            )
        return done.stdout.decode()

    def model(self, name: str) -> onnxruntime.InferenceSession:
        with self._opening:
            if name not in self._models:
                options = onnxruntime.SessionOptions()
                options.intra_op_num_threads = 1
                path = self._files[f"{name}.onnx"]
                self._models[name] = onnxruntime.InferenceSession(path, options)
            return self._models[name]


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
