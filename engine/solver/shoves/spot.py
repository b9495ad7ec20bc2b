"""A chart's decision as a scenario, in which everyone plays by their charts."""

from engine.cards.combos import combo_text
from engine.scenario.model import REST, Action, Decision, HistoryEntry, Player, Scenario, SidePot
from engine.scenario.spot import Move
from engine.solver.shoves.charts import Charts, ShoveChart
from engine.table.betting import Do, Table
from engine.table.pots import gather

_RARE = 1e-4  # A fourth or later all-in that comes less often than this is left out of the tree.


def moves_before(charts: Charts, chart: ShoveChart) -> list[Move]:
    table, moves = charts.setup.posted(), []
    while table.actor is not None and table.actor < chart.turn.seat:
        do = _entry(table) if table.actor in chart.turn.facing else table.legal[0]
        moves.append(Move(table, do, table := table.act(do, table.all_in_to)))
    return moves


def chart_scenario(charts: Charts, chart: ShoveChart, hand: int | None = None) -> Scenario:
    """`hand` is the hero's combo."""
    setup, turn = charts.setup, chart.turn
    start, seats, past = setup.posted(), setup.seats, moves_before(charts, chart)
    table, history = past[-1].after if past else start, []
    for move in past:
        own = _chart_at(charts, move.before) if move.seat in turn.facing else None
        history.append(HistoryEntry(do=move.do, to=_size(move.do), hands=(own.text or None) if own else None))

    count = len(seats)
    order = [1, 0] if count == 2 else [count - 2, count - 1, *range(count - 2)]
    # Antes alone: a player who is all in for less than one makes a side pot.
    antes = gather(start._replace(bets=(0.0,) * count, stacks=_with_blinds(start))).pots
    players = (
        Player(
            name=seats[seat],
            stack=start.stacks[seat],
            posted=start.bets[seat],
            range="random" if table.live[seat] else None,
            bounty=setup.bounties[seat] if setup.bounties else 0,
        )
        for seat in order
    )
    return Scenario(
        pot=sum(pot.amount for pot in antes if len(pot.eligible) == count),
        side_pots=tuple(
            SidePot(amount=pot.amount, players=tuple(seats[seat] for seat in sorted(pot.eligible)))
            for pot in antes
            if len(pot.eligible) < count
        ),
        players=tuple(players),
        hero=seats[turn.seat],
        hand=None if hand is None else combo_text(hand),
        big_blind=setup.big_blind,
        first=None if start.actor is None else seats[start.actor],
        history=tuple(history),
        icm=setup.icm if setup.in_prizes else None,
        unit="bb",
        tree=Decision(policy="hands", actions=_actions(charts, table, _RARE * chart.reach, chosen=True)),
    )


def _with_blinds(table: Table) -> tuple[float, ...]:
    return tuple(stack + bet for stack, bet in zip(table.stacks, table.bets, strict=True))


def _chart_at(charts: Charts, table: Table) -> ShoveChart | None:
    return charts.at(table.seat, tuple(seat for seat in range(table.seat) if table.live[seat]))


def _entry(table: Table) -> Do:
    """Whoever goes on is all in, for any who come after."""
    return table.legal[-1]


def _size(do: Do) -> str | None:
    return "all-in" if do in ("bet", "raise") else None


def _actions(charts: Charts, table: Table, least: float, *, chosen: bool = False) -> tuple[Action, ...]:
    if table.actor is None or table.street:
        return ()
    chart, stay_out = _chart_at(charts, table), table.legal[0]
    plays: dict[Do, str] = {stay_out: REST}
    rare = chart and len(chart.turn.facing) > 2 and chart.reach * chart.share <= least
    if chart and (chosen or (chart.text and not rare)) and _entry(table) != stay_out:
        plays = {_entry(table): chart.text} | plays
    actions = []
    for do, hands in plays.items():
        below = _actions(charts, table.act(do, table.all_in_to), least)
        name = chart.action if chart and do != stay_out else None
        fields = {"do": do, "to": _size(do), "name": name, "hands": hands}
        actions.append(Action.from_data(fields | {"policy": "hands" if below else None, "actions": below}))
    return tuple(actions)
