"""Which files Inkpair takes, how large they may be, and what it says of the others.

Both hosts follow these rules, so each pattern means the same to Python and to JavaScript.
"""

MOST_BYTES = 2_000_000_000
"""In one file. A browser can hold no more than 2 GiB in one piece."""
MOST_PIXELS = 200_000_000
"""In one image: the largest photo that a phone takes, or A3 at 1,000 dpi."""
MOST_PAGES = 10_000
"""In one file, and the most files in a zip."""
MOST_UNPACKED = 4_000_000_000
"""Bytes that one zip may unpack to."""

HEAD_BYTES = 1024
"""How much of a file its signature is looked for in."""
SIGNATURES = {
    "JPEG": r"^\xff\xd8\xff",
    "PNG": r"^\x89PNG",
    "WEBP": r"^RIFF.{4}WEBP",
    "GIF": r"^GIF8[79]a",
    "BMP": r"^BM.{4}\x00{4}",
    "AVIF": r"^.{4}ftyp(avi[fs]|mif1(.{4}){1,4}avif)",
    "HEIF": r"^.{4}ftyp(hei|hev|m[is]f1)",
    "TIFF": r"^(II[*+]\x00|MM\x00[*+])",
    "JPEG2000": r"^(.{4}jP  |\xff\x4f\xff\x51)",
    "zip": r"^PK(\x03\x04|\x05\x06)",
    "document": r"^(\xd0\xcf\x11\xe0|\{\\rtf)",
    "archive": r"^(Rar!\x1a|7z\xbc\xaf|\x1f\x8b)",
    # Mail programs and scanners put things before it.
    "PDF": r"%PDF-\d",
}
"""Names lie, so a file is of the first kind whose pattern matches its head, a character a byte."""
PDF_TAIL_BYTES = 65_536
"""How much of a PDF its end marker is looked for in."""

JUNK = r"(^|/)(\.[^/]|~\$|(__MACOSX|\$RECYCLE\.BIN|@eaDir)/|(thumbs\.db|desktop\.ini|icon\r)$)"
"""Paths, in any case, of what systems leave in a folder or a zip. They are left out unremarked."""
WORK_NAME = (
    r"\.(jpe?g|jfif|png|webp|avif|tiff?|bmp|gif|jp2|hei[cf]|pdf|docx?|odt|rtf|pages|zip|rar|7z)$"
)
"""In a folder or a zip, what is no image or PDF is passed over unless it is named so, in any case.

Then it may be a student's work, and is unpacked or refused.
"""
DOCUMENT_PART = r"^(\[Content_Types\]\.xml|mimetype|Index/Document\.iwa)$"
"""A zip with such a member is a file of Microsoft Office, LibreOffice or Apple's Pages."""

SCANNED_SHARE = 0.5
"""A PDF's page that images cover more of than this is a scan, whatever text is stamped on it."""
MOST_GARBLED = 0.1
"""A font with no map to Unicode gives control and private codes, and must be read as ink."""
MOST_TILT = 20
"""Degrees. A slanted font stays within it, and a watermark or a note up the margin does not."""

REFUSALS = {
    "empty": "This file is empty.",
    "unknown": "This is not an image or a PDF that Inkpair can open. Save it as JPEG, PNG or PDF.",
    "document": "This is a Word or other office document. Open it, and save or export it as a PDF.",
    "archive": "Inkpair cannot open this archive. Unpack it, and give the files that are in it.",
    "locked_zip": "This zip has a password. Unpack it, and give the files that are in it.",
    "no_pages": "This holds no images or PDFs.",
    "truncated": "This file is truncated: its end is missing. Copy or scan it again.",
    "damaged": "This file is damaged or truncated. Copy or scan it again.",
    "damaged_page": "This page is damaged, and cannot be drawn in full. Copy or scan it again.",
    "locked": "This PDF is locked with a password.",
    "too_large": f"This file is over the limit of {MOST_BYTES / 1e9:g} GB. Split it into parts.",
    "too_many_pixels": (
        f"This image is over the limit of {MOST_PIXELS / 1e6:g} megapixels. Scan it at 300 dpi."
    ),
    "too_many_pages": f"This file is over the limit of {MOST_PAGES:,} pages. Split it into parts.",
    "too_large_unpacked": (
        f"This zip unpacks to over the limit of {MOST_UNPACKED / 1e9:g} GB. Split it into parts."
    ),
}
PASSED_OVER = "Passed over, as neither an image nor a PDF:"
