"""A hand as the pictures of a replayer: one before each action, and one of the result."""

from typing import NamedTuple

from engine.cards.deck import Cards
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.replay import final_table, steps
from engine.table.betting import BOARD_SIZES, Table
from engine.table.pots import gather


class Frame(NamedTuple):
    stacks: tuple[float, ...]
    bets: tuple[float, ...]
    live: tuple[bool, ...]
    pots: tuple[float, ...]  # From earlier rounds, main pot first.
    in_play: float
    board: Cards
    latest: tuple[PlayedAction | None, ...]  # Each seat's last action in this round, or its fold.
    action: PlayedAction | None = None  # The one about to be taken; None in the last frame.
    is_decision: bool = False
    to_call: float = 0
    all_in: bool = False  # The action takes the player's last chip.


def frames(hand: PlayedHand) -> list[Frame]:
    made: list[Frame] = []
    latest: list[PlayedAction | None] = [None] * len(hand.names)
    for before, action, after in steps(hand):
        latest = _still_shown(latest, action.street)
        board, is_decision = hand.board[: BOARD_SIZES[before.street]], action.seat == before.actor
        pots = _pots(before._replace(bets=(0,) * len(latest)))
        made.append(
            Frame(
                *(before.stacks, before.bets, before.live, pots, before.in_play, board, tuple(latest)),
                action=action,
                is_decision=is_decision,
                to_call=before.to_call if is_decision else 0,
                all_in=action.do != "fold" and not after.stacks[action.seat],
            )
        )
        latest[action.seat] = action

    end, nothing = final_table(hand), (0,) * len(latest)
    if hand.stops_early:
        shown = tuple(_still_shown(latest, end.street))
        pots = _pots(end._replace(bets=nothing))
        last = Frame(end.stacks, end.bets, end.live, pots, end.in_play, hand.board, shown)
        return [*made, last._replace(is_decision=end.actor is not None)]
    ends = zip(hand.stacks, hand.put_in, hand.won or nothing, strict=True)
    stacks = tuple(stack - put_in + won for stack, put_in, won in ends)
    folds = tuple(last if last and last.do == "fold" else None for last in latest)
    return [*made, Frame(stacks, nothing, end.live, _pots(end), hand.total_pot, hand.board, folds)]


def likely_question(pictures: list[Frame], seat: int | None) -> int:
    """The frame that a hand opens on: this seat's last decision, or else the last of all."""
    turns = [turn for turn, frame in enumerate(pictures) if frame.is_decision and frame.action]
    own = [turn for turn in turns if (action := pictures[turn].action) and action.seat == seat]
    return (own or turns or [len(pictures) - 1])[-1]


def _still_shown(latest: list[PlayedAction | None], street: int) -> list[PlayedAction | None]:
    return [last if last and (last.street == street or last.do == "fold") else None for last in latest]


def _pots(table: Table) -> tuple[float, ...]:
    return tuple(pot.amount for pot in gather(table).pots)
