"""One edit at random, of any kind that the window offers."""

from engine.edits import actions, history, players
from engine.edits.whole_trees import ready_tree
from engine.scenario.addresses import with_input
from engine.scenario.game import build_game

BOARDS = ["Kc 9d 7s 4h 2c", "Qh 7s 2c 9d 3d", "Qh 7s 2c 9d", "Qh 7s 2c", ""]


def random_edit(scenario, chance, boards=BOARDS, policies=actions.POLICIES, most_players=9):
    game = build_game(scenario)
    line, name = chance.choice(list(game.nodes)), chance.choice(scenario.names)
    offered, at_root = actions.offers(game, line), actions.offers(game, "")
    edits = [
        lambda: players.remove_player(scenario, name).scenario,
        lambda: players.move_player(scenario, name, chance.choice([-1, 1])).scenario,
        lambda: players.rename_player(scenario, name, f"P{chance.randrange(99)}"),
        lambda: (players.use_ranges if scenario.typed else players.use_typed)(scenario).scenario,
        lambda: history.set_board(scenario, chance.choice(boards)).scenario,
        lambda: _set(scenario, f"{name}.stack", chance.choice([0, 7, 60, 400])),
        lambda: _set(scenario, "pot", chance.choice([1, 30, 900])),
        lambda: _set(scenario, "hero", name),
        lambda: ready_tree(scenario),
    ]
    if len(scenario.players) < most_players:
        edits.append(lambda: players.add_player(scenario).scenario)
    if offered:
        edits += [lambda: actions.add_action(scenario, line, *chance.choice(offered)[:2]).scenario] * 6
    if at_root:
        edits += [lambda: history.append_history(scenario, *chance.choice(at_root)[:2]).scenario]
    if game.root.children:
        first = chance.choice(game.root.children).action
        edits += [lambda: history.append_history(scenario, first.do, first.to).scenario]
    if scenario.history:
        index = chance.randrange(len(scenario.history))
        verb = chance.choice(game.spot.history[index].before.legal)
        edits += [
            lambda: history.remove_history(scenario, index).scenario,
            lambda: history.change_history(scenario, index, do=verb).scenario,
        ]
    if line:
        edits += [
            lambda: actions.remove_action(scenario, line),
            lambda: actions.move_action(scenario, line, chance.choice([-1, 1])),
            lambda: actions.rename_action(scenario, line, f"line {chance.randrange(99)}").scenario,
        ]
    if game.node(line).children:
        allowed = [policy for policy in actions.policies_at(game, line) if policy in policies]
        edits += [lambda: actions.set_policy(scenario, line, chance.choice(allowed))] * 3
        edits += [lambda: actions.end_line(scenario, line)]
    return chance.choice(edits)()


def _set(scenario, address, value):
    return history.mend_spot(with_input(scenario, address, value), scenario).scenario
