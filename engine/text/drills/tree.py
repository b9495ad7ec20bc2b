"""Questions that a solve or a study answers."""

from typing import Self

import numpy as np

from engine.cards.combos import combo_cards, combo_text
from engine.cards.deck import Cards
from engine.ranges.categories import hand_names
from engine.scenario.file import scenario_text
from engine.scenario.game import Game, Node
from engine.scenario.locks import marked
from engine.table.betting import STREETS
from engine.text.drills.kinds import kind_in_tree
from engine.text.drills.reasons import reason
from engine.text.drills.scenes import move_label, read_notes, scene_of, told
from engine.text.formats import number
from engine.text.lines import line_words
from engine.training.question import MIXED, Deal, Grid, Question, Reply, size_of
from engine.training.rooted import rooted_at
from engine.training.tree import Dealt, Judged, TreeDealer
from engine.tree.results import QuickSolution


def decision_name(game: Game, node: Node) -> str:
    who = f"{game.scenario.names[node.table.seat]:.20}, {STREETS[node.table.street]}"
    return f"{who}, after {line_words(game, node.line)}" if node.line else f"{who}, first"


class TreeDrill(TreeDealer):
    def ask(self, node: Node, cards: Cards, combo: int) -> Deal:
        scenario, table, solved = self.game.scenario, node.table, node.spec.chooses_by == "best"
        figures, plays, evs, often, right, unconverged = self.judged(node, cards, combo)
        board, blind, notes = self.game.spot.board + cards, scenario.big_blind, []
        for seat, player in enumerate(scenario.players):
            if seat != table.seat and table.live[seat]:
                notes += read_notes(player.name, player.profile, player.read)
        if scenario.icm and scenario.in_prizes:
            left = len(scenario.players) + len(scenario.icm.outside)
            notes.append(f"A tournament, with {left:,} left and {len(scenario.icm.payouts):,} paid.")
        scene = scene_of(scenario.names, table, node.moves, board, combo_cards(combo), blind, notes)
        scale, pot = 1 if scenario.in_prizes else blind or 1, self._pot_worth(node)
        choices = tuple(
            Reply(
                label=move_label(child.move, scene, blind),
                do=child.move.do,
                size=size_of(child.move),
                right=bool(right[at]),
                ev=float(evs[at] / scale),
                frequency=None if often is None else float(often[at]),
            )
            for at, child in enumerate(node.children)
        )
        best, holding = (
            int(np.argmax(evs if often is None else often)),
            hand_names(board)[combo] if board else "",
        )
        equity, folds = np.nan_to_num([figures.equity[combo], figures.folds[best, combo]])
        title = f"Your whole range, {'in best play' if solved else 'by its best actions'}"
        question = Question(
            kind=kind_in_tree(table, node.moves),
            scene=scene,
            choices=choices,
            unit="in prize money" if scenario.in_prizes else "bb" if blind else "chips",
            blind_worth=max(pot / (table.in_play or 1) * blind / scale, 1e-12) if blind else None,
            reason=reason(node.children[best].move, holding, float(equity), float(folds), scenario.in_prizes),
            basis=self._basis(solved and often is None, unconverged),
            grid=Grid.of(title, figures.weights, plays),
        )
        return Deal(
            question,
            lambda _: question.but(study=scenario_text(rooted_at(self._given(cards), node, cards, combo))),
        )

    def _basis(self, off_the_path: bool, unconverged: bool) -> str:
        play, title = self.play, self.game.scenario.title
        said = "Judged against the study's opponents"
        if play.measured:
            said = f"Judged by a solve to {number(max(play.measured.of_pot, 0.01))}% of the pot"
        elif play.solution:
            said = "Judged by a quick solve"
        title = marked(title, self.game.scenario) if play.solution and title else title
        said += f": {title:.60}." if title else "."
        if unconverged:
            said += " It has not converged at this decision, so the answer may be wrong."
        if not play.leaves.exact:
            how = "estimates" if isinstance(play.solution, QuickSolution) else "sampled"
            said += f" EVs are {how}, so any action close to the best counts as right."
        if off_the_path:
            said += " Best play rarely gets here with this hand, so only EVs count."
        return said

    def _ending(self, node: Node, hands: Dealt, hero: int) -> str:
        names, unit = self.game.scenario.names, self.game.scenario.big_blind or 1
        since = max((at for at, move in enumerate(node.moves) if move.seat == hero), default=-1) + 1
        moves = [f"{told(move, names, hero, unit)}." for move in node.moves[since:]]
        end = "The tree ends here." if node.unfinished and node.table.live[hero] else "The hand is over."
        held = [
            f"{names[seat]:.24} had {combo_text(self._combos[seat][at])}."
            for seat, at in hands.held.items()
            if seat != hero
        ]
        return " ".join([*moves, end, *held[:3]])


class RulesDrill(TreeDrill):
    """The decision is held to a few rules, and those are what is to be learnt."""

    rules = ""

    def by(self, rules: str) -> Self:
        self.rules = rules
        return self

    def judged(self, node: Node, cards: Cards, combo: int) -> Judged:
        judged = super().judged(node, cards, combo)
        plays = np.nan_to_num(judged.whole_range.probabilities)
        return judged._replace(
            plays=plays, frequencies=plays[:, combo].clip(0, 1), right=plays[:, combo] > MIXED
        )

    def ask(self, node: Node, cards: Cards, combo: int) -> Deal:
        asked = super().ask(node, cards, combo).question
        held = hand_names(self.game.spot.board + cards)[combo]
        return Deal(
            asked.but(
                choices=[choice.but(ev=None) for choice in asked.choices],
                reason=f"You have {held}. {self.rules}",
                basis="Judged by your simpler way.",
                grid=asked.grid.but(title="Your whole range, by the rules"),
            )
        )
