"""A graded decision in a player's words. The window and `gecko review` both say these."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.cards.combos import combo_text
from engine.cards.deck import cards_text
from engine.edits.options import effective_to
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.betting import state_after
from engine.opponents.pool.network import chances_by_kind
from engine.opponents.population.files import load_population
from engine.opponents.population.model import FOLD, KIND_OF
from engine.ranges.categories import hand_names
from engine.review.answers import Answer, Option
from engine.review.best_play import MIXED, BestPlay
from engine.review.grading import FEW_DECISIONS, Graded
from engine.review.holdings import BluffFlip, bluffs_on
from engine.review.shoves import needed_in_prizes
from engine.scenario.settings.leanings import lean_words
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, RIVER, STREETS
from engine.table.pots import Pots, gather
from engine.text.formats import Unit
from engine.text.played_spot import pricing_note

_FAR_APART = 0.1  # in equity: the two answers' EVs then differ enough to need a word
_NEARLY_ALWAYS = 0.9
_SHALLOW, _DEEP = 25, 300  # big blinds


def _nothing_at_stake(graded: Graded) -> bool:
    terms = graded.spot.setting.terms
    return bool(graded.spot.hand.tournament and terms and terms.payouts and not graded.in_prizes)


def cautions(graded: Graded) -> list[str]:
    """Why this answer deserves less trust than most."""
    spot, found = graded.spot, []
    hand, table = spot.hand, spot.table
    if _nothing_at_stake(graded):
        found.append("This pot cannot change the player's prize, so the grade is in chips.")
    if graded.chart:
        return found
    depth = min(hand.stacks[spot.seat], max(hand.stacks[seat] for seat in spot.rivals)) / hand.big_blind
    unlike = {
        "live": hand.site == "Live",
        "tournaments": bool(hand.tournament),
        "heads-up": len(hand.names) == 2,
        "bomb pots": hand.bomb_pot,
        "with straddles": max(hand.blinds) > hand.big_blind,
        "with antes": any(hand.antes) and not (hand.tournament or hand.bomb_pot),
        f"{depth:.0f} bb deep": not _SHALLOW <= depth <= _DEEP,
    }
    if named := [words for words, applies in unlike.items() if applies]:
        found.append(
            f"Outside the data: the pool played online six-max cash at about 100 bb, not {_listed(named)}."
        )
    answer = graded.answer
    weighed = [
        at for at, option in enumerate(answer.options) if option.name in (answer.played, answer.best.name)
    ]
    if (like := min(spot.evidence[at] for at in weighed)) < FEW_DECISIONS:
        few = (
            f"only {like} of the pool's decisions {'was' if like == 1 else 'were'}"
            if like
            else "none of the pool's decisions was"
        )
        kind = "bet" if table.street != PREFLOP else "raise"
        found.append(
            f"Outside the data: {few} against a {kind} like this one, so the answer is a rough guess."
        )
    return found


@dataclass(frozen=True)
class Words:
    graded: Graded
    in_big_blinds: bool = False

    @property
    def _hand(self) -> PlayedHand:
        return self.graded.spot.hand

    def amount(self, chips: float) -> str:
        return Unit.of_play(self._hand.currency, self._hand.big_blind if self.in_big_blinds else None).write(
            chips
        )

    def ev(self, value: float, *, signed: bool = False) -> str:
        """With no more digits than it has."""
        graded, hand = self.graded, self._hand
        in_blinds = self.in_big_blinds and not graded.in_prizes
        scale = hand.big_blind if in_blinds else 1
        grain = max(hand.big_blind / 10, graded.spot.table.in_play / 100) * graded.chip_worth / scale
        places = -math.floor(math.log10(max(grain, 1e-4)) + 1e-9)
        size = round(abs(value) / scale, places)
        sign = "" if not size else "−" if value < 0 else "+" if signed else ""
        if in_blinds or graded.in_prizes:
            return f"{sign}{size:,.{max(places, 0) if size else 0}f}{' bb' if in_blinds else ''}"
        return sign + Unit.of_play(hand.currency).write(size)

    def option(self, option: Option) -> str:
        """`Raise to $24`"""
        table = self.graded.spot.table
        if option.to is None:
            return f"Call {self.amount(table.to_call)}" if option.do == "call" else option.do.capitalize()
        if option.to >= effective_to(table) - 1e-9:
            return f"All in for {self.amount(min(option.to, effective_to(table)))}"
        return f"{'Bet' if option.do == 'bet' else 'Raise to'} {self.amount(option.to)}"

    def options(self, answer: Answer) -> str:
        def one(option: Option) -> str:
            often = "" if option.frequency is None else f", {option.frequency:.0%} of the time"
            return f"{self._mid_sentence(option)} ({self.ev(option.ev, signed=True)}{often})"

        return ", ".join(map(one, answer.options))

    def spot(self) -> str:
        spot = self.graded.spot
        made = hand_names(spot.board)[spot.combo].removeprefix("nothing").lstrip(", ")
        where = f"{STREETS[spot.table.street].capitalize()} {cards_text(spot.board)}".strip()
        said = f"{where}: {self.who(spot.seat)} with {combo_text(spot.combo)}"
        return f"{said} ({made})" if made else said

    def price(self) -> str:
        spot, equity = self.graded.spot, self.graded.equity
        table, has = spot.table, f"about {_percent(self.graded.equity)}"
        behind = sum(table.stacks[seat] > 0 and table.answered[seat] < table.level for seat in spot.rivals)
        if table.street == PREFLOP and not any(move.aggressive for move in spot.past):
            limpers = sum(move.do == "call" for move in spot.past)
            so_far = f"{limpers} limper{'s' if limpers > 1 else ''}" if limpers else "Folded to you"
            if not spot.past:
                so_far = "First to act"
            elif behind:
                so_far += f", {behind} still to act"
            return f"{so_far}. The pot is {self.amount(table.in_play)}."
        if not table.to_call:
            return f"The pot is {self.amount(table.in_play)}. You have {has if equity else 'no'} equity."
        call = f"Call {self.amount(table.to_call)} to win {self.amount(self._to_win())}"
        if behind:
            call += f", with {behind} still to act"
            if table.street == PREFLOP:
                return f"{call}."
        you, need = "If they call too, you" if behind else "You", self._need()
        pots = self._all_calling.pots
        if sum(table.seat in pot.eligible and len(pot.eligible) > 1 for pot in pots) > 1:
            return f"{call}. {you} have {has} in the main pot, and more in the side pot."
        if behind and self.graded.in_prizes:
            return f"{call}. {you} need {need:.0%} in chips and have {has}."
        if self.graded.in_prizes:
            prizes = needed_in_prizes(self._hand, table, spot.rival, spot.setting.terms)
            if prizes is not None:
                return f"{call}. You need {prizes:.0%} for the prizes ({need:.0%} in chips) and have {has}."
        return f"{call}. {you} need {need:.0%} and have {has}."

    def verdict(self) -> str:
        graded = self.graded
        answer = graded.answer
        best, other = answer.best, answer.runner_up
        lead = f"{self.option(best)} is best"
        if other and answer.close and graded.spot.professionals[KIND_OF[best.do]] > _NEARLY_ALWAYS:
            lead = f"{self.option(best)} is standard, though {self._mid_sentence(other)} is close"
        elif other and answer.close:
            lead = f"It is close between {self._mid_sentence(best)} and {self._mid_sentence(other)}"
        elif other:
            lead += f", by {self.ev(best.ev - other.ev)} over {self._mid_sentence(other)}"
        if answer.played is None:
            return f"{lead}."
        played = answer[answer.played]
        loss = self.ev(best.ev - played.ev)
        if graded.grade == "close" and loss == self.ev(0):
            return f"Close. {self.option(best)} and {self._mid_sentence(played)} are worth about the same."
        if graded.grade == "close":
            better = f"{self.option(best)} may be {loss} better than {self._mid_sentence(played)}"
            return f"Close. {better}, but the model cannot be sure."
        if graded.grade == "good" and KIND_OF[played.do] != KIND_OF[best.do]:
            return f"Good. Strong players {played.do} here, and against this pool nothing is clearly better."
        if graded.grade == "good" and played != best and not answer.close:
            return f"Good. A {played.do} is right, and the size hardly matters."
        if graded.grade == "good":
            return f"Good. {lead}."
        grade = str(graded.grade).capitalize()
        return f"{grade}. {self.option(played)} gives up {loss}: {self._mid_sentence(best)} is best."

    def reason(self) -> str:
        """What the price alone does not tell."""
        graded = self.graded
        spot, answer = graded.spot, graded.answer
        table, best = spot.table, answer.best
        if graded.chart:
            return ""
        bare = max(answer.options, key=lambda option: option.ev + (option.markdown or 0))
        if (
            KIND_OF[bare.do] != KIND_OF[best.do]
            and bare.ev + (bare.markdown or 0) - best.ev > answer.uncertainty(bare) / 4
        ):
            less = f"{self.option(bare)} is marked down by {self.ev(bare.markdown or 0)}"
            why = f"strong players seldom {bare.do} this hand, so its EV is probably overestimated"
            return f"{less}: {why}."
        shown = best if best.to or not answer.played else answer[answer.played]
        later = self._later_betting()
        if shown.to:
            at = answer.options.index(shown)
            move, risk = spot.moves[at], spot.risked[at]
            everyone = "They fold" if len(spot.rivals) == 1 else "Everyone folds"
            if not all(table.stacks[seat] for seat in spot.rivals):
                return "A player is all in, so a bet cannot win the whole pot by making the others fold."
            bluffing = graded.equity < 0.4 and table.street != PREFLOP
            needs = f"; a pure bluff needs {risk / (risk + table.in_play):.0%}" if bluffing else ""
            often = _percent(self.folds_to(move))
            bet = self._with_article(shown)
            return f"{everyone} about {often} of the time to {bet}{needs}. {later}".rstrip()
        return later

    def _later_betting(self) -> str:
        """Where a call's EV goes against what the price says."""
        graded, table = self.graded, self.graded.spot.table
        if not table.to_call or table.street == RIVER or table.act("call").finished:
            return ""
        priced_in = graded.equity >= self._need()
        call = next((option for option in graded.answer.options if option.do == "call"), None)
        if not call or (table.street == PREFLOP and not any(m.aggressive for m in graded.spot.past)):
            return ""  # No price is quoted for a limp.
        if call.ev < 0 and priced_in:
            return "More betting is to come, and this hand will not realise all of its equity."
        if graded.answer.best is call and not priced_in and table.street != PREFLOP:
            return "Implied odds make up for the price: it wins more when it improves or they give up."
        return ""

    def folds_to(self, move: Move) -> float:
        """How often every opponent folds to a bet or raise."""
        graded, chance = self.graded, 1.0
        reading, turn = graded.spot.reading, graded.spot.turn
        state, hands = graded.spot.state, reading.hands(turn)
        while move.after.actor is not None:
            state, table = state_after(state[0], move), move.after
            folds = chances_by_kind(reading.pool, state, hands, reading.offsets[table.seat])[FOLD]
            chance *= float(folds[hands.kind_of].dot(graded.ranges[table.seat]))
            move = Move(table, "fold", table.act("fold", as_played=True))
        return chance

    def best_play(self, solved: BestPlay) -> str:
        return f"Best play{' (quick solve)' if solved.quick else ''}: {self.options(solved.answer)}"

    def difference(self, solved: BestPlay) -> str:
        """Whether the two answers agree, and if not, why."""
        graded = self.graded
        spot, ours, theirs = graded.spot, graded.answer.best, solved.answer.best
        plays = [option for option in solved.answer.options if (option.frequency or 0) >= MIXED]
        kinds = {KIND_OF[option.do] for option in plays} or {KIND_OF[theirs.do]}
        if KIND_OF[ours.do] in kinds:
            prefer = f" Against this pool, prefer to {ours.do}." if not graded.answer.close else ""
            agree = "Both agree." if len(kinds) == 1 else f"Best play mixes this hand.{prefer}"
            if abs(graded.equity - solved.equity) < _FAR_APART:
                return agree
            hands = "weaker" if solved.equity > graded.equity else "stronger"
            equity = f"{_percent(solved.equity)} equity, not {_percent(graded.equity)}"
            return f"{agree} A solver gets here with {hands} hands than this pool: you would have {equity}."
        if not plays or KIND_OF[theirs.do] not in kinds:
            theirs = max(solved.answer.options, key=lambda option: option.frequency or 0)
        lead, bluffs = f"Best play would {theirs.do}", bluffs_on(spot.board)
        real, sound = graded.ranges[spot.rival][bluffs].sum(), solved.rival_range[bluffs].sum()
        if (bet := ours if ours.to else theirs).to:
            at = [option.name for option in graded.answer.options].index(bet.name)
            folds, should = self.folds_to(spot.moves[at]), solved.folds[at]
            bluffing = graded.equity < 0.5
            if abs(folds - should) > 0.05 and (folds > should) == (bluffing == bool(ours.to)):
                pool = f"This pool folds {_percent(folds)} to {self._with_article(bet)}"
                return f"{lead}. {pool}, where best play folds {_percent(should)}."
        if abs(graded.equity - solved.equity) > 0.03:
            more = "more" if real > sound else "fewer"
            why = f"has {more} unpaired hands here ({_percent(real)} against {_percent(sound)})"
            if (real > sound) != (graded.equity > solved.equity) or abs(real - sound) < 0.03:
                why = f"gets here with {'weaker' if graded.equity > solved.equity else 'stronger'} hands"
            equity = f"{_percent(graded.equity)} equity, not {_percent(solved.equity)}"
            return f"{lead}. This pool {why}, so you have {equity}."
        return f"{lead}. The ranges are alike, so the difference lies in how the rest of the hand is played."

    def professionals(self) -> str:
        table, chances = self.graded.spot.table, self.graded.spot.professionals
        parts = [
            f"{do} {_percent(chances[KIND_OF[do]])}" for do in table.legal if chances[KIND_OF[do]] >= 0.005
        ]
        return f"Strong players, with this hand: {', '.join(parts)}."

    def against_professionals(self) -> str:
        """Before the flop: whether they agree with the answer against this pool."""
        answer, spot = self.graded.answer, self.graded.spot
        chances, best = spot.professionals, answer.best
        if chances[KIND_OF[best.do]] >= 0.25:
            return (
                "Both agree."
                if chances[KIND_OF[best.do]] >= 0.75
                else "They mix this hand, and this is one of their plays."
            )
        usual = max(spot.table.legal, key=lambda do: chances[KIND_OF[do]])
        theirs = max(
            (option for option in answer.options if option.do == usual), key=lambda o: o.ev, default=None
        )
        if theirs is None or answer.is_near_best(theirs):
            return (
                f"They mostly {usual}. Against this pool the two are too close to call, so {usual} is sound."
            )
        why = (
            "does not punish weak hands as they do"
            if KIND_OF[best.do] > KIND_OF[usual]
            else "has stronger hands here"
        )
        if best.do in ("call", "check") and usual == "raise":
            why = "answers a raise differently"
        return f"They mostly {usual}, against each other. This pool {why}."

    def grade(self) -> str:
        """`Mistake, −$12`"""
        grade, loss = self.graded.grade, self.graded.answer.loss
        if grade in ("mistake", "blunder"):
            return f"{grade.capitalize()}, {self.ev(-(loss or 0))}"
        return (grade or "to act").capitalize()

    @classmethod
    def summary(cls, decisions: Sequence[Graded], in_big_blinds: bool) -> str:
        graded = [each for each in decisions if each.grade]
        wrong = [each for each in graded if each.grade in ("mistake", "blunder")]
        made = f"{len(graded)} decision{'' if len(graded) == 1 else 's'}"
        if not wrong:
            return f"No clear mistake in {made}." if graded else ""
        cost = cls(wrong[-1], in_big_blinds).ev(sum(each.answer.loss or 0 for each in wrong))
        return f"{len(wrong)} of {made} cost about {cost}."

    def flip(self, lower: BluffFlip | None, upper: BluffFlip | None, noun: str) -> str:
        parts = [
            f"{side} {_percent(flip.bluffs)} {noun}, {flip.to.do}"
            for side, flip in (("under", lower), ("over", upper))
            if flip
        ]
        return f"It flips: {'; '.join(parts)}." if parts else f"No share of {noun} changes the answer."

    def reads(self) -> list[str]:
        """Each read that the answer uses, and the hands behind it."""
        spot = self.graded.spot
        if self.graded.chart:
            return [f"Everyone is assumed to shove, call or fold by the table's charts. {self.rake()}"]
        setting = spot.setting
        population = load_population(setting.population)
        like = f"{max(spot.evidence):,} decisions like this one"
        found = [f"The {setting.population} pool: {population.hands:,} hands, {like}."]
        for seat in spot.rivals:
            if profile := setting.profiles.get(seat):
                leans = lean_words(profile) or "no different from the pool so far"
                hands = "hand" if profile.hands == 1 else "hands"
                found.append(f"{self.who(seat)}, {profile.hands:,} {hands}: {leans}.")
            if (read := setting.reads.get(seat)) and (leans := lean_words(read)):
                found.append(f"Your read on {self.who(seat)}: {leans}.")
        return found

    def rake(self) -> str:
        setting, hand = self.graded.spot.setting, self._hand
        if hand.tournament:
            return "Priced in chips." if _nothing_at_stake(self.graded) else pricing_note(hand, setting.terms)
        source = f"from {setting.rake_hands:,} hands in your library" if setting.rake_hands else "a default"
        if not (rake := setting.rake):
            return f"No rake ({source})."
        cap = "" if rake.cap is None else f" up to {self.amount(rake.cap)}"
        no_drop = ", none without a flop" if rake.no_flop_no_drop else ""
        return f"Rake: {rake.percent:g}%{cap}{no_drop} ({source})."

    @cached_property
    def _all_calling(self) -> Pots:
        """The equity is against everyone left, and one who has yet to answer is short of no pot."""
        return gather(self.graded.spot.table.called_down())

    def _need(self) -> float:
        """The equity that a call needs."""
        return self.graded.spot.table.to_call / self._at_stake(self._all_calling)

    def _to_win(self) -> float:
        table, rake = self.graded.spot.table, self.graded.spot.setting.rake
        step = 10.0 ** math.floor(math.log10(table.in_play / 100))
        win = self._at_stake(gather(table.act("call"))) - table.to_call
        return round(round(win / step) * step, 6) if rake else win

    def _at_stake(self, pots: Pots) -> float:
        """What the player can be paid from these pots, after the rake."""
        table, rake = self.graded.spot.table, self.graded.spot.setting.rake
        mine = sum(pot.amount for pot in pots.pots if table.seat in pot.eligible) + pots.uncalled[table.seat]
        return mine - (rake.taken_from(pots.total) * mine / pots.total if rake and pots.total else 0)

    def _mid_sentence(self, option: Option) -> str:
        words = self.option(option)
        return words[0].lower() + words[1:]

    def _with_article(self, bet: Option) -> str:
        """`a bet of $5`"""
        words = self._mid_sentence(bet)
        return "the all-in" if words.startswith("all") else "a " + words.replace("bet ", "bet of ")

    def who(self, seat: int) -> str:
        name, position = self._hand.names[seat], self._hand.positions[seat]
        return position if name == position else f"{name:.40} ({position})"


def _percent(share: float) -> str:
    return f"{100 * share:.0f}%"


def _listed(parts: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
