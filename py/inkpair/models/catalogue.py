"""The pretrained models that Inkpair uses: a record for each, pinned to a revision and hashes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Source:
    """One file of a pretrained model."""

    name: str
    sha256: str | None = None
    """Without one, the revision alone pins the file."""


@dataclass(frozen=True, slots=True)
class Pretrained:
    repository: str
    """Its name on Hugging Face."""
    revision: str
    files: tuple[Source, ...]
    """The weights come first."""
    single_file: str | None = None
    """The name of a copy in one file, with the alphabet in its metadata, as RapidOCR has it."""


PPOCR_DETECTOR = Pretrained(
    repository="PaddlePaddle/PP-OCRv6_small_det_onnx",
    revision="28fe5895c24fd108c19eb3e8479f4ab385fbfc62",
    files=(
        Source(
            "inference.onnx", "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e"
        ),
    ),
    single_file="PP-OCRv6_det_small.onnx",
)

PPOCR_READER = Pretrained(
    repository="PaddlePaddle/PP-OCRv6_small_rec_onnx",
    revision="b8f84f0b80c529de40b4fbb3544b84fa7233a513",
    files=(
        Source(
            "inference.onnx", "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"
        ),
        Source("inference.yml"),
    ),
    single_file="PP-OCRv6_rec_small.onnx",
)

TROCR = Pretrained(
    repository="microsoft/trocr-base-handwritten",
    revision="eaacaf452b06415df8f10bb6fad3a4c11e609406",
    files=(
        Source(
            "model.safetensors", "25a40cddc7e6120140a3d5b9e3dd3878a92ada7b4f312953ab22edc19c2a5acc"
        ),
        Source("config.json", "4c779f24e063c437c3dafd5b2e6c9f59f2fa2bd1dbb4ae6a30153bbbbf19e647"),
        Source("vocab.json", "06b4d46c8e752d410213d9548eb27a54db70fda0319b6271fb8d59dead5e1cab"),
        Source("merges.txt", "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5"),
    ),
)
