"""Study this decision: the scenario's title and notes, and how a tournament hand is priced."""

from collections.abc import Mapping

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.histories.played_hand import PlayedHand
from engine.payouts.structures import ESTIMATED, FROM_SUMMARY, Terms, priced
from engine.review.played_spot import distinct_names, spot_scenario
from engine.review.setting import Setting, Settings
from engine.scenario.model import Scenario
from engine.table.betting import STREETS, chips_text


def study_decision(
    hand: PlayedHand,
    turn: int,
    setting: Setting | None = None,
    emphasis: Mapping[int, Floats] | None = None,
    job: Job | None = None,
) -> Scenario:
    job = job or Job()
    setting = setting or Settings().of(hand, None, job)
    scenario, start, seats, table, move = spot_scenario(hand, turn, setting, emphasis or {}, job)
    names, played = distinct_names(hand), ""
    if move:
        size = f"{' to' if move.do == 'raise' else ''} {chips_text(move.to)}" if move.aggressive else ""
        played = f" Played: {move.do}{size}."
    source = " ".join(filter(None, [hand.site, "hand", hand.number, hand.time and f"of {hand.time}"]))
    still_in = [seat for seat in table.contenders if seat in seats]
    seated = ", ".join(f"{hand.positions[seat]} is {names[seat]}" for seat in still_in)
    notes = [f"From {source}.{played}", f"{seated}."]
    if start:
        notes.append("The history starts late, after a move that only the site's rules allow.")
    for seat in set(table.contenders) - set(seats):
        notes.append(f"{names[seat]} is taken to fold, since a scenario has at most nine players.")
    if hand.tournament:
        notes.append(pricing_note(hand, setting.terms))
    when = f"on the {STREETS[table.street]}" if table.street else "before the flop"
    title = f"{names[table.seat]} ({hand.positions[table.seat]}) {when}"
    return scenario.but(title=title, notes="\n".join(notes))


def pricing_note(hand: PlayedHand, terms: Terms | None) -> str:
    """What the figures for a tournament hand rest on."""
    icm, bounties = priced(hand, terms)
    if not icm.payouts:
        missing = "prizes and bounties" if any(hand.bounties) else "prizes"
        return f"Priced in chips, which ignores the {missing}: give the payouts to count them."
    left = len(hand.stacks) + len(icm.outside)
    where = "" if icm.other_players else ", all at this table,"
    note = f"Priced in prize money by ICM, with {left:,} left{where} and {len(icm.payouts):,} paid."
    if terms and terms.name in (FROM_SUMMARY, ESTIMATED):
        guessed = ["the prizes"] * (terms.name == ESTIMATED) + ["the players left"] * bool(icm.other_players)
        note += f" Estimated from the summary: {' and '.join(guessed)}." if guessed else ""
    if any(bounties) and not any(hand.bounties):
        return (
            f"{note} The hand shows no bounties, so each is taken to be the average, with half paid at once."
        )
    if any(bounties):
        return f"{note} {'Half of each bounty is' if hand.progressive else 'Bounties are'} paid at once."
    if any(hand.bounties):
        return (
            f"{note} Bounties are left out: the prizes add up to 100, like percentages. Give them in money."
        )
    return note
