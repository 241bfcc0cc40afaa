#!/usr/bin/env python3
"""Prints the most ink on any pixel, in percent, of the plates that Ghostscript's tiffsep wrote to a folder."""

import math
import struct
import sys
from pathlib import Path

STRIP_OFFSETS, STRIP_BYTES = 273, 279
SHORT = 3


def samples(path: Path) -> bytes:
    """The pixels of an uncompressed grey TIFF, where 0 is solid ink."""
    data = path.read_bytes()
    order = "<" if data[:2] == b"II" else ">"

    def read(form: str, at: int) -> tuple[int, ...]:
        return struct.unpack_from(order + form, data, at)

    (directory,) = read("I", 4)
    lists = {}
    for entry in range(read("H", directory)[0]):
        at = directory + 2 + 12 * entry
        tag, kind, count, place = read("HHII", at)
        if tag in (STRIP_OFFSETS, STRIP_BYTES):
            form = f"{count}{'H' if kind == SHORT else 'I'}"
            lists[tag] = read(form, at + 8 if struct.calcsize(form) <= 4 else place)
    strips = zip(lists[STRIP_OFFSETS], lists[STRIP_BYTES])
    return b"".join(data[start : start + length] for start, length in strips)


def page_ink(cyan: Path) -> int:
    inks = ("Cyan", "Magenta", "Yellow", "Black")
    plates = [samples(cyan.with_name(cyan.name.replace("Cyan", ink))) for ink in inks]
    darkest: int = min(map(sum, zip(*plates)))
    return 4 * 255 - darkest


most = max(map(page_ink, Path(sys.argv[1]).glob("*(Cyan).tif")))
print(math.ceil(most * 100 / 255))
