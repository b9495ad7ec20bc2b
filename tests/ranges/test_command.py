import pytest


def test_counts_and_shortens(gecko):
    report = gecko("range", "AA, KK, AKs:0.5", "--json").json
    assert (report["combos"], report["text"]) == (14, "KK+, AKs:0.5")
    assert (report["weights"]["AsKs"], report["weights"]["AsAh"], len(report["weights"])) == (0.5, 1, 16)


def test_a_board_blocks_combos_and_names_the_rest(gecko):
    report = gecko("range", "AJ, QQ", "--board", "Js Td Tc", "--json").json
    assert report["combos"] == 18
    assert (report["categories"]["top pair"], report["categories"]["overpair"]) == (12, 6)
    assert "top pair       12  66.7%" in gecko("range", "AJ, QQ", "--board", "JsTdTc").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["QQ+, AKx"], "'AKx' at character 6"),
        (["AA", "--board", "KcKc2d"], "--board: Kc is used twice"),
        (["top pair"], "before the flop"),
        (["best 40%", "--board", "Kc9d7s"], "need an opponent"),
    ],
)
def test_bad_input(gecko, words, message):
    outcome = gecko("range", *words)
    assert outcome.status == 2 and message in outcome.err
