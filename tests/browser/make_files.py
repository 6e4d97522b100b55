"""Writes the browser tests' files into a folder."""

import json
import shutil
import sys
from pathlib import Path

from PIL import Image

from pages import BLACK, CURSIVE, HANDWRITTEN, TYPED, Gap, Text, files, photograph, render
from pages.pdf import make_pdf, typeset


def typed_page(number, question, answer):
    return render([Text(question, margin=f"Q{number}."), Text(answer, margin="Ans:")], TYPED)


def write_images(folder):
    ice = typed_page(1, "Why does ice float on water?", "It is less dense than the water.")
    ice.save(folder / "page2.png")
    typed_page(2, "What do bees collect?", "They collect nectar.").save(folder / "page10.png")

    ice.transpose(Image.Transpose.ROTATE_90).save(folder / "sideways.png")
    ice.save(folder / "scan.pdf", resolution=180)
    ice.convert("LA").save(folder / "jpeg2000.pdf", resolution=180)
    (folder / "notes.jpg").write_text("These are my notes, and no picture.")

    question = Text("What do plants need to grow?", margin="Q1.", ink=BLACK)
    answer = Text("They need water and light.", margin="Ans")
    render([question, answer], HANDWRITTEN).save(folder / "short.jpg")
    odd = Text("Tho plamts nede watr and zunlight for fotosinthesis qwv.", margin="Ans")
    photograph(render([question, odd, Gap()], CURSIVE)).save(folder / "scrawl.jpg")


def write_pdfs(folder):
    first = typeset(["Q1. Which tag makes text bold?", "Ans: The <b>bold</b> tag, not <i>."])
    second = typeset(["Q2. What can no OCR tell apart?", "Ans: The code Il1lI0O0l."])
    (folder / "digital.pdf").write_bytes(make_pdf(first, second))
    # Not marked for printing.
    note = (
        "/Annots [<< /Subtype /FreeText /Rect [72 725 400 748] /DA (/Helv 12 Tf 0 g) "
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


def write_forms(folder):
    ice, bees = files.small_page(*files.ICE), files.small_page(*files.BEES)
    bad = files.bad_files(ice)
    groups = {
        "images": files.image_forms(ice),
        "pdfs": files.pdf_forms(ice),
        "askew": files.askew_forms(ice),
        "two-pages": files.two_page_forms(ice, bees),
    }
    contents = {
        **{f"{group}/{x}": make() for group, forms in groups.items() for x, make in forms.items()},
        **{f"bad/{name}": content for name, (content, _) in bad.items()},
        "causes.json": json.dumps({name: cause for name, (_, cause) in bad.items()}).encode(),
        "clean.png": files.encoded(ice, "PNG"),
        "locked-1.pdf": files.locked(ice),
        "locked-2.pdf": files.locked(bees),
        "damaged-page.pdf": files.with_damaged_page(ice, bees),
        "folder/ada/scan (1).png": files.encoded(bees, "PNG"),
        "folder/ada/scan.png": files.encoded(ice, "PNG"),
        **{f"folder/{name}": content for name, content in files.JUNK.items()},
    }
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    write_images(target)
    write_pdfs(target)
    write_class(target)
    write_forms(target / "forms")
