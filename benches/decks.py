"""The decks that the benchmark builds, each written for both Punchboard and Typst."""

import csv
import random
import shutil
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter

HERE = Path(__file__).parent
FONT = HERE.parent / "fonts" / "Alegreya-Regular.ttf"
TINTS = ["#7a2e3b", "#27587f", "#35704b", "#9a6b16", "#54467f", "#2d6f73"]
VOCABULARY = (
    "add after all and any at before coin cost crew deck draw end every extra for from gain harbour if in "
    "island keep lose map market may move next of once or pay pile place player port return round sail "
    "score sell ship spend storm take than that the then tide to token trade turn when wind with you your"
)


def write_deck(folder: Path, cards: int, kind: str = "plain", copies: int = 1) -> None:
    """Write distinct poker cards.

    `alike` ones share 138 pictures, an `ornate` one has a large vector frame, and a `photo` its own JPEG.
    A `painted` one has its own PNG, every other with alpha, and all of them lie under one PNG frame.
    `ranked` asks on every card for the highest price in the deck.
    `flows` stacks a banner, coins, art, rules and flavour text by their measured sizes.
    """
    (folder / "fonts").mkdir(parents=True)
    shutil.copy(FONT, folder / "fonts")
    for source in (HERE / "deck").iterdir():
        shutil.copy(source, folder)
    dice = random.Random(cards)
    if kind == "flows":
        write_flowed_cards(folder, cards, dice)
        return
    words = VOCABULARY.split()
    with (folder / "cards.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "count", "name", "price", "tint", "tide", "photo", "text"])
        for number in range(cards):
            photo = f"{number}.jpg" if kind == "photo" else ""
            if photo:
                write_photo(folder / photo, dice)
            if kind == "painted":
                photo = f"{number}.png"
                write_painting(folder / photo, (1500, 1000), number % 2 == 1, dice)
            name = f"{dice.choice(words).title()} {number}"
            text = sentence(dice, 20, 36)
            tide = round(dice.uniform(8, 30), 0 if kind == "alike" else 3)
            rows.writerow([f"n{number}", copies, name, dice.randint(1, 9), dice.choice(TINTS), tide, photo, text])
    if kind == "painted":
        write_painting(folder / "frame.png", (1500, 2100), True, dice)
        insert(folder / "card.svg", "  <text", '  <image href="frame.png" width="63.5" height="88.9"/>\n')
        insert(folder / "cards.typ", "  place(dx: 7mm, dy: 9mm", '  place(image("frame.png", width: 63.5mm))\n')
    if kind == "ranked":
        highest = '{{ items("card") | map(attribute="price") | max }}'
        insert(folder / "card.svg", "</svg>", f'<text x="30" y="84" font-size="3">{highest}</text>\n')
    ornament = "".join(leaf(dice) for _ in range(400)) if kind == "ornate" else ""
    (folder / "ornament.svg").write_text(ornament)
    root = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">'
    (folder / "ornament-whole.svg").write_text(f"{root}{ornament}</svg>" if ornament else "")


def write_flowed_cards(folder: Path, cards: int, dice: random.Random) -> None:
    """Replace a deck's templates with those that use flows. Two cards in three have flavour text."""
    shutil.copytree(HERE / "flows", folder, dirs_exist_ok=True)
    with (folder / "cards.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "name", "coins", "tint", "text", "flavour"])
        for number in range(cards):
            name = f"{dice.choice(VOCABULARY.split()).title()} {number}"
            flavour = sentence(dice, 4, 14) if number % 3 else ""
            rows.writerow([f"n{number}", name, dice.randint(1, 5), dice.choice(TINTS), sentence(dice, 20, 36), flavour])


def sentence(dice: random.Random, fewest: int, most: int) -> str:
    return " ".join(dice.choices(VOCABULARY.split(), k=dice.randint(fewest, most))).capitalize() + "."


def leaf(dice: random.Random) -> str:
    """One curved shape on the card's border."""
    x, y = dice.choice([1.5, 62.0]), dice.uniform(2, 87)
    bends = " ".join(f"{dice.uniform(-1.4, 1.4):.3f}" for _ in range(12))
    return f'<path d="M{x} {y:.3f}c{bends}z" fill="#{dice.randrange(0x808080, 0xFFFFFF):06x}"/>\n'


def write_photo(path: Path, dice: random.Random) -> None:
    """Two megapixels that compress about as a photograph does."""
    coarse = Image.frombytes("RGB", (216, 145), dice.randbytes(216 * 145 * 3))
    coarse.resize((1730, 1160), Image.Resampling.BILINEAR).filter(ImageFilter.SHARPEN).save(path, quality=80)


def write_painting(path: Path, size: tuple[int, int], has_window: bool, dice: random.Random) -> None:
    """Soft blots under a fine grain, which a PNG holds about as tightly as it does a painting."""
    columns, rows = size[0] // 50, size[1] // 50
    blots = Image.frombytes("RGB", (columns, rows), dice.randbytes(columns * rows * 3))
    grain = Image.frombytes("L", size, dice.randbytes(size[0] * size[1])).point(lambda level: level % 5)
    painting = ImageChops.add(blots.resize(size, Image.Resampling.BICUBIC), grain.convert("RGB"))
    if has_window:
        alpha = Image.new("L", size, 255)
        alpha.paste(0, (100, 100, size[0] - 100, size[1] - 100))
        painting.putalpha(alpha)
    painting.save(path, compress_level=3)


def insert(path: Path, before: str, text: str) -> None:
    start, found, rest = path.read_text().partition(before)
    if not found:
        raise ValueError(f"{path.name} has no {before}")
    path.write_text(start + text + found + rest)
