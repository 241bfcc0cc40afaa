#!/usr/bin/env python3
"""Build the same decks with Punchboard and with Typst, in turn, and print the figures as Markdown.

It needs a release build, Typst, GNU time and Pillow. Each figure is the median of whole-process runs.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from decks import write_deck


@dataclass
class Cost:
    seconds: float
    peak_mb: float
    pdf_mb: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.peak_mb:.0f} MB, PDF {self.pdf_mb:.2f} MB"


@dataclass
class Task:
    command: list[str]
    pdf: Path

    def once(self) -> Cost:
        self.pdf.unlink(missing_ok=True)
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", *self.command], capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode:
            raise SystemExit(done.stderr)
        return Cost(seconds, int(done.stderr.split()[-1]) * 1024 / 1e6, self.pdf.stat().st_size / 1e6)


def measure(tasks: list[Task], runs: int) -> list[Cost]:
    """Run the tasks in turn, so that a busy moment costs each of them alike."""
    rounds = [[task.once() for task in tasks] for _ in range(runs)]
    return [
        Cost(statistics.median(c.seconds for c in costs), statistics.median(c.peak_mb for c in costs), costs[0].pdf_mb)
        for costs in zip(*rounds, strict=True)
    ]


@dataclass
class Bench:
    punchboard: str
    typst: str
    runs: int
    scratch: Path

    def deck(self, cards: int, kind: str = "plain", copies: int = 1) -> Path:
        folder = self.scratch / f"{kind}-{cards}"
        write_deck(folder, cards, kind, copies)
        return folder

    def ours(self, game: Path | str) -> Task:
        out = self.scratch / "out" / Path(game).name
        return Task([self.punchboard, "build", str(game), "--out", str(out)], out / "kit.pdf")

    def with_flags(self, task: Task, *flags: str) -> Task:
        return Task([*task.command, *flags], task.pdf)

    def export(self, deck: Path, to: str, file: str) -> Task:
        out = self.scratch / "out" / to
        return Task([self.punchboard, "export", str(deck), "--to", to, "--out", str(out)], out / to / file)

    def theirs(self, deck: Path) -> Task:
        flags = ["--no-pdf-tags", "--ignore-system-fonts", "--font-path", str(deck / "fonts")]
        return Task([self.typst, "compile", *flags, str(deck / "cards.typ")], deck / "cards.pdf")

    def versus(self, name: str, deck: Path) -> Cost:
        ours, theirs = measure([self.ours(deck), self.theirs(deck)], self.runs)
        speed, memory = theirs.seconds / ours.seconds, theirs.peak_mb / ours.peak_mb
        print(f"| {name} | {ours} | {theirs} | {speed:.1f} | 1/{memory:.1f} | {ours.pdf_mb / theirs.pdf_mb:.2f} |")
        return ours

    def alone(self, name: str, game: Path | str | Task) -> Cost:
        (cost,) = measure([game if isinstance(game, Task) else self.ours(game)], self.runs)
        print(f"| {name} | {cost} |")
        return cost


def report(bench: Bench, further: list[Path]) -> None:
    print("| deck | Punchboard | Typst | times as fast | memory | PDF size |\n" + "| --- " * 6 + "|")
    bench.versus("1,000 cards", bench.deck(1000))
    large = bench.versus("10,000 cards", bench.deck(10_000))
    bench.versus("10,000 cards that share 138 pictures", bench.deck(10_000, "alike"))
    bench.versus("10,000 cards with flows", bench.deck(10_000, "flows"))
    bench.versus("1,000 cards in a frame of 400 curves", bench.deck(1000, "ornate"))
    photos = bench.deck(200, "photo")
    pictured = bench.versus("200 cards with a 2-megapixel JPEG each", photos)
    paintings = bench.deck(60, "painted")
    bench.versus("60 cards with a PNG painting each, under a PNG frame", paintings)
    for deck in further:
        bench.versus(deck.name, deck)

    print("\n| work | Punchboard |\n| --- | --- |")
    huge = bench.alone("100,000 cards", bench.deck(100_000))
    bench.alone("10,000 copies of one card", bench.deck(1, copies=10_000))
    bench.alone("600 painted cards", bench.deck(600, "painted"))
    reduced = bench.alone("60 painted cards, `--dpi 300`", bench.with_flags(bench.ours(paintings), "--dpi", "300"))
    for to, file in [("shop", "card.pdf"), ("png", "quantities.csv"), ("tts", "bench.json")]:
        bench.alone(f"60 painted cards, `export --to {to}`", bench.export(paintings, to, file))
    ranked = "cards that each ask for the deck's highest price"
    few, many = (bench.alone(f"{cards:,} {ranked}", bench.deck(cards, "ranked")) for cards in (1000, 10_000))
    for game in json.loads(subprocess.check_output([bench.punchboard, "games", "--json"]))["games"]:
        bench.alone(f"`{game['id']}`, kit and rulebook", game["id"])

    replay = bench.scratch / "replay.json"
    playtest = ["playtest", "hiperlaberinto", "--seats", "4", "--games", "500", "--replay", str(replay)]
    bench.alone("500 simulated games of Hiperlaberinto for four", Task([bench.punchboard, *playtest], replay))

    jpegs_mb = sum(photo.stat().st_size for photo in photos.glob("*.jpg")) / 1e6
    print(f"\n100,000 cards take {huge.seconds / large.seconds:.1f} times as long as 10,000.")
    pngs_mb = sum(painting.stat().st_size for painting in paintings.glob("*.png")) / 1e6
    print(f"With `--dpi 300`, the painted kit is 1/{pngs_mb / reduced.pdf_mb:.1f} of its pictures.")
    print(f"Asking for the highest price, 10,000 cards take {many.seconds / few.seconds:.1f} times as long as 1,000.")
    print(f"The PDF with photographs is {pictured.pdf_mb / jpegs_mb:.3f} times their size.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--punchboard", default="target/release/punchboard")
    parser.add_argument("--typst", default="typst")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("decks", nargs="*", type=Path, help="further folders with a game.toml and a cards.typ")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        report(Bench(args.punchboard, args.typst, args.runs, Path(scratch)), args.decks)


if __name__ == "__main__":
    main()
