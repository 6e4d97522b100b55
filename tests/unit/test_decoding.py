import numpy as np
import pytest
from PIL import Image

from inkpair.engines import LONGEST_SIDE
from inkpair.errors import UnreadableFileError
from inkpair.hosts.native import passwords
from inkpair.hosts.native.files import list_pages
from pages import files
from pages.files import encoded, turned
from pages.pdf import FULL_PAGE_IMAGE, SIZE, make_pdf, typeset

PIXELS_PER_POINT = LONGEST_SIDE / SIZE[1]


def marked(width=744, height=1052):
    """White, with a black patch at the top left that shows which way up it is."""
    page = Image.new("RGB", (width, height), "white")
    page.paste((0, 0, 0), (0, 0, width // 3, height // 4))
    return page


def difference(scan, page):
    """In levels of 255, on average."""
    assert scan.pixels.shape[1] / scan.pixels.shape[0] == pytest.approx(744 / 1052, abs=0.002)
    return np.abs(np.array(Image.fromarray(scan.pixels).resize(page.size), int) - page).mean()


@pytest.fixture
def listed(tmp_path):
    def pages(content, name="scan.JPG"):
        (tmp_path / name).write_bytes(content)
        pages, errors = list_pages([tmp_path / name])
        if errors:
            raise errors[0]
        return pages

    return pages


@pytest.fixture
def decode(listed):
    return lambda *file: [page.decode() for page in listed(*file)]


PAGE = marked()
FORMS = {
    **files.image_forms(PAGE),
    **files.pdf_forms(PAGE),
    **{f"exif-{n}.tif": lambda n=n: turned(PAGE, "TIFF", n) for n in range(2, 9)},
    "preview.jpg": lambda: encoded(PAGE, "MPO", save_all=True, append_images=[marked(12, 16)]),
    "transparent-grey.png": lambda: encoded(files.ink_on_nothing(PAGE).convert("LA"), "PNG"),
    "sideways-fax.tif": lambda: encoded(
        PAGE.transpose(Image.Transpose.ROTATE_90).resize((1052, 372)),
        "TIFF",
        tiffinfo={274: 6, 282: 200, 283: 100},
    ),
    "no-end-marker.pdf": lambda: files.without_end_marker(PAGE),
    "photo.avif": lambda: encoded(PAGE, "AVIF", speed=10),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_page(name, decode):
    (scan,) = decode(FORMS[name](), name)
    assert (scan.name, scan.text) == (name, ())
    assert max(scan.pixels.shape) <= LONGEST_SIDE
    assert difference(scan, PAGE) < 2


def test_deep_greys_stay_grey(decode):
    grey = Image.linear_gradient("L")
    (scan,) = decode(encoded(files.deep(grey), "PNG"))
    assert (scan.pixels[..., 0] == grey).all()


def test_the_pages_of_a_tiff_come_in_any_order_without_its_previews(listed):
    preview = marked(12, 16)
    preview.encoderinfo = {"tiffinfo": {254: 1}}
    first, second = listed(files.tiff_of([marked(120, 160), preview, marked(60, 80)]), "fax.tif")
    scans = [page.decode() for page in (second, first, first, second)]
    assert [(scan.name, len(scan.pixels)) for scan in scans] == [
        ("fax.tif, page 2", 80),
        ("fax.tif, page 1", 160),
        ("fax.tif, page 1", 160),
        ("fax.tif, page 2", 80),
    ]


def ink_in(scan, box):
    left, top, right, bottom = map(round, box)
    return (scan.pixels[top : bottom + 1, left : right + 1] < 128).sum()


@pytest.mark.parametrize(
    ("page", "matrix"),
    [
        ("", "1 0 0 1 0 0"),
        ("/CropBox [40 400 500 820]", "1 0 0 1 0 0"),
        ("/Rotate 90", "0 1 -1 0 842 0"),
        ("/Rotate 180", "-1 0 0 -1 595 842"),
    ],
)
def test_a_born_digital_pdf_gives_its_words_where_their_ink_is(page, matrix, decode):
    lines = typeset(["1. What is photo-", "synthesis?"])
    (scan,) = decode(make_pdf(f"{matrix} cm {lines}", page=page))
    assert [run.text for run in scan.text] == ["1.", "What", "is", "photo-", "synthesis?"]
    assert max(scan.pixels.shape) == LONGEST_SIDE
    assert sum(ink_in(scan, run.box) for run in scan.text) == (scan.pixels < 128).sum()


def test_numbers_one_above_the_other_are_words_of_their_own(decode):
    column = [typeset([number], 770 - 48 * row) for row, number in enumerate("7142")]
    (scan,) = decode(make_pdf(" ".join(column)))
    assert [run.text for run in scan.text] == list("7142")


def test_a_watermark_and_text_off_the_page_are_no_part_of_it(decode):
    watermark = f"q 0.7 0.7 -0.7 0.7 200 0 cm {typeset(['DRAFT'], 200)} Q"
    (scan,) = decode(make_pdf(f"{typeset(['Why?'])} {watermark} {typeset(['gone'], 900)}"))
    assert [run.text for run in scan.text] == ["Why?"]


@pytest.mark.parametrize(
    "content",
    [
        f"{FULL_PAGE_IMAGE} {typeset(['Scanned with a phone'])}",
        f"{typeset(['a guess under the picture'])} {FULL_PAGE_IMAGE}",
        f"3 Tr {typeset(['a hidden guess'])}",
    ],
)
def test_a_scanned_pdf_gives_no_text(content, decode):
    (scan,) = decode(make_pdf(content))
    assert scan.text == ()


def test_writing_from_a_tablet_is_on_the_page_in_its_colour(decode):
    stroke = "/Subtype /Ink /Rect [90 90 310 110] /InkList [[100 100 300 100]] /C [0 0 1]"
    (scan,) = decode(make_pdf("", page=f"/Annots [<< {stroke} /F 4 /BS << /W 4 >> >>]"))
    row, column = round((SIZE[1] - 100) * PIXELS_PER_POINT), round(200 * PIXELS_PER_POINT)
    assert scan.pixels[row, column].tolist() == [0, 0, 255]


BAD_FILES = files.bad_files(files.small_page(*files.ICE))


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(name, decode):
    content, cause = BAD_FILES[name]
    with pytest.raises(UnreadableFileError, match=f"{name}: .*{cause}"):
        decode(content, name)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "long.pdf").open("wb") as file:
        file.write(b"%PDF-1.4")
        file.truncate(2_000_000_001)
    assert "limit of 2 GB" in str(*list_pages([tmp_path / "long.pdf"])[1])


def test_a_damaged_page_costs_only_itself(listed):
    first, damaged, last = listed(files.with_damaged_page(PAGE, PAGE))
    with pytest.raises(UnreadableFileError, match="page 2: This page is damaged"):
        damaged.decode()
    assert difference(first.decode(), PAGE) + difference(last.decode(), PAGE) < 2


def test_a_page_that_is_meant_to_be_blank_is_not_damaged(decode):
    assert all(scan.pixels.min() == 255 for scan in decode(make_pdf("", "q Q")))


def test_a_page_whose_instructions_are_gone_is_damaged(decode):
    whole = make_pdf(typeset(["Why?"]))
    start, end = whole.index(b"5 0 obj"), whole.index(b"xref")
    with pytest.raises(UnreadableFileError, match="page is damaged"):
        decode(whole[:start] + bytes(end - start) + whole[end:])


@pytest.fixture
def terminal(monkeypatch):
    """What the user will type, and has yet to."""
    keys = []
    monkeypatch.setattr(passwords, "_typed", [])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda prompt: keys.pop(0))
    return keys


def test_a_password_is_asked_for_until_it_is_right_and_then_not_again(terminal, decode):
    terminal += ["open", files.PASSWORD, "never wanted"]
    scans = decode(files.locked(PAGE), "ada.pdf") + decode(files.locked(PAGE), "alan.pdf")
    assert [difference(scan, PAGE) < 2 for scan in scans] == [True, True]
    assert terminal == ["never wanted"]


def test_a_locked_file_can_be_skipped(terminal, decode):
    terminal.append("")
    with pytest.raises(UnreadableFileError, match="locked with a password"):
        decode(files.locked(PAGE))


def test_without_a_terminal_the_password_comes_from_the_environment(decode, monkeypatch):
    monkeypatch.setattr("sys.stdin.isatty", lambda: False)
    with pytest.raises(UnreadableFileError, match="set INKPAIR_PDF_PASSWORD"):
        decode(files.locked(PAGE))
    monkeypatch.setenv("INKPAIR_PDF_PASSWORD", files.PASSWORD)
    assert difference(*decode(files.locked(PAGE)), PAGE) < 2


def test_a_name_is_made_safe_to_show(decode):
    (scan,) = decode(encoded(PAGE, "PNG"), "a\x1b[2Jb.png")
    assert scan.name == "a\ufffd[2Jb.png"
