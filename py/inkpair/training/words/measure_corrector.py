"""Measure the post-corrector: `python -m inkpair.training.words.measure_corrector OCR_FOLDER`."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from inkpair.correction.correct import correct_text, split_tokens
from inkpair.training.words.ocr_documents import Document, load_documents, pair_tokens


def bag_scores(
    documents: Sequence[Document], split: Callable[[str], Iterable[str]]
) -> tuple[float, float]:
    """Precision and recall, with each document as a bag of whatever `split` gives."""
    bags = [(Counter(split(seen)), Counter(split(meant))) for seen, meant in documents]
    shared = sum((seen & meant).total() for seen, meant in bags)
    return shared / sum(seen.total() for seen, _ in bags), shared / sum(m.total() for _, m in bags)


def edit_rate(documents: Sequence[Document]) -> float:
    edits = sum(Levenshtein.distance(seen, meant) for seen, meant in documents)
    return edits / sum(len(meant) for _, meant in documents)


def count_changes(document: Document, corrected: str) -> Counter[tuple[bool, bool]]:
    """Tokens, by whether they were right before and whether they are right after."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for lines in zip(*(text.split("\n") for text in (*document, corrected)), strict=True):
        seen, meant, mended = (split_tokens(line)[1::2] for line in lines)
        for (before, truth), after in zip(pair_tokens(seen, meant), mended, strict=True):
            if truth is not None:
                counts[before == truth, after == truth] += 1
    return counts


def _report(title: str, documents: Sequence[Document]) -> None:
    corrected = [Document(correct_text(seen), meant) for seen, meant in documents]
    print(f"{title}: {len(documents)} documents")
    for name, version in (("before", documents), ("after", corrected)):
        words = bag_scores(version, str.split)
        characters = bag_scores(version, lambda text: "".join(text.split()))
        print(
            f"  {name:6} words: precision {words[0]:.3f}, recall {words[1]:.3f};"
            f" characters: precision {characters[0]:.3f}, recall {characters[1]:.3f};"
            f" edit distance {edit_rate(version):.2%}"
        )
    changes = sum(map(count_changes, documents, (text for text, _ in corrected)), Counter())
    spoilt, mended = changes[True, False], changes[False, True]
    print(f"  right words made wrong: {spoilt} of {spoilt + changes[True, True]}")
    print(f"  wrong words made right: {mended} of {mended + changes[False, False]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ocr_folder", type=Path, help="holds tesseract/ and ground_truth_trimmed/")
    documents = load_documents(parser.parse_args().ocr_folder, held_out=True)
    _report("Held out", documents)
    _report("Their truth, given as input", [Document(meant, meant) for _, meant in documents])


if __name__ == "__main__":
    main()
