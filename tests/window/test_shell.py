from tests.window.driving import settle


def test_the_first_start_opens_an_example(window):
    settle(window)
    assert window.document.scenario.title == "River block bet"
