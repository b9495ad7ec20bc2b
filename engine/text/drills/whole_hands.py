"""Whole hands in any game, from the deal to the river, against best play or a pool.

Against best play a hand follows the game's solve, and then a quick solve of its flop. Where those do not
reach, in a rare line or a pot of three or more, and against a pool, each decision is Review's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, combo_cards, combo_of, combo_text
from engine.cards.deck import Cards, cards_text
from engine.cards.evaluator import strength
from engine.edits.options import usual_moves
from engine.opponents.population.files import PROFESSIONALS
from engine.review.decisions import PlayedSpot
from engine.review.grading import grade
from engine.review.heads_up import is_heads_up
from engine.review.ranges import spots_of
from engine.scenario.game import Node
from engine.scenario.spot import Move, opened
from engine.solver.pool_locks import PoolPlayer, at_whole_table, pool_plays
from engine.solver.preflop.onward import flop_scenario
from engine.solver.preflop.solution import Point
from engine.solver.variants import solve_soon
from engine.table.betting import BOARD_SIZES
from engine.table.pots import gather
from engine.text.drills.graded import graded_deal
from engine.text.drills.kinds import kind_in_hand
from engine.text.drills.preflop import PreflopDrill, game_notes, hand_at, setting_of
from engine.text.drills.scenes import scene_of, told
from engine.text.drills.tree import TreeDrill
from engine.text.formats import number
from engine.text.lines import opening
from engine.training.preflop import PreflopDealer
from engine.training.question import Deal, Random, draw
from engine.training.tree import Dealt
from engine.tree.profile import StrategyProfile

_STRAY = 0.01  # A hand that best play would not have brought to the flop is given this weight there.
_MOST_SKIPS = 200


class Hand(NamedTuple):
    hero: int
    combos: tuple[int, ...]  # by seat
    board: Cards  # all five
    seed: int
    moves: tuple[Move, ...] = ()
    line: str | None = ""  # in the game's solve, or None once the hand has left that


@dataclass
class WholeHands:
    """The game is in big blinds."""

    dealer: PreflopDealer
    position: str = ""
    pool: str = ""  # that the opponents play as, or none for best play
    skip_obvious: bool = False

    def deal(self, random: Random, job: Job) -> Deal:
        names, skipped = self.dealer.names, 0
        while True:
            job.check()
            deck = random.permutation(52).tolist()
            hero = names.index(self.position) if self.position else int(random.integers(len(names)))
            combos = tuple(combo_of(*deck[at : at + 2]) for at in range(0, 2 * len(names), 2))
            hand = Hand(hero, combos, tuple(deck[-5:]), int(random.integers(2**62)))
            if isinstance(found := self._go_on(hand, job), Deal):
                only_folds = [c.do for c in found.question.choices if c.right] == ["fold"]
                if not (self.skip_obvious and only_folds and skipped < _MOST_SKIPS and random.random() < 0.9):
                    return found
                skipped += 1

    def _go_on(self, hand: Hand, job: Job) -> Deal | str:
        """To the hero's next choice, or the end."""
        solution, random = self.dealer.solution, np.random.default_rng([hand.seed, len(hand.moves)])
        while True:
            job.check()
            after = hand.moves[-1].after if hand.moves else solution.tree.start
            if after.finished or not after.live[hand.hero]:
                return self.ending(hand)
            point = None if self.pool or hand.line is None else solution.at(hand.line)
            if point and point.flop and len(point.table.contenders) == 2:
                return self._play_the_flop(hand, point, random, job)
            seat = opened(after).seat
            point = point if point and point.choices and not point.rough else None
            if seat == hand.hero:
                return self._ask(hand, point, job)
            moves, chances = self._options(hand, seat, point, job)
            hand = self._after(hand, point, moves, draw(random, chances + 1e-12))

    def _options(self, hand: Hand, seat: int, point: Point | None, job: Job) -> tuple[Sequence[Move], Floats]:
        combo, table = hand.combos[seat], opened(hand.moves[-1].after) if hand.moves else None
        if point:
            return [c.move for c in point.choices], np.array([c.hands[CELL_OF[combo]] for c in point.choices])
        table = table or self.dealer.solution.tree.start
        if self.pool or (table.street and not is_heads_up(table)):
            moves, board = usual_moves(table, hand.moves), hand.board[: BOARD_SIZES[table.street]]
            return moves, pool_plays(PoolPlayer(self.pool or PROFESSIONALS), hand.moves, moves, board)[
                :, combo
            ]
        best = grade(spot := self._spot(hand, seat), job, "best play").best_play
        assert best
        return spot.moves, np.array([option.frequency for option in best.options])

    def _after(self, hand: Hand, point: Point | None, moves: Sequence[Move], at: int) -> Hand:
        return hand._replace(moves=(*hand.moves, moves[at]), line=point.choices[at].line if point else None)

    def _ask(self, hand: Hand, point: Point | None, job: Job) -> Deal | str:
        if point:
            drill = PreflopDrill(self.dealer, PROFESSIONALS)
            deal = drill.ask(self.dealer.as_solved(point), hand.combos[hand.hero])
            moves: Sequence[Move] = [choice.move for choice in point.choices]
        else:
            graded = grade(self._spot(hand, hand.hero), job, "both" if self.pool else "best play")
            deal, moves = graded_deal(graded, own_range=not self.pool), graded.spot.moves
        if len(moves) == 1:
            return self._go_on(self._after(hand, point, moves, 0), job)
        return replace(deal, then=lambda at, job: self._go_on(self._after(hand, point, moves, at), job))

    def _spot(self, hand: Hand, seat: int) -> PlayedSpot:
        game, street = self.dealer.solution.game, opened(hand.moves[-1].after).street if hand.moves else 0
        played = hand_at(game, hand.moves, hand.board[: BOARD_SIZES[street]], hand.combos[seat])
        *_, spot = spots_of(played, seat, setting_of(game, self.pool or PROFESSIONALS), streets=(street,))
        return spot

    def _play_the_flop(self, hand: Hand, point: Point, random: Random, job: Job) -> Deal | str:
        seats, reaches = point.table.contenders, point.reaches.copy()
        for seat in seats:
            cell = CELL_OF[hand.combos[seat]]
            reaches[seat, cell] = max(reaches[seat, cell], _STRAY * reaches[seat].max())
        game, flop = self.dealer.solution.game, cards_text(hand.board[:3])
        scenario = flop_scenario(game, replace(point, reaches=reaches), flop, "To play").but(title="")
        later = _Later(solve_soon(scenario, job).play)
        later.hands, later.hand = self, hand
        return later.play_out(
            dict(enumerate(hand.combos[seat] for seat in seats)), seats.index(hand.hero), random, job
        )

    def ending(self, hand: Hand) -> str:
        names, hero, table = self.dealer.names, hand.hero, hand.moves[-1].after
        since = max((at for at, move in enumerate(hand.moves) if move.seat == hero), default=-1) + 1
        said = [f"{opening(told(move, names, hero, 1))}." for move in hand.moves[since:] if move.do != "fold"]
        if not table.live[hero]:
            return "You fold."
        rivals = [seat for seat in table.contenders if seat != hero]
        if rivals:
            said.append(f"The board is {cards_text(hand.board)}.")
            said += [f"{names[seat]} has {combo_text(hand.combos[seat])}." for seat in rivals]
        made = {seat: strength(combo_cards(hand.combos[seat]) + hand.board) for seat in table.contenders}
        pots = gather(table)
        net = (
            table.stacks[hero]
            + pots.uncalled[hero]
            - self.dealer.solution.game.stacks[self.dealer.solution.game.order[hero]]
        )
        for amount, eligible in pots.pots:
            winners = [seat for seat in eligible if made[seat] == max(made[each] for each in eligible)]
            net += amount / len(winners) * (hero in winners)
        rake = " before rake" * bool(self.dealer.solution.game.rake and net > 0 and table.street)
        won = f"{'win' if net >= 0 else 'lose'} {number(abs(net), 1)} bb{rake}"
        return " ".join([*said, f"You {won}." if rivals else f"No one calls, and you {won}."])


class _Later(TreeDrill):
    """A flop's solve seats only two, so its questions are moved to the table that was dealt in."""

    hands: WholeHands
    hand: Hand

    def _like(self, play: StrategyProfile, line: str | None) -> Self:
        later = super()._like(play, line)
        later.hands, later.hand = self.hands, self.hand
        return later

    def ask(self, node: Node, cards: Cards, combo: int) -> Deal:
        deal, game = super().ask(node, cards, combo), self.hands.dealer.solution.game
        moves, board = at_whole_table(self.hand.moves, node.moves), self.game.spot.board + cards
        table, names = opened(moves[-1].after), self.hands.dealer.names
        scene = scene_of(names, table, moves, board, combo_cards(combo), 1.0, game_notes(game))
        moved = {"scene": scene, "kind": kind_in_hand(hand_at(game, moves, board, combo), len(moves))}
        in_full = deal.in_full
        return Deal(deal.question.but(**moved), in_full and (lambda job: in_full(job).but(**moved)))

    def _ending(self, node: Node, hands: Dealt, hero: int) -> str:
        board = self.game.spot.board + self._cards(node, hands)
        out = {*board, *(card for seat in node.table.contenders for card in self._held(hands, seat))}
        rest = np.random.default_rng(self.hand.seed).permutation(
            [card for card in range(52) if card not in out]
        )
        moves = tuple(at_whole_table(self.hand.moves, node.moves))
        return self.hands.ending(self.hand._replace(moves=moves, board=(*board, *rest.tolist())[:5]))

    def _held(self, hands: Dealt, seat: int) -> Cards:
        return combo_cards(int(self._combos[seat][hands.held[seat]]))
