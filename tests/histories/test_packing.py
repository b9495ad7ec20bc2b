import json

import pytest

from engine.histories.packing import pack, unpack
from tests.histories.samples import hands_of

HANDS = [hand for file in ("hands.phhs", "ggpoker.txt", "wpn.txt") for hand in hands_of(file)]


def test_a_body_is_the_fields_in_order_as_json():
    for hand in HANDS * 2:  # The second time from what was remembered.
        assert len(hand) == len(hand._fields)
        assert json.loads(pack(hand)) == json.loads(json.dumps(hand))


@pytest.mark.parametrize("name", ['{"a":0}', '",{"a":0},"', "{", "\\", "Ünal\n"])
def test_any_name_comes_back(name):
    hand = HANDS[0]._replace(site=name, names=(name,) * len(HANDS[0].names), table=name)
    assert unpack(pack(hand)) == hand
