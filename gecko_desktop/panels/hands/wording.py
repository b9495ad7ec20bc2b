"""How a played hand's amounts and actions are written."""

from dataclasses import dataclass

from engine.cards.deck import cards_text
from engine.histories.frames import Frame
from engine.histories.notes.seating import SITES
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.replay import final_table
from engine.text.formats import Unit

_VERBS = {"fold": "folds", "check": "checks", "call": "calls", "bet": "bets", "raise": "raises to"}


@dataclass(frozen=True)
class Wording:
    hand: PlayedHand
    in_big_blinds: bool

    def amount(self, chips: float | None, *, signed: bool = False) -> str:
        unit = Unit.of_play(self.hand.currency, self.hand.big_blind if self.in_big_blinds else None)
        return unit.write(chips, signed=signed)

    def bounty(self, seat: int) -> str:
        return f"bounty {Unit.of_play(self.hand.prize_currency).write(self.hand.bounties[seat])}"

    def stakes(self) -> str:
        blind = Wording(self.hand, in_big_blinds=False).amount(self.hand.big_blind)
        game = "tournament" if self.hand.tournament else "cash"
        return f"{game}{' for play money' if self.hand.play_money else ''}, big blind {blind}"

    def heading(self) -> str:
        hand = self.hand
        name = f"{hand.site} hand {hand.number or hand.ordinal + 1}"
        if hand.site in SITES and hand.hero is not None:  # Notes have no number, so the cards name it.
            held = cards_text(hand.cards[hand.hero]).replace(" ", "")
            flop = f" on {cards_text(hand.board[:3])}" if hand.board else ""
            name = f"{hand.site}: {hand.positions[hand.hero]} {held}{flop}"
        return "  ·  ".join(filter(None, [name, self.stakes(), hand.local_time[:16]]))

    def action(self, action: PlayedAction) -> str:
        size = f" {self.amount(action.to)}" if action.do in ("bet", "raise") else ""
        return _VERBS[action.do] + size

    def step(self, frame: Frame) -> str:
        """The action that a frame is about to show, without its player."""
        if frame.action is None:
            return self.outcome()
        call = f" {self.amount(frame.to_call)}" if frame.action.do == "call" else ""
        return self.action(frame.action) + call + (", all in" if frame.all_in else "")

    def outcome(self) -> str:
        hand = self.hand
        if hand.stops_early:
            actor = final_table(hand).actor
            return "The hand stops here" + ("" if actor is None else f", with {hand.names[actor]} to act")
        if hand.won is None:
            return "The file does not say who won what"
        wins = (
            f"{name} {'cashes out for' if seat in dict(hand.cash_outs) else 'gets'} {self.amount(won)}"
            for seat, (name, won) in enumerate(zip(hand.names, hand.won, strict=True))
            if won > 0
        )
        return ", ".join(wins) or "No one wins anything"

    def question(self, frame: Frame) -> str:
        hand = self.hand
        if frame.action is None and hand.stops_early:
            return f"{self.outcome()}: pot {self.amount(frame.in_play)}"
        if frame.action is None:
            extras = {"rake": hand.rake, "fees": hand.fees, "the file's pot differs by": hand.difference}
            parts = [f"{label} {self.amount(chips)}" for label, chips in extras.items() if chips]
            return ", ".join(filter(None, [f"Final pot {self.amount(hand.total_pot)}", *parts, hand.note]))
        name = hand.names[frame.action.seat]
        if not frame.is_decision:
            return f"The site folds {name}'s hand"
        price = f"{self.amount(frame.to_call)} to call" if frame.to_call else "nothing to call"
        return f"{name} to act: {price}, pot {self.amount(frame.in_play)}"
