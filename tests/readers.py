"""A school's own reader, in place of one that takes minutes to train."""

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from inkpair.reading.small.description import KEY, Description


def constant_reader(text, height=32):
    """The ONNX file of a network that reads `text` in any ink."""
    alphabet = "".join(dict.fromkeys(text))
    frames = np.full((2 * len(text), len(alphabet) + 1), -20, np.float32)
    frames[::2, 0] = 0
    frames[range(1, len(frames), 2), [alphabet.index(each) + 1 for each in text]] = 0
    graph = helper.make_graph(
        [helper.make_node("Identity", ["frames"], ["log_probabilities"])],
        "constant",
        [helper.make_tensor_value_info("grey", TensorProto.UINT8, [height, "width"])],
        [helper.make_tensor_value_info("log_probabilities", TensorProto.FLOAT, frames.shape)],
        [numpy_helper.from_array(frames, "frames")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    helper.set_model_props(model, {KEY: Description(alphabet, height).to_json()})
    return model.SerializeToString()
