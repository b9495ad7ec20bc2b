"""A hand as text for a forum or a chat. It names no player, table or site, and reads back as notes."""

from engine.cards.deck import Cards, cards_text
from engine.histories.notes.model import HERO
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import final_table, steps
from engine.histories.showdown import winnings
from engine.table.betting import BOARD_SIZES, PREFLOP, STREETS, Table

_VERBS = {"fold": "folds", "check": "checks", "call": "calls", "bet": "bets", "raise": "raises to"}
_SUITS = str.maketrans("cdhs", "♣♦♥♠")


def forum_text(hand: PlayedHand, seat: int, in_big_blinds: bool = False, until: int | None = None) -> str:
    """From `seat`, who is called Hero. With `until` it stops before that action, and gives no result away."""
    names = [HERO if at == seat else position for at, position in enumerate(hand.positions)]
    sign = hand.currency if hand.currency in ("$", "€", "£") else ""  # Notes know no others.

    def money(chips: float) -> str:
        size = round(chips / hand.big_blind if in_big_blinds else chips, 2)
        if in_big_blinds:
            return f"{size:,g}bb"
        return f"{sign}{size:,.{0 if size == int(size) else 2}f}"

    played = list(steps(hand))
    end = played[until][0] if until is not None and until < len(played) else final_table(hand)
    is_whole = until is None and not hand.stops_early
    told: list[list[str]] = [[] for _ in range(1 + (hand.street if is_whole else end.street))]
    pots, acted, passed = {end.street: end.in_play}, set[int](), set[int]()
    for before, action, after in played[:until]:
        if not told[action.street]:
            pots[action.street] = before.in_play
        if action.do == "fold" and action.street == PREFLOP and action.seat not in (*acted, seat):
            passed.add(action.seat)
            continue
        acted.add(action.seat)
        size = {"call": before.to_call, "bet": action.to, "raise": action.to}.get(action.do)
        said = f"{names[action.seat]} {_VERBS[action.do]}{f' {money(size)}' if size else ''}"
        told[action.street].append(f"{said} (all in)" if size and not after.stacks[action.seat] else said)
    if len(end.contenders) == 1 and len(told) == 1 and played[-1][1].seat in passed:
        told[PREFLOP].append("everyone else folds")

    small = hand.blind_seats[0]
    stakes = (hand.big_blind / 2 if small is None else hand.blinds[small], hand.big_blind)
    game = ["/".join(money(blind).removesuffix("bb") for blind in stakes) + " NL Hold'em"]
    if hand.tournament or in_big_blinds or not sign:
        game[0] += " tournament" if hand.tournament else " in chips"
    game += [f"{len(names)} players", f"{money(hand.stacks[seat])} deep"]
    if any(hand.antes):
        game.append(f"ante {money(max(hand.antes))} each")
    if dead := hand.dead[hand.big_blind_seat]:
        game.append(f"BB ante {money(dead)}")
    straddles = sorted((blind, at) for at, blind in enumerate(hand.blinds) if blind > hand.big_blind)
    game += [f"{hand.positions[at]} straddles {money(blind)}" for blind, at in straddles]
    stacks = [
        f"{names[at]} has {money(stack)}"
        for at, stack in enumerate(hand.stacks)
        if stack != hand.stacks[seat]
    ]
    lines = [
        ", ".join(game),
        f"Note: amounts are in {hand.currency}" if hand.currency != sign and not in_big_blinds else "",
        ", ".join(stacks),
        f"{HERO} ({hand.positions[seat]}) {_cards(hand.cards[seat])}",
        f"Preflop: {', '.join(told[PREFLOP])}" if told[PREFLOP] else "",
    ]
    for street, actions in enumerate(told[1:], 1):
        dealt = _cards(hand.board[BOARD_SIZES[street - 1] : BOARD_SIZES[street]])
        pot = money(pots.get(street, hand.total_pot) if actions or not is_whole else hand.total_pot)
        lines.append(f"{STREETS[street].capitalize()} {dealt} (pot {pot}): {', '.join(actions)}".rstrip(": "))
    if is_whole:
        lines += _result(hand, end, names, [money(won) if won > 0 else "" for won in hand.won or ()])
    elif end.actor is not None:
        price = f"{money(end.to_call)} to call, " if end.to_call else ""
        lines.append(f"Note: {names[end.actor]} to act, {price}pot {money(end.in_play)}")
    return "\n".join(filter(None, map(str.strip, lines))) + "\n"


def _result(hand: PlayedHand, end: Table, names: list[str], wins: list[str]) -> list[str]:
    shown = [at for at in end.contenders if hand.cards[at] and names[at] != HERO]
    paid = ", ".join(f"{name} wins {won}" for name, won in zip(names, wins, strict=False) if won)
    by_cards = winnings(end, hand.cards, hand.board) if len(hand.board) == 5 else None
    # A second board or a cash-out pays otherwise than these cards do, which notes cannot tell.
    is_remark = paid and by_cards and list(map(bool, by_cards)) != list(map(bool, wins))
    return [
        ", ".join(f"{names[at]} shows {_cards(hand.cards[at])}" for at in shown if len(end.contenders) > 1),
        f"Note: {paid}" if is_remark else paid,
    ]


def _cards(cards: Cards) -> str:
    return cards_text(cards).translate(_SUITS)
