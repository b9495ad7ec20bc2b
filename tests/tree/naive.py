"""A tree evaluation that lists every deal and plays each one out. Slow, and obviously right.

It takes the betting from the engine (which is checked against pokerkit) and nothing else.
"""

from collections import defaultdict
from functools import cache
from itertools import permutations, product
from math import prod

from phevaluator import evaluate_cards

from engine.cards.combos import combo_cards, parse_combo
from engine.ranges.text import parse_range
from engine.scenario.game import build_game


class Naive:
    def __init__(self, scenario):
        self.scenario, self.game = scenario, build_game(scenario)
        self.hero, self.board = self.game.spot.hero, self.game.spot.board
        self.ranges = [{c: w for c, w in enumerate(parse_range(p.range)) if w} for p in scenario.players]
        self.best = {}  # (line, hand, cards dealt) -> each action's probability
        self.payoffs = cache(self._payoffs)
        self.text = cache(parse_range)

    def deals(self, hand=None, weight=1.0):
        """{(hands, runout): weight}, with the hero holding `hand` if it is given."""
        ranges = [
            {hand: weight} if s == self.hero and hand is not None else r for s, r in enumerate(self.ranges)
        ]
        deals = {}
        for hands in product(*ranges):
            seen = [*self.board, *self.game.spot.dead, *(card for h in hands for card in combo_cards(h))]
            if len(set(seen)) == len(seen):
                for runout in permutations(sorted(set(range(52)) - set(seen)), 5 - len(self.board)):
                    deals[hands, runout] = prod(r[h] for r, h in zip(ranges, hands, strict=True))
        return deals

    def chances(self, node, deal):
        hand, actions = deal[0][node.table.seat], node.spec.actions
        if node.spec.chooses_by == "best":
            return self.best.get((node.line, hand, deal[1][: node.depth]), [1] + [0] * (len(actions) - 1))
        chances, left = [], 1.0
        for action in actions:
            if node.spec.policy == "frequency":
                wanted = 0 if action.frequency == "rest" else action.frequency
            else:
                wanted = 0 if action.hands == "rest" else self.text(action.hands)[hand]
            chances.append(min(wanted, left))
            left -= chances[-1]
        return [
            left if "rest" in (a.frequency, a.hands) else c for a, c in zip(actions, chances, strict=True)
        ]

    def value(self, node, deal, seat):
        if not node.children:
            return self.payoffs(node, deal)[seat]
        pairs = zip(self.chances(node, deal), node.children, strict=True)
        return sum(chance * self.value(child, deal, seat) for chance, child in pairs if chance)

    def mean(self, node, deals, seat):
        return sum(w * self.value(node, deal, seat) for deal, w in deals.items()) / sum(deals.values())

    def after(self, node, index, deals):
        return {deal: weight * self.chances(node, deal)[index] for deal, weight in deals.items()}

    def respond(self, seat, node, deals):
        """Make `seat` play best, from the bottom up. `deals` leave out the seat's own weights and choices."""
        mine = bool(node.children) and node.table.seat == seat
        for index, child in enumerate(node.children):
            taken = deals if mine else self.after(node, index, deals)
            self.respond(seat, child, taken if any(taken.values()) else deals)
        if mine and node.spec.chooses_by == "best":
            alike = defaultdict(dict)
            for deal, weight in deals.items():
                alike[node.line, deal[0][seat], deal[1][: node.depth]][deal] = weight
            for known, group in alike.items():
                evs = [self.mean(c, group, seat) if any(group.values()) else 0 for c in node.children]
                pick = next(at for at, ev in enumerate(evs) if ev >= max(evs) - 1e-9)
                self.best[known] = [float(at == pick) for at in range(len(evs))]

    def analyse(self):
        root, hand = self.game.root, self.scenario.hand and parse_combo(self.scenario.hand)
        for seat in {node.table.seat for node in self.game.choices}:
            outside = {} if hand is None else self.deals(hand, 1.0 if seat == self.hero else 1e-30)
            self.respond(seat, root, outside | self.deals())
        deals, lines = self.deals(hand), {}
        self._lines(root, deals, lines)
        return {name: self.mean(root, deals, seat) for seat, name in enumerate(self.scenario.names)}, lines

    def _lines(self, node, deals, lines):
        for index, child in enumerate(node.children):
            taken = self.after(node, index, deals)
            frequency = sum(taken.values()) / sum(deals.values())
            below = taken if frequency > 1e-12 else deals
            ev, ev_all = self.mean(child, below, self.hero), self.mean(child, deals, self.hero)
            lines[child.line] = {"frequency": frequency, "ev": ev, "ev_all": ev_all}
            self._lines(child, below, lines)

    def _payoffs(self, node, deal):
        root, end = self.game.spot.table, node.table.called_down()
        seats = range(len(root.stacks))
        strength = [-evaluate_cards(*combo_cards(hand), *self.board, *deal[1]) for hand in deal[0]]
        put_in = [root.stacks[s] + root.bets[s] - end.stacks[s] for s in seats]
        won = [end.stacks[s] - root.stacks[s] for s in seats]
        pots = [(pot.amount, pot.eligible) for pot in root.middle]
        while any(put_in):
            layer, payers = min(filter(None, put_in)), [s for s in seats if put_in[s]]
            put_in = [chips - layer if chips - layer > 1e-9 else 0 for chips in put_in]
            if len(payers) == 1:
                won[payers[0]] += layer
            else:
                pots.append((layer * len(payers), payers))
        total, rake = sum(amount for amount, _ in pots), self.scenario.rake
        kept = 1 - min(total * rake.percent / 100, rake.cap) / total if rake else 1
        for amount, eligible in pots:
            contenders = [s for s in eligible if end.live[s]]
            winners = [s for s in contenders if strength[s] == max(strength[o] for o in contenders)]
            for seat in winners:
                won[seat] += kept * amount / len(winners)
        return won
