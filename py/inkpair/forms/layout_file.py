"""The saved layout: a blank with its regions, as JSON. docs/forms.md describes it."""

import json
import math

import cattrs

from inkpair.document import Box
from inkpair.errors import UnreadableFileError
from inkpair.forms.blank import Blank, BlankPage, Field
from inkpair.forms.picture import load_picture

FORMAT = 1
LAYOUT_SUFFIX = ".layout.json"
MOST_CELLS = 100
"""More letter boxes than this would each be narrower than a pen's stroke."""
_VERSION_KEY = "inkpair_layout"

_converter = cattrs.Converter()
# numpy's scalars pass for numbers everywhere but in `json`.
for _kind in (float, int):
    _converter.register_unstructure_hook(_kind, _kind)


@_converter.register_structure_hook
def _text_only(value: object, _: type) -> str:
    """cattrs would make "None" of a null. Half a surrogate pair could not be saved again."""
    if not isinstance(value, str):
        raise TypeError
    return value.encode().decode()


def write_layout(blank: Blank) -> str:
    record = {_VERSION_KEY: FORMAT, **_converter.unstructure(blank)}
    return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def is_layout(head: bytes) -> bool:
    """Whether a file that starts so is JSON, and hence no image or PDF."""
    return head.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_layout(name: str, content: bytes) -> Blank:
    try:
        blank = _converter.structure(_parse(content), Blank)
        check_blank(blank)
    except cattrs.BaseValidationError as error:
        cause = f"This layout is damaged: {cattrs.transform_error(error)[0]}. Save it again."
        raise UnreadableFileError(name, cause) from error
    except ValueError as error:
        raise UnreadableFileError(name, str(error)) from error
    return blank


def check_blank(blank: Blank) -> None:
    """Raises ValueError, with the cause, for a blank that no scan could be read against."""
    if not blank.pages:
        raise ValueError("This layout has no pages.")
    for number, page in enumerate(blank.pages, 1):
        _check_picture(page, number)
        if not all(_lies_on(page, line.box) for line in page.lines):
            raise ValueError(f"A line of print lies outside page {number} of this layout.")
        for index, field in enumerate(page.fields, 1):
            if fault := _fault_of(field, page):
                raise ValueError(f"Region {index} on page {number} of this layout {fault}.")


def _parse(content: bytes) -> object:
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError("This layout is damaged or cut short. Save it again.") from error
    version = record.get(_VERSION_KEY) if isinstance(record, dict) else None
    if not isinstance(version, int):
        raise ValueError("This is not an Inkpair layout. Give an image, a PDF or a saved layout.")
    if version > FORMAT:
        raise ValueError(f"A newer Inkpair saved this layout, in format {version}. Update Inkpair.")
    return record


def _check_picture(page: BlankPage, number: int) -> None:
    cause = f"The picture of page {number} of this layout is damaged. Save it again."
    try:
        shape = load_picture(page.picture).shape
    except ValueError as error:
        raise ValueError(cause) from error
    if shape != (page.height, page.width):
        raise ValueError(cause)


def _fault_of(field: Field, page: BlankPage) -> str | None:
    boxes = [field.box, field.label, *(box for x in field.options for box in (x.box, x.target))]
    if not all(_lies_on(page, box) for box in boxes if box):
        return "is empty or lies outside the page"
    if not 0 <= field.cells <= MOST_CELLS:
        return f"has {field.cells} letter boxes, and may have up to {MOST_CELLS}"
    return None


def _lies_on(page: BlankPage, box: Box) -> bool:
    return all(map(math.isfinite, box)) and box.overlap(Box(0, 0, page.width, page.height)) > 0
