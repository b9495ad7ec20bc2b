"""Hand categories worked out one hand at a time, from the best five cards."""

from collections import Counter
from itertools import combinations

CLASSES = ["high", "pair", "two pair", "three", "straight", "flush", "full house", "quads", "straight flush"]


def straight_height(ranks):
    ranks = set(ranks) | ({-1} if 12 in ranks else set())
    return max((top for top in range(3, 13) if ranks >= set(range(top - 4, top + 1))), default=0)


def value(cards):
    counts = Counter(card // 4 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    shape = [counts[rank] for rank in ranks] + [0]
    flush = len(cards) == 5 and len({card % 4 for card in cards}) == 1
    if height := straight_height(ranks):
        return (8 if flush else 4), [height]
    kind = (
        5
        if flush
        else {(4,): 7, (3, 2): 6, (3,): 3, (2, 2): 2, (2,): 1}.get(tuple(n for n in shape if n > 1), 0)
    )
    return kind, ranks


def made_hand(hole, board):
    best, shared = max(map(value, combinations([*hole, *board], 5))), value(board)
    kind, ranks = CLASSES[best[0]], best[1]
    mine = [card // 4 for card in hole]
    seen = Counter(card // 4 for card in board)
    if best[0] >= 4 and CLASSES[shared[0]] != "quads":
        return kind if best > shared else "nothing"
    if kind == "three" and ranks[0] in mine:
        return "set" if mine[0] == mine[1] else "trips"
    pairs = [rank for rank in ranks[: {"pair": 1, "two pair": 2}.get(kind, 0)] if seen[rank] < 2]
    if len(pairs) == 2:
        return "two pair"
    if pairs:
        higher = sum(rank > pairs[0] for rank in seen)
        if not higher:
            return "top pair" if pairs[0] in seen else "overpair"
        return "middle pair" if higher == 1 else "weak pair"
    return "ace high" if 12 in mine and 12 not in seen else "nothing"


def categories(hole, board):
    made = made_hand(hole, board)
    found = {made}
    if len(board) == 5 or made in ("straight flush", "quads", "full house", "flush"):
        return found
    for suit in {card % 4 for card in hole}:
        count = sum(card % 4 == suit for card in [*hole, *board])
        if count == 4:
            found.add("flush draw")
            if max(card for card in range(suit, 52, 4) if card not in board) in hole:
                found.add("nut flush draw")
        if count == 3 and len(board) == 3:
            found.add("backdoor flush")
    mine, seen = [card // 4 for card in hole], [card // 4 for card in board]

    def completes(*coming):
        return straight_height([*mine, *seen, *coming]) > straight_height([*seen, *coming])

    outs = 0 if made == "straight" else sum(map(completes, range(13)))
    if outs:
        found.add("open-ended" if outs > 1 else "gutshot")
    elif (
        made != "straight" and len(board) == 3 and any(completes(*two) for two in combinations(range(13), 2))
    ):
        found.add("backdoor straight")
    if made in ("ace high", "nothing") and min(mine) > max(seen) and mine[0] != mine[1]:
        found.add("overcards")
    if outs and "flush draw" in found:
        found.add("combo draw")
    if made.endswith("pair") and made != "two pair" and (outs or "flush draw" in found):
        found.add("pair and draw")
    return found
