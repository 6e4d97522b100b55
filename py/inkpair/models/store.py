"""Each engine's built files, made once and kept in the user's cache folder.

A build is filed under its sources and its exporter's code. So a changed exporter builds anew, and
what was built from supplied files is never found by a run that does not supply them.
"""

import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from inkpair.errors import MissingModelError, UnreadableFileError
from inkpair.models.catalogue import Pretrained
from inkpair.models.manifest import MANIFEST, read_manifest, sha256_of, write_manifest
from inkpair.models.recipes import Recipe, digest
from inkpair.models.supplied import VARIABLE, supplied_build, supplied_files

_log = logging.getLogger(__name__)

_KEPT_UNUSED = 30 * 24 * 3600
"""Seconds after which a build that nothing has used makes way for a newer one."""


def cache_folder() -> Path:
    return Path(os.environ.get("INKPAIR_CACHE") or platformdirs.user_cache_dir("inkpair"))


def built_files(recipe: Recipe) -> Path:
    """The folder of an engine's files, which are fetched and built if need be."""
    folder = _place(recipe)
    if not read_manifest(folder):
        _build_once(recipe, folder)
    elif folder.parent == cache_folder():
        with suppress(OSError):  # A cache that is read-only is never cleared out either.
            os.utime(folder)
    return folder


def install(recipe: Recipe, target: Path) -> None:
    """Make `target` a copy of an engine's files. If they cannot be had, it is left absent."""
    with _alone(f"copy-{digest([str(target.absolute())])}", recipe):
        wanted = read_manifest(_place(recipe))
        if wanted and wanted == read_manifest(target):
            return
        # Removed first, so that nothing serves an earlier build's files while these are made.
        shutil.rmtree(target, ignore_errors=True)
        source = built_files(recipe)
        with _staged(target) as staging:
            for path in source.iterdir():
                shutil.copyfile(path, staging / path.name)


def _place(recipe: Recipe) -> Path:
    if folder := supplied_build(recipe.engine):
        return _checked(recipe, folder)
    sources = [part for model in recipe.models for part in _identity(model)]
    return cache_folder() / f"{recipe.engine}-{digest([recipe.exporter, *sources])}"


def _identity(model: Pretrained) -> list[str]:
    return [sha256_of(path) for path in supplied_files(model)] or [repr(model)]


def _checked(recipe: Recipe, folder: Path) -> Path:
    if not (manifest := read_manifest(folder)):
        raise UnreadableFileError(str(folder), f"its files do not match {MANIFEST}. Copy it again.")
    if manifest.exporter != recipe.exporter:
        _log.warning("%s was built by another version of Inkpair, and may not suit.", folder)
    return folder


def _build_once(recipe: Recipe, folder: Path) -> None:
    try:
        with _alone(folder.name, recipe):
            if not read_manifest(folder):
                _build(recipe, folder)
                _remove_unused(recipe)
    except OSError as error:
        raise MissingModelError(
            f"{recipe.title} cannot be kept in {cache_folder()} ({error.strerror}). "
            "Set INKPAIR_CACHE to a folder that has room and can be written."
        ) from error


def _build(recipe: Recipe, folder: Path) -> None:
    supplied = [supplied_files(model) for model in recipe.models]
    weights = [
        files[0] if files else _download(recipe, model)
        for model, files in zip(recipe.models, supplied, strict=True)
    ]
    _log.info("Converting %s, once.", recipe.title)
    with _staged(folder) as staging:
        try:
            recipe.build(weights, staging)
        except OSError:
            raise
        except Exception as error:  # Whatever protobuf, YAML or safetensors make of a bad file.
            if not any(supplied):
                raise MissingModelError(f"{recipe.title} cannot be converted: {error!r}") from error
            cause = f"it does not hold a usable {recipe.title} ({error})."
            raise UnreadableFileError(os.environ[VARIABLE], cause) from error
        write_manifest(staging, recipe.exporter)


def _download(recipe: Recipe, model: Pretrained) -> Path:
    from inkpair.models.hub import download  # Slow to load, and seldom needed.

    try:
        return download(model)
    except MissingModelError as error:
        names = " and ".join(f"huggingface.co/{each.repository}" for each in recipe.models)
        raise MissingModelError(
            f"{recipe.title} cannot be had: {error}. To supply it, download {names} "
            f"into one folder, each under its own name, and set {VARIABLE} to that folder."
        ) from error


@contextmanager
def _alone(job: str, recipe: Recipe) -> Iterator[None]:
    """The system frees this lock if its holder dies."""
    lock = FileLock(cache_folder() / f".{job}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        _log.info("Waiting for another Inkpair, which is preparing %s.", recipe.title)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _staged(folder: Path) -> Iterator[Path]:
    """A folder to fill, which takes the place of `folder` only once it is whole."""
    staging = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        yield staging
        shutil.rmtree(folder, ignore_errors=True)
        staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _remove_unused(recipe: Recipe) -> None:
    for manifest in cache_folder().glob(f"{recipe.engine}-*/{MANIFEST}"):
        if time.time() - manifest.parent.stat().st_mtime > _KEPT_UNUSED:
            shutil.rmtree(manifest.parent, ignore_errors=True)
