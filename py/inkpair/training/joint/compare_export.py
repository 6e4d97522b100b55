"""The export beside the original: `python -m inkpair.training.joint.compare_export IAM_LINES`.

Both get each picture as TrOCR's makers gave it, stretched to a square with no other preparation,
decode greedily, and are scored against the text with its punctuation spaced out.
"""

import argparse
import asyncio
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from rapidfuzz.distance import Levenshtein

from inkpair.hosts.native.runtime import NativeEngines
from inkpair.models.catalogue import TROCR
from inkpair.models.hub import download
from inkpair.models.recipes import RECIPES
from inkpair.models.store import built_files
from inkpair.models.trocr import ORIGINAL, export_trocr
from inkpair.reading.careful import BATCH
from inkpair.reading.trocr import follow_likeliest
from inkpair.reading.trocr_input import encoder_inputs
from inkpair.reading.trocr_tokens import load_vocabulary
from inkpair.reading.trocr_tree import Tree, run_searches
from inkpair.training.joint.samples import read_labels


async def read_pictures(paths: Sequence[Path], model: Path) -> list[str]:
    engines = NativeEngines({"trocr": model}, cores=1)
    vocabulary = await load_vocabulary(engines)
    texts = []
    for at in range(0, len(paths), BATCH):
        pictures = [np.asarray(Image.open(path).convert("L")) for path in paths[at : at + BATCH]]
        trees = [Tree() for _ in pictures]
        async with engines.session("trocr") as session:
            await session.run("trocr-encoder", encoder_inputs(pictures), [])
            readings = await run_searches(
                session, trees, [follow_likeliest(each) for each in trees]
            )
        texts += [vocabulary.decode(tokens).strip() for tokens in readings]
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="its labels.tsv has `file` and `text_tokenised`")
    folder = parser.parse_args().folder
    rows = read_labels(folder)
    paths, truths = [folder / row["file"] for row in rows], [row["text_tokenised"] for row in rows]
    with TemporaryDirectory() as original:
        export_trocr(download(TROCR).parent, Path(original), ORIGINAL)
        for name, model in (
            ("exported", built_files(RECIPES["trocr"])),
            ("original", Path(original)),
        ):
            texts = asyncio.run(read_pictures(paths, model))
            edits = sum(map(Levenshtein.distance, texts, truths))
            print(f"{name}: {edits / sum(map(len, truths)):.2%} of characters wrong", flush=True)


if __name__ == "__main__":
    main()
