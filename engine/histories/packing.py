"""A hand as the library keeps it: a JSON list of the fields of `PlayedHand`, in order."""

import json
from functools import lru_cache

from engine.histories.played_hand import PlayedAction, PlayedHand

_POSTS, _ACTIONS, _LABELS = map(PlayedHand._fields.index, ("antes", "actions", "seats_listed"))
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def pack(hand: PlayedHand) -> str:
    """Most of a hand's text is the same as in many other hands, so those parts are remembered."""
    own = _encode((*hand[:_POSTS], _MARK, *hand[_ACTIONS + 1 : _LABELS]))
    before, _, after = own.partition(_MARK_TEXT)
    actions = ",".join(map(_action_text, hand.actions))
    posts, labels = _posts_text(hand[_POSTS:_ACTIONS]), _labels_text(hand[_LABELS:-1])
    return f"{before}{posts},[{actions}]{after[:-1]},{labels},{hand.ordinal}]"


def unpack(body: str) -> PlayedHand:
    hand = PlayedHand._make([tuple(field) if type(field) is list else field for field in json.loads(body)])
    return hand._replace(
        actions=tuple(map(PlayedAction._make, hand.actions)),
        cards=tuple(map(tuple, hand.cards)),
        other_boards=tuple(map(tuple, hand.other_boards)),
    )


def _fields_text(fields: tuple[object, ...]) -> str:
    return _encode(fields)[1:-1]


@lru_cache(2**12)
def _action_text(action: PlayedAction) -> str:
    seat, do, to, street, entry = action
    return f'[{seat},"{do}",{to!r},{street},{entry}]'


_MARK = {"a": 0}  # Holds a place. No name can pass for it, since a name's quotes are escaped.
_MARK_TEXT = _encode(_MARK)
# Apart, since to a cache 0 is False.
_posts_text, _labels_text = lru_cache(256)(_fields_text), lru_cache(256)(_fields_text)
