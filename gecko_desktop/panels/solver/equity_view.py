"""Who has the range advantage, and who the nuts: both ranges' equity curves and buckets."""

import html
from itertools import pairwise

import pyqtgraph as pg

from engine.solver.breakdown import BUCKETS, equity_buckets, equity_curve
from engine.text.formats import percent
from gecko_desktop.panels.solver.look import Look, View, share_text
from gecko_desktop.panels.solver.tables import SolveTable, mix_column
from gecko_desktop.theme.metrics import GAP, UNDER_TABS
from gecko_desktop.theme.plot import PlotView
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.tables import Column

_NUTS = 2  # The top buckets, from 80%.


class EquityView(View):
    title = "Equity"

    def __init__(self) -> None:
        super().__init__()
        self.plot, self.table = PlotView("Equity curves"), SolveTable("By equity")
        self.words = Label(wrap=True, name="Range advantage")
        hbox((self.plot, 1), (vbox(self.words, (self.table, 1)), 1), on=self, margins=UNDER_TABS, spacing=GAP)

    def show_look(self, look: Look) -> None:
        self.look, point, tokens = look, look.point, colours()
        self.plot.clear()
        self.plot.addLegend(offset=(8, 8)).setLabelTextColor(tokens.text)
        self.plot.name_axes("The range from its weakest hand up, %", "Equity, %")
        self.plot.setRange(xRange=(0, 100), yRange=(0, 100), padding=0.01)
        names = [f"{100 * low:.0f} to {high:.0%}" for low, high in pairwise(BUCKETS)][::-1]
        columns, said = [Column("Equity", names, is_words=True)], []
        for seat, held in point.players.items():
            name, buckets = f"{look.scenario.names[seat]:.10}", equity_buckets(held)[::-1]
            shares = [float(held.shares @ each / (held.shares.sum() or 1)) for each in buckets]
            columns.append(Column(name, shares, share_text))
            if seat == point.seat:
                mixes = [[held.mean(chances, each) for chances in point.strategy] for each in buckets]
                columns.append(mix_column(f"{name}'s strategy, %", mixes, look.choices))
            curve = (100 * each for each in equity_curve(held))
            self.plot.plot(*curve, pen=pg.mkPen(tokens.player(seat), width=2), name=html.escape(name))
            nuts = f"{percent(sum(shares[:_NUTS]), 0)} of the range has {BUCKETS[-1 - _NUTS]:.0%} or more"
            said.append(f"{name} has {percent(held.mean(held.equity), 0)} equity, and {nuts}.")
        self.table.fill(columns)
        self.words.setText(" ".join(said))
