import os

import pytest
from PIL import Image

from inkpair.errors import UnreadableFileError
from inkpair.hosts.native import pdfs
from inkpair.hosts.native.files import list_pages
from pages.files import JUNK, encoded, zipped
from pages.pdf import make_pdf

PNG = encoded(Image.new("L", (8, 8)), "PNG")
IN_ORDER = ["2/z.png", "10/a.png", "no extension", "Page2.PNG", "page10.png", "scan.png"]
IN_ORDER += ["scan (1).png", "Zoë/उत्तर.png"]
STRAYS = {"notes.txt": b"Mark by Friday", "saved.inkpair": zipped({"scans/1": PNG})}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(params=["folder", "zip", "zip of a folder"])
def holding(request, tmp_path):
    def path(files):
        if request.param == "folder":
            return write(tmp_path / "class", files)
        wrapper = "9B/" * (request.param != "zip")
        archive = zipped({wrapper + name: content for name, content in files.items()})
        return write(tmp_path, {"class": archive}) / "class"

    return path


def test_pages_come_in_natural_order_without_strays(holding, caplog):
    pages, errors = list_pages([holding(dict.fromkeys(IN_ORDER[::-1], PNG) | JUNK | STRAYS)])
    assert ([page.decode().name for page in pages], errors) == (IN_ORDER, [])
    assert [message.split(": ")[1] for message in caplog.messages] == ["notes.txt, saved.inkpair"]


def test_what_may_be_a_students_work_is_never_passed_over(holding):
    pages, errors = list_pages([holding({"a.png": PNG, "b.doc": b"{\\rtf1", "c.jpg": b"lost"})])
    assert [page.name for page in pages] == ["a.png"]
    assert "class/b.doc: This is a Word" in str(errors[0])
    assert "class/c.jpg: This is not an image" in str(errors[1])


def test_a_zip_in_a_folder_is_opened_and_one_in_a_zip_is_refused(tmp_path):
    inner = zipped({"1.png": PNG, "more.zip": zipped({"2.png": PNG})})
    pages, errors = list_pages([write(tmp_path, {"ada.zip": inner})])
    assert [page.name for page in pages] == ["ada.zip/1.png"]
    assert "ada.zip/more.zip: Inkpair cannot open this archive" in str(*errors)


def test_a_macs_zip_keeps_its_accents(tmp_path):
    archive = zipped({"Zoe__.png": PNG}).replace(b"Zoe__", "Zoe\u0308".encode())
    (page,), _ = list_pages([write(tmp_path, {"a.zip": archive}) / "a.zip"])
    assert page.name == "Zo\u00eb.png"


def test_a_damaged_member_costs_only_itself(tmp_path):
    noise = encoded(Image.effect_noise((200, 200), 60), "PNG")
    archive = bytearray(zipped({"1.png": noise, "2.png": PNG}))
    archive[20_000] ^= 1
    (first, second), _ = list_pages([write(tmp_path, {"a.zip": archive}) / "a.zip"])
    with pytest.raises(UnreadableFileError, match=r"1\.png: This file is damaged"):
        first.decode()
    assert second.decode().pixels.shape == (8, 8, 3)


def test_paths_that_give_nothing_are_named_unless_a_shell_brought_them(tmp_path):
    write(tmp_path, {"Thumbs.db": b"\xd0\xcf\x11\xe0", "empty/.DS_Store": b"\0"})
    _, errors = list_pages([tmp_path / name for name in ("absent.jpg", "Thumbs.db", "empty")])
    assert [str(error).removeprefix(f"{tmp_path}{os.sep}") for error in errors] == [
        "absent.jpg: No such file or directory.",
        "empty: This holds no images or PDFs.",
    ]


def test_a_long_pdf_is_not_opened_again_for_each_page(tmp_path, monkeypatch):
    openings, opened = [], pdfs.opened
    monkeypatch.setattr(pdfs, "opened", lambda *file: openings.append(file) or opened(*file))
    archive = zipped({"pile.pdf": make_pdf(*["0 0 9 9 re f"] * 2000)})
    pages, _ = list_pages([write(tmp_path, {"a.zip": archive}) / "a.zip"])
    names = [pages[index].decode().name for index in (0, 1000, 1999)]
    assert names == [f"pile.pdf, page {number}" for number in (1, 1001, 2000)]
    assert len(openings) == 2
