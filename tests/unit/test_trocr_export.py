"""The export, on a tiny TrOCR with random weights."""

import asyncio
import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.quantise import quantise
from inkpair.models.trocr import ORIGINAL, export_trocr, graph, layers
from inkpair.reading.trocr_input import encoder_inputs
from inkpair.reading.trocr_tree import Tree, run_searches

INK_WIDTH, WIDTH, TOKENS, LAYERS = 64, 96, 400, 2
LARGEST_FILE = 20_000
READINGS = [(5, 9, 7, 2), (5, 9, 8), (5, 30), (399, 9, 7)]


def weighted_layers():
    yield "encoder.embeddings.patch_embeddings.projection", (INK_WIDTH, 3, 16, 16)
    yield "encoder.layernorm", (INK_WIDTH,)
    yield "decoder.model.decoder.embed_tokens", (TOKENS, WIDTH)
    yield "decoder.model.decoder.embed_positions", (514, WIDTH)
    yield "decoder.model.decoder.layernorm_embedding", (WIDTH,)
    for index in range(LAYERS):
        vit, decoder = f"encoder.encoder.layer.{index}", f"decoder.model.decoder.layers.{index}"
        attention = [f"attention.attention.{part}" for part in ("query", "key", "value")]
        for part in [*attention, "attention.output.dense", "intermediate.dense", "output.dense"]:
            yield f"{vit}.{part}", (INK_WIDTH, INK_WIDTH)
        for part in "layernorm_before", "layernorm_after":
            yield f"{vit}.{part}", (INK_WIDTH,)
        for part in "q", "k", "v", "out":
            yield f"{decoder}.self_attn.{part}_proj", (WIDTH, WIDTH)
            yield (
                f"{decoder}.encoder_attn.{part}_proj",
                (WIDTH, INK_WIDTH if part in "kv" else WIDTH),
            )
        for part in "fc1", "fc2":
            yield f"{decoder}.{part}", (WIDTH, WIDTH)
        for part in "self_attn", "encoder_attn", "final":
            yield f"{decoder}.{part}_layer_norm", (WIDTH,)


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("snapshot"), np.random.default_rng(0)
    tensors = {
        "encoder.embeddings.cls_token": random.normal(size=(1, 1, INK_WIDTH)),
        "encoder.embeddings.position_embeddings": random.normal(size=(1, 577, INK_WIDTH)),
    }
    for name, shape in weighted_layers():
        tensors[f"{name}.weight"] = random.normal(len(shape) == 1, 0.1, shape)
        tensors[f"{name}.bias"] = random.normal(0, 0.1, shape[0])
    save_file({k: v.astype(np.float32) for k, v in tensors.items()}, folder / "model.safetensors")
    config = {
        "encoder": {
            "num_hidden_layers": LAYERS,
            "num_attention_heads": 2,
            "hidden_size": INK_WIDTH,
        },
        "decoder": {"decoder_layers": LAYERS, "decoder_attention_heads": 3, "d_model": WIDTH},
    }
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.json").write_text('{"b": 1, "a": 0}')
    (folder / "merges.txt").write_text("#version: 0.2\na b\n")
    return folder


@pytest.fixture(scope="module")
def folders(snapshot):
    original, cpu, gpu = (snapshot / name for name in ("original", "cpu", "gpu"))
    export_trocr(snapshot, original, ORIGINAL)
    with pytest.MonkeyPatch.context() as patch:
        for module in graph, layers:
            patch.setattr(module, "LARGEST_FILE", LARGEST_FILE)
        export_trocr(snapshot, cpu)
    for path in shutil.copytree(cpu, gpu).glob("*.webgpu.onnx"):
        path.replace(path.with_name(path.name.replace(".webgpu", "")))
    return {"original": original, "cpu": cpu, "gpu": gpu}


def picture(shade):
    return np.random.default_rng(shade).integers(0, shade, (40, 300), np.uint8)


def score(folder, shades, search):
    async def run():
        async with NativeEngines({"trocr": folder}).session("trocr") as session:
            await session.run("trocr-encoder", encoder_inputs([*map(picture, shades)], 12), [])
            trees = [Tree() for _ in shades]
            await run_searches(session, trees, [*map(search, trees, shades)])
        return np.array([[each for path in READINGS for each in t.scores(path)] for t in trees])

    return asyncio.run(run())


def all_at_once(tree, _):
    yield from tree.visit(READINGS)


def token_by_token(tree, shade):
    """Each line goes its own way, and the first is done sooner."""
    for reading in READINGS[:: -1 if shade > 100 else 1]:
        for length in range(1 if shade > 100 else 2, len(reading) + 1):
            yield from tree.visit([reading[:length]])


def test_scores_depend_on_the_ink_but_not_on_how_they_are_asked_for(folders):
    alone = np.vstack([score(folders["original"], [shade], all_at_once) for shade in (50, 255)])
    assert abs(alone[0] - alone[1]).mean() > 0.3
    assert score(folders["original"], [50, 255], token_by_token) == pytest.approx(alone, abs=1e-4)


def test_a_long_list_rides_free_beside_a_line_that_is_still_being_read(folders):
    cached = []

    def unevenly(tree, shade):
        yield from (token_by_token if shade > 100 else all_at_once)(tree, shade)
        cached.append(max(tree.slots.values()))

    expected = score(folders["original"], [50, 255], all_at_once)
    assert score(folders["original"], [50, 255], unevenly) == pytest.approx(expected, abs=1e-4)
    score(folders["original"], [255], unevenly)
    *together, alone = cached
    assert max(together) == alone


def test_both_quantised_graphs_hold_the_same_weights_and_follow_the_original(folders):
    original, cpu, gpu = (score(folder, [50, 255], all_at_once) for folder in folders.values())
    assert abs(cpu - gpu).mean() < 0.03
    assert abs(cpu - original).mean() < 0.2 * original.std()


def test_a_table_too_large_for_one_file_is_split(folders):
    sizes = [path.stat().st_size for path in folders["cpu"].glob("trocr-decoder.*.data")]
    positions = 96 * WIDTH * 4
    assert max(set(sizes) - {positions}) <= LARGEST_FILE < TOKENS * WIDTH


@pytest.mark.parametrize(("bits", "most_error"), [(4, 0.1), (8, 0.02)])
def test_quantised_weights_are_close_and_cannot_saturate_a_pair_sum(bits, most_error):
    matrix = np.random.default_rng(1).normal(size=(50, 256)).astype(np.float32)
    matrix[0] = 0
    packed = quantise(matrix, bits)
    levels = packed.packed.view(np.int8)
    if bits == 4:
        levels = np.stack([levels << 4 >> 4, levels >> 4], axis=-1).reshape(50, 8, 32)
    whole = (levels.astype(int) * packed.multipliers).reshape(matrix.shape)
    assert 255 * abs(whole[:, ::2] + whole[:, 1::2]).max() < 2**15
    assert (whole * packed.scales[:, None] - matrix).std() < most_error
