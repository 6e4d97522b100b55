import dataclasses
import errno
import hashlib
import os
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import grimp
import onnx
import pytest
import yaml
from huggingface_hub import constants

import inkpair
from inkpair.errors import MissingModelError, UnreadableFileError
from inkpair.models.catalogue import PPOCR_DETECTOR, PPOCR_READER, TROCR, Pretrained, Source
from inkpair.models.manifest import read_manifest
from inkpair.models.recipes import RECIPES, Recipe
from inkpair.models.store import built_files, install
from inkpair.models.supplied import supplied_files

REVISION = "a" * 40


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def copy_weights(weights, target):
    shutil.copyfile(weights[0], target / "toy.onnx")


TOY_MODEL = Pretrained("makers/toy", REVISION, (Source("weights.bin", sha256(b"from the hub")),))
TOY = Recipe("ppocr", "Toy", (TOY_MODEL,), copy_weights, code=("errors.py",))
TOY_PATH = f"/makers/toy/resolve/{REVISION}/weights.bin"


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """A new user's machine, and a hub on it that serves `files` and refuses all else."""
    state = SimpleNamespace(files={TOY_PATH: b"from the hub"}, requests=[])

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            state.requests.append(self.path)
            content = state.files.get(self.path, b"")
            self.send_response(200 if content else 403)
            self.send_header("X-Repo-Commit", self.path.split("/")[-2])
            self.send_header("ETag", f'"{sha256(content)}"')
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(content)

        do_GET = do_HEAD = answer  # noqa: N815

        def log_message(self, *_):
            pass

    monkeypatch.delenv("INKPAIR_MODELS")
    monkeypatch.setenv("INKPAIR_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        aim_at(server.server_port, monkeypatch)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield state
        server.shutdown()


def aim_at(port, monkeypatch):
    endpoint = f"http://127.0.0.1:{port}"
    template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", endpoint)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)


@pytest.fixture
def supply(tmp_path, monkeypatch):
    def write(files):
        for name, content in files.items():
            (tmp_path / "supplied" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "supplied" / name).write_bytes(content)
        monkeypatch.setenv("INKPAIR_MODELS", str(tmp_path / "supplied"))

    return write


def toy_in(folder):
    return (folder / "toy.onnx").read_bytes()


def served(model, hub, *contents):
    """The model's record, pinned to what the mock now serves."""
    files = dict(zip((source.name for source in model.files), contents, strict=True))
    hub.files |= {f"/{model.repository}/resolve/{model.revision}/{n}": c for n, c in files.items()}
    return dataclasses.replace(model, files=tuple(Source(n, sha256(c)) for n, c in files.items()))


def test_ppocr_from_the_hub_is_ppocr_from_a_folder(hub, stock_ppocr, monkeypatch):
    reader = stock_ppocr / PPOCR_READER.single_file
    alphabet = onnx.load(reader).metadata_props[0].value.splitlines()
    settings = yaml.safe_dump({"PostProcess": {"character_dict": alphabet}}, allow_unicode=True)
    models = (
        served(PPOCR_DETECTOR, hub, (stock_ppocr / PPOCR_DETECTOR.single_file).read_bytes()),
        served(PPOCR_READER, hub, reader.read_bytes(), settings.encode()),
    )
    from_hub = built_files(dataclasses.replace(RECIPES["ppocr"], models=models))
    monkeypatch.setenv("INKPAIR_MODELS", str(stock_ppocr))
    from_folder = built_files(RECIPES["ppocr"])
    assert from_hub != from_folder
    assert read_manifest(from_hub) == read_manifest(from_folder)
    assert set(read_manifest(from_hub).files) == {"ppocr-detector.onnx", "ppocr-reader.onnx"}


def test_a_second_run_needs_neither_hub_nor_exporter(hub, tmp_path):
    first = built_files(TOY)
    hub.requests.clear()
    shutil.rmtree(tmp_path / "hub")
    assert built_files(dataclasses.replace(TOY, build=None)) == first
    assert (toy_in(first), hub.requests) == (b"from the hub", [])


def test_a_changed_exporter_builds_anew_and_clears_out_old_builds():
    unused, recent = (built_files(dataclasses.replace(TOY, code=(f,))) for f in ("e*.py", "d*.py"))
    os.utime(unused, (0, 0))
    assert built_files(TOY) not in (unused, recent)
    assert (unused.exists(), recent.exists()) == (False, True)


def test_a_damaged_cache_is_rebuilt():
    (built_files(TOY) / "toy.onnx").write_bytes(b"from")
    assert toy_in(built_files(TOY)) == b"from the hub"


def test_a_full_disk_is_named_and_leaves_nothing_behind(tmp_path):
    def run_out_of_room(weights, target):
        copy_weights(weights, target)
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(MissingModelError, match=r"No space left.*INKPAIR_CACHE"):
        built_files(dataclasses.replace(TOY, build=run_out_of_room))
    assert not list((tmp_path / "cache").rglob("toy.onnx"))


def test_a_refusal_is_asked_for_once_and_says_what_to_do(hub):
    with pytest.raises(MissingModelError, match=r"403.*PP-OCRv6_small_rec_onnx.*INKPAIR_MODELS"):
        built_files(RECIPES["ppocr"])
    assert len(hub.requests) == 1


def test_an_unreachable_hub_is_not_retried(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("waited to try again"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        aim_at(closed.getsockname()[1], monkeypatch)
        with pytest.raises(MissingModelError, match="INKPAIR_MODELS"):
            built_files(TOY)


def test_a_wrong_download_is_refused_and_forgotten(hub):
    hub.files[TOY_PATH] = b"something else"
    with pytest.raises(MissingModelError, match="SHA-256"):
        built_files(TOY)
    hub.files[TOY_PATH] = b"from the hub"
    assert toy_in(built_files(TOY)) == b"from the hub"


@pytest.mark.parametrize(
    "place", ["", "toy/", "makers/toy/", f"models--makers--toy/snapshots/{REVISION}/"]
)
def test_a_supplied_model_is_used_instead_of_the_hub(place, supply, hub):
    supply({f"{place}weights.bin": b"supplied"})
    assert (toy_in(built_files(TOY)), hub.requests) == (b"supplied", [])


@pytest.mark.parametrize("hub_answers", [True, False])
def test_supplied_files_do_not_linger(hub_answers, supply, hub, tmp_path, monkeypatch):
    target = tmp_path / "onnx" / "ppocr"
    supply({"weights.bin": b"supplied"})
    install(TOY, target)
    assert toy_in(target) == b"supplied"
    monkeypatch.delenv("INKPAIR_MODELS")
    if hub_answers:
        install(TOY, target)
        assert toy_in(target) == b"from the hub"
    else:
        hub.files.clear()
        with pytest.raises(MissingModelError):
            install(TOY, target)
        assert not target.exists()


def test_files_that_we_built_can_be_supplied(tmp_path, monkeypatch):
    folder = tmp_path / "copied" / "ppocr"
    install(TOY, folder)
    monkeypatch.setenv("INKPAIR_MODELS", str(folder.parent))
    install(TOY, folder)
    assert (built_files(TOY), toy_in(folder)) == (folder, b"from the hub")
    (folder / "toy.onnx").write_bytes(b"from")
    with pytest.raises(UnreadableFileError, match="Copy it again"):
        built_files(TOY)


def test_faults_in_a_supplied_folder_are_named(supply, tmp_path, monkeypatch):
    supply(
        {"model.safetensors": b"", PPOCR_DETECTOR.single_file: b"?", PPOCR_READER.single_file: b"?"}
    )
    with pytest.raises(UnreadableFileError, match=r"lacks config\.json"):
        supplied_files(TROCR)
    with pytest.raises(UnreadableFileError, match="does not hold a usable PP-OCR"):
        built_files(RECIPES["ppocr"])
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]
    monkeypatch.setenv("INKPAIR_MODELS", str(tmp_path / "mistyped"))
    with pytest.raises(UnreadableFileError, match=r"mistyped.*not a folder"):
        built_files(TOY)


def test_two_processes_build_once(stock_ppocr, tmp_path):
    script = Path(__file__).parents[2] / "build_onnx.py"
    command = [sys.executable, script, "--only", "ppocr", "--target", tmp_path / "onnx"]
    environment = os.environ | {"INKPAIR_MODELS": str(stock_ppocr)}
    runs = [subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) for _ in range(2)]
    said = b"".join(run.communicate()[1] for run in runs)
    assert ([run.returncode for run in runs], said.count(b"Converting")) == ([0, 0], 1)
    assert read_manifest(tmp_path / "onnx" / "ppocr")


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_the_cache_key_covers_all_of_an_exporters_code(recipe):
    package = Path(inkpair.__file__).parent
    paths = [path for pattern in recipe.code for path in package.glob(pattern)]
    modules = {".".join(path.relative_to(package.parent).with_suffix("").parts) for path in paths}
    keyed = {module.removesuffix(".__init__") for module in modules}
    graph = grimp.build_graph("inkpair", cache_dir=None)
    assert f"inkpair.models.{recipe.engine}" in keyed
    imported = set().union(*map(graph.find_modules_directly_imported_by, keyed))
    assert imported <= keyed | {"inkpair.engines", "inkpair.errors"}  # These hold only types.
