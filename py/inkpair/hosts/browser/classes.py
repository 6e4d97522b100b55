"""What the class worker imports."""

from typing import Any

from inkpair.hosts.browser.class_desk import ClassDesk
from inkpair.hosts.browser.class_files import export_class, open_project
from inkpair.hosts.browser.engines import unpack
from inkpair.hosts.browser.wire import encode
from inkpair.marking.fingerprints import take_fingerprint

__all__ = ["ClassDesk", "export_class", "fingerprint", "open_project"]


def fingerprint(pixels: Any) -> str:
    return encode(take_fingerprint(unpack(pixels)))
