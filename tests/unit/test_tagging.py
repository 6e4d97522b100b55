import json

import numpy as np
import pytest

from inkpair.document import TAGS
from inkpair.errors import UnreadableFileError
from inkpair.tagging.crf import Crf, shipped_crf
from inkpair.tagging.features import TELLING
from inkpair.tagging.lists import SHARED
from inkpair.tagging.tagger import Tagger, all_features
from inkpair.training.tagger.fitting import (
    DECISIVE,
    export_chain,
    fit_crf,
    generated_examples,
    train_crfsuite,
    weighed,
)
from inkpair.training.tagger.generator import generate_script

UNSEEN = range(100_000, 100_040)


def right_share(crf):
    scripts = [generate_script(seed) for seed in UNSEEN]
    found = [tag for pages, _ in scripts for tag in Tagger(pages, crf).decode().tags]
    return np.mean(np.array(found) == [tag for _, tags in scripts for tag in tags])


def test_numpy_gives_the_tags_and_probabilities_that_crfsuite_gives(tmp_path):
    examples = generated_examples(60)
    taught, rest = examples[:40], examples[40:]
    suite = train_crfsuite([e.local for e in taught], [e.tags for e in taught], 30, tmp_path / "m")
    chain = export_chain(suite)
    for example in rest:
        scores = chain.score(example.local)
        assert [TAGS[index] for index in chain.best_path(scores)] == suite.tag(
            weighed(example.local)
        )
        expected = [[suite.marginal(tag, line) for tag in TAGS] for line in range(len(scores))]
        assert chain.marginals(scores) == pytest.approx(np.array(expected), abs=1e-4)


def test_a_crf_trained_on_the_generator_alone_tags_other_scripts_after_saving():
    crf = Crf.from_json("mine.json", fit_crf(generated_examples(60)).to_json())
    assert right_share(crf) > 0.85


def test_the_shipped_crf_tags_scripts_that_it_has_not_seen():
    assert right_share(shipped_crf()) > 0.94


def test_the_shipped_crf_was_trained_on_the_features_of_today():
    crf = shipped_crf()
    named = TELLING.union(DECISIVE, *SHARED.values())
    for example in generated_examples(60):
        glanced = crf.glance.marginals(crf.glance.score(example.local))
        named = named.union(*all_features(example.lines, example.local, glanced))
    assert named - set(crf.final.rows) == set()


@pytest.mark.parametrize("tag", TAGS)
def test_a_fixed_tag_holds_and_is_certain(tag):
    tagger = Tagger(generate_script(3)[0])
    line = tagger.decode().ids[4]
    tagging = tagger.decode({line: tag})
    assert tagging.tags[4] == tag
    assert tagging.marginals[4, TAGS.index(tag)] == pytest.approx(1)
    assert tagging.marginals.sum(axis=1) == pytest.approx(1)


def test_a_tag_is_explained_by_the_features_that_speak_for_it():
    pages, _ = next(
        script
        for script in map(generate_script, UNSEEN)
        if any(line.text.startswith("Answer: ") for line in script[0][0].lines)
    )
    index = next(i for i, line in enumerate(pages[0].lines) if line.text.startswith("Answer: "))
    reasons = Tagger(pages).explain((0, index), "B-A")
    assert any('"Ans"' in reason.text or "answer marker" in reason.text for reason in reasons)
    assert [reason.weight for reason in reasons] == sorted(
        (r.weight for r in reasons), reverse=True
    )


def damaged(change):
    stored = json.loads(shipped_crf().to_json())
    change(stored)
    return json.dumps(stored)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1, 2]",
        "[" * 100_000,
        damaged(lambda stored: stored.pop("final")),
        damaged(lambda stored: stored["final"].update(transitions=[[0]])),
        damaged(lambda stored: stored["final"]["features"].update(odd=[float("nan")] * 5)),
        damaged(lambda stored: stored.update({"inkpair-crf": 2})),
    ],
    ids=range(7),
)
def test_a_damaged_crf_file_is_refused_by_name(text):
    with pytest.raises(UnreadableFileError, match=r"^school\.json: this"):
        Crf.from_json("school.json", text)
