"""Train the post-corrector: `python -m inkpair.training.words.corrector OCR_FOLDER QA_TEXT`."""

import argparse
import json
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from inkpair import correction
from inkpair.correction.confusions import Confusions, Table, find_slips
from inkpair.correction.correct import split_tokens
from inkpair.correction.forest import Forest
from inkpair.correction.ranker import FILE_NAME, Proposer
from inkpair.engines import Tensor
from inkpair.training.words.ocr_documents import Document, load_documents, pair_tokens
from inkpair.training.words.sources import question_texts

Text = list[tuple[str, str | None]]
"""Tokens as seen, each with the one meant if that is known."""

_FEWEST_SIGHTINGS = 3
_LONGEST_SLIP = 3
_RARITY = 50
"""Added to how often characters occur, or three slips in three would look like a certainty."""
_LONGEST_LEARNT_TOKEN = 6
"""Longer ones keep enough of their letters to be found in the index."""
_LEAST_TOKEN_SHARE = 0.05
_SHARES_OF_ERRORS_KEPT = (0.3, 0.1, 0.02)
"""A third of the training words are wrong. Cleaner copies teach the ranker to leave well alone."""
_TEXT_LENGTHS = (10, 40, 200, 1000)
_TYPED_TOKENS_PER_TOPIC = 150
_CLASSIC_SLIP_RATES = (0, 0, 0.03, 0.15)
_CLASSIC_SLIPS: list[tuple[str, str]] = re.findall(
    r"(\S+)>(\S+)",
    "m>rn rn>m d>cl cl>d w>vv o>0 O>0 l>1 l>I I>l I>1 i>l l>i i>1 e>c c>e s>5 S>5 B>8 h>b b>h "
    "h>li n>ri u>ii n>u u>n t>f f>t a>o e>o o>e g>q y>v fi>ﬁ fl>ﬂ l>| in>m t>l",
)
"""The look-alikes of print in general. The training documents are one engine's, on one archive."""
_DEPTH = 8


def train(documents: Sequence[Document], typed: Sequence[str]) -> dict[str, Tensor]:
    """`typed` is clean text with names, code and misspellings, none of which are OCR's doing."""
    chance = random.Random(0)
    real = [*map(_paired, documents)]
    made = [_with_classic_slips(text, chance) for text in typed]
    rows: list[tuple[float, ...]] = []
    labels: list[bool] = []
    # The ranker must not learn to trust confusions that were counted on its own examples.
    for half in (0, 1):
        proposer = Proposer(learn_confusions(real[1 - half :: 2] + made[1 - half :: 2]))
        cleaner = [piece for text in real[half::2] for piece in _cleaner_pieces(text, chance)]
        for text in [*real[half::2], *cleaner, *made[half::2]]:
            tokens = [seen for seen, _ in text]
            for row in proposer.rows(tokens, proposer.suspects(tokens)):
                if (meant := text[row.at][1]) is not None:
                    rows.append(row.features)
                    labels.append(row.text == meant)
    confusions = json.dumps(asdict(learn_confusions(real + made)), sort_keys=True)
    forest = fit_forest(np.array(rows, np.float32), np.array(labels))
    return {"confusions": np.frombuffer(confusions.encode(), np.uint8), **forest._asdict()}


def _paired(document: Document) -> Text:
    lines = zip(document.seen.split("\n"), document.meant.split("\n"), strict=True)
    return [
        pair
        for seen, meant in lines
        for pair in pair_tokens(split_tokens(seen)[1::2], split_tokens(meant)[1::2])
    ]


def _cleaner_pieces(text: Text, chance: random.Random) -> Iterator[Text]:
    start = 0
    while start < len(text):
        stop = start + chance.choice(_TEXT_LENGTHS)
        kept = chance.choice(_SHARES_OF_ERRORS_KEPT)
        yield [
            (seen if chance.random() < kept else meant, meant)
            for seen, meant in text[start:stop]
            if meant is not None
        ]
        start = stop


def _with_classic_slips(text: str, chance: random.Random) -> Text:
    rate = chance.choice(_CLASSIC_SLIP_RATES)
    return [
        (_slip(token, chance) if chance.random() < rate else token, token)
        for token in split_tokens(text)[1::2][:_TYPED_TOKENS_PER_TOPIC]
    ]


def _slip(token: str, chance: random.Random) -> str:
    slips = [
        token[:at] + seen + token[at + len(meant) :]
        for meant, seen in _CLASSIC_SLIPS
        for at in range(len(token))
        if token.startswith(meant, at)
    ]
    return chance.choice(slips or [token])


def learn_confusions(texts: Sequence[Text]) -> Confusions:
    pairs = Counter((seen, meant) for text in texts for seen, meant in text if meant is not None)
    return Confusions(_learn_slips(pairs), _learn_tokens(pairs))


def _learn_slips(pairs: Counter[tuple[str, str]]) -> Table:
    slips: Counter[tuple[str, str]] = Counter()
    for (seen, meant), count in pairs.items():
        for slip in find_slips(meant, seen):
            slips[slip] += count
    truth = " ".join(" ".join([meant] * count) for (_, meant), count in pairs.items())
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for (meant, seen), count in slips.items():
        if count >= _FEWEST_SIGHTINGS and max(len(meant), len(seen)) <= _LONGEST_SLIP:
            table[seen][meant] = round(math.log((truth.count(meant) + _RARITY) / count), 2)
    return dict(table)


def _learn_tokens(pairs: Counter[tuple[str, str]]) -> Table:
    sightings: Counter[str] = Counter()
    for (seen, _), count in pairs.items():
        sightings[seen] += count
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for (seen, meant), count in pairs.items():
        share = count / (sightings[seen] + 1)
        often = count >= _FEWEST_SIGHTINGS and share >= _LEAST_TOKEN_SHARE
        # A number is never guessed at, and a change of case alone is not worth the risk.
        wordy = meant.rstrip(".,").isalpha() and seen.lower() != meant.lower()
        if often and wordy and len(seen) <= _LONGEST_LEARNT_TOKEN:
            table[seen][meant] = round(share, 2)
    return dict(table)


def fit_forest(rows: Tensor, labels: Tensor, count: int = 150, depth: int = _DEPTH) -> Forest:
    model = HistGradientBoostingClassifier(
        max_iter=count,
        learning_rate=0.12,
        max_depth=depth,
        max_leaf_nodes=48,
        l2_regularization=5,
        early_stopping=False,
        random_state=0,
    ).fit(rows, labels)
    # scikit-learn has no public view of these trees, so the copy is checked against the model.
    trees = [predictor.nodes for (predictor,) in model._predictors]
    roots = np.cumsum([0, *map(len, trees[:-1])])
    nodes = np.concatenate(trees)
    children = np.stack([nodes["left"], nodes["right"]], axis=1)
    children = children + np.repeat(roots, [*map(len, trees)])[:, None]
    children = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
    forest = Forest(
        roots=roots.astype(np.int32),
        features=nodes["feature_idx"].astype(np.uint8),
        thresholds=nodes["num_threshold"],
        children=children.astype(np.int32),
        values=(nodes["value"] + model._baseline_prediction.item() / len(trees)).astype(np.float32),
        depth=np.array(depth),
    )
    sample = rows[:: len(rows) // 1000 + 1]
    expected = model.predict_proba(sample)[:, 1]
    np.testing.assert_allclose(forest.probabilities(sample), expected, atol=1e-4)
    return forest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ocr_folder", type=Path, help="holds tesseract/ and ground_truth_trimmed/")
    parser.add_argument("qa_text", type=Path, help="a folder of questions and answers, as .jsonl")
    parser.add_argument("-o", type=Path, default=Path(correction.__file__).with_name(FILE_NAME))
    given = parser.parse_args()
    typed = [" ".join(passages) for passages in question_texts(given.qa_text)]
    tables = train(load_documents(given.ocr_folder, held_out=False), typed)
    np.savez_compressed(given.o, allow_pickle=False, **tables)


if __name__ == "__main__":
    main()
