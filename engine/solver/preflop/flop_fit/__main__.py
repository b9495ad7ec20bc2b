"""Each round solves games with the latest model, solves flops at their endings, and fits on all so far."""

import argparse
from pathlib import Path

from engine.solver.preflop.flop_fit.luck import Luck
from engine.solver.preflop.flop_fit.shards import shard
from engine.solver.preflop.flop_fit.training import fit, gathered, without_luck
from engine.solver.preflop.flop_model import WEIGHTS, ship
from engine.solver.preflop.multiway_fit.rebuilding import rebuild_multiway

GAMES = 120

parser = argparse.ArgumentParser(description=f"Rebuilds the heads-up and multiway flop models. {__doc__}")
parser.add_argument("folder", type=Path, help="keeps the solves; those already there are not made again")
parser.add_argument("--games", type=int, default=GAMES)
options = parser.parse_args()
if options.games < 4:
    parser.error("--games should be at least 4, or the first round has no multiway flop")
options.folder.mkdir(parents=True, exist_ok=True)
for games in (options.games // 4 + 1, options.games):
    shards = (shard(options.folder, number) for number in range(games))
    features, examples = gathered(shards, Luck(options.folder))
    ship(without_luck(fit(features, examples)))
    print(f"wrote {WEIGHTS} from {len(examples.rake):,} solves", flush=True)
    print(rebuild_multiway(options.folder, games), flush=True)
