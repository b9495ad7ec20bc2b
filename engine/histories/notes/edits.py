"""Entering a hand at a drawn table. Each click changes a `Note`, which is written out and read again, so
the table and the text cannot disagree."""

import re
from dataclasses import replace

from engine.histories.notes.dealer import NoteProgress
from engine.histories.notes.model import HERO, Amount, Note, NotedAction, NotedCards, NotedRound, Verb
from engine.histories.notes.reading import follow_note
from engine.histories.notes.reads import reads_words
from engine.histories.notes.seating import USUAL_SEATS, positions_at
from engine.histories.replay import steps
from engine.table.betting import STREETS, chips_text

_VERBS = {"fold": "folds", "check": "checks", "call": "calls", "all-in": "all in"}


def spelled_out(progress: NoteProgress) -> Note:
    """The note up to any fault, with nothing left to be inferred: every action is there, by position."""
    note, hand = progress.note, progress.hand
    if hand is None or progress.table is None:
        return note
    positions = hand.positions
    actions: list[list[NotedAction]] = [[] for _ in range(progress.table.street + 1)]
    for _, action, after in steps(hand):
        do: Verb = "raise" if action.do == "bet" else action.do
        do = "all-in" if do == "raise" and not after.stacks[action.seat] else do
        actions[action.street].append(
            NotedAction(positions[action.seat], do, Amount(action.to) if do == "raise" else None)
        )
    stack = note.stack or Amount(max(hand.stacks, key=hand.stacks.count))
    usual = stack.size * (hand.big_blind if stack.unit else 1)
    order = sorted(range(len(positions)), key=lambda seat: hand.blinds[seat])
    held = {positions[progress.seats[who]]: said for who, said in note.held.items() if who in progress.seats}
    return replace(
        note,
        seats=len(positions),
        stack=Amount(usual),
        stacks=tuple(
            NotedAction(p, "all-in", Amount(s))
            for p, s in zip(positions, hand.stacks, strict=True)
            if s != usual
        ),
        straddles=tuple(
            NotedAction(positions[seat], "raise", Amount(hand.blinds[seat]))
            for seat in order
            if hand.blinds[seat] > hand.big_blind
        ),
        seated={} if hand.hero is None else {HERO: NotedAction(positions[hand.hero], "check")},
        held=held,
        rounds=tuple(
            NotedRound(each.dealt, tuple(done)) for each, done in zip(note.rounds, actions, strict=False)
        ),
        winners=tuple(NotedAction(positions[seat], "check") for seat in sorted(progress.winners)),
        reads=progress.reads,
        ways=None,
        pots={},
        tournament=bool(hand.tournament),
        currency=hand.currency,
    )


def written(note: Note) -> str:
    """The text of a note that is spelled out."""
    assert note.blinds
    hero = note.seated[HERO].who if HERO in note.seated else None

    def money(amount: Amount | None, sign: str = "") -> str:
        if not amount:
            return ""
        size = re.sub(r"\.\d{3}$", r"\g<0>0", chips_text(amount.size))  # 1.125 would be read as 1,125.
        return size + amount.unit if amount.unit else sign + size

    def name(position: str) -> str:
        return HERO if position == hero else position

    kind = " tournament" if note.tournament else "" if note.currency else " chips"
    kind += " online" if note.online else ""
    table = ["/".join(money(Amount(blind), note.currency) for blind in note.blinds) + kind]
    table += [f"{note.seats} players", f"{money(note.stack, note.currency)} deep"]
    if note.ante:
        table.append(f"ante {money(note.ante)} each")
    if note.big_blind_ante:
        table.append(f"BB ante {money(note.big_blind_ante)}")
    table += [f"{noted.who} straddles {money(noted.amount)}" for noted in note.straddles]
    table += [f"{noted.who} has {money(noted.amount)}" for noted in note.stacks]
    lines = [", ".join(table)]
    lines += [f"{HERO} {hero} {cards_words(note.held.get(hero, NotedCards()), '')}".strip()] if hero else []
    for street, (dealt, actions) in enumerate(note.rounds):
        told, spoken, has_bet = [], set[str](), not street
        for at, noted in enumerate(actions):
            followed = len(note.rounds) > 1 or any(later.do != "fold" for later in actions[at:])
            if street or noted.do != "fold" or noted.who in (*spoken, hero) or not followed:
                verb = _VERBS.get(noted.do) or f"{'raises to' if has_bet else 'bets'} {money(noted.amount)}"
                told.append(f"{name(noted.who)} {verb}")
            spoken.add(noted.who)
            has_bet = has_bet or noted.do in ("raise", "all-in")
        if street or told:
            heading = f"{STREETS[street]} {cards_words(dealt)}" if street else "pre"
            lines.append(f"{heading}: {', '.join(told)}".strip())
    lines += [f"{who} shows {cards_words(said, '')}" for who, said in note.held.items() if who != hero]
    lines += [f"{name(noted.who)} wins" for noted in note.winners]
    return "\n".join([*lines, *reads_words(note.reads), *(f"# {remark}" for remark in note.remarks)])


def cards_words(said: NotedCards, between: str = " ") -> str:
    if len(set(said.pattern)) == 1:  # as in `K94hh`
        return "".join(card[0] for card in said.cards) + said.pattern
    return f"{between.join(said.cards)} {said.pattern}".strip()


def fitted(note: Note) -> tuple[str, int]:
    """The text of as much as can still be played, and the count of actions that cannot."""
    progress = follow_note(text := written(note))
    if not progress.fault:
        return text, 0
    if progress.hand is None:
        raise progress.fault
    kept = spelled_out(progress)
    return written(kept), max(0, sum(len(each.actions) for each in note.rounds) - len(progress.hand.actions))


def with_action(note: Note, noted: NotedAction, instead_of: int | None = None) -> Note:
    """One more action, or another in the place of one that is counted from the start of the hand."""
    rounds = list(note.rounds)
    street, at = len(rounds) - 1, len(rounds[-1].actions)
    if instead_of is not None:
        street, at = [(s, at) for s, each in enumerate(rounds) for at in range(len(each.actions))][instead_of]
    actions = rounds[street].actions
    rounds[street] = rounds[street]._replace(actions=(*actions[:at], noted, *actions[at + 1 :]))
    return replace(note, rounds=tuple(rounds))


def with_board(note: Note, street: int, dealt: NotedCards) -> Note:
    actions = note.rounds[street].actions if street < len(note.rounds) else ()
    return replace(
        note, rounds=(*note.rounds[:street], NotedRound(dealt, actions), *note.rounds[street + 1 :])
    )


def with_hero(note: Note, position: str) -> Note:
    """The hero's cards move too."""
    old = note.seated[HERO].who if HERO in note.seated else ""
    held = {
        position if who == old else who: said
        for who, said in note.held.items()
        if who == old or who != position
    }
    return replace(note, seated={HERO: NotedAction(position, "check")}, held=held)


def with_stack(note: Note, position: str, stack: float) -> Note:
    others = (noted for noted in note.stacks if noted.who != position)
    return replace(note, stacks=(*others, NotedAction(position, "all-in", Amount(stack))))


def with_kind(note: Note, tournament: bool) -> Note:
    """A tournament is played for chips, and has no straddle."""
    if tournament:
        return replace(note, tournament=True, currency="", straddles=())
    return replace(note, tournament=False, currency=note.currency or "$")


def with_unread(note: Note, progress: NoteProgress, text: str) -> Note:
    """Keeps the words from a fault on as a remark, so that the table can go on and nothing typed is lost."""
    if not progress.fault or not text.strip():
        return note
    start = progress.fault.span[0] if progress.hand else 0
    start = max(text.rfind(mark, 0, start) for mark in ("\n", ", ", ". ", ";")) + 1
    lines = [line.strip() for line in text[start:].splitlines()]
    unread = " / ".join(line for line in lines if line and line.lstrip("# ") not in note.remarks).lstrip(", ")
    return replace(note, remarks=(*note.remarks, f"Not entered: {unread}")) if unread else note


def with_seats(note: Note, seats: int) -> Note:
    """Without what was said of chairs that have gone. A straddle under the gun stays there."""
    chairs, before = positions_at(seats), positions_at(note.seats or USUAL_SEATS)
    straddles = (
        d._replace(who=chairs[2]) if (d.who,) == before[2:3] and seats > 2 else d for d in note.straddles
    )
    return replace(
        note,
        seats=seats,
        stacks=tuple(noted for noted in note.stacks if noted.who in chairs),
        straddles=tuple(noted for noted in straddles if noted.who in chairs),
        seated={role: noted for role, noted in note.seated.items() if noted.who in chairs},
        held={who: said for who, said in note.held.items() if who in chairs},
        reads=tuple(read for read in note.reads if read.who in chairs),
    )


def taken_back(note: Note) -> Note:
    """Without the last thing that was entered."""
    *earlier, last = note.rounds
    hero = note.seated[HERO].who if HERO in note.seated else ""
    if note.winners or set(note.held) - {hero}:
        return replace(note, winners=(), held={who: said for who, said in note.held.items() if who == hero})
    if last.actions:
        return replace(note, rounds=(*earlier, last._replace(actions=last.actions[:-1])))
    if earlier:
        return replace(note, rounds=tuple(earlier))
    return replace(note, held={}) if note.held else replace(note, seated={})


def next_hand(note: Note) -> Note:
    """The same game, with nothing dealt."""
    game = replace(note, stacks=(), straddles=(), seated={}, reads=(), remarks=())
    return replace(game, held={}, rounds=(NotedRound(),), winners=())
