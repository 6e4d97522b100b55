"""Each form of a file gives the pairs of its clean original."""

import pytest

import inkpair
from inkpair.hosts.native import reader
from pages import files
from pages.files import BEES, ICE

FIRST, SECOND = files.small_page(*ICE), files.small_page(*BEES)
ONE_PAGE = {
    "clean.png": lambda: files.encoded(FIRST, "PNG"),
    **files.image_forms(FIRST),
    **files.pdf_forms(FIRST),
    **files.askew_forms(FIRST),
}
FORMS = ONE_PAGE | files.two_page_forms(FIRST, SECOND)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pairs(name, tmp_path, draft_engines, monkeypatch):
    monkeypatch.setattr(reader, "open_engines", lambda *_: draft_engines)
    (tmp_path / name).write_bytes(FORMS[name]())
    result = inkpair.read(tmp_path / name, quick=True, progress=False)
    pairs = [(x.number, x.question, x.answer) for script in result.scripts for x in script.pairs]
    assert (pairs, result.errors) == ([ICE] if name in ONE_PAGE else [ICE, BEES], ())
