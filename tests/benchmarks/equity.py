"""Equity against the fastest peers on PyPI. Needs the `bench` extra."""

from itertools import count

import numpy as np
import poker_equity
from xiapl.card import Card
from xiapl.range import Range
from xiapl.simulation import RangeEquityMode, SimulationOptions, calculate_range_equity

from engine.cards.combos import combo_cards
from engine.cards.deck import card_text, parse_cards
from engine.equity.calculator import compute_equity
from engine.equity.store import STORE
from engine.ranges.text import parse_range
from tests.benchmarks.timing import R1, R2, R3, report, seconds

FLOP = "Qh7s2c"
SAMPLED = {"W4": ([R1, R2, R3], "", 7), "W5": ([R1, R2, R3, R1, R2, "random"], FLOP, 5)}


def report_ratio(work, taken, peer_taken, peer, target):
    measured = f"{taken * 1000:,.2f} ms, {peer_taken / taken:,.1f}x {peer}"
    report(work, measured, f"{target}x", peer_taken / taken >= target)


def xiapl_seconds(texts):
    """The quicker of its two modes, once both are seen to give Gecko's answer."""
    ranges = [Range.all() if text == "random" else Range.from_string(text) for text in texts]
    board = sum(1 << Card.from_string(card_text(card)).id for card in parse_cards(FLOP))
    options = SimulationOptions.exact()
    options.threads = 1
    expected = compute_equity(texts, FLOP).equity[0]

    def timed(mode):
        def work():
            assert (
                abs(calculate_range_equity(*ranges, board, options, mode).hero_aggregate_equity - expected)
                < 1e-6
            )

        return seconds(work, 3)

    return min(timed(RangeEquityMode.PerCombo), timed(RangeEquityMode.AggregateOnly))


def forget():
    STORE.clear()
    parse_range.cache_clear()


def cold_seconds(texts, board):
    return seconds(lambda: compute_equity(texts, board, threads=1), 9, forget)


def exact_rows():
    w1 = xiapl_seconds([R1, R2])
    report_ratio("W1 exact flop, new board", cold_seconds([R1, R2], FLOP), w1, "xiapl", 10)

    edits = (f"{R1},K8s:{step / 100}" for step in count(1))
    times = [seconds(lambda: compute_equity([next(edits), R2], FLOP, threads=1), 1) for _ in range(50)]
    report_ratio("W1 after a range edit (median of 50 edits)", np.median(times), w1, "xiapl", 100)
    report("  the one edit that builds the flop's matchups", f"{max(times) * 1000:.1f} ms", "", True)

    everything = ["random", "random"]
    peer = xiapl_seconds(everything)
    report_ratio("W1b exact flop, all hands, new board", cold_seconds(everything, FLOP), peer, "xiapl", 35)
    taken = seconds(lambda: compute_equity([R1, R2], threads=1), 9, parse_range.cache_clear)
    report_ratio("W3 exact preflop", taken, w1, "xiapl's W1", 20)
    report("  reading the table, once a run", f"{cold_seconds([R1, R2], '') * 1000:.1f} ms", "", True)
    report_ratio("W6 exact three-way flop, new board", cold_seconds([R1, R2, R3], FLOP), w1, "xiapl's W1", 1)


def peer_sampler(texts, board):
    def masks(cards):
        return [1 << poker_equity.card_index(card_text(card)) for card in cards]

    gone = parse_cards(board)
    held = [map(combo_cards, np.flatnonzero(parse_range(text))) for text in texts]
    hands = [[masks(cards) for cards in own if set(cards).isdisjoint(gone)] for own in held]

    def sample(trials, seed):
        result = poker_equity.chunk("holdem", hands, masks(gone), 0, trials, seed=seed, threads=1)
        return [player["equity"] for player in result["players"]]

    return sample


def seconds_to_error(sample, truth, error=0.0005, trials=20_000):
    """From the scatter of many seeds about the truth, not from the error that a sampler claims."""
    variance = np.mean([(np.array(sample(trials, seed)) - truth) ** 2 for seed in range(1, 201)])
    return seconds(lambda: sample(1_000_000, 0), 3) / 1_000_000 * trials * variance / error**2


def sampled_row(name, texts, board, target):
    def sample(trials, seed):
        return compute_equity(texts, board, trials=trials, seed=seed, threads=1).equity

    truth = compute_equity(texts, board, trials=20_000_000).equity
    ours, peer = (seconds_to_error(each, truth) for each in (sample, peer_sampler(texts, board)))
    report_ratio(f"{name} Monte Carlo, time to a true error of 0.05%", ours, peer, "poker-equity", target)


def threads_row():
    def timed(threads):
        return seconds(lambda: compute_equity([R1, R2, R3], trials=10_000_000, threads=threads))

    report_ratio("Monte Carlo on two threads", timed(2), timed(1), "one thread", 1.7)


def main():
    exact_rows()
    for name, workload in SAMPLED.items():
        sampled_row(name, *workload)
    threads_row()


if __name__ == "__main__":
    main()
