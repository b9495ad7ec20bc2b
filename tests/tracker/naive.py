"""The statistics, counted straight from their definitions for one seat of one hand."""

from phevaluator import evaluate_cards

from engine.histories.replay import decisions

NAMES = ("", "flop", "turn", "river")
WORST_STRAIGHT = 1609  # As the peer ranks hands, from 1 for the best.


def c_bettor(taken, street):
    """Who may c-bet this street."""
    aggressors = [each.action.seat for each in on(taken, street - 1) if each.action.do in ("bet", "raise")]
    if street == 1:
        return aggressors[-1] if aggressors else None
    return aggressors[0] if aggressors == [c_bettor(taken, street - 1)] else None


def on(taken, street):
    return [each for each in taken if each.action.street == street]


def is_air(cards, board):
    """The cards pair nothing and make nothing, or the board plays."""
    with_them, without = evaluate_cards(*cards, *board), evaluate_cards(*board)
    ranks = [card // 4 for card in cards]
    unpaired = ranks[0] != ranks[1] and not set(ranks) & {card // 4 for card in board}
    return with_them == without or (unpaired and with_them > WORST_STRAIGHT)


def rivals(hand, seat):
    """The position of the first raiser whom the seat faced, and the others who saw the flop with it."""
    last = max(
        (at for at, each in enumerate(hand.actions) if each.seat == seat and not each.street), default=0
    )
    raisers = [each.seat for each in hand.actions[:last] if each.do == "raise" and each.seat != seat]
    gone = {each.seat for each in hand.actions if each.do == "fold" and not each.street}
    others = set(range(len(hand.names))) - gone - {seat} if hand.board and seat not in gone else set()
    return hand.positions[raisers[0]] if raisers else None, others


def chances(hand, seat):
    """Each as `(key, whether it was taken)`."""
    taken, position = list(decisions(hand)), hand.positions[seat]
    if own := [each.action.do for each in on(taken, 0) if each.action.seat == seat]:
        yield "vpip", "call" in own or "raise" in own
        yield "pfr", "raise" in own
    for at, (table, _, (actor, do, _, street, _), _) in enumerate(taken):
        if actor != seat:
            continue
        before = [each.action for each in on(taken[:at], street) if each.action.do != "fold"]
        raisers = [action.seat for action in before if action.do in ("bet", "raise")]
        able = "raise" in table.legal or do == "raise"
        if street == 0:
            if not before and position != "BB" and do != "check":
                yield "limp", do == "call"
                yield "open", do == "raise"
            if len(raisers) == 1:
                yield "call_open", do == "call"
                yield "fold_to_open", do == "fold"
                if able and before[-1].do == "call":
                    yield "squeeze", do == "raise"
            if len(raisers) == 3 and raisers[1] == seat:
                yield "fold_to_four_bet", do == "fold"
            if not before and position in ("CO", "BTN", "SB"):
                yield "steal", do == "raise"
            if len(raisers) == 1 and able:
                yield "three_bet", do == "raise"
            stolen = len(before) == len(raisers) == 1 and hand.positions[raisers[0]] in ("CO", "BTN", "SB")
            if stolen and position in ("SB", "BB"):
                yield "blind_defence", do != "fold"
                yield f"defend_{position.lower()}", do != "fold"
            if len(raisers) == 2 and raisers[0] == seat:
                yield "fold_to_three_bet", do == "fold"
                if able:
                    yield "four_bet", do == "raise"
            continue
        if not raisers and c_bettor(taken, street) == seat:
            yield f"c_bet_{NAMES[street]}", do == "bet"
        raiser, flop = c_bettor(taken, 1), [each.action for each in on(taken, 1)]
        has_chips = raiser is not None and table.stacks[raiser] > 1e-9
        if (
            street == 1
            and not raisers
            and has_chips
            and raiser not in [each.seat for each in before] + [seat]
        ):
            yield "donk_bet", do == "bet"
        checked_through = raiser in [each.seat for each in flop] and all(each.do != "bet" for each in flop)
        if street == 2 and not raisers and checked_through and seat <= raiser:
            yield "delayed_c_bet" if seat == raiser else "probe", do == "bet"
        if street == 3 and len(raisers) == 1:
            yield "fold_to_river_bet", do == "fold"
        if street == 3 and not raisers and hand.face_up[seat] and is_air(hand.cards[seat], hand.board):
            yield "river_bluff", do == "bet"
        if raisers == [c_bettor(taken, street)]:
            yield f"fold_to_c_bet_{NAMES[street]}", do == "fold"
        if [action.do for action in before if action.seat == seat] == ["check"] and able:
            yield "check_raise", do == "raise"
            if street == 1:
                yield "check_raise_flop", do == "raise"
    river = [each for each in on(taken, 3) if each.action.seat == seat]
    bets = any(each.action.do in ("bet", "raise") for each in river)
    if bets or any({"bet", "raise"} & set(each.table.legal) for each in river):
        yield "river_aggression", bets
    folds = {action.seat: action.street for action in hand.actions if action.do == "fold"}
    if hand.board and folds.get(seat) != 0:
        shown = seat not in folds and len(folds) < len(hand.names) - 1
        yield "wtsd", shown
        if hand.won or seat in folds:
            yield "wwsf", bool(hand.won and hand.won[seat])
            if shown:
                yield "wsd", hand.won[seat] > 0
