"""A decision in a pot of three or more after the flop, priced against the pool."""

from engine.base.jobs import Job
from engine.opponents.pool.rollouts import Lineup
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.payouts.structures import priced
from engine.review.answers import Prices
from engine.review.decisions import PlayedSpot, Ranges, Worth
from engine.table.settlement import Settlement
from engine.tree.multiway import Multiway, price_moves


def pool_prices(spot: PlayedSpot, ranges: Ranges, job: Job) -> Prices:
    table, setting, reading = spot.table, spot.setting, spot.reading
    icm, bounties = (
        priced(spot.hand, setting.terms) if setting.terms and Worth(spot).in_prizes else (None, ())
    )
    terms = Settlement(table, table, setting.rake, icm, tuple(bounties))
    lineup = Lineup(reading.pool, reading.offsets, spot.seat, load_pool(PROFESSIONALS))
    decision = Multiway(terms, spot.state, spot.board, (), spot.combo, ranges, lineup)
    found = price_moves(decision, spot.moves, job, hero_only=True)
    evs = found.payoffs.value[:, spot.seat] - found.giving_up
    return Prices(evs, found.errors, ranges, found.equity, found.folds)
