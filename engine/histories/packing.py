"""A hand as the library keeps it: a JSON list of the fields of `PlayedHand`, in order."""

import json
from functools import lru_cache
from json.encoder import encode_basestring_ascii as quoted

from engine.histories.played_hand import MOST_SEATS, PlayedAction, PlayedHand

_POSTS, _ACTIONS, _LABELS = map(PlayedHand._fields.index, ("antes", "actions", "seats_listed"))
_LISTS = [f"[{','.join(['%s'] * length)}]" for length in range(MOST_SEATS + 1)]
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def pack(hand: PlayedHand) -> str:
    """What `json.dumps` would write, but remembering the parts that many hands have in common."""
    won = "null" if hand.won is None else _numbers(hand.won)
    return (
        f"[{quoted(hand.site)},[{','.join(map(quoted, hand.names))}],{_numbers(hand.stacks)},"
        f"{_posts_text(hand[_POSTS:_ACTIONS])},[{','.join(map(_action_text, hand.actions))}],"
        f"{_numbers(hand.board)},[{','.join(map(_cards_text, hand.cards))}],{_flags_text(hand.face_up)},"
        f"{_numbers(hand.put_in)},{won},{hand.total_pot},{hand.rake},"
        f"{_labels_text(hand[_LABELS:-1])},{hand.ordinal}]"
    )


def unpack(body: str) -> PlayedHand:
    hand = PlayedHand._make([tuple(field) if type(field) is list else field for field in json.loads(body)])
    return hand._replace(
        actions=tuple(map(PlayedAction._make, hand.actions)),
        cards=tuple(map(tuple, hand.cards)),
        other_boards=tuple(map(tuple, hand.other_boards)),
    )


def _numbers(values: tuple[float, ...]) -> str:
    return _LISTS[len(values)] % values


def _fields_text(fields: tuple[object, ...]) -> str:
    return _encode(fields)[1:-1]


@lru_cache(2**12)
def _action_text(action: PlayedAction) -> str:
    seat, do, to, street, entry = action
    return f'[{seat},"{do}",{to},{street},{entry}]'


# Each has a cache of its own, since to a cache 0 is False.
_posts_text, _labels_text = lru_cache(256)(_fields_text), lru_cache(256)(_fields_text)
_cards_text, _flags_text = lru_cache(52 * 52)(_numbers), lru_cache(256)(_encode)
