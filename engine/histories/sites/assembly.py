"""From a transcript to a `PlayedHand`: who was dealt in, in what order, and whether the play holds up."""

import math
from collections.abc import Iterator

from engine.base.errors import InputError
from engine.cards.deck import Cards
from engine.histories.currencies import PLAY_MONEY
from engine.histories.played_hand import PlayedHand
from engine.histories.referee import (
    SLACK,
    Betting,
    Posts,
    check_cards,
    check_seat_count,
    referee,
    split_antes,
)
from engine.histories.sites.audit import audit, check_ending
from engine.histories.sites.finishes import stated_in
from engine.histories.sites.grammar import Room
from engine.histories.sites.transcript import Occupant, Transcript
from engine.table.betting import PREFLOP


def assemble(room: Room, hand: Transcript, ordinal: int = 0) -> PlayedHand:
    check_ending(room, hand)
    board = _board(hand)
    ring = [player for player in hand.players if player.dealt_in or player.collected or player.credited]
    check_seat_count(len(ring))
    bomb_pot = _is_bomb_pot(hand, ring)
    hero_folded = any(who is hand.hero and claim == "fold" for who, claim, _, _ in hand.moves)
    players, posts, betting = _replay(hand, ring, board, bomb_pot, room.stops_at_hero_fold and hero_folded)
    cards = tuple(player.hole_cards for player in players)
    check_cards(cards, board)
    if bomb_pot:
        hand.note("bomb pot")
    if len(hand.boards) > 1:
        hand.note("run twice" if len(hand.boards) == 2 and not bomb_pot else f"{len(hand.boards)} boards")
    account = audit(room, hand, players, betting, posts.big_blind)
    bounties, progressive = _bounties(hand, players)
    hero = hand.hero or _recorder(players)
    play_money = hand.play_money or hand.currency == PLAY_MONEY
    cash_outs = tuple(
        (seat, player.cash_out_street or betting.actions[-1].street)
        for seat, player in enumerate(players)
        if betting.actions and (player.cashed_out is not None or player.cash_out_street is not None)
    )
    return PlayedHand(
        hand.site or room.name,
        *posts,
        betting.actions,
        betting.board,
        cards,
        tuple(player.face_up for player in players),
        betting.put_in,
        account.won,
        betting.total_pot,
        account.rake,
        hand.seats_listed,
        hero=players.index(hero) if hero in players else None,
        fees=account.fees,
        house_chips=hand.house_chips,
        difference=account.difference,
        other_boards=tuple(hand.boards[1:]),
        idle_stacks=tuple(player.stack for player in hand.players if player.stack and player not in players),
        anonymous=hand.anonymous,
        number=hand.number,
        time=hand.time,
        table=hand.table,
        tournament=hand.tournament,
        currency="" if play_money or hand.tournament else hand.currency,
        group=hand.tournament or f"{hand.table} {hand.time[:10]}",
        note=", ".join(hand.notes),
        ordinal=ordinal,
        bounties=bounties,
        progressive=progressive,
        stops_early=betting.stops_early,
        bomb_pot=bomb_pot,
        own_number=hand.own_number,
        utc_offset=hand.utc_offset,
        play_money=play_money,
        cash_outs=cash_outs,
        stated=stated_in(hand, hero.name if hero else None) if hand.tournament else None,
    )


def _bounties(hand: Transcript, players: list[Occupant]) -> tuple[tuple[float, ...], bool]:
    """Sites print a bounty beside each seat where it can grow. A fixed one is the middle of `$2+$1+$0.30`."""
    if not hand.tournament:
        return (), False
    text = "\n".join(hand.lines)
    if any(printed := tuple(player.bounty for player in players)):
        return printed, len(set(printed)) > 1 or "bounty for eliminating" not in text
    if len(hand.buy_in) == 3 and hand.buy_in[1] and "own bounty increases" not in text:
        return (hand.buy_in[1],) * len(players), False
    return (), False


def _board(hand: Transcript) -> Cards:
    """The summary has the last word on the flop's order, and some sites deal an all-in's cards only there."""
    dealt, stated = hand.boards[0], (hand.summary_board or ())[:5]
    if len(stated) < len(dealt):
        return dealt
    if dealt and (set(stated[:3]) != set(dealt[:3]) or stated[3 : len(dealt)] != dealt[3:]):
        raise InputError("the summary's board is not the one that was dealt")
    return stated


def _is_bomb_pot(hand: Transcript, ring: list[Occupant]) -> bool:
    """Everyone antes, no one posts a blind, and there is nothing to decide before the flop."""
    bomb_pot = False
    if not any(player.blind for player in ring):
        later = [move for move in hand.moves if move[3] > PREFLOP or move[1] != "check"]
        starts_on_flop = later[0][3] > PREFLOP if later else not hand.tournament
        if bomb_pot := starts_on_flop and all(player.ante for player in ring):
            hand.moves = later
        elif not any(player.ante >= player.stack for player in ring):
            raise InputError("no blind is posted, and the hand is not a bomb pot")
    if hand.bets_on_two_boards and not bomb_pot:
        raise InputError("the game is not No-Limit Hold'em: there is betting on two boards")
    return bomb_pot


def _recorder(players: list[Occupant]) -> Occupant | None:
    seen = [player for player in players if player.face_up]
    return seen[0] if len(seen) == 1 else next((player for player in seen if player.name == "Hero"), None)


def _replay(
    hand: Transcript, ring: list[Occupant], board: Cards, bomb_pot: bool, may_stop: bool
) -> tuple[list[Occupant], Posts, Betting]:
    """A dead button or a straddle can bend the order of play, so each order that sites use is tried."""
    faults = []
    for players, first in _orders(hand, ring):
        posts = _posts(hand, players, first)
        seat = {player: at for at, player in enumerate(players)}
        moves = [(seat[who], claim, to, street, at) for at, (who, claim, to, street) in enumerate(hand.moves)]
        absent = [seat[player] for player in players if player.has_left]
        try:
            betting = referee(
                posts, moves, board, hand.house_chips, absent, bomb_pot=bomb_pot, may_stop=may_stop
            )
            return players, posts, betting
        except InputError as fault:
            faults.append(str(fault))
    raise InputError(faults[0])


def _orders(hand: Transcript, ring: list[Occupant]) -> Iterator[tuple[list[Occupant], int]]:
    """The players in their order after the flop, and who is first before it."""
    small, big = hand.small_poster, hand.big_poster
    leaders = [big if len(ring) == 2 else small or big]
    if (button := hand.button) is not None:
        by_button = min(ring, key=lambda player: player.seat <= button)
        leaders.insert(len(leaders) if small else 0, by_button)
    if hand.moves and hand.moves[0][3] > PREFLOP:  # A bomb pot, perhaps with no button named.
        leaders.append(hand.moves[0][0])
    for leader in dict.fromkeys(filter(None, [*leaders, small])) or ring[:1]:
        players = ring[ring.index(leader) :] + ring[: ring.index(leader)]
        last = hand.straddler or big or players[len(players) > 2]
        firsts = [(players.index(last) + 1) % len(players)]
        if hand.moves and hand.moves[0][3] == 0 and (hand.straddler or sum(p.blind > 0 for p in ring) != 2):
            firsts.append(players.index(hand.moves[0][0]))
        for first in dict.fromkeys(firsts):
            yield players, first


def _stack(player: Occupant) -> float:
    """partypoker keeps only seven digits, so a very large all-in can miss the stack by a few chips."""
    return player.spent if SLACK < abs(player.spent - player.stack) < player.stack * 2e-7 else player.stack


def _posts(hand: Transcript, players: list[Occupant], first: int) -> Posts:
    stacks = tuple(min(_stack(player), hand.cap or math.inf) for player in players)
    if 0 in stacks:
        raise InputError(f"the stack of {players[stacks.index(0)].name} is not recorded")
    antes, for_the_table = split_antes([round(player.ante, 6) for player in players], stacks)
    dead = tuple(round(player.dead + ante, 6) for player, ante in zip(players, for_the_table, strict=True))
    big = hand.big_poster
    if big and big.ante + big.dead + big.blind < big.stack - SLACK and big is not hand.straddler:
        big_blind = big.blind  # Headers lag behind a new level, or give only the buy-in.
    else:
        small = hand.small_poster.blind if hand.small_poster else 0
        big_blind = hand.big_blind or max(2 * small, big.blind if big else 0)
    if big_blind <= 0 and not any(player.blind for player in players):
        big_blind = max(player.ante for player in players)
        hand.note("the blinds are not recorded, so the ante stands for the big blind")
    if big_blind <= 0:
        raise InputError("the size of the big blind is not given")
    big_blind_seat = int(players[0] is not big) if big else int(len(players) > 2)
    names, blinds = tuple(player.name for player in players), tuple(player.blind for player in players)
    return Posts(names, stacks, antes, dead, blinds, big_blind, big_blind_seat, first)
