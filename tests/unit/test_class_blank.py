"""A class that filled in a blank: its paper, its pile and its answers."""

from dataclasses import replace

import pytest

from classes import blank_of, page_of, reviewed, script_of
from inkpair.document import Given
from inkpair.layout.spread import join_spread
from inkpair.marking.classroom import PilePage
from inkpair.marking.pile import split_by_blank, split_by_count
from inkpair.marking.sheets import paper_of, script_starts

BLANK = blank_of(["1", "2"], ["1", ""], ["2"])


def filled(sheet, *answers, **fields):
    """A page as it is read against `BLANK`."""
    asked = BLANK.pages[sheet].fields
    page = page_of(
        [x for field, text in zip(asked, answers, strict=True) for x in (field.question, text)]
    )
    givens = [x for field in asked for x in (Given("B-Q", field.number or None), Given("B-A"))]
    lines = tuple(replace(x, given=given) for x, given in zip(page.lines, givens, strict=True))
    return replace(page, lines=lines, sheet=sheet, name=f"scan of {sheet + 1}", **fields)


def review_of(*pages):
    script, readings = script_of("s", *[["unread"]] * len(pages))
    return reviewed(script, dict(zip(readings, pages, strict=True)), paper_of(BLANK), BLANK)[1]


def test_the_regions_are_the_paper_though_numbers_repeat_or_lack():
    paper = paper_of(BLANK)
    assert [question.number for question in paper] == ["A.1", "A.2", "B.1", "B.3", "B.2"]
    assert (paper[0].text, paper[0].maximum) == ("Why 1?", 2)


def test_answers_go_by_their_regions_whatever_is_missing_or_out_of_order():
    review = review_of(filled(2, "Air"), filled(1, "Q1. Ice", "Salt", faults=("blurred",)))
    assert [x.text or x.state for x in review.script.answers][:2] == ["missing", "missing"]
    assert [x.text.split()[-1] for x in review.script.answers[2:]] == ["Ice", "Salt", "Air"]
    missing, order, blurred = review.rescan
    assert "Page 1 of the blank is missing" in missing and "order 3, 2" in order
    assert blurred.startswith("scan of 2 is blurred")


def test_a_whole_script_has_no_warning_and_a_doubled_sheet_has_one():
    pages = filled(0, "Ice", "Gas"), page_of([]), filled(1, "Air", "Salt"), filled(2, "Oil")
    assert review_of(*pages).script.warnings == ()
    assert "Page 3 of the blank is here more than once" in review_of(*pages, pages[-1]).rescan[0]


def test_a_spread_counts_as_both_its_pages():
    spread = join_spread(filled(0, "Ice", "Gas"), filled(1, "Air", "Salt"))
    script = review_of(spread, filled(2, "Oil")).script
    assert script.warnings == ()
    assert [answer.text for answer in script.answers] == ["Ice", "Gas", "Air", "Salt", "Oil"]
    assert script_starts([(3, 0), (1, 2), (3, 0), (1, 2), (0, 1), (2, 3)], 4) == [0, 2, 4]


def pile_of(signs):
    """A digit is that page of the blank, "?" any other page, and "." a back with ruled lines."""
    pages = [PilePage(str(place), sign, "pile", place) for place, sign in enumerate(signs)]
    sheets = (int(sign) - 1 if sign.isdigit() else None for sign in signs)
    read = (replace(page_of(["Ink"] * (x.name != ".")), sheet=next(sheets)) for x in pages)
    return pages, {page.id: next(read) for page in pages}


def spelt(scripts):
    return " ".join("".join(page.name for page in script.pages) for script in scripts)


@pytest.mark.parametrize(
    "scripts",
    [
        "123 123 123",
        "123 23 12 123",
        "123 1223 132 123",
        "123 ?23 123? 123",
        ".1.2.3. 1.3. 1.2.3.",
        "1 1 ? 1",
        "12 2 12 1 12",
    ],
)
def test_a_fault_in_the_pile_touches_only_its_own_script(scripts):
    pages, readings = pile_of(scripts.replace(" ", ""))
    length = int(max(filter(str.isdigit, scripts)))
    assert spelt(split_by_blank(pages, length, readings)) == scripts


def test_a_count_may_leave_out_backs_that_were_found_empty_only_when_read():
    pages, readings = pile_of("?.?.?.?.?.?.")
    assert spelt(split_by_count(pages, 3, readings=readings)) == "?.?.?. ?.?.?."
