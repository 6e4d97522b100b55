"""The hub has another export of PP-OCR than tests have, so we may rely on no detail of one."""

import numpy as np
import onnx
import onnxruntime
import pytest

from inkpair.models.catalogue import PPOCR_DETECTOR, PPOCR_READER
from inkpair.models.ppocr import adapt_detector, adapt_reader
from inkpair.models.recipes import stock_alphabet


def export_differently(source, target):
    """With a later opset, weights as nodes, and an idle last node."""
    model = onnx.version_converter.convert_version(onnx.load(source), 14)
    graph = model.graph
    for tensor in graph.initializer:
        graph.node.insert(0, onnx.helper.make_node("Constant", [], [tensor.name], value=tensor))
    del graph.initializer[:]
    graph.node.append(onnx.helper.make_node("Identity", [graph.output[0].name], ["last"]))
    graph.output[0].name = "last"
    onnx.save(model, target)
    return target


def output_of(path, shape):
    grey = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    return onnxruntime.InferenceSession(path).run(None, {"grey": grey})[0]


def test_any_export_of_the_detector_is_adapted_alike(stock_ppocr, ppocr_folder, tmp_path):
    other = export_differently(stock_ppocr / PPOCR_DETECTOR.single_file, tmp_path / "other.onnx")
    adapt_detector(other, tmp_path / "ours.onnx")
    expected = output_of(ppocr_folder / "ppocr-detector.onnx", (64, 96))
    np.testing.assert_allclose(output_of(tmp_path / "ours.onnx", (64, 96)), expected, atol=1e-4)


def test_any_export_of_the_reader_is_adapted_alike(stock_ppocr, ppocr_folder, tmp_path):
    stock = stock_ppocr / PPOCR_READER.single_file
    other = export_differently(stock, tmp_path / "other.onnx")
    adapt_reader(other, stock_alphabet(stock), tmp_path / "ours.onnx")
    expected = output_of(ppocr_folder / "ppocr-reader.onnx", (48, 96))
    np.testing.assert_allclose(output_of(tmp_path / "ours.onnx", (48, 96)), expected, atol=1e-2)


def test_an_alphabet_of_another_model_is_refused(stock_ppocr, tmp_path):
    with pytest.raises(ValueError, match="classes"):
        adapt_reader(stock_ppocr / PPOCR_READER.single_file, "x" * 6623, tmp_path / "ours.onnx")
