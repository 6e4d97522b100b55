import io
import os

import numpy as np
import pytest
from PIL import Image

from inkpair.engines import LONGEST_SIDE
from inkpair.errors import UnreadableFileError
from inkpair.hosts.native.files import list_pages
from pages.pdf import FULL_PAGE_IMAGE, SIZE, locked_pdf, make_pdf, typeset

ORIENTATION = 0x0112
PIXELS_PER_POINT = LONGEST_SIDE / SIZE[1]


def marked(width=120, height=160):
    """White, with a grey patch at the top left that shows which way up it is."""
    page = Image.new("RGB", (width, height), "white")
    page.paste((64, 64, 64), (0, 0, width // 3, height // 4))
    return page


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def turned(kind, orientation, turn):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    return encoded(marked().transpose(turn), kind, exif=exif)


def ink_on_nothing(mode):
    page = Image.new("RGBA", marked().size, (0, 0, 0, 0))
    page.paste((64, 64, 64, 255), (0, 0, 40, 40))
    return page.convert(mode)


def deep(kind):
    return encoded(Image.fromarray(np.asarray(marked().convert("L"), np.uint16) * 257), kind)


@pytest.fixture
def decode(tmp_path):
    def scans(content, name="scan.JPG"):
        (tmp_path / name).write_bytes(content)
        pages, errors = list_pages([tmp_path / name])
        if errors:
            raise errors[0]
        return [page.decode() for page in pages]

    return scans


FORMS = {
    "progressive": encoded(marked(), "JPEG", progressive=True),
    "cmyk": encoded(marked().convert("CMYK"), "JPEG"),
    "exif 3": turned("JPEG", 3, Image.Transpose.ROTATE_180),
    "exif 6": turned("JPEG", 6, Image.Transpose.ROTATE_90),
    "exif 8": turned("JPEG", 8, Image.Transpose.ROTATE_270),
    "turned tiff": turned("TIFF", 6, Image.Transpose.ROTATE_90),
    "with a preview": encoded(marked(), "MPO", save_all=True, append_images=[marked(12, 16)]),
    "transparent": encoded(ink_on_nothing("RGBA"), "PNG"),
    "transparent grey": encoded(ink_on_nothing("LA"), "PNG"),
    "transparent palette": encoded(ink_on_nothing("RGBA").quantize(), "PNG"),
    "16-bit png": deep("PNG"),
    "16-bit tiff": deep("TIFF"),
    "fax": encoded(marked().resize((120, 80), Image.Resampling.NEAREST), "TIFF", dpi=(200, 100)),
    "webp": encoded(marked(), "WEBP"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_an_image_gives_the_same_page(form, decode):
    (scan,) = decode(FORMS[form])
    assert (scan.name, scan.pixels.shape, scan.text) == ("scan.JPG", (160, 120, 3), ())
    assert np.abs(scan.pixels.astype(int) - marked()).mean() < 1


def test_a_large_photo_is_shrunk(decode):
    (scan,) = decode(encoded(marked(3 * LONGEST_SIDE, 900), "JPEG"))
    assert scan.pixels.shape == (300, LONGEST_SIDE, 3)


def test_a_tiff_has_pages(decode):
    sheets = [marked().convert("1"), marked(60, 80).convert("1")]
    fax = encoded(sheets[0], "TIFF", compression="group4", save_all=True, append_images=sheets[1:])
    assert [(scan.name, scan.pixels.shape) for scan in decode(fax, "fax.tif")] == [
        ("fax.tif, page 1", (160, 120, 3)),
        ("fax.tif, page 2", (80, 60, 3)),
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


BAD_FILES = {
    "empty": (b"", "empty"),
    "text": (b"Dear parents,", "not an image or a PDF"),
    "half a jpeg": (encoded(marked(900, 900), "JPEG")[:4000], "cut short"),
    "half a png": (encoded(marked(900, 900), "PNG")[:900], "cut short"),
    "half a pdf": (make_pdf("")[:200], "cut short"),
    "no pages": (make_pdf(), "damaged"),
    "locked": (locked_pdf(), "locked with a password"),
    "vast": (encoded(Image.new("1", (20_000, 10_000)), "TIFF", compression="group4"), "too many"),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(fault, decode):
    content, cause = BAD_FILES[fault]
    with pytest.raises(UnreadableFileError, match=rf"scan\.JPG: .*{cause}"):
        decode(content)


def test_a_folder_is_read_in_natural_order(tmp_path, caplog):
    names = ["Page2.PNG", "page10.png", "scan.png", "scan (1).png"]
    for name in [*names, "._page2.png", "notes.txt"]:
        (tmp_path / name).write_bytes(encoded(marked(), "PNG"))
    (tmp_path / "empty").mkdir()
    pages, errors = list_pages([tmp_path / "absent.jpg", tmp_path, tmp_path / "empty"])
    assert [page.name for page in pages] == names
    assert [str(error).removeprefix(f"{tmp_path}{os.sep}") for error in errors] == [
        "absent.jpg: No such file or directory.",
        "empty: This folder holds no images or PDFs.",
    ]
    assert "notes.txt" in caplog.text


def test_a_name_is_made_safe_to_show(decode):
    (scan,) = decode(FORMS["webp"], "a\x1b[2Jb.webp")
    assert scan.name == "a\ufffd[2Jb.webp"
