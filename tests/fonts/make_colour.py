#!/usr/bin/env python3
"""Write one small font for each way of holding colour glyphs. It needs fontTools and Pillow.

In each, U+1F3B2 and # are one em wide, and are a square of 0.8 em on the baseline from 0.1 to 0.9 em.
Its top half is red and its bottom half blue. The COLR fonts have further glyphs, from U+E000.
"""

from io import BytesIO
from pathlib import Path
from struct import pack

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.otTables import PaintFormat
from fontTools.ttLib.tables.S_V_G_ import SVGDocument
from PIL import Image

RED, BLUE, TEXT = 0, 1, 0xFFFF
PALETTE = [(200 / 255, 60 / 255, 40 / 255, 1), (40 / 255, 60 / 255, 200 / 255, 1)]
BOXES = {
    "square": (100, 0, 900, 800),
    "top": (100, 400, 900, 800),
    "bottom": (100, 0, 900, 400),
    "left": (100, 0, 500, 800),
}
# The size of the bitmaps, in pixels to the em.
PPEM = 40


def box(edges: tuple[int, int, int, int] | None) -> object:
    pen = TTGlyphPen(None)
    if edges:
        left, bottom, right, top = edges
        pen.moveTo((left, bottom))
        for corner in [(left, top), (right, top), (right, bottom)]:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def start(family: str, further: list[str], outlines: bool = True) -> FontBuilder:
    """A font whose glyph 1 is the die, and whose colour glyphs have no outline of their own."""
    names = [".notdef", "die", *further, *BOXES]
    font = FontBuilder(1000, isTTF=True)
    font.updateHead(created=0, modified=0)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({0x1F3B2: "die", ord("#"): "die"} | dict(enumerate(further, 0xE000)))
    font.setupGlyf({name: box(BOXES.get(name)) for name in names})
    font.setupHorizontalMetrics({name: (1000, 100 if name in BOXES else 0) for name in names})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
    font.setupOS2()
    font.setupPost()
    if not outlines:
        del font.font["glyf"], font.font["loca"]
        font.font["maxp"].tableVersion = 0x5000
    return font


def save(font: FontBuilder) -> None:
    font.save(Path(__file__).with_name(font.font["name"].getDebugName(1) + ".ttf"))


def raw_table(font: FontBuilder, tag: str, data: bytes) -> None:
    font.font[tag] = DefaultTable(tag)
    font.font[tag].data = data


def png() -> bytes:
    picture = Image.new("RGB", (32, 32), (40, 60, 200))
    picture.paste((200, 60, 40), (0, 0, 32, 16))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def layers() -> None:
    font = start("Layers", ["tinted"])
    font.setupCPAL([PALETTE])
    font.setupCOLR({"die": [("top", RED), ("bottom", BLUE)], "tinted": [("top", RED), ("bottom", TEXT)]})
    save(font)


def paints() -> None:
    def filled(glyph: str, paint: dict[str, object]) -> dict[str, object]:
        return {"Format": PaintFormat.PaintGlyph, "Glyph": glyph, "Paint": paint}

    def solid(glyph: str, colour: int) -> dict[str, object]:
        return filled(glyph, {"Format": PaintFormat.PaintSolid, "PaletteIndex": colour})

    def gradient(kind: PaintFormat, **geometry: int) -> dict[str, object]:
        stops = [(0, RED), (0.49, RED), (0.51, BLUE), (1, BLUE)]
        return filled("square", {"Format": kind, "ColorLine": {"ColorStop": stops}, **geometry})

    def composite(mode: str) -> dict[str, object]:
        source, backdrop = solid("top", RED), solid("left", BLUE)
        return {
            "Format": PaintFormat.PaintComposite,
            "CompositeMode": mode,
            "SourcePaint": source,
            "BackdropPaint": backdrop,
        }

    raised = {"Format": PaintFormat.PaintTranslate, "dx": 0, "dy": 400, "Paint": solid("bottom", RED)}
    glyphs = {
        "die": (PaintFormat.PaintColrLayers, [solid("square", BLUE), filled("square", raised)]),
        "linear": gradient(PaintFormat.PaintLinearGradient, x0=0, y0=800, x1=0, y1=0, x2=800, y2=800),
        "radial": gradient(PaintFormat.PaintRadialGradient, x0=300, y0=600, r0=0, x1=300, y1=600, r1=400),
        "sweep": gradient(PaintFormat.PaintSweepGradient, centerX=500, centerY=400, startAngle=0, endAngle=180),
        **{mode: composite(mode) for mode in ["src_in", "dest_out", "xor", "src_atop"]},
    }
    font = start("Paints", list(glyphs)[1:])
    font.setupCPAL([PALETTE])
    font.setupCOLR(glyphs, version=1)
    save(font)


def cbdt() -> None:
    font, file = start("Cbdt", [], outlines=False), png()
    glyph = pack(">BBbbBI", 32, 32, 4, 32, PPEM, len(file)) + file
    raw_table(font, "CBDT", pack(">HH", 3, 0) + glyph)
    index = pack(">HHI", 1, 1, 8) + pack(">HHI", 1, 17, 4) + pack(">II", 0, len(glyph))
    strike = pack(">IIII24xHHBBBb", 56, len(index), 1, 0, 1, 1, PPEM, PPEM, 32, 1)
    raw_table(font, "CBLC", pack(">HHI", 3, 0, 1) + strike + index)
    save(font)


def sbix() -> None:
    font = start("Sbix", [])
    glyph, count = pack(">hh4s", 4, 0, b"png ") + png(), len(font.font.getGlyphOrder())
    first = 4 + 4 * (count + 1)
    offsets = [first] * 2 + [first + len(glyph)] * (count - 1)
    strike = pack(f">HH{count + 1}I", PPEM, 72, *offsets) + glyph
    raw_table(font, "sbix", pack(">HHII", 1, 1, 1, 12) + strike)
    save(font)


def svg() -> None:
    font = start("Svg", [])
    document = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 10 10 10">
    <g id="glyph1" transform="translate(1 2)"><rect width="8" height="8" fill="#283cc8"/>
    <rect width="8" height="4" fill="#c83c28"/></g><rect id="glyph2" width="10" height="10"/></svg>"""
    font.font["SVG "] = newTable("SVG ")
    font.font["SVG "].docList = [SVGDocument(document, 1, 2, compressed=True)]
    save(font)


if __name__ == "__main__":
    for write in [layers, paints, cbdt, sbix, svg]:
        write()
