#!/usr/bin/env python3
"""Write the pictures that the tests cannot encode themselves. It needs Pillow and ImageMagick.

Each is 32 pixels square and white, with a top left quarter of one colour.
"""

import subprocess
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
RED = (200, 60, 40)


def flag(mode: str, white: tuple[int, ...], colour: tuple[int, ...]) -> Image.Image:
    picture = Image.new(mode, (32, 32), white)
    picture.paste(colour, (0, 0, 16, 16))
    return picture


def convert(source: str, target: str, *options: str) -> None:
    subprocess.run(["convert", HERE / source, "-strip", *options, HERE / target], check=True)


def main() -> None:
    red = flag("RGB", (255, 255, 255), RED)
    red.save(HERE / "progressive.jpg", quality=98, progressive=True)
    red.save(HERE / "restarts.jpg", quality=98, subsampling="4:2:2", restart_marker_blocks=1)
    red.save(HERE / "rgb.jpg", quality=98, keep_rgb=True)
    red.save(HERE / "interlaced.png")
    convert("interlaced.png", "interlaced.png", "-interlace", "PNG")
    cyan = flag("CMYK", (0, 0, 0, 0), (255, 0, 0, 0))
    cyan.save(HERE / "cmyk.jpg", quality=100)
    convert("cmyk.jpg", "ycck.jpg", "-quality", "100", "-interlace", "JPEG")


if __name__ == "__main__":
    main()
