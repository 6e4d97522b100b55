"""Writes the browser tests' files into a folder."""

import sys
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from pages import BLACK, CURSIVE, HANDWRITTEN, TYPED, Gap, Text, photograph, render
from pages.pdf import FULL_PAGE_IMAGE, locked_pdf, make_pdf, typeset


def typed_page(number, question, answer):
    return render([Text(question, margin=f"Q{number}."), Text(answer, margin="Ans:")], TYPED)


def write_images(folder):
    ice = typed_page(1, "Why does ice float on water?", "It is less dense than the water.")
    ice.save(folder / "page2.png")
    typed_page(2, "What do bees collect?", "They collect nectar.").save(folder / "page10.png")

    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    sideways = ice.transpose(Image.Transpose.ROTATE_90)
    sideways.save(folder / "exif.jpg", exif=exif)
    sideways.save(folder / "sideways.png")
    ice.save(folder / "scan.pdf", resolution=180)
    ice.convert("LA").save(folder / "jpeg2000.pdf", resolution=180)
    ice.convert("1", dither=Image.Dither.NONE).save(folder / "fax.pdf", resolution=180)

    transparent = Image.new("RGBA", ice.size)
    transparent.putalpha(ImageOps.invert(ice.convert("L")))
    transparent.save(folder / "transparent.png")

    question = Text("What do plants need to grow?", margin="Q1.", ink=BLACK)
    answer = Text("They need water and light.", margin="Ans")
    render([question, answer], HANDWRITTEN).save(folder / "short.jpg")
    odd = Text("Tho plamts nede watr and zunlight for fotosinthesis qwv.", margin="Ans")
    photograph(render([question, odd, Gap()], CURSIVE)).save(folder / "scrawl.jpg")


def write_pdfs(folder):
    first = typeset(["Q1. Which tag makes text bold?", "Ans: The <b>bold</b> tag, not <i>."])
    second = typeset(["Q2. What can no OCR tell apart?", "Ans: The code Il1lI0O0l."])
    (folder / "digital.pdf").write_bytes(make_pdf(first, second))
    guess = typeset(["Q2. Some other program guessed this."])
    seen = typeset(["Q2. What is on the paper?", "Ans: Only these words."])
    (folder / "hidden-text.pdf").write_bytes(make_pdf(f"{FULL_PAGE_IMAGE} {seen} 3 Tr {guess}"))
    note = (
        "/Annots [<< /Subtype /FreeText /F 4 /Rect [72 725 400 748] /DA (/Helv 12 Tf 0 g) "
        "/Contents (Ans: Added on a tablet.) >>]"
    )
    (folder / "annotated.pdf").write_bytes(make_pdf(typeset(["Q1. Who wrote this?"]), page=note))


def write_class(folder):
    """Three scripts of two pages and a blank back. One student of the four is absent."""
    scripts = {
        "Ada Lovelace": ("It is less dense than water.", "Neon"),
        "Alan Turing": ("It has air in it.", "Neon"),
        "Grace": ("Because it is cold.", "Oxygen"),
    }
    pages = []
    for name, (first, second) in scripts.items():
        ice = Text("Why does ice float on water?", margin="Q1.", ink=BLACK)
        gas = Text("Name a noble gas.", margin="Q2.", ink=BLACK)
        front = [Text(f"Name: {name}"), Gap(), ice, Text(first, margin="Ans")]
        pages += [render(x, HANDWRITTEN) for x in (front, [gas, Text(second, margin="Ans")])]
        pages.append(Image.new("RGB", pages[0].size, "white"))
    pages[0].save(folder / "pile.pdf", save_all=True, append_images=pages[1:], resolution=180)
    students = ["Ada Lovelace", "Alan Turing", "Grace Hopper", "Grace Murray"]
    rows = [f"{name},{number}," for number, name in enumerate(students, 1001)]
    (folder / "roster.csv").write_text("\n".join(["Name,Student ID,Total", *rows, ""]))


def write_bad_files(folder):
    (folder / "empty.png").write_bytes(b"")
    (folder / "notes.jpg").write_text("These are my notes, and no picture.")
    (folder / "locked.pdf").write_bytes(locked_pdf())
    for name, whole in {
        "cut.jpg": "short.jpg",
        "cut.png": "page2.png",
        "cut.pdf": "scan.pdf",
    }.items():
        content = (folder / whole).read_bytes()
        (folder / name).write_bytes(content[: len(content) * 2 // 3])
    (folder / "damaged.jpg").write_bytes(b"\xff\xd8\xff\xd9")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    write_images(target)
    write_pdfs(target)
    write_class(target)
    write_bad_files(target)
