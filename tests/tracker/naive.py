"""The statistics, counted straight from their definitions for one seat of one hand."""

from engine.histories.replay import decisions

NAMES = ("", "flop", "turn", "river")


def c_bettor(taken, street):
    """Who may c-bet this street."""
    aggressors = [each.action.seat for each in on(taken, street - 1) if each.action.do in ("bet", "raise")]
    if street == 1:
        return aggressors[-1] if aggressors else None
    return aggressors[0] if aggressors == [c_bettor(taken, street - 1)] else None


def on(taken, street):
    return [each for each in taken if each.action.street == street]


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
        if raisers == [c_bettor(taken, street)]:
            yield f"fold_to_c_bet_{NAMES[street]}", do == "fold"
        if [action.do for action in before if action.seat == seat] == ["check"] and able:
            yield "check_raise", do == "raise"
            if street == 1:
                yield "check_raise_flop", do == "raise"
    folds = {action.seat: action.street for action in hand.actions if action.do == "fold"}
    if hand.board and folds.get(seat) != 0:
        shown = seat not in folds and len(folds) < len(hand.names) - 1
        yield "wtsd", shown
        if hand.won or seat in folds:
            yield "wwsf", bool(hand.won and hand.won[seat])
            if shown:
                yield "wsd", hand.won[seat] > 0
