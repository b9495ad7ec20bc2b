"""Fits the pools again without a fifth of each source's sittings, so that reviews can be scored on those.

`python -m tests.review.held_out FOLDER OUT` takes some minutes. OUT gets a copy of Gecko that ships those
models, and the hands that they never saw. The log loss on those hands is printed. Settings were chosen on the
first two fifths, so this holds out the fourth.
"""

import lzma
import shutil
import sys
from pathlib import Path

import numpy as np
import rtoml

from engine.opponents.fitting.examples import voluntary_moves
from engine.opponents.fitting.prediction import predict_hands
from engine.opponents.fitting.shipped import source_hands, with_pools
from engine.opponents.population.files import FITTED, write_population
from engine.opponents.population.model import KIND_OF
from tests.opponents.fitting.validation import losses, split


def write_hands(source, groups, target):
    hands = rtoml.loads(lzma.decompress(source.read_bytes()).decode())
    kept = {number: hand for number, hand in hands.items() if str(hand["_group"]) in groups}
    target.write_bytes(lzma.compress(rtoml.dumps(kept).encode()))


def main(folder, out):
    parts = {name: split(source_hands(folder, name), 3) for name in FITTED}
    for part in ("engine", "gecko_desktop", "resources"):
        shutil.copytree(Path(__file__).parents[2] / part, out / part, dirs_exist_ok=True)
    for name, population in with_pools({name: fitted for name, (fitted, _) in parts.items()}).items():
        held_out, file = parts[name][1], f"{name}.phhs.xz"
        write_population(out / "resources" / "population" / f"{name}.json", population)
        write_hands(folder / file, {hand.group for hand in held_out}, out / file)
        if name in ("bovada", "pluribus"):  # The others' few known cards are a biased sample.
            taken = [KIND_OF[move.do] for hand in held_out for move in voluntary_moves(hand).values()]
            predicted = np.array([each.with_cards for each in predict_hands(held_out, population, None)])
            print(f"{name}: {losses(predicted, taken).mean():.3f} nats over {len(taken):,} decisions")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
