"""What the class worker imports."""

from typing import Any

from inkpair.export.corrections import Sample, training_zip
from inkpair.hosts.browser.class_desk import ClassDesk
from inkpair.hosts.browser.class_files import Keep, cut_page, export_class, open_project
from inkpair.hosts.browser.class_state import ClassState
from inkpair.hosts.browser.engines import unpack
from inkpair.hosts.browser.wire import encode
from inkpair.marking.fingerprints import take_fingerprint

__all__ = ["ClassDesk", "Corrections", "export_class", "fingerprint", "open_project"]


class Corrections:
    """Gathers the teacher's corrected lines, a page at a time."""

    def __init__(self, state: ClassState) -> None:
        self._state = state
        self._samples: list[Sample] = []

    def add(self, script_id: str, page: int, pixels: Any) -> None:
        self._samples += cut_page(self._state, script_id, page, unpack(pixels))

    def pack(self, keep: Keep) -> None:
        keep(training_zip(self._samples))


def fingerprint(pixels: Any) -> str:
    return encode(take_fingerprint(unpack(pixels)))
