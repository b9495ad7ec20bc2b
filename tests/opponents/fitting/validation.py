"""Scores the population's method on hands kept out of the fit, and draws the calibration plot.

`python -m tests.opponents.fitting.validation FOLDER` takes some minutes. It needs the public hands, and
scikit-learn for the baselines. Every fifth `_group` of each source is held out. With a source's name after
the folder, each fifth of that source is held out in turn.
"""

import sys
from pathlib import Path

import numpy as np

from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_of
from engine.equity.improvement import against_uniform
from engine.opponents.fitting.examples import voluntary_moves
from engine.opponents.fitting.population_fit import fit_population
from engine.opponents.fitting.prediction import predict_hands
from engine.opponents.fitting.shipped import SOURCES, source_hands
from engine.opponents.population.features import Round
from engine.opponents.population.files import FITTED
from engine.opponents.population.model import KIND_OF
from engine.table.betting import BOARD_SIZES
from tests.opponents.fitting.calibration_plot import calibration_svg

PLOT = Path(__file__).parents[3] / "docs" / "images" / "calibration.svg"


def split(hands, fifth):
    held_out = sorted({hand.group for hand in hands}, key=lambda group: (len(group), group))[fifth::5]
    return [h for h in hands if h.group not in held_out], [h for h in hands if h.group in held_out]


def losses(predicted, taken):
    return -np.log(np.maximum(predicted[np.arange(len(taken)), taken], 1e-15))


def baseline_rows(hands, with_equity):
    """The baseline's plain features, the hand's equity, and last what the player did."""
    rows = []
    for hand in hands:
        past = []
        for move in voluntary_moves(hand).values():
            table, board = move.before, hand.board[: BOARD_SIZES[move.before.street]]
            equity = 0
            if with_equity:
                equities = against_uniform(np.array([board], int), (), np.arange(COMBOS)).equity
                equity = equities[0, combo_of(*hand.cards[move.seat])]
            rows.append(
                [
                    table.street,
                    len(table.live) - table.seat,
                    len(table.contenders),
                    len(Round.of(past, table.street).bets),
                    table.to_call / (table.in_play + table.to_call),
                    table.stacks[table.seat] / table.in_play,
                    Round.of(past, table.street - 1).aggressor == table.seat,
                    len({card >> 2 for card in board}) < len(board),
                    max(sum(card & 3 == suit for card in board) for suit in range(4)),
                    equity,
                    KIND_OF[move.do],
                ]
            )
            past.append(move)
    return np.array(rows, float)


def boosting(fitted, held_out, columns):
    from sklearn.ensemble import HistGradientBoostingClassifier

    settings = {"max_iter": 300, "learning_rate": 0.05, "l2_regularization": 1, "min_samples_leaf": 40}
    model = HistGradientBoostingClassifier(**settings, early_stopping=True, random_state=0)
    return model.fit(fitted[:, :columns], fitted[:, -1]).predict_proba(held_out[:, :columns])


def score(folder, name, fifth=2):
    """What was done at each held-out decision, its street, and each method's predictions."""
    fitted, held_out = split(source_hands(folder, name), fifth)
    population = fit_population(fitted, *SOURCES[name], None, Job())
    rows = [baseline_rows(hands, bool(population.shapes)) for hands in (fitted, held_out)]
    methods = {"boosting": boosting(*rows, 9)}
    if population.shapes:
        methods["boosting with equity"] = boosting(*rows, 10)
    for against in population.shapes or ["uniform"]:
        blind = [hand._replace(cards=((),) * len(hand.names)) for hand in held_out]
        predictions = list(predict_hands(held_out if population.shapes else blind, population, against))
        methods["population"] = np.array([prediction.public for prediction in predictions])
        if population.shapes:
            methods[f"gate, {against}"] = np.array([prediction.with_cards for prediction in predictions])
    return rows[1][:, -1].astype(int), rows[1][:, 0], methods


def report(scores):
    for name, (taken, streets, methods) in scores.items():
        print(f"{name}: {len(taken):,} decisions held out")
        for method, predicted in methods.items():
            loss = losses(predicted, taken)
            before, after = loss[streets == 0].mean(), loss[streets > 0].mean()
            print(f"  {method:<22} {loss.mean():.3f}   before the flop {before:.3f}   after {after:.3f}")
    PLOT.write_text(calibration_svg(scores), encoding="utf-8")


def cross_validate(folder, name):
    fifths = [score(folder, name, fifth) for fifth in range(5)]
    for method in fifths[0][2]:
        loss = np.concatenate([losses(methods[method], taken) for taken, _, methods in fifths])
        print(f"{name}: {method:<22} {loss.mean():.3f} over {len(loss):,} decisions")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        sys.exit(cross_validate(Path(sys.argv[1]), sys.argv[2]))
    report({name: score(Path(sys.argv[1]), name) for name in FITTED})
