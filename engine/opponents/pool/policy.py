"""The `pool` policy: each hand acts as the population would with it, shifted by the profile and the read."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import spread
from engine.base.places import faults_in
from engine.cards.deck import Cards
from engine.opponents.pool.betting import ACTIONS, SIZES, action_weights, states_along
from engine.opponents.pool.network import HABIT_COLUMN, chances_by_kind, offsets_of, read_hands
from engine.opponents.pool.reading import against_habits, chances_given, widened
from engine.opponents.pool.trust import trust
from engine.opponents.population.files import load_pool
from engine.opponents.population.model import CALL, FOLD, KIND_OF, RAISE, nearest_kind
from engine.opponents.population.pool import Pool
from engine.opponents.situation import Situation
from engine.scenario.game import Game
from engine.scenario.model import Scenario
from engine.scenario.spot import Move
from engine.table.betting import Table

_BOARDS_AT_ONCE = 49


def pool_of(scenario: Scenario) -> Pool:
    with faults_in("population"):
        return load_pool(scenario.population)


def offsets_in(scenario: Scenario) -> Floats:
    """[seat, trait]"""
    return np.array([offsets_of(player.profile, player.read) for player in scenario.players])


def history_against_habits(game: Game, seat: int) -> list[Move]:
    """The seat's `pool` actions in the history that its read rules out."""
    scenario, spot = game.scenario, game.spot
    states, offsets = states_along(spot.start, spot.history, scenario.names), offsets_in(scenario)[seat]
    broken = against_habits(pool_of(scenario), offsets, seat, states, spot.history, spot.board)
    return [
        move
        for move, entry in zip(spot.history, scenario.history, strict=True)
        if move in broken and entry.policy == "pool"
    ]


def trust_in(situation: Situation, made: Move | None = None) -> float:
    scenario = situation.scenario
    read = scenario.players[situation.seat].read
    return trust(scenario.population, scenario.game, situation.table, situation.past, read, made)


def probabilities(situation: Situation) -> Floats:
    scenario, past, boards = situation.scenario, situation.past, situation.boards
    player, options = scenario.players[situation.seat], situation.options
    pool, offsets = pool_of(scenario), offsets_of(player.profile, player.read)
    betting = past[0].before if past else situation.table, past, tuple(scenario.names)
    # In the history a bet stands for its own size alone, so there the actions do not sum to 1.
    did = KIND_OF[scenario.history[len(past)].do] if len(past) < len(scenario.history) else None
    sized = did == RAISE
    # Sizes are widened, and habits set aside, by what the range holds. Otherwise each hand acts alone.
    if len(boards) == 1 and not sized and (did is None or not offsets[HABIT_COLUMN:].any()):
        board, traits = tuple(boards[0].tolist()), tuple(offsets.tolist())
        return _every_hand(pool, board, traits, options, *betting).take(situation.hands, axis=2)
    state = states_along(*betting)[-1:]
    shares = action_weights(state.repeat(len(options)), options) if sized else action_shares(options)
    chances = np.empty(
        (len(shares), len(boards), len(situation.hands)), np.float32 if len(boards) > 52 else float
    )

    def fill(first: int) -> None:
        for row in range(first, min(first + _BOARDS_AT_ONCE, len(boards))):
            hands = read_hands(pool, boards[row], situation.hands)
            by_kind = chances_given(pool, state, hands, offsets, did)
            taken = shares.dot(by_kind)
            if sized:
                taken = widened(taken, by_kind)
            chances[:, row] = taken[:, hands.kind_of]

    spread(fill, range(0, len(boards), _BOARDS_AT_ONCE), situation.job)
    return chances


@lru_cache(maxsize=256)  # An edit to a range leaves all of this as it was.
def _every_hand(
    pool: Pool,
    board: Cards,
    offsets: tuple[float, ...],
    options: tuple[Move, ...],
    start: Table,
    past: tuple[Move, ...],
    names: tuple[str, ...],
) -> Floats:
    """[option, 1, combo]"""
    hands, state = _read_board(pool, board), states_along(start, past, names)[-1:]
    by_kind = chances_by_kind(pool, state, hands, np.array(offsets))
    return np.asarray(action_shares(options).dot(by_kind)[:, None, hands.kind_of])


_read_board = lru_cache(maxsize=16)(read_hands)


def action_shares(options: Sequence[Move]) -> Floats:
    """[option, action]: where each of the pool's actions goes. One not listed goes to the nearest."""
    table = options[0].before
    kinds, level, most = tuple(KIND_OF[option.do] for option in options), table.level, table.covering_to
    pot, several = table.in_play + table.to_call or 1, kinds.count(RAISE) > 1
    return _shares(kinds, tuple((min(option.to, most) - level) / pot if several else 0 for option in options))


def pruned_shares(options: Sequence[Move]) -> Floats:
    """The same where a solver's tree leaves out the call: those hands fold rather than raise."""
    shares = action_shares(options).copy()
    if all(KIND_OF[option.do] != CALL for option in options):
        shares[:, CALL] = shares[:, FOLD]
    return shares


@lru_cache(maxsize=512)
def _shares(listed_kinds: tuple[int, ...], raised: tuple[float, ...]) -> Floats:
    kinds, shares = np.array(listed_kinds), np.zeros((len(raised), ACTIONS))
    sizes = np.log(np.maximum(raised, 1e-9))
    for kind, actions in ((FOLD, [FOLD]), (CALL, [CALL]), (RAISE, [*range(RAISE, ACTIONS)])):
        takers = np.flatnonzero(kinds == nearest_kind(kind, kinds))
        listed, which, ties = np.unique(sizes[takers], return_inverse=True, return_counts=True)
        wanted = np.log(SIZES[: len(actions)])
        parts = np.array([np.interp(wanted, listed, unit) for unit in np.eye(len(listed))])
        shares[np.ix_(takers, np.array(actions))] = (parts / ties[:, None])[which]
    shares.flags.writeable = False
    return shares
