"""What each card that can come next does to a line's equities, and to its EV."""

from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.showdowns.line_equity import USUAL_TRIALS, field_at
from engine.base.arrays import Floats, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.deck import Cards
from engine.equity.by_board import sample_winners, sweep_winners
from engine.equity.result import standard_errors, winners_shares
from engine.tree.analysis import Analysis
from engine.tree.runouts import with_next_card
from engine.tree.view import View


@dataclass(frozen=True, eq=False)
class NextCards:
    """Arrays end in the 52 cards, with NaN for those that cannot come."""

    line: str
    board: Cards  # before the card
    stepped: Cards  # the part of that board that was dealt since the root
    steps_in: bool  # the tree deals this card, so that it can be stepped into
    seats: tuple[int, ...]
    chances: Floats
    equities: Floats  # [seat among `seats`, card]
    errors: Floats | None  # likewise, if sampled
    evs: Floats | None  # the hero's, if the line itself goes on to this card

    def mean(self, figures: Floats) -> float:
        chances = np.where(np.isfinite(figures), np.nan_to_num(self.chances), 0)
        return float(np.nan_to_num(figures) @ chances / chances.sum())


def next_cards(analysis: Analysis, line: str, cards: Cards = (), job: Job | None = None) -> NextCards | None:
    """For the first card that is not known at the line, or for the one just stepped into there.

    None before the flop, and when the scenario starts on the river.
    """
    game, runouts, job = analysis.game, analysis.play.dealer.runouts, job or Job()
    node, root = game.node(line), game.spot.board
    dealt = runouts.boards[node.depth].shape[1]
    board = root + cards[: dealt - len(root)]
    if len(board) == dealt > max(3, len(root)) and (node.deals or dealt == 5):
        board = board[:-1]
    if len(board) not in (3, 4):
        return None
    stepped = board[len(root) :]
    view = View(analysis.play, node, node.depth, stepped, job)
    field = field_at(view)
    if dealt == len(board):
        field = replace(field, boards=with_next_card(field.boards, field.dead))

    by_row = (
        sweep_winners(field, job)[..., None] if field.can_sweep else sample_winners(field, USUAL_TRIALS, job)
    )
    sums = np.zeros((52, *by_row.shape[1:]))
    np.add.at(sums, field.boards[:, len(board)], by_row)
    masses = sums[..., 0].sum(axis=1)
    comes = masses > 1e-12 * masses.max()
    if not comes.any():
        raise InputError("no deal of the ranges gets here on these cards", line)
    equities = ratio((sums[..., 0] @ winners_shares(field.contenders)).T, masses * comes).clip(0, 1)
    errors = None
    if not field.can_sweep and field.contenders > 1:
        errors = np.full(equities.shape, np.nan)
        errors[:, comes] = np.transpose([standard_errors(own) for own in sums[comes]])

    evs = None
    if node.deals and dealt == len(board) + 1:
        evs = np.full(52, np.nan)
        for (card,), (_, ev) in analysis.by_card(line, stepped).items():
            evs[card] = ev
    chances = np.where(comes, masses / masses.sum(), np.nan)
    steps_in = runouts.boards[game.depth].shape[1] > len(board)
    return NextCards(line, board, stepped, steps_in, view.live, chances, equities, errors, evs)
