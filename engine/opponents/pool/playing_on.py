"""How the hero plays on in a rollout: by whichever of a few ways does best in their next decision.

Deals are grouped by what the hero then faces and holds. Each deal is played as the *other* deals of its group
advise, so no way is chosen for the luck that it is scored on, and the mean is that of a real strategy.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.opponents.pool.hands import STRENGTH, hand_features
from engine.opponents.pool.rollouts import USUAL, Played
from engine.opponents.pool.shoe import RolloutDeals
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.table.betting import BOARD_SIZES
from engine.table.settlement import Payoffs, Settlement, seat_values, takers_by_strength

_SMALL_BET, _BET = RAISE, RAISE + 2  # about a third of the pot, and three quarters
# The action at the next decision, and at all later ones.
WAYS = np.array([(USUAL, USUAL), (FOLD, FOLD), (CALL, USUAL), (_SMALL_BET, USUAL), (_BET, USUAL)])
_GIVE_UP = 1
VALUE = Payoffs._fields.index("value")

_PRICES = (1e-9, 0.7, 1.6)
_STRENGTHS = (0.45, 0.65, 0.8, 0.9, 0.96)
_OUTS, _GOOD_DRAW = 8, 0.25  # the feature of outs that a hand needs, and eight of them with a weak pair
_DOUBT = 0.5  # standard errors
_SOFTNESS = 0.25  # A lead of this many standard errors makes a way e times as likely.


def played_on(played: Played, deals: RolloutDeals, hero: int, terms: Settlement) -> list[Floats]:
    """[deal, kind of `Payoffs`, seat] from one start: if the hero plays on well, and then if they give up.

    There is only the first where the hero has nothing left to decide.
    """
    stacks, live = played.stacks[:, 0], played.live[:, 0]
    if not played.rivals.any():
        return [np.stack(_payoffs(stacks[:, 0], live[:, 0], deals.strengths, terms), axis=1)]
    strengths = deals.strengths.repeat(len(WAYS), axis=0)
    paid = _payoffs(stacks.reshape(strengths.shape), live.ravel(), strengths, terms)
    chips, values = (part[:, hero].reshape(live.shape) for part in (paid.chips, paid.value))
    pot = terms.root.in_play * values.std() / (chips.std() or 1)
    chances = _way_chances(values / (pot or 1), _groups(played, deals, hero))[:, None]
    well, given_up = np.empty((2, len(stacks), len(paid), stacks.shape[2]))
    for kind, part in enumerate(paid):
        by_way = part.reshape(stacks.shape)
        given_up[:, kind] = last = by_way[:, _GIVE_UP]
        # As a change from giving up, so that what no way changes stays exact.
        well[:, kind] = last + (chances @ (by_way - last[:, None]))[:, 0]
    return [well, given_up]


def _payoffs(stacks: Floats, live: Ints, strengths: Ints, terms: Settlement) -> Payoffs:
    value = chips = stacks - terms.root.stacks
    if terms.icm and terms.icm.payouts:
        takers, unit = None, terms.root.in_play
        if any(terms.bounties):
            shown = np.where(live[:, None] >> np.arange(stacks.shape[1]) & 1, strengths, -1)
            takers = takers_by_strength(shown, terms.began())
        alike = (stacks / unit).round(9) * unit
        value = seat_values(alike, terms.icm, terms.began(), terms.bounties, takers)
    return Payoffs(chips, value, 1.0 * (stacks <= 0))


def _way_chances(values: Floats, groups: Ints) -> Floats:
    """[deal, way], from values in pots. The choice is soft, so no figure jumps where two ways are level."""
    gains = np.ascontiguousarray((values - values[:, :1]).T)

    def of_the_others(figures: Floats) -> Floats:
        return np.array([np.bincount(groups, each)[groups] for each in figures]) - figures

    variances = of_the_others(gains**2).clip(0)
    # A way must show that it beats the usual play, which is all there is to go on in a small group.
    leads = of_the_others(gains)
    leads[1:] -= _DOUBT * np.sqrt(variances[1:] + 1)
    odds = np.exp((leads - leads.max(axis=0)) / (_SOFTNESS * np.sqrt(variances.mean(axis=0) + 0.1)))
    return np.asarray((odds / odds.sum(axis=0)).T)


def _groups(played: Played, deals: RolloutDeals, hero: int) -> Ints:
    """[deal]: only what the hero knows at their next decision goes in."""
    streets, rivals = played.street[:, 0], played.rivals[:, 0].clip(0, 2)
    holdings = np.zeros(len(streets), np.int64)
    for street in np.unique(streets[rivals > 0]).tolist():
        rows = np.flatnonzero((streets == street) & (rivals > 0))
        features = hand_features(deals.boards[rows, : BOARD_SIZES[street]], deals.hands[rows, hero])
        draws = (features[:, _OUTS] > _GOOD_DRAW) & (street > 0)
        holdings[rows] = np.where(draws, len(_STRENGTHS) + 1, np.digitize(features[:, STRENGTH], _STRENGTHS))
    parts = streets, np.digitize(played.price[:, 0], _PRICES), rivals, holdings
    return np.asarray(np.ravel_multi_index(parts, (4, len(_PRICES) + 1, 3, len(_STRENGTHS) + 2)))
