"""Stock TrOCR-base in int8, by the steps of transformers.js's own conversion script.

It runs in the peer's environment, which has PyTorch and optimum.
"""

import runpy
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from onnxruntime.quantization import QuantType, quantize_dynamic
from optimum.exporters.onnx import main_export

CATALOGUE = Path(__file__).parents[3] / "py" / "inkpair" / "models" / "catalogue.py"
# That script gives unsigned weights to any graph with a convolution.
GRAPHS = {"encoder_model": QuantType.QUInt8, "decoder_model_merged": QuantType.QInt8}


def export(repository, revision, target):
    with TemporaryDirectory() as scratch:
        whole = Path(scratch)
        main_export(
            repository, whole, "image-to-text-with-past", revision=revision, do_validation=False
        )
        (target / "onnx").mkdir(parents=True, exist_ok=True)
        for settings in whole.glob("*.json"):
            shutil.copy(settings, target)
        for name, kind in GRAPHS.items():
            quantize_dynamic(
                whole / f"{name}.onnx",
                target / "onnx" / f"{name}_quantized.onnx",
                weight_type=kind,
                extra_options={"EnableSubgraph": True},
            )


if __name__ == "__main__":
    model = runpy.run_path(str(CATALOGUE))["TROCR"]
    export(model.repository, model.revision, Path(sys.argv[1]))
