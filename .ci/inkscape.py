#!/usr/bin/env python3
"""Checks each look of `new` against Inkscape. Usage: .ci/inkscape.py PROGRAM

Inkscape must show each template as a real piece, and saving it there must change no face.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageStat

LOOKS = Path(__file__).parent.parent / "templates/looks/looks.toml"
# Its columns have other names than any sample's, so that every binding is rewritten.
SHEET = """Title,Faction,Mana,Hit points,Speed,Effect,Owner's note
Kraken,Deep,7,9,2,Sinks **two** ships.,Rare
Gull,Sky,0,1,,Flies.,
"""
# Pictures are compared at this size, where a missing font does not matter.
SMALL = (24, 32)
# The mean difference, out of 255, between Inkscape's picture and the nearest real face.
MOST_DIFFERENCE = 15
# A blank or black picture has no spread of tones.
LEAST_SPREAD = 12


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def thumbnail(path: Path) -> Image.Image:
    """The picture on white, at the size for comparing."""
    picture = Image.open(path).convert("RGBA")
    white = Image.new("RGBA", picture.size, "white")
    small = Image.alpha_composite(white, picture).convert("RGB")
    return small.resize(SMALL, Image.Resampling.BOX)


def middle() -> Image.Image:
    """A mask without the corners, which a round or hexagonal cut takes off."""
    mask = Image.new("L", SMALL)
    ImageDraw.Draw(mask).ellipse((2, 2, SMALL[0] - 3, SMALL[1] - 3), fill=255)
    return mask


def difference(one: Image.Image, other: Image.Image) -> float:
    means: list[float] = ImageStat.Stat(ImageChops.difference(one, other), middle()).mean
    return sum(means) / len(means)


def save_in_inkscape(game: Path) -> tuple[Path, list[Path]]:
    """A copy of the game whose templates Inkscape has saved, and Inkscape's picture of each."""
    saved = Path(shutil.copytree(game, f"{game}-saved"))
    templates = sorted(saved.glob("*.svg"))
    run("inkscape", "--export-type=png", "--export-area-page", "--export-dpi=150", *templates)
    run("inkscape", "--export-type=svg", "--export-overwrite", *templates)
    for template in templates:
        if "sodipodi:namedview" not in template.read_text():
            sys.exit(f"Inkscape did not save {template}")
    return saved, [template.with_suffix(".png") for template in templates]


def faults(program: str, game: Path, has_sample: bool) -> list[str]:
    """What is wrong with a new game. Only a look's own sample has a face to compare with."""
    saved, pictures = save_in_inkscape(game)
    found = []
    run(program, "check", saved, "--deny-warnings")
    comparison = json.loads(run(program, "diff", game, saved, "--json"))
    if not comparison["same"]:
        found.append(f"{game.name}: saving changed {comparison['changes']}")

    out = Path(f"{game}-faces")
    run(program, "export", game, "--to", "png", "--dpi", "100", "--out", out)
    faces = [thumbnail(path) for path in out.glob("png/*/*.png")]
    for path in pictures:
        shown, name = thumbnail(path), f"{game.name}/{path.stem}.svg"
        spread = ImageStat.Stat(shown.convert("L"), middle()).stddev[0]
        nearest = min(difference(shown, face) for face in faces)
        print(f"{name}: spread {spread:.0f}, difference {nearest:.1f}")
        if spread < LEAST_SPREAD:
            found.append(f"{name} is nearly one colour in Inkscape")
        if has_sample and nearest > MOST_DIFFERENCE:
            found.append(f"{name} resembles no face in Inkscape")
    return found


def main(program: str) -> None:
    found = []
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "sheet.csv")
        sheet.write_text(SHEET)
        for look in tomllib.loads(LOOKS.read_text())["look"]:
            game = Path(folder, look["name"])
            run(program, "new", game, "--look", look["name"])
            found += faults(program, game, has_sample=True)
            if "sheet" in look:
                game = Path(folder, f"{look['name']}-from-sheet")
                run(program, "new", game, "--look", look["name"], "--from", sheet)
                found += faults(program, game, has_sample=False)
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
