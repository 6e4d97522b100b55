"""One page in each form that a copier, a phone or a fax gives it, and files that are no good."""

import io
import struct
import zipfile
import zlib
from dataclasses import replace

import numpy as np
import pikepdf
import pillow_heif
from PIL import ExifTags, Image, ImageOps

from pages.pdf import make_pdf, typeset
from pages.sheet import TYPED, Text, render

PASSWORD = "sésame"
ICE = ("2", "Why does water freeze?", "Because the night was cold.")
BEES = ("3", "What do bees collect?", "They collect nectar.")

_Turn = Image.Transpose
_STORED_AS = {
    2: _Turn.FLIP_LEFT_RIGHT,
    3: _Turn.ROTATE_180,
    4: _Turn.FLIP_TOP_BOTTOM,
    5: _Turn.TRANSPOSE,
    6: _Turn.ROTATE_90,
    7: _Turn.TRANSVERSE,
    8: _Turn.ROTATE_270,
}
"""By EXIF orientation."""
JUNK = dict.fromkeys(
    [".DS_Store", "Thumbs.db", "Desktop.ini", "._page2.png", "__MACOSX/page2.png"], b"\0\5\26\7"
)


def small_page(number, question, answer):
    """A quarter of a sheet, which is quick to read."""
    blocks = [Text(question, margin=f"Q{number}."), Text(answer, margin="Ans:")]
    return render(blocks, replace(TYPED, size=42, pitch=66)).crop((0, 0, 744, 1052))


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def bilevel(page):
    return page.convert("1", dither=Image.Dither.NONE)


def turned(page, kind, orientation, endian=">", **options):
    exif = Image.Exif()
    exif.endian = endian
    exif[ExifTags.Base.Orientation] = orientation
    return encoded(page.transpose(_STORED_AS[orientation]), kind, exif=exif, **options)


def heic(page, orientation=1):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    stored = page.transpose(_STORED_AS[orientation]) if orientation > 1 else page
    options = {"exif": exif.tobytes(), "quality": 70, "enc_params": {"preset": "ultrafast"}}
    pillow_heif.encode("RGB", stored.size, stored.tobytes(), file, **options)
    return file.getvalue()


def ink_on_nothing(page):
    ink = Image.new("RGBA", page.size)
    ink.putalpha(ImageOps.invert(page.convert("L")))
    return ink


def deep(page):
    return Image.fromarray(np.asarray(page.convert("L"), np.uint16) * 257)


def fax(page, **options):
    """At half as many dots down as across. As on a fax, a dot that is partly inked is black."""
    squashed = page.convert("L").resize((page.width, page.height // 2), Image.BOX)
    squashed = bilevel(squashed.point(lambda level: 255 * (level > 170)))
    return encoded(squashed, "TIFF", dpi=(200, 100), **options)


def tiff_of(pages, **options):
    return encoded(pages[0], "TIFF", save_all=True, append_images=pages[1:], **options)


def image_forms(page):
    """A function that makes each, by a file name."""
    grey = page.convert("L")
    return {
        "progressive.jpg": lambda: encoded(page, "JPEG", progressive=True),
        "cmyk.jpg": lambda: encoded(page.convert("CMYK"), "JPEG"),
        "exif-3.jpg": lambda: turned(page, "JPEG", 3),
        "exif-5.jpg": lambda: turned(page, "JPEG", 5),
        "exif-6-intel.jpg": lambda: turned(page, "JPEG", 6, "<"),
        "exif-7-intel.jpg": lambda: turned(page, "JPEG", 7, "<"),
        "exif-8.JPEG": lambda: turned(page, "JPEG", 8),
        "48-megapixels.jpg": lambda: encoded(grey.resize((5824, 8235), Image.BILINEAR), "JPEG"),
        "transparent.png": lambda: encoded(ink_on_nothing(page), "PNG"),
        "palette.png": lambda: encoded(ink_on_nothing(page).quantize(), "PNG"),
        "16-bit.png": lambda: encoded(deep(page), "PNG"),
        "really-a-png.PDF": lambda: encoded(page, "PNG"),
        "photo.webp": lambda: encoded(page, "WEBP"),
        "iphone.HEIC": lambda: heic(page, 6),
        "fax-group-3.tif": lambda: fax(page, compression="group3"),
        "fax-group-4.tif": lambda: fax(page, compression="group4"),
        "lzw-orientation-5.tiff": lambda: turned(page, "TIFF", 5, compression="tiff_lzw"),
        "jpeg.tif": lambda: encoded(page.convert("YCbCr"), "TIFF", compression="jpeg"),
        "16-bit.tif": lambda: encoded(deep(page), "TIFF", compression="tiff_adobe_deflate"),
    }


def pdf_forms(page):
    jpeg, sideways = _jpeg(page), _jpeg(page.transpose(_Turn.ROTATE_90))
    guess = f"3 Tr {typeset(['Q7. Whv doos lce f1oat'], 400)}"
    return {
        "jbig2.pdf": lambda: scanned_pdf(_jbig2(page)),
        "jpeg2000.pdf": lambda: scanned_pdf(_jpeg2000(page)),
        "ccitt.pdf": lambda: encoded(bilevel(page), "PDF"),
        "rotated.pdf": lambda: scanned_pdf(sideways, rotate=90),
        "hidden-text.pdf": lambda: scanned_pdf(jpeg, over=guess),
        "owner-password.pdf": lambda: locked(page, user=""),
    }


def askew_forms(page):
    """What no decoder can put right, and the pipeline must."""
    blank = Image.new("RGB", page.size, "white")
    return {
        "upside-down.png": lambda: encoded(page.transpose(_Turn.ROTATE_180), "PNG"),
        "sideways.png": lambda: encoded(page.transpose(_Turn.ROTATE_90), "PNG"),
        "skewed.png": lambda: encoded(page.rotate(5, Image.BICUBIC, fillcolor="white"), "PNG"),
        "dark-mode.png": lambda: encoded(page.point(lambda level: 235 - 0.8 * level), "PNG"),
        "blank-back.tif": lambda: tiff_of([page, blank], compression="tiff_lzw"),
    }


def two_page_forms(first, second):
    spread = Image.fromarray(np.hstack([first, second]))
    pages = {"page10.png": encoded(second, "PNG"), "page2.png": encoded(first, "PNG")}
    nested = {
        "Zoë/पन्ना 10/1.pdf": scanned_pdf(_jpeg(second)),
        "Zoë/पन्ना 9/1": encoded(first, "JPEG"),
    }
    return {
        "spread.png": lambda: encoded(spread, "PNG"),
        "pages.tif": lambda: tiff_of([bilevel(first), bilevel(second)], compression="group4"),
        "strays.zip": lambda: zipped(pages | JUNK | {"notes.txt": b"Mark by Friday"}),
        "nested.zip": lambda: zipped(nested),
    }


def bad_files(page):
    """The content of each, and words of the message that it must get."""
    jpeg, jpeg2000, half = _jpeg(page), _jpeg2000(page), _first_part
    pages = tiff_of([bilevel(page)] * 3, compression="group4")
    word = zipped({"[Content_Types].xml": b"", "word/media/image1.png": encoded(page, "PNG")})
    vast = {"Width": 20_000, "Height": 20_000}
    return {
        "empty.png": (b"", "empty"),
        "notes.jpg": (b"These are my notes, and no picture.", "not an image or a PDF"),
        "essay.docx": (word, "Word"),
        "essay.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word"),
        "scans.rar": (b"Rar!\x1a\x07\x01\x00", "Unpack it"),
        "junk.zip": (zipped(JUNK), "no images or PDFs"),
        "damaged.jpg": (b"\xff\xd8\xff\xd9", "damaged"),
        "no-pages.pdf": (make_pdf(), "damaged"),
        "cut.jpg": (half(jpeg[0]), "truncated"),
        "cut.png": (half(encoded(page, "PNG")), "truncated"),
        "cut.webp": (half(encoded(page, "WEBP")), "truncated"),
        "cut.heic": (half(heic(page)), "truncated"),
        "cut.tif": (half(pages), "truncated"),
        "cut-raw.tif": (half(encoded(page, "TIFF")), "truncated"),
        "cut.pdf": (half(scanned_pdf(jpeg)), "truncated"),
        "cut.zip": (half(zipped({"page.jpg": jpeg[0]})), "truncated"),
        "cut-jpeg.pdf": (scanned_pdf((jpeg[0][: len(jpeg[0]) // 3], jpeg[1])), "page is damaged"),
        "cut-jpeg2000.pdf": (scanned_pdf((jpeg2000[0][:60], jpeg2000[1])), "page is damaged"),
        "cut-flate.pdf": (scanned_pdf(_cut_flate(page)), "page is damaged"),
        "zeroed.pdf": (scanned_pdf((bytes(999), jpeg[1])), "page is damaged"),
        "lost-image.pdf": (make_pdf("q 595 0 0 842 0 0 cm /Gone Do Q"), "page is damaged"),
        "vast.png": (_vast_png(), "200 megapixels"),
        "vast.tif": (_vast_tiff(), "200 megapixels"),
        "vast.pdf": (scanned_pdf((jpeg[0], jpeg[1] | vast)), "200 megapixels"),
        "endless.pdf": (make_pdf(*[""] * 10_001), "10,000 pages"),
        "bomb.zip": (_bomb(), "4 GB"),
    }


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def locked(page, user=PASSWORD):
    rights = pikepdf.Permissions(extract=False, print_highres=False, print_lowres=False)
    return scanned_pdf(_jpeg(page), encryption=pikepdf.Encryption("head", user, allow=rights))


def without_end_marker(page):
    jpeg, entries = _jpeg(page)
    return scanned_pdf((jpeg[:-2], entries))


def with_damaged_page(first, last):
    """Between the two."""
    broken = bytes(999), _jpeg(first)[1]
    return scanned_pdf(_jpeg(first), broken, _jpeg(last))


def scanned_pdf(*images, rotate=0, over="", **saving):
    """A page for each image, which is its stream and what its dictionary says of it."""
    pdf, file = pikepdf.new(), io.BytesIO()
    font = pikepdf.Object.parse(b"<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>")
    for stream, entries in images:
        width, height = (842, 595) if rotate else (595, 842)
        page = pdf.add_blank_page(page_size=(width, height))
        image = pdf.make_stream(stream, Subtype=pikepdf.Name.Image, **entries)
        page.Resources = pikepdf.Dictionary(XObject={"/Scan": image}, Font={"/Roman": font})
        page.Contents = pdf.make_stream(f"q {width} 0 0 {height} 0 0 cm /Scan Do Q {over}".encode())
        page.Rotate = rotate
    pdf.save(file, compress_streams=False, **saving)
    return file.getvalue()


def _entries(page, codec, bits=8):
    grey = {"ColorSpace": pikepdf.Name.DeviceGray, "BitsPerComponent": bits}
    return {"Width": page.width, "Height": page.height, "Filter": pikepdf.Name(codec), **grey}


def _jpeg(page):
    return encoded(page.convert("L"), "JPEG", quality=90), _entries(page, "/DCTDecode")


def _jpeg2000(page):
    return encoded(page.convert("L"), "JPEG2000"), _entries(page, "/JPXDecode")


def _cut_flate(page):
    return _first_part(zlib.compress(page.convert("L").tobytes())), _entries(page, "/FlateDecode")


def _jbig2(page):
    """Two segments: the page, and one region of it in a fax's coding, which JBIG2 allows."""
    ink = bilevel(ImageOps.invert(page))
    tiff = encoded(ink, "TIFF", compression="group4", strip_size=1 << 30)
    tags = Image.open(io.BytesIO(tiff)).tag_v2
    (start,), (length,) = tags[ExifTags.Base.StripOffsets], tags[ExifTags.Base.StripByteCounts]
    whole = struct.pack(">4I", *page.size, 0, 0)
    segments = {48: whole + bytes(3), 38: whole + b"\0\1" + tiff[start : start + length]}
    stream = b"".join(
        struct.pack(">I3BI", number, kind, 0, 1, len(body)) + body
        for number, (kind, body) in enumerate(segments.items())
    )
    return stream, _entries(page, "/JBIG2Decode", bits=1)


def _first_part(content):
    return content[: len(content) * 2 // 3]


def _vast_png():
    """Only its header says so."""
    png = encoded(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">2I", 20_000, 20_000) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def _vast_tiff():
    tiff = encoded(Image.new("1", (777, 777)), "TIFF", compression="group4")
    return tiff.replace(struct.pack("<H", 777), struct.pack("<H", 20_000))


def _bomb():
    """Only its index says so."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in "abc":
            archive.writestr(f"{name}.png", b"")
            archive.getinfo(f"{name}.png").file_size = 1_500_000_000
    return file.getvalue()
