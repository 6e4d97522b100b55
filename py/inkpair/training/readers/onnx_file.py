"""A reader as one ONNX file, and back again for fine-tuning."""

import io
import json
import warnings
from dataclasses import asdict
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from inkpair.errors import UnreadableFileError
from inkpair.reading.small.description import KEY, REMEDY, Description, describe
from inkpair.training.readers.networks import Design, Network
from inkpair.training.readers.samples import HEIGHT

_DESIGN = "inkpair.design"
_OPSET = 17


class _OneCrop(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, grey: Tensor) -> Tensor:
        logits: Tensor = self.network(1 - grey.float()[None, None] / 255)
        return logits[0].log_softmax(1)


def export(network: Network) -> bytes:
    """Nothing is folded, so the weights keep their names. ONNX Runtime folds them as it loads."""
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # They are about batches of more than one.
        torch.onnx.export(
            _OneCrop(network).eval(),
            (torch.zeros(HEIGHT, 3 * HEIGHT, dtype=torch.uint8),),
            written,  # type: ignore[arg-type]
            input_names=["grey"],
            output_names=["log_probabilities"],
            dynamic_axes={"grey": {1: "width"}, "log_probabilities": {0: "frames"}},
            opset_version=_OPSET,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(written.getvalue())
    description = Description(network.design.alphabet, HEIGHT).to_json()
    design = json.dumps(asdict(network.design))
    onnx.helper.set_model_props(model, {KEY: description, _DESIGN: design})
    return bytes(model.SerializeToString())


def load(path: Path) -> Network:
    content = path.read_bytes()
    describe(str(path), content)
    model = onnx.load_from_string(content)
    try:
        (design,) = (entry.value for entry in model.metadata_props if entry.key == _DESIGN)
        network = Network(Design(**json.loads(design)))
        network.load_state_dict(_weights(model.graph))
    except (KeyError, RuntimeError, TypeError, ValueError) as error:
        cause = f"This reader's weights cannot be trained further. {REMEDY}"
        raise UnreadableFileError(str(path), cause) from error
    return network


def _weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    arrays = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}
    # The exporter stores equal tensors once.
    copies = (node for node in graph.node if node.op_type == "Identity" and node.input[0] in arrays)
    arrays |= {node.output[0]: arrays[node.input[0]] for node in copies}
    prefix = "network."
    return {
        name.removeprefix(prefix): torch.tensor(array)
        for name, array in arrays.items()
        if name.startswith(prefix)
    }
