#!/usr/bin/env python3
"""Write Blocks.otf, a font with PostScript outlines whose glyphs are easy to measure. It needs fontTools.

Each glyph is one em wide and holds a bar from 0.1 to 0.9 em. The bar of A is 0.2 em tall, that of B 0.4,
that of C 0.6, and those of the Japanese characters 0.8. The pair AB is kerned by half an em.
"""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.t2CharStringPen import T2CharStringPen

HEIGHTS = {" ": 0, "A": 200, "B": 400, "C": 600} | dict.fromkeys("これは日本語です。「」", 800)


def bar(height: int) -> T2CharString:
    pen = T2CharStringPen(1000, None)
    if height:
        pen.moveTo((100, 0))
        for corner in [(900, 0), (900, height), (100, height)]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.getCharString()


def main() -> None:
    names = {ord(letter): f"uni{ord(letter):04X}" for letter in HEIGHTS}
    glyphs = {".notdef": bar(50)} | {names[ord(letter)]: bar(height) for letter, height in HEIGHTS.items()}
    font = FontBuilder(1000, isTTF=False)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupCFF("Blocks", {}, glyphs, {})
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    font.setupOS2()
    font.setupPost()
    font.addOpenTypeFeatures("feature kern { pos uni0041 uni0042 -500; } kern;")
    font.save(Path(__file__).with_name("Blocks.otf"))


if __name__ == "__main__":
    main()
