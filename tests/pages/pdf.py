"""The smallest PDF writer that makes born-digital pages, scans with hidden text and annotations."""

SIZE = 595, 842
"""A4 in points, from the bottom left corner."""
FULL_PAGE_IMAGE = "q 595 0 0 842 0 0 cm /Paper Do Q"


def typeset(lines, top=770, font="Roman"):
    """Operators that set lines of ASCII, with no unmatched bracket, one under another."""
    shown = " T* ".join(f"({line}) Tj" for line in lines)
    return f"BT /{font} 12 Tf 18 TL 72 {top} Td {shown} ET"


def make_pdf(*contents, page="", trailer=""):
    """A page for each string of operators. `page` and `trailer` add to those dictionaries."""
    resources = (
        "<< /XObject << /Paper 3 0 R >> /Font << "
        "/Roman << /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >> "
        "/Bold << /Type /Font /Subtype /Type1 /BaseFont /Times-Bold >> >> >>"
    )
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(contents)))
    paper = "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} >>",
        _stream("F0>", f"{paper} /Filter /ASCIIHexDecode"),
    ]
    for content in contents:
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {SIZE[0]} {SIZE[1]}] {page} "
            f"/Resources {resources} /Contents {len(objects) + 2} 0 R >>",
            _stream(content),
        ]
    text, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\n"
    return f"{text}{index}{end}startxref\n{len(text)}\n%%EOF\n".encode("ascii")


def locked_pdf():
    """The empty password does not open it."""
    key = f"<{'5A' * 32}>"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >> /ID [<01> <01>]"
    return make_pdf("", trailer=lock)


def _stream(content, entries=""):
    return f"<< {entries} /Length {len(content)} >>\nstream\n{content}\nendstream"
