"""Two simpler taggers, to show what the features and the training are worth."""

from collections.abc import Sequence

from rapidfuzz import fuzz

from inkpair.document import TAGS, Tag, confidence_of
from inkpair.tagging.chain import Chain
from inkpair.tagging.facts import Facts
from inkpair.tagging.wording import ASKS, wording_features
from inkpair.training.tagger.fitting import Example, fit_chain


def tag_by_rules(lines: Sequence[Facts]) -> list[Tag]:
    """A "Q" or the next number opens a pair. Its question ends at "?", "." or "Ans"."""
    tags: list[Tag] = []
    expected, asking, ended = None, False, False
    for line in lines:
        marker = line.marker
        number = int(marker.parts[0]) if marker.parts and marker.parts[0].isdigit() else None
        if marker.role == "question" or (
            number and expected in (None, number) and line.indent < 0.5
        ):
            expected, asking = (number or 0) + 1, not ASKS.isdisjoint(wording_features(line))
            tags.append("B-Q" if asking else "B-A")
        elif expected is None or line.is_aside:
            tags.append("O")
        elif asking and (ended or marker.role == "answer" or marker.arrow):
            asking = False
            tags.append("B-A")
        else:
            tags.append("I-Q" if asking else "I-A")
        ended = line.text.endswith(("?", "."))
    return tags


def fit_twelve(examples: Sequence[Example]) -> Chain:
    features = [_twelve_features(example.lines) for example in examples]
    return fit_chain(features, [example.tags for example in examples])


def tag_by_twelve(lines: Sequence[Facts], chain: Chain) -> list[Tag]:
    return [TAGS[index] for index in chain.best_path(chain.score(_twelve_features(lines)))]


def _twelve_features(lines: Sequence[Facts]) -> list[list[str]]:
    """Eleven are named here. The twelfth, the previous tag, is the CRF's transition."""
    features = []
    for last, line in zip([*lines[:1], *lines], lines, strict=False):
        text = line.text
        values = {
            "indent": round(min(4, max(-3, line.indent))),
            "gap": round(2 * min(3, max(0, (line.box.top - last.box.top) / line.frame.pitch))),
            "x": round(10 * line.box.left),
            "marker": (line.marker.role == "question" and line.marker.exact)
            or bool(line.marker.parts),
            "fuzzy marker": round(fuzz.ratio(text[:8].lower(), "question") / 25),
            "closing": text[-1:] if text.endswith(("?", ".", "!")) else "",
            "colon": ":" in text,
            "upper case": text[:1].isupper(),
            "words": min(4, len(text.split()) // 3),
            "length": min(4, len(text) // 15),
            "confidence": round(4 * confidence_of(line.line.words)),
        }
        features.append([f"{name} {value}" for name, value in values.items()])
    return features
