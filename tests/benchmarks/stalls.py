"""How long the GUI thread works without returning to its event loop, in its own CPU time. Linux only."""

import sys
import threading
import time
import traceback
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QAbstractEventDispatcher, Qt

FELT_MS = 50


class Stalls:
    """Call `lap` after each input that does not come through the event loop."""

    def __init__(self, doing):
        self.longest = {}  # by action: milliseconds, and where the time went
        self.laps = Counter()  # by whole milliseconds
        self._doing, self._places, self._start = doing, Counter(), time.thread_time()
        self._clock = time.pthread_getcpuclockid(threading.get_ident())
        dispatcher = QAbstractEventDispatcher.instance()
        dispatcher.awake.connect(self.lap, Qt.ConnectionType.DirectConnection)
        dispatcher.aboutToBlock.connect(self.lap, Qt.ConnectionType.DirectConnection)
        threading.Thread(target=self._sample, daemon=True).start()

    def lap(self):
        spent, action = round(1000 * (time.thread_time() - self._start)), self._doing()
        self.laps[spent] += 1
        if spent > self.longest.get(action, (FELT_MS, ""))[0]:
            self.longest[action] = spent, "; ".join(place for place, _ in self._places.most_common(2))
        self.restart()

    def restart(self):
        self._places, self._start = Counter(), time.thread_time()

    def report(self, most=12):
        for limit in (FELT_MS, 2 * FELT_MS):
            times = sum(count for spent, count in self.laps.items() if spent > limit)
            print(f"The GUI thread worked for over {limit} ms at a stretch {times} times")
        for action, (spent, place) in sorted(self.longest.items(), key=lambda item: item[1])[::-1][:most]:
            print(f"{spent:>7} ms  {action}: {place}", flush=True)

    def _sample(self):
        while True:
            time.sleep(0.025)
            if time.clock_gettime(self._clock) - self._start > 0.03:
                self._places[_place_of(threading.main_thread())] += 1


def _place_of(thread):
    codes = [frame.f_code for frame, _ in traceback.walk_stack(sys._current_frames()[thread.ident])]
    ours = [code for code in codes if "gecko_desktop" in code.co_filename][:3]
    return " < ".join(f"{Path(code.co_filename).stem}.{code.co_name}" for code in ours) or "Qt"
