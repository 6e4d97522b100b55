"""The training tool. It needs the `readers` extra, so `.ci/run` runs these apart from the rest."""

import asyncio
import csv
import shutil

import numpy as np
import onnxruntime
import pytest
import torch
from PIL import Image

from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.shipped import FOLDER, small_readers
from inkpair.reading.small import network as product
from inkpair.training.readers import onnx_file
from inkpair.training.readers.__main__ import run
from inkpair.training.readers.batches import Source
from inkpair.training.readers.comparison import figures, runs
from inkpair.training.readers.comparison.report import to_latex
from inkpair.training.readers.folder import read_examples
from inkpair.training.readers.learning import Plan, ctc_loss, learn
from inkpair.training.readers.networks import ARCHITECTURES, Design, Network
from inkpair.training.readers.samples import Sample
from inkpair.training.readers.scoring import Reading
from inkpair.training.readers.syllables import split_syllables
from readers import constant_reader

CROPS = runs.smoke_task().training


@pytest.fixture
def examples(tmp_path):
    folder = tmp_path / "examples"
    folder.mkdir()
    for index, crop in enumerate(CROPS):
        Image.fromarray(crop.grey).save(folder / f"{index}.png")
    label(folder, [f"{index}.png\t{crop.text}" for index, crop in enumerate(CROPS)])
    return folder


def label(folder, rows, heading="file\ttext", encoding="utf-8"):
    (folder / "labels.tsv").write_text("\n".join([heading, *rows]), encoding)


def read_with(path, crops):
    async def read():
        reader = await product.Network.open("own", NativeEngines(small_readers(path)))
        return [(await reader.weigh(crop.grey)).best_path() for crop in crops]

    return asyncio.run(read())


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_file_gives_the_networks_output_at_any_width_and_its_weights_back(architecture, tmp_path):
    network = Network(Design(architecture, "ab", 4)).eval()
    (tmp_path / "own.onnx").write_bytes(content := onnx_file.export(network))
    session, again = onnxruntime.InferenceSession(content), onnx_file.load(tmp_path / "own.onnx")
    for width in (32, 205):
        grey = np.random.default_rng(0).integers(0, 256, (32, width), np.uint8)
        ink = 1 - torch.tensor(grey)[None, None] / 255
        expected = network(ink)[0].log_softmax(1).detach()
        np.testing.assert_allclose(session.run(None, {"grey": grey})[0], expected, atol=1e-4)
        torch.testing.assert_close(again.eval()(ink), network(ink))


def test_fine_tuning_a_shipped_reader_on_a_zip_teaches_it_a_new_character(examples, tmp_path):
    texts = [crop.text.replace("7", "x") for crop in CROPS]
    label(examples, [f"{index}.png\t{text}" for index, text in enumerate(texts)])
    packed, own = shutil.make_archive(tmp_path / "packed", "zip", examples), tmp_path / "own.onnx"
    assert run(["train", packed, "--from", "numerals", "-o", str(own)]) == 0
    assert any("x" in text for text in texts)
    assert np.mean(np.array(read_with(own, CROPS)) == texts) > 0.9


def test_a_new_reader_loads_in_the_product_and_fits_five_megabytes(examples, tmp_path):
    own = tmp_path / "own.onnx"
    assert run(["train", str(examples), "--steps", "2", "-o", str(own)]) == 0
    assert len(read_with(own, CROPS[:2])) == 2
    assert own.stat().st_size < 5e6


@pytest.mark.parametrize(
    ("heading", "row", "cause"),
    [
        ("file,text", "0.png,1", "tabs between its columns"),
        ("file\ttext", "lost.png\t1", "Line 2 names 'lost.png'"),
        ("file\ttext", "0.png\t1\t2", "Line 2 has the wrong number of tabs"),
        ("file\ttext", "0.png\t", "No image has a label"),
        ("file\ttext", "labels.tsv\t1", "labels.tsv: "),
    ],
)
def test_bad_labels_are_explained_and_nothing_is_written(examples, caplog, heading, row, cause):
    label(examples, [row], heading)
    assert run(["train", str(examples), "-o", str(examples / "own.onnx")]) == 1
    assert cause in caplog.text
    assert not (examples / "own.onnx").exists()


def test_a_start_is_refused_if_it_is_foreign_or_would_be_overwritten(examples, caplog):
    foreign, ours = examples / "foreign.onnx", shutil.copy(FOLDER / "numerals.onnx", examples)
    foreign.write_bytes(constant_reader("1"))
    assert run(["train", str(examples), "--from", str(foreign), "-o", ours]) == 1
    assert run(["train", str(examples), "--from", ours, "-o", ours]) == 1
    assert "cannot be trained further" in caplog.text
    assert "another name" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_labels_are_read_as_written_in_nfc(examples, encoding):
    label(examples, ["", '"\u095b  a\t0.png'], "Text\tFile", encoding)
    ((sample,), held) = read_examples([examples])
    assert (sample.text, held) == ('"\u091c\u093c a', [])


def test_a_writer_is_held_out_whole(examples):
    rows = [f"{index}.png\t{index % 12}\tw{index % 12}" for index in range(len(CROPS))]
    label(examples, rows, "file\ttext\twriter")
    training, held = ({sample.text for sample in side} for side in read_examples([examples]))
    assert (len(training), len(held), training & held) == (11, 1, set())


def test_a_stopped_run_goes_on_from_its_checkpoint(tmp_path):
    design, plan = Design("cnn", "0123456789", 4), Plan(steps=4, batch=2, report_every=2)
    first, second, third = (Network(design) for _ in range(3))
    next(learn(first, [Source(CROPS)], plan, tmp_path / "run.pt"))
    assert [each.step for each in learn(second, [Source(CROPS)], plan, tmp_path / "run.pt")] == [4]
    assert not list(learn(third, [Source(CROPS)], plan, tmp_path / "run.pt"))
    torch.testing.assert_close(third.state_dict(), second.state_dict())


def test_a_separator_costs_nothing_only_where_the_label_is_loose():
    logits = 20 * torch.eye(3)[[1, 2, 1]][None]  # It reads "1.1".
    loose, strict = (ctc_loss(logits, [Sample(None, "11", x)], "1.") for x in (True, False))
    assert loose < 0.01 < 5 < strict


def test_the_smoke_comparison_reports_every_architecture_and_resumes(tmp_path, caplog):
    words = ["compare", "--smoke", "-o", str(tmp_path)]
    assert run(words) == 0
    with (tmp_path / "tables" / "accuracy.csv").open(encoding="utf-8-sig") as table:
        assert {row["Architecture"] for row in csv.DictReader(table)} == set(ARCHITECTURES)
    lost, *others = sorted((tmp_path / "runs").glob("*.json"))
    lost.unlink()
    written = [path.stat().st_mtime_ns for path in others]
    assert len(list(runs.run_all(runs.smoke_task(), runs.SMOKE, tmp_path / "runs"))) == 28
    assert [path.stat().st_mtime_ns for path in others] == written
    assert run([*words, "--steps", "3"]) == 1
    assert "other data or steps" in caplog.text


def test_confusions_follow_the_alignment():
    confusions = figures.count_confusions([Reading("1৫23", "1৬234"), Reading("17", "7")])
    slips = {pair for pair in confusions if pair[0] != pair[1]}
    assert slips == {("৫", "৬"), (figures.NOTHING, "4"), ("1", figures.NOTHING)}


def test_holm_raises_each_value_by_its_rank():
    assert figures.holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_flops_count_the_lstm_once():
    def flops(name):
        return figures.count_flops(Network(Design(name, "a", 4)).eval())

    size, frames = 24, figures.WIDTH // 4
    per_frame = [2 * 4 * hidden * (size + hidden) + 2 * hidden * size for hidden in (8, 24)]
    second_layer = 2 * 4 * 24 * (48 + 24)
    expected = 2 * frames * (per_frame[1] + second_layer - per_frame[0])
    assert flops("crnn-large") - flops("crnn-small") == expected


def test_latex_takes_labels_as_text():
    assert r"5\% \& \textbackslash{}x" in to_latex([["Read"], [r"5% & \x"]])


def test_a_conjunct_and_its_signs_are_one_syllable():
    assert split_syllables("राष्ट्रों।") == ["रा", "ष्ट्रों", "।"]
