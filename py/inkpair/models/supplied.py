"""Finding models in the folder that INKPAIR_MODELS names."""

import os
from pathlib import Path

from inkpair.engines import Engine
from inkpair.errors import UnreadableFileError
from inkpair.models.catalogue import Pretrained
from inkpair.models.manifest import MANIFEST

VARIABLE = "INKPAIR_MODELS"


def supplied_folder() -> Path | None:
    if not (name := os.environ.get(VARIABLE)):
        return None
    folder = Path(name).expanduser().absolute()
    if not folder.is_dir():
        raise UnreadableFileError(name, f"{VARIABLE} names it, but it is not a folder.")
    return folder


def supplied_build(engine: Engine) -> Path | None:
    """Files that Inkpair built before, as in a copy of models/onnx."""
    folder = supplied_folder()
    return folder / engine if folder and (folder / engine / MANIFEST).is_file() else None


def supplied_files(model: Pretrained) -> list[Path]:
    """The model's files, weights first, or none if the user did not supply it."""
    if not (folder := supplied_folder()):
        return []
    if model.single_file and (folder / model.single_file).is_file():
        return [folder / model.single_file]
    for place in _places(model, folder):
        files = [place / source.name for source in model.files]
        if files[0].is_file():
            if absent := [file.name for file in files if not file.is_file()]:
                raise UnreadableFileError(str(place), f"it lacks {' and '.join(absent)}.")
            return files
    return []


def _places(model: Pretrained, folder: Path) -> list[Path]:
    """Where `git clone`, `hf download --local-dir` and the hub's own cache put a repository."""
    owner, name = model.repository.split("/")
    cached = folder / f"models--{owner}--{name}" / "snapshots" / model.revision
    # PP-OCR's two networks have one file name, so neither can be told in the folder itself.
    itself = [] if model.single_file else [folder]
    return [folder / name, folder / owner / name, cached, *itself]
