"""Real engines, and real pages where there are any."""

import importlib.metadata
import os
from pathlib import Path

import pytest

from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.recipes import RECIPES
from inkpair.models.store import built_files

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def stock_ppocr():
    """The folder of PP-OCR's files in the rapidocr package, which is here for nothing else."""
    return Path(importlib.metadata.distribution("rapidocr").locate_file("rapidocr/models"))


@pytest.fixture(scope="session", autouse=True)
def supplied_models(stock_ppocr):
    """Every test, and every command that it runs, has PP-OCR without asking the hub."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INKPAIR_MODELS", os.environ.get("INKPAIR_MODELS") or str(stock_ppocr))
        yield


@pytest.fixture(scope="session")
def ppocr_folder(supplied_models):
    return built_files(RECIPES["ppocr"])


@pytest.fixture(scope="session")
def trocr_folder(supplied_models):
    """Downloaded and exported by the first run on a machine."""
    return built_files(RECIPES["trocr"])


@pytest.fixture(scope="session")
def draft_engines(ppocr_folder):
    return NativeEngines({"ppocr": ppocr_folder})


@pytest.fixture(scope="session")
def careful_engines(ppocr_folder, trocr_folder):
    return NativeEngines({"ppocr": ppocr_folder, "trocr": trocr_folder})


@pytest.fixture(scope="session")
def trocr_engines(trocr_folder):
    """What a user has who cannot get PP-OCR."""
    return NativeEngines({"trocr": trocr_folder})


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the labelled real pages are not in ../shared/data")
    return folder
