"""Downloading a pretrained model from Hugging Face, into that hub's own cache."""

import logging
from pathlib import Path

import huggingface_hub

from inkpair.errors import MissingModelError
from inkpair.models.catalogue import Pretrained, Source
from inkpair.models.manifest import sha256_of

_log = logging.getLogger(__name__)

_PATIENCE = 5
"""Seconds to wait for the hub's first answer: a school's firewall may never send one."""


def download(model: Pretrained) -> Path:
    """The model's weights, with its other files beside them."""
    weights, *_ = [_verified(model, source, _fetch(model, source)) for source in model.files]
    return weights


def _fetch(model: Pretrained, source: Source) -> Path:
    repository, revision = model.repository, model.revision
    cached = huggingface_hub.try_to_load_from_cache(repository, source.name, revision=revision)
    if isinstance(cached, str):
        return Path(cached)
    url = huggingface_hub.hf_hub_url(repository, source.name, revision=revision)
    try:
        # The download alone would retry an unreachable hub for half a minute.
        size = huggingface_hub.get_hf_file_metadata(url, timeout=_PATIENCE).size or 0
        if source == model.files[0]:
            _log.info("Downloading %s (%.0f MB), once.", repository, size / 1e6)
        return Path(huggingface_hub.hf_hub_download(repository, source.name, revision=revision))
    except Exception as error:  # The hub's client lets its HTTP library's own errors through.
        cause = " ".join(str(error).split("\n")[0].split()) or type(error).__name__
        raise MissingModelError(f"Hugging Face did not give {repository} ({cause})") from error


def _verified(model: Pretrained, source: Source, path: Path) -> Path:
    if source.sha256 and sha256_of(path) != source.sha256:
        # Left in the hub's cache, it would fail every later run too.
        path.resolve().unlink()
        path.unlink(missing_ok=True)
        raise MissingModelError(f"{source.name} of {model.repository} came with the wrong SHA-256")
    return path
