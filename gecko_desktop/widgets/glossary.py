"""Poker's terms and Gecko's own, for tooltips and the Help menu."""

from gecko_desktop.widgets.labels import Label, tooltip

GLOSSARY = {
    "Advisor": "A way to play by fixed thresholds on a hand's strength and potential.",
    "Best play": "Each hand takes its highest-EV action, knowing only its own cards and what is public.",
    "Big blind": "The smallest bet, and the unit when amounts are shown in big blinds.",
    "Blocker": "A card in one hand that makes some of an opponent's combos impossible.",
    "Board": "The shared cards: none before the flop, then three, four and five.",
    "Bounty": "Money paid at once for that player's last chip: of a progressive bounty, half.",
    "Bounty pool": "All bounty money still to be won. What this hand leaves is shared by chips.",
    "Break-even": "The value of an input at which the best action changes.",
    "Chip EV": "EV counted in chips, as if each chip were worth the same.",
    "Combo": "One exact pair of cards. A pocket pair has 6, a suited hand 4 and an offsuit hand 12.",
    "Contribution": "What a line adds to its decision's EV: its frequency times the EV of the hands in it.",
    "Dead cards": "Cards known to be out of the deck, so that no one holds them and they cannot come.",
    "Dry side pot": "A player is all in and the side pot is empty, so a bluff wins nothing by itself.",
    "Equity": "The share of the pot that a hand or range wins at showdown, on average. Ties are split.",
    "EV": "Expected value: the average final stack less the stack now. Earlier chips are sunk.",
    "Exploitability": "What the players gain, on average, by deviating alone. It is 0 at an equilibrium.",
    "First to act": "Who acts first. By default the first player with chips, or the one after the big blind.",
    "Fold equity": "What a bet gains from the times that everyone folds.",
    "Frequency": "How often an action is taken, given that its decision is reached.",
    "Hand strength": "A way to play: the frequencies that you give are shared out among hands by equity.",
    "Hero": "The player whose EV the tree shows.",
    "History": "The actions that led to this spot. Each can narrow the range of the player who took it.",
    "ICM": "The Independent Chip Model, which turns tournament stacks into shares of the prizes.",
    "Line": "A path through the tree, such as bet, raise, call.",
    "Margin": "How much more the best action earns than the next best, over the same hands.",
    "More players": "How many others are left whose stacks you do not list.",
    "My hand": "Prices one combo for the hero, while everyone else still plays against the whole range.",
    "Other stacks": "The stacks of others left in the tournament, as far as you know them.",
    "Payouts": "The prizes still to be won, first place first.",
    "Plays by": "How each hand chooses among the actions at a decision.",
    "Posted": "A live blind: in front of the player, and counted in neither the pot nor the stack.",
    "Pot": "The chips in the middle that every listed player can win, antes included.",
    "Pot odds": "The equity that a call needs: its cost as a share of the pot after calling.",
    "Rake": "The house's share of the final pots, up to a cap. Uncalled chips are not raked.",
    "Range": "Every hand that a player may hold, each with a weight.",
    "Reach": "How often a line happens, counted from now.",
    "Realised equity": "The share of its equity that a hand really wins when the line is left unfinished.",
    "Side pot": "Chips that only some players can win, because another is all in for less.",
    "SPR": "Stack-to-pot ratio: the effective stack divided by the pot.",
    "Stack": "The chips that a player has behind. 0 means already all in.",
    "Standard error": "How far a sampled figure typically is from the exact one.",
    "The pool": "How players act with each hand, learnt from real hands. The live pool is model-made.",
    "No cards": "A spot without ranges: you type each frequency and each share at showdown.",
    "Unfinished": "The line stops before the hand does. It plays out, plays on as in Review, or checks down.",
    "Kind of game": "A pool is believed less in a game unlike its own, and gives way to best play.",
    "Their average": "The mean stack of the players who are not listed.",
}
_BY_LOWER_CASE = {term.lower(): meaning for term, meaning in GLOSSARY.items()}


def meaning(term: str) -> str:
    return _BY_LOWER_CASE[term.lower()]


def explain(term: str) -> str:
    """A tooltip for a term of the glossary."""
    return tooltip(meaning(term))


def term_label(term: str, text: str | None = None) -> Label:
    """A caption that explains itself."""
    return Label(text or term, "muted", tip=meaning(term))
