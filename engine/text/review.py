"""A graded decision in a player's words. The window and `gecko review` both say these."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.cards.combos import combo_text
from engine.cards.deck import cards_text
from engine.edits.options import effective_to
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.trust import believed
from engine.opponents.population.files import load_population
from engine.opponents.population.model import KIND_OF
from engine.ranges.categories import hand_names
from engine.review.answers import Answer, Option
from engine.review.grading import MIXED, Graded
from engine.review.holdings import WhatIf, bluffs_on
from engine.review.prizes import needed_in_prizes
from engine.scenario.settings.leanings import lean_words
from engine.table.betting import PREFLOP, RIVER, STREETS
from engine.table.pots import Pots, gather
from engine.text.formats import Unit
from engine.text.played_spot import pricing_note
from engine.text.pools import pool_name
from engine.text.reads import broken_read

_FAR_APART = 0.1  # in equity: the two answers' EVs then differ enough to need a word
_NEARLY_ALWAYS = 0.9
_GERUNDS = {"fold": "folding", "check": "checking", "call": "calling", "bet": "betting", "raise": "raising"}


def _nothing_at_stake(graded: Graded) -> bool:
    terms = graded.spot.setting.terms
    return bool(graded.spot.hand.tournament and terms and terms.payouts and not graded.in_prizes)


def cautions(graded: Graded) -> list[str]:
    """Why this answer deserves less trust than most."""
    spot, found = graded.spot, []
    if _nothing_at_stake(graded):
        found.append("This pot cannot change the player's prize, so the grade is in chips.")
    if not graded.best_play and (like := graded.judge.thin_data) is not None:
        few = (
            f"only {like} of the pool's decisions {'was' if like == 1 else 'were'}"
            if like
            else "none of the pool's decisions was"
        )
        found.append(f"Outside the data: {few} like this one, so the answer is a rough guess.")
    for seat in spot.rivals:
        broken = spot.against_habits[seat]
        found += [broken_read(Words(graded).who(seat), move) for move in broken]
    if graded.standard == "charts" and spot.table.street == PREFLOP and graded.charted is None:
        found.append("You have no chart for this decision, so it is graded by best play.")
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
            figure = f"{size:,.{max(places, 0) if size else 0}f}"
            if in_blinds or not hand.prize_currency:
                return f"{sign}{figure} {'bb' if in_blinds else '$EV'}"
            return sign + Unit(hand.prize_currency).attach(figure)
        return sign + Unit.of_play(hand.currency).write(size)

    def option(self, option: Option) -> str:
        """`Raise to $24`"""
        table = self.graded.spot.table
        if self._is_limp(option):
            return "Limp"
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
        call += " after rake" if spot.setting.rake else ""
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
        answer, best_play, grade = graded.answer, graded.best_play, graded.grade
        if answer.played is None:
            return f"{self._advice()}."
        played = answer[answer.played]
        if graded.charted is not None:
            often = _percent(graded.charted[answer.options.index(played)])
            if grade == "good":
                return f"Good. Your chart {self._verb(played)} this hand {often} of the time."
            charted = answer.options[int(graded.charted.argmax())]
            costs = f"It gives up {self.ev(graded.loss)} against best play"
            return f"{str(grade).capitalize()}. Your chart {self._verb(charted)} this hand. {costs}."
        if grade == "good":
            return self._praise(played)
        if grade == "close":
            return f"Close. {self._doubt(played)}."
        cost = self.ev(graded.loss)
        if best_play and graded.standard == "both":
            sound, real = self.ev(best_play.loss or 0), self.ev(graded.pool_loss_of(played.name))
            cost = cost if sound == real else f"{sound} against best play and {real} against this pool"
        instead = f"{self._mid_sentence(graded.advised)} is best"
        return f"{str(grade).capitalize()}. {self.option(played)} gives up {cost}: {instead}."

    def _advice(self) -> str:
        graded, advised = self.graded, self.graded.advised
        answer = graded.best_play if graded.best_play and graded.standard != "both" else graded.answer
        others = (option for option in answer.options if KIND_OF[option.do] != KIND_OF[advised.do])
        if not (other := max(others, key=lambda option: option.ev, default=None)):
            return f"{self.option(advised)} is best"
        if advised.ev - other.ev > answer.uncertainty_between(advised, other):
            lead = self.ev(advised.ev - other.ev)
            return f"{self.option(advised)} is best, by {lead} over {self._mid_sentence(other)}"
        if graded.is_usual(advised.name) and not any(
            graded.is_usual(option.name)
            for option in answer.options
            if KIND_OF[option.do] == KIND_OF[other.do]
        ):
            doubt = "is close" if answer.is_near_best(advised) else "may do better against this pool"
            return f"{self.option(advised)} is standard, though {self._mid_sentence(other)} {doubt}"
        return f"It is close between {self._mid_sentence(advised)} and {self._mid_sentence(other)}"

    def _praise(self, played: Option) -> str:
        graded = self.graded
        best_play = graded.best_play
        if graded.remark == "exploit" and best_play:
            usual = graded.by_the_book
            gain = f"{self._mid_sentence(played)} gains {self.ev(played.ev - usual.ev)} on this pool"
            return f"Good exploit. Best play {self._verb(usual)}, but {gain}."
        if left := graded.left_on_the_table:
            more = f"{self.option(graded.advised)} is worth {self.ev(left)} more against {self._opponents}"
            return f"{more}. Your {self._noun(played)} is sound in theory, but leaves that on the table."
        if played.name == graded.advised.name:
            return f"Good. {self._advice()}."
        if KIND_OF[played.do] == KIND_OF[graded.advised.do]:
            return f"Good. A {played.do} is right, and the size hardly matters."
        nothing_better = (
            "" if graded.standard != "both" else ", and against this pool nothing is clearly better"
        )
        if not best_play:
            share = _percent(graded.spot.professionals[KIND_OF[played.do]])
            if not graded.is_usual(played.name):
                return f"Good against this pool, though strong players {played.do} only {share} of the time."
            return f"Good. Strong players {played.do} {share} of the time{nothing_better}."
        often = sum(option.frequency or 0 for option in best_play.options if option.do == played.do)
        if often < MIXED:
            favourite = self._verb(best_play.favourite)
            return f"Good. Best play {favourite}, but {self._mid_sentence(played)} does as well."
        return f"Good. Best play {self._verb(played)} {_percent(often)} of the time{nothing_better}."

    def _doubt(self, played: Option) -> str:
        graded = self.graded
        best_play = graded.best_play
        action = self._mid_sentence(played)
        if best_play and graded.is_sound(played.name):
            return (
                f"Best play {self._verb(best_play.favourite)}, but {action} gives up too little to be sure of"
            )
        if best_play:
            loss, instead = self.ev(best_play.loss or 0), f"Best play {self._verb(best_play.favourite)}"
            gain = played.ev - graded.by_the_book.ev
            if gain > 0 and self.ev(gain) != self.ev(0):
                unsure = f"It may gain {self.ev(gain)} on this pool, which is too little to be sure of"
                return f"{instead}, and {action} gives up {loss} against it. {unsure}"
            return f"{instead}, and {action} gives up {loss} against it, but about nothing against this pool"
        advised = self.option(graded.advised)
        if played.ev > graded.advised.ev:
            return f"{advised} is standard, and there is too little data to say that {action} does better"
        if (loss := self.ev(graded.loss)) == self.ev(0):
            return f"{advised} and {action} are worth about the same"
        return f"{advised} may be {loss} better than {action}, but the model cannot be sure"

    def reason(self) -> str:
        """What the price alone does not tell."""
        graded = self.graded
        spot, answer = graded.spot, graded.answer
        table, best = spot.table, answer[graded.advised.name]
        shown = best if best.to or not answer.played else answer[answer.played]
        if not shown.to:
            return self._later_betting()
        if not all(table.stacks[seat] for seat in spot.rivals):
            return "A player is all in, so a bet cannot win the whole pot by making the others fold."
        risk, everyone = (
            spot.risked[answer.options.index(shown)],
            "They fold" if len(spot.rivals) == 1 else "Everyone folds",
        )
        behind = graded.equity < 0.8 / len(table.contenders)
        bluffing = behind and table.street != PREFLOP and not graded.in_prizes
        needs = f"; a pure bluff needs {risk / (risk + table.in_play):.0%}" if bluffing else ""
        often = _percent(answer.folds_to(shown))
        return f"{everyone} about {often} of the time to {self._with_article(shown)}{needs}."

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

    def best_play(self) -> str:
        best_play = self.graded.best_play
        return (
            f"Best play{' (quick solve)' if best_play.quick else ''}: {self.options(best_play)}"
            if best_play
            else ""
        )

    def difference(self) -> str:
        """Whether the two answers agree, and if not, why."""
        graded, answer, best_play = self.graded, self.graded.answer, self.graded.best_play
        if not best_play:
            return ""
        plays = {KIND_OF[option.do] for option in best_play.options if (option.frequency or 0) >= MIXED}
        ours, theirs = answer.best, answer[best_play.favourite.name]
        equity = f"{_percent(graded.equity)} equity, not {_percent(best_play.equity)}"
        if KIND_OF[ours.do] in plays:
            prefer = "" if answer.close else f" Against this pool, prefer to {ours.do}."
            agree = "Both agree." if len(plays) == 1 else f"Best play mixes this hand.{prefer}"
            if abs(graded.equity - best_play.equity) < _FAR_APART:
                return agree
            return f"{agree} This pool {self._other_hands(best_play)}, so you have {equity}."
        lead, bolder = f"Best play {self._verb(theirs)}", KIND_OF[ours.do] > KIND_OF[theirs.do]
        if answer.loss_of(theirs) <= answer.uncertainty(theirs) / 2:
            return f"{lead}, which is worth about as much against this pool."
        # With no betting left, nothing but the range can part the answers.
        ends = all(
            move.do == "fold" or move.after.finished
            for move, option in zip(graded.spot.moves, answer.options, strict=True)
            if option in (ours, theirs)
        )
        by_range = graded.equity - best_play.equity
        if (bet := ours if ours.to else theirs).to:
            folds, should = answer.folds_to(bet), best_play.folds_to(best_play[bet.name])
            wants_folds = graded.equity < 0.5 or graded.spot.table.street == PREFLOP
            if abs(folds - should) > 0.05 and (folds > should) == (wants_folds == bolder):
                pool = f"This pool folds {_percent(folds)} to {self._with_article(bet)}"
                return f"{lead}. {pool}, where best play folds {_percent(should)}."
        if ends or (abs(by_range) > 0.02 and (by_range > 0) == bolder):
            return f"{lead}. This pool {self._other_hands(best_play)}, so you have {equity}."
        if not bet.to:
            return f"{lead}. The difference lies in the betting still to come."
        return f"{lead}. The difference lies in which hands go on against {self._with_article(bet)}, and how."

    def _other_hands(self, best_play: Answer) -> str:
        graded = self.graded
        spot, more = graded.spot, graded.equity - best_play.equity
        weaker, bluffs = more > 0, bluffs_on(spot.board)
        real, sound = (answer.ranges[spot.rival][bluffs].sum() for answer in (graded.answer, best_play))
        if not spot.board or (real > sound) != weaker or abs(real - sound) < abs(more) / 2:
            return f"gets here with {'weaker' if weaker else 'stronger'} hands"
        shares = f"{_percent(real)} against {_percent(sound)}"
        return f"has {'more' if weaker else 'fewer'} unpaired hands here ({shares})"

    def professionals(self) -> str:
        table, chances = self.graded.spot.table, self.graded.spot.professionals
        parts = [
            f"{do} {_percent(chances[KIND_OF[do]])}" for do in table.legal if chances[KIND_OF[do]] >= 0.005
        ]
        return f"Strong players, with this hand: {', '.join(parts)}."

    def grade(self) -> str:
        """`Mistake, −$12`"""
        graded, grade = self.graded, self.graded.grade
        if grade in ("mistake", "blunder"):
            return f"{grade.capitalize()}, {self.ev(-graded.loss)}"
        if graded.left_on_the_table:
            return f"Sound, but {self.ev(-graded.left_on_the_table)}"
        return "Good exploit" if graded.remark == "exploit" else (grade or "to act").capitalize()

    @classmethod
    def summary(cls, decisions: Sequence[Graded], in_big_blinds: bool) -> str:
        graded = [each for each in decisions if each.grade]
        wrong = [each for each in graded if each.grade in ("mistake", "blunder")]
        made = f"{len(graded)} decision{'' if len(graded) == 1 else 's'}"
        if not graded:
            return ""
        words, said = cls(graded[-1], in_big_blinds), f"No clear mistake in {made}."
        if wrong:
            said = f"{len(wrong)} of {made} cost about {words.ev(sum(each.loss for each in wrong))}."
        left = sum(each.left_on_the_table for each in graded)
        return f"{said} Sound plays left {words.ev(left)} on the table." if left else said

    def flips(self, what_if: WhatIf, bluffs: float | None, noun: str) -> str:
        """Call against fold comes first, since that is what a player asks."""
        now, said = what_if.at(bluffs).answer.best.do, []
        if (even := what_if.call_breaks_even) is not None:
            needs = f"with over {_percent(even)} {noun}" if even > 0 else f"even with no {noun}"
            said.append(f"Calling beats folding {needs}.")
        for side, flip in zip(("Under", "Over"), what_if.flips(bluffs), strict=True):
            if flip and not (even is not None and {flip.to.do, now} == {"call", "fold"}):
                share = _percent(flip.bluffs) + ("" if said else f" {noun}")
                said.append(f"{side} {share}, {_GERUNDS[flip.to.do]} beats {_GERUNDS[now]}.")
        return " ".join(said) or f"No share of {noun} changes the answer."

    def reads(self) -> list[str]:
        """Each read that the answer uses, and the hands behind it."""
        spot = self.graded.spot
        setting, like = spot.setting, float(spot.evidence.max())
        model, alike = load_population(setting.population), f"{like:,.0f} decision{'s' * (round(like) != 1)}"
        rests_on = f"{model.hands:,} hands, {alike}"
        if model.made_up:
            rests_on = f"no real hands, and {alike.replace(' ', ' made-up ')}"
        found = [f"The {pool_name(setting.population)}: {rests_on} like this one."]
        if self.graded.best_play and (share := believed(setting.population, like)) < _NEARLY_ALWAYS:
            but = ", except where your read applies" if setting.reads.keys() & set(spot.rivals) else ""
            mixed = f" {_percent(1 - share)} of the time, and otherwise like this pool"
            found.append(f"So opponents are taken to play best{mixed * (1 - share < _NEARLY_ALWAYS)}{but}.")
        for seat in spot.rivals:
            if profile := setting.profiles.get(seat):
                leans = lean_words(profile) or "no different from the pool so far"
                noun = "hand" if profile.hands == 1 else "hands"
                found.append(f"{self.who(seat)}, {profile.hands:,} {noun}: {leans}.")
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

    def _is_limp(self, option: Option) -> bool:
        spot = self.graded.spot
        return option.do == "call" and not spot.board and not any(move.aggressive for move in spot.past)

    @property
    def _opponents(self) -> str:
        spot = self.graded.spot
        return "your read" if spot.setting.reads.keys() & set(spot.rivals) else "this pool"

    def _noun(self, option: Option) -> str:
        return "limp" if self._is_limp(option) else option.do

    def _verb(self, option: Option) -> str:
        return f"{self._noun(option)}s"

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
