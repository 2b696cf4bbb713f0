"""A saved game's bytes as numbered lines, and refusals that quote them."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..rules import Refusal
from ..streams import quoted

LINE_END = r"(?<!\r)\r*\n|\r"  # without the look-behind, a run of CRs takes quadratic time


class BadLine(Refusal):
    def __init__(self, number: int, text: str, cause: object) -> None:
        super().__init__(f"line {number}: {cause}: {quoted(text)}")
        self.cause = cause


class FileLine(NamedTuple):
    number: int
    text: str
    content: str  # before any `#`: in lower case, with single spaces
    comment: str  # from the `#` on, as it was written

    def refusal(self, cause: object) -> Refusal:
        return BadLine(self.number, self.text, cause)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise self.refusal(refusal) from None


def file_lines(data: bytes) -> list[FileLine]:
    """Those that are not blank."""
    found = []
    # Ctrl-Z ends a file made by the Windows `copy` command.
    for number, text in enumerate(re.split(LINE_END, _decode(data).rstrip("\x1a")), 1):
        if text := text.lstrip("\ufeff").strip():
            content, sign, comment = text.partition("#")
            found.append(FileLine(number, text, fold(content), sign + comment))
    return found


def fold(text: str) -> str:
    return " ".join(text.lower().split())


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    # Bytes that are not UTF-8 most likely come from an old Windows editor.
    return re.sub(
        "[\udc80-\udcff]+",
        lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252", "replace"),
        data.decode(errors="surrogateescape"),
    )
