"""Export TrOCR to ONNX, straight from its safetensors."""

import json
from collections.abc import Mapping
from pathlib import Path

from safetensors import safe_open

from inkpair.models.trocr.graph import Graph, WeightFiles
from inkpair.models.trocr.layers import Checkpoint, CpuLayers, GpuLayers, Layers
from inkpair.models.trocr.networks import Stack, write_decoder, write_encoder

QUANTISED: Mapping[str, type[Layers]] = {".onnx": CpuLayers, ".webgpu.onnx": GpuLayers}
"""Two graphs over one set of weights. Either runs anywhere, and each is fast where it belongs."""
ORIGINAL: Mapping[str, type[Layers]] = {".onnx": Layers}


def export_trocr(
    snapshot: Path, target: Path, graphs: Mapping[str, type[Layers]] = QUANTISED
) -> None:
    """Write the encoder, the decoder and the vocabulary of the model in `snapshot`."""
    target.mkdir(parents=True, exist_ok=True)
    encoder, decoder = _read_stacks(snapshot / "config.json")
    encoder_files = WeightFiles(target, "trocr-encoder")
    decoder_files = WeightFiles(target, "trocr-decoder")
    with safe_open(snapshot / "model.safetensors", "numpy") as tensors:
        checkpoint = Checkpoint(tensors.get_tensor)
        for suffix, layers in graphs.items():
            write_encoder(layers(graph := Graph(encoder_files), checkpoint), encoder, decoder)
            graph.save(target / f"trocr-encoder{suffix}")
            write_decoder(layers(graph := Graph(decoder_files), checkpoint), decoder)
            graph.save(target / f"trocr-decoder{suffix}")
    _write_vocabulary(snapshot, target / "trocr-vocabulary.json")


def _read_stacks(path: Path) -> tuple[Stack, Stack]:
    config = json.loads(path.read_bytes())
    vit, decoder = config["encoder"], config["decoder"]
    return (
        Stack(vit["num_hidden_layers"], vit["num_attention_heads"], vit["hidden_size"]),
        Stack(decoder["decoder_layers"], decoder["decoder_attention_heads"], decoder["d_model"]),
    )


def _write_vocabulary(snapshot: Path, target: Path) -> None:
    numbers = json.loads((snapshot / "vocab.json").read_bytes())
    _version, *merges = (snapshot / "merges.txt").read_text("utf-8").splitlines()
    vocabulary = {"tokens": sorted(numbers, key=numbers.get), "merges": merges}
    target.write_text(json.dumps(vocabulary, ensure_ascii=False, separators=(",", ":")), "utf-8")
